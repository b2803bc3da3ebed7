"""Looks ahead for a player: at the score if the game ended now, and at what a move would change."""

from functools import lru_cache

from core.cities.model.effects import Trade
from core.cities.model.moves import Verb, encode
from core.cities.model.state import Player, State, Step
from core.cities.model.terms import NOTHING, POINTS, Good, Goods, Phase, Source, plus
from core.cities.rules import flow, gains
from core.cities.rules.era_end import conversions, production, scoring
from core.cities.rules.era_end.production import Line
from core.cities.view.schema import Preview, Stock


@lru_cache(maxsize=4096)
def stock_view(amounts: Goods) -> Stock:
    return Stock(**{good.name.lower(): amounts[good] for good in Good})


def final_score(state: State, player: Player, forecast: list[Line]) -> int:
    """The score after this last production and the final scoring, with every conversion made."""
    if state.phase in (Phase.SCORING, Phase.OVER):
        return player.stock[POINTS]
    lines = forecast + final_lines(state, player, forecast)
    return player.stock[POINTS] + sum(line.goods[POINTS] for line in lines)


def final_lines(state: State, player: Player, forecast: list[Line]) -> list[Line]:
    """The final scoring that would follow this production."""
    components, player = state.components, player.copy()
    lines = scoring.tile_and_card_lines(components, player)
    for line in forecast + lines:
        gains.add(player, line.goods)
    for index in player.scorers:
        card = components.cards[index]
        if isinstance(trade := card.effect, Trade):
            count = gains.affordable(player, trade.price, trade.times)
            change = conversions.change(components, player, trade, count)
            gains.add(player, change)
            lines.append(Line(card.cause, count, change))
    return [*lines, *scoring.city_lines(player), scoring.leftover_line(player.stock)]


def preview(state: State, move: int, routine_order: bool) -> Preview:
    """How a move would leave the player at the next real decision. Drawn cards don't affect it."""
    after, seat = state.copy(keep_log=False), state.active
    flow.play(after, seat, move, Step.END_TURN)
    if routine_order and after.stack[-1].step is Step.ORDER:
        flow.play(after, seat, encode(Verb.CARD_FIRST), Step.END_TURN)
    forecast = production.forecast(state.components, after.player())
    return _standing(after, forecast, ends_turn=after.stack[-1].step is Step.END_TURN)


def in_production(state: State, move: int) -> Preview:
    """How a conversion would leave the player before feeding, which alone is still to come."""
    after = state.copy(keep_log=False)
    flow.play(after, state.active, move, Step.FEED)
    return _standing(after, production.outlook(after, after.active), ends_turn=False)


def _standing(state: State, forecast: list[Line], ends_turn: bool) -> Preview:
    player, change = state.player(), NOTHING
    for line in forecast:
        change = plus(change, line.goods)
    return Preview(
        stock=stock_view(tuple(player.stock)),
        production=stock_view(change),
        hunger=any(line.cause.source is Source.HUNGER for line in forecast),
        final_score=final_score(state, player, forecast),
        ends_turn=ends_turn,
    )
