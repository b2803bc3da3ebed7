"""Draws a host's tables, for someone who sits at none."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import OptionList, Static

from tui.parts.acts import Act
from tui.parts.effects import Effect
from tui.present.lobby.hall import HallPresenter
from tui.session.live import LiveSession
from tui.terminal.base import navigation
from tui.terminal.base.menu import Entry, Menu
from tui.terminal.screens.new_game import NewGame
from tui.terminal.screens.source_screen import SourceScreen
from tui.terminal.widgets.forms.key_line import KeyLine


class TableList(SourceScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape", "leave")]

    def __init__(self, session: LiveSession) -> None:
        super().__init__(session)
        self._presenter = HallPresenter(session)
        self._acts: dict[str | None, Act] = {}  # by option

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = self._presenter.hall().title
            yield Menu()
            yield Static(id="problem", markup=False)
        yield KeyLine(("↑↓", "move"), ("enter", "choose"), ("q", "leave"))

    def show(self) -> None:
        hall, entries = self._presenter.hall(), list[Entry]()
        for act, players, _ in hall.offers:
            id = f"{act.verb}:{act.on.name}" if act.on else act.verb
            entries.append((f"{act.label}\n  {players}" if players else act.label, id))
            self._acts[id] = act
        if entries:
            self.query_one(Menu).offer(entries)
        self.query_one("#problem", Static).update(hall.trouble)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.carry_out(self._presenter.act(self._acts[event.option_id]))

    def carry_out_own(self, effect: Effect) -> None:
        """The hall opens nothing but the form for a new table."""
        self.app.push_screen(NewGame(None, lan_seats=True, local_seats=False), self._open)

    def _open(self, plan: navigation.Play | None) -> None:
        if plan is not None:
            self._presenter.open_table(plan.setup)
