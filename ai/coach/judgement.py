"""Judges one move that a person made, by the chance of winning that it cost or saved."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

from pydantic import BaseModel, Field

from ai.bots import SearchBot
from ai.coach.game_coach import coach_for
from ai.coach.hints import Analysis, Hint
from ai.levels import Level
from core import Game, Move
from core.packs.challenges import Challenge

FORMAT: Final = 2  # of judgements and reviews; format 1 has no themes, lapses or medals
GRADES: Final = (("blunder", 0.10), ("mistake", 0.04), ("slip", 0.0))  # by the least loss
# A move that looks bad at a first glance is analysed again, for longer and with rollouts.
ROUGH: Final = 120  # simulations
CAREFUL: Final = 1000
_BEYOND_NOISE: Final = 2.0  # a regret must be twice the search's usual error to be a mistake
# A move tempts if it gives the most at first sight, and a good player would at least look at it.
_FIRST_SIGHT: Final = Level("first sight", "", think=5.0, most_simulations=40, foresight=0.0)
_PLAIN_LEAD: Final = 0.5  # over the played move, in units of the search's usual error
_LEAST_PRIOR: Final = 0.03


class Option(Hint):
    loss: float  # of the chance of winning, against the best move
    sound: bool  # whether it is the best, as far as the search can tell


class Graded(BaseModel):
    """A mistake, or a good move."""

    number: int = 0  # among all the game's moves
    step: int = 0
    round: int
    grade: str
    stake: float  # the chance of winning that was lost, or saved
    played: Option
    other: Option  # the better move, or the tempting one
    medal: str = ""  # in a solo challenge: the one that the stake is the chance of
    # The rest is of a mistake.
    lopsided: bool = False  # its stake is what it would be in a closer game
    options: list[Option] = Field(default_factory=list)  # to try it again
    theme: str = ""  # one of the coach's habits, or else what the decision was about
    subject: str = ""  # mistakes of a theme that have the same one all missed the same thing
    cost: float = 0.0  # in the unit that the coach shows


def without_repeats(mistakes: Sequence[Graded]) -> list[Graded]:
    """Of those that missed the same thing, only the first is kept."""
    first: dict[object, Graded] = {}
    for place, each in enumerate(mistakes):
        first.setdefault((each.theme, each.subject) if each.subject else place, each)
    return list(first.values())


class Judgement(BaseModel):
    format: int = FORMAT
    move: Move
    loss: float = Field(ge=0, le=1)  # of the chance of winning, less the search's usual error
    graded: Graded | None = None


def can_be_judged(game: Game, seat: int, move: Move) -> bool:
    moves = coach_for(game).hint_moves(game, seat)
    return move in moves and len(moves) > 1


def judge(game: Game, seat: int, move: Move, challenge: Challenge | None = None) -> Judgement:
    rough = Analysis(game, seat, ROUGH, challenge, rollouts=False)
    if _certain_loss(rough, move):
        analysis = Analysis(game, seat, CAREFUL, challenge)
        is_behind = analysis.regrets.get(move, 0.0) >= _BEYOND_NOISE
        if is_behind and analysis.ends_like_the_best(move):
            return Judgement(move=move, loss=0)
        graded = mistake(analysis, move) if is_behind else None
        return Judgement(move=move, loss=_certain_loss(analysis, move), graded=graded)
    if (foil := _tempting(game, seat, move, rough)) is None:
        return Judgement(move=move, loss=0)
    analysis = Analysis(game, seat, CAREFUL, challenge)
    return Judgement(move=move, loss=0, graded=_good_move(analysis, move, foil))


def _tempting(game: Game, seat: int, played: Move, rough: Analysis) -> Move | None:
    """A move that looks better than the played one at first sight, and isn't."""
    if not any(_saving(rough, played, move) for move in rough.regrets):
        return None
    plain = SearchBot(_FIRST_SIGHT, 0, None, None, rival="")
    regrets = plain.analyse(game, seat, list(rough.regrets))
    foil = min(regrets, key=regrets.__getitem__)
    tempts = regrets.get(played, 0.0) >= _PLAIN_LEAD and rough.prior(foil) >= _LEAST_PRIOR
    return foil if tempts and _saving(rough, played, foil) else None


def _certain_loss(analysis: Analysis, move: Move) -> float:
    return analysis.loss(max(0.0, analysis.regrets.get(move, 0.0) - 1))


def _saving(analysis: Analysis, played: Move, foil: Move) -> float:
    regret, tempting = (analysis.regrets.get(move, math.nan) for move in (played, foil))
    if regret < 1 and tempting - regret >= _BEYOND_NOISE:
        return analysis.loss(tempting) - analysis.loss(regret)
    return 0.0


def _option(analysis: Analysis, move: Move, worse: Move, name: str) -> Option:
    """A sound move's reason is its advantage over the worse one, which goes by that name."""
    regret, hint = analysis.regrets[move], analysis.hint(move)
    sound = regret < _BEYOND_NOISE / 2
    texts = {field: hint.marked(field) for field in ("text", "verdict", "why")}
    texts |= {"why": analysis.advantage(move, worse, name)} if sound else {}
    facts = hint.model_dump(exclude={"spans", *texts})
    return Option.model_validate(facts | texts | {"loss": analysis.loss(regret), "sound": sound})


def mistake(analysis: Analysis, played: Move, name: str = "the move played") -> Graded:
    """`name` is what the reasons call the played move."""
    options = {move: _option(analysis, move, played, name) for move in analysis.regrets}
    stake, (theme, subject) = options[played].loss, analysis.theme(played)
    # Of equally good moves, one that could still have followed the played one teaches nothing.
    missed = [move for move in analysis.about_as_good() if move not in options[played].line]
    return Graded(
        round=analysis.round,
        grade=next(word for word, least in GRADES if stake >= least),
        stake=stake,
        played=options[played],
        other=options[missed[0] if missed else analysis.best],
        medal=analysis.medal,
        lopsided=analysis.is_lopsided(),
        options=list(options.values()),
        theme=theme,
        subject=subject,
        cost=analysis.cost(played),
    )


def _good_move(analysis: Analysis, played: Move, foil: Move) -> Graded | None:
    """The move, if the longer look bears it out."""
    if not (saving := _saving(analysis, played, foil)):
        return None
    return Graded(
        round=analysis.round,
        grade="good move",
        stake=saving,
        played=_option(analysis, played, foil, "the tempting move"),
        other=_option(analysis, foil, foil, "the tempting move"),
        medal=analysis.medal,
    )
