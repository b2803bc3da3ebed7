"""The user's settings: `settings.toml` in the data folder, which they may also edit by hand."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any, Final, Literal, get_args

from pydantic import AfterValidator, BaseModel, Field, ValidationError, field_validator

from core import typed
from core.problems import explain
from net.folders import data_dir, replace_file
from net.manners import DEFAULT_PACE, SLOWEST_PACE, check_name, usual_name

FORMAT: Final = 1
_LARGEST: Final = 1 << 16

Palette = Literal["dark", "light", "colour-blind"]
PALETTES: Final[tuple[Palette, ...]] = get_args(Palette)


class Settings(BaseModel, frozen=True):
    name: Annotated[str, AfterValidator(check_name)] = Field(default_factory=usual_name)
    theme: Palette = "dark"
    ascii: bool = False
    reduced_motion: bool = False
    bell: bool = True
    confirm_turn: bool = False
    pace: float = Field(default=DEFAULT_PACE, ge=0, le=SLOWEST_PACE)

    @field_validator("theme", mode="before")
    @classmethod
    def _known_theme(cls, value: object) -> Palette:
        for palette in PALETTES:
            if palette.replace("-", "") == typed.keyword(str(value)).replace("_", ""):
                return palette
        raise ValueError(f"{value!r:.40} is unknown: {typed.nearest(str(value), PALETTES)}")

    @field_validator("ascii", "reduced_motion", "bell", "confirm_turn", mode="before")
    @classmethod
    def _trimmed(cls, value: object) -> object:
        return value.strip() if isinstance(value, str) else value


def path() -> Path:
    return data_dir() / "settings.toml"


def load() -> tuple[Settings, list[str]]:
    """The settings, and what is wrong with the file. What is wrong keeps its default."""
    try:
        given = typed.parse(_text())
    except ValueError as error:
        return Settings(), [f"{path()}: {error}"]
    good: dict[str, Any] = {}
    problems = []
    for key, value in given.items():
        try:
            good |= _checked(typed.keyword(key), value, good)
        except ValueError as error:
            cause = explain(error) if isinstance(error, ValidationError) else f"{key!r:.40} {error}"
            problems.append(f"{path()}: {cause}")
    return Settings(**good), problems


def _checked(key: str, value: object, so_far: dict[str, Any]) -> dict[str, Any]:
    if key == "format":
        if str(value) != str(FORMAT):
            raise ValueError(f"is not {FORMAT}: a newer version of Undercities may have written it")
        return {}
    if key not in Settings.model_fields:
        raise ValueError(f"is no setting: {typed.nearest(key, Settings.model_fields)}")
    if key in so_far:
        raise ValueError("is given twice")
    Settings.model_validate({key: value})
    return {key: value}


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
    return typed.decode(contents)


def store(changes: dict[str, Any]) -> None:
    """Change these lines of the file and no others. A `ValueError` says why that failed."""
    import tomlkit  # slow to import

    try:
        typed.parse(text := _text())
        document = tomlkit.parse(text or f"format = {FORMAT}\n")
        as_typed = {typed.keyword(key): key for key in document}
        for key, value in changes.items():
            document[as_typed.get(key, key)] = value
        replace_file(path().resolve(), tomlkit.dumps(document).encode())
    except ValueError as error:
        raise ValueError(f"{path()}: {error}") from None
    except OSError as error:
        raise ValueError(f"{path()} can't be written: {error.strerror}") from None
