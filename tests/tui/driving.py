"""Seats the app at a real host in a saved position, and presses its keys."""

import asyncio
import gzip
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import core
from net.input_limits import DEFAULT_PACE
from net.protocol import Join
from net.transport.keys import claim_identity
from tests.net.hosting import TIMEOUT, hosting, table
from tui.app import Undercities
from tui.parts.text import text_of, words
from tui.session.live import LiveSession
from tui.storage.history import History
from tui.terminal.widgets.symbols import with_symbols

NARROW, SMALL, LARGE, WIDE = (40, 36), (80, 24), (120, 36), (200, 55)
OTHERS = ["Coral", "Kelpie", "Marlin", "Flint", "Opal"]


def position(name):
    return core.load_game(
        gzip.decompress((Path(__file__).parent / f"positions/{name}.json.gz").read_bytes())
    )


class Live:
    """The table's game as it stands now: the host replaces it with each move."""

    def __init__(self, held, app=None):
        self._held, self._app = held, app

    def __getattr__(self, name):
        return getattr(self._held.game, name)

    def jump_to(self, game):
        """To a later position of the same game."""
        with self._held.changing(game) as seating:
            seating.seats[0].decision += 1
        self._app.session.client.send(self._app.session.client.joined)

    def answer_for(self, seat, move):
        game = self._held.game.copy()
        game.apply(seat, move)
        self.jump_to(game)

    def play_others(self):
        """Bots take the other seats."""
        self._held.seating.setup.pace = 0
        for seat in self._held.seats[1:]:
            seat.level = "random"


@contextmanager
def seated(game, others=OTHERS, watch=False):
    """An app in seat 0. The other seats are people who never move."""
    held = table(game.players, game=game.name)
    identity, lock = claim_identity("Ada")
    lock.release()
    for seat, name in zip(held.seats, ["Ada", *others], strict=False):
        seat.name = name
    held.seats[0].key = "someone else" if watch else identity.public
    held.seating.setup.pace = DEFAULT_PACE  # with 0 there would be no beats
    held.seating.people = [held.seats[0].key]
    held.attendance.away = {held.seats[0].key: time.monotonic()}
    with held.changing(game):
        pass
    with hosting(held) as address:
        session = LiveSession.join(
            address, Join(name="Cy" if watch else "Ada", watch=watch, table=held.id)
        )
        session.clock = lambda: 0.0  # or else a beat would end while a test looks at it
        try:
            app = Undercities(session)
            app.live = Live(held, app)
            yield app
        finally:
            session.close()


async def settle(pilot):
    """Let every message run. A plain pause waits for an idle CPU, which a host's thread denies."""
    for _ in range(2):
        await pilot.pause(0.002)
        while pilot.app.input_queue.busy:
            await asyncio.sleep(0.001)


async def until(pilot, condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain at:\n{text(pilot.app)}"
        await asyncio.sleep(0.005)
    await settle(pilot)


async def resize(pilot, width, height):
    """Textual tells the screen only after a timer."""
    await pilot.resize_terminal(width, height)
    await until(pilot, lambda: pilot.app.screen.size == (width, height))


def answered(app):
    return app.session is None or app.session.client.pending is None


async def press(pilot, *keys):
    """Press each key, and wait for the host's answer if it sent a move."""
    await settle(pilot)
    for key in keys:
        pilot.app.simulate_key(key)
        await settle(pilot)
        await until(pilot, lambda: answered(pilot.app))


def where(app, spot):
    """The screen cell in the middle of a spot."""
    area = dict(app.screen.surface.canvas().spots)[spot]
    return area.x + area.width // 2, area.y + area.height // 2


async def click(pilot, spot):
    await settle(pilot)
    await pilot.click(offset=where(pilot.app, spot))
    await until(pilot, lambda: answered(pilot.app))


def text(app):
    """What is on the screen."""
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def drive(app, script, size=SMALL):
    async def run():
        async with app.run_test(size=size, notifications=True) as pilot:
            await settle(pilot)
            await script(pilot)

    asyncio.run(run())


def on_table(saved, script, size=SMALL, **more):
    """Run a script at the table of a game, or of a saved position's name."""
    game = position(saved) if isinstance(saved, str) else saved
    with seated(game, **more) as app:
        drive(app, lambda pilot: script(pilot, app.live), size)
    return app.live


def reachable(screen):
    """Every spot that the arrow keys can take the cursor to."""
    seen, pending = set(), [screen.pointer.cursor]
    while pending:
        if (start := pending.pop()) not in seen:
            seen.add(start)
            screen.point(start)
            with patch.object(screen, "point", pending.append):
                for direction in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                    screen.action_move(*direction)
    return seen


def add_to_history(played):
    with History.changing() as history:
        history.add(played)


def in_symbols(model, field):
    """A text of a view, as the screens abbreviate it."""
    return words(with_symbols(text_of(model.marked(field))))
