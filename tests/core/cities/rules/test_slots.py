"""The built-in main board. The first tests hold for any tuning; `TUNED` records the present one."""

import pytest

from core.packs.loader import built_in_data
from tests.core.cities.table import COLOURS, PLENTY, USE_ACTION, Table, both, card, either, gain

DATA = built_in_data("cities")
SPECIAL = card("Prize", cost=3, scoring=gain(points=1))


def taking(action, **position):
    """A table at which seat 0 has just taken the built-in slot with this action."""
    (spec,) = (spec for spec in DATA["slot"] if spec["action"] == action)
    assert not spec.get("large_side_only")
    return Table(slots=[spec], **position).play(f"{spec['colour']} 1")


TWO_TUNNELS = {"build": "tunnel", "times": 2}
CITY_AND_TUNNEL = both({"build": "city"}, {"build": "tunnel"})
SCIENCE_OR_UPGRADES = either(gain(science=2), {"upgrade": "structure", "times": 3})
ACTION_AND_UPGRADED = both(USE_ACTION, {"build": "structure", "upgraded": True})


def test_a_slot_builds_up_to_two_tunnels():
    table = taking(TWO_TUNNELS, stock=PLENTY).do("build tunnel B3-C3", "build tunnel A3-B3")
    assert (table.built("tunnel"), table.active) == ({"B3-C3", "A3-B3"}, 1)


def test_a_slot_builds_a_city_and_a_tunnel():
    table = taking(CITY_AND_TUNNEL, stock=PLENTY).do("build city B3", "build tunnel B3-C3")
    assert (table.built("city"), table.built("tunnel")) == ({"B3", "C3"}, {"B3-C3"})
    assert table.active == 1


def test_a_slot_gives_two_science_or_up_to_three_upgrades():
    table = taking(SCIENCE_OR_UPGRADES, stock={"science": 5}, farms="C3 C3 C3", tunnels="B3-C3")
    assert table.copy().do("gain science").stock == {"science": 7}
    table.do("upgrade farm C3/1", "upgrade tunnel B3-C3", "upgrade farm C3/2")
    assert (table.stock, table.active) == ({"science": 2}, 1)


@pytest.mark.parametrize(
    ("piece", "site", "left"),
    [
        ("farm", "C3/1", {"credits": 2, "steelplast": 1}),
        ("tunnel", "B3-C3", {"credits": 1, "kelp": 1}),
    ],
)
def test_a_slot_uses_an_action_card_and_builds_something_upgraded(piece, site, left):
    stock = {"credits": 1, "kelp": 1, "steelplast": 1, "science": 1}
    table = taking(ACTION_AND_UPGRADED, stock=stock)
    table.do(f"build {piece} {site}", "use Assistant", "gain credits")
    assert (table.built(piece), table.stock, table.active) == ({f"{site}+"}, left, 1)


def test_building_upgraded_cannot_be_done_without_the_science():
    table = taking(ACTION_AND_UPGRADED, stock={"kelp": 5, "biomatter": 5}).do("gain credits")
    assert table.active == 1


def test_open_slot_gives_two_cards_and_two_credits():
    assert DATA["open_slot"] == gain(cards=2, credits=2)


def test_assistant_gives_a_steelplast_or_a_credit():
    assert DATA["assistant"]["action"] == either(gain(steelplast=1), gain(credits=1))


def test_slots_run_clockwise_by_colour_with_the_extra_ones_last():
    listed = [(spec["colour"], spec.get("large_side_only", False)) for spec in DATA["slot"]]
    assert listed == [(colour, place == 4) for colour in COLOURS for place in range(5)]


# A slot, the moves that use it to the full, and the change in stock.
TUNED = [
    ("green 1", [], {"credits": 1}),
    ("green 2", ["build farm C3/1", "build farm C3/2"], {"kelp": -2}),
    ("green 3", ["use Assistant", "gain credits"], {"steelplast": 1, "credits": 1}),
    ("green 4", ["build plant C3/1", "build plant C3/2"], {"credits": -2}),
    ("green 5", ["gain kelp and science"], {"kelp": 1, "science": 1}),
    ("red 1", ["build tunnel B3-C3", "build tunnel C2-C3"], {"credits": -2, "steelplast": -2}),
    ("red 2", [], {"steelplast": 2, "kelp": 1}),
    ("red 3", ["special Prize", "use Assistant", "gain credits"], {"credits": 1}),
    ("red 4", ["build lab C3/1", "build lab C3/2"], {"steelplast": -2}),
    ("red 5", ["build city B3"], {"steelplast": -2, "kelp": -1, "credits": -1}),
    ("red 5", ["gain credits and kelp"], {"kelp": 1, "credits": 1}),
    (
        "yellow 1",
        ["build city B3", "build tunnel B3-C3"],
        {"steelplast": -3, "kelp": -1, "credits": -2},
    ),
    ("yellow 2", [], {"science": 2}),
    (
        "yellow 3",
        ["build city B3", "build farm B3/1"],
        {"steelplast": -2, "kelp": -2, "credits": -1},
    ),
    ("yellow 4", ["build lab C3/1", "use Assistant", "gain steelplast"], {"science": -1}),
    ("yellow 5", [], {"science": 1, "steelplast": 1, "kelp": 1, "credits": 1}),
]


@pytest.mark.parametrize(("name", "moves", "change"), TUNED, ids=[row[0] for row in TUNED])
def test_slot_does_what_it_is_tuned_to(name, moves, change):
    table = Table(3, slots=DATA["slot"], stock=PLENTY, face_up=[SPECIAL]).play(name).do(*moves)
    assert table.stock == {good: amount + change.get(good, 0) for good, amount in PLENTY.items()}
    assert (table.me.track, table.active) == (2 * (name == "green 1"), 1)


def test_two_different_resources_leave_out_biomatter():
    picks = Table(3, slots=DATA["slot"]).play("green 5").offered("gain")
    assert len(picks) == 6
    assert {good for pick in picks for good in pick.split(" and ")} == set(PLENTY)
