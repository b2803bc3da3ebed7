"""All that changes during a game, as plain data. Tuples are replaced, so copies can share them."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from core.cards import Cards
from core.chance import Chance
from core.journal import Audience, Journal
from core.undermined.components import Components
from core.undermined.entries import Entry, Happened
from core.undermined.terms import NO_CARD, NOBODY, Deal, Moment, Promise, Stage


class Step(StrEnum):
    """Work that is waiting on the stack, with what the frame's `a` and `b` mean."""

    MENU = "menu"
    DOOR = "door"  # lets in a player who has knocked
    KNOCK = "knock"
    END_TURN = "end-turn"
    NEXT_TURN = "next-turn"
    HELP = "help"
    DRAFT = "draft"  # the rank of the last term
    DEAL = "deal"
    OPEN = "open"  # `seat` is not asked, and `card` is the Event to answer
    REACT = "react"
    REPLY = "reply"  # the move
    EVENT = "event"  # its aim
    EFFECT = "effect"  # which of the card's effects, its aim; `seats` holds the card's player
    OWED_EVENT = "owed-event"
    OWED_SHARE = "owed-share"
    DICE = "dice"
    MINE = "mine"
    ROCK = "rock"  # the hardness mined so far
    REVEAL = "reveal"
    REVEALED = "revealed"
    STRIKE = "strike"
    PROTECT = "protect"
    SUFFER = "suffer"
    MINED = "mined"
    OWE = "owe"  # the sum; `seats` holds the creditor
    DEBT = "debt"  # likewise, and what treasures have covered so far
    DRAW = "draw"  # how many
    DISCARD = "discard"  # how many
    LOSE_ITEM = "lose-item"
    LOSE_TREASURE = "lose-treasure"
    LIMIT = "limit"
    WIN = "win"


class Frame(NamedTuple):
    step: Step
    seat: int = NOBODY
    card: int = NO_CARD  # the cause
    a: int = 0
    b: int = 0
    seats: tuple[int, ...] = ()  # in a question to several: those who have yet to answer
    replies: tuple[tuple[int, int], ...] = ()  # seats and their moves, not yet revealed
    moment: Moment = Moment.TURN
    deal: Deal | None = None
    answering: Deal | None = None  # the proposal that a draft counters


class Roll(NamedTuple):
    """The latest mine roll and what came of it. All of it is public."""

    turn: int
    miner: int
    tool: int
    hardness: int
    dice: tuple[int, ...]
    helpers: tuple[tuple[int, int], ...]  # each seat with its die
    bonus: int
    settled: bool = False
    rocks: Cards = ()
    finds: tuple[tuple[int, int], ...] = ()  # each revealed card, after the rock that gave it

    def total(self) -> int:
        return sum(self.dice) + sum([die for _, die in self.helpers]) + self.bonus


@dataclass(slots=True)
class Player:
    dollars: int
    items: Cards
    treasures: Cards = ()
    hand: Cards = ()
    shed: Cards = ()  # Events discarded unplayed, unseen by the others
    ongoing: Cards = ()
    kept: int = 0  # promises
    broken: int = 0
    muted: bool = False  # passes every moment until their next turn; a secret
    knock: int = NOBODY  # whom they wish to deal with

    def copy(self) -> Player:
        return Player(
            self.dollars, self.items, self.treasures, self.hand, self.shed, self.ongoing,
            self.kept, self.broken, self.muted, self.knock,
        )  # fmt: skip


@dataclass(slots=True)
class State:
    """The top card of each deck is its first."""

    box: Components
    chance: Chance
    target: int
    players: list[Player]
    uses: dict[int, int]  # of the held items that have a limit
    rocks: Cards
    stock: Cards  # the Shop deck
    shop: Cards  # NO_CARD is an empty place
    finds: Cards  # Treasures & Perils
    events: Cards
    active: int
    log: Journal[Entry] | None
    buried: int = 0  # rocks at the bottom of the deck whose hardness all have seen
    rock_discards: Cards = ()
    shop_discards: Cards = ()
    find_discards: Cards = ()
    event_discards: Cards = ()  # the played ones; the players' `shed` are the rest of the pile
    promises: tuple[Promise, ...] = ()
    roll: Roll | None = None
    turn: int = 0
    over: bool = False
    barriers: int = 0
    decider: int = NOBODY  # who made the last open decision
    # These last for the turn.
    stage: Stage = Stage.RESPITE
    tool: int = NO_CARD
    modifier: int = 0
    extra_dice: int = 0
    offers: tuple[Deal, ...] = ()  # of help
    helpers: tuple[int, ...] = ()
    proposals: tuple[int, ...] = ()  # for each one made, the seat that is not the active one
    played: Cards = ()
    blast: Cards = ()  # rocks mined by this explosive
    peril: int = NO_CARD
    hit: tuple[int, ...] = ()
    stack: list[Frame] = field(default_factory=list)

    def copy(self, keep_log: bool) -> State:
        log = self.log.copy() if keep_log and self.log is not None else None
        return State(
            self.box, Chance(self.chance.state), self.target, [p.copy() for p in self.players],
            self.uses.copy(), self.rocks, self.stock, self.shop, self.finds, self.events,
            self.active, log, self.buried, self.rock_discards, self.shop_discards,
            self.find_discards, self.event_discards, self.promises, self.roll, self.turn,
            self.over, self.barriers, self.decider, self.stage, self.tool, self.modifier,
            self.extra_dice, self.offers, self.helpers, self.proposals, self.played, self.blast,
            self.peril, self.hit, self.stack[:],
        )  # fmt: skip

    def miner(self) -> Player:
        """The active player."""
        return self.players[self.active]

    def seats(self) -> list[int]:
        """In seat order from the active player."""
        count = len(self.players)
        return [(self.active + i) % count for i in range(count)]

    def hardness(self) -> int:
        """Of the top rock. The deck is empty only in mid-blast."""
        return self.box.rocks[self.rocks[0]].hardness if self.rocks else 0

    def points(self, seat: int) -> int:
        box, player = self.box, self.players[seat]
        held = sum([box.treasures[card].points for card in player.treasures])
        return held + sum([box.items[card].points for card in player.items])

    def treasure_value(self, seat: int) -> int:
        return sum([self.box.treasures[card].value for card in self.players[seat].treasures])

    def note(
        self,
        what: Happened,
        seat: int,
        *details: int,
        cause: int = NO_CARD,
        deal: Deal | None = None,
        audience: Audience = Audience.EVERYONE,
    ) -> None:
        if self.log is not None:
            self.log.append(Entry(what, seat, audience, cause, details, deal))
