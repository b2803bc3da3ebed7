"""What the games' dumps have in common: the envelope, and how damage is reported."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, NonNegativeInt, ValidationError

from core.validation_errors import explain

T = TypeVar("T")
Indexes = tuple[NonNegativeInt, ...]
OptionalIndex = Annotated[int, Field(ge=-1)]


class SaveModel(BaseModel):
    model_config = ConfigDict(extra="forbid")


def as_record(record: Callable[..., object]) -> AfterValidator:
    """Makes a checked tuple into a named one.

    A compiled named tuple has lost the types of its fields, so pydantic must be told them.
    """
    return AfterValidator(lambda fields: record(*fields))


def fields_of(live: object, saved: type[SaveModel]) -> dict[str, Any]:
    """Those of an object's attributes that its saved form has."""
    return {name: getattr(live, name) for name in saved.model_fields}


def fill(live: T, saved: SaveModel, but: tuple[str, ...] = ()) -> T:
    """Give an object the attributes of its saved form."""
    for name, value in saved:
        if name not in but:
            setattr(live, name, value)
    return live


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
