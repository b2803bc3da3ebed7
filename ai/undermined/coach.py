"""Undermined for hints and reviews."""

import math
from collections.abc import Callable, Mapping, Sequence

from ai.coach.game_coach import Lapse, Miss
from ai.evaluator import Aim
from ai.undermined import habits, lines, lookahead
from ai.undermined.evaluator import shipped_estimator
from ai.undermined.position import UnderminedPosition
from ai.undermined.value import Outlook, blend
from ai.undermined.viewpoint import Viewpoint
from core import Game, Move
from core.packs.challenges import Challenge
from core.seats import NOBODY
from core.text.english import number
from core.undermined.game import Undermined
from core.undermined.model.moves import Verb, decode, encode
from core.undermined.model.state import Step
from core.undermined.model.terms import Pledge
from core.undermined.rules import mining, point_sources, promises, sampling

_SLIM = 0.01  # the network can't tell smaller chances apart
# None of these is ever about a card that was drawn on the way.
_DEEDS = (Verb.BUY, Verb.SELL, Verb.PLAY, Verb.PICK, Verb.SKIP, Verb.SWAP, Verb.HIRE)
_TURN = ("turn", "turns")


def _in_hindsight(game: Game) -> Outlook:
    """With every hand known."""
    assert isinstance(game, Undermined)
    state = lookahead.quiet_copy(game.state)
    view = Viewpoint(state, NOBODY, shipped_estimator())
    view.hands = [player.hand for player in state.players]
    return lookahead.finished(state, view)


class UnderminedCoach:
    scale, unit = 100.0, "%"
    habits: Mapping[str, str] = habits.ADVICE

    def aims(self, game: Game, challenge: Challenge) -> list[Aim]:
        """It has no solo game."""
        return []

    def towards(self, aim: Aim | None) -> "UnderminedCoach":
        return self

    def theme(self, miss: Miss) -> tuple[str, str]:
        assert isinstance(miss.start, Undermined)
        played, better = (list(map(int, line.moves)) for line in (miss.worse, miss.better))
        return habits.theme(miss.start.state, played, better)

    def follow_ups(self, game: Game, seat: int, plan: Sequence[Move]) -> list[str]:
        assert isinstance(game, Undermined)
        state, titles = lookahead.quiet_copy(game.state), []
        view = Viewpoint(game.state, seat, shipped_estimator())
        view.has_manners = False
        position = UnderminedPosition(state, view)
        for place, move in enumerate(plan):
            if not position.waiting() or move not in position.choices(seat):
                break
            if place and decode(int(move)).verb in _DEEDS:
                titles.append(Undermined(state).title_marked(seat, move))
            position.apply(seat, move)
        return titles

    def lapses(self, steps: Sequence[Game], seat: int) -> list[Lapse]:
        """Nothing is counted up, so only the moves show a habit."""
        return []

    def hint_moves(self, game: Game, seat: int) -> Sequence[Move]:
        """A proposal can't be judged before it has its terms."""
        assert isinstance(game, Undermined)
        if game.state.stack[-1].step in (Step.DRAFT, Step.KNOCK):
            return []
        state, left_out = game.state, (Verb.PROPOSE, Verb.MUTE, Verb.BREAK)
        if state.stack[-1].step is Step.HELP and promises.find(
            state, Pledge.HELP, seat, state.active
        ):
            return [encode(Verb.HELP)]
        return [m for m in game.choices(seat) if decode(int(m)).verb not in left_out]

    def log_odds(self, game: Game, seat: int) -> Callable[[float], float]:
        return lambda chance: math.log(max(chance, _SLIM) / max(1 - chance, _SLIM))

    def chances(self, game: Game) -> list[float]:
        return _in_hindsight(game).chances()

    def forecast(self, game: Game) -> list[dict[str, float]]:
        assert isinstance(game, Undermined)
        outlook, found = _in_hindsight(game), list[dict[str, float]]()
        state, network = outlook.state, shipped_estimator()
        for seat, points in enumerate(point_sources.by_seat(game.state)):
            more = [0.0] * len(points)
            if not state.over:
                rock = outlook.view.possible_rocks(state)[0]
                roll = (
                    outlook.after_the_dice()
                    if mining.rolled(state)
                    else outlook.attempt(outlook.tools()[0], (), rock)
                )
                rows = [(roll.mined or roll.missed)[seat], (roll.missed or roll.mined)[seat]]
                more = blend(
                    [network.forecast(row) for row in rows], [roll.chance, 1 - roll.chance]
                )
            found.append({row: points[at] + more[at] for at, row in enumerate(point_sources.ROWS)})
        return found

    def outcome(self, game: Game, seat: int, plan: Sequence[Move]) -> Game:
        assert isinstance(game, Undermined)
        moves = list(map(int, plan))
        return Undermined(lines.outcome(game.state, seat, moves, shipped_estimator()))

    def outlook(self, start: Game, outcome: Game, seat: int) -> dict[str, float]:
        assert isinstance(start, Undermined) and isinstance(outcome, Undermined)
        view = Viewpoint(start.state, seat, shipped_estimator())
        return {"": Outlook(outcome.state, view).chances()[seat]}

    def future(self, outcome: Game, seat: int, seed: int) -> list[Game]:
        assert isinstance(outcome, Undermined)
        return list(map(Undermined, lines.future(outcome.state, seat, seed, shipped_estimator())))

    def standing(self, start: Game, outcome: Game, seat: int) -> str:
        assert isinstance(outcome, Undermined)
        if outcome.state.over:
            return ""
        turns = [lines.turns_to_the_target(outcome.state, each) for each in range(start.players)]
        own, (chance,) = number(turns.pop(seat), _TURN), self.outlook(start, outcome, seat).values()
        return (
            f"You have {chance:.0%} to win, and are about {own} from the target."
            f" The nearest rival is about {number(min(turns), _TURN)} from it."
        )

    def reshuffled(self, game: Game, seed: int) -> Game:
        assert isinstance(game, Undermined)
        return Undermined(sampling.reshuffled(game.state, seed))

    def format_value(self, value: float) -> str:
        return f"{value:.1%} in winning chances"


COACH = UnderminedCoach()
