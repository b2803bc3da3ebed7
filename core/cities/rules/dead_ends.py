"""Removes every choice after which the turn can't be finished by the rules.

Such a choice leaves the turn's slot with no part that can be done, or the player unable to meet an
obligation (see `Frame.is_obligation`). To find out, the turn is played ahead on a copy. Nothing
hidden can change the answer, since a card that is drawn during a turn can't be played in it.
"""

from typing import Final

from core.cards import NO_CARD, Cards
from core.cities.model.board import ONE_CITY, SITES_PER_CITY
from core.cities.model.effects import All, Build, Effect, Either, Upgrade
from core.cities.model.moves import Verb, decode, encode
from core.cities.model.state import Frame, Player, State, Step
from core.cities.model.terms import (
    ACTION_LIMIT,
    CLONING_FEE,
    FARM,
    RULES,
    TUNNEL,
    Goods,
    Kind,
    Occasion,
)
from core.cities.rules import construction, gains, steps, triggers
from core.cities.rules.resolving import look_ahead
from core.cities.rules.resolving.effect_rules import EFFECT_RULES, Resolving, can_invoke
from core.cities.rules.turn import matches, mismatches, open_slots
from core.seats import NOBODY

# Positions tried for one choice before it counts as a dead end. Giving up is safe: it only
# withholds a choice, and a way that was found is found again, sooner, from each later step.
_MAX_POSITIONS: Final = 2000
_ALL: Final = -1
_ON_BUILDING: Final = (Occasion.BUILD, Occasion.UPGRADE, Occasion.PAIR)

_FREE_VERBS: Final = (Verb.DONE, Verb.CARD_FIRST, Verb.SLOT_FIRST, Verb.SKIP_CARD)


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
            paid = paid or gains.after_paying(state, CLONING_FEE)
            usable = _usable(paid, slot)
        verb = Verb.PLAY if free else Verb.CLONE
        for card in cards if usable else _enabling(state, cards, verb, slot):
            moves.append(encode(verb, card, slot))
    return moves


def _enabling(state: State, cards: Cards, verb: Verb, slot: int) -> Cards:
    """Those of the cards with which a slot that can't be used as things stand becomes usable."""
    components = state.components
    triggered = triggers.awaits_slot(state, components.slots[slot]) or triggers.awaits(
        state, Occasion.TURN
    )
    enabling = []
    for card in cards:
        if matches(components, card, slot):
            may_help = triggered or not _changes_nothing_for(state, card, slot)
        else:
            missed = mismatches(components, card, slot)
            may_help = triggered or (missed and triggers.awaits(state, Occasion.MISMATCH))
        if may_help and _can_finish(state, encode(verb, card, slot)):
            enabling.append(card)
    return tuple(enabling)


def _changes_nothing_for(state: State, index: int, slot: int) -> bool:
    """A card that acts only later can't help to build, unless it wins a contract."""
    card, effect = state.components.cards[index], state.components.slots[slot].effect
    if state.contracts or not _only_builds(effect):
        return False
    if card.kind is Kind.INSTANT:
        if not can_invoke(state, card.effect, card.cause, ()):
            return True
        most = card.effect.most_gained
        if most is None or _may_earn_by_building(state, card.effect):
            return False
        return not _usable_with(state, slot, most)
    if card.kind is Kind.ACTION:
        return len(state.player().actions) < ACTION_LIMIT  # else the one it replaces can be used
    if card.kind is Kind.PERMANENT and card.ability.occasion is None:
        return not _builds_any(effect, card.ability.pieces)  # which its discount is for
    return card.ability.occasion is not Occasion.TURN and card.ability.occasion is not Occasion.SLOT


def _may_earn_by_building(state: State, effect: Effect) -> bool:
    """Whether a site's bonus or a permanent card could add to what the effect gives."""
    if isinstance(effect, Build):
        player = state.player()
        sites = construction.open_sites(player, FARM, effect.expansion)
        if sites & player.board.sites[FARM].rewarding:
            return True
    if isinstance(effect, (Build, Upgrade)):
        return any(triggers.awaits(state, occasion) for occasion in _ON_BUILDING)
    return any(_may_earn_by_building(state, part) for part in effect.inside())


