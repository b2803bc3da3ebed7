"""What everyone may know about a table."""

from net.host.table.table import Table
from net.protocol import SeatInfo, TableInfo


def table_info(table: Table) -> TableInfo:
    seating, game, attendance = table.seating, table.game, table.attendance
    awaited = [] if game else seating.awaited()
    seats = [
        SeatInfo(
            name=seat.name,
            bot=seat.level,
            away=seat.key in attendance.away,
            ready=seat.ready,
            seconds=int(seat.seconds),
            person=seat.key is not None,
            awaited=index in awaited,
            kept_for=seat.kept_for.name if seat.kept_for else None,
            idle=seat.key in attendance.idle,
            back_soon=seat.key in attendance.back_soon,
            timeouts=seat.timeouts,
        )
        for index, seat in enumerate(seating.seats)
    ]
    return TableInfo(
        id=seating.id,
        game=seating.setup.game,
        options=seating.setup.option_values(),
        seats=seats,
        owner=table.owner,
        started=game is not None,
        over=table.over,
        onlookers=list(attendance.onlookers.values()),
        bot_after=seating.bot_after,
        rematch=table.rematch is not None,
        pace=seating.setup.pace,
        hints=table.hints,
        pack=seating.setup.pack_name,
        branched=seating.branched,
        taken_back=seating.taken_back,
        clock=seating.setup.clock,
        paused=seating.paused,
        requests=list(attendance.requests.values()),
        title=seating.title,
        round=game.round if game else 0,
        scores=game.scores() if game else [],
        played=table.played.date(),
    )
