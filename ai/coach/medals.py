"""Which medal of a solo challenge the coach reckons with."""

from typing import Final

from ai.coach.game_coach import coach_for
from ai.evaluator import Aim
from core import Game
from core.packs.challenges import Challenge

_WITHIN_REACH: Final = 0.1  # the least chance


def chances(game: Game, challenge: Challenge | None) -> dict[Aim, float]:
    """Of each medal, from bronze up. There are none outside a solo challenge."""
    aims = coach_for(game).aims(game, challenge) if challenge else []
    return {aim: coach_for(game, aim).chances(game)[0] for aim in aims}


def within_reach(game: Game, challenge: Challenge | None) -> Aim | None:
    """The best that good play may still win, or else bronze."""
    by_aim = chances(game, challenge)
    reachable = [aim for aim, chance in by_aim.items() if chance >= _WITHIN_REACH]
    return reachable[-1] if reachable else next(iter(by_aim), None)


def in_question(end: Game, challenge: Challenge | None) -> Aim | None:
    """Of a finished game: the next after the best that was won, or else gold."""
    by_aim = chances(end, challenge)
    aims, won = list(by_aim), [place for place, chance in enumerate(by_aim.values()) if chance]
    return aims[min(max(won, default=-1) + 1, len(aims) - 1)] if aims else None
