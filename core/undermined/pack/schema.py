"""A content pack: its schema, its checks, and the built-in one in `content/`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import ClassVar, Final, TypeVar

from core.packs.loader import PackLoader
from core.packs.schema import PackProblem, PackSpec, Problems, TomlTable, errors_named, too_few
from core.text.lenient_toml import unquoted
from core.text.marks import plain
from core.undermined.model import terms
from core.undermined.model.components import Components, Rock, Treasure
from core.undermined.model.terms import MAX_PLAYERS, ItemKind, Trait
from core.undermined.pack.cards import EventSpec, ItemSpec, PerilSpec, RockSpec, TreasureSpec
from core.undermined.text import card_text

T = TypeVar("T")

MAX_CARDS: Final = 4000  # a move has twelve bits for one
# The least number of each kind of card: what the largest table needs.
_LEAST: Final = {
    "item": (terms.SHOP_PLACES, "items, to fill the shop"),
    "event": (MAX_PLAYERS * terms.STARTING_EVENTS + 1, "Events, for the opening hands"),
    "white": (2, "rocks"),
    "treasure": (MAX_PLAYERS, "treasures"),
}


class UnderminedPack(PackSpec):
    ADVICE: ClassVar = {"rock": "try white or gold"}

    starting: list[ItemSpec]
    item: list[ItemSpec]
    white: list[RockSpec]
    gold: list[RockSpec]
    treasure: list[TreasureSpec]
    peril: list[PerilSpec]
    event: list[EventSpec]

    @classmethod
    def identify(cls, section: str, entries: Sequence[TomlTable]) -> list[str]:
        if section not in ("white", "gold"):
            return super().identify(section, entries)
        rocks = [
            Rock(
                unquoted(r["hardness"]),
                unquoted(r.get("dollars", 0)),
                unquoted(r.get("reveals", 0)),
                False,
            )
            for r in entries
        ]
        return [f"{rock.hardness} for {plain(card_text.reward_text(rock))}" for rock in rocks]

    @classmethod
    def changed(cls, section: str, old: TomlTable, new: TomlTable) -> TomlTable:
        """An Event that gets effects loses what was ongoing, and the other way round."""
        lost = (
            {"ongoing", "until_doubles"}
            if "effects" in new
            else {"effects"}
            if "ongoing" in new
            else set()
        )
        return {key: value for key, value in old.items() if key not in lost} | new

    def engine_errors(self) -> Problems:
        if not 1 <= len(self.starting) <= terms.ITEM_LIMIT:
            yield "starting", f"there must be 1 to {terms.ITEM_LIMIT} starting items"
        for axe in self.starting[:1]:
            if axe.kind is not ItemKind.TOOL or axe.uses or axe.fee:
                yield (
                    "starting",
                    f"{axe.name}: the first starting item must be a tool with no uses and no fee",
                )
        if not any(rock.reveals for rock in self.white):
            yield "white", "no white rock reveals a card, so a game might never end"
        if not self.treasure:
            yield "treasure", "there is no treasure"

    def pack_lint(self) -> Iterator[PackProblem]:
        for section, (least, what) in _LEAST.items():
            count = sum(card.copies for card in getattr(self, section))
            yield from (
                PackProblem(section, [], "", problem)
                for _, problem in too_few(section, count, least, what)
            )
        for item in (item for item in self.starting if item.copies > 1):
            yield PackProblem("", [item], "copies", "each player gets one of a starting item")
        softest = min((rock.hardness for rock in self.white if rock.reveals), default=0)
        for axe in self.starting[:1]:
            if softest > (best := (terms.DICE + axe.dice) * terms.SIDES + axe.bonus):
                problem = f"each rock with a find is harder than {best}, the best first roll"
                yield PackProblem("white", [], "hardness", f"{problem}: a game might never end")
        best = self._best_roll()
        for rock in (rock for rock in (*self.white, *self.gold) if rock.hardness > best):
            problem = (
                f"{rock.hardness} is more than {best}, the best roll with any items and one helper:"
                " the rock could never be mined"
            )
            yield PackProblem("", [rock], "hardness", problem)

    def _best_roll(self) -> int:
        """The highest total that a player at the smallest table can reach without an Event."""
        items = [item for item in (*self.starting, *self.item) for _ in range(item.copies)]
        room = terms.ITEM_LIMIT + sum(max(0, item.traits.get(Trait.SLOTS, 0)) for item in items)
        tool = max((item.dice * terms.SIDES + item.bonus for item in items), default=0)
        boosts = [
            max(0, item.traits.get(Trait.BONUS, 0)) + max(0, item.traits.get(Trait.BLAST, 0))
            for item in items
        ]
        helper = terms.SIDES
        return terms.DICE * terms.SIDES + tool + sum(nlargest(room - 1, boosts)) + helper

    def compile(self) -> Components:
        self.check()
        components = Components(self.source())

        def add(deck: dict[int, T], card: T, name: str, flavour: str, copies: int) -> list[int]:
            numbers = list(range(len(components.names), len(components.names) + copies))
            deck.update(dict.fromkeys(numbers, card))
            components.names += [name] * copies
            components.flavours += [flavour] * copies
            if len(components.names) > MAX_CARDS:
                raise ValueError(f"a pack holds at most {MAX_CARDS} cards")
            return numbers

        kits = []
        for place, item in enumerate(self.starting):
            with errors_named(item.name):
                kits.append(
                    add(
                        components.items,
                        item.compile(place == 0),
                        item.name,
                        item.flavour,
                        MAX_PLAYERS,
                    )
                )
        components.kits = list(zip(*kits, strict=True))
        for item in self.item:
            with errors_named(item.name):
                components.stock += add(
                    components.items, item.compile(), item.name, item.flavour, item.copies
                )
        for gold, rocks in ((False, self.white), (True, self.gold)):
            for rock in rocks:
                card = Rock(rock.hardness, rock.dollars, rock.reveals, gold)
                add(components.rocks, card, f"rock {rock.hardness}", rock.flavour, rock.copies)
        for find in self.treasure:
            add(
                components.treasures,
                Treasure(find.name, find.points, find.value),
                find.name,
                find.flavour,
                find.copies,
            )
        for peril in self.peril:
            with errors_named(peril.name):
                add(components.perils, peril.compile(), peril.name, peril.flavour, peril.copies)
        for event in self.event:
            with errors_named(event.name):
                add(components.events, event.compile(), event.name, event.flavour, event.copies)
        return components


PACKS: Final = PackLoader("undermined", UnderminedPack)
