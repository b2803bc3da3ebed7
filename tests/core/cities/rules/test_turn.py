"""A turn: the slot, the card, their order, and what may be skipped."""

import pytest

from core.cities.model.state import Step
from tests.core.cities.table import (
    COLOURS,
    OPEN_SLOT,
    PLENTY,
    USE_ACTION,
    Table,
    both,
    card,
    either,
    gain,
    slot,
)

GIFT = card("Gift", "red", instant=gain(points=5))
SEED = card("Seed", "green", instant=gain(kelp=1))


def test_players_take_turns_in_an_order_that_holds_for_the_round():
    table, seats = Table(3).pass_turns(2), [0, 1, 2]
    table.play("green 1")
    for _ in range(6):
        seats.append(table.active)
        table.pass_turns()
    assert seats == [0, 1, 2] * 3
    assert table.active == 2


def test_turn_opens_with_discarding_down_to_three_cards():
    table = Table().pass_turns(2)
    assert (len(table.hand), table.choices) == (5, {"discard Blank"})
    table.do("discard Blank", "discard Blank")
    assert (len(table.hand), table.asking) == (3, Step.PLAY)


def test_card_can_raise_the_hand_limit():
    table = Table(claimed=[card("Shelf", permanent={"hand": 1})]).pass_turns(2)
    assert len(table.discard_blanks().hand) == 4


def test_slot_and_card_are_committed_together_before_either_resolves():
    table = Table(hand=[GIFT, SEED])
    assert all(" on " in words for words in table.choices)
    table.play("red 2", GIFT, order=None)
    view = table.game.view(1)
    assert (view.played_card.name, view.played_slot) == ("Gift", "red 2")
    assert (table.stock, table.hand) == ({}, ["Seed"])


def test_taken_slot_is_closed_to_everyone_for_the_round():
    table = Table().play("red 2")
    assert "red 2" not in table.slots()
    assert "red 2" not in table.next_turn().slots()


@pytest.mark.parametrize("slot_colour", COLOURS)
@pytest.mark.parametrize("card_colour", COLOURS)
def test_card_takes_effect_only_on_a_slot_of_its_colour(card_colour, slot_colour):
    gift = card("Gift", card_colour, instant=gain(points=5))
    table = Table(hand=[gift], slots=[slot(slot_colour, gain(kelp=1))])
    table.play(f"{slot_colour} 1", gift)
    assert table.points == (5 if card_colour == slot_colour else 0)
    assert table.stock["kelp"] == 1
    assert table.names(table.state.discards) == ["Gift"]


def test_lasting_card_on_another_colour_is_discarded_unclaimed():
    mill = card("Mill", "green", production=gain(kelp=1))
    table = Table(hand=[mill]).play("red 2", mill)
    assert (table.claimed, table.names(table.state.discards)) == (["Assistant"], ["Mill"])


def test_card_first_can_pay_for_the_slot():
    table = Table(hand=[SEED]).play("green 2", SEED, "card first").do("build farm C3/1")
    assert (table.stock, table.built("farm")) == ({}, {"C3/1"})


def test_slot_first_can_pay_for_the_card():
    kit = card("Kit", "red", instant={"build": "lab"})
    table = Table(hand=[kit]).play("red 2", kit, "slot first").do("build lab C3/1")
    assert table.stock == {"steelplast": 1, "kelp": 1}


def test_slot_finishes_before_the_card_begins():
    table = Table(hand=[SEED], stock={"kelp": 1}).play("green 2", SEED, "slot first")
    table.do("build farm C3/1")
    assert (table.active, table.stock) == (1, {"kelp": 1})


def test_card_finishes_before_the_slot_begins():
    kit = card("Kit", "red", instant={"build": "lab", "times": 2})
    table = Table(hand=[kit], stock={"steelplast": 1}).play("red 2", kit).do("build lab C3/1")
    assert (table.active, table.stock) == (1, {"steelplast": 2, "kelp": 1})


