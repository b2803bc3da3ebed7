"""What the games' content packs have in common."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, ClassVar, Final, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from core.text.english import printable
from core.text.validation_errors import explain

TomlTable = dict[str, Any]  # a table of TOML
Problems = Iterator[tuple[str, str]]  # each is a field's name, or "", and what is wrong

MAX_BYTES: Final = 2 << 20
MAX_CARDS: Final = 2000
MAX_LEVELS: Final = 8  # of effects inside effects


def check_text(name: str) -> str:
    if printable(name) != name:
        raise ValueError("can't hold control characters")
    return name


Name = Annotated[str, Field(min_length=1, max_length=40), AfterValidator(check_text)]
Flavour = Annotated[str, Field(max_length=120), AfterValidator(check_text)]
Amount = Annotated[int, Field(ge=0, le=99, strict=True)]
Times = Annotated[int, Field(ge=1, le=99, strict=True)]


class Spec(BaseModel):
    """A table in a content pack. An unknown key is an error, never ignored.

    Where several kinds of table may stand in one place, each is known by its first field.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)
    IS_EFFECT: ClassVar = False  # whether it counts as a level of nesting
    IS_FALLBACK: ClassVar = False  # among other kinds, it is the one meant if none of them is
    ADVICE: ClassVar[dict[str, str]] = {}  # advice on wrong keys that people often try here

    def engine_errors(self) -> Problems:
        """What the engine can't play. Saves are checked too, so this must never get stricter."""
        yield from ()

    def entry_lint(self) -> Problems:
        """Playable entries that are probably mistakes. Only packs read from files are checked."""
        yield from ()

    def check(self) -> None:
        for _, problem in self.engine_errors():
            raise ValueError(problem)


class PackProblem(NamedTuple):
    """A problem that shows only in a pack as a whole."""

    section: str
    entries: Sequence[Spec]  # the entries involved; none if it is about the whole section
    field: str
    problem: str


class PackSpec(Spec):
    """A game's whole content. Its fields are the sections of a pack's files."""

    # Built-in names that packs may have used before the game did. Such an entry gives way to a
    # pack's own of that name, and doesn't count towards the pack's limit.
    LATER_NAMES: ClassVar[frozenset[str]] = frozenset()

    def pack_lint(self) -> Iterator[PackProblem]:
        """Probable mistakes in the pack as a whole. Only packs read from files are checked."""
        yield from ()

    def source(self) -> str:
        """The pack as the JSON that every save carries."""
        return self.model_dump_json(exclude_defaults=True)

    @classmethod
    def identify(cls, section: str, entries: Sequence[TomlTable]) -> list[str]:
        """The name by which `change` and `remove` refer to each built-in entry of a section."""
        return [entry["name"] for entry in entries]

    @classmethod
    def changed(cls, section: str, old: TomlTable, new: TomlTable) -> TomlTable:
        return old | new


def too_few(section: str, count: int, least: int, what: str) -> Problems:
    if count < least:
        yield section, f"needs at least {least} {what}, and has {count}"


@contextmanager
def errors_named(name: str = "") -> Iterator[None]:
    """Turn whatever is wrong inside into one `ValueError` that names the entry."""
    try:
        yield
    except ValueError as error:
        problem = explain(error) if isinstance(error, ValidationError) else str(error)
        raise ValueError(f"{name}: {problem}" if name else problem) from None
