"""The user's settings: `settings.toml` in the data folder, which they may also edit by hand."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, get_args

from core import lenient_toml
from net.input_limits import DEFAULT_PACE, SLOWEST_PACE, check_name, default_name
from net.storage.paths import data_dir, replace_file

FORMAT: Final = 1
_LARGEST: Final = 1 << 16

Palette = Literal["dark", "light", "colour-blind"]
PALETTES: Final[tuple[Palette, ...]] = get_args(Palette)


class Settings(NamedTuple):
    name: str
    theme: Palette = "dark"
    ascii: bool = False
    reduced_motion: bool = False
    bell: bool = True
    confirm_turn: bool = False
    pace: float = DEFAULT_PACE


def _known_theme(word: str) -> Palette:
    for palette in PALETTES:
        if palette.replace("-", "") == lenient_toml.keyword(word).replace("_", ""):
            return palette
    raise ValueError(f"{word!r:.40} is unknown: {lenient_toml.nearest(word, PALETTES)}")


def _validated(key: str, value: object) -> object:
    """By pydantic's core alone: the rest of it would add a third to the app's start."""
    from pydantic_core import SchemaValidator, ValidationError, core_schema

    text, checking = core_schema.str_schema(), core_schema.no_info_after_validator_function
    schemas: dict[str, core_schema.CoreSchema] = {
        "name": checking(check_name, text),
        "theme": checking(_known_theme, text),
        "pace": core_schema.float_schema(ge=0, le=SLOWEST_PACE, strict=isinstance(value, bool)),
    }
    validator = SchemaValidator(schemas.get(key, core_schema.bool_schema()))
    try:
        return validator.validate_python(value.strip() if isinstance(value, str) else value)
    except ValidationError as error:
        raise ValueError(
            f"is wrong: {error.errors()[0]['msg'].removeprefix('Value error, ')}"
        ) from None


def path() -> Path:
    return data_dir() / "settings.toml"


def load() -> tuple[Settings, list[str]]:
    """The settings, and what is wrong with the file. What is wrong keeps its default."""
    try:
        given = lenient_toml.parse(_text())
    except ValueError as error:
        return Settings(default_name()), [f"{path()}: {error}"]
    good: dict[str, Any] = {}
    problems = []
    for key, value in given.items():
        try:
            good |= _checked(lenient_toml.keyword(key), value, good)
        except ValueError as error:
            problems.append(f"{path()}: {key!r:.40} {error}")
    return Settings(default_name())._replace(**good), problems


def _checked(key: str, value: object, so_far: dict[str, Any]) -> dict[str, Any]:
    if key == "format":
        if str(value) != str(FORMAT):
            raise ValueError(f"is not {FORMAT}: a newer version of Undercities may have written it")
        return {}
    if key not in Settings._fields:
        raise ValueError(f"is no setting: {lenient_toml.nearest(key, Settings._fields)}")
    if key in so_far:
        raise ValueError("is given twice")
    return {key: _validated(key, value)}


def _text() -> str:
    try:
        with path().open("rb") as file:
            contents = file.read(_LARGEST + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise ValueError(f"it can't be read: {error.strerror}") from None
    if len(contents) > _LARGEST:
        raise ValueError("it is larger than 64 KiB")
    return lenient_toml.decode(contents)


def store(changes: dict[str, Any]) -> None:
    """Change these lines of the file and no others. A `ValueError` says why that failed."""
    import tomlkit  # slow to import

    try:
        lenient_toml.parse(text := _text())
        document = tomlkit.parse(text or f"format = {FORMAT}\n")
        as_typed = {lenient_toml.keyword(key): key for key in document}
        for key, value in changes.items():
            document[as_typed.get(key, key)] = value
        replace_file(path().resolve(), tomlkit.dumps(document).encode())
    except ValueError as error:
        raise ValueError(f"{path()}: {error}") from None
    except OSError as error:
        raise ValueError(f"{path()} can't be written: {error.strerror}") from None
