"""Draws the action slots, and in a solo game those that will be blocked next."""

from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from core.cities.view.schema import CitiesView, SlotView
from tui.cities.terminal.scene import Scene
from tui.cities.terminal.theme import colour_style, slot_tag
from tui.terminal.widgets.canvas import CURSOR, Canvas, Run, Spot, fit, showing, wrap
from tui.terminal.widgets.symbols import with_symbols

_TEXT: Final = 4  # the column where a slot's text begins


def _outlook(view: CitiesView) -> list[Run]:
    tags = " ".join(slot_tag(slot.name) for slot in view.slots if slot.blocked_next)
    lines: list[Run] = [(f"Next round blocks {tags}", "$muted")] if tags and not view.over else []
    if lines and view.extra_block:
        lines.append(("and 1 more, unless you advance", "bold $warning"))
    return lines


def rows_needed(view: CitiesView) -> int:
    return len(view.slots) + (2 if view.goal else 0)


def draw_slots(canvas: Canvas, scene: Scene) -> None:
    slots, outlook = scene.view.slots, _outlook(scene.view)
    room = Canvas(canvas.width, max(1, canvas.height - len(outlook)))
    per_column = -(-len(slots) // 2)
    if scene.narrow and 2 * per_column <= room.height < 2 * len(slots):
        width = room.width // 2
        for index, slot in enumerate(slots):
            column, row = divmod(index, per_column)
            _draw_slot(room, Region(column * width, 2 * row, width, 2), slot, scene)
    else:
        _draw_list(room, scene, 2 if scene.narrow and room.height >= 2 * len(slots) else 1)
    canvas.paste(room, 0, 0)
    for y, line in enumerate(outlook, start=room.height):
        canvas.runs(1, y, [line])


def _draw_list(canvas: Canvas, scene: Scene, rows: int) -> None:
    slots = scene.view.slots
    gaps = canvas.height >= len(slots) * rows + 3
    spots = [Spot("slot", slot.name) for slot in slots]
    # A pack may have more slots than there are rows. The rest lie off the canvas.
    pointed = next((i for i, spot in enumerate(spots) if spot in scene.highlighted), 0)
    y = start = -max(0, min(len(slots), pointed + 2) - canvas.height)
    for slot, before in zip(slots, [slots[0], *slots], strict=False):
        y += 1 if gaps and slot.colour != before.colour else 0
        _draw_slot(canvas, Region(0, y, canvas.width, rows), slot, scene)
        y += rows
    for more, row, arrow, spot in (
        (start < 0, 0, "▲", spots[0]),
        (y > canvas.height, canvas.height - 1, "▼", spots[-1]),
    ):
        if more:
            canvas.write(0, row, arrow, "bold $key")
            canvas.mark(showing(spot), Region(0, row, 1, 1))


def _draw_slot(canvas: Canvas, area: Region, slot: SlotView, scene: Scene) -> None:
    spot, colour = Spot("slot", slot.name), colour_style(slot.colour)
    choosing = any(target.kind == "slot" for target in scene.targets)
    lit = spot in scene.targets if choosing else slot.holder is None and not slot.blocked
    tag_style = f"bold $background on {colour}" if lit else colour
    for y in area.line_range:
        canvas.write(area.x + 1, y, f"{slot_tag(slot.name) if y == area.y else '':2}", tag_style)

    width = max(1, area.width - _TEXT)
    lines = wrap(with_symbols(slot.short), width, area.height)
    lines += [""] * (area.height - len(lines))
    forms, status_style = _status(slot, spot, scene)
    status = next((s for s in forms if cell_len(f"{lines[-1]} {s}") <= width), forms[-1])
    lines[-1] = fit(lines[-1], width - cell_len(f" {status}" if status else ""))
    for y, line in enumerate(lines, start=area.y):
        canvas.amounts(area.x + _TEXT, y, line, "" if lit else "$faint")
    canvas.write(area.right - cell_len(status), area.bottom - 1, status, status_style)
    if spot in scene.highlighted or spot == scene.picker.held:
        canvas.write(area.x, area.y, "▸", "bold $cursor")
        canvas.restyle(area.shrink((0, 0, 0, _TEXT - 1)), CURSOR)
    canvas.mark(spot, area)


def _status(slot: SlotView, spot: Spot, scene: Scene) -> tuple[list[str], str]:
    """What is written beside a slot, from its longest form down, and its style."""
    card = scene.picker.held or scene.cursor
    if slot.blocked:
        return ["blocked"], "$muted"
    if slot.holder is not None:
        playing, style = slot.name == scene.view.played_slot, scene.name(slot.holder)[1]
        names = [("» " if playing else "") + scene.name(slot.holder, n)[0] for n in (14, 7)]
        return names, f"bold {style}" if playing else style
    if scene.picker.match(card, spot):
        return ["◂ match", "◂"], colour_style(slot.colour)
    if scene.picker.topic == "play" and not scene.picker.leading_from(spot):
        return ["can't", ""], "$faint"
    return [""], ""
