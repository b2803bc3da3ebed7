"""The text of cards, tiles and contracts. It is generated, so it can't disagree with the effect."""

import re
from typing import Final

from core.cities.model.components import Ability, Card, Contract, Metropolis
from core.cities.model.effects import Effect, Either
from core.cities.model.terms import (
    Kind,
    Occasion,
    space_at,
)
from core.cities.text.effect_text import effect_text, short_text
from core.cities.text.phrases import (
    GOODS_NAMES,
    goods_text,
    needs_text,
    pieces_name,
    short_goods_text,
)
from core.text import marks
from core.text.english import capital, one, ordinal

_ABBREVIATIONS: Final = {
    "metropolises": "metros",
    "metropolis": "metro",
    "structure": "piece",
    "building": "bldg",
    "upgraded ": "↑",
    "symbiotic": "sym",
    "production": "prod.",
    "permanent": "perm.",
    "different ": "",
    "resources": "kinds",
}


def _permanent(card: Card) -> str:
    ability = card.ability
    if ability.hand:
        return f"your hand limit is {ability.hand} higher"
    if ability.occasion is None:
        return f"{pieces_name(ability.pieces)[1]} cost you {goods_text(ability.discount)} less"
    return f"{_trigger(ability)}: {effect_text(card.effect)}"


def _trigger(ability: Ability) -> str:
    if ability.occasion is Occasion.TURN:
        return "once a turn, before the slot"
    if ability.nth_in_turn:
        return f"the {ordinal(ability.nth_in_turn)} time in a turn that {_occasion(ability)}"
    return f"whenever {_occasion(ability)}"


def _occasion(ability: Ability) -> str:
    assert ability.occasion is not None
    name = pieces_name(ability.pieces) if ability.pieces else ("piece", "pieces")
    piece = one(name[0])
    if ability.nth_at_city:
        piece = f"the {ordinal(ability.nth_at_city)} {name[0]} at a connected city"
    slot = marks.slot(ability.slot) if ability.slot else f"a {ability.colour} slot"
    return {
        Occasion.BUILD: f"you build {piece}",
        Occasion.UPGRADE: f"you upgrade {piece}",
        Occasion.CONNECT_CITY: "you connect a city",
        Occasion.CONNECT_METROPOLIS: "you connect a metropolis",
        Occasion.SLOT: f"you use {slot}",
        Occasion.ADVANCE: "you advance",
        Occasion.PAIR: f"you complete an upgraded pair of {name[1]}",
        Occasion.MISMATCH: "your card doesn't match a coloured slot",
        Occasion.REACH: f"you reach space {space_at(ability.position)} of the track",
        Occasion.SLOT_GIVES: f"a slot gives you {GOODS_NAMES[ability.good][1]}",
        Occasion.TURN: "your turn comes",
    }[ability.occasion]


def short_card_text(card: Card) -> str:
    """For a line in a list, where a mark already shows the card's kind."""
    ability = card.ability
    if card.kind is not Kind.PERMANENT:
        return short_text(card.effect)
    if ability.hand:
        return f"hand limit +{ability.hand}"
    if ability.occasion is None:
        return f"{pieces_name(ability.pieces)[1]} cost {short_goods_text(ability.discount)} less"
    if ability.occasion is Occasion.TURN:
        return f"{short_text(card.effect)} once a turn"
    if ability.occasion is Occasion.MISMATCH:
        return f"{short_text(card.effect)} on a mismatch"
    occasion = (
        _occasion(ability).replace("a connected city", "a city").removesuffix(" of the track")
    )
    nth = f", {ordinal(ability.nth_in_turn)} time in a turn" if ability.nth_in_turn else ""
    if ", " in (effect := short_text(card.effect)):  # or else the "if" would seem to limit its end
        return f"if {occasion}{nth}: {effect}"
    return f"{effect} if {occasion}{nth}"


def _as_production(effect: Effect) -> str:
    return effect_text(effect).replace("gain ", "produce ")


def _as_scoring(effect: Effect) -> str:
    """Nobody is asked which side of an `Either` scores."""
    best = " (the better counts)" if isinstance(effect, Either) else ""
    return effect_text(effect) + best


def card_text(card: Card) -> str:
    if card.kind is Kind.PERMANENT:
        return capital(_permanent(card))
    if card.kind is Kind.PRODUCTION:
        return capital(_as_production(card.effect))
    if card.kind is Kind.SCORING:
        text = _as_scoring(card.effect).replace("to gain", "for").removeprefix("gain ")
        return f"At the end: {text}"
    return capital(effect_text(card.effect))


def metropolis_text(tile: Metropolis) -> str:
    sentences = []
    if tile.connect:
        sentences.append(f"On connection: {effect_text(tile.connect)}.")
    if tile.production:
        sentences.append(f"Once connected: {_as_production(tile.production)}.")
    if tile.scoring:
        sentences.append(f"At the end, if both its tunnels are built: {_as_scoring(tile.scoring)}.")
    return " ".join(sentences)


def short_metropolis_text(tile: Metropolis) -> str:
    parts = ((tile.connect, "{} once"), (tile.production, "{} each era"), (tile.scoring, "{}"))
    return ", ".join(form.format(short_text(effect)) for effect, form in parts if effect)


def tiny_metropolis_text(tile: Metropolis) -> str:
    """For a margin. Once and each era get the signs of instant and production cards."""
    parts = ((tile.connect, "»"), (tile.production, "⌂"), (tile.scoring, ""))
    text = " ".join(sign + short_text(effect) for effect, sign in parts if effect)
    for word, short in _ABBREVIATIONS.items():
        text = text.replace(word, short)
    text = re.sub(r"([»⌂])(?=[A-Za-z]{7})", r"\1 ", text)  # a long word needs a line to itself
    return re.sub(r"\(max (\d+)×\)", r"max \1", text)


def contract_text(contract: Contract) -> str:
    return f"First to have {needs_text(contract.needs)}: {effect_text(contract.reward)}"
