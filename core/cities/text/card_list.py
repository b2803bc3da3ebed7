"""Lists the cards, tiles and slots of a pack, for the card browser."""

from core.cities.model.components import Card, Components, Slot
from core.cities.text import card_text, log_text
from core.cities.text.effect_text import effect_text
from core.cities.text.motifs import card_motif
from core.text.english import capital
from core.views import CardGroup, CardInfo


def card_groups(components: Components) -> list[CardGroup]:
    def cards(indexes: tuple[int, ...]) -> list[CardInfo]:
        return [_card(components.cards[index]) for index in indexes]

    eras = zip(log_text.ERAS, components.eras, strict=True)
    tiles = [
        CardInfo(
            name=t.name,
            text=card_text.metropolis_text(t),
            kind=f"{colour} metropolis",
            tint=colour,
            motif="metropolis",
            flavour=t.flavour,
        )
        for t in components.metropolises
        for colour in ["brown" if t.scoring else "blue"]
    ]
    contracts = [
        CardInfo(name=c.name, text=card_text.contract_text(c), flavour=c.flavour)
        for c in components.contracts
    ]
    slots = [
        CardInfo(
            name=capital(slot.name),
            text=capital(effect_text(slot.effect)),
            kind=_side(slot),
            tint=slot.colour or "",
        )
        for slot in components.slots
    ]
    return [
        *[CardGroup.of(f"Era {era} cards", cards(deck)) for era, deck in eras],
        CardGroup.of("Specials", cards(components.top_specials + components.deck_specials)),
        CardGroup.of("Starting card", cards((0,))),
        *(
            [CardGroup.of("Assistants to draft", cards(components.draft))]
            if components.draft
            else []
        ),
        CardGroup.of("Metropolises", tiles),
        CardGroup.of("Contracts", contracts),
        CardGroup.of("Slots", slots),
    ]


def _side(slot: Slot) -> str:
    if slot.large_side_only:
        return "3 or 4 players"
    return "1 or 2 players" if slot.small_side_only else ""


def _card(card: Card) -> CardInfo:
    text = (f"Cost {card.cost}. " if card.cost else "") + card_text.card_text(card)
    kind = " ".join(filter(None, [card.colour, card.kind]))
    return CardInfo(
        name=card.name,
        text=text,
        kind=kind,
        card_kind=card.kind,
        tint=card.colour or "",
        motif=card_motif(card),
        flavour=card.flavour,
    )
