"""The app in a real pseudo-terminal: redirections, locales, signals and Caps Lock."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time
from contextlib import contextmanager

import pytest

from tests.net.hosting import TIMEOUT
from tests.test_commands import command
from tui.storage import settings


class Terminal:
    def __init__(self):
        self.ours, self.theirs = pty.openpty()
        fcntl.ioctl(self.theirs, termios.TIOCSWINSZ, struct.pack("4H", 30, 100, 0, 0))
        self.output = b""

    def wait_for(self, text):
        deadline = time.monotonic() + TIMEOUT
        while text not in self.output:
            assert time.monotonic() < deadline, self.output[-2000:]
            if select.select([self.ours], [], [], 0.1)[0]:
                self.output += os.read(self.ours, 1 << 16)


@contextmanager
def home_screen(environment=(), first_start=False, **streams):
    if not first_start and not settings.path().exists():
        settings.store({})
    terminal = Terminal()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal.theirs) | streams
    inherited = {key: value for key, value in os.environ.items() if key not in ("LINES", "COLUMNS")}
    with subprocess.Popen(command("uc-play"), env=inherited | dict(environment), **streams) as app:
        try:
            terminal.wait_for(b"commands")
            yield app, terminal
        finally:
            app.kill()
            os.close(terminal.ours)
            os.close(terminal.theirs)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT"])
def test_signal_leaves_the_terminal_as_it_was(name):
    with home_screen() as (app, terminal):
        terminal.output = b""
        app.send_signal(number := getattr(signal, name))
        for restored in (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l"):
            terminal.wait_for(restored)
        assert app.wait(TIMEOUT) == 128 + number
        assert termios.tcgetattr(terminal.theirs)[3] & termios.ECHO


def test_app_ends_when_its_terminal_is_closed():
    with home_screen() as (app, terminal):
        closed, terminal.ours = terminal.ours, os.open(os.devnull, os.O_RDONLY)
        os.close(closed)
        app.send_signal(signal.SIGHUP)
        assert app.wait(TIMEOUT) != 0


@pytest.mark.parametrize("redirected", [["stderr"], ["stdout"], ["stdout", "stderr"]], ids=str)
def test_app_draws_at_the_terminals_size_whatever_is_redirected(redirected, tmp_path):
    log = tmp_path / "log"
    with log.open("w") as file, home_screen(**dict.fromkeys(redirected, file)) as (app, terminal):
        terminal.wait_for(b" " * 100 + b"\x1b[0m\r\n")
        assert b" " * 101 not in terminal.output
        os.write(terminal.ours, b"Q")
        terminal.wait_for(b"\x1b[?1049l")
        assert app.wait(TIMEOUT) == 0
    assert log.read_text() == ""


@pytest.mark.parametrize(("name", "plain"), [("C", True), ("POSIX", True), ("C.UTF-8", False)])
def test_app_draws_ascii_unless_the_locale_is_utf_8(name, plain):
    with home_screen({"LC_ALL": name}) as (_, terminal):
        assert terminal.output.isascii() == plain


def test_keys_that_arrive_together_all_count():
    with home_screen() as (_, terminal):
        os.write(terminal.ours, b"\x1b[B\rnowhere:x\r")
        terminal.wait_for(b"nowhere:x")


def test_only_the_very_first_start_asks_for_a_name_and_offers_the_guided_game(data_dir):
    with home_screen(first_start=True) as (_, terminal):
        terminal.wait_for(b"What is your name?")
        os.write(terminal.ours, "Zoë\r".encode())
        terminal.wait_for(b"A guided game")
        os.write(terminal.ours, b"\r")
        terminal.wait_for(b"no guide")
    assert 'name = "Zoë"' in (data_dir / "settings.toml").read_text("utf-8")
    with home_screen() as (_, terminal):
        assert b"your name" not in terminal.output
