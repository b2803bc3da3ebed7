"""Looks ahead for a player: at the score if the game ended now, and at what a move would change."""

from functools import lru_cache

from core.cities.model.components import Components
from core.cities.model.effects import Trade
from core.cities.model.moves import Verb, encode
from core.cities.model.state import Player, State, Step
from core.cities.model.terms import NOTHING, POINTS, Good, Goods, Phase, Source, plus
from core.cities.rules import flow, gains, production, scoring
from core.cities.rules.production import Line
from core.cities.view.schema import Preview, Stock


@lru_cache(maxsize=4096)
def stock_view(amounts: Goods) -> Stock:
    return Stock(**{good.name.lower(): amounts[good] for good in Good})


def final_score(state: State, player: Player, forecast: list[Line]) -> int:
    """The score after this last production and the final scoring, with every conversion made."""
    if state.phase in (Phase.SCORING, Phase.OVER):
        return player.stock[POINTS]
    components, player = state.components, player.copy()
    for line in forecast + scoring.tile_and_card_lines(components, player):
        gains.add(player, line.goods)
    _convert_all(components, player)
    last = [*scoring.city_lines(player), scoring.leftover_line(player.stock)]
    return player.stock[POINTS] + sum(line.goods[POINTS] for line in last)


def _convert_all(components: Components, player: Player) -> None:
    for index in player.scorers:
        if isinstance(trade := components.cards[index].effect, Trade):
            count = gains.affordable(player, trade.price, trade.times)
            gains.add(player, trade.price, -count)
            gains.add(player, trade.reward.goods, count)


def preview(state: State, move: int, routine_order: bool) -> Preview:
    """How a move would leave the player at the next real decision. Drawn cards don't affect it."""
    after, seat = state.copy(keep_log=False), state.active
    flow.play(after, seat, move, Step.END_TURN)
    if routine_order and after.stack[-1].step is Step.ORDER:
        flow.play(after, seat, encode(Verb.CARD_FIRST), Step.END_TURN)
    player, change = after.player(), NOTHING
    forecast = production.forecast(state.components, player)
    for line in forecast:
        change = plus(change, line.goods)
    return Preview(
        stock=stock_view(tuple(player.stock)),
        production=stock_view(change),
        hunger=any(line.cause.source is Source.HUNGER for line in forecast),
        final_score=final_score(after, player, forecast),
        ends_turn=after.stack[-1].step is Step.END_TURN,
    )
