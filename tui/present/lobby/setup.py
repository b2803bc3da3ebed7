"""The form for a table's set-up: which game, who takes each seat, and the options."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final, NamedTuple

from ai.levels import SEARCH_LEVELS, ladder
from ai.rivals import cast
from core import catalog
from core.catalog import spell
from core.text.english import listed, printable
from net.storage.content import installed_packs
from net.storage.seating.setup import TableSetup
from tui.parts.forms import Field, Form
from tui.present.club import wording
from tui.storage import matching

if TYPE_CHECKING:
    from core.packs.reader import OpenedPack

CLOCKS: Final = (None, 30.0, 60.0, 120.0, 300.0, 0.0)
DAYS: Final = (1, 2, 3, 7)  # for a turn
_DAYS_HELP: Final = "Over days nobody needs to be there at once. A bot plays a turn that is missed."
_CLOCK_HELP: Final = (
    "When it runs out, a bot makes the move. Out of turn, the limit is 30 s at most."
)
_BROWSERS_HELP: Final = (
    "Friends can join from a phone's browser, by a QR code. That is not encrypted."
)
_ON_THE_LAN: Final = "a person on the LAN"
_A_MEMBER: Final = "a member"
_AT_THIS_KEYBOARD: Final = "a person at this keyboard"
_PEOPLE_HELP: Final = {
    _ON_THE_LAN: "The seat stays open for a friend. The other choices are bots.",
    _A_MEMBER: "You can invite someone next, or leave the seat open. The other choices are bots.",
    _AT_THIS_KEYBOARD: "A person at this keyboard keeps their hand hidden.",
}
_BUILT_IN: Final = "built-in"
_SOLO: Final = "1 (solo)"

Packs = dict[tuple[str, str], "OpenedPack"]  # by game and name


class Plan(NamedTuple):
    setup: TableSetup  # without its pack
    pack: tuple[str, OpenedPack] | None  # with its name
    company: int  # how many more people play at this keyboard
    browsers: bool

    def loaded(self) -> TableSetup | ValueError:
        """The set-up with its pack, which may take a while to read."""
        if self.pack is None:
            return self.setup
        try:
            return self.setup.with_pack(self.pack[0], self.pack[1].load().source)
        except ValueError as error:
            return error


def clock_text(seconds: float | None) -> str:
    if seconds is None:
        return "only out of turn"
    return f"{seconds:g} s a decision" if seconds else "no limits at all"


class SetupForm:
    def __init__(
        self,
        last: TableSetup | None,
        lan_seats: bool,
        local_seats: bool,
        browsers: bool = False,
        club: bool = False,
    ) -> None:
        """It starts as the last game was set up."""
        last = last if last and last.game in catalog.GAMES else None
        self._info = catalog.game_info(last.game if last else catalog.GAMES[0])
        self._seats = (
            last.seats if last and last.seats in self._info.players else self._info.default_players
        )
        # What the player picked, by row, kept also while the row is not on offer.
        self._picked: dict[str, str] = {"pack": last.pack_name if last else ""}
        self._packs: Packs = {}
        self._faulty = ""
        clock = last.clock if last else None
        self._clocks = {clock_text(each): each for each in (*CLOCKS, clock)} if lan_seats else {}
        self._picked |= {"clock": clock_text(clock), "browsers": spell(browsers)}
        self._lan_seats, self._local_seats = lan_seats, local_seats
        self._elsewhere = _A_MEMBER if club else _ON_THE_LAN
        days = last.days if last else None
        counts = sorted({*DAYS, days or DAYS[0]})
        self._days = {wording.pace(each): each for each in (None, *counts)} if club else {}
        self._picked["days"] = wording.pace(days)
        if last:
            self._picked["rivals"] = ", ".join(last.rivals)
            first = last.seats - 1 - len(last.bots)
            self._picked |= {
                f"bot-{i}": self._elsewhere if lan_seats else _AT_THIS_KEYBOARD
                for i in range(first)
            }
            self._picked |= {f"bot-{i}": level for i, level in enumerate(last.bots, start=first)}
            self._picked |= {f"{last.game}-{name}": spell(v) for name, v in last.options.items()}

    def offer_packs(self, packs: Packs, warning: str) -> None:
        self._packs, self._faulty = packs, warning

    def form(self) -> Form:
        """It always has the same rows. Those that this game and size lack have no values."""
        info, games = self._info, [catalog.game_info(name) for name in catalog.GAMES]
        counts = [_SOLO if count == 1 else str(count) for count in info.players]
        count = counts[info.players.index(self._seats)]
        packs = [name for game, name in self._packs if game == info.name]
        switch = [spell(False), spell(True)] if self._lan_seats and self._local_seats else []
        fields = (
            Field("game", "Game", info.blurb, tuple(each.title for each in games), info.title),
            self._field(
                "pack",
                "Cards",
                self._faulty or "The packs that uc-pack has installed.",
                [_BUILT_IN, *packs] if packs or self._faulty else [],
            ),
            (days := self._field("days", "Pace", _DAYS_HELP, list(self._days))),
            Field("seats", "Players", "You take the first seat.", tuple(counts), count),
            *map(self._seat_field, range(max(each.players[-1] for each in games) - 1)),
            self._rivals_field(),
            *(field for each in games for field in self._option_fields(each)),
            self._field(
                "clock",
                "Clock",
                _CLOCK_HELP,
                [] if self._days.get(days.value) else list(self._clocks),
            ),
            self._field("browsers", "Browsers", _BROWSERS_HELP, switch),
        )
        return Form("New game", fields)

    def _field(self, id: str, label: str, help: str, values: Sequence[str]) -> Field:
        picked = self._picked.get(id, "")
        value = picked if picked in values else next(iter(values), "")
        return Field(id, label, help, tuple(values), value)

    def _seat_field(self, place: int) -> Field:
        """A level stays on offer if it was picked for another game."""
        id, label, rated = f"bot-{place}", f"Seat {place + 2}", ladder(self._info.name)
        if place >= self._seats - 1:
            return Field(id, label, "", (), "")
        picked = self._picked.get(id, self._elsewhere if self._lan_seats else "normal")
        sitters = (
            *([self._elsewhere] if self._lan_seats else []),
            *[level for level in SEARCH_LEVELS if level in rated or level == picked],
            *([_AT_THIS_KEYBOARD] if self._local_seats else []),
        )
        sitter = picked if picked in sitters else sitters[0]
        return Field(id, label, _seat_help(self._info.name, sitter), sitters, sitter)

    def bot_rows(self) -> list[Field]:
        rows = map(self._seat_field, range(self._seats - 1))
        return [row for row in rows if row.value in SEARCH_LEVELS]

    def _casts(self) -> dict[str, list[cast.Rival]]:
        """Each rival in turn comes first, with the next ones in the other seats."""
        bots, rivals = len(self.bot_rows()) if self._local_seats else 0, cast.of(self._info.name)
        firsts = range(len(rivals) if bots else 0)
        tables = [[*rivals[first:], *rivals[:first]][:bots] for first in firsts]
        return {", ".join(rival.name for rival in table): table for table in tables}

    def _rivals_field(self) -> Field:
        casts, first = self._casts(), self._picked.get("rivals", "").split(", ")[0]
        shown = next((each for each in casts if each.startswith(first)), next(iter(casts), ""))
        described = " ".join(f"{rival.name}: {rival.blurb}." for rival in casts.get(shown, []))
        return Field("rivals", "Rivals", described, tuple(casts), shown)

    def _option_fields(self, info: catalog.GameInfo) -> Iterator[Field]:
        chosen = info is self._info
        for option in info.options(self._seats if chosen else info.default_players):
            values = [spell(value) for value in option.values] if chosen else []
            yield self._field(f"{info.name}-{option.name}", option.title, option.help, values)

    def set(self, row: str, value: str) -> None:
        """A value that the row doesn't offer changes nothing."""
        if not any(field.id == row and value in field.values for field in self.form().fields):
            return
        if row == "game":
            self._info = next(b for b in map(catalog.game_info, catalog.GAMES) if b.title == value)
            self._seats = self._info.default_players
        elif row == "seats":
            self._seats = 1 if value == _SOLO else int(value)
        else:
            self._picked[row] = value

    def even_bots(self) -> dict[str, str]:
        """By row, the levels that give the user an even game. It reads their history."""
        rows = [row.id for row in self.bot_rows()]
        return dict(zip(rows, matching.even_bots(self._info.name, len(rows)), strict=True))

    def seat_bots(self, levels: dict[str, str]) -> str:
        """Returns what to tell the user."""
        self._picked |= levels
        if not levels:
            return "No seat has a bot."
        return f"By your rating, an even game is against {listed(list(levels.values()))}."

    def plan(self) -> Plan:
        info, rows = self._info, {field.id: field.value for field in self.form().fields}
        others = [rows[f"bot-{i}"] for i in range(self._seats - 1)]
        setup = TableSetup(
            game=info.name,
            seats=self._seats,
            bots=[level for level in others if level in SEARCH_LEVELS],
            rivals=[rival.name for rival in self._casts().get(rows["rivals"], [])],
            clock=self._clocks.get(rows["clock"]),
            days=self._days.get(rows["days"]),
            options={
                o.name: o.parse(rows[f"{info.name}-{o.name}"]) for o in info.options(self._seats)
            },
        )
        pack = self._packs.get((info.name, rows["pack"]))
        company, browsers = others.count(_AT_THIS_KEYBOARD), rows["browsers"] == spell(True)
        return Plan(setup, (rows["pack"], pack) if pack else None, company, browsers)


def _seat_help(game: str, sitter: str) -> str:
    if sitter in _PEOPLE_HELP:
        return _PEOPLE_HELP[sitter]
    rated, text = ladder(game), f"It {SEARCH_LEVELS[sitter].blurb}."
    if sitter not in rated:
        return text
    return f"Level {list(rated).index(sitter) + 1} of {len(rated)}, rated {rated[sitter]}. {text}"


def packs_on_offer() -> tuple[Packs, str]:
    """The installed packs, and a warning about any that can't be read."""
    packs: Packs = {}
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
