"""A save's summary says what the loaded game would, without loading it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import core
from core import catalog
from core.standing import Standing, standing
from net.cli.console import describe, list_saves
from net.host.table import Table
from net.host.table.info import table_info
from net.storage.saves import save_list
from net.storage.saves.save_file import SaveError
from net.storage.saves.saved_game import SavedGame
from tests.net.hosting import played
from tests.tui.driving import position

TESTS = Path(__file__).parents[2]


def test_summary_of_each_stored_save_agrees_with_its_game_and_loads_none(monkeypatch, tmp_path):
    (folder := tmp_path / "100% é?#").mkdir()
    games = [SavedGame(Path(shutil.copy(path, folder))) for path in TESTS.rglob("*.ucsave")]
    assert {saved.over for saved in games} == {True, False}
    monkeypatch.setattr(core, "load_game", None)
    for saved in games:
        found, game = save_list.summary(saved.path), saved.latest
        assert (found.round, found.scores, found.over) == (game.round, game.scores(), saved.over)
        assert found.seating.model_dump() == saved.seating.model_dump()


def test_standing_agrees_with_the_game_from_its_start_to_its_end():
    games = [position(path.name.split(".")[0]) for path in TESTS.glob("tui/positions/*")]
    for game in (*games, *[core.new_game(name, 3, seed=1) for name in catalog.GAMES]):
        expected = Standing(game.name, game.pack, game.round, game.scores(), not game.waiting())
        assert standing(game.dump()) == expected


def test_summary_ignores_a_write_that_was_cut_short(tmp_path):
    path = played(turns=1)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA cache_size = 1")  # so that the change reaches the file
        db.execute("UPDATE latest SET seating = replace(seating, 'Ada', 'Eve')")
        db.execute("UPDATE turns SET game = zeroblob(200000)")
        for suffix in ("", "-journal"):
            shutil.copy(f"{path}{suffix}", tmp_path / f"killed{suffix}")
    assert b"Eve" in (tmp_path / "killed").read_bytes()
    assert save_list.summary(tmp_path / "killed").seating.seats[0].name == "Ada"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 99", "a newer version"),
        ("UPDATE latest SET game = x'00'", "it is damaged"),
        ("UPDATE latest SET seating = '{}'", "its seating is damaged"),
        ("DELETE FROM latest", "it is damaged"),
    ],
)
def test_summary_names_what_is_wrong(change, cause):
    path = played(turns=1)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(change)
    with pytest.raises(SaveError, match=cause):
        save_list.summary(path)


def test_host_lists_a_save_as_its_console_would_and_also_while_it_is_open():
    held = Table.resume(played("undermined", 9, ["Ada"], ["easy"]))
    try:
        assert list_saves() == describe(table_info(held))
    finally:
        held.close(for_good=False)
