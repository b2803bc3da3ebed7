"""What the games' content packs have in common."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from core.problems import explain

Name = Annotated[str, Field(min_length=1, max_length=40)]
Amount = Annotated[int, Field(ge=0, le=99, strict=True)]
Times = Annotated[int, Field(ge=1, le=99, strict=True)]


class Spec(BaseModel):
    """A table in a content pack. An unknown key is an error, never ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True)


@contextmanager
def entry(name: str = "") -> Iterator[None]:
    """Turn whatever is wrong inside into one `ValueError` that names the entry."""
    try:
        yield
    except ValueError as error:
        problem = explain(error) if isinstance(error, ValidationError) else str(error)
        raise ValueError(f"{name}: {problem}" if name else problem) from None


def built_in_data(game: str) -> dict[str, Any]:
    """The TOML files in the game's `content` folder, as one table."""
    data: dict[str, Any] = {}
    for file in (resources.files("core") / game / "content").iterdir():
        if file.name.endswith(".toml"):
            data |= tomllib.loads(file.read_text("utf-8"))
    return data
