"""The player board: where pieces go, what they cost, and what is connected."""

import pytest

from tests.core.cities.table import PLENTY, Table, card, gain, slot

TO_A1 = "B2-C3 A1-B2"


def doing(action, **position):
    """A table at which seat 0 has taken a slot with this action."""
    return Table(slots=[slot("red", action)], **{"stock": PLENTY} | position).play("red 1")


def can(action, **position):
    return "red 1" in Table(slots=[slot("red", action)], **position).slots()


def spent(table, before=PLENTY):
    change = {good: amount - table.stock.get(good, 0) for good, amount in before.items()}
    return {good: amount for good, amount in change.items() if amount}


def connected(table):
    return {city.name for city in table.game.view(0).players[0].cities if city.connected}


def metropolises(table):
    return {tile.place for tile in table.game.view(0).players[0].metropolises if tile.connected}


@pytest.mark.parametrize(
    ("cities", "sites"),
    [
        ("", "B2 C2 B3"),
        ("B2", "A1 B1 C1 A2 C2 A3 B3"),
        ("C2", "B1 C1 B2 B3"),
        ("B3 A3", "A2 B2 C2"),
    ],
)
def test_city_goes_on_an_empty_site_next_to_a_city_connected_or_not(cities, sites):
    assert doing({"build": "city"}, cities=cities).offered("build city") == set(sites.split())


def test_symbiotic_city_is_a_neighbour_and_fills_its_site():
    assert doing({"build": "city"}, symbiotic="C2").offered("build city") == {
        "B1",
        "C1",
        "B2",
        "B3",
    }


def test_first_tunnel_starts_at_the_start_city():
    sites = doing({"build": "tunnel"}, cities="B2").offered("build tunnel")
    assert sites == {"B3-C3", "C2-C3", "B2-C3"}


def test_tunnels_run_on_through_empty_city_sites():
    sites = doing({"build": "tunnel"}, tunnels="B3-C3").offered("build tunnel")
    assert sites == {"C2-C3", "B2-C3", "A3-B3", "B2-B3"}


def test_metropolis_opens_no_further_tunnel_sites():
    before = doing({"build": "tunnel"}, tunnels="B3-C3 A3-B3").offered("build tunnel")
    after = doing({"build": "tunnel"}, tunnels="B3-C3 A3-B3 A3-west").offered("build tunnel")
    assert after == before - {"A3-west"}


def test_building_goes_at_a_city_or_where_one_could_go():
    sites = doing({"build": "farm"}, cities="C2").offered("build farm")
    assert {site[:2] for site in sites} == {"C3", "C2", "B1", "C1", "B2", "B3"}


def test_city_site_holds_three_buildings():
    assert "C3/3" in doing({"build": "farm"}, labs="C3 C3").offered("build farm")
    sites = doing({"build": "farm"}, labs="C3 C3", plants="C3").offered("build farm")
    assert {site[:2] for site in sites} == {"B2", "C2", "B3"}


def test_card_opens_the_one_expansion_site():
    annex = {"build": "farm", "expansion": True}
    assert doing(annex, labs="C3 C3 C3").offered("build farm") == {"C3/4", "B2/4", "C2/4", "B3/4"}
    assert doing(annex, labs="C3/4").offered("build farm") == {"B2/4", "C2/4", "B3/4"}


def test_marked_building_sites_are_offered_beside_the_first_plain_one():
    sites = doing({"build": "farm"}, sites={"C3/1": {"factor": 2}}).offered("build farm")
    assert {site for site in sites if site.startswith("C3")} == {"C3/1", "C3/2"}


@pytest.mark.parametrize(
    ("tunnels", "cities"),
    [("", {"C3"}), ("B3-C3", {"C3"}), ("B3-C3 A3-B3", {"C3", "A3"}), ("B2-C3", {"C3", "B2"})],
)
def test_city_is_connected_when_tunnels_lead_to_the_start(tunnels, cities):
    assert connected(Table(cities="B2 A3", tunnels=tunnels)) == cities


@pytest.mark.parametrize(
    ("tunnels", "places"),
    [
        ("B3-C3 A3-B3", set()),
        ("B3-C3 A3-B3 A3-west", {"west"}),
        ("C2-C3 C1-C2 C1-east", {"east"}),
        (f"{TO_A1} A1-brown", set()),
        (f"{TO_A1} A1-brown2", set()),
        (f"{TO_A1} A1-brown A1-brown2", {"brown"}),
    ],
)
def test_blue_metropolis_needs_one_tunnel_and_the_brown_both(tunnels, places):
    table = Table(tunnels=tunnels)
    assert (metropolises(table), connected(table)) == (places, {"C3"})


def test_blue_metropolis_acts_once_on_connection():
    port = {"name": "Port", "connect": gain(points=4)}
    table = doing({"build": "tunnel", "times": 3}, east=port, tunnels="C2-C3")
    assert table.do("build tunnel C1-C2").points == 0
    assert table.do("build tunnel C1-east").points == 4
    assert table.do("build tunnel B3-C3").points == 4


@pytest.mark.parametrize(("piece", "site"), [("city", "B3"), ("farm", "B3/2"), ("tunnel", "B3-C3")])
def test_site_bonus_is_gained_on_building_there(piece, site):
    sites = {site: {"bonus": {"science": 2, "cards": 1, "steps": 1}}}
    table = doing({"build": piece}, sites=sites)
    elsewhere = table.copy().do(f"build {piece} {site.replace('B3', 'C2').replace('/2', '/1')}")
    table.do(f"build {piece} {site}")
    assert (table.stock["science"], len(table.hand), table.me.track) == (22, 4, 1)
    assert (elsewhere.stock["science"], len(elsewhere.hand), elsewhere.me.track) == (20, 3, 0)


