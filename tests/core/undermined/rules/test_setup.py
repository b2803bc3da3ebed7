"""Laying out a game, its options, and how the decks are rebuilt."""

import pytest

import core
from tests.core.undermined.table import (
    DRILL,
    EASY,
    FOSSIL,
    GIFT,
    SNAKE,
    TNT,
    Table,
    blank,
    do,
    event,
    player,
    rock,
    tool,
)

KIT = ["Iron Pick-Axe", "Standard Safety Gear", "TNT"]


def new(players=3, seed=1, **options):
    return core.new_game("undermined", players, seed, **options)


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_everyone_starts_with_two_dollars_two_events_and_three_items(players):
    first, *rest = new(players, first=1).view(None).players
    assert [(p.dollars, p.hand_size) for p in rest] == [(2, 2)] * (players - 1)
    assert (first.dollars, first.hand_size) == (2 + 2, 2 + 1)
    assert [[card.name for card in p.items] for p in (first, *rest)] == [KIT] * players


@pytest.mark.parametrize("deck", ["rocks", "stock", "finds", "events"])
def test_each_deck_is_shuffled(deck):
    assert len({getattr(new(seed=seed).state, deck)[-8:] for seed in range(5)}) == 5


def test_five_shop_cards_lie_face_up_and_spare_starting_items_stay_out():
    state = new(2).state
    assert len([card for card in new(2).view(None).shop if card]) == 5
    assert not {state.components.names[card] for card in state.stock + state.shop} & set(KIT)


def test_used_starting_item_goes_to_the_shop_discards():
    table = Table()
    table.game = new(first=1)
    table.do("pick TNT", "roll")
    while "TNT" in table.items():
        table.do(f"{table.waiting[0]}: pass")
    assert table.pile("shop_discards")[0] == "TNT"


@pytest.mark.parametrize("first", [1, 2, 3])
def test_table_may_choose_who_starts(first):
    assert {new(seed=seed, first=first).waiting()[0] for seed in range(6)} == {first - 1}


def test_first_player_is_otherwise_random():
    assert {new(seed=seed).waiting()[0] for seed in range(20)} == {0, 1, 2}


def test_play_goes_round_in_seat_order():
    table = Table(players=3)
    assert [table.pass_turns().waiting for _ in range(4)] == [[1], [2], [0], [1]]


def test_target_is_twelve_unless_another_is_chosen():
    games = [new(), new(target=15), new(target=18)]
    assert [game.view(None).target for game in games] == [12, 15, 18]


def test_gold_rocks_are_shuffled_in_only_on_request():
    plain, rich = new().state, new(gold=True).state
    assert sorted(plain.rocks) == [n for n, card in plain.components.rocks.items() if not card.gold]
    assert sorted(rich.rocks) == list(rich.components.rocks)
    assert {rich.components.rocks[card].gold for card in rich.rocks[:18]} == {True, False}


def test_empty_rock_deck_is_rebuilt_by_shuffling_its_discards():
    table = Table(rocks=[EASY], rock_discards=[rock(n) for n in range(3, 12)], bare=["rocks"])
    before = table.state.rock_discards + table.state.rocks
    table.mine(1, 2)
    assert (sorted(table.state.rocks), table.state.rock_discards) == (sorted(before), ())
    assert table.state.rocks != before


def test_empty_shop_deck_is_rebuilt_from_its_discards():
    table = Table(player(3), shop=[DRILL], shop_discards=[tool("Old")] * 3, bare=["stock"])
    table.do("buy Drill")
    assert table.pile("shop")[0] == "Old"
    assert (table.pile("stock"), table.pile("shop_discards")) == (["Old"] * 2, [])


def test_empty_event_deck_is_rebuilt_from_played_and_unplayed_discards():
    hand = [blank("A"), blank("B")]
    table = Table(player(hand=hand), event_discards=[blank("C")], bare=["events"]).do("swap")
    assert sorted(table.held("hand") + table.pile("events")) == ["A", "B", "C"]
    assert table.held("shed") == table.pile("event_discards") == []


def test_treasures_and_perils_are_never_shuffled_back():
    table = Table(rocks=[EASY] * 2, finds=[SNAKE, FOSSIL], bare=["finds"]).pass_turns(2)
    assert (table.pile("finds"), table.waiting) == ([], [])
    assert "Snake" in table.pile("find_discards")


def test_draw_is_skipped_when_no_event_is_left():
    table = Table(bare=["events"]).pass_turns()
    assert (table.waiting, table.held("hand", 1)) == ([1], [])


def test_shop_place_stays_empty_until_it_can_be_filled():
    table = Table(player(3, [TNT]), shop=[DRILL], bare=["stock"]).do("buy Drill")
    assert table.game.view(0).shop[0] is None
    assert table.mine(1, 2, using="TNT").pile("shop")[0] == "TNT"


def test_played_events_reach_the_discards_only_when_the_turn_ends():
    hand = [GIFT, event("Gossip", do("draw", 3))]
    table = Table(player(hand=hand), events=[blank()], bare=["events"])
    assert table.do("play Gift", "play Gossip").held("hand") == ["Blank"]
    table.pass_turns()
    assert sorted(table.held("hand", 1) + table.pile("events")) == ["Gift", "Gossip"]
