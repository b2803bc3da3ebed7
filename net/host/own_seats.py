"""Tells a client where its key plays, before it joins."""

from collections.abc import Iterable, Sequence

from net.host.table import Table
from net.protocol import OwnSeat, Result


def of(key: str, uncollected: list[Result], tables: Iterable[Table]) -> list[OwnSeat]:
    """Where the key has a seat, a kept seat or a result, and where it has lost a seat."""
    found = [
        _own_seat(result.table, result.game, result.names, result.seat, held=True)
        for result in uncollected
        if not result.gave_up
    ]
    for table in [table for table in tables if not table.over]:
        keys = [seat.kept_for.key if seat.kept_for else seat.key for seat in table.seats]
        names = [seat.kept_for.name if seat.kept_for else seat.name for seat in table.seats]
        lost = [each.seat for each in table.seating.former_players if each.key == key]
        for index in [keys.index(key)] if key in keys else lost:
            found.append(_own_seat(table.id, table.seating.setup.game, names, index, key in keys))
    return found


def _own_seat(
    table: str, game: str, names: Sequence[str | None], index: int, held: bool
) -> OwnSeat:
    others = [name for other, name in enumerate(names) if name and other != index]
    return OwnSeat(table=table, game=game, name=str(names[index]), others=others, held=held)
