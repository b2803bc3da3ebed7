"""How cards and chances are written on tiles and chips."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Final

from core.text.english import number, percent
from core.undermined.view.schema import CardView, Odds, UnderminedView
from tui.terminal.widgets.canvas import Spot
from tui.terminal.widgets.symbols import with_symbols
from tui.terminal.widgets.tiles import Tile

MINING: Final = ("tool", "explosive")  # the kinds of item that one mines with
KIND_MARKS: Final = {
    "tool": "╤",
    "explosive": "*",
    "equipment": "∞",
    "treasure item": "★",
    "treasure": "♦",
    "peril": "!",
    "event": "»",
}


def card_style(card: CardView) -> str:
    return f"${card.kind.split()[0]}"


def uses_text(card: CardView) -> str:
    if card.uses is None or card.kind == "explosive":
        return ""
    return number(card.uses, ("use", "uses"))


def card_text(card: CardView) -> str:
    return ", ".join(filter(None, [card.text, uses_text(card)]))


def card_tile(card: CardView, dim: bool = False) -> Tile:
    foot = card.moment or card.kind
    short = with_symbols(card_text(card))
    text = re.sub(r"^\+\d+", r"\g<0> to the roll", short) if card.kind == "tool" else short
    tile = Tile(Spot("card", card.number), card.name, text, foot, card_style(card), dim)
    return replace(
        tile, mark=KIND_MARKS[card.kind], motif=card.motif, short=short, flavour=card.flavour
    )


def short_name(card: CardView) -> str:
    """A card's name with its uses left or its points. A long name keeps its last two words."""
    name = card.name if len(card.name) <= 16 else " ".join(card.name.split()[-2:])
    if card.points:
        return f"{name} ★{card.points}"
    return f"{name} ×{card.uses}" if uses_text(card) else name


def odds_of(view: UnderminedView, item: int | None) -> Odds | None:
    return next((odds for odds in view.odds if odds.item == item), None)


def chance_text(odds: Odds, helpers: int = 0) -> str:
    return percent(Fraction(*odds.chances[min(helpers, len(odds.chances) - 1)]))


def helpers(view: UnderminedView) -> int:
    return sum(player.helping for player in view.players)
