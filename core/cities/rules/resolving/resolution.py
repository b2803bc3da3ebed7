"""Works through an effect, one move at a time. `steps` says how these functions are called."""

from core.cards import without
from core.cities.model.board import START
from core.cities.model.effects import All, Build, Effect, Gain, If, Priced
from core.cities.model.log import LogKind
from core.cities.model.moves import DONE, DecodedMove, Verb, decode, encode
from core.cities.model.state import Frame, State, Step
from core.cities.model.terms import BIODOME_CITIES, CITY, DIG_DEPTH, SYMBIOTIC, UPGRADE_PRICE, Goods
from core.cities.rules import construction, counts, gains, piles
from core.cities.rules.resolving.effect_rules import EFFECT_RULES, offer


def parts_left(frame: Frame) -> list[Effect]:
    """What a DO frame has not done yet."""
    if isinstance(frame.effect, All):
        return [part for i, part in enumerate(frame.effect.parts) if not frame.done_mask >> i & 1]
    return [frame.effect]


def do(state: State, frame: Frame) -> list[int] | None:
    parts = parts_left(frame)
    for part in parts:
        if gain := _unasked_gain(state, part, frame, alone=len(parts) == 1):
            choose(state, frame, decode(encode(Verb.GAIN, node=gain.node)))
            return None
    resolving = state.resolving()
    moves: list[int] = []
    for part in parts:
        offer(state, part, resolving, moves)
    # Over an obligation lie triggered cards, which are no part of the slot.
    if moves and (not state.slot_owed or state.has_obligation()):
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
    effect, progress = frame.effect, frame.first  # `done_mask` or `repetitions`
    while effect.node != move.node:
        part = effect.part_holding(move.node)
        if isinstance(effect, All):
            done = progress | 1 << effect.parts.index(part)
            if done.bit_count() < len(effect.parts):
                state.stack.append(Frame(Step.DO, frame.cause, effect, done))
        elif isinstance(effect, Priced):
            if progress + 1 < effect.times:
                state.stack.append(Frame(Step.DO, frame.cause, effect, progress + 1))
            gains.pay(state, effect.price, frame.cause)
        effect, progress = part, 0
    rule = EFFECT_RULES[type(effect)]
    if progress + 1 < rule.repetitions(effect):
        state.stack.append(Frame(Step.DO, frame.cause, effect, progress + 1))
    if not rule.only_invokes():
        state.slot_owed = False
    rule.apply(state, effect, frame.cause, move)


def cost_due(state: State, frame: Frame) -> Goods:
    """What the piece in a PAY frame costs."""
    assert isinstance(frame.effect, Build)
    return construction.cost_up_front(state, frame.effect, frame.piece, frame.site)


def ask_payment(state: State, frame: Frame) -> list[int] | None:
    cost = cost_due(state, frame)
    ways = construction.substitutions(state.player(), cost)
    if len(ways) == 1:
        _build(state, frame, construction.substitute(cost, ways[0][0], ways[0][1]))
        return None
    return [encode(Verb.PAY, kelp, steelplast) for kelp, steelplast in ways]


def pay(state: State, frame: Frame, move: DecodedMove) -> None:
    cost = cost_due(state, frame)
    _build(state, frame, construction.substitute(cost, move.for_kelp, move.for_steelplast))


def _build(state: State, frame: Frame, paid: Goods) -> None:
    assert isinstance(frame.effect, Build)
    construction.build(state, frame.effect, frame.piece, frame.site, paid, frame.cause)


def pay_owed_upgrade(state: State, frame: Frame) -> list[int] | None:
    """An obligation that can't be met asks with `DONE` alone. Only `dead_ends` gets that far."""
    player = state.player()
    if player.upgraded[frame.piece] >> frame.site & 1:  # a triggered card has upgraded it
        return None
    if not gains.affordable(player, UPGRADE_PRICE):
        return [DONE]
    construction.upgrade(state, frame.piece, frame.site, UPGRADE_PRICE, frame.cause)
    return None


def check_owed_slot(state: State, frame: Frame) -> list[int] | None:
    return None if offer(state, frame.effect, state.resolving()) else [DONE]


def drop_obligation(state: State, frame: Frame, move: DecodedMove) -> None:
    """The turn goes on without it."""


def ask_dig(state: State, frame: Frame) -> list[int]:
    return [encode(Verb.KEEP, card) for card in state.specials[:DIG_DEPTH]]


def keep(state: State, frame: Frame, move: DecodedMove) -> None:
    piles.end_dig(state, move.card)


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
        player = state.player()
        player.biodome = True
        old = SYMBIOTIC if player.built[SYMBIOTIC] >> START & 1 else CITY
        construction.swap_dome(state, START, old, CITY)
    state.add_log(LogKind.BIODOME, int(taken))
