"""Estimates a player's final score from their board, cards and stock."""

from __future__ import annotations

import math
from typing import Final

from ai.cities.worth import PRICES, Appraiser, price
from core.cities import production, scoring
from core.cities.board import BROWN, BUILDING_SITES, WITH_NEIGHBOURS, members
from core.cities.components import Components
from core.cities.effects import Trade
from core.cities.state import Player, State
from core.cities.terms import (
    BIOMATTER,
    ERA_ENDS,
    HAND_LIMIT,
    HUNGER_POINTS,
    KELP,
    POINTS,
    ROUNDS,
    TUNNEL,
    TURNS_PER_ROUND,
    Source,
)

_TURN: Final = 1.6  # what a turn adds to this estimate on average
_SPENDING: Final = (1.3, 0.8, 1.6, 0.8, 0.6)  # the most of each resource that a turn can put to use
_ROOM: Final = 1.3  # the building sites and the reach that a further city opens
_HELD: Final = 0.25  # the part of a card's worth that it has while in the hand
_HELD_SPECIAL: Final = 0.55
_ACTION_USES: Final = (0.6, 0.4, 0.25, 0.15)  # how likely each card, best first, is used in an era
_LEAD: Final = 0.15  # each step on the Federation track, for the play order


class Holdings:
    """The part of the estimate that depends only on the board, the claimed cards and the round."""

    def __init__(self, box: Components, player: Player, round_: int) -> None:
        self.appraiser = appraiser = Appraiser(box, player, round_)
        self.mouths = production.mouths(player)
        # What is built but not yet connected counts by how likely it is to be in time.
        hope = min(0.7, (ROUNDS - round_ + 0.4) * 0.3)
        now, then = _network(box, player), _network(box, _all_connected(player))
        self.yields: list[list[float]] = []
        for end in ERA_ENDS[appraiser.era :]:
            likely = min(hope, (end - round_ + 0.4) * 0.3)
            harvest = [a + likely * (b - a) for a, b in zip(now, then, strict=True)]
            for index in player.producers:
                extra = appraiser.payout(box.cards[index].effect, end)
                harvest = [a + b for a, b in zip(harvest, extra, strict=True)]
            self.yields.append(harvest)
        self.unconnected = hope * (player.cities() & ~player.connected()).bit_count()

        cities, all_cities = _city_points(player), _city_points(_all_connected(player))
        self.points = cities + hope * (all_cities - cities) + self._metropolises(box, player)
        self.points += _prospects(player) * min(1.0, appraiser.ahead * 3)
        self.points += sum([appraiser.card(box.cards[card]) for card in player.permanents])
        self.trades: list[Trade] = []
        for card in (box.cards[index] for index in player.scorers):
            if isinstance(card.effect, Trade):
                self.trades.append(card.effect)
            else:
                self.points += appraiser.card(card)
        uses = [(appraiser.effect(box.cards[card].effect), card) for card in player.actions]
        self.actions = sorted(uses, reverse=True)

    def _metropolises(self, box: Components, player: Player) -> float:
        appraiser, layout, total = self.appraiser, player.board.layout, 0.0
        for place, index in enumerate(player.metropolises):
            tile = box.metropolises[index]
            worth = price(appraiser.payout(tile.scoring, ROUNDS), -1) if tile.scoring else 0.0
            worth += appraiser.production(tile.production) if tile.production else 0.0
            if player.network.metropolises >> place & 1:
                total += worth
                continue
            worth += appraiser.effect(tile.connect) if tile.connect else 0.0
            missing = layout.serving(place) & ~player.built[TUNNEL]
            steps = missing.bit_count() + _distance(player, missing)
            total += (
                worth * (0.68 if place == BROWN else 0.5) ** steps * min(1, appraiser.ahead * 6)
            )
        return total


def _distance(player: Player, tunnels: int) -> int:
    """About how many other tunnels must be built before one of these can be."""
    sites, touching = player.network.reached, player.board.layout.touching
    if touching(sites) & tunnels:
        return 0
    return 1 if touching(WITH_NEIGHBOURS[sites]) & tunnels else 2


def _all_connected(player: Player) -> Player:
    twin = player.copy()
    twin.network = player.network._replace(reached=player.cities())
    return twin


def _network(box: Components, player: Player) -> list[float]:
    lines = production.yields(box, player)
    own = [line.goods for line in lines if line.cause.source in (Source.PIECES, Source.PAIRS)]
    return [sum([goods[good] for goods in own]) for good in range(POINTS + 1)]


def _city_points(player: Player) -> int:
    return sum([line.goods[POINTS] for line in scoring.city_lines(player)])


