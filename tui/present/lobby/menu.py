"""What a person can do about a table and its seats: the entries of its menu."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Final, NamedTuple

from core.text.english import capital, listed
from net import protocol
from net.input_limits import LONGEST_NAME, check_name
from net.protocol import SeatInfo, TableInfo, club
from tui.parts.acts import Act
from tui.parts.effects import Ask, Confirm, Effect, Leave, Open, Tell
from tui.present.club import wording
from tui.present.lobby.setup import CLOCKS, DAYS, clock_text
from tui.present.notes import Outbox
from tui.session.live import LiveSession
from tui.storage.history import Played

CONFIRM: Final = Act("confirm")
INVITE: Final = Act("invite")  # its value is a member's name
_USUAL_DAYS: Final = 3
_BOT_AFTER: Final = (None, 30.0, 120.0, 600.0)
_QUICK_LEVELS: Final = ("easy", "normal", "hard")  # the others are in the form for changes


class Item(NamedTuple):
    id: str
    label: str
    action: Callable[[], object]
    closes: bool = False  # during a game, it leads back to the table


class LobbyMenu:
    def __init__(self, session: LiveSession, outbox: Outbox) -> None:
        self._session, self._outbox = session, outbox
        self._in_question: Callable[[], object] | None = None

    def confirm(self) -> None:
        """Do what the last question was about."""
        action, self._in_question = self._in_question, None
        if action is not None:
            action()

    def _causing(self, effect: Effect) -> Callable[[], None]:
        return partial(self._outbox.add, effect)

    @property
    def _table(self) -> TableInfo:
        return self._session.update.table

    @property
    def _owning(self) -> bool:
        return self._session.owner() is not None

    def _sending(self, message: protocol.Message) -> Callable[[], None]:
        return partial(self._session.as_owner, message)

    def items(self) -> Iterator[Item]:
        """The most pressing first."""
        session, table = self._session, self._table
        seated = session.update.seat is not None
        if not table.started:
            yield from self._before_the_game()
        elif table.over and (seated or table.rematch):
            label = f"{'Join' if seated else 'Watch'} the rematch" if table.rematch else "Rematch"
            yield Item("rematch", label, self._causing(Leave(again=True)))
        elif not table.over and seated:
            yield from self._pace_of_play()
            yield from self._playing()
        elif not (table.over or table.in_club):
            yield from self._asking_for_a_seat()
        if self._owning and not table.over:
            yield from self._settings()
            yield from () if table.in_club and table.started else self._removals()
        if link := session.update.web_link:
            yield Item("qr", "Show the QR code", self._causing(Open("qr", link)))
        if not session.offline and not (seated and table.days and not table.started):
            yield self._way_to_the_hall()
        if session.in_club and seated and not table.started:
            yield Item("quit", "Give up your seat", self._give_up)
        if table.started and not table.over and seated:
            label = "Give this game up" if session.offline else "Leave for good"
            yield Item("quit", label, self._leave_for_good)

    def _give_up(self) -> None:
        """A member stays at the club."""
        for client in self._session.clients:
            client.send(protocol.Leave(for_good=True, to_hall=True))

    def invite(self, name: str) -> None:
        try:
            self._session.as_owner(club.Invite(name=check_name(name)))
        except ValueError as error:
            self._outbox.add(Tell(f"{capital(str(error))}.", 12, "warning"))

    def _invitations(self) -> Iterator[Item]:
        own = self._session.update.club
        for name in own.invitable if own else ():
            yield Item(f"invite-{name}", f"Invite {name}", partial(self.invite, name))
        if own and own.invitable:
            ask = Ask("Invite a member", "Their name at the club", "", LONGEST_NAME, INVITE)
            yield Item("by-name", "Invite a member by name", self._causing(ask))

    def _pace_of_play(self) -> Iterator[Item]:
        table, send = self._table, self._session.client.send
        if not self._session.in_club or table.contest:
            return
        if not table.days:
            label = f"Go on over days, {wording.pace(_USUAL_DAYS)}"
            yield Item("days", label, partial(send, club.SetDays(days=_USUAL_DAYS)), closes=True)
            return
        yield Item("live", "Go on live", partial(send, club.SetDays(days=None)), closes=True)
        if self._owning:
            days = club.SetDays(days=next((n for n in DAYS if n > table.days), DAYS[0]))
            yield Item("days", f"Later turns: {wording.days(table.days)}", self._sending(days))

    def _others(self) -> list[tuple[int, SeatInfo]]:
        own = self._session.own_seats()
        return [(index, seat) for index, seat in enumerate(self._table.seats) if index not in own]

    def _before_the_game(self) -> Iterator[Item]:
        session, table = self._session, self._table
        if session.update.seat is None:
            may_sit = session.in_club or not table.in_club
            if may_sit and any(not seat.name and not seat.kept_for for seat in table.seats):
                yield Item("sit", "Take a seat", partial(session.client.go_to, table.id, False))
            return
        ready = not any(table.seats[index].awaited for index in session.own_seats())
        label = "I'm not ready after all" if ready else "I'm ready"
        if not table.days:
            yield Item("ready", label, partial(self._mark_ready, not ready))
        yield from self._invitations()
        awaited = listed([str(seat.name) for _, seat in self._others() if seat.awaited])
        if table.days:
            yield self._way_to_the_hall()
        yield from self._bots_to_add(bool(awaited)) if self._owning else ()
        if awaited:
            yield Item("nudge", f"Nudge {awaited}", self._sending(protocol.Nudge()))
        if self._owning and awaited and all(seat.name for seat in table.seats):
            start = self._sending(protocol.Start(force=True))
            yield Item("force", f"Start without waiting for {awaited}", start)
        if self._owning:
            yield Item("change", "Change seats, bots or options", self._causing(Open("setup")))

    def _bots_to_add(self, others_awaited: bool) -> Iterator[Item]:
        """At a club, a seat that is kept is an invitation, and gets no bot."""
        table = self._table
        empty = [seat for seat in table.seats if not seat.name]
        expected = listed([seat.kept_for for seat in empty if seat.kept_for])
        invited = expected if table.in_club else ""
        if all(invited and seat.kept_for for seat in empty):
            return
        for level in _QUICK_LEVELS:
            waits = others_awaited or invited
            label = f"Add {level} bots" if waits else f"Start now, with {level} bots"
            label += f", standing in for {expected}" if expected and not invited else ""
            start = protocol.Start(level=level, force=not others_awaited)
            yield Item(level, label, self._sending(start))

    def _way_to_the_hall(self) -> Item:
        label = "Back to your games" if self._session.in_club else "See the other tables"
        return Item("hall", label, self._session.to_hall)

    def _mark_ready(self, ready: bool) -> None:
        for client in self._session.seated():
            client.send(protocol.Ready(ready=ready))

    def _playing(self) -> Iterator[Item]:
        table = self._table
        if table.days or table.contest:
            yield from [] if table.contest else [self._own_stand_in()]
            return
        if table.paused:
            yield Item("pause", "Resume the game", self._sending(protocol.Unpause()), closes=True)
        if not self._owning:
            yield from self._answers()
            yield from self._courtesies()
            yield self._own_stand_in()
            return
        people = [(index, seat) for index, seat in self._others() if seat.person and not seat.bot]
        absent = [
            (index, seat) for index, seat in people if seat.away or seat.idle or seat.back_soon
        ]
        yield from self._hand_overs(absent)
        if not table.paused:
            yield Item("pause", "Pause the game", self._sending(protocol.Pause()), closes=True)
        yield from self._answers()
        yield from self._courtesies()
        yield from self._hand_overs([each for each in people if each not in absent])
        yield self._own_stand_in()

    def _answers(self) -> Iterator[Item]:
        session = self._session
        for request in session.seat_requests():
            own = request.seat == session.update.seat
            whose = "your" if own else f"{self._table.seats[request.seat].name}'s"
            label = f"Let {request.name} take {whose} seat"
            for allow, text in ((True, label), (False, f"Refuse {request.name}")):
                answer = partial(session.answer, request, allow)
                yield Item(f"admit-{request.number}-{allow}", text, answer, closes=True)

    def _own_stand_in(self) -> Item:
        request = protocol.HandOver(seat=self._session.update.seat or 0)
        send = partial(self._session.client.send, request)
        return Item("over-me", "Let a bot play for me", send, closes=True)

    def _courtesies(self) -> Iterator[Item]:
        if not self._session.offline:
            send = self._session.client.send
            nudge = partial(send, protocol.Nudge())
            yield Item("nudge", "Nudge whoever is waited for", nudge, closes=True)
            back_soon = partial(send, protocol.BackSoon())
            yield Item("back-soon", "Say that I'll be back soon", back_soon, closes=True)

    def _hand_overs(self, seats: Sequence[tuple[int, SeatInfo]]) -> Iterator[Item]:
        for index, seat in seats:
            send = self._sending(protocol.HandOver(seat=index))
            yield Item(f"over-{index}", f"Let a bot play for {seat.name}", send, closes=True)

    def _asking_for_a_seat(self) -> Iterator[Item]:
        if self._session.update.asked is not None:
            cancel = self._sending(protocol.AskSeat(seat=None))
            yield Item("unask", "Take back my request for a seat", cancel, closes=True)
            return
        name = self._session.client.joined.name

        def likely_first(pair: tuple[int, SeatInfo]) -> tuple[bool, bool, bool]:
            return pair[1].name != name, pair[1].person, not pair[1].away

        for index, seat in sorted(self._others(), key=likely_first):
            label = f"Ask for {seat.name}'s seat" + ("" if seat.person else " (a bot)")
            yield Item(f"ask-{index}", label, self._sending(protocol.AskSeat(seat=index)), True)

    def _settings(self) -> Iterator[Item]:
        table = self._table
        is_timed = not (table.days or table.contest)
        if is_timed:
            clock = protocol.SetClock(seconds=_following(CLOCKS, table.clock))
            yield Item("clock", f"Clock: {clock_text(table.clock)}", self._sending(clock))
        if not self._counts_for_the_club():
            hints = protocol.Adjust(hints=not table.hints)
            unrated = ", so it isn't rated" if table.in_club and table.hints else ""
            label = f"Hints: {'on' if table.hints else 'off'}{'' if table.started else unrated}"
            yield Item("hints", label, self._sending(hints))
        if is_timed and not self._session.offline:
            after = table.bot_after
            label = f"Bot if away: {'when I say' if after is None else f'after {after:.0f} s'}"
            later = protocol.BotAfter(seconds=_following(_BOT_AFTER, after))
            yield Item("after", label, self._sending(later))

    def _counts_for_the_club(self) -> bool:
        table = self._table
        several = sum(seat.person for seat in table.seats) > 1
        return table.in_club and table.started and (table.contest or several)

    def _removals(self) -> Iterator[Item]:
        for removed in dict.fromkeys(self._table.removed):
            readmit = self._sending(protocol.Readmit(name=removed))
            yield Item(f"in-{removed}", f"Let {removed} back in", readmit)
        for index, seat in self._others():
            name = seat.name or seat.kept_for
            remove = partial(self._remove, name)
            if seat.person or seat.kept_for:
                then = "A bot plays on. " if self._table.started else ""
                back = "They can sit down again" if seat.kept_for else "You can let them back in"
                question = f"Remove {name} from this table? {then}{back}."
                ask = partial(self._confirm, question, remove, "Keep", "Remove")
                yield Item(f"out-{index}-{name}", f"Remove {name}", ask)
            elif name and not self._table.started:
                yield Item(f"out-{index}-{name}", f"Remove {name}", remove)

    def _remove(self, name: str | None) -> None:
        """By name, since the seats may have changed while the question was open."""
        for index, seat in self._others():
            if name in (seat.name, seat.kept_for):
                self._session.as_owner(protocol.Remove(seat=index))

    def _confirm(self, question: str, action: Callable[[], object], no: str, yes: str) -> None:
        self._in_question = action
        self._outbox.add(Confirm(question, no, yes, CONFIRM))

    def _leave_for_good(self) -> None:
        leave = self._give_up if self._session.in_club else self._causing(Leave(for_good=True))
        result = self._session.clients[0].update.result
        rated = result and not self._session.in_browser and not Played.of(result, "").why_unrated
        rated = rated or (
            self._counts_for_the_club() and not (self._table.hints or self._table.contest)
        )
        cost = " This game is rated, so that counts as a loss." if rated else ""
        cost = f" That uses up your try.{cost}" if self._table.contest else cost
        what, yes = ("this game", "Give up") if self._session.offline else ("your seat", "Leave")
        self._confirm(f"Give up {what}? You can't take it back.{cost}", leave, "Stay", yes)


def _following(values: Sequence[float | None], now: float | None) -> float | None:
    """The next value of a setting that is stepped through."""
    if now in values:
        return values[(values.index(now) + 1) % len(values)]
    return next((value for value in values if (value or 0) > (now or 0)), None)
