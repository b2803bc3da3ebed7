"""Whether a session is in the hall, in a lobby or at a game, and so which screen it needs."""

from typing import Final, Literal, NamedTuple

from net.client.client import Client
from tui.session.live import LiveSession

SEAT_LOST: Final = "Your seat has been given to someone else, or to your other machine."


class Place(NamedTuple):
    """The part of a stage that the host can change by itself."""

    table: str | None  # none in the hall
    started: bool = False
    seat: int | None = None  # in a lobby, where seats shift, it is left out

    def lost_seat_of(self, before: "Place | None") -> bool:
        return before is not None and before.seat is not None and self == before._replace(seat=None)


class Stage(NamedTuple):
    """Each has a presenter of its own. The "cover" hides a game while the keyboard is passed on."""

    kind: Literal["hall", "club", "lobby", "cover", "game"]
    place: Place
    table: str | None = None
    client: Client | None = None


def stage_of(session: LiveSession) -> Stage:
    if session.client.hall is not None:
        return Stage("club" if session.in_club else "hall", Place(None))
    table = session.update.table
    hidden = session.covered and not table.over and bool(session.seated())
    kind: Literal["lobby", "cover", "game"]
    kind = "lobby" if session.update.view is None else "cover" if hidden else "game"
    return Stage(kind, _place(session.clients[0]), table.id, session.client)


def _place(leader: Client) -> Place:
    if leader.hall is not None:
        return Place(None)
    table = leader.update.table
    return Place(table.id, table.started, leader.update.seat if table.started else None)
