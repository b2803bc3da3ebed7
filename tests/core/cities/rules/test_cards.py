"""The five kinds of card, and the Specials."""

import pytest

from core.cities.model.state import Step
from tests.core.cities.table import (
    PLENTY,
    READY_ACTION,
    TAKE_SPECIAL,
    USE_ACTION,
    Table,
    both,
    card,
    gain,
    slot,
)

RED_2 = {"steelplast": 2, "kelp": 1}
CLERK = card("Clerk", "red", action=gain(points=3))
STAFF = [card(name, action=gain(science=1)) for name in ("Ann", "Ben", "Cat")]


def test_instant_card_resolves_and_is_discarded():
    gift = card("Gift", "red", instant=gain(points=5))
    table = Table(hand=[gift]).play("red 2", gift)
    assert (table.points, table.claimed) == (5, ["Assistant"])
    assert table.names(table.state.discards) == ["Gift"]


@pytest.mark.parametrize(
    "effect",
    [
        {"permanent": {"when": "advance", "then": gain(points=5)}},
        {"action": gain(points=5)},
        {"production": gain(points=5)},
        {"scoring": gain(points=5)},
    ],
    ids=lambda effect: next(iter(effect)),
)
def test_lasting_card_is_claimed_and_does_nothing_yet(effect):
    keeper = card("Keeper", "red", **effect)
    table = Table(hand=[keeper]).play("red 2", keeper).end_round()
    assert (table.stock, table.claimed) == (RED_2, ["Assistant", "Keeper"])
    assert table.state.discards == ()


@pytest.mark.parametrize(("order", "kelp"), [("card first", 20), ("slot first", 19)])
def test_permanent_card_is_in_force_from_the_moment_it_is_claimed(order, kelp):
    bank = card("Bank", permanent={"discount": {"kelp": 1}, "piece": "farm"})
    table = Table(hand=[bank], stock=PLENTY).play("green 2", bank, order)
    assert table.do("build farm C3/1", "done").stock["kelp"] == kelp


DEEDS = {
    "build farm": ("green 2", "build farm C3/2", "done"),
    "build plant": ("green 4", "build plant C3/2", "done"),
    "upgrade farm": ("yellow 2", "upgrade farm C3/1", "done"),
    "upgrade tunnel": ("yellow 2", "upgrade tunnel B3-C3", "done"),
    "build upgraded farm": ("yellow 4", "build farm C3/2", "done"),
    "tunnel to a city": ("red 1", "build tunnel C2-C3", "done"),
    "city on the network": ("yellow 1", "build city B3", "done"),
    "city off the network": ("yellow 1", "build city B1", "done"),
    "tunnel to a metropolis": ("red 1", "build tunnel A3-west", "done"),
    "advance": ("green 1",),
    "pass": ("the open slot",),
}


@pytest.mark.parametrize(
    ("trigger", "deeds"),
    [
        ({"when": "build", "piece": "farm"}, {"build farm", "build upgraded farm"}),
        ({"when": "build", "piece": "city"}, {"city on the network", "city off the network"}),
        ({"when": "upgrade", "piece": "building"}, {"upgrade farm", "build upgraded farm"}),
        ({"when": "connect-city"}, {"tunnel to a city", "city on the network"}),
        ({"when": "connect-metropolis"}, {"tunnel to a metropolis"}),
        ({"when": "slot", "colour": "red"}, {"tunnel to a city", "tunnel to a metropolis"}),
        ({"when": "advance"}, {"advance"}),
    ],
    ids=lambda value: " ".join(value.values()) if isinstance(value, dict) else "",
)
def test_trigger_fires_once_on_its_occasion_and_on_no_other(trigger, deeds):
    watcher = card("Watcher", permanent=trigger | {"then": gain(points=1)})
    table = Table(claimed=[watcher], stock=PLENTY, farms="C3", cities="C2", tunnels="B3-C3 A3-B3")
    points = {
        deed: table.copy().play(name).do(*moves).points for deed, (name, *moves) in DEEDS.items()
    }
    assert points == {deed: int(deed in deeds) for deed in DEEDS}


def test_trigger_ignores_what_other_players_do():
    watcher = card("Watcher", permanent={"when": "advance", "then": gain(points=1)})
    assert Table(claimed=[watcher]).pass_turns().play("green 1").game.scores() == [0, 0]


