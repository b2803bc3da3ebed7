"""Play over days: standing orders, and offers that wait."""

from random import Random

import pytest

import core
from core.undermined.model.state import Step
from tests.core.undermined.games import HAGGLING, full_game, random_move, wild_game
from tests.core.undermined.table import (
    BOOST,
    EASY,
    FOSSIL,
    HELMET,
    HEX,
    SNAKE,
    TNT,
    VETO,
    WATCH,
    Table,
    do,
    event,
    peril,
    player,
    treasure,
)

ROBBERY = event("Robbery", do("pay-you", 2), aim="other")


def over_days(*people, **more):
    table = Table(*people, **more)
    table.game.bring_to_table()
    table.game.play_over_days(True)
    return table


def answer(table, seat=1, **given):
    """An order on a card goes by the card's name."""
    ids = {order.label.removeprefix("Play "): order.id for order in table.game.orders(seat, {})}
    move = table.game.standing_move(seat, {ids.get(name, name): to for name, to in given.items()})
    return None if move is None else table.spell(move)


def told(table, seat):
    return [line.told for line in table.game.log(seat) if line.told]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, "0 pays 2"),
        ({"price": "0"}, "help"),
        ({"price": "4"}, "pass"),
        ({"price": "never"}, "pass"),
    ],
)
def test_call_for_help_gets_the_price_if_the_miner_has_it(given, expected):
    assert answer(over_days(player(3)).do("pick Pick", "ask"), **given) == expected


def test_miner_who_is_about_to_win_gets_help_only_if_the_order_says_so():
    table = over_days(player(3, treasures=[treasure("Hoard", 9)])).do("pick Pick", "ask")
    assert (answer(table), answer(table, whom="anyone")) == ("pass", "0 pays 2")


def test_promises_are_kept_whatever_the_orders():
    table = over_days(player(3), player(hand=[BOOST])).deal(1, "1 owes help").do("pick Pick", "ask")
    assert answer(table, price="never") == "help"
    table = over_days(player(3), player(hand=[BOOST])).deal(1, "1 owes event").mine(1, 2)
    assert answer(table, events="keep") == "play Boost"


def test_event_is_played_against_whom_its_order_names():
    table = over_days(player(), player(hand=[HEX]), players=3).mine(1, 2)
    answers = {way: answer(table, Hex=way) for way in ("useful", "keep", "anyone", "0", "2")}
    assert [way for way in answers if answers[way] == "play Hex"] == ["anyone", "0"]


def test_event_defends_its_holder_unless_it_is_to_be_kept():
    table = over_days(player(hand=[ROBBERY]), player(5, hand=[VETO])).do("play Robbery on 1")
    assert answer(table) == "play Veto"
    assert answer(table, Veto="keep") == answer(table, events="keep") == "pass"
    assert answer(table, events="keep", Veto="useful") == "play Veto"


def test_only_a_hostile_event_can_be_aimed_and_only_ones_own_are_listed():
    table = over_days(player(hand=[VETO]), player(hand=[HEX, BOOST, ROBBERY]))
    orders = {order.label: order.values for order in table.game.orders(1, {})[3:]}
    assert orders == {
        "Play Hex": ["useful", "keep", "anyone", "0"],
        "Play Boost": ["useful", "keep"],
    }


def test_helper_who_is_hit_uses_protection_and_gives_up_the_least():
    def hit(helper, found):
        table = over_days(player(3), helper, rocks=[EASY], finds=[found])
        return table.ask("help").do("hire 1").roll(6, 6, 1)

    assert answer(hit(player(5, [HELMET]), SNAKE)) == "protect Helmet"
    holder, thief = (
        player(treasures=[FOSSIL, treasure("Chip")]),
        peril("Thief", do("lose-treasure")),
    )
    assert answer(hit(holder, thief)) == "discard Chip"


def test_own_turn_is_never_played_by_orders():
    assert answer(over_days(player(3)), seat=0) is None


def test_offer_waits_for_the_turn_of_whom_it_was_made_to():
    table = over_days(player(1, [TNT]), player(5), players=3)
    table.do("propose 1", "1 pays 4", "item TNT", "send")
    table.do(answer(table))
    assert (table.waiting, table.items(0)) == ([0], {"TNT": 1})
    assert told(table, 0) == ["Player 2 will answer your offer on their turn."]
    assert told(table, 1) == ["Player 1 left an offer for your turn: TNT for $4."]
    table.pass_turns()
    assert table.game.view(1).decision.about[:2] == ["You give $4.", "You get TNT."]
    table.do("accept")
    assert (table.dollars[:2], table.items(1), table.active) == ([5, 3], {"TNT": 1}, 1)
    assert table.state.waiting_offers == ()


def test_counter_waits_in_its_turn_and_a_later_offer_replaces_an_earlier():
    table = over_days(player(3), player(5, [WATCH]))
    table.do("propose 1", "0 pays 1", "item Watch", "send", "mute")
    table.do("propose 1", "0 pays 2", "item Watch", "send", "mute").pass_turns()
    assert table.game.view(1).decision.about[1] == "You get $2."
    table.do("propose 0", "0 pays 3", "item Watch", "send", "mute").pass_turns()
    while (move := table.game.standing_move(table.waiting[0], {})) is not None:
        table.game.apply(table.waiting[0], move)
    table.do("accept")
    assert table.items(0) == {"Watch": None}


def test_offer_lapses_when_its_terms_can_no_longer_be_met():
    table = over_days(player(2), player(0, [WATCH]))
    table.do("propose 1", "0 pays 2", "item Watch", "send", "mute", "skip").pass_turns()
    assert table.game.view(1).decision.topic == "menu"
    assert "has lapsed" in told(table, 0)[-1] and "has lapsed" in told(table, 1)[-1]


@pytest.mark.parametrize(("dollars", "expected"), [(1, "pass"), (2, "accept")])
def test_haggling_for_help_is_answered_at_once_by_the_price(dollars, expected):
    table = over_days(player(3)).ask("pass").do("propose 1", f"0 pays {dollars}", "help", "send")
    assert answer(table) == expected


def test_live_play_has_no_waiting_offers_and_days_have_no_knocks():
    live = Table(player(3)).do("propose 1", "0 pays 1", "send")
    assert "mute" not in live.moves() and live.game.signals(1)
    assert not over_days().game.signals(1)


@pytest.mark.parametrize("seed", range(6))
def test_only_the_active_player_is_ever_needed_and_every_position_can_be_stored(seed):
    game, random = (wild_game if seed else full_game)(4, seed), Random(seed)
    game.bring_to_table()
    game.play_over_days(True)
    waited = 0
    while (seats := game.waiting()) and game.turn < 40:
        seat = seats[0]
        given = {order.id: random.choice(order.values) for order in game.orders(seat, {})}
        move = game.standing_move(seat, given)
        assert move is not None or seat == game.active
        game.apply(seat, random_move(game, seat, random, HAGGLING) if move is None else move)
        if game.state.waiting_offers and game.waiting() and game.state.stack[-1].step is Step.DEAL:
            waited += 1
            assert waited > 5 or core.load_game(game.dump()).dump() == game.dump()
    assert waited
