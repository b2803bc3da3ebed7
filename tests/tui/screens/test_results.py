"""From a game's end to the history: late, after a crash, under a lock, and by giving up."""

import datetime
from random import Random

import pytest
from filelock import FileLock

from net.host.table.seats import sit
from net.protocol import Join
from net.storage.content import deals
from net.storage.paths import offline_folder, saves_in
from net.storage.seating.setup import TableSetup
from net.transport.keys import claim_identity
from tests.net.hosting import hosting, table
from tests.net.in_memory import any_move
from tests.tui.driving import drive, press, text, until
from tui.app import Undercities
from tui.session import recorder
from tui.session.live import LiveSession
from tui.storage import json_file, rating
from tui.storage.catch_up import catch_up
from tui.storage.history import History
from tui.terminal.base.navigation import Connect, OpenHistory, OpenSavedGames, Play, Resume
from tui.terminal.screens.home import Home
from tui.terminal.screens.lobby.screens import Lobby
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.table.screen import TableScreen


def key_of(name):
    identity, lock = claim_identity(name)
    lock.release()
    return identity.public


def game_of(*keys, folder="hosted", over=True):
    """A rated game of Ada's, and perhaps Bo's, against a bot."""
    held = table(len(keys) + 1, ["easy"], "undermined", folder=folder)
    for key, name in zip(keys, ["Ada", "Bo"], strict=False):
        sit(held, key, name)
    game, random = held.game.copy(), Random(1)
    while over and (seats := game.waiting()):
        game.apply(seats[0], any_move(game, seats[0], random))
    with held.changing() as seating:
        seating.setup.seed = None  # as if nobody had chosen it
    with held.changing(game):
        held.attendance.away = dict.fromkeys(keys, 0)
    return held


def shown(app):
    return " ".join(text(app).replace("│", " ").split())


async def choose(pilot, label):
    menu = pilot.app.screen.query_one("Menu")
    menu.highlighted = [label in str(option.prompt) for option in menu.options].index(True)
    await press(pilot, "enter")


def test_late_returner_gets_scores_one_row_and_the_rematch_even_under_a_lock(data_dir, monkeypatch):
    monkeypatch.setattr(json_file, "LOCK_WAIT", 0)
    monkeypatch.setattr(recorder, "AGAIN_AFTER", 0.1)
    held = game_of(key_of("Ada"), "Bo's key")
    lock = FileLock(History.path().with_suffix(".lock"))

    async def script(pilot):
        await until(pilot, lambda: "added to your history later" in shown(pilot.app))
        assert isinstance(pilot.app.screen, ScoreScreen) and "rating: " in shown(pilot.app)
        lock.release()
        await until(pilot, lambda: "later" not in shown(pilot.app))
        await until(pilot, lambda: not pilot.app.session.client.uncollected)
        await press(pilot, "n")
        await until(pilot, lambda: isinstance(pilot.app.screen, Lobby))
        assert "kept for Bo" in shown(pilot.app)
        assert "standing in for Bo" in str(pilot.app.screen.query_one("Menu").options[1].prompt)

    with hosting(held) as address:
        lock.acquire()
        drive(Undercities(LiveSession.join(address, Join(name="Ada"))), script, (120, 50))
    [row] = History.read().games
    assert (row.table, row.scores, row.path.is_file()) == (held.id, held.game.scores(), True)


def test_continuing_a_game_that_ended_in_a_crash_shows_its_scores():
    held = game_of("a key", folder="offline")
    held.close(for_good=False)

    async def script(pilot):
        await until(pilot, lambda: "rating: " in shown(pilot.app))
        await until(pilot, lambda: pilot.app.session.save)
        await press(pilot, "q")
        await until(pilot, lambda: isinstance(pilot.app.screen, Home))

    drive(Undercities(Resume(held.path)), script, (120, 50))
    assert ([row.table for row in History.read().games], saves_in(offline_folder())) == (
        [held.id],
        [],
    )


@pytest.mark.parametrize("rated", [True, False])
def test_giving_up_a_rated_game_is_a_loss_and_the_question_says_so(rated):
    setup = TableSetup(game="undermined", seats=2, bots=["easy"], options={"first": 1})
    app = Undercities(Play(setup.model_copy(update={"seed": None if rated else 7})))

    async def script(pilot):
        await until(pilot, lambda: isinstance(app.screen, TableScreen))
        await press(pilot, "asterisk")
        await choose(pilot, "Give this game up")
        assert ("counts as a loss" in shown(app)) == rated
        await press(pilot, "y")
        await until(pilot, lambda: isinstance(app.screen, Home))
        app.post_message(OpenHistory())
        await until(pilot, lambda: "Your games" in shown(app) and not isinstance(app.screen, Home))
        await press(pilot, "right", "v")
        assert [notice.text for notice in app.notices][-1].endswith("has no review.")

    drive(app, script)
    [row] = History.read().games
    values = [each.value for each in rating.ratings(History.read(), "undermined")]
    assert (row.gave_up, row.won, len(values), values[-1] < values[0]) == (
        True,
        False,
        1 + rated,
        rated,
    )


def test_deleting_a_rated_game_is_giving_it_up():
    game_of("a key", folder="offline", over=False).close(for_good=False)

    async def script(pilot):
        await until(pilot, lambda: "offline" in shown(pilot.app))
        await press(pilot, "d")
        await until(pilot, lambda: "It is rated" in shown(pilot.app))
        await press(pilot, "y")
        await until(pilot, lambda: not saves_in(offline_folder()))

    drive(Undercities(OpenSavedGames()), script)
    assert [(row.gave_up, row.why_unrated) for row in History.read().games] == [(True, "")]
    History.path().write_text("damaged")
    assert [row.gave_up for row in catch_up().history.games] == [True]


def test_deal_of_the_day_is_known_in_both_tries_once_it_is_begun_again():
    setup, known = deals.of_the_day("undermined", datetime.date(2027, 1, 1)), []

    def look(session):
        known.append(session.update.result.known_deal)
        session.close()

    look(LiveSession.play_offline(setup, ["Ada"]))
    [first] = saves_in(offline_folder())
    look(LiveSession.resume(first))
    look(LiveSession.play_offline(setup, ["Ada"]))
    look(LiveSession.resume(first))
    assert known == [False, False, True, True]


def test_namesake_picks_their_own_seat_and_an_extra_enter_picks_none():
    first, lock = claim_identity("Ada")
    second = key_of("Ada")
    lock.release()

    async def script(pilot):
        await until(pilot, lambda: "Who are you?" in shown(pilot.app))
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, Home)
        pilot.app.post_message(request())
        await until(pilot, lambda: "Who are you?" in shown(pilot.app))
        await choose(pilot, "Bo, in Undermined with Ada and Dusty")
        await until(pilot, lambda: isinstance(pilot.app.screen, TableScreen))
        assert pilot.app.session.update.seat == 1

    with hosting(game_of(first.public, second, over=False)) as address:

        def request():
            return Connect(address, Join(name="Ada"), False, ())

        drive(Undercities(request()), script)
