"""A host's tables, for someone who sits at none."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from core import catalog
from net.protocol import Open, TableInfo
from tui import errands
from tui.screens.new_game import NewGame
from tui.screens.seated import Seated
from tui.screens.sheet import hints, relist
from tui.session import Session


class HallScreen(Seated):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape", "leave")]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Tables at this host"
            yield OptionList()
            yield Static(id="problem", markup=False)
        yield hints(("↑↓", "move"), ("enter", "choose"), ("q", "leave"))

    def show(self) -> None:
        hall = self.session.client.hall
        if hall is None:
            return
        options = []
        for table in (table for table in hall.tables if table.game in catalog.names()):
            free = any(seat.name is None for seat in table.seats)
            if table.id in hall.yours and not table.over:
                options.append(_option("Return to", table, watch=False))
            elif table.id in hall.removed and not table.over:
                options.append(_option("Watch", table, watch=True, note=" (you were removed)"))
            elif not table.over:
                options += [_option("Sit at", table, watch=False)] * free
                options.append(_option("Watch", table, watch=True))
        relist(self.query_one(OptionList), [*options, Option("Open a new table", id="new")])
        self.query_one("#problem", Static).update(self.trouble)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        verb, _, table = str(event.option_id).partition(":")
        if verb == "new":
            self.app.push_screen(NewGame(None, from_afar=True, from_here=False), self._open)
        else:
            self.session.client.go_to(table, watch=verb == "watch")

    def _open(self, plan: errands.Play | None) -> None:
        if plan is not None:
            self.session.client.send(Open.model_validate(plan.setup.model_dump()))


def _option(verb: str, table: TableInfo, watch: bool, note: str = "") -> Option:
    names = ", ".join(seat.name or "empty" for seat in table.seats)
    text = Content.assemble(f"{verb} {catalog.box(table.game).title}{note}\n", f"  {names}")
    return Option(text, id=f"{'watch' if watch else 'sit'}:{table.id}")
