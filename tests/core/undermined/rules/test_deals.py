"""Deals: their terms, counters, the form that drafts one, and knocking."""

from random import Random

import pytest

import core
from core.undermined.rules import deals
from tests.core.undermined.table import (
    BOOST,
    DRILL,
    FOSSIL,
    GIFT,
    HELMET,
    TNT,
    WATCH,
    Table,
    do,
    junk,
    on_roll,
    player,
)


def test_dollars_and_items_move_when_both_agree():
    table = Table(player(1, [TNT, WATCH]), player(5, [HELMET]))
    table.do("propose 1", "1 pays 4", "item TNT", "item Watch", "item Helmet", "send")
    assert (table.waiting, table.dollars, table.items(1)) == ([1], [1, 5], {"Helmet": 1})
    table.do("accept")
    assert (table.dollars, table.game.scores()) == ([5, 1], [0, 2])
    assert (table.items(0), table.items(1)) == ({"Helmet": 1}, {"TNT": 1, "Watch": None})


def test_declined_deal_moves_nothing():
    table = Table(player(3, [TNT])).do("propose 1", "0 pays 3", "item TNT", "0 owes help", "send")
    table.do("pass")
    assert (table.waiting, table.dollars, table.items()) == ([0], [3, 0], {"TNT": 1})
    assert table.state.promises == ()


def test_events_treasures_the_pick_axe_and_dollars_not_in_hand_are_no_terms():
    table = Table(player(1, [TNT], [FOSSIL], [GIFT]), player(2, [WATCH], [FOSSIL], [GIFT]))
    now = {m for m in table.do("propose 1").moves() if "owes" not in m and "shares" not in m}
    assert now == {"0 pays 1", "1 pays 1", "1 pays 2", "item TNT", "item Watch"}


def test_traded_item_keeps_its_remaining_uses():
    table = Table(player(items=[DRILL])).mine(1, 2, using="Drill").deal(0, "item Drill")
    assert table.items(1) == {"Drill": 1}


def test_even_swap_at_the_limit_costs_no_item():
    table = Table(player(items=[TNT, *junk(2)]), player(items=[DRILL, *junk(2)]))
    table.deal(1, "item TNT", "item Drill")
    assert (len(table.items(0)), len(table.items(1)), table.moves("discard")) == (3, 3, set())


def test_miner_who_trades_away_the_picked_tool_mines_with_the_pick_axe():
    table = Table(player(items=[DRILL])).do("pick Drill").deal(1, "item Drill").roll(1, 2)
    assert (table.total, table.items(1)) == (3, {"Drill": 2})


def test_counter_replaces_the_proposal():
    table = Table(player(5), player(items=[TNT])).do("propose 1", "0 pays 1", "item TNT", "send")
    table.do("1: propose 0", "1: 0 pays 4", "1: item TNT", "1: send", "0: accept")
    assert (table.dollars, table.items(), table.waiting) == ([1, 4], {"TNT": 1}, [0])


def test_pair_exchanges_at_most_four_proposals_in_a_turn():
    table = Table(player(5), players=3)
    for partner in (1, 0, 1, 0):
        table.do(f"propose {partner}", "0 pays 1", "send")
    assert table.moves(seat=0) == {"pass", "accept"}
    assert table.do("pass").moves("propose") == {"propose 2"}
    assert table.pass_turns(3).moves("propose") == {"propose 1", "propose 2"}


def test_no_deal_is_struck_after_the_roll():
    table = Table(player(5), player(hand=[on_roll("Nudge", "after", do("modify", 1))]))
    assert table.mine(1, 2).moves() == {"pass", "play Nudge", "mute"}


def test_player_asked_before_a_roll_may_propose_to_the_miner_alone():
    table = Table(player(5), player(hand=[BOOST]), players=3).mine(1, 2)
    assert table.moves("propose") == {"propose 0"}
    table.deal(0, "0 pays 2", "1 owes event").do("1: play Boost")
    assert (table.total, table.dollars[0], table.record(1)) == (5, 3, (1, 0))


def test_knocker_is_called_in_after_the_partners_next_move():
    table = Table(player(items=[TNT]), player(3)).signal(1, "knock 0")
    assert (table.waiting, table.game.view(None).players[1].knock) == ([0], 0)
    table.do("pick Pick").deal(0, "1 pays 3", "item TNT")
    assert (table.items(1), table.waiting) == ({"TNT": 1}, [0])
    assert table.game.view(None).players[1].knock is None


def test_knock_waits_for_the_partners_turn():
    table = Table(players=3).signal(2, "knock 1").pass_turns()
    assert (table.active, table.moves(seat=2)) == (1, {"propose 1", "pass"})
    assert table.do("pass").waiting == [1]


def test_last_moment_knock_is_heard_before_the_dice_fall():
    table = Table().do("pick Pick").signal(1, "knock 0").roll(1, 2)
    assert (table.waiting, table.active, table.state.roll) == ([1], 0, None)


