"""The choices of production and final scoring. They only change a stock, so they are counted."""

from ai.cities.worth.prices import price
from core.cities.model.effects import Trade
from core.cities.model.moves import DecodedMove, Verb
from core.cities.model.state import Player, State
from core.cities.model.terms import NOTHING, POINTS, Goods, plus
from core.cities.rules.era_end import conversions, production


def gain(state: State, move: DecodedMove) -> float:
    """In points, against stopping."""
    player = state.player()
    if move.verb is Verb.YIELD:
        effect = conversions.of(state.components, player)[move.conversion].effect
        change = conversions.change(state.components, player, effect, move.amount)
        return price(_fed(player, change), state.era()) - price(_fed(player, NOTHING), state.era())
    trade = state.components.cards[move.card].effect
    assert isinstance(trade, Trade)
    return (trade.reward.goods[POINTS] - price(trade.price, -1)) * move.conversions


def _fed(player: Player, change: Goods) -> Goods:
    """The player's stock after a change, and then feeding."""
    stock = plus(tuple(player.stock), change)
    for line in production.feeding(player, stock):
        stock = plus(stock, line.goods)
    return stock
