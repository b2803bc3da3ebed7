"""The search and the rollouts find good moves in games that they don't know."""

import copy
import gc
from types import SimpleNamespace

import pytest

from ai.deliberation import Budget, deliberate
from ai.rollouts import PairedRollouts
from ai.search import Search
from core.chance import Chance


class Toy:
    """A frame. `rules` maps the moves so far to a seat and its choices."""

    barriers = 0
    finishes_by_priors = False

    def __init__(self, rules, evaluate, later=None):
        self.rules, self.evaluate, self.later = rules, evaluate, later
        self.moves, self.luck, self.calls = (), 0, []

    def waiting(self):
        return [self.rules[self.moves][0]] if self.moves in self.rules else []

    def choices(self, seat):
        return self.rules[self.moves][1]

    def apply(self, seat, move):
        self.moves += (move,)
        self.barriers += move == "bet"

    def copy(self):
        return copy.copy(self)

    def sample(self, seat, seed):
        world = self.copy()
        world.luck = Chance(seed).below(100)
        return world

    def key(self):
        return frozenset(self.moves), self.luck // 25 if "bet" in self.moves else None

    def priors(self, seat):
        return [float(move != "never") for move in self.choices(seat)]

    def values(self):
        self.calls.append(self.moves)
        return self.evaluate(self.moves, self.luck)

    def rollout(self, horizon):
        self.calls.append(self.moves)
        return self.later(self.moves, self.luck)


def searched(toy, simulations=1500):
    search = Search(toy, 0, 0.1, Chance(1))
    while not search.root.solved and (simulations := simulations - 1):
        search.simulate()
    return search


@pytest.mark.parametrize(
    ("outcomes", "odds", "best"),
    [
        ([[1, 0.2, 0], [0, 0.8, 0]], 0, "sure"),
        ([[0.9, 0.8, 0], [0, 0.2, 1]], 0, "pass"),
        ([[1, 0.2, 0], [0, 0.8, 0]], 25, "sure"),
        ([[1, 0.2, 0], [0, 0.8, 0]], 75, "bet"),
    ],
    ids=["rival-would-hurt", "rival-helps-itself", "poor-odds", "good-odds"],
)
def test_search_expects_selfish_rivals_and_averages_over_secrets(outcomes, odds, best):
    def evaluate(moves, luck):
        if moves[0] == "pass":
            return [float(v) for v in outcomes[moves[1]]] if moves[1:] else [0.9, 0.0, 0.0]
        return [0.5 if moves == ("sure",) else float(luck < odds), 0.0, 0.0]

    toy = Toy({(): (0, ["sure", "pass", "bet"]), ("pass",): (1, [0, 1])}, evaluate)
    assert searched(toy).tried()[0].move == best


def test_choice_after_a_gamble_follows_what_was_revealed():
    def evaluate(moves, luck):
        return [0.7 if moves == ("sure",) else float(moves[-1] == ("low", "high")[luck >= 50])]

    toy = Toy({(): (0, ["sure", "bet"]), ("bet",): (0, ["low", "high"])}, evaluate)
    assert searched(toy).tried()[0].move == "bet"


def test_two_orders_of_the_same_moves_are_evaluated_once_and_share_their_rollouts():
    rules = {(): (0, ["a", "b", "never"]), ("a",): (0, ["b"]), ("b",): (0, ["a"])}
    toy = Toy(rules, lambda moves, luck: [float(len(moves))])
    search = searched(toy)
    assert search.root.solved
    assert sorted(map(len, toy.calls)) == [1, 1, 2]
    assert PairedRollouts(search, Chance(1), 0.1, 0.3).decided


def test_rollouts_overturn_a_close_verdict_and_spend_nothing_on_the_hopeless():
    at_first = {"a": 0.5, "b": 0.45, "c": 0.4, "d": 0.0}
    in_truth = {"a": 0.4, "b": 0.1, "c": 0.6}
    toy = Toy(
        {(): (0, list(at_first))},
        lambda moves, luck: [at_first[moves[0]]],
        lambda moves, luck: in_truth[moves[0]] + luck,
    )
    rollouts = PairedRollouts(searched(toy), Chance(1), 0.1, 0.3)
    toy.calls.clear()
    while not rollouts.decided and len(toy.calls) < 100:
        rollouts.step()
    regrets = rollouts.regrets()
    assert rollouts.decided
    assert (next(iter(regrets)), regrets["c"]) == ("c", 0)
    assert 0 < regrets["a"] < regrets["d"]
    assert toy.calls.count(("d",)) == 0 < toy.calls.count(("b",)) < toy.calls.count(("a",))


def test_tree_is_kept_after_a_move_that_reveals_nothing():
    rules = {(): (0, ["a", "bet"]), ("a",): (0, ["b", "c"]), ("bet",): (0, ["b", "c"])}
    toy = Toy(rules, lambda moves, luck: [float(moves[-1] == "c")])
    search, gambled = searched(toy), toy.copy()
    gambled.apply(0, "bet")
    assert not search.move_on(gambled)
    toy.apply(0, "a")
    toy.calls.clear()
    assert search.move_on(toy)
    assert (search.tried()[0].move, toy.calls) == ("c", [])


def test_likeliest_move_is_not_evaluated_again_where_values_have_played_it():
    rules = {(): (0, ["a"]), ("a",): (0, ["b", "c"]), ("a", "b"): (0, ["d", "e"])}
    toy = Toy(rules, lambda moves, luck: [float("e" in moves)])
    toy.finishes_by_priors = True
    search = searched(toy)
    assert search.plan(search.tried()[0]) == ["a", "b", "e"]
    assert sorted(toy.calls) == [("a",), ("a", "b", "e"), ("a", "c")]


@pytest.mark.parametrize(("simulations", "horizon"), [(100, 1), (440, 2), (10_000, 3)])
def test_larger_budget_goes_to_longer_rollouts_up_to_a_limit(simulations, horizon):
    horizons = set()

    class Watched(Toy):
        def rollout(self, horizon):
            horizons.add(horizon)
            return 0.0

    toy = Watched({(): (0, ["a", "b"])}, lambda moves, luck: [0.0])
    evaluator = SimpleNamespace(
        tree_error=0.1, rollout_noise=0.3, rollout_cost=1, longest_horizon=3, tree_share=0.1
    )
    deliberate(Search(toy, 0, 0.1, Chance(1)), evaluator, Budget(simulations), Chance(1))
    assert horizons == {horizon}
    assert gc.isenabled()