def test_knockers_come_in_by_seat_order():
    table = Table(players=3).signal(2, "knock 0").signal(1, "knock 0").do("pick Pick")
    assert [table.waiting, table.do("pass").waiting, table.do("pass").waiting] == [[1], [2], [0]]


def test_knock_can_be_withdrawn():
    table = Table().signal(1, "knock 0").signal(1, "withdraw")
    assert table.do("pick Pick").waiting == [0]


def test_knock_does_not_get_round_the_limit_of_proposals():
    table = Table(player(5)).do(*["propose 1", "0 pays 1", "send", "pass"] * 4)
    assert table.signal(1, "knock 0").do("pick Pick").waiting == [0]


def test_signal_that_is_not_on_offer_is_refused_and_changes_nothing():
    game = Table().game
    before, (knock,) = game.dump(), game.signals(1)
    for seat, signal in [(0, knock), (2, knock), (1, None), (1, game.choices(0)[0])]:
        with pytest.raises(core.IllegalMove):
            game.signal(seat, signal)
    with pytest.raises(core.IllegalMove):
        game.apply(1, knock)
    assert game.dump() == before


def form_of(game, seat):
    return next(choice for choice in game.view(seat).decision.choices if choice.form)


@pytest.mark.parametrize("seat", [0, 1])
def test_any_terms_picked_on_the_form_give_that_deal(seat):
    table = Table(player(4, [TNT, DRILL]), player(3, [WATCH])).ask("pass")
    if seat:
        table.do("propose 1", "0 pays 1", "send")
    choice, random = form_of(table.game, seat), Random(1)
    for _ in range(60):
        picked = [random.choice(field.terms).move for field in choice.form.fields]
        picked = [move for move in picked if move is not None]
        game = table.game.copy()
        for move in (choice.move, *picked, choice.form.send):
            game.apply(seat, move)
        assert game.waiting() == [choice.form.partner] == [1 - seat]
        assert sorted(deals.terms_of(game.state, game.state.stack[-1].deal)) == sorted(picked)


def test_form_of_a_counter_starts_from_the_proposal():
    terms = ["1 pays 2", "item TNT", "0 shares 3", "1 owes help"]
    table = Table(player(4, [TNT, DRILL]), player(3)).do("propose 1", *terms, "send")
    form = form_of(table.game, 1).form
    preset = [field.terms[field.start].move for field in form.fields]
    assert [table.spell(move) for move in preset if move is not None] == terms
    assert form.proposals_left == 3


def interrupt(table, seat):
    table.game.interrupt(seat, table.game.view(seat).interruption.choice.move)
    return table


def test_miner_hires_from_the_offers_that_are_in_without_waiting_for_the_rest():
    table = Table(player(5), player(), player()).do("pick Pick", "ask", "1: 0 pays 2")
    early = table.game.view(0).interruption.then
    assert [table.spell(choice.move) for choice in early] == ["roll", "hire 1"]
    assert interrupt(table, 0).waiting == [0]
    assert all(choice in table.game.view(0).decision.choices for choice in early)
    assert table.do("hire 1").state.helpers == (1,)
    assert "stopped waiting for offers" in [line.text for line in table.game.log(None)]


@pytest.mark.parametrize("proposer", [0, 1])
def test_proposer_withdraws_a_deal_and_nothing_changes_hands(proposer):
    table = Table(player(5), player(5)).do("propose 1", "0 pays 1", "send")
    if proposer:
        table.do("propose 0", "0 pays 3", "send")
    before = table.dollars
    assert table.game.interruption(1 - proposer) is None
    assert (interrupt(table, proposer).waiting, table.dollars) == ([0], before)
    assert table.game.log(None)[-1].text == "withdrew the offer"
    assert core.load_game(table.game.dump()).log(None) == table.game.log(None)


def test_only_the_asker_can_interrupt_and_a_signal_never_does():
    table = Table(player(5), player(), player()).do("pick Pick", "ask")
    game, before = table.game, table.game.dump()
    for seat, move in [(1, game.interruption(0)), (0, None), (0, game.interruption(0) + 1)]:
        with pytest.raises(core.IllegalMove):
            game.interrupt(seat, move)
    assert game.dump() == before
    for signal in game.signals(0):
        game.signal(0, signal)
    assert table.waiting == [1, 2]


def test_question_that_goes_by_declines_but_keeps_a_promise_of_help():
    table = Table(player(5), player(), player()).do("propose 1", "1 owes help", "send")
    assert table.spell(table.game.passing_move(1)) == "pass"
    assert table.do("accept").game.passing_move(0) is None
    table.do("pick Pick", "ask")
    assert [table.spell(table.game.passing_move(seat)) for seat in (1, 2)] == ["help", "pass"]
