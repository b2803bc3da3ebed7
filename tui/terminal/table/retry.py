"""What the coach says while a mistake is tried again."""

from typing import Final

from core import Move
from tui.session.retry import Retry
from tui.terminal.table.notes import Reading
from tui.terminal.widgets.bars import KeyLabel
from tui.terminal.widgets.log import named
from tui.terminal.widgets.symbols import with_symbols

_BACK: Final[KeyLabel] = ("q", "to the review", "leave")


def opening_note(source: Retry) -> Reading:
    played = with_symbols(named(source.mistake.played.text, source.names()))
    paragraphs = [("Find a better move. You know just what you knew then.", "bold")]
    return Reading("Try again", [*paragraphs, (f"Played: {played}", "")], "start", [_BACK])


def verdict_note(source: Retry, move: Move) -> Reading:
    title, text = source.verdict(move)
    return Reading(title, [(with_symbols(named(text, source.names())), "")], "try another", [_BACK])
