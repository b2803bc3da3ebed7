"""How a game is laid out, and how long it lasts."""

from collections import Counter

import pytest

import core
from core.cities.model.terms import Phase
from tests.core.cities.table import PLENTY, Table

SEEDS = range(12)


def opening(players, seed=1, **options):
    return core.new_game("cities", players, seed, **options)


def goods(stock):
    return {name: amount for name, amount in stock.model_dump().items() if amount}


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_everyone_has_three_turns_in_each_of_ten_rounds(players):
    table, turns, eras = Table(players), Counter(), {}
    while table.game.waiting():
        turns[table.state.round, table.active] += 1
        eras[table.state.round] = table.state.era()
        table.pass_turns()
    assert turns == {(round, seat): 3 for round in range(1, 11) for seat in range(players)}
    assert list(eras.values()) == [1, 1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert table.game.turn == 30 * players


@pytest.mark.parametrize(("players", "symbiotic"), [(1, 9), (2, 7), (3, 10), (4, 13)])
def test_supply_holds_the_domes_and_tunnels_less_the_start_cities(players, symbiotic):
    supply = opening(players).view(None).supply
    assert supply.ordinary_domes == 17 - players
    assert (supply.symbiotic_domes, supply.tunnels) == (symbiotic, 47)


def test_building_takes_domes_and_tunnels_from_the_supply():
    table = Table(stock=PLENTY).play("yellow 1").do("build city B3", "build tunnel B3-C3")
    assert table.state.supply == [14, 7, 46]


@pytest.mark.parametrize("gone", ["city", "symbiotic", "tunnel"])
def test_piece_that_has_run_out_cannot_be_built(gone):
    table, pieces = Table(stock=PLENTY | {"biomatter": 1}), ["city", "symbiotic", "tunnel"]
    table.state.supply[pieces.index(gone)] = 0
    table.play("yellow 1")
    assert {words.split()[0] for words in table.offered("build")} == set(pieces) - {gone}


def test_resources_never_run_out():
    table = Table(stock={"steelplast": 999}).arrange(1, stock={"steelplast": 999})
    assert table.play("red 2").stock == {"steelplast": 1001, "kelp": 1}


def test_buildings_never_run_out():
    everywhere = " ".join(column + row for column in "ABC" for row in "123")
    table = Table(4, stock={"kelp": 1})
    for seat in (1, 2, 3):
        table.arrange(seat, farms=f"{everywhere} " * 3)
    assert table.play("green 2").do("build farm C3/1").built("farm") == {"C3/1"}


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_later_players_start_further_up_the_track_and_with_more(players):
    view = opening(players).view(None)
    start = {"credits": 2, "kelp": 1, "steelplast": 1, "science": 1}
    stocks = [start, start, start | {"credits": 3}, start | {"credits": 3, "steelplast": 2}]
    assert [goods(view.players[seat].stock) for seat in view.order] == stocks[:players]
    assert [space.seats for space in view.track[:players]] == [[seat] for seat in view.order]
    assert view.next_order == view.order[::-1]
    assert view.scores == [0] * players


def test_everyone_starts_with_one_city_and_the_assistant():
    for player in opening(4).view(None).players:
        assert {city.name: city.piece for city in player.cities if city.piece} == {"C3": "city"}
        assert [(card.number, card.kind, card.used) for card in player.cards] == [
            (0, "action", False)
        ]


def test_everyone_gets_their_own_board_one_brown_metropolis_and_two_blue():
    state = opening(4).state
    assert len({player.board for player in state.players}) == 4
    assert len({tile for player in state.players for tile in player.metropolises}) == 12
    for player in state.players:
        tiles = [state.components.metropolises[tile] for tile in player.metropolises]
        assert [tile.scoring is not None for tile in tiles] == [True, False, False]


@pytest.mark.parametrize(
    "drawn",
    [
        pytest.param(lambda state: state.order, id="play order"),
        pytest.param(lambda state: state.players[0].board, id="board"),
        pytest.param(lambda state: state.players[0].metropolises[0], id="brown metropolis"),
        pytest.param(lambda state: state.players[0].metropolises[1:], id="blue metropolises"),
        pytest.param(lambda state: tuple(state.deck), id="era deck"),
        pytest.param(lambda state: state.specials, id="Special deck"),
        pytest.param(lambda state: state.face_up, id="face-up Specials"),
        pytest.param(lambda state: state.contracts, id="contracts"),
    ],
)
def test_layout_is_random(drawn):
    assert len({drawn(opening(3, seed, contracts=True).state) for seed in SEEDS}) > 2


def test_everyone_draws_six_first_era_cards_and_keeps_three_at_the_same_time():
    game = opening(3)
    state = game.state
    assert [[state.components.cards[c].era for c in p.hand] for p in state.players] == [[1] * 6] * 3
    assert game.waiting() == [0, 1, 2]
    for seat in (2, 0, 2, 1, 2):
        game.apply(seat, game.choices(seat)[0])
    assert (game.waiting(), game.choices(2), game.turn) == ([0, 1], (), 0)
    for seat in (1, 0, 0, 1):
        game.apply(seat, game.choices(seat)[0])
    assert [len(player.hand) for player in state.players] == [3, 3, 3]
    assert (state.phase, game.waiting()) == (Phase.TURNS, [state.order[0]])


def test_six_dear_specials_lie_face_up_and_the_cheap_ones_form_a_deck():
    game = opening(2)
    view, cards = game.view(None), game.state.components.cards
    assert [card.cost for card in view.face_up_specials] == [3] * 6
    assert sorted(game.state.specials) == [i for i, c in enumerate(cards) if c.cost in (1, 2)]
    assert view.top_special.number == cards[game.state.specials[0]].number


@pytest.mark.parametrize(("players", "each"), [(1, 4), (2, 4), (3, 5), (4, 5)])
def test_main_board_has_a_fifth_slot_of_each_colour_for_three_or_four(players, each):
    colours = Counter(slot.colour for slot in opening(players).view(None).slots)
    assert colours == {"green": each, "red": each, "yellow": each, None: 1}


def test_fifth_slots_cannot_be_taken_by_two_players():
    assert "green 5" in Table(3).slots()
    assert "green 5" not in Table(2).slots()


def test_boards_show_their_basic_side_unless_advanced_is_asked_for():
    def sides(game):
        state = game.state
        boards = [player.board for player in state.players]
        return [both.index(b) for b in boards for both in state.components.boards if b in both]

    assert sides(opening(2)) == sides(opening(2, boards="basic")) == [0, 0]
    assert sides(opening(2, boards="advanced")) == [1, 1]
    assert sides(opening(1)) == [1]


def test_contracts_and_the_biodome_are_left_out_unless_asked_for():
    plain, full = opening(2).view(0), opening(2, contracts=True, biodome=True).view(0)
    assert (len(plain.contracts), plain.supply.biodome) == (0, False)
    assert (len(full.contracts), full.supply.biodome) == (3, True)
