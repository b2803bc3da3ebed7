"""Respite, shopping, preparation, the end of a turn, and items."""

import pytest

from tests.core.undermined.table import (
    BOOST,
    DRILL,
    EASY,
    FOSSIL,
    GIFT,
    HELMET,
    TNT,
    WATCH,
    Table,
    blank,
    do,
    equipment,
    event,
    junk,
    on_roll,
    peril,
    player,
    rock,
    tool,
    treasure,
)

GEM = treasure("Gem", points=1, value=4)
BAGS = equipment("Bags", slots=2)


def test_turn_opens_with_two_dollars_and_an_event():
    table = Table(events=[GIFT]).pass_turns()
    assert (table.dollars, table.held("hand", 1), table.held("hand", 0)) == ([0, 2], ["Gift"], [])


def test_two_events_may_be_swapped_for_one_once():
    table = Table(player(hand=[blank(name) for name in "ABCD"]), events=[GIFT])
    table.do("swap", "discard B", "discard D")
    assert table.held("hand") == ["A", "C", "Gift"]
    assert not table.moves("swap")


def test_swap_needs_two_events():
    assert not Table(player(hand=[GIFT])).moves("swap")


def test_any_number_of_treasures_sell_at_their_value_and_their_points_go():
    table = Table(player(treasures=[FOSSIL, GEM, treasure("Kept")])).do("sell Fossil", "sell Gem")
    assert (table.dollars[0], table.game.scores()[0]) == (18, 1)
    assert table.pile("find_discards") == ["Fossil", "Gem"]


@pytest.mark.parametrize(
    ("move", "left"),
    [
        ("play Gift", {"swap", "sell", "buy", "skip", "pick"}),
        ("sell Gem", {"sell", "buy", "skip", "pick"}),
        ("buy Drill", {"skip", "pick"}),
        ("skip", {"pick"}),
        ("pick Pick", {"ask", "roll"}),
    ],
)
def test_doing_something_of_a_later_stage_passes_over_the_earlier_ones(move, left):
    miner = player(20, treasures=[GEM, FOSSIL], hand=[GIFT, blank(), blank()])
    table = Table(miner, shop=[DRILL, WATCH]).do(move)
    assert {text.split()[0] for text in table.moves()} - {"propose", "play"} == left


def test_bought_item_is_paid_for_and_its_place_refilled_at_once():
    table = Table(player(4), shop=[WATCH, DRILL], stock=[TNT]).do("buy Drill")
    assert (table.dollars[0], table.items()) == (1, {"Drill": 2})
    assert table.pile("shop")[:3] == ["Watch", "TNT", "Dear"]


def test_only_what_the_cash_covers_is_for_sale():
    table = Table(player(3, treasures=[GEM]), shop=[DRILL, WATCH])
    assert table.moves("buy") == {"buy Drill"}
    assert table.do("sell Gem").moves("buy") == {"buy Drill", "buy Watch"}


def test_shop_buys_back_no_item_unless_a_card_says_so():
    table = Table(player(items=[DRILL, WATCH], hand=[event("Pawn", do("pawn"), aim="item")]))
    assert not table.moves("sell")
    assert table.moves("play") == {"play Pawn on Drill", "play Pawn on Watch"}
    assert (table.do("play Pawn on Drill").dollars[0], table.items()) == (2, {"Watch": None})


@pytest.mark.parametrize(("price", "paid", "uses"), [(5, 3, 1), (2, 1, 1), (1, 1, 2)])
def test_discount_stops_at_one_dollar_and_wears_only_if_it_saves(price, paid, uses):
    tab = equipment("Tab", uses=2, discount=2)
    table = Table(player(paid, [tab]), shop=[tool("Spade", price=price)]).do("buy Spade")
    assert (table.dollars[0], table.items()["Tab"]) == (0, uses)


def test_two_dollars_put_the_top_rock_at_the_bottom():
    table = Table(player(5), rocks=[rock(11), rock(6)]).do("skip")
    assert (table.dollars[0], table.hardness, table.pile("rocks")[-1]) == (3, 6, "rock 11")


def test_skipping_needs_the_two_dollars_in_cash():
    assert not Table(player(1, treasures=[FOSSIL])).moves("skip")


def test_only_tools_and_explosives_are_picked():
    table = Table(player(items=[DRILL, TNT, HELMET, WATCH]))
    assert table.moves("pick") == {"pick Pick", "pick Drill", "pick TNT"}


