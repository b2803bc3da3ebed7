"""The rule of each kind of effect: which moves it offers, and what each of them does.

A player must carry out at least one part of the chosen slot. An effect offers only moves that
change the game, so any of them counts.
"""

from abc import ABC, abstractmethod
from typing import Any, Final, Generic, TypeVar

from core.cards import without
from core.cities.model import effects
from core.cities.model.board import members
from core.cities.model.effects import Effect
from core.cities.model.log import LogKind
from core.cities.model.moves import DecodedMove, Verb, encode
from core.cities.model.state import Frame, State, Step
from core.cities.model.terms import SYMBIOTIC, Cause, times
from core.cities.rules import construction, counts, gains, piles, triggers
from core.cities.rules.resolving import look_ahead
from core.seats import NOBODY

E = TypeVar("E", bound=Effect)
Resolving = tuple[Cause, ...]  # the cards and slots in mid-effect, which can't be invoked again
Moves = list[int] | None  # with `None`, only whether there is a move is reported


class EffectRule(ABC, Generic[E]):
    @abstractmethod
    def offer(self, state: State, effect: E, resolving: Resolving, moves: Moves) -> bool:
        """Whether the effect offers a move. Its moves are added to the list, if there is one.

        Most callers need only the answer, which is much cheaper than the list.
        """

    @abstractmethod
    def apply(self, state: State, effect: E, cause: Cause, move: DecodedMove) -> None:
        """Carry out one of the offered moves for the active player."""

    def repetitions(self, effect: E) -> int:
        """How many of its moves can be made, one after another."""
        return 1

    def only_invokes(self) -> bool:
        """Whether it only starts another card or slot. That alone is not a part of the slot."""
        return False


def offer(state: State, effect: Effect, resolving: Resolving, moves: Moves = None) -> bool:
    return EFFECT_RULES[type(effect)].offer(state, effect, resolving, moves)


def can_invoke(state: State, effect: Effect, cause: Cause, resolving: Resolving) -> bool:
    """Whether a card or slot could be started now, and would do something."""
    if len(resolving) > 0 and cause in resolving:
        return False
    return effect.sure or offer(state, effect, (cause,) + resolving)


def use_action(state: State, index: int, cause: Cause) -> None:
    card = state.components.cards[index]
    state.add_log(LogKind.USE, index, cause=cause)
    state.start(card.effect, card.cause)


def _add(moves: Moves, verb: int, effect: Effect, first: int = 0, second: int = 0) -> bool:
    """Offer a move. It returns True, for use as the answer of `offer`."""
    if moves is not None:
        moves.append(encode(verb, first, second, effect.node))
    return True


class GainRule(EffectRule[effects.Gain]):
    def offer(self, state: State, effect: effects.Gain, resolving: Resolving, moves: Moves) -> bool:
        multiple = counts.multiple(state.components, state.player(), effect)
        return multiple > 0 and _add(moves, Verb.GAIN, effect)

    def apply(self, state: State, effect: effects.Gain, cause: Cause, move: DecodedMove) -> None:
        gains.gain(state, effect, cause, counts.multiple(state.components, state.player(), effect))


class TradeRule(EffectRule[effects.Trade]):
    def offer(
        self, state: State, effect: effects.Trade, resolving: Resolving, moves: Moves
    ) -> bool:
        most = gains.affordable(state.player(), effect.price, effect.times)
        for trades in range(most, 0, -1):
            _add(moves, Verb.TRADE, effect, trades)
        return most > 0

    def apply(self, state: State, effect: effects.Trade, cause: Cause, move: DecodedMove) -> None:
        gains.pay(state, times(effect.price, move.trades), cause)
        gains.gain(state, effect.reward, cause, move.trades)


class PricedRule(EffectRule[effects.Priced]):
    """`resolution.choose` takes the price, on its way down to the effect inside."""

    def offer(
        self, state: State, effect: effects.Priced, resolving: Resolving, moves: Moves
    ) -> bool:
        if not gains.affordable(state.player(), effect.price):
            return False
        return offer(gains.after_paying(state, effect.price), effect.then, resolving, moves)

    def apply(self, state: State, effect: effects.Priced, cause: Cause, move: DecodedMove) -> None:
        raise AssertionError("every move belongs to an effect inside this one")


