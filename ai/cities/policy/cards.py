"""Describes what a move does with a card or a slot."""

from ai.cities.features import rivals
from ai.cities.features.income import IncomeFeatures
from ai.cities.policy import description as at
from ai.cities.policy import needs
from ai.cities.policy.description import Description
from ai.cities.worth import card_values
from core.cards import NO_CARD
from core.cities.model.state import Player, State
from core.cities.model.terms import (
    ACTION_LIMIT,
    CREDITS,
    POINTS,
    TOP_SPECIAL_COST,
    Kind,
    Occasion,
    plus,
)
from core.cities.rules import triggers
from core.cities.rules.resolving.effect_rules import can_invoke


class CardDescriber:
    """For one turn of one seat. A card's surplus goes straight to the logit, unweighed."""

    def __init__(self, state: State, income: IncomeFeatures, move: Description) -> None:
        self.values = card_values.for_round(state.components, state.round)
        self._facts = income.facts
        self._income = income
        self._move = move

    def slot(self, state: State, index: int) -> None:
        move, player, slot = self._move, state.player(), state.components.slots[index]
        move.add_profile(at.SLOT, self._facts.slots[index])
        move.add(at.SLOT_COLOUR + self._facts.slot_colours[index])
        ready = len(player.actions) > len(player.used)
        move.add_worth(at.SLOT_EXTRAS, rivals.wants(state, player.stock, ready)[index])
        short = needs.shortage(needs.budget(slot.effect).needs, player.stock)
        move.add(at.SLOT_EXTRAS + 1, float(short))
        move.flag(at.SLOT_EXTRAS + 2, short > 0)
        move.flag(at.SLOT_EXTRAS + 3, triggers.awaits_slot(state, slot))
        move.logit += max(0.0, self.values.effect(slot.effect) - card_values.FAMILIAR_EFFECT)

    def held(self, player: Player, index: int, sign: float) -> None:
        """With a sign of 1 the card is taken, and with -1 it is lost."""
        if index == NO_CARD:
            return
        move, facts, card = self._move, self._facts, self.values.components.cards[index]
        kind, colour = facts.kinds[index], facts.colours[index]
        move.add(at.HELD_KIND + kind, sign)
        move.add_worth(at.HELD_MERIT + kind, sign * self.values.cards[index])
        move.add(at.HELD_COLOUR + colour, sign)
        if card.kind is Kind.INSTANT or card.kind is Kind.ACTION:
            move.add_profile(at.HELD_EFFECT, facts.cards[index], sign)
        elif card.kind is not Kind.PERMANENT:
            self._payouts(index, sign)
        move.add(at.HELD_EXTRAS + 3, sign * card.cost)
        move.add(at.HELD_EXTRAS + 4, sign if card.cost == TOP_SPECIAL_COST else 0.0)
        move.add(at.HELD_EXTRAS + 5, sign * max(0, card.cost - player.stock[CREDITS]))
        alike, better = 0, 0
        for other in player.hand:
            if other != index and facts.colours[other] == colour:
                alike += 1
                better += int(self.values.cards[other] > self.values.cards[index])
        move.add(at.HELD_EXTRAS + 6, sign * alike)
        move.add(at.HELD_EXTRAS + 7, sign * better)
        move.logit += sign * self.values.surplus(index)

    def _payouts(self, index: int, sign: float) -> None:
        move, scoring = self._move, self.values.components.cards[index].kind is Kind.SCORING
        move.add_worth(at.HELD_EXTRAS, sign * self._income.offer(index))
        move.add_worth(at.HELD_EXTRAS + 1 + int(scoring), sign * self._income.prospect(index))
        for payout in self._facts.payouts[index]:
            if payout.gain.per is not None:
                move.add(at.HELD_GROUP + payout.group, sign)
        if (trade := self._facts.trades[index]) is not None:
            for good in range(POINTS):
                move.add(at.HELD_TRADE + good, sign if trade.price[good] else 0.0)

    def dropped(self, state: State, index: int) -> None:
        """The card is played on a slot of another colour."""
        self.held(state.player(), index, -1.0)
        self._move.flag(at.SLOT_EXTRAS + 4, triggers.awaits(state, Occasion.MISMATCH))

    def played(self, state: State, index: int, sign: float = 1.0) -> None:
        """The card takes effect. With a sign of -1, it is let lapse."""
        move, player, card = self._move, state.player(), state.components.cards[index]
        kind, profile = self._facts.kinds[index], self._facts.cards[index]
        move.add(at.PLAYED_KIND + kind, sign)
        move.add_worth(at.PLAYED_MERIT + kind, sign * self.values.cards[index])
        if card.kind is Kind.INSTANT:
            move.add_profile(at.PLAYED_INSTANT, profile, sign)
            if not can_invoke(state, card.effect, card.cause, ()):
                move.add(at.PLAYED_EXTRAS, sign)
                move.add_worth(at.PLAYED_EXTRAS + 1, sign * self.values.cards[index])
        elif card.kind is Kind.ACTION:
            move.add_profile(at.PLAYED_ACTION, profile, sign)
            move.add(at.PLAYED_EXTRAS + 2, sign if len(player.actions) >= ACTION_LIMIT else 0.0)
        elif card.kind is Kind.PERMANENT:
            move.add_profile(at.PLAYED_ABILITY, profile, sign)
        else:
            scoring = int(card.kind is Kind.SCORING)
            move.add_worth(at.PLAYED_EXTRAS + 3 + scoring, sign * self._income.offer(index))
            move.add_worth(at.PLAYED_EXTRAS + 5 + scoring, sign * self._income.prospect(index))
        move.add(at.PLAYED_EXTRAS + 7, sign * card.cost)
        move.add(at.PLAYED_EXTRAS + 8, sign if card.cost else 0.0)
        move.logit += sign * self.values.surplus(index)

    def interplay(self, state: State, index: int, slot: int) -> None:
        """How a card and a slot of its colour pay for each other, or compete."""
        move, stock, card = self._move, state.player().stock, state.components.cards[index]
        of_card = needs.of_card(state, index)
        of_slot = needs.budget(state.components.slots[slot].effect)
        slot_short = needs.shortage(of_slot.needs, stock)
        helped = needs.shortage(of_slot.needs, stock, of_card.gives)
        card_short = needs.shortage(of_card.needs, stock, of_slot.gives)
        move.add(at.INTERPLAY, float(slot_short - helped))
        move.flag(at.INTERPLAY + 1, slot_short > 0 and not helped)
        move.add(at.INTERPLAY + 2, float(needs.shortage(of_card.needs, stock) - card_short))
        move.add_worth(at.INTERPLAY + 3, self.values.cards[index] if card_short else 0.0)
        move.flag(at.INTERPLAY + 4, card.cost > stock[CREDITS] + of_slot.gives[CREDITS])
        if any(amount > 0 for amount in of_card.needs):
            both = needs.shortage(plus(of_card.needs, of_slot.needs), stock, of_slot.gives)
            move.add(at.INTERPLAY + 5, float(both - slot_short - card_short))
        move.add(at.INTERPLAY + 6, self._facts.builds_for(index, slot))
        if card.kind is Kind.ACTION and self._facts.uses_actions[slot]:
            move.add_worth(at.INTERPLAY + 7, self.values.effect(card.effect))

    def first(self, state: State) -> None:
        """The turn's card goes before its slot."""
        move, stock, card = self._move, state.player().stock, state.components.cards[state.card]
        effect = state.components.slots[state.slot].effect
        of_card, of_slot = needs.of_card(state, state.card), needs.budget(effect)
        slot_short, card_short = (
            needs.shortage(of_slot.needs, stock),
            needs.shortage(of_card.needs, stock),
        )
        move.add(at.FIRST_KIND + self._facts.kinds[state.card])
        move.add(
            at.FIRST_EXTRAS, float(slot_short - needs.shortage(of_slot.needs, stock, of_card.gives))
        )
        move.add(
            at.FIRST_EXTRAS + 1,
            float(card_short - needs.shortage(of_card.needs, stock, of_slot.gives)),
        )
        move.flag(at.FIRST_EXTRAS + 2, card_short > 0)
        move.flag(at.FIRST_EXTRAS + 3, card.cost > stock[CREDITS])
        idle = card.kind is Kind.INSTANT and not can_invoke(state, card.effect, card.cause, ())
        move.flag(at.FIRST_EXTRAS + 4, idle)
        move.flag(at.FIRST_EXTRAS + 5, card.kind is Kind.INSTANT and not card.effect.sure)
        move.flag(at.FIRST_EXTRAS + 6, effect.sure)
        move.flag(
            at.FIRST_EXTRAS + 7, card.kind is Kind.ACTION and self._facts.uses_actions[state.slot]
        )
        move.add(at.FIRST_EXTRAS + 8, self._facts.builds_for(state.card, state.slot))
        move.flag(at.FIRST_EXTRAS + 9, card.cost > 0)

    def used(self, state: State, index: int) -> None:
        """An action card is used."""
        move, effect = self._move, state.components.cards[index].effect
        move.add_profile(at.USED_EFFECT, self._facts.cards[index])
        move.add_worth(at.USED_EXTRAS, self.values.effect(effect))
        short = needs.shortage(needs.budget(effect).needs, state.player().stock)
        move.add(at.USED_EXTRAS + 1, float(short))
        move.logit += self.values.surplus_of_use(index)
