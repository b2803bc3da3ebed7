"""The description of a table of Underwater Cities, and of its pages' figures."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from core.cities.view.schema import CityView, Stock, TunnelView
from tui.parts.acts import Act
from tui.parts.table import Detail, Report, Table
from tui.parts.text import Paragraph, Text
from tui.parts.things import Spot, Thing


@dataclass(frozen=True)
class Slot(Thing):
    """Its title is how it is typed, such as `G2`."""

    motifs: tuple[str, ...] = ()  # of the pictures of its parts
    blocked: bool = False
    holder: int | None = None
    in_use: bool = False  # by the turn that is under way
    unusable: bool = False  # it is free, but can't be taken with the cards in hand
    in_part: bool = False  # not all of it can be paid for
    matches: frozenset[Spot] = frozenset()  # the cards that would take effect on it


class SiteLabel(NamedTuple):
    """What is printed on a site and still matters."""

    factor: int
    produces: Text
    gives: Text
    costs: Text


class Metropolis(NamedTuple):
    spot: Spot
    name: str
    tint: str
    beside: str  # the city site from which tunnels lead to it
    connected: bool
    short: Text
    tiny: Text


@dataclass(frozen=True)
class Floor:
    cities: list[CityView]
    tunnels: list[TunnelView]
    metropolises: tuple[Metropolis, ...]
    labels: Mapping[str, SiteLabel]  # by site
    latest: frozenset[str]  # the sites of its player's last turn
    steps: Mapping[str, int]  # by place, how many built tunnels lie between it and the first city


class Outlook(NamedTuple):
    """How a player stands, or would after a move."""

    stock: Stock
    production: Text
    hunger: bool
    final_score: int  # if the game ended now


@dataclass(frozen=True)
class Board:
    seat: int
    look: Act  # puts it on show
    recap: Act  # steps through what its player did
    score: int
    waited_for: bool
    away: bool
    outlook: Outlook
    cities: str
    resources: Text
    last_turn: Text
    last_card: Thing | None  # that was played in that turn
    turns_left: int  # in this round
    floor: Floor


class TrackSpace(NamedTuple):
    number: int | None  # none is below the track
    bonus: Text
    seats: list[int]  # the top of the stack first


class Track(NamedTuple):
    spaces: tuple[TrackSpace, ...]  # the furthest first


class Calendar(NamedTuple):
    era: int
    round: int
    era_ends: list[int]
    turn: int | None  # of the seat's three in this round, while it has any left
    over: bool


@dataclass(frozen=True, kw_only=True)
class CitiesTable(Table):
    calendar: Calendar
    setting_up: bool
    forecasting: bool  # there is a production still to come
    solo: bool
    goal: str  # of a solo game
    shown: int  # the seat whose sea floor, stock and cards are up
    marks_own_pieces: bool  # the seat's own latest pieces are news to the player too
    order: list[int]  # of play
    boards: tuple[Board, ...]  # by seat
    last_mover: int | None
    track: Track
    slots: tuple[Slot, ...]
    next_blocks: tuple[Paragraph, ...]
    hand: tuple[Thing, ...]
    in_play_title: str
    in_play: tuple[Thing, ...]
    contracts: tuple[Thing, ...]
    specials: tuple[Thing, ...]
    choices: tuple[Thing, ...]  # those that have no place on a board or in the hand
    out_of_reach: Text  # why a part of what is asked can't be done
    opening_turn: bool  # a card and a slot are wanted
    from_hand: bool  # the cards in hand are what is chosen, if anything is
    asks_for_slot: bool


@dataclass(frozen=True, kw_only=True)
class CitiesDetail(Detail):
    caption: Text  # for the foot of the thing itself
    preview: Outlook | None
    route: tuple[str, ...]  # the tunnel sites that would connect it


class PlayerFacts(NamedTuple):
    seat: int
    facts: Text


class Item(NamedTuple):
    label: str
    change: Text
    hunger: bool


class Items(NamedTuple):
    """A production or a scoring, line by line."""

    lines: tuple[Item, ...]
    total: Text


class Price(NamedTuple):
    piece: str
    cost: Text
    yields: Text
    upgraded: Text  # what an upgrade adds to that


class Prices(NamedTuple):
    rows: tuple[Price, ...]


class ScoreRow(NamedTuple):
    label: str
    points: list[int]  # by seat
    is_sum: bool = False


class ScoreSource(NamedTuple):
    """One player's share of a row of the score sheet."""

    label: str
    points: int
    parts: tuple[tuple[str, int], ...]  # each card, city or tile with its points


class ScoreSheet(NamedTuple):
    seats: list[int]
    scored: tuple[ScoreRow, ...]
    to_come: tuple[ScoreRow, ...]
    explanation: Text


@dataclass(frozen=True, kw_only=True)
class CitiesReport(Report):
    ranking: list[int]
    headings: tuple[str, ...]  # by seat, over its items
    items: tuple[Items, ...]  # by seat
    sheet: ScoreSheet
