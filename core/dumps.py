"""What the games' dumps have in common: the envelope, and how damage is reported."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, ValidationError

from core.problems import explain

Indexes = tuple[NonNegativeInt, ...]
OrNone = Annotated[int, Field(ge=-1)]


class Saved(BaseModel):
    model_config = ConfigDict(extra="forbid")


def fields_of(live: Any, *derived: str) -> dict[str, Any]:
    """A dataclass's fields, without those that follow from the rest."""
    return {f.name: getattr(live, f.name) for f in fields(live) if f.name not in derived}


def envelope(game: str, format_: int, state: dict[str, Any], pack: str) -> str:
    text = json.dumps(state, separators=(",", ":"))
    return f'{{"game":"{game}","format":{format_},"state":{text},"pack":{pack}}}'


@contextmanager
def opening(data: dict[str, Any], format_: int) -> Iterator[None]:
    """Check the format, and turn whatever goes wrong inside into one clear `ValueError`."""
    version = data.get("format")
    if type(version) is int and version > format_:
        raise ValueError(f"this save has format {version}: update Undercities to open it")
    try:
        if version != format_:
            raise ValueError(f"unknown format {version!r}")
        yield
    except ValidationError as error:
        raise ValueError(f"the save is damaged: {explain(error)}") from None
    except (ValueError, LookupError, StopIteration, AssertionError) as error:
        cause = error if isinstance(error, ValueError) else "its parts don't fit together"
        raise ValueError(f"the save is damaged: {cause}") from None
