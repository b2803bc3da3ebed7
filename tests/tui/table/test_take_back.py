"""Alone with bots, a whole turn can be taken back."""

from net.storage.seating.setup import TableSetup
from tests.tui.driving import add_to_history, drive, press, text, until
from tui.app import Undercities
from tui.storage import history
from tui.terminal.base.navigation import OpenHistory, Play


def test_turn_is_taken_back_after_a_warning():
    app = Undercities(Play(TableSetup(game="cities", seats=2, bots=["random"], seed=13)), pace=0)

    async def script(pilot):
        await until(pilot, lambda: "Pick a card to discard" in text(app))
        await press(pilot, "1", "2", "3")
        await until(pilot, lambda: "Your turn" in text(app))
        before = app.screen.presenter.view
        await press(pilot, "enter", "0")
        await until(
            pilot,
            lambda: (
                app.screen.presenter.view.decision and app.screen.presenter.view.turn > before.turn
            ),
        )
        await press(pilot, "z")
        assert "your history will mark this game" in " ".join(text(app).split())
        await press(pilot, "escape")
        assert not app.session.update.table.taken_back
        await press(pilot, "u", "enter")
        await until(pilot, lambda: app.screen.presenter.view == before)
        assert app.session.update.table.taken_back

    drive(app, script)


def test_history_marks_such_a_game():
    async def script(pilot):
        await until(pilot, lambda: "Score: 90" in text(pilot.app))
        await press(pilot, "right", "right")
        await until(pilot, lambda: "solo, turn taken back" in text(pilot.app))

    result = {"names": ["Ada"], "bots": [None], "own": [0], "scores": [90], "winners": []}
    about = {"table": "a", "game": "cities", "date": "2026-01-02", "save": "x", "taken_back": True}
    add_to_history(history.Played(**result, **about))
    drive(Undercities(OpenHistory()), script)
