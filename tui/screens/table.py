"""The base of every game's table: moves, undo, hints, the guide, and the way to other screens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType

from core import Move
from net.manners import PACES
from net.private import offline_folder
from net.protocol import Adjust, Update
from net.saves import SaveError
from tui import errands
from tui.replay import Replay
from tui.screens.guide import Guide, Lesson
from tui.screens.hint import HintBox
from tui.screens.lobby import Company
from tui.screens.pointing import Pointing
from tui.screens.review import ReviewScreen
from tui.screens.sheet import Confirm
from tui.session import Session
from tui.sitting import Sitting
from tui.widgets.bars import HINT, UNDO
from tui.widgets.canvas import Spot

if TYPE_CHECKING:
    from tui.rulebook import Subject

S = TypeVar("S")


class Table(Pointing[S]):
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

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.session = sitting if isinstance(sitting, Session) else None
        self.undone = False  # the open decision came back through undo
        self._heard, self._painted = _news(sitting.update), False
        self._guide = Guide(sitting.update.table.id, self.LESSONS if self.session else ())

    def subject(self) -> Subject:
        """What help on the focus is about."""
        raise NotImplementedError

    def take(self, move: Move) -> None:
        """Act as if the player had picked a move."""
        raise NotImplementedError

    def setting(self, targets: list[Spot], fresh: bool) -> dict[str, Any]:
        """The fields of a `TableScene`."""
        sitting, update = self.sitting, self.sitting.update
        return {
            "seat": update.seat,
            "names": sitting.names(),
            "seats": update.table.seats,
            "log": sitting.log,
            "targets": set(targets),
            "keys": {spot: str(n) for n, spot in enumerate(self.numbered()[:9], 1)},
            "cursor": self.cursor,
            "pointed": self.refused or self.hovered or self.cursor,
            "refused": self.refused is not None,
            "inspecting": self.inspecting,
            "page": self.page,
            "roomy": self.roomy,
            "ascii_only": self.shell.ascii_only,
            "trouble": self.trouble,
            "banner": sitting.banner(),
            "aids": [UNDO] * update.can_undo + [HINT] * update.table.hints,
            "open_hands": sitting.open_hands() if self.page else {},
            "fresh": fresh,
        }

    def follow(self, changed: bool) -> None:
        super().follow(changed)
        if not changed:
            return
        news, top = _news(self.sitting.update), self.app.screen
        for key in (key for key in news if key not in self._heard and not isinstance(top, Company)):
            self.shell.tell(news[key], timeout=8)
        self._heard = news
        if isinstance(top, Company) and top.is_mounted:
            top.show()

    def redraw(self) -> None:
        super().redraw()
        if self._painted:
            self._teach()

    def on_mount(self) -> None:
        self.call_after_refresh(self._begin_teaching)

    def _begin_teaching(self) -> None:
        """A table that is covered before it has been painted stays blank."""
        self._painted = True
        self._teach()

    def _teach(self) -> None:
        if self._guide.running and self.app.screen is self and not self.sitting.busy:
            self._guide.teach(self.app, self.scene(), self._teach)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("undo", "hint", "talk", "pace") and self.session is None:
            return False
        if action == "branch" and (self.session is not None or self.sitting.update.table.over):
            return False
        if action == "review" and not self.sitting.update.table.over:
            return False
        return super().check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:
        if not (self.page or self.inspecting or self.cramped) and self.action_steer(event.key):
            event.stop()

    def action_steer(self, key: str) -> bool:
        if (steered := self.sitting.steer(key)) and self.session is None:
            self.show()
        return steered

    def play(self, move: Move, last: str = "") -> None:
        """Send a move. `last` describes it, if it ends the turn."""
        session, decision = self.session, self.sitting.update.decision

        def send() -> None:
            if session is not None and session.update.decision == decision:
                self.undone = False
                session.client.play(move)

        if last and self.shell.settings.confirm_turn:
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
            self.shell.tell(
                "Nothing to undo: a move stands once it has revealed something, or another player "
                "has decided."
            )

    def action_hint(self) -> None:
        if self.session is None or self.defer(self.action_hint):
            return
        update = self.session.update
        if not update.table.hints:
            self.shell.tell("Hints are off at this table. Its owner can turn them on: press t.")
        elif update.decision is None:
            self.shell.tell("You have nothing to decide now.")
        else:
            self.open(HintBox(self.session), self._take_hint)

    def _take_hint(self, move: Move | None) -> None:
        if move is not None:
            self.page, self.inspecting = None, False
            self.take(move)

    def open(self, screen: Any, then: Callable[[Any], None] | None = None) -> None:
        """Unless a key that was typed ahead has opened another."""
        if self.app.screen is self:
            self.app.clear_notifications()
            self.app.push_screen(screen, then)

    def action_pace(self, by: int) -> None:
        if self.session is None or self.session.owner() is None:
            self.shell.tell("Only the table's owner can change the bots' pace.")
            return
        now = self.session.update.table.pace
        pace = next((pace for pace in PACES[::by] if (pace - now) * by > 0), now)
        self.session.as_owner(Adjust(pace=pace))
        self.shell.change_settings(pace=pace)
        self.app.clear_notifications()
        self.shell.tell(f"Bots pause for {pace:g} s before a move, in later games too.", timeout=2)

    def action_talk(self) -> None:
        if self.session is not None:
            self.open(Company(self.session))

    def action_help(self, page: str = "Here") -> None:
        from tui.screens.help import Help  # Markdown is slow to import

        self.open(Help(self.sitting.update.table.game, self.sitting.pack, self.subject(), page))

    def action_review(self) -> None:
        self.open(ReviewScreen(self.sitting, self.sitting.update.seat or 0))

    def action_leave(self) -> None:
        if self.session is None:
            self.close()
        else:
            super().action_leave()

    def action_branch(self) -> None:
        if isinstance(replay := self.sitting, Replay):
            names = replay.names()
            people = " and ".join(names[seat] for seat in replay.players_from_here)
            question = f"Start a new game at this turn, as {people}? The old one stays as it is."
            Confirm(question, "Back", "Play", usual=True).ask(
                self.app, partial(self._branch, replay)
            )

    def _branch(self, replay: Replay) -> None:
        try:
            save = replay.chronicle.branch(replay.step, replay.players_from_here, offline_folder())
        except SaveError as error:
            self.shell.warn(str(error))
        else:
            self.post_message(errands.Branch(save))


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
