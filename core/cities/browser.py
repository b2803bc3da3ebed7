"""All that is in a pack, in words."""

from core.cities import narration, wording
from core.cities.components import Card, Components
from core.views import Leaf, Shelf
from core.words import capital


def shelves(box: Components) -> list[Shelf]:
    def cards(indexes: tuple[int, ...]) -> list[Leaf]:
        return [_card(box.cards[index]) for index in indexes]

    eras = zip(narration.ERAS, box.eras, strict=True)
    tiles = [
        Leaf(name=t.name, text=wording.metropolis_text(t), kind=f"{colour} metropolis", tint=colour)
        for t in box.metropolises
        for colour in ["brown" if t.scoring else "blue"]
    ]
    contracts = [Leaf(name=c.name, text=wording.contract_text(c)) for c in box.contracts]
    slots = [
        Leaf(
            name=capital(slot.name),
            text=capital(wording.effect_text(slot.effect)),
            kind="3 or 4 players" * slot.large_side_only,
            tint=slot.colour or "",
        )
        for slot in box.slots
    ]
    return [
        *[Shelf.of(f"Era {era} cards", cards(deck)) for era, deck in eras],
        Shelf.of("Specials", cards(box.top_specials + box.deck_specials)),
        Shelf.of("Starting card", cards((0,))),
        Shelf.of("Metropolises", tiles),
        Shelf.of("Contracts", contracts),
        Shelf.of("Slots", slots),
    ]


def _card(card: Card) -> Leaf:
    text = f"Cost {card.cost}. " * bool(card.cost) + wording.card_text(card)
    kind = " ".join(filter(None, [card.colour, card.kind]))
    return Leaf(name=card.name, text=text, kind=kind, tint=card.colour or "")
