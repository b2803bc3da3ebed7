"""One seat's position between turns, as the networks read it."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from ai.cities.features import cards, income, rivals
from ai.cities.features.cards import Hand
from ai.cities.features.income import UNPAID_SURPLUS, IncomeFeatures
from ai.cities.worth import card_values
from ai.cities.worth.prices import PRICES
from ai.estimator import Row
from ai.feature_vector import FeatureVector
from core.cards import Cards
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
    Kind,
)
from core.cities.rules import rounds

VERSION: Final = 4  # of all the features of this game
# The share of a very strong card's surplus that counts in the hand: enough to keep it, and far
# less than playing it gives.
_HELD_SURPLUS: Final = 0.25
_MOST_PLAYERS: Final = 4
_PRODUCTIONS_LEFT: Final = [sum(end >= round_ for end in ERA_ENDS) for round_ in range(ROUNDS + 2)]
_PLENTY: Final = 30
_AMOUNTS: Final = [
    bytes([min(n, enough) for enough in (1, 2, 3, 6, n)]) for n in range(_PLENTY + 1)
]


def goal_bonus(players: int, cities: int) -> int:
    """A bonus for the solo goal's cities, which are harder to get than its points."""
    return 0 if players > 1 else 2 * min(cities, SOLO_CITIES) + 14 * int(cities >= SOLO_CITIES)


@mypyc_attr(acyclic=True)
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
        self.new_era = new_era = _PRODUCTIONS_LEFT[round_] < _PRODUCTIONS_LEFT[state.round]
        self.income = held = income.of(state.components, player, _PRODUCTIONS_LEFT[round_])
        self.stock = stock = player.stock.copy()
        if new_era:
            held.produce(stock)
        converted, leftovers = held.cash_in(stock)
        self.turns = (ROUNDS - state.round) * TURNS_PER_ROUND + turns
        self.points = stock[POINTS] + held.points + converted + leftovers  # if it did no more
        points = self.points + goal_bonus(players, held.board_features.connected)
        super().__init__(b"", points + _points_to_come(held, stock, self.turns))
        if not self.turns:  # no vector is needed after the last turn
            return

        values = card_values.for_round(state.components, round_)
        hand = cards.hand(values, _cards_read(state, seat, known))
        used: Cards = () if new_era else player.used
        unused = tuple([c for c in player.actions if c not in used]) if used else player.actions
        ready, free = cards.actions(values, unused), rivals.free_slots(state, next_round=not turns)
        surplus = _HELD_SURPLUS * hand.surplus + UNPAID_SURPLUS * ready.surplus + held.surplus
        self.base += surplus * min(1.0, self.turns / TURNS_PER_ROUND)

        vector = FeatureVector()
        vector.put(converted + leftovers)
        vector.put(len(player.hand) - len(hand.cards) + int(ending) + NEW_ERA_DRAW * int(new_era))
        _prospects(vector, state, held, hand, stock[CREDITS])
        _resources(vector, held, stock)
        ahead = _order(vector, state, seat, waiting=not turns)
        _supply(vector, state)
        worths = rivals.wants(state, stock, len(unused) > 0)
        rivals.add_competition(vector, state, ahead, worths, hand, free)
        rivals.add_stocks(vector, state, seat)
        parts = [
            _TIMES[players - 1][self.turns - 1], held.vector, held.specials(state.face_up),
            free.vector, ready.vector, cards.actions(values, used).vector, hand.vector,
            vector.done(),
        ]  # fmt: skip
        for good in range(POINTS):
            parts.append(_AMOUNTS[min(stock[good], _PLENTY)])
        self.vector = b"".join(parts)


def _cards_read(state: State, seat: int, known: Cards) -> Cards:
    hand = state.players[seat].hand
    if hand is known:
        return hand
    if seat != state.active:
        return tuple([card for card in hand if card in known]) if known else ()
    return tuple([card for card in hand if card in known or state.components.cards[card].cost])


def _points_to_come(held: IncomeFeatures, stock: list[int], turns: int) -> float:
    """A guess at the points still to be made. Training converges much faster with it."""
    prices = PRICES[held.values.era]
    spendable = 2.5 * (held.board_features.cities - held.board_features.connected)
    for good in range(POINTS):
        spendable += 0.6 * prices[good] * min(stock[good], 6)
    return 3.0 * turns + held.supplies + spendable * min(1.0, turns / 5)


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
    vector.one_of(players - 1, _MOST_PLAYERS)
    return vector.done()


_TIMES: Final = [
    [_time(turns + 1, players + 1) for turns in range(ROUNDS * TURNS_PER_ROUND)]
    for players in range(_MOST_PLAYERS)
]


def _prospects(
    vector: FeatureVector, state: State, held: IncomeFeatures, hand: Hand, credits: int
) -> None:
    """Add what the hand, the contracts and the solo goal could bring this player."""
    producing, scoring, nearness, produced_in_all, scored_at_the_end = 0.0, 0.0, 0.0, 0.0, 0.0
    for index in hand.cards:
        kind = state.components.cards[index].kind
        if kind is Kind.PRODUCTION:
            producing += held.offer(index)
            produced_in_all += held.prospect(index)
        elif kind is Kind.SCORING:
            scoring += held.offer(index)
            scored_at_the_end += held.prospect(index)
    for index in state.contracts:
        nearness += 4 * 0.6 ** held.short_of(state.components.contracts[index].needs)
    vector.quarters(producing)
    vector.quarters(scoring)
    vector.quarters(nearness)
    vector.put(hand.cost)
    vector.put(hand.cost - credits)
    goal = SOLO_CITIES if len(state.players) == 1 else 0
    vector.put(goal - held.board_features.cities)
    vector.put(goal - held.board_features.connected)
    vector.one_of(goal - held.board_features.connected - 1, 3)
    vector.quarters(produced_in_all)
    vector.quarters(scored_at_the_end)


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


def _order(vector: FeatureVector, state: State, seat: int, waiting: bool) -> list[int]:
    """Add the play order, and return the rivals who choose a slot before this seat next does."""
    order, track, players = rounds.next_order(state), state.players[seat].track, len(state.players)
    place = order.index(seat)
    vector.put(place)
    vector.put(place if waiting else (state.order.index(seat) - state.turn) % players)
    vector.put(0 if waiting else track)
    vector.put(int(track > 0))
    vector.put(int(waiting))
    if waiting:
        return list(order[:place])
    turn = state.turn if state.at(Step.END_TURN) else max(0, state.turn - 1)
    ahead: list[int] = []
    while (mover := state.order[(turn + len(ahead)) % players]) != seat:
        ahead.append(mover)
    return ahead


def _supply(vector: FeatureVector, state: State) -> None:
    """Add the pieces that are running out."""
    vector.put(4 - state.supply[CITY])
    vector.put(4 - state.supply[SYMBIOTIC])
    vector.put(8 - state.supply[TUNNEL])
    vector.put(int(state.biodome))
