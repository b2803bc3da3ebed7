"""Finds cards and slots that would set themselves or each other off."""

from collections.abc import Sequence

from core.cities.pack.amounts import Trigger, pieces_of
from core.cities.pack.cards import CardSpec, SlotSpec
from core.cities.pack.effects import BorrowSpec
from core.cities.pack.permanents import TriggerSpec


def _awaited(permanent: TriggerSpec) -> list[Trigger]:
    pieces = pieces_of(permanent.piece) if permanent.piece else [None]
    return [(permanent.when, piece) for piece in pieces]


def _caused(permanent: TriggerSpec) -> list[Trigger]:
    return [trigger for node in permanent.then.nodes() for trigger in node.triggers()]


def _loops(edges: list[tuple[object, object]]) -> list[list[int]]:
    """The entries, by index, in each strongly connected component of more than one node."""
    import networkx as nx  # a pack from a host or a save is not checked, and this is large

    parts = nx.strongly_connected_components(nx.DiGraph(edges))
    return sorted(sorted(n for n in part if isinstance(n, int)) for part in parts if len(part) > 1)


def among_cards(cards: Sequence[CardSpec]) -> list[list[CardSpec]]:
    """A card that waits for the nth of something soon stops reacting, and so is in no loop."""
    edges: list[tuple[object, object]] = []
    for index, card in enumerate(cards):
        if isinstance(card.permanent, TriggerSpec) and not card.permanent.nth:
            edges += [(trigger, index) for trigger in _awaited(card.permanent)]
            edges += [(index, trigger) for trigger in _caused(card.permanent)]
    return [[cards[index] for index in loop] for loop in _loops(edges)]


def among_slots(slots: Sequence[SlotSpec]) -> list[list[SlotSpec]]:
    """The groups of slots that can borrow each other. A slot is never offered to itself."""
    edges: list[tuple[object, object]] = []
    for index, slot in enumerate(slots):
        edges += [(slot.colour.value, index), ("any", index)]
        edges += [(index, n.borrow) for n in slot.action.nodes() if isinstance(n, BorrowSpec)]
    return [[slots[index] for index in loop] for loop in _loops(edges) if len(loop) > 1]
