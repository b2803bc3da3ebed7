"""Sends a seat's moves, guards those that can't be undone, and undoes the others."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple

from core import Move
from core.views import BaseChoice
from net.protocol import Error, Problem
from tui.parts.acts import Act
from tui.parts.effects import ClearNotices, Open, Tell
from tui.parts.table import Note
from tui.present.commands import menu_way
from tui.present.news import News
from tui.present.notes import ACCEPT, DISMISS, OpenNote, Outbox, question
from tui.present.people import People
from tui.session import repeats
from tui.session.live import LiveSession
from tui.storage.profile import Profile

ENDS_TURN: Final = "This ends your turn"
FINAL: Final = "This can't be undone"
_REFUSALS: Final[dict[str, str]] = {
    Problem.STALE: "Too late: the game has moved on.",
    Problem.FINAL: repeats.REFUSAL,
}


def refusal_text(error: Error) -> str:
    return _REFUSALS.get(error.problem, error.reason)


class Sent(NamedTuple):
    decision: int | None
    move: Move
    keeps_news: bool = False


class _Confirmation(OpenNote):
    """It lights its move up, and lasts as long as the decision does."""

    def __init__(
        self, session: LiveSession, note: Note, move: Move, make: Callable[[], None]
    ) -> None:
        super().__init__(note, make)
        self._session, self._decision, self.advised = session, session.update.decision, move

    def follow(self) -> None:
        self.closed |= self._session.update.decision != self._decision


class Moves:
    def __init__(self, session: LiveSession, profile: Profile, outbox: Outbox, news: News) -> None:
        self._session, self._profile, self._outbox = session, profile, outbox
        self._news = news
        self.repeated = False  # the player's last act came from a quick second press
        self.tentative = False  # or from a tap on a thing, which may have been just to see it
        self._sent: Sent | None = None  # the last, if it was tentative
        self.undone = False  # the open decision came back through undo

    @property
    def may_answer(self) -> bool:
        """Whether a move can be sent now, in the player's name."""
        return self._session.client in self._session.needed() and not self._session.busy

    def is_slip(self) -> bool:
        """Call this before what can't be undone. If it is to be left, the player is told why."""
        if self.repeated:
            self._outbox.add(Tell(repeats.REFUSAL, kind="warning", until_a_move=True))
        return self.repeated

    def play_unasked(self, move: Move, follows_up: bool = False) -> None:
        """One that `follows_up` the player's last move is as much of a slip as that."""
        self.undone = False
        self._sent = Sent(self._session.update.decision, move) if self.tentative else None
        careful = follows_up and (self.repeated or self.tentative)
        self._session.client.play(move, automatic=True, careful=careful)

    def play(self, move: Move, last: str = "", keeps_news: bool = False) -> None:
        """`last` describes the move, if it ends the turn. One that pays a bill keeps the news."""
        session = self._session
        send = partial(self._send, Sent(session.update.decision, move, keeps_news))
        if session.update.table.paused:
            text = f"The game is paused. {menu_way(session)} to resume it."
            self._outbox.add(Tell(text, kind="table"))
        elif last and self._profile.settings.confirm_turn:
            self._outbox.open(question(ENDS_TURN, f"{last}.", "do it", send))
        elif not (last and self.is_slip()):
            send()

    def _send(self, sent: Sent) -> None:
        if self._session.update.decision == sent.decision:
            self.undone, self._sent = False, sent if self.tentative else None
            if not sent.keeps_news:
                self._news.clear()
            self._outbox.add(ClearNotices(answers_only=True))
            self._session.client.play(sent.move, careful=self.repeated or self.tentative)

    @property
    def tentative_move(self) -> Sent | None:
        """The one that was last sent for the open decision."""
        sent = self._sent
        return sent if sent and sent.decision == self._session.update.decision else None

    def ask_first(self, title: str, choice: BaseChoice, about: list[str], keeps_news: bool) -> None:
        """`about` are marked paragraphs."""
        people, acts = People.at(self._session), (ACCEPT, replace(DISMISS, label="back"))
        deed = people.say(choice.marked("title"))
        note = Note("question", title, tuple(map(people.paragraph, about)), acts, deed=deed)
        make = partial(self.play, choice.move, keeps_news=keeps_news)
        self._outbox.open(_Confirmation(self._session, note, choice.move, make))

    def undo(self, _: Act | None = None) -> None:
        if self._session.busy:
            return
        if self._session.update.can_undo:
            self._go_back()
            self._session.client.undo()
        elif self._session.update.take_back is not None:
            self.take_back()
        else:
            why = "a move stands once it has revealed something, or another player has decided"
            self._outbox.add(Tell(f"Nothing to undo: {why}.", until_a_move=True))

    def take_back(self, _: Act | None = None) -> None:
        offer = self._session.update.take_back
        if offer is None:
            text = "No turn to take back. That is for one person alone with bots."
            self._outbox.add(Tell(text, until_a_move=True))
        elif offer.reveals:
            text = "You have seen things since that you couldn't know then, so your history will "
            text += "mark this game, and it won't be rated."
            title = "Take back your whole turn?"
            self._outbox.open(question(title, text, "take back", self._take_back))
        else:
            self._take_back()

    def _take_back(self) -> None:
        self._go_back()
        self._session.client.take_back()

    def _go_back(self) -> None:
        self.undone = True
        self._news.clear()
        self._outbox.add(ClearNotices(), Open("table"))
