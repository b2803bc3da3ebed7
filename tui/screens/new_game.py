"""Sets up a game: which one, who takes each seat, and the options."""

from collections.abc import Sequence
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from core import catalog
from core.catalog import spell
from core.words import printable
from net import installed
from net.seating import TableSetup
from tui import errands
from tui.screens.names import NamesForm
from tui.screens.sheet import Sheet, hints
from tui.widgets.chooser import Chooser

LEVELS: Final = ("easy", "normal", "hard")
_SEAT_HELP: Final = "Easy is a beginner; hard thinks up to 5 seconds a turn."
_HERE_HELP: Final = " A person at this keyboard keeps their hand hidden."
_FROM_AFAR: Final = "a person on the LAN"
_FROM_HERE: Final = "a person at this keyboard"
_BUILT_IN: Final = "built-in"
_SOLO: Final = "1 (solo)"


class NewGame(Sheet):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        Binding("enter", "start"),
    ]

    def __init__(self, last: TableSetup | None, from_afar: bool, from_here: bool) -> None:
        """The form starts as the last game was set up. Its result is an `errands.Play`."""
        super().__init__()
        self._levels = (*[_FROM_AFAR] * from_afar, *LEVELS, *[_FROM_HERE] * from_here)
        self._help = _SEAT_HELP + _HERE_HELP * from_here
        last = last if last and last.game in catalog.names() else None
        self._box = catalog.box(last.game if last else catalog.names()[0])
        self._seats = (
            last.seats if last and last.seats in self._box.players else self._box.usual_players
        )
        # What the player picked, by row, kept also while the row is not on offer.
        self._picked: dict[str, str] = {"pack": last.pack_name if last else ""}
        self._packs, self._faulty = _installed_packs() if from_here else ({}, "")
        if last:
            first = last.seats - 1 - len(last.bots)
            self._picked |= {
                f"bot-{i}": _FROM_AFAR if from_afar else _FROM_HERE for i in range(first)
            }
            self._picked |= {f"bot-{i}": level for i, level in enumerate(last.bots, start=first)}
            self._picked |= {f"{last.game}-{name}": spell(v) for name, v in last.options.items()}

    def compose(self) -> ComposeResult:
        boxes = [catalog.box(name) for name in catalog.names()]
        with Vertical(classes="box") as form:
            form.border_title = "New game"
            yield Chooser("Game", "game")
            yield Chooser("Cards", "pack", self._faulty or "The packs that uc-pack has installed.")
            yield Chooser("Players", "seats", "You take the first seat.")
            for bot in range(max(box.players[-1] for box in boxes) - 1):
                yield Chooser(f"Seat {bot + 2}", f"bot-{bot}", self._help)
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
        if (packs := [name for game, name in self._packs if game == box.name]) or self._faulty:
            offers["pack"] = ([_BUILT_IN, *packs], picked["pack"])
        for row in (f"bot-{bot}" for bot in range(self._seats - 1)):
            offers[row] = (
                self._levels,
                picked.get(row, _FROM_AFAR if _FROM_AFAR in self._levels else "normal"),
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
        others = [rows[f"bot-{i}"] for i in range(self._seats - 1)]
        setup = TableSetup(
            game=box.name,
            seats=self._seats,
            bots=[level for level in others if level in LEVELS],
            options={
                o.name: o.parse(rows[f"{box.name}-{o.name}"]) for o in box.options(self._seats)
            },
        )
        if pack := self._packs.get((box.name, rows["pack"])):
            setup = setup.with_pack(rows["pack"], pack)

        def named(names: list[str] | None) -> None:
            if names is not None:
                self.close(errands.Play(setup, tuple(names)))

        if _FROM_HERE not in others:
            named([])
        elif self.app.screen is self:
            self.app.push_screen(NamesForm(others.count(_FROM_HERE)), named)


def _installed_packs() -> tuple[dict[tuple[str, str], str], str]:
    """Their sources by game and name, and a word on any that can't be played."""
    packs, faulty = dict[tuple[str, str], str](), []
    for path in installed.paths():
        try:
            pack = installed.read(str(path))
        except ValueError:
            faulty.append(printable(path.name))
        else:
            taken = pack.name == _BUILT_IN or (pack.game, pack.name) in packs
            packs[pack.game, pack.name + f" ({printable(path.name)})" * taken] = pack.source
    return packs, f"Left out for its problems: {', '.join(faulty)}. See uc-pack check." * bool(
        faulty
    )
