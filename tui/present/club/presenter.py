"""The presenter of a club's pages. The screen says which place it shows."""

import base64
from collections.abc import Callable, Iterable
from typing import Final

from core.text.english import capital
from net import protocol
from net.input_limits import LONGEST_HANDLE, LONGEST_NAME, check_handle, check_name
from net.protocol import club, club_pages
from net.protocol.club import ClubHall
from net.storage.club.export import ENCODING
from net.storage.content import tried_deals
from net.storage.paths import SAVE_SUFFIX, data_dir, replace_file
from net.storage.seating.setup import TableSetup
from tui.parts.acts import Act
from tui.parts.club import Block, ClubPage, Offer
from tui.parts.effects import Ask, Confirm, Effect, Open, ShowReplay, Tell, Visit
from tui.present.club import account, contests, games, record, wording
from tui.present.club.places import Place
from tui.present.notes import Outbox
from tui.session.live import LiveSession

_TITLES: Final = {
    "table": "A table",
    "record": "The record",
    "contests": "Deals and tournaments",
    "holiday": "Holiday",
    "device": "Add a device",
    "new-tournament": "Open a tournament",
    "account": "{name}",
    "running": "Running games",
    "ladder": "The ladder of {game}",
    "rivals": "{subject} in {game}",
    "past": "Past games",
    "season": "The season",
    "deals": "Deals of {game}",
    "board": "{game}",
    "tournaments": "Tournaments",
    "tournament": "A tournament",
}
_ABOUT_HANDLES: Final = "Your topic, chat ID, user ID or e-mail address there. Empty turns it off."
# The acts that come back with an answer, and not from the page.
_ANSWERS: Final = ("set-handle", "set-name", "dropped", "opened")


