"""Puts cards and deals into words. Cards have no written text, so text and effect can't differ."""

from collections.abc import Collection, Mapping
from typing import Final

from core.text import marks
from core.text.english import capital, listed, number
from core.undermined.model.components import Components, Effect, Event, Item, Peril, Rock, Treasure
from core.undermined.model.terms import (
    Aim,
    Deal,
    ItemKind,
    Moment,
    Only,
    Op,
    Pledge,
    Promise,
    Trait,
)

USE: Final = ("use", "uses")
EVENT: Final = ("Event", "Events")
_PROMISE: Final = "a promise of "
_YOU: Final = "you"
ITEM_KINDS: Final = {
    ItemKind.TOOL: "tool",
    ItemKind.EXPLOSIVE: "explosive",
    ItemKind.EQUIPMENT: "equipment",
    ItemKind.TREASURE: "treasure item",
}
_DIE: Final = ("extra die", "extra dice")

# In these templates, {n} is the amount, and {s} is a verb's ending when its subject isn't "you".
_TRAITS: Final = {
    Trait.BONUS: "{n:+} to rolls",
    Trait.BLAST: "{n:+} to blasts",
    Trait.INCOME: "{money} each turn",
    Trait.FINDER: "{money} per rock mined",
    Trait.DISCOUNT: "items cost {dollars} {less}",
    Trait.SLOTS: "{n:+} item limit",
    Trait.UPKEEP: "{cost} at each turn's end",
    Trait.SHUNNED: "can't ask for help",
    Trait.PROTECTS: "stops a peril",
}
_PERSONAL: Final = {
    Op.GAIN: "gain{s} {dollars}",
    Op.PAY: "pay{s} {dollars}",
    Op.PAY_YOU: "pay{s} {you} {dollars}",
    Op.PAY_HALF: "lose{s} half {their} dollars",
    Op.DRAW: "draw{s} {events}",
    Op.DISCARD: "discard{s} {events}",
    Op.LOSE_ITEM: "give{s} up an item",
    Op.LOSE_TREASURE: "give{s} up a treasure",
    Op.WEAR: "lose{s} {uses} on each tool",
    Op.SHIELD: "escape{s} it",
    Op.SPREAD: "suffer{s} it too",
}
_IMPERSONAL: Final = {
    Op.REPAIR: "add {uses} to one of {yours} items",
    Op.PAWN: "sell an item for half its price",
    Op.BURY: "put the top rock at the bottom",
    Op.RESTOCK: "replace the shop's cards",
    Op.MODIFY: "{n:+} to the roll",
    Op.EXTRA_DIE: "{miner_rolls} {dice}",
    Op.REROLL: "{miner_rolls} again",
    Op.CANCEL: "cancel it",
    Op.CLEAR: "end an ongoing Event",
}
_SUBJECTS: Final = {
    Aim.OTHER: "another player",
    Aim.ANYONE: "any player",
    Aim.OTHERS: "everyone else",
    Aim.LEADER: "a leading rival",
    Aim.MINER: "the miner",
    Aim.HIT: "one victim",
    Aim.UNHIT: "another player",
    Aim.AUTHOR: "its player",
}


def _money(dollars: int) -> str:
    return marks.dollars(abs(dollars), "+" if dollars > 0 else "-")


def _traits(traits: Mapping[Trait, int]) -> list[str]:
    return [
        _TRAITS[trait].format(
            n=n,
            dollars=marks.dollars(abs(n)),
            money=_money(n),
            cost=_money(-n),
            less="less" if n > 0 else "more",
        )
        for trait, n in traits.items()
    ]


def _effect(effect: Effect, subject: str, player: str = _YOU, mining: bool = False) -> str:
    """`subject` is whom it acts on, and `player` who plays the card. Without one it is an order.

    `mining` is for a reader who is the miner.
    """
    n, third_person = effect.amount, subject not in ("", _YOU)
    text = (_PERSONAL.get(effect.op) or _IMPERSONAL[effect.op]).format(
        n=n,
        dollars=marks.dollars(n),
        s="s" if third_person else "",
        their="their" if third_person else "your",
        you=player,
        yours="your" if player == _YOU else "their",
        events=number(n, EVENT),
        uses=number(n, USE),
        dice=number(n, _DIE),
        miner_rolls="you roll" if mining else "the miner rolls",
    )
    return f"{subject} {text}" if subject and effect.op in _PERSONAL else text


def who(seat: int, reader: int | None) -> str:
    return _YOU if seat == reader else marks.seat(seat)


def card_name(components: Components, card: int) -> str:
    return marks.card(components.names[card], card)


def with_points(components: Components, card: int) -> str:
    """A card's name, and its points if it has any."""
    scoring = components.treasures.get(card) or components.items.get(card)
    points = f" ({marks.points(scoring.points)})" if scoring and scoring.points else ""
    return card_name(components, card) + points


