"""What each request does, and who may send it. `ROUTES`, at the end, is the one table of both."""

import base64
import logging
from typing import Final

import core
from core import IllegalMove
from core.text.english import listed
from net import protocol
from net.host import rematches, seat_requests
from net.host.calls import Call, Outcome, Route, Sender
from net.host.club import requests as club_requests
from net.host.guest import Guest
from net.host.registry import short_id
from net.host.table import going_back, moves, seats
from net.host.table.time_limits import is_secret
from net.protocol import Problem, Refusal
from net.storage.saves import save_file
from net.storage.saves.save_file import SaveError
from net.storage.seating.setup import SetupError

_log = logging.getLogger(__name__)


def handle(call: Call, request: protocol.Request) -> Outcome | None:
    """Carry out a request, or raise `Refusal`. Any other exception is a fault of the host."""
    route, guest = ROUTES.get(type(request)), call.registry.guests.get(call.incoming.key)
    if guest is not None and (route is None or route.sender is not Sender.ANYONE):
        guest.route, guest.heard = call.incoming.route, call.now
    if guest is not None and route is not None and route.by_person:
        _note_presence(call, guest, request)  # first, as it may make the sender the owner again
    _check_sender(guest, route.sender if route else Sender.GUEST)
    if guest is not None:
        call.registry.check_request(guest, request)
    if route is None:
        raise Refusal(Problem.NOT_ALLOWED, f"'{request.type}' is not for this port")
    changed = {call.table, None} if route.changes_table else set()
    try:
        outcome = route.handler(call, request)
    except IllegalMove as error:
        raise Refusal(Problem.ILLEGAL, str(error)) from None
    except SetupError as error:
        raise Refusal(Problem.MALFORMED, str(error)[:300]) from None
    except SaveError as error:
        raise Refusal(Problem.NOT_SAVED, f"the host's data {error.cause}") from None
    call.registry.changed |= changed
    return outcome


def _note_presence(call: Call, guest: Guest, request: protocol.Request) -> None:
    table = guest.table
    if table is None:
        return
    # Everyone sees a person come back, so the answer to a secret question must not count.
    secret = table.game is not None and is_secret(table.game)
    if isinstance(request, protocol.Play) and (request.automatic or secret):
        return
    # Over days, a person can look in and leave their stand-in playing.
    stood_in = table.seating.setup.days and guest.seat is not None and table.seats[guest.seat].level
    if stood_in and not isinstance(request, protocol.Present | protocol.Play):
        return
    if seats.attend(table, guest.key):
        call.registry.changed.add(table)


def cost(request: protocol.Request) -> int:
    return ROUTES[type(request)].cost if type(request) in ROUTES else 1


def _check_sender(guest: Guest | None, needed: Sender) -> None:
    if needed is Sender.ANYONE:
        return
    if guest is None:
        raise Refusal(Problem.NOT_JOINED, "join first")
    if needed is Sender.GUEST:
        return
    if guest.table is None:
        raise Refusal(Problem.NOT_ALLOWED, "you are not at a table")
    if needed >= Sender.OWNER and (guest.seat is None or guest.seat != guest.table.owner):
        raise Refusal(Problem.NOT_ALLOWED, "only the table's owner can do that")
    if needed >= Sender.PLAYER and guest.seat is None:
        raise Refusal(Problem.NOT_ALLOWED, "a spectator can't do that")
    if needed is Sender.LOBBY_OWNER and guest.table.game is not None:
        raise Refusal(Problem.NOT_ALLOWED, "the game has already started")


def _verify(call: Call, request: protocol.Verify) -> None:
    key, peer, host_key = call.incoming.key, call.incoming.peer, call.transport.public_key
    message = call.code_check.begin_exchange(
        key, request.message, host_key, peer, call.now, call.registry.code_for(request)
    )
    call.reply(protocol.Verifying(message=message))


def _prove(call: Call, request: protocol.Prove) -> None:
    key, peer = call.incoming.key, call.incoming.peer
    proof = call.code_check.finish_exchange(key, request.proof, peer, call.now)
    call.reply(protocol.Proof(proof=proof))


def _own_seats(call: Call, request: protocol.AskOwnSeats) -> None:
    call.reply(call.registry.own_seats(call.incoming.key))


def _join(call: Call, request: protocol.Join) -> None:
    guest = call.registry.admit(call.incoming, request, call.code_check, call.now)
    if guest.route != call.incoming.route:  # another program may have the key now
        guest.take_wishes(request)
    guest.route, guest.heard = call.incoming.route, call.now
    if request.table is not None:
        table = rematches.restore(call.registry, request.table)
        request = request.model_copy(update={"table": table})
    call.registry.join(guest, request, call.now)


def _ping(call: Call, request: protocol.Ping) -> None:
    call.updates.bring_up_to_date(call.guest.device)
    call.updates.send(call.guest, protocol.Pong(serial=call.guest.serial))


def _open(call: Call, request: protocol.Open) -> None:
    setup = call.registry.setup_for(request)
    call.registry.open_for(call.guest, setup, call.now)


