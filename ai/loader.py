"""Makes a bot from what a user typed: a level, or `module:Class` for one of their own.

That runs the user's code, so it is for their own command line, never for a name from the network.
"""

import importlib
import secrets
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from ai.bots import Bot, make_bot
from core import Game, Move
from core.chance import Chance


def normalise_name(name: str) -> str:
    """A level in lower case, or a class as it was typed."""
    return name.strip() if ":" in name else name.strip().lower()


def load_bot(name: str, seed: int | None = None, think: float | None = None) -> Bot:
    """The bot of this name. A `ValueError` says what is wrong with it, now or while it plays."""
    if ":" not in name:
        return make_bot(name, seed, think)
    return CustomBot(name, secrets.randbits(64) if seed is None else seed)


class CustomBot:
    """Hands a user's bot a sample, so that it can neither see a secret nor change the game."""

    def __init__(self, name: str, seed: int) -> None:
        self._name = name
        self._chance = Chance(seed)
        module, _, attribute = name.partition(":")
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        with self._errors_reported("can't be loaded"):
            self._choose = getattr(importlib.import_module(module), attribute)().choose

    def choose(self, game: Game, seat: int) -> Move:
        sample, choices = game.sample(seat, self._chance.bits()), game.choices(seat)
        with self._errors_reported("failed"):
            move: Move = self._choose(sample, seat)
        if not any(type(move) is type(choice) and move == choice for choice in choices):
            raise ValueError(f"the bot {self._name} chose {move!r:.40}, which is not a choice")
        return move

    @contextmanager
    def _errors_reported(self, how: str) -> Iterator[None]:
        try:
            with redirect_stdout(sys.stderr):  # standard output is kept for the results
                yield
        except (Exception, SystemExit) as error:
            file = getattr(sys.modules.get(self._name.partition(":")[0]), "__file__", None)
            frames = traceback.extract_tb(error.__traceback__)
            own = [f for f in frames if f.filename == file or f.name == "<module>"]
            where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
            cause = " ".join(f"{type(error).__name__}: {error}{where}".split())
            raise ValueError(f"the bot {self._name} {how}: {cause}") from None
