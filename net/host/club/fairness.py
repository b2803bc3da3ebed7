"""What a club doesn't allow, since its people are often away and its results count."""

from net import protocol
from net.host.guest import Guest
from net.host.table import Table
from net.protocol import club
from net.storage.club.members import is_member_key
from net.storage.seating.seats import STAND_IN


def why_not(guest: Guest, request: protocol.Request) -> str:
    """Empty if the request may go ahead."""
    for_members = protocol.ClubRequest | protocol.Open | protocol.Rematch
    if isinstance(request, for_members) and not is_member_key(guest.key):
        return "only the club's members can do that"
    if isinstance(request, protocol.AskSeat):
        return "at a club a seat stays its member's, on any of their devices"
    table = guest.table
    return _at_a_game(guest, table, request) if table and table.game else ""


def _at_a_game(guest: Guest, table: Table, request: protocol.Request) -> str:
    setup = table.seating.setup
    compared = bool(setup.contest) or len(table.seating.people + table.seating.former) > 1
    match request:
        case protocol.Remove(seat=seat) if seat != guest.seat:
            return "at a club, nobody can be removed from a game that has begun"
        case protocol.Adjust(hints=bool()) if compared:
            return "this game counts for the club's record, so its hints stay as they were"
        case protocol.HandOver() | protocol.SetClock() | club.SetDays() if setup.contest:
            return "this game counts for a leaderboard, so you play it yourself, in your own time"
        case protocol.HandOver(seat=seat) if setup.days and seat != guest.seat:
            return "over days, a bot plays for someone only after their deadline"
        case protocol.HandOver(seat=seat) if table.seat(seat).key in table.attendance.expected:
            return "they haven't been at the table yet: wait for them, or go on over days"
        case protocol.HandOver(level=level) if level != STAND_IN:
            return f"at a club, a stand-in is always a {STAND_IN} bot"
        case protocol.Pause() if setup.days:
            return "a game over days can't be paused: take a holiday instead"
    return ""