class ClubPresenter:
    def __init__(self, session: LiveSession) -> None:
        self._session, self._outbox, self.place = session, Outbox(), Place()
        self._replay: str | None = None  # the table whose save is on its way
        self._export: list[str] | None = None  # the pages of the results that have come
        self._hall_shown = session.client.hall

    @property
    def _hall(self) -> ClubHall | None:
        hall = self._session.client.hall
        return hall.club if hall else None

    def visit(self, place: Place) -> None:
        if place != self.place:
            self.place = place
            self._ask()

    def _ask(self) -> None:
        if question := self.place.question():
            self._session.client.send(question)

    def _answer(self) -> club_pages.Page | None:
        answer = self._session.page
        return answer if answer and answer.asked == self.place.question() else None

    def follow(self) -> list[Effect]:
        """Call this when the session has news."""
        session = self._session
        if session.client.hall is not self._hall_shown:  # also after an outage
            self._hall_shown = session.client.hall
            self._ask()
        if session.record is not None and session.record.table == self._replay:
            self._show_replay(session.record)
        if self._export is not None and session.page is not None:
            self._take_results(self._export, session.page)
        return self._outbox.take_effects()

    def page(self) -> ClubPage:
        hall, place, answer = self._hall, self.place, self._answer()
        if hall is None:
            return ClubPage("", (), loading=True)
        seated_at = [each.id for each in hall.games if each.role != "invited"]
        if place.topic == "table" and place.subject in seated_at:  # by a browser's Back
            place = Place()
        loading = answer is None and place.question() is not None
        contents = answer.contents if answer else None
        blocks = [] if loading else list(self._blocks(hall, place, contents))
        turns = [place._replace(page=place.page - 1).act("The page before")] if place.page else []
        if answer is not None and answer.has_more:
            turns.append(place._replace(page=place.page + 1).act("The next page"))
        blocks += [Block(offers=tuple(map(Offer, turns)))] if turns else []
        words = {"name": hall.name, "game": wording.title_of(place.game), "subject": place.subject}
        return ClubPage(
            _TITLES.get(place.topic, "{name}'s games").format(**words),
            tuple(blocks),
            place.parent().act("back") if place.topic else None,
            self._session.trouble,
            loading,
        )

    def _blocks(
        self, hall: ClubHall, place: Place, contents: club_pages.Contents | None
    ) -> Iterable[Block]:
        name = hall.name
        match contents:
            case club_pages.Account():
                return account.account(hall, contents)
            case club_pages.Running():
                return games.running(contents)
            case club_pages.Ladder():
                return record.ladder(place, contents, name)
            case club_pages.Rivals():
                return record.rivals(place, contents)
            case club_pages.Past():
                return record.past(contents)
            case club_pages.Season():
                return record.season(contents, name)
            case club_pages.Deals():
                return contests.deals(place, contents)
            case club_pages.Board():
                return contests.board(contents, name, self._played_elsewhere(contents.deal))
            case club_pages.Tournaments():
                return contests.tournaments(contents)
            case club_pages.Tournament():
                return contests.tournament(contents, name)
        own: dict[str, Callable[[], Iterable[Block]]] = {
            "table": lambda: games.table(hall, place.subject),
            "record": lambda: record.menu(name),
            "contests": contests.menu,
            "holiday": lambda: account.holiday(hall),
            "device": lambda: account.device(self._session.device_code),
            "new-tournament": contests.new_tournament,
        }
        return own.get(place.topic, lambda: games.home(hall))()

    def _offline_try(self, deal: club_pages.Deal) -> TableSetup | None:
        """A terminal knows which deals have been played on its machine."""
        if deal.public_seed is None or self._session.in_browser:
            return None
        return TableSetup(game=self.place.game, seats=1, seed=deal.public_seed)

    def _played_elsewhere(self, deal: club_pages.Deal) -> bool:
        setup = self._offline_try(deal)
        return setup is not None and tried_deals.begun(setup)

    def usual_setup(self) -> TableSetup | None:
        return TableSetup.model_validate(self._hall.usual.model_dump()) if self._hall else None

    def open_table(self, setup: TableSetup) -> None:
        self._session.client.send(protocol.Open.model_validate(setup.model_dump()))

    def act(self, act: Act, value: str = "") -> list[Effect]:
        """It is taken only if the page still has it."""
        offered = {each: each for each in self.page().acts()}
        if act in offered or act.verb in _ANSWERS:
            try:
                self._perform(offered.get(act, act), value)
            except ValueError as error:
                self._outbox.add(Tell(f"{capital(str(error))}.", 12, "warning"))
        return self._outbox.take_effects()

    def _perform(self, act: Act, value: str) -> None:
        client, add = self._session.client, self._outbox.add
        name = str(act.on.name) if act.on else ""
        match act.verb:
            case "visit":
                add(Visit(name))
            case "sit" | "watch":
                client.go_to(name, watch=act.verb == "watch")
            case "new":
                add(Open("setup"))
            case "decline":
                self._send(club.Decline(table=name), then=Place())
            case "play":
                self._play()
            case "tournament":
                question = f"Open a tournament of {act.label}, for the whole club?"
                add(Confirm(question, "Cancel", "Open it", Act("opened", act.on)))
            case "opened" if act.on is not None:
                deals, days = map(int, name.split("/"))
                request = club.OpenTournament(game=act.on.kind, deals=deals, days=days)
                self._send(request, then=Place("tournaments"))
            case "replay":
                self._fetch(name)
            case "hidden":
                add(Tell("That deal's moves are hidden until you have played it."))
            case "export":
                self._export = []
                client.send(club.AskPage(topic="results"))
            case _:
                self._change_account(act, name, value)

    def _change_account(self, act: Act, name: str, value: str) -> None:
        answer, hall, add = self._answer(), self._hall, self._outbox.add
        match act.verb:
            case "handle" if answer and isinstance(answer.contents, club_pages.Account):
                now, then = answer.contents.handles[name], Act("set-handle", act.on)
                add(Ask(f"Your handle at {name}", _ABOUT_HANDLES, now, LONGEST_HANDLE, then))
            case "set-handle":
                self._send(club.SetHandle(service=name, handle=(handle := check_handle(value))))
                add(Tell("A first notice is on its way." if handle else f"{name} is off."))
            case "name" if hall is not None:
                add(Ask("Your name", "", hall.name, LONGEST_NAME, Act("set-name")))
            case "set-name":
                self._send(protocol.Rename(name=check_name(value)))
            case "add":
                self._session.device_code = None
                self._send(club.AddDevice(), then=Place("device"))
            case "drop":
                question = f"{act.label}? It then needs a new code to come back."
                add(Confirm(question, "Cancel", "Drop", Act("dropped", act.on)))
            case "dropped":
                self._send(club.DropDevice(number=int(name)))
            case "holiday":
                self._send(club.SetHoliday(days=int(name)), then=Place())

    def _send(self, request: protocol.Message, then: Place | None = None) -> None:
        self._session.client.send(request)
        self._ask() if then is None else self._outbox.add(Visit(str(then)))

    def _play(self) -> None:
        answer = self._answer()
        assert answer is not None and isinstance(answer.contents, club_pages.Board)
        deal = answer.contents.deal
        self._session.client.send(club.PlayDeal(deal=deal.id, known=self._played_elsewhere(deal)))
        if deal.state != "begun" and (setup := self._offline_try(deal)):
            tried_deals.add(setup)

    def _fetch(self, table: str) -> None:
        """The gateway reads a save for itself."""
        if self._session.in_browser:
            self._outbox.add(Visit(f"replay/{table}/0/0"))
        else:
            self._replay, self._session.record = table, None
            self._session.client.send(protocol.Fetch(table=table))

    def _show_replay(self, fetched: protocol.Record) -> None:
        path, self._replay = data_dir() / "saves" / f"from-a-club{SAVE_SUFFIX}", None
        try:
            replace_file(path, base64.b64decode(fetched.save))
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", "it arrived damaged")
            self._outbox.add(Tell(f"That game can't be stored: {cause}.", 12, "warning"))
        else:
            self._outbox.add(ShowReplay(path))

    def _take_results(self, pages: list[str], answer: club_pages.Page) -> None:
        if not isinstance(answer.contents, club_pages.Results) or answer.asked.page != len(pages):
            return
        pages.append(answer.contents.csv)
        self._session.page = None
        if answer.has_more:
            self._session.client.send(club.AskPage(topic="results", page=len(pages)))
            return
        path, self._export = data_dir() / "club-results.csv", None
        try:
            replace_file(path, "".join(pages).encode(ENCODING))
        except OSError as error:
            self._outbox.add(Tell(f"{path} can't be written: {error.strerror}.", 12, "warning"))
        else:
            self._outbox.add(Tell(f"The results are in {path}", 20))
