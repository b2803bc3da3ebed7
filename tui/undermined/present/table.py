"""The description of a table of Undermined, and of its pages' figures."""

from dataclasses import dataclass
from typing import NamedTuple

from tui.parts.table import Report, Table
from tui.parts.text import Paragraph, Text
from tui.parts.things import Thing


@dataclass(frozen=True)
class Card(Thing):
    tally: Text = ()  # its points, or the uses that it has left
    in_use: bool = False  # it is the tool that was picked
    lit: bool = False  # it is an Event that can be played at this moment


@dataclass(frozen=True)
class Miner:
    seat: int
    role: str
    score: int
    dollars: int
    treasures: int
    events: int
    remarks: tuple[Paragraph, ...]  # on their help, their presence and their word
    cards: tuple[Card, ...]  # their items but the first, and the Events in force on them


class Rock(NamedTuple):
    hardness: int
    dollars: int
    finds: tuple[Card, ...]


@dataclass(frozen=True)
class Roll:
    miner: int
    tool: str
    explosive: bool
    hardness: int
    dice: list[int]
    helpers: list[tuple[int, int]]  # each seat with its die
    terms: str  # what the total is made of
    total: int
    verdict: Paragraph
    settled: bool  # until then, Events may change it
    rocks: tuple[Rock, ...]  # those that it broke


class ToolChances(NamedTuple):
    name: str
    tint: str
    by_helpers: tuple[str, ...]


class Chances(NamedTuple):
    title: str
    tools: tuple[ToolChances, ...]
    picked: bool  # the one tool is the one that was picked


class Status(NamedTuple):
    facts: tuple[str, ...]
    fewest: tuple[str, ...]  # those that matter most


@dataclass(frozen=True, kw_only=True)
class UnderminedTable(Table):
    status: Status
    over: bool
    target: int
    active: int
    helping: tuple[int, ...]  # the seats that are hired for the next roll
    miners: tuple[Miner, ...]
    hardness: int  # of the top rock
    roll: Roll | None  # the last
    shaken: Roll | None  # the one that is about to be made, during the beat before it
    preparing: bool  # there is a new roll to prepare
    chances: Chances | None
    shop: tuple[Thing, ...]
    items: tuple[Card, ...]
    treasures: tuple[Card, ...]
    events: tuple[Card, ...]
    holdings: str  # how many items and Events the seat has
    answering: bool  # the choices are the answers to a question, and not the things on the table
    answers: tuple[Thing, ...]
    names_suffice: bool  # for those, since a page explains one before it is too late


class Discards(NamedTuple):
    cards: tuple[Thing, ...]


class Standing(NamedTuple):
    seat: int
    score: int
    dollars: int
    scoring: tuple[Card, ...]


@dataclass(frozen=True, kw_only=True)
class UnderminedReport(Report):
    roll_title: str  # empty unless a roll ended the game
    standings: tuple[Standing, ...]  # the winners first
