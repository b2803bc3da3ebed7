"""The Cities evaluator agrees with the rules, and knows cards by their effects alone."""

import json
from itertools import islice

import pytest

import ai
import core
from ai.cities import playout
from ai.cities.evaluator import shipped_estimator
from ai.cities.features import income
from ai.cities.features.seat import SeatFeatures, goal_bonus
from ai.cities.policy.moves import Policy
from ai.cities.value import Judge, public_row
from ai.evaluator import Mindset, evaluator_for
from core.cities.model.state import Step
from core.cities.model.terms import ROUNDS
from core.cities.rules import flow
from core.cities.rules.era_end import conversions, production
from tests.core.cities.table import Table, card, gain


def turn_ends(players, seed):
    """A game among `greedy` bots, whenever a turn has all but its draw done."""
    game = core.new_game("cities", players, seed, boards="advanced", biodome=True).copy(log=False)
    bot = ai.make_bot("greedy", seed)
    while seats := game.waiting():
        flow.play(game.state, seats[0], bot.choose(game, seats[0]), Step.END_TURN)
        if game.state.at(Step.END_TURN):
            yield game
            flow.settle(game.state)


@pytest.mark.parametrize(("players", "seed"), [(1, 1), (1, 2), (2, 3)])
def test_quick_sums_match_production_and_the_final_score(players, seed):
    estimates = {}
    for game in turn_ends(players, seed):
        state, player = game.state, game.state.player()
        stock = player.stock.copy()
        income.of(state.components, player, 1).produce(stock)
        lines = production.forecast(state.components, player)
        has_choices = bool(conversions.of(state.components, player))  # which it only guesses at
        if not has_choices:
            assert stock == [
                n + sum(line.goods[i] for line in lines) for i, n in enumerate(player.stock)
            ]
        if state.round == ROUNDS:
            bonus = goal_bonus(players, player.connected().bit_count())
            estimate = SeatFeatures(state, state.active, ()).base - bonus
            estimates[state.active] = pytest.approx(estimate, abs=3 if has_choices else 0)
    assert [estimates[seat] for seat in range(players)] == game.scores()


def first_values(game):
    seat = game.waiting()[0]
    position, values = evaluator_for(game).position(game, seat), []
    for move in game.choices(seat):
        after = position.copy()
        after.apply(seat, move)
        values.append(after.values()[seat])
    return values


@pytest.mark.parametrize("name", ["cities", "undermined"])
def test_names_of_cards_make_no_difference(name):
    game, bot = core.new_game(name, 3, seed=4), ai.make_bot("greedy", seed=1)
    while game.turn < 9:
        game.apply(game.waiting()[0], bot.choose(game, game.waiting()[0]))
    data = json.loads(game.dump())
    for entries in data["pack"].values():
        for number, entry in enumerate(entries if isinstance(entries, list) else []):
            if isinstance(entry, dict) and "name" in entry:
                entry["name"] = f"Other {number}"
    assert first_values(core.load_game(json.dumps(data))) == pytest.approx(first_values(game))


@pytest.mark.parametrize("level", ["greedy", "normal", "hard"])
def test_bot_makes_sense_of_cards_that_it_was_never_trained_on(level):
    hand = [card("Poor", production=gain(kelp=1)), card("Rich", production=gain(points=9))]
    table, bot = Table(hand=hand, round=ROUNDS), ai.make_bot(level, seed=1, simulations=100)
    while seats := table.game.waiting():
        table.game.apply(seats[0], bot.choose(table.game, seats[0]))
    assert "Rich" in [
        table.state.components.cards[c].name for c in table.state.players[0].producers
    ]


def test_cards_drawn_in_the_turn_are_counted_but_not_read():
    game = next(turn_ends(2, seed=1))
    state, player = game.state, game.state.player()
    known, vectors = player.hand, set()
    for drawn in ((), *[(index,) for index in state.deck[:5]]):
        player.hand = known + drawn
        vectors.add(SeatFeatures(state, state.active, known).vector)
    assert len(vectors) == 2


@pytest.mark.parametrize("players", [2, 4])
def test_values_do_not_depend_on_the_order_in_which_they_are_asked_for(players):
    for game in islice(turn_ends(players, seed=1), 0, 24, 4):
        state = game.state.copy(keep_log=False)
        playout.to_next_turn(state, shipped_estimator())
        policy = Policy(state, state.active, shipped_estimator())
        ends = playout.outcomes(state, policy, list(flow.choices(state, state.active)))

        def leads(ends, state=state):
            judge = Judge(state, state.active, shipped_estimator(), Mindset())
            tables = [judge.tables([end])[0] for end in ends]
            rival = (state.active + 1) % players
            for end, table in zip(ends, tables, strict=True):
                assert table[rival].vector == public_row(end, rival).vector
            return [judge.lead(judge.strengths(table), judge.seat) for table in tables]

        assert leads(ends) == leads(ends[::-1])[::-1]


def test_rival_in_a_rollout_sometimes_gives_up_points_to_harm_the_other_by_more():
    network, blocks = shipped_estimator(), 0
    for game in turn_ends(2, seed=1):
        state = game.state.copy(keep_log=False)
        playout.to_next_turn(state, network)
        if not state.at(Step.PLAY):
            break
        mover, other = state.active, 1 - state.active
        own = Judge(state, mover, network, Mindset())
        policy = Policy(state, mover, network)
        ends = playout.outcomes(state, policy, playout.likely_moves(state, policy, 2, 1.0))
        chosen, _ = Judge(state, other, network, Mindset()).best_turn(state)
        taken, *others = [own.strengths(table) for table in own.tables([chosen, *ends])]
        for passed_over in [each for each in others if each[mover] > taken[mover]]:
            assert taken[mover] - taken[other] >= passed_over[mover] - passed_over[other]
            blocks += 1
    assert blocks
