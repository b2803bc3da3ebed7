"""Reading a content pack, and refusing a faulty one by name."""

from importlib import resources
from shutil import copytree

import pytest

from core.cities.pack.schema import PACKS
from core.packs.loader import built_in_data
from tests.core.cities.table import (
    NOTHING,
    TUNNELS,
    both,
    card,
    either,
    gain,
    pack_data,
    slot,
)

KELP = gain(kelp=1)
TRADE = {"pay": {"kelp": 1}, "get": {"points": 1}}


def when(occasion, **details):
    return {"when": occasion, "then": KELP, **details}


def test_card_has_a_copy_for_each_number():
    components = PACKS.from_data(
        pack_data([card("Twin", "red", era=2, numbers=[7, 8], action=KELP)])
    )
    twins = [(c.number, c.era, c.colour, c.kind) for c in components.cards if c.name == "Twin"]
    assert twins == [(7, 2, "red", "action"), (8, 2, "red", "action")]


def test_pack_survives_being_written_into_a_save():
    assert PACKS.from_source(PACKS.built_in().source).source == PACKS.built_in().source


def test_board_may_have_its_own_tunnel_sites():
    data = pack_data()
    data["board"][0] |= {"tunnels": TUNNELS[:12]}
    assert [len(basic.layout.links) for basic, _ in PACKS.from_data(data).boards] == [
        16,
        20,
        20,
        20,
    ]


def test_stray_file_beside_the_built_in_content_is_ignored(tmp_path, monkeypatch):
    expected = built_in_data("cities")
    content = tmp_path / "cities" / "content"
    copytree(str(resources.files("core.cities") / "content"), content)
    (content / ".DS_Store").write_bytes(b"\xff\x00")
    monkeypatch.setattr(resources, "files", lambda package: tmp_path)
    assert built_in_data("cities") == expected


@pytest.mark.parametrize(
    ("facts", "complaint"),
    [
        ({}, "Odd: a card needs exactly one of"),
        ({"instant": KELP, "action": KELP}, "Odd: a card needs exactly one of"),
        ({"instant": KELP, "flavour": "salty " * 21}, "flavour"),
        ({"instant": KELP, "flavour": "\x1b[2J"}, "control characters"),
        ({"instant": KELP, "colour": "blue"}, "colour"),
        ({"instant": KELP, "numbers": []}, "numbers"),
        ({"instant": KELP, "numbers": [5, 5]}, "two cards have the number 5"),
        ({"instant": KELP, "cost": 4}, "cost"),
        ({"instant": {"steal": 1}}, "an effect is a table with one of"),
        ({"instant": "kelp"}, "an effect is a table with one of"),
        ({"instant": gain(gold=1)}, "gold"),
        ({"instant": gain(kelp=-1)}, "kelp"),
        ({"instant": gain(kelp="1")}, "kelp"),
        ({"instant": gain(kelp=0)}, "above 0"),
        ({"instant": KELP | {"most": 2}}, "Odd: .* go with 'per'"),
        ({"instant": KELP | {"per": "whale"}}, "per"),
        ({"instant": {"pay": {"points": 1}, "get": {"kelp": 1}}}, "points"),
        ({"instant": {"build": "castle"}}, "build"),
        ({"instant": {"build": "city", "upgraded": True}}, "Odd: a city can't be upgraded"),
        ({"instant": {"build": "tunnel", "expansion": True}}, "Odd: only a building"),
        ({"instant": {"upgrade": "city"}}, "Odd: a city can't be upgraded"),
        ({"instant": {"upgrade": "lab", "free": True, "price": {"kelp": 1}}}, "Odd: .* either"),
        ({"instant": {"pick": 2, "among": ["kelp", "science"]}}, "Odd: 'among' must list more"),
        ({"instant": both(KELP)}, "at least 2"),
        ({"permanent": {"when": "build", "then": KELP}}, "Odd: 'piece' goes with"),
        ({"permanent": {"when": "slot", "then": KELP}}, "Odd: 'colour' goes with"),
        ({"production": either(KELP, TRADE)}, "Odd: a side of 'either' can only gain"),
        ({"production": {"pay": {"kelp": 1}, "get": KELP}}, "Odd: production can only convert"),
        ({"production": {"replace": "lab", "by": {"cards": 1}}}, "Odd: production can only"),
        ({"production": {"have": {"track": 4}, "then": KELP}}, "Odd: every marker is below"),
        ({"scoring": both(KELP, TRADE)}, "Odd: production and scoring can only gain"),
        ({"scoring": {"pay": {"kelp": 1}, "get": gain(points=1)}}, "Odd: .* into points"),
        ({"action": both(KELP, {"replace": "lab", "by": {"kelp": 1}})}, "Odd: only production"),
        ({"instant": {"have": {"track": 5}, "then": KELP}}, "Odd: the track's spaces are 4 to 1"),
        ({"instant": KELP | {"per": "track"}}, "Odd: the track can't be counted"),
        ({"instant": {"count": "farm", "reach": [1, 2], "gives": [3]}}, "Odd: .* one amount"),
        ({"instant": {"count": "farm", "reach": [2, 2], "gives": [3, 4]}}, "Odd: .* must rise"),
        ({"instant": {"build": "lab", "free": True, "price": {"kelp": 1}}}, "Odd: .* a price"),
        ({"instant": {"upgrade": ["ordinary-city", "lab"]}}, "Odd: .* by itself"),
        ({"permanent": when("build", piece="tunnel", nth=2)}, "Odd: .* within = 'turn'"),
        ({"permanent": when("build", piece="lab", nth=5)}, "Odd: a city has at most 4"),
        ({"permanent": when("advance", within="turn")}, "Odd: 'within' goes with 'nth'"),
        ({"permanent": when("mismatch", nth=2, within="turn")}, "Odd: .* at most once a turn"),
        ({"permanent": when("pair", piece="tunnel")}, "Odd: only buildings make a pair"),
        ({"permanent": when("reach")}, "Odd: 'space' goes with"),
        ({"permanent": when("turn", resource="kelp")}, "Odd: 'resource' goes with"),
        ({"permanent": when("slot", colour="red", slot="red 1")}, "Odd: .* either 'colour'"),
        ({"production": gain(cards=1)}, "Odd: production and scoring can only gain"),
        ({"scoring": {"pay": {"kelp": 1}, "get": {"credits": 1}}}, "Odd: .* into points"),
    ],
    ids=str,
)
def test_faulty_card_is_refused(facts, complaint):
    with pytest.raises(ValueError, match=complaint):
        PACKS.from_data(pack_data([card("Odd") | facts]))


