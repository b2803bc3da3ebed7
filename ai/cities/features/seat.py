"""One seat's position between turns, as the value network reads it."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Final

from ai.cities.features import income, profiles, rivals
from ai.cities.features.income import IncomeFeatures
from ai.cities.worth import card_values
from ai.cities.worth.effect_values import EFFECT_FEATURES
from ai.cities.worth.prices import PRICES
from ai.estimator import Row
from ai.feature_vector import FeatureVector
from core.cards import Cards
from core.cities.model.components import Components
from core.cities.model.state import State, Step
from core.cities.model.terms import (
    BIOMATTER,
    CITY,
    CREDITS,
    ERA_ENDS,
    KELP,
    NEW_ERA_DRAW,
    POINTS,
    ROUNDS,
    SOLO_CITIES,
    STEELPLAST,
    SYMBIOTIC,
    TUNNEL,
    TURNS_PER_ROUND,
    Colour,
    Kind,
)
from core.cities.rules import rounds
from core.seats import NOBODY

VERSION: Final = 3  # of all the features of this game
_COLOURS: Final[dict[Colour | None, int]] = {colour: i for i, colour in enumerate(Colour)}
_KINDS: Final = {kind: i for i, kind in enumerate(Kind)}
_PLENTY: Final = 30
_AMOUNTS: Final = [
    bytes([min(n, enough) for enough in (1, 2, 3, 6, n)]) for n in range(_PLENTY + 1)
]


def goal_bonus(players: int, cities: int) -> int:
    """A bonus for the solo goal's cities, which are harder to get than its points."""
    return 0 if players > 1 else 2 * min(cities, SOLO_CITIES) + 14 * int(cities >= SOLO_CITIES)


class SeatFeatures(Row):
    """Of the hand, only the `known` cards and the active player's Specials are used.

    A seat that has had its turns of the round is described as it will begin the next, after any
    production.
    """

    def __init__(self, state: State, seat: int, known: Cards) -> None:
        player, players = state.players[seat], len(state.players)
        ending = seat == state.active and state.stack[-1].step is Step.END_TURN
        turns = rounds.turns_left(state, seat) - int(ending)
        round_ = state.round + int(not turns)
        new_era = not turns and state.round in ERA_ENDS
        held = income.of(state.components, player, sum(end >= round_ for end in ERA_ENDS))
        stock = player.stock
        if new_era:
            stock = stock.copy()
            held.produce(stock)
        cash = held.cash_in(stock)
        self.turns = (ROUNDS - state.round) * TURNS_PER_ROUND + turns
        points = (
            stock[POINTS] + held.points + cash + goal_bonus(players, held.board_features.connected)
        )
        super().__init__(b"", points + _points_to_come(held, stock, self.turns))
        if not self.turns:  # no vector is needed after the last turn
            return

        cards, mover = state.components.cards, seat == state.active
        hand = tuple([c for c in player.hand if c in known or (mover and cards[c].cost > 0)])
        ready = tuple([card for card in player.actions if new_era or card not in player.used])
        vector = FeatureVector()
        vector.put(cash)
        vector.put(len(player.hand) - len(hand) + int(ending) + NEW_ERA_DRAW * int(new_era))
        _prospects(vector, state, held, hand, stock[CREDITS])
        _resources(vector, held, stock)
        _table(vector, state, seat, waiting=not turns)
        parts = [_time(self.turns, players), held.vector, vector.done()]
        for good in range(POINTS):
            parts.append(_AMOUNTS[min(stock[good], _PLENTY)])
        taken = _taken(state) if turns else 0
        parts.append(_slots(state.components, players, taken))
        parts.append(_actions(state.components, round_, ready))
        parts.append(_hand(state.components, round_, hand))
        parts.append(rivals.vector(state, seat, round_, stock, hand, len(ready), taken))
        parts.append(_lasting(state.components, round_, hand))
        spent = () if new_era else player.used
        parts.append(_actions(state.components, round_, spent))
        self.vector = b"".join(parts)


def _points_to_come(held: IncomeFeatures, stock: list[int], turns: int) -> float:
    """A guess at the points still to be made. Training converges much faster with it."""
    prices = PRICES[held.values.era]
    spendable = 2.5 * (held.board_features.cities - held.board_features.connected)
    for good in range(POINTS):
        spendable += 0.6 * prices[good] * min(stock[good], 6)
    return 3.0 * turns + held.supplies + spendable * min(1.0, turns / 5)


@cache
def _time(turns: int, players: int) -> bytes:
    vector, round_ = FeatureVector(), ROUNDS - (turns - 1) // TURNS_PER_ROUND
    era = sum(end < round_ for end in ERA_ENDS)
    vector.put(1)
    vector.put(turns)
    vector.put(turns - (ROUNDS - ERA_ENDS[era]) * TURNS_PER_ROUND)
    vector.one_of(era, len(ERA_ENDS))
    vector.one_of(round_ - 1, ROUNDS)
    vector.one_of((turns - 1) % TURNS_PER_ROUND, TURNS_PER_ROUND)
    vector.one_of(turns - 1, 2)
    vector.one_of(players - 1, 4)
    return vector.done()


def _taken(state: State) -> int:
    mask = 0
    for slot, holder in enumerate(state.holders):
        if holder != NOBODY:
            mask |= 1 << slot
    return mask


