"""The roll, explosives, perils, forced payments and the odds."""

from fractions import Fraction
from itertools import product

import pytest

from core.undermined.rules import odds
from tests.core.undermined.table import (
    BOOST,
    DRILL,
    EASY,
    FOSSIL,
    GAS,
    HELMET,
    SNAKE,
    TNT,
    WATCH,
    Table,
    do,
    equipment,
    event,
    peril,
    player,
    rock,
    tool,
    treasure,
)

LAMP = equipment("Lamp", bonus=1)


def test_total_is_the_dice_one_item_equipment_events_and_helpers():
    boots = event("Boots", ongoing={"bonus": 20})
    miner = player(items=[DRILL, tool("Idle", bonus=40), LAMP], hand=[BOOST], ongoing=[boots])
    table = Table(miner).do("pick Drill", "ask", "help", "hire 1", "play Boost").roll(2, 5, 4)
    assert table.total == 2 + 5 + 3 + 1 + 20 + 2 + 4


def test_total_equal_to_the_hardness_mines_the_rock_and_pays_its_reward():
    table = Table(rocks=[rock(8, dollars=3), rock(9)]).mine(3, 5)
    assert (table.dollars[0], table.hardness, table.pile("rock_discards")) == (3, 9, ["rock 8"])


def test_rock_stays_after_a_failure():
    table = Table(rocks=[rock(8, dollars=3)]).mine(3, 4)
    assert (table.dollars[0], table.hardness, table.active) == (0, 8, 1)


def test_tool_mines_one_rock_however_high_the_total():
    assert Table(rocks=[rock(2), rock(2)]).mine(6, 6).mined == [2]


def test_revealed_treasure_goes_to_the_miner():
    table = Table(rocks=[EASY], finds=[FOSSIL]).mine(1, 2)
    assert (table.held("treasures"), table.game.scores()) == (["Fossil"], [3, 0])


def test_revealed_peril_hits_the_miner_alone_and_is_discarded():
    table = Table(player(5), player(5), rocks=[EASY], finds=[SNAKE]).mine(1, 2)
    assert (table.dollars, table.pile("find_discards")) == ([2, 5 + 2], ["Snake"])


def test_rock_may_pay_dollars_and_several_finds_which_resolve_in_turn():
    table = Table(rocks=[rock(2, dollars=4, reveals=2)], finds=[SNAKE, FOSSIL]).mine(1, 2)
    assert (table.dollars[0], table.held("treasures")) == (1, ["Fossil"])


def test_tnt_with_a_six_and_a_four_mines_an_eight_and_a_ten_but_not_the_twelve():
    rocks = [rock(8, dollars=2), rock(10, reveals=1), rock(12)]
    table = Table(player(items=[TNT]), rocks=rocks, finds=[FOSSIL]).mine(6, 4, using="TNT")
    assert (table.total, table.mined, table.hardness) == (20, [8, 10], 12)
    assert (table.dollars[0], table.held("treasures"), table.items()) == (2, ["Fossil"], {})
    assert table.pile("rock_discards") == ["rock 8", "rock 10"]


@pytest.mark.parametrize(
    ("rocks", "mined"), [([5, 5, 5], [5, 5, 5]), ([5, 5, 6, 2], [5, 5]), ([16, 2], [])], ids=str
)
def test_blast_goes_on_while_the_summed_hardness_is_at_most_the_total(rocks, mined):
    table = Table(player(items=[TNT]), rocks=map(rock, rocks)).mine(2, 3, using="TNT")
    assert (table.mined, table.items()) == (mined, {})


def test_explosive_allows_no_help_not_even_in_a_deal():
    table = Table(player(items=[TNT])).do("pick TNT")
    assert not table.moves("ask")
    assert not table.do("propose 1").moves("help")


def test_each_reward_of_a_blast_resolves_before_the_next_rock():
    table = Table(player(items=[TNT, HELMET]), rocks=[EASY, rock(2, dollars=9)], finds=[GAS])
    assert table.mine(1, 2, using="TNT").mined == [2]
    assert table.do("pass").dollars[0] == 9


def test_rock_deck_that_empties_in_mid_blast_is_rebuilt_without_the_blasts_rocks():
    table = Table(player(items=[TNT]), rocks=[EASY], rock_discards=[rock(3)], bare=["rocks"])
    assert table.mine(6, 6, using="TNT").mined == [2, 3]
    assert sorted(table.pile("rocks")) == ["rock 2", "rock 3"]


@pytest.mark.parametrize(
    ("move", "dollars", "items"), [("protect Helmet", 5, {}), ("pass", 2, {"Helmet": 1})]
)
def test_spending_protection_is_its_owners_choice(move, dollars, items):
    table = Table(player(5, [HELMET]), rocks=[EASY], finds=[SNAKE]).mine(1, 2).do(move)
    assert (table.dollars[0], table.items()) == (dollars, items)


