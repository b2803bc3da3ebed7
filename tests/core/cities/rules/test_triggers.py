"""The occasions that a permanent card can wait for, and what a card can count or ask for."""

import pytest

from tests.core.cities.table import NOTHING, OPEN_SLOT, PLENTY, SLOTS, Table, both, card, gain, slot

LINKED = {"cities": "B3 B2", "tunnels": "B3-C3"}  # B2 is not connected


def waiting(when, then=None, **details):
    return card("Watcher", permanent={"when": when, "then": then or gain(points=1), **details})


def test_nth_at_a_city_is_set_off_by_that_building_alone():
    table = Table(
        claimed=[waiting("build", piece="lab", nth=2)],
        stock=PLENTY,
        labs="C3",
        farms="B3",
        **LINKED,
    )
    table.play("red 4")
    assert table.copy().do("build lab B3/2").points == 0
    assert table.do("build lab C3/2").points == 1
    assert table.do("build lab C3/3").points == 1


def test_nth_at_a_city_counts_all_of_its_kinds_but_only_where_it_is_connected():
    watcher = waiting("build", piece="building", nth=3)
    table = Table(claimed=[watcher], stock=PLENTY, farms="B3 B2", plants="B3 B2", **LINKED)
    assert table.play("red 4").do("build lab B2/3").points == 0
    assert table.do("build lab B3/3").points == 1


def test_nth_upgrade_at_a_city_counts_upgrades():
    watcher = waiting("upgrade", piece="building", nth=2)
    table = Table(claimed=[watcher], stock=PLENTY, farms="C3", labs="C3").play("yellow 2")
    assert table.do("upgrade farm C3/1").points == 0
    assert table.do("upgrade lab C3/2").points == 1


def test_nth_in_a_turn_is_counted_across_card_and_slot_and_anew_in_each_turn():
    spur = card("Spur", "red", instant={"build": "tunnel"})
    watcher = waiting("build", piece="tunnel", nth=2, within="turn")
    table = Table(claimed=[watcher], hand=[spur], stock=PLENTY).play("red 1", spur)
    assert table.do("build tunnel B3-C3").points == 0
    assert table.do("build tunnel C2-C3").points == 1
    assert table.do("build tunnel B2-C3").points == 1
    table.end_round().next_turn().play("red 1")
    assert table.do("build tunnel A3-B3").points == 1
    assert table.do("build tunnel C1-C2").points == 2


def test_first_in_a_turn_may_cause_its_own_occasion():
    watcher = waiting("advance", gain(steps=1), nth=1, within="turn")
    assert Table(claimed=[watcher]).play("green 1").me.track == 3


@pytest.mark.parametrize(
    ("position", "upgrade", "points"),
    [
        ({"farms": "C3+ C3"}, "farm C3/2", 1),
        ({"farms": "C3+ C3+ C3"}, "farm C3/3", 0),
        ({"farms": "B3+ C3"}, "farm C3/1", 0),
        ({"farms": "B2+ B2"}, "farm B2/2", 0),
        ({"labs": "C3+ C3"}, "lab C3/2", 0),
    ],
)
def test_pair_is_completed_by_the_second_upgrade_of_a_kind_at_a_connected_city(
    position, upgrade, points
):
    table = Table(claimed=[waiting("pair", piece="farm")], stock=PLENTY, **LINKED, **position)
    assert table.play("yellow 2").do(f"upgrade {upgrade}").points == points


def test_mismatch_needs_a_card_and_a_coloured_slot():
    green = card("Green", instant=NOTHING)
    table = Table(claimed=[waiting("mismatch")], hand=[green])
    assert table.copy().play("red 2", green).points == 1
    assert table.copy().play("green 1", green, "skip card").points == 0
    assert table.copy().play(OPEN_SLOT, green).points == 0
    assert table.arrange(hand=[]).do("no card on red 2").points == 0


