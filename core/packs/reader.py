"""Reads a user's pack: joins its files, and checks its parts and then the whole."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from functools import cache, partial
from importlib import resources
from pathlib import Path
from typing import Any, Final, NamedTuple, get_args

from core import catalog
from core.packs.challenges import MAX_CHALLENGES, Challenge, as_typed
from core.packs.files import Files, PackError, read_files
from core.packs.loader import built_in_data
from core.packs.schema import MAX_CARDS, Name, PackProblem, PackSpec, Spec, TomlTable
from core.packs.sections import BUILT_IN, TOO_MANY, Entry, Findings, Section, plain
from core.packs.validation import INVALID, fields_of, has_entries
from core.text import lenient_toml
from core.text.english import printable

FORMAT: Final = 1
_CHALLENGES: Final = "challenge"  # the section that no save carries
# More name clashes than this are reported as one mistake, so that they don't bury the others.
_STRAY_COPY_CLASHES: Final = 12


class Header(Spec):
    game: str = ""
    name: Name | None = None
    extend: bool = False
    format: int = FORMAT


class Twisted(NamedTuple):
    """A challenge, with the cards and boards that it is played on."""

    challenge: Challenge
    game: str
    # As for a pack. It takes a moment, so it is made when it is needed. It can raise `PackError`.
    source: Callable[[], str]


class LoadedPack(NamedTuple):
    """A validated content pack."""

    game: str
    name: str
    source: str  # as the JSON that a save carries
    notes: list[str]  # remarks on how it was read
    challenges: tuple[Twisted, ...] = ()


class OpenedPack(NamedTuple):
    """What a list shows of a pack. Its cards and its twists have yet to be checked."""

    game: str
    name: str
    challenges: tuple[Twisted, ...]
    load: Callable[[], LoadedPack]  # checks the cards, but no twist. It can raise `PackError`


class _Content(NamedTuple):
    tables: TomlTable  # as they were typed
    valid: dict[int, Any]  # by the `id` of a typed entry, so that a twist needn't validate it again
    source: str = ""


def read_pack(path: Path) -> LoadedPack:
    """Read and validate a pack and every twist. Raises a `PackError` that lists every problem."""
    return _load(path, read_files(path), check_twists=True)


def open_pack(path: Path) -> OpenedPack:
    """Read a pack's header and its challenges, which is quick. Raises `PackError`."""
    files = read_files(path)
    reader = _PackReader(path.resolve().name, files)
    header = reader.header()
    load = cache(partial(_load, path, files, check_twists=False))

    def base() -> _Content:
        fresh = _PackReader(path.resolve().name, files)
        return fresh.content(header, _built_in(header.game))

    challenges = reader.challenges(header.game, cache(base), check=False)
    return OpenedPack(header.game, _name(path, header), challenges, load)


def _load(path: Path, files: Files, check_twists: bool) -> LoadedPack:
    reader = _PackReader(path.resolve().name, files)
    header = reader.header()
    content = reader.content(header, _built_in(header.game))
    challenges = reader.challenges(header.game, lambda: content, check_twists)
    notes = files.notes + reader.findings.notes
    return LoadedPack(header.game, _name(path, header), content.source, notes, challenges)


def _name(path: Path, header: Header) -> str:
    place = path.resolve()
    return printable(header.name or (place.name if place.is_dir() else place.stem)[:40])


def _built_in(game: str) -> _Content:
    return _Content(built_in_data(game), {})


@cache
def built_in_challenges(game: str) -> tuple[Twisted, ...]:
    table = tomllib.loads((resources.files("core") / game / "challenges.toml").read_text("utf-8"))
    reader = _PackReader(BUILT_IN, Files({BUILT_IN: table}, [], []))
    return reader.challenges(game, partial(_built_in, game), check=False)


def _twisted(game: str, base: Callable[[], _Content], entry: Entry, twist: TomlTable) -> str:
    """A twist is read as a pack that extends the base."""
    place = f"{entry.file}: {entry.label}"
    reader = _PackReader(place, Files({place: twist}, [], []))
    source = reader.content(Header(game=game, extend=True), base()).source
    if problems := [
        f"{place}: {field}: {why}" for field, why in entry.value.problems_in(game, source)
    ]:
        raise PackError(problems)
    return source


