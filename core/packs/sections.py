"""A section's entries, each with the file that it came from, merged with the built-in ones."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Final

from core.packs.files import PackError
from core.packs.schema import MAX_CARDS, PackSpec, TomlTable
from core.packs.validation import INVALID, Validator
from core.text import lenient_toml

BUILT_IN: Final = "the built-in pack"
TOO_MANY: Final = f"the pack has more than {MAX_CARDS:,} cards and tiles"
_MAX_PROBLEMS: Final = 300
_VERBS: Final = ("change", "remove")


@dataclass
class Entry:
    file: str
    label: str
    value: Any
    later: bool = False  # built in, and among the schema's `LATER_NAMES`

    def copies(self) -> int:
        table = self.value if isinstance(self.value, dict) else {}
        numbers, copies = table.get("numbers"), lenient_toml.unquoted(table.get("copies"))
        if isinstance(numbers, list):
            return len(numbers)
        return max(1, copies) if isinstance(copies, int) else 1


@dataclass
class Findings:
    problems: list[str]
    notes: list[str] = field(default_factory=list)
    # The keys that belong above a file's first heading.
    headers: list[str] = field(default_factory=lambda: ["game", "extend", "format"])

    def report(self, file: str, label: str, field: str, problem: str) -> None:
        self.problems.append(": ".join(filter(None, [file, label, field, problem])))
        if len(self.problems) >= _MAX_PROBLEMS:
            raise PackError([*self.problems, "… and there may be more"])

    def validator(self, entry: Entry) -> Validator:
        return Validator(partial(self.report, entry.file, entry.label), self.headers)


def plain(name: str) -> str:
    return " ".join(name.casefold().replace("’", "'").split())


def _name(entry: Entry) -> str:
    return plain(str(entry.value.get("name", "")))


class Section:
    def __init__(
        self, schema: type[PackSpec], key: str, findings: Findings, section_of: dict[str, str]
    ) -> None:
        """`section_of` gives the section of each built-in name."""
        self._section_of = section_of
        self._schema, self._key, self._findings = schema, key, findings
        self._base: dict[str, Entry | None] = {}  # by name; none once it is removed

    def entries(self, given: list[Entry], built_in: list[TomlTable]) -> list[Entry]:
        """`given` has the section's value from each file. The built-in ones keep their places."""
        for name, table in zip(self._schema.identify(self._key, built_in), built_in, strict=True):
            later = name in self._schema.LATER_NAMES
            self._base[name] = Entry(BUILT_IN, f'{self._key} "{name}"', table, later)
        added = []
        for entry in (entry for each in given for entry in self._split(each)):
            if verb := next((verb for verb in _VERBS if verb in entry.value), None):
                self._alter(entry, verb)
            else:
                added.append(entry)
                if built_in:
                    self._findings.notes.append(f"Adds {entry.label}")
        entries = [*filter(None, self._base.values()), *added]
        own = {_name(entry) for entry in entries if entry.file != BUILT_IN}
        return [entry for entry in entries if not (entry.later and _name(entry) in own)]

    def _split(self, given: Entry) -> Iterator[Entry]:
        tables = given.value if isinstance(given.value, list) else [given.value]
        if len(tables) > MAX_CARDS:
            raise PackError([f"{given.file}: {self._key}: {TOO_MANY}"])
        for place, table in enumerate(tables, 1):
            entry = Entry(given.file, f"{self._key} number {place}", table)
            validator = self._findings.validator(entry)
            if isinstance(table, dict):
                entry.value = validator.keyed(table)
                names = [entry.value.get(key) for key in (*_VERBS, "name")]
                for name in [name for name in names if isinstance(name, str) and name.strip()][:1]:
                    entry.label = f'{self._key} "{name.strip()[:60]}"'
                yield entry
            elif table is not INVALID:
                validator.reject("", f"must be a table: write [[{self._key}]] above its keys")

    def _alter(self, entry: Entry, verb: str) -> None:
        validator = self._findings.validator(entry)
        if isinstance(wanted := entry.value.pop(verb), list):
            validator.reject(verb, f"takes one name: write a [[{self._key}]] for each")
            return
        wanted = str(wanted)
        name = next((name for name in self._base if plain(name) == plain(wanted)), "")
        old = self._base.get(name)
        if not self._base:
            validator.reject(verb, "works only in a pack with extend = true")
        elif not name:
            home = self._section_of.get(plain(wanted))
            advice = f"it is in [[{home}]]" if home else lenient_toml.nearest(wanted, self._base)
            validator.reject(verb, f"the built-in {self._key} has no {wanted!r:.50}: {advice}")
        elif old is None or old.file != BUILT_IN:
            validator.reject(verb, "it is changed or removed twice")
        elif "remove" in entry.value or (verb == "remove" and entry.value):
            validator.reject("remove", "can't go with other keys")
        elif verb == "change" and not entry.value:
            validator.reject(verb, "needs a field to change")
        else:
            # A line of flavour is about the old name.
            dropped = "flavour" if "name" in entry.value else None
            kept = {key: value for key, value in old.value.items() if key != dropped}
            entry.value = self._schema.changed(self._key, kept, entry.value)
            self._base[name] = entry if verb == "change" else None
            self._findings.notes.append(f"{verb.capitalize()}s {entry.label}")
