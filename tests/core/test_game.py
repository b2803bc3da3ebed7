"""The public surface: starting a game and the methods of `Game`."""

import subprocess
import sys
from pathlib import Path

import pytest

import core
from core import catalog
from tests.core.cities.games import play_out
from tests.core.cities.table import PLENTY, TAKE_SPECIAL, Table, card, gain, slot


@pytest.fixture
def game():
    return core.new_game("cities", players=2, seed=7)


def test_game_is_played_from_start_to_end_by_its_public_methods(game):
    assert isinstance(game, core.Game)
    assert (game.name, game.players, game.turn, game.scores()) == ("cities", 2, 0, [0, 0])
    while seats := game.waiting():
        game.apply(seats[0], game.choices(seats[0])[0])
    (winner,) = game.winners()
    assert game.scores()[winner] == max(game.scores()) > 0
    assert [game.choices(seat) for seat in (0, 1)] == [(), ()]
    with pytest.raises(core.IllegalMove, match="no decision"):
        game.apply(winner, 0)


def test_same_seed_and_moves_give_the_same_game():
    first, second = (play_out(core.new_game("cities", seed=3), 1) for _ in range(2))
    assert first.dump() == second.dump()


def test_games_differ_by_seed_and_without_one():
    seeds = (1, 2, None, None)
    assert len({core.new_game("cities", seed=seed).dump() for seed in seeds}) == 4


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
    ],
    ids=str,
)
def test_bad_set_up_is_refused_with_the_reason(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        core.new_game(**{"name": "cities"} | arguments)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("biodome", " On", True),
        ("biodome", "no", False),
        ("boards", "Advanced", "advanced"),
        ("boards", "Hard", "Hard"),
    ],
)
def test_option_is_read_as_a_person_types_it(name, typed, value):
    (option,) = (option for option in catalog.box("cities").options(2) if option.name == name)
    assert option.parse(typed) == value


@pytest.mark.parametrize("move", [-1, 10**30, "0", None, False, 0.0, [0]], ids=repr)
def test_illegal_move_is_refused_and_changes_nothing(move):
    game = Table(stock=PLENTY).play("red 1").do("build tunnel B3-C3").game
    assert 0 in game.choices(0)
    before = game.dump()
    for method in (game.apply, game.describe):
        with pytest.raises(core.IllegalMove):
            method(0, move)
    assert game.dump() == before


@pytest.mark.parametrize("seat", [1, 2, -1, -2, None, "0", False], ids=repr)
def test_move_by_another_seat_is_refused_and_changes_nothing(seat):
    game = Table().game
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


def test_looking_at_a_game_does_not_change_it():
    game = Table(stock=PLENTY).game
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


def test_another_seats_decision_is_a_barrier(game):
    counts = []
    for seat in (0, 0, 1):
        game.apply(seat, game.choices(seat)[0])
        counts.append(game.barriers)
    assert counts[0] == counts[1] < counts[2]
