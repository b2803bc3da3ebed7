"""A host's tables, for someone who sits at none."""

import datetime
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from core import catalog
from net.protocol import Open, TableInfo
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
        self.session = session

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Tables at this host"
            yield Menu()
            yield Static(id="problem", markup=False)
        yield KeyLine(("↑↓", "move"), ("enter", "choose"), ("q", "leave"))

    def show(self) -> None:
        hall = self.session.client.hall
        if hall is None:
            return
        options = []
        known = [table for table in reversed(hall.tables) if table.game in catalog.GAMES]
        for table in sorted(known, key=lambda table: table.owner is None):  # people first
            free = any(seat.name is None and not seat.kept_for for seat in table.seats)
            if table.id in hall.yours and not table.over:
                options.append(_option("Return to", table, watch=False))
            elif table.id in hall.removed and not table.over:
                options.append(_option("Watch", table, watch=True, note=" (you were removed)"))
            elif not table.over:
                if free:
                    options.append(_option("Sit at", table, watch=False))
                options.append(_option("Watch", table, watch=True))
        self.query_one(Menu).offer([*options, ("Open a new table", "new")])
        self.query_one("#problem", Static).update(self.trouble)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        verb, _, table = str(event.option_id).partition(":")
        if verb == "new":
            self.app.push_screen(NewGame(None, lan_seats=True, local_seats=False), self._open)
        else:
            self.session.client.go_to(table, watch=verb == "watch")

    def _open(self, plan: navigation.Play | None) -> None:
        if plan is not None:
            self.session.client.send(Open.model_validate(plan.setup.model_dump()))


def _option(verb: str, table: TableInfo, watch: bool, note: str = "") -> Entry:
    names = [seat.name or seat.kept_for or "empty" for seat in table.seats]
    if table.scores:
        names = [f"{name} {score}" for name, score in zip(names, table.scores, strict=False)]
    names = [n + (" (away)" if s.away else "") for n, s in zip(names, table.seats, strict=False)]
    facts = [table.title or catalog.game_info(table.game).title]
    facts += [f"round {table.round}"] if table.round else []
    if table.started and table.played not in (None, datetime.date.today()):
        facts.append(f"{table.played:%d %b %Y}")
    text = Content(f"{verb} {', '.join(facts)}{note}\n  {', '.join(names)}")
    return text, f"{'watch' if watch else 'sit'}:{table.id}"
