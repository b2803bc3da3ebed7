"""Measures text, cuts it short and wraps it into lines."""

import re
from functools import lru_cache
from typing import Final, Self

from rich.cells import cell_len, chop_cells, set_cell_size

from core.text.marks import Fragment
from tui.parts.text import Text, words
from tui.terminal.widgets.symbols import Run

SPACE: Final[Text] = (Fragment(" "),)
# A word, or a number with the word that it belongs to: the next, or one that opens a bracket.
_UNBROKEN = re.compile(r"(?:\d+ (?=[a-z])|\(\w+ (?=\d))?\S+")
_LONGEST_WORD: Final = 20  # cells; what is longer is a code or a link, and goes on in the next line
# Rich takes any character after a joiner to have no width, which holds only for emoji.
STRAY_JOINER = re.compile("\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])")


def width_of(runs: list[Run]) -> int:
    return sum(cell_len(text) for text, _ in runs)


class Cut(str):
    """A text that was cut short. A canvas notes where it is drawn, so that it can be opened."""

    whole: str

    def __new__(cls, shown: str, whole: str) -> Self:
        cut = super().__new__(cls, shown)
        cut.whole = whole
        return cut


def fit(text: str, width: int, split_a_word: bool = True) -> str:
    """The text, cut short after a word if it is wider than `width` cells.

    Only a first word that is too long by itself is split.
    """
    if "\u200d" in text:
        text = STRAY_JOINER.sub("", text)
    if cell_len(text) <= width:
        return text
    if cell_len(text.rstrip()) <= width:
        return set_cell_size(text, max(0, width))
    whole = text.whole if isinstance(text, Cut) else text
    if width <= 0:
        return Cut("", whole)
    kept = set_cell_size(text, width).rpartition(" ")[0].rstrip(" ,;:")
    if not kept and split_a_word:
        kept = set_cell_size(text, width - 1).rstrip()
    return Cut(kept + "…", whole)


def padded(text: str) -> str:
    """With a space on each side."""
    return Cut(f" {text} ", text.whole) if isinstance(text, Cut) else f" {text} "


def wrap(text: str, width: int, height: int = 999) -> list[str]:
    """Lines of text. A number stays with its word, unless the text then doesn't fit."""
    return list(_wrapped(text, width, height))


@lru_cache(maxsize=1024)
def _wrapped(text: str, width: int, height: int) -> list[str]:
    lines = _fill(_UNBROKEN.findall(" ".join(text.split())), width)
    if len(lines) > height or any(cell_len(line) > width for line in lines):
        lines = _fill(text.split(), width)
    if len(lines) > height > 0:
        lines[height - 1 :] = [" ".join(lines[height - 1 :])]
    fitted = [fit(line, width) for line in lines[: max(0, height)]]
    return [Cut(line, text) if isinstance(line, Cut) else line for line in fitted]


def _fill(parts: list[str], width: int) -> list[str]:
    lines: list[str] = []
    for word in parts:
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(2, width)) if cell_len(word) > _LONGEST_WORD else [word]
    return lines


def text_width(text: Text) -> int:
    return cell_len(words(text))


def fit_text(text: Text, width: int) -> Text:
    whole = words(text)
    line = fit(whole, width, split_a_word=False)
    return text if line == whole else _with_meanings([line], text)[0]


@lru_cache(maxsize=1024)
def wrap_text(text: Text, width: int, height: int = 999) -> tuple[Text, ...]:
    return _with_meanings(_wrapped(words(text), width, height), text)


def split_words(text: Text) -> tuple[Text, ...]:
    return _with_meanings(words(text).split(), text)


def _with_meanings(lines: list[str], text: Text) -> tuple[Text, ...]:
    """The lines that a text was cut into, with those of its amounts that have stayed whole."""
    if not any(fragment.kind == "amount" for fragment in text):
        return tuple((Fragment(line),) for line in lines)
    # Cutting changes only the spaces, so an amount is known by how many letters come before it.
    amounts, letters = {}, 0
    for fragment in text:
        if fragment.kind == "amount":
            amounts[letters] = fragment
        letters += len("".join(STRAY_JOINER.sub("", fragment.text).split()))
    found, letters = [], 0
    for line in lines:
        fragments, start = list[Fragment](), 0
        for index, letter in enumerate(line):
            if letter != " ":
                amount, letters = amounts.get(letters), letters + 1
                if amount is not None and line.startswith(amount.text, index):
                    fragments += [Fragment(line[start:index]), amount]
                    start = index + len(amount.text)
        rest = Cut(line[start:], line.whole) if isinstance(line, Cut) else line[start:]
        found.append(tuple(each for each in (*fragments, Fragment(rest)) if each.text))
    return tuple(found)


def signed(sign: str, text: Text) -> Text:
    """With a sign before each amount."""
    return tuple(f._replace(text=sign + f.text) if f.kind == "amount" else f for f in text)
