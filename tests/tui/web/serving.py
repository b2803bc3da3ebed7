"""A real `uc-host` that serves browsers on loopback."""

import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil

from net.transport.keys import browser_identity
from tests.net.hosting import TIMEOUT, table
from tests.test_commands import LOCAL, command, started
from tests.tui.driving import OTHERS, position
from tui.web import browsers

CODE = "KELP42"


class WebHost:
    def __init__(self, process):
        self.process = process
        self.join = next(line for line in process.stdout if "uc-join" in line).strip()
        self.link = next(line for line in process.stdout if "://" in line).strip()
        self.room_link = next(line for line in process.stdout if "/room?" in line).split()[-1]

    def gateway(self):
        """Its process, if it is running."""
        children = psutil.Process(self.process.pid).children()
        living = (child for child in children if child.status() != psutil.STATUS_ZOMBIE)
        return next((child for child in living if "tui.web.gateway" in child.cmdline()), None)

    @property
    def port(self):
        return urlsplit(self.link).port

    @property
    def origin(self):
        return f"{urlsplit(self.link).scheme}://127.0.0.1:{self.port}"


@contextmanager
def web_host(arguments="undermined --seats 3", port=0):
    line = command(f"uc-host {arguments} {LOCAL} --port 0 --code {CODE} --web {port}")
    with started(line, stdin=subprocess.DEVNULL, encoding="utf-8", errors="replace") as process:
        try:
            yield WebHost(process)
        finally:
            process.terminate()
            process.wait(TIMEOUT)


def known_browser(name="Ada"):
    """The cookie of one that has given the code, and its key."""
    browsers.store(token := browsers.new_token(), browsers.Browser(name=name, code=CODE))
    return token, browser_identity(browsers.folder_of(token)).public


def saved_for_browser(saved, seat=None, others=OTHERS, bots=None):
    """Saves a game, or a position by its name, for the host. Returns the cookie of "Ada".

    She has the seat that is to move. The others have `bots` of that level, or else never move.
    """
    game = position(saved) if isinstance(saved, str) else saved
    seat = next(iter(game.waiting()), 0) if seat is None else seat
    held, (token, key) = table(game.players, game=game.name, hints=True), known_browser()
    for each, name in zip(held.seats, [*others[:seat], "Ada", *others[seat:]], strict=False):
        each.name, each.level = name, bots
    held.seats[seat].key, held.seats[seat].level, held.seating.people = key, None, [key]
    held.seating.setup.clock = 0
    with held.changing(game):
        pass
    held.close(for_good=False)
    return token
