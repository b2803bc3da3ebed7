"""The words on a sea floor: what a site gives and costs, and what the metropolises give."""

import re
from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from core.cities.view.schema import MetropolisView, PlayerView, SiteView
from tui.cities.terminal.panels.floor_plan import TEXT_MARGIN, FloorPlan
from tui.terminal.widgets.canvas import Canvas, Spot, fit, wrap
from tui.terminal.widgets.panels import share
from tui.terminal.widgets.symbols import with_symbols

_KEY: Final = "♣ farm  ¢ desal  ∆ lab  ↑ upgraded  ▯ card  ▲ advance"
# For a narrow margin. Once and each era get the marks of instant and production cards.
_SHORT_FORMS: Final = {
    r"(^|once, )((?:(?!once, ).)*) each era": r"\1⌂\2",
    r"^(.*) once,?": r"»\1",
    r"\(max (\d+)×\)": r"max \1",
    "metropolises": "metros",
    "metropolis": "metro",
    "structure": "struct",
    "building": "bldg",
    "upgraded ": "↑",
    "symbiotic": "sym",
    "production": "prod.",
    "permanent": "perm.",
    "different ": "",
    "resources": "kinds",
}


def site_label(site: SiteView, room: int) -> str:
    """All that is printed on a site and still matters. It is tighter where `room` is short."""
    parts = [f"×{site.factor}"] if site.factor > 1 else []
    if site.produces:
        parts.append(f"⌂{with_symbols(site.produces)}")
    if not site.piece:
        parts += [with_symbols(site.gives), *(f"-{n}" for n in with_symbols(site.costs).split())]
    label = " ".join(filter(None, parts))
    if cell_len(label) <= room:
        return label
    return re.sub("[ ,]", "", re.sub(" cards?", "▯", label.replace("advance ", "▲")))


def tile_style(tile: MetropolisView) -> str:
    return "$brown" if tile.place == "brown" else "$blue"


def beside(player: PlayerView, tile: MetropolisView) -> str:
    """The city site from which tunnels lead to a metropolis."""
    return next(tunnel.ends[0] for tunnel in player.tunnels if tile.place in tunnel.ends)


def _entry(player: PlayerView, tile: MetropolisView, width: int, named: bool) -> list[str]:
    name = f"{tile.name} at " if named else ""
    return wrap(f"{name}{beside(player, tile)}: {with_symbols(tile.short)}", width - 3)


def legend_rows(player: PlayerView, width: int) -> int:
    return 1 + sum(len(_entry(player, tile, width, True)) for tile in player.metropolises)


def draw_rewards(canvas: Canvas, plan: FloorPlan, player: PlayerView) -> None:
    if plan.legend:
        _draw_legend(canvas, plan, player)
    elif plan.margin("C1").width >= TEXT_MARGIN and plan.roof:
        _draw_in_margins(canvas, plan, player)


def _draw_legend(canvas: Canvas, plan: FloorPlan, player: PlayerView) -> None:
    tiles, y = player.metropolises, canvas.height - plan.legend
    named = legend_rows(player, canvas.width) - 1 <= plan.legend
    entries = [_entry(player, tile, canvas.width, named) for tile in tiles]
    heights = share(plan.legend, [1] * len(tiles), list(map(len, entries)))
    for tile, lines, height in zip(tiles, entries, heights, strict=True):
        canvas.write(1, y, "M", f"bold $background on {tile_style(tile)}")
        canvas.mark(Spot("metropolis", tile.place), Region(0, y, canvas.width, height))
        for line in wrap(" ".join(lines), canvas.width - 3, height):
            canvas.amounts(3, y, line, "" if tile.connected else "$muted")
            y += 1
    _draw_key(canvas, Region(1, y, canvas.width - 1, canvas.height - y))


def _wrapped(tile: MetropolisView, width: int) -> list[str]:
    text = with_symbols(tile.short)
    for pattern, short in _SHORT_FORMS.items() if width < len("metropolises") else ():
        text = re.sub(pattern, short, text)
    return wrap(text, width)


def _draw_in_margins(canvas: Canvas, plan: FloorPlan, player: PlayerView) -> None:
    """Two share the left margin, between their tiles. The third has the right one."""
    left, right = plan.margin("A1"), plan.margin("C1")
    tiles = {beside(player, tile): tile for tile in player.metropolises}
    rooms = {"A1": left.width - 1, "A3": left.width - 1, "C1": right.width - 1}
    texts = {site: _wrapped(tiles[site], rooms[site]) for site in rooms}
    rows = 2 * plan.dy - 2
    if named := len(texts["A1"]) + len(texts["A3"]) + 3 <= rows and left.width > 12:
        texts = {site: [fit(tiles[site].name, rooms[site]), *texts[site]] for site in rooms}
    upper, lower = share(rows, [1, 1], [len(texts["A1"]), len(texts["A3"])])
    areas = {
        "A1": Region(0, left.y + 1, rooms["A1"], upper),
        "A3": Region(0, left.y + 1 + rows - lower, rooms["A3"], lower),
        "C1": Region(right.x + 1, right.y + 2, rooms["C1"], min(rows, len(texts["C1"]))),
    }
    for site, area in areas.items():
        lines = texts[site]
        if len(lines) > area.height:
            lines = wrap(" ".join(lines), area.width, area.height)
        for y, line in enumerate(lines, start=area.y):
            style = (
                f"bold {tile_style(tiles[site])}"
                if named and y == area.y
                else tile_style(tiles[site])
            )
            canvas.amounts(area.x, y, line, style)
    top = max(areas["C1"].bottom + 1, plan.centre("C3").y - 4)
    _draw_key(canvas, Region(right.x + 1, top, rooms["C1"], canvas.height - top))


def _draw_key(canvas: Canvas, area: Region) -> None:
    """As much of the key to the symbols as fits."""
    x, y = area.offset
    for entry in _KEY.split("  "):
        if x + len(entry) > area.right:
            x, y = area.x, y + 1
        if y >= area.bottom or len(entry) > area.width:
            break
        canvas.write(x, y, entry, "$faint")
        canvas.amounts(x, y, entry[0], "$muted")
        x += len(entry) + 2
