"""Rules of thumb that rate a move without playing it, roughly in points."""

from collections.abc import Callable
from typing import Final

from ai.cities import card_values
from ai.cities.card_values import CardValues, price
from core.cities.model import effects
from core.cities.model.board import CITY_NAMES, SITES_PER_CITY
from core.cities.model.moves import DecodedMove, Verb, decode
from core.cities.model.state import Player, State
from core.cities.model.terms import (
    CREDITS,
    FARM,
    LAB,
    NOTHING,
    PIECES,
    POINTS,
    SYMBIOTIC,
    TUNNEL,
    Kind,
)
from core.cities.rules import counts, flow
from core.cities.rules.effect_rules import can_invoke
from core.cities.rules.production import cities_to_feed
from core.cities.rules.turn import matches


def ratings(state: State, seat: int, moves: tuple[int, ...]) -> list[float]:
    player, values = state.players[seat], card_values.for_round(state.components, state.round)
    rated = []
    for move in moves:
        parts = decode(move)
        rated.append(_RULES[parts.verb](state, player, values, parts))
    return rated


def best_move(state: State, seat: int) -> int:
    moves = flow.choices(state, seat)
    rated, best = ratings(state, seat, moves), 0
    for place in range(1, len(moves)):
        if rated[place] > rated[best]:
            best = place
    return moves[best]


def _play(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    slot = state.components.slots[move.b]
    rating = 0.15 * values.effect(slot.effect) - 0.5 * (move.verb is Verb.CLONE)
    if matches(state.components, move.a, move.b):
        return rating + min(1.0, 0.3 + 0.2 * values.cards[move.a])
    return rating - (0.5 * values.held[move.a] if player.hand else 0.0)


def _card_first(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    card = state.components.cards[state.card]
    idle = card.kind is Kind.INSTANT and not can_invoke(state, card.effect, card.cause, ())
    return -0.5 if idle or card.cost > player.stock[CREDITS] else 0.7


def _offered(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    effect = state.stack[-1].effect.find(move.node)
    if isinstance(effect, effects.Trade):
        return (values.effect(effect.reward) - price(effect.price, values.era)) * move.a
    return min(2.0, values.effect(effect))


def _build(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    piece = PIECES[move.a]
    site = player.board.sites[piece].each[move.b]
    rating = values.effect(site.bonus) * 0.5 if site.bonus else 0.0
    rating += (site.factor - 1) * 1.5 * values.ahead
    if site.surcharge is not NOTHING:
        rating -= 0.5 * price(site.surcharge, values.era)
    if piece is TUNNEL:
        return rating + _tunnel(player, move.b)
    if piece > TUNNEL:
        return rating + _building(player, move)
    here = 1 << move.b
    if here & player.network.reached:
        rating += 3.5
    elif player.board.layout.touching(here) & player.network.frontier:
        rating += 2.5
    return rating + 0.7 * counts.kinds_at(player, move.b) + 0.6 * (piece is SYMBIOTIC)


def _tunnel(player: Player, tunnel: int) -> float:
    layout, cities, bit = player.board.layout, player.cities(), 1 << tunnel
    if layout.touching(cities & ~player.network.reached) & bit:
        return 4.5
    rating = 0.3 + 0.9 * bool(layout.touching(cities) & bit)
    one, other = layout.links[tunnel]
    if other >= len(CITY_NAMES):
        return rating + 1.6
    return rating + 0.7 * (~(player.network.reached >> one & player.network.reached >> other) & 1)


def _building(player: Player, move: DecodedMove) -> float:
    city = move.b // SITES_PER_CITY
    here = 0b1111 << city * SITES_PER_CITY
    rating = 0.2 + 1.3 * (player.cities() >> city & 1) + 0.6 * (player.network.reached >> city & 1)
    if not player.built[move.a] & here:
        rating += 0.5 + 0.3 * counts.kinds_at(player, city)
    if move.a == FARM and player.built[FARM].bit_count() < cities_to_feed(player):
        rating += 0.3
    return rating + 0.15 * (move.a == LAB)


def _upgrade(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    factor = player.board.sites[move.a].each[move.b].factor
    if move.a == TUNNEL:
        return 1.2 * factor * bool(player.board.layout.touching(player.cities()) >> move.b & 1)
    city = move.b // SITES_PER_CITY
    pairing = (player.upgraded[move.a] >> city * SITES_PER_CITY & 0b1111).bit_count() == 1
    return (1.5 * factor + pairing) * (1.0 if player.connected() >> city & 1 else 0.3)


def _use(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    return 1.5 + values.effect(state.components.cards[move.a].effect)


def _take(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    return 0.5 * values.held[move.a]


def _replace(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    last_use = move.b * values.effect(state.components.cards[move.a].effect)
    return values.cards[state.card] - values.cards[move.a] + last_use


def _convert(state: State, player: Player, values: CardValues, move: DecodedMove) -> float:
    trade = state.components.cards[move.a].effect
    assert isinstance(trade, effects.Trade)
    return (trade.reward.goods[POINTS] - price(trade.price, -1)) * move.b


_RULES: Final[dict[Verb, Callable[[State, Player, CardValues, DecodedMove], float]]] = {
    Verb.DONE: lambda s, p, a, m: 0.0,
    Verb.DISCARD: lambda s, p, a, m: -a.held[m.a],
    Verb.PLAY: _play,
    Verb.CLONE: _play,
    Verb.CARD_FIRST: _card_first,
    Verb.SLOT_FIRST: lambda s, p, a, m: 0.0,
    Verb.SKIP_CARD: lambda s, p, a, m: -3.0,
    Verb.BUY: lambda s, p, a, m: 2.0,
    Verb.REPLACE: _replace,
    Verb.GAIN: _offered,
    Verb.TRADE: _offered,
    Verb.BUILD: _build,
    Verb.UPGRADE: _upgrade,
    Verb.PAY: lambda s, p, a, m: -1.0 * (m.a + m.b),
    Verb.USE: _use,
    Verb.READY: _use,
    Verb.SPECIAL: _take,
    Verb.DIG: lambda s, p, a, m: 0.8,
    Verb.KEEP: _take,
    Verb.BORROW: lambda s, p, a, m: 0.5 * a.effect(s.components.slots[m.a].effect),
    Verb.BIODOME: lambda s, p, a, m: 3.0,
    Verb.CONVERT: _convert,
}
