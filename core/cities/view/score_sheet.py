"""Everyone's points by their source: those scored so far, and those if the game ended now."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import Final

from core.cities.model.board import members
from core.cities.model.log import LogKind
from core.cities.model.state import Player, State
from core.cities.model.terms import CITY_POINTS, PIECES, POINTS, RULES, Cause, Count, Phase, Source
from core.cities.rules import counts
from core.cities.rules.era_end import production
from core.cities.rules.point_sources import AT_THE_END, HUNGER, OTHER, ROWS, row_of
from core.cities.text import log_text
from core.cities.text.phrases import PIECE_NAMES, city_name
from core.cities.view import previews
from core.cities.view.schema import ScorePart, ScoreRow
from core.log import all_entries
from core.text.english import capital, number

_NAMED: Final = (Source.CARD, Source.METROPOLIS, Source.CONTRACT, Source.SLOT, Source.SITE)
_LAST_PRODUCTION: Final = "One more production"
_ORDER: Final = (*ROWS[: ROWS.index(HUNGER)], _LAST_PRODUCTION, *ROWS[ROWS.index(HUNGER) :])

Parts = Counter[str]  # points, by the name of the card, city or tile
Sums = defaultdict[str, list[Parts]]  # by label, and then by seat


def rows(state: State) -> list[ScoreRow]:
    return [
        ScoreRow(
            label=label,
            points=[parts.total() for parts in sums[label]],
            scored=scored,
            parts=[_listed(parts) for parts in sums[label]],
        )
        for scored, sums in ((True, _scored(state)), (False, _to_come(state)))
        for label in _ORDER
        if any(parts.total() for parts in sums.get(label, ()))
    ]


def _listed(parts: Parts) -> list[ScorePart]:
    """A source that has no name is not divided."""
    named = [] if "" in parts else sorted(parts.items(), key=lambda part: -part[1])
    return [_part(label, points) for label, points in named]


@lru_cache(maxsize=2048)
def _part(label: str, points: int) -> ScorePart:
    return ScorePart(label=label, points=points)


def point_sources(state: State, seat: int) -> dict[str, int]:
    sums = _scored(state)
    return {label: points for label in _ORDER if (points := sums[label][seat].total())}


def count(state: State, seat: int, what: str) -> int:
    return counts.count(state.components, state.players[seat], Count(what))


def _blank(state: State) -> Sums:
    return defaultdict(lambda: [Parts() for _ in state.players])


def _name(state: State, cause: Cause) -> str:
    """Without the number of things, which differs from one production to the next."""
    if cause.source in (Source.PIECES, Source.PAIRS):
        many = PIECE_NAMES[PIECES[cause.which]][1]
        return capital(many) if cause.source is Source.PIECES else f"Pairs of upgraded {many}"
    if cause.source is Source.SITE_YIELDS:
        return "Producing sites"
    return capital(log_text.cause_name(state.components, cause)) if cause.source in _NAMED else ""


def _add_cities(parts: Parts, player: Player) -> None:
    for site in members(player.connected()):
        kinds = counts.kinds_at(player, site)
        variety = number(kinds, ("kind of building", "kinds of building")) if kinds else "bare"
        parts[f"{city_name(site)}, {variety}"] = CITY_POINTS[kinds]


def _scored(state: State) -> Sums:
    sums = _blank(state)
    unexplained, ending = [player.stock[POINTS] for player in state.players], False
    for entry in all_entries(state.log):
        ending = ending or entry.what is LogKind.FINAL_SCORING
        if points := entry.goods[POINTS]:
            label = row_of(entry, ending)
            _add(state, sums[label][entry.seat], entry.seat, entry.cause, points)
            unexplained[entry.seat] -= points
    for seat, points in enumerate(unexplained):  # a game may be kept without its log
        _add(state, sums[OTHER][seat], seat, RULES, points)
    return sums


def _add(state: State, parts: Parts, seat: int, cause: Cause, points: int) -> None:
    """Cities are scored in groups, but listed one by one."""
    if cause.source is Source.CITIES:
        _add_cities(parts, state.players[seat])
    elif points:
        parts[_name(state, cause)] += points


def _to_come(state: State) -> Sums:
    sums = _blank(state)
    if state.phase in (Phase.SCORING, Phase.OVER):
        return sums
    for seat, player in enumerate(state.players):
        forecast = production.outlook(state, seat)
        for line in forecast:
            label = HUNGER if line.cause.source is Source.HUNGER else _LAST_PRODUCTION
            _add(state, sums[label][seat], seat, line.cause, line.goods[POINTS])
        for line in previews.final_lines(state, player, forecast):
            parts = sums[AT_THE_END[line.cause.source]][seat]
            _add(state, parts, seat, line.cause, line.goods[POINTS])
    return sums
