"""A content pack: its schema, its checks, and the built-in one in `content/`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, ClassVar, Final, TypeVar

from core.packs import Flaw, PackSpec, Problems, Table, built_in_data, entry, too_few
from core.undermined import terms, wording
from core.undermined.card_specs import EventSpec, ItemSpec, PerilSpec, RockSpec, TreasureSpec
from core.undermined.components import Components, Rock, Treasure
from core.undermined.terms import MOST_PLAYERS, ItemKind

T = TypeVar("T")

MOST_CARDS: Final = 4000  # a move has twelve bits for one
# What the largest table lays out, and finds enough for each player to turn one up.
_LEAST: Final = {
    "item": (terms.SHOP_PLACES, "items, to fill the shop"),
    "event": (MOST_PLAYERS * terms.STARTING_EVENTS + 1, "Events, for the opening hands"),
    "white": (2, "rocks"),
    "treasure": (MOST_PLAYERS, "treasures"),
}


class Pack(PackSpec):
    ADVICE: ClassVar = {"rock": "try white or gold"}

    starting: list[ItemSpec]
    item: list[ItemSpec]
    white: list[RockSpec]
    gold: list[RockSpec]
    treasure: list[TreasureSpec]
    peril: list[PerilSpec]
    event: list[EventSpec]

    @classmethod
    def identify(cls, section: str, entries: Sequence[Table]) -> list[str]:
        if section not in ("white", "gold"):
            return super().identify(section, entries)
        rocks = [
            Rock(r["hardness"], r.get("dollars", 0), r.get("reveals", 0), False) for r in entries
        ]
        return [f"{rock.hardness} for {wording.reward_text(rock)}" for rock in rocks]

    @classmethod
    def changed(cls, section: str, old: Table, new: Table) -> Table:
        """An Event that gets effects loses what was ongoing, and the other way round."""
        lost = (
            {"ongoing", "until_doubles"}
            if "effects" in new
            else {"effects"}
            if "ongoing" in new
            else set()
        )
        return {key: value for key, value in old.items() if key not in lost} | new

    def problems(self) -> Problems:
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

    def flaws(self) -> Iterator[Flaw]:
        for section, (least, what) in _LEAST.items():
            count = sum(card.copies for card in getattr(self, section))
            yield from (
                Flaw(section, [], "", problem)
                for _, problem in too_few(section, count, least, what)
            )
        for item in (item for item in self.starting if item.copies > 1):
            yield Flaw("", [item], "copies", "each player gets one of a starting item")
        softest = min((rock.hardness for rock in self.white if rock.reveals), default=0)
        for axe in self.starting[:1]:
            if softest > (best := (terms.DICE + axe.dice) * terms.SIDES + axe.bonus):
                problem = f"each rock with a find is harder than {best}, the best first roll"
                yield Flaw("white", [], "hardness", f"{problem}: a game might never end")

    def compile(self) -> Components:
        self.check()
        box = Components(self.source())

        def add(deck: dict[int, T], card: T, name: str, copies: int = 1) -> list[int]:
            numbers = list(range(len(box.names), len(box.names) + copies))
            deck.update(dict.fromkeys(numbers, card))
            box.names += [name] * copies
            if len(box.names) > MOST_CARDS:
                raise ValueError(f"a pack holds at most {MOST_CARDS} cards")
            return numbers

        kits = []
        for place, item in enumerate(self.starting):
            with entry(item.name):
                kits.append(add(box.items, item.compile(place == 0), item.name, MOST_PLAYERS))
        box.kits = list(zip(*kits, strict=True))
        for item in self.item:
            with entry(item.name):
                box.stock += add(box.items, item.compile(), item.name, item.copies)
        for gold, rocks in ((False, self.white), (True, self.gold)):
            for rock in rocks:
                card = Rock(rock.hardness, rock.dollars, rock.reveals, gold)
                add(box.rocks, card, f"rock {rock.hardness}", rock.copies)
        for find in self.treasure:
            add(box.treasures, Treasure(find.name, find.points, find.value), find.name, find.copies)
        for peril in self.peril:
            with entry(peril.name):
                add(box.perils, peril.compile(), peril.name, peril.copies)
        for event in self.event:
            with entry(event.name):
                add(box.events, event.compile(), event.name, event.copies)
        return box


def read_pack(data: dict[str, Any]) -> Components:
    """The components that a pack describes; a `ValueError` names what is wrong with it."""
    with entry():
        return Pack.model_validate(data).compile()


@lru_cache(maxsize=8)
def from_source(source: str | None) -> Components:
    """Those of a save, or the built-in ones. Memoised: bots load a game for every decision."""
    return built_in() if source is None else Pack.model_validate_json(source).compile()


@cache
def built_in() -> Components:
    return read_pack(built_in_data("undermined"))
