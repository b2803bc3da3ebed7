"""Each seat's chance of winning, with this turn's roll averaged exactly."""

from __future__ import annotations

import math
from functools import cache, lru_cache
from statistics import fmean
from typing import Final

from ai.undermined import card_values, weights
from ai.undermined.card_values import DOLLAR, UNLIMITED, Gear
from core.cards import NO_CARD, Cards
from core.seats import NOBODY
from core.undermined.model.components import Components
from core.undermined.model.state import Player, State
from core.undermined.model.terms import HIGHEST_PRICE, SIDES, WAGE, Deal, Pledge, Promise, Trait
from core.undermined.rules import gear, mining, odds

_POINTS_PER_TURN: Final = 0.85
# The worth of a hand of Events, by its size.
_HAND: Final[tuple[float, ...]] = (0.0, 0.13, 0.25, 0.35, 0.43, 0.47, 0.48)
_FAVOUR: Final = 1.5  # dollars, for a promise of help, or of an Event
_LARGEST_CREDIT: Final = 4  # dollars, and one more for each promise kept
# Each broken promise after the first adds a third of this.
_BROKEN_PROMISE_PENALTY: Final = 0.9
_ABOUT_TO_BUY_THE_WIN: Final = 3.0
_POCKET: Final = 8  # dollars; the rest are savings
_WAIT: Final = 0.7  # for having the next turn only after everyone else


def trust(player: Player) -> float:
    """How likely their next promise is to be kept. One broken promise is never forgotten."""
    return 0.0 if player.broken else min(0.9, 0.6 + 0.1 * player.kept)


def credit_limit(state: State, seat: int) -> int:
    """The largest share that is believed. Debts come one at a time, so a cheat can't get far."""
    owing = any(promise.by == seat for promise in state.promises)
    most = min(HIGHEST_PRICE, _LARGEST_CREDIT + state.players[seat].kept)
    return 0 if owing or state.players[seat].broken else most


@cache
def _chance(dice: int, needed: int) -> float:
    return float(odds.at_least(dice, needed))


@lru_cache(maxsize=256)
def _rock(
    components: Components, deck: frozenset[int], hardness: int
) -> tuple[float, float, float]:
    """The dollars and finds to expect from a rock, and the chance of any find."""
    rocks = [components.rocks[card] for card in deck if components.rocks[card].hardness == hardness]
    return (
        fmean([rock.dollars for rock in rocks]),
        fmean([rock.reveals for rock in rocks]),
        fmean([rock.reveals > 0 for rock in rocks]),
    )


