"""A content pack: its schema, its checks, and the built-in one in `content/`."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar, Final

from pydantic import Field

from core.cities.model import terms
from core.cities.model.components import (
    OPEN_SLOT_NAME,
    Card,
    Components,
    Contract,
    Metropolis,
    Slot,
)
from core.cities.model.moves import MAX_CARDS
from core.cities.model.terms import Cause, Colour, Kind, Source
from core.cities.pack import boards, later_names, loop_check
from core.cities.pack.boards import BoardSpec
from core.cities.pack.cards import (
    AssistantSpec,
    BlueSpec,
    BrownSpec,
    CardSpec,
    ContractSpec,
    SlotSpec,
    SpecialSpec,
)
from core.cities.pack.effects import EffectSpec, GainSpec, tree
from core.cities.pack.permanents import TriggerSpec
from core.packs.loader import PackLoader
from core.packs.schema import PackProblem, PackSpec, Problems, TomlTable, errors_named, too_few
from core.text import lenient_toml
from core.text.english import listed

_PLAYERS: Final = 4  # a pack must have enough of everything for this many
_MAX_SLOTS: Final = 9  # of a colour, so that each has a key

_DECKS: Final = ("era1", "era2", "era3", "special")


class CitiesPack(PackSpec):
    ADVICE: ClassVar = {
        "metropolis": "try blue or brown",
        "card": "try era1, era2, era3 or special",
    }
    LATER_NAMES: ClassVar = later_names.LATER_NAMES

    assistant: AssistantSpec
    era1: list[CardSpec]
    era2: list[CardSpec]
    era3: list[CardSpec]
    special: list[SpecialSpec]
    slot: list[SlotSpec]
    open_slot: EffectSpec
    blue: list[BlueSpec]
    brown: list[BrownSpec]
    contract: list[ContractSpec]
    tunnels: list[str]
    board: list[BoardSpec]
    draft: list[AssistantSpec] = Field(default_factory=list)

    @classmethod
    def identify(cls, section: str, entries: Sequence[TomlTable]) -> list[str]:
        if section != "slot":
            return super().identify(section, entries)
        colours = [slot["colour"] for slot in entries]
        return [f"{colour} {colours[: n + 1].count(colour)}" for n, colour in enumerate(colours)]

    @classmethod
    def changed(cls, section: str, old: TomlTable, new: TomlTable) -> TomlTable:
        """A card's new effect takes the place of one of any kind. A board keeps its other sites."""
        if section == "board":
            return (
                old
                | new
                | {
                    side: boards.merged(old[side], new[side])
                    for side in ("basic", "advanced")
                    if isinstance(new.get(side), dict)
                }
            )
        for rivals in (set(Kind), {"numbers", "copies"}) if section in _DECKS else ():
            old = {
                key: value
                for key, value in old.items()
                if not (key in rivals and rivals & new.keys())
            }
        return old | new

    def _decks(self) -> list[CardSpec]:
        return [*self.era1, *self.era2, *self.era3, *self.special]

    def engine_errors(self) -> Problems:
        dealt = _PLAYERS * terms.OPENING_HAND
        for era in ("era1", "era2", "era3"):
            yield from too_few(era, sum(card.count for card in getattr(self, era)), dealt, "cards")
        yield from too_few("blue", len(self.blue), 2 * _PLAYERS, "blue metropolises")
        yield from too_few("brown", len(self.brown), _PLAYERS, "brown metropolises")
        yield from too_few("contract", len(self.contract), terms.CONTRACTS, "contracts")
        yield from too_few("board", len(self.board), _PLAYERS, "player boards")
        if sum(card.count for card in self._decks()) + len(self.draft) > MAX_CARDS:
            yield "era1", f"a pack can have at most {MAX_CARDS} cards"
        if self.brown and not any(tile.solo for tile in self.brown):
            yield "brown", "a solo game needs a brown metropolis without solo = false"
        if all(s.large_side_only for s in self.slot) or all(s.small_side_only for s in self.slot):
            yield "slot", "at least one slot must be on each side of the main board"
        if not isinstance(self.open_slot, GainSpec) or self.open_slot.per:
            yield "open_slot", "open_slot must be a plain gain, so that it can always be used"

    def pack_lint(self) -> Iterator[PackProblem]:
        owners: dict[int, CardSpec] = {}
        for card, number in ((each, n) for each in self._decks() for n in each.numbers or ()):
            if first := owners.get(number):
                problem = f"{number} is the number of both {first.name!r} and {card.name!r}"
                yield PackProblem("", [first, card], "numbers", problem)
            owners[number] = card
        for cards in loop_check.among_cards(self._decks()):
            names = listed([repr(card.name) for card in cards[-6:]])
            problem = f"{names} set each other off" if cards[1:] else "it sets itself off"
            yield PackProblem("", cards, "permanent", f"the effect loops: {problem}")
        yield from self._unknown_slots()
        for slots in loop_check.among_slots(self.slot):
            problem = f"the effect loops: {len(slots)} slots can borrow each other"
            yield PackProblem("", slots, "action", problem)
        for colour, count in Counter(slot.colour for slot in self.slot).items():
            if count > _MAX_SLOTS:
                yield PackProblem(
                    "slot", [], "", f"there can be at most {_MAX_SLOTS} {colour} slots"
                )
        usual = [] if self.tunnels is None else list(boards.tunnel_problems(self.tunnels))
        yield from (PackProblem("tunnels", [], "", problem) for problem in usual)
        for board in self.board:
            tunnels = board.tunnels or (self.tunnels if not usual else None)
            for field, problem in board.misplaced(tunnels) if tunnels else ():
                yield PackProblem("", [board], field, problem)

    def _unknown_slots(self) -> Iterator[PackProblem]:
        names = [name for name, _ in self._named_slots()]
        for card in self._decks():
            named = card.permanent.slot_name() if isinstance(card.permanent, TriggerSpec) else ""
            if named and named not in (*names, OPEN_SLOT_NAME):
                advice = lenient_toml.nearest(named, [*names, "open"])
                yield PackProblem("", [card], "permanent.slot", f"there is no {named!r}: {advice}")

    def compile(self, with_boards: bool = True) -> Components:
        """The card browser does without the boards, whose check would load networkx."""
        self.check()
        metropolises: list[Metropolis] = []
        tiles: list[BlueSpec | BrownSpec] = [*self.blue, *self.brown]
        for tile in tiles:
            with errors_named(tile.name):
                metropolises.append(tile.compile(Cause(Source.METROPOLIS, len(metropolises))))
        contracts: list[Contract] = []
        for goal in self.contract:
            with errors_named(goal.name):
                contracts.append(goal.compile(Cause(Source.CONTRACT, len(contracts))))
        boards = []
        for board in self.board if with_boards else ():
            with errors_named(board.name):
                boards.append(board.compile(self.tunnels))
        return Components(
            self.source(), self._cards(), self._slots(), metropolises, contracts, boards
        )

    def _cards(self) -> list[Card]:
        cards = [self.assistant.compile(Cause(Source.CARD, 0), 0)]
        taken = Counter(number for card in self._decks() for number in card.numbers or ())
        for number in (number for number, uses in taken.items() if uses > 1):
            raise ValueError(f"two cards have the number {number}")
        free = (number for number in itertools.count(1) if number not in taken)
        for era, specs in ((1, self.era1), (2, self.era2), (3, self.era3), (0, self.special)):
            for spec in specs:
                with errors_named(spec.name):
                    does = spec.compile()
                cost = spec.cost if isinstance(spec, SpecialSpec) else 0
                for number in spec.numbers or itertools.islice(free, spec.count):
                    cause = Cause(Source.CARD, len(cards))
                    cards.append(
                        Card(cause, number, spec.name, spec.colour, *does, era, cost, spec.flavour)
                    )
        for assistant in self.draft:
            with errors_named(assistant.name):
                cards.append(assistant.compile(Cause(Source.CARD, len(cards)), next(free)))
        return cards

    def _named_slots(self) -> list[tuple[str, SlotSpec]]:
        """Clockwise."""
        return [
            (f"{colour} {place}", spec)
            for colour in Colour
            for place, spec in enumerate((s for s in self.slot if s.colour is colour), start=1)
        ]

    def _slots(self) -> list[Slot]:
        slots: list[Slot] = []
        for name, spec in self._named_slots():
            with errors_named(name):
                slots.append(spec.compile(Cause(Source.SLOT, len(slots)), name))
        cause = Cause(Source.SLOT, len(slots))
        return [*slots, Slot(cause, OPEN_SLOT_NAME, None, tree(self.open_slot))]


PACKS: Final = PackLoader("cities", CitiesPack)
