"""Draws a player board: domes, buildings, tunnels, bonuses and metropolises."""

from typing import Final

from rich.cells import cell_len
from textual.geometry import Offset, Region

from core.cities.view.schema import CityView, MetropolisView, SiteView, TunnelView
from tui.cities.scene import Scene
from tui.widgets.canvas import Canvas, Spot, fit

_CURSOR: Final = "bold $background on $cursor"
_DOMES: Final = {"city": "", "symbiotic": " sym", "biodome": " bio"}
_LETTERS: Final = {
    "farm": "f",
    "plant": "d",
    "lab": "l",
}
_LEGEND: Final = (
    ("f", "farm", "$farm"),
    ("d", "desal", "$plant"),
    ("l", "lab", "$lab"),
    ("F", "upgr.", "bold $farm"),
    ("+", "bonus", "$bonus"),
)
# By direction: an empty site, a tunnel, and an upgraded tunnel.
_TUNNELS: Final = {
    "across": ("┄", "━", "═"),
    "down": ("┆", "┃", "║"),
    "falling": ("·", "╲", "╲╲"),
    "rising": ("·", "╱", "╱╱"),
}
_METROPOLIS_WIDTH: Final = 4


def draw_sea_floor(canvas: Canvas, scene: Scene) -> None:
    _SeaFloor(canvas, scene).draw()


def _sign(site: SiteView) -> str:
    """The one character for what is printed on a site."""
    if site.factor > 1:
        return str(site.factor)
    return "$" if site.surcharge else "+" if site.bonus else ""


