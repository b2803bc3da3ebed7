"""What a seat is shown: the table, its decision, and why things are not on offer."""

import pytest

from core.cities.view.schema import CitiesView
from tests.core.cities.table import OPEN_SLOT, PLENTY, USE_ACTION, Table, card, gain, slot

CLERK = card("Clerk", "red", action=gain(points=3), numbers=[7])


def named(things):
    return {thing.name: thing for thing in things}


def decision(table):
    return table.game.view(table.active).decision


def test_view_shows_the_pieces_and_marks_on_a_board():
    sites = {"B2": {"bonus": {"kelp": 2}}, "B3/2": {"surcharge": {"credits": 1}, "factor": 3}}
    table = Table(sites=sites, cities="C2", symbiotic="B3", tunnels="B3-C3+", labs="B3/2+")
    player = table.game.view(1).players[0]
    cities, tunnel = named(player.cities), named(player.tunnels)["B3-C3"]
    assert {name: (c.piece, c.connected) for name, c in cities.items() if c.piece} == {
        "C2": ("city", False),
        "B3": ("symbiotic", True),
        "C3": ("city", True),
    }
    lab = cities["B3"].buildings[1]
    assert (lab.piece, lab.upgraded, lab.surcharge, lab.factor) == ("lab", True, True, 3)
    assert (tunnel.piece, tunnel.upgraded, tunnel.ends) == ("tunnel", True, ("B3", "C3"))
    assert (cities["B2"].bonus, "2 kelp" in cities["B2"].note) == (True, True)
    assert player.connected_cities == 2


def test_view_shows_stock_and_cards_in_front_of_a_player():
    shelf = card("Shelf", permanent={"hand": 2})
    hoard = card("Hoard", cost=2, instant=gain(kelp=1))
    table = Table(stock={"kelp": 2, "points": 5}, used=[CLERK], claimed=[shelf, hoard])
    view = table.game.view(None)
    player = view.players[0]
    assert (player.stock.kelp, player.stock.points, view.scores) == (2, 5, [5, 0])
    cards = {shown.name: (shown.used, shown.cost) for shown in player.cards}
    assert cards == {
        "Assistant": (False, 0),
        "Clerk": (True, 0),
        "Shelf": (False, 0),
        "Hoard": (False, 2),
    }
    assert (player.hand_limit, view.hand, view.decision) == (5, [], None)


def test_view_shows_how_the_round_stands():
    view = Table(3, round=5).play("red 2").play("green 1").game.view(0)
    assert (view.era, view.round, view.waiting, view.turns_left) == (2, 5, [2], [2, 2, 3])
    assert {s.name: s.holder for s in view.slots if s.holder is not None} == {
        "red 2": 0,
        "green 1": 1,
    }
    assert (view.order, view.next_order) == ([0, 1, 2], [1, 0, 2])
    assert [space.seats for space in view.track] == [[0, 2], [], [1], [], []]
    assert view.decision is None


def test_view_shows_whether_the_cloning_tile_is_there():
    table = Table(4).play("red 2").arrange(1, stock={"credits": 1})
    assert table.game.view(0).cloning
    assert not table.clone("red 2").game.view(0).cloning
    assert not Table(3).game.view(0).cloning


def test_forecast_is_what_production_then_does_and_reports():
    table = Table(round=4, stock={"points": 5}, labs="C3+ C3+", tunnels="B3-C3+")
    forecast = table.game.view(1).players[0].forecast
    assert [item.change.points for item in forecast if item.hunger] == [-3]
    (report,) = table.end_round().game.view(1).reports
    assert (report.final, report.items[0]) == (False, forecast)
    assert 5 + sum(item.change.points for item in forecast) == table.points == 3


def test_finished_game_shows_its_winner_and_scoring():
    view = Table(round=10).arrange(1, stock={"points": 9}).end_round().game.view(0)
    assert (view.over, view.winners, view.waiting, view.decision) == (True, [1], [], None)
    assert [report.final for report in view.reports] == [False, True]


def test_view_survives_json():
    view = Table(stock=PLENTY).play("yellow 1").game.view(0)
    assert CitiesView.model_validate_json(view.model_dump_json()) == view


def test_choices_name_the_card_slot_and_site_that_they_concern():
    table = Table(hand=[CLERK], stock=PLENTY)
    plays = decision(table)
    assert plays.topic == "play"
    assert {(c.card, c.slot) for c in plays.choices} == {(7, name) for name in table.slots(CLERK)}
    builds = decision(table.play("green 2", CLERK).do("build farm C3/1"))
    assert {c.site for c in builds.choices if not c.stop} == {"C3", "B2", "C2", "B3"}
    assert sum(c.stop for c in builds.choices) == 1


def test_description_of_a_build_gives_its_site_full_cost_and_bonus():
    sites = {"B3": {"surcharge": {"science": 4}, "bonus": {"points": 7}}}
    table = Table(stock=PLENTY, sites=sites).play("yellow 1")
    (move,) = (choice.move for choice in decision(table).choices if choice.site == "B3")
    text = table.game.describe(0, move)
    assert [
        part for part in ("B3", "2 steelplast", "4 science", "7 points") if part not in text
    ] == []


