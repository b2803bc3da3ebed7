"""The history, the review, and replays."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ai.bots import GreedyBot
from ai.coach.review import Course, Review
from ai.rivals import cast
from net.host.table import Table as HostedTable
from net.host.table import moves
from net.protocol import Join, SeatInfo
from net.review import review
from net.storage.paths import private_dir
from net.storage.saves import reviews
from net.storage.saves.saved_game import SavedGame
from net.storage.seating import stand_ins
from tests.net.hosting import hosting, played, table
from tests.tui.driving import drive, press, text, until
from tui.app import Undercities
from tui.parts.text import words
from tui.present.coaching.review import topics
from tui.present.people import People
from tui.session.live import LiveSession
from tui.storage import app_state
from tui.storage.history import History
from tui.storage.json_file import JsonFileError
from tui.terminal.base.navigation import OpenReplay, OpenReview, Resume
from tui.terminal.screens.home import Home

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_finished_game_is_reviewed_kept_once_and_replayed_from_the_history():
    late = SavedGame(played(people=["Ada"])).branch(29, [0], private_dir("saves", "offline"))
    app = Undercities(Resume(late))

    async def script(pilot):
        await until(pilot, lambda: "round 10" in text(app))
        while "Game over" not in text(app):
            await press(pilot, "enter")
        await press(pilot, "v")
        await until(pilot, lambda: "Time used" in text(app))
        assert "accuracy" in text(app)
        await press(pilot, "r")
        await until(pilot, lambda: "Replay: " in text(app))
        await press(pilot, "q", "escape", "q")
        await until(pilot, lambda: isinstance(app.screen, Home))
        await press(pilot, "end", "up", "up", "up", "enter")
        await until(pilot, lambda: "Games" in text(app))
        await press(pilot, "left")
        await until(pilot, lambda: "from a replay" in text(app))
        await press(pilot, "enter", "end")
        await until(pilot, lambda: "Replay: the end" in text(app))

    drive(app, script)
    assert [game.counts for game in History.read().games] == [False]


@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_stored_review_opens_at_once_and_a_mistake_can_be_tried_again(game, monkeypatch):
    monkeypatch.setattr("ai.coach.judgement.ROUGH", 4)
    monkeypatch.setattr("ai.coach.judgement.CAREFUL", 12)
    monkeypatch.setattr("ai.coach.course._OTHER_OUTCOMES", 1)
    saved = SavedGame(played(game, people=["Ada"], bots=["easy"]))
    path = saved.branch(saved.steps - 30, [0], private_dir("saves", "offline"))
    held = HostedTable.resume(path)
    while seats := held.game.waiting():
        values = GreedyBot(0).values(held.game, seats[0])
        moves.play(held, seats[0], held.owed(seats[0]), min(values, key=values.__getitem__))
    held.close(for_good=False)
    *_, found = review(SavedGame(path), 0)
    assert reviews.stored(held.id, 0) == found
    monkeypatch.setattr("subprocess.Popen", None)
    app, mistake = Undercities(OpenReview(path, 0)), found.mistakes[0]

    async def script(pilot):
        await until(pilot, lambda: "Time used" in text(app))
        await press(pilot, "down", "t")
        await until(pilot, lambda: "Find a better move" in text(app))
        assert app.screen.source.open_hands() == {}
        for option, verdict in ((mistake.played, "what you played"), (mistake.other, "You found")):
            await press(pilot, "escape")
            app.screen.presenter.take(option.move)
            app.screen.show()
            await until(pilot, lambda verdict=verdict: verdict in text(app))
        await press(pilot, "q")
        await until(pilot, lambda: "Chance of winning" in text(app))
        await press(pilot, "l", "left")
        await until(pilot, lambda: "Better line 0/" in text(app))
        assert app.screen.source.line.texts[0] == mistake.other.marked("text")
        await press(pilot, "v", *["right"] * 12)
        await until(pilot, lambda: "Played line" in text(app))
        assert app.screen.source.line.texts[0] == mistake.played.marked("text")
        assert app.screen.source.open_hands() == {} and "v better line" in text(app)
        await press(pilot, "escape")
        await until(pilot, lambda: "Chance of winning" in text(app))

    drive(app, script)


def test_stand_ins_moves_are_not_graded(monkeypatch):
    graded, saved = [], SavedGame(played(people=["Ada"], bots=["easy"]))
    monkeypatch.setattr("ai.coach.review.grade", lambda moves, *_: graded.extend(moves) or ())
    monkeypatch.setattr("ai.coach.course._OTHER_OUTCOMES", 1)
    stand_ins.extend(saved.seating.stand_ins, [0], saved.at(3), saved.at(9))
    list(review(saved, 0))
    own = {past.step for past in saved.moves() if past.seat == 0}
    assert {past.step for past in graded if past.seat == 0} == own - set(range(3, 9)) != own


def test_player_on_the_lan_gets_a_copy_of_the_finished_game():
    held = table(1)

    async def script(pilot):
        await until(pilot, lambda: "Pick a card" in text(pilot.app))
        held.seats[0].level = "random"
        await until(pilot, lambda: pilot.app.session.save)

    with hosting(held) as address:
        drive(Undercities(LiveSession.join(address, Join(name="Ada"))), script)
    [kept] = History.read().games
    assert SavedGame(kept.path).latest.scores() == kept.scores


@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_replay_goes_both_ways_and_plays_on(game):
    path = played(game, people=["Ada"], bots=["easy"])
    app, bot = Undercities(OpenReplay(path)), cast.names(game)[0]

    async def script(pilot):
        await until(pilot, lambda: "Replay: " in text(app))
        await press(pilot, "right", "right", "c")
        await until(pilot, lambda: f"{bot}'s " in text(app) and "Ada's " in text(app))
        await press(pilot, "escape", "end", "e", "enter", "home", "down", "down", "left", "n", "y")
        await until(pilot, lambda: app.session and app.session.update.view)
        assert app.session.update.table.branched
        assert app.session.log[: len(log := SavedGame(path).at(3).log(0))] == log

    drive(app, script)


def test_save_that_a_host_has_open_can_be_replayed():
    held = HostedTable.resume(path := played(turns=3))
    assert SavedGame(path).latest.turn == 3
    held.close(for_good=False)


def test_files_of_format_1_open_whole(data_dir):
    data_dir.mkdir(exist_ok=True)
    for name in ("history", "memory"):
        shutil.copy(FIXTURES / f"{name}-1.json", data_dir / f"{name}.json")
    history = History.read()
    assert [(t.rivals, t.games, t.wins) for t in history.totals("cities")] == [
        ("solo", 2, 1),
        ("hard bots", 1, 0),
    ]
    assert history.best_solo("cities") == [112, 87]
    assert (app_state.load().last_setup.bots, app_state.load().company) == (["hard"], ["Bo"])


@pytest.mark.parametrize(("contents", "cause"), [("{", "damaged"), ('{"format": 3}', "newer")])
def test_history_that_cannot_be_read_is_left_alone(data_dir, contents, cause):
    data_dir.mkdir(exist_ok=True)
    History.path().write_text(contents)
    with pytest.raises(JsonFileError, match=cause), History.changing():
        pass
    assert History.path().read_text() == contents


@pytest.mark.parametrize("score", ["9" * 400, "-" + "9" * 400, "1e400", "NaN"])
def test_history_with_an_impossible_score_is_damaged(data_dir, score):
    data_dir.mkdir(exist_ok=True)
    History.path().write_text((FIXTURES / "history-1.json").read_text().replace("112", score))
    with pytest.raises(JsonFileError, match="damaged"):
        History.read()


def test_review_speaks_utf_8_whatever_the_systems_encoding(tmp_path):
    command = [sys.executable, "-m", "net.review", tmp_path / "3×.ucsave", "0"]
    line = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "3×" in Review.model_validate_json(line).problem


def test_luck_too_small_to_show_has_no_minus_sign():
    course = Course(rounds=[1, 1], chances=[[0.5], [0.498]], luck=[-0.001], turning_points=[])
    (summary,) = topics(
        "cities", Review(done=1, course=course), People(("Ada",), [SeatInfo(name="Ada", bot=None)])
    )
    said = [words(each.text) for each in summary.paragraphs]
    assert "Ada: luck +0%, play +0%" in said
    assert said[0] == "No move of their own to judge."
