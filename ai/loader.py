"""Makes a bot from what a user typed: a level, `path/to/file.py:Class` or `module:Class`.

That runs the user's code, so it is for their own command line, never for a name from the network.
"""

import importlib
import importlib.util
import os
import secrets
import sys
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from ai.bots import Bot, make_bot
from core import Game, Move
from core.chance import Chance
from core.game import plain_int


def normalise_name(name: str) -> str:
    """A level in lower case, or a class as it was typed."""
    return name.strip() if ":" in name else name.strip().lower()


def load_bot(
    name: str,
    seed: int | None = None,
    think: float | None = None,
    simulations: int | None = None,
    rival: str | None = None,
) -> Bot:
    """The bot of this name. A `ValueError` says what is wrong with it, now or while it plays."""
    if ":" not in name:
        return make_bot(name, seed, think, simulations, rival)
    return CustomBot(name, secrets.randbits(64) if seed is None else seed)


def _check_for_clash(module: str, attribute: str) -> None:
    """Refuse a name that would find another module in place of the user's, such as our `ai`."""
    top = module.partition(".")[0]
    if not top.isidentifier() or not (own := PathFinder.find_spec(top, [str(Path.cwd())])):
        return
    file = Path(*module.split(".")).with_suffix(".py")
    found = importlib.util.find_spec(top)
    if os.path.isfile(file) and found is not None and found.origin != own.origin:  # noqa: PTH113
        raise ValueError(
            f"the bot {module}:{attribute} can't be loaded: the name {top!r} clashes with a"
            f" package of Undercities or Python. Write {file}:{attribute} instead"
        )


def _import_module(name: str) -> ModuleType:
    _allow_imports_from(Path.cwd())
    return importlib.import_module(name)


def _import_file(place: str) -> ModuleType:
    """Import it once, under a name that clashes with nothing. It can import its neighbours."""
    path = Path(place).expanduser().resolve(strict=True)
    name = f"_user_bot_{path.stem}_{zlib.crc32(bytes(path)):x}"
    if name not in sys.modules:
        _allow_imports_from(path.parent)
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec is not None and spec.loader is not None
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


@dataclass(frozen=True)
class _FolderFinder:
    """Finds a user's modules after all others. On `sys.path`, their `ai.py` could hide ours."""

    folder: Path

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [str(self.folder)]) if path is None else None


def _allow_imports_from(folder: Path) -> None:
    if _FolderFinder(folder) not in sys.meta_path:
        sys.meta_path.append(_FolderFinder(folder))


class CustomBot:
    """Hands a user's bot a sample, so that it can neither see a secret nor change the game."""

    def __init__(self, name: str, seed: int) -> None:
        self._name = name
        self._chance = Chance(seed)
        self._file: str | None = None
        place, _, attribute = name.rpartition(":")
        if not place.endswith(".py"):
            _check_for_clash(place, attribute)
        with self._errors_reported("can't be loaded"):
            module = _import_file(place) if place.endswith(".py") else _import_module(place)
            self._file = getattr(module, "__file__", None)
            self._choose = getattr(module, attribute)().choose

    def choose(self, game: Game, seat: int) -> Move:
        sample, choices = game.sample(seat, self._chance.bits()), game.choices(seat)
        with self._errors_reported("failed"):
            move: Move = plain_int(self._choose(sample, seat))
        if not any(type(move) is type(choice) and move == choice for choice in choices):
            raise ValueError(f"the bot {self._name} chose {move!r:.40}, which is not a choice")
        return move

    @contextmanager
    def _errors_reported(self, how: str) -> Iterator[None]:
        try:
            with redirect_stdout(sys.stderr):  # standard output is kept for the results
                yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [f for f in frames if f.filename == self._file or f.name == "<module>"]
            where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
            cause = " ".join(f"{type(error).__name__}: {error}{where}".split())
            raise ValueError(f"the bot {self._name} {how}: {cause}") from None
