"""Describes cards and answers, wherever they lie."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Final

from core.text import marks
from core.text.english import number
from core.undermined.view.schema import CardView, Choice
from tui.parts.text import text_of
from tui.parts.things import Spot, Thing
from tui.undermined.present.chances import chance_text, helpers, odds_of
from tui.undermined.present.picker import DEAL, is_favour
from tui.undermined.present.situation import Situation
from tui.undermined.present.table import Card

Keys = Mapping[Spot, str]  # of the things that can be chosen now

KIND_MARKS: Final = {
    "tool": "╤",
    "explosive": "*",
    "equipment": "∞",
    "treasure item": "★",
    "treasure": "♦",
    "peril": "!",
    "event": "»",
}
PASSIVE: Final = ("equipment", "treasure item")  # the kinds of item that are never chosen


def tint_of(card: CardView) -> str:
    return "treasure" if card.kind == "treasure item" else card.kind


def _wears(card: CardView) -> bool:
    return card.uses is not None and card.kind != "explosive"


def card_text(card: CardView, in_full: bool = False) -> str:
    """It is marked, and has the uses that are left."""
    text = card.marked("in_full" if in_full and card.in_full else "text")
    uses = number(card.uses or 0, ("use", "uses")) if _wears(card) else ""
    return ", ".join(filter(None, [text, uses]))


@lru_cache(maxsize=1024)
def card_thing(card: CardView, place: str = "card") -> Card:
    """`place` is the kind of its spot: a card that another player has is "held"."""
    tally = f"×{card.uses}" if _wears(card) else ""
    if card.points or card.kind == "treasure":
        tally = f"{marks.amount('★', 'points')}{card.points}"
    return Card(
        Spot(place, card.number),
        text_of(card.name),
        text_of(card_text(card, in_full=True)),
        short=text_of(card_text(card)),
        foot=text_of(card.moment or card.kind),
        flavour=card.flavour,
        tint=tint_of(card),
        mark=KIND_MARKS[card.kind],
        motif=card.motif,
        tally=text_of(tally),
    )


def shop(situation: Situation, keys: Keys) -> tuple[Thing, ...]:
    picker, found = situation.picker, list[Thing]()
    for place, card in enumerate(situation.view.shop):
        if card is None:
            found.append(Thing(Spot("empty", place), text_of("Sold out"), dim=True))
            continue
        thing, price = card_thing(card), text_of(marks.dollars(card.price or 0))
        dim = picker.topic == "menu" and thing.spot not in picker.targets()
        found.append(replace(thing, badge=price, dim=dim, key=keys.get(thing.spot, "")))
    return tuple(found)


def own(situation: Situation, cards: Iterable[CardView], keys: Keys) -> tuple[Card, ...]:
    view, picker, found = situation.view, situation.picker, []
    targets = picker.targets()
    for card in cards:
        spot, in_use = Spot("card", card.number), card.number == view.tool
        lit = view.reacting and spot in targets
        in_force = card.kind in PASSIVE or in_use or picker.in_passing
        found.append(
            replace(
                card_thing(card),
                badge=text_of("now!" if lit else _badge(situation, card)),
                key=keys.get(spot, ""),
                dim=bool(targets) and not (spot in targets or in_force),
                held=in_use or lit or spot == picker.held,
                lit=lit,
                in_use=in_use,
            )
        )
    return tuple(found)


def _badge(situation: Situation, card: CardView) -> str:
    if odds := odds_of(situation.view, card.number):
        return chance_text(odds, len(helpers(situation.view)))
    return marks.dollars(card.price or 0) if card.kind == "treasure" else ""


def answers(situation: Situation, keys: Keys) -> tuple[Thing, ...]:
    things = [_answer(situation, spot) for spot in situation.picker.answers()]
    return tuple(replace(thing, key=keys.get(thing.spot, "")) for thing in things)


def _answer(situation: Situation, spot: Spot) -> Thing:
    picker, say = situation.picker, situation.people.say
    choices = picker.leading_from(spot)
    choice = choices[0]
    if spot.kind == "card":
        return card_thing(picker.cards[int(spot.name)])
    if spot.kind == "group":
        return Thing(spot, text_of(f"{spot.name}…"), say("" if choice.form else _span(choices)))
    if picker.held == DEAL and choice.seat is not None:
        return Thing(
            spot, text_of(situation.people.names[choice.seat]), say(choice.marked("label"))
        )
    if picker.held is None or choice.risky:
        text = choice.marked("detail")
    else:
        text = choice.marked("title") if is_favour(picker.topic, choice) else ""
    return Thing(spot, say(choice.marked("label")), say(text))


def _span(choices: list[Choice]) -> str:
    """What a group has to offer."""
    first, last = choices[0].marked("label"), choices[-1].marked("label")
    priced = marks.fragments(last)[0].kind == "amount"
    return f"{first} to {last}" if priced and choices[1:] else f"{len(choices)} to pick from"
