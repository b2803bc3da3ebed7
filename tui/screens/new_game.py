"""Sets up an offline game: which one, how many seats, the bots' levels and the options."""

from collections.abc import Sequence
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from core import catalog
from core.catalog import spell
from net.seating import TableSetup
from tui.screens.sheet import Sheet, hints
from tui.widgets.chooser import Chooser

LEVELS: Final = ("easy", "normal", "hard")
LEVELS_HELP: Final = "Easy plays like a beginner. Hard thinks for up to 5 seconds a turn."
_PERSON: Final = "a person"
_SOLO: Final = "1 (solo)"


class NewGame(Sheet):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        Binding("enter", "start"),
    ]

    def __init__(self, pace: float, last: TableSetup | None, with_people: bool = False) -> None:
        """The form starts as the last game was set up. Its result is a `TableSetup`."""
        super().__init__()
        self._levels = (_PERSON, *LEVELS) if with_people else LEVELS
        self._pace = pace
        self._box = catalog.box(last.game if last else catalog.names()[0])
        self._seats = last.seats if last else self._box.usual_players
        # What the player picked, by row, kept also while the row is not on offer.
        self._picked: dict[str, str] = {}
        if last:
            first = last.seats - 1 - len(last.bots)
            self._picked = {f"bot-{i}": level for i, level in enumerate(last.bots, start=first)}
            self._picked |= {f"{last.game}-{name}": spell(v) for name, v in last.options.items()}

    def compose(self) -> ComposeResult:
        boxes = [catalog.box(name) for name in catalog.names()]
        with Vertical(classes="box") as form:
            form.border_title = "New game"
            yield Chooser("Game", "game")
            yield Chooser("Players", "seats", "You take the first seat.")
            for bot in range(max(box.players[-1] for box in boxes) - 1):
                yield Chooser(f"Seat {bot + 2}", f"bot-{bot}", LEVELS_HELP)
            for box in boxes:
                for option in box.options(box.usual_players):
                    yield Chooser(option.title, f"{box.name}-{option.name}", option.help)
            yield Static(id="explanation", markup=False)
            yield Horizontal(Button("Start", compact=True), classes="buttons")
        yield hints(("↑↓", "move"), ("←→", "change"), ("enter", "start"), ("esc", "back"))

    def on_mount(self) -> None:
        self._fill_in()

    def _fill_in(self) -> None:
        """Show the rows that this game has with this many players, and hide the rest."""
        box, picked = self._box, self._picked
        counts = [_SOLO if count == 1 else str(count) for count in box.players]
        offers: dict[str | None, tuple[Sequence[str], str]] = {
            "game": ([catalog.box(name).title for name in catalog.names()], box.title),
            "seats": (counts, counts[box.players.index(self._seats)]),
        }
        for row in (f"bot-{bot}" for bot in range(self._seats - 1)):
            offers[row] = (
                self._levels,
                picked.get(row, _PERSON if _PERSON in self._levels else "normal"),
            )
        for option in box.options(self._seats):
            row = f"{box.name}-{option.name}"
            offers[row] = ([spell(value) for value in option.values], picked.get(row, ""))
        for chooser in self.query(Chooser):
            chooser.display = chooser.id in offers
            chooser.offer(*offers.get(chooser.id, ([""], "")))
        self.query_one("#game", Chooser).help = box.blurb
        self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Chooser):
            self.query_one("#explanation", Static).update(self.focused.help)

    def on_chooser_changed(self, event: Chooser.Changed) -> None:
        row, value = str(event.chooser.id), event.value
        if row == "game":
            self._box = next(b for b in map(catalog.box, catalog.names()) if b.title == value)
            self._seats = self._box.usual_players
        elif row == "seats":
            self._seats = 1 if value == _SOLO else int(value)
        else:
            self._picked[row] = value
        self._fill_in()

    def on_button_pressed(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        box, rows = self._box, {chooser.id: chooser.value for chooser in self.query(Chooser)}
        setup = TableSetup(
            game=box.name,
            seats=self._seats,
            bots=[rows[f"bot-{i}"] for i in range(self._seats - 1) if rows[f"bot-{i}"] != _PERSON],
            options={
                o.name: o.parse(rows[f"{box.name}-{o.name}"]) for o in box.options(self._seats)
            },
            pace=self._pace,
        )
        if self.is_active:
            self.dismiss(setup)
