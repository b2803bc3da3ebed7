"""What a picture of a card should show. It follows from the card's data, so packs get one too."""

from typing import Final

from core.undermined.model.components import Components, Event, Item
from core.undermined.model.terms import ItemKind, Op, Trait

_TRAITS: Final = {
    Trait.PROTECTS: "helmet",
    Trait.BLAST: "dynamite",
    Trait.FINDER: "cart",
    Trait.SLOTS: "cart",
    Trait.INCOME: "money",
    Trait.DISCOUNT: "money",
    Trait.UPKEEP: "revolver",
    Trait.SHUNNED: "skull",
}
_OPS: Final = {
    "money": (Op.GAIN, Op.PAWN),
    "revolver": (Op.PAY, Op.PAY_YOU, Op.PAY_HALF, Op.LOSE_ITEM, Op.LOSE_TREASURE, Op.WEAR),
    "dice": (Op.MODIFY, Op.EXTRA_DIE, Op.REROLL),
    "helmet": (Op.SHIELD,),
    "badge": (Op.CANCEL, Op.CLEAR),
    "skull": (Op.SPREAD,),
    "pick": (Op.REPAIR, Op.BURY),
}


def card_motif(components: Components, card: int) -> str:
    if item := components.items.get(card):
        return item_motif(item)
    if event := components.events.get(card):
        return event_motif(event)
    return "gem" if card in components.treasures else "skull"


def item_motif(item: Item) -> str:
    if item.kind is ItemKind.EQUIPMENT:
        return _TRAITS.get(next(iter(item.traits)), "lantern")
    if item.kind is ItemKind.TOOL:
        return "drill" if item.fee or item.dice or item.bonus > 3 else "pick"
    return "dynamite" if item.kind is ItemKind.EXPLOSIVE else "gem"


def event_motif(event: Event) -> str:
    if event.traits:
        return _TRAITS.get(next(iter(event.traits)), "lantern")
    return next((motif for motif, ops in _OPS.items() if event.effects[0].op in ops), "cards")
