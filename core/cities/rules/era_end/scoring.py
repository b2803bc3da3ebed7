"""Final scoring, one player after another. `steps` says how its steps are called."""

from collections.abc import Sequence

from core.cities.model.board import BROWN, members
from core.cities.model.components import Components
from core.cities.model.effects import Trade
from core.cities.model.log import LogKind
from core.cities.model.moves import DONE, DecodedMove, Verb, encode
from core.cities.model.state import Frame, Player, State, Step
from core.cities.model.terms import (
    BIOMATTER,
    CITY_POINTS,
    LEFTOVERS_PER_POINT,
    POINTS,
    Cause,
    Phase,
    Source,
    goods,
)
from core.cities.rules import counts, gains, solo
from core.cities.rules.era_end import conversions
from core.cities.rules.era_end.production import Line, apply_lines
from core.seats import NOBODY


def tile_and_card_lines(components: Components, player: Player) -> list[Line]:
    """The brown metropolis, and the end-scoring cards that need no decision."""
    lines = []
    brown = components.metropolises[player.metropolises[BROWN]]
    if brown.scoring and player.network.metropolises >> BROWN & 1:
        lines.append(Line(brown.cause, 1, counts.payout(components, player, brown.scoring)))
    for index in player.scorers:
        card = components.cards[index]
        if not isinstance(card.effect, Trade):
            lines.append(Line(card.cause, 1, counts.payout(components, player, card.effect)))
    return lines


def city_lines(player: Player) -> list[Line]:
    kinds = [counts.kinds_at(player, site) for site in members(player.connected())]
    return [
        Line(Cause(Source.CITIES, variety), cities, goods(points=cities * points))
        for variety, points in enumerate(CITY_POINTS)
        if (cities := kinds.count(variety))
    ]


def leftover_line(stock: Sequence[int]) -> Line:
    worth = sum(stock[:POINTS]) + stock[BIOMATTER]
    return Line(Cause(Source.LEFTOVERS), worth, goods(points=worth // LEFTOVERS_PER_POINT))


def begin(state: State) -> None:
    state.phase = Phase.SCORING
    state.add_log(LogKind.FINAL_SCORING, seat=NOBODY)
    state.stack.append(Frame(Step.GAME_OVER))
    state.stack += [Frame(Step.SCORE, first=seat) for seat in reversed(state.order)]


def score(state: State, frame: Frame) -> None:
    state.active = frame.seat
    apply_lines(state, state.active, tile_and_card_lines(state.components, state.player()))
    state.stack += (Frame(Step.COUNT_UP), Frame(Step.CONVERT))


def ask_convert(state: State, frame: Frame) -> list[int]:
    player = state.player()
    moves = []
    for place, card in enumerate(player.scorers):
        trade = state.components.cards[card].effect
        if isinstance(trade, Trade) and not frame.done_mask >> place & 1:
            most = gains.affordable(player, trade.price, trade.times)
            moves += [encode(Verb.CONVERT, card, count) for count in range(most, 0, -1)]
    return [*moves, DONE] if moves else []


def convert(state: State, frame: Frame, move: DecodedMove) -> None:
    if move.verb is Verb.DONE:
        return
    card = state.components.cards[move.card]
    change = conversions.change(state.components, state.player(), card.effect, move.conversions)
    apply_lines(state, state.active, [Line(card.cause, move.conversions, change)])
    done_mask = frame.done_mask | 1 << state.player().scorers.index(move.card)
    state.stack.append(Frame(Step.CONVERT, first=done_mask))


def count_up(state: State, frame: Frame) -> None:
    player = state.player()
    apply_lines(state, state.active, [*city_lines(player), leftover_line(player.stock)])


def game_over(state: State, frame: Frame) -> None:
    state.phase, state.active = Phase.OVER, NOBODY


def scores(state: State) -> list[int]:
    return [player.stock[POINTS] for player in state.players]


def winners(state: State) -> list[int]:
    if state.phase is not Phase.OVER:
        return []
    if len(state.players) == 1:
        return [0] if solo.has_won(state.players[0]) else []
    return [max(state.order, key=lambda seat: state.players[seat].stock[POINTS])]