def test_mining_is_the_only_way_to_end_a_turn():
    table = Table()
    assert table.moves() == {"pick Pick", "propose 1"}
    assert table.do("pick Pick").moves() == {"roll", "ask", "propose 1"}


def test_upkeep_is_paid_after_the_mining_on_ones_own_turn_only():
    debtor = player(ongoing=[event("Debt", ongoing={"upkeep": 1})])
    table = Table(debtor, rocks=[rock(2, dollars=5)]).pass_turns()
    assert table.dollars[0] == 4
    assert table.pass_turns().dollars[0] == 4 + 2


def test_changes_to_the_roll_and_helpers_last_only_for_the_turn():
    table = Table(player(hand=[BOOST, on_roll("Die", "before", do("extra-die", 1))]), players=3)
    table.ask("help", "help").do("hire 2", "play Boost", "play Die").roll(1, 2, 3, 4)
    assert table.total == 12
    assert [shown.offer for shown in table.game.view(0).players] == [None] * 3
    assert table.mine(1, 2).total == 3


def test_fifth_item_forces_a_discard_that_cannot_be_the_pick_axe():
    table = Table(player(3, [HELMET, TNT, WATCH]), shop=[DRILL]).do("buy Drill")
    assert table.moves() == {"discard Helmet", "discard TNT", "discard Watch", "discard Drill"}
    table.do("discard TNT")
    assert list(table.items()) == ["Helmet", "Watch", "Drill"]
    assert table.pile("shop_discards") == ["TNT"]


def test_treasures_do_not_count_towards_the_limit():
    table = Table(player(3, junk(2), [GEM] * 5), shop=[DRILL]).do("buy Drill")
    assert (len(table.items()), table.moves("discard")) == (3, set())


def test_item_that_raises_the_limit_makes_room_for_itself():
    table = Table(player(items=junk(3)), shop=[BAGS]).do("buy Bags")
    assert (table.game.view(0).players[0].item_limit, table.moves("discard")) == (6, set())


def test_losing_the_item_that_raised_the_limit_forces_discards_at_once():
    thief = event("Thief", do("lose-item"), aim="other")
    table = Table(player(hand=[thief]), player(items=[BAGS, *junk(4)]))
    table.do("play Thief on 1", "1: discard Bags", "1: discard Junk 2")
    assert (len(table.items(1)), table.waiting) == (3, [0])


def test_pick_axe_never_wears_out_and_cannot_be_lost():
    pit = peril("Pit", do("lose-item"), do("wear", 5))
    table = Table(rocks=[EASY], finds=[pit]).pass_turns(12)
    assert table.held("items") == ["Pick"]


def test_tool_loses_a_use_even_in_vain_and_is_discarded_with_none_left():
    table = Table(player(items=[DRILL])).mine(1, 2, using="Drill")
    assert (table.mined, table.items()) == ([], {"Drill": 1})
    table.pass_turns().mine(1, 2, using="Drill")
    assert (table.total, table.items(), table.pile("shop_discards")) == (6, {}, ["Drill"])


def test_equipment_loses_a_use_only_when_it_gives_its_effect():
    gear = [equipment("Lamp", 2, bonus=1), equipment("Fuse", 2, blast=5), DRILL]
    table = Table(player(items=gear)).mine(1, 2)
    assert (table.total, table.items()) == (4, {"Lamp": 1, "Fuse": 2, "Drill": 2})


def test_worn_out_item_is_as_new_when_it_is_bought_again():
    table = Table(player(3, [TNT]), shop=[DRILL], bare=["stock"]).do("buy Drill")
    assert table.mine(1, 2, using="TNT").do("buy TNT").items(1) == {"TNT": 1}


def test_tool_with_a_fee_needs_the_cash_and_takes_it_when_picked():
    steam = tool("Steam", fee=2)
    assert Table(player(1, [steam], [FOSSIL])).moves("pick") == {"pick Pick"}
    assert Table(player(2, [steam])).do("pick Steam").dollars[0] == 0


def test_pick_axe_stands_in_for_a_picked_item_that_is_lost_before_the_roll():
    thief = on_roll("Thief", "before", do("lose-item"))
    table = Table(player(items=[TNT]), player(hand=[thief]), rocks=[rock(2), rock(2)])
    table.mine(2, 3, using="TNT").do("1: play Thief")
    assert (table.total, table.mined) == (5, [2])
