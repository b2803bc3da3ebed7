"""Draws a player board: domes, buildings, tunnels and metropolises."""

from collections.abc import Mapping
from typing import Final

from textual.geometry import Region, Size

from core.cities.view.schema import CityView, SiteView, TunnelView
from tui.cities.present.table import Metropolis
from tui.cities.terminal.panels.floor_plan import FloorPlan, tunnel_path
from tui.cities.terminal.panels.site_labels import draw_rewards, legend_rows, site_label
from tui.cities.terminal.scene import Scene
from tui.parts.things import Spot
from tui.terminal.widgets.canvas import CURSOR, Canvas
from tui.terminal.widgets.lines import width_of
from tui.terminal.widgets.symbols import SYMBOLS, Run, coloured

_DOME_NAMES: Final = {"city": "", "symbiotic": " sym", "biodome": " bio"}
_BUILDINGS: Final = {"farm": "kelp", "plant": "credits", "lab": "science"}  # drawn as their yield
# By the rows of a dome's roof: those rows, and then the row of its name.
_ROOFS: Final = ((), ("▗▟███▙▖",), ("  ▄▄███▄▄  ", "▗█████████▖"))
_UNCONNECTED_ROOFS: Final = ((), (" ░░░░░ ",), ("   ░░░░░   ", " ░░░░░░░░░ "))
_OUTLINES: Final = (
    ("(   )",),
    (" ╭───╮ ", "╭╯   ╰╮"),
    ("  ╭─────╮  ", "╭─╯     ╰─╮", "│         │"),
)
_ASCII_OUTLINES: Final = (
    ("(   )",),
    ("  ___  ", " (   ) "),
    ("   _____   ", " /       \\ ", "|         |"),
)
_DOTTED: Final = dict(zip("═║╚╗╝╔", "┄┆╰╮╯╭", strict=True))
_UPGRADED: Final = "▓"
_NEW: Final = "bold $background on $success"
_PLAQUE: Final = "$bonus on $panel"


def draw_sea_floor(canvas: Canvas, scene: Scene, seat: int, pointable: bool = True) -> None:
    _SeaFloor(canvas, scene, seat, pointable).draw()


