"""The words on a sea floor: what a site gives and costs, and what the metropolises give."""

from typing import Final

from textual.geometry import Region

from core.text.marks import Fragment
from tui.cities.present.table import Floor, Metropolis, SiteLabel
from tui.cities.terminal.panels.floor_plan import TEXT_MARGIN, FloorPlan
from tui.parts.text import Text, text_of
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.lines import SPACE, fit, signed, text_width, wrap_text
from tui.terminal.widgets.panels import share
from tui.terminal.widgets.symbols import SYMBOLS, with_symbol, with_symbols

_KEY: Final = {"♣": "farm", "¢": "desal", "∆": "lab", "↑": "upgraded", "▯": "card", "▲": "advance"}
_GOODS: Final = {symbol: good for good, symbol in SYMBOLS.items()}
_WIDE_ENOUGH: Final = 12  # columns, for a reward without abbreviations


def site_label(label: SiteLabel, room: int) -> Text:
    """It is tighter where `room` is short."""
    factor = text_of(f"×{label.factor}" if label.factor > 1 else "")
    sign, produces = text_of("⌂" if label.produces else ""), with_symbols(label.produces)
    gives, costs = with_symbols(label.gives), signed("-", with_symbols(label.costs))
    parts = [part for part in (factor, sign + produces, gives, costs) if part]
    whole = tuple(fragment for part in parts for fragment in (*part, *SPACE))[:-1]
    if text_width(whole) <= room:
        return whole
    amounts = [each for each in (*produces, *gives, *costs) if each.kind == "amount"]
    return (*factor, *sign, *map(_tight, amounts))


def _tight(amount: Fragment) -> Fragment:
    if amount.ref == "steps":
        return Fragment(f"▲{amount.text}")
    return with_symbol(amount, "▯")  # of the rest, only cards still have their noun


def _entry(tile: Metropolis, named: bool) -> Text:
    name = f"{tile.name} at " if named else ""
    return text_of(f"{name}{tile.beside}: ") + with_symbols(tile.short)


def legend_rows(floor: Floor, width: int) -> int:
    return 1 + sum(len(wrap_text(_entry(tile, True), width - 3)) for tile in floor.metropolises)


def draw_rewards(canvas: Canvas, plan: FloorPlan, floor: Floor) -> None:
    if plan.legend:
        _draw_legend(canvas, plan, floor)
    elif plan.margin("C1").width >= TEXT_MARGIN and plan.roof:
        _draw_in_margins(canvas, plan, floor)


def _draw_legend(canvas: Canvas, plan: FloorPlan, floor: Floor) -> None:
    tiles, y, width = floor.metropolises, canvas.height - plan.legend, canvas.width - 3
    named = legend_rows(floor, canvas.width) - 1 <= plan.legend
    entries = [_entry(tile, named) for tile in tiles]
    heights = share(plan.legend, [1] * len(tiles), [len(wrap_text(e, width)) for e in entries])
    for tile, entry, height in zip(tiles, entries, heights, strict=True):
        canvas.write(1, y, "M", f"bold $background on ${tile.tint}")
        canvas.mark(tile.spot, Region(0, y, canvas.width, height))
        for line in wrap_text(entry, width, height):
            canvas.amounts(3, y, line, "" if tile.connected else "$muted")
            y += 1
    _draw_key(canvas, Region(1, y, canvas.width - 1, canvas.height - y))


def _wrapped(tile: Metropolis, width: int, height: int = 999) -> list[Text]:
    text = tile.tiny if width < _WIDE_ENOUGH else tile.short
    return list(wrap_text(with_symbols(text), width, height))


def _draw_in_margins(canvas: Canvas, plan: FloorPlan, floor: Floor) -> None:
    """Two share the left margin, between their tiles. The third has the right one."""
    left, right = plan.margin("A1"), plan.margin("C1")
    tiles = {tile.beside: tile for tile in floor.metropolises}
    rooms = {"A1": left.width - 1, "A3": left.width - 1, "C1": right.width - 1}
    texts = {site: _wrapped(tiles[site], rooms[site]) for site in rooms}
    rows = 2 * plan.dy - 2
    longest = max(len(texts["A1"]) + len(texts["A3"]) + 3, len(texts["C1"]) + 1)
    if named := longest <= rows and left.width > _WIDE_ENOUGH:
        texts = {
            site: [(Fragment(fit(tiles[site].name, rooms[site])),), *texts[site]] for site in rooms
        }
    upper, lower = share(rows, [1, 1], [len(texts["A1"]), len(texts["A3"])])
    areas = {
        "A1": Region(0, left.y + 1, rooms["A1"], upper),
        "A3": Region(0, left.y + 1 + rows - lower, rooms["A3"], lower),
        "C1": Region(right.x + 1, right.y + 2, rooms["C1"], min(rows, len(texts["C1"]))),
    }
    for site, area in areas.items():
        lines = texts[site] if named else _wrapped(tiles[site], area.width, area.height)
        canvas.mark(tiles[site].spot, area)
        for y, line in enumerate(lines, start=area.y):
            bold = "bold " if named and y == area.y else ""
            canvas.amounts(area.x, y, line, f"{bold}${tiles[site].tint}")
    top = max(areas["C1"].bottom + 1, plan.centre("C3").y - 4)
    _draw_key(canvas, Region(right.x + 1, top, rooms["C1"], canvas.height - top))


def _draw_key(canvas: Canvas, area: Region) -> None:
    """As much of the key to the symbols as fits."""
    x, y = area.offset
    for symbol, meaning in _KEY.items():
        entry = f"{symbol} {meaning}"
        if x + len(entry) > area.right:
            x, y = area.x, y + 1
        if y >= area.bottom or len(entry) > area.width:
            break
        canvas.write(x, y, entry, "$faint")
        canvas.write(x, y, symbol, f"${_GOODS.get(symbol, 'muted')}")
        x += len(entry) + 2
