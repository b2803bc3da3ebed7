"""Each seat's chance of winning, with this turn's roll averaged exactly."""

from __future__ import annotations

import math
from functools import cache, lru_cache
from statistics import fmean
from typing import Final

from ai.undermined import worth
from ai.undermined.worth import DOLLAR, UNLIMITED
from core.cards import Cards
from core.undermined import gear, mining, odds
from core.undermined.components import Components
from core.undermined.state import Player, State
from core.undermined.terms import NO_CARD, SIDES, WAGE, Deal, Pledge, Promise, Trait

_POINTS_PER_TURN: Final = 0.85
_HAND: Final = (0.0, 0.13, 0.25, 0.35, 0.43, 0.47, 0.48)  # by its size
_FAVOUR: Final = 1.5 * DOLLAR  # a promise of help, or of an Event
_LARGEST_CREDIT: Final = 4  # dollars, and one more for each promise kept
_BAD_NAME: Final = 0.9  # for the first broken promise, and a third of it for each further one
_ABOUT_TO_BUY_THE_WIN: Final = 3.0


def trust(player: Player) -> float:
    """How likely their next promise is to be kept. One broken promise is never forgotten."""
    return 0.0 if player.broken else min(0.9, 0.6 + 0.1 * player.kept)


def credit_limit(state: State, seat: int) -> int:
    """The largest share that is believed. Debts come one at a time, so a cheat can't get far."""
    owing = any(promise.by == seat for promise in state.promises)
    return 0 if owing or state.players[seat].broken else _LARGEST_CREDIT + state.players[seat].kept


@cache
def _chance(dice: int, needed: int) -> float:
    return float(odds.at_least(dice, needed))


@lru_cache(maxsize=256)
def _rock(box: Components, deck: frozenset[int], hardness: int) -> tuple[float, float, float]:
    """The dollars and finds to expect from a rock, and the chance of any find."""
    rocks = [box.rocks[card] for card in deck if box.rocks[card].hardness == hardness]
    return (
        fmean([rock.dollars for rock in rocks]),
        fmean([rock.reveals for rock in rocks]),
        fmean([rock.reveals > 0 for rock in rocks]),
    )


class Outlook:
    """Uses only what is public, so all samples of a position agree on it."""

    def __init__(self, state: State, seat: int) -> None:
        """As `seat` sees it: it means to keep its own promises, and doubts the others'."""
        self.state, self._seat = state, seat
        self.seats = range(len(state.players))
        self._treasures = [
            sum([state.box.treasures[card].points for card in player.treasures])
            for player in state.players
        ]
        lead = max(map(state.points, self.seats))
        self.turns = max(1, round((state.target - lead) / _POINTS_PER_TURN))
        self._spread = 0.4 + math.sqrt(self.turns)
        self._rest = [self._besides_gear(seat) for seat in self.seats]
        for promise in state.promises:
            self._credit(self._rest, promise, _LARGEST_CREDIT + state.players[promise.by].kept)
        self._prizes = [state.box.items[card] for card in state.shop if card != NO_CARD]

    def _besides_gear(self, seat: int) -> float:
        state, player = self.state, self.state.players[seat]
        size = len(player.hand)
        hand = _HAND[min(size, len(_HAND) - 1)] - 0.01 * max(0, size - len(_HAND) + 1)
        return (
            self._treasures[seat]
            + 0.01 * state.treasure_value(seat)
            + hand * min(1.0, self.turns / 4)
            + sum([worth.ongoing(state.box.events[card], self.turns) for card in player.ongoing])
            - _BAD_NAME * (player.broken + 2) / 3 * bool(player.broken)
        )

    def _credit(self, strengths: list[float], promise: Promise, most: int) -> None:
        owed = promise.dollars * DOLLAR if promise.what is Pledge.SHARE else _FAVOUR
        if promise.by != self._seat:
            owed = min(owed, most * DOLLAR) * trust(self.state.players[promise.by])
        strengths[promise.by] -= owed
        strengths[promise.to] += owed

    def gear(self, items: Cards, worn: int = NO_CARD) -> tuple[float, int]:
        uses = self.state.uses
        held = tuple([(c, uses[c] - (c == worn) if c in uses else UNLIMITED) for c in items])
        return worth.gear(self.state.box, tuple([pair for pair in held if pair[1]]), self.turns)

    def values(self, tool: int | None = None, deal: Deal | None = None) -> list[float]:
        """As things stand, or with another tool, or after a deal."""
        state, miner = self.state, self.state.active
        tool = state.tool if tool is None else tool
        strengths, helpers = self._rest[:], state.helpers
        items = [player.items for player in state.players]
        dollars = [player.dollars for player in state.players]
        if tool not in (state.tool, NO_CARD):
            dollars[miner] -= state.box.items[tool].fee
        if deal is not None:
            dollars[miner] -= deal.dollars
            dollars[deal.other] += deal.dollars
            helpers += (deal.other,) * deal.help
            tool = state.box.kits[miner][0] if tool in deal.items else tool
            for seat in (miner, deal.other):
                items[seat] = tuple(sorted(set(items[seat]).symmetric_difference(deal.items)))
            for promise in deal.promises:
                self._credit(strengths, promise, credit_limit(state, promise.by))

        rolled = mining.rolled(state)
        points = []
        for seat in self.seats:
            held, item_points = self.gear(items[seat], NO_CARD if rolled else tool)
            points.append(self._treasures[seat] + item_points)
            strengths[seat] += (
                held + DOLLAR * dollars[seat] + self._threat(points[-1], dollars[seat])
            )
        if max(points) >= state.target:
            return [float(score == max(points)) for score in points]
        if tool == NO_CARD or (rolled and state.roll is not None and state.roll.settled):
            return self._chances(strengths)
        return self._after_roll(strengths, state.target - points[miner], tool, helpers)

    def _threat(self, points: int, dollars: int) -> float:
        short = self.state.target - points
        able = any(item.points >= short and item.price <= dollars + WAGE for item in self._prizes)
        return _ABOUT_TO_BUY_THE_WIN * able

    def _chances(self, strengths: list[float]) -> list[float]:
        best = max(strengths)
        weights = [math.exp((strength - best) / self._spread) for strength in strengths]
        total = sum(weights)
        return [weight / total for weight in weights]

    def winning_find(self, short: int) -> float:
        """The chance that mining the top rock gives at least so many points."""
        state = self.state
        left = worth.finds(state.box, frozenset(state.finds)).points
        revealing = _rock(state.box, frozenset(state.rocks), state.hardness())[2]
        return revealing * sum([points >= short for points in left]) / len(left)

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

        dollars, reveals, _ = _rock(state.box, frozenset(state.rocks), hardness)
        finds = worth.finds(state.box, frozenset(state.finds))
        dollars += gear.total(state, miner, Trait.FINDER)
        strengths[miner] += dollars * DOLLAR + reveals * finds.treasure
        for seat, risk in ((miner, 1.0), *risks):
            shielded = gear.total(state, seat, Trait.PROTECTS) > 0
            strengths[seat] -= risk * reveals * finds.peril * (0.6 if shielded else 1.0)
        if mining.explosive(state, tool):
            ways = odds.ways(dice)
            beyond = sum(
                [
                    n * worth.blast(state.box, max(0, t + bonus - hardness))
                    for t, n in enumerate(ways)
                ]
            )
            strengths[miner] += beyond / sum(ways) / success
        mined, won = self._chances(strengths), self.winning_find(short)
        return [
            (1 - success) * missed[seat]
            + success * ((1 - won) * mined[seat] + won * (seat == miner))
            for seat in self.seats
        ]
