"""Scores a seat's moves without playing them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from ai.cities.features.seat import SeatFeatures
from ai.cities.policy import conversions, needs, sites
from ai.cities.policy import description as at
from ai.cities.policy.cards import CardDescriber
from ai.cities.policy.description import Description
from ai.cities.worth import card_values
from ai.estimator import Estimator
from core.cities.model import effects
from core.cities.model.effects import Effect
from core.cities.model.moves import EFFECT_VERBS, DecodedMove, Verb, decode
from core.cities.model.state import State, Step
from core.cities.model.terms import NOTHING, POINTS, SYMBIOTIC, Goods, goods, plus, times
from core.cities.rules import counts
from core.cities.rules.turn import matches


class Policy:
    """For the decisions of one turn, or of one seat's discards. A score is a logit."""

    def __init__(self, state: State, seat: int, network: Estimator) -> None:
        self.seat = seat
        self.row = SeatFeatures(state, seat, state.players[seat].hand)
        self.move = Description(network.move_weights(self.row))
        self.cards = CardDescriber(state, self.row.income, self.move)
        self._pending: Goods | None = None  # see `needs.pending`; it lasts for one decision

    def scores(self, state: State, moves: list[int]) -> list[float]:
        if state.at(Step.PLAY):
            return self._scores_of_plays(state, moves)
        self._pending, scores = None, []
        for move in moves:
            self._describe(state, decode(move))
            scores.append(self.move.take())
        return scores

    def features(self, state: State, move: int) -> list[tuple[int, float]]:
        """What the move's score is made of: the place and amount of each feature."""
        found: list[tuple[int, float]] = []
        self._pending, self.move.features = None, found
        self._describe(state, decode(move))
        self.move.features = None
        self.move.take()
        return found

    def _describe(self, state: State, move: DecodedMove) -> None:
        verb: int = move.verb
        if verb == _BUILD:  # by far the most moves
            _effect(self, state, move)
        elif verb != _DONE:
            self.move.add(at.VERB + verb)
            _DESCRIBERS[move.verb](self, state, move)

    def _scores_of_plays(self, state: State, moves: list[int]) -> list[float]:
        """The sums that `_play` gives, with each card and each slot described only once."""
        played: dict[int, float] = {}
        dropped: dict[int, float] = {}
        scores, slot, for_slot = [], -1, 0.0
        for number in moves:
            move = decode(number)
            if move.slot != slot:
                self.move.add(at.VERB + move.verb)
                self.cards.slot(state, slot := move.slot)
                for_slot = self.move.take()
            if matches(state.components, move.card, slot):
                if move.card not in played:
                    self.cards.played(state, move.card)
                    played[move.card] = self.move.take()
                self.cards.interplay(state, move.card, slot)
                scores.append(for_slot + played[move.card] + self.move.take())
            else:
                if move.card not in dropped:
                    self.cards.dropped(state, move.card)
                    dropped[move.card] = self.move.take()
                scores.append(for_slot + dropped[move.card])
        return scores

    def add_change(self, state: State, change: Goods) -> None:
        """Add goods that are got and paid, and what they do for the rest of the turn."""
        stock = state.player().stock
        self.move.add_goods(change)
        for good in range(POINTS):
            if (stock[good] > 0) != (stock[good] + change[good] > 0):
                self.move.add(at.SCARCE_GOODS + good, 1.0 if change[good] > 0 else -1.0)
        self.add_relief(state, change)
        self.move.logit += max(0.0, change[POINTS] - card_values.FAMILIAR_EFFECT)

    def add_relief(self, state: State, change: Goods) -> None:
        if self._pending is None:
            self._pending = needs.pending(state)
        stock = state.player().stock
        before, after = (
            needs.shortage(self._pending, stock),
            needs.shortage(self._pending, stock, change),
        )
        self.move.add(at.SHORTAGE, float(before - after))
        self.move.add(at.SHORTAGE + 1, float(int(before > 0) - int(after > 0)))


def _play(policy: Policy, state: State, move: DecodedMove) -> None:
    policy.cards.slot(state, move.slot)
    if matches(state.components, move.card, move.slot):
        policy.cards.played(state, move.card)
        policy.cards.interplay(state, move.card, move.slot)
    else:
        policy.cards.dropped(state, move.card)


def _plain(policy: Policy, state: State, move: DecodedMove) -> None:
    """The verb says it all."""


def _discard(policy: Policy, state: State, move: DecodedMove) -> None:
    policy.cards.held(state.players[policy.seat], move.card, -1.0)


def _take(policy: Policy, state: State, move: DecodedMove) -> None:
    policy.cards.held(state.player(), move.card, 1.0)


