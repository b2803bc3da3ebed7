"""The text of cards, tiles and contracts. It is generated, so it can't disagree with the effect."""

from core.cities.model.components import Ability, Card, Contract, Metropolis
from core.cities.model.effects import Effect
from core.cities.model.terms import (
    Kind,
    Occasion,
)
from core.cities.text.effect_text import effect_text, short_text
from core.cities.text.phrases import goods_text, needs_text, pieces_name, short_goods_text
from core.english import capital, one


def _permanent(card: Card) -> str:
    ability = card.ability
    if ability.hand:
        return f"your hand limit is {ability.hand} higher"
    if ability.occasion is None:
        return f"{pieces_name(ability.pieces)[1]} cost you {goods_text(ability.discount)} less"
    return f"whenever you {_occasion(ability)}: {effect_text(card.effect)}"


def _occasion(ability: Ability) -> str:
    assert ability.occasion is not None
    piece = one(pieces_name(ability.pieces)[0]) if ability.pieces else ""
    return {
        Occasion.BUILD: f"build {piece}",
        Occasion.UPGRADE: f"upgrade {piece}",
        Occasion.CONNECT_CITY: "connect a city",
        Occasion.CONNECT_METROPOLIS: "connect a metropolis",
        Occasion.SLOT: f"use a {ability.colour} slot",
        Occasion.ADVANCE: "advance",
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
    return f"{short_text(card.effect)} if you {_occasion(ability)}"


def _as_production(effect: Effect) -> str:
    return effect_text(effect).replace("gain ", "produce ")


def card_text(card: Card) -> str:
    if card.kind is Kind.PERMANENT:
        return capital(_permanent(card))
    if card.kind is Kind.PRODUCTION:
        return capital(_as_production(card.effect))
    if card.kind is Kind.SCORING:
        text = effect_text(card.effect).replace("to gain", "for").removeprefix("gain ")
        return f"At the end: {text}"
    return capital(effect_text(card.effect))


def metropolis_text(tile: Metropolis) -> str:
    sentences = []
    if tile.connect:
        sentences.append(f"On connection: {effect_text(tile.connect)}.")
    if tile.production:
        sentences.append(f"Once connected: {_as_production(tile.production)}.")
    if tile.scoring:
        sentences.append(f"At the end, if both its tunnels are built: {effect_text(tile.scoring)}.")
    return " ".join(sentences)


def short_metropolis_text(tile: Metropolis) -> str:
    parts = ((tile.connect, "{} once"), (tile.production, "{} each era"), (tile.scoring, "{}"))
    return ", ".join(form.format(short_text(effect)) for effect, form in parts if effect)


def contract_text(contract: Contract) -> str:
    return f"First to have {needs_text(contract.needs)}: {effect_text(contract.reward)}"
