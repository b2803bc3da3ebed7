"""Reads a user's pack: joins its files, and checks its parts and then the whole."""

from __future__ import annotations

from pathlib import Path
from typing import Final, NamedTuple, get_args

from core import catalog, typed
from core.pack_entries import BUILT_IN, TOO_MANY, Entry, Findings, Section, plain
from core.pack_files import Files, PackError, read_files
from core.pack_proof import BAD, fields_of, has_entries
from core.packs import MOST_CARDS, Flaw, Name, PackSpec, Spec, Table, built_in_data
from core.words import printable

FORMAT: Final = 1
_A_COPY: Final = 12  # so many doubled names are one mistake, which would bury all the others


class Header(Spec):
    game: str = ""
    name: Name | None = None
    extend: bool = False
    format: int = FORMAT


class Pack(NamedTuple):
    """One that has passed."""

    game: str
    name: str
    source: str  # as the JSON that a save carries
    notes: list[str]  # on how it was read


def read_pack(path: Path) -> Pack:
    """Raises a `PackError` with every problem."""
    files, place = read_files(path), path.resolve()
    reading = _Reading(place.name, files)
    header = reading.header()
    source = reading.content(header).source()
    name = header.name or (place.name if place.is_dir() else place.stem)[:40]
    notes = files.notes + reading.findings.notes
    return Pack(header.game, printable(name), source, notes)


class _Reading:
    def __init__(self, name: str, files: Files) -> None:
        self.findings = Findings(list(files.problems))
        self._report, self._proof = self.findings.report, self.findings.proof
        self._name = name
        self._whole = not files.problems  # if not, what seems to be missing may just be unread
        self._unsound: set[str] = set()  # the sections of which that is so
        self._given: dict[str, list[Entry]] = {}  # by key, from each file that has it
        for file, table in files.tables.items():
            for key, value in self._proof(Entry(file, "", table)).keyed(table).items():
                self._given.setdefault(key, []).append(Entry(file, key, value))

    def _single(self, key: str) -> Entry:
        first, *again = self._given[key]
        for entry in (entry for entry in again if entry.value != first.value):
            self._report(entry.file, key, "", f"is given in {first.file} too")
        return first

    def header(self) -> Header:
        fields: Table = {}
        for key in (key for key in Header.model_fields if key in self._given):
            entry = self._single(key)
            alone = self._proof(Entry(entry.file, "", None)).read({key: entry.value}, Header)
            if alone is BAD:
                self._whole = False
            elif alone.format != FORMAT:
                problem = f"is not {FORMAT}: the pack may need a newer version of Undercities"
                raise PackError([f"{entry.file}: format: {problem}"])
            else:
                fields[key] = getattr(alone, key)
        return Header(**fields | {"game": self._game(fields.get("game", ""))})

    def _game(self, word: str) -> str:
        """If it isn't given rightly, the sections tell, so that they are checked all the same."""
        names = catalog.names()
        for name in names:
            if typed.keyword(word) in (name, typed.keyword(catalog.box(name).title)):
                return name
        likely = max(names, key=lambda name: len(self._given.keys() & built_in_data(name).keys()))
        if word:
            problem = f"{word!r:.40} is unknown: {typed.nearest(word, names)}"
            self._report(self._given["game"][0].file, "game", "", problem)
        elif self._whole:
            advice = f'write game = "{likely}" above the first heading, or name the whole folder'
            self._report(self._name, "game", "", f"is missing: {advice}")
        return likely

    def content(self, header: Header) -> PackSpec:
        schema = catalog.box(header.game).schema()
        sections, content = self._sections(schema, header), Table()
        entries = [entry for section in sections.values() for entry in section]
        if sum(entry.copies() for entry in entries) > MOST_CARDS:
            raise PackError([f"{self._name}: {TOO_MANY}"])
        for key, kind in fields_of(schema).items():
            each = get_args(kind)[0] if has_entries(kind) else kind
            for entry in sections[key]:
                entry.value = self._proof(entry).read(entry.value, each)
            good = [entry.value for entry in sections[key] if entry.value is not BAD]
            self._unsound |= {key} if len(good) < len(sections[key]) else set()
            content[key] = good if has_entries(kind) else next(iter(good), None)
            self._check_names(sections[key])
        pack = schema.model_construct(**content)
        self._check_whole(pack, {id(entry.value): entry for entry in entries})
        if self.findings.problems:
            raise PackError(self.findings.problems)
        return pack

    def _sections(self, schema: type[PackSpec], header: Header) -> dict[str, list[Entry]]:
        kinds, built_in, sections = fields_of(schema), built_in_data(header.game), {}
        known = [*kinds, *Header.model_fields]
        listed = [key for key in kinds if has_entries(kinds[key])]
        homes = {plain(name): key for key in listed for name in schema.identify(key, built_in[key])}
        self.findings.headers += [key for key in kinds if key not in listed]
        for entry in (e for key in self._given if key not in known for e in self._given[key]):
            advice = schema.ADVICE.get(entry.label) or typed.nearest(entry.label, known)
            self._report(entry.file, entry.label[:40], "", f"is no section: {advice}")
        missing = [key for key in kinds if key not in self._given and not header.extend]
        self._unsound.update(missing)
        if missing and self._whole:
            advice = "add what is missing, or write extend = true to keep the built-in content"
            self._report(self._name, ", ".join(missing), "", f"not given: {advice}")
        for key, kind in kinds.items():
            before, given = len(self.findings.problems), self._given.get(key, [])
            if has_entries(kind):
                kept = built_in[key] if header.extend else []
                sections[key] = Section(schema, key, self.findings, homes).entries(given, kept)
            else:
                sections[key] = [
                    self._single(key) if given else Entry(BUILT_IN, key, built_in[key])
                ]
            self._unsound |= {key} if len(self.findings.problems) > before else set()
        return sections

    def _check_names(self, entries: list[Entry]) -> None:
        seen: dict[str, Entry] = {}
        clashes: dict[tuple[str, str], list[Entry]] = {}  # by their file, and the first one's
        for entry in sorted(entries, key=lambda entry: entry.file != BUILT_IN):
            name = getattr(entry.value, "name", None)
            if name and (first := seen.setdefault(plain(name), entry)) is not entry:
                clashes.setdefault((entry.file, first.file), []).append(entry)
        for (file, other), again in clashes.items():
            if len(again) > _A_COPY and file != other:
                advice = "set extend = false" if other == BUILT_IN else "is one a stray copy?"
                raise PackError([f"{file}: it repeats {len(again)} entries of {other}: {advice}"])
            for entry in again:
                advice = f': to alter it, write change = "{entry.value.name}"' * (other == BUILT_IN)
                self._proof(entry).fault("name", f"is taken by an entry in {other}{advice}")

    def _check_whole(self, pack: PackSpec, places: dict[int, Entry]) -> None:
        """As far as its parts are sound: the others are left out, or are None."""
        flaws = [Flaw(key, [], "", problem) for key, problem in pack.problems()]
        for key, specs, field, problem in (*flaws, *pack.flaws()):
            if entries := [places[id(spec)] for spec in reversed(specs)]:
                entry = min(entries, key=lambda entry: entry.file == BUILT_IN)
                self._report(entry.file, entry.label, field, problem)
            elif self._whole and key not in self._unsound:
                files = dict.fromkeys(entry.file for entry in self._given.get(key, ()))
                self._report(", ".join(files) or self._name, key, field, problem)