def _buy(policy: Policy, state: State, move: DecodedMove) -> None:
    policy.cards.played(state, state.card)
    policy.add_relief(state, goods(credits=-state.components.cards[state.card].cost))


def _replace(policy: Policy, state: State, move: DecodedMove) -> None:
    values, cards = policy.cards.values, state.components.cards
    worth = values.effect(cards[move.card].effect)
    policy.move.add_worth(at.USED_EXTRAS + 2, values.effect(cards[state.card].effect) - worth)
    policy.move.logit += values.surplus(state.card) - values.surplus(move.card)
    if move.use_first:
        policy.move.add(at.USED_EXTRAS + 3)
        policy.cards.used(state, move.card)
    elif move.card not in state.player().used:
        policy.move.add_worth(at.USED_EXTRAS + 4, worth)


def _pay(policy: Policy, state: State, move: DecodedMove) -> None:
    both = move.for_kelp + move.for_steelplast
    policy.move.add_goods(goods(0, move.for_kelp, move.for_steelplast, 0, -both))


def _convert(policy: Policy, state: State, move: DecodedMove) -> None:
    policy.move.logit = conversions.gain(state, move)


def _effect(policy: Policy, state: State, move: DecodedMove) -> None:
    whole = state.stack[-1].effect
    effect, fee = whole.find(move.node), whole.fee_before(move.node)
    if fee is not NOTHING:
        policy.add_change(state, times(fee, -1))
    if isinstance(effect, effects.Build):
        sites.build(policy.move, state.player(), effect, move.piece, move.site)
    elif isinstance(effect, effects.Upgrade):
        sites.upgrade(policy.move, state.player(), move.piece, move.site)
        policy.move.add_goods(effect.price, -1)
    elif isinstance(effect, effects.Gain):
        _gain(policy, state, effect, counts.multiple(state.components, state.player(), effect))
    elif isinstance(effect, effects.Trade):
        _gain(policy, state, effect.reward, move.trades, effect.price)
    else:
        _other_effect(policy, state, effect, move)


def _gain(
    policy: Policy, state: State, gain: effects.Gain, multiple: int, price: Goods = NOTHING
) -> None:
    change = gain.goods if price is NOTHING else plus(gain.goods, times(price, -1))
    policy.add_change(state, times(change, multiple))
    policy.move.add(at.GOODS + POINTS + 1, float(gain.cards * multiple))
    policy.move.add(at.GOODS + POINTS + 2, float(gain.steps * multiple))


def _other_effect(policy: Policy, state: State, effect: Effect, move: DecodedMove) -> None:
    """A kind of effect that is not named here is described by its worth."""
    values, cards = policy.cards.values, state.components.cards
    if move.verb is Verb.USE:
        policy.cards.used(state, move.card)
        policy.add_relief(state, needs.budget(cards[move.card].effect).gives)
    elif move.verb is Verb.READY:
        policy.move.add_worth(at.USED_EXTRAS + 5, values.effect(cards[move.card].effect))
    elif move.verb is Verb.SPECIAL:
        _take(policy, state, move)
    elif move.verb is Verb.BORROW:
        policy.cards.slot(state, move.borrowed_slot)
    elif isinstance(effect, effects.TakeMetropolis):
        policy.move.add_worth(at.SITE_EXTRAS + 1, values.metropolis(move.first))
    elif move.verb is Verb.EFFECT:
        worth = values.effect(effect)
        if isinstance(effect, effects.MakeSymbiotic):
            player = state.player()
            worth *= player.board.sites[SYMBIOTIC].each[move.first].factor
            worth *= 1.0 if player.connected() >> move.first & 1 else 0.5
        policy.move.add_worth(at.SITE_EXTRAS + 1, worth)


_BUILD: Final = int(Verb.BUILD)
_DONE: Final = int(Verb.DONE)
_DESCRIBERS: Final[dict[Verb, Callable[[Policy, State, DecodedMove], None]]] = {
    Verb.DISCARD: _discard,
    Verb.PLAY: _play,
    Verb.CLONE: _play,
    Verb.CARD_FIRST: lambda policy, state, move: policy.cards.first(state),
    Verb.SLOT_FIRST: _plain,
    Verb.SKIP_CARD: lambda policy, state, move: policy.cards.played(state, state.card, -1.0),
    Verb.BUY: _buy,
    Verb.REPLACE: _replace,
    Verb.PAY: _pay,
    Verb.KEEP: _take,
    Verb.BIODOME: _plain,
    Verb.CONVERT: _convert,
    Verb.YIELD: _convert,
    Verb.DRAFT: _take,
    **dict.fromkeys(EFFECT_VERBS, _effect),
}
