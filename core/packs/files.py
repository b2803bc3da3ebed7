"""Finds a pack's files, and reads each as TOML."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from core.packs.schema import MAX_BYTES, TomlTable
from core.text import lenient_toml


class PackError(ValueError):
    """A pack can't be played. Each problem names its place."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class Files(NamedTuple):
    tables: dict[str, TomlTable]  # by the file's name
    problems: list[str]
    notes: list[str]  # remarks on what was guessed or passed over


def read_files(path: Path) -> Files:
    """A pack is one file, or the `.toml` files in one folder."""
    files, room = Files({}, [], []), MAX_BYTES
    try:
        if not path.exists():
            raise PackError([f"{path}: there is no such file or folder"])
        for file in _in_folder(path, files) if path.is_dir() else [path]:
            if not file.is_file():
                raise PackError([f"{file.name}: it is not an ordinary file"])
            with file.open("rb") as stream:
                contents = stream.read(room + 1)
            if (room := room - len(contents)) < 0:
                raise PackError([f"{file.name}: the pack is larger than 2 MiB"])
            try:
                decoded = lenient_toml.decode(contents)
                files.tables[file.name] = lenient_toml.parse(decoded.text)
                if decoded.is_windows_1252:
                    advice = "if a name looks wrong, save it as UTF-8"
                    files.notes.append(f"{file.name} is taken to be Windows-1252: {advice}")
            except ValueError as error:
                files.problems.append(f"{file.name}: {error}")
    except OSError as error:
        raise PackError([f"{error.filename or path}: it can't be read: {error.strerror}"]) from None
    if not files.tables and not files.problems:
        raise PackError([f"{path}: there is no .toml file in this folder"])
    return files


def _in_folder(folder: Path, files: Files) -> Iterator[Path]:
    shown = [path for path in sorted(folder.iterdir()) if not path.name.startswith(".")]
    if sum(path.stat().st_size for path in shown if is_toml(path) and path.is_file()) > MAX_BYTES:
        raise PackError([f"{folder}: the pack is larger than 2 MiB"])
    for path in shown:
        if path.is_dir() and any(map(is_toml, path.iterdir())):
            files.problems.append(
                f"{path.name}: a folder inside a pack isn't read: move its files up"
            )
        elif path.name.casefold().endswith(".toml.txt"):
            files.problems.append(f"{path.name}: it isn't read with that name: take off the .txt")
        elif is_toml(path):
            yield path
        else:
            files.notes.append(f"Not part of the pack: {path.name}")


def is_toml(path: Path) -> bool:
    return path.suffix.casefold() == ".toml"
