"""What `uc-play` and `uc-join` share: their arguments for the screens, and opening the app."""

from __future__ import annotations

import argparse
import gc
import os
import signal
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from net.cli.arguments import Parser
from net.input_limits import check_name
from net.storage.paths import data_dir

if TYPE_CHECKING:
    from tui.router import Start

_NO_TERMINAL: Final = "this needs a terminal to draw on and read keys from"
_STOP_WITHIN: Final = 6.0  # seconds; the app's own host may take 5 to end
_STOP_SIGNALS: Final = ("SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGBREAK")


def add_screen_arguments(parser: Parser) -> None:
    parser.add_argument("--name", type=_name, help="what you are called (default: as in Settings)")
    parser.add_argument(
        "--also",
        type=_name,
        action="append",
        default=[],
        metavar="NAME",
        help="another person who plays at this terminal; may be repeated",
    )
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")


def _name(text: str) -> str:
    try:
        return check_name(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def tune_for_keys() -> None:
    """Make keys respond sooner. Call this before Textual is imported."""
    os.environ.setdefault("TEXTUAL_FPS", "120")  # a key can take two frames
    gc.set_threshold(50_000, 20, 100)


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def open_app(parser: Parser, args: argparse.Namespace, start: Start | None) -> int:
    """Run the app, and return the exit status."""
    if not has_terminal():
        parser.error(_NO_TERMINAL)

    import asyncio

    from tui.app import Undercities  # Textual is slow to import, and an error doesn't need it

    given: dict[str, Any] = {"name": args.name, "ascii": args.ascii or None}
    given["pace"] = getattr(args, "pace", None)
    try:
        _draw_on_the_terminal()
    except OSError:  # Windows takes NUL for a terminal
        parser.error(_NO_TERMINAL)
    overrides = {key: value for key, value in given.items() if value is not None}
    app = Undercities(start, first_start=start is None and _is_first_start(), **overrides)

    def stop(number: int, _: object) -> None:
        """Leave through the app, which puts the terminal back as it was.

        If the terminal is gone, Textual can wait for ever to write to it.
        """
        deadline = threading.Timer(_STOP_WITHIN, os._exit, [128 + number])
        deadline.daemon = True
        deadline.start()
        try:
            asyncio.get_running_loop().call_soon_threadsafe(app.exit, None, 128 + number)
        except RuntimeError:  # the app is not running
            sys.exit(128 + number)

    for name in _STOP_SIGNALS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), stop)
    app.run()
    return app.return_code or 0


def _is_first_start() -> bool:
    used = ("settings.toml", "history.json", "memory.json", "saves")
    return not any(os.path.lexists(data_dir() / name) for name in used)


def _draw_on_the_terminal() -> None:
    """Textual draws on one of the original streams and measures the other, redirected or not.

    Errors still go wherever `sys.stderr` does.
    """
    if not (os.isatty(1) and os.isatty(2)):
        device = "CONOUT$" if sys.platform == "win32" else os.ttyname(0)
        terminal = Path(device).open("w", encoding="utf-8")  # noqa: SIM115 - until the end
        sys.__stdout__ = sys.__stderr__ = terminal  # type: ignore[misc]
