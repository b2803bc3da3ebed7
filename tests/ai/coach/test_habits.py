"""Habits, lapses, and the medals of a solo challenge."""

import runpy
from pathlib import Path

import pytest

import core
from ai.bots import GreedyBot
from ai.cities import habits as cities
from ai.coach import habits, medals, review
from ai.coach.game_coach import Lapse, coach_for, coach_of
from ai.coach.hints import Analysis
from ai.coach.judgement import Graded, Option
from ai.coach.review import Review
from ai.evaluator import Aim
from ai.undermined import habits as undermined
from core import catalog
from core.cities.model.board import members
from core.cities.model.terms import TUNNEL
from core.packs.challenges import Challenge, Goal
from tests.ai.coach.test_review import graded, quickly, record  # noqa: F401

PLANTED = runpy.run_path(str(Path(__file__).parents[3] / "scripts/benchmarks/planted_habits.py"))


def slip(theme, cost):
    option = Option(move=1, text="", verdict="", loss=0.1, sound=False)
    return Graded(
        round=1, grade="slip", stake=0.1, played=option, other=option, theme=theme, cost=cost
    )


def with_habit(name, habit, players, seed, turns=9999):
    planted, rival = PLANTED["with_habit"](name, habit, seed), GreedyBot(seed).choose
    game = core.new_game(name, players, seed)
    return record(game, lambda game, seat: (rival if seat else planted)(game, seat), turns)


def test_habits_are_ranked_by_mean_cost_and_neither_a_lapse_nor_one_blunder_counts_twice():
    lapse = Lapse(theme=cities.METROPOLIS, step=1, round=10, cost=9, text="")
    discards = [slip(cities.DISCARDS, cost) for cost in (30, 7)]
    reviews = [
        Review(mistakes=[slip(cities.METROPOLIS, 4), slip("Card and slot", 50)], lapses=[lapse]),
        Review(mistakes=[*discards, slip(cities.METROPOLIS, 2), slip("Card and slot", 50)]),
        Review(mistakes=[slip(cities.SPECIALS, 40)]),
    ]
    found = habits.costliest("cities", reviews)
    assert [(each.name, each.cost * 3, each.review, each.example.cost) for each in found] == [
        (cities.DISCARDS, 14, 1, 30),
        (cities.METROPOLIS, 11, 0, 9),
    ]


def test_missing_the_same_thing_again_counts_once():
    mistakes = [slip(cities.SPECIALS, cost) for cost in (9, 8, 3)]
    for mistake, subject in zip(mistakes, "aab", strict=True):
        mistake.subject = subject
    assert habits.costliest("cities", [Review(mistakes=mistakes)])[0].cost == 6


@pytest.mark.parametrize("name", catalog.GAMES)
def test_benchmark_plants_every_habit(name):
    assert set(PLANTED["PLANTS"][name]) == set(coach_of(name).habits)


@pytest.mark.parametrize(
    ("name", "habit"),
    [
        ("cities", cities.WRONG_COLOUR),
        ("cities", cities.STOPPING_SHORT),
        ("undermined", undermined.UNSPENT),
        ("undermined", undermined.PURCHASES),
    ],
)
def test_planted_habit_is_named_first(name, habit):
    found = graded(with_habit(name, habit, 2, seed=5, turns=14)[1])
    assert habits.costliest(name, [found])[0].name == habit


@pytest.mark.parametrize("habit", [cities.HUNGER, cities.UNCONNECTED, cities.METROPOLIS])
def test_lapses_agree_with_the_score_sheet_and_point_to_the_turn_before_a_production(habit):
    steps, _ = with_habit("cities", habit, 1, seed=4)
    lapses, sources = coach_of("cities").lapses(steps, 0), steps[-1].point_sources(0)
    themes = [lapse.theme for lapse in lapses]
    assert habit in themes
    assert sum(x.cost for x in lapses if x.theme == cities.HUNGER) == -sources.get("Hunger", 0)
    assert not (cities.METROPOLIS in themes and "Brown metropolis" in sources)
    assert all(
        lapse.step in (12, 21, 30) and steps[lapse.step].round == lapse.round for lapse in lapses
    )


def challenge(bronze, silver, gold):
    return Challenge(name="Trial", story="None.", bronze=bronze, silver=silver, gold=gold)


@pytest.fixture(scope="module")
def solo():
    return record(core.new_game("cities", 1, 6), GreedyBot(0).choose)


def test_review_of_a_solo_challenge_charts_its_medals_and_says_what_the_next_needed(
    solo, monkeypatch
):
    monkeypatch.setattr("ai.coach.course._OTHER_OUTCOMES", 1)
    steps, moves = solo
    (score,), farms = steps[-1].scores(), steps[-1].count(0, "farm")
    goals = challenge(Goal(points=50), Goal(points=60, have={"farm": farms + 1}), Goal(points=400))
    *_, found = review.review(steps, moves[-6:], 0, challenge=goals)
    course = found.course
    assert course.outcome.text == f"Bronze, with {score} points. Silver needed {farms + 1} farms."
    assert (course.medal, course.medals[-1], course.chances[-1]) == ("silver", [1, 0, 0], [0])
    assert course.medals[0][0] > 0.99 > 0.01 > course.medals[0][2] and course.medals[0][1] > 0.5
    assert found.is_whole()


def test_move_is_judged_by_the_best_medal_within_reach(solo):
    game = solo[0][15]
    goals = challenge(Goal(points=50), Goal(points=60), Goal(points=400))
    assert Analysis(game, 0, 20, goals).medal == "silver"
    assert medals.within_reach(game, challenge(*[Goal(points=400)] * 3)).medal == "bronze"
    assert medals.within_reach(core.new_game("cities", 2, 1), goals) is None


def test_medal_for_points_gives_nothing_extra_for_the_solo_goals_cities(solo):
    last = solo[0][-2]
    outcome = coach_for(last).outcome(last, 0, [GreedyBot(0).choose(last, 0)])
    plain, aimed, missed = (
        sum(coach_for(last, aim).outlook(last, outcome, 0).values())
        for aim in (None, Aim("gold", 100), Aim("gold", 100, (("farm", 99),)))
    )
    assert plain - 10 > aimed == pytest.approx(solo[0][-1].scores()[0], abs=3)
    assert missed < aimed - 10


def test_connected_city_never_lowers_the_worth_of_a_player_who_is_short_of_cities():
    steps, _ = with_habit("cities", cities.UNCONNECTED, 1, seed=4, turns=24)
    start, checked = steps[-2], 0
    coach, player = coach_for(start, Aim("bronze", 60)), start.state.players[0]
    before = sum(coach.outlook(start, start, 0).values())
    for tunnel in members(player.network.frontier):
        linked = start.copy()
        changed = linked.state.players[0]
        changed.built[TUNNEL] |= 1 << tunnel
        changed.network = changed.board.layout.network(changed.built[TUNNEL])
        if changed.connected() != player.connected():
            assert sum(coach.outlook(start, linked, 0).values()) > before
            checked += 1
    assert checked