@pytest.mark.parametrize(("steelplast", "place"), [(0, 1), (1, 0)])
def test_card_that_can_do_nothing_yet_is_suggested_after_the_slot(steelplast, place):
    kit = card("Kit", "red", instant={"build": "lab"})
    asked = decision(Table(hand=[kit], stock={"steelplast": steelplast}).play("red 2", kit, None))
    assert asked.usual == asked.choices[place].move


def test_log_gives_each_event_its_seat_and_cause():
    game = Table(hand=[CLERK]).play("red 3", CLERK).do("use Clerk").game
    lines = game.log(1)
    assert [(line.seat, line.cause) for line in lines if "3 points" in line.text] == [(0, "Clerk")]
    assert game.log(1, start=2) == lines[2:]
    assert game.log(1, start=len(lines)) == []


def test_every_slot_is_either_on_offer_or_has_a_reason():
    table = Table(3, stock={"kelp": 1}).play("red 2").next_turn()
    closed = decision(table).closed_slots
    assert set(closed) == {shown.name for shown in table.game.view(0).slots} - table.slots()
    assert "taken" in closed["red 2"]
    assert OPEN_SLOT not in closed


def test_neutral_tile_is_given_as_the_reason():
    assert "blocked" in decision(Table(1)).closed_slots["red 1"]


def test_reason_says_why_a_taken_slot_cannot_be_cloned():
    table = Table(4).play("red 2")
    assert "1 credit" in decision(table).closed_slots["red 2"]
    assert "red 2" not in decision(table.arrange(1, stock={"credits": 1})).closed_slots
    assert "used up" in decision(table.clone("red 2")).closed_slots["red 2"]


@pytest.mark.parametrize(
    ("action", "position", "reason"),
    [
        ({"build": "tunnel"}, {"stock": {"steelplast": 1}}, "1 more credit"),
        ({"build": "tunnel"}, {"stock": {"biomatter": 1}}, "needs 1 more credit"),
        ({"build": "ordinary-city"}, {"stock": {"credits": 1, "kelp": 1}}, "2 more steelplast"),
        ({"upgrade": "farm"}, {"farms": "C3"}, "1 more science"),
        ({"upgrade": "farm"}, {"stock": PLENTY}, "nothing to upgrade"),
        ({"build": "city"}, {"cities": "A1 B1 C1 A2 B2 C2 A3 B3"}, "no site"),
        ({"pay": {"kelp": 3}, "get": {"points": 1}}, {"stock": {"kelp": 1}}, "2 more kelp"),
        (USE_ACTION, {"assistant": False}, "action card"),
        ({"do": "ready-action"}, {}, "action card"),
        ({"do": "take-special"}, {}, "Special"),
        ({"borrow": "green"}, {}, "slot"),
        (gain(kelp=1) | {"per": "lab"}, {}, "labs"),
        ({"have": {"city": 2}, "then": gain(kelp=1)}, {}, "2 connected cities"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_reason_for_an_unusable_slot_names_what_is_lacking(action, position, reason):
    table = Table(slots=[slot("red", action)], **position)
    assert reason in decision(table).closed_slots["red 1"]


def test_empty_supply_is_given_as_the_reason():
    table = Table(stock=PLENTY)
    table.state.supply[2] = 0
    assert "supply" in decision(table).closed_slots["red 1"]


def test_every_site_is_either_on_offer_or_has_a_reason():
    sites = {"B2": {"surcharge": {"biomatter": 2}}}
    asked = decision(Table(stock=PLENTY, sites=sites, tunnels="B3-C3").play("yellow 1"))
    closed, offered = asked.closed_sites, {choice.site for choice in asked.choices}
    assert (len(closed) + len(offered), set(closed) & offered) == (9 + 20, set())
    reasons = {
        "C3": "already",
        "A1": "next to",
        "B2": "2 more biomatter",
        "B3-C3": "already",
        "A1-B1": "reach",
    }
    assert {site: closed[site] for site, why in reasons.items() if why not in closed[site]} == {}


def test_full_city_and_one_with_nothing_to_upgrade_have_their_reasons():
    table = Table(stock=PLENTY, labs="C3 C3 C3")
    assert "no free" in decision(table.copy().play("green 2")).closed_sites["C3"]
    assert "nothing" in decision(table.play("yellow 2")).closed_sites["B3"]


def test_site_that_would_starve_the_slot_says_so():
    kit = card("Kit", instant={"build": "lab", "free": True})
    table = Table(
        hand=[kit],
        stock={"kelp": 1},
        sites={f"B2/{n}": {"surcharge": {"kelp": 1}} for n in (1, 2, 3)},
    )
    assert "slot" in decision(table.play("green 2", kit)).closed_sites["B2"]
