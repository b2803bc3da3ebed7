"""Opens the table that follows a finished game, and takes its people there."""

from net.host.guest import Guest
from net.host.registry import TableRegistry
from net.host.table import Table, results, seats
from net.protocol import Problem, Refusal


def join(registry: TableRegistry, guest: Guest, table: Table, now: float) -> None:
    """Open a rematch, or follow the player who did."""
    if not table.over:
        raise Refusal(Problem.NOT_ALLOWED, "the game is not over")
    if table.seating.rematch in registry.shelved:
        registry.table(table.seating.rematch)
    if table.rematch is None and guest.seat is None:
        raise Refusal(Problem.NOT_ALLOWED, "no player has opened a rematch yet")
    following = table.rematch or _open(registry, table)
    late = guest.marks_ready and following.seating.place_for(guest.key) is None
    registry.move_guest(guest, following, now, watch=guest.seat is None or late)
    registry.stop_waiting_for(guest, table, now)


def restore(registry: TableRegistry, lobby: str) -> None:
    """Open a rematch's lobby again that was lost in a restart, if its last game is still known."""
    if lobby in registry.tables:
        return
    earlier = [each for each, game in registry.uncollected.items() if game.rematch == lobby]
    earlier += [each for each, table in registry.tables.items() if table.seating.rematch == lobby]
    if earlier and not registry.has_save(lobby):
        _open(registry, registry.table(earlier[0]))


def _open(registry: TableRegistry, table: Table) -> Table:
    assert table.game is not None
    seating = results.rematch_seating(table.seating, table.game)
    # A lobby that was lost gets its id back, by which its people's clients look for it.
    if table.seating.rematch is not None and not registry.has_save(table.seating.rematch):
        seating.id = table.seating.rematch
    following = registry.open(seating.setup, seating)
    with table.noting() as last:
        last.rematch = following.id
    table.rematch = following
    registry.changed.add(table)
    if registry.featured == table.id:
        registry.featured = following.id
    return following


def tidy(registry: TableRegistry, now: float) -> None:
    """Free the seats of those who have gone home, and send the onlookers after the players."""
    for table in registry.tables.values():
        if (following := table.rematch) is None:
            continue
        if seats.release_reservations(following, table.seating.went_home):
            registry.changed |= {following, None}
        guests = registry.guests_at(table)
        if following.game is not None or all(guest.seat is None for guest in guests):
            for guest in guests:
                # Someone who had a seat earlier has come for the scores, and stays.
                if guest.seat is None and guest.key not in table.seating.results:
                    registry.move_guest(guest, following, now, watch=True)
