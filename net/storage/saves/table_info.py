"""A saved game as the protocol would describe its table, when no host has it open."""

import datetime

from net.protocol import SeatInfo, TableInfo
from net.storage.seating.seats import Seating


def saved_table_info(
    seating: Seating, over: bool, round_: int, scores: list[int], played: datetime.date | None
) -> TableInfo:
    """All its people are away, and none of a host's aids and limits applies."""
    seats = [
        SeatInfo(
            name=seat.name,
            bot=seat.level,
            away=seat.key is not None,
            seconds=int(seat.seconds),
            person=seat.key is not None,
        )
        for seat in seating.seats
    ]
    return TableInfo(
        id=seating.id,
        game=seating.setup.game,
        options=seating.setup.options,
        seats=seats,
        owner=None,
        started=True,
        over=over,
        onlookers=[],
        bot_after=seating.bot_after,
        rematch=False,
        pace=0,
        hints=False,
        pack="",
        branched=False,
        taken_back=False,
        clock=None,
        paused=seating.paused,
        requests=[],
        title=seating.title,
        round=round_,
        scores=scores,
        played=played,
        challenge=None,
        day=seating.setup.day,
        to_beat=None,
        removed=[],
        days=seating.setup.days,
    )
