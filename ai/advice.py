"""Hints for a person: the `hard` bot's best moves, and the regret of any other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pydantic import BaseModel

from ai.bots import Regrets, SearchBot, make_bot
from ai.evaluator import evaluator_for
from core import Game, Move

_HINTS: Final = 3
_HINT_SIMULATIONS: Final = 3000
_TIME_LIMIT: Final = 6.0  # seconds; only a slow machine or an odd pack reaches it
_SLIGHT: Final = 0.25  # a smaller regret, in units of the evaluator's `value_noise`, doesn't matter


class Hint(BaseModel):
    move: Move
    text: str
    verdict: str  # how it compares with the best


def analyse(game: Game, seat: int, simulations: int, moves: Sequence[Move] = ()) -> Regrets:
    """The regret of each move, judged only on samples of what the seat knows."""
    moves = moves or evaluator_for(game).hint_moves(game, seat)
    bot = make_bot("hard", seed=0, think=_TIME_LIMIT, simulations=simulations)
    assert isinstance(bot, SearchBot)
    return bot.analyse(game, seat, moves) if moves else {}


def hints(game: Game, seat: int) -> list[Hint]:
    """The best three moves, the best first. There are none in the middle of drafting a deal."""
    regrets = analyse(game, seat, _HINT_SIMULATIONS)
    return [
        Hint(
            move=move,
            text=game.describe(seat, move),
            verdict=_verdict(game, regrets[move]) if place else "the best",
        )
        for place, move in enumerate(sorted(regrets, key=regrets.__getitem__)[:_HINTS])
    ]


def matters(regret: float) -> bool:
    return regret >= _SLIGHT


def cost(game: Game, regret: float) -> str:
    evaluator = evaluator_for(game)
    return f"about {evaluator.format_value(regret * evaluator.value_noise)}"


def _verdict(game: Game, regret: float) -> str:
    return f"worse by {cost(game, regret)}" if matters(regret) else "about as good"
