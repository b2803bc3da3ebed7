"""Says what a turn achieves, by playing it on a copy and comparing before with after."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from core.cities.model.log import LogEntry, LogKind
from core.cities.model.state import Player, State, Step
from core.cities.model.terms import (
    CITY,
    COSTS,
    ERA_ENDS,
    NOTHING,
    PIECES,
    POINTS,
    ROUNDS,
    Colour,
    Goods,
    Kind,
    Phase,
    Source,
    plus,
    times,
)
from core.cities.rules import flow, gains, rounds
from core.cities.rules.era_end import production, scoring
from core.cities.rules.era_end.production import Line
from core.cities.text.phrases import (
    ANY_CITY,
    CARD,
    PIECE_NAMES,
    card_name,
    change_text,
    city_name,
    goods_text,
)
from core.log import Log, all_entries
from core.text import marks
from core.text.english import Noun, listed, number, one, ordinal

_MOST_DEEDS: Final = 4
_MOST_RESULTS: Final = 4
_CLAIMS: Final = {
    Kind.ACTION: "gives you {} to use once an era",
    Kind.PERMANENT: "puts {} to work for the rest of the game",
    Kind.PRODUCTION: "adds {} to your production",
    Kind.SCORING: "has {} score at the end",
}


def explain(state: State, seat: int, moves: Sequence[int]) -> str:
    if state.phase is Phase.SETUP or state.at(Step.DISCARD):
        return _hand_kept(state, _played(state, seat, moves[:1], Step.PLAY), seat)
    if state.at(Step.DRAFT):
        taken = _played(state, seat, moves[:1], Step.PLAY).players[seat].actions[-1]
        return _CLAIMS[Kind.ACTION].format(card_name(state.components.cards[taken]))
    if state.producing() or state.phase is Phase.SCORING:
        after = _played(state, seat, moves, Step.FEED if state.producing() else Step.COUNT_UP)
        change = _less(after.players[seat].stock, state.players[seat].stock)
        return f"comes to {change_text(change)}" if any(change) else "keeps what you have"
    after = _played(state, seat, moves, Step.END_TURN)
    log = [entry for entry in all_entries(after.log) if entry.seat == seat]
    deeds = list(_deeds(state, log))[:_MOST_DEEDS]
    results = [*_lasting_results(state, after, seat), *_gains(state, after, seat, log)]
    parts = [", ".join(deeds), "; ".join(results[:_MOST_RESULTS])]
    return ": ".join(filter(None, parts)) or "keeps what you have"


def _played(state: State, seat: int, moves: Sequence[int], stop: Step) -> State:
    after = state.copy(keep_log=False)
    after.log = Log([])
    for move in moves:
        if after.at(stop) or move not in flow.choices(after, seat):
            break
        flow.play(after, seat, move, stop)
    return after


def _hand_kept(state: State, after: State, seat: int) -> str:
    held = state.players[seat].hand
    kept = [state.components.cards[card] for card in after.players[seat].hand if card in held]
    colours = [colour.value for colour in Colour if any(card.colour is colour for card in kept)]
    missing = [colour.value for colour in Colour if colour.value not in colours]
    if not missing:
        return "keeps a card for every colour of slot"
    return f"keeps cards for {listed(colours)} slots, and none for {listed(missing, 'or')}"


def _deeds(state: State, log: list[LogEntry]) -> Iterator[str]:
    components = state.components

    def firsts(what: LogKind) -> list[int]:
        return [entry.details[0] for entry in log if entry.what is what]

    yield from _pieces("builds", firsts(LogKind.BUILD))
    linked = [components.metropolises[tile].name for tile in firsts(LogKind.CONNECT_METROPOLIS)]
    linked += [f"the city at {city_name(site)}" for site in firsts(LogKind.CONNECT_CITY)]
    if linked:
        yield f"connects {listed(linked)}"
    yield from (f"wins {components.contracts[n].name}" for n in firsts(LogKind.CONTRACT))
    if firsts(LogKind.ANNEX):
        yield "takes a spare metropolis"
    for card in (components.cards[index] for index in firsts(LogKind.CLAIM)):
        yield _CLAIMS[card.kind].format(card_name(card))
    for index in firsts(LogKind.SPECIAL):
        in_sight = index in (*state.face_up, *state.specials[:1])
        yield f"takes {card_name(components.cards[index]) if in_sight else 'a Special'}"
    yield from (f"makes {city_name(site)} symbiotic" for site in firsts(LogKind.SYMBIOTIC))
    yield from _pieces("upgrades", firsts(LogKind.UPGRADE))


def _pieces(verb: str, pieces: list[int]) -> Iterator[str]:
    if names := [_so_many(n, PIECE_NAMES[PIECES[piece]]) for piece, n in Counter(pieces).items()]:
        yield f"{verb} {listed(names)}"


def _lasting_results(state: State, after: State, seat: int) -> Iterator[str]:
    old, new = state.players[seat], after.players[seat]
    more = _less(*[_total(production.yields(state.components, player)) for player in (new, old)])
    if any(more):
        when = "in the last production" if state.era() == len(ERA_ENDS) else "each production"
        yield f"{goods_text(more) if min(more) >= 0 else change_text(more)} {when}"
    hungry_before, hungry = (_hungry_cities(state, player) for player in (old, new))
    if hungry < hungry_before:
        yield f"feeds your {ordinal(production.cities_to_feed(new) - hungry)} city"
    elif hungry > hungry_before:
        yield f"leaves {number(hungry, ANY_CITY)} to be fed"
    if (points := _end_points(state, new) - _end_points(state, old)) > 0:
        yield f"{marks.points(points)} at the end"
    if new.cities() & ~new.connected() & ~old.cities():
        yield "the city still needs a tunnel"


def _gains(state: State, after: State, seat: int, log: list[LogEntry]) -> Iterator[str]:
    old, new = state.players[seat], after.players[seat]
    gained = tuple(max(0, amount) for amount in _less(new.stock, old.stock))
    if any(gained):
        enough = gains.affordable(new, COSTS[CITY]) and not gains.affordable(old, COSTS[CITY])
        yield f"brings {goods_text(gained)}{', enough for a city' if enough else ''}"
    if drawn := sum(len(entry.details) for entry in log if entry.what is LogKind.DRAW):
        yield f"draws {_so_many(drawn, CARD)}"
    place_before, place = (rounds.next_order(each).index(seat) for each in (state, after))
    if place < place_before and state.round < ROUNDS:
        yield f"you would go {ordinal(place + 1)} next round"


def _hungry_cities(state: State, player: Player) -> int:
    forecast = production.forecast(state.components, player)
    return sum(line.things for line in forecast if line.cause.source is Source.HUNGER)


def _end_points(state: State, player: Player) -> int:
    lines = scoring.tile_and_card_lines(state.components, player) + scoring.city_lines(player)
    return _total(lines)[POINTS]


def _total(lines: Iterable[Line]) -> Goods:
    total = NOTHING
    for line in lines:
        total = plus(total, line.goods)
    return total


def _less(new: Sequence[int], old: Sequence[int]) -> Goods:
    return plus(tuple(new), times(tuple(old), -1))


def _so_many(count: int, noun: Noun) -> str:
    return one(noun[0]) if count == 1 else number(count, noun)
