"""What permanent cards do, as a content pack writes it."""

from __future__ import annotations

from typing import Annotated, Final, Literal

from pydantic import Field

from core.cities.model import terms
from core.cities.model.board import SITES_PER_CITY
from core.cities.model.components import OPEN_SLOT_NAME, Ability
from core.cities.model.effects import Effect
from core.cities.model.terms import BUILDINGS, Colour, Good, Occasion, Piece
from core.cities.pack.amounts import GoodWord, PieceWords, Price, pieces_of, upgrade_errors
from core.cities.pack.effects import EffectSpec, tree
from core.cities.pack.placement import turn_errors
from core.packs.schema import Name, Problems, Spec, Times
from core.text import lenient_toml

_ON_A_PIECE: Final = (Occasion.BUILD, Occasion.UPGRADE)
_ONCE_A_TURN: Final = (Occasion.MISMATCH, Occasion.REACH, Occasion.TURN)


class TriggerSpec(Spec):
    when: Occasion
    piece: PieceWords | None = None
    colour: Colour | None = None
    then: EffectSpec
    slot: Name | None = None
    resource: GoodWord | None = None
    space: Annotated[int, Field(ge=1, le=terms.TRACK_END)] | None = None
    nth: Times | None = None
    within: Literal["city", "turn"] = "city"

    def engine_errors(self) -> Problems:
        when = self.when
        if (self.piece is not None) != (when in _ON_A_PIECE) and when is not Occasion.PAIR:
            yield "piece", "'piece' goes with when = 'build' or 'upgrade', and they need it"
        if self.colour and self.slot:
            yield "slot", "a trigger has either 'colour' or 'slot'"
        elif bool(self.colour or self.slot) != (when is Occasion.SLOT):
            field = "slot" if self.slot else "colour"
            yield field, f"'{field}' goes with when = 'slot', which needs 'colour' or 'slot'"
        if (self.resource is not None) != (when is Occasion.SLOT_GIVES):
            yield "resource", "'resource' goes with when = 'slot-gives', which needs it"
        if (self.space is not None) != (when is Occasion.REACH):
            yield "space", "'space' goes with when = 'reach', which needs it"
        if self.piece and when is Occasion.UPGRADE:
            yield from upgrade_errors("piece", self.piece)
        if when is Occasion.PAIR and not self._is_about_buildings():
            yield "piece", "only buildings make a pair"
        yield from self._nth_errors()
        yield from turn_errors("then", self.then)

    def _nth_errors(self) -> Problems:
        if self.nth is None:
            if self.within == "turn":
                yield "nth", "'within' goes with 'nth'"
        elif self.when in _ONCE_A_TURN:
            yield "nth", f"when = '{self.when}' happens at most once a turn"
        elif self.within == "city":
            if self.when not in _ON_A_PIECE or not self._is_about_buildings():
                yield "within", "only buildings are counted at a city: write within = 'turn'"
            elif self.nth > SITES_PER_CITY:
                yield "nth", f"a city has at most {SITES_PER_CITY} buildings"

    def pieces(self) -> tuple[Piece, ...]:
        if self.piece:
            return pieces_of(self.piece)
        return BUILDINGS if self.when is Occasion.PAIR else ()

    def _is_about_buildings(self) -> bool:
        return set(self.pieces()) <= set(BUILDINGS)

    def slot_name(self) -> str:
        """The name of its one slot as the engine spells it, or nothing."""
        name = lenient_toml.keyword(self.slot or "").replace("_", " ")
        return OPEN_SLOT_NAME if name in ("open", "open slot") else name

    def compile(self) -> tuple[Effect, Ability]:
        self.check()
        nth = self.nth or 0
        return tree(self.then), Ability(
            self.when,
            self.pieces(),
            self.colour,
            slot=self.slot_name(),
            good=Good[self.resource.upper()] if self.resource else 0,
            position=terms.position_of(self.space) if self.space else 0,
            nth_at_city=nth if self.within == "city" else 0,
            nth_in_turn=nth if self.within == "turn" else 0,
        )


class DiscountSpec(Spec):
    discount: Price
    piece: PieceWords

    def compile(self) -> tuple[Effect, Ability]:
        return Effect(), Ability(pieces=pieces_of(self.piece), discount=self.discount.goods())


class HandSpec(Spec):
    hand: Times

    def compile(self) -> tuple[Effect, Ability]:
        return Effect(), Ability(hand=self.hand)
