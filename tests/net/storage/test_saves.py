"""Games on disk: resuming them, and what happens when the disk or a file is at fault."""

import os
import random
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from net.host.registry import TableRegistry
from net.host.table import Table
from net.host.table import moves as table_moves
from net.host.table.seats import sit
from net.protocol import Refusal
from net.storage.paths import SAVE_SUFFIX, private_dir
from net.storage.saves import drafts
from net.storage.saves.save_file import Save, SaveError
from net.storage.saves.saved_game import SavedGame
from tests.net.hosting import first_move, hosting, played, refusal_to, table, until

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.ucsave"


def started(game="cities"):
    held = table(game=game)
    sit(held, "ada", "Ada'); DROP TABLE moves; --"[:24])
    sit(held, "bo", "Bo")
    return held


def play(held, until=lambda game: False):
    chance, count = random.Random(1), 0
    while (seats := held.game.waiting()) and not until(held.game):
        move = chance.choice(held.game.choices(seats[0]))
        count += table_moves.play(held, seats[0], held.owed(seats[0]), move)
    return count


def path_of(held):
    return next(private_dir("saves", "hosted").glob(f"*{held.id}{SAVE_SUFFIX}"))


def top(game):
    return game.state.stack[-1] if game.state.stack else None


@pytest.mark.parametrize(
    ("game", "midway"),
    [
        ("cities", lambda g: top(g) and top(g).step == "do" and top(g).cause.source == "card"),
        ("undermined", lambda g: top(g).step == "draft" and top(g).next_field),
    ],
    ids=["mid-card", "mid-deal"],
)
def test_table_resumes_at_the_same_decision(game, midway):
    held = started(game)
    moves = play(held, midway)
    held.close(for_good=False)
    again = Table.resume(path_of(held))
    assert (again.game.dump(), again.seating) == (held.game.dump(), held.seating)
    assert again.game.waiting()
    again.close(for_good=False)
    with closing(sqlite3.connect(path_of(held))) as db:
        assert db.execute("SELECT count(*) FROM moves").fetchone() == (moves,)
    saved = SavedGame(path_of(held))
    turns = list(dict.fromkeys(saved.at(step).turn for step in range(saved.steps)))
    assert turns == list(range(turns[0], held.game.turn + 1))


def test_save_of_format_1_opens_and_plays_to_the_end():
    path = Path(shutil.copy(FIXTURE, private_dir("saves", "hosted")))
    held = Table.resume(path)
    assert ([seat.name for seat in held.seats], held.game.turn) == (["Ada", "Bo"], 3)
    play(held)
    assert held.over
    held.close(for_good=True)
    saved = SavedGame(path.parent / "finished" / path.name)
    assert [saved.at(step).turn for step in range(61)] == list(range(61))


def test_save_of_format_2_opens_whole():
    saved = SavedGame(FIXTURE.with_name("format-2.ucsave"))
    logs = [saved.at(step).log(0) for step in range(saved.steps)]
    assert [saved.at(step).turn for step in range(saved.steps)] == list(range(1, 7))
    assert all(log == logs[-1][: len(log)] != [] for log in logs)


@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_each_turn_of_a_copy_reads_back_as_it_was(game, tmp_path):
    held, dumps = started(game), {}
    play(held, lambda game: dumps.setdefault(game.turn, game.dump()) and game.turn == 12)
    held.close(for_good=False)
    with closing(Save.open(path_of(held))[0]) as save:
        (copy := tmp_path / "copy.ucsave").write_bytes(save.contents())
    saved = SavedGame(copy)
    assert [saved.at(step).dump() for step in range(len(dumps))] == list(dumps.values())


def test_save_grows_in_step_with_the_game():
    sizes = [played("undermined", turns, "ABCD").stat().st_size for turns in (20, 80)]
    assert sizes[1] < 3 * sizes[0] < 200_000


@pytest.mark.parametrize(
    "folder", ["//server/share", "a#c%20d", pytest.param("a?b", marks=pytest.mark.posix)]
)
def test_save_is_opened_by_its_path_and_not_by_a_uri(folder, data_dir, monkeypatch):
    def connect(path, connect=sqlite3.connect, **options):
        assert not options.get("uri")
        return connect(path, **options)

    monkeypatch.setenv("UC_DATA_DIR", f"/{data_dir}/{folder}")
    monkeypatch.setattr(sqlite3, "connect", connect)
    assert SavedGame(played(turns=1)).latest.turn == 1


