"""Times the app in a pseudo-terminal: its start beside an empty Textual app's, and its keys.

A key that opens or closes a page is drawn once a heading of that page has arrived, and any other
with the end of the next frame. Not for Windows.
"""

import fcntl
import itertools
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager

import ai
from net.cli.arguments import Parser
from net.host.table import Table, moves
from net.host.table.seats import sit
from net.host.table.store import TableStore
from net.storage.paths import offline_folder
from net.storage.seating.setup import TableSetup
from tui.storage import settings

PLAY = ["-P", "-m", "tui.cli.play"]
EMPTY = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("New game")
Empty().run()
"""
REST = 0.05  # seconds, between keys
FRAME_GAP = 0.003
UP, DOWN, RIGHT = "\x1b[A", "\x1b[B", "\x1b[C"
INSPECTING = [(key, b"") for key in ("i", DOWN, RIGHT, DOWN, UP, "i")]
LOOKING_AROUND = {
    "cities": [
        *[("o", b"")] * 4,
        *INSPECTING,
        ("p", b"Time used"),
        ("c", b"hand"),
        ("s", b"Specials:"),
        ("s", b"A1"),
    ],
    "undermined": [
        *INSPECTING,
        ("p", b"Time used"),
        ("c", b"Left in the decks"),
        ("l", b"turn"),
        ("l", b"points"),
    ],
}


class Terminal:
    def __init__(self, line: int) -> None:
        self.line, self.needed = line, False

    def read(self, wait: float) -> bytes:
        if not select.select([self.line], [], [], wait)[0]:
            return b""
        output = os.read(self.line, 1 << 20)
        if b"\x1b]2;" in output:  # the window's title
            self.needed = output.rpartition(b"\x1b]2;")[2].startswith(b"Your move")
        return output

    def wait_for(self, text: bytes) -> None:
        seen = b""
        while text not in seen:
            seen += (output := self.read(30))
            assert output, f"{text!r} never appeared"

    def press(self, key: str, shows: bytes = b"") -> float | None:
        """The seconds until it was drawn; None if that never came, as when a report was up."""
        while self.read(REST):
            pass
        started, seen, drawn = time.perf_counter(), b"", None
        os.write(self.line, key.encode())
        while output := self.read(FRAME_GAP if drawn else 1):
            seen += output
            drawn = time.perf_counter() - started if shows in seen else None
            if drawn is None and time.perf_counter() > started + 1:
                break
        return drawn


@contextmanager
def running(arguments: list[str], columns: int = 80, rows: int = 24) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
    env = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
    env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        try:
            yield Terminal(ours)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def start_up(arguments: list[str]) -> float:
    started = time.perf_counter()
    with running(arguments) as terminal:
        terminal.wait_for(b"New game")
        return time.perf_counter() - started


def save_a_late_game(game: str, turn: int) -> None:
    table = Table.open(
        TableSetup(game=game, seats=4, bots=["expert"] * 3, seed=1), TableStore(offline_folder())
    )
    sit(table, "ada", "Ada")
    bot = ai.make_bot("greedy", seed=1)
    while table.game and table.game.turn < turn:
        seat = table.game.waiting()[0]
        moves.play(table, seat, table.seats[seat].decision, bot.choose(table.game, seat))
    table.close(for_good=False)


def keys(game: str, turn: int, size: tuple[int, int], count: int = 120) -> list[float]:
    """Look around while the bots think, and get one's own turns over with Enter."""
    save_a_late_game(game, turn)
    times: list[float] = []
    with running([*PLAY, "--resume"], *size) as terminal:
        terminal.wait_for(b"layers")
        deadline = time.monotonic() + 45
        while len(times) < count and time.monotonic() < deadline:
            while terminal.needed and terminal.press("\r"):
                pass
            times += filter(None, itertools.starmap(terminal.press, LOOKING_AROUND[game]))
    return times


def main() -> None:
    Parser("screens.py", str(__doc__)).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UC_DATA_DIR"] = folder
        settings.store({"name": "Ada", "theme": "dark"})
        runs = [(start_up(["-c", EMPTY]), start_up(PLAY)) for _ in range(15)]
        empty, home = map(statistics.median, zip(*runs, strict=True))
        print(f"home screen {home:.3f} s, empty app {empty:.3f} s: {home / empty:.2f}×", flush=True)
        for game, turn in (("cities", 90), ("undermined", 24)):
            for size in ((80, 24), (140, 40)):
                cuts = statistics.quantiles(times := keys(game, turn, size), n=20)
                figures = f"median {cuts[9] * 1000:.1f} ms, p95 {cuts[18] * 1000:.1f} ms"
                print(f"{game} at {size[0]}×{size[1]}, {len(times)} keys: {figures}", flush=True)


if __name__ == "__main__":
    main()
