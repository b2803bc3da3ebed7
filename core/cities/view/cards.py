"""A card or a metropolis, as a seat sees it."""

from functools import lru_cache

from core.cities.model.board import METROPOLIS_NAMES
from core.cities.model.components import Components, Metropolis
from core.cities.text import card_text
from core.cities.text.motifs import card_motif
from core.cities.view.schema import AnnexedView, CardView, MetropolisView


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


def annexed_view(components: Components, index: int) -> AnnexedView:
    tile = components.metropolises[index]
    return AnnexedView(
        name=tile.name,
        text=card_text.metropolis_text(tile),
        short=card_text.short_metropolis_text(tile),
        produces=tile.production is not None,
        flavour=tile.flavour,
    )


@lru_cache(maxsize=512)
def metropolis_view(tile: Metropolis, place: int, connected: bool) -> MetropolisView:
    return MetropolisView(
        place=METROPOLIS_NAMES[place],
        name=tile.name,
        text=card_text.metropolis_text(tile),
        connected=connected,
        short=card_text.short_metropolis_text(tile),
        tiny=card_text.tiny_metropolis_text(tile),
        flavour=tile.flavour,
    )
