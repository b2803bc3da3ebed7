"""Final scoring and the winner."""

import pytest

from tests.core.cities.table import Table, card, gain

START_CITY = 2
TO_A1 = "B2-C3 A1-B2"
FUND = card("Fund", scoring={"pay": {"credits": 1}, "get": {"points": 2}, "times": 3})
BANK = card("Bank", scoring={"pay": {"credits": 2}, "get": {"points": 5}, "times": 9})


def ending(stock=None, **position):
    """A game at final scoring, in which seat 0 had one kelp for the start city."""
    stock = dict(stock or {})
    stock["kelp"] = stock.get("kelp", 0) + 1
    return Table(round=10, stock=stock, **position).end_round()


def report(table):
    return [item.change.points for item in table.game.view(0).reports[-1].items[0]]


@pytest.mark.parametrize(("tunnels", "points"), [("A1-brown", 0), ("A1-brown A1-brown2", 11)])
def test_brown_metropolis_scores_if_connected(tunnels, points):
    crown = {"name": "Crown", "scoring": gain(points=11)}
    assert ending(brown=crown, tunnels=f"{TO_A1} {tunnels}").points == START_CITY + points


def test_brown_metropolis_gives_nothing_before_the_end():
    crown = {"name": "Crown", "scoring": gain(points=11)}
    table = Table(round=7, stock={"kelp": 1}, brown=crown, tunnels=f"{TO_A1} A1-brown A1-brown2")
    assert table.end_round().points == 0


def test_blue_metropolis_gives_nothing_beyond_its_last_production():
    pearl = {"name": "Pearl", "production": gain(points=5), "connect": gain(points=20)}
    assert ending(west=pearl, tunnels="B3-C3 A3-B3 A3-west").points == START_CITY + 5


def test_end_scoring_cards_score():
    cards = [card("Hall", scoring=gain(points=4)), card("Arch", scoring=gain(points=7))]
    assert ending(claimed=cards).points == START_CITY + 11


def test_card_still_in_hand_scores_nothing():
    assert ending(hand=[card("Hall", scoring=gain(points=4))]).points == START_CITY


def test_player_chooses_how_far_to_convert():
    table = ending({"credits": 9}, claimed=[FUND])
    assert table.choices == {"convert Fund 1", "convert Fund 2", "convert Fund 3", "done"}
    assert table.game.winners() == []
    assert table.copy().do("done").points == START_CITY + 2
    assert table.do("convert Fund 1").points == START_CITY + 2 + 2
    assert table.game.waiting() == []


def test_what_a_card_spends_is_gone_for_the_leftovers():
    assert ending({"credits": 4}, claimed=[FUND]).do("convert Fund 1").points == START_CITY + 2


@pytest.mark.parametrize(
    ("moves", "points"),
    [(["convert Bank 2", "convert Fund 1"], 12), (["convert Fund 3", "convert Bank 1"], 11)],
)
def test_owner_chooses_the_order_of_conversions(moves, points):
    assert ending({"credits": 5}, claimed=[FUND, BANK]).do(*moves).points == START_CITY + points


def test_each_player_makes_their_own_conversions():
    table = Table(round=10, claimed=[FUND], stock={"credits": 1}, spare=[BANK])
    table.arrange(1, claimed=[BANK], stock={"credits": 2}).end_round().do("convert Fund 1")
    assert table.active == 1
    assert table.do("convert Bank 1").game.scores() == [START_CITY + 2, START_CITY + 5]


def test_scoring_runs_from_metropolis_through_cards_and_cities_to_leftovers():
    table = ending(
        {"science": 4},
        brown={"name": "Crown", "scoring": gain(points=11)},
        tunnels=f"{TO_A1} A1-brown A1-brown2",
        claimed=[card("Hall", scoring=gain(points=7))],
    )
    assert report(table) == [11, 7, START_CITY, 1]


@pytest.mark.parametrize(
    ("buildings", "points"),
    [
        ({}, 2),
        ({"labs": "C3"}, 3),
        ({"labs": "C3 C3 C3"}, 3),
        ({"labs": "C3", "plants": "C3"}, 4),
        ({"labs": "C3", "plants": "C3", "farms": "C3"}, 6),
        ({"labs": "C3 C3", "plants": "C3", "farms": "C3/4"}, 6),
    ],
    ids=str,
)
def test_city_scores_for_its_kinds_of_building(buildings, points):
    assert report(ending(**buildings))[:-1] == [points]


@pytest.mark.parametrize(
    ("stock", "points"),
    [
        ({"credits": 3}, 0),
        ({"credits": 1, "kelp": 1, "steelplast": 1, "science": 1}, 1),
        ({"biomatter": 2}, 1),
        ({"biomatter": 3, "science": 1}, 1),
        ({"credits": 3, "kelp": 2, "science": 1, "biomatter": 3}, 3),
    ],
    ids=str,
)
def test_every_four_leftovers_score_a_point_and_biomatter_counts_double(stock, points):
    assert ending(stock).points == START_CITY + points


def test_points_are_no_leftovers():
    assert ending({"points": 40}).points == START_CITY + 40


def test_only_connected_cities_score():
    table = ending(
        cities="B3 B2",
        symbiotic="C2",
        tunnels="B3-C3 C2-C3",
        farms="C3 C3 B3 B2",
        labs="B3 B2",
        plants="B3 B2",
    )
    assert sum(report(table)[:-1]) == 3 + 6 + 2


def test_most_points_wins():
    table = Table(3, round=10, stock={"points": 20}).arrange(2, stock={"points": 21})
    assert table.game.winners() == []
    assert table.end_round().game.winners() == [2]


@pytest.mark.parametrize(("track", "winner"), [(0, 0), (1, 1)])
def test_tie_goes_to_the_earlier_in_the_order_set_after_the_last_round(track, winner):
    game = Table(round=10).arrange(1, track=track).end_round().game
    assert (game.scores(), game.winners()) == ([START_CITY] * 2, [winner])


COUNTED = {
    "cities": "B3 A2",
    "symbiotic": "C2 B1",
    "tunnels": "B3-C3+ C2-C3+ A3-B3 A3-west C1-C2",
    "farms": "C3+ C3+ B3+ B3 A2+ A2+ C2",
    "plants": "C3+ B3+ A2+ C1+",
    "labs": "C3/4 C2 C2 C2+ A2+",
    "claimed": [
        *(card(f"Staff {n}", action=gain(kelp=1)) for n in range(2)),
        *(card(f"Shelf {n}", permanent={"hand": 1}) for n in range(4)),
        card("Core", cost=2, production=gain(kelp=1)),
        card("Hoard", cost=1, instant=gain(kelp=1)),
    ],
}
COUNTS = {
    "city": 3, "symbiotic-city": 1, "varied-city": 1, "metropolis": 1, "tunnel": 5, "farm": 5,
    "plant": 2, "lab": 4, "building": 11, "upgraded-tunnel": 2, "upgraded-farm": 3,
    "upgraded-plant": 2, "upgraded-lab": 1, "upgraded-building": 6, "upgrade": 8, "pair": 1,
    "action-card": 3, "permanent-card": 4, "production-card": 1, "special": 2,
}  # fmt: skip


@pytest.mark.parametrize("what", COUNTS)
def test_card_counts_only_what_is_connected_or_in_front_of_the_player(what):
    census = card("Census", scoring=gain(points=1) | {"per": what})
    table = ending(**COUNTED | {"claimed": [*COUNTED["claimed"], census]})
    assert report(table)[0] == COUNTS[what]
