"""Production, feeding, and the change of era."""

import pytest

from tests.core.cities.table import Table, both, card, gain

LARDER = 20
TO_WEST = "B3-C3 A3-B3 A3-west"


def produced(eating=1, **position):
    """What a production phase yields before so many cities eat."""
    stock = Table(round=4, stock={"kelp": LARDER}, **position).end_round().stock
    stock["kelp"] += eating - LARDER
    return {good: amount for good, amount in stock.items() if amount}


def fed(**position):
    """What is left after a production phase in which five ordinary cities yield nothing."""
    table = Table(round=4, cities="B2 C2 B3 A3", tunnels="B2-C3 C2-C3 B3-C3 A3-B3", **position)
    stock = table.end_round().stock
    assert stock.pop("credits") == 4  # from the tunnels
    return stock


def test_production_follows_rounds_four_seven_and_ten():
    table, science = Table(labs="C3"), []
    for _ in range(10):
        science.append(table.end_round().stock.get("science", 0))
    assert science == [0, 0, 0, 1, 1, 1, 2, 2, 2, 3]


def test_every_player_produces():
    table = Table(3, round=4).arrange(1, labs="C3").arrange(2, plants="C3").end_round()
    assert [table.stock_of(seat) for seat in range(3)] == [{}, {"science": 1}, {"credits": 1}]


@pytest.mark.parametrize(
    ("position", "goods"),
    [
        ({}, {}),
        ({"farms": "C3"}, {"kelp": 1}),
        ({"farms": "C3+"}, {"kelp": 1, "points": 1}),
        ({"farms": "C3+ C3"}, {"kelp": 2, "points": 1}),
        ({"farms": "C3+ C3+"}, {"kelp": 3, "points": 3}),
        ({"plants": "C3"}, {"credits": 1}),
        ({"plants": "C3+"}, {"credits": 1, "biomatter": 1}),
        ({"plants": "C3+ C3+"}, {"credits": 3, "biomatter": 2}),
        ({"labs": "C3"}, {"science": 1}),
        ({"labs": "C3+"}, {"science": 1, "steelplast": 1}),
        ({"labs": "C3+ C3+"}, {"science": 2, "steelplast": 3}),
        ({"labs": "C3+ C3/4+"}, {"science": 2, "steelplast": 3}),
        ({"tunnels": "B3-C3"}, {"credits": 1}),
        ({"tunnels": "B3-C3+"}, {"credits": 1, "points": 1}),
        ({"tunnels": "B3-C3+ C2-C3+"}, {"credits": 2, "points": 2}),
    ],
    ids=str,
)
def test_structures_yield_by_the_table(position, goods):
    assert produced(**position) == goods


def test_symbiotic_city_yields_two_points():
    assert produced(2, symbiotic="B3", tunnels="B3-C3") == {"credits": 1, "points": 2}


def test_tunnel_between_two_cities_produces_once():
    assert produced(2, cities="B3", tunnels="B3-C3+") == {"credits": 1, "points": 1}


def test_tunnel_that_touches_no_city_yields_nothing():
    assert produced(tunnels="B3-C3 A3-B3+ A3-west+") == {"credits": 1}


def test_unconnected_city_neither_produces_nor_eats():
    assert produced(symbiotic="B3", farms="B3+ B3+", labs="B3") == {}


def test_buildings_on_a_reached_site_without_a_city_yield_nothing():
    assert produced(tunnels="B3-C3", farms="B3+ B3+") == {"credits": 1}


@pytest.mark.parametrize("labs", [3, 4])
def test_pair_bonus_is_paid_once_per_city_and_kind(labs):
    assert produced(labs="C3+ " * labs) == {"science": labs, "steelplast": labs + 1}


def test_each_city_and_kind_has_its_own_pair_bonus():
    goods = produced(2, cities="B3", tunnels="B3-C3", labs="C3+ C3+ B3+ B3+", farms="C3+ C3+")
    assert goods == {"credits": 1, "science": 4, "steelplast": 6, "kelp": 3, "points": 3}


def test_upgrades_at_different_cities_or_of_different_kinds_are_no_pair():
    goods = produced(2, cities="B3", tunnels="B3-C3", labs="C3+ B3+", farms="C3+")
    assert goods == {"credits": 1, "science": 2, "steelplast": 2, "kelp": 1, "points": 1}


