"""Draws the main board: the action slots and the Federation track."""

from textual.geometry import Region

from core.cities.view.schema import SlotView
from tui.cities.scene import Scene
from tui.cities.theme import colour_style
from tui.widgets.canvas import Canvas, Run, Spot, fit, showing


def draw_slots(canvas: Canvas, scene: Scene) -> None:
    slots = scene.view.slots
    gaps = canvas.height >= len(slots) + 3
    spots = [Spot("slot", slot.name) for slot in slots]
    # A pack may have more slots than there are rows. The rest lie off the canvas.
    hidden = max(0, len(slots) - canvas.height)
    y = (
        -min(hidden, max(0, spots.index(scene.cursor) + 2 - canvas.height))
        if scene.cursor in spots
        else 0
    )
    above = y < 0
    for slot, before in zip(slots, [slots[0], *slots], strict=False):
        y += gaps and slot.colour != before.colour
        _draw_slot(canvas, y, slot, scene)
        y += 1
    for more, row, arrow, spot in (
        (above, 0, "▲", spots[0]),
        (y > canvas.height, canvas.height - 1, "▼", spots[-1]),
    ):
        if more:
            canvas.write(0, row, arrow, "bold $key")
            canvas.mark(showing(spot), Region(0, row, 1, 1))


def _draw_slot(canvas: Canvas, y: int, slot: SlotView, scene: Scene) -> None:
    spot, colour = Spot("slot", slot.name), colour_style(slot.colour)
    choosing = any(target.kind == "slot" for target in scene.targets)
    taken = slot.holder is not None or slot.blocked
    lit = spot in scene.targets if choosing else not taken
    tag = f"{slot.colour[0].upper()}{slot.name[-1]}" if slot.colour else "--"
    canvas.write(1, y, tag, f"bold $background on {colour}" if lit else colour)

    status, status_style = _status(slot, spot, scene)
    edge = canvas.right(y, status, status_style)
    canvas.write(4, y, fit(slot.short, edge - 4 - bool(status)), "" if lit else "$faint")
    row = Region(0, y, canvas.width, 1)
    if spot in (scene.cursor, scene.picker.held):
        canvas.write(0, y, "▸", "bold $cursor")
        canvas.restyle(Region(3, y, canvas.width - 3, 1), "bold $background on $cursor")
    canvas.mark(spot, row)


def _status(slot: SlotView, spot: Spot, scene: Scene) -> Run:
    card = scene.picker.held or scene.cursor
    if slot.blocked:
        return "blocked", "$muted"
    if slot.holder is not None:
        name, style = scene.name(slot.holder, 7)
        playing = slot.name == scene.view.played_slot
        return ("» " if playing else "") + name, f"bold {style}" if playing else style
    if scene.picker.match(card, spot):
        return "◂ match" if scene.roomy or len(slot.short) < 22 else "◂", colour_style(slot.colour)
    if scene.picker.topic == "play" and not scene.picker.leading_from(spot):
        return "can't", "$faint"
    return "", ""


def draw_track(canvas: Canvas, scene: Scene, y: int = 0) -> None:
    """Draw the Federation track, with the furthest space first."""
    for space in reversed(scene.view.track):
        canvas.write(1, y, space.name.capitalize().split(" the")[0])
        canvas.write(10, y, f"+{space.bonus}" if space.bonus else "", "$muted")
        names = [run for seat in space.seats for run in (scene.name(seat, 10), (" ", ""))]
        canvas.runs(24 if space.bonus else 10, y, names)
        y += 1
