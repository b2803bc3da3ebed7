"""Production and feeding, line by line."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from core.cities.model.board import BUILDING_SITES, members
from core.cities.model.components import Components
from core.cities.model.log import LogKind
from core.cities.model.state import Player, State
from core.cities.model.terms import (
    BIOMATTER,
    BUILDINGS,
    FARM,
    HUNGER_POINTS,
    KELP,
    LAB,
    PLANT,
    POINTS,
    STRUCTURES,
    SYMBIOTIC,
    TUNNEL,
    Cause,
    Goods,
    Source,
    goods,
    plus,
    times,
)
from core.cities.rules import counts, gains
from core.seats import NOBODY

YIELDS: Final = {
    SYMBIOTIC: goods(points=2),
    TUNNEL: goods(credits=1),
    FARM: goods(kelp=1),
    PLANT: goods(credits=1),
    LAB: goods(science=1),
}
UPGRADE_YIELDS: Final = {
    TUNNEL: goods(points=1),
    FARM: goods(points=1),
    PLANT: goods(biomatter=1),
    LAB: goods(steelplast=1),
}
PAIR_YIELDS: Final = {
    FARM: goods(kelp=1, points=1),
    PLANT: goods(credits=1),
    LAB: goods(steelplast=1),
}


class Line(NamedTuple):
    """One item of production or scoring: its cause, how many things it counts, and the change."""

    cause: Cause
    things: int
    goods: Goods


def yields(components: Components, player: Player) -> list[Line]:
    """What the player would produce now."""
    lines = _network_yields(player)
    for index in player.producers:
        card = components.cards[index]
        lines.append(Line(card.cause, 1, counts.payout(components, player, card.effect)))
    for place in members(player.network.metropolises):
        tile = components.metropolises[player.metropolises[place]]
        if tile.production:
            lines.append(Line(tile.cause, 1, counts.payout(components, player, tile.production)))
    return lines


def _network_yields(player: Player) -> list[Line]:
    lines = []
    cities = player.connected()
    for piece in STRUCTURES:
        active = player.board.layout.touching(cities) if piece is TUNNEL else BUILDING_SITES[cities]
        if producing := player.built[piece] & active:
            sites = player.board.sites[piece]
            plain = times(YIELDS[piece], sites.weight(producing))
            extra = times(UPGRADE_YIELDS[piece], sites.weight(producing & player.upgraded[piece]))
            cause = Cause(Source.PIECES, piece)
            lines.append(Line(cause, producing.bit_count(), plus(plain, extra)))
    for piece in BUILDINGS:
        if pairs := counts.pairs(player, piece):
            lines.append(Line(Cause(Source.PAIRS, piece), pairs, times(PAIR_YIELDS[piece], pairs)))
    if symbiotic := (player.built[SYMBIOTIC] & cities).bit_count():
        cause = Cause(Source.PIECES, SYMBIOTIC)
        lines.append(Line(cause, symbiotic, times(YIELDS[SYMBIOTIC], symbiotic)))
    return lines


def cities_to_feed(player: Player) -> int:
    """How many of the player's cities eat."""
    return player.connected().bit_count() - player.biodome


def feeding(player: Player, stock: Sequence[int]) -> list[Line]:
    """What the player's cities would take from this stock."""
    cities = cities_to_feed(player)
    kelp = min(cities, stock[KELP])
    biomatter = min(cities - kelp, stock[BIOMATTER])
    lines = []
    if fed := kelp + biomatter:
        lines.append(Line(Cause(Source.FEEDING), fed, goods(kelp=-kelp, biomatter=-biomatter)))
    if hungry := cities - fed:
        lost = min(hungry * HUNGER_POINTS, stock[POINTS])
        lines.append(Line(Cause(Source.HUNGER), hungry, goods(points=-lost)))
    return lines


def forecast(components: Components, player: Player) -> list[Line]:
    """Every line of a production phase held now, feeding included."""
    lines = yields(components, player)
    stock = tuple(player.stock)
    for line in lines:
        stock = plus(stock, line.goods)
    return lines + feeding(player, stock)


def apply_lines(state: State, seat: int, lines: list[Line]) -> None:
    for line in lines:
        gains.add(state.players[seat], line.goods)
        state.add_log(LogKind.TALLY, line.things, cause=line.cause, goods=line.goods, seat=seat)


def produce(state: State) -> None:
    state.add_log(LogKind.PRODUCTION, state.era(), seat=NOBODY)
    for seat in state.order:
        apply_lines(state, seat, forecast(state.components, state.players[seat]))
