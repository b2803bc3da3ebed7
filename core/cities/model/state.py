"""All that changes during a game, as plain data. Tuples are replaced, so copies can share them.

These are plain classes because the compiler can't speed up making a dataclass or a named tuple.
"""

from __future__ import annotations

from enum import StrEnum
from typing import Final

from mypy_extensions import mypyc_attr

from core.cards import NO_CARD, Cards
from core.chance import Chance
from core.cities.model.board import BUILDING_SITES, Board, Connections, members
from core.cities.model.components import Components
from core.cities.model.effects import Effect
from core.cities.model.log import LogEntry, LogKind
from core.cities.model.terms import (
    CITY,
    ERA_ENDS,
    FARM,
    LAB,
    NOTHING,
    PLANT,
    RULES,
    SYMBIOTIC,
    TUNNEL,
    Cause,
    Goods,
    Phase,
)
from core.log import Audience, Log
from core.seats import NOBODY

NEUTRAL: Final = -2  # holds the slots that are blocked in a solo game


class Step(StrEnum):
    """Work that is waiting on the stack."""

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
    DO = "do"
    PAY = "pay"
    OWED_UPGRADE = "owed-upgrade"  # "build and upgrade", paid with science that the building earns
    OWED_SLOT = "owed-slot"  # a borrowed slot, which must be usable after the cards that react
    DIG = "dig"
    TRIGGER = "trigger"
    FINISHED = "finished"  # lies under an effect for as long as it is resolving
    BIODOME = "biodome"
    SCORE = "score"
    CONVERT = "convert"
    COUNT_UP = "count-up"
    GAME_OVER = "game-over"
    DRAFT = "draft"
    PRODUCE = "produce"
    YIELD = "yield"
    FEED = "feed"
    END_ERA = "end-era"


NO_EFFECT: Final = Effect()


@mypyc_attr(acyclic=True, free_list_len=1)
class Frame:
    """A pending step. It is never changed, so copies of a state can share it."""

    def __init__(
        self,
        step: Step,
        cause: Cause = RULES,
        effect: Effect = NO_EFFECT,
        first: int = 0,
        second: int = 0,
    ) -> None:
        self.step = step
        self.cause = cause
        self.effect = effect
        # The step's two arguments. The properties give them their names.
        self.first = first
        self.second = second

    @property
    def done_mask(self) -> int:
        """DO: the parts of an `All` that are done. CONVERT: the end-scoring cards that are."""
        return self.first

    @property
    def repetitions(self) -> int:
        """DO: how often an effect that can be repeated has been done."""
        return self.first

    @property
    def piece(self) -> int:
        """PAY, OWED_UPGRADE: what is being built."""
        return self.first

    @property
    def site(self) -> int:
        """PAY, OWED_UPGRADE: where it is being built."""
        return self.second

    @property
    def seat(self) -> int:
        """PRODUCE, FEED, SCORE: whose it is."""
        return self.first

    def is_obligation(self) -> bool:
        """Whether the choices before this step must leave the player able to carry it out."""
        return self.step is Step.OWED_UPGRADE or self.step is Step.OWED_SLOT


@mypyc_attr(acyclic=True)
class Player:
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
    annexed: tuple[int, ...] = ()  # blue metropolises that an effect gave, which need no tunnel

    def __init__(
        self,
        board: Board,
        metropolises: tuple[int, ...],
        network: Connections,
        stock: list[int],
        built: list[int],
        upgraded: list[int],
    ) -> None:
        self.board = board
        self.metropolises = metropolises  # brown, east, west
        self.network = network  # follows from the tunnels
        self.stock = stock  # the amount of each good
        self.built = built  # by piece: a mask of sites
        self.upgraded = upgraded  # by piece: a mask of the upgraded sites

    def copy(self) -> Player:
        copied = Player(
            self.board, self.metropolises, self.network,
            self.stock.copy(), self.built.copy(), self.upgraded.copy(),
        )  # fmt: skip
        copied.track, copied.hand, copied.shed, copied.shown = (
            self.track,
            self.hand,
            self.shed,
            self.shown,
        )
        copied.dug, copied.actions, copied.used = self.dug, self.actions, self.used
        copied.permanents, copied.producers = self.permanents, self.producers
        copied.scorers, copied.kept = self.scorers, self.kept
        copied.contracts, copied.biodome = self.contracts, self.biodome
        copied.annexed = self.annexed
        return copied

    def cities(self) -> int:
        return self.built[CITY] | self.built[SYMBIOTIC]

    def connected(self) -> int:
        """The sites of the connected cities."""
        return (self.built[CITY] | self.built[SYMBIOTIC]) & self.network.reached

    def buildings(self) -> int:
        return self.built[FARM] | self.built[PLANT] | self.built[LAB]

    def working_sites(self, piece: int) -> int:
        """The sites of this kind of piece that produce."""
        cities = self.connected()
        if piece == TUNNEL:
            return self.built[piece] & self.board.layout.touching(cities)
        return self.built[piece] & (cities if piece < TUNNEL else BUILDING_SITES[cities])

    def connected_metropolises(self) -> list[int]:
        """Their tiles, the annexed ones included."""
        linked = [self.metropolises[place] for place in members(self.network.metropolises)]
        return linked + list(self.annexed)

    def claimed(self) -> Cards:
        return self.actions + self.permanents + self.producers + self.scorers


