"""Each seat's chance of winning at any point of a turn, with the roll averaged exactly.

The network judges only the ends of turns: with the rock still there, or with it mined and its
haul still to collect. The odds of the dice blend the two.
"""

from __future__ import annotations

from typing import Final

from ai import estimator
from ai.estimator import Row
from ai.undermined import card_values
from ai.undermined.card_values import DOLLAR, Haul
from ai.undermined.deals import promises
from ai.undermined.features.seat import SeatFeatures
from ai.undermined.viewpoint import TopRock, Viewpoint
from core.cards import NO_CARD
from core.undermined.model.state import State, Step
from core.undermined.model.terms import SIDES, Deal, Stage, Trait
from core.undermined.rules import deals, ending, gear, mining

USUAL_HELP_PRICE: Final = 2
LEAST_DOLLAR: Final = 0.0008  # what a dollar is worth at least, as a chance of winning
_MOST_HIRED: Final = 3

Hires = tuple[Deal, ...]  # offers of help that are taken up, for dollars or promises


class Attempt:
    """A roll: the chance that it succeeds, and every seat's row if it does and if it doesn't."""

    def __init__(self, chance: float, mined: list[Row], missed: list[Row]) -> None:
        self.chance = chance
        self.mined = mined
        self.missed = missed

    def chances(self) -> list[float]:
        if not self.mined or not self.missed:
            return estimator.chances(self.mined or self.missed)
        mined, missed = estimator.chances(self.mined), estimator.chances(self.missed)
        return [self.chance * mined[s] + (1 - self.chance) * missed[s] for s in range(len(mined))]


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
        rocks, total = self.view.possible_rocks(state), [0.0] * len(state.players)
        options = [(tool, hires) for tool in self.tools() for hires in self.likely_hires(tool)]
        found = self.judged(
            [self.attempt(t, hires, rock) for rock in rocks for t, hires in options]
        )
        for start in range(0, len(found), len(options)):
            best = self.best_for_the_miner(found[start : start + len(options)])
            for seat in range(len(total)):
                total[seat] += best[seat] / len(rocks)
        return total

    def best_for_the_miner(self, options: list[list[float]]) -> list[float]:
        best, miner = options[0], self.state.active
        for chances in options:
            if self.view.worth(chances, miner) > self.view.worth(best, miner):
                best = chances
        return best

    def judged(self, attempts: list[Attempt]) -> list[list[float]]:
        self.view.network.fill(self._unfilled, self.view.foresight)
        self._unfilled = []
        return [attempt.chances() for attempt in attempts]

    def tools(self) -> list[int]:
        state = self.state
        if state.tool != NO_CARD:
            return [state.tool]
        items, miner = state.components.items, state.miner()
        return [
            card for card in miner.items if items[card].mines and items[card].fee <= miner.dollars
        ]

    def _cash(self, tool: int) -> int:
        fee = self.state.components.items[tool].fee if self.state.tool == NO_CARD else 0
        return self.state.miner().dollars - fee

    def likely_hires(self, tool: int) -> list[Hires]:
        """Nobody, the cheapest helper, the two cheapest, and so on."""
        state = self.state
        choosing = any(frame.step is Step.MENU for frame in state.stack)
        if not choosing or mining.explosive(state, tool):
            return [()]
        if state.stage is Stage.ASKED:
            offers = [o for o in state.offers if not o.items and deals.stands(state, o)]
        elif gear.total(state, state.active, Trait.SHUNNED) or len(state.players) == 2:
            offers = []  # a lone rival has no reason to help at a price that pays
        else:
            trailing = sorted([(self._points[seat], seat) for seat in state.seats()[1:]])
            offers = [Deal(seat, USUAL_HELP_PRICE, help=True) for _, seat in trailing[:2]]
        return cheapest_first(offers, self._cash(tool))

    def attempt(self, tool: int, hires: Hires, rock: TopRock) -> Attempt:
        state = self.state
        helpers = state.helpers + tuple([deal.other for deal in hires]) if hires else state.helpers
        dice = mining.dice(state, tool) + len(helpers)
        needed = rock.hardness - mining.bonus(state, tool)
        risks = [1 / SIDES if seat in helpers else 0.0 for seat in range(len(state.players))]
        return self._attempt(tool, tool, hires, rock, dice, needed, risks)

    def after_the_dice(self) -> Attempt:
        state, roll = self.state, self.state.roll
        assert roll is not None
        risks = [float((seat, 1) in roll.helpers) for seat in range(len(state.players))]
        if not roll.settled:
            rock, needed, dice = self.view.possible_rocks(state)[0], roll.hardness - roll.total(), 0
            if not self.view.knows_the_dice(state):
                dice, needed = len(roll.dice), needed + sum(roll.dice)
            return self._attempt(roll.tool, NO_CARD, (), rock, dice, needed, risks)
        dollars, reveals, facing = 0.0, 0.0, self.view.top_rock(state)
        for frame in state.stack:
            reveals += float(frame.step is Step.REVEAL)
            if frame.step is Step.ROCK:
                more = card_values.blast(state.components, roll.total() - frame.hardness_mined)
                dollars, reveals = dollars + more.dollars, reveals + more.reveals
        haul = Haul(dollars, reveals) if dollars or reveals else None
        return Attempt(1.0, self._table(NO_CARD, (), haul, risks, facing), [])

    def _attempt(
        self,
        tool: int,
        worn: int,
        hires: Hires,
        rock: TopRock,
        dice: int,
        needed: int,
        risks: list[float],
    ) -> Attempt:
        state, chance = self.state, card_values.chance(dice, needed)
        missed = self._table(worn, hires, None, risks, rock) if chance < 1 else []
        if not chance:
            return Attempt(chance, [], missed)
        dollars = rock.haul.dollars + gear.total(state, state.active, Trait.FINDER)
        haul = Haul(dollars, rock.haul.reveals)
        if mining.explosive(state, tool):
            more = card_values.blast_beyond(state.components, dice, needed)
            haul = Haul(dollars + more.dollars, haul.reveals + more.reveals)
        return Attempt(chance, self._table(worn, hires, haul, risks, None), missed)

    def _table(
        self, tool: int, hires: Hires, haul: Haul | None, risks: list[float], rock: TopRock | None
    ) -> list[Row]:
        state, miner, table = self.state, self.state.active, []
        reveals = haul.reveals if haul is not None else 0.0
        for seat, player in enumerate(state.players):
            dollars, credit = player.dollars, self._credit[seat]
            for deal in hires:
                sign = int(seat == deal.other) - int(seat == miner)
                dollars += sign * deal.dollars
                for promise in deal.promises:
                    credit += sign * promises.believed(state, self.view, promise)
            if seat == miner:
                dollars += self._cash(tool) - player.dollars if tool != NO_CARD else 0
                table.append(self._row(seat, tool, dollars, credit, haul, reveals, None))
            else:
                facing = rock if seat == (miner + 1) % len(state.players) else None
                table.append(
                    self._row(seat, NO_CARD, dollars, credit, None, reveals * risks[seat], facing)
                )
        return table

    def _row(
        self,
        seat: int,
        tool: int,
        dollars: int,
        credit: float,
        haul: Haul | None,
        exposure: float,
        rock: TopRock | None,
    ) -> Row:
        key = (seat, tool, dollars, credit, -1.0 if haul is None else haul.dollars, exposure, rock)
        row = self._rows.get(key)
        if row is None:
            features = self._features.get((seat, tool))
            if features is None:
                features = SeatFeatures(self.state, seat, self.view, self._points, tool)
                self._features[seat, tool] = features
            row = self._rows[key] = features.row(dollars, haul, exposure, rock)
            row.base += DOLLAR * credit
            self._unfilled.append(row)
        return row


def cheapest_first(offers: list[Deal], cash: int) -> list[Hires]:
    """Nobody, and then ever more of the offers, as far as they can be paid."""
    found: list[Hires] = [()]
    for offer in sorted(offers, key=_price)[:_MOST_HIRED] if len(offers) > 1 else offers:
        cash -= offer.dollars
        if cash >= 0:
            found.append(found[-1] + (offer,))
    return found


def _price(offer: Deal) -> int:
    return offer.dollars + sum([promise.dollars or USUAL_HELP_PRICE for promise in offer.promises])
