"""What a table tells its player about the other people. Any key named here is a table's."""

from typing import Final

from net.protocol import REMARK, SEAT_CHANGE, ChatLine, SeatInfo, Update
from tui.parts.effects import Ring, Tell
from tui.parts.table import Notice
from tui.parts.text import text_of
from tui.present.commands import command, menu_way
from tui.present.log import chat_text
from tui.present.notes import Outbox
from tui.session.live import LiveSession
from tui.storage.profile import Profile

_SECONDS: Final = 8


class Company:
    def __init__(self, session: LiveSession, profile: Profile, outbox: Outbox) -> None:
        self._session, self._profile, self._outbox = session, profile, outbox
        self._heard = self._passing_news()
        self._requests = session.seat_requests()
        self._asked = session.update.asked
        self._last_line = max((line.number for line in session.chat), default=-1)
        if session.update.seat is None and not session.update.table.over:
            how = "" if session.update.table.in_club else f" {menu_way(session)} to ask for a seat."
            self._tell(f"You are watching.{how}", 3 * _SECONDS)
        if not session.update.table.days:  # where a page has all that was missed
            self._tell_missed_seat_changes()

    def _tell(self, text: str, seconds: float = _SECONDS) -> None:
        self._outbox.add(Tell(text, seconds, "table"))

    def _tell_missed_seat_changes(self) -> None:
        """Whoever comes to the table is told of those since their seat's last turn."""
        seat, log = self._session.update.seat, self._session.log
        own = (n for n, line in enumerate(log) if line.opens == seat and not line.stand_in)
        since = max(own, default=0)
        changes = [line for line in self._session.chat if line.kind == SEAT_CHANGE]
        for line in [line for line in changes if line.place >= since][-2:]:
            self._tell(chat_text(line), 2 * _SECONDS)

    def follow(self) -> None:
        session = self._session
        known, self._requests = self._requests, session.seat_requests()
        if any(request not in known for request in self._requests):
            self._outbox.add(Ring())
        if self._asked is not None and session.update.asked is None:
            self._tell("Your request for a seat is no longer open.")
        self._asked = session.update.asked
        heard, self._heard = self._heard, self._passing_news()
        for about, text in self._heard.items():
            if about not in heard:
                self._tell(text)
        for line in session.chat:
            if line.number > self._last_line:
                self._tell_chat(line)
        self._last_line = max((line.number for line in session.chat), default=-1)

    def _tell_chat(self, line: ChatLine) -> None:
        if line.kind == "nudge" and self._session.needed():
            self._outbox.add(Ring(), Tell(f"{line.name} nudges you.", _SECONDS, "warning"))
        elif line.kind == SEAT_CHANGE:
            self._outbox.add(Tell(chat_text(line), _SECONDS))
        elif line.kind != REMARK:
            self._outbox.add(Tell(chat_text(line), _SECONDS, "chat"))
        elif self._profile.settings.bots_talk:
            self._tell(chat_text(line))

    def chat(self) -> list[ChatLine] | None:
        """Without the bots' remarks. None if there is nobody to talk to."""
        session, table = self._session, self._session.update.table
        chat = [line for line in session.chat if line.kind != REMARK]
        people = sum(seat.person for seat in table.seats) + len(table.onlookers)
        return chat if not session.offline and (chat or people > len(session.clients)) else None

    def _passing_news(self) -> dict[object, str]:
        """What is worth a notice when it first appears, by what it is about."""
        session, update = self._session, self._session.update
        table = update.table
        if table.over:
            return {}
        news: dict[object, str] = {}
        for index, seat in enumerate(table.seats):
            text = _about_oneself(seat) if index == update.seat else _about(seat, session)
            if text:
                news[index, text] = text
        several = sum(seat.person for seat in table.seats) > 1
        if table.hints and several and update.seat is not None:
            way = "ask for one" if session.in_browser else "press h"
            news["hints"] = f"Hints are on at this table: anyone can {way}."
        if table.clock and not table.days:
            news["clock", table.clock] = f"Each decision now has {table.clock:g} seconds."
        return news

    def notices(self) -> list[Notice]:
        update = self._session.update
        table = update.table
        if table.over:
            again = command("again", "watch it" if update.seat is None else "join it")
            return [Notice(text_of("A rematch is open."), acts=(again,))] if table.rematch else []
        for request in table.requests:
            seat = table.seats[request.seat]
            if request.number == update.asked:
                text = (
                    f"You have asked for {seat.name}'s seat. {_who_admits(update, request.seat)}."
                )
                return [Notice(text_of(text))]
            if request in self._requests:
                who = f"Someone called {request.name}" if seat.person else request.name
                whose = "your" if request.seat == update.seat else f"{seat.name}'s"
                acts = (command("admit", "let them in"), command("refuse", "refuse"))
                return [Notice(text_of(f"{who} asks for {whose} seat."), acts=acts)]
        return []


def _who_admits(update: Update, seat: int) -> str:
    judge = update.table.answers_for(seat)
    if judge is None:
        return "Nobody is here to let you in yet"
    return f"{update.table.seats[judge].name} can let you in"


def _about_oneself(seat: SeatInfo) -> str:
    if seat.timeouts and not seat.bot:
        return "Your time ran out, so the move was made for you."
    return ""


def _about(seat: SeatInfo, session: LiveSession) -> str:
    owning = session.owner() is not None
    if seat.person and seat.bot:
        return f"A bot plays for {seat.name} until they are back."
    if session.update.table.days:
        return ""
    if seat.away:
        more = f" {menu_way(session)} to let a bot play for them." if owning else ""
        return f"{seat.name} is away.{more}"
    if seat.idle:
        nudge, menu = ("Use the menu", "") if session.in_browser else ("Press !", "* ")
        more = f", or {menu}to let a bot play for them" if owning else ""
        return f"{seat.name} has not moved for a while. {nudge} to nudge{more}."
    return ""
