"""The best bot's judgement of each of a person's moves: what it costs, and what it achieves."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Final

from ai.bots import SearchBot
from ai.coach.game_coach import coach_for
from ai.evaluator import evaluator_for
from ai.levels import SEARCH_LEVELS
from core import Game, Move
from core.views import Worded

_HINT_SIMULATIONS: Final = 3000
_TIME_LIMIT: Final = 6.0  # seconds; only a slow machine or an odd pack reaches it
_SLIGHT: Final = 0.25  # a smaller regret, in units of the evaluator's `value_noise`, doesn't matter
# In a game that is more lopsided than this, a move costs what it would at these odds.
_LONGEST_LOG_ODDS: Final = math.log(4)


class Hint(Worded):
    move: Move
    text: str
    verdict: str  # how it compares with the best
    why: str = ""  # what it achieves


class Analysis:
    """One decision, judged only on samples of what its seat knows."""

    def __init__(self, game: Game, seat: int, simulations: int, rollouts: bool = True) -> None:
        self._coach, self._value_noise = coach_for(game), evaluator_for(game).value_noise
        self._game, self._seat = game.sample(seat, 0), seat
        level = replace(SEARCH_LEVELS["expert"], uses_rollouts=rollouts)
        bot = SearchBot(level, 0, _TIME_LIMIT, simulations, rival="")
        self._search, regrets = bot.examine(game, seat, self._coach.hint_moves(game, seat))
        # The best comes first. The unit is the usual error of such a figure.
        self.regrets = dict(sorted(regrets.items(), key=lambda pair: pair[1]))
        self.best = next(iter(self.regrets))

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

    def hint(self, move: Move) -> Hint:
        edge = next(edge for edge in self._search.root.edges if edge.move == move)
        return Hint(
            move=move,
            text=self._game.describe_marked(self._seat, move),
            verdict=self._verdict(move),
            why=self._game.explain(self._seat, self._search.plan(edge)),
        )

    def _verdict(self, move: Move) -> str:
        regret = self.regrets[move]
        if regret < _SLIGHT:
            return "the best" if move == self.best else "about as good"
        return f"worse by about {self._coach.format_value(regret * self._value_noise)}"


def hints(game: Game, seat: int) -> list[Hint]:
    """Every move that can be judged, the best first. There is none in drafting a deal."""
    if not coach_for(game).hint_moves(game, seat):
        return []
    analysis = Analysis(game, seat, _HINT_SIMULATIONS)
    return [analysis.hint(move) for move in analysis.regrets]