def blanks(count):
    return [card("Few", numbers=list(range(2001, 2001 + count)), instant=NOTHING)]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"sites": {"D4": {"factor": 2}}}, "Board 0: there is no site 'D4'"),
        ({"sites": {"A2-B2": {"buildings": 2}}}, "Board 0: A2-B2 is no city site"),
        ({"sites": {"B2": {"buildings": 2}, "B2/3": {"factor": 2}}}, "B2/3 is marked, but"),
        ({"sites": {"B2": {"produces": {"steps": 1}}}}, "Board 0: a site can only produce"),
        ({"sites": {"B2/1": {"factor": 4}}}, "factor"),
        ({"tunnels": [*TUNNELS, "A1-C3"]}, "doesn't join two neighbouring"),
        ({"tunnels": [*TUNNELS, "B1-A1"]}, "listed twice"),
        ({"tunnels": TUNNELS[:6]}, "can't reach every city site"),
        ({"blue": [{"name": "Dull"}] * 8}, "Dull: a blue metropolis needs"),
        ({"blue": []}, "at least 8 blue"),
        ({"board": []}, "at least 4 player boards"),
        ({"contract": []}, "at least 3 contracts"),
        ({"expansion": {}}, "expansion"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faulty_board_or_tile_is_refused(changes, complaint):
    with pytest.raises(ValueError, match=complaint):
        PACKS.from_data(pack_data(**changes))


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"era1": blanks(23)}, "at least 24 cards"),
        ({"era2": blanks(4096)}, "at most 4094 cards"),
        ({"brown": [{"name": "B", "scoring": KELP, "solo": False}] * 4}, "solo"),
        ({"slot": [slot("red", KELP, large_side_only=True)]}, "each side"),
        ({"slot": [slot("red", KELP, small_side_only=True)]}, "each side"),
        ({"open_slot": {"build": "farm"}}, "open_slot"),
        ({"open_slot": KELP | {"per": "farm"}}, "open_slot"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_pack_with_which_a_game_could_get_stuck_is_refused(changes, complaint):
    with pytest.raises(ValueError, match=complaint):
        PACKS.from_data(pack_data(**changes))


def test_long_list_of_problems_is_cut_short():
    with pytest.raises(ValueError, match=r"^assistant: [^\n]*; and \d+ more$"):
        PACKS.from_data({})
