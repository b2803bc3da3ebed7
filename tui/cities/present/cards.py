"""Describes cards, contracts and answers, wherever they lie."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Final

from core.cities.model.terms import Colour, Kind
from core.cities.view.schema import AnnexedView, CardView, ContractView, PlayerView
from core.text import marks
from core.text.english import capital
from tui.cities.present.situation import Situation
from tui.cities.present.stock import amount
from tui.parts.text import text_of
from tui.parts.things import Spot, Thing

Keys = Mapping[Spot, str]

KIND_MARKS: Final[dict[str, str]] = {
    Kind.INSTANT: "»",
    Kind.ACTION: "↻",
    Kind.PERMANENT: "∞",
    Kind.PRODUCTION: "⌂",
    Kind.SCORING: "Ω",
}
# Last come the Specials that have had their effect.
_ORDER_IN_PLAY: Final = (Kind.ACTION, Kind.PERMANENT, Kind.PRODUCTION, Kind.SCORING, Kind.INSTANT)


def tint_of(colour: Colour | None) -> str:
    return colour.value if colour else "muted"


@lru_cache(maxsize=1024)
def card_thing(card: CardView, in_play: bool = False) -> Thing:
    """Once a card is in play, its colour and its cost no longer matter."""
    letter = f"{card.colour[0].upper()} " if card.colour and not in_play else ""
    if in_play:
        badge = "" if card.kind is not Kind.ACTION else "used" if card.used else "ready"
    else:
        badge = amount(card.cost, "credits") if card.cost else ""
    return Thing(
        Spot("card", card.number),
        text_of(card.name),
        text_of(capital(card.marked("text"))),
        short=text_of(card.marked("short")),
        badge=text_of(badge),
        foot=text_of(" ".join(filter(None, [card.colour, card.kind]))),
        flavour=card.flavour,
        tint=tint_of(card.colour),
        mark=letter + KIND_MARKS[card.kind],
        kind=card.kind.value,
        motif=card.motif,
        dim=card.used,
    )


def annexed_kind(tile: AnnexedView) -> Kind:
    """The kind of card that it lies among."""
    return Kind.PRODUCTION if tile.produces else Kind.INSTANT


def _annexed_thing(tile: AnnexedView) -> Thing:
    return Thing(
        Spot("annexed", tile.name),
        text_of(tile.name),
        text_of(tile.marked("text")),
        short=text_of(tile.marked("short")),
        foot=text_of(annexed_kind(tile)),
        flavour=tile.flavour,
        tint=tint_of(None),
        mark=KIND_MARKS[annexed_kind(tile)],
        kind=annexed_kind(tile).value,
        motif="metropolis",
    )


def hand(situation: Situation, keys: Keys) -> tuple[Thing, ...]:
    """The cards lie in the order of their keys."""
    picker, things = situation.picker, map(card_thing, situation.view.hand)
    keyed = situation.marking or picker.topic in ("play", "discard")
    on_a_slot = picker.held is not None and picker.held.kind == "slot"
    targets, found = picker.targets() if on_a_slot else [], []
    for thing in sorted(things, key=lambda thing: keys.get(thing.spot, "~")):
        key = keys.get(thing.spot, "") if keyed else ""
        if picker.topic is None and thing.spot.name in situation.marked:
            found.append(replace(thing, key=key, dim=True, badge=text_of("✗ to discard")))
        else:
            dim = on_a_slot and thing.spot not in targets
            found.append(replace(thing, key=key, dim=dim, held=thing.spot == picker.held))
    return tuple(found)


def in_play(player: PlayerView) -> list[Thing]:
    things = [(card.kind, card_thing(card, in_play=True)) for card in player.cards]
    things += [(annexed_kind(tile), _annexed_thing(tile)) for tile in player.annexed]
    return [thing for _, thing in sorted(things, key=lambda pair: _ORDER_IN_PLAY.index(pair[0]))]


def listed_with_keys(things: list[Thing], keys: Keys) -> tuple[Thing, ...]:
    return tuple(replace(thing, foot=(), key=keys.get(thing.spot, "")) for thing in things)


def specials(situation: Situation) -> list[Thing]:
    """Those that are face up and the top of the deck, or else those that were just turned up."""
    view = situation.view
    turned_up = view.decision.cards if view.decision else []
    on_show = [*filter(None, [view.top_special]), *view.face_up_specials]
    return [card_thing(card) for card in turned_up or on_show]


def contract_thing(contract: ContractView, situation: Situation) -> Thing:
    """Its short text says who has won it, or how far the shown player has got."""
    spot, name = Spot("contract", contract.name), text_of(contract.name)
    thing = Thing(spot, name, text_of(contract.marked("text")))
    if contract.holder is not None:
        won = situation.people.say(f"won by {marks.seat(contract.holder)}")
        return replace(thing, short=won, dim=True)
    progress = text_of(contract.marked("progress", situation.shown))
    return replace(thing, tint="accent", short=progress, badge=text_of(contract.marked("reward")))


def contracts(situation: Situation) -> tuple[Thing, ...]:
    things = [contract_thing(contract, situation) for contract in situation.view.contracts]
    return tuple(replace(thing, text=thing.short) for thing in things)


def choices(situation: Situation, keys: Keys) -> tuple[Thing, ...]:
    """The answers, and then the action cards that can't be used, each with the reason."""
    picker, decision, found = situation.picker, situation.view.decision, []
    for spot in picker.answers():
        if spot.kind == "card":
            thing = _offered_card(situation, spot)
        else:
            choice = picker.leading_from(spot)[0]
            about_held = picker.held == Spot("card", -1 if choice.card is None else choice.card)
            text = choice.marked("title" if about_held or not choice.detail else "detail")
            thing = Thing(spot, text_of(choice.marked("label")), text_of(text))
        found.append(replace(thing, key=keys.get(spot, "")))
    for spot in picker.closed_cards() if decision else ():
        assert decision is not None
        reason = text_of(f"Not now: {decision.marked('closed_cards', spot.name)}")
        thing = _offered_card(situation, spot)
        found.append(replace(thing, text=reason, short=(), flavour="", dim=True))
    return tuple(found)


def _offered_card(situation: Situation, spot: Spot) -> Thing:
    view, card = situation.view, situation.picker.cards[int(spot.name)]
    return card_thing(card, in_play=card in view.players[view.seat or 0].cards)
