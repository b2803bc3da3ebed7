"""Shortens the names of cards, where room is short."""

from tui.parts.text import Text, text_of, words
from tui.terminal.widgets.lines import SPACE
from tui.undermined.present.table import Card


def short_name(card: Card) -> Text:
    """With its uses left or its points. A long name keeps its last two words."""
    name = words(card.title)
    short = text_of(name if len(name) <= 16 else " ".join(name.split()[-2:]))
    return short + SPACE + card.tally if card.tally else short


def shortest_name(card: Card) -> str:
    """`Star Drill ×2` as `Drill×2`."""
    return words(card.title).split()[-1] + words(card.tally)