def _leave(call: Call, request: protocol.Leave) -> None:
    call.registry.leave(call.guest, request, call.now)


def _hint(call: Call, request: protocol.AskHint) -> None:
    call.hints.ask(call.guest, request.early)
    call.registry.changed.add(call.guest.table)  # only the asker's own result shows the hint


def _chat(call: Call, request: protocol.Chat) -> None:
    call.table.say(call.guest.name_at_table, request.text, call.guest.seat)


def _rename(call: Call, request: protocol.Rename) -> None:
    call.registry.rename(call.guest, request.name)


def _nudge(call: Call, request: protocol.Nudge) -> None:
    table, game = call.table, call.table.game
    waited_for = game.waiting_openly() if game else table.seating.awaited()
    people = [table.seats[index] for index in waited_for if index != call.guest.seat]
    names = listed([str(seat.name) for seat in people if seat.key and not seat.level])
    if not names and not (game and is_secret(game)):
        raise Refusal(Problem.NOT_ALLOWED, "the table waits for nobody else")
    table.attendance.spend_nudge(call.guest.key, call.now)
    table.say(call.guest.name_at_table, f"nudges {names or 'the table'}", call.guest.seat, "nudge")


def _back_soon(call: Call, request: protocol.BackSoon) -> None:
    call.table.attendance.back_soon.add(call.guest.key)
    call.table.say(call.guest.name_at_table, "will be back soon", call.guest.seat, "back-soon")


def _ask_seat(call: Call, request: protocol.AskSeat) -> None:
    table, guest = call.table, call.guest
    if guest.seat is not None:
        raise Refusal(Problem.NOT_ALLOWED, "you have a seat already")
    if request.seat is None:
        table.attendance.requests.pop(guest.key, None)
        return
    holder = table.seat(request.seat).name
    table.running_game()
    seats.refuse_if_removed(table, guest.key)
    table.attendance.ask_seat(guest.key, request.seat)
    number, place = table.attendance.requests[guest.key].number, short_id(table.id)
    _log.info("Request %d: %s asks for %s's seat at table %s.", number, guest.name, holder, place)


def _admit(call: Call, request: protocol.Admit) -> None:
    seat_requests.answer(call.registry, call.table, request.request, request.allow, call.seat)


def _readmit(call: Call, request: protocol.Readmit) -> None:
    seat_requests.readmit(call.registry, call.table, request.name, call.seat, call.now)


def _present(call: Call, request: protocol.Present) -> None:
    """Any request by a person has this one's whole effect."""


def _writing(call: Call, request: protocol.Writing) -> None:
    table = call.table
    if table.owed(call.seat) is None:
        return  # the question was withdrawn meanwhile
    table.timing.limits.allow_for_writing(call.seat, table.running_game(), table.seating)
    table.set_clocks()
    for guest in call.registry.guests_at(table):
        guest.shown = None  # a countdown is otherwise no news


def _pause(call: Call, request: protocol.Pause | protocol.Unpause) -> None:
    call.table.running_game()
    call.table.attendance.end_gathering()
    with call.table.changing() as seating:
        seating.paused = isinstance(request, protocol.Pause)


def _set_clock(call: Call, request: protocol.SetClock) -> None:
    call.table.attendance.end_gathering()
    with call.table.changing() as seating:
        seating.setup.clock = request.seconds


def _fetch(call: Call, request: protocol.Fetch) -> None:
    table = call.guest.table
    if request.table is not None and call.registry.may_fetch(call.guest, request.table):
        table = call.registry.table(request.table)
    if table is None or request.table not in (None, table.id):
        raise Refusal(Problem.NOT_ALLOWED, "you are not at that table")
    if request.format is not None and request.format < save_file.FORMAT:
        reason = f"the host's saves are of format {save_file.FORMAT}: update the client"
        raise Refusal(Problem.VERSION, reason)
    save = base64.b64encode(table.record()).decode()
    call.reply(protocol.Record(table=table.id, save=save))


def _collect(call: Call, request: protocol.Collect) -> None:
    call.registry.collect(call.guest, request.table)


def _play(call: Call, request: protocol.Play) -> Outcome | None:
    is_new = _decide(call, request.decision, request.move, request.careful)
    return Outcome.PLAYED if is_new else None


def _undo(call: Call, request: protocol.Undo) -> Outcome | None:
    if not _decide(call, request.decision, None):
        return None
    return _gone_back(call)


def _take_back(call: Call, request: protocol.TakeBack) -> Outcome:
    going_back.take_back(call.table, call.seat, request.turn)
    return _gone_back(call)


def _gone_back(call: Call) -> Outcome:
    assert call.table.game is not None
    for guest in call.registry.guests_at(call.table):
        guest.lines_sent = min(guest.lines_sent, len(call.table.game.log(guest.seat)))
    return Outcome.TAKEN_BACK


def _decide(call: Call, decision: int, move: core.Move | None, careful: bool = False) -> bool:
    is_new = moves.play(call.table, call.seat, decision, move, careful=careful)
    call.guest.shown = None  # so that a repeat is answered too
    call.registry.changed.add(call.table)
    return is_new


