"""A seat's odds, and what it does in games that were played on for it.

Each of those futures is the position after each of the seat's next few turns.
"""

from collections import Counter
from fractions import Fraction

from core.cards import NO_CARD
from core.contrast import Futures
from core.text import marks
from core.text.english import listed, percent
from core.undermined.model.state import State
from core.undermined.model.terms import DICE, ItemKind, Trait
from core.undermined.rules import gear, mining, odds
from core.undermined.text.card_text import card_name


def odds_now(state: State, more_helpers: int = 0) -> Fraction:
    """The miner's at the top rock: with the item that was picked, or else with the best tool."""
    items, miner = state.components.items, state.miner()
    tools = [
        card
        for card in miner.items
        if items[card].mines and not mining.explosive(state, card)
        if items[card].fee <= miner.dollars
    ]
    helpers = len(state.helpers) + more_helpers
    tools = tools if state.tool == NO_CARD else [state.tool]
    return max(odds.chance(state, tool, helpers) for tool in tools)


def odds_of_later_rocks(state: State, seat: int) -> Fraction:
    """With the seat's best tool and no help, on average over the pile."""
    components, bonus = state.components, gear.total(state, seat, Trait.BONUS)
    items = [components.items[card] for card in state.players[seat].items]
    tools = [item for item in items if item.kind is ItemKind.TOOL]
    rocks = [components.rocks[card] for card in state.rocks or components.rocks]
    chances = [
        max(odds.at_least(DICE + tool.dice, rock.hardness - tool.bonus - bonus) for tool in tools)
        for rock in rocks
    ]
    return sum(chances, Fraction(0)) / len(rocks)


def plan(state: State, seat: int, futures: Futures[State]) -> str:
    """What the seat buys of today's shop in most of the futures, or else what it mines with."""
    bought: Counter[int] = Counter()
    for future in futures():
        bought.update(
            {card for each in future for card in each.players[seat].items} & {*state.shop}
        )
    items = [
        f"{card_name(state.components, card)} ({marks.dollars(gear.price(state, seat, card))})"
        for card in state.shop
        if 2 * bought[card] > len(futures())
    ]
    if items:
        return f"Worth buying: {listed(items)}."
    chance = percent(odds_of_later_rocks(state, seat))
    return f"Mine on: your best tool has {chance} at the next rocks."
