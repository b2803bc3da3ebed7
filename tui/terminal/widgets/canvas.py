"""A grid of styled cells to draw on, which remembers where each thing was drawn."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, split_graphemes
from textual.geometry import Region

from core.text.english import printable
from tui.parts.text import Text, words
from tui.parts.things import Spot
from tui.terminal.widgets.lines import STRAY_JOINER, Cut, fit, fit_text, padded, wrap_text
from tui.terminal.widgets.symbols import Run, coloured

ACTION = "action"  # the kind of spot whose name is an action of the screen, for a click to run
CUT = "cut"  # the kind of spot whose name is the whole of a text that was cut short there

_ONE_CELL_EACH = re.compile("[ -~¢°·×»…•←-↙↻∆∞≡⌂─-◼★♣Ω✓✗]*")
CURSOR = "bold $background on $cursor"  # the style of what the cursor is on


def showing(spot: Spot) -> Spot:
    """A control that moves the cursor to a spot, and so brings it into view."""
    return Spot(ACTION, f"point_at({spot.kind!r}, {spot.name!r})")


class _Cells(dict[str, Run]):
    """The cells of one style, by character. Canvases share them, which saves megabytes."""

    def __init__(self, style: str) -> None:
        self._style = style

    def __missing__(self, character: str) -> Run:
        return self.setdefault(character, (character, self._style))


_cells = lru_cache(maxsize=1024)(_Cells)


class Canvas:
    """A grid of cells. Text is never read as markup, and what falls outside is dropped."""

    def __init__(self, width: int, height: int | None = None, ground: str = "") -> None:
        """Without a height, it grows downwards as it is drawn on. `ground` underlies each style."""
        self.width = width
        # A spot may lie outside, on another page of a list, where the arrow keys still find it.
        self.spots: list[tuple[Spot, Region]] = []
        self._clickable: list[tuple[Spot, Region]] = []
        self.cuts: list[tuple[Spot, Region]] = []
        self._grows, self.ground = height is None, ground
        self._rows = [self._blank_row() for _ in range(height or 0)]

    def _blank_row(self) -> list[Run]:
        return [(" ", self.ground)] * self.width

    @property
    def height(self) -> int:
        return len(self._rows)

    def write(self, x: int, y: int, text: str, style: str = "") -> int:
        """Draw text, and return the column after it."""
        while self._grows and y >= self.height:
            self._rows.append(self._blank_row())
        row = self._rows[y] if 0 <= y < len(self._rows) else self._blank_row()
        style = f"{self.ground} {style}" if self.ground and style else style or self.ground
        if type(text) is Cut:
            self.note_cut(text.whole, Region(x, y, cell_len(text), 1))
        text = text if text.isprintable() else printable(text)
        if _ONE_CELL_EACH.fullmatch(text):
            shown = text[max(0, -x) : max(0, self.width - x)]
            row[max(0, x) : max(0, x) + len(shown)] = map(_cells(style).__getitem__, shown)
            return x + len(text)
        text = STRAY_JOINER.sub("", text)
        for start, end, cells in split_graphemes(text)[0]:
            if cells and 0 <= x <= self.width - cells:
                row[x : x + cells] = [(text[start:end], style), ("", style)][:cells]
            x += cells
        return x

    def runs(self, x: int, y: int, runs: list[Run]) -> int:
        """Draw runs one after another, cut short at the right edge."""
        start = x
        for text, style in runs:
            shown = fit(text, self.width - x, split_a_word=x == start)
            if shown is not text and type(shown) is Cut:
                x = self.write(x, y, str(shown), style)
                whole = "".join(each.whole if type(each) is Cut else each for each, _ in runs)
                self.note_cut(whole, Region(start, y, x - start, 1))
                return self.width
            x = self.write(x, y, shown, style)
        return x

    def amounts(self, x: int, y: int, text: Text, style: str = "") -> int:
        """Draw text with each amount of a resource in its colour, cut short at the right edge."""
        start = x
        for part, part_style in coloured(fit_text(text, self.width - x), style):
            x = self.write(x, y, part, style if "$faint" in style else part_style)
            if type(part) is Cut:  # all of the line opens it
                self.cuts.pop()
                self.note_cut(part.whole, Region(start, y, x - start, 1))
        return x

    def note_cut(self, whole: str, area: Region) -> None:
        """Where nothing of it is shown, it is the last cell before the edge."""
        x, y = min(area.x, self.width - 1), min(area.y, self.height - 1)
        self.cuts.append((Spot(CUT, whole.strip()), Region(x, y, max(1, area.width), 1)))

    def right(self, y: int, text: str, style: str = "") -> int:
        """Draw text against the right edge, and return the column where it starts."""
        start = self.width - cell_len(text)
        self.write(start, y, text, style)
        return start

    def paragraph(self, x: int, y: int, text: Text, style: str = "") -> int:
        """Draw wrapped text down to the bottom edge at most, and return the row after it."""
        if text and y >= self.height > 0 and not self._grows:
            self.note_cut(words(text), Region(self.width, y, 1, 1))
            last = "".join(cell[0] for cell in self._rows[-1])
            if last.endswith(" ") and "…" not in last:
                self.write(self.width - 1, self.height - 1, "…", "$muted")
        top, cuts = y, len(self.cuts)
        for line in wrap_text(text, self.width - x, 999 if self._grows else self.height - y):
            self.amounts(x, y, line, style)
            y += 1
        if len(self.cuts) > cuts and y - top > 1:  # the lines above the cut open it too
            self.cuts.append((self.cuts[-1][0], Region(x, top, self.width - x, y - top - 1)))
        return y

    def heading(self, y: int, text: str, spaced: bool = True) -> int:
        """A titled rule, after a blank row unless it is at the top. Returns the row after it."""
        y += spaced and y > 0
        self.write(0, y, "─" * self.width, "$frame")
        self.write(1, y, padded(fit(text, self.width - 3)), "bold $accent")
        return y + 1

    def paste(self, other: Canvas, x: int, y: int, top: int = 0) -> None:
        """Lay another canvas on this one, from its row `top` down, with its spots."""
        while self._grows and y + other.height - top > self.height:
            self._rows.append(self._blank_row())
        start, end = max(0, x), min(self.width, x + other.width)
        if start < end:
            for row, cells in zip(self._rows[y:], other._rows[top:], strict=False):
                row[start:end] = cells[start - x : end - x]
        offset, bounds = (x, y - top), Region(x, y, other.width, other.height - top)
        self.spots += [(spot, area.translate(offset)) for spot, area in other.spots]
        self._clickable += [
            (spot, area.translate(offset).intersection(bounds)) for spot, area in other._clickable
        ]
        moved = [(spot, area.translate(offset).intersection(bounds)) for spot, area in other.cuts]
        self.cuts += [(spot, area) for spot, area in moved if area]

    def restyle(self, region: Region, style: str) -> None:
        """Lay a style over what is already drawn."""
        area = region.intersection(Region(0, 0, self.width, self.height))
        for row in self._rows[area.y : area.bottom]:
            row[area.x : area.right] = [
                (c, f"{old} {style}") for c, old in row[area.x : area.right]
            ]

    def mark(self, spot: Spot, region: Region) -> None:
        self.spots.append((spot, region))
        self._clickable.append((spot, region))

    def button(self, x: int, y: int, runs: list[Run], action: str) -> int:
        """Draw runs that a click turns into an action, and return the column after them."""
        end = self.runs(x, y, runs)
        self.mark(Spot(ACTION, action), Region(x, y, end - x, 1))
        return end

    def spot_at(self, x: int, y: int) -> Spot | None:
        return next((s for s, area in reversed(self._clickable) if area.contains(x, y)), None)

    def mark_cuts(self, things_have_details: bool) -> None:
        """Call it last. A cut becomes a spot, unless it is part of a thing whose detail has it."""
        for cut, area in self.cuts:
            covering = self.spot_at(area.right - 1, area.y)
            if covering is not None and covering.kind == ACTION:
                self.spots.append((cut, area))
            elif covering is None or not things_have_details:
                self.mark(cut, area)

    def hovered_at(self, x: int, y: int) -> Spot | None:
        """A cut on a button shows when it is pointed at, though a click runs the button."""
        spot = self.spot_at(x, y)
        cuts = self.cuts if spot is not None and spot.kind == ACTION else ()
        return next((cut for cut, area in cuts if area.contains(x, y)), spot)

    def row(self, y: int) -> list[Run]:
        """One row, as runs of one style each."""
        groups = groupby(self._rows[y] if y < self.height else self._blank_row(), itemgetter(1))
        return [("".join([cell[0] for cell in cells]), style.strip()) for style, cells in groups]

    def rows_unlike(self, other: Canvas) -> list[int]:
        return [y for y, row in enumerate(self._rows) if row != other._rows[y]]

    def text(self) -> str:
        return "\n".join("".join(cell[0] for cell in row) for row in self._rows)
