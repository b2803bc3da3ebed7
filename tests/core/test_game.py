"""The public surface: starting a game and the methods of `Game`."""

import copy
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

import core
from core import catalog
from tests.core.cities import games as cities_games
from tests.core.cities.table import PLENTY, TAKE_SPECIAL, Table, card, gain, slot
from tests.core.undermined import games as undermined_games
from tests.core.undermined import table as mine

PLAY_OUT = {"cities": cities_games.play_out, "undermined": undermined_games.play_out}


@pytest.fixture(params=catalog.GAMES)
def name(request):
    return request.param


@pytest.fixture
def game(name):
    """A new game in which seat 0 is asked."""
    return core.new_game(name, players=2, seed=7, **({"first": 1} if name == "undermined" else {}))


@pytest.fixture
def in_mid_turn(name):
    """A game in which only seat 0 is asked, and 0 is one of its moves."""
    if name == "cities":
        return Table(stock=PLENTY).play("red 1").do("build tunnel B3-C3").game
    return (
        mine.Table().do("propose 1", "0 owes help", "send", "propose 0", "1 owes help", "send").game
    )


def test_game_is_played_from_start_to_end_by_its_public_methods(name, game):
    assert isinstance(game, core.Game)
    assert (game.name, game.players, game.scores()) == (name, 2, [0, 0])
    assert game.turn == {"cities": 0, "undermined": 1}[name]
    while seats := game.waiting():
        game.apply(seats[0], game.choices(seats[0])[0])
    (winner,) = game.winners()
    assert game.scores()[winner] == max(game.scores()) > 0
    assert [list(game.choices(seat)) for seat in (0, 1)] == [[], []]
    with pytest.raises(core.IllegalMove, match="no decision"):
        game.apply(winner, 0)


def test_same_seed_and_moves_give_the_same_game(name):
    first, second = (PLAY_OUT[name](core.new_game(name, seed=3), 1) for _ in range(2))
    assert first.dump() == second.dump()


def test_games_differ_by_seed_and_without_one(name):
    seeds = (1, 2, None, None)
    assert len({core.new_game(name, seed=seed).dump() for seed in seeds}) == 4


