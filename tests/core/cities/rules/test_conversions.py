"""Production that converts, replaces or chooses a yield."""

import pytest

import ai
import core
from core.cities.model.state import Step
from tests.core.cities.table import Table, both, card, either, gain

SWAP = {"pay": {"science": 1}, "get": {"steelplast": 1, "kelp": 1}, "times": 2}


def producing(*effects, round=4, **position):
    cards = [card(f"Works {n}", production=effect) for n, effect in enumerate(effects)]
    return Table(round=round, claimed=cards, **position).end_round()


def test_conversion_can_spend_this_production_and_comes_before_feeding():
    table = producing(SWAP, labs="C3", stock={"points": 5})
    assert table.choices == {"turn 1 science into 1 kelp and 1 steelplast", "done"}
    assert table.copy().do("done").stock == {"science": 1, "points": 2}
    table.do("turn 1 science into 1 kelp and 1 steelplast")
    assert (table.stock, table.state.round) == ({"steelplast": 1, "points": 5}, 5)


def test_conversion_is_made_once_in_each_production_and_no_more_than_its_limit():
    table = producing(SWAP, stock={"science": 9})
    assert len(table.choices) == 3
    assert table.do("turn 1 science into 1 kelp and 1 steelplast").state.round == 5
    table.end_round().end_round().end_round()
    assert (table.asking, table.state.round, len(table.choices)) == (Step.YIELD, 7, 3)


def test_nobody_is_asked_about_a_conversion_that_they_cannot_pay_for():
    assert producing(SWAP).state.round == 5


def test_one_conversion_can_pay_for_another_in_any_order():
    table = producing({"pay": {"steelplast": 1}, "get": {"points": 4}}, SWAP, labs="C3")
    table.do("turn 1 science into 1 kelp and 1 steelplast", "turn 1 steelplast into 4 points")
    assert table.stock == {"points": 4}


def test_side_must_be_chosen_and_comes_before_the_conversions():
    table = producing(SWAP, both(gain(kelp=1), either(gain(science=1), gain(credits=1))))
    assert table.choices == {"produce 1 science", "produce 1 credit"}
    assert "done" in table.do("produce 1 science").choices


def test_side_that_would_give_nothing_is_not_offered():
    table = producing(either(gain(points=1) | {"per": "lab"}, gain(credits=1)), farms="C3")
    assert (table.state.round, table.stock) == (5, {"credits": 1})


def test_conversion_behind_a_condition_waits_for_it():
    gated = {"have": {"farm": 1}, "then": SWAP}
    assert producing(gated, labs="C3").asking is not Step.YIELD
    assert producing(gated, labs="C3", farms="C3").asking is Step.YIELD


def test_replacing_is_limited_by_the_yields_and_not_by_the_stock():
    replace = {"replace": "lab", "by": {"credits": 2}}
    table = producing(replace, labs="C3 B3", stock={"science": 9})
    assert table.choices == {"turn 1 science into 2 credits", "done"}
    doubled = producing(replace, labs="C3", sites={"C3/1": {"factor": 2}})
    assert "turn 2 science into 4 credits" in doubled.choices


def test_two_cards_cannot_replace_the_same_yield():
    first, second = ({"replace": "lab", "by": {good: 2}} for good in ("credits", "points"))
    table = producing(first, second, labs="C3 C3", stock={"science": 9})
    table.do("turn 1 science into 2 credits")
    assert table.choices == {"turn 1 science into 2 points", "done"}


def test_forced_replacement_is_not_asked_and_is_in_the_forecast():
    forced = {"replace": "farm", "by": {"biomatter": 1}, "times": 1, "must": True}
    table = Table(round=4, claimed=[card("Vats", production=forced)], farms="C3 C3")
    line = next(item for item in table.game.view(0).players[0].forecast if item.label == "Vats")
    assert (line.change.kelp, line.change.biomatter) == (-1, 1)
    assert table.end_round().stock == {"biomatter": 1}


def test_metropolis_offers_its_conversion_once_it_is_connected():
    position = {"east": {"name": "Mill", "production": SWAP}, "labs": "C3"}
    assert producing(tunnels="C2-C3 C1-C2", **position).asking is not Step.YIELD
    assert producing(tunnels="C2-C3 C1-C2 C1-east", **position).asking is Step.YIELD


def test_view_shows_the_hunger_that_each_choice_leaves_and_no_report_yet():
    table = producing(SWAP, labs="C3", stock={"points": 5})
    view = table.game.view(0)
    assert [choice.preview.hunger for choice in view.decision.choices] == [False, True]
    assert (view.decision.topic, view.reports, view.turns_left) == ("convert", [], [0, 0])
    assert len(table.do("done").game.view(0).reports) == 1


def test_score_in_the_last_production_counts_no_yield_twice():
    table = producing(SWAP, gain(points=10), round=10, labs="C3", farms="C3")
    expected = [player.final_score for player in table.game.view(0).players]
    assert table.do("done").game.scores() == expected


def test_game_saved_between_two_conversions_remembers_the_first():
    table = producing(SWAP, {"replace": "lab", "by": {"points": 3}}, labs="C3 C3")
    table.do("turn 1 science into 3 points")
    assert core.load_game(table.game.dump()).view(0) == table.game.view(0)
    assert len(table.choices) == 2


@pytest.mark.parametrize("level", ["greedy", "hard"])
@pytest.mark.parametrize("round", [4, 10])
def test_bot_converts_where_that_plainly_pays(level, round):
    table = producing({"pay": {"science": 1}, "get": {"points": 9}}, round=round, labs="C3")
    move = ai.make_bot(level, seed=1, think=0.05).choose(table.game, 0)
    assert table.game.describe(0, move).startswith("Turn 1 science")


def test_end_scoring_takes_the_better_side_without_asking():
    sides = either(gain(points=2) | {"per": "farm"}, gain(points=3) | {"per": "lab"})
    position = {"round": 10, "farms": "C3", "labs": "C3"}
    table = Table(claimed=[card("Prize", scoring=sides)], **position).end_round()
    assert table.points == Table(**position).end_round().points + 3
