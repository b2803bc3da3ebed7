"""Plays a move on a copy, and on by rules of thumb to a point that can be judged."""

from collections.abc import Callable
from typing import Final

from ai.undermined import card_values
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core.cards import NO_CARD, without
from core.undermined.model.moves import PASS, decode
from core.undermined.model.state import Frame, State, Step
from core.undermined.rules import flow

# Looking ahead stops before the next luck, which `Outlook` averages over.
STOPS: Final = (Step.DICE, Step.MINE, Step.ROCK, Step.REVEAL, Step.END_TURN)


def quiet_copy(state: State) -> State:
    """A copy in which nobody reacts. Who could is a secret, and a guess would only add noise."""
    copied = state.copy(keep_log=False)
    copied.at_table = False
    for player in copied.players:
        player.muted = True
    return copied


def after(state: State, seat: int, move: int) -> State:
    copied = quiet_copy(state)
    flow.play(copied, seat, move, STOPS)
    finish(copied, STOPS)
    return copied


def chances_after(state: State, view: Viewpoint, seat: int, move: int) -> list[float]:
    return Outlook(after(state, seat, move), view).chances()


def finish(state: State, stops: tuple[Step, ...]) -> None:
    """Answer every question, up to the miner's menu or one of the stops."""
    while (seats := flow.waiting(state)) and state.stack[-1].step is not Step.MENU:
        flow.play(state, seats[0], usual_move(state, seats[0]), stops)


def usual_move(state: State, seat: int) -> int:
    frame = state.stack[-1]
    if frame.step is Step.REACT:
        return PASS
    moves = flow.choices(state, seat)
    costs = [_COSTS[frame.step](state, frame, move) for move in moves]
    return moves[costs.index(min(costs))]


def _the_first(state: State, frame: Frame, move: int) -> float:
    return 0.0


def _protecting(state: State, frame: Frame, move: int) -> float:
    loss = card_values.loss(state.components.perils[frame.card].effects)
    bill = sum([effect.amount for effect in state.components.perils[frame.card].effects])
    costs_a_treasure = (
        bill > state.players[frame.seat].dollars and state.players[frame.seat].treasures
    )
    return loss + float(bool(costs_a_treasure)) if move == PASS else card_values.PROTECTION


def _without_item(state: State, frame: Frame, move: int) -> float:
    items = without(state.players[frame.seat].items, decode(move).card)
    held = card_values.held(state, items, NO_CARD)
    return -card_values.gear(state.components, held, card_values.turns_to_go(state)).total()


def _without_treasure(state: State, frame: Frame, move: int) -> float:
    treasure = state.components.treasures[decode(move).card]
    too_small = treasure.value < frame.amount - frame.covered
    return treasure.points + int(too_small) + 0.01 * treasure.value


def _without_event(state: State, frame: Frame, move: int) -> float:
    return card_values.in_hand(state.components.events[decode(move).card], 5)


_COSTS: Final[dict[Step, Callable[[State, Frame, int], float]]] = {
    Step.HELP: _the_first,  # which is to refuse
    Step.DEAL: _the_first,  # to decline
    Step.DRAFT: _the_first,  # to send
    Step.KNOCK: lambda state, frame, move: float(move != PASS),
    Step.OWED_SHARE: _the_first,  # to keep its word
    Step.OWED_EVENT: _the_first,
    Step.PROTECT: _protecting,
    Step.LIMIT: _without_item,
    Step.LOSE_ITEM: _without_item,
    Step.DEBT: _without_treasure,
    Step.LOSE_TREASURE: _without_treasure,
    Step.DISCARD: _without_event,
}
