"""Draws the hand, the cards in play, and the choices that have no place of their own."""

from dataclasses import replace

from textual.geometry import Region

from tui.cities.terminal.scene import Scene
from tui.parts.things import Thing
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.chips import Chip, chip_for, draw_chips
from tui.terminal.widgets.strips import draw_cards, draw_strips


def draw_hand(canvas: Canvas, scene: Scene) -> None:
    caption, cursor = scene.detail.caption, scene.pointer.cursor
    hand = [
        replace(c, foot=caption) if caption and c.spot == cursor else c for c in scene.table.hand
    ]
    draw_cards(canvas, hand, scene.highlighted, 2 if scene.narrow else 1, narrowest=24)


def draw_in_play(canvas: Canvas, scene: Scene) -> None:
    pointed = {*scene.highlighted, *filter(None, [scene.table.held])}
    draw_strips(canvas, scene.table.in_play, pointed)


def choices(scene: Scene) -> list[Thing]:
    """With room for the whole table, a card is chosen where it lies."""
    return [each for each in scene.table.choices if each.spot.kind != "card" or not scene.roomy]


def draw_choices(canvas: Canvas, scene: Scene) -> None:
    draw_cards(canvas, choices(scene), scene.highlighted, 2 if scene.narrow else 1)


def choice_chips(scene: Scene) -> list[Chip]:
    return [chip_for(thing) for thing in choices(scene)]


def draw_choice_chips(canvas: Canvas, scene: Scene) -> None:
    chips, area = choice_chips(scene), Region(0, 0, canvas.width, canvas.height)
    pointed = next((chip.spot for chip in chips if chip.spot in scene.highlighted), None)
    draw_chips(canvas, area, chips, pointed, 2 if scene.narrow else 1)
