"""A content pack: its schema, its checks, and the built-in one in `content/`."""

from __future__ import annotations

from collections import Counter
from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import Field

from core.cities import effects, terms
from core.cities.board_specs import BoardSpec
from core.cities.components import Ability, Card, Components, Contract, Metropolis, Slot
from core.cities.effect_specs import (
    EffectSpec,
    GainSpec,
    NeedsSpec,
    PieceWords,
    Price,
    TradeSpec,
    needs_of,
    payout,
    pieces_of,
    structures_of,
    tree,
)
from core.cities.effects import Effect
from core.cities.moves import MOST_CARDS
from core.cities.terms import Cause, Colour, Kind, Occasion, Source
from core.packs import Name, Spec, Times, built_in_data, entry

Number = Annotated[int, Field(ge=1, le=9999)]


class TriggerSpec(Spec):
    when: Occasion
    piece: PieceWords | None = None
    colour: Colour | None = None
    then: EffectSpec

    def compile(self) -> tuple[Effect, Ability]:
        if (self.piece is not None) != (self.when in (Occasion.BUILD, Occasion.UPGRADE)):
            raise ValueError("'piece' goes with when = 'build' or 'upgrade'")
        if (self.colour is not None) != (self.when is Occasion.SLOT):
            raise ValueError("'colour' goes with when = 'slot'")
        read = structures_of if self.when is Occasion.UPGRADE else pieces_of
        pieces = read(self.piece) if self.piece else ()
        return tree(self.then), Ability(self.when, pieces, self.colour)


class DiscountSpec(Spec):
    discount: Price
    piece: PieceWords

    def compile(self) -> tuple[Effect, Ability]:
        return Effect(), Ability(pieces=pieces_of(self.piece), discount=self.discount.goods())


class HandSpec(Spec):
    hand: Times

    def compile(self) -> tuple[Effect, Ability]:
        return Effect(), Ability(hand=self.hand)


class CardSpec(Spec):
    """A card and its copies, one for each number. The key of its effect gives its kind."""

    numbers: list[Number] = Field(min_length=1)
    name: Name
    colour: Colour
    instant: EffectSpec | None = None
    permanent: TriggerSpec | DiscountSpec | HandSpec | None = None
    action: EffectSpec | None = None
    production: EffectSpec | None = None
    scoring: EffectSpec | None = None

    def compile(self) -> tuple[Kind, Effect, Ability]:
        kinds = [kind for kind in Kind if getattr(self, kind) is not None]
        if len(kinds) != 1:
            raise ValueError(f"a card needs exactly one of: {', '.join(Kind)}")
        if self.permanent:
            return Kind.PERMANENT, *self.permanent.compile()
        if isinstance(self.scoring, TradeSpec):
            return Kind.SCORING, _conversion(self.scoring), Ability()
        read = payout if self.production or self.scoring else tree
        return kinds[0], read(getattr(self, kinds[0])), Ability()


def _conversion(spec: TradeSpec) -> Effect:
    trade = tree(spec)
    assert isinstance(trade, effects.Trade)
    if trade.reward.cards or trade.reward.steps or any(trade.reward.goods[: terms.POINTS]):
        raise ValueError("an end-scoring card can only convert into points")
    return trade


class SpecialSpec(CardSpec):
    cost: int = Field(ge=1, le=terms.TOP_SPECIAL_COST)


class AssistantSpec(Spec):
    name: Name
    action: EffectSpec


class SlotSpec(Spec):
    colour: Colour
    action: EffectSpec
    large_side_only: bool = False


class BlueSpec(Spec):
    name: Name
    connect: EffectSpec | None = None
    production: EffectSpec | None = None

    def compile(self, cause: Cause) -> Metropolis:
        if not self.connect and not self.production:
            raise ValueError("a blue metropolis needs 'connect' or 'production'")
        connect = tree(self.connect) if self.connect else None
        production = payout(self.production) if self.production else None
        return Metropolis(cause, self.name, connect, production, None, solo=True)


class BrownSpec(Spec):
    name: Name
    scoring: EffectSpec
    solo: bool = True

    def compile(self, cause: Cause) -> Metropolis:
        return Metropolis(cause, self.name, None, None, payout(self.scoring), self.solo)


