"""Draws the chances before a roll, and then the dice and what came of them."""

from typing import Final

from textual.geometry import Region

from tui.parts.text import text_of, words
from tui.parts.things import Spot
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.chips import Chip, draw_chips, lines_needed
from tui.terminal.widgets.lines import fit
from tui.terminal.widgets.symbols import Run, seat_style, style_of
from tui.undermined.present.table import Chances, Rock, Roll
from tui.undermined.terminal.panels.mine import draw_rock
from tui.undermined.terminal.scene import Scene

ROWS: Final = 6
_PIPS: Final = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_ROCK_COLUMNS: Final = 11


def draw_chances_or_roll(canvas: Canvas, scene: Scene, x: int = 1) -> None:
    if (roll := scene.shown_roll) is not None:
        draw_dice(canvas, x, 0, roll, scene)
        if not scene.tumbling:
            canvas.runs(1, 4, sum_runs(roll))
            _draw_haul(canvas, Region(0, 5, canvas.width, canvas.height - 5), roll, scene)
    elif scene.table.chances:
        _draw_chances(canvas, x, scene.table.chances, scene)


def draw_rock_and_dice(canvas: Canvas, scene: Scene) -> None:
    """For where the picture of the mine has no room."""
    roll, hardness = scene.shown_roll, scene.table.hardness
    if roll is not None and scene.tumbling:
        hardness = roll.hardness
    elif roll is not None and scene.rocks_broken < len(roll.rocks):
        hardness = roll.rocks[scene.rocks_broken].hardness
    draw_rock(canvas, 1, 0, hardness, scene)
    canvas.write(1, 3, "top rock", "$muted")
    draw_chances_or_roll(canvas, scene, _ROCK_COLUMNS)


def _draw_chances(canvas: Canvas, x: int, chances: Chances, scene: Scene) -> None:
    """A row for each tool, and a column for each number of helpers."""
    helpers = len(scene.table.helping)
    counts = max(len(tool.by_helpers) for tool in chances.tools)  # only one, if nobody may help
    name_width = min(18, max(9, canvas.width - x - 5 * counts))
    columns = min(counts, (canvas.width - x - name_width) // 5)
    first = max(0, min(helpers - 1, counts - columns))
    canvas.runs(x, 0, [(chances.title, f"bold {seat_style(scene.table.active)}")])
    canvas.write(x, 1, "helpers", "$muted")
    for column in range(columns):
        canvas.write(x + name_width + column * 5, 1, f"{first + column:>5}", "$muted")
    for y, (name, tint, by_helpers) in enumerate(chances.tools, start=2):
        name = name if len(name) <= name_width else name.split()[-1]
        canvas.write(x, y, fit(name, name_width), style_of(tint))
        for count in range(first, min(first + columns, len(by_helpers))):
            style = "bold $cursor" if chances.picked and count == helpers else ""
            canvas.write(x + name_width + (count - first) * 5, y, f"{by_helpers[count]:>5}", style)


def draw_dice(canvas: Canvas, x: int, y: int, roll: Roll, scene: Scene) -> None:
    """Who rolled, and in the three rows below the dice. A helper's die has their colour."""
    canvas.runs(x, y, [scene.name(roll.miner, 12), (f" with {roll.tool}", "$muted")])
    dice = [(die, "$foreground") for die in roll.dice]
    dice += [(die, seat_style(seat)) for seat, die in roll.helpers]
    with_pips = len(dice) * 6 <= canvas.width - x
    for place, (die, colour) in enumerate(dice):
        face = (die + scene.frame * (2 * place + 1)) % 6 + 1 if scene.tumbling else die
        for row, pips in enumerate(_PIPS[face] if with_pips else ("", f" {face}"), start=y + 1):
            canvas.write(x + place * (6 if with_pips else 3), row, pips, f"$background on {colour}")


def sum_runs(roll: Roll) -> list[Run]:
    verdict = words(roll.verdict.text), style_of(roll.verdict.tint, roll.verdict.strong)
    total = (str(roll.total), "bold")
    return [(f"{roll.terms} = ", ""), total, (f" vs {roll.hardness}: ", ""), verdict]


def _draw_haul(canvas: Canvas, area: Region, roll: Roll, scene: Scene) -> None:
    in_full = [chip for rock in roll.rocks for chip in _haul(rock, names=True)]
    names = lines_needed(in_full, area.width) <= area.height
    chips = [chip for rock in roll.rocks[: scene.rocks_broken] for chip in _haul(rock, names)]
    if area.height > 0:
        draw_chips(canvas, area, chips, scene.pointer.cursor)


def _haul(rock: Rock, names: bool) -> list[Chip]:
    dollars = f" ${rock.dollars}" if rock.dollars else ""
    chips = [Chip(Spot("rock", 1), text_of(f"{rock.hardness}{dollars}"), "$background on $rock")]
    for card in rock.finds:
        mark = words(card.tally) or card.mark
        text = f"{mark} {words(card.title)}" if names else mark
        chips.append(Chip(card.spot, text_of(text), style_of(card.tint, strong=True)))
    return chips
