"""Playing Events: who may, at whom, and the moments at which the whole table is asked.

All are asked at once, and answer in secret. Their Events are then revealed in seat order from the
active player. If any was played, the moment comes round again.
"""

from collections.abc import Callable
from typing import Final

from core.cards import without
from core.seats import NOBODY
from core.undermined.model.components import Effect, Event
from core.undermined.model.log import LogKind
from core.undermined.model.moves import PASS, DecodedMove, Verb, decode, encode
from core.undermined.model.state import Frame, State, Step
from core.undermined.model.terms import Aim, ItemKind, Moment, Only, Op, Pledge
from core.undermined.rules import apply_effects, deals, gear, harm, promises

CARD_AIMS: Final = (Aim.ITEM, Aim.ONGOING)


def _others(state: State, seat: int) -> list[int]:
    return [other for other in state.seats() if other != seat]


def _leaders(state: State, seat: int) -> list[int]:
    most = max(map(state.points, state.seats()))
    return [other for other in _others(state, seat) if state.points(other) == most > 0]


def _author(state: State, seat: int) -> list[int]:
    answered = apply_effects.pending_event(state)
    return [answered.seat] if answered else []


_CANDIDATES: Final[dict[Aim, Callable[[State, int], list[int]]]] = {
    Aim.YOU: lambda state, seat: [seat],
    Aim.OTHER: _others,
    Aim.ANYONE: lambda state, seat: [seat, *_others(state, seat)],
    Aim.OTHERS: lambda state, seat: [seat],
    Aim.LEADER: _leaders,
    Aim.MINER: lambda state, seat: [state.active],
    Aim.HIT: lambda state, seat: list(state.hit),
    Aim.UNHIT: lambda state, seat: [o for o in _others(state, seat) if o not in state.hit],
    Aim.AUTHOR: _author,
    Aim.ITEM: gear.movable,
    Aim.ONGOING: lambda state, seat: [card for p in state.players for card in p.ongoing],
}
_HAS_EFFECT: Final[dict[Op, Callable[[State, int], object]]] = {
    Op.DRAW: lambda state, aim: (
        state.events or state.event_discards or any(player.shed for player in state.players)
    ),
    Op.BURY: lambda state, aim: len(state.rocks) > 1,
    Op.REPAIR: lambda state, aim: (
        aim in state.uses and state.components.items[aim].kind is not ItemKind.EXPLOSIVE
    ),
}


def _has_effect(state: State, seat: int, effect: Effect, aim: int) -> bool:
    if harm.takes(effect.op):
        return (aim != seat or effect.op is not Op.PAY_YOU) and harm.would_cost(state, aim, effect)
    return effect.op not in _HAS_EFFECT or bool(_HAS_EFFECT[effect.op](state, aim))


def targets(state: State, event: Event, seat: int, aim: int) -> list[int]:
    """The seats that an Event acts on, once a seat has played it with this aim."""
    if event.aim is Aim.OTHERS:
        return _others(state, seat)
    return [seat if event.aim in CARD_AIMS else aim]


def _holds(state: State, seat: int, only: Only) -> bool:
    if only is Only.RIVAL:
        return seat != state.active
    if only is Only.AIMED_AT_YOU:
        answered = apply_effects.pending_event(state)
        if answered is None:
            return False
        event = state.components.events[answered.card]
        return seat in targets(state, event, answered.seat, answered.aim)
    assert state.roll is not None
    return (state.roll.total() >= state.roll.hardness) == (only is Only.SUCCEEDING)


def _aims(state: State, seat: int, event: Event) -> list[int]:
    """Without those on whom or which the Event's first effect would do nothing."""
    if not all(_holds(state, seat, only) for only in event.only):
        return []
    aims = _CANDIDATES[event.aim](state, seat)
    if not event.effects:
        return aims
    first = event.effects[0]
    if first.on_you or (event.aim in CARD_AIMS and first.op is not Op.REPAIR):
        return aims if _has_effect(state, seat, first, seat) else []
    if event.aim is Aim.OTHERS:
        others = _others(state, seat)
        return aims if any(_has_effect(state, seat, first, other) for other in others) else []
    return [aim for aim in aims if _has_effect(state, seat, first, aim)]


def plays(state: State, seat: int, *moments: Moment) -> list[int]:
    """The seat's moves that play an Event of one of these moments."""
    events = state.components.events
    return [
        encode(Verb.PLAY, card, aim)
        for card in state.players[seat].hand
        if events[card].moment in moments
        for aim in _aims(state, seat, events[card])
    ]