class ContractSpec(Spec):
    name: Name
    have: NeedsSpec
    reward: EffectSpec


class Pack(Spec):
    """Everything that is content. The least counts are what a four-player game lays out."""

    assistant: AssistantSpec
    era1: list[CardSpec]
    era2: list[CardSpec]
    era3: list[CardSpec]
    special: list[SpecialSpec]
    slot: list[SlotSpec]
    open_slot: EffectSpec
    blue: list[BlueSpec] = Field(min_length=8)
    brown: list[BrownSpec] = Field(min_length=4)
    contract: list[ContractSpec] = Field(min_length=terms.CONTRACTS)
    tunnels: list[str]
    board: list[BoardSpec] = Field(min_length=4)

    def compile(self) -> Components:
        self._check_playable()
        metropolises: list[Metropolis] = []
        tiles: list[BlueSpec | BrownSpec] = [*self.blue, *self.brown]
        for tile in tiles:
            with entry(tile.name):
                metropolises.append(tile.compile(Cause(Source.METROPOLIS, len(metropolises))))
        contracts: list[Contract] = []
        for goal in self.contract:
            with entry(goal.name):
                cause = Cause(Source.CONTRACT, len(contracts))
                contracts.append(Contract(cause, goal.name, needs_of(goal.have), tree(goal.reward)))
        boards = []
        for board in self.board:
            with entry(board.name):
                boards.append(board.compile(self.tunnels))
        source = self.model_dump_json(exclude_defaults=True)
        return Components(source, self._cards(), self._slots(), metropolises, contracts, boards)

    def _check_playable(self) -> None:
        """Refuse a pack with which a game could be left with no move."""
        dealt = 4 * terms.OPENING_HAND
        if sum(len(spec.numbers) for spec in self.era1) < dealt:
            raise ValueError(f"era1 needs at least {dealt} cards, for the opening hands")
        decks = [*self.era1, *self.era2, *self.era3, *self.special]
        if sum(len(spec.numbers) for spec in decks) > MOST_CARDS:
            raise ValueError(f"a pack can have at most {MOST_CARDS} cards")
        if not any(tile.solo for tile in self.brown):
            raise ValueError("a solo game needs a brown metropolis without solo = false")
        if all(slot.large_side_only for slot in self.slot):
            raise ValueError("at least one slot must be on both sides of the main board")
        if not isinstance(self.open_slot, GainSpec) or self.open_slot.per:
            raise ValueError("open_slot must be a plain gain, so that it can always be used")

    def _cards(self) -> list[Card]:
        name, action = self.assistant.name, tree(self.assistant.action)
        cards = [Card(Cause(Source.CARD, 0), 0, name, None, Kind.ACTION, action, Ability())]
        for era, specs in ((1, self.era1), (2, self.era2), (3, self.era3), (0, self.special)):
            for spec in specs:
                with entry(spec.name):
                    does = spec.compile()
                cost = spec.cost if isinstance(spec, SpecialSpec) else 0
                for number in spec.numbers:
                    cause = Cause(Source.CARD, len(cards))
                    cards.append(Card(cause, number, spec.name, spec.colour, *does, era, cost))
        number, uses = Counter(card.number for card in cards).most_common(1)[0]
        if uses > 1:
            raise ValueError(f"two cards have the number {number}")
        return cards

    def _slots(self) -> list[Slot]:
        slots: list[Slot] = []
        for colour in Colour:
            for place, spec in enumerate((s for s in self.slot if s.colour is colour), start=1):
                name, cause = f"{colour} {place}", Cause(Source.SLOT, len(slots))
                with entry(name):
                    slots.append(Slot(cause, name, colour, tree(spec.action), spec.large_side_only))
        cause = Cause(Source.SLOT, len(slots))
        return [*slots, Slot(cause, "the open slot", None, tree(self.open_slot), False)]


def read_pack(data: dict[str, Any]) -> Components:
    """The components that a pack describes; a `ValueError` names what is wrong with it."""
    with entry():
        return Pack.model_validate(data).compile()


@lru_cache(maxsize=8)
def from_source(source: str) -> Components:
    """The components of a save. Memoised, since bots load a game for every decision."""
    return Pack.model_validate_json(source).compile()


@cache
def built_in() -> Components:
    return read_pack(built_in_data("cities"))
