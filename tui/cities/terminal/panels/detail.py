"""Draws the detail of what is pointed at, or else the latest of the log."""

from tui.cities.terminal.scene import Scene
from tui.terminal.table.scene import draw_recent
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.lines import wrap_text
from tui.terminal.widgets.symbols import styled, with_symbols
from tui.terminal.widgets.tiles import draw_flavour


def draw_detail(canvas: Canvas, scene: Scene, with_log: bool) -> None:
    """`with_log` is for a table with no other place for the log. A roomy one needs no summary."""
    table, pointer, spot = scene.table, scene.pointer, scene.pointer.pointed
    in_hand = spot == pointer.cursor and table.from_hand and spot and spot.kind == "card"
    resting = not (scene.tapped or pointer.refused or pointer.inspecting)
    idle = spot is None or (in_hand and resting)
    if idle and with_log and not (table.setting_up or scene.note):
        draw_recent(canvas, table, with_recap=not scene.roomy)
        return
    paragraphs, y = scene.detail.paragraphs, 0
    counted = paragraphs[:-1] if table.setting_up else paragraphs  # the last is on the game
    crowded = sum(len(wrap_text(each.text, canvas.width)) for each in counted) > canvas.height
    for index, paragraph in enumerate(paragraphs):
        text, style = styled(paragraph)
        text = with_symbols(text) if crowded else text
        fits = y + len(wrap_text(text, canvas.width)) <= canvas.height
        if index < 2 or fits or not paragraph.minor:
            y = canvas.paragraph(0, y, text, style)
    draw_flavour(canvas, 0, y, scene.detail.flavour)
