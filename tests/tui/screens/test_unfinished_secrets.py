"""No replay, branch or review shows a hand of an unfinished game to anyone but its owner."""

import shutil

import pytest

from core import catalog
from net.client.errors import JoinError
from net.review import review
from net.storage.paths import offline_folder
from net.storage.saves.save_file import SaveError
from net.storage.saves.saved_game import SavedGame
from tests.net.hosting import played
from tui.session.live import LiveSession
from tui.session.replay import Replay

pytestmark = pytest.mark.parametrize("game", catalog.GAMES)
each_table = pytest.mark.parametrize(
    ("folder", "people", "owner"),
    [
        ("offline", ["Ada"], 0),
        ("offline", ["Ada", "Bo"], None),
        ("hosted", ["Ada"], None),
        ("hosted", ["Ada", "Bo"], None),
        ("hosted", [], None),
    ],
)


def unfinished(game, folder, people):
    return SavedGame(played(game, 4, people, ["easy"] * (3 - len(people)), folder=folder))


@each_table
def test_replay_shows_only_the_owners_hand(game, folder, people, owner):
    replay = Replay(unfinished(game, folder, people))
    for turns in (1, 1, 99):
        replay.go(turns)
        replay.change_viewpoint()
        assert (replay.update.seat, replay.open_hands()) == (owner, {})
        assert bool(replay.update.view["hand"]) == (owner is not None)


@each_table
def test_branch_keeps_only_the_owners_hand_and_draws(game, folder, people, owner):
    saved = unfinished(game, folder, people)
    seats = Replay(saved).players_from_here
    branches = [SavedGame(saved.branch(99, seats, offline_folder())).latest for _ in range(8)]
    for seat in range(3):
        real = saved.latest.view(seat).hand
        assert all(each.view(seat).hand == real for each in branches) == (seat == owner or not real)
        secrets = [line for line in branches[0].log(seat) if line.secret]
        assert bool(secrets) == (seat == owner)
        assert all(line in saved.latest.log(owner) for line in secrets)


def test_review_is_refused(game):
    with pytest.raises(SaveError, match="not over"):
        next(review(unfinished(game, "hosted", ["Ada", "Bo"]), 0))


def test_lan_game_does_not_become_ones_own_in_the_offline_folder(game):
    copy = offline_folder() / "copy.ucsave"
    shutil.copy(unfinished(game, "hosted", ["Ada"]).path, copy)
    assert Replay(SavedGame(copy)).update.seat is None
    with pytest.raises(JoinError, match="LAN game"):
        LiveSession.resume(copy)
