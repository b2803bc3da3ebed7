"""The top and bottom of a screen: its tabs, and the prompt with its keys."""

from typing import Final, NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from tui.parts.acts import Act
from tui.parts.things import Spot
from tui.parts.times import duration
from tui.terminal.widgets.canvas import ACTION, Canvas
from tui.terminal.widgets.lines import fit, padded, wrap

_LAST_SECONDS: Final = 10

KeyLabel = tuple[str, str, str]  # the key, what it does, and the action that a click runs


class PromptLine(NamedTuple):
    text: str
    urgent: bool
    keys: list[KeyLabel]  # the most needed first


MOVE: KeyLabel = ("←→↑↓", "move", "cycle(1)")
CHOOSE: KeyLabel = ("enter", "choose", "choose")
BACK: KeyLabel = ("esc", "back", "back")
INSPECT: KeyLabel = ("i", "inspect", "inspect")
SCROLL: list[KeyLabel] = [("pgup", "up", "turn_page(-1)"), ("pgdn", "down", "turn_page(1)")]
MENU: KeyLabel = ("m", "menu", "page('menu')")


def action_of(act: Act) -> str:
    """The screen's action that passes an act on."""
    return f"act({', '.join(map(repr, (act.verb, *(act.on or ()))))})"


def button_for(act: Act) -> KeyLabel:
    return act.key, act.label, action_of(act)


class Tab(NamedTuple):
    label: str
    key: str  # it is underlined in the label
    action: str
    lit: bool = False


def tabs_width(tabs: list[Tab]) -> int:
    return sum(len(tab.label) + 1 for tab in tabs)


def draw_tabs(canvas: Canvas, x: int, tabs: list[Tab]) -> None:
    """Spread the tabs from a column to the right edge. Each is as high as the canvas."""
    spare = max(0, canvas.width - x - tabs_width(tabs))
    for index, (label, key, action, lit) in enumerate(tabs):
        width = len(label) + 1 + (spare + index) // len(tabs)
        style = "bold $background on $accent" if lit else "$muted"
        start = x + (width - len(label)) // 2
        canvas.write(x, 0, " " * width, style)
        canvas.write(start, 0, label, style)
        if key and (place := label.lower().find(key)) >= 0:
            canvas.write(
                start + place, 0, label[place], f"underline {style if lit else 'bold $key'}"
            )
        for row in range(1, canvas.height):
            canvas.write(x, row, ("▀" if lit else "─") * width, "$accent" if lit else "$frame")
        canvas.mark(Spot(ACTION, action), Region(x, 0, width, canvas.height))
        x += width


def draw_prompt(
    canvas: Canvas, prompt: PromptLine, needed: int = 0, seconds_left: int | None = None
) -> None:
    """Draw the prompt, and as many of its keys as fit: beside it, or below it as large buttons.

    The text is cut short if it leaves no room for the first `needed` keys.
    """
    text, urgent, keys = prompt
    style = "bold $cursor" if urgent else ""
    timer = "" if seconds_left is None else f" {duration(seconds_left)} "
    pressing = urgent and seconds_left is not None and seconds_left <= _LAST_SECONDS
    timer_style = "bold $background on $error" if pressing else "bold on $frame"
    if canvas.height > 1:
        for y, line in enumerate(wrap(text, canvas.width - 1 - len(timer), canvas.height - 2)):
            canvas.write(1, y, line, style)
        canvas.right(0, timer, timer_style)
        _draw_large_buttons(canvas, [key for key in keys if key is not MOVE])
        return
    room = canvas.width - 2 - len(timer) - _width(keys[:needed])
    end = canvas.write(canvas.write(0, 0, padded(fit(text, room)), style), 0, timer, timer_style)
    while keys and end + _width(keys) > canvas.width:
        keys = keys[:-1]
    x = canvas.width - _width(keys)
    for key, does, action in keys:
        x = canvas.button(x, 0, [(f" {key}", "bold $key"), (f" {does} ", "$muted")], action)


def _draw_large_buttons(canvas: Canvas, keys: list[KeyLabel]) -> None:
    widths = [max(cell_len(key), cell_len(does)) + 1 for key, does, _ in keys]
    while sum(widths) > canvas.width + 1:
        widths.pop()
    spare, x, y = canvas.width + 1 - sum(widths), 0, canvas.height - 2
    for index, ((key, does, action), least) in enumerate(zip(keys, widths, strict=False)):
        width = least - 1 + (spare + index) // len(widths)
        canvas.write(x, y, does.center(width), "bold on $frame")
        canvas.write(x, y + 1, key.center(width), "on $frame")
        canvas.mark(Spot(ACTION, action), Region(x, y, width + 1, 2))
        x += width + 1


def _width(keys: list[KeyLabel]) -> int:
    return sum(cell_len(key + does) + 3 for key, does, _ in keys)
