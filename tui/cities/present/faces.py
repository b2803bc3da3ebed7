"""What is written on the tile of a card."""

from functools import lru_cache
from typing import Final

from core.cities.model.terms import Kind
from core.cities.view.schema import CardView
from core.text.english import capital
from tui.cities.terminal.theme import colour_style
from tui.terminal.widgets.canvas import Spot
from tui.terminal.widgets.symbols import with_symbols
from tui.terminal.widgets.tiles import Tile

KIND_MARKS: Final[dict[str, str]] = {
    Kind.INSTANT: "»",
    Kind.ACTION: "↻",
    Kind.PERMANENT: "∞",
    Kind.PRODUCTION: "⌂",
    Kind.SCORING: "Ω",
}


@lru_cache(maxsize=1024)
def card_tile(card: CardView, in_play: bool = False) -> Tile:
    """Once a card is in play, its colour and its cost no longer matter."""
    letter = f"{card.colour[0].upper()} " if card.colour and not in_play else ""
    if in_play:
        badge = "" if card.kind is not Kind.ACTION else "used" if card.used else "ready"
    else:
        badge = f"{card.cost}¢" if card.cost else ""
    return Tile(
        Spot("card", card.number),
        card.name,
        with_symbols(capital(card.text)),
        " ".join(filter(None, [card.colour, card.kind])),
        colour_style(card.colour),
        dim=card.used,
        mark=letter + KIND_MARKS[card.kind],
        motif=card.motif,
        short=with_symbols(card.short),
        badge=badge,
        flavour=card.flavour,
    )
