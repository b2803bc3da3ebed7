"""The base of every game's table: moves, undo, notes, moments, and opening other screens."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Final, TypeVar

from textual.binding import Binding, BindingType

from core import Move
from net.input_limits import PACES
from net.protocol import Adjust
from net.storage.paths import offline_folder
from net.storage.save_file import SaveError
from tui.present.hints import HintNote
from tui.present.results import goals_note
from tui.present.tutorial import Lesson, Tutorial
from tui.session.replay import Replay
from tui.session.retry import Retry
from tui.session.source import GameSource
from tui.terminal.base import navigation
from tui.terminal.screens.records.review import ReviewScreen
from tui.terminal.table import retry
from tui.terminal.table.company_screen import CompanyScreen
from tui.terminal.table.cursor_screen import CursorScreen
from tui.terminal.table.layout import ROOMY
from tui.terminal.table.moments import FRAME, Moment, Moments
from tui.terminal.table.notes import Question
from tui.terminal.table.scene import TableScene
from tui.terminal.widgets.bars import GOALS, HINT, LEAVE, UNDO, KeyLabel
from tui.terminal.widgets.canvas import Spot
from tui.terminal.widgets.log import with_chat

if TYPE_CHECKING:
    from tui.present.rulebook import Subject

S = TypeVar("S", bound=TableScene)

_NOTE_ACTIONS: Final = ("note_key", "say", "close_chat")  # a click on these leaves the note up


class TableScreen(CompanyScreen[S]):
    LESSONS: ClassVar[Sequence[Lesson[Any]]]
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "undo", "Undo"),
        Binding("z", "take_back", "Take back your last turn"),
        Binding("h", "hint", "Hint"),
        Binding("percent_sign", "hint(True)", "Judge the move under the cursor"),
        Binding("number_sign", "goals", "The challenge's goals"),
        Binding("question_mark,f1", "help", "Help on this"),
        Binding("slash", "help('Rules')", "Search the rules"),
        Binding("b", "help('Cards')", "Browse all cards"),
        Binding("plus,equals_sign", "pace(-1)", "Faster bots"),
        Binding("minus", "pace(1)", "Slower bots"),
        Binding("v", "review", "Review the game"),
        Binding("n", "branch", "Play on from here"),
        Binding("n", "again", "Play again"),
        Binding("q", "leave", "Leave"),
    ]

    def __init__(self, source: GameSource) -> None:
        super().__init__(source)
        self.undone = False  # the open decision came back through undo
        self.moments = Moments()
        self._updates = 0
        self._tutorial = Tutorial(source.update.table.id, self.LESSONS if self.session else ())
        if isinstance(source, Retry):
            self.note = retry.opening_note(source)
        elif (challenge := source.update.table.challenge) and not source.update.table.over:
            self.note = goals_note(challenge, with_story=True)

    def subject(self) -> Subject:
        """What the help page "Here" should explain."""
        raise NotImplementedError

    def take(self, move: Move) -> None:
        """Act as if the player had picked a move."""
        raise NotImplementedError

    def spots_of(self, move: Move) -> list[Spot]:
        """What would be picked to make a move."""
        raise NotImplementedError

    def moves_at(self, spot: Spot) -> list[Move]:
        """The moves that picking a spot could lead to."""
        raise NotImplementedError

    def after_moments(self) -> None:
        """Show what had to wait until the last moment was over."""
        raise NotImplementedError

    def scene_fields(self, targets: list[Spot], fresh: bool) -> dict[str, Any]:
        """The fields of a `TableScene`."""
        source, update, size = self.source, self.source.update, self.app.size
        aids = [(UNDO, update.can_undo), (HINT, update.table.hints)]
        aids += [(GOALS, update.table.challenge is not None), (LEAVE, isinstance(source, Retry))]
        advised = None if self.note is None else self.note.advised
        highlighted = [self.cursor] if advised is None else self.spots_of(advised)
        return {
            "seat": update.seat,
            "names": source.names(),
            "seats": update.table.seats,
            "log": with_chat(source.log, self.lines_said()) if source.chat else source.log,
            "chat": self.chat_shown(),
            "seconds_left": source.seconds_left,
            "targets": set(targets),
            "keys": self.keys(),
            "cursor": self.cursor,
            "highlighted": set(filter(None, highlighted)),
            "tapped": self.tapped in targets,
            "pointed": self.refused or self.hovered or self.cursor,
            "refused": self.refused is not None,
            "inspecting": self.inspecting,
            "page": self.page,
            "size": size,
            "roomy": size.width >= ROOMY.width and size.height >= ROOMY.height,
            "version": (self._updates, self.base_app.ascii_only),
            "ascii_only": self.base_app.ascii_only,
            "trouble": self.trouble,
            "banner": source.banner(),
            "aids": [key for key, offered in aids if offered],
            "commands": self._commands() if self.page == "menu" else [],
            "open_hands": source.open_hands() if self.page == "cards" else {},
            "note": self.note,
            "notices": self.notices(),
            "moment": self.moments.current,
            "frame": self.moments.frame,
            "fresh": fresh,
            "reviewable": source.keeps_records,
            "in_challenge": source.update.table.challenge is not None,
            "day": update.table.day,
        }

    def _commands(self) -> list[KeyLabel]:
        """The game's own first. A page that has a tab needs none."""
        bindings = [*self.BINDINGS, *CursorScreen.BINDINGS]
        bindings += [*CompanyScreen.BINDINGS, *TableScreen.BINDINGS]
        commands = [
            (
                self.app.get_key_display(each.with_key(each.key.split(",")[0])),
                each.description,
                each.action,
            )
            for each in bindings
            if isinstance(each, Binding) and each.description and not each.action.startswith("page")
        ]
        usable = [each for each in commands if self.check_action(each[2].partition("(")[0], ())]
        return [*usable, ("", "Settings", "app.settings")]

    def follow(self, changed: bool) -> None:
        if changed:
            self._updates += 1
            if self.note is not None:
                self.note.follow()
        super().follow(changed)

    def on_mount(self) -> None:
        self.set_interval(FRAME, self._animate_moment)
        self.redraw()

    def on_notices_changed(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if self.note is not None and self.note.closed:
            self.note = None
        free = not (self.note or self.page or self.moments.current or self.source.busy)
        if self._tutorial.running and free:
            self.note = self._tutorial.next_note(self.scene())
        super().redraw()

    def add_moment(self, moment: Moment) -> None:
        if self.app.animation_level != "none" and self.session is not None:
            self.moments.add(moment)

    def _animate_moment(self) -> None:
        if self.moments.current is not None:
            self.moments.advance()
            self.redraw()
            self.after_moments()

    def _skip_moments(self) -> bool:
        """True if the key or click that skips them is used up."""
        if self.moments.current is None:
            return False
        held = self.moments.skip()
        super().redraw()
        self.after_moments()
        return held

    def take_key(self, key: str) -> bool:
        if self._skip_moments() or self.action_note_key(key):
            return True
        if not (self.page or self.inspecting) and self.action_source_key(key):
            return True
        return self.take_game_key(key) or super().take_key(key)

    def take_game_key(self, key: str) -> bool:
        """For a game whose keys do more than choose one thing each."""
        return False

    async def take_click(self, spot: Spot | None) -> None:
        for_the_note = spot is not None and str(spot.name).startswith(_NOTE_ACTIONS)
        if self._skip_moments():
            return
        if spot is not None and (for_the_note or not self.action_note_key("click")):
            await super().take_click(spot)

    def action_note_key(self, key: str) -> bool:
        if self.note is None:
            return False
        if used := self.note.handle(key):
            self.redraw()
        else:  # the key must act before the next lesson comes up
            self.note = None
            super().redraw()
        return used

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("undo", "take_back", "hint", "pace") and self.session is None:
            return False
        if action == "branch" and (not self.source.replaying or self.source.update.table.over):
            return False
        if action == "goals" and self.source.update.table.challenge is None:
            return False
        if action == "review" and not (self.source.update.table.over and self.source.keeps_records):
            return False
        return super().check_action(action, parameters)

    def action_source_key(self, key: str) -> bool:
        if (handled := self.source.handle_key(key)) and self.session is None:
            self._updates += 1
            self.show()
        return handled

    @property
    def may_answer(self) -> bool:
        """Whether a move can be sent now, in the player's name."""
        session = self.session
        return session is not None and session.client in session.needed() and not session.busy

    def play(self, move: Move, last: str = "", automatic: bool = False) -> None:
        """Send a move. `last` describes it, if it ends the turn."""
        session, decision = self.session, self.source.update.decision
        if isinstance(self.source, Retry):
            self.step_back()
            self.ask(retry.verdict_note(self.source, move))
            return
        if self.source.update.table.paused:
            self.base_app.tell_at_table("The game is paused. Press * to resume it.")
            return

        def send() -> None:
            if session is not None and session.update.decision == decision:
                self.undone = False
                session.client.play(move, automatic)

        if last and self.base_app.settings.confirm_turn:
            self.ask(Question("This ends your turn", f"{last}.", "do it", send))
        else:
            send()

    def action_undo(self) -> None:
        if self.session is None or self.session.busy:
            return
        if self.session.update.can_undo:
            self.undone, self.page, self.inspecting = True, None, False
            self.session.client.undo()
        elif self.session.update.take_back is not None:
            self.action_take_back()
        else:
            self.base_app.tell(
                "Nothing to undo: a move stands once it has revealed something, or another player "
                "has decided."
            )

    def action_take_back(self) -> None:
        offer = self.source.update.take_back
        if offer is None:
            self.base_app.tell("No turn to take back. That is for one person alone with bots.")
        elif offer.reveals:
            text = "You have seen things since that you couldn't know then, so your history will "
            text += "mark this game, and it won't be rated."
            self.ask(Question("Take back your whole turn?", text, "take back", self._take_back))
        else:
            self._take_back()

    def _take_back(self) -> None:
        assert self.session is not None
        self.undone, self.page, self.inspecting = True, None, False
        self.session.client.take_back()

    def action_hint(self, of_the_cursor: bool = False) -> None:
        if self.session is None or self.session.busy:
            return
        update = self.session.update
        if not update.table.hints:
            owning = self.session.owner() is not None
            way = "Press * to turn them on" if owning else "Its owner can turn them on"
            self.base_app.tell_at_table(f"Hints are off at this table. {way}.")
        elif update.decision is None:
            self.base_app.tell("You have nothing to decide now.")
        elif not of_the_cursor:
            self.step_back()
            self.area = None
            self.ask(HintNote(self.session, self.take))
        elif self.cursor is not None and (moves := self.moves_at(self.cursor)):
            self.ask(HintNote(self.session, self.take, moves))
        else:
            self.base_app.tell("First point at a move that you can make.")

    def action_goals(self) -> None:
        if challenge := self.source.update.table.challenge:
            self.ask(goals_note(challenge, with_story=False))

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

    def action_help(self, page: str = "Here") -> None:
        from tui.terminal.screens.help import Help  # Markdown is slow to import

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
            self.ask(Question("Play on from here", question, "play", partial(self._branch, replay)))

    def _branch(self, replay: Replay) -> None:
        try:
            save = replay.saved_game.branch(replay.step, replay.players_from_here, offline_folder())
        except SaveError as error:
            self.base_app.warn(str(error))
        else:
            self.post_message(navigation.Branch(save))