def test_trigger_does_not_set_itself_off():
    echo = card("Echo", permanent={"when": "advance", "then": gain(steps=1)})
    assert Table(claimed=[echo]).play("green 1").me.track == 3


@pytest.mark.parametrize(("farms", "points"), [("C3", 0), ("C3 C3", 4), ("C3 B3", 0)])
def test_effect_with_a_condition_needs_it_met_by_connected_pieces(farms, points):
    fair = card("Fair", "red", instant={"have": {"farm": 2}, "then": gain(points=4)})
    assert Table(hand=[fair], cities="B3", farms=farms).play("red 2", fair).points == points


def test_conversion_goes_as_far_as_the_card_and_the_stock_allow():
    sale = card("Sale", "red", instant={"pay": {"credits": 2}, "get": {"points": 3}, "times": 3})
    rich = Table(hand=[sale], stock={"credits": 20}).play("red 2", sale)
    assert rich.offered("trade") == {"1", "2", "3"}
    table = Table(hand=[sale], stock={"credits": 5}).play("red 2", sale)
    assert table.offered("trade") == {"1", "2"}
    assert table.do("trade 2").stock == RED_2 | {"credits": 1, "points": 6}


def test_action_card_is_used_only_where_a_slot_or_card_says_so():
    favour = card("Favour", "red", instant=USE_ACTION)
    table = Table(claimed=[CLERK], hand=[favour])
    assert not table.offered("use")
    assert table.copy().play("green 3", favour).do("use Clerk").points == 3
    assert table.copy().play("red 2", favour).do("use Clerk").points == 3
    assert table.play("green 1", favour).active == 1


def test_action_card_is_used_once_an_era():
    table = Table(claimed=[CLERK]).play("green 3").do("use Clerk")
    assert table.end_round().play("green 3").offered("use") == {"Assistant"}


@pytest.mark.parametrize("round", [4, 7])
def test_action_cards_are_usable_again_in_a_new_era(round):
    table = Table(round=round, used=[CLERK]).end_round().discard_blanks()
    assert table.play("green 3").offered("use") == {"Assistant", "Clerk"}


def test_action_card_claimed_earlier_in_the_turn_may_be_used():
    assert Table(hand=[CLERK]).play("red 3", CLERK).do("use Clerk").points == 3


def test_card_can_make_a_used_action_card_usable_again():
    rest = card("Rest", instant=READY_ACTION)
    table = Table(used=[CLERK], hand=[rest]).play("green 3", rest).do("ready Clerk", "use Clerk")
    assert table.points == 3


def test_fourth_action_card_is_claimed_without_a_discard():
    table = Table(claimed=STAFF[:2], hand=[CLERK]).play("red 2", CLERK)
    assert table.claimed == ["Assistant", "Ann", "Ben", "Clerk"]


def test_fifth_action_card_replaces_one_of_the_four():
    table = Table(claimed=STAFF, hand=[CLERK]).play("red 2", CLERK)
    assert table.offered("replace") == {"Assistant", "Ann", "Ben", "Cat"}
    table.do("replace Ben")
    assert (table.claimed, table.stock) == (["Assistant", "Ann", "Cat", "Clerk"], RED_2)
    assert table.names(table.state.discards) == ["Ben"]


def test_replaced_action_card_may_be_used_on_its_way_out_unless_it_was_used():
    table = Table(claimed=STAFF[:2], used=STAFF[2:], hand=[CLERK]).play("red 2", CLERK)
    assert table.offered("use and replace") == {"Assistant", "Ann", "Ben"}
    table.do("use and replace Assistant", "gain credits")
    assert (table.claimed, table.stock) == (["Ann", "Ben", "Cat", "Clerk"], RED_2 | {"credits": 1})
    assert table.state.discards == ()


def test_fifth_action_card_may_be_declined():
    table = Table(claimed=STAFF, hand=[CLERK]).play("red 2", CLERK).do("done")
    assert table.claimed == ["Assistant", "Ann", "Ben", "Cat"]
    assert table.names(table.state.discards) == ["Clerk"]


def test_each_player_uses_their_own_assistant():
    table = Table().play("green 3").do("use Assistant", "gain credits")
    assert table.play("red 3").do("gain steelplast").stock_of(1) == {"steelplast": 1}


