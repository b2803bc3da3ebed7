"""All that is in a pack, in words."""

from core.undermined import wording
from core.undermined.components import Components, Event, Item
from core.views import Leaf, Shelf
from core.words import capital, number


def shelves(box: Components) -> list[Shelf]:
    treasures = [
        Leaf(name=find.name, text=wording.treasure_text(find), kind="treasure", tint="treasure")
        for find in box.treasures.values()
    ]
    perils = [
        Leaf(name=peril.name, text=wording.peril_text(peril), kind="peril", tint="peril")
        for peril in box.perils.values()
    ]
    rocks = [
        Leaf(
            name=f"Hardness {rock.hardness}",
            text=capital(wording.reward_text(rock)),
            kind="gold rock" if rock.gold else "white rock",
            tint="rock",
        )
        for rock in box.rocks.values()
    ]
    return [
        Shelf.of("Starting items", [_item(box.items[card]) for card in box.kits[0]]),
        Shelf.of("Shop items", [_item(box.items[card]) for card in box.stock]),
        Shelf.of("Events", list(map(_event, box.events.values()))),
        Shelf.of("Treasures", treasures),
        Shelf.of("Perils", perils),
        Shelf.of("Rocks", rocks),
    ]


def _item(item: Item) -> Leaf:
    text = wording.item_text(item) + (f", {number(item.uses, wording.USE)}" if item.uses else "")
    kind = f"${item.price} " * (not item.fixed) + item.kind
    return Leaf(name=item.name, text=text, kind=kind, tint=item.kind)


def _event(event: Event) -> Leaf:
    text = wording.event_text(event)
    return Leaf(name=event.name, text=text, kind=wording.moment_text(event), tint="event")