def _prospects(player: Player) -> float:
    """What is ready for a city that isn't there yet, and the room that the cities give."""
    cities = player.cities()
    waiting = player.network.reached & ~cities
    early = player.buildings() & ~BUILDING_SITES[cities]
    lone = [site for site in members(cities & ~player.network.reached) if _cut_off(player, site)]
    return (
        _ROOM * cities.bit_count()
        + 0.8 * min(2, waiting.bit_count())
        + 1.0 * min(3, early.bit_count())
        - 2.0 * len(lone)
    )


def _cut_off(player: Player, site: int) -> bool:
    return not player.board.layout.touching(1 << site) & player.network.frontier


_holdings: dict[object, Holdings] = {}
_MOST_REMEMBERED: Final = 20_000


def holdings(state: State, player: Player) -> Holdings:
    key = (
        player.board, state.round, player.metropolises, *player.built, *player.upgraded,
        player.actions, player.permanents, player.producers, player.scorers, player.kept,
        player.biodome,
    )  # fmt: skip
    if key not in _holdings:
        if len(_holdings) >= _MOST_REMEMBERED:
            _holdings.clear()
        _holdings[key] = Holdings(state.box, player.copy(), state.round)
    return _holdings[key]


def estimate(state: State, seat: int, turns_in_round: int) -> float:
    """The seat's final score, given how many turns it has left in this round."""
    player = state.players[seat]
    held = holdings(state, player)
    ends = ERA_ENDS[held.appraiser.era :]
    rounds = [end - start for start, end in zip((state.round, *ends), ends, strict=False)]
    turns = [count * TURNS_PER_ROUND for count in rounds]
    turns[0] += turns_in_round
    return (
        held.points
        + _economy(player, held, turns)
        + _actions(player, held, turns)
        + _hand(state, player, held.appraiser) * min(1.0, sum(turns) / 3)
        + _TURN * sum(turns)
        + _LEAD * player.track * (state.round < ROUNDS)
    )


def _economy(player: Player, held: Holdings, turns: list[int]) -> float:
    """Runs the stock through the eras: some is spent in each, production refills it, cities eat."""
    stock: list[float] = list(player.stock)
    total, turns_to_fix = 0.0, 0
    for era, (count, harvest) in enumerate(
        zip(turns, held.yields, strict=True), held.appraiser.era
    ):
        turns_to_fix += count
        # Kelp that the cities will need is put aside first, then biomatter.
        hunger = held.mouths + held.unconnected - harvest[KELP]
        harvest = [*harvest[:KELP], max(0.0, -hunger), *harvest[KELP + 1 :]]
        for pile, good in ((stock, KELP), (harvest, BIOMATTER), (stock, BIOMATTER)):
            eaten = min(max(0.0, hunger), pile[good])
            pile[good] -= eaten
            hunger -= eaten
        total -= max(0.0, hunger) * (1.2 + (HUNGER_POINTS - 1.2) * 0.8**turns_to_fix)
        for good, rate in enumerate(_SPENDING if count else ()):
            spent = rate * count * -math.expm1(-stock[good] / (rate * count))
            stock[good] -= spent
            total += spent * PRICES[era][good]
        stock = [have + more for have, more in zip(stock, harvest, strict=True)]
    for trade in held.trades:
        times = min(trade.times, *[stock[g] / due for g, due in enumerate(trade.price) if due])
        stock = [have - due * times for have, due in zip(stock, trade.price, strict=True)]
        total += times * trade.reward.goods[POINTS]
    return total + price(stock, -1)


def _actions(player: Player, held: Holdings, turns: list[int]) -> float:
    def per_era(worths: list[float]) -> float:
        return sum([worth * likely for worth, likely in zip(worths, _ACTION_USES, strict=False)])

    later = per_era([worth for worth, _ in held.actions]) * (len(turns) - 1)
    unused = per_era([worth for worth, card in held.actions if card not in player.used])
    return later + unused * min(1.0, turns[0] / 7)


def held_worth(state: State, appraiser: Appraiser, index: int) -> float:
    """What a card in the hand adds to the estimate."""
    card = state.box.cards[index]
    profit = appraiser.card(card) - card.cost * PRICES[appraiser.era][0]
    return max(0.0, profit) * (_HELD_SPECIAL if card.cost else _HELD)


def _hand(state: State, player: Player, appraiser: Appraiser) -> float:
    worths = sorted([held_worth(state, appraiser, card) for card in player.hand], reverse=True)
    return sum(worths[:HAND_LIMIT])
