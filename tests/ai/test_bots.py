"""What every bot must do, and that the search finds good moves in games that it doesn't know."""

import copy
import pickle
import statistics

import pytest

import ai
import core
from ai.search import Search
from core.chance import Chance


def play(game, bots, until=lambda: False):
    while (seats := game.waiting()) and not until():
        game.apply(seats[0], bots[seats[0]].choose(game, seats[0]))
    return game


def mid_game(players=3, turn=20):
    game = core.new_game("cities", players=players, seed=5)
    return play(game, [ai.make_bot("random", seed=1)] * players, lambda: game.turn == turn)


@pytest.mark.parametrize("level", ai.LEVELS)
def test_bot_picks_a_legal_move_and_leaves_the_game_alone(level):
    game = mid_game()
    seat, before = game.waiting()[0], game.dump()
    assert ai.make_bot(level, seed=1, simulations=20).choose(game, seat) in game.choices(seat)
    assert game.dump() == before


@pytest.mark.parametrize("level", ai.LEVELS)
def test_choice_does_not_depend_on_secrets(level):
    game = mid_game()
    seat = game.waiting()[0]
    worlds = [game, game.sample(seat, 1), game.sample(seat, 2)]
    assert len({world.dump() for world in worlds}) == 3
    assert len({ai.make_bot(level, seed=3, simulations=30).choose(w, seat) for w in worlds}) == 1


def test_seeded_bot_repeats_itself_also_through_a_worker():
    def game_with(carry):
        game, bot = (
            core.new_game("cities", players=2, seed=2),
            ai.make_bot("hard", 4, simulations=8),
        )
        while game.turn < 8:
            bot = carry(bot)
            game.apply(game.waiting()[0], bot.choose(game, game.waiting()[0]))
        return game.dump()

    assert game_with(lambda bot: bot) == game_with(lambda bot: pickle.loads(pickle.dumps(bot)))


def test_think_is_shared_out_over_the_decisions_of_a_turn(monkeypatch):
    clock = [0.0]
    simulate = Search.simulate

    def slow(search):
        clock[0] += 0.01
        simulate(search)

    monkeypatch.setattr(Search, "simulate", slow)
    monkeypatch.setattr("ai.bots.time.perf_counter", lambda: clock[0])
    game, bot = mid_game(), ai.make_bot("hard", seed=1, think=1.0)
    for turn in range(20, 26):
        clock[0] = 0.0
        play(game, [bot] * 3, lambda turn=turn: game.turn > turn)
        assert 0.5 < clock[0] <= 1.05


@pytest.mark.parametrize("players", [1, 4])
def test_search_plays_a_whole_game(players):
    game = core.new_game("cities", players=players, seed=3, biodome=True)
    play(game, [ai.make_bot("easy", seed=1, simulations=2)] * players)
    assert game.view(None).over


def test_normal_builds_connects_and_feeds_and_doubles_random():
    views = [
        play(
            core.new_game("cities", players=2, seed=seed),
            [ai.make_bot("normal", seed=1, simulations=40), ai.make_bot("random", seed=1)],
        ).view(None)
        for seed in (1, 2)
    ]
    normal, random = (statistics.mean(view.scores[seat] for view in views) for seat in (0, 1))
    assert normal >= 2 * random
    assert all(view.players[0].connected_cities >= 3 for view in views)
    hunger = [i for view in views for r in view.reports for i in r.items[0] if i.hunger]
    assert len(hunger) <= 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"level": "expert"}, "expert"),
        ({"level": "hard", "think": 0}, "think"),
        ({"level": "hard", "think": float("nan")}, "think"),
        ({"level": "hard", "simulations": 0}, "simulations"),
        ({"level": "hard", "seed": "1"}, "seed"),
    ],
)
def test_bad_bot_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ai.make_bot(**arguments)


def test_bot_that_owes_no_decision_says_so():
    game = mid_game()
    with pytest.raises(ValueError, match="no decision"):
        ai.make_bot("normal").choose(game, (game.waiting()[0] + 1) % 3)


class Bait:
    """Seat 0 takes a sure 0.6, or lets seat 1 pick between outcomes, or bets on a hidden coin."""

    def __init__(self, outcomes, odds):
        self.outcomes, self.odds, self.moves, self.coin = outcomes, odds, [], True

    turn = property(lambda self: len(self.moves))

    def waiting(self):
        return {(): [0], ("pass",): [1]}.get(tuple(self.moves), [])

    def choices(self, seat):
        return ["sure", "pass", "bet"] if seat == 0 else list(range(len(self.outcomes)))

    def apply(self, seat, move):
        self.moves.append(move)

    def copy(self, log=True):
        return copy.deepcopy(self)

    def sample(self, seat, seed):
        world = self.copy()
        world.coin = Chance(seed).below(100) < self.odds
        return world


class BaitEvaluator:
    def frame(self, game, seat):
        return game

    def values(self, game):
        if game.moves[0] == "pass":
            return game.outcomes[game.moves[1]] if game.moves[1:] else [0.9, 0, 0]
        return [0.6 if game.moves == ["sure"] else float(game.coin), 0, 0]

    def priors(self, game, seat, moves):
        return [1.0] * len(moves)


@pytest.mark.parametrize(
    ("outcomes", "odds", "best"),
    [
        ([[1, 0.2, 0], [0, 0.8, 0]], 10, "sure"),
        ([[0.9, 0.8, 0], [0, 0.2, 1]], 10, "pass"),
        ([[1, 0.2, 0], [0, 0.8, 0]], 45, "sure"),
        ([[1, 0.2, 0], [0, 0.8, 0]], 85, "bet"),
    ],
    ids=["rival-would-hurt", "rival-helps-itself", "poor-odds", "good-odds"],
)
def test_search_expects_selfish_rivals_and_averages_over_secrets(outcomes, odds, best):
    search = Search(Bait(outcomes, odds), 0, BaitEvaluator(), Chance(1), horizon=2)
    for _ in range(1500):
        search.simulate()
    assert search.ranking()[0] == best
