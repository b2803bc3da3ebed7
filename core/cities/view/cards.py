"""A card as a seat sees it."""

from functools import lru_cache
from typing import Final

from core.cities.model.components import Components
from core.cities.model.terms import Kind
from core.cities.text import card_text
from core.cities.text.motifs import card_motif
from core.cities.view.schema import CardView

_FIRST_TILE_NUMBER: Final = 10_000  # above every card's


@lru_cache(maxsize=2048)
def card_view(components: Components, index: int, used: bool = False) -> CardView:
    card = components.cards[index]
    return CardView(
        number=card.number,
        name=card.name,
        colour=card.colour,
        kind=card.kind,
        text=card_text.card_text(card),
        cost=card.cost,
        used=used,
        short=card_text.short_card_text(card),
        motif=card_motif(card),
        flavour=card.flavour,
    )


def tile_view(components: Components, index: int) -> CardView:
    """A metropolis that has no place on a board lies among the cards."""
    tile = components.metropolises[index]
    return CardView(
        number=_FIRST_TILE_NUMBER + index,
        name=tile.name,
        colour=None,
        kind=Kind.PRODUCTION if tile.production else Kind.INSTANT,
        text=card_text.metropolis_text(tile),
        short=card_text.short_metropolis_text(tile),
        motif="metropolis",
        flavour=tile.flavour,
    )