@pytest.mark.parametrize("step", [1, -1])
def test_parts_of_a_slot_go_in_any_order(step):
    table = Table(stock=PLENTY).play("yellow 1")
    table.do(*["build city B3", "build tunnel B3-C3"][::step])
    assert (table.built("city"), table.built("tunnel")) == ({"C3", "B3"}, {"B3-C3"})
    assert table.active == 1


def test_each_part_is_done_once():
    table = Table(stock=PLENTY).play("yellow 1").do("build city B3")
    assert not table.offered("build city")


def test_one_part_of_the_slot_must_be_done_and_the_rest_may_be_skipped():
    table = Table(stock=PLENTY).play("yellow 1")
    assert "done" not in table.choices
    table.do("build tunnel B3-C3", "done")
    assert (table.active, table.built("city")) == (1, {"C3"})


def test_one_of_two_tunnels_is_enough():
    table = Table(stock=PLENTY).play("red 1").do("build tunnel B3-C3", "done")
    assert (table.active, table.built("tunnel")) == (1, {"B3-C3"})


def test_what_the_card_did_does_not_count_as_a_part_of_the_slot():
    table = Table(hand=[SEED]).play("green 2", SEED)
    assert table.offered("build farm")
    assert "done" not in table.choices


def test_or_allows_one_side_only():
    table = Table(stock={"science": 2}, farms="C3 C3").play("yellow 2")
    gained = table.copy().do("gain science")
    assert (gained.active, gained.stock) == (1, {"science": 4})
    assert table.do("upgrade farm C3/1").choices == {"upgrade farm C3/2", "done"}


def test_matching_card_may_be_skipped_whole():
    table = Table(hand=[GIFT]).play("red 2", GIFT, "skip card")
    assert table.stock == {"steelplast": 2, "kelp": 1}
    assert table.names(table.state.discards) == ["Gift"]


def test_every_part_of_a_card_may_be_skipped():
    kit = card("Kit", "red", instant=both({"build": "lab"}, {"build": "farm"}))
    table = Table(hand=[kit], stock={"steelplast": 1, "kelp": 1}).play("red 2", kit).do("done")
    assert table.stock == {"steelplast": 3, "kelp": 2}


def test_plain_gain_is_taken_unasked_but_steps_among_other_parts_are_a_choice():
    table = Table(3).play("yellow 5")
    assert (table.stock, table.choices) == ({"science": 1}, {"gain steps", "done"})
    assert table.do("done").me.track == 0


def test_gain_that_counts_things_can_wait_for_another_part():
    tally = card("Tally", "red", instant=both(gain(points=1) | {"per": "lab"}, {"build": "lab"}))
    table = Table(hand=[tally], stock={"steelplast": 1}, labs="C3").play("red 2", tally)
    assert table.do("build lab C3/2").points == 2


def test_slot_of_which_nothing_can_be_done_is_not_on_offer():
    table = Table(assistant=False)
    assert table.slots() == {"green 1", "green 3", "red 2", "yellow 2", OPEN_SLOT}


def test_slot_is_on_offer_with_the_card_that_would_pay_for_it():
    other = card("Other", "red", instant=gain(kelp=1))
    table = Table(hand=[SEED, other])
    assert "green 2" in table.slots(SEED)
    assert "green 2" not in table.slots(other)


def test_card_that_must_pay_for_the_slot_goes_first_unasked():
    table = Table(hand=[SEED]).play("green 2", SEED, order=None)
    assert table.stock == {"kelp": 1}
    assert "build farm C3/1" in table.choices


def test_card_must_take_the_side_that_pays_for_the_slot():
    lots = card("Lots", instant=either(gain(science=1), gain(kelp=1), gain(biomatter=1)))
    table = Table(hand=[lots]).play("green 2", lots)
    assert table.choices == {"gain kelp", "gain biomatter"}


def test_card_cannot_spend_what_the_slot_needs():
    sale = card("Sale", instant={"pay": {"kelp": 1}, "get": {"points": 1}, "times": 3})
    table = Table(hand=[sale], stock={"kelp": 3}).play("green 2", sale)
    assert table.choices == {"trade 1", "trade 2", "done"}