def item_text(item: Item, in_full: bool = False) -> str:
    """An item's text, without its uses, which change. In full, it says what a tool adds to."""
    if item.kind is ItemKind.TREASURE:
        return marks.points(item.points)
    if item.kind is ItemKind.EQUIPMENT:
        return capital(", ".join(_traits(item.traits)))
    to_what = " to the roll" if in_full and item.kind is ItemKind.TOOL and item.bonus >= 0 else ""
    parts = [f"{item.bonus:+}{to_what}"] if item.bonus or not item.dice else []
    if item.dice:
        parts.append(number(item.dice, _DIE))
    text = ", ".join(parts)
    if item.kind is ItemKind.EXPLOSIVE:
        text += " blast"
    return f"{text}, {marks.dollars(item.fee)} a use" if item.fee else text


def treasure_text(treasure: Treasure) -> str:
    return f"{marks.points(treasure.points)}, worth {marks.dollars(treasure.value)}"


def peril_text(peril: Peril) -> str:
    return capital(listed([_effect(effect, "") for effect in peril.effects]))


def reward_text(rock: Rock) -> str:
    finds = [number(rock.reveals, ("find", "finds"))] if rock.reveals else []
    dollars = [marks.dollars(rock.dollars)] if rock.dollars else []
    return listed(dollars + finds) or "nothing"


def lasting_text(event: Event) -> str:
    text = listed(_traits(event.traits))
    return f"{text}, until a roll of doubles" if event.until_doubles else text


def event_text(event: Event) -> str:
    """As on the card, which speaks to its player."""
    subject = _SUBJECTS.get(event.aim, "")
    if event.traits:
        return f"Ongoing, on {subject or _YOU}: {lasting_text(event)}"
    own = _YOU if subject else ""
    return capital("; ".join(_effect(e, own if e.on_you else subject) for e in event.effects))


def played_text(event: Event, seat: int, aim: int, reader: int | None) -> str:
    """What an Event does once a seat has played it, from the reader's side."""
    if event.traits:
        return f"from now on, {lasting_text(event)}"
    player = subject = who(seat, reader)
    if event.aim is Aim.OTHERS:
        subject = _SUBJECTS[event.aim]
    elif event.aim not in (Aim.ITEM, Aim.ONGOING):
        subject = who(aim, reader)
    mining = event.aim is Aim.MINER and aim == reader
    return "; ".join(
        _effect(e, player if e.on_you else subject, player, mining) for e in event.effects
    )


def moment_text(event: Event) -> str:
    whose = "a rival's" if Only.RIVAL in event.only else "any"
    going = "good " if Only.SUCCEEDING in event.only else ""
    if Only.FAILING in event.only:
        going += "failed "
    return {
        Moment.TURN: "on your turn",
        Moment.BEFORE_ROLL: f"before {whose} roll",
        Moment.AFTER_ROLL: f"after {whose} {going}roll",
        Moment.PERIL: f"at {whose} peril",
        Moment.ANSWER: "at an Event on you" if Only.AIMED_AT_YOU in event.only else "at an Event",
    }[event.moment]


def card_text(components: Components, card: int) -> str:
    if card in components.items:
        return item_text(components.items[card])
    if card in components.events:
        return event_text(components.events[card])
    if card in components.treasures:
        return treasure_text(components.treasures[card])
    return peril_text(components.perils[card])


def promise_text(promise: Promise) -> str:
    """What is promised, to follow "a promise of"."""
    return {
        Pledge.SHARE: f"{marks.dollars(promise.dollars)} on success",
        Pledge.HELP: "free help next time",
        Pledge.EVENT: "an Event for the next roll",
    }[promise.what]


def side_text(
    components: Components,
    deal: Deal,
    seat: int,
    active_gives: Collection[int],
    empty: str = "nothing",
) -> str:
    """What one of the two puts into a deal."""
    active = seat != deal.other
    dollars = deal.dollars if active else -deal.dollars
    parts = [marks.dollars(dollars)] if dollars > 0 else []
    parts += [
        card_name(components, card) for card in deal.items if (card in active_gives) == active
    ]
    if deal.help and not active:
        parts.append("help now")
    for promise in (each for each in deal.promises if each.by == seat):
        parts.append(_PROMISE + promise_text(promise))
    return listed(parts) or empty


def price_label(components: Components, offer: Deal, miner: int, reader: int | None) -> str:
    """What the miner is asked for help, in a few words."""
    if not offer.promises:
        return side_text(components, offer, miner, offer.items, empty="free")
    promise = offer.promises[0]
    owed = {Pledge.HELP: "help", Pledge.EVENT: "an Event"}.get(promise.what, promise_text(promise))
    return f"you'll owe {owed}" if reader == miner else f"to be owed {owed}"


def aim_text(components: Components, event: Event, seat: int, aim: int) -> str:
    """` on player 2`, or nothing where the card leaves no doubt."""
    if event.aim in (Aim.ITEM, Aim.ONGOING):
        return f" on {card_name(components, aim)}"
    return "" if aim == seat or event.aim is Aim.AUTHOR else f" on {marks.seat(aim)}"
