"""Draws what the players compete for: the Federation track, the contracts and the Specials."""

from tui.cities.present.table import TrackSpace
from tui.cities.terminal.scene import Scene
from tui.parts.text import Text, text_of
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.lines import signed, width_of
from tui.terminal.widgets.strips import draw_strips
from tui.terminal.widgets.symbols import Run, with_symbols


def _bonus(space: TrackSpace) -> Text:
    return signed("+", with_symbols(space.bonus))


def draw_track(canvas: Canvas, scene: Scene) -> None:
    """A ladder where there is room. Otherwise the spaces in one row, and the players below."""
    spaces = scene.table.track.spaces
    if canvas.height >= len(spaces):
        draw_ladder(canvas, scene, 0)
        return
    row: Text = ()
    for space in spaces[:-1]:
        row += text_of(f"{' │ ' if row else ''}{space.number}{' ' if space.bonus else ''}")
        row += _bonus(space)
    canvas.amounts(1, 0, row, "$muted")
    x, y = 1, 1
    for space in spaces:
        for seat in space.seats:
            runs = [scene.name(seat, 8), (f" {space.number or 'below'}", "")]
            if x + width_of(runs) > canvas.width:
                x, y = 1, y + 1
            x = canvas.runs(x, y, runs) + 2


def draw_ladder(canvas: Canvas, scene: Scene, y: int) -> int:
    """The furthest space is at the top. Returns the row after it."""
    for space in scene.table.track.spaces:
        canvas.write(1, y, f"Space {space.number}" if space.number else "Below", "$muted")
        canvas.amounts(9, y, _bonus(space))
        start = 13 if space.bonus else 9
        room = (canvas.width - start + 1) // max(1, len(space.seats)) - 1
        names: list[Run] = [run for s in space.seats for run in (scene.name(s, room), (" ", ""))]
        canvas.runs(start, y, names[:-1])
        y += 1
    return y


def draw_contracts(canvas: Canvas, scene: Scene) -> None:
    draw_strips(canvas, scene.table.contracts, scene.highlighted)


def draw_specials(canvas: Canvas, scene: Scene) -> None:
    draw_strips(canvas, scene.table.specials, scene.highlighted)
