"""Removes every choice that would leave the turn's slot with no part that can be done.

It plays ahead on a copy, up to where the slot begins. Nothing hidden can change the answer, since a
card that is drawn during a turn can't be played in it.
"""

from typing import Final

from core.cards import NO_CARD
from core.cities.model.board import ONE_CITY, SITES_PER_CITY
from core.cities.model.moves import Verb, decode, encode
from core.cities.model.state import Player, State, Step
from core.cities.model.terms import CLONING_FEE, TUNNEL, Occasion
from core.cities.rules import gains, steps
from core.cities.rules.effect_rules import can_invoke
from core.cities.rules.turn import matches, open_slots
from core.seats import NOBODY

# Positions tried for one choice before it counts as a dead end. Giving up is safe: it only
# withholds a choice, and a way that was found is found again, sooner, from each later step.
_MAX_POSITIONS: Final = 2000

# These moves spend nothing before the next decision, at which the player can still stop.
_HARMLESS: Final = (Verb.DONE, Verb.CARD_FIRST, Verb.SLOT_FIRST, Verb.SKIP_CARD, Verb.GAIN)


def plays(state: State) -> list[int]:
    """The moves of a card and a slot after which the turn can be finished."""
    cards = state.player().hand or (NO_CARD,)
    paid: State | None = None
    moves = []
    for slot in open_slots(state):
        free = state.holders[slot] == NOBODY
        if free or state.components.slots[slot].effect.sure:
            usable = _usable(state, slot)
        else:
            paid = paid or after_fee(state)
            usable = _usable(paid, slot)
        for card in cards:
            move = encode(Verb.PLAY if free else Verb.CLONE, card, slot)
            if usable or (_may_get_help(state, card, slot) and _can_reach_slot(state, move)):
                moves.append(move)
    return moves


def after_fee(state: State) -> State:
    """The position once the active player has paid for cloning."""
    paid = state.copy(keep_log=False)
    gains.add(paid.player(), CLONING_FEE, -1)
    return paid


def _may_get_help(state: State, card: int, slot: int) -> bool:
    components = state.components
    for index in state.player().permanents:
        ability = components.cards[index].ability
        if ability.occasion is Occasion.SLOT and ability.colour is components.slots[slot].colour:
            return True
    return matches(components, card, slot)


def finishable(state: State, moves: list[int]) -> list[int]:
    """Those of the moves, offered before the slot has begun, that leave it usable."""
    if state.components.slots[state.slot].effect.sure:
        return moves
    usable = _usable(state, state.slot)
    return [
        m for m in moves if (usable and decode(m).verb in _HARMLESS) or _can_reach_slot(state, m)
    ]


def _usable(state: State, index: int) -> bool:
    slot = state.components.slots[index]
    return can_invoke(state, slot.effect, slot.cause, ())


def _can_reach_slot(state: State, first: int) -> bool:
    pending = [(state, first)]
    for _ in range(_MAX_POSITIONS):
        if not pending:
            break
        before, move = pending.pop()
        shared = before is state or (len(pending) > 0 and pending[-1][0] is before)
        after = before.copy(keep_log=False) if shared else before
        steps.answer(after, move)
        if moves := steps.run(after, stop=Step.SLOT):
            pending += [(after, move) for move in _worth_trying(after, moves)]
        elif _usable(after, after.slot):
            return True
    return False


def _worth_trying(state: State, moves: list[int]) -> list[int]:
    """One move of each group of equivalent ones. Stopping comes last, and so is tried first."""
    if state.stack[-1].step is Step.ORDER:
        return [encode(Verb.CARD_FIRST)]  # whatever it costs can still be declined
    by_key: dict[int, int] = {}
    for move in moves:
        by_key.setdefault(_equivalence_key(state.player(), move), move)
    return list(by_key.values())


def _equivalence_key(player: Player, move: int) -> int:
    """A key that is equal for moves whose sites would help the slot equally."""
    decoded = decode(move)
    verb, piece, site, node = decoded.verb, decoded.piece, decoded.site, decoded.node
    city = site // SITES_PER_CITY
    if verb is Verb.UPGRADE:
        # An upgrade can only help by what is counted, and a pair needs two of a kind at a city.
        same_kind = player.built[piece] >> city * SITES_PER_CITY & ONE_CITY
        counted = player.connected() >> city & 1
        alike = piece == TUNNEL or not counted
        return encode(
            verb, piece, 0 if alike else 2 + city if same_kind & same_kind - 1 else 1, node
        )
    if verb is Verb.BUILD and piece > TUNNEL and not player.board.sites[piece].marked >> site & 1:
        # Unmarked building sites are alike wherever there is no city yet.
        return -encode(verb, piece, 1 + city if player.cities() >> city & 1 else 0, node)
    return move