def test_card_cannot_be_paid_for_in_the_one_way_that_starves_the_slot():
    kit = card("Kit", instant={"build": "lab"})
    table = Table(hand=[kit], stock={"steelplast": 1, "biomatter": 1}).play("green 2", kit)
    table.do("build lab C3/1")
    assert table.stock == {"biomatter": 1}


def test_discount_claimed_first_can_open_a_slot():
    bank = card("Bank", permanent={"discount": {"kelp": 1}, "piece": "farm"})
    assert "green 2" in Table(hand=[bank]).slots(bank)


def test_trigger_on_the_slots_colour_can_open_it():
    lobby = card("Lobby", permanent={"when": "slot", "colour": "green", "then": gain(kelp=1)})
    table = Table(claimed=[lobby], hand=[GIFT]).play("green 2", GIFT).do("build farm C3/1")
    assert table.built("farm") == {"C3/1"}


def test_card_must_build_on_the_site_whose_bonus_pays_for_the_slot():
    kit = card("Kit", instant={"build": "lab", "free": True})
    table = Table(hand=[kit], sites={"B2/3": {"bonus": {"kelp": 1}}}).play("green 2", kit)
    assert table.built("lab") == {"B2/3"}


def test_site_bonus_can_pay_for_the_next_part():
    sites = {"B3-C3": {"bonus": {"steelplast": 1, "credits": 1}}}
    table = Table(stock={"steelplast": 1, "credits": 1}, sites=sites).play("red 1")
    table.do("build tunnel B3-C3", "build tunnel A3-B3")
    assert (table.stock, table.built("tunnel")) == ({}, {"B3-C3", "A3-B3"})


def test_track_bonus_can_pay_for_the_next_part():
    slots = [slot("red", both(gain(steps=2), {"build": "plant"}))]
    table = Table(slots=slots).play("red 1").do("build plant C3/1")
    assert (table.stock, table.built("plant")) == ({}, {"C3/1"})


def test_permanent_card_can_pay_for_the_next_part():
    refund = card("Refund", permanent={"when": "build", "piece": "farm", "then": gain(kelp=1)})
    table = Table(claimed=[refund], stock={"kelp": 1}).play("green 2")
    assert table.do("build farm C3/1", "build farm C3/2").stock == {"kelp": 1}


def test_metropolis_can_pay_for_the_next_part():
    port = {"name": "Port", "connect": gain(steelplast=1, credits=1)}
    table = Table(west=port, tunnels="B3-C3 A3-B3", stock={"steelplast": 1, "credits": 1})
    table.play("red 1").do("build tunnel A3-west", "build tunnel C2-C3")
    assert table.stock == {}


def test_trigger_with_a_choice_interrupts_the_slot():
    boom = card("Boom", permanent={"when": "build", "piece": "city", "then": {"build": "farm"}})
    table = Table(claimed=[boom], stock=PLENTY).play("yellow 1").do("build city B3")
    assert not table.offered("build tunnel")
    assert table.do("build farm B3/1").offered("build tunnel")


def test_turn_ends_with_drawing_a_card_even_above_the_limit():
    study = card("Study", "red", instant=gain(cards=5))
    table = Table(hand=[study], deck=[SEED]).play("red 2", study)
    assert (len(table.hand), table.hand[0], table.active) == (6, "Seed", 1)


def test_empty_deck_is_rebuilt_from_the_eras_discards_seen_and_unseen():
    old = card("Old", instant=gain(kelp=1))
    shed, played, kept, held = (card(name, era=2, instant=gain(kelp=1)) for name in "SPKH")
    table = Table(round=5, hand=[old, shed, played, kept, held]).do("discard Old", "discard S")
    table.state.deck.clear()
    table.play("red 2", played)
    assert sorted([*table.names(table.state.deck), table.hand[-1]]) == ["P", "S"]
    assert table.state.discards == ()


def test_draw_is_skipped_when_deck_and_discards_are_empty():
    mill = card("Mill", "red", production=gain(kelp=1))
    table = Table(hand=[mill])
    table.state.deck.clear()
    assert (table.play("red 2", mill).hand, table.active) == ([], 1)


