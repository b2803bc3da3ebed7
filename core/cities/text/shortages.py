"""Says beforehand which parts of an effect the active player can't pay for, and what is lacking."""

from collections.abc import Iterator
from typing import Final

from core.cities.model import effects
from core.cities.model.board import members
from core.cities.model.effects import Effect
from core.cities.model.state import Player, State
from core.cities.model.terms import NOTHING, Goods, Piece, plus, times
from core.cities.rules import construction, counts, gains
from core.cities.text.effect_text import effect_text
from core.cities.text.phrases import PIECE_NAMES, pieces_name, shortage_text
from core.text.english import one, ordinal

_MOST_TIMES: Final = 9  # that are looked at


def sure_gains(state: State, effect: Effect) -> Goods:
    """What an effect gives without a price or a choice."""
    if isinstance(effect, effects.Gain):
        return times(effect.goods, counts.multiple(state.components, state.player(), effect))
    total = NOTHING
    for part in effect.parts if isinstance(effect, effects.All) else ():
        total = plus(total, sure_gains(state, part))
    return total


def unpaid_parts(state: State, effect: Effect, change: Goods) -> str:
    """After this change of stock, and the effect's own gains.

    Each part is paid for in turn, at the cheapest place, so a later one gets only what is left.
    """
    player = state.player().copy()
    gains.add(player, plus(change, sure_gains(state, effect)))
    return "; ".join(dict.fromkeys(_unpaid(state, player, effect)))


def _unpaid(state: State, player: Player, effect: Effect) -> Iterator[str]:
    """It takes from the player's stock what can be paid."""
    if isinstance(effect, effects.All):
        for part in effect.parts:
            yield from _unpaid(state, player, part)
    elif isinstance(effect, effects.Either):
        for side in effect.sides:
            trying = player.copy()
            gains.add(trying, sure_gains(state, side))
            yield from _unpaid(state, trying, side)
    elif isinstance(effect, effects.If):
        if counts.meets(state.components, player, effect.needs):
            yield from _unpaid(state, player, effect.then)
    elif isinstance(effect, effects.Build):
        yield from _unbuilt(state, player, effect)
    elif isinstance(effect, effects.Upgrade | effects.MakeSymbiotic):
        noun = "upgrade" if isinstance(effect, effects.Upgrade) else "symbiotic dome"
        for count in range(1, min(effect.times, _MOST_TIMES) + 1):
            if not gains.affordable(player, effect.price):
                yield f"{_nth(count, noun)} {shortage_text(player, effect.price)}"
                return
            gains.add(player, effect.price, -1)
    elif isinstance(effect, effects.Trade | effects.Priced):
        if not gains.affordable(player, effect.price):
            yield f"to {effect_text(effect)} {shortage_text(player, effect.price)}"
            return
        gains.add(player, effect.price, -1)
        for part in effect.inside():
            yield from _unpaid(state, player, part)


def _nth(count: int, noun: str) -> str:
    return one(noun) if count == 1 else f"a {ordinal(count)} {noun}"


def _unbuilt(state: State, player: Player, effect: effects.Build) -> Iterator[str]:
    costs = {p: cost for p in effect.pieces if (cost := _least_cost(state, effect, p)) is not None}
    for count in range(1, min(effect.times, _MOST_TIMES) + 1) if costs else ():
        payable = [cost for cost in costs.values() if construction.can_pay(player, cost)]
        if not payable:
            piece = min(costs, key=lambda each: sum(costs[each]))
            noun = PIECE_NAMES[piece][0].removeprefix("ordinary ")
            lacking = shortage_text(player, costs[piece], building=True)
            if len(costs) > 2:  # any of them would do, so the one that is named is an example
                noun = f"{pieces_name(effect.pieces)[0]}, such as {one(noun)},"
            yield f"{_nth(count, noun)} {lacking}"
            return
        cost = min(payable, key=sum)
        way = construction.substitutions(player, cost)[0]
        gains.add(player, construction.substitute(cost, *way), -1)


def _least_cost(state: State, effect: effects.Build, piece: Piece) -> Goods | None:
    """None if there is nowhere to build it."""
    player = state.player()
    sites = construction.open_sites(player, piece, effect.expansion)
    if not sites or not construction.in_supply(state, piece):
        return None
    if sites & ~player.board.sites[piece].surcharged:
        return construction.base_cost(state, player, effect, piece)
    return min(
        (construction.cost_at(state, player, effect, piece, s) for s in members(sites)), key=sum
    )