@lru_cache(maxsize=1 << 13)
def _slots(components: Components, players: int, taken: int) -> bytes:
    vector, free, colours = FeatureVector(), [0] * EFFECT_FEATURES, [0] * len(_COLOURS)
    for slot in components.side(players):
        if not taken >> slot & 1:
            profiles.of(components).slots[slot].add_to(free)
            colours[_COLOURS[components.slots[slot].colour]] += 1
    vector.put_all(free + colours)
    return vector.done()


@lru_cache(maxsize=1 << 12)
def _actions(components: Components, round_: int, cards: Cards) -> bytes:
    vector, does, best = FeatureVector(), [0] * EFFECT_FEATURES, 0.0
    for card in cards:
        profiles.of(components).cards[card].add_to(does)
        best = max(
            best, card_values.for_round(components, round_).effect(components.cards[card].effect)
        )
    vector.put_all(does)
    vector.put(len(cards))
    vector.quarters(best)
    return vector.done()


@lru_cache(maxsize=1 << 13)
def _hand(components: Components, round_: int, hand: Cards) -> bytes:
    vector, does, merits = (
        FeatureVector(),
        [0] * EFFECT_FEATURES,
        card_values.for_round(components, round_).cards,
    )
    cards, colours, kinds = [0] * len(_COLOURS), [0.0] * len(_COLOURS), [0.0] * len(_KINDS)
    best = 0.0
    for index in hand:
        card, merit = components.cards[index], merits[index]
        cards[_COLOURS[card.colour]] += 1
        colours[_COLOURS[card.colour]] += merit
        kinds[_KINDS[card.kind]] += merit
        best = max(best, merit)
        if card.kind is Kind.INSTANT:
            profiles.of(components).cards[index].add_to(does)
    vector.put_all(does + cards)
    for amount in [*colours, *kinds, best]:
        vector.quarters(amount)
    return vector.done()


@lru_cache(maxsize=1 << 13)
def _lasting(components: Components, round_: int, hand: Cards) -> bytes:
    """What the hand's action, permanent and production cards do, and each colour's best card."""
    vector, facts = FeatureVector(), profiles.of(components)
    actions, abilities = [0] * EFFECT_FEATURES, [0] * profiles.ABILITIES
    products, best = [0] * EFFECT_FEATURES, [0.0] * len(_COLOURS)
    by_kind = {Kind.ACTION: actions, Kind.PERMANENT: abilities, Kind.PRODUCTION: products}
    merits = card_values.for_round(components, round_).cards
    for index in hand:
        card = components.cards[index]
        if card.kind in by_kind:
            facts.cards[index].add_to(by_kind[card.kind])
        best[_COLOURS[card.colour]] = max(best[_COLOURS[card.colour]], merits[index])
    vector.put_all(actions + abilities + products[: POINTS + 1])
    for merit in best:
        vector.quarters(merit)
    return vector.done()


def _prospects(
    vector: FeatureVector, state: State, held: IncomeFeatures, hand: Cards, credits: int
) -> None:
    """Add what the hand, the Specials, the contracts and the solo goal could bring this player."""
    producing, scoring, costs, best, nearness = 0.0, 0.0, 0, 0.0, 0.0
    for index in hand:
        card = state.components.cards[index]
        costs += card.cost
        producing += held.offer(index) if card.kind is Kind.PRODUCTION else 0.0
        scoring += held.offer(index) if card.kind is Kind.SCORING else 0.0
    for index in state.face_up:
        best = max(best, held.offer(index))
    for index in state.contracts:
        nearness += 4 * 0.6 ** held.short_of(state.components.contracts[index].needs)
    for amount in (producing, scoring, best, nearness):
        vector.quarters(amount)
    vector.put(costs)
    vector.put(costs - credits)
    goal = SOLO_CITIES if len(state.players) == 1 else 0
    vector.put(goal - held.board_features.cities)
    vector.put(goal - held.board_features.connected)
    vector.one_of(goal - held.board_features.connected - 1, 3)


def _resources(vector: FeatureVector, held: IncomeFeatures, stock: list[int]) -> None:
    credits, kelp, biomatter = stock[CREDITS], stock[KELP], stock[BIOMATTER]
    lacking = max(0, 1 - kelp) + max(0, 2 - stock[STEELPLAST])
    vector.put(max(0, lacking - biomatter) + max(0, 1 - credits))  # for a city
    lacking = max(0, 1 - kelp) + max(0, 1 - stock[STEELPLAST])
    vector.put(max(0, lacking + 1 - biomatter) + max(0, 2 - credits))  # for a symbiotic one
    vector.put(min(2, min(credits, stock[STEELPLAST] + biomatter)))  # tunnels that can be paid
    hunger = held.cities_to_feed - held.output[KELP] - kelp
    vector.put(hunger)
    vector.put(hunger - biomatter - held.output[BIOMATTER])
    vector.put(min(8, -hunger))


def _table(vector: FeatureVector, state: State, seat: int, waiting: bool) -> None:
    """Add the play order, and the pieces that are running out."""
    place, track = rounds.next_order(state).index(seat), state.players[seat].track
    vector.put(place)
    vector.put(place if waiting else (state.order.index(seat) - state.turn) % len(state.players))
    vector.put(0 if waiting else track)
    vector.put(int(track > 0))
    vector.put(int(waiting))
    vector.put(4 - state.supply[CITY])
    vector.put(4 - state.supply[SYMBIOTIC])
    vector.put(8 - state.supply[TUNNEL])
    vector.put(int(state.biodome))
