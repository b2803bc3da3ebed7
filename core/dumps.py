"""What the games' dumps have in common: the envelope, upgrades, and how damage is reported."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, Final, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, NonNegativeInt, ValidationError

from core.log import BaseEntry, Log
from core.text.validation_errors import explain

T = TypeVar("T")
E = TypeVar("E", bound=BaseEntry)
_COMPACT: Final = json.JSONEncoder(separators=(",", ":"))
MISFIT: Final = "its parts don't fit together"
Upgrade = Callable[[dict[str, Any]], None]  # changes a dump, in place, to the next format
Indexes = tuple[NonNegativeInt, ...]
OptionalIndex = Annotated[int, Field(ge=-1)]


class SaveModel(BaseModel):
    model_config = ConfigDict(extra="forbid")


def as_record(record: Callable[..., object]) -> AfterValidator:
    """A validator that turns a checked tuple into a named tuple or a log entry.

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


class DumpFormat:
    """A game's dump format, with the chain of upgrades that leads to it from format 1.

    To change what a game stores, append an upgrade. That raises the version by one.
    """

    def __init__(self, game: str, upgrades: Sequence[Upgrade]) -> None:
        self._game, self._upgrades = game, upgrades
        self.version = len(upgrades) + 1

    def write(self, state: dict[str, Any], log: str, pack: str | None) -> str:
        """`log` is from `log_as_json`. Without its history, a dump has no pack."""
        text = _COMPACT.encode({name: value for name, value in state.items() if name != "log"})
        start = f'{{"game":"{self._game}","format":{self.version},"state":{text[:-1]},"log":{log}}}'
        return f"{start}}}" if pack is None else f'{start},"pack":{pack}}}'

    @contextmanager
    def reading(self, data: dict[str, Any]) -> Iterator[None]:
        """Upgrade a dump in place.

        Damage found here or in the block becomes one clear `ValueError`.
        """
        version = data.get("format")
        if type(version) is int and version > self.version:
            raise ValueError(f"this save has format {version}: update Undercities to open it")
        try:
            self._upgrade(data, version)
            yield
        except ValidationError as error:
            raise ValueError(f"the save is damaged: {explain(error)}") from None
        except (ValueError, LookupError, StopIteration, AssertionError) as error:
            cause = error if isinstance(error, ValueError) else MISFIT
            raise ValueError(f"the save is damaged: {cause}") from None

    def _upgrade(self, data: dict[str, Any], version: object) -> None:
        if type(version) is not int or version < 1:
            raise ValueError(f"unknown format {version!r:.40}")
        try:
            for upgrade in self._upgrades[version - 1 :]:
                upgrade(data)
        except (TypeError, AttributeError):  # an upgrade runs before the dump is validated
            raise ValueError(MISFIT) from None


def log_as_json(log: Log[E] | None, as_row: Callable[[E], object], history: bool) -> str:
    """Without its history, a dump has only the log's length.

    A host dumps a game after each move, so an entry is turned into JSON only once.
    """
    if log is None:
        return "null"
    entries = log.entries()
    if not history:
        return str(len(entries))
    for entry in entries:
        if not entry.dumped:
            entry.dumped = _COMPACT.encode(as_row(entry))
    return f"[{','.join([entry.dumped for entry in entries])}]"


def with_history(short: str | bytes, later: dict[str, Any]) -> str:
    """A dump that was made without its history, whole again. A whole dump stays as it is.

    A later dump of the same game holds both parts: the pack never changes, and the log only grows.
    So an upgrade must leave these two alone.
    """
    try:
        data = json.loads(short)
        if "pack" not in data:
            data["pack"] = later["pack"]
            if (length := data["state"]["log"]) is not None:
                data["state"]["log"] = later["state"]["log"][:length]
    except (LookupError, TypeError, RecursionError):
        raise ValueError(f"the save is damaged: {MISFIT}") from None
    return json.dumps(data, separators=(",", ":"))
