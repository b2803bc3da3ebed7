"""Calls for help, their prices, and promises."""

import pytest

from core.undermined.model.moves import PASS, Verb, decode
from tests.core.undermined.table import (
    BOOST,
    DRILL,
    EASY,
    FOSSIL,
    GIFT,
    HELMET,
    HEX,
    SNAKE,
    TNT,
    VETO,
    Table,
    equipment,
    event,
    junk,
    player,
    rock,
    tool,
)


@pytest.mark.parametrize("order", [(1, 2, 3), (3, 1, 2)], ids=str)
def test_call_for_help_goes_to_everyone_at_once(order):
    table = Table(players=4).ask()
    for answered, seat in enumerate(order):
        assert table.waiting == table.game.view(None).waiting == sorted(order[answered:])
        table.do(f"{seat}: pass")
    assert table.moves() == {"roll", "propose 1", "propose 2", "propose 3"}


def test_offers_are_public_as_they_come_in():
    shown = Table(player(5), players=3).ask("0 pays 3").game.view(2).players
    assert [each.offer for each in shown] == [None, "$3", None]


def test_price_is_nothing_dollars_an_item_or_a_promise():
    table = Table(player(2, [DRILL], [FOSSIL], [GIFT])).ask()
    now = {"pass", "help", "0 pays 1", "0 pays 2", "item Drill"}
    later = {"0 owes help", "0 owes event", *[f"0 shares {n}" for n in range(1, 11)]}
    assert table.moves() == now | later


def test_price_in_dollars_stops_at_ten():
    assert Table(player(30)).ask().moves("0 pays") == {f"0 pays {n}" for n in range(1, 11)}


@pytest.mark.parametrize(
    ("price", "dollars", "items", "promises"),
    [
        ("help", [5, 0], {}, 0),
        ("0 pays 3", [2, 3], {}, 0),
        ("item Drill", [5, 0], {"Drill": 2}, 0),
        ("0 shares 4", [5, 0], {}, 1),
        ("0 owes help", [5, 0], {}, 1),
        ("0 owes event", [5, 0], {}, 1),
    ],
)
def test_price_is_paid_when_the_offer_is_taken_up(price, dollars, items, promises):
    table = Table(player(5, [DRILL])).ask(price)
    assert (table.dollars, table.items(1), table.state.promises) == ([5, 0], {}, ())
    view = table.do("hire 1").game.view(None)
    assert (table.dollars, table.items(1), len(view.promises)) == (dollars, items, promises)
    assert view.players[1].helping
    assert not table.moves("hire")


@pytest.mark.parametrize("hired", [[], [2], [1, 2]], ids=str)
def test_miner_takes_any_all_or_none_of_the_offers(hired):
    table = Table(players=4).ask("help", "help", "pass")
    assert table.moves("hire") == {"hire 1", "hire 2"}
    table.do(*[f"hire {seat}" for seat in hired]).roll(1, 2, 5, 5, 5)
    assert table.total == 3 + 5 * len(hired)


@pytest.mark.parametrize("price", ["0 pays 2", "item Drill"])
def test_offer_lapses_when_its_price_can_no_longer_be_met(price):
    assert not Table(player(3, [DRILL]), players=3).ask(price, price).do("hire 2").moves("hire")


def test_helper_paid_with_an_item_discards_down_to_the_limit():
    table = Table(player(items=[DRILL]), player(items=junk(3))).ask("item Drill").do("hire 1")
    assert list(table.do("1: discard Junk 0").items(1)) == ["Junk 1", "Junk 2", "Drill"]


def test_helper_adds_one_bare_die_and_gets_none_of_the_reward():
    helper = player(items=[DRILL, equipment("Lamp", 2, bonus=1)])
    table = Table(player(), player(), helper, rocks=[rock(7, dollars=5, reveals=1)], finds=[FOSSIL])
    table.ask("pass", "help").do("hire 2").roll(1, 2, 4, 6)
    assert (table.total, table.dollars, table.game.scores()) == (7, [5, 2, 0], [3, 0, 0])
    assert table.items(2) == {"Drill": 2, "Lamp": 2}


def test_peril_hits_the_miner_and_the_helper_who_rolled_a_one_but_not_the_four():
    people = player(9, [tool("Spade", bonus=2)]), player(9), player(9)
    table = Table(*people, rocks=[rock(12, reveals=1)], finds=[SNAKE])
    table.do("pick Spade", "ask", "1: help", "2: help", "hire 2", "hire 1").roll(2, 3, 1, 4)
    assert (table.mined, table.dollars) == ([12], [6, 6 + 2, 9])


def test_helper_who_rolled_a_one_suffers_each_peril_of_that_mining():
    table = Table(player(9), player(9), rocks=[rock(2, reveals=2)], finds=[SNAKE, SNAKE])
    assert table.ask("help").do("hire 1").roll(2, 3, 1).dollars == [3, 3 + 2]


@pytest.mark.parametrize(("wearer", "dollars"), [(0, [9, 6 + 2]), (1, [6, 9 + 2])])
def test_equipment_protects_only_its_owner(wearer, dollars):
    people = [player(9, [HELMET] * (seat == wearer)) for seat in (0, 1)]
    table = Table(*people, rocks=[EASY], finds=[SNAKE]).ask("help").do("hire 1").roll(2, 3, 1)
    assert table.do(f"{wearer}: protect Helmet").dollars == dollars


