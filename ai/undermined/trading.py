"""The prices that a bot asks, the deals that it takes, and those that it offers."""

import math
from typing import Final

from ai.undermined.value import WinEstimator, credit_limit, trust
from core.undermined.model.state import State
from core.undermined.model.terms import HIGHEST_PRICE, Deal, Pledge, Promise, Stage
from core.undermined.rules import deals, gear

_MARGIN: Final = 0.35  # dollars that a deal must be worth, since the bot's own values are rough
_GRUDGE: Final = 2  # dollars more for each promise that the other has broken
_PROBE: Final = 4
_OFFER_EVERY: Final = 2  # turns, so that a refusal is not met with the same offer at once


def _at(deal: Deal, dollars: int) -> Deal:
    return Deal(deal.other, dollars, deal.items, deal.promises, deal.help)


def limits(estimator: WinEstimator, deal: Deal) -> tuple[float, float]:
    """The least that the other must be paid for this deal, and the most that the miner can pay."""
    miner = estimator.state.active
    before = estimator.values()
    free = estimator.values(deal=_at(deal, 0))
    paid = estimator.values(deal=_at(deal, _PROBE))

    def break_even(seat: int, direction: int) -> float:
        slope = (paid[seat] - free[seat]) / _PROBE
        if slope * direction <= 0:  # the deal ends the game, whatever is paid
            return math.inf * (direction if free[seat] <= before[seat] else -direction)
        return (before[seat] - free[seat]) / slope

    return break_even(deal.other, 1), break_even(miner, -1)


def hands_over_the_win(estimator: WinEstimator) -> bool:
    """Whether this rock may well win the miner the game."""
    state = estimator.state
    return estimator.winning_find(state.target - state.points(state.active)) > 0.1


def bound(estimator: WinEstimator, deal: Deal, seat: int) -> float:
    """The seat's price limit.

    The most that it pays as the miner, or else the least that it takes.
    """
    state = estimator.state
    least, most = limits(estimator, deal)
    caution = _MARGIN + _GRUDGE * state.players[deals.partner_of(state, deal, seat)].broken
    if seat == state.active:
        return most - caution
    return math.inf if deal.help and hands_over_the_win(estimator) else least + caution


def acceptable(estimator: WinEstimator, deal: Deal, seat: int) -> bool:
    limit = bound(estimator, deal, seat)
    return deal.dollars <= limit if seat == estimator.state.active else deal.dollars >= limit


def help_offers(estimator: WinEstimator, seat: int) -> list[Deal]:
    """Prices for helping that both sides can live with, the fairest first."""
    state, bare = estimator.state, Deal(seat, help=True)
    least, most = max(1.0, bound(estimator, bare, seat)), limits(estimator, bare)[1]
    if least > min(most, float(HIGHEST_PRICE)):
        return []
    lowest, cash = math.ceil(least), state.miner().dollars
    if lowest <= cash:
        fair = math.ceil((least + min(most, float(HIGHEST_PRICE))) / 2 - 0.5)
        price = min(max(fair, lowest), cash)
        others = [
            n for n in range(lowest, min(cash, HIGHEST_PRICE) + 1) if n != price and n <= most
        ]
        return [_at(bare, n) for n in [price, *others]]
    most_credit = credit_limit(state, state.active)
    if not most_credit:
        return []
    share = Promise(Pledge.SHARE, state.active, seat, math.ceil(lowest / trust(state.miner())))
    return [bare._replace(promises=(share,))] if share.dollars <= most_credit else []


def _priced(estimator: WinEstimator, deal: Deal, seat: int) -> tuple[float, Deal] | None:
    """The deal at a price that splits its gain, with that gain; None if there is no such price."""
    state = estimator.state
    own, (least, most) = bound(estimator, deal, seat), limits(estimator, deal)
    low, high = (least + _MARGIN, own) if seat == state.active else (own, most - _MARGIN)
    low = max(low, float(-state.players[deal.other].dollars))
    high = min(high, float(state.miner().dollars))
    if low > high or math.ceil(low) > high:
        return None
    price = min(max(round((low + high) / 2), math.ceil(low)), math.floor(high))
    return high - low, _at(deal, price)


def offer(estimator: WinEstimator, other: int) -> Deal | None:
    """The miner's best offer to buy or sell one item."""
    state, miner = estimator.state, estimator.state.active
    cards = gear.movable(state, miner) + gear.movable(state, other)
    priced = [_priced(estimator, Deal(other, items=(card,)), miner) for card in cards]
    return max(filter(None, priced), default=(0.0, None))[1]


def may_offer_now(state: State) -> bool:
    opening = state.stage is Stage.RESPITE and not state.proposals and not state.played
    return opening and (state.turn // len(state.players) + state.active) % _OFFER_EVERY == 0


def counter(estimator: WinEstimator, deal: Deal, seat: int) -> Deal | None:
    """A counter-offer: the same goods at the bot's own price, without promises. One in a turn."""
    goods = deal._replace(promises=())
    if not (goods.items or goods.help) or estimator.state.proposals.count(deal.other) > 1:
        return None
    priced = _priced(estimator, goods, seat)
    return priced[1] if priced else None
