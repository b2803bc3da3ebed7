"""One turn, from discarding to drawing. `steps` says how these functions are called."""

from typing import Final

from core.cards import NO_CARD, without
from core.cities.model.components import Components
from core.cities.model.log import LogKind
from core.cities.model.moves import DONE, DecodedMove, Verb, encode
from core.cities.model.state import Frame, Player, State, Step
from core.cities.model.terms import (
    ACTION_LIMIT,
    CLONING_FEE,
    CLONING_PLAYERS,
    HAND_LIMIT,
    RULES,
    Kind,
    Occasion,
    goods,
)
from core.cities.rules import gains, piles, triggers
from core.cities.rules.resolving.effect_rules import can_invoke, use_action
from core.seats import NOBODY

_TURN: Final = [Frame(Step.END_TURN), Frame(Step.PLAY), Frame(Step.DISCARD)]


def hand_limit(components: Components, player: Player) -> int:
    return HAND_LIMIT + sum(components.cards[card].ability.hand for card in player.permanents)


def begin(state: State) -> None:
    state.active = state.order[state.turn % len(state.order)]
    state.turn += 1
    state.occasions = ()
    state.stack += _TURN
    if state.draft:
        state.stack.append(Frame(Step.DRAFT))


def ask_draft(state: State, frame: Frame) -> list[int]:
    return [encode(Verb.DRAFT, card) for card in state.draft]


def draft(state: State, frame: Frame, move: DecodedMove) -> None:
    """Each player picks an assistant as their first turn begins. The last one is left over."""
    state.player().actions += (move.card,)
    state.draft = without(state.draft, move.card) if state.turn < len(state.players) else ()
    state.add_log(LogKind.CLAIM, move.card)


def discards(components: Components, player: Player) -> list[int]:
    """The moves of a player who is over the hand limit."""
    if len(player.hand) <= hand_limit(components, player):
        return []
    return [encode(Verb.DISCARD, card) for card in player.hand]


def ask_discard(state: State, frame: Frame) -> list[int]:
    return discards(state.components, state.player())


def discard(state: State, frame: Frame, move: DecodedMove) -> None:
    piles.shed(state, state.active, move.card)
    state.stack.append(frame)


def may_clone(state: State) -> bool:
    return (
        len(state.players) == CLONING_PLAYERS
        and state.cloner == NOBODY
        and gains.affordable(state.player(), CLONING_FEE) > 0
    )


def open_slots(state: State) -> list[int]:
    """The slots that are free, or can be cloned. `dead_ends` works out which can be used."""
    cloning = may_clone(state)
    slots = [
        slot
        for slot in state.components.side(len(state.players))
        if state.holders[slot] == NOBODY or (cloning and state.holders[slot] != state.active)
    ]
    slots.append(state.components.open_slot)
    return slots


def matches(components: Components, card: int, slot: int) -> bool:
    return card != NO_CARD and components.cards[card].colour is components.slots[slot].colour


def mismatches(components: Components, card: int, slot: int) -> bool:
    """The open slot has no colour to miss."""
    return card != NO_CARD and slot != components.open_slot and not matches(components, card, slot)


def play(state: State, frame: Frame, move: DecodedMove) -> None:
    card, slot = move.card, move.slot
    state.card, state.slot, state.slot_ahead = card, slot, True
    if card != NO_CARD:
        piles.play_from_hand(state, card)
    if move.verb is Verb.CLONE:
        state.cloner = state.active
        gains.add(state.player(), CLONING_FEE, -1)
        state.add_log(LogKind.CLONE, card, slot, goods=CLONING_FEE)
    else:
        if slot != state.components.open_slot:
            state.holders[slot] = state.active
        state.add_log(LogKind.PLAY, card, slot)
    if matches(state.components, card, slot):
        state.stack.append(Frame(Step.ORDER))
        return
    if card != NO_CARD:
        _drop_card(state)
    state.stack.append(Frame(Step.OPEN_SLOT))
    if mismatches(state.components, card, slot):
        triggers.on(state, Occasion.MISMATCH)