def test_protection_stops_one_peril_only():
    table = Table(player(9, [HELMET]), rocks=[rock(2, reveals=2)], finds=[GAS, SNAKE])
    assert table.mine(1, 2).do("protect Helmet").dollars[0] == 6


def test_protection_is_decided_by_the_miner_first_and_then_in_seat_order():
    table = Table(*[player(items=[HELMET])] * 3, rocks=[rock(4, reveals=1)], finds=[SNAKE])
    table.pass_turns().do("pick Pick", "ask", "0: help", "2: help", "hire 0", "hire 2")
    assert table.roll(3, 4, 1, 1).waiting == [1]
    assert [table.do("pass").waiting for _ in range(2)] == [[2], [0]]


def gassed(dollars, *values, items=()):
    """Seat 0 owes $10, and has treasures named after their values."""
    treasures = [treasure(str(value), value=value) for value in values]
    return Table(player(dollars, items, treasures), rocks=[EASY], finds=[GAS]).mine(1, 2)


@pytest.mark.parametrize(
    ("dollars", "values", "dollars_left", "values_left"),
    [
        pytest.param(10, [14], 0, ["14"], id="enough dollars are paid in dollars"),
        pytest.param(4, [14], 4, [], id="a fossil goes with no change and the dollars stay"),
        pytest.param(9, [10], 9, [], id="a treasure of the exact sum is enough"),
        pytest.param(7, [], 0, [], id="with no treasures all the dollars go"),
        pytest.param(8, [3, 4], 5, [], id="dollars cover what the treasures fall short of"),
        pytest.param(2, [3, 4], 0, [], id="what cannot be covered is forgiven"),
    ],
)
def test_forced_payment(dollars, values, dollars_left, values_left):
    table = gassed(dollars, *values)
    assert (table.dollars[0], table.held("treasures")) == (dollars_left, values_left)
    assert table.active == 1


def test_debtor_chooses_treasures_until_the_sum_is_covered():
    table = gassed(9, 4, 6, 7, 14)
    assert table.moves() == {"discard 4", "discard 6", "discard 7", "discard 14"}
    table.do("discard 4", "discard 6")
    assert (table.dollars[0], table.held("treasures"), table.active) == (9, ["7", "14"], 1)
    assert table.pile("find_discards") == ["4", "6", "Gas"]


def test_treasure_item_never_pays_a_debt():
    table = gassed(1, items=[WATCH])
    assert (table.dollars[0], table.items()) == (0, {"Watch": None})


@pytest.mark.parametrize(
    ("dollars", "value", "after"), [(1, 14, [5, 1]), (4, 3, [5, 2]), (1, 3, [4, 0])], ids=str
)
def test_bank_pays_a_creditor_for_the_treasures_that_cover_the_debt(dollars, value, after):
    sharp = event("Sharp", do("pay-you", 5), aim="other")
    table = Table(player(hand=[sharp]), player(dollars, treasures=[treasure("Gem", value=value)]))
    assert table.do("play Sharp on 1").dollars == after
    assert (table.game.scores(), table.pile("find_discards")) == ([0, 0], ["Gem"])


def test_losing_half_rounds_against_the_victim_and_spares_treasures():
    bandits = peril("Bandits", do("pay-half"))
    table = Table(player(5, treasures=[FOSSIL]), rocks=[EASY], finds=[bandits]).mine(1, 2)
    assert (table.dollars[0], table.held("treasures")) == (2, ["Fossil"])


def by_brute_force(dice, needed):
    throws = list(product(range(1, 7), repeat=dice))
    return Fraction(sum(sum(throw) >= needed for throw in throws), len(throws))


@pytest.mark.parametrize("dice", [1, 2, 3, 4])
def test_odds_are_exact(dice):
    needs = range(-2, 6 * dice + 3)
    assert [odds.at_least(dice, n) for n in needs] == [by_brute_force(dice, n) for n in needs]


def test_odds_shown_count_the_item_equipment_events_and_each_number_of_helpers():
    gear = [tool("Mule", dice=1), TNT, equipment("Lamp", bonus=1, blast=2)]
    table = Table(player(items=gear, hand=[BOOST]), players=3, rocks=[rock(19)])
    shown = table.do("pick Pick", "play Boost").game.view(None).odds
    assert [[Fraction(*chance) for chance in each.chances] for each in shown] == [
        [by_brute_force(dice, 16) for dice in (2, 3, 4)],
        [by_brute_force(dice, 16) for dice in (3, 4, 5)],
        [by_brute_force(2, 4)],
    ]


def test_real_dice_show_every_face_and_no_other():
    game, faces = Table().game.copy(), set()
    table = Table()
    table.game = game
    for _ in range(30):
        faces |= set(table.do("pick Pick", "roll").state.roll.dice)
    assert faces == {1, 2, 3, 4, 5, 6}