def test_what_a_mismatch_gives_can_make_the_slot_usable():
    green, red = card("Green", instant=NOTHING), card("Red", "red", instant=NOTHING)
    table = Table(claimed=[waiting("mismatch", gain(steelplast=1))], hand=[green, red])
    assert "red 4" in table.slots(green) - table.slots(red)
    assert table.play("red 4", green).do("build lab C3/1").stock == {}


@pytest.mark.parametrize(("track", "points"), [(0, 0), (1, 5), (2, 5 + 1), (3, 2)])
def test_space_is_reached_by_entering_or_passing_it(track, points):
    table = Table(claimed=[waiting("reach", gain(points=5), space=2)], track=track)
    assert table.play("green 1").points == points


def test_named_slot_sets_a_card_off_when_taken_or_borrowed():
    key = card("Key", instant={"borrow": "red"})
    table = Table(claimed=[waiting("slot", slot="Red 2")], hand=[key])
    assert table.copy().play("red 2", key).points == 1
    assert table.copy().play("green 1", key).do("borrow red 2").points == 1
    assert table.play("green 1", key).do("done").points == 0


def test_open_slot_can_be_the_named_one():
    assert Table(claimed=[waiting("slot", slot="open")]).play(OPEN_SLOT).points == 1
    assert Table(claimed=[waiting("slot", colour="red")]).play(OPEN_SLOT).points == 0


def test_slot_sets_a_card_off_only_when_it_really_gives_the_resource():
    grant = card("Grant", "yellow", instant=gain(science=5))
    watcher = waiting("slot-gives", resource="science")
    table = Table(claimed=[watcher], hand=[grant], farms="C3").play("yellow 2", grant)
    assert table.copy().do("upgrade farm C3/1").points == 0
    assert table.do("gain science").points == 1


def test_once_a_turn_comes_before_the_slot_and_can_pay_for_it():
    swap = waiting("turn", {"pay": {"kelp": 1}, "get": {"credits": 1}})
    table = Table(claimed=[swap], stock={"kelp": 3})
    assert table.play("green 4").do("build plant C3/1").stock == {"kelp": 2}
    assert table.next_turn().play(OPEN_SLOT).choices == {"trade 1", "done"}


def test_once_a_turn_is_not_offered_again_for_a_borrowed_slot():
    key = card("Key", instant={"borrow": "red"})
    table = Table(claimed=[waiting("turn")], hand=[key]).play("green 1", key).do("borrow red 2")
    assert table.points == 1


def counted(effect, **position):
    return Table(slots=[*SLOTS, slot("red", both(gain(kelp=1), effect))], **position).play("red 6")


@pytest.mark.parametrize(("track", "points"), [(0, 0), (1, 0), (2, 1), (4, 1)])
def test_condition_on_the_track_names_a_space_and_holds_further_on(track, points):
    assert counted({"have": {"track": 3}, "then": gain(points=1)}, track=track).points == points


def test_tunnels_beside_a_city_leave_out_those_between_empty_sites():
    per = gain(points=1) | {"per": "city-tunnel"}
    assert counted(per, cities="B3 A1", tunnels="B3-C3 A3-B3 A2-A3 C2-C3").points == 3


def test_set_of_upgrades_needs_a_tunnel_and_each_kind_of_building():
    per = gain(points=1) | {"per": "upgrade-set"}
    position = {"cities": "B3", "farms": "C3+ B3+", "plants": "C3+ B3+", "labs": "C3+ B3+"}
    assert counted(per, tunnels="B3-C3", **position).points == 0
    assert counted(per, tunnels="B3-C3+", **position).points == 1
    assert counted(per, tunnels="B3-C3+ C2-C3+ B2-C3+", **position).points == 2


@pytest.mark.parametrize(("farms", "points"), [("", 0), ("C3", 2), ("C3 C3", 2), ("C3 C3 C3", 7)])
def test_only_the_highest_threshold_that_is_reached_counts(farms, points):
    effect = {"count": "farm", "reach": [1, 3], "gives": [2, 7]}
    assert counted(effect, farms=farms).points == points
