"""Each seat's chance of winning at any point of a turn, with the roll averaged exactly.

The network judges only the ends of turns: with the rock still there, or with it mined and its
haul still to collect. The odds of the dice blend the two.
"""

import math
from typing import Final

from ai import estimator
from ai.estimator import Row
from ai.undermined import card_values
from ai.undermined.card_values import DOLLAR, Haul
from ai.undermined.deals import promises
from ai.undermined.deals.promises import USUAL_HELP_PRICE
from ai.undermined.features.seat import SeatFeatures
from ai.undermined.viewpoint import TopRock, Viewpoint
from core.cards import NO_CARD
from core.undermined.model.state import State, Step
from core.undermined.model.terms import SIDES, Deal, Stage, Trait
from core.undermined.rules import deals, ending, gear, mining

_MOST_HIRED: Final = 3
_NO_HAUL: Final = (0.0, 0.0)
_LOG_ODDS_OF_A_DOLLAR: Final = 0.05
_LEAST_DOLLAR: Final = 0.0008  # as a chance of winning
# These are in dollars, for a miner whose judgement the bot can only guess.
_DOUBT: Final = 0.15  # by how much it may differ
_RELUCTANCE: Final = 0.2  # what help must be worth, beyond its price

Hires = tuple[Deal, ...]  # offers of help that are taken up, for dollars or promises


def dollar(chance: float) -> float:
    """About what a dollar adds to such a chance of winning."""
    return max(_LEAST_DOLLAR, _LOG_ODDS_OF_A_DOLLAR * chance * (1 - chance))


def blend(tables: list[list[float]], weights: list[float]) -> list[float]:
    """The weighted mean of each column."""
    total, mean = math.fsum(weights), [0.0] * len(tables[0])
    for place, table in enumerate(tables):
        for column, value in enumerate(table):
            mean[column] += value * weights[place] / total
    return mean


class Attempt:
    """A roll: the chance that it succeeds, and every seat's row if it does and if it doesn't."""

    def __init__(self, chance: float, mined: list[Row], missed: list[Row]) -> None:
        self.chance = chance
        self.mined = mined
        self.missed = missed

    def chances(self) -> list[float]:
        if not self.mined or not self.missed:
            return estimator.chances(self.mined or self.missed)
        outcomes = [estimator.chances(self.mined), estimator.chances(self.missed)]
        return blend(outcomes, [self.chance, 1 - self.chance])


