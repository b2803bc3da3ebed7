"""Turns a game's built-in content, or the pack in a save, into the game's components."""

import tomllib
from functools import cache, lru_cache
from importlib import resources
from typing import Any, Generic, Protocol, Self, TypeVar

from core.packs.schema import TomlTable, errors_named

C_co = TypeVar("C_co", covariant=True)  # a game's components


class _Schema(Protocol[C_co]):
    @classmethod
    def model_validate(cls, obj: Any) -> Self: ...

    @classmethod
    def model_validate_json(cls, json_data: str) -> Self: ...

    def compile(self) -> C_co: ...


class PackLoader(Generic[C_co]):
    def __init__(self, game: str, schema: type[_Schema[C_co]]) -> None:
        self._game, self._schema = game, schema
        # These are memoised, because a bot loads a game for every decision.
        self.built_in = cache(self._built_in)
        self.from_source = lru_cache(maxsize=8)(self._from_source)

    def from_data(self, data: TomlTable) -> C_co:
        """The components that a pack describes. A `ValueError` names what is wrong with it."""
        with errors_named():
            return self._schema.model_validate(data).compile()

    def _built_in(self) -> C_co:
        return self.from_data(built_in_data(self._game))

    def _from_source(self, source: str | None) -> C_co:
        """From a pack's JSON, as a save carries it. `None` stands for the built-in pack."""
        if source is None:
            return self.built_in()
        return self._schema.model_validate_json(source).compile()


def built_in_files(game: str) -> dict[str, str]:
    """The text of each TOML file in the game's `content` folder."""
    files = sorted((resources.files("core") / game / "content").iterdir(), key=lambda f: f.name)
    return {file.name: file.read_text("utf-8") for file in files if file.name.endswith(".toml")}


def built_in_data(game: str) -> TomlTable:
    tables = map(tomllib.loads, built_in_files(game).values())
    return {section: entries for table in tables for section, entries in table.items()}
