"""Draws the action slots, and in a solo game those that will be blocked next."""

from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from tui.cities.present.table import CitiesTable, Slot
from tui.cities.terminal.scene import Scene
from tui.parts.text import words
from tui.terminal.widgets.canvas import CURSOR, Canvas, showing
from tui.terminal.widgets.lines import fit_text, text_width, wrap_text
from tui.terminal.widgets.symbols import seat_style, style_of, styled, with_symbols

_TEXT: Final = 4  # the column where a slot's text begins


def rows_needed(table: CitiesTable) -> int:
    return len(table.slots) + (2 if table.solo else 0)


def draw_slots(canvas: Canvas, scene: Scene) -> None:
    slots, next_blocks = scene.table.slots, scene.table.next_blocks
    room = Canvas(canvas.width, max(1, canvas.height - len(next_blocks)))
    per_column = -(-len(slots) // 2)
    if scene.narrow and 2 * per_column <= room.height < 2 * len(slots):
        width = room.width // 2
        for index, slot in enumerate(slots):
            column, row = divmod(index, per_column)
            _draw_slot(room, Region(column * width, 2 * row, width, 2), slot, scene)
    else:
        _draw_list(room, scene, 2 if scene.narrow and room.height >= 2 * len(slots) else 1)
    canvas.paste(room, 0, 0)
    for y, line in enumerate(next_blocks, start=room.height):
        canvas.amounts(1, y, *styled(line))


def _draw_list(canvas: Canvas, scene: Scene, rows: int) -> None:
    slots = scene.table.slots
    gaps = canvas.height >= len(slots) * rows + 3
    # A pack may have more slots than there are rows. The rest lie off the canvas.
    pointed = next((i for i, slot in enumerate(slots) if slot.spot in scene.highlighted), 0)
    y = start = -max(0, min(len(slots), pointed + 2) - canvas.height)
    for slot, before in zip(slots, [slots[0], *slots], strict=False):
        y += 1 if gaps and slot.tint != before.tint else 0
        _draw_slot(canvas, Region(0, y, canvas.width, rows), slot, scene)
        y += rows
    for more, row, arrow, slot in (
        (start < 0, 0, "▲", slots[0]),
        (y > canvas.height, canvas.height - 1, "▼", slots[-1]),
    ):
        if more:
            canvas.write(0, row, arrow, "bold $key")
            canvas.mark(showing(slot.spot), Region(0, row, 1, 1))


def _draw_slot(canvas: Canvas, area: Region, slot: Slot, scene: Scene) -> None:
    colour = style_of(slot.tint)
    tag_style = colour if slot.dim else f"bold $background on {colour}"
    for y in area.line_range:
        canvas.write(area.x + 1, y, f"{words(slot.title) if y == area.y else '':2}", tag_style)

    width = max(1, area.width - _TEXT)
    lines = list(wrap_text(with_symbols(slot.short), width, area.height))
    lines += [()] * (area.height - len(lines))
    forms, status_style = _status(slot, scene)
    status = next((s for s in forms if text_width(lines[-1]) + 1 + cell_len(s) <= width), forms[-1])
    lines[-1] = fit_text(lines[-1], width - cell_len(f" {status}" if status else ""))
    for y, line in enumerate(lines, start=area.y):
        canvas.amounts(area.x + _TEXT, y, line, "$faint" if slot.dim else "")
    canvas.write(area.right - cell_len(status), area.bottom - 1, status, status_style)
    if slot.spot in scene.highlighted or slot.held:
        canvas.write(area.x, area.y, "▸", "bold $cursor")
        canvas.restyle(area.shrink((0, 0, 0, _TEXT - 1)), CURSOR)
    canvas.mark(slot.spot, area)


def _status(slot: Slot, scene: Scene) -> tuple[list[str], str]:
    """What is written beside a slot, from its longest form down, and its style."""
    if slot.blocked:
        return ["blocked"], "$muted"
    if slot.holder is not None:
        names = [("» " if slot.in_use else "") + scene.name(slot.holder, n)[0] for n in (14, 7)]
        return names, ("bold " if slot.in_use else "") + seat_style(slot.holder)
    if (scene.table.held or scene.pointer.cursor) in slot.matches:
        return ["◂ in part" if slot.in_part else "◂ match", "◂"], style_of(slot.tint)
    if slot.in_part:
        return ["in part", ""], "$faint"
    return (["can't", ""], "$faint") if slot.unusable else ([""], "")
