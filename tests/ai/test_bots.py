"""What every bot must do."""

import math
import pickle
import statistics
from types import SimpleNamespace

import pytest

import ai
import core
from ai import bots, deliberation
from ai.levels import handicaps, ladder


def play(game, players, until=lambda: False):
    while (seats := game.waiting()) and not until():
        game.apply(seats[0], players[seats[0]].choose(game, seats[0]))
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
@pytest.mark.parametrize("turn", [0, 20, 37])
def test_choice_does_not_depend_on_secrets(level, turn):
    game = mid_game(turn=turn)
    seat = game.waiting()[0]
    worlds = [game, game.sample(seat, 1), game.sample(seat, 2)]
    assert len({world.dump() for world in worlds}) == 3
    assert len({ai.make_bot(level, seed=3, simulations=120).choose(w, seat) for w in worlds}) == 1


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
    clock = SimpleNamespace(now=0.0)

    def ticking():
        clock.now += 0.01
        return clock.now

    for module in (bots, deliberation):
        monkeypatch.setattr(module, "time", SimpleNamespace(perf_counter=ticking))
    game, bot, spent = mid_game(), ai.make_bot("hard", seed=1, think=1.0), []
    for turn in range(20, 23):
        clock.now = 0.0
        play(game, [bot] * 3, lambda turn=turn: game.turn > turn)
        spent.append(clock.now)
    assert 0.7 < max(spent) < 1.2  # each decision looks at the clock a few times too often


def test_hard_keeps_to_its_simulations_unless_it_is_given_a_time_or_a_number(monkeypatch):
    budgets = []

    def deliberate(search, evaluator, budget, chance):
        budgets.append(budget.simulations)
        return {search.root.edges[0].move: 0.0}

    monkeypatch.setattr(bots, "deliberate", deliberate)
    game = core.new_game("cities", players=1, seed=1)
    for level, given in [("hard", {}), ("hard", {"simulations": 7}), ("hard", {"think": 1})]:
        ai.make_bot(level, **given).choose(game, 0)
    ai.make_bot("expert").choose(game, 0)
    assert budgets == [handicaps("cities")["hard"]["simulations"], 7, math.inf, math.inf]


@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_only_the_top_of_a_ladder_uses_every_core(game):
    spreading = [level for level in ladder(game) if bots.uses_every_core(ai.make_bot(level), game)]
    assert spreading == [max(ladder(game), key=ladder(game).get)]


def test_twins_think_in_other_samples_and_their_opinions_are_added():
    game, bot = mid_game(), ai.make_bot("hard", seed=1, simulations=200)
    while bot.fork().analyse(game, seat := game.waiting()[0]) == bot.fork().analyse(game, seat):
        game.apply(seat, bot.choose(game, seat))  # a clear choice needs no samples
    assert game.round <= 5
    assert bots.combine([{1: 0, 2: 0.1, 3: 2}, {3: 0, 2: 0.2, 1: 1}, {2: 0, 1: 0.5}]) == 2


def test_easy_plays_like_a_beginner_and_not_like_noise():
    def solo(level):
        game = core.new_game("cities", players=1, seed=2)
        return play(game, [ai.make_bot(level, seed=1, simulations=25)]).scores()[0]

    assert 2 * solo("random") < solo("easy") < solo("greedy") - 10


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
        ({"level": "genius"}, "genius"),
        ({"level": "hard", "think": 0}, "think"),
        ({"level": "hard", "think": float("nan")}, "think"),
        ({"level": "hard", "simulations": 0}, "simulations"),
        ({"level": "hard", "rival": "Zorro"}, "no rival 'Zorro'"),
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