@mypyc_attr(acyclic=True)
class State:
    order: tuple[int, ...] = ()  # this round's play order
    arrivals: tuple[int, ...] = ()  # the seats on the Federation track, the latest to move first
    specials: Cards = ()  # the top card is the first
    face_up: Cards = ()
    contracts: tuple[int, ...] = ()  # those still open
    biodome: bool = False  # whether it is still on offer
    discards: Cards = ()  # face up; the players' `shed` cards of this era are the rest of the pile
    removed: Cards = ()  # out of the game, seen by all
    boxed: Cards = ()  # out of the game, unseen
    round: int = 1
    turn: int = 0  # turns begun in the whole game
    active: int = NOBODY
    cloner: int = NOBODY
    card: int = NO_CARD  # the played card, until it is claimed or discarded
    slot: int = NOBODY
    slot_ahead: bool = False  # this turn's slot has not begun
    slot_owed: bool = False  # the slot has begun, and no part of it is done yet
    barriers: int = 0
    decider: int = NOBODY  # who made the last decision
    options: tuple[int, ...] = ()  # the active player's moves, once `flow` has listed them
    draft: Cards = ()  # the assistants that are still on offer
    occasions: Cards = ()  # a card that counts its occasions in a turn is here once for each
    conversions: tuple[tuple[int, int], ...] = ()  # the arguments of this player's YIELD moves

    def __init__(
        self,
        components: Components,
        chance: Chance,
        players: list[Player],
        holders: list[int],
        supply: list[int],
        deck: list[int],
        stack: list[Frame],
        log: Log[LogEntry] | None,
    ) -> None:
        self.components = components
        self.chance = chance
        self.players = players
        self.holders = holders  # by slot: a seat, NOBODY or NEUTRAL
        self.supply = supply  # domes and tunnels left, by piece
        self.deck = deck  # the top card is the last
        self.stack = stack
        self.log = log
        self.phase = Phase.SETUP

    def copy(self, keep_log: bool) -> State:
        log = self.log.copy() if keep_log and self.log is not None else None
        return self._copy([player.copy() for player in self.players], log)

    def copy_for_this_turn(self) -> State:
        """A quicker copy, with no log. It shares the rivals, so it must stop short of END_TURN."""
        players = self.players.copy()
        players[self.active] = players[self.active].copy()
        return self._copy(players, None)

    def player_to_change(self, seat: int) -> Player:
        """Within a turn a rival is changed only through this, since they may be shared."""
        if seat != self.active:
            self.players[seat] = self.players[seat].copy()
        return self.players[seat]

    def _copy(self, players: list[Player], log: Log[LogEntry] | None) -> State:
        copied = State(
            self.components, self.chance.copy(), players,
            self.holders.copy(), self.supply.copy(), self.deck.copy(), self.stack.copy(), log,
        )  # fmt: skip
        copied.order, copied.arrivals, copied.specials = self.order, self.arrivals, self.specials
        copied.face_up, copied.contracts, copied.biodome = (
            self.face_up,
            self.contracts,
            self.biodome,
        )
        copied.discards, copied.removed, copied.boxed = self.discards, self.removed, self.boxed
        copied.phase, copied.round, copied.turn = self.phase, self.round, self.turn
        copied.active, copied.cloner, copied.decider = self.active, self.cloner, self.decider
        copied.card, copied.slot, copied.options = self.card, self.slot, self.options
        copied.slot_ahead, copied.slot_owed = self.slot_ahead, self.slot_owed
        copied.barriers, copied.draft = self.barriers, self.draft
        copied.occasions, copied.conversions = self.occasions, self.conversions
        return copied

    def player(self) -> Player:
        """The active player."""
        return self.players[self.active]

    def era(self) -> int:
        return 1 if self.round <= ERA_ENDS[0] else 2 if self.round <= ERA_ENDS[1] else 3

    def at(self, step: Step) -> bool:
        """Whether this is the next step."""
        return len(self.stack) > 0 and self.stack[-1].step is step

    def digging(self) -> bool:
        """Whether the active player is looking at the top of the Special deck."""
        return self.at(Step.DIG)

    def producing(self) -> bool:
        """Whether a production phase is under way."""
        return len(self.stack) > 0 and self.stack[0].step is Step.END_ERA

    def has_obligation(self) -> bool:
        return any(frame.is_obligation() for frame in self.stack)

    def resolving(self) -> tuple[Cause, ...]:
        """The cards and slots that are in the middle of their effect."""
        causes: tuple[Cause, ...] = ()
        for frame in self.stack:
            if frame.step is Step.FINISHED:
                causes += (frame.cause,)
        return causes

    def start(self, effect: Effect, cause: Cause) -> None:
        """Put the whole effect of a card, slot or tile on the stack."""
        self.stack.append(Frame(Step.FINISHED, cause))
        self.stack.append(Frame(Step.DO, cause, effect))

    def add_log(
        self,
        what: LogKind,
        *details: int,
        cause: Cause = RULES,
        goods: Goods = NOTHING,
        seat: int | None = None,
        audience: Audience = Audience.EVERYONE,
    ) -> None:
        """Log an event, by default one of the active player's."""
        if self.log is not None:
            who = self.active if seat is None else seat
            self.log.append(LogEntry(what, who, audience, cause, details, goods))
