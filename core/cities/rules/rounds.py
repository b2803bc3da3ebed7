"""What happens between turns: the next player, the round's end, and a new era."""

from core.cities.model.log import LogKind
from core.cities.model.state import Frame, State
from core.cities.model.terms import (
    ERA_ENDS,
    NEW_ERA_DRAW,
    ROUNDS,
    RULES,
    TRACK_END,
    TURNS_PER_ROUND,
    Phase,
)
from core.cities.rules import piles, solo, turn
from core.cities.rules.era_end import production, scoring
from core.seats import NOBODY


def begin(state: State) -> None:
    state.phase = Phase.TURNS
    state.add_log(LogKind.ROUND, state.round, seat=NOBODY)
    turn.begin(state)


def end_turn(state: State, frame: Frame) -> None:
    piles.draw(state, state.active, 1, RULES, routine=True)
    state.slot = NOBODY
    if state.turn % (TURNS_PER_ROUND * len(state.players)):
        turn.begin(state)
    else:
        _end_round(state)


def turns_left(state: State, seat: int) -> int:
    """The seat's turns in this round, one that is under way included."""
    if state.phase is not Phase.TURNS or state.producing():
        return TURNS_PER_ROUND if state.phase is Phase.SETUP else 0
    players = len(state.order)
    laps, place = (state.turn - 1) // players % TURNS_PER_ROUND, (state.turn - 1) % players
    return TURNS_PER_ROUND - laps - int(state.order.index(seat) < place)


def next_order(state: State) -> tuple[int, ...]:
    """The play order that the Federation track gives as it stands."""
    if not state.arrivals:
        return state.order
    order: list[int] = []
    for track in range(TRACK_END, -1, -1):
        for seat in state.arrivals:
            if state.players[seat].track == track:
                order.append(seat)
    for seat in state.order:
        if seat not in order:
            order.append(seat)
    return tuple(order)


def _end_round(state: State) -> None:
    state.holders = [NOBODY] * len(state.holders)
    state.cloner = NOBODY
    if len(state.players) == 1 and state.round < ROUNDS:
        solo.block_slots(state, state.round + 1)
        if not state.players[0].track:
            solo.block_one_more(state)
    state.order, state.arrivals = next_order(state), ()
    for player in state.players:
        player.track = 0

    if state.round in ERA_ENDS:
        production.begin(state)
    else:
        state.round += 1
        begin(state)


def end_era(state: State, frame: Frame) -> None:
    if state.round == ROUNDS:
        scoring.begin(state)
        return
    state.round += 1
    piles.change_deck(state)
    for seat in state.order:
        state.players[seat].used = ()
        piles.draw(state, seat, NEW_ERA_DRAW, RULES)
    begin(state)
