"""Carries out what Events and perils do."""

from collections.abc import Callable
from typing import Final, NamedTuple

from core.cards import without
from core.undermined.model.components import Effect
from core.undermined.model.log import LogKind
from core.undermined.model.moves import DecodedMove, Verb, encode
from core.undermined.model.state import Frame, State, Step
from core.undermined.model.terms import Op
from core.undermined.rules import decks, gear, mining, money


class Application(NamedTuple):
    seat: int  # whom it acts on
    amount: int
    cause: int
    by: int  # the Event's player
    aim: int  # the card that it is aimed at, if any


def effects_of(state: State, card: int) -> tuple[Effect, ...]:
    return (state.components.events.get(card) or state.components.perils[card]).effects


def carry_out(state: State, frame: Frame) -> None:
    effect = effects_of(state, frame.card)[frame.effect_index]
    _OPS[effect.op](
        state, Application(frame.seat, effect.amount, frame.card, frame.author, frame.effect_aim)
    )


def pawn_price(state: State, card: int) -> int:
    return (state.components.items[card].price + 1) // 2


def _pay_author(state: State, applied: Application) -> None:
    dollars = 0 if applied.seat == applied.by else applied.amount
    money.owe(state, applied.seat, dollars, applied.cause, applied.by)


def _wear(state: State, applied: Application) -> None:
    for card in gear.worn_tools(state, applied.seat):
        state.add_log(LogKind.WEAR, applied.seat, card, -applied.amount, cause=applied.cause)
        gear.wear(state, applied.seat, card, applied.amount)


def _repair(state: State, applied: Application) -> None:
    if applied.aim in state.uses:
        state.uses[applied.aim] += applied.amount
        state.add_log(LogKind.WEAR, applied.seat, applied.aim, applied.amount, cause=applied.cause)


def _pawn(state: State, applied: Application) -> None:
    if applied.aim in state.players[applied.seat].items:
        state.players[applied.seat].dollars += pawn_price(state, applied.aim)
        state.add_log(
            LogKind.SELL,
            applied.seat,
            applied.aim,
            pawn_price(state, applied.aim),
            cause=applied.cause,
        )
        gear.discard(state, applied.seat, applied.aim)


def _restock(state: State, applied: Application) -> None:
    decks.restock(state)
    state.add_log(LogKind.RESTOCK, applied.by, cause=applied.cause)


def _extra_die(state: State, applied: Application) -> None:
    state.extra_dice += applied.amount


def _shield(state: State, applied: Application) -> None:
    if applied.seat in state.hit:
        state.hit = without(state.hit, applied.seat)
        state.add_log(LogKind.SAFE, applied.seat, state.peril, cause=applied.cause)


def _spread(state: State, applied: Application) -> None:
    state.hit = tuple([seat for seat in state.seats() if seat in state.hit or seat == applied.seat])


def _cancel(state: State, applied: Application) -> None:
    if answered := pending_event(state):
        state.stack.remove(answered)
        state.add_log(LogKind.CANCELLED, applied.by, answered.card, cause=applied.cause)


def pending_event(state: State) -> Frame | None:
    """The latest Event that has been played and has not resolved."""
    return next((frame for frame in reversed(state.stack) if frame.step is Step.EVENT), None)


def _clear(state: State, applied: Application) -> None:
    if any(applied.aim in player.ongoing for player in state.players):
        gear.end_ongoing(state, applied.aim, applied.cause)


def _asking(step: Step) -> Callable[[State, Application], None]:
    return lambda state, applied: state.stack.append(
        Frame(step, applied.seat, applied.cause, applied.amount)
    )


_OPS: Final[dict[Op, Callable[[State, Application], None]]] = {
    Op.GAIN: lambda state, applied: money.gain(state, applied.seat, applied.amount, applied.cause),
    Op.PAY: lambda state, applied: money.owe(state, applied.seat, applied.amount, applied.cause),
    Op.PAY_YOU: _pay_author,
    Op.PAY_HALF: lambda state, applied: money.pay(
        state, applied.seat, (state.players[applied.seat].dollars + 1) // 2, applied.cause
    ),
    Op.DRAW: lambda state, applied: decks.draw_events(
        state, applied.seat, applied.amount, applied.cause
    ),
    Op.DISCARD: _asking(Step.DISCARD),
    Op.LOSE_ITEM: _asking(Step.LOSE_ITEM),
    Op.LOSE_TREASURE: _asking(Step.LOSE_TREASURE),
    Op.WEAR: _wear,
    Op.REPAIR: _repair,
    Op.PAWN: _pawn,
    Op.BURY: lambda state, applied: decks.bury_rock(state, applied.by, applied.cause),
    Op.RESTOCK: _restock,
    Op.MODIFY: lambda state, applied: mining.modify(state, applied.amount, applied.cause),
    Op.EXTRA_DIE: _extra_die,
    Op.REROLL: lambda state, applied: mining.reroll(state, applied.cause),
    Op.SHIELD: _shield,
    Op.SPREAD: _spread,
    Op.CANCEL: _cancel,
    Op.CLEAR: _clear,
}


def ask_discard(state: State, frame: Frame, seat: int) -> list[int]:
    hand = state.players[seat].hand
    # Where the whole hand must go, the order is no choice.
    return [encode(Verb.DISCARD, card) for card in (hand if len(hand) > frame.amount else hand[:1])]


def discard(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    decks.shed_event(state, seat, move.card, frame.card)
    if frame.amount > 1:
        state.stack.append(Frame(Step.DISCARD, seat, frame.card, frame.amount - 1))


def draw(state: State, frame: Frame) -> None:
    decks.draw_events(state, frame.seat, frame.amount)