@pytest.mark.posix
def test_save_is_private_to_its_user():
    assert stat.S_IMODE(path_of(started()).stat().st_mode) == 0o600


def test_second_host_cannot_open_a_save_that_is_in_use():
    held = started()
    with pytest.raises(SaveError, match="another host has it open"):
        Table.resume(path_of(held))
    assert play(held, lambda game: game.turn > 1)


def altered(statement):
    def alter(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return alter


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a save" * 100), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (altered("UPDATE latest SET game = x'00'"), "damaged"),
        (altered("UPDATE latest SET seating = '{}'"), "damaged"),
        (altered("DELETE FROM latest"), "damaged"),
        (altered("PRAGMA user_version = 3"), "newer version"),
    ],
)
def test_bad_save_is_named_and_untouched_and_the_others_open(spoil, cause, caplog):
    bad, good = started(), started()
    for held in (bad, good):
        held.close(for_good=False)
    spoil(path_of(bad))
    before = path_of(bad).read_bytes()
    registry = TableRegistry(good.seating.setup, path_of(good).parent)
    registry.resume_all()
    assert list(registry.tables) == [good.id]
    assert path_of(bad).name in caplog.text
    assert cause in caplog.text
    assert path_of(bad).read_bytes() == before


def test_older_copy_of_a_save_does_not_take_the_game_back():
    held = started()
    path = path_of(held)
    copy = Path(shutil.copy(path, path.with_stem("backup")))
    os.utime(copy, (0, 0))
    table_moves.play(held, 0, 0, held.game.choices(0)[0])
    held.close(for_good=False)
    registry = TableRegistry(held.seating.setup, path.parent)
    registry.resume_all()
    assert registry.tables[held.id].seats[0].decision == 1
    assert copy.name in registry.unopened[0]


def fill_the_disk(held):
    db = held.store.save._db
    large = "INSERT INTO turns VALUES (NULL, 0, zeroblob(999999))"
    db.execute(f"CREATE TRIGGER fill AFTER INSERT ON moves BEGIN {large}; END")
    db.execute("PRAGMA max_page_count = 1")


def test_full_disk_refuses_the_move_and_the_game_goes_on_afterwards(stack, join):
    held = table(1)
    ada = join(stack.enter_context(hosting(held)))
    fill_the_disk(held)
    before = held.game.dump()
    ada.play(first_move(ada.update.view))
    assert "the disk is full" in refusal_to(ada).reason
    assert (held.game.dump(), held.seats[0].decision) == (before, 0)
    held.store.save._db.execute("DROP TRIGGER fill")
    held.store.save._db.execute("PRAGMA max_page_count = 99999")
    ada.play(first_move(ada.update.view))
    until(lambda: ada.update.decision == 1, ada)


def test_game_that_cannot_be_saved_does_not_start():
    held = table(1)
    shutil.rmtree(private_dir("saves", "hosted"))
    with pytest.raises(Refusal, match="can't be written"):
        sit(held, "ada", "Ada")
    assert (held.game, held.seating.free()) == (None, [0])


def test_drafts_that_kills_have_left_are_removed_and_nothing_else(data_dir):
    stale = ["history.json.77.tmp", "saves/hosted/cities-1.tmp", "keys/host.json.7.tmp"]
    stale += ["browsers/ab/settings.toml.7.tmp", "packs/.whales.tmp/era1.toml"]
    kept = ["my notes.tmp", "saves/hosted/cities-1.ucsave", "reviews/being-written.json.7.tmp"]
    for name in stale + kept:
        (data_dir / name).parent.mkdir(parents=True, exist_ok=True)
        (data_dir / name).touch()
    for path in data_dir.rglob("*"):
        if "being-written" not in path.name:
            os.utime(path, (0, 0))
    drafts.remove_stale()
    left = [path.relative_to(data_dir).as_posix() for path in data_dir.rglob("*") if path.is_file()]
    assert sorted(left) == sorted(kept)
