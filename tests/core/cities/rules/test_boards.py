"""What a pack can print on the main board and on a player's."""

import pytest

from core.cities.pack.schema import PACKS
from tests.core.cities.table import PLENTY, SLOTS, TUNNELS, Table, card, gain, pack_data, slot


@pytest.mark.parametrize(("players", "present"), [(1, True), (2, True), (3, False), (4, False)])
def test_slot_can_be_on_the_small_side_only(players, present):
    table = Table(players, slots=[*SLOTS, slot("red", gain(kelp=1), small_side_only=True)])
    assert ("red 6" in table.slots()) == present


def produced(sites, **position):
    table = Table(round=4, sites=sites, stock={"kelp": 9}, **position).end_round()
    return {good: amount for good, amount in table.stock.items() if good != "kelp"}


def test_city_site_multiplies_its_dome_and_not_its_buildings():
    sites = {"B3": {"factor": 3}}
    position = {"tunnels": "B3-C3", "labs": "B3"}
    assert produced(sites, symbiotic="B3", **position) == {"credits": 1, "science": 1, "points": 6}
    assert produced(sites, cities="B3", **position) == {"credits": 1, "science": 1}


def test_site_adds_to_production_while_its_piece_is_connected():
    sites = {"B3": {"produces": {"points": 2}}, "B3/1": {"produces": {"biomatter": 1}, "factor": 2}}
    assert produced(sites, cities="B3", labs="B3") == {}
    assert produced(sites, tunnels="B3-C3") == {"credits": 1}
    assert produced(sites, cities="B3", labs="B3", tunnels="B3-C3") == {
        "credits": 1, "science": 2, "biomatter": 1, "points": 2,
    }  # fmt: skip


def test_link_adds_to_production_once_its_metropolis_is_connected():
    sites, way = {"A1-brown": {"produces": {"points": 2}}}, "B2-C3 A1-B2 A1-brown"
    assert "points" not in produced(sites, cities="A1", tunnels=way)
    assert produced(sites, tunnels=f"{way} A1-brown2")["points"] == 2


def test_city_with_fewer_building_sites_keeps_its_expansion_site():
    annex = card("Annex", instant={"build": "farm", "expansion": True})
    table = Table(sites={"C3": {"buildings": 1}}, hand=[annex], farms="C3", stock=PLENTY)
    table.play("green 2", annex).do("build farm C3/4")
    assert not any(site.startswith("C3") for site in table.offered("build farm"))
    view = table.game.view(0)
    assert view.decision.closed_sites["C3"] == "no free building site"
    assert [site.closed for site in view.players[0].cities[-1].buildings] == [
        False,
        True,
        True,
        False,
    ]


def test_linked_cities_must_share_a_tunnel_site_and_so_must_buildings_on_empty_sites():
    data = pack_data()
    data["board"][0] |= {"linked_cities": True, "tunnels": TUNNELS[:12]}  # with no diagonals
    table = Table(stock=PLENTY)
    assert table.copy().play("yellow 3").offered("build city") == {"B2", "B3", "C2"}
    table.me.board = PACKS.from_data(data).boards[0][0]
    table.me.network = table.me.board.layout.network(0)
    table.play("yellow 3")
    assert table.offered("build city") == {"B3", "C2"}
    assert table.offered("build lab") == {"B3/1", "C2/1", "C3/1"}
    reason = table.game.view(0).decision.closed_sites["B2"]
    assert reason == "no tunnel site joins it to one of your cities"


def test_built_in_boards_do_not_ask_for_that():
    assert not any(side.linked_cities for sides in PACKS.built_in().boards for side in sides)
