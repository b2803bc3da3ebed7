"""Validates a typed value against a schema. It forgives spelling, and finds every problem."""

from __future__ import annotations

from collections.abc import Callable, Collection
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from core.packs.schema import MAX_LEVELS, Spec, TomlTable
from core.text import lenient_toml

INVALID: Final = object()  # stands for a value whose problem has been reported

_PLAIN: Final[dict[object, str]] = {
    int: "a whole number",
    str: "text in quotation marks",
    bool: "true or false",
}
_TRUTHS: Final = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LIMITS: Final = {
    "missing": "is missing",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "too_short": "must list at least {min_length}",
    "too_long": "can list at most {max_length}",
    "string_too_short": "can't be empty",
    "string_too_long": "can have at most {max_length} characters",
}


@cache
def fields_of(spec: type[Spec]) -> dict[str, Any]:
    hints = get_type_hints(spec)
    return {name: hints[name] for name in spec.model_fields}


def options_of(kind: Any) -> list[Any]:
    """The plain types that an annotation allows."""
    if get_origin(kind) is Annotated:
        return options_of(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [
            each for part in get_args(kind) if part is not NoneType for each in options_of(part)
        ]
    return [kind]


def words_of(kind: Any) -> list[str]:
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return (
        [each.value for each in kind] if isinstance(kind, type) and issubclass(kind, Enum) else []
    )


def is_spec(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Spec)


def has_entries(kind: Any) -> bool:
    """Whether a section is a list of tables."""
    return get_origin(kind) is list and is_spec(get_args(kind)[0])


def _within(field: str, key: str) -> str:
    return ".".join(filter(None, [field, key[:40]]))


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "a table"
    return f"{value!r:.40}"


class Validator:
    def __init__(self, report: Callable[[str, str], None], headers: Collection[str] = ()) -> None:
        """`report` takes a field and its problem. `headers` are the keys at the top of a file."""
        self._report, self._headers = report, headers

    def reject(self, field: str, problem: str) -> object:
        self._report(field, problem)
        return INVALID

    def keyed(
        self, table: TomlTable, field: str = "", spell: Callable[[str], str] = lenient_toml.keyword
    ) -> TomlTable:
        """The table with each key in its standard spelling."""
        found: TomlTable = {}
        for key, value in table.items():
            twice = spell(key) in found
            found[spell(key)] = (
                self.reject(_within(field, key), "is given twice") if twice else value
            )
        return found

    def read(self, value: object, kind: Any, field: str = "", level: int = 0) -> Any:
        """The value as the schema wants it, or else `INVALID`."""
        options = options_of(kind)
        lists = [each for each in options if get_origin(each) is list]
        if value is INVALID:
            return INVALID
        if lists and (isinstance(value, list) or options == lists):
            return self._list(value, get_args(lists[0])[0], field, level)
        if words := words_of(options[0]):
            return self._word(value, words, field)
        if options[0] in _PLAIN:
            return self._plain(value, options[0], field)
        if not isinstance(value, dict):
            advice = ""
            if isinstance(value, list) and not field:
                advice = ": write [ ], not [[ ]]"
            elif isinstance(value, list) and len(options) > 1:
                advice = ": for several effects, write { all = [...] }"
            return self.reject(field, f"must be a table in {{ }}, not {_shown(value)}{advice}")
        if is_spec(options[0]):
            return self._table(self.keyed(value, field), options, field, level)
        return self._mapping(value, options[0], field)

    def _plain(self, value: object, kind: type, field: str) -> object:
        if kind is int:
            value = lenient_toml.unquoted(value)
        elif isinstance(value, str):
            value = (
                _TRUTHS.get(lenient_toml.keyword(value), value) if kind is bool else value.strip()
            )
        if type(value) is not kind:
            return self.reject(field, f"must be {_PLAIN[kind]}, not {_shown(value)}")
        return value

    def _word(self, value: object, words: list[str], field: str) -> object:
        if not isinstance(value, str):
            return self.reject(
                field, f"must be a word, not {_shown(value)}: {lenient_toml.nearest('', words)}"
            )
        found = next(
            (word for word in words if lenient_toml.keyword(word) == lenient_toml.keyword(value)),
            None,
        )
        return found or self.reject(
            field, f"{value!r:.40} is unknown: {lenient_toml.nearest(value, words)}"
        )

    def _list(self, value: object, kind: Any, field: str, level: int) -> object:
        """Read a list. A single value stands for a list of one."""
        if not isinstance(value, list):
            found = [self.read(value, kind, field, level)]
        else:
            found = [self.read(v, kind, f"{field}[{n}]", level) for n, v in enumerate(value, 1)]
        return INVALID if any(each is INVALID for each in found) else found

    def _mapping(self, table: TomlTable, kind: Any, field: str) -> object:
        keys, values = get_args(kind)
        found = {
            self.read(key, keys, field): self.read(value, values, _within(field, key))
            for key, value in (self.keyed(table, field) if words_of(keys) else table).items()
        }
        if len(found) < len(table) and INVALID not in (*found, *found.values()):
            return self.reject(field, "has a key twice")
        return INVALID if INVALID in (*found, *found.values()) else found

    def _table(self, table: TomlTable, specs: list[type[Spec]], field: str, level: int) -> object:
        if len(specs) == 1:
            return self._spec(table, specs[0], field, level)
        fallback = specs[0] if specs[0].IS_FALLBACK else None
        specs = specs[1:] if fallback else specs
        leads = {next(iter(spec.model_fields)): spec for spec in specs}
        given = [key for key in table if key in leads]
        if fallback and not given:
            return self._spec(table, fallback, field, level)
        if (level := level + all(spec.IS_EFFECT for spec in specs)) > MAX_LEVELS:
            return self.reject(field, f"effects can be nested {MAX_LEVELS} levels deep at most")
        if len(given) > 1:
            return self.reject(
                field, f"is either {given[0]!r} or {given[1]!r}: for both, use 'all'"
            )
        if given:
            return self._spec(table, leads[given[0]], field, level)
        known = {name for spec in specs for name in spec.model_fields}
        stray = next((key for key in table if key not in known), "")
        for lead, spec in leads.items():  # such as `{ kelp = 1 }` for `{ gain = { kelp = 1 } }`
            inner = options_of(fields_of(spec)[lead])[0]
            if is_spec(inner) and stray in inner.model_fields:
                return self.reject(
                    field, f"doesn't say what it does: try {{ {lead} = {{ {stray} = … }} }}"
                )
        problem = f"{stray!r:.40} is unknown" if stray else "doesn't say what it does"
        return self.reject(field, f"{problem}: {lenient_toml.nearest(stray, leads)}")

    def _spec(self, table: TomlTable, spec: type[Spec], field: str, level: int) -> object:
        kinds, found = fields_of(spec), dict[str, Any]()
        unknown_keys = [key for key in table if key not in kinds]
        for key in unknown_keys:
            advice = lenient_toml.nearest(
                key, [name for name in kinds if name not in table] or kinds
            )
            advice = "move it above the file's first heading" if key in self._headers else advice
            advice = spec.ADVICE.get(key, advice)
            self.reject(_within(field, key), f"is no key here: {advice}")
            found |= {name: INVALID for name in kinds if advice == f"did you mean {name!r}?"}
        found |= {
            k: self.read(table[k], kinds[k], _within(field, k), level) for k in table if k in kinds
        }
        reported = {name for name, value in found.items() if value is INVALID}
        try:
            made = spec.model_validate({k: v for k, v in found.items() if k not in reported})
        except ValidationError as error:
            self._explain(
                error.errors(), field, reported | {""} if reported or unknown_keys else reported
            )
            return INVALID
        if reported or unknown_keys:
            return INVALID
        problems = [
            self.reject(_within(field, name), problem)
            for name, problem in dict.fromkeys((*made.engine_errors(), *made.entry_lint()))
        ]
        return INVALID if problems else made

    def _explain(self, errors: list[ErrorDetails], field: str, reported: set[str]) -> None:
        for error in sorted(errors, key=lambda error: error["type"] not in _LIMITS):
            if (name := str(next(iter(error["loc"]), ""))) not in reported:
                reported.add(name)
                limit = _LIMITS.get(error["type"], "").format(**error.get("ctx", {}))
                self.reject(
                    _within(field, name), limit or error["msg"].removeprefix("Value error, ")
                )
