"""Taking back a whole turn at the host."""

import random

import pytest

from core import catalog
from net.host.table import Table, going_back, moves
from net.host.table.seats import sit
from net.protocol import Refusal
from net.storage.paths import private_dir
from net.storage.saves.save_file import file_name
from net.storage.saves.saved_game import SavedGame
from tests.net.hosting import table


def play_until_my_turn(held, after):
    chance = random.Random(after)
    while held.game.turn <= after or held.game.active != 0 or held.owed(0) is None:
        seat = held.game.waiting()[0]
        moves.play(held, seat, held.owed(seat), chance.choice(held.game.choices(seat)))
    return held.game.turn


def alone(game):
    held = table(2, ["random"], game)
    sit(held, "ada", "Ada")
    return held


@pytest.mark.parametrize("game", catalog.GAMES)
def test_turns_are_taken_back_one_by_one_and_the_save_forgets_them(game):
    held, starts = alone(game), []
    for _ in range(4):
        play_until_my_turn(held, held.game.turn)
        starts.append(held.game.dump())
    for start in starts[-2:0:-1]:
        stale, offer = held.seats[1].decision, going_back.take_back_offer(held, 0)
        assert offer.reveals
        going_back.take_back(held, 0, offer.turn)
        assert held.game.dump() == start
        assert held.seats[1].decision != stale
    play_until_my_turn(held, held.game.turn)
    held.close(for_good=False)
    path = private_dir("saves", "hosted") / file_name(game, held.id)
    saved = SavedGame(path)
    assert saved.latest.dump() == held.game.dump()
    replayed = list(saved.moves())
    assert [past.number for past in replayed] == list(range(len(replayed)))
    replayed[-1].game.apply(replayed[-1].seat, replayed[-1].move)
    assert replayed[-1].game.view(0).decision == held.game.view(0).decision
    again = Table.resume(path)
    again.close(for_good=False)
    assert again.seating.taken_back


def test_request_that_is_sent_twice_takes_back_one_turn():
    held = alone("cities")
    for _ in range(3):
        play_until_my_turn(held, held.game.turn)
    turn = going_back.take_back_offer(held, 0).turn
    going_back.take_back(held, 0, turn)
    with pytest.raises(Refusal, match="can't be taken back"):
        going_back.take_back(held, 0, turn)


def test_nothing_is_taken_back_where_another_person_plays():
    held = table(2)
    for name in ("Ada", "Bo"):
        sit(held, name, name)
    turn = play_until_my_turn(held, 0)
    play_until_my_turn(held, turn)
    assert going_back.take_back_offer(held, 0) is None
    with pytest.raises(Refusal):
        going_back.take_back(held, 0, turn)
