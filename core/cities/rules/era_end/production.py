"""Production and feeding, line by line. `steps` says how its steps are called."""

from collections.abc import Sequence
from typing import NamedTuple

from core.cities.model.board import METROPOLIS_NAMES, members
from core.cities.model.components import Components
from core.cities.model.effects import Effect, Either, Trade
from core.cities.model.log import LogKind
from core.cities.model.moves import DecodedMove, Verb
from core.cities.model.state import Frame, Player, State, Step
from core.cities.model.terms import (
    BIOMATTER,
    BUILDINGS,
    HUNGER_POINTS,
    KELP,
    NOTHING,
    PAIR_YIELDS,
    PIECES,
    POINTS,
    STRUCTURES,
    SYMBIOTIC,
    TUNNEL,
    UPGRADE_YIELDS,
    YIELDS,
    Cause,
    Goods,
    Source,
    goods,
    plus,
    times,
)
from core.cities.rules import counts, gains
from core.cities.rules.era_end import conversions
from core.cities.rules.era_end.conversions import Conversion
from core.seats import NOBODY


class Line(NamedTuple):
    """One item of production or scoring: its cause, how many things it counts, and the change."""

    cause: Cause
    things: int
    goods: Goods


def yields(components: Components, player: Player, sides: bool = True) -> list[Line]:
    """What the player would produce now, with no optional conversion. See `payout` for `sides`."""
    lines = _network_yields(player)
    for cause, effect in conversions.producers(components, player):
        given = counts.payout(components, player, effect, sides)
        if any(given) or not _converts(effect):
            lines.append(Line(cause, 1, given))
    offered = conversions.of(components, player)
    for place, amount in conversions.forced(player, offered):
        if amount:
            lines.append(conversion_line(components, player, offered[place], amount))
    return lines


def _converts(effect: Effect) -> bool:
    return isinstance(effect, (Trade, Either)) or any(_converts(part) for part in effect.inside())


def conversion_line(
    components: Components, player: Player, conversion: Conversion, amount: int
) -> Line:
    change = conversions.change(components, player, conversion.effect, amount)
    return Line(conversion.cause, amount if isinstance(conversion.effect, Trade) else 1, change)


def _network_yields(player: Player) -> list[Line]:
    lines = []
    for piece in STRUCTURES:
        if working := player.working_sites(piece):
            sites = player.board.sites[piece]
            plain = times(YIELDS[piece], sites.weight(working))
            extra = times(UPGRADE_YIELDS[piece], sites.weight(working & player.upgraded[piece]))
            lines.append(Line(Cause(Source.PIECES, piece), working.bit_count(), plus(plain, extra)))
    for piece in BUILDINGS:
        if pairs := counts.pairs(player, piece):
            lines.append(Line(Cause(Source.PAIRS, piece), pairs, times(PAIR_YIELDS[piece], pairs)))
    if symbiotic := player.working_sites(SYMBIOTIC):
        points = times(YIELDS[SYMBIOTIC], player.board.sites[SYMBIOTIC].weight(symbiotic))
        lines.append(Line(Cause(Source.PIECES, SYMBIOTIC), symbiotic.bit_count(), points))
    if extras := site_yields(player):
        total = NOTHING
        for amounts in extras:
            total = plus(total, amounts)
        lines.append(Line(Cause(Source.SITE_YIELDS), len(extras), total))
    return lines


def site_yields(player: Player) -> list[Goods]:
    """What is printed on the sites whose pieces produce.

    The tunnel site of a metropolis adds its yield while that metropolis is connected instead.
    """
    found: list[Goods] = []
    for piece in PIECES:
        sites = player.board.sites[piece]
        if not sites.producing:
            continue
        working = player.working_sites(piece)
        for place in range(len(METROPOLIS_NAMES) if piece == TUNNEL else 0):
            links = player.board.layout.serving(place)
            connected = player.network.metropolises >> place & 1
            working = working | links if connected else working & ~links
        found += [sites.each[site].produces for site in members(working & sites.producing)]
    return found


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


def outlook(state: State, seat: int) -> list[Line]:
    """The seat's forecast, or what is left for it of a production that is under way."""
    player = state.players[seat]
    if not state.producing() or _is_due(state, Step.PRODUCE, seat):
        return forecast(state.components, player)
    return feeding(player, player.stock) if _is_due(state, Step.FEED, seat) else []


def _is_due(state: State, step: Step, seat: int) -> bool:
    return any(frame.step is step and frame.seat == seat for frame in state.stack)


def begin(state: State) -> None:
    state.add_log(LogKind.PRODUCTION, state.era(), seat=NOBODY)
    state.stack.append(Frame(Step.END_ERA))
    for seat in reversed(state.order):
        state.stack += (Frame(Step.FEED, first=seat), Frame(Step.PRODUCE, first=seat))


def produce(state: State, frame: Frame) -> None:
    state.active = frame.seat
    player = state.player()
    apply_lines(state, state.active, yields(state.components, player, sides=False))
    if offered := conversions.of(state.components, player):
        state.conversions = tuple(conversions.forced(player, offered))
        state.stack.append(Frame(Step.YIELD))


def ask_yield(state: State, frame: Frame) -> list[int]:
    return conversions.moves(state)


def convert(state: State, frame: Frame, move: DecodedMove) -> None:
    if move.verb is Verb.DONE:
        return
    components, player = state.components, state.player()
    conversion = conversions.of(components, player)[move.conversion]
    apply_lines(state, state.active, [conversion_line(components, player, conversion, move.amount)])
    state.conversions += ((move.conversion, move.amount),)
    state.stack.append(frame)


def feed(state: State, frame: Frame) -> None:
    player = state.player()
    state.conversions = ()
    apply_lines(state, state.active, feeding(player, player.stock))
