"""Turns the end of one turn into that of another, step by step, and words each step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from core.cards import Cards
from core.cities.model.board import METROPOLIS_NAMES, members
from core.cities.model.state import Player, State
from core.cities.model.terms import (
    CITY,
    COSTS,
    DIG_DEPTH,
    ERA_ENDS,
    NOTHING,
    PIECES,
    POINTS,
    ROUNDS,
    Goods,
    Source,
    plus,
)
from core.cities.rules import gains, rounds
from core.cities.rules.era_end import production, scoring
from core.cities.text.phrases import (
    CARD,
    PIECE_NAMES,
    card_name,
    city_name,
    goods_text,
    place_name,
)
from core.cities.view import prospects, routes
from core.contrast import Difference, Futures, Side
from core.text import marks
from core.text.english import listed, ordinal, so_many

_PILES: Final = ("hand", "actions", "used", "permanents", "producers", "scorers", "kept")


def contrast(
    start: State, seat: int, this: State, other: State, futures: Futures[State]
) -> list[Difference[State]]:
    return list(_Contrast(start, seat, this, other, futures).steps())


class _Contrast:
    def __init__(
        self, start: State, seat: int, this: State, other: State, futures: Futures[State]
    ) -> None:
        self._start, self._seat, self._futures = start, seat, futures
        self._this, self._other = this, other
        self._cards, self._state = start.components.cards, other
        player, in_sight = start.players[seat], DIG_DEPTH if start.digging() else 1
        self._seen = {*player.hand, *player.claimed(), start.card, *start.draft}
        self._seen |= {*start.face_up, *start.specials[:in_sight]}

    def steps(self) -> Iterator[Difference[State]]:
        seat, this, other = self._seat, self._this, self._other
        mine, theirs = this.players[seat], other.players[seat]

        for card in sorted({*mine.claimed()} ^ {*theirs.claimed()}):
            self._move_cards({card})
            played = self._cards_of(mine if card in mine.claimed() else theirs, {card})
            sides = (played, Side()) if card in mine.claimed() else (Side(), played)
            yield self._step("card", *sides)

        now, held = self._state.players[seat], self._start.players[seat].hand
        taken = {c for c in {*mine.hand} ^ {*now.hand} if self._cards[c].cost and c not in held}
        self._move_cards(taken)
        self._state.face_up, self._state.specials = this.face_up, this.specials
        yield self._step("Specials", self._cards_of(mine, taken), self._cards_of(now, taken))

        before, player = self._state.players[seat], self._next()
        player.built, player.upgraded = mine.built.copy(), mine.upgraded.copy()
        player.network, player.annexed, player.biodome = mine.network, mine.annexed, mine.biodome
        player.contracts, self._state.contracts = mine.contracts, this.contracts
        self._state.supply, self._state.biodome = this.supply.copy(), this.biodome
        yield self._step("board", self._board(player, before), self._board(before, player))

        before, player = self._state.players[seat], self._next()
        player.stock[:POINTS] = mine.stock[:POINTS]
        yield self._step("stock", self._stock(player, before), self._stock(before, player))

        self._next().stock[POINTS] = mine.stock[POINTS]
        self._state.log = None if this.log is None else this.log.copy()
        yield self._step("points", _points(mine, theirs), _points(theirs, mine))

        before, player = self._state.players[seat], self._next()
        player.hand, player.kept = mine.hand, mine.kept
        yield self._step("hand", self._hand(player, before), self._hand(before, player))

        before, player = self._state.players[seat], self._next()
        player.used = mine.used
        yield self._step("actions", self._ready(player, before), self._ready(before, player))

        self._next().track, self._state.arrivals = mine.track, this.arrivals
        yield self._step("order", self._order(this, other), self._order(other, this))

        self._state = this
        left = "" if this.holders == other.holders else "the slots that it leaves open"
        yield self._step("table", Side(left), Side(left))

    def _next(self) -> Player:
        self._state = self._state.copy(keep_log=True)
        return self._state.players[self._seat]

    def _step(self, topic: str, has: Side, lacks: Side) -> Difference[State]:
        return Difference(topic, has, lacks, self._state)

    def _move_cards(self, cards: set[int]) -> None:
        """To where this outcome has them."""
        player, mine = self._next(), self._this.players[self._seat]
        for pile in _PILES:
            rest = [card for card in getattr(player, pile) if card not in cards]
            setattr(player, pile, (*rest, *[card for card in getattr(mine, pile) if card in cards]))

    def _cards_of(self, player: Player, cards: set[int]) -> Side:
        held = sorted(cards & {*player.hand, *player.claimed()})
        names, details = [], []
        for card in held:
            if card in self._seen:
                where = "in your hand" if card in player.hand else "in play"
                names.append(f"{card_name(self._cards[card])} {where}")
                details.append(prospects.likely_yield(self._start, self._seat, card, self._futures))
            else:
                names.append("a Special from the deck" if self._cards[card].cost else "a new card")
        return Side(listed(names), details[0] if len(held) == len(details) == 1 else "")

    def _board(self, player: Player, other: Player) -> Side:
        components = self._start.components
        things = list(_pieces(player, other))
        cities = player.connected() & ~other.connected() & other.cities()
        linked = [city_name(site) for site in members(cities)]
        tiles = set(player.connected_metropolises()) - set(other.connected_metropolises())
        linked += [components.metropolises[tile].name for tile in sorted(tiles)]
        things += [f"a link to {listed(linked)}"] if linked else []
        won = [each for each in player.contracts if each not in other.contracts]
        things += [components.contracts[each].name for each in won]
        things += ["the biodome"] if player.biodome and not other.biodome else []
        return Side(listed(things), listed(list(self._uses_of_the_board(player, other))[:2]))

    def _uses_of_the_board(self, player: Player, other: Player) -> Iterator[str]:
        if any(more := _more(self._output(player), self._output(other))):
            yield f"{goods_text(more)} {prospects.productions(self._start)}"
        if (points := self._at_the_end(player) - self._at_the_end(other)) > 0:
            yield f"{marks.points(points)} at the end"
        ways, other_ways = routes.of(self._start, player), routes.of(self._start, other)
        for place, tile in zip(METROPOLIS_NAMES, player.metropolises, strict=True):
            way, other_way = ways.get(place), other_ways.get(place)
            if way and other_way and len(way.tunnels) < len(other_way.tunnels):
                yield f"nearer to {self._start.components.metropolises[tile].name}"

    def _at_the_end(self, player: Player) -> int:
        lines = scoring.tile_and_card_lines(self._start.components, player)
        return sum(line.goods[POINTS] for line in lines + scoring.city_lines(player))

    def _output(self, player: Player) -> Goods:
        total = NOTHING
        for line in production.yields(self._start.components, player):
            total = plus(total, line.goods)
        return total

    def _stock(self, player: Player, other: Player) -> Side:
        if not any(more := _more(player.stock[:POINTS], other.stock[:POINTS])):
            return Side()
        detail, building = "", self._start.round < ROUNDS
        if self._start.round in ERA_ENDS and self._hungry(player) < self._hungry(other):
            detail = "to feed your cities"
        elif building and _affords_a_city(player) and not _affords_a_city(other):
            detail = "enough for a city"
        return Side(goods_text((*more, 0)), detail)

    def _hungry(self, player: Player) -> int:
        forecast = production.forecast(self._start.components, player)
        return sum(line.things for line in forecast if line.cause.source is Source.HUNGER)

    def _hand(self, player: Player, other: Player) -> Side:
        own, others = (self._known(each.hand) for each in (player, other))
        things = [f"{listed(list((own - others).elements()))} in your hand"] if own - others else []
        unknown = len(player.hand) - own.total() - len(other.hand) + others.total()
        things += [f"{so_many(unknown, CARD)} to draw"] if unknown > 0 else []
        return Side(listed(things))

    def _known(self, cards: Cards) -> Counter[str]:
        return Counter(card_name(self._cards[card]) for card in cards if card in self._seen)

    def _ready(self, player: Player, other: Player) -> Side:
        ready = self._known(tuple(card for card in other.used if card in player.actions))
        ready -= self._known(player.used)
        return Side(f"{listed(list(ready))} still to use" if ready else "")

    def _order(self, state: State, other: State) -> Side:
        place, other_place = (rounds.next_order(each).index(self._seat) for each in (state, other))
        if place != other_place:
            return Side(f"going {ordinal(place + 1)} next round")
        steps = state.players[self._seat].track - other.players[self._seat].track
        return Side(f"{so_many(steps, ('step', 'steps'))} on the track" if steps > 0 else "")


def _pieces(player: Player, other: Player) -> Iterator[str]:
    """A piece is given with its place, if the other outcome has one like it elsewhere."""
    for piece in PIECES:
        new, (name, names) = player.built[piece] & ~other.built[piece], PIECE_NAMES[piece]
        upgraded = player.upgraded[piece] & ~other.upgraded[piece]
        built_elsewhere = other.built[piece] & ~player.built[piece]
        upgraded_elsewhere = other.upgraded[piece] & ~player.upgraded[piece]
        for sites, noun, needs_place in (
            (new & ~upgraded, (name, names), built_elsewhere),
            (new & upgraded, (f"upgraded {name}", f"upgraded {names}"), built_elsewhere),
            (upgraded & ~new, (f"{name} upgrade", f"{name} upgrades"), upgraded_elsewhere),
        ):
            places = dict.fromkeys(place_name(player, piece, site) for site in members(sites))
            if places:
                where = f" {listed(list(places))}" if needs_place else ""
                yield so_many(sites.bit_count(), noun) + where


def _points(player: Player, other: Player) -> Side:
    more = player.stock[POINTS] - other.stock[POINTS]
    return Side(f"{marks.points(more)} now" if more > 0 else "")


def _affords_a_city(player: Player) -> bool:
    return bool(gains.affordable(player, COSTS[CITY]))


def _more(these: Sequence[int], those: Sequence[int]) -> Goods:
    return tuple(max(0, this - that) for this, that in zip(these, those, strict=True))
