"""The solo game."""

import json

import pytest

import core
from core.packs.loader import built_in_data
from tests.core.cities.table import COLOURS, NOTHING, PLENTY, Table, card

SIX_CITIES = {"cities": "B3 A3 C2 C1 B2", "tunnels": "B3-C3 A3-B3 C2-C3 C1-C2 B2-C3"}
SEVEN_CITIES = {"cities": "B3 A3 C2 C1 B2 A2", "tunnels": SIX_CITIES["tunnels"] + " A2-B2"}


def blocked(game):
    return {slot.name for slot in game.view(0).slots if slot.blocked}


def in_each_colour(place):
    return {f"{colour} {place}" for colour in COLOURS}


def idle_round(number):
    """Round 1 ends with the marker below the track, and this card on top of the deck."""
    drawn = [card("Last", instant=NOTHING), card("Tile", instant=NOTHING, numbers=[number])]
    return Table(1, deck=drawn).end_round()


def test_solo_game_has_no_contracts_and_starts_below_the_track():
    view = core.new_game("cities", players=1, seed=1).view(0)
    assert (view.contracts, view.players[0].track) == ([], 0)
    assert (view.goal.cities, view.goal.points) == (7, 100)


def test_brown_metropolis_that_scores_for_cities_is_left_out():
    tiles = built_in_data("cities")["brown"]
    kept = {tile["name"] for tile in tiles if tile["scoring"].get("per") != "city"}
    states = [core.new_game("cities", players=1, seed=seed).state for seed in range(60)]
    assert {s.components.metropolises[s.players[0].metropolises[0]].name for s in states} == kept
    assert len(kept) == len(tiles) - 1


def test_neutral_tiles_start_on_the_first_slots_and_move_one_clockwise_each_round():
    table = Table(1)
    for place in (1, 2, 3, 4, 1, 2, 3, 4, 1, 2):
        assert blocked(table.game) == in_each_colour(place)
        table.arrange(track=1).end_round()


def test_blocked_slot_cannot_be_taken():
    table = Table(1)
    assert "green 1" not in table.slots()
    assert "green 1" in table.arrange(track=1).end_round().discard_blanks().slots()


def test_game_with_others_has_no_neutral_tiles():
    assert blocked(Table(2).end_round().game) == set()


@pytest.mark.parametrize(
    ("number", "slot"),
    [
        (26, "red 4"),
        (15, "red 3"),  # it points at red 2, which is blocked
        (1, "green 1"),
        (100, "green 1"),
        (66, "yellow 4"),
        (67, "green 1"),
        (179, "red 1"),
    ],
)
def test_staying_below_the_track_blocks_a_fourth_slot_by_a_cards_digits(number, slot):
    assert blocked(idle_round(number).game) == in_each_colour(2) | {slot}


def test_fourth_tile_wraps_round_the_board_to_find_a_free_slot():
    drawn = [card("Last", instant=NOTHING), card("Tile", instant=NOTHING, numbers=[66])]
    table = Table(1, round=3, deck=drawn).end_round()
    assert blocked(table.game) == in_each_colour(4) | {"green 1"}


def test_card_that_places_the_fourth_tile_is_discarded():
    table = idle_round(26)
    assert table.names(table.state.discards) == ["Tile"]


def test_fourth_tile_stays_for_one_round():
    assert blocked(idle_round(26).arrange(track=1).end_round().game) == in_each_colour(3)


@pytest.mark.parametrize(
    ("network", "score", "winners"),
    [(SEVEN_CITIES, 100, [0]), (SEVEN_CITIES, 99, []), (SIX_CITIES | {"symbiotic": "A2"}, 150, [])],
)
def test_solo_win_takes_seven_connected_cities_and_a_hundred_points(network, score, winners):
    table = Table(1, round=10, stock={"kelp": 7}, **network)
    lacking = score - table.copy().end_round().points
    game = table.arrange(stock={"kelp": 7, "points": lacking}).end_round().game
    assert (game.scores(), game.winners()) == ([score], winners)


def test_symbiotic_domes_never_run_out_even_in_a_game_saved_with_a_limit():
    table = Table(1, symbiotic="A1 B1 C1 A2 B2 C2 A3", stock=PLENTY | {"biomatter": 1})
    saved = json.loads(table.game.dump())
    saved["state"]["supply"][1] = 0
    for game in (table.game, core.load_game(json.dumps(saved))):
        table.game = game
        assert "symbiotic B3" in table.copy().play("yellow 3").offered("build")
