"""Draws the chances before a roll, and then the dice and what came of them."""

from typing import Final

from textual.geometry import Region

from core.undermined.view.schema import RockView, RollView
from tui.terminal.widgets.canvas import Canvas, Run, Spot, fit
from tui.terminal.widgets.chips import Chip, draw_chips, lines_needed
from tui.terminal.widgets.log import seat_style
from tui.undermined.present.faces import card_style, chance_text, helpers, odds_of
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
    roll = scene.view.roll
    if roll is not None and scene.shows_roll:
        draw_dice(canvas, x, 0, roll, scene)
        if not scene.tumbling:
            canvas.runs(1, 4, sum_runs(roll))
            _draw_haul(canvas, Region(0, 5, canvas.width, canvas.height - 5), roll, scene)
    elif scene.view.odds:
        _draw_odds(canvas, x, scene)


def draw_rock_and_dice(canvas: Canvas, scene: Scene) -> None:
    """For where the picture of the mine has no room."""
    roll, hardness = scene.view.roll, scene.view.hardness
    if roll is not None and scene.tumbling:
        hardness = roll.hardness
    elif roll is not None and scene.rocks_broken < len(roll.rocks):
        hardness = roll.rocks[scene.rocks_broken].hardness
    draw_rock(canvas, 1, 0, hardness, scene)
    canvas.write(1, 3, "top rock", "$muted")
    draw_chances_or_roll(canvas, scene, _ROCK_COLUMNS)


def _draw_odds(canvas: Canvas, x: int, scene: Scene) -> None:
    """A row for each tool, or for the picked one; a column for each number of helpers."""
    view = scene.view
    picked = odds_of(view, view.tool)
    rows = [picked] if picked else view.odds
    counts = max(len(odds.chances) for odds in rows)  # only one, if nobody may help
    name_width = min(18, max(9, canvas.width - x - 5 * counts))
    columns = min(counts, (canvas.width - x - name_width) // 5)
    first = max(0, min(helpers(view) - 1, counts - columns))
    canvas.runs(x, 0, [(f"{scene.whose(view.active)} chances", f"bold {seat_style(view.active)}")])
    canvas.write(x, 1, "helpers", "$muted")
    for column in range(columns):
        canvas.write(x + name_width + column * 5, 1, f"{first + column:>5}", "$muted")
    for y, odds in enumerate(rows, start=2):
        card = scene.picker.cards[odds.item]
        name = card.name if len(card.name) <= name_width else card.name.split()[-1]
        canvas.write(x, y, fit(name, name_width), card_style(card))
        for count in range(first, min(first + columns, len(odds.chances))):
            style = "bold $cursor" if picked and count == helpers(view) else ""
            canvas.write(
                x + name_width + (count - first) * 5, y, f"{chance_text(odds, count):>5}", style
            )


def draw_dice(canvas: Canvas, x: int, y: int, roll: RollView, scene: Scene) -> None:
    """Who rolled, and in the three rows below the dice. A helper's die has their colour."""
    canvas.runs(x, y, [scene.name(roll.miner, 12), (f" with {roll.tool}", "$muted")])
    dice = [(die, "$foreground") for die in roll.dice]
    dice += [(die, seat_style(seat)) for seat, die in roll.helpers]
    with_pips = len(dice) * 6 <= canvas.width - x
    for place, (die, colour) in enumerate(dice):
        face = (die + scene.frame * (2 * place + 1)) % 6 + 1 if scene.tumbling else die
        for row, pips in enumerate(_PIPS[face] if with_pips else ("", f" {face}"), start=y + 1):
            canvas.write(x + place * (6 if with_pips else 3), row, pips, f"$background on {colour}")


def sum_runs(roll: RollView) -> list[Run]:
    terms = "+".join(str(die) for die in (*roll.dice, *(die for _, die in roll.helpers)))
    bonus = f" {roll.bonus:+}" if roll.bonus else ""
    if not roll.settled:
        verdict = ("so far", "$muted")
    elif not roll.rocks:
        verdict = ("no luck", "bold $error")
    else:
        verdict = ("BOOM!" if roll.explosive else "mined!", "bold $success")
    return [
        (f"{terms}{bonus} = ", ""),
        (str(roll.total), "bold"),
        (f" vs {roll.hardness}: ", ""),
        verdict,
    ]


def _draw_haul(canvas: Canvas, area: Region, roll: RollView, scene: Scene) -> None:
    in_full = [chip for rock in roll.rocks for chip in _haul(rock, names=True)]
    names = lines_needed(in_full, area.width) <= area.height
    chips = [chip for rock in roll.rocks[: scene.rocks_broken] for chip in _haul(rock, names)]
    if area.height > 0:
        draw_chips(canvas, area, chips, scene.cursor)


def _haul(rock: RockView, names: bool) -> list[Chip]:
    dollars = f" ${rock.dollars}" if rock.dollars else ""
    chips = [Chip(Spot("rock", 1), f"{rock.hardness}{dollars}", "$background on $rock")]
    for card in rock.finds:
        mark = f"★{card.points}" if card.kind == "treasure" else "!"
        text = f"{mark} {card.name}" if names else mark
        chips.append(Chip(Spot("held", card.number), text, f"bold {card_style(card)}"))
    return chips
