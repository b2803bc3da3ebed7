"""The base of every game's table: moves, undo, hints, the tutorial, and opening other screens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType

from core import Move
from net.input_limits import PACES
from net.protocol import Adjust, Update
from net.storage.paths import offline_folder
from net.storage.save_file import SaveError
from tui.base import navigation
from tui.base.screen import Confirm
from tui.screens.lobby import TableMenu
from tui.screens.review import ReviewScreen
from tui.session.live import LiveSession
from tui.session.replay import Replay
from tui.session.source import GameSource
from tui.table.cursor_screen import CursorScreen
from tui.table.hint import HintBox
from tui.table.tutorial import Lesson, Tutorial
from tui.widgets.bars import HINT, UNDO
from tui.widgets.canvas import Spot

if TYPE_CHECKING:
    from tui.screens.rulebook import Subject

S = TypeVar("S")


class TableScreen(CursorScreen[S]):
    LESSONS: ClassVar[Sequence[Lesson[Any]]]
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "undo", "Undo"),
        Binding("h", "hint", "Hint"),
        Binding("question_mark,f1", "help", "Help on this"),
        Binding("slash", "help('Rules')", "Search the rules"),
        Binding("b", "help('Cards')", "Browse all cards"),
        Binding("t", "talk", "Chat, and the table's menu"),
        Binding("plus,equals_sign", "pace(-1)", "Faster bots"),
        Binding("minus", "pace(1)", "Slower bots"),
        Binding("v", "review", "Review the game"),
        Binding("n", "branch", "Play on from here"),
        Binding("q", "leave", "Leave"),
    ]

    def __init__(self, source: GameSource) -> None:
        super().__init__(source)
        self.session = source if isinstance(source, LiveSession) else None
        self.undone = False  # the open decision came back through undo
        self._heard, self._painted = _news(source.update), False
        self._tutorial = Tutorial(source.update.table.id, self.LESSONS if self.session else ())

    def subject(self) -> Subject:
        """What the help page "Here" should explain."""
        raise NotImplementedError

    def take(self, move: Move) -> None:
        """Act as if the player had picked a move."""
        raise NotImplementedError

    def scene_fields(self, targets: list[Spot], fresh: bool) -> dict[str, Any]:
        """The fields of a `TableScene`."""
        source, update = self.source, self.source.update
        aids = ((UNDO, update.can_undo), (HINT, update.table.hints))
        return {
            "seat": update.seat,
            "names": source.names(),
            "seats": update.table.seats,
            "log": source.log,
            "targets": set(targets),
            "keys": {spot: str(n) for n, spot in enumerate(self.numbered()[:9], 1)},
            "cursor": self.cursor,
            "pointed": self.refused or self.hovered or self.cursor,
            "refused": self.refused is not None,
            "inspecting": self.inspecting,
            "page": self.page,
            "roomy": self.roomy,
            "ascii_only": self.base_app.ascii_only,
            "trouble": self.trouble,
            "banner": source.banner(),
            "aids": [key for key, offered in aids if offered],
            "open_hands": source.open_hands() if self.page else {},
            "fresh": fresh,
        }

    def follow(self, changed: bool) -> None:
        super().follow(changed)
        if not changed:
            return
        news, top = _news(self.source.update), self.app.screen
        for key in (
            key for key in news if key not in self._heard and not isinstance(top, TableMenu)
        ):
            self.base_app.tell(news[key], timeout=8)
        self._heard = news
        if isinstance(top, TableMenu) and top.is_mounted:
            top.show()

    def redraw(self) -> None:
        super().redraw()
        if self._painted:
            self._teach()

    def on_mount(self) -> None:
        self.call_after_refresh(self._begin_teaching)

    def _begin_teaching(self) -> None:
        """Start the lessons after the first paint.

        A table that is covered before it stays blank.
        """
        self._painted = True
        self._teach()

    def _teach(self) -> None:
        if self._tutorial.running and self.app.screen is self and not self.source.busy:
            self._tutorial.teach(self.app, self.scene(), self._teach)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("undo", "hint", "talk", "pace") and self.session is None:
            return False
        if action == "branch" and (self.session is not None or self.source.update.table.over):
            return False
        if action == "review" and not self.source.update.table.over:
            return False
        return super().check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:
        if not (self.page or self.inspecting or self.too_small) and self.action_source_key(
            event.key
        ):
            event.stop()

    def action_source_key(self, key: str) -> bool:
        if (handled := self.source.handle_key(key)) and self.session is None:
            self.show()
        return handled

    def play(self, move: Move, last: str = "") -> None:
        """Send a move. `last` describes it, if it ends the turn."""
        session, decision = self.session, self.source.update.decision

        def send() -> None:
            if session is not None and session.update.decision == decision:
                self.undone = False
                session.client.play(move)

        if last and self.base_app.settings.confirm_turn:
            question = f"{last}.\n\nThis ends your turn, and can't be undone."
            Confirm(question, "Go back", "Do it", usual=True).ask(self.app, send)
        else:
            send()

    def action_undo(self) -> None:
        if self.session is None or self.defer(self.action_undo):
            return
        if self.session.update.can_undo:
            self.undone, self.page, self.inspecting = True, None, False
            self.session.client.undo()
        else:
            self.base_app.tell(
                "Nothing to undo: a move stands once it has revealed something, or another player "
                "has decided."
            )

    def action_hint(self) -> None:
        if self.session is None or self.defer(self.action_hint):
            return
        update = self.session.update
        if not update.table.hints:
            self.base_app.tell("Hints are off at this table. Its owner can turn them on: press t.")
        elif update.decision is None:
            self.base_app.tell("You have nothing to decide now.")
        else:
            self.open(HintBox(self.session), self._take_hint)

    def _take_hint(self, move: Move | None) -> None:
        if move is not None:
            self.page, self.inspecting = None, False
            self.take(move)

    def open(self, screen: Any, then: Callable[[Any], None] | None = None) -> None:
        """Open a screen over the table, unless a key that was typed ahead has opened another."""
        if self.app.screen is self:
            self.app.clear_notifications()
            self.app.push_screen(screen, then)

    def action_pace(self, by: int) -> None:
        if self.session is None or self.session.owner() is None:
            self.base_app.tell("Only the table's owner can change the bots' pace.")
            return
        now = self.session.update.table.pace
        pace = next((pace for pace in PACES[::by] if (pace - now) * by > 0), now)
        self.session.as_owner(Adjust(pace=pace))
        self.base_app.change_settings(pace=pace)
        self.app.clear_notifications()
        self.base_app.tell(
            f"Bots pause for {pace:g} s before a move, in later games too.", timeout=2
        )

    def action_talk(self) -> None:
        if self.session is not None:
            self.open(TableMenu(self.session))

    def action_help(self, page: str = "Here") -> None:
        from tui.screens.help import Help  # Markdown is slow to import

        self.open(Help(self.source.update.table.game, self.source.pack, self.subject(), page))

    def action_review(self) -> None:
        self.open(ReviewScreen(self.source, self.source.update.seat or 0))

    def action_leave(self) -> None:
        if self.session is None:
            self.close()
        else:
            super().action_leave()

    def action_branch(self) -> None:
        if isinstance(replay := self.source, Replay):
            names = replay.names()
            people = " and ".join(names[seat] for seat in replay.players_from_here)
            question = f"Start a new game at this turn, as {people}? The old one stays as it is."
            Confirm(question, "Back", "Play", usual=True).ask(
                self.app, partial(self._branch, replay)
            )

    def _branch(self, replay: Replay) -> None:
        try:
            save = replay.saved_game.branch(replay.step, replay.players_from_here, offline_folder())
        except SaveError as error:
            self.base_app.warn(str(error))
        else:
            self.post_message(navigation.Branch(save))


def _news(update: Update) -> dict[object, str]:
    """What is worth a notice when it first appears."""
    news: dict[object, str] = {line.number: f"{line.name}: {line.text}" for line in update.chat}
    for index, seat in enumerate(update.table.seats):
        if seat.away and not update.table.over:
            plan = "A bot plays for them." if seat.bot else "Press t for what can be done."
            news[index, seat.bot] = f"{seat.name} is away. {plan}"
    if update.table.rematch:
        news["rematch"] = "A rematch is open. Press t to join it."
    if update.table.hints and sum(seat.person for seat in update.table.seats) > 1:
        news["hints"] = "Hints are on at this table: anyone can press h."
    return news
