"""The presenter of a table's seats, chat and menu: its lobby, and its menu during the game."""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from core import catalog
from core.catalog import OptionValue
from core.text.english import capital, listed, printable
from net import protocol
from net.protocol import TableInfo, Update
from net.storage.seating.setup import TableSetup
from tui.parts.acts import SAY, Act
from tui.parts.effects import Effect, Open, Ring
from tui.parts.log import Entry
from tui.parts.text import Paragraph, paragraph, seat_tint
from tui.present.club import wording
from tui.present.lobby.menu import CONFIRM, INVITE, LobbyMenu
from tui.present.log import chat_entries, say
from tui.present.notes import Outbox
from tui.present.results import tally_text
from tui.session.live import LiveSession

_HOW_TO_JOIN: Final = {False: "Others type:", True: "A friend joins the club with:"}


class SeatLine(NamedTuple):
    name: str  # or what an empty seat is waiting for
    tint: str
    notes: str
    ready: bool


class Lobby(NamedTuple):
    title: str
    seats: tuple[SeatLine, ...]
    options: tuple[str, ...]  # in words
    spelled_options: Paragraph  # as they are typed
    facts: tuple[Paragraph, ...]  # the onlookers and the tally
    waiting: str  # for whom the start waits, or what is wrong with the connection
    status: tuple[str, ...]  # lines: that, and how others join
    menu: tuple[Act, ...]
    chat: tuple[Entry, ...]
    link: str  # for browsers
    has_room: bool
    awaits_you: bool  # the start does


class LobbyPresenter:
    def __init__(self, session: LiveSession) -> None:
        self._session, self._outbox = session, Outbox()
        self._menu = LobbyMenu(session, self._outbox)
        self._last_line = max((line.number for line in session.chat), default=-1)

    def follow(self) -> list[Effect]:
        """Whoever the start waits for is rung by a nudge."""
        update = self._session.update
        nudged = any(line.kind == "nudge" and line.number > self._last_line for line in update.chat)
        self._last_line = max((line.number for line in update.chat), default=-1)
        return [Ring()] if nudged and self._awaited() and not update.table.started else []

    def _awaited(self) -> bool:
        seats = self._session.update.table.seats
        return any(seats[seat].awaited for seat in self._session.own_seats())

    def lobby(self) -> Lobby:
        session, update = self._session, self._session.update
        status = [_waiting(update)]
        status += [] if session.offline else [_HOW_TO_JOIN[update.table.in_club], update.invitation]
        status += [f"Or open: {update.web_link}"] if update.web_link else []
        return Lobby(
            title=catalog.game_info(update.table.game).title,
            seats=tuple(_seats(update)),
            options=tuple(_options(update.table)),
            spelled_options=_spelled_options(update.table),
            facts=tuple(_facts(update)),
            waiting=session.trouble or _waiting(update),
            status=(session.trouble,) if session.trouble else tuple(filter(None, status)),
            menu=tuple(Act(item.id, label=item.label) for item in self._menu.items()),
            chat=chat_entries(session.chat),
            link=update.web_link,
            awaits_you=self._awaited(),
            has_room=not all(seat.name for seat in update.table.seats),
        )

    def act(self, act: Act, value: str = "") -> list[Effect]:
        """It is taken only if the menu still has it."""
        if act == SAY:
            say(self._session, value, self._outbox)
        elif act == CONFIRM:
            self._menu.confirm()
        elif act == INVITE:
            self._menu.invite(value)
        for item in [item for item in self._menu.items() if item.id == act.verb]:
            item.action()
            if item.closes and self._session.update.table.started:
                self._outbox.add(Open("table"))
        return self._outbox.take_effects()

    def setup(self) -> TableSetup:
        """As it stands, for the form that changes it."""
        table = self._session.update.table
        return TableSetup(
            game=table.game,
            seats=len(table.seats),
            bots=[seat.bot for seat in table.seats if seat.bot and not seat.person],
            options=table.options,
            clock=table.clock,
            days=table.days,
        )

    def configure(self, setup: TableSetup) -> None:
        self._session.as_owner(protocol.Configure.model_validate(setup.model_dump()))


def _seats(update: Update) -> Iterator[SeatLine]:
    table = update.table
    for index, seat in enumerate(table.seats):
        facts = {
            f"{seat.bot} bot": bool(seat.bot),
            "you": index == update.seat,
            "owner": index == table.owner,
            "away": seat.away and not table.days,
            "on holiday": seat.on_holiday,
            "back soon": seat.back_soon,
            "idle": seat.idle,
        }
        kept = f"{seat.kept_for} is invited" if table.in_club else f"kept for {seat.kept_for}"
        empty = kept if seat.kept_for else "waiting for a player"
        ready = seat.ready if seat.kept_for else seat.person and not seat.awaited
        yield SeatLine(
            seat.name or empty,
            seat_tint(index) if seat.name else "faint",
            ", ".join(note for note, holds in facts.items() if holds),
            ready and not table.started,
        )


def options_in_words(game: str, seats: int, values: Mapping[str, OptionValue]) -> Iterator[str]:
    """A switch is named only if it is on."""
    for option in catalog.game_info(game).options(seats):
        if value := values.get(option.name):
            yield option.title if value is True else printable(f"{option.title}: {value}")


def _options(table: TableInfo) -> Iterator[str]:
    if table.in_club:
        yield capital(wording.pace(table.days))
    yield from options_in_words(table.game, len(table.seats), table.options)
    if table.pack:
        yield f"Cards: {table.pack}"


def _spelled_options(table: TableInfo) -> Paragraph:
    options = ", ".join(f"{name}: {catalog.spell(v)}" for name, v in table.options.items())
    options = f"{wording.pace(table.days)}, {options}" if table.in_club else options
    return paragraph(printable(options + (f", pack: {table.pack}" if table.pack else "")), "muted")


def _facts(update: Update) -> Iterator[Paragraph]:
    table = update.table
    if table.onlookers:
        yield paragraph(f"Watching: {', '.join(table.onlookers[:6])}", "muted")
    if update.tally:
        yield paragraph(f"So far: {tally_text(update.tally)}", "cursor")


def _waiting(update: Update) -> str:
    seats = update.table.seats
    awaited = ["you" if i == update.seat else str(s.name) for i, s in enumerate(seats) if s.awaited]
    if update.table.days and not update.table.started:
        return "The game starts when its seats are taken. You needn't wait here."
    if not awaited or not all(seat.name for seat in seats):
        return ""
    verb = "is" if len(awaited) == 1 and awaited != ["you"] else "are"
    return f"The game starts when {listed(awaited)} {verb} ready."