def _signal(call: Call, request: protocol.Signal) -> None:
    moves.signal(call.table, call.seat, request.signal)


def _interrupt(call: Call, request: protocol.Interrupt) -> None:
    moves.interrupt(call.table, call.seat, request.move)


def _ready(call: Call, request: protocol.Ready) -> None:
    with call.table.changing() as seating:
        seating.seats[call.seat].ready = request.ready


def _rematch(call: Call, request: protocol.Rematch) -> None:
    rematches.join(call.registry, call.guest, call.table, call.now)


def _hand_over(call: Call, request: protocol.HandOver) -> None:
    if call.seat not in (request.seat, call.table.owner):
        raise Refusal(Problem.NOT_ALLOWED, "only the table's owner can do that for another player")
    seats.hand_over(call.table, request.seat, request.level)


def _bot_after(call: Call, request: protocol.BotAfter) -> None:
    with call.table.changing() as seating:
        seating.bot_after = request.seconds


def _adjust(call: Call, request: protocol.Adjust) -> None:
    with call.table.changing() as seating:
        seating.setup = seating.setup.model_copy(
            update=request.model_dump(include={"pace", "hints"}, exclude_none=True)
        )


def _start(call: Call, request: protocol.Start) -> None:
    ready = call.table.seating.awaited() if request.force else [call.seat]
    seats.fill(call.table, request.level, ready, call.seat)


def _configure(call: Call, request: protocol.Configure) -> None:
    seats.lay_out(call.table, call.registry.setup_for(request))


def _remove(call: Call, request: protocol.Remove) -> None:
    table = call.table
    key = seats.remove(table, request.seat, call.seat)
    for removed in [guest for guest in call.registry.guests_at(table) if guest.key == key]:
        call.registry.move_guest(removed, None, call.now)


# `Hello` has no entry, because it is for the handshake port.
ROUTES: Final[dict[type[protocol.Message], Route]] = {
    protocol.Verify: Route(Sender.ANYONE, _verify, by_person=False),
    protocol.Prove: Route(Sender.ANYONE, _prove, by_person=False),
    protocol.AskOwnSeats: Route(Sender.ANYONE, _own_seats, by_person=False),
    protocol.Join: Route(Sender.ANYONE, _join, by_person=False),
    protocol.Ping: Route(Sender.GUEST, _ping, by_person=False),
    protocol.Open: Route(Sender.GUEST, _open, by_person=False),
    protocol.Leave: Route(Sender.GUEST, _leave, by_person=False),
    protocol.Fetch: Route(Sender.GUEST, _fetch, cost=31, by_person=False),
    protocol.Collect: Route(Sender.GUEST, _collect, by_person=False),
    # All who owe no decision get `out-of-turn`.
    protocol.AskHint: Route(Sender.GUEST, _hint, by_person=False),
    protocol.Present: Route(Sender.GUEST, _present),
    protocol.Rename: Route(Sender.GUEST, _rename),
    protocol.Chat: Route(Sender.AT_TABLE, _chat, changes_table=True),
    protocol.Nudge: Route(Sender.AT_TABLE, _nudge, changes_table=True),
    protocol.BackSoon: Route(Sender.AT_TABLE, _back_soon, changes_table=True),
    protocol.AskSeat: Route(Sender.AT_TABLE, _ask_seat, changes_table=True),
    protocol.Rematch: Route(Sender.AT_TABLE, _rematch, changes_table=True),
    protocol.Play: Route(Sender.PLAYER, _play),
    protocol.Undo: Route(Sender.PLAYER, _undo),
    protocol.TakeBack: Route(Sender.PLAYER, _take_back, changes_table=True),
    protocol.Signal: Route(Sender.PLAYER, _signal, changes_table=True),
    protocol.Interrupt: Route(Sender.PLAYER, _interrupt, changes_table=True),
    protocol.Writing: Route(Sender.PLAYER, _writing, changes_table=True),
    protocol.Ready: Route(Sender.PLAYER, _ready, changes_table=True),
    # A player may send these two about their own seat, and the owner about others' too.
    protocol.Admit: Route(Sender.PLAYER, _admit),
    protocol.HandOver: Route(Sender.PLAYER, _hand_over, changes_table=True),
    # Not the owner alone, who may have paused the game and walked off.
    protocol.Unpause: Route(Sender.PLAYER, _pause, changes_table=True),
    protocol.Pause: Route(Sender.OWNER, _pause, changes_table=True),
    protocol.SetClock: Route(Sender.OWNER, _set_clock, changes_table=True),
    protocol.Readmit: Route(Sender.OWNER, _readmit, changes_table=True),
    protocol.BotAfter: Route(Sender.OWNER, _bot_after, changes_table=True),
    protocol.Adjust: Route(Sender.OWNER, _adjust, changes_table=True),
    protocol.Remove: Route(Sender.OWNER, _remove, changes_table=True),
    protocol.Start: Route(Sender.LOBBY_OWNER, _start, changes_table=True),
    protocol.Configure: Route(Sender.LOBBY_OWNER, _configure, changes_table=True),
    **club_requests.ROUTES,
}
