"""Rules of thumb that rate a move without playing it, roughly in points."""

from collections.abc import Callable
from typing import Final

from ai.cities.worth import card_values
from ai.cities.worth.card_values import CardValues
from ai.cities.worth.effect_values import EFFECT_VALUES
from ai.cities.worth.prices import price
from core.cities.model import effects
from core.cities.model.moves import EFFECT_VERBS, DecodedMove, Verb, decode
from core.cities.model.state import Player, State
from core.cities.model.terms import (
    CREDITS,
    NOTHING,
    POINTS,
    Goods,
    Kind,
    plus,
)
from core.cities.rules import flow
from core.cities.rules.era_end import conversions, production
from core.cities.rules.resolving.effect_rules import can_invoke
from core.cities.rules.turn import matches


def ratings(state: State, seat: int, moves: tuple[int, ...]) -> list[float]:
    player, values = state.players[seat], card_values.for_round(state.components, state.round)
    rated = []
    for move in moves:
        parts = decode(move)
        rated.append(_RATINGS[parts.verb](state, player, values, parts))
    return rated


def best_move(state: State, seat: int) -> int:
    moves = flow.choices(state, seat)
    rated, best = ratings(state, seat, moves), 0
    for place in range(1, len(moves)):
        if rated[place] > rated[best]:
            best = place
    return moves[best]


def _play(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    slot = state.components.slots[move.slot]
    rating = 0.15 * values.effect(slot.effect) - (0.5 if move.verb is Verb.CLONE else 0.0)
    if matches(state.components, move.card, move.slot):
        return rating + min(1.0, 0.3 + 0.2 * values.cards[move.card])
    return rating - (0.5 * values.held[move.card] if player.hand else 0.0)


def _card_first(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    card = state.components.cards[state.card]
    idle = card.kind is Kind.INSTANT and not can_invoke(state, card.effect, card.cause, ())
    return -0.5 if idle or card.cost > player.stock[CREDITS] else 0.7


def _effect_move(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    whole = state.stack[-1].effect
    effect, fee = whole.find(move.node), whole.fee_before(move.node)
    rating = EFFECT_VALUES[type(effect)].rate(player, values, effect, move)
    # Ratings are rough, and mostly below what a move is worth.
    return rating if fee is NOTHING else rating - 0.5 * price(fee, values.era)


def _yield(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    effect = conversions.of(state.components, player)[move.conversion].effect
    change = conversions.change(state.components, player, effect, move.amount)
    before, after = _fed(player, NOTHING), _fed(player, change)
    return price(after, values.era + 1) - price(before, values.era + 1)


def _fed(player: Player, change: Goods) -> Goods:
    """The player's stock after a change, and then feeding."""
    stock = plus(tuple(player.stock), change)
    for line in production.feeding(player, stock):
        stock = plus(stock, line.goods)
    return stock


def _take(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    return 0.5 * values.held[move.card]


def _replace(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    last_use = values.effect(state.components.cards[move.card].effect) if move.use_first else 0.0
    return values.cards[state.card] - values.cards[move.card] + last_use


def _convert(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    trade = state.components.cards[move.card].effect
    assert isinstance(trade, effects.Trade)
    return (trade.reward.goods[POINTS] - price(trade.price, -1)) * move.conversions


_RATINGS: Final[dict[Verb, Callable[[State, Player, CardValues, DecodedMove], float]]] = {
    Verb.DONE: lambda state, player, values, move: 0.0,
    Verb.DISCARD: lambda state, player, values, move: -values.held[move.card],
    Verb.PLAY: _play,
    Verb.CLONE: _play,
    Verb.CARD_FIRST: _card_first,
    Verb.SLOT_FIRST: lambda state, player, values, move: 0.0,
    Verb.SKIP_CARD: lambda state, player, values, move: -3.0,
    Verb.BUY: lambda state, player, values, move: 2.0,
    Verb.REPLACE: _replace,
    Verb.PAY: lambda state, player, values, move: -1.0 * (move.for_kelp + move.for_steelplast),
    Verb.KEEP: _take,
    Verb.BIODOME: lambda state, player, values, move: 3.0,
    Verb.CONVERT: _convert,
    Verb.YIELD: _yield,
    Verb.DRAFT: lambda state, player, values, move: values.cards[move.card],
    **dict.fromkeys(EFFECT_VERBS, _effect_move),
}
