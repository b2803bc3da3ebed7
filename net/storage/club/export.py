"""A club's results as CSV, with a row for each seat of each finished game."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from typing import Final

from net.storage.club.database import Database

ENCODING: Final = "utf-8-sig"  # without the mark, Excel misreads names
_GAMES_ON_A_PAGE: Final = 250
_COLUMNS: Final = (
    "number", "ended", "game", "deal", "rated", "seat", "name", "is_member", "bot", "score", "won",
    "gave_up",
)  # fmt: skip
_MONTHS: Final = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet would read as a formula, a number, a truth value or a date.
_NO_TEXT: Final = re.compile(rf"[\W\d]|(true|false)$|({_MONTHS})[a-z]*[-/. ]*\d", re.IGNORECASE)
# In many countries a spreadsheet ends a cell at a semicolon, whatever the quotation marks say.
_AFTER_A_SEMICOLON: Final = re.compile(r";(?=[\s\"]*[-=+@])")


def as_text(cell: str) -> str:
    cell = _AFTER_A_SEMICOLON.sub(";'", cell)
    return f"'{cell}" if _NO_TEXT.match(cell) else cell


def page(db: Database, number: int) -> tuple[str, bool]:
    """Its text, and whether there is more. Games are only ever added, so pages don't shift."""
    first, last = number * _GAMES_ON_A_PAGE + 1, (number + 1) * _GAMES_ON_A_PAGE
    rows = db.rows(
        """SELECT number, ended, game, title, rated, seat + 1, coalesce(members.name, results.name),
               member IS NOT NULL, bot, score, won, gave_up
           FROM finished JOIN results USING (number) LEFT JOIN members ON key = member
           WHERE number BETWEEN ? AND ? ORDER BY number, seat""",
        *(first, last),
    )
    writer = csv.writer(text := io.StringIO())
    writer.writerows([] if number else [_COLUMNS])
    for row in map(list, rows):
        for column in map(_COLUMNS.index, ("deal", "name")):
            row[column] = as_text(row[column])
        writer.writerow(row)
    return text.getvalue(), db.row("SELECT 1 FROM finished WHERE number > ?", last) is not None


def pages(db: Database) -> Iterator[str]:
    for number in itertools.count():
        text, more = page(db, number)
        yield text
        if not more:
            return
