"""The seats of a table that is waiting for players."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Static

from core import catalog
from net.protocol import Start, printable
from tui.screens.new_game import LEVELS
from tui.screens.sheet import Seated, hints
from tui.widgets.chooser import Chooser
from tui.widgets.story import seat_style


class Lobby(Seated):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,escape", "leave"),
        Binding("enter", "start"),
        Binding("question_mark", "help"),
    ]

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = catalog.box(self.session.client.update.table.game).title
            yield Static(id="seats")
            yield Static(id="status", markup=False)
            with Vertical(id="owner"):
                yield Chooser("Bots' level", "level")
                yield Horizontal(Button("Start with bots (enter)", compact=True), classes="buttons")
        yield hints(("?", "read the rules meanwhile"), ("q", "leave"))

    def on_mount(self) -> None:
        self.query_one(Chooser).offer(LEVELS, "normal")
        self.show()

    def show(self) -> None:
        update = self.session.client.update
        table, lines = update.table, []
        for index, seat in enumerate(table.seats):
            notes = [f"{seat.bot} bot"] if seat.bot else []
            notes += ["you"] * (index == update.seat) + ["owner"] * (index == table.owner)
            name = (seat.name, seat_style(index)) if seat.name else ("empty", "$faint")
            note = (printable(f"  {', '.join(notes)}"), "$muted")
            lines.append(Content.assemble(f"Seat {index + 1}  ", name, note))
        options = ", ".join(f"{name}: {catalog.spell(v)}" for name, v in table.options.items())
        lines += [Content(), Content.styled(printable(options), "$muted")]
        self.query_one("#seats", Static).update(Content("\n").join(lines))

        empty = sum(seat.name is None for seat in table.seats)
        status = f"Waiting for {empty} more. They type: uc-join {self.session.client.address}"
        watching = "You are watching. " if update.seat is None else ""
        self.query_one("#status", Static).update(self.trouble or watching + status)
        self.query_one("#owner").display = self._owning
        if self._owning and self.focused is None:
            self.query_one(Chooser).focus()

    @property
    def _owning(self) -> bool:
        update = self.session.client.update
        return update.seat is not None and update.seat == update.table.owner

    def on_button_pressed(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        if self._owning:
            self.session.client.send(Start(level=self.query_one(Chooser).value))

    def action_help(self) -> None:
        from tui.screens.help import Help  # Markdown is slow to import

        self.app.push_screen(Help(self.session.client.update.table.game, "rules"))
