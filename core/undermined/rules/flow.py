"""Who must decide what: takes a move, and works through the stack to the next real decision.

A step is either work, or a question with a function that lists a seat's moves and one that takes
the answer. A question with no move is dropped.
"""

from collections.abc import Callable
from typing import Final

from core.seats import NOBODY
from core.undermined.model.log import LogKind
from core.undermined.model.moves import PASS, DecodedMove, Verb, decode, encode
from core.undermined.model.state import Frame, State, Step
from core.undermined.model.terms import Pledge
from core.undermined.rules import (
    apply_effects,
    deals,
    ending,
    gear,
    mining,
    money,
    promises,
    reactions,
    turn,
)

Ask = Callable[[State, Frame, int], list[int]]
Answer = Callable[[State, Frame, int, DecodedMove], None]

_WORK: Final[dict[Step, Callable[[State, Frame], None]]] = {
    Step.DOOR: deals.open_the_door,
    Step.END_TURN: turn.end,
    Step.NEXT_TURN: turn.pass_on,
    Step.OPEN: reactions.open_moment,
    Step.REPLY: reactions.reveal,
    Step.EVENT: reactions.resolve,
    Step.EFFECT: apply_effects.carry_out,
    Step.DRAW: apply_effects.draw,
    Step.DICE: mining.roll,
    Step.MINE: mining.mine,
    Step.ROCK: mining.break_rock,
    Step.REVEAL: mining.reveal,
    Step.REVEALED: mining.revealed,
    Step.STRIKE: mining.strike,
    Step.SUFFER: mining.suffer,
    Step.MINED: mining.mined,
    Step.OWE: money.collect,
    Step.WIN: ending.check_win,
}
_QUESTIONS: Final[dict[Step, tuple[Ask, Answer]]] = {
    Step.MENU: (turn.ask_menu, turn.choose),
    Step.KNOCK: (deals.ask_knocker, deals.answer_call),
    Step.HELP: (deals.ask_price, deals.name_price),
    Step.DRAFT: (deals.ask_term, deals.add_term),
    Step.DEAL: (deals.ask_verdict, deals.give_verdict),
    Step.REACT: (reactions.ask_reaction, reactions.react),
    Step.OWED_EVENT: (reactions.ask_owed_event, reactions.answer_owed_event),
    Step.OWED_SHARE: (promises.ask_share, promises.answer_share),
    Step.PROTECT: (mining.ask_protection, mining.protect),
    Step.DEBT: (money.ask_treasure, money.cover),
    Step.LOSE_TREASURE: (money.ask_treasure, money.lose_treasure),
    Step.DISCARD: (apply_effects.ask_discard, apply_effects.discard),
    Step.LOSE_ITEM: (gear.ask_loss, gear.give_up),
    Step.LIMIT: (gear.ask_limit, gear.give_up),
}
BEFORE_LUCK: Final = (Step.DICE, Step.MINE, Step.ROCK, Step.REVEAL, Step.END_TURN)
# These are asked even with one choice. A turn must be confirmed and a draft sent on purpose.
# Breaking a promised Event automatically would show that the hand holds none.
_ALWAYS_ASKED: Final = {Step.HELP, Step.REACT, Step.MENU, Step.DRAFT, Step.OWED_EVENT}
_PASSABLE: Final = {Step.HELP, Step.DEAL, Step.REACT, Step.KNOCK}


def _to_several(frame: Frame) -> bool:
    return frame.step is Step.HELP or frame.step is Step.REACT


def waiting(state: State) -> list[int]:
    if not state.stack or state.stack[-1].step not in _QUESTIONS:
        return []
    frame = state.stack[-1]
    return sorted(frame.seats) if _to_several(frame) else [frame.seat]


def choices(state: State, seat: int) -> list[int]:
    if not state.stack or state.stack[-1].step not in _QUESTIONS:
        return []
    frame = state.stack[-1]
    asked = seat in frame.seats if _to_several(frame) else seat == frame.seat
    return _QUESTIONS[frame.step][0](state, frame, seat) if asked else []


def play(state: State, seat: int, move: int, stops: tuple[Step, ...] = ()) -> None:
    """Take one of the seat's choices."""
    frame = state.stack.pop()
    if seat != state.decider and frame.step is not Step.REACT:
        state.decider = seat
        state.barriers += 1
    _QUESTIONS[frame.step][1](state, frame, seat, decode(move))
    settle(state, stops)


def play_short(state: State, seat: int, move: int) -> None:
    """The same, as if nobody else reacted, and short of any luck. A gap in the shop stays open."""
    stack, stops = state.stack, (*BEFORE_LUCK, Step.OPEN)
    if stack[-1].step is Step.REACT:
        stack[-1] = stack[-1].asking((seat,))
    stock, discards = state.stock, state.shop_discards
    state.stock = state.shop_discards = stock[:0]  # compiled code would take `()` for their type
    play(state, seat, move, stops)
    while stack and stack[-1].step is Step.OPEN:
        stack.pop()
        settle(state, stops)
    state.stock, state.shop_discards = stock, discards + state.shop_discards


def settle(state: State, stops: tuple[Step, ...] = ()) -> None:
    """Run on to the next decision, or up to one of the `stops`."""
    stack = state.stack
    while stack and stack[-1].step not in stops and stack[-1].step not in _ALWAYS_ASKED:
        frame = stack.pop()
        if frame.step in _WORK:
            _WORK[frame.step](state, frame)
            continue
        ask, answer = _QUESTIONS[frame.step]
        moves = ask(state, frame, frame.seat)
        if len(moves) > 1:
            stack.append(frame)
            return
        if moves:
            answer(state, frame, frame.seat, decode(moves[0]))


def work(state: State) -> None:
    """Carry out the one step that `settle` has stopped at."""
    frame = state.stack.pop()
    _WORK[frame.step](state, frame)


def passing_move(state: State, seat: int) -> int | None:
    """The answer that lets a question go by, if it has one. It breaks no promise."""
    step = state.stack[-1].step
    if step is Step.HELP and promises.find(state, Pledge.HELP, seat, state.active):
        return encode(Verb.HELP)
    return PASS if step in _PASSABLE else None


def signals(state: State, seat: int) -> list[int]:
    """A player may knock, to be called in for a deal on another's turn, or take that back."""
    if state.over or state.over_days:
        return []
    knock = state.players[seat].knock
    others = [other for other in range(len(state.players)) if other != seat]
    return [encode(Verb.WITHDRAW if other == knock else Verb.KNOCK, other) for other in others]


def signal(state: State, seat: int, move: int) -> None:
    decoded = decode(move)
    state.players[seat].knock = decoded.seat if decoded.verb is Verb.KNOCK else NOBODY


def interruption(state: State, seat: int) -> int | None:
    """A player who waits for offers of help, or for the answer to a proposal, may stop waiting."""
    if state.over:
        return None
    frame = state.stack[-1]
    if frame.step is Step.HELP and seat == state.active:
        return encode(Verb.STOP_WAITING)
    if frame.step is Step.DEAL:
        assert frame.deal is not None
        if seat == deals.partner_of(state, frame.deal, frame.seat):
            return encode(Verb.RETRACT)
    return None


def interrupt(state: State, seat: int) -> None:
    """Withdraw the question that the seat is waiting on."""
    asked_for_help = state.stack.pop().step is Step.HELP
    state.add_log(LogKind.STOP_WAITING if asked_for_help else LogKind.RETRACT, seat)
    settle(state)