def test_site_bonus_is_not_gained_again_on_upgrading():
    table = doing({"upgrade": "farm"}, farms="C3", sites={"C3/1": {"bonus": {"points": 2}}})
    assert (table.built("farm"), table.points) == ({"C3/1+"}, 0)


COSTS = [
    ("ordinary-city", "city B3", {"steelplast": 2, "kelp": 1, "credits": 1}),
    ("symbiotic-city", "symbiotic B3", {"steelplast": 1, "kelp": 1, "biomatter": 1, "credits": 2}),
    ("tunnel", "tunnel B3-C3", {"steelplast": 1, "credits": 1}),
    ("farm", "farm C3/1", {"kelp": 1}),
    ("plant", "plant C3/1", {"credits": 1}),
    ("lab", "lab C3/1", {"steelplast": 1}),
]


@pytest.mark.parametrize(("piece", "move", "cost"), COSTS, ids=[row[0] for row in COSTS])
def test_piece_costs_exactly_its_price(piece, move, cost):
    assert doing({"build": piece}, stock=cost).do(f"build {move}").stock == {}
    for good in cost:
        assert not can({"build": piece}, stock=cost | {good: cost[good] - 1})


def test_biomatter_stands_in_for_missing_kelp_and_steelplast():
    table = doing({"build": "ordinary-city"}, stock={"biomatter": 3, "credits": 1})
    assert table.do("build city B3").stock == {}


def test_player_chooses_what_biomatter_stands_in_for():
    stock = {"steelplast": 2, "kelp": 1, "credits": 1, "biomatter": 1}
    table = doing({"build": "ordinary-city"}, stock=stock).do("build city B3")
    assert table.offered("biomatter for") == {
        "0 kelp and 0 steelplast",
        "1 kelp and 0 steelplast",
        "0 kelp and 1 steelplast",
    }
    assert table.do("biomatter for 0 kelp and 1 steelplast").stock == {"steelplast": 1}


def test_symbiotic_citys_own_biomatter_cannot_also_stand_in():
    stock = {"kelp": 1, "credits": 2}
    assert not can({"build": "symbiotic-city"}, stock=stock | {"biomatter": 1})
    assert can({"build": "symbiotic-city"}, stock=stock | {"biomatter": 2})


@pytest.mark.parametrize(
    "action",
    [
        {"build": "plant"},
        {"upgrade": "farm"},
        {"upgrade": "farm", "price": {"kelp": 1}},
        {"pay": {"kelp": 1}, "get": {"points": 1}},
    ],
    ids=["credits", "science", "an upgrade's kelp", "a conversion's kelp"],
)
def test_biomatter_stands_in_for_nothing_else(action):
    assert not can(action, stock={"biomatter": 9}, farms="C3")


@pytest.mark.parametrize("piece", ["tunnel", "farm", "plant", "lab"])
def test_structure_is_upgraded_once_for_one_science(piece):
    site = "B3-C3" if piece == "tunnel" else "B3/1"
    table = doing({"upgrade": "structure", "times": 3}, **{f"{piece}s": site})
    assert (table.built(piece), spent(table), table.active) == ({f"{site}+"}, {"science": 1}, 1)


def test_city_cannot_be_upgraded():
    assert not can({"upgrade": "structure"}, stock=PLENTY, cities="B3", symbiotic="B2")


@pytest.mark.parametrize(
    ("terms", "cost"), [({"price": {"credits": 2}}, {"credits": 2}), ({"free": True}, {})]
)
def test_card_may_name_another_price_for_an_upgrade(terms, cost):
    table = doing({"upgrade": "farm"} | terms, farms="C3")
    assert (table.built("farm"), spent(table)) == ({"C3/1+"}, cost)


def test_discounts_add_up_but_never_pay_out():
    foundry = card("Foundry", permanent={"discount": {"steelplast": 1, "kelp": 1}, "piece": "city"})
    table = doing({"build": "city", "discount": {"steelplast": 1, "kelp": 1}}, claimed=[foundry])
    assert spent(table.do("build city B3")) == {"credits": 1}


def test_discount_is_for_its_own_piece_only():
    foundry = card("Foundry", permanent={"discount": {"steelplast": 1}, "piece": "city"})
    table = doing({"build": "lab"}, claimed=[foundry]).do("build lab C3/1")
    assert spent(table) == {"steelplast": 1}


DEAR = {"C3/1": {"surcharge": {"steelplast": 1}}}


def test_surcharge_is_added_to_the_cost():
    table = doing({"build": "farm"}, sites=DEAR).do("build farm C3/1")
    assert spent(table) == {"kelp": 1, "steelplast": 1}


def test_site_whose_surcharge_cannot_be_paid_is_not_on_offer():
    sites = doing({"build": "farm"}, sites=DEAR, stock={"kelp": 1}).offered("build farm")
    assert {site for site in sites if site.startswith("C3")} == {"C3/2"}


def test_biomatter_stands_in_for_a_surcharge():
    table = doing({"build": "farm"}, sites=DEAR, stock={"kelp": 1, "biomatter": 1})
    assert table.do("build farm C3/1").stock == {}


@pytest.mark.parametrize("terms", [{"free": True}, {"discount": {"kelp": 1, "steelplast": 1}}])
def test_free_or_cheap_build_still_pays_the_surcharge(terms):
    table = doing({"build": "farm"} | terms, sites=DEAR).do("build farm C3/1")
    assert spent(table) == {"steelplast": 1}


def test_surcharge_does_not_apply_to_an_upgrade():
    assert spent(doing({"upgrade": "farm"}, sites=DEAR, farms="C3/1")) == {"science": 1}
