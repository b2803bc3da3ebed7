"""Cards, slots, tiles and boards, as the plain objects that the engine uses."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from core.cities.model.board import Board
from core.cities.model.effects import Effect, Needs
from core.cities.model.terms import (
    NOTHING,
    TOP_SPECIAL_COST,
    Cause,
    Colour,
    Goods,
    Kind,
    Occasion,
    Piece,
)

ASSISTANT: Final = 0  # the index of the Personal Assistant among the cards
OPEN_SLOT_NAME: Final = "the open slot"


@dataclass(frozen=True, slots=True, eq=False)
class Ability:
    """What a permanent card does: a trigger for the card's effect, a discount or a larger hand."""

    occasion: Occasion | None = None
    pieces: tuple[Piece, ...] = ()
    colour: Colour | None = None
    discount: Goods = NOTHING
    hand: int = 0
    slot: str = ""  # the name of the one slot that sets it off
    good: int = 0  # what a slot must give
    position: int = 0  # on the track, that must be reached
    nth_at_city: int = 0  # if set, only the nth of its pieces at a connected city sets it off
    nth_in_turn: int = 0  # if set, only the nth occasion in a turn does


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One physical card. Specials have a cost and no era; assistants have neither."""

    cause: Cause
    number: int
    name: str
    colour: Colour | None
    kind: Kind
    effect: Effect
    ability: Ability
    era: int = 0
    cost: int = 0
    flavour: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Slot:
    """An action slot. The always-available one has no colour."""

    cause: Cause
    name: str
    colour: Colour | None
    effect: Effect
    large_side_only: bool = False
    small_side_only: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Metropolis:
    """A blue tile, which acts on connection or in production, or a brown one, which scores."""

    cause: Cause
    name: str
    connect: Effect | None
    production: Effect | None
    scoring: Effect | None
    solo: bool
    flavour: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Contract:
    cause: Cause
    name: str
    needs: Needs
    reward: Effect
    flavour: str = ""


class Components:
    """A whole content pack. A game's state refers to its entries by index."""

    def __init__(
        self,
        source: str,
        cards: list[Card],
        slots: list[Slot],
        metropolises: list[Metropolis],
        contracts: list[Contract],
        boards: list[tuple[Board, Board]],
    ) -> None:
        self.source = source  # the pack as JSON, which every save carries
        self.cards = tuple(cards)
        self.slots = tuple(slots)
        self.metropolises = tuple(metropolises)
        self.contracts = tuple(contracts)
        self.boards = tuple(boards)  # each a basic and an advanced side

        self.eras = tuple(
            tuple(i for i, card in enumerate(cards) if card.era == era) for era in (1, 2, 3)
        )
        costs = [card.cost for card in cards]
        self.top_specials = tuple(i for i, cost in enumerate(costs) if cost == TOP_SPECIAL_COST)
        self.deck_specials = tuple(i for i, cost in enumerate(costs) if 0 < cost < TOP_SPECIAL_COST)
        self.assistants = tuple(i for i, card in enumerate(cards) if card.colour is None)
        self.draft = self.assistants[1:]  # all but the Personal Assistant
        self.open_slot = len(slots) - 1  # the always-available one
        coloured = range(self.open_slot)
        self._large_side = tuple(i for i in coloured if not slots[i].small_side_only)
        self._small_side = tuple(i for i in coloured if not slots[i].large_side_only)

    def side(self, players: int) -> tuple[int, ...]:
        """The coloured slots in play, clockwise."""
        return self._large_side if players > 2 else self._small_side
