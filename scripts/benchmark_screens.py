"""Times the app in a pseudo-terminal: its start beside an empty Textual app's, and its keys.

A key counts as drawn with the last byte before the output next rests. Not for Windows.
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
from net.private import offline_folder
from net.seating import TableSetup
from net.table import Table

PLAY = ["-P", "-m", "tui.play_command"]
EMPTY = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("New game")
Empty().run()
"""
REST = 0.08  # seconds
UP, DOWN, RIGHT = "\x1b[A", "\x1b[B", "\x1b[C"
LOOKING_AROUND = [*"oooo", "i", UP, RIGHT, UP, RIGHT, DOWN, "i", *"ppccssll"]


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

    def press(self, key: str) -> float | None:
        """The seconds until it was drawn; None if it changed nothing."""
        while self.read(REST):
            pass
        started, drawn = time.perf_counter(), None
        os.write(self.line, key.encode())
        while self.read(REST if drawn else 0.5):
            drawn = time.perf_counter() - started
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
    table = Table(TableSetup(game=game, seats=4, bots=["hard"] * 3, seed=1), offline_folder())
    table.sit("ada", "Ada")
    bot = ai.make_bot("greedy", seed=1)
    while table.game and table.game.turn < turn:
        seat = table.game.waiting()[0]
        table.play(seat, table.seats[seat].decision, bot.choose(table.game, seat))
    table.close(for_good=False)


def keys(game: str, turn: int, size: tuple[int, int], count: int = 150) -> list[float]:
    """Look around while the bots think, and get one's own turns over with Enter."""
    save_a_late_game(game, turn)
    times: list[float] = []
    with running([*PLAY, "--resume"], *size) as terminal:
        terminal.wait_for(b"help")
        while len(times) < count:
            for key in itertools.repeat("\r", 30):
                if terminal.needed:
                    terminal.press(key)
            looks = LOOKING_AROUND if game == "cities" else LOOKING_AROUND[4:-4] + ["l", "l"]
            times += filter(None, map(terminal.press, looks))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UC_DATA_DIR"] = folder
        runs = [(start_up(["-c", EMPTY]), start_up(PLAY)) for _ in range(15)]
        empty, home = map(statistics.median, zip(*runs, strict=True))
        print(f"home screen {home:.3f} s, empty app {empty:.3f} s: {home / empty:.2f}×", flush=True)
        for game, turn in (("cities", 90), ("undermined", 24)):
            for size in ((80, 24), (140, 40)):
                cuts = statistics.quantiles(times := keys(game, turn, size), n=20)
                figures = f"median {cuts[9] * 1000:.0f} ms, p95 {cuts[18] * 1000:.0f} ms"
                print(f"{game} at {size[0]}×{size[1]}, {len(times)} keys: {figures}", flush=True)


if __name__ == "__main__":
    main()
