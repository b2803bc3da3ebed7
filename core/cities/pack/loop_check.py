"""Finds cards and slots that would set themselves or each other off."""

from collections.abc import Iterator, Sequence

import networkx as nx

from core.cities.model.terms import Occasion, Piece
from core.cities.pack.cards import CardSpec, SlotSpec, TriggerSpec
from core.cities.pack.effects import (
    BorrowSpec,
    BuildSpec,
    GainSpec,
    TradeSpec,
    UpgradeSpec,
    pieces_of,
)

Happening = tuple[Occasion, Piece | None]


def _heard(trigger: TriggerSpec) -> list[Happening]:
    return [
        (trigger.when, piece) for piece in (pieces_of(trigger.piece) if trigger.piece else [None])
    ]


def _caused(trigger: TriggerSpec) -> Iterator[Happening]:
    for node in trigger.then.nodes():
        match node:
            case GainSpec(gain=reward) | TradeSpec(get=reward) if reward.steps:
                yield Occasion.ADVANCE, None
            case BuildSpec(build=words, upgraded=upgraded):
                occasions = [Occasion.BUILD, Occasion.UPGRADE] if upgraded else [Occasion.BUILD]
                yield from ((each, piece) for each in occasions for piece in pieces_of(words))
            case UpgradeSpec(upgrade=words):
                yield from ((Occasion.UPGRADE, piece) for piece in pieces_of(words))


def _loops(edges: list[tuple[object, object]]) -> list[list[int]]:
    """The numbered nodes of each part in which everything leads to everything else."""
    parts = nx.strongly_connected_components(nx.DiGraph(edges))
    return sorted(sorted(n for n in part if isinstance(n, int)) for part in parts if len(part) > 1)


def among_cards(cards: Sequence[CardSpec]) -> list[list[CardSpec]]:
    edges: list[tuple[object, object]] = []
    for index, card in enumerate(cards):
        if isinstance(card.permanent, TriggerSpec):
            edges += [(happening, index) for happening in _heard(card.permanent)]
            edges += [(index, happening) for happening in _caused(card.permanent)]
    return [[cards[index] for index in loop] for loop in _loops(edges)]


def among_slots(slots: Sequence[SlotSpec]) -> list[list[SlotSpec]]:
    """A slot alone is no loop: it is never offered to itself."""
    edges: list[tuple[object, object]] = []
    for index, slot in enumerate(slots):
        edges += [(slot.colour.value, index), ("any", index)]
        edges += [(index, n.borrow) for n in slot.action.nodes() if isinstance(n, BorrowSpec)]
    return [[slots[index] for index in loop] for loop in _loops(edges) if len(loop) > 1]