@pytest.mark.parametrize("factor", [2, 3])
def test_site_multiplies_its_structure_with_its_upgrade(factor):
    sites = {"C3/1": {"factor": factor}, "B3-C3": {"factor": factor}}
    goods = produced(sites=sites, labs="C3/1+", tunnels="B3-C3+")
    assert goods == dict.fromkeys(["science", "steelplast", "credits", "points"], factor)


def test_site_does_not_multiply_the_pair_bonus():
    goods = produced(sites={"C3/1": {"factor": 3}}, labs="C3/1+ C3/2+")
    assert goods == {"science": 4, "steelplast": 5}


def test_production_card_adds_its_yield_in_every_phase():
    table = Table(claimed=[card("Vent", production=both(gain(science=1), gain(steelplast=2)))])
    for _ in range(7):
        table.end_round()
    assert table.stock == {"science": 2, "steelplast": 4}


@pytest.mark.parametrize(("farms", "points"), [(1, 0), (2, 5), (3, 5), (4, 10), (6, 10)])
def test_production_card_scales_with_the_network_up_to_its_limit(farms, points):
    beds = card("Beds", production=gain(points=5) | {"per": "farm", "every": 2, "most": 2})
    sites = " ".join((["C3", "B3"] * 3)[:farms])
    goods = produced(2, claimed=[beds], cities="B3 B2", tunnels="B3-C3", farms=f"{sites} B2 B2")
    assert goods.get("points", 0) == points


def test_only_a_connected_metropolis_produces():
    east = {"name": "East", "production": gain(science=1)}
    west = {"name": "West", "production": gain(steelplast=2), "connect": gain(points=9)}
    assert produced(east=east, west=west, tunnels=TO_WEST) == {"credits": 1, "steelplast": 2}


def test_each_connected_city_eats_one_kelp():
    assert fed(stock={"kelp": 6, "biomatter": 2}) == {"kelp": 1, "biomatter": 2}


def test_city_without_kelp_must_eat_biomatter():
    assert fed(stock={"kelp": 3, "biomatter": 3, "points": 9}) == {"biomatter": 1, "points": 9}


def test_unfed_city_costs_three_points():
    assert fed(stock={"kelp": 3, "points": 10}) == {"points": 4}


def test_hunger_takes_kelp_then_biomatter_then_points_down_to_zero():
    assert fed(stock={"kelp": 2, "biomatter": 1, "points": 4}) == {}


def test_cities_eat_what_was_just_produced():
    assert Table(round=4, farms="C3", stock={"points": 5}).end_round().stock == {"points": 5}


def test_hunger_takes_the_points_that_were_just_produced():
    assert Table(round=4, tunnels="B3-C3+").end_round().points == 0


def test_cities_eat_after_the_last_round_too():
    assert Table(round=10, stock={"points": 10}).end_round().points == 10 - 3 + 2


def test_mixed_network_produces_line_by_line():
    goods = produced(
        eating=2,
        farms="C3+ C3+",
        symbiotic="B3",
        plants="B3+ B3+",
        cities="B2",
        labs="C3 B2+",
        tunnels="B3-C3+ A3-B3 A2-A3",
    )
    assert goods == {"kelp": 3, "credits": 5, "science": 1, "biomatter": 2, "points": 6}


@pytest.mark.parametrize(("round", "era"), [(4, 2), (7, 3)])
def test_new_era_brings_a_new_deck_and_three_cards_each(round, era):
    table = Table(round=round).play("red 2").end_round()
    state = table.state
    assert [state.components.cards[index].era for index in table.me.hand] == [era - 1] * 3 + [
        era
    ] * 3
    assert [state.components.cards[index].era for index in state.players[1].hand].count(era) == 3
    assert ({state.components.cards[index].era for index in state.deck}, state.discards) == (
        {era},
        (),
    )
    assert len(table.discard_blanks().hand) == 3
    assert len(state.players[1].hand) > 3


def test_no_cards_are_dealt_after_other_rounds():
    assert len(Table(round=3).end_round().hand) == 3


def test_old_eras_card_still_works_and_then_leaves_the_game():
    relic = card("Relic", "red", era=1, instant=gain(points=5))
    table = Table(round=5, hand=[relic]).play("red 2", relic)
    assert (table.points, table.state.discards) == (5, ())
    assert table.names(table.state.removed) == ["Relic"]