def test_slot_is_taken_without_a_card_from_an_empty_hand():
    table = Table(hand=[]).do("no card on red 2")
    assert (table.stock, table.hand) == ({"steelplast": 2, "kelp": 1}, ["Blank"])


def test_card_must_be_played_while_there_is_one():
    assert not Table(hand=[GIFT]).offered("no card on")


@pytest.mark.parametrize("colour", COLOURS)
def test_open_slot_gives_cards_and_credits_and_the_card_nothing(colour):
    gift = card("Gift", colour, instant=gain(points=5))
    table = Table(hand=[gift]).play(OPEN_SLOT, gift)
    assert (table.stock, table.hand) == ({"credits": 2}, ["Blank"] * 3)


def test_open_slot_takes_any_number_of_tiles():
    table = Table(4).pass_turns(12)
    assert [table.stock_of(seat) for seat in range(4)] == [{"credits": 6}] * 4


def test_open_slot_cannot_be_borrowed():
    key = card("Key", "red", instant={"borrow": "any"})
    table = Table(hand=[key], assistant=False).play("red 2", key)
    assert table.offered("borrow") == {"green 1", "green 3", "red 2", "yellow 2"}


def after_red_2_is_taken(players, **position):
    return Table(players, spare=[GIFT]).play("red 2").arrange(1, **position)


def test_cloning_uses_another_players_slot_for_a_credit():
    table = after_red_2_is_taken(4, stock={"credits": 1})
    assert table.slots(how="cloning") == {"red 2"}
    assert table.clone("red 2").stock_of(1) == {"steelplast": 2, "kelp": 1}


@pytest.mark.parametrize(("players", "credits"), [(2, 5), (3, 5), (4, 0)])
def test_cloning_needs_four_players_and_a_credit(players, credits):
    assert not after_red_2_is_taken(players, stock={"credits": credits}).slots(how="cloning")


def test_card_that_matches_a_cloned_slot_takes_effect():
    table = after_red_2_is_taken(4, stock={"credits": 1}, hand=[GIFT]).clone("red 2", GIFT)
    assert table.game.scores()[1] == 5


def test_own_slot_cannot_be_cloned():
    table = Table(4, stock={"credits": 1}).play("red 2").play("green 1").next_turn()
    assert table.slots(how="cloning") == {"green 1"}


def test_cloning_happens_once_a_round_for_the_whole_table():
    table = after_red_2_is_taken(4, stock={"credits": 2}).clone("red 2")
    assert not table.arrange(2, stock={"credits": 1}).slots(how="cloning")
    assert table.end_round().play("red 2").slots(how="cloning") == {"red 2"}


@pytest.mark.parametrize(("credits", "offered"), [(1, set()), (2, {"green 4"})])
def test_slot_must_be_usable_after_the_cloning_fee(credits, offered):
    table = Table(4, stock={"credits": 1}).play("green 4").do("build plant C3/1")
    assert table.arrange(1, stock={"credits": credits}).slots(how="cloning") == offered


def test_card_cannot_pay_the_cloning_fee():
    purse = card("Purse", "red", instant=gain(credits=5))
    table = Table(4, spare=[purse]).play("red 2").arrange(1, hand=[purse])
    assert not table.slots(purse, how="cloning")


def test_action_card_that_can_do_nothing_does_not_open_a_slot():
    mason = card("Mason", action={"build": "farm"})
    table = Table(slots=[slot("red", USE_ACTION)], claimed=[mason], assistant=False)
    assert "red 1" not in table.slots()
    assert "red 1" in table.arrange(stock={"kelp": 1}).slots()


def test_action_card_that_is_the_slots_only_part_must_do_something():
    mason = card("Mason", action={"build": "farm"})
    table = Table(claimed=[mason], stock={"kelp": 1}).play("red 3").do("use Mason")
    assert table.offered("build farm")
    assert "done" not in table.choices


def test_borrowed_action_that_is_the_slots_only_part_must_do_something():
    fixer = card("Fixer", action={"borrow": "green"})
    table = (
        Table(claimed=[fixer], stock={"kelp": 1}).play("red 3").do("use Fixer", "borrow green 2")
    )
    assert table.offered("build farm")
    assert "done" not in table.choices
