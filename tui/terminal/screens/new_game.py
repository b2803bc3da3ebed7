"""Sets up a game: which one, who takes each seat, and the options."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from ai.levels import SEARCH_LEVELS, ladder
from ai.rivals import cast
from core import catalog
from core.catalog import spell
from core.text.english import listed, printable
from net.storage import installed_packs
from net.storage.seating import TableSetup
from tui.storage import matching
from tui.terminal.base import navigation
from tui.terminal.base.screen import BaseScreen
from tui.terminal.screens.names import NamesForm
from tui.terminal.widgets.forms.chooser import Chooser
from tui.terminal.widgets.forms.key_line import KeyLine

if TYPE_CHECKING:
    from core.packs.reader import OpenedPack

CLOCKS: Final = (None, 30.0, 60.0, 120.0, 300.0, 0.0)
_CLOCK_HELP: Final = (
    "When it runs out, a bot makes the move. Out of turn, the limit is 30 s at most."
)
_BROWSERS_HELP: Final = (
    "Friends can join from a phone's browser, by a QR code. That is not encrypted."
)
_ON_THE_LAN: Final = "a person on the LAN"
_AT_THIS_KEYBOARD: Final = "a person at this keyboard"
_PEOPLE_HELP: Final = {
    _ON_THE_LAN: "The seat stays open for a friend. The other choices are bots.",
    _AT_THIS_KEYBOARD: "A person at this keyboard keeps their hand hidden.",
}
_BUILT_IN: Final = "built-in"
_SOLO: Final = "1 (solo)"


def clock_text(seconds: float | None) -> str:
    if seconds is None:
        return "only out of turn"
    return f"{seconds:g} s a decision" if seconds else "no limits at all"


class NewGame(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        Binding("enter", "start"),
        Binding("m", "match", "Match me: bots that give an even game"),
    ]

    def __init__(
        self, last: TableSetup | None, lan_seats: bool, local_seats: bool, browsers: bool = False
    ) -> None:
        """The form starts as the last game was set up. Its result is a `navigation.Play`."""
        super().__init__()
        last = last if last and last.game in catalog.GAMES else None
        self._info = catalog.game_info(last.game if last else catalog.GAMES[0])
        self._seats = (
            last.seats if last and last.seats in self._info.players else self._info.default_players
        )
        # What the player picked, by row, kept also while the row is not on offer.
        self._picked: dict[str, str] = {"pack": last.pack_name if last else ""}
        self._packs: dict[tuple[str, str], OpenedPack] = {}  # by game and name
        self._faulty, self._reading = "", local_seats
        clock = last.clock if last else None
        self._clocks = {clock_text(each): each for each in (*CLOCKS, clock)} if lan_seats else {}
        self._picked |= {"clock": clock_text(clock), "browsers": spell(browsers)}
        self._lan_seats, self._local_seats = lan_seats, local_seats
        self._casts: dict[str, list[cast.Rival]] = {}
        if last:
            self._picked["rivals"] = ", ".join(last.rivals)
            first = last.seats - 1 - len(last.bots)
            self._picked |= {
                f"bot-{i}": _ON_THE_LAN if lan_seats else _AT_THIS_KEYBOARD for i in range(first)
            }
            self._picked |= {f"bot-{i}": level for i, level in enumerate(last.bots, start=first)}
            self._picked |= {f"{last.game}-{name}": spell(v) for name, v in last.options.items()}

    def compose(self) -> ComposeResult:
        games = [catalog.game_info(name) for name in catalog.GAMES]
        with Vertical(classes="box") as form:
            form.border_title = "New game"
            yield Chooser("Game", "game")
            yield Chooser("Cards", "pack", "The packs that uc-pack has installed.")
            yield Chooser("Players", "seats", "You take the first seat.")
            for bot in range(max(info.players[-1] for info in games) - 1):
                yield Chooser(f"Seat {bot + 2}", f"bot-{bot}")
            yield Chooser("Rivals", "rivals")
            for info in games:
                for option in info.options(info.default_players):
                    yield Chooser(option.title, f"{info.name}-{option.name}", option.help)
            yield Chooser("Clock", "clock", _CLOCK_HELP)
            yield Chooser("Browsers", "browsers", _BROWSERS_HELP)
            yield Static(id="explanation", markup=False)
            yield Horizontal(Button("Start", compact=True), classes="buttons")
        match = [("m", "match me")] if self._local_seats else []
        yield KeyLine(("↑↓", "move"), ("←→", "change"), ("enter", "start"), *match, ("esc", "back"))

    def on_mount(self) -> None:
        self._fill_in()
        if self._reading:
            self.in_thread(_installed_packs, self._offer_packs)

    def _offer_packs(self, found: tuple[dict[tuple[str, str], OpenedPack], str]) -> None:
        (self._packs, self._faulty), self._reading = found, False
        if self._faulty:
            self.query_one("#pack", Chooser).help = self._faulty
        self._fill_in()

    def _fill_in(self) -> None:
        """Show the rows that this game has with this many players, and hide the rest."""
        info, picked = self._info, self._picked
        counts = [_SOLO if count == 1 else str(count) for count in info.players]
        offers: dict[str | None, tuple[Sequence[str], str]] = {
            "game": ([catalog.game_info(name).title for name in catalog.GAMES], info.title),
            "seats": (counts, counts[info.players.index(self._seats)]),
        }
        if (packs := [name for game, name in self._packs if game == info.name]) or self._faulty:
            offers["pack"] = ([_BUILT_IN, *packs], picked["pack"])
        if self._lan_seats and self._local_seats:
            offers["browsers"] = ([spell(False), spell(True)], picked["browsers"])
        if self._clocks:
            offers["clock"] = (list(self._clocks), picked["clock"])
        bots = 0
        for row in (f"bot-{bot}" for bot in range(self._seats - 1)):
            shown = picked.get(row, _ON_THE_LAN if self._lan_seats else "normal")
            offers[row] = (self._sitters(shown), shown)
            shown = shown if shown in offers[row][0] else offers[row][0][0]
            self.query_one(f"#{row}", Chooser).help = _seat_help(info.name, shown)
            bots += shown in SEARCH_LEVELS
        self._casts = _casts(info.name, bots) if self._local_seats else {}
        if self._casts:
            first = picked.get("rivals", "").split(", ")[0]
            shown = next((each for each in self._casts if each.startswith(first)), "")
            shown = shown or next(iter(self._casts))
            offers["rivals"] = (list(self._casts), shown)
            described = [f"{rival.name}: {rival.blurb}." for rival in self._casts[shown]]
            self.query_one("#rivals", Chooser).help = " ".join(described)
        for option in info.options(self._seats):
            row = f"{info.name}-{option.name}"
            offers[row] = ([spell(value) for value in option.values], picked.get(row, ""))
        for chooser in self.query(Chooser):
            chooser.display = chooser.id in offers
            chooser.offer(*offers.get(chooser.id, ([""], "")))
        self.query_one("#game", Chooser).help = info.blurb
        self.on_descendant_focus()

    def _sitters(self, picked: str) -> list[str]:
        """Who can take a seat. A level stays on offer if it was picked for another game."""
        rated = ladder(self._info.name)
        return [
            *([_ON_THE_LAN] if self._lan_seats else []),
            *[level for level in SEARCH_LEVELS if level in rated or level == picked],
            *([_AT_THIS_KEYBOARD] if self._local_seats else []),
        ]

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Chooser):
            self.query_one("#explanation", Static).update(self.focused.help)

    def on_chooser_changed(self, event: Chooser.Changed) -> None:
        row, value = str(event.chooser.id), event.value
        if row == "game":
            self._info = next(b for b in map(catalog.game_info, catalog.GAMES) if b.title == value)
            self._seats = self._info.default_players
        elif row == "seats":
            self._seats = 1 if value == _SOLO else int(value)
        else:
            self._picked[row] = value
        self._fill_in()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "match" or self._local_seats

    def action_match(self) -> None:
        seats = [f"bot-{i}" for i in range(self._seats - 1)]
        rows = [row for row in seats if self.query_one(f"#{row}", Chooser).value in SEARCH_LEVELS]
        even_bots = partial(matching.even_bots, self._info.name, len(rows))
        self.in_thread(even_bots, partial(self._seat_bots, rows))

    def _seat_bots(self, rows: list[str], levels: list[str]) -> None:
        self._picked |= zip(rows, levels, strict=True)
        self._fill_in()
        text = f"By your rating, an even game is against {listed(levels)}."
        self.query_one("#explanation", Static).update(text if rows else "No seat has a bot.")

    def on_button_pressed(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        if self._reading:  # or else the last game's pack would be left out without a word
            return
        info, rows = self._info, {chooser.id: chooser.value for chooser in self.query(Chooser)}
        others = [rows[f"bot-{i}"] for i in range(self._seats - 1)]
        setup = TableSetup(
            game=info.name,
            seats=self._seats,
            bots=[level for level in others if level in SEARCH_LEVELS],
            rivals=[rival.name for rival in self._casts.get(rows["rivals"], [])],
            clock=self._clocks.get(rows["clock"]),
            options={
                o.name: o.parse(rows[f"{info.name}-{o.name}"]) for o in info.options(self._seats)
            },
        )
        go_on = partial(
            self._go_on, others.count(_AT_THIS_KEYBOARD), rows["browsers"] == spell(True)
        )
        if pack := self._packs.get((info.name, rows["pack"])):
            self.in_thread(partial(_with_pack, setup, rows["pack"], pack), go_on)
        else:
            go_on(setup)

    def _go_on(self, company: int, browsers: bool, setup: TableSetup | ValueError) -> None:
        """`company` is how many more people play at this keyboard."""
        if isinstance(setup, ValueError):
            self.base_app.warn(installed_packs.first_problem(setup))
            return

        def named(names: list[str] | None) -> None:
            if names is not None:
                self.close(navigation.Play(setup, tuple(names), browsers=browsers))

        if not company:
            named([])
        elif self.app.screen is self:
            self.app.push_screen(NamesForm(company), named)


def _seat_help(game: str, sitter: str) -> str:
    if sitter in _PEOPLE_HELP:
        return _PEOPLE_HELP[sitter]
    rated, text = ladder(game), f"It {SEARCH_LEVELS[sitter].blurb}."
    if sitter not in rated:
        return text
    return f"Level {list(rated).index(sitter) + 1} of {len(rated)}, rated {rated[sitter]}. {text}"


def _casts(game: str, bots: int) -> dict[str, list[cast.Rival]]:
    """Each rival in turn comes first, with the next ones in the other seats."""
    rivals = cast.of(game)
    tables = [
        [*rivals[first:], *rivals[:first]][:bots] for first in range(len(rivals) if bots else 0)
    ]
    return {", ".join(rival.name for rival in table): table for table in tables}


def _with_pack(setup: TableSetup, name: str, pack: OpenedPack) -> TableSetup | ValueError:
    try:
        return setup.with_pack(name, pack.load().source)
    except ValueError as error:
        return error


def _installed_packs() -> tuple[dict[tuple[str, str], OpenedPack], str]:
    """The installed packs by game and name, and a warning about any that can't be read."""
    packs: dict[tuple[str, str], OpenedPack] = {}
    faulty = []
    for path in installed_packs.paths():
        try:
            pack = installed_packs.opened(str(path))
        except ValueError:
            faulty.append(printable(path.name))
        else:
            taken = pack.name == _BUILT_IN or (pack.game, pack.name) in packs
            name = f"{pack.name} ({printable(path.name)})" if taken else pack.name
            packs[pack.game, name] = pack
    warning = f"Left out for its problems: {', '.join(faulty)}. See uc-pack check."
    return packs, warning if faulty else ""
