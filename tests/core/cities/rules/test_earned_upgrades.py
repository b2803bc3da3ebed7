"""A piece that is built upgraded may be paid with science that the building itself earns."""

import core
from tests.core.cities.table import Table, card, either, gain, slot

UPGRADED = [slot("yellow", {"build": "structure", "upgraded": True}), slot("red", gain(kelp=1))]


def on_building(piece, effect, name="Office"):
    return card(name, permanent={"when": "build", "piece": piece, "then": effect})


def test_science_from_a_card_pays_for_the_upgrade():
    office = on_building("lab", gain(science=1))
    table = Table(slots=UPGRADED, claimed=[office], stock={"steelplast": 1, "kelp": 1})
    assert {words.split()[0] for words in table.play("yellow 1").offered("build")} == {"lab"}
    table.do("build lab C3/1")
    assert (table.built("lab"), table.stock) == ({"C3/1+"}, {"kelp": 1})


def test_science_from_the_site_pays_for_the_upgrade():
    table = Table(slots=UPGRADED, sites={"B3/1": {"bonus": {"science": 2}}}, stock={"kelp": 1})
    table.play("yellow 1")
    assert (table.built("farm"), table.stock) == ({"B3/1+"}, {"science": 1})


def test_science_from_a_metropolis_pays_for_the_upgrade():
    west = {"name": "College", "connect": gain(science=1)}
    stock = {"steelplast": 1, "credits": 1}
    table = Table(slots=UPGRADED, west=west, tunnels="B3-C3 A3-B3", stock=stock).play("yellow 1")
    assert ("A3-west+" in table.built("tunnel"), table.stock) == (True, {})


def test_science_from_a_chain_of_cards_pays_for_the_upgrade():
    runner = on_building("farm", gain(steps=1))
    scholar = card("Scholar", permanent={"when": "advance", "then": gain(science=1)})
    table = Table(slots=UPGRADED, claimed=[runner, scholar], stock={"kelp": 1})
    assert table.play("yellow 1").do("build farm C3/1").built("farm") == {"C3/1+"}


def test_choices_in_between_must_leave_the_science():
    office = on_building("farm", either(gain(points=5), gain(science=1), gain(science=2)))
    table = Table(slots=UPGRADED, claimed=[office], stock={"kelp": 1})
    table.play("yellow 1").do("build farm C3/1")
    assert table.choices == {"gain science", "other gain science"}
    table.game = core.load_game(table.game.dump())
    assert table.do("gain science").built("farm") == {"C3/1+"}


def test_way_of_paying_must_leave_what_buys_the_science():
    office = on_building("farm", {"pay": {"kelp": 1}, "get": {"science": 1}})
    table = Table(slots=UPGRADED, claimed=[office], stock={"kelp": 1, "biomatter": 1})
    table.play("yellow 1").do("build farm C3/1")
    assert (table.built("farm"), table.stock) == ({"C3/1+"}, {})


def test_slot_is_closed_if_the_science_cannot_be_earned():
    office = on_building("farm", {"pay": {"credits": 1}, "get": {"science": 1}})
    assert "yellow 1" not in Table(slots=UPGRADED, claimed=[office], stock={"kelp": 1}).slots()
