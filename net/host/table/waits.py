"""Whom a club's game waits for, and until when."""

from collections.abc import Callable, Collection
from typing import Final

import core
from net.host.table.time_limits import is_secret
from net.storage.seating.seats import Seating, Wait

TimeOf = Callable[[str], float]  # by key, a person's own clock

_DAY: Final = 86_400


def follow(seating: Seating, game: core.Game, time_of: TimeOf, away: Collection[str]) -> None:
    """A turn is one wait, however many decisions it has, and whoever else is asked in it.

    It goes on under a stand-in, so that asking for one and taking over again wins no time.
    """
    days, asked = seating.setup.days, _asked_in_person(seating, game)
    for index, seat in enumerate(seating.seats):
        same_turn = seat.wait is not None and seat.wait.turn == game.turn
        goes_on = same_turn and (index in asked or (index == game.active and bool(game.waiting())))
        begins = index in asked and seat.level is None
        if seat.key is None or not (goes_on or begins):
            seat.wait = None
        elif not goes_on:
            now, seat.waits = time_of(seat.key), seat.waits + 1
            due = now + days * _DAY if days else None
            in_sight = seat.key not in away
            seat.wait = Wait(
                number=seat.waits, turn=game.turn, since=now, due=due, in_sight=in_sight
            )


def _asked_in_person(seating: Seating, game: core.Game) -> list[int | None]:
    """Who is asked at a secret moment must not show, so that counts as the active seat's."""
    if is_secret(game):
        return [game.active]
    return [
        index
        for index in game.waiting()
        if not seating.setup.days or game.standing_move(index, seating.seats[index].orders) is None
    ]


def seconds_left(seating: Seating, index: int, time_of: TimeOf) -> float | None:
    seat = seating.seats[index]
    if seat.key is None or seat.wait is None or seat.wait.due is None:
        return None
    return seat.wait.due - time_of(seat.key)


def overdue(seating: Seating, game: core.Game, time_of: TimeOf) -> list[int]:
    """The waiting seats whose deadline has passed."""
    left = {index: seconds_left(seating, index, time_of) for index in game.waiting()}
    return [index for index, seconds in left.items() if seconds is not None and seconds <= 0]


def by_orders(
    seating: Seating, game: core.Game, away: Collection[str]
) -> tuple[int, core.Move] | None:
    """Over days: the next seat whose standing orders answer for it, with that answer.

    Out of turn they always do, so that nothing depends on who happens to be looking.
    """
    for index in game.waiting() if seating.setup.days else ():
        seat = seating.seats[index]
        if (
            seat.key is not None
            and seat.level is None
            and (index != game.active or seat.key in away)
        ):
            move = game.standing_move(index, seat.orders)
            if move is not None:
                return index, move
    return None
