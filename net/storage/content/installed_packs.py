"""The packs in the data folder, and finding the pack that a user names."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

import ai
from core.text.english import printable
from net.storage.paths import data_dir, typed_path

if TYPE_CHECKING:
    from core.packs.reader import LoadedPack, OpenedPack


def folder() -> Path:
    return data_dir() / "packs"


def paths() -> list[Path]:
    try:
        return sorted(path for path in folder().iterdir() if not path.name.startswith("."))
    except OSError:
        return []


def read(place: str) -> LoadedPack:
    """Check all of the pack at a path, or else the installed one of that name.

    Raises `PackError`.
    """
    from core.packs.reader import read_pack  # it loads the rules

    pack = read_pack(_find(place))
    _check_levels(pack)
    return pack


def opened(place: str) -> OpenedPack:
    """Like `read`, but quick: cards and twists are checked only when they are asked for."""
    from core.packs.reader import open_pack

    pack = open_pack(_find(place))
    _check_levels(pack)
    return pack


def _find(place: str) -> Path:
    path = typed_path(place)
    named = [
        each for each in paths() if place.casefold() in (each.name.casefold(), each.stem.casefold())
    ]
    return path if not named or path.exists() else named[0]


def _check_levels(pack: LoadedPack | OpenedPack) -> None:
    from core.packs.files import PackError
    from core.text import lenient_toml

    problems = [
        f'{pack.name}: challenge "{each.challenge.name}": bots: {level!r:.40} is unknown: '
        + lenient_toml.nearest(level, ai.LEVELS)
        for each in pack.challenges
        for level in each.challenge.bots
        if level not in ai.LEVELS
    ]
    if problems:
        raise PackError(problems)


def first_problem(error: ValueError) -> str:
    """One line on a pack that can't be played."""
    first, *more = map(printable, str(error).split("\n"))
    return first + (f" (and {len(more)} more: uc-pack check lists them all)" if more else "")


def place_for(path: Path, replace: bool) -> Path:
    target = folder() / path.resolve().name
    if target.exists() and not replace and target.resolve() != path.resolve():
        raise ValueError(f"{target} exists: to write over it, add --replace")
    return target


def install(path: Path, replace: bool) -> Path:
    """Copy a pack's files into the data folder. A `ValueError` says why that failed."""
    from core.packs.files import is_toml

    source = path.resolve()
    target, draft = place_for(path, replace), folder() / f".{source.name}.tmp"
    if target.resolve() == source:
        return target
    try:
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        for file in filter(is_toml, source.iterdir()) if source.is_dir() else [source]:
            shutil.copyfile(file, draft / file.name)
        if target.is_dir():
            shutil.rmtree(target)
        (draft if source.is_dir() else draft / source.name).replace(target)
    except OSError as error:
        raise ValueError(f"{target} can't be written: {error.strerror}") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return target
