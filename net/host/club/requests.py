"""The handlers of the requests that only a club takes."""

from typing import Final

from core import catalog
from net import protocol
from net.host.calls import Call, Route, Sender
from net.host.club import pages
from net.host.club.registry import ClubRegistry
from net.host.table import days, seats
from net.protocol import Problem, Refusal, club
from net.storage.club import clocks, contests, lists, members, notice_text, notices, tables
from net.storage.seating.setup import SetupError


def _club(call: Call) -> ClubRegistry:
    """The sender's own screens are brought up to date afterwards."""
    assert isinstance(call.registry, ClubRegistry)  # a plain one has refused the request
    call.registry.outdated.add(call.guest.key)
    return call.registry


def _set_days(call: Call, request: club.SetDays) -> None:
    days.set_days(call.table, call.seat, request.days)


def _set_order(call: Call, request: club.SetOrder) -> None:
    _club(call)
    days.set_order(call.table, call.seat, request.id, request.value)


def _set_notes(call: Call, request: club.SetNotes) -> None:
    lists.set_notes(_club(call).db, call.guest.key, call.table.id, request.text)


def _invite(call: Call, request: club.Invite) -> None:
    seats.invite(call.table, *members.named(_club(call).db, request.name))


def _decline(call: Call, request: club.Decline) -> None:
    table = _club(call).table(request.table)
    if table.seating.keeps_seat_for(call.guest.key):
        table.say(call.guest.name, "declined an invitation", None, protocol.SEAT_CHANGE)
        seats.release_reservations(table, [call.guest.key])
        call.registry.changed.add(table)


def _add_device(call: Call, request: club.AddDevice) -> None:
    code = members.new_device_code(_club(call).db, call.guest.key)
    call.reply(club.DeviceCode(code=code, minutes=int(members.CODE_HOLDS.total_seconds() / 60)))


def _drop_device(call: Call, request: club.DropDevice) -> None:
    registry = _club(call)
    members.drop_device(registry.db, call.guest.key, request.number, call.guest.device)
    registry.expel_those_shut_out(call.now)


def _set_holiday(call: Call, request: club.SetHoliday) -> None:
    registry = _club(call)
    clocks.set_holiday(registry.db, call.guest.key, request.days, registry.club_clock())
    registry.changed |= {t for t in registry.tables.values() if call.guest.key in t.seating.people}


def _set_handle(call: Call, request: club.SetHandle) -> None:
    registry, guest = _club(call), call.guest
    if request.service not in registry.courier.services:
        raise Refusal(Problem.NOT_ALLOWED, "the club has no such service")
    if request.handle:
        registry.spend_change(guest)
    with registry.db.transaction():
        is_new = request.service not in notices.handles(registry.db, guest.key)
        notices.set_handle(registry.db, guest.key, request.service, request.handle)
        first = notice_text.first(guest.name, 0)
        notices.queue(registry.db, guest.key, None, first, request.service)
        if is_new:
            tables.queue_open_waits(registry.db, guest.key, request.service, registry.club_clock())


def _play_deal(call: Call, request: club.PlayDeal) -> None:
    """Whoever has a first try running is taken back to it."""
    registry, guest = _club(call), call.guest
    contest = contests.find(registry.db, request.deal, registry.club_clock())
    earlier = contests.first_try(registry.db, guest.key, contest.id)
    if earlier is not None and earlier.is_running:
        registry.move_guest(guest, registry.table(earlier.table), call.now)
        return
    if not contest.is_open:
        raise Refusal(Problem.NOT_ALLOWED, "that deal can no longer be begun")
    try:
        setup = contest.setup()
    except ValueError as error:
        raise SetupError(str(error)) from None
    own = {
        "contest": contest.id,
        "first_try": earlier is None and not request.known,
        "hints": False,
    }
    table = registry.open(setup.model_copy(update=own | {"pace": registry.default_setup.pace}))
    table.seating.title = contest.title
    registry.move_guest(guest, table, call.now)


def _open_tournament(call: Call, request: club.OpenTournament) -> None:
    if request.game not in catalog.GAMES:
        raise Refusal(Problem.MALFORMED, "there is no such game")
    registry = _club(call)
    details = request.game, request.deals, request.days, registry.club_clock()
    contests.open_tournament(registry.db, call.guest.key, *details)
    registry.outdated |= {guest.key for guest in registry.guests.values() if guest.table is None}


def _page(call: Call, request: club.AskPage) -> None:
    call.reply(pages.answer(_club(call), call.guest, request))


ROUTES: Final[dict[type[protocol.Message], Route]] = {
    club.AskPage: Route(Sender.GUEST, _page, by_person=False),
    club.Decline: Route(Sender.GUEST, _decline, by_person=False),
    club.AddDevice: Route(Sender.GUEST, _add_device, by_person=False),
    club.DropDevice: Route(Sender.GUEST, _drop_device, by_person=False),
    club.SetHoliday: Route(Sender.GUEST, _set_holiday, by_person=False),
    club.SetHandle: Route(Sender.GUEST, _set_handle, by_person=False),
    club.PlayDeal: Route(Sender.GUEST, _play_deal, by_person=False),
    club.OpenTournament: Route(Sender.GUEST, _open_tournament, by_person=False),
    club.SetNotes: Route(Sender.PLAYER, _set_notes),
    club.SetOrder: Route(Sender.PLAYER, _set_order),
    club.SetDays: Route(Sender.PLAYER, _set_days, changes_table=True),
    club.Invite: Route(Sender.LOBBY_OWNER, _invite, changes_table=True),
}