def play(state: State, seat: int, card: int, aim: int) -> None:
    player = state.players[seat]
    player.hand = without(player.hand, card)
    state.played += (card,)
    state.add_log(LogKind.PLAY, seat, card, aim)
    state.stack.append(Frame(Step.EVENT, seat, card, aim))
    state.stack.append(Frame(Step.OPEN, seat, card, moment=Moment.ANSWER))


def resolve(state: State, frame: Frame) -> None:
    event = state.components.events[frame.card]
    if event.traits:
        state.played = without(state.played, frame.card)
        state.players[frame.aim].ongoing += (frame.card,)
        state.stack.append(Frame(Step.LIMIT, frame.aim))
    others = targets(state, event, frame.seat, frame.aim)
    todo = [
        Frame(Step.EFFECT, seat, frame.card, index, frame.aim, (frame.seat,))
        for index, effect in enumerate(event.effects)
        for seat in ([frame.seat] if effect.on_you else others)
    ]
    state.stack += reversed(todo)


def _gone(state: State, frame: Frame) -> bool:
    """Whether the Event that this frame would answer has been cancelled."""
    answered = apply_effects.pending_event(state)
    return frame.moment is Moment.ANSWER and (answered is None or answered.card != frame.card)


def able(state: State, frame: Frame) -> tuple[int, ...]:
    """The seats that an OPEN or REACT frame asks."""
    return tuple(
        [
            seat
            for seat in state.seats()
            if seat != frame.seat and _is_asked(state, seat, frame.moment)
        ]
    )


def _is_asked(state: State, seat: int, moment: Moment) -> bool:
    """At a table that is whoever might hold an Event for the moment, as far as the others know."""
    player = state.players[seat]
    if state.at_table:
        events = state.components.events.values()
        return bool(player.hand) and any(event.moment is moment for event in events)
    return not player.muted and bool(plays(state, seat, moment))


def open_moment(state: State, frame: Frame) -> None:
    if frame.moment is Moment.BEFORE_ROLL:
        owing = [s for s in state.seats() if promises.find(state, Pledge.EVENT, s, state.active)]
        if owing:
            # The miner had no say after this Event, so the moment is open to them too.
            state.stack += [Frame(Step.OPEN, moment=frame.moment), Frame(Step.OWED_EVENT, owing[0])]
            return
    state.barriers += 1  # whether or not anyone is asked, which can be a secret
    if not _gone(state, frame) and (seats := able(state, frame)):
        state.stack.append(frame.asking(seats))


def ask_reaction(state: State, frame: Frame, seat: int) -> list[int]:
    moves = [PASS, *plays(state, seat, frame.moment)]
    if seat == state.active:
        return moves
    if frame.moment is Moment.BEFORE_ROLL and deals.may_propose(state, seat):
        moves.append(encode(Verb.PROPOSE, state.active))
    return [*moves, encode(Verb.MUTE)]


def react(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    replies = frame.replies
    if move.verb is Verb.MUTE:
        state.players[seat].muted = True
    elif move.verb is not Verb.PASS:
        replies += ((seat, move.number),)
    frame = frame.asking(without(frame.seats, seat), replies)
    if frame.seats:
        state.stack.append(frame)
    else:
        close_moment(state, frame)


def close_moment(state: State, frame: Frame) -> None:
    replies = dict(frame.replies)
    if replies:
        unasked = frame.seat if frame.moment is Moment.ANSWER else NOBODY
        state.stack.append(Frame(Step.OPEN, unasked, frame.card, moment=frame.moment))
    for seat in reversed(state.seats()):
        if seat in replies:
            state.stack.append(
                Frame(Step.REPLY, seat, frame.card, replies[seat], moment=frame.moment)
            )


def reveal(state: State, frame: Frame) -> None:
    """Carry out a secret reply. If an earlier one has made it pointless, it stays in the hand."""
    if _gone(state, frame) or frame.reply not in ask_reaction(state, frame, frame.seat):
        return
    reply = decode(frame.reply)
    if reply.verb is Verb.PLAY:
        play(state, frame.seat, reply.card, reply.aim)
    else:
        deals.begin_draft(state, frame.seat, reply.seat)


def ask_owed_event(state: State, frame: Frame, seat: int) -> list[int]:
    moves = plays(state, seat, Moment.BEFORE_ROLL)
    helpful = [move for move in moves if state.components.events[decode(move).card].helps_a_roll]
    return [*helpful, encode(Verb.BREAK)]


def answer_owed_event(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    promise = promises.find(state, Pledge.EVENT, seat, state.active)
    assert promise is not None
    promises.settle(state, promise, kept=move.verb is Verb.PLAY)
    if move.verb is Verb.PLAY:
        play(state, seat, move.card, move.aim)
