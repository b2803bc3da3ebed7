"""All that changes during a game, as plain data. Tuples are replaced, so copies can share them."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, NamedTuple

from core.cards import Cards
from core.chance import Chance
from core.cities.board import Board, Network
from core.cities.components import Components
from core.cities.effects import Effect
from core.cities.events import Event, Happened
from core.cities.terms import (
    CITY,
    ERA_ENDS,
    FARM,
    LAB,
    NO_CARD,
    NOBODY,
    NOTHING,
    PLANT,
    RULES,
    SYMBIOTIC,
    Cause,
    Goods,
    Phase,
)
from core.journal import Audience, Journal

NEUTRAL: Final = -2  # holds the slots that are blocked in a solo game


class Step(StrEnum):
    """Work that is waiting on the stack, with what the frame's `a` and `b` mean."""

    DISCARD = "discard"
    PLAY = "play"
    ORDER = "order"
    CARD = "card"
    BUY = "buy"
    REPLACE = "replace"
    DISPOSE = "dispose"
    OPEN_SLOT = "open-slot"
    SLOT = "slot"
    END_TURN = "end-turn"
    DO = "do"  # progress: a mask of the parts that are done, or how often it was repeated
    PAY = "pay"  # piece, site
    DIG = "dig"
    TRIGGER = "trigger"
    FINISHED = "finished"  # lies under an effect for as long as it is resolving
    BIODOME = "biodome"
    SCORE = "score"  # seat
    CONVERT = "convert"  # a mask of the end-scoring cards that are done
    COUNT_UP = "count-up"
    GAME_OVER = "game-over"


NO_EFFECT: Final = Effect()


class Frame(NamedTuple):
    step: Step
    cause: Cause = RULES
    effect: Effect = NO_EFFECT
    a: int = 0
    b: int = 0


@dataclass(slots=True)
class Player:
    board: Board
    metropolises: tuple[int, ...]  # brown, east, west
    network: Network  # follows from the tunnels
    stock: list[int]  # by good
    built: list[int]  # by piece: a mask of sites
    upgraded: list[int]  # likewise
    track: int = 0  # steps from below the Federation track
    hand: Cards = ()
    shed: Cards = ()  # discarded from the hand, unseen by the others
    shown: Cards = ()  # Specials that all saw taken, and that haven't been seen since
    dug: int = 0  # Specials taken unseen, less those played since
    actions: Cards = ()
    used: Cards = ()  # the action cards used this era
    permanents: Cards = ()
    producers: Cards = ()
    scorers: Cards = ()
    kept: Cards = ()  # paid instant Specials
    contracts: tuple[int, ...] = ()
    biodome: bool = False

    def copy(self) -> Player:
        return Player(
            self.board, self.metropolises, self.network, self.stock[:], self.built[:],
            self.upgraded[:], self.track, self.hand, self.shed, self.shown, self.dug, self.actions,
            self.used, self.permanents, self.producers, self.scorers, self.kept, self.contracts,
            self.biodome,
        )  # fmt: skip

    def cities(self) -> int:
        return self.built[CITY] | self.built[SYMBIOTIC]

    def connected(self) -> int:
        """The sites of the connected cities."""
        return (self.built[CITY] | self.built[SYMBIOTIC]) & self.network.reached

    def buildings(self) -> int:
        return self.built[FARM] | self.built[PLANT] | self.built[LAB]

    def claimed(self) -> Cards:
        return self.actions + self.permanents + self.producers + self.scorers


@dataclass(slots=True)
class State:
    box: Components
    chance: Chance
    players: list[Player]
    order: tuple[int, ...]  # this round's play order
    arrivals: tuple[int, ...]  # the seats on the Federation track, the latest to move first
    holders: list[int]  # by slot: a seat, NOBODY or NEUTRAL
    supply: list[int]  # domes and tunnels left, by piece
    deck: list[int]  # the top card is the last
    specials: Cards  # the top card is the first
    face_up: Cards
    contracts: tuple[int, ...]  # those still open
    biodome: bool  # whether it is still on offer
    log: Journal[Event] | None
    discards: Cards = ()  # face up; the players' `shed` cards of this era are the rest of the pile
    removed: Cards = ()  # out of the game, seen by all
    boxed: Cards = ()  # out of the game, unseen
    phase: Phase = Phase.SETUP
    round: int = 1
    turn: int = 0  # turns begun in the whole game
    active: int = NOBODY
    cloner: int = NOBODY
    card: int = NO_CARD  # the played card, until it is claimed or discarded
    slot: int = NOBODY
    slot_ahead: bool = False  # this turn's slot has not begun
    slot_owed: bool = False  # it has begun, and no part of it is done
    barriers: int = 0
    decider: int = NOBODY  # who made the last decision
    stack: list[Frame] = field(default_factory=list)
    options: tuple[int, ...] = ()  # the active player's moves, once `flow` has listed them

    def copy(self, keep_log: bool) -> State:
        log = self.log.copy() if keep_log and self.log is not None else None
        return State(
            self.box, Chance(self.chance.state), [player.copy() for player in self.players],
            self.order, self.arrivals, self.holders[:], self.supply[:], self.deck[:],
            self.specials, self.face_up, self.contracts, self.biodome, log, self.discards,
            self.removed, self.boxed, self.phase, self.round, self.turn, self.active, self.cloner,
            self.card, self.slot, self.slot_ahead, self.slot_owed, self.barriers, self.decider,
            self.stack[:], self.options,
        )  # fmt: skip

    def player(self) -> Player:
        """The active player."""
        return self.players[self.active]

    def era(self) -> int:
        return 1 if self.round <= ERA_ENDS[0] else 2 if self.round <= ERA_ENDS[1] else 3

    def digging(self) -> bool:
        """Whether the active player is looking at the top of the Special deck."""
        return bool(self.stack) and self.stack[-1].step is Step.DIG

    def resolving(self) -> tuple[Cause, ...]:
        """The cards and slots that are in the middle of their effect."""
        return tuple([frame.cause for frame in self.stack if frame.step is Step.FINISHED])

    def start(self, effect: Effect, cause: Cause) -> None:
        """Put the whole effect of a card, slot or tile on the stack."""
        self.stack.append(Frame(Step.FINISHED, cause))
        self.stack.append(Frame(Step.DO, cause, effect))

    def note(
        self,
        what: Happened,
        *details: int,
        cause: Cause = RULES,
        goods: Goods = NOTHING,
        seat: int | None = None,
        audience: Audience = Audience.EVERYONE,
    ) -> None:
        """Log an event, by default one of the active player's."""
        if self.log is not None:
            who = self.active if seat is None else seat
            self.log.append(Event(what, who, audience, cause, details, goods))