def test_shunned_miner_cannot_ask():
    table = Table(player(ongoing=[event("Wanted", ongoing={"shunned": 1})]))
    assert not table.do("pick Pick").moves("ask")


def test_offer_can_be_countered_with_a_deal_that_includes_the_help():
    table = Table(player(5)).ask("0 pays 5").deal(1, "0 pays 2", "help")
    assert (table.dollars, table.moves("hire")) == ([3, 2], set())
    assert not table.do("propose 1").moves("help")
    assert table.do("0 pays 1", "send", "pass").roll(1, 2, 6).total == 9


def test_help_may_be_offered_and_taken_when_the_proposals_have_run_out():
    table = Table(player(5)).do(*["propose 1", "0 pays 1", "send", "pass"] * 4)
    assert table.ask("0 pays 2").do("hire 1").dollars == [3, 2]


@pytest.mark.parametrize(
    ("move", "dollars", "record"), [("keep", [1, 4 + 2], (1, 0)), ("break", [5, 2], (0, 1))]
)
def test_promised_share_is_asked_for_after_the_reward_and_binds_nobody(move, dollars, record):
    table = Table(rocks=[rock(5, dollars=5)]).ask("0 shares 4").do("hire 1").roll(2, 3, 4)
    assert table.moves() == {"keep", "break"}
    table.do(f"0: {move}")
    assert (table.dollars, table.record(0), table.game.view(1).promises) == (dollars, record, [])
    assert sum("promise to" in line.text for line in table.game.log(None)) == 1


def test_share_waits_for_the_promisers_own_next_success():
    table = Table(player(9), rocks=[rock(5), rock(5)]).deal(1, "0 shares 4").mine(1, 2).mine(6, 6)
    assert (table.record(0), len(table.state.promises)) == ((0, 0), 1)
    assert table.mine(6, 6).moves(seat=0) == {"keep", "break"}


def test_share_falls_due_once_after_a_whole_blast():
    table = Table(player(items=[TNT]), rocks=[rock(2, dollars=2)] * 3).deal(1, "0 shares 5")
    table.mine(1, 2, using="TNT").do("keep")
    assert (table.dollars, table.active) == ([1, 5 + 2], 1)


def test_share_may_be_kept_with_a_treasure():
    table = Table(rocks=[EASY], finds=[FOSSIL]).deal(1, "0 shares 4").mine(1, 2).do("keep")
    assert (table.dollars, table.game.scores()) == ([0, 4 + 2], [0, 0])


def test_share_that_cannot_be_paid_may_be_put_off():
    table = Table(player(3), rocks=[rock(2)]).deal(1, "0 shares 4").mine(1, 2)
    assert [decode(move).verb for move in table.game.choices(0)] == [Verb.PASS, Verb.BREAK]
    table.game.apply(0, PASS)
    assert (table.dollars[0], table.record(0), len(table.game.state.promises)) == (3, (0, 0), 1)


@pytest.mark.parametrize(
    ("answer", "record"), [("help", (1, 0)), ("0 pays 1", (0, 1)), ("pass", (0, 1))]
)
def test_only_free_help_keeps_a_promise_of_help(answer, record):
    table = Table(player(5)).deal(1, "1 owes help").ask(answer)
    assert (table.record(1), table.state.promises) == (record, ())


def test_promise_of_help_waits_for_a_call_from_the_one_it_was_made_to():
    table = Table(players=3).deal(2, "2 owes help").pass_turns()
    table.do("pick Pick", "ask", "0: pass", "2: pass")
    assert (table.record(2), len(table.state.promises)) == ((0, 0), 1)


@pytest.mark.parametrize(
    ("moves", "total", "record"), [(["play Boost"], 5, (1, 0)), (["break", "pass"], 3, (0, 1))]
)
def test_event_promised_for_payment_is_asked_for_before_the_roll(moves, total, record):
    table = Table(player(2), player(hand=[BOOST])).deal(1, "0 pays 2", "1 owes event")
    table.mine(1, 2).do(*moves)
    assert (table.total, table.record(1), table.dollars) == (total, record, [0, 2 + 2])


@pytest.mark.parametrize("hand", [[], [HEX, GIFT]], ids=["no cards", "none that boosts"])
def test_promiser_of_an_event_is_asked_even_with_nothing_that_would_keep_it(hand):
    table = Table(player(), player(hand=hand)).deal(1, "1 owes event").mine(1, 2)
    assert table.moves(seat=1) == {"break"}


def test_promised_event_waits_for_the_roll_of_the_one_it_was_promised_to():
    table = Table(players=3).deal(2, "0 owes event").pass_turns(2)
    assert table.mine(1, 2).moves(seat=0) == {"break"}


def test_promised_event_that_is_cancelled_still_keeps_the_promise():
    table = Table(player(), player(hand=[BOOST]), player(hand=[VETO])).deal(1, "1 owes event")
    table.mine(1, 2).do("1: play Boost", "2: play Veto")
    assert (table.total, table.record(1)) == (3, (1, 0))


def test_one_promise_of_each_kind_can_be_open_to_a_player():
    table = Table(players=3).deal(1, "0 owes help").deal(1, "0 shares 2").ask()
    assert table.moves("0 ", seat=1) == {"0 owes event"}
    assert table.moves("0 ", seat=2) > {"0 owes event", "0 owes help", "0 shares 2"}
