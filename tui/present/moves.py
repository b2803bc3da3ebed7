"""Sends a seat's moves, guards those that can't be undone, and undoes the others."""

from core import Move
from tui.parts.acts import Act
from tui.parts.effects import ClearNotices, Open, Tell
from tui.present.news import News
from tui.present.notes import Outbox, question
from tui.session import repeats
from tui.session.live import LiveSession
from tui.storage.profile import Profile


class Moves:
    def __init__(self, session: LiveSession, profile: Profile, outbox: Outbox, news: News) -> None:
        self._session, self._profile, self._outbox = session, profile, outbox
        self._news = news
        self.repeated = False  # the player's last act came from a quick second press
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
        self._session.client.play(move, automatic=True, careful=follows_up and self.repeated)

    def play(self, move: Move, last: str = "", keeps_news: bool = False) -> None:
        """`last` describes the move, if it ends the turn. One that pays a bill keeps the news."""
        session, decision = self._session, self._session.update.decision

        def send() -> None:
            if session.update.decision == decision:
                self.undone = False
                if not keeps_news:
                    self._news.clear()
                self._outbox.add(ClearNotices(answers_only=True))
                session.client.play(move, careful=self.repeated)

        if session.update.table.paused:
            self._outbox.add(Tell("The game is paused. Press * to resume it.", kind="table"))
        elif last and self._profile.settings.confirm_turn:
            self._outbox.open(question("This ends your turn", f"{last}.", "do it", send))
        elif not (last and self.is_slip()):
            send()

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