def test_importing_core_loads_no_heavy_package():
    code = "import sys, core; print(sorted({'pydantic', 'networkx'} & set(sys.modules)))"
    root = Path(core.__file__).parent.parent
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"[]"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"name": "chess"}, "no game 'chess': try .*cities"),
        ({"name": "catalog"}, "no game 'catalog'"),
        ({"players": 0}, "1 to 4 players, not 0"),
        ({"players": 5}, "1 to 4 players, not 5"),
        ({"players": "2"}, "1 to 4 players, not '2'"),
        ({"players": True}, "1 to 4 players"),
        ({"seed": "7"}, "seed must be a whole number"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"sharks": True}, "no option 'sharks': try boards, contracts, biodome"),
        ({"boards": "hard"}, "basic or advanced"),
        ({"contracts": 1}, "no or yes"),
        ({"players": 1, "boards": "basic"}, "advanced in a solo game"),
        ({"players": 1, "contracts": True}, "no in a solo game"),
        ({"name": "undermined", "players": 1}, "2 to 6 players, not 1"),
        ({"name": "undermined", "players": 7}, "2 to 6 players, not 7"),
        ({"name": "undermined", "boards": "basic"}, "no option 'boards': try target, gold, first"),
        ({"name": "undermined", "target": 13}, "12 or 15 or 18"),
        ({"name": "undermined", "gold": 1}, "no or yes"),
        ({"name": "undermined", "first": 0}, "random or 1 or 2"),
        ({"name": "undermined", "first": 3}, "random or 1 or 2 with 2 players"),
        ({"name": "undermined", "first": True}, "random or 1 or 2"),
    ],
    ids=str,
)
def test_bad_set_up_is_refused_with_the_reason(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        core.new_game(**{"name": "cities"} | arguments)


@pytest.mark.parametrize(
    ("setting", "typed", "value"),
    [
        ("biodome", " On", True),
        ("biodome", "no", False),
        ("boards", "Advanced", "advanced"),
        ("boards", "Hard", "Hard"),
        ("target", "15", 15),
        ("first", "2", 2),
        ("first", "Random", "random"),
    ],
)
def test_option_is_read_as_a_person_types_it(setting, typed, value):
    options = [option for name in catalog.GAMES for option in catalog.game_info(name).options(2)]
    (option,) = (option for option in options if option.name == setting)
    assert option.parse(typed) == value


@pytest.mark.parametrize("move", [-1, 10**30, "0", None, False, 0.0, [0]], ids=repr)
def test_illegal_move_is_refused_and_changes_nothing(in_mid_turn, move):
    game = in_mid_turn
    assert 0 in game.choices(0)
    before = game.dump()
    for method in (game.apply, game.describe):
        with pytest.raises(core.IllegalMove):
            method(0, move)
    assert game.dump() == before


@pytest.mark.parametrize("seat", [1, 2, -1, -2, None, "0", False], ids=repr)
def test_move_by_another_seat_is_refused_and_changes_nothing(in_mid_turn, seat):
    game = in_mid_turn
    before = game.dump()
    with pytest.raises(core.IllegalMove):
        game.apply(seat, game.choices(0)[0])
    assert game.dump() == before


def test_move_cannot_be_played_twice(game):
    move = game.choices(0)[0]
    game.apply(0, move)
    with pytest.raises(core.IllegalMove):
        game.apply(0, move)


@pytest.mark.parametrize("seat", [2, -1, "0", True], ids=repr)
def test_asking_about_a_seat_that_is_not_there_is_refused(game, seat):
    for ask in (game.choices, game.view, game.log, lambda seat: game.sample(seat, 1)):
        with pytest.raises(ValueError, match="there is no seat"):
            ask(seat)


@pytest.mark.parametrize("seed", [None, "1", 0.5], ids=repr)
def test_sample_needs_a_whole_number_for_a_seed(game, seed):
    with pytest.raises(ValueError, match="seed must be a whole number"):
        game.sample(0, seed)


@pytest.mark.parametrize("start", [-1, "1", None], ids=repr)
def test_log_starts_at_a_line_that_can_exist(game, start):
    with pytest.raises(ValueError, match="start"):
        game.log(0, start)


def test_looking_at_a_game_does_not_change_it(in_mid_turn):
    game = in_mid_turn
    before = game.dump()
    game.view(0), game.log(0), game.describe(0, game.choices(0)[0]), game.scores().clear()
    assert game.dump() == before


def passes_a_barrier(table, *moves):
    before = table.game.barriers
    return table.do(*moves).game.barriers > before


def test_moves_that_reveal_nothing_pass_no_barrier():
    table = Table(stock=PLENTY).play("yellow 3")
    assert not passes_a_barrier(table, "build city B3")
    assert passes_a_barrier(table, "done")


def test_drawing_a_card_is_a_barrier():
    table = Table(stock=PLENTY, sites={"B3": {"bonus": {"cards": 1}}}).play("yellow 3")
    assert passes_a_barrier(table, "build city B3")


@pytest.mark.parametrize(
    ("move", "barrier"), [("special Crown", False), ("special A", True), ("dig", True)]
)
def test_turning_up_a_special_is_a_barrier(move, barrier):
    table = Table(
        slots=[slot("red", {"all": [TAKE_SPECIAL, {"build": "farm"}]})],
        specials=[card(name, cost=1, instant=gain(kelp=1)) for name in "ABCDE"],
        face_up=[card("Crown", cost=3, instant=gain(kelp=1))],
        stock=PLENTY,
    )
    assert passes_a_barrier(table.play("red 1"), move) == barrier


def test_another_seats_decision_is_a_barrier():
    game, counts = core.new_game("cities", players=2, seed=7), []
    for seat in (0, 0, 1):
        game.apply(seat, game.choices(seat)[0])
        counts.append(game.barriers)
    assert counts[0] == counts[1] < counts[2]


@pytest.mark.parametrize(
    ("moves", "barrier"),
    [
        (["sell Fossil"], False),
        (["pick Pick"], False),
        (["propose 1", "0 pays 1"], False),
        (["propose 1", "0 pays 1", "send", "pass"], True),
        (["buy Drill"], True),
        (["skip"], True),
        (["swap"], True),
        (["play Gift"], True),
        (["pick Pick", "ask", "pass"], True),
        (["pick Pick", "roll"], True),
    ],
    ids=str,
)
def test_barriers_of_a_turn_in_the_mine(moves, barrier):
    miner = mine.player(9, treasures=[mine.FOSSIL], hand=[mine.GIFT] * 3)
    table = mine.Table(miner, shop=[mine.DRILL]).do("play Gift")
    table.state.chance.faces = [1, 2]
    assert passes_a_barrier(table, *moves) == barrier


@pytest.mark.parametrize("name", ["cities", "undermined"])
def test_game_survives_pickling(name):
    game = core.new_game(name, players=3, seed=1)
    assert pickle.loads(pickle.dumps(game)).dump() == copy.deepcopy(game).dump() == game.dump()


@pytest.mark.parametrize("name", catalog.GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_sources_of_points_add_up_to_the_score(name, seed):
    game, chance = core.new_game(name, 2 + seed, seed), random.Random(seed)
    while seats := game.waiting():
        game.apply(seats[0], chance.choice(game.choices(seats[0])))
    for seat, score in enumerate(game.scores()):
        assert sum(game.point_sources(seat).values()) == score
        assert all(game.count(seat, word) >= 0 for word in catalog.game_info(name).counts())