@pytest.mark.parametrize(
    ("limits", "offered"),
    [
        ({"borrow": "red"}, {"red 1", "red 2"}),
        ({"borrow": "red", "taken": True}, {"red 1"}),
        ({"borrow": "any", "taken": False}, {"red 2", "yellow 1"}),
    ],
)
def test_borrowing_is_limited_by_colour_and_by_whether_the_slot_is_taken(limits, offered):
    key = card("Key", instant=limits)
    slots = [slot(colour, gain(kelp=1)) for colour in ("green", "red", "red", "yellow")]
    table = Table(slots=slots, spare=[key]).play("red 1").arrange(1, hand=[key])
    assert table.play("green 1", key).offered("borrow") == offered


def test_own_slot_is_neither_taken_by_a_rival_nor_free():
    for taken, offered in ((True, {"red 2", "red 3"}), (False, {"red 5", "red 6"})):
        key = card("Key", "red", instant={"borrow": "red", "taken": taken})
        table = Table(slots=[slot("red", gain(kelp=1))] * 6, hand=[key])
        table.state.holders[1:4] = [1, 1, 0]
        table.arrange().play("red 1", key)
        assert table.offered("borrow") == offered
        assert set(table.game.view(0).decision.closed_slots) >= {"red 1", "red 4"}


KEY = card("Key", instant={"borrow": "red"})


def on_red(effect):
    return card("Carpet", permanent={"when": "slot", "colour": "red", "then": effect})


def test_borrowed_slot_stays_free_and_sets_off_the_cards_of_its_colour():
    table = Table(hand=[KEY], claimed=[on_red(gain(points=1))])
    table.play("green 1", KEY).do("borrow red 2")
    assert table.stock == RED_2 | {"credits": 1, "points": 1}
    assert "red 2" in table.slots()


def test_what_a_reacting_card_gives_can_pay_for_the_borrowed_slot():
    table = Table(hand=[KEY], claimed=[on_red(gain(steelplast=1))]).play("green 1", KEY)
    assert "red 1" not in table.offered("borrow")
    assert "red 4" not in table.game.view(0).decision.closed_slots
    assert table.do("borrow red 4", "build lab C3/1").built("lab") == {"C3/1"}


def test_reacting_card_cannot_spend_what_the_borrowed_slot_needs():
    trade = on_red({"pay": {"steelplast": 1}, "get": {"points": 1}, "times": 2})
    table = Table(hand=[KEY], claimed=[trade], stock={"steelplast": 2})
    assert table.play("green 1", KEY).do("borrow red 4").choices == {"trade 1", "done"}


def test_reacting_card_may_be_declined_when_borrowing_is_all_that_the_slot_does():
    trade = on_red({"pay": {"kelp": 1}, "get": {"points": 1}})
    slots = [slot("green", {"borrow": "red"}), slot("red", gain(credits=1))]
    table = Table(slots=slots, claimed=[trade], stock={"kelp": 1}).play("green 1")
    assert table.do("done").stock == {"kelp": 1, "credits": 1}


def test_slot_cannot_be_borrowed_from_inside_itself():
    fixer = card("Fixer", action={"borrow": "green"})
    table = Table(claimed=[fixer]).play("green 3").do("use Fixer")
    assert table.offered("borrow") == {"green 1"}


def test_action_card_cannot_ready_itself():
    loop = card("Loop", action=both(READY_ACTION, gain(points=1)))
    table = Table(claimed=[loop], used=[CLERK]).play("green 3").do("use Loop")
    assert table.offered("ready") == {"Clerk"}


DECK = [card(name, "red", cost=1, instant=gain(points=1)) for name in "ABCDEF"]
DEAR = [card(name, "red", cost=3, scoring=gain(points=9)) for name in ("Crown", "Throne")]
HOARD = card("Hoard", "red", cost=2, instant=gain(points=7))


def taking_a_special(specials=DECK, face_up=DEAR, **position):
    slots = [slot("red", TAKE_SPECIAL)]
    return Table(slots=slots, specials=specials, face_up=face_up, **position).play("red 1")


def test_special_comes_from_the_row_or_the_top_or_a_search():
    assert taking_a_special().choices == {"special Crown", "special Throne", "special A", "dig"}