def _only_builds(effect: Effect) -> bool:
    if isinstance(effect, (All, Either)):
        return all(_only_builds(part) for part in effect.inside())
    return isinstance(effect, Build) and not effect.upgraded


def _builds_any(effect: Effect, pieces: tuple[int, ...]) -> bool:
    if isinstance(effect, Build):
        return any(piece in pieces for piece in effect.pieces)
    return any(_builds_any(part, pieces) for part in effect.inside())


def at_risk(state: State) -> bool:
    """Whether a move could be a dead end here."""
    return _slot_is_at_risk(state) or state.has_obligation()


def _slot_is_at_risk(state: State) -> bool:
    return state.slot_ahead and not state.components.slots[state.slot].effect.sure


def finishable(state: State, moves: list[int], enough: int = _ALL) -> list[int]:
    """Those of the moves that leave the turn's slot usable, and every obligation within reach.

    It stops looking once it has found `enough`. If there is none, all are allowed. That happens in
    a sample whose Special deck is smaller than the real one.
    """
    obliged, slot_at_risk = state.has_obligation(), _slot_is_at_risk(state)
    if not obliged and not slot_at_risk:
        return moves
    ahead = state if slot_at_risk else _ending_at_obligation(state)
    usable, found = not obliged and _usable(state, state.slot), []
    for move in moves:
        if (usable and _is_harmless(state, move)) or _can_finish(ahead, move):
            found.append(move)
            if len(found) == enough:
                break
    return found or moves


def _is_harmless(state: State, move: int) -> bool:
    """Whether it spends nothing before the next decision, at which the player can still stop."""
    decoded = decode(move)
    if decoded.verb is Verb.GAIN:
        return not any(state.stack[-1].effect.fee_before(decoded.node))
    return decoded.verb in _FREE_VERBS


def _can_meet_obligation(state: State, effect: Effect, resolving: Resolving, move: int) -> bool:
    trial = state.copy_for_this_turn()
    trial.stack = [Frame(Step.FINISHED, cause) for cause in resolving]
    trial.slot_owed = False
    EFFECT_RULES[type(effect)].apply(trial, effect, RULES, decode(move))
    trial = _ending_at_obligation(trial)
    moves = steps.run(trial)
    if not moves or trial.stack[-1].is_obligation():
        return not moves
    return any(_can_finish(trial, each) for each in reversed(_worth_trying(trial, moves)))


def _ending_at_obligation(state: State) -> State:
    """A copy in which playing ahead stops once the last obligation has been met."""
    ahead = state.copy_for_this_turn()
    place = [frame.is_obligation() for frame in ahead.stack].index(True)
    ahead.stack.insert(place, Frame(Step.PLAY))
    return ahead


def _usable(state: State, index: int) -> bool:
    slot = state.components.slots[index]
    return can_invoke(state, slot.effect, slot.cause, ())


def _usable_with(state: State, index: int, more: Goods) -> bool:
    richer = state.copy_for_this_turn()
    gains.add(richer.player(), more)
    return _usable(richer, index)


def _can_finish(state: State, first: int) -> bool:
    """Whether some series of moves meets each obligation, and ends at a usable slot or at PLAY."""
    pending = [(state, first)]
    for _ in range(_MAX_POSITIONS):
        if not pending:
            break
        before, move = pending.pop()
        shared = before is state or (len(pending) > 0 and pending[-1][0] is before)
        after = before.copy_for_this_turn() if shared else before
        steps.answer(after, move)
        moves = steps.run(after, stop=Step.SLOT)
        if after.at(Step.ORDER):  # whatever the card costs can still be declined
            steps.answer(after, encode(Verb.CARD_FIRST))
            moves = steps.run(after, stop=Step.SLOT)
        if not moves and (after.at(Step.PLAY) or _usable(after, after.slot)):
            return True
        if moves and not after.stack[-1].is_obligation():
            pending += [(after, move) for move in _worth_trying(after, moves)]
    return False


def _worth_trying(state: State, moves: list[int]) -> list[int]:
    """One move of each group of equivalent ones. Stopping comes last, and so is tried first."""
    if len(moves) == 1:
        return moves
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


look_ahead.use(_can_meet_obligation)