class BuildRule(EffectRule[effects.Build]):
    def offer(
        self, state: State, effect: effects.Build, resolving: Resolving, moves: Moves
    ) -> bool:
        found = False
        piece: int
        for piece in effect.pieces:
            if sites := construction.buildable(state, state.player(), effect, piece):
                if moves is None:
                    return True
                for site in members(sites):
                    found = _add(moves, Verb.BUILD, effect, piece, site)
            if effect.charges_upgrade():
                for site in members(construction.may_earn_upgrade(state, effect, piece) & ~sites):
                    move = encode(Verb.BUILD, piece, site, effect.node)
                    if look_ahead.can_meet_obligation(state, effect, resolving, move):
                        if moves is None:
                            return True
                        found = _add(moves, Verb.BUILD, effect, piece, site)
        return found

    def apply(self, state: State, effect: effects.Build, cause: Cause, move: DecodedMove) -> None:
        if construction.owes_upgrade(state, effect, move.piece, move.site):
            state.stack.append(Frame(Step.OWED_UPGRADE, cause, effect, move.piece, move.site))
        state.stack.append(Frame(Step.PAY, cause, effect, move.piece, move.site))

    def repetitions(self, effect: effects.Build) -> int:
        return effect.times


class UpgradeRule(EffectRule[effects.Upgrade]):
    def offer(
        self, state: State, effect: effects.Upgrade, resolving: Resolving, moves: Moves
    ) -> bool:
        player, found = state.player(), False
        if gains.affordable(player, effect.price):
            piece: int
            for piece in effect.pieces:
                sites = construction.distinct_upgrades(player, piece)
                if sites and moves is None:
                    return True
                for site in members(sites):
                    found = _add(moves, Verb.UPGRADE, effect, piece, site)
        return found

    def apply(self, state: State, effect: effects.Upgrade, cause: Cause, move: DecodedMove) -> None:
        construction.upgrade(state, move.piece, move.site, effect.price, cause)

    def repetitions(self, effect: effects.Upgrade) -> int:
        return effect.times


class MakeSymbioticRule(EffectRule[effects.MakeSymbiotic]):
    def offer(
        self, state: State, effect: effects.MakeSymbiotic, resolving: Resolving, moves: Moves
    ) -> bool:
        player, found = state.player(), False
        if construction.in_supply(state, SYMBIOTIC) and gains.affordable(player, effect.price):
            for site in members(construction.ordinary_domes(player)):
                found = _add(moves, Verb.EFFECT, effect, site)
        return found

    def apply(
        self, state: State, effect: effects.MakeSymbiotic, cause: Cause, move: DecodedMove
    ) -> None:
        construction.make_symbiotic(state, move.first, effect.price, cause)

    def repetitions(self, effect: effects.MakeSymbiotic) -> int:
        return effect.times


class UseActionRule(EffectRule[effects.UseAction]):
    def offer(
        self, state: State, effect: effects.UseAction, resolving: Resolving, moves: Moves
    ) -> bool:
        player, found = state.player(), False
        for index in player.actions:
            card = state.components.cards[index]
            if index not in player.used and can_invoke(state, card.effect, card.cause, resolving):
                if moves is None:
                    return True
                found = _add(moves, Verb.USE, effect, index)
        return found

    def apply(
        self, state: State, effect: effects.UseAction, cause: Cause, move: DecodedMove
    ) -> None:
        state.player().used += (move.card,)
        use_action(state, move.card, cause)

    def only_invokes(self) -> bool:
        return True

    def repetitions(self, effect: effects.UseAction) -> int:
        return effect.times


class ReadyActionRule(EffectRule[effects.ReadyAction]):
    def offer(
        self, state: State, effect: effects.ReadyAction, resolving: Resolving, moves: Moves
    ) -> bool:
        found = False
        for index in state.player().used:
            if state.components.cards[index].cause not in resolving:
                found = _add(moves, Verb.READY, effect, index)
        return found

    def apply(
        self, state: State, effect: effects.ReadyAction, cause: Cause, move: DecodedMove
    ) -> None:
        player = state.player()
        player.used = without(player.used, move.card)
        state.add_log(LogKind.READY, move.card, cause=cause)

    def repetitions(self, effect: effects.ReadyAction) -> int:
        return effect.times


class TakeSpecialRule(EffectRule[effects.TakeSpecial]):
    def offer(
        self, state: State, effect: effects.TakeSpecial, resolving: Resolving, moves: Moves
    ) -> bool:
        if moves is not None:
            for index in state.specials[:1] + state.face_up:
                _add(moves, Verb.SPECIAL, effect, index)
        return _add(moves, Verb.DIG, effect) if state.specials else bool(state.face_up)

    def apply(
        self, state: State, effect: effects.TakeSpecial, cause: Cause, move: DecodedMove
    ) -> None:
        if move.verb is Verb.DIG:
            piles.begin_dig(state, cause)
            state.stack.append(Frame(Step.DIG, cause))
        else:
            piles.take_special(state, move.card, cause)

    def repetitions(self, effect: effects.TakeSpecial) -> int:
        return effect.times