class _SeaFloor:
    """Spreads the nine sites over the room there is: 45 by 11 cells at the least."""

    def __init__(self, canvas: Canvas, scene: Scene) -> None:
        self.canvas, self.scene = canvas, scene
        self.numbers = {spot.name: key for spot, key in scene.keys.items() if spot.kind == "site"}
        self.route = scene.route.tunnels if scene.route else []
        self.dx = min(20, max(12, (canvas.width - 23) // 4 * 2))
        self.dy = min(7, max(4, (canvas.height - 3) // 2))
        self.reach = min(10, max(6, (canvas.width - 2 * self.dx - 1) // 2 - _METROPOLIS_WIDTH))
        self.origin = Offset(
            (canvas.width - 2 * self.dx - 1) // 2, max(0, canvas.height - 2 * self.dy - 3) // 2 + 1
        )

    def centre(self, site: str) -> Offset:
        return self.origin + Offset("ABC".index(site[0]) * self.dx, (int(site[1]) - 1) * self.dy)

    def lit(self, site: SiteView) -> bool:
        return self.scene.own_board_shown and Spot("site", site.name) in self.scene.targets

    def mark(self, spot: Spot, area: Region, highlight: Region | None = None) -> None:
        self.canvas.mark(spot, area)
        if spot in (self.scene.cursor, self.scene.picker.held):
            self.canvas.restyle(highlight or area, _CURSOR)

    def draw(self) -> None:
        player = self.scene.player
        served: list[str] = []
        for tunnel in player.tunnels:
            self.tunnel(tunnel, lane=served.count(tunnel.ends[1]))
            served.append(tunnel.ends[1])
        for city in player.cities:
            self.city(city)
        for tile in player.metropolises:
            self.metropolis(tile, next(t.ends[0] for t in player.tunnels if tile.place in t.ends))
        x, y = self.centre("C3")
        for row, (letter, word, style) in enumerate(_LEGEND, start=y - len(_LEGEND) + 2):
            self.canvas.runs(
                x + max(5, self.reach - 2), row, [(letter, style), (f" {word}", "$faint")]
            )

    def path(self, tunnel: TunnelView, lane: int) -> tuple[str, list[Offset]]:
        """A tunnel's direction and cells. The brown metropolis has two, one lane each."""
        a, b = tunnel.ends
        x, y = self.centre(a)
        if b[0] not in "ABC":
            side = -1 if a[0] == "A" else 1
            return "across", [Offset(x + side * i, y + lane) for i in range(4, self.reach + 1)]
        end = self.centre(b)
        if end.y == y:
            return "across", [Offset(column, y) for column in range(x + 4, end.x - 3)]
        if end.x == x:
            return "down", [Offset(x, row) for row in range(y + 2, end.y - 1)]
        side, steps = (1 if end.x > x else -1), self.dy - 2
        shifts = [4 + round(i * (self.dx - 8) / steps) for i in range(steps + 1)]
        cells = [Offset(x + side * shift, y + 1 + i) for i, shift in enumerate(shifts)]
        return "falling" if side > 0 else "rising", cells

    def tunnel(self, tunnel: TunnelView, lane: int) -> None:
        direction, cells = self.path(tunnel, lane)
        glyph = _TUNNELS[direction][bool(tunnel.piece) + tunnel.upgraded]
        style = "bold $target" if self.lit(tunnel) else "bold $tunnel" if tunnel.piece else "$faint"
        if tunnel.name in self.route:
            glyph, style = "•", "bold $target" if self.lit(tunnel) else "bold $bonus"
        for cell in cells:
            self.canvas.write(*cell, glyph, style)
        x, y = cells[len(cells) // 2]
        if self.lit(tunnel):
            self.canvas.write(x, y, "◆", style)
            self.canvas.write(x - 1, y, self.numbers.get(tunnel.name, ""), "bold $key")
        if not tunnel.piece or tunnel.factor > 1:
            beside = self.lit(tunnel) or direction != "across"
            self.canvas.write(x + beside, y, _sign(tunnel), "bold $bonus")
        spot = Spot("site", tunnel.name)
        for cell in cells:  # all of it takes a click; the last mark is where the cursor sits
            self.canvas.mark(spot, Region(cell.x - 1, cell.y, 3, 1))
        self.mark(spot, Region(x - 1, y, 3, 1))

    def city(self, city: CityView) -> None:
        canvas, (x, y) = self.canvas, self.centre(city.name)
        if city.piece:
            dome = f"${city.piece}"
            canvas.write(x - 3, y - 1, "▗▟███▙▖" if city.connected else " ░░░░░ ", dome)
            label = f"{city.name}{_DOMES[city.piece]}".center(7)
            canvas.write(x - 3, y, label, f"bold $background on {dome}")
        else:
            style = "bold $target" if self.lit(city) else "$faint"
            top, base = ("  ___  ", " (   ) ") if self.scene.ascii_only else (" ╭───╮ ", "╭╯   ╰╮")
            canvas.write(x - 3, y - 1, top, style)
            canvas.write(x - 3, y, base, style)
            canvas.write(x - 1, y, city.name, style if self.lit(city) else "$muted")
            canvas.write(x + 1, y, _sign(city), "bold $bonus")
        if self.lit(city):
            canvas.write(x, y - 1, "◆", "bold $target")
            canvas.write(x - 1, y - 1, self.numbers.get(city.name, ""), "bold $key")

        *usual, expansion = city.buildings
        shown = city.buildings if expansion.piece else usual
        for column, site in zip(range(x - len(shown) + 1, x + 4, 2), shown, strict=False):
            if site.piece:
                letter, style = _LETTERS[site.piece], f"bold ${site.piece}"
                canvas.write(column, y + 1, letter.upper() if site.upgraded else letter, style)
            else:
                canvas.write(column, y + 1, _sign(site) or "▫", "$bonus" if site.note else "$faint")
        self.mark(Spot("site", city.name), Region(x - 3, y - 1, 7, 3), Region(x - 3, y, 7, 1))

    def metropolis(self, tile: MetropolisView, beside: str) -> None:
        canvas, (x, y) = self.canvas, self.centre(beside)
        left = x - self.reach - _METROPOLIS_WIDTH if beside[0] == "A" else x + self.reach + 1
        brown = tile.place == "brown"
        colour = "$brown" if brown else "$blue"
        canvas.write(left, y - 1, "▄█▆▃" if tile.connected else "░▒░░", colour)
        canvas.write(left, y, " M  ", f"bold $background on {colour}")
        if brown:
            canvas.write(left, y + 1, "    ", f"on {colour}")
        name = fit(tile.name, self.reach + _METROPOLIS_WIDTH - (1 if brown else 3))
        start = left if beside[0] == "A" else left + _METROPOLIS_WIDTH - cell_len(name)
        canvas.write(start, y + 1 + brown, name, colour)
        area = Region(left, y - 1, _METROPOLIS_WIDTH, 2 + brown)
        self.mark(Spot("metropolis", tile.place), area, Region(left, y, _METROPOLIS_WIDTH, 1))