class WinEstimator:
    """It uses only what is public and the seat's own hand, so all samples agree."""

    def __init__(self, state: State, seat: int) -> None:
        """Estimate as `seat` does: it means to keep its own promises, and doubts the others'."""
        self.state, self._seat = state, seat
        self.seats = list(range(len(state.players)))
        self._treasures = [
            sum(state.components.treasures[card].points for card in player.treasures)
            for player in state.players
        ]
        lead = max([state.points(each) for each in range(len(state.players))])
        self.turns = max(1, round((state.target - lead) / _POINTS_PER_TURN))
        self.spread = 0.4 + math.sqrt(self.turns)
        self._weights = weights.at(self.turns)
        self._point = self._weights[weights.POINTS]
        self._dollar = self._weights[weights.DOLLARS] * DOLLAR
        self._prizes = [state.components.items[card] for card in state.shop if card != NO_CARD]
        self._owed = [
            0.0 - _BROKEN_PROMISE_PENALTY * (p.broken + 2) / 3 * int(p.broken > 0)
            for p in state.players
        ]
        for promise in state.promises:
            self._credit(self._owed, promise, _LARGEST_CREDIT + state.players[promise.by].kept)
        self._rock: tuple[float, float, float] | None = None
        self._finds: card_values.Finds | None = None
        self._values: dict[tuple[int, Deal | None], list[float]] = {}
        self._known: dict[tuple[int, int, Cards, int], tuple[float, int]] = {}

    def _parts(self, seat: int, dollars: int, held: Gear, mover: int) -> list[float]:
        """A seat's standing, in the order of `weights.PARTS`, when `mover` is about to play."""
        state, player, players = self.state, self.state.players[seat], len(self.state.players)
        points, ongoing = self._treasures[seat] + held.points, 0.0
        for card in player.ongoing:
            ongoing += card_values.ongoing(state.components.events[card], self.turns)
        return [
            float(points),
            DOLLAR * min(dollars, _POCKET),
            DOLLAR * max(0, dollars - _POCKET),
            0.01 * state.treasure_value(seat),
            held.tools,
            held.protection,
            held.perks,
            held.crowding,
            ongoing,
            _HAND[min(len(player.hand), len(_HAND) - 1)] * min(1.0, self.turns / 4),
            self._timing_value(seat),
            self._threat(points, dollars),
            -_WAIT * ((seat - mover) % players) / players,
        ]

    def _timing_value(self, seat: int) -> float:
        components, hand = self.state.components, self.state.players[seat].hand
        if self._seat not in (seat, NOBODY):
            return card_values.mean_timing_value(components) * len(hand)
        return math.fsum([card_values.timing_value(components.events[card]) for card in hand])

    def at_turns_start(self) -> list[list[float]]:
        """Each seat's parts as they were before the miner's wage and card, for fitting."""
        state = self.state.copy(keep_log=False)
        state.miner().dollars -= WAGE
        state.miner().hand = state.miner().hand[:-1]
        before = WinEstimator(state, NOBODY)
        return [
            before._parts(seat, player.dollars, before.gear(player.items), state.active)
            for seat, player in enumerate(state.players)
        ]

    def _standing(self, seat: int, dollars: int, items: Cards, worn: int) -> tuple[float, int]:
        """A seat's strength after this turn, and its points."""
        key = (seat, dollars, items, worn if worn in items else NO_CARD)
        known = self._known.get(key)
        if known is None:
            held, strength = self.gear(items, worn), 0.0
            for part, amount in enumerate(self._parts(seat, dollars, held, self.state.active + 1)):
                strength += self._weights[part] * amount
            known = self._known[key] = (strength, self._treasures[seat] + held.points)
        return known

    def _credit(self, strengths: list[float], promise: Promise, most: int) -> None:
        owed = float(promise.dollars) if promise.what is Pledge.SHARE else _FAVOUR
        if promise.by != self._seat:
            owed = min(owed, float(most)) * trust(self.state.players[promise.by])
        strengths[promise.by] -= owed * self._dollar
        strengths[promise.to] += owed * self._dollar

    def gear(self, items: Cards, worn: int = NO_CARD) -> Gear:
        uses = self.state.uses
        held = tuple([(c, uses[c] - int(c == worn) if c in uses else UNLIMITED) for c in items])
        return card_values.gear(
            self.state.components, tuple([pair for pair in held if pair[1]]), self.turns
        )

    def values(self, tool: int | None = None, deal: Deal | None = None) -> list[float]:
        """Each seat's chance of winning: as things stand, with another tool, or after a deal."""
        key = (self.state.tool if tool is None else tool, deal)
        if key not in self._values:
            self._values[key] = self._work_out(key[0], deal)
        return self._values[key]

    def _work_out(self, tool: int, deal: Deal | None) -> list[float]:
        state, miner = self.state, self.state.active
        strengths, helpers = self._owed.copy(), state.helpers
        items = [player.items for player in state.players]
        dollars = [player.dollars for player in state.players]
        if tool not in (state.tool, NO_CARD):
            dollars[miner] -= state.components.items[tool].fee
        if deal is not None:
            dollars[miner] -= deal.dollars
            dollars[deal.other] += deal.dollars
            helpers += (deal.other,) if deal.help else ()
            tool = state.components.kits[miner][0] if tool in deal.items else tool
            for seat in [miner, deal.other] if deal.items else []:
                items[seat] = tuple(sorted(set(items[seat]).symmetric_difference(deal.items)))
            for promise in deal.promises:
                self._credit(strengths, promise, credit_limit(state, promise.by))

        rolled = mining.rolled(state)
        points = []
        for seat in self.seats:
            worn = NO_CARD if rolled else tool
            strength, score = self._standing(seat, dollars[seat], items[seat], worn)
            strengths[seat] += strength
            points.append(score)
        if max(points) >= state.target:
            return [float(score == max(points)) for score in points]
        if tool == NO_CARD or (rolled and state.roll is not None and state.roll.settled):
            return self._chances(strengths)
        return self._after_roll(strengths, state.target - points[miner], tool, helpers)

    def _threat(self, points: int, dollars: int) -> float:
        short = self.state.target - points
        able = any(item.points >= short and item.price <= dollars + WAGE for item in self._prizes)
        return _ABOUT_TO_BUY_THE_WIN if able else 0.0

    def _chances(self, strengths: list[float]) -> list[float]:
        best = max(strengths)
        shares = [math.exp((strength - best) / self.spread) for strength in strengths]
        total = math.fsum(shares)
        return [share / total for share in shares]

    def _top_rock(self) -> tuple[float, float, float]:
        self._rock = self._rock or _rock(
            self.state.components, frozenset(self.state.rocks), self.state.hardness()
        )
        return self._rock

    def _next_find(self) -> card_values.Finds:
        self._finds = self._finds or card_values.finds(
            self.state.components, frozenset(self.state.finds)
        )
        return self._finds

    def winning_find(self, short: int) -> float:
        """The chance that mining the top rock gives at least so many points."""
        left = self._next_find().points
        return self._top_rock()[2] * sum(points >= short for points in left) / len(left)

    def _after_roll(
        self, strengths: list[float], short: int, tool: int, helpers: tuple[int, ...]
    ) -> list[float]:
        state, miner, hardness = self.state, self.state.active, self.state.hardness()
        if state.roll is not None and mining.rolled(state):
            tool, dice, bonus = state.roll.tool, 0, state.roll.total()
            risks = [(seat, float(die == 1)) for seat, die in state.roll.helpers]
        else:
            dice, bonus = mining.dice(state, tool) + len(helpers), mining.bonus(state, tool)
            risks = [(seat, 1 / SIDES) for seat in helpers]
        success = _chance(dice, hardness - bonus)
        missed = self._chances(strengths)
        if not success:
            return missed

        dollars, reveals, _ = self._top_rock()
        finds = self._next_find()
        dollars += gear.total(state, miner, Trait.FINDER)
        strengths[miner] += dollars * self._dollar + reveals * finds.treasure * self._point
        peril = reveals * finds.peril * self._point
        for seat, risk in [(miner, 1.0), *risks]:
            shielded = gear.total(state, seat, Trait.PROTECTS) > 0
            strengths[seat] -= risk * peril * (0.6 if shielded else 1.0)
        if mining.explosive(state, tool):
            ways = odds.ways(dice)
            beyond = math.fsum(
                [
                    n * card_values.blast(state.components, max(0, t + bonus - hardness))
                    for t, n in enumerate(ways)
                ]
            )
            strengths[miner] += self._point * beyond / sum(ways) / success
        mined, won = self._chances(strengths), self.winning_find(short)
        return [
            (1 - success) * missed[seat]
            + success * ((1 - won) * mined[seat] + won * int(seat == miner))
            for seat in self.seats
        ]
