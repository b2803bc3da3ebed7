"""Lists the cards of a pack, for the card browser."""

from core.text import marks
from core.text.english import capital, number
from core.undermined.model.components import Components
from core.undermined.text import card_text
from core.undermined.text.motifs import event_motif, item_motif
from core.views import CardGroup, CardInfo


def card_groups(components: Components) -> list[CardGroup]:
    flavours = components.flavours
    treasures = [
        CardInfo(
            name=find.name,
            text=card_text.treasure_text(find),
            kind="treasure",
            card_kind="treasure",
            tint="treasure",
            motif="gem",
            flavour=flavours[card],
        )
        for card, find in components.treasures.items()
    ]
    perils = [
        CardInfo(
            name=peril.name,
            text=card_text.peril_text(peril),
            kind="peril",
            card_kind="peril",
            tint="peril",
            motif="skull",
            flavour=flavours[card],
        )
        for card, peril in components.perils.items()
    ]
    rocks = [
        CardInfo(
            name=f"Hardness {rock.hardness}",
            text=capital(card_text.reward_text(rock)),
            kind="gold rock" if rock.gold else "white rock",
            tint="rock",
            flavour=flavours[card],
        )
        for card, rock in components.rocks.items()
    ]
    return [
        CardGroup.of("Starting items", [_item(components, card) for card in components.kits[0]]),
        CardGroup.of("Shop items", [_item(components, card) for card in components.stock]),
        CardGroup.of("Events", [_event(components, card) for card in components.events]),
        CardGroup.of("Treasures", treasures),
        CardGroup.of("Perils", perils),
        CardGroup.of("Rocks", rocks),
    ]


def _item(components: Components, card: int) -> CardInfo:
    item = components.items[card]
    text = card_text.item_text(item) + (
        f", {number(item.uses, card_text.USE)}" if item.uses else ""
    )
    kind = item.kind if item.fixed else f"{marks.dollars(item.price)} {item.kind}"
    return CardInfo(
        name=item.name,
        text=text,
        kind=kind,
        card_kind=card_text.ITEM_KINDS[item.kind],
        tint=item.kind,
        motif=item_motif(item),
        flavour=components.flavours[card],
    )


def _event(components: Components, card: int) -> CardInfo:
    event = components.events[card]
    text = card_text.event_text(event)
    return CardInfo(
        name=event.name,
        text=text,
        kind=card_text.moment_text(event),
        card_kind="event",
        tint="event",
        motif=event_motif(event),
        flavour=components.flavours[card],
    )
