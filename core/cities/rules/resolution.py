"""Carries out effects, one move at a time. `steps` says how these functions are called."""

from collections.abc import Callable
from typing import Any, Final

from core.cards import without
from core.cities.model import effects
from core.cities.model.effects import All, Build, Effect, Gain, If
from core.cities.model.log import LogKind
from core.cities.model.moves import DONE, DecodedMove, Verb, decode, encode
from core.cities.model.state import Frame, State, Step
from core.cities.model.terms import BIODOME_CITIES, CITY, DIG_DEPTH, PIECES, Cause, Goods, times
from core.cities.rules import construction, counts, gains, piles
from core.cities.rules.effect_rules import offer


def parts_left(frame: Frame) -> list[Effect]:
    """What a DO frame has not done yet."""
    if isinstance(frame.effect, All):
        return [part for i, part in enumerate(frame.effect.parts) if not frame.a >> i & 1]
    return [frame.effect]


def do(state: State, frame: Frame) -> list[int] | None:
    parts = parts_left(frame)
    for part in parts:
        if gain := _unasked_gain(state, part, frame, alone=len(parts) == 1):
            choose(state, frame, decode(encode(Verb.GAIN, node=gain.node)))
            return None
    busy = state.resolving()
    moves: list[int] = []
    for part in parts:
        offer(state, part, busy, moves)
    if moves and not state.slot_owed:
        moves.append(DONE)
    return moves


def _unasked_gain(state: State, part: Effect, frame: Frame, alone: bool) -> Gain | None:
    """The gain in this part, if declining it or putting it off could never help.

    Steps change the play order, so they are a choice where they are one part among several.
    A gain that counts things waits, since another part may raise the count.
    """
    whole = part is frame.effect
    while isinstance(part, If) and counts.meets(state.components, state.player(), part.needs):
        part = part.then
    if not isinstance(part, Gain) or (part.steps and not whole) or (part.per and not alone):
        return None
    return part if counts.multiple(state.components, state.player(), part) else None


def choose(state: State, frame: Frame, move: DecodedMove) -> None:
    """Go down to the effect that offered the move, leaving what remains on the stack."""
    if move.verb is Verb.DONE:
        return
    effect, progress = frame.effect, frame.a
    while effect.node != move.node:
        part = effect.part_holding(move.node)
        if isinstance(effect, All):
            done = progress | 1 << effect.parts.index(part)
            if done.bit_count() < len(effect.parts):
                state.stack.append(Frame(Step.DO, frame.cause, effect, done))
        effect, progress = part, 0
    if isinstance(effect, (Build, effects.Upgrade)) and progress + 1 < effect.times:
        state.stack.append(Frame(Step.DO, frame.cause, effect, progress + 1))
    # Invoking a card or another slot is no deed in itself: what that does is.
    if move.verb is not Verb.USE and move.verb is not Verb.BORROW:
        state.slot_owed = False
    _HANDLERS[move.verb](state, effect, frame.cause, move)


def _gain(state: State, effect: Gain, cause: Cause, move: DecodedMove) -> None:
    gains.gain(state, effect, cause, counts.multiple(state.components, state.player(), effect))


def _trade(state: State, effect: effects.Trade, cause: Cause, move: DecodedMove) -> None:
    gains.pay(state, times(effect.price, move.a), cause)
    gains.gain(state, effect.reward, cause, move.a)


def _build(state: State, effect: Build, cause: Cause, move: DecodedMove) -> None:
    state.stack.append(Frame(Step.PAY, cause, effect, move.a, move.b))


def _upgrade(state: State, effect: effects.Upgrade, cause: Cause, move: DecodedMove) -> None:
    construction.upgrade(state, PIECES[move.a], move.b, effect.price, cause)


def _use(state: State, effect: Effect, cause: Cause, move: DecodedMove) -> None:
    state.player().used += (move.a,)
    use_action(state, move.a, cause)


def use_action(state: State, index: int, cause: Cause) -> None:
    card = state.components.cards[index]
    state.add_log(LogKind.USE, index, cause=cause)
    state.start(card.effect, card.cause)


def _ready(state: State, effect: Effect, cause: Cause, move: DecodedMove) -> None:
    player = state.player()
    player.used = without(player.used, move.a)
    state.add_log(LogKind.READY, move.a, cause=cause)


def _special(state: State, effect: Effect, cause: Cause, move: DecodedMove) -> None:
    piles.take_special(state, move.a, cause)


def _dig(state: State, effect: Effect, cause: Cause, move: DecodedMove) -> None:
    piles.begin_dig(state, cause)
    state.stack.append(Frame(Step.DIG, cause))


def _borrow(state: State, effect: Effect, cause: Cause, move: DecodedMove) -> None:
    slot = state.components.slots[move.a]
    state.add_log(LogKind.BORROW, move.a, cause=cause)
    state.start(slot.effect, slot.cause)


_HANDLERS: Final[dict[Verb, Callable[[State, Any, Cause, DecodedMove], None]]] = {
    Verb.GAIN: _gain,
    Verb.TRADE: _trade,
    Verb.BUILD: _build,
    Verb.UPGRADE: _upgrade,
    Verb.USE: _use,
    Verb.READY: _ready,
    Verb.SPECIAL: _special,
    Verb.DIG: _dig,
    Verb.BORROW: _borrow,
}


def cost_due(state: State, frame: Frame) -> Goods:
    """What the piece in a PAY frame costs."""
    assert isinstance(frame.effect, Build)
    return construction.cost_at(state, state.player(), frame.effect, PIECES[frame.a], frame.b)


def ask_payment(state: State, frame: Frame) -> list[int]:
    ways = construction.substitutions(state.player(), cost_due(state, frame))
    return [encode(Verb.PAY, kelp, steelplast) for kelp, steelplast in ways]


def pay(state: State, frame: Frame, move: DecodedMove) -> None:
    assert isinstance(frame.effect, Build)
    paid = construction.substitute(cost_due(state, frame), move.a, move.b)
    construction.build(state, frame.effect, PIECES[frame.a], frame.b, paid, frame.cause)


def ask_dig(state: State, frame: Frame) -> list[int]:
    return [encode(Verb.KEEP, card) for card in state.specials[:DIG_DEPTH]]


def keep(state: State, frame: Frame, move: DecodedMove) -> None:
    piles.end_dig(state, move.a)


def trigger(state: State, frame: Frame) -> None:
    if frame.cause not in state.resolving():
        state.start(frame.effect, frame.cause)


def finished(state: State, frame: Frame) -> None:
    """After each effect, the player may have earned a contract or the biodome."""
    player = state.player()
    for index in state.contracts:
        contract = state.components.contracts[index]
        if counts.meets(state.components, player, contract.needs):
            state.contracts = without(state.contracts, index)
            player.contracts += (index,)
            state.add_log(LogKind.CONTRACT, index)
            state.start(contract.reward, contract.cause)  # its end checks for the next one
            return
    if state.biodome and player.connected().bit_count() >= BIODOME_CITIES:
        state.stack.append(Frame(Step.BIODOME))


def ask_biodome(state: State, frame: Frame) -> list[int]:
    return [encode(Verb.BIODOME), DONE]


def settle_biodome(state: State, frame: Frame, move: DecodedMove) -> None:
    state.biodome = False
    taken = move.verb is Verb.BIODOME
    if taken:
        state.player().biodome = True
        state.supply[CITY] += 1
    state.add_log(LogKind.BIODOME, int(taken))
