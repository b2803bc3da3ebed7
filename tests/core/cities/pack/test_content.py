"""What the built-in pack holds, read from its TOML."""

import json
from collections import Counter
from statistics import mean

import pytest

from core.cities.pack.schema import PACKS
from core.packs.loader import built_in_data
from tests.core.cities.table import COLOURS, TUNNELS

DATA = built_in_data("cities")
KINDS = ("instant", "permanent", "action", "production", "scoring")


def copies(deck):
    return [spec for spec in DATA[deck] for _ in spec.get("numbers", [None])]


ERAS = [copies(f"era{era}") for era in (1, 2, 3)]
ERA_CARDS = [spec for era in ERAS for spec in era]
SPECIALS = copies("special")


def kind(spec):
    (found,) = (key for key in KINDS if key in spec)
    return found


def tables(value):
    """Every table inside a card or board, however deep."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from tables(inner)


def test_box_holds_enough_of_everything():
    assert [len(era) for era in ERAS] == [len(era) for era in PACKS.built_in().eras] == [66, 57, 57]
    assert (len(SPECIALS), sum(spec["cost"] == 3 for spec in SPECIALS)) == (31, 16)
    assert [len(DATA[key]) for key in ("blue", "brown", "contract", "board", "draft")] == [
        11,
        10,
        8,
        4,
        8,
    ]


def test_dear_specials_mostly_score_at_the_end():
    assert sum(kind(spec) == "scoring" for spec in SPECIALS if spec["cost"] == 3) > 5


@pytest.mark.parametrize("era", ERAS, ids=["I", "II", "III"])
def test_era_deck_is_a_third_of_each_colour(era):
    assert Counter(spec["colour"] for spec in era) == dict.fromkeys(COLOURS, len(era) / 3)


def test_every_card_has_its_own_number_and_every_design_its_own_name():
    designs = [spec for deck in ("era1", "era2", "era3", "special") for spec in DATA[deck]]
    assert len({card.number for card in PACKS.built_in().cards}) == 1 + 180 + 31 + 8
    named = [
        *designs,
        *DATA["blue"],
        *DATA["brown"],
        *DATA["contract"],
        *DATA["board"],
        *DATA["draft"],
    ]
    assert len({spec["name"] for spec in named}) == len(named)


def test_at_least_110_era_cards_differ_in_effect():
    effects = {(kind(spec), json.dumps(spec[kind(spec)], sort_keys=True)) for spec in ERA_CARDS}
    assert len(effects) >= 110


@pytest.mark.parametrize("era", ERAS, ids=["I", "II", "III"])
def test_a_third_of_an_era_has_a_trigger_a_condition_a_choice_or_a_conversion(era):
    words = {"when", "have", "either", "pick", "pay", "replace"}
    assert mean(any(words & table.keys() for table in tables(spec)) for spec in era) >= 1 / 3


def test_browns_and_dear_specials_are_not_all_so_much_for_each():
    for specs in (DATA["brown"], [spec for spec in SPECIALS if spec["cost"] == 3]):
        assert sum("per" not in spec.get("scoring", ()) for spec in specs) >= len(specs) / 2


def test_every_kind_comes_in_every_colour():
    assert len({(kind(spec), spec["colour"]) for spec in ERA_CARDS}) == 5 * 3


def test_first_era_leans_to_engines_and_the_last_to_points():
    engines = [mean(kind(s) in ("permanent", "production", "action") for s in era) for era in ERAS]
    points = [mean(any("points" in table for table in tables(s)) for s in era) for era in ERAS]
    assert engines[0] > 0.5 > engines[2]
    assert points[2] > 0.5 > points[0]


def worth(amounts):
    return sum(amounts.values()) + amounts.get("biomatter", 0)


@pytest.mark.parametrize("era", ERAS, ids=["I", "II", "III"])
def test_green_cards_give_most_and_yellow_least(era):
    plain = [spec for spec in era if set(spec.get("instant", ())) == {"gain"}]
    green, red, yellow = (
        [worth(spec["instant"]["gain"]) for spec in plain if spec["colour"] == colour]
        for colour in COLOURS
    )
    assert mean(green) > mean(red + yellow)
    assert not red or not yellow or mean(red) >= mean(yellow)


FAMILIES = {
    "discount": lambda t: "discount" in t and "piece" in t,
    "trigger on building": lambda t: t.get("when") == "build",
    "trigger on upgrading": lambda t: t.get("when") == "upgrade",
    "trigger on connecting": lambda t: t.get("when", "").startswith("connect"),
    "trigger on a slot's colour": lambda t: t.get("when") == "slot",
    "trigger on the track": lambda t: t.get("when") == "advance",
    "conversion": lambda t: "pay" in t,
    "free build": lambda t: "build" in t and t.get("free"),
    "cheap build": lambda t: "build" in t and "discount" in t,
    "free upgrade": lambda t: "upgrade" in t and t.get("free"),
    "upgrade at another price": lambda t: "upgrade" in t and "price" in t,
    "expansion site": lambda t: t.get("expansion"),
    "larger hand": lambda t: "hand" in t,
    "re-using an action card": lambda t: t.get("do") == "ready-action",
    "borrowing a slot": lambda t: "borrow" in t,
    "a price for an effect": lambda t: "pay" in t and {"do", "borrow"} & t["get"].keys(),
    "thresholds": lambda t: "count" in t,
    "replacing a yield": lambda t: "replace" in t,
    "the nth of a kind": lambda t: "nth" in t,
    "condition": lambda t: "have" in t,
    "production that scales": lambda t: "per" in t.get("production", ()),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_era_cards_include_each_family_of_effects(family):
    assert any(map(FAMILIES[family], tables(ERA_CARDS)))


@pytest.mark.parametrize("board", DATA["board"], ids=lambda board: board["name"])
def test_only_the_advanced_side_has_surcharges_and_multipliers(board):
    assert {mark for site in board["basic"].values() for mark in site} == {"bonus"}
    marks = {mark for site in board["advanced"].values() for mark in site}
    assert marks == {"bonus", "surcharge", "factor"}


def test_boards_have_twenty_tunnel_sites():
    metropolises = ["A1-brown", "A1-brown2", "C1-east", "A3-west"]
    for sides in PACKS.built_in().boards:
        for side in sides:
            assert {site.name for site in side.sites[2].each} == {*TUNNELS, *metropolises}
            assert len(side.layout.links) == 20
