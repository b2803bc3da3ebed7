"""The best bot's judgement of each of a person's moves: what it costs, and why."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property
from typing import Final

from pydantic import Field

from ai.bots import SearchBot
from ai.coach import medals
from ai.coach.comparison import Comparison
from ai.coach.game_coach import Line, Miss, coach_for
from ai.evaluator import evaluator_for
from ai.levels import SEARCH_LEVELS
from ai.search import Edge
from core import Game, Move
from core.packs.challenges import Challenge
from core.text.english import listed
from core.views import Worded

_EARLY_SIMULATIONS: Final = 300
_FINAL_SIMULATIONS: Final = 10_000
_TIME_LIMIT: Final = 6.0  # seconds; only a slow machine or an odd pack reaches it
_SLIGHT: Final = 0.25  # a smaller regret, in units of the evaluator's `value_noise`, doesn't matter
_FUTURES: Final = 7
# In a game that is more lopsided than this, a move costs what it would at these odds.
_LONGEST_LOG_ODDS: Final = math.log(4)


class Hint(Worded):
    move: Move
    text: str
    verdict: str  # how it compares with the best
    why: str = ""  # what makes that difference; for the best move, against a worse one
    outlook: dict[str, float] = Field(default_factory=dict)  # the verdict's figure, by source
    plan: str = ""  # of the best move: how to go on
    line: list[Move] = Field(default_factory=list)  # the move, and the rest of its turn


class Analysis:
    """One decision, judged only on samples of what its seat knows."""

    def __init__(
        self,
        game: Game,
        seat: int,
        simulations: int,
        challenge: Challenge | None = None,
        rollouts: bool = True,
    ) -> None:
        self._game, self._seat = game.sample(seat, 0), seat
        aim = medals.within_reach(self._game, challenge)
        self.round, self.medal = game.round, aim.medal if aim else ""
        self._coach, self._value_noise = coach_for(game, aim), evaluator_for(game).value_noise
        level = replace(SEARCH_LEVELS["expert"], uses_rollouts=rollouts)
        bot = SearchBot(level, 0, _TIME_LIMIT, simulations, rival="")
        bot.aim = aim
        self._search, regrets = bot.examine(game, seat, self._coach.hint_moves(game, seat))
        # The best comes first. The unit is the usual error of such a figure.
        self.regrets = dict(sorted(regrets.items(), key=lambda pair: pair[1]))
        self.best = next(iter(self.regrets))
        self._lines: dict[Move, Line] = {}

    def is_lopsided(self) -> bool:
        """Whether `loss` reckons with closer odds than the real ones."""
        log_odds = self._coach.log_odds(self._game, self._seat)
        return abs(log_odds(self._search.tried()[0].value)) > _LONGEST_LOG_ODDS

    def loss(self, regret: float) -> float:
        """The chance of winning that a regret costs here."""
        log_odds = self._coach.log_odds(self._game, self._seat)
        best = self._search.tried()[0].value
        fall = log_odds(best) - log_odds(best - regret * self._value_noise)
        start = max(-_LONGEST_LOG_ODDS, min(_LONGEST_LOG_ODDS, log_odds(best)))
        return (math.tanh(start / 2) - math.tanh((start - fall) / 2)) / 2

    def cost(self, move: Move) -> float:
        """Against the best, in the unit that the coach shows."""
        return self.regrets[move] * self._value_noise * self._coach.scale

    def about_as_good(self) -> list[Move]:
        """The best move, and those that come close to it."""
        return [move for move, regret in self.regrets.items() if regret < _SLIGHT]

    def ends_like_the_best(self, move: Move) -> bool:
        return self._compare(self.best, move).is_empty()

    def theme(self, worse: Move) -> tuple[str, str]:
        lines = self._line(worse), self._line(self.best)
        costs = {move: self.cost(move) for move in self.regrets}
        gains = self._compare(self.best, worse).by_topic()
        return self._coach.theme(Miss(self._game, self._seat, *lines, gains, costs))

    def prior(self, move: Move) -> float:
        return self._edge(move).prior

    def _edge(self, move: Move) -> Edge:
        return next(edge for edge in self._search.root.edges if edge.move == move)

    def _line(self, move: Move) -> Line:
        """It follows the best line wherever that is about as good, so that less differs."""
        if move not in self._lines:
            line = self._followed(move, [])
            if move != self.best:
                alike = self._followed(move, self._line(self.best).moves)
                is_as_good = abs(alike.value - line.value) <= _SLIGHT * self._value_noise
                line = alike if is_as_good else line
            self._lines[move] = line
        return self._lines[move]

    def _followed(self, move: Move, wishes: list[Move]) -> Line:
        moves = self._search.plan(self._edge(move), wishes)
        outcome = self._coach.outcome(self._game, self._seat, moves)
        value = math.fsum(self._coach.outlook(self._game, outcome, self._seat).values())
        return Line(moves, outcome, value)

    @cached_property
    def _futures(self) -> list[list[Game]]:
        outcome = self._line(self.best).outcome
        return [self._coach.future(outcome, self._seat, seed) for seed in range(_FUTURES)]

    def _compare(self, move: Move, other: Move) -> Comparison:
        lead = (self.regrets[other] - self.regrets[move]) * self._value_noise
        ends = self._line(move).outcome, self._line(other).outcome
        return Comparison(self._coach, self._game, self._seat, *ends, lead, lambda: self._futures)

    def hint(self, move: Move, plan: str = "") -> Hint:
        if move == self.best:
            why, outlook = self._against_a_worse_move(), {}
        else:
            comparison = self._compare(self.best, move)
            why = comparison.losses() + self._going_on("even if", move)
            outlook = comparison.outlook()
        return Hint(
            move=move,
            text=self._game.describe_marked(self._seat, move),
            verdict=self._verdict(move),
            why=why,
            outlook=outlook,
            plan=plan,
            line=self._line(move).moves,
        )

    def advantage(self, move: Move, worse: Move, name: str) -> str:
        """Why a move is better than the one that goes by this name."""
        lead = (self.regrets[worse] - self.regrets[move]) * self._value_noise
        amount = self._coach.format_value(lead) + self._going_on("if", move)
        reasons, other = self._compare(move, worse).gains(), name + self._going_on("even if", worse)
        return f"better by {amount}: {reasons}. That is compared with {other}"

    def _against_a_worse_move(self) -> str:
        """The best move against the next that is worse by the usual error, or else at all.

        One that goes on to make the best move too would say nothing about that move.
        """
        worse = [move for move, regret in self.regrets.items() if regret >= _SLIGHT]
        if not worse:
            return "no other move is clearly worse" if len(self.regrets) > 1 else ""
        worse.sort(key=lambda each: self.regrets[each] < 1)
        move = next((each for each in worse if self.best not in self._line(each).moves), worse[0])
        return self.advantage(self.best, move, self.title(move))

    def title(self, move: Move) -> str:
        """The move's short name, marked and in quotes."""
        return f"“{self._game.title_marked(self._seat, move)}”"

    def _going_on(self, lead_in: str, move: Move) -> str:
        titles = self._coach.follow_ups(self._game, self._seat, self._line(move).moves)
        deeds = listed([title[0].lower() + title[1:] for title in titles])
        return f", {lead_in} you go on to {deeds}" if deeds else ""

    def plan(self) -> str:
        standing = self._coach.standing(self._game, self._line(self.best).outcome, self._seat)
        return f"{standing} {self._game.plan(self._seat, lambda: self._futures)}".strip()

    def _verdict(self, move: Move) -> str:
        regret = self.regrets[move]
        if regret < _SLIGHT:
            return "the best" if move == self.best else "about as good"
        return f"worse by about {self._coach.format_value(regret * self._value_noise)}"


def hints(
    game: Game, seat: int, final: bool = True, challenge: Challenge | None = None
) -> list[Hint]:
    """Every move that can be judged, the best first. There is none in drafting a deal."""
    if not coach_for(game).hint_moves(game, seat):
        return []
    analysis = Analysis(game, seat, _FINAL_SIMULATIONS if final else _EARLY_SIMULATIONS, challenge)
    best, *others = analysis.regrets
    return [analysis.hint(best, analysis.plan()), *map(analysis.hint, others)]