class TakeMetropolisRule(EffectRule[effects.TakeMetropolis]):
    def offer(
        self, state: State, effect: effects.TakeMetropolis, resolving: Resolving, moves: Moves
    ) -> bool:
        found = False
        for index in construction.spare_metropolises(state):
            found = _add(moves, Verb.EFFECT, effect, index)
        return found

    def apply(
        self, state: State, effect: effects.TakeMetropolis, cause: Cause, move: DecodedMove
    ) -> None:
        construction.annex(state, move.first, cause)

    def repetitions(self, effect: effects.TakeMetropolis) -> int:
        return effect.times


def fits_borrowing(state: State, effect: effects.Borrow, slot: int) -> bool:
    """Whether a slot is taken by another player, or free, as the effect asks."""
    holder = state.holders[slot]
    if effect.taken is None:
        return True
    return holder != NOBODY and holder != state.active if effect.taken else holder == NOBODY


class BorrowRule(EffectRule[effects.Borrow]):
    def offer(
        self, state: State, effect: effects.Borrow, resolving: Resolving, moves: Moves
    ) -> bool:
        found = False
        for index in state.components.side(len(state.players)):
            colour = state.components.slots[index].colour
            if (
                (effect.colour is None or effect.colour is colour)
                and fits_borrowing(state, effect, index)
                and self._usable(state, effect, resolving, index)
            ):
                if moves is None:
                    return True
                found = _add(moves, Verb.BORROW, effect, index)
        open_slot = state.components.open_slot
        if effect.with_open_slot and self._usable(state, effect, resolving, open_slot):
            found = _add(moves, Verb.BORROW, effect, open_slot)
        return found

    def _usable(
        self, state: State, effect: effects.Borrow, resolving: Resolving, index: int
    ) -> bool:
        """Whether the slot can be used now, or with the help of the cards that react to it."""
        slot = state.components.slots[index]
        if can_invoke(state, slot.effect, slot.cause, resolving):
            return True
        if slot.cause in resolving or not triggers.awaits_slot(state, slot):
            return False
        move = encode(Verb.BORROW, index, node=effect.node)
        return look_ahead.can_meet_obligation(state, effect, resolving, move)

    def apply(self, state: State, effect: effects.Borrow, cause: Cause, move: DecodedMove) -> None:
        slot = state.components.slots[move.borrowed_slot]
        state.add_log(LogKind.BORROW, move.borrowed_slot, cause=cause)
        state.start(slot.effect, slot.cause)
        if triggers.awaits_slot(state, slot):
            state.stack.append(Frame(Step.OWED_SLOT, slot.cause, slot.effect))
            triggers.on_slot(state, slot)

    def only_invokes(self) -> bool:
        return True


class GroupRule(EffectRule[Effect]):
    def offer(self, state: State, effect: Effect, resolving: Resolving, moves: Moves) -> bool:
        """The parts offer their moves together, so nobody is asked which part comes first."""
        found = False
        for part in effect.inside():
            found = offer(state, part, resolving, moves) or found
            if found and moves is None:
                break
        return found

    def apply(self, state: State, effect: Effect, cause: Cause, move: DecodedMove) -> None:
        raise AssertionError("every move belongs to an effect inside this one")


class IfRule(EffectRule[effects.If]):
    def offer(self, state: State, effect: effects.If, resolving: Resolving, moves: Moves) -> bool:
        met = counts.meets(state.components, state.player(), effect.needs)
        return met and offer(state, effect.then, resolving, moves)

    def apply(self, state: State, effect: effects.If, cause: Cause, move: DecodedMove) -> None:
        raise AssertionError("every move belongs to an effect inside this one")


EFFECT_RULES: Final[dict[type[Effect], EffectRule[Any]]] = {
    effects.Gain: GainRule(),
    effects.Trade: TradeRule(),
    effects.Replace: TradeRule(),  # only production uses it, by the rules in `conversions`
    effects.Priced: PricedRule(),
    effects.Build: BuildRule(),
    effects.Upgrade: UpgradeRule(),
    effects.MakeSymbiotic: MakeSymbioticRule(),
    effects.UseAction: UseActionRule(),
    effects.ReadyAction: ReadyActionRule(),
    effects.TakeSpecial: TakeSpecialRule(),
    effects.TakeMetropolis: TakeMetropolisRule(),
    effects.Borrow: BorrowRule(),
    effects.All: GroupRule(),
    effects.Either: GroupRule(),
    effects.Pick: GroupRule(),
    effects.If: IfRule(),
}
