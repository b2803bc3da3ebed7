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
        ({"instant": KELP, "flavour": "salty"}, "flavour"),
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
        ({"production": either(KELP, KELP)}, "Odd: production and scoring can only gain"),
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
        ({"sites": {"B2": {"factor": 2}}}, "Board 0: city site B2 can't multiply"),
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
        ({"slot": [slot("red", KELP, large_side_only=True)]}, "both sides"),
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
