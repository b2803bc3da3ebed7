"""Draws the shaft: the top rock, the chances before a roll, the dice, and what they mined."""

from typing import Final

from textual.geometry import Region

from core.undermined.view.schema import RockView, RollView
from tui.undermined.faces import card_style, chance_text, helpers, odds_of
from tui.undermined.scene import Scene
from tui.widgets.canvas import Canvas, Run, Spot, fit
from tui.widgets.chips import Chip, draw_chips
from tui.widgets.log import seat_style

_PIPS: Final = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_BESIDE: Final = 12  # the column where the rock ends
_TIMBERS: Final = (
    "╔════════════╤═══════════╗",
    "║▒░         (▪)        ░▒║",
    "║▒░                    ░▒║",
    "║▒▒░                  ░▒▒║",
    "║▒▒░                  ░▒▒║",
    "╨▒▒▒═╪═══╪═══╪═══╪══╪═▒▒▒╨",
)


def draw_shaft(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    if canvas.height < 14:
        _draw_rock(canvas, 1, 0, scene)
        canvas.write(1, 3, "top rock", "$muted")
        x, y = _BESIDE, 0
    else:
        left = max(0, (canvas.width - len(_TIMBERS[0])) // 2)
        for row, timber in enumerate(_TIMBERS):
            canvas.write(left, row, timber, "$frame")
        canvas.write(left + 12, 1, "(▪)", "bold $cursor")
        _draw_rock(canvas, left + 9, 2, scene)
        x, y = 1, len(_TIMBERS) + 1
    choosing = scene.picker.topic == "menu"
    preparing = view.odds and (choosing or view.tool is not None or view.roll is None)
    if preparing and (view.roll is None or not scene.rolling):
        _draw_odds(canvas, x, y, scene)
    elif view.roll is not None:
        _draw_roll(canvas, x, y, view.roll, scene)


def _draw_rock(canvas: Canvas, x: int, y: int, scene: Scene) -> None:
    """While the last roll is still being shown, the rock is the one that it has got to."""
    roll, hardness = scene.view.roll, scene.view.hardness
    if roll is not None and scene.tumble is not None:
        hardness = roll.hardness
    elif roll is not None and scene.rocks_shown < len(roll.rocks):
        hardness = roll.rocks[scene.rocks_shown].hardness
    spot = Spot("rock", 0)
    colour = "$cursor" if spot == scene.cursor else "$rock"
    canvas.write(x, y, " ▄▟███▙▖", colour)
    canvas.write(x, y + 1, f"{hardness:^8}", f"bold $background on {colour}")
    canvas.write(x, y + 2, "▝▜████▛▘", colour)
    canvas.mark(spot, Region(x, y, 8, 3))


def _draw_odds(canvas: Canvas, x: int, y: int, scene: Scene) -> None:
    """A row for each tool, or for the picked one; a column for each number of helpers."""
    view = scene.view
    picked = odds_of(view, view.tool)
    rows = [picked] if picked else view.odds
    name_width = min(14, max(9, canvas.width - x - 5 * len(view.players)))
    counts = max(len(odds.chances) for odds in rows)  # only one, if nobody may help
    columns = min(counts, (canvas.width - x - name_width) // 5)
    first = max(0, min(helpers(view) - 1, counts - columns))
    canvas.runs(x, y, [(f"{scene.whose(view.active)} chances", f"bold {seat_style(view.active)}")])
    canvas.write(x, y + 1, "helpers", "$muted")
    for column in range(columns):
        canvas.write(x + name_width + column * 5, y + 1, f"{first + column:>5}", "$muted")
    for row, odds in enumerate(rows, start=y + 2):
        card = scene.picker.cards[odds.item]
        name = card.name if len(card.name) <= name_width else card.name.split()[-1]
        canvas.write(x, row, fit(name, name_width), card_style(card))
        for count in range(first, min(first + columns, len(odds.chances))):
            style = "bold $cursor" if picked and count == helpers(view) else ""
            canvas.write(
                x + name_width + (count - first) * 5, row, f"{chance_text(odds, count):>5}", style
            )


def _draw_roll(canvas: Canvas, x: int, y: int, roll: RollView, scene: Scene) -> None:
    canvas.runs(x, y, [scene.name(roll.miner, 12), (f" with {roll.tool}", "$muted")])
    dice = [(die, "$foreground") for die in roll.dice]
    dice += [(die, seat_style(seat)) for seat, die in roll.helpers]
    with_pips = len(dice) * 6 <= canvas.width - x
    for place, (die, colour) in enumerate(dice):
        face = die if scene.tumble is None else (die + scene.tumble * (2 * place + 1)) % 6 + 1
        for row, pips in enumerate(_PIPS[face] if with_pips else ("", f" {face}"), start=y + 1):
            canvas.write(x + place * (6 if with_pips else 3), row, pips, f"$background on {colour}")
    if scene.tumble is not None:
        return
    canvas.runs(1, y + 4, _sum(roll))
    needed = sum(len(chip.text) + 3 for rock in roll.rocks for chip in _haul(rock, names=True))
    names = needed <= (canvas.width - 2) * (canvas.height - y - 5)
    chips = [chip for rock in roll.rocks[: scene.rocks_shown] for chip in _haul(rock, names)]
    if canvas.height > y + 5:
        draw_chips(
            canvas, Region(0, y + 5, canvas.width, canvas.height - y - 5), chips, scene.cursor
        )


def _sum(roll: RollView) -> list[Run]:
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


def _haul(rock: RockView, names: bool) -> list[Chip]:
    dollars = f" ${rock.dollars}" if rock.dollars else ""
    chips = [
        Chip(Spot("mined", rock.hardness), f"{rock.hardness}{dollars}", "$background on $rock")
    ]
    for card in rock.finds:
        text = (f"★{card.points}" if card.kind == "treasure" else "!") + (
            f" {card.name}" if names else ""
        )
        chips.append(Chip(Spot("card", card.number), text, f"bold {card_style(card)}"))
    return chips