class _SeaFloor:
    def __init__(self, canvas: Canvas, scene: Scene, seat: int, pointable: bool) -> None:
        self.canvas, self.scene, self.pointable = canvas, scene, pointable
        self.floor = floor = scene.table.boards[seat].floor
        self.own = pointable and seat == scene.table.seat
        self.route = scene.detail.route if self.own else ()
        self.new = floor.latest if scene.table.marks_own_pieces or not self.own else ()
        size = Size(canvas.width, canvas.height)
        self.plan = FloorPlan.of(size, legend_rows(floor, canvas.width))
        self.steps: Mapping[str, int] = {}
        self.wave = 0.0  # how many steps production has run
        if scene.during("production"):
            self.steps = floor.steps
            self.wave = (max(self.steps.values()) + 1.5) * scene.frame / scene.frames

    def draw(self) -> None:
        if self.pointable or self.plan.legend or self.plan.margin("C1").width > 12:
            draw_rewards(self.canvas, self.plan, self.floor)
        lanes = [tunnel.ends for tunnel in self.floor.tunnels]
        middles = [
            self.tunnel(tunnel, lanes[:index].count(tunnel.ends))
            for index, tunnel in enumerate(self.floor.tunnels)
        ]
        for tile in self.floor.metropolises:
            self.metropolis(tile)
        end = 0
        for city in self.floor.cities:
            self.city(city)
            end = self.buildings(city, 0 if city.name[0] == "A" else end + 1)
        for tunnel, middle in zip(self.floor.tunnels, middles, strict=True):
            self.tunnel_label(tunnel, middle)

    def lit(self, site: SiteView) -> bool:
        return self.own and Spot("site", site.name) in self.scene.table.targets

    def key(self, site: SiteView) -> list[Run]:
        key = self.scene.table.keys.get(Spot("site", site.name), "")
        return [(key, "bold $key"), ("◆", "bold $target")] if self.lit(site) else []

    def label(self, site: SiteView, room: int) -> list[Run]:
        """The smallest boards, which are only ever a rival's, show pieces alone."""
        label = self.floor.labels.get(site.name)
        shown = site.piece or self.plan.roof or self.pointable
        text = site_label(label, room) if label and shown else ()
        new = [("new" if room >= 3 else "*", _NEW)] if site.name in self.new else []
        return [*coloured(text, _PLAQUE), *new]

    def glowing(self, *places: str) -> bool:
        """Whether production is just passing this city, or the tunnel between two."""
        steps = [self.steps[place] for place in places if place in self.steps]
        return bool(steps) and 0 <= self.wave - min(steps) - (len(places) - 1) / 2 < 1

    def centred(self, x: int, y: int, runs: list[Run]) -> None:
        self.canvas.runs(max(0, x - width_of(runs) // 2), y, runs)

    def mark(self, spot: Spot, area: Region, highlight: Region | None = None) -> None:
        if self.pointable:
            self.canvas.mark(spot, area)
            if highlight and (spot in self.scene.highlighted or spot == self.scene.table.held):
                self.canvas.restyle(highlight, CURSOR)

    def tunnel(self, tunnel: TunnelView, lane: int) -> Region:
        """Draw a tunnel or its site, and return the room for its label."""
        (path, area), spot = tunnel_path(self.plan, tunnel.ends, lane), Spot("site", tunnel.name)
        style = "$target" if self.lit(tunnel) else "$tunnel" if tunnel.piece else "$faint"
        if tunnel.piece and self.glowing(*tunnel.ends):
            style = "bold $cursor"
        elif tunnel.name in self.route and not self.lit(tunnel):
            style = "bold $bonus"
        for cell, line in path:
            glyph = _UPGRADED if tunnel.upgraded else line if tunnel.piece else _DOTTED[line]
            self.canvas.write(*cell, "•" if tunnel.name in self.route else glyph, style)
        if not path:
            return Region()
        if area.height > 1 and area.width > 1:
            for cell, _ in path:
                self.mark(spot, Region(cell.x - 1, cell.y, 3, 1))
        elif area.width == 1:
            self.mark(spot, area.grow((0, 2, 0, 2)))
        else:  # two rows, for a finger. The first of two lanes has the row below
            self.mark(
                spot,
                area.grow((0, 0, 1, 0) if "brown" in tunnel.ends and not lane else (1, 0, 0, 0)),
            )
        x, y = path[len(path) // 2][0]
        room = area.width if area.height == 1 and area.width > 1 else self.plan.dx - 5
        return Region(x - room // 2, y, room, 1)

    def tunnel_label(self, tunnel: TunnelView, room: Region) -> None:
        key, x = self.key(tunnel), room.x + room.width // 2
        self.centred(x, room.y, [*key, *self.label(tunnel, room.width - width_of(key))])
        middle = Region(x - 1, room.y, 3, 1).intersection(room)
        self.mark(Spot("site", tunnel.name), middle, middle)  # the last mark holds the cursor

    def city(self, city: CityView) -> None:
        canvas, plan = self.canvas, self.plan
        (x, y), area = plan.centre(city.name), plan.dome(city.name)
        if city.piece:
            colour = "$cursor" if self.glowing(city.name) else f"${city.piece}"
            roof = (_ROOFS if city.connected else _UNCONNECTED_ROOFS)[plan.roof]
            for row, line in enumerate(roof, start=area.y):
                canvas.write(area.x, row, line, colour)
            name = city.name + (
                _DOME_NAMES[city.piece] if plan.roof else _DOME_NAMES[city.piece][1:2]
            )
            side = " " if city.connected or plan.roof else "░"
            canvas.write(area.x, y, name.center(area.width, side), f"bold $background on {colour}")
        else:
            style = "bold $target" if self.lit(city) else "$faint"
            outline = (_ASCII_OUTLINES if self.scene.ascii_only else _OUTLINES)[plan.roof]
            for row, line in enumerate(outline, start=area.y):
                canvas.write(area.x, row, line, style)
            canvas.write(x - 1, y, city.name, style if self.lit(city) else "$muted")
        key = self.key(city)
        label = self.label(city, area.width + 2 - width_of(key))
        if city.piece and self.steps.get(city.name, self.wave + 1) <= self.wave:
            made = [_BUILDINGS[site.piece] for site in city.buildings if site.piece]
            label = [(f"+{SYMBOLS[good]}", f"${good}") for good in made]
        if plan.roof:
            self.centred(x, y - 1, [*key, *label])
        else:
            canvas.runs(x + 2, y, [*key, *self.label(city, 0)])
        self.mark(Spot("site", city.name), area, Region(area.x, y, area.width, 1))

    def buildings(self, city: CityView, free_from: int) -> int:
        """Draw a city's row of building sites, and return the column after it."""
        plan, (*usual, expansion) = self.plan, city.buildings
        sites = city.buildings if expansion.piece or expansion.note else usual
        sites = [site for site in sites if not site.closed]
        for room in (plan.dx - 7, 0):
            runs = [run for site in sites for run in (*self.building(site, room), (" ", ""))][:-1]
            if width_of(runs) < plan.dx:
                break
        (x, y), dome, width = plan.centre(city.name), plan.dome(city.name), width_of(runs)
        start = max(x - width // 2, dome.x - 1 if city.name[0] == "A" else free_from)
        if city.name[0] == "C":
            start = max(free_from, min(start, dome.right + 1 - width))
        return self.canvas.runs(start, y + 1, runs)

    def building(self, site: SiteView, room: int) -> list[Run]:
        label = self.label(site, room)
        if not site.piece:
            return [("▫", _PLAQUE if label else "$faint"), *label]
        symbol, colour = SYMBOLS[_BUILDINGS[site.piece]], f"${site.piece}"
        if site.upgraded:
            return [(f"{symbol}↑", f"bold $background on {colour}"), *label]
        return [(symbol, f"bold {colour}"), *label]

    def metropolis(self, tile: Metropolis) -> None:
        area = self.plan.tile(tile.beside)
        colour = (
            "$cursor" if self.glowing(str(tile.spot.name)) and tile.connected else f"${tile.tint}"
        )
        name = "M" if tile.connected or self.plan.roof else "m"
        self.canvas.write(*area.offset, name.center(area.width), f"bold $background on {colour}")
        skyline = ("▄█▆▃" if tile.connected else "░▒░░")[: area.width]
        if self.plan.roof:
            self.canvas.write(area.x, area.y - 1, skyline, colour)
        elif tile.tint == "brown":
            self.canvas.write(area.x, area.y + 1, " " * area.width, f"on {colour}")
        self.mark(tile.spot, area.grow((1, 0, 0, 0)), area)
