"""Finds things in a game's rule book, which is Markdown."""

import re
from typing import NamedTuple

from tui.terminal.widgets.canvas import Run


class Subject(NamedTuple):
    """What the help page "Here" is about."""

    about: list[Run]  # paragraphs
    heading: str  # the heading of the part of the rules that covers it


class Passage(NamedTuple):
    place: str  # the headings above it
    text: str


def section(book: str, heading: str) -> str:
    """The first part with this heading, down to the next heading of any level."""
    found = re.search(rf"^#+ {re.escape(heading)}\n.*?(?=^#|\Z)", book, re.MULTILINE | re.DOTALL)
    return found[0] if found else ""


def passages(book: str) -> list[Passage]:
    """Each paragraph, point of a list and row of a table, as plain text."""
    found, headings = [], list[str]()
    for block in re.sub(r"```.*?```|[*`]", "", book, flags=re.DOTALL).split("\n\n"):
        if heading := re.match(r"(#+) (.*)", block.strip()):
            headings[max(0, len(heading[1]) - 2) :] = [heading[2]]
            continue
        texts = _rows(block) if block.startswith("|") else re.split(r"(?m)^(?:-|\d\.) ", block)
        found += [
            Passage(": ".join(headings), " ".join(text.split())) for text in texts if text.strip()
        ]
    return found


def _rows(table: str) -> list[str]:
    names, _, *rows = [
        [cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()
    ]
    return [
        "; ".join(f"{n}: {cell}" for n, cell in zip(names, row, strict=True) if cell)
        for row in rows
    ]


def matches(query: str, *texts: str) -> bool:
    """Whether every word of the query is there. A plural finds its singular too."""
    whole = " ".join(texts).casefold()
    return all(stem in whole for stem in stems(query))


def stems(query: str) -> list[str]:
    return [re.sub(r"(?<=\w{3})(ies|s|y)$", "", word) for word in query.casefold().split()]