def ask_order(state: State, frame: Frame) -> list[int]:
    return [encode(Verb.CARD_FIRST), encode(Verb.SLOT_FIRST), encode(Verb.SKIP_CARD)]


def set_order(state: State, frame: Frame, move: DecodedMove) -> None:
    slot = Frame(Step.OPEN_SLOT)
    if move.verb is Verb.SKIP_CARD:
        _lapse(state)
        state.stack.append(slot)
        return
    card = Frame(Step.BUY if state.components.cards[state.card].cost else Step.CARD)
    state.stack += (slot, card) if move.verb is Verb.CARD_FIRST else (card, slot)


def open_slot(state: State, frame: Frame) -> None:
    state.stack.append(Frame(Step.SLOT))
    triggers.on(state, Occasion.TURN)
    triggers.on_slot(state, state.components.slots[state.slot])


def begin_slot(state: State, frame: Frame) -> None:
    slot = state.components.slots[state.slot]
    state.slot_ahead, state.slot_owed = False, True
    state.start(slot.effect, slot.cause)


def ask_buy(state: State, frame: Frame) -> list[int]:
    price = goods(credits=state.components.cards[state.card].cost)
    return [encode(Verb.BUY), DONE] if gains.affordable(state.player(), price) else [DONE]


def buy(state: State, frame: Frame, move: DecodedMove) -> None:
    if move.verb is Verb.DONE:
        _lapse(state)
        return
    card = state.components.cards[state.card]
    gains.pay(state, goods(credits=card.cost), card.cause)
    state.stack.append(Frame(Step.CARD))


def begin_card(state: State, frame: Frame) -> None:
    card = state.components.cards[state.card]
    if card.kind is Kind.INSTANT:
        state.stack.append(Frame(Step.DISPOSE))
        if can_invoke(state, card.effect, card.cause, ()):
            state.start(card.effect, card.cause)
        else:
            state.add_log(LogKind.LAPSE, state.card)
    elif card.kind is Kind.ACTION and len(state.player().actions) >= ACTION_LIMIT:
        state.stack.append(Frame(Step.REPLACE))
    else:
        _claim(state)


def _claim(state: State) -> None:
    player, card = state.player(), state.card
    kind = state.components.cards[card].kind
    if kind is Kind.ACTION:
        player.actions += (card,)
    elif kind is Kind.PERMANENT:
        player.permanents += (card,)
    elif kind is Kind.PRODUCTION:
        player.producers += (card,)
    else:
        player.scorers += (card,)
    state.card = NO_CARD
    state.add_log(LogKind.CLAIM, card)
    state.stack.append(Frame(Step.FINISHED))


def ask_replace(state: State, frame: Frame) -> list[int]:
    player = state.player()
    moves = []
    for index in player.actions:
        card = state.components.cards[index]
        if index not in player.used and can_invoke(state, card.effect, card.cause, ()):
            moves.append(encode(Verb.REPLACE, index, True))
        moves.append(encode(Verb.REPLACE, index, False))
    return [*moves, DONE]


def replace(state: State, frame: Frame, move: DecodedMove) -> None:
    if move.verb is Verb.DONE:
        _lapse(state)
        return
    player = state.player()
    player.actions = without(player.actions, move.card)
    player.used = without(player.used, move.card)
    piles.discard(state, move.card)
    state.add_log(LogKind.DISCARD, move.card)
    _claim(state)
    if move.use_first:
        use_action(state, move.card, RULES)


def dispose(state: State, frame: Frame) -> None:
    """Put away an instant card that has resolved."""
    if state.components.cards[state.card].cost:
        state.player().kept += (state.card,)
        state.card = NO_CARD
        state.stack.append(Frame(Step.FINISHED))  # a contract may count Specials
    else:
        _drop_card(state)


def _lapse(state: State) -> None:
    state.add_log(LogKind.LAPSE, state.card)
    _drop_card(state)


def _drop_card(state: State) -> None:
    piles.discard(state, state.card)
    state.card = NO_CARD
