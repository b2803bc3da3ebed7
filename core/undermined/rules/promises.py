"""Promises: they bind nobody, but the game remembers them and shows who kept their word."""

from core.cards import NO_CARD
from core.undermined.model.log import LogKind
from core.undermined.model.moves import PASS, DecodedMove, Verb, encode
from core.undermined.model.state import Frame, State, Step
from core.undermined.model.terms import Pledge, Promise
from core.undermined.rules import money


def find(state: State, what: Pledge, by: int, to: int) -> Promise | None:
    """The open promise of this kind, if any. One player can have only one open to another."""
    for promise in state.promises:
        if promise.by == by and promise.to == to and promise.what is what:
            return promise
    return None


def settle(state: State, promise: Promise, kept: bool) -> None:
    state.promises = tuple([other for other in state.promises if other != promise])
    player = state.players[promise.by]
    player.kept += kept
    player.broken += not kept
    state.add_log(LogKind.KEPT if kept else LogKind.BROKE, promise.by, *promise)


def shares_fall_due(state: State) -> None:
    """Ask the miner, who has just mined a rock, to pay the shares that they promised."""
    for promise in reversed(state.promises):
        if promise.what is Pledge.SHARE and promise.by == state.active:
            state.stack.append(Frame(Step.OWED_SHARE, promise.by, first=promise.to))


def share_due(state: State, frame: Frame) -> Promise:
    promise = find(state, Pledge.SHARE, frame.seat, frame.promised_to)
    assert promise is not None
    return promise


def ask_share(state: State, frame: Frame, seat: int) -> list[int]:
    able = money.can_cover(state, seat, share_due(state, frame).dollars)
    # A player who can't pay need not break their word: the promise may wait for the next success.
    return [encode(Verb.KEEP) if able else PASS, encode(Verb.BREAK)]


def answer_share(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    promise = share_due(state, frame)
    if move.verb is Verb.PASS:
        state.add_log(LogKind.PUT_OFF, seat, promise.to)
        return
    settle(state, promise, move.verb is Verb.KEEP)
    if move.verb is Verb.KEEP:
        money.owe(state, seat, promise.dollars, NO_CARD, promise.to)
