"""The lines at the top and the bottom: where the game stands, and the name being typed."""

from typing import Final

from tui.cities.terminal.scene import Scene
from tui.terminal.widgets.bars import BACK, CHOOSE, MOVE, PromptLine
from tui.terminal.widgets.symbols import Run

_COLOURS: Final = {"g": "green", "r": "red", "y": "yellow"}


def status(scene: Scene) -> list[list[Run]]:
    era, current, era_ends, turn, over = scene.table.calendar
    runs: list[Run] = [(f" Era {'I' * era} ", "bold")]
    for round_ in range(1, era_ends[-1] + 1):
        past = round_ < current or over
        now = round_ == current and not past
        runs.append(("◉", "bold $cursor") if now else ("●", "$accent") if past else ("○", "$muted"))
        if round_ in era_ends[:-1]:
            runs.append(("│", "$faint"))
    title = (" Underwater Cities ", "bold $accent")
    if over:
        return [[title, *runs], runs]
    own_turn: list[Run] = [(f" turn {turn}/3", "$muted")] if turn else []
    counted = [(f" round {current}", ""), *own_turn]
    without_era = [(" ", ""), *runs[1:], *counted]
    runs += counted
    production = (f"   production after round {era_ends[era - 1]}", "$muted")
    return [[title, *runs, production], [*runs, production], runs, without_era, counted]


def prompt(scene: Scene, line: PromptLine) -> PromptLine:
    table, typed = scene.table, scene.pointer.typed
    if table.prompt.step not in ("choosing", "holding"):
        return line
    if typed:
        return PromptLine(_about_the_typed(typed), True, [CHOOSE, BACK, MOVE])
    if scene.narrow:
        return line
    keys = [key for key in line.keys if key[2] != "act('stop')"]  # it is in sight as a choice
    if table.opening_turn and table.held is not None and table.held.kind == "card":
        keys.append(("g r y", "by colour", "cycle(1)"))
    return line._replace(keys=keys)


def _about_the_typed(typed: str) -> str:
    if typed in _COLOURS:
        return f"Which {_COLOURS[typed]} slot? Press its number."
    if len(typed) == 2:
        return f"{typed.upper()}: press Enter, or type a tunnel's other end."
    return f"{typed.upper()}…: type the rest of the site's name."
