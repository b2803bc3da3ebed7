"""Plays on by the policy, to the points at which a position can be evaluated."""

from ai.cities.policy.moves import Policy
from ai.estimator import Estimator
from core.cards import NO_CARD
from core.cities.model.moves import decode
from core.cities.model.state import State, Step
from core.cities.rules import dead_ends, flow, steps, turn


def _best(scores: list[float]) -> int:
    best = 0
    for place in range(1, len(scores)):
        if scores[place] > scores[best]:
            best = place
    return best


def best_move(state: State, policy: Policy) -> int:
    moves = list(flow.choices(state, policy.seat))
    return moves[_best(policy.scores(state, moves))]


def finish_turn(state: State, policy: Policy) -> None:
    """Play the turn to its end, or from its discards to the choice of card and slot.

    Midway it can't be evaluated: the card is gone, and nothing is built.
    """
    while moves := steps.run(state, Step.END_TURN):
        steps.answer(state, moves[0] if len(moves) == 1 else _best_that_ends(state, policy, moves))
    state.options = ()


def _best_that_ends(state: State, policy: Policy, moves: list[int]) -> int:
    """Looking for dead ends is costly, so only the moves that it would take are checked."""
    scores = policy.scores(state, moves)
    if not dead_ends.at_risk(state):
        return moves[_best(scores)]
    ranked = moves.copy()
    return dead_ends.finishable(state, _take_best(ranked, scores, len(moves)), enough=1)[0]


def _take_best(moves: list[int], scores: list[float], most: int, margin: float = 1e9) -> list[int]:
    """Move the best into a new list, as long as they are within the margin of the first."""
    taken: list[int] = []
    least = scores[_best(scores)] - margin
    while moves and len(taken) < most:
        place = _best(scores)
        if scores.pop(place) < least:
            break
        taken.append(moves.pop(place))
    return taken


def to_next_turn(state: State, network: Estimator) -> None:
    """Play on to the next choice of card and slot, or to the end of the game."""
    policy: Policy | None = None
    while (seats := flow.waiting(state)) and not state.at(Step.PLAY):
        if state.at(Step.END_TURN) or state.at(Step.FEED):
            flow.settle(state)
            policy = None
            continue
        if policy is None or policy.seat != seats[0]:
            policy = Policy(state, seats[0], network)
        flow.play(state, seats[0], best_move(state, policy))


def likely_moves(state: State, policy: Policy, most: int, margin: float) -> list[int]:
    """The policy's best, within a margin of logits. Of the discards on one slot it takes one."""
    moves = list(flow.choices(state, state.active))
    scores = policy.scores(state, moves)
    if not state.at(Step.PLAY):
        return _take_best(moves, scores, most, margin)
    plays: list[int] = []
    kept: list[float] = []
    slot, discard = -1, -1  # the moves come slot by slot; `discard` is a place in `plays`
    for place, move in enumerate(moves):
        parts = decode(move)
        if parts.card != NO_CARD and not turn.matches(state.components, parts.card, parts.slot):
            if parts.slot == slot:
                if scores[place] > kept[discard]:
                    plays[discard], kept[discard] = move, scores[place]
                continue
            slot, discard = parts.slot, len(plays)
        plays.append(move)
        kept.append(scores[place])
    return _take_best(plays, kept, most, margin)


def outcomes(state: State, policy: Policy, moves: list[int]) -> list[State]:
    """The end of the turn after each of the active player's moves. Copy one to play on."""
    ends = []
    for move in moves:
        end = state.copy_for_this_turn()
        steps.answer(end, move)
        finish_turn(end, policy)
        ends.append(end)
    return ends
