"""The unfinished games, offline and hosted: to resume, rename or delete."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Input, OptionList, Static

from core.text.english import printable
from net.input_limits import LONGEST_TITLE
from net.storage.saves import save_list
from net.storage.saves.save_file import Save, SaveError, table_of
from net.storage.saves.save_list import SaveSummary
from tui.storage import own_results
from tui.storage.catch_up import catch_up
from tui.storage.history import Played
from tui.storage.saved_games import hosted_saves, latest_first, offline_saves
from tui.terminal.base import navigation
from tui.terminal.base.menu import Entry, Menu
from tui.terminal.base.screen import BaseScreen, Confirm, PopUp
from tui.terminal.widgets.forms.key_line import KeyLine

_NEW_GAME = "new"


class SavedGames(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "close"),
        Binding("r", "rename", "Rename this game"),
        Binding("d,delete", "delete", "Delete this game"),
    ]

    def __init__(self, before_hosting: bool = False) -> None:
        """`before_hosting`, it asks whether to go on with a hosted game, or to start a new one."""
        super().__init__()
        self._before_hosting = before_hosting
        self._saves: dict[Path, SaveSummary | SaveError] = {}

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Host which game?" if self._before_hosting else "Saved games"
            yield Menu()
            yield Static("Reading…", id="state")
        yield KeyLine(
            ("↓", "next"), ("enter", "play"), ("r", "rename"), ("d", "delete"), ("esc", "back")
        )

    def on_mount(self) -> None:
        self._reload()

    def _reload(self) -> None:
        self.in_thread(self._read, self._show)

    def _read(self) -> dict[Path, SaveSummary | SaveError]:
        paths = hosted_saves() + ([] if self._before_hosting else offline_saves())
        return save_list.summaries(latest_first(paths))

    def _show(self, saves: dict[Path, SaveSummary | SaveError]) -> None:
        self._saves = saves
        new: list[Entry] = [("A new game", _NEW_GAME)] if self._before_hosting else []
        saved = [(_describe(path, save), str(path)) for path, save in saves.items()]
        self.query_one(Menu).offer([*new, *saved])
        state = self.query_one("#state", Static)
        state.update("There is no saved game.")
        state.display = not saves

    def _change(self, change: Callable[[], None]) -> None:
        def attempt() -> str:
            try:
                change()
            except SaveError as error:
                return str(error)
            return ""

        def done(problem: str) -> None:
            if problem:
                self.base_app.warn(problem)
            self._reload()

        self.in_thread(attempt, done)

    def _picked(self) -> Path | None:
        option = self.query_one(Menu).highlighted_option
        if option is None or option.id == _NEW_GAME or self.app.screen is not self:
            return None
        return Path(str(option.id))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_id == _NEW_GAME:
            self.close(navigation.OpenNewGameForm(hosting=True, asked=True))
        elif path := self._picked():
            self.post_message(navigation.Resume(path, hosting=path.parent.name == "hosted"))

    def action_rename(self) -> None:
        save = self._saves.get(path) if (path := self._picked()) else None
        if isinstance(save, SaveSummary):
            self.app.push_screen(_TitleForm(save.seating.title), partial(self._rename, save.path))
        elif save is not None:
            self.base_app.warn(str(save))

    def _rename(self, path: Path, title: str | None) -> None:
        if title is not None:
            self._change(partial(save_list.rename, path, title))

    def action_delete(self) -> None:
        if path := self._picked():
            self.in_thread(partial(_losses, path), partial(self._ask_to_delete, path))

    def _ask_to_delete(self, path: Path, losses: list[Played]) -> None:
        cost = " It is rated, so that counts as a loss." if losses else ""
        if path in self._saves and self.app.screen is self:
            about = _describe(path, self._saves[path]).plain
            question = Confirm(f"Delete this game for good?{cost}\n\n{about}", "Keep", "Delete")
            question.ask(self.app, partial(self._change, partial(_delete, path, losses)))


def _losses(path: Path) -> list[Played]:
    """Deleting a rated game is giving it up. A damaged save costs nothing."""
    with suppress(SaveError):
        if (rows := own_results.if_given_up(path)) and not rows[0].why_unrated:
            return rows
    return []


def _delete(path: Path, losses: list[Played]) -> None:
    """The history is brought up to date first, since the save may be all that holds a result."""
    if losses:
        Save.open(path)[0].close()  # no loss for a game that can't be deleted now
    caught_up = catch_up(losses)
    has_result = any(played.table == table_of(path) for played in caught_up.history.games)
    if has_result and not caught_up.stored:
        raise SaveError(path, f"can't be deleted yet: {caught_up.problem}")
    save_list.delete(path)


class _TitleForm(PopUp):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "A name for this game"
            yield Input(self._title, "the game's own", max_length=LONGEST_TITLE, compact=True)
            yield Horizontal(Button("Rename", compact=True), classes="buttons")
        yield KeyLine(("enter", "rename"), ("esc", "cancel"))

    def on_input_submitted(self) -> None:
        self.on_button_pressed()

    def on_button_pressed(self) -> None:
        self.close(self.query_one(Input).value[:LONGEST_TITLE])


def _describe(path: Path, save: SaveSummary | SaveError) -> Content:
    if isinstance(save, SaveError):
        return Content(f"{printable(path.name)}\n  It {printable(save.cause)}.")
    where = "offline" if save.seating.offline else "hosted"
    scores = zip(save.seating.seats, save.scores, strict=True)
    return Content.assemble(
        (save.title, "bold"),
        f", {where}, {save.played:%d %b %Y}, round {save.round}\n  ",
        printable(", ".join(f"{seat.name} {score}" for seat, score in scores)),
    )