class _PackReader:
    def __init__(self, name: str, files: Files) -> None:
        self.findings = Findings(list(files.problems))
        self._report, self._validator = self.findings.report, self.findings.validator
        self._name = name
        # If a file could not be read, what seems to be missing may be in it.
        self._all_files_read = not files.problems
        # The sections that lost an entry to a problem, so their counts can't be checked.
        self._incomplete_sections: set[str] = set()
        self._given: dict[str, list[Entry]] = {}  # by key, from each file that has it
        for file, table in files.tables.items():
            for key, value in self._validator(Entry(file, "", table)).keyed(table).items():
                self._given.setdefault(key, []).append(Entry(file, key, value))

    def _single(self, key: str) -> Entry:
        first, *again = self._given[key]
        for entry in (entry for entry in again if entry.value != first.value):
            self._report(entry.file, key, "", f"is given in {first.file} too")
        return first

    def header(self) -> Header:
        fields: TomlTable = {}
        for key in (key for key in Header.model_fields if key in self._given):
            entry = self._single(key)
            alone = self._validator(Entry(entry.file, "", None)).read({key: entry.value}, Header)
            if alone is INVALID:
                self._all_files_read = False
            elif alone.format != FORMAT:
                problem = f"is not {FORMAT}: the pack may need a newer version of Undercities"
                raise PackError([f"{entry.file}: format: {problem}"])
            else:
                fields[key] = getattr(alone, key)
        return Header(**fields | {"game": self._game(fields.get("game", ""))})

    def _game(self, word: str) -> str:
        """The game that the pack names.

        If it names none, the game is guessed from the sections, so that they can still be checked.
        """
        names = catalog.GAMES
        for name in names:
            if lenient_toml.keyword(word) in (
                name,
                lenient_toml.keyword(catalog.game_info(name).title),
            ):
                return name
        likely = max(names, key=lambda name: len(self._given.keys() & built_in_data(name).keys()))
        if word:
            problem = f"{word!r:.40} is unknown: {lenient_toml.nearest(word, names)}"
            self._report(self._given["game"][0].file, "game", "", problem)
        elif self._all_files_read:
            advice = f'write game = "{likely}" above the first heading, or name the whole folder'
            self._report(self._name, "game", "", f"is missing: {advice}")
        return likely

    def content(self, header: Header, base: _Content) -> _Content:
        schema = catalog.game_info(header.game).schema()
        sections, content = self._sections(schema, header, base.tables), TomlTable()
        tables, valid = TomlTable(), dict[int, Any]()
        entries = [entry for section in sections.values() for entry in section]
        if sum(entry.copies() for entry in entries if not entry.later) > MAX_CARDS:
            raise PackError([f"{self._name}: {TOO_MANY}"])
        for key, kind in fields_of(schema).items():
            each = get_args(kind)[0] if has_entries(kind) else kind
            typed = [entry.value for entry in sections[key]]
            tables[key] = typed if has_entries(kind) else typed[0]
            for entry in sections[key]:
                known = base.valid.get(id(entry.value)) if entry.file == BUILT_IN else None
                value = known or self._validator(entry).read(entry.value, each)
                valid[id(entry.value)] = value
                entry.value = value
            good = [entry.value for entry in sections[key] if entry.value is not INVALID]
            self._incomplete_sections |= {key} if len(good) < len(sections[key]) else set()
            content[key] = good if has_entries(kind) else next(iter(good), None)
            self._check_names(sections[key])
        pack = schema.model_construct(**content)
        self._check_whole(pack, {id(entry.value): entry for entry in entries})
        if self.findings.problems:
            raise PackError(self.findings.problems)
        return _Content(tables, valid, pack.source())

    def challenges(
        self, game: str, base: Callable[[], _Content], check: bool
    ) -> tuple[Twisted, ...]:
        """With `check`, each twist is read now, so that its problems show."""
        given = self._given.get(_CHALLENGES, [])
        entries = Section(PackSpec, _CHALLENGES, self.findings, {}).entries(given, [])
        if len(entries) > MAX_CHALLENGES:
            raise PackError([f"{self._name}: the pack has more than {MAX_CHALLENGES} challenges"])
        found = [self._challenge(entry, game, base, check) for entry in entries]
        self._check_names(entries)
        if self.findings.problems:
            raise PackError(self.findings.problems)
        return tuple(filter(None, found))

    def _challenge(
        self, entry: Entry, game: str, base: Callable[[], _Content], check: bool
    ) -> Twisted | None:
        validator, twist = self._validator(entry), entry.value.pop("twist", {})
        entry.value = validator.read(as_typed(entry.value), Challenge)
        if not isinstance(twist, dict) or _CHALLENGES in twist:
            validator.reject("twist", "must be a table of changes to the cards and boards")
        elif entry.value is not INVALID:
            source = cache(partial(_twisted, game, base, entry, twist))
            if check:
                try:
                    source()
                except PackError as error:
                    self.findings.problems += error.problems
            else:
                for field, problem in entry.value.problems_in(game, None):
                    validator.reject(field, problem)
            self.findings.notes.append(f"Adds {entry.label}")
            return Twisted(entry.value, game, source)
        return None

    def _sections(
        self, schema: type[PackSpec], header: Header, built_in: TomlTable
    ) -> dict[str, list[Entry]]:
        kinds, sections = fields_of(schema), {}
        known = [*kinds, *Header.model_fields, _CHALLENGES]
        listed = [key for key in kinds if has_entries(kinds[key])]
        section_of = {
            plain(name): key for key in listed for name in schema.identify(key, built_in[key])
        }
        self.findings.headers += [key for key in kinds if key not in listed]
        for entry in (e for key in self._given if key not in known for e in self._given[key]):
            advice = schema.ADVICE.get(entry.label) or lenient_toml.nearest(entry.label, known)
            self._report(entry.file, entry.label[:40], "", f"is no section: {advice}")
        required = [key for key in kinds if schema.model_fields[key].is_required()]
        missing = [key for key in required if key not in self._given and not header.extend]
        self._incomplete_sections.update(missing)
        if missing and self._all_files_read:
            advice = "add what is missing, or write extend = true to keep the built-in content"
            self._report(self._name, ", ".join(missing), "", f"not given: {advice}")
        for key, kind in kinds.items():
            before, given = len(self.findings.problems), self._given.get(key, [])
            if has_entries(kind):
                kept = built_in[key] if header.extend else []
                sections[key] = Section(schema, key, self.findings, section_of).entries(given, kept)
            else:
                sections[key] = [
                    self._single(key) if given else Entry(BUILT_IN, key, built_in[key])
                ]
            self._incomplete_sections |= {key} if len(self.findings.problems) > before else set()
        return sections

    def _check_names(self, entries: list[Entry]) -> None:
        seen: dict[str, Entry] = {}
        # By the file of the clash, and the file of the first entry.
        clashes: dict[tuple[str, str], list[Entry]] = {}
        for entry in sorted(entries, key=lambda entry: entry.file != BUILT_IN):
            name = getattr(entry.value, "name", None)
            if name and (first := seen.setdefault(plain(name), entry)) is not entry:
                clashes.setdefault((entry.file, first.file), []).append(entry)
        for (file, other), again in clashes.items():
            if len(again) > _STRAY_COPY_CLASHES and file != other:
                advice = "set extend = false" if other == BUILT_IN else "is one a stray copy?"
                raise PackError([f"{file}: it repeats {len(again)} entries of {other}: {advice}"])
            for entry in again:
                advice = (
                    f': to alter it, write change = "{entry.value.name}"'
                    if other == BUILT_IN
                    else ""
                )
                self._validator(entry).reject("name", f"is taken by an entry in {other}{advice}")

    def _check_whole(self, pack: PackSpec, places: dict[int, Entry]) -> None:
        """Check the pack as a whole. Its invalid entries have been left out, or are `None`."""
        pack_lint = [PackProblem(key, [], "", problem) for key, problem in pack.engine_errors()]
        for key, specs, field, problem in (*pack_lint, *pack.pack_lint()):
            if entries := [places[id(spec)] for spec in reversed(specs)]:
                entry = min(entries, key=lambda entry: entry.file == BUILT_IN)
                if not all(each.later for each in entries):  # such as a card for a removed slot
                    self._report(entry.file, entry.label, field, problem)
            elif self._all_files_read and key not in self._incomplete_sections:
                files = dict.fromkeys(entry.file for entry in self._given.get(key, ()))
                self._report(", ".join(files) or self._name, key, field, problem)
