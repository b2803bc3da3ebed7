"""Reaching the target, exhausting the mine, and ties."""

import pytest

from tests.core.undermined.table import (
    EASY,
    FOSSIL,
    HELMET,
    SNAKE,
    TNT,
    WATCH,
    Table,
    item,
    junk,
    player,
    rock,
    treasure,
)


def scoring(points, value=1):
    return [treasure("Hoard", points, value)]


def test_points_come_from_treasures_and_treasure_items():
    game = Table(player(50, [WATCH, TNT], [FOSSIL])).game
    assert (game.scores(), game.winners()) == ([5, 0], [])


@pytest.mark.parametrize("target", [12, 15, 18])
@pytest.mark.parametrize(("short", "winners"), [(4, []), (3, [0]), (1, [0])])
def test_reaching_the_target_wins(target, short, winners):
    miner = player(treasures=scoring(target - short))
    table = Table(miner, target=target, rocks=[EASY], finds=[FOSSIL]).mine(1, 2)
    assert (table.game.winners(), table.waiting) == (winners, [] if winners else [1])


def test_win_cuts_a_blast_short():
    miner = player(5, [TNT], scoring(9))
    table = Table(miner, rocks=[rock(2, reveals=2), EASY], finds=[FOSSIL, SNAKE])
    table.mine(6, 6, using="TNT")
    assert (table.game.winners(), table.mined, table.dollars[0]) == ([0], [2], 5)


def test_buying_a_treasure_item_wins_before_the_roll():
    table = Table(player(5, treasures=scoring(10)), shop=[WATCH]).do("buy Watch")
    assert (table.game.winners(), table.waiting) == ([0], [])


def test_deal_can_win_the_game_on_anothers_turn():
    table = Table(player(items=[WATCH]), player(treasures=scoring(10))).deal(1, "item Watch")
    assert table.game.winners() == [1]


@pytest.mark.parametrize(("discarded", "winners"), [("Watch", []), ("Junk 0", [0])])
def test_items_are_discarded_down_before_a_win_is_checked(discarded, winners):
    table = Table(player(5, junk(3), scoring(10)), shop=[WATCH]).do("buy Watch")
    assert table.game.winners() == []
    assert table.do(f"discard {discarded}").game.winners() == winners


@pytest.mark.parametrize(
    ("points", "dollars", "winners"), [(11, 0, [1]), (10, 4, [1]), (10, 2, [0]), (10, 3, [0, 1])]
)
def test_of_several_at_the_target_most_points_win_and_then_most_wealth(points, dollars, winners):
    # No move lifts two players at once, so both are put there and an even swap has it checked.
    clock = item("Clock", "treasure", points=2)
    table = Table(player(3, [WATCH], scoring(10)), player(dollars, [clock], scoring(points)))
    assert table.deal(1, "item Watch", "item Clock").game.winners() == winners


def test_last_treasure_counts_and_most_points_win():
    table = Table(
        player(), player(50, treasures=scoring(2)), rocks=[EASY], finds=[FOSSIL], bare=["finds"]
    )
    assert (table.mine(1, 2).game.winners(), table.waiting) == ([0], [])


@pytest.mark.parametrize(("value", "winners"), [(5, [0]), (6, [0, 1]), (7, [1])])
def test_tie_goes_to_dollars_plus_treasure_value_and_is_then_shared(value, winners):
    people = player(8, treasures=scoring(2, 1)), player(treasures=scoring(2, value)), player(50)
    table = Table(*people, rocks=[EASY], finds=[SNAKE], bare=["finds"]).mine(1, 2)
    assert table.game.winners() == winners


def test_last_peril_resolves_for_everyone_hit_before_the_game_stops():
    people = player(9), player(items=[HELMET], treasures=[FOSSIL])
    table = Table(*people, rocks=[rock(2, reveals=3)], finds=[SNAKE], bare=["finds"])
    assert table.ask("help").do("hire 1").roll(2, 3, 1).game.winners() == []
    table.do("1: pass")
    assert (table.dollars, table.game.scores(), table.game.winners()) == ([6, 0], [0, 0], [0])


def test_blast_stops_when_the_last_find_is_gone():
    rocks = [EASY, rock(2, dollars=5)]
    table = Table(player(items=[TNT]), rocks=rocks, finds=[FOSSIL], bare=["finds"])
    assert (table.mine(6, 6, using="TNT").mined, table.waiting) == ([2], [])


def test_nobody_can_knock_once_the_game_is_over():
    game = Table(player(5, treasures=scoring(10)), shop=[WATCH]).do("buy Watch").game
    assert [list(game.signals(seat)) for seat in (0, 1)] == [[], []]
