"""The top and bottom lines of a table: the tabs of its pages, and the prompt."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len

from tui.widgets.canvas import Canvas, fit

KeyLabel = tuple[str, str, str]  # the key, what it does, and the action that a click runs


class Prompt(NamedTuple):
    text: str
    urgent: bool
    keys: list[KeyLabel]  # the most needed first


MOVE: KeyLabel = ("←→↑↓", "move", "cycle(1)")
CHOOSE: KeyLabel = ("enter", "choose", "choose")
BACK: KeyLabel = ("esc", "back", "back")
INSPECT: KeyLabel = ("i", "inspect", "inspect")
SCROLL: KeyLabel = ("↑↓", "scroll", "turn_page(1)")
LEAVE: KeyLabel = ("q", "leave", "leave")
UNDO: KeyLabel = ("u", "undo", "undo")
HINT: KeyLabel = ("h", "hint", "hint")


def draw_tabs(canvas: Canvas, pages: Iterable[str], shown: str | None) -> int:
    """Draw the tabs against the right edge, and return the column where they start."""
    tabs = [(page.capitalize(), f"page('{page}')", page == shown) for page in pages]
    tabs.append(("? help", "help", False))
    start = x = canvas.width - sum(len(label) + 2 for label, _, _ in tabs)
    for label, action, is_shown in tabs:
        style = "bold $background on $accent" if is_shown else "$muted"
        key = f"underline {style if is_shown else 'bold $key'}"
        x = canvas.button(x, 0, [(" ", style), (label[0], key), (label[1:] + " ", style)], action)
    return start


def draw_prompt(canvas: Canvas, prompt: Prompt) -> None:
    """Draw the prompt, and as many of its keys as fit."""
    text, urgent, keys = prompt
    end = canvas.write(0, 0, f" {fit(text, canvas.width - 2)} ", "bold $cursor" if urgent else "")
    while keys and end + _width(keys) > canvas.width:
        keys = keys[:-1]
    x = canvas.width - _width(keys)
    for key, does, action in keys:
        x = canvas.button(x, 0, [(f" {key}", "bold $key"), (f" {does} ", "$muted")], action)


def _width(keys: list[KeyLabel]) -> int:
    return sum(cell_len(key + does) + 3 for key, does, _ in keys)


def duration(seconds: int) -> str:
    """As `minutes:seconds`."""
    return f"{seconds // 60}:{seconds % 60:02}"