class Outlook:
    def __init__(self, state: State, view: Viewpoint) -> None:
        self.state, self.view = state, view
        self._points = [state.points(seat) for seat in range(len(state.players))]
        self._features: dict[tuple[int, int], SeatFeatures] = {}
        self._rows: dict[object, Row] = {}
        self._unfilled: list[Row] = []
        self._credit = [0.0] * len(state.players)  # in dollars
        for promise in state.promises:
            owed = promises.believed(state, view, promise)
            self._credit[promise.by] -= owed
            self._credit[promise.to] += owed

    def chances(self) -> list[float]:
        """As things stand, if the miner goes on to pick the best tool and the best help."""
        state = self.state
        if state.over:
            winners = ending.winners(state)
            return [int(seat in winners) / len(winners) for seat in range(len(state.players))]
        if mining.rolled(state):
            return self.judged([self.after_the_dice()])[0]
        rocks = self.view.possible_rocks(state)
        options = [(tool, hires) for tool in self.tools() for hires in self._likely_hires(tool)]
        found = self.judged(
            [self.attempt(t, hires, rock) for rock in rocks for t, hires in options]
        )
        hired, starts = [len(hires) for _, hires in options], range(0, len(found), len(options))
        chosen = [self._miners_choice(found[at : at + len(options)], hired) for at in starts]
        return blend(chosen, [1.0] * len(rocks))

    def _miners_choice(self, options: list[list[float]], hired: list[int]) -> list[float]:
        """Among prices that have been named, another's choice is a matter of chance."""
        miner = self.state.active
        worths = [self.view.worth(chances, miner) for chances in options]
        if miner == self.view.seat or self.state.stage is not Stage.ASKED:
            return options[worths.index(max(worths))]
        unit = dollar(options[0][miner])
        gains = [worth / unit - _RELUCTANCE * hired[place] for place, worth in enumerate(worths)]
        return blend(options, [math.exp((gain - max(gains)) / _DOUBT) for gain in gains])

    def judged(self, attempts: list[Attempt]) -> list[list[float]]:
        self.view.network.fill(self._unfilled, self.view.foresight)
        self._unfilled = []
        return [attempt.chances() for attempt in attempts]

    def tools(self) -> list[int]:
        items, miner = self.state.components.items, self.state.miner()
        usable = [c for c in miner.items if items[c].mines and items[c].fee <= miner.dollars]
        return usable if self.state.tool == NO_CARD else [self.state.tool]

    def _fee(self, tool: int) -> int:
        unpaid = tool != NO_CARD and self.state.tool == NO_CARD
        return self.state.components.items[tool].fee if unpaid else 0

    def _likely_hires(self, tool: int) -> list[Hires]:
        """Nobody, the cheapest helper, the two cheapest, and so on, as far as they can be paid."""
        state, offers, found = self.state, list[Deal](), list[Hires]([()])
        if mining.explosive(state, tool) or all(f.step is not Step.MENU for f in state.stack):
            return found
        if state.stage is Stage.ASKED:
            offers = [o for o in state.offers if not o.items and deals.stands(state, o)]
        elif len(state.players) > 2 and not gear.total(state, state.active, Trait.SHUNNED):
            # A lone rival has no reason to help at a price that pays.
            price = max(USUAL_HELP_PRICE, promises.least_price_of_help(state))
            trailing = sorted([(self._points[seat], seat) for seat in state.seats()[1:]])
            offers = [Deal(seat, price, help=True) for _, seat in trailing[:2]]
        cash = state.miner().dollars - self._fee(tool)
        for offer in sorted(offers, key=_price)[:_MOST_HIRED]:
            if (cash := cash - offer.dollars) >= 0:
                found.append(found[-1] + (offer,))
        return found

    def attempt(self, tool: int, hires: Hires, rock: TopRock) -> Attempt:
        state = self.state
        helpers = state.helpers + tuple([deal.other for deal in hires]) if hires else state.helpers
        dice = mining.dice(state, tool) + len(helpers)
        needed = rock.hardness - mining.bonus(state, tool)
        risks = [1 / SIDES if seat in helpers else 0.0 for seat in range(len(state.players))]
        return self._attempt(tool, hires, rock, dice, needed, risks)

    def after_the_dice(self) -> Attempt:
        state, roll = self.state, self.state.roll
        assert roll is not None
        risks = [float((seat, 1) in roll.helpers) for seat in range(len(state.players))]
        if not roll.settled:
            rock, needed, dice = self.view.possible_rocks(state)[0], roll.hardness - roll.total(), 0
            if not self.view.knows_the_dice(state):
                dice, needed = len(roll.dice), needed + sum(roll.dice)
            return self._attempt(roll.tool, (), rock, dice, needed, risks)
        dollars, reveals, facing = 0.0, 0.0, self.view.top_rock(state)
        for frame in state.stack:
            reveals += float(frame.step is Step.REVEAL)
            if frame.step is Step.ROCK:
                more = card_values.blast(state.components, 0, frame.hardness_mined - roll.total())
                dollars, reveals = dollars + more[0], reveals + more[1]
        return Attempt(1.0, self._table(NO_CARD, (), (dollars, reveals), risks, facing), [])

    def _attempt(
        self, tool: int, hires: Hires, rock: TopRock, dice: int, needed: int, risks: list[float]
    ) -> Attempt:
        state, chance = self.state, card_values.chance(dice, needed)
        worn = NO_CARD if mining.rolled(state) else tool
        missed = self._table(worn, hires, _NO_HAUL, risks, rock) if chance < 1 else []
        blasting = mining.explosive(state, tool)
        more = card_values.blast(state.components, dice, needed) if blasting else _NO_HAUL
        dollars = rock.haul[0] + more[0] + gear.total(state, state.active, Trait.FINDER)
        haul = (dollars, rock.haul[1] + more[1])
        return Attempt(
            chance, self._table(worn, hires, haul, risks, None) if chance else [], missed
        )

    def _table(
        self, tool: int, hires: Hires, haul: Haul, risks: list[float], rock: TopRock | None
    ) -> list[Row]:
        state, miner, table = self.state, self.state.active, []
        for seat, player in enumerate(state.players):
            dollars, credit = player.dollars, self._credit[seat]
            for deal in hires:
                sign = int(seat == deal.other) - int(seat == miner)
                dollars += sign * deal.dollars
                for promise in deal.promises:
                    credit += sign * promises.believed(state, self.view, promise)
            if seat == miner:
                row = self.row(seat, tool, dollars - self._fee(tool), credit, haul, haul[1], None)
            else:
                faced = rock if seat == (miner + 1) % len(state.players) else None
                row = self.row(
                    seat, NO_CARD, dollars, credit, _NO_HAUL, haul[1] * risks[seat], faced
                )
            table.append(row)
        return table

    def row(
        self,
        seat: int,
        tool: int,
        cash: int,
        credit: float,
        haul: Haul,
        risk: float,
        rock: TopRock | None,
    ) -> Row:
        key = (seat, tool, cash, credit, haul[0], risk, rock)
        if key not in self._rows:
            if (seat, tool) not in self._features:
                features = SeatFeatures(self.state, seat, self.view, self._points, tool)
                self._features[seat, tool] = features
            row = self._rows[key] = self._features[seat, tool].row(cash, haul, risk, rock)
            row.base += DOLLAR * credit
            self._unfilled.append(row)
        return self._rows[key]


def _price(offer: Deal) -> int:
    return offer.dollars + sum([promise.dollars or USUAL_HELP_PRICE for promise in offer.promises])
