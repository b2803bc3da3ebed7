"""Ratings, even matches, challenges, and what to play next."""

import datetime
import shutil
from pathlib import Path

import pytest

from ai.levels import ladder
from core import catalog
from net.storage.content import deal_day, deals
from net.storage.saves.saved_game import SavedGame
from tests.net.hosting import played
from tests.tui.driving import NARROW, add_to_history, drive, press, text, until
from tui.app import Undercities
from tui.session.reviews import Reviewed
from tui.storage import rating, up_next
from tui.storage.history import History, Played
from tui.terminal.base.navigation import OpenChallenges
from tui.terminal.screens.records.progress import Progress, draw_progress
from tui.terminal.widgets.canvas import Canvas


def game_against(level, won, number=0, game="cities", **more):
    return Played(
        table=f"{number:x}",
        game=game,
        date=datetime.date(2026, 3, 1),
        names=["Ada", "Coral"],
        bots=[None, level],
        own=[0],
        scores=[100 + won, 101 - won],
        winners=[int(not won)],
        save="gone",
        **more,
    )


@pytest.mark.parametrize(("games", "title"), [(2, "Provisional rating"), (40, "Rating")])
def test_progress_says_how_sure_the_rating_is(games, title):
    kept = History(games=[game_against("normal", number % 2, number) for number in range(games)])
    canvas, now = Canvas(120), rating.ratings(kept, "cities")[-1]
    draw_progress(canvas, Progress("cities", kept, Reviewed(History(), "cities")))
    assert f"{title} {now.value} ±{now.margin} (95% sure) after {games} games." in canvas.text()


@pytest.mark.parametrize(
    "flaw", [{"hinted": True}, {"taken_back": True}, {"counts": False}, {"challenge": "The Abyss"}]
)
def test_game_with_help_is_not_rated(flaw):
    fair, flawed = (game_against("hard", True, **more) for more in ({}, flaw))
    assert [len(rating.ratings(History(games=[g]), "cities")) for g in (fair, flawed)] == [2, 1]


def test_history_of_the_release_counts(data_dir):
    data_dir.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures/history-1.json", data_dir / "history.json")
    before, after = rating.ratings(History.read(), "cities")
    assert after.value < before.value


@pytest.mark.parametrize("game", catalog.GAMES)
def test_even_match_is_a_level_against_itself(game):
    for level, value in ladder(game).items():
        assert rating.even_match(game, value, 3) == [level] * 3


def test_match_me_fills_in_the_form(data_dir):
    data_dir.mkdir()
    for number in range(12):
        add_to_history(game_against("expert", True, number))

    async def script(pilot):
        await press(pilot, "down", "enter")
        await until(pilot, lambda: "match me" in text(pilot.app))
        await press(pilot, "m")
        assert "an even game is against expert" in text(pilot.app)
        assert text(pilot.app).count("◂ expert ▸") == 2

    drive(Undercities(), script)


def test_home_suggests_the_daily_deal_then_challenges_and_even_games_in_turn(data_dir):
    data_dir.mkdir()
    results = [
        {},
        {"day": deal_day.today()},
        {"challenge": "First Light", "medal": "gold"},
        {},
    ]
    seen = [up_next.suggestion()]
    for number, more in enumerate(results):
        add_to_history(game_against("easy", True, number, **more))
        seen.append(up_next.suggestion()[1])
    challenges = ["challenges:First Light", "match:cities", "challenges:The Green Thumb"]
    assert seen == [None, "daily:cities", *challenges]
    History.path().write_text('{"games": [[]]}')
    assert up_next.suggestion() is None


def test_challenge_shows_its_story_and_goals_and_is_kept_in_the_history():
    app = Undercities(OpenChallenges("The Green Thumb"), pace=0, reduced_motion=True)

    async def script(pilot):
        await until(pilot, lambda: "botanist" in text(app))
        await press(pilot, "enter")
        await until(pilot, lambda: app.session and "Press # to see" in text(app))
        await press(pilot, "escape", "number_sign")
        assert "if the game ended now" in text(app)
        assert "/7 cities" not in text(app)
        while not app.session.update.table.over:
            app.session.client.play(app.session.update.view["decision"]["choices"][0]["move"])
            await until(pilot, lambda: not app.session.busy)
        while "Game over" not in text(app):
            await press(pilot, "enter")
        assert "The Green Thumb: no medal this time" in text(app)
        assert f"Final score: {app.session.update.table.scores[0]}." in text(app)
        assert "Not won" not in text(app)
        assert app.session.update.table.seats[0].deal in text(app)
        await press(pilot, "n")
        await until(pilot, lambda: "botanist" in text(app))

    drive(app, script, (120, 36))
    assert [game.challenge for game in History.read().games] == ["The Green Thumb"]


def test_friends_code_is_typed_in_and_a_wrong_one_is_explained():
    saved = SavedGame(played(turns=1, people=["Ada"]))
    app = Undercities(OpenChallenges())

    async def script(pilot):
        await until(pilot, lambda: "Deal of the day" in text(app))
        await press(pilot, "down", "down", "enter", "x", "enter")
        assert "'x' is not the code" in text(app)
        app.screen.query_one("Input").value = deals.code(saved.seating, saved.latest, 0)
        await press(pilot, "enter")
        await until(pilot, lambda: app.session and app.session.update.view)
        assert app.session.update.view == saved.at(0).view(0).model_dump(mode="json")

    drive(app, script, NARROW)
