"""Carries out what Events and perils do."""

from collections.abc import Callable
from typing import Final, NamedTuple

from core.cards import without
from core.undermined import decks, gear, mining, money
from core.undermined.components import Effect
from core.undermined.entries import Happened
from core.undermined.moves import Parts, Verb, encode
from core.undermined.state import Frame, State, Step
from core.undermined.terms import ItemKind, Op


class Act(NamedTuple):
    seat: int  # whom it acts on
    amount: int
    cause: int
    by: int  # the Event's player
    aim: int  # the card that it is aimed at, if it is


def effects_of(state: State, card: int) -> tuple[Effect, ...]:
    return (state.box.events.get(card) or state.box.perils[card]).effects


def carry_out(state: State, frame: Frame) -> None:
    effect = effects_of(state, frame.card)[frame.a]
    _OPS[effect.op](state, Act(frame.seat, effect.amount, frame.card, frame.seats[0], frame.b))


def worn_tools(state: State, seat: int) -> list[int]:
    """The seat's tools that have limited uses."""
    items = state.players[seat].items
    return [c for c in items if c in state.uses and state.box.items[c].kind is ItemKind.TOOL]


def pawn_price(state: State, card: int) -> int:
    return (state.box.items[card].price + 1) // 2


def _wear(state: State, act: Act) -> None:
    for card in worn_tools(state, act.seat):
        state.note(Happened.WEAR, act.seat, card, -act.amount, cause=act.cause)
        gear.wear(state, act.seat, card, act.amount)


def _repair(state: State, act: Act) -> None:
    if act.aim in state.uses:
        state.uses[act.aim] += act.amount
        state.note(Happened.WEAR, act.seat, act.aim, act.amount, cause=act.cause)


def _pawn(state: State, act: Act) -> None:
    if act.aim in state.players[act.seat].items:
        state.players[act.seat].dollars += pawn_price(state, act.aim)
        state.note(Happened.SELL, act.seat, act.aim, pawn_price(state, act.aim), cause=act.cause)
        gear.discard(state, act.seat, act.aim)


def _restock(state: State, act: Act) -> None:
    decks.restock(state)
    state.note(Happened.RESTOCK, act.by, cause=act.cause)


def _extra_die(state: State, act: Act) -> None:
    state.extra_dice += act.amount


def _shield(state: State, act: Act) -> None:
    if act.seat in state.hit:
        state.hit = without(state.hit, act.seat)
        state.note(Happened.SAFE, act.seat, state.peril, cause=act.cause)


def _spread(state: State, act: Act) -> None:
    state.hit = tuple([seat for seat in state.seats() if seat in state.hit or seat == act.seat])


def _cancel(state: State, act: Act) -> None:
    if answered := pending_event(state):
        state.stack.remove(answered)
        state.note(Happened.CANCELLED, act.by, answered.card, cause=act.cause)


def pending_event(state: State) -> Frame | None:
    """The latest Event that has been played and has not resolved."""
    return next((frame for frame in reversed(state.stack) if frame.step is Step.EVENT), None)


def _clear(state: State, act: Act) -> None:
    if any(act.aim in player.ongoing for player in state.players):
        gear.end_ongoing(state, act.aim, act.cause)


def _asking(step: Step) -> Callable[[State, Act], None]:
    return lambda state, act: state.stack.append(Frame(step, act.seat, act.cause, act.amount))


_OPS: Final[dict[Op, Callable[[State, Act], None]]] = {
    Op.GAIN: lambda s, a: money.gain(s, a.seat, a.amount, a.cause),
    Op.PAY: lambda s, a: money.owe(s, a.seat, a.amount, a.cause),
    Op.PAY_YOU: lambda s, a: money.owe(s, a.seat, a.amount * (a.seat != a.by), a.cause, a.by),
    Op.PAY_HALF: lambda s, a: money.pay(s, a.seat, (s.players[a.seat].dollars + 1) // 2, a.cause),
    Op.DRAW: lambda s, a: decks.draw_events(s, a.seat, a.amount, a.cause),
    Op.DISCARD: _asking(Step.DISCARD),
    Op.LOSE_ITEM: _asking(Step.LOSE_ITEM),
    Op.LOSE_TREASURE: _asking(Step.LOSE_TREASURE),
    Op.WEAR: _wear,
    Op.REPAIR: _repair,
    Op.PAWN: _pawn,
    Op.BURY: lambda s, a: decks.bury_rock(s, a.by, a.cause),
    Op.RESTOCK: _restock,
    Op.MODIFY: lambda s, a: mining.modify(s, a.amount, a.cause),
    Op.EXTRA_DIE: _extra_die,
    Op.REROLL: lambda s, a: mining.reroll(s, a.cause),
    Op.SHIELD: _shield,
    Op.SPREAD: _spread,
    Op.CANCEL: _cancel,
    Op.CLEAR: _clear,
}


def ask_discard(state: State, frame: Frame, seat: int) -> list[int]:
    hand = state.players[seat].hand
    # Where the whole hand must go, the order is no choice.
    return [encode(Verb.DISCARD, card) for card in (hand if len(hand) > frame.a else hand[:1])]


def discard(state: State, frame: Frame, seat: int, move: Parts) -> None:
    decks.shed_event(state, seat, move.a, frame.card)
    if frame.a > 1:
        state.stack.append(Frame(Step.DISCARD, seat, frame.card, frame.a - 1))


def draw(state: State, frame: Frame) -> None:
    decks.draw_events(state, frame.seat, frame.a)
