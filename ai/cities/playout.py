"""Plays on by the heuristics, to the points at which a position can be evaluated."""

from ai.cities import heuristics
from ai.cities.worth import card_values
from core.cards import NO_CARD
from core.cities.model.moves import decode
from core.cities.model.state import State, Step
from core.cities.rules import flow, turn


def finish_turn(state: State) -> None:
    """Play the turn to its end.

    Midway it can't be evaluated: the card is gone, and nothing is built.
    """
    while state.stack and not state.at(Step.END_TURN) and not state.at(Step.PLAY):
        flow.play(state, state.active, heuristics.best_move(state, state.active), Step.END_TURN)


def to_next_turn(state: State) -> None:
    """Play on to the next choice of card and slot, or to the end of the game."""
    while (seats := flow.waiting(state)) and not state.at(Step.PLAY):
        if state.at(Step.END_TURN) or state.at(Step.FEED):
            flow.settle(state)
        else:
            flow.play(state, seats[0], heuristics.best_move(state, seats[0]))


def distinct_plays(state: State) -> list[int]:
    """The plays worth comparing: each matching card on each slot, and one discard for each slot."""
    held = card_values.for_round(state.components, state.round).held
    plays: list[int] = []
    spare: dict[int, int] = {}  # by slot: the play that discards the least valuable card
    for move in flow.choices(state, state.active):
        card, slot = decode(move).card, decode(move).slot
        if card == NO_CARD or turn.matches(state.components, card, slot):
            plays.append(move)
        elif slot not in spare or held[card] < held[decode(spare[slot]).card]:
            spare[slot] = move
    return plays + list(spare.values())


def outcomes(state: State, moves: list[int]) -> list[State]:
    """The end of the turn after each of the active player's moves. Copy one to play on."""
    ends = []
    for move in moves:
        end = state.copy_for_this_turn()
        flow.play(end, state.active, move, Step.END_TURN)
        finish_turn(end)
        ends.append(end)
    return ends
