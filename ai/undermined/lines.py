"""For the coach: where a seat's line of play ends, how far the target is, and how it goes on."""

import math
from typing import Final

from ai.estimator import Estimator
from ai.record import Record
from ai.undermined import card_values, lookahead
from ai.undermined.playout import Playout
from ai.undermined.position import UnderminedPosition
from ai.undermined.viewpoint import Viewpoint
from core.undermined.model.moves import Verb, decode
from core.undermined.model.state import State
from core.undermined.rules import sampling

_TURNS_AHEAD: Final = 2  # of the seat, in a future; the shop has mostly changed by then


def outcome(start: State, seat: int, plan: list[int], network: Estimator) -> State:
    """It stops short of the dice, and of a deal that the seat would go on to propose."""
    state, view = lookahead.quiet_copy(start), Viewpoint(start, seat, network)
    view.has_manners = False
    position = UnderminedPosition(state, view)
    for move in plan:
        if not position.waiting() or move not in position.choices(seat):
            break
        if decode(move).verb is Verb.PROPOSE:
            break
        position.apply(seat, move)
    return lookahead.finished(state, view).state


def turns_to_the_target(state: State, seat: int) -> int:
    """At the usual pace, with the seat's dollars and the gains from its tools counted as points."""
    player = state.players[seat]
    short = state.target - state.points(seat) - card_values.DOLLAR * player.dollars
    items, turns = card_values.held(state, player.items), 1
    while True:
        boosts = math.fsum(card_values.gear(state.components, items, turns).boosts)
        if turns * card_values.POINTS_PER_TURN + max(0.0, boosts) >= short:
            return turns
        turns += 1


def future(end: State, seat: int, seed: int, network: Estimator) -> list[State]:
    """The position after each of the seat's next turns, and after this one if it is the seat's."""
    state, players = sampling.sample(end, seat, seed), len(end.players)
    playout, found = Playout(state, [network] * players, seed, Record(players)), list[State]()
    for player in state.players:
        player.muted = False
    while not state.over and len(found) < _TURNS_AHEAD + int(end.active == seat):
        playout.turn()
        if state.active == seat:
            found.append(state.copy(keep_log=False))
    return found
