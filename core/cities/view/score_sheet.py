"""Everyone's points by their source: those scored so far, and those if the game ended now."""

from collections import defaultdict
from typing import Final

from core.cities.model.log import LogKind
from core.cities.model.state import State
from core.cities.model.terms import POINTS, Count, Phase, Source
from core.cities.rules import counts
from core.cities.rules.era_end import production
from core.cities.view import previews
from core.cities.view.schema import ScoreRow
from core.log import all_entries

_IN_PLAY: Final = {
    Source.CARD: "Cards",
    Source.TRACK: "Federation track",
    Source.CONTRACT: "Contracts",
    Source.METROPOLIS: "Blue metropolises",
}
_AT_THE_END: Final = {
    Source.METROPOLIS: "Brown metropolis",
    Source.CARD: "End-scoring cards",
    Source.CITIES: "Connected cities",
    Source.LEFTOVERS: "Resources left",
}
_PRODUCTION, _HUNGER, _OTHER = "Production", "Hunger", "Other"
_LAST_PRODUCTION: Final = "One more production"
_ORDER: Final = (
    _PRODUCTION,
    *_IN_PLAY.values(),
    _OTHER,
    _LAST_PRODUCTION,
    _HUNGER,
    *_AT_THE_END.values(),
)

Sums = defaultdict[str, list[int]]  # by label, and then by seat


def rows(state: State) -> list[ScoreRow]:
    return [
        ScoreRow(label=label, points=sums[label], scored=scored)
        for scored, sums in ((True, _scored(state)), (False, _to_come(state)))
        for label in _ORDER
        if any(sums.get(label, ()))
    ]


def point_sources(state: State, seat: int) -> dict[str, int]:
    sums = _scored(state)
    return {label: sums[label][seat] for label in _ORDER if sums[label][seat]}


def count(state: State, seat: int, what: str) -> int:
    return counts.count(state.components, state.players[seat], Count(what))


def _scored(state: State) -> Sums:
    sums: Sums = defaultdict(lambda: [0] * len(state.players))
    unexplained, ending = [player.stock[POINTS] for player in state.players], False
    for entry in all_entries(state.log):
        ending = ending or entry.what is LogKind.FINAL_SCORING
        if points := entry.goods[POINTS]:
            source = entry.cause.source
            if entry.what is not LogKind.TALLY:
                label = _IN_PLAY.get(source, _OTHER)
            elif ending:
                label = _AT_THE_END[source]
            else:
                label = _HUNGER if source is Source.HUNGER else _PRODUCTION
            sums[label][entry.seat] += points
            unexplained[entry.seat] -= points
    for seat, points in enumerate(unexplained):  # a game may be kept without its log
        sums[_OTHER][seat] += points
    return sums


def _to_come(state: State) -> Sums:
    sums: Sums = defaultdict(lambda: [0] * len(state.players))
    if state.phase in (Phase.SCORING, Phase.OVER):
        return sums
    for seat, player in enumerate(state.players):
        forecast = production.outlook(state, seat)
        for line in forecast:
            label = _HUNGER if line.cause.source is Source.HUNGER else _LAST_PRODUCTION
            sums[label][seat] += line.goods[POINTS]
        for line in previews.final_lines(state, player, forecast):
            sums[_AT_THE_END[line.cause.source]][seat] += line.goods[POINTS]
    return sums
