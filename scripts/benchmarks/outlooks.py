"""Sets a hint's outlook in Underwater Cities against paired playouts to the end of the game."""

import statistics
from random import Random

import ai
import core
from ai.cities import forecast, playout
from ai.cities.evaluator import shipped_estimator
from ai.cities.policy.moves import Policy
from ai.cities.value import Judge, final_scores
from ai.coach.hints import Hint, hints
from ai.evaluator import Mindset
from core.cities.game import Cities
from core.cities.model.state import State
from core.cities.model.terms import Phase
from core.cities.rules import flow, sampling
from core.cities.rules.point_sources import ROWS
from core.log import Log

FIRST_SEED = 8_000_000  # no tuning has seen these deals
PLAYERS = (1, 2, 2, 3)  # in turn
LEAST_COST = 2.0  # points
MOVES_IN_A_GAME = 3
PLAYOUTS = 150  # of each move


def played_out(start: State, seat: int, line: list[int], seed: int) -> dict[str, float]:
    """The seat's lead by source. Each turn takes the best of the policy's first three moves."""
    state, network = sampling.sample(start, seat, seed), shipped_estimator()
    state.log = Log([])
    for move in line:
        if move not in flow.choices(state, seat):
            break
        flow.play(state, seat, move)
    playout.to_next_turn(state, network)
    while state.phase is not Phase.OVER:
        policy = Policy(state, state.active, network)
        moves = playout.likely_moves(state, policy, 3, 2.0)
        judge = Judge(state, state.active, network, Mindset())
        values = judge.own_strengths(playout.outcomes(state, policy, moves))
        flow.play(state, state.active, moves[values.index(max(values))])
        playout.to_next_turn(state, network)
    found = dict(zip(ROWS, forecast.scored_so_far(state)[seat], strict=True))
    lead = Judge(start, seat, network, Mindset()).lead(final_scores(state), seat)
    return found | {"": lead - sum(found.values())}


def agrees(game: Cities, seat: int, hint: Hint, best: Hint) -> bool:
    source, change = next(iter(hint.outlook.items()))
    row, means = source if source in ROWS else "", []
    for each in (hint, best):
        line = [int(move) for move in each.line]
        ends = [played_out(game.state, seat, line, seed) for seed in range(PLAYOUTS)]
        means.append(statistics.fmean(end[row] for end in ends))
    return (means[0] - means[1]) * change > 0


def agreements(number: int) -> list[bool]:
    """For a few of the costly moves that `normal` makes in one game."""
    seed = FIRST_SEED + number
    game = core.new_game("cities", PLAYERS[number % len(PLAYERS)], seed)
    bot, made = ai.make_bot("normal", seed), []
    while seats := game.waiting():
        move = bot.choose(game, seats[0])
        made.append((game.copy(log=False), seats[0], move))
        game.apply(seats[0], move)
    Random(seed).shuffle(made)
    found: list[bool] = []
    for before, seat, move in made:
        assert isinstance(before, Cities)
        if len(found) < MOVES_IN_A_GAME and before.state.phase is Phase.TURNS:
            best, *others = hints(before, seat)
            costly = [
                h for h in others if h.move == move and sum(h.outlook.values()) <= -LEAST_COST
            ]
            found += [agrees(before, seat, hint, best) for hint in costly]
    return found
