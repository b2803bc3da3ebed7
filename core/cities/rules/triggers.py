"""Finds the active player's permanent cards that react to something, and puts them on the stack."""

from typing import Final

from core.cities.model.board import ONE_CITY, SITES_PER_CITY
from core.cities.model.components import Ability, Card, Slot
from core.cities.model.state import Frame, State, Step
from core.cities.model.terms import TUNNEL, Goods, Occasion

_NO_CARDS: Final[tuple[Card, ...]] = ()


def _waiting_for(state: State, occasion: Occasion) -> tuple[Card, ...]:
    """The newest comes first, so that the oldest ends up on top of the stack."""
    found = _NO_CARDS
    for index in state.player().permanents:
        card = state.components.cards[index]
        if card.ability.occasion is occasion:
            found = (card, *found)
    return found


def _set_off(state: State, card: Card) -> None:
    if card.ability.nth_in_turn:
        state.occasions += (card.cause.which,)
        if state.occasions.count(card.cause.which) != card.ability.nth_in_turn:
            return
    state.stack.append(Frame(Step.TRIGGER, card.cause, card.effect))


def awaits(state: State, occasion: Occasion) -> bool:
    return len(_waiting_for(state, occasion)) > 0


def on(state: State, occasion: Occasion) -> None:
    """For an occasion that has no details."""
    for card in _waiting_for(state, occasion):
        _set_off(state, card)


def on_build(state: State, piece: int, site: int) -> None:
    _on_piece(state, Occasion.BUILD, state.player().built, piece, site)


def on_upgrade(state: State, piece: int, site: int) -> None:
    upgraded = state.player().upgraded
    for card in _waiting_for(state, Occasion.PAIR) if piece > TUNNEL else _NO_CARDS:
        if piece in card.ability.pieces and _at_city(state, upgraded, (piece,), site) == 2:
            _set_off(state, card)
    _on_piece(state, Occasion.UPGRADE, upgraded, piece, site)


def _on_piece(state: State, occasion: Occasion, masks: list[int], piece: int, site: int) -> None:
    for card in _waiting_for(state, occasion):
        pieces, nth = card.ability.pieces, card.ability.nth_at_city
        if piece in pieces and (not nth or _at_city(state, masks, pieces, site) == nth):
            _set_off(state, card)


def _at_city(state: State, masks: list[int], pieces: tuple[int, ...], site: int) -> int:
    """How many of these buildings the masks have at a building site's city, if it is connected."""
    city = site // SITES_PER_CITY
    if not state.player().connected() >> city & 1:
        return 0
    return sum([(masks[piece] >> city * SITES_PER_CITY & ONE_CITY).bit_count() for piece in pieces])


def on_advance(state: State, start: int, end: int) -> None:
    """A space is reached in passing too."""
    for card in _waiting_for(state, Occasion.REACH):
        if start < card.ability.position <= end:
            _set_off(state, card)
    on(state, Occasion.ADVANCE)


def _is_about(ability: Ability, slot: Slot) -> bool:
    return ability.slot == slot.name if ability.slot else ability.colour is slot.colour


def on_slot(state: State, slot: Slot) -> None:
    for card in _waiting_for(state, Occasion.SLOT):
        if _is_about(card.ability, slot):
            _set_off(state, card)


def awaits_slot(state: State, slot: Slot) -> bool:
    """Whether using this slot, taken or borrowed, could set off a card."""
    return any(_is_about(card.ability, slot) for card in _waiting_for(state, Occasion.SLOT))


def on_gain_from_slot(state: State, amounts: Goods) -> None:
    for card in _waiting_for(state, Occasion.SLOT_GIVES):
        if amounts[card.ability.good]:
            _set_off(state, card)
