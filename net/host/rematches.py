"""Opens the table that follows a finished game, and takes its people there."""

from net.host.guest import Guest
from net.host.registry import TableRegistry
from net.host.table import Table, results, seats
from net.protocol import Problem, Refusal


def join(registry: TableRegistry, guest: Guest, table: Table, now: float) -> None:
    """Open a rematch, or follow the player who did."""
    if not table.over:
        raise Refusal(Problem.NOT_ALLOWED, "the game is not over")
    if table.seating.rematch and registry.is_shelved(table.seating.rematch):
        registry.table(table.seating.rematch)
    if table.rematch is None and guest.seat is None:
        raise Refusal(Problem.NOT_ALLOWED, "no player has opened a rematch yet")
    following = table.rematch or _open(registry, table)
    late = guest.marks_ready and following.seating.place_for(guest.key) is None
    registry.move_guest(guest, following, now, watch=guest.seat is None or late)
    registry.stop_waiting_for(guest, table, now)


def restore(registry: TableRegistry, wanted: str) -> str:
    """The id of the table that a client means. A rematch's lobby that was lost is opened anew."""
    if wanted in registry.tables:
        return wanted
    earlier = [each for each, t in registry.tables.items() if wanted in t.seating.rematches]
    earlier += [
        each
        for each, game in registry.closed.items()
        if wanted in game.rematches and game.has_scores_to_show
    ]
    if not earlier or registry.has_save(wanted):
        return wanted
    table = registry.table(earlier[0])
    return (table.rematch or _open(registry, table)).id


def _open(registry: TableRegistry, table: Table) -> Table:
    assert table.game is not None
    seating = results.rematch_seating(table.seating, table.game)
    following = registry.open(seating.setup, seating)
    with table.noting() as last:
        last.rematches.append(following.id)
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
                    registry.move_guest(guest, following, now, watch=True, in_person=False)
