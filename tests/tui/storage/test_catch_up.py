"""The history follows from the saves, whatever has happened to its file."""

import errno
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from filelock import FileLock

from net.host.table.seats import give_up, sit
from net.transport.keys import claim_identity
from tests.net.hosting import table
from tests.net.in_memory import any_move
from tui.storage import json_file
from tui.storage.catch_up import catch_up
from tui.storage.history import History, Played

RELEASE = Path(__file__).parents[2] / "release" / "fixtures" / "2" / "data"
LOST_IN_A_KILL = "e01df9ce673e"


@pytest.fixture
def rows(data_dir):
    """Fills the data folder as a release left it. Returns the tables that its history has."""
    shutil.copytree(RELEASE, data_dir)
    return [row["table"] for row in json.loads(History.path().read_bytes())["games"]]


def tables(history):
    return sorted(played.table for played in history.games)


def test_game_that_ended_in_a_kill_is_added_once_and_can_be_replayed(rows):
    for _ in range(2):
        assert catch_up().stored
        assert tables(History.read()) == sorted([*rows, LOST_IN_A_KILL])
    assert History.read().find(LOST_IN_A_KILL).path.is_file()


def test_older_rows_learn_from_their_saves_what_must_not_be_rated(rows):
    history = catch_up().history
    first_try, second_try, plain, with_friends = map(history.find, rows[2:])
    assert (first_try.why_unrated, plain.why_unrated) == ("", "")
    assert second_try.why_unrated == "you could have known this deal"
    assert with_friends.why_unrated == "someone else made some of your moves"
    assert (list(with_friends.rated_rivals), with_friends.rivals) == ([2], "people")


def test_history_that_is_gone_is_made_again_with_its_medals(rows):
    before = History.read()
    History.path().unlink()
    after = catch_up().history
    assert tables(after) == sorted([*rows, LOST_IN_A_KILL])
    for old in before.games:
        new = after.find(old.table)
        assert (new.own, new.scores, new.medal) == (old.own, old.scores, old.medal)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: text.replace('"medal": "bronze"', '"medal": \0'),
        lambda text: text.replace("141", "1e400"),
    ],
    ids=["cut short", "garbled", "impossible score"],
)
def test_damaged_history_is_set_aside_and_no_row_is_lost(rows, data_dir, damage):
    History.path().write_text(damaged := damage(History.path().read_text("utf-8")), "utf-8")
    caught_up = catch_up()
    assert tables(History.read()) == sorted([*rows, LOST_IN_A_KILL])
    [old] = data_dir.glob("history.damaged-*.json")
    assert old.read_text("utf-8") == damaged and old.name in caught_up.problem


def test_row_without_a_save_outlasts_damage_to_the_rest(rows):
    History.read().find(rows[0]).path.unlink()
    History.path().write_bytes(History.path().read_bytes()[:-40])
    assert catch_up().history.medal("cities", "First Light") == "gold"


def test_history_of_a_newer_version_is_left_alone_and_the_games_still_show(rows):
    History.path().write_text('{"format": 99}')
    caught_up = catch_up()
    assert "newer version" in caught_up.problem and len(caught_up.history.games) == len(rows) + 1
    assert History.path().read_text() == '{"format": 99}'


@pytest.mark.parametrize("cause", ["No space left", "in use"])
def test_result_that_cannot_be_written_shows_and_is_written_next_time(rows, monkeypatch, cause):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as trouble:
        trouble.setattr(json_file, "LOCK_WAIT", 0)
        if cause == "in use":
            with FileLock(History.path().with_suffix(".lock")):
                caught_up = catch_up()
        else:
            trouble.setattr("net.storage.paths.os.fsync", full)
            caught_up = catch_up()
    assert cause in caught_up.problem and caught_up.history.find(LOST_IN_A_KILL)
    assert not History.read().find(LOST_IN_A_KILL)
    assert catch_up().stored and History.read().find(LOST_IN_A_KILL)


def test_games_of_other_people_at_this_host_are_not_ones_own(rows, data_dir):
    History.path().unlink()
    for key in (data_dir / "keys").glob("player-*"):
        key.unlink()
    assert not catch_up().history.find(rows[-1])


def test_history_of_format_2_opens_whole(data_dir):
    data_dir.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "history-2.json", History.path())
    stored = json.loads(History.path().read_bytes())
    for old, new in zip(stored["games"], catch_up().history.games, strict=True):
        assert old.items() <= new.model_dump(mode="json").items()


def hosted_game(*clients):
    """A game against a bot, of clients whose keys are in the data folder."""
    held = table(len(clients) + 1, ["easy"], "undermined")
    for name, watching in clients:
        identity, lock = claim_identity(name, watching)
        lock.release()
        sit(held, identity.public, name)
    return held


def finish(held):
    game, random = held.game.copy(), Random(1)
    while seats := game.waiting():
        game.apply(seats[0], any_move(game, seats[0], random))
    with held.changing(game):
        pass
    held.close(for_good=True)


def test_one_who_gives_up_takes_no_result_from_another_on_the_same_account():
    held = hosted_game(("Ada", True), ("Bo", False))  # Ada came as an onlooker
    give_up(held, held.seats[1].key)
    catch_up([Played.of(*held.seating.results.values(), "saves/joined")])
    finish(held)
    rows = [(row.own, row.gave_up, row.scores) for row in catch_up().history.games]
    assert rows == [([1], True, [0, 0, 0]), ([0], False, held.game.scores())]


@pytest.mark.parametrize(
    "change",
    [
        lambda seating: [result.update(seat=7) for result in seating["results"].values()],
        lambda seating: [result.update(scores=[]) for result in seating["results"].values()],
        lambda seating: [
            seating.pop("results"),
            seating.pop("uncollected"),
            seating["seats"][0].pop("is_program"),
        ],
    ],
    ids=["no such seat", "no scores", "a bot as a client, in an older save"],
)
def test_save_without_a_sound_result_of_a_person_adds_no_row(change):
    finish(held := hosted_game(("Ada", False)))
    with closing(sqlite3.connect(held.path)) as db, db:
        seating = json.loads(db.execute("SELECT seating FROM latest").fetchone()[0])
        change(seating)
        db.execute("UPDATE latest SET seating = ?", [json.dumps(seating)])
    assert catch_up().history.games == []