def test_face_up_special_goes_to_the_hand_unpaid_and_is_not_replaced():
    table = taking_a_special(spare=[card("Boxed", cost=3, scoring=gain(points=1))])
    table.do("special Crown")
    assert ("Crown" in table.hand, table.stock) == (True, {})
    assert table.names(table.state.face_up) == ["Throne"]


def test_taking_the_top_special_turns_up_the_next():
    table = taking_a_special().do("special A")
    assert ("A" in table.hand, table.game.view(1).top_special.name) == (True, "B")


def test_search_buries_the_top_special_and_keeps_one_of_the_next_three():
    table = taking_a_special().do("dig")
    assert table.choices == {"keep B", "keep C", "keep D"}
    assert "C" in table.do("keep C").hand
    assert table.names(table.state.specials) == ["E", "F", "A", "B", "D"]
    assert table.game.view(1).top_special.name == "E"


@pytest.mark.parametrize(("size", "shown"), [(1, {"A"}), (2, {"A", "B"}), (3, {"A", "B", "C"})])
def test_short_special_deck_shows_what_it_has(size, shown):
    assert taking_a_special(DECK[:size]).do("dig").offered("keep") == shown


def test_empty_special_deck_leaves_only_the_row():
    assert taking_a_special([]).choices == {"special Crown", "special Throne"}


def test_special_counts_against_the_hand_limit():
    table = taking_a_special().do("special A").pass_turns()
    assert (table.asking, len(table.hand)) == (Step.DISCARD, 4)
    assert "discard A" in table.choices


def test_paid_instant_special_takes_effect_and_is_kept():
    table = Table(hand=[HOARD], stock={"credits": 3}).play("red 2", HOARD).do("buy")
    assert table.stock == RED_2 | {"credits": 1, "points": 7}
    assert (table.names(table.me.kept), table.state.specials) == (["Hoard"], ())


def test_paid_lasting_special_is_claimed():
    table = Table(hand=DEAR[:1], stock={"credits": 3}).play("red 2", DEAR[0]).do("buy")
    assert (table.stock, table.claimed) == (RED_2, ["Assistant", "Crown"])


def test_special_is_paid_for_when_it_resolves():
    table = Table(hand=[HOARD], slots=[slot("red", gain(credits=2))])
    assert table.copy().play("red 1", HOARD, "card first").stock == {"credits": 2}
    assert table.play("red 1", HOARD, "slot first").do("buy").stock == {"points": 7}


def test_special_cannot_be_paid_for_with_what_the_slot_needs():
    slots = [slot("red", {"build": "plant"})]
    table = Table(hand=[HOARD], stock={"credits": 2}, slots=slots).play("red 1", HOARD)
    assert table.do("build plant C3/1").stock == {"credits": 1}


def lose(table, special, way):
    if way == "discarded":
        return table.do(f"discard {special['name']}")
    table.do("discard Ann")
    if way == "declined":
        return table.play("red 2", special).do("done")
    return table.play("green 1" if way == "mismatched" else "red 2", special, "skip card")


WAYS = ["discarded", "declined", "mismatched", "skipped"]


@pytest.mark.parametrize("way", WAYS)
def test_cheap_special_without_effect_goes_under_its_deck(way):
    table = lose(Table(hand=[HOARD, *STAFF], specials=DECK[:2], stock=PLENTY), HOARD, way)
    assert table.names(table.state.specials) == ["A", "B", "Hoard"]
    assert (table.points, table.me.kept) == (0, ())
    assert table.stock["credits"] >= PLENTY["credits"]


@pytest.mark.parametrize("way", WAYS)
def test_dear_special_without_effect_leaves_the_game(way):
    table = lose(Table(hand=[DEAR[0], *STAFF], stock=PLENTY), DEAR[0], way)
    table.state.deck.clear()
    table.end_round()  # its draw rebuilds the deck
    state = table.state
    places = [*state.deck, *state.specials, *state.face_up, *table.me.claimed()]
    assert "Crown" not in table.names([*places, *table.me.hand, *state.players[1].hand])


def test_replaced_special_action_card_goes_under_its_deck():
    admiral = card("Admiral", cost=1, action=gain(points=1))
    table = Table(claimed=[admiral, *STAFF[:2]], hand=[CLERK], specials=DECK[:1])
    table.play("red 2", CLERK).do("replace Admiral")
    assert table.names(table.state.specials) == ["A", "Admiral"]
