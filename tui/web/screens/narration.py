"""Finds what a screen reader should be told, from one description of a table to the next."""

from typing import Final

from tui.parts.table import Detail, Table
from tui.parts.text import words

_MOST_LINES: Final = 12  # of the log at once


class Narrator:
    def __init__(self, table: Table) -> None:
        self._lines = sum(not entry.chat for entry in table.log.entries)
        self._standing: list[str] = []  # what was on show, and has been said

    def news(self, table: Table, detail: Detail) -> list[str]:
        entries = [entry for entry in table.log.entries if not entry.chat]
        new, self._lines = entries[self._lines :][-_MOST_LINES:], len(entries)
        lines = [
            words(text) if seat is None else f"{table.names[seat]} {words(text)}."
            for seat, text, *_ in new
        ]
        texts = [notice.text for notice in (*table.news, *table.notices)]
        texts += [table.prompt.text, *(each.text for each in detail.question)]
        standing = list(map(words, texts))
        if (note := table.note) is not None:
            advice = [text for each in note.advice if each.chosen for text in (each.move, each.why)]
            texts = [note.deed, *(each.text for each in note.paragraphs), *advice]
            standing.append(f"{note.title}. {' '.join(map(words, texts))}")
        said, self._standing = self._standing, standing
        return lines + [each for each in standing if each not in said]
