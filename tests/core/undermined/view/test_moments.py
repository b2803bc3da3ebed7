"""Who is asked at a table, and which Events plainly serve a player."""

import random

import pytest

import core
from tests.core.undermined.table import (
    BOOST,
    EASY,
    FOSSIL,
    GAS,
    GIFT,
    HELMET,
    HEX,
    VETO,
    Table,
    do,
    event,
    on_roll,
    peril,
    player,
    rock,
)  # fmt: skip

SWING = on_roll("Swing", "after", do("modify", 2), only=["failing"])
SLIP = on_roll("Slip", "after", do("modify", -2), only=["succeeding"])
SHIELD = event("Shield", do("shield"), moment="peril", aim="hit")
THEFT = event("Theft", do("pay-you", 2), aim="other")


def at_a_table(*people, **piles):
    table = Table(*people, **piles)
    table.game.bring_to_table()
    return table


def serving(table, seat):
    return table.names(table.game.view(seat).decision.serves)


def test_everyone_with_a_card_is_asked_whatever_the_card():
    table = at_a_table(player(hand=[BOOST]), player(hand=[GIFT]), player(), player(hand=[HEX]))
    assert table.mine(3, 3).waiting == [1, 3]
    assert table.do("1: pass", "3: mute").waiting == [0, 1, 3]


def test_moment_that_no_event_of_the_pack_fits_is_left_out():
    table = at_a_table(player(hand=[GIFT]), player(hand=[GIFT])).do("play Gift")
    assert table.waiting == [0] and table.dollars[0] == 3


@pytest.mark.parametrize("seed", range(3))
def test_who_is_asked_is_the_same_in_every_game_that_an_onlooker_could_imagine(seed):
    game, chance = core.new_game("undermined", 3, seed), random.Random(seed)
    game.bring_to_table()
    while (seats := game.waiting()) and game.turn < 12:
        was_reacting = game.view(None).reacting
        game.apply(seats[0], chance.choice(game.choices(seats[0])))
        if game.view(None).reacting and not was_reacting:
            assert game.sample(None, game.barriers).waiting() == game.waiting()


@pytest.mark.parametrize(
    ("found", "holding", "asked"),
    [
        (GAS, {}, False),
        (GAS, {"dollars": 1}, True),
        (GAS, {"treasures": [FOSSIL]}, True),
        (peril("Thief", do("lose-treasure")), {"dollars": 5}, False),
        (peril("Wind", do("discard", 1)), {"dollars": 5}, False),
    ],
)
def test_protection_is_offered_only_against_a_peril_that_would_cost_something(
    found, holding, asked
):
    table = at_a_table(player(items=[HELMET], **holding), rocks=[EASY], finds=[found]).mine(3, 3)
    assert (table.active == 0, table.items()) == (asked, {"Helmet": 1})


@pytest.mark.parametrize(("dollars", "serves"), [(0, []), (3, ["Shield"])])
def test_shield_serves_only_against_a_peril_that_would_cost_something(dollars, serves):
    table = at_a_table(player(dollars, hand=[SHIELD]), rocks=[EASY], finds=[GAS])
    assert serving(table.mine(3, 3).do("pass"), 0) == serves


@pytest.mark.parametrize(("treasures", "serves"), [([], []), ([FOSSIL], ["Hex"])])
def test_rivals_roll_is_never_worth_a_boost_and_worth_a_hex_if_they_lead(treasures, serves):
    table = at_a_table(player(treasures=treasures), player(hand=[BOOST, HEX]))
    assert serving(table.mine(3, 3), 1) == serves


@pytest.mark.parametrize(
    ("hardness", "serves"),
    [(4, [[], []]), (5, [[], ["Slip"]]), (8, [["Swing"], []]), (9, [[], []])],
)
def test_change_after_a_roll_serves_only_if_it_turns_the_result_ones_own_way(hardness, serves):
    both = player(hand=[SWING, SLIP])
    table = at_a_table(both, both, rocks=[rock(hardness)]).mine(3, 3)
    assert [serving(table, seat) for seat in (0, 1)] == serves


def test_cancelling_serves_whom_the_event_would_harm():
    table = at_a_table(player(hand=[THEFT]), player(3, hand=[VETO]), player(3, hand=[VETO]))
    table.do("play Theft on 1")
    assert [serving(table, seat) for seat in (1, 2)] == [["Veto"], []]
    assert table.game.view(1).moment.about == ["Theft: you pay player 1 $2."]
    assert table.game.view(0).moment.about == ["Theft: player 2 pays you $2."]
