"""All that changes during a game, as plain data. Tuples are replaced, so copies can share them.

What is made often is a plain class: the compiler can't speed up making a dataclass or named tuple.
"""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from mypy_extensions import mypyc_attr

from core.cards import NO_CARD, Cards
from core.chance import Chance
from core.log import Audience, Log
from core.seats import NOBODY
from core.undermined.model.components import Components
from core.undermined.model.log import LogEntry, LogKind
from core.undermined.model.terms import Deal, Moment, Promise, Stage, WaitingOffer


class Step(StrEnum):
    """Work that is waiting on the stack."""

    MENU = "menu"
    DOOR = "door"  # brings up a waiting offer, or calls in a player who has asked to deal
    KNOCK = "knock"
    END_TURN = "end-turn"
    NEXT_TURN = "next-turn"
    HELP = "help"
    DRAFT = "draft"
    DEAL = "deal"
    OPEN = "open"  # `seat` is not asked, and `card` is the Event to answer
    REACT = "react"
    REPLY = "reply"
    EVENT = "event"
    EFFECT = "effect"
    OWED_EVENT = "owed-event"
    OWED_SHARE = "owed-share"
    DICE = "dice"
    MINE = "mine"
    ROCK = "rock"
    REVEAL = "reveal"
    REVEALED = "revealed"
    STRIKE = "strike"
    PROTECT = "protect"
    SUFFER = "suffer"
    MINED = "mined"
    OWE = "owe"
    DEBT = "debt"
    DRAW = "draw"
    DISCARD = "discard"
    LOSE_ITEM = "lose-item"
    LOSE_TREASURE = "lose-treasure"
    LIMIT = "limit"
    WIN = "win"


@mypyc_attr(acyclic=True)
class Frame:
    """A pending step. It is never changed, so copies of a state can share it."""

    fields: list[list[int]] | None = None  # a draft's possible terms, kept once they are listed

    def __init__(
        self,
        step: Step,
        seat: int = NOBODY,
        card: int = NO_CARD,
        first: int = 0,
        second: int = 0,
        seats: tuple[int, ...] = (),
        replies: tuple[tuple[int, int], ...] = (),
        moment: Moment = Moment.TURN,
        deal: Deal | None = None,
        answering: Deal | None = None,
    ) -> None:
        self.step = step
        self.seat = seat
        self.card = card  # the cause
        # The step's two arguments. The properties give them their names.
        self.first = first
        self.second = second
        self.seats = seats  # in a question to several: those who have yet to answer
        self.replies = replies  # seats and their moves, not yet revealed
        self.moment = moment
        self.deal = deal
        self.answering = answering  # the proposal that a draft counters

    @property
    def next_field(self) -> int:
        """DRAFT: the first field of the deal that can still be filled."""
        return self.first

    @property
    def reply(self) -> int:
        """REPLY: the move that was made in secret."""
        return self.first

    @property
    def aim(self) -> int:
        """EVENT: the seat or card that it is aimed at."""
        return self.first

    @property
    def effect_index(self) -> int:
        """EFFECT: which of the card's effects."""
        return self.first

    @property
    def effect_aim(self) -> int:
        """EFFECT: the seat or card that its Event is aimed at."""
        return self.second

    @property
    def author(self) -> int:
        """EFFECT: who played its Event, or `NOBODY` for a peril."""
        return self.seats[0]

    @property
    def hardness_mined(self) -> int:
        """ROCK: how much of the roll earlier rocks have used up."""
        return self.first

    @property
    def amount(self) -> int:
        """OWE and DEBT: the dollars owed. DRAW and DISCARD: how many Events."""
        return self.first

    @property
    def covered(self) -> int:
        """DEBT: the dollars that treasures have covered so far."""
        return self.second

    @property
    def creditor(self) -> int:
        """OWE and DEBT: who is paid, or `NOBODY` for the bank."""
        return self.seats[0]

    @property
    def promised_to(self) -> int:
        """OWED_SHARE: who was promised the share."""
        return self.first

    def asking(self, seats: tuple[int, ...], replies: tuple[tuple[int, int], ...] = ()) -> Frame:
        """This question to several, with others left to answer."""
        step = Step.REACT if self.step is Step.OPEN else self.step
        return Frame(step, self.seat, self.card, seats=seats, replies=replies, moment=self.moment)

    def drafting(self, next_field: int, deal: Deal) -> Frame:
        """This draft, with other terms."""
        draft = Frame(Step.DRAFT, self.seat, first=next_field, deal=deal, answering=self.answering)
        draft.fields = self.fields
        return draft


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


@mypyc_attr(acyclic=True)
class Player:
    treasures: Cards = ()
    hand: Cards = ()
    shed: Cards = ()  # Events discarded unplayed, unseen by the others
    ongoing: Cards = ()
    kept: int = 0  # how many promises they have kept
    broken: int = 0
    muted: bool = False  # wants to pass every moment until their next turn; a secret
    knock: int = NOBODY  # whom they wish to deal with

    def __init__(self, dollars: int, items: Cards) -> None:
        self.dollars = dollars
        self.items = items

    def copy(self) -> Player:
        copied = Player(self.dollars, self.items)
        copied.treasures, copied.hand, copied.shed = self.treasures, self.hand, self.shed
        copied.ongoing, copied.kept, copied.broken = self.ongoing, self.kept, self.broken
        copied.muted, copied.knock = self.muted, self.knock
        return copied


@mypyc_attr(acyclic=True)
class State:
    """The top card of each deck is its first."""

    rocks: Cards = ()
    stock: Cards = ()  # the Shop deck
    shop: Cards = ()  # NO_CARD is an empty place
    finds: Cards = ()  # Treasures & Perils
    events: Cards = ()
    active: int = 0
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
    at_table: bool = False  # people play it: see `Game.bring_to_table`
    over_days: bool = False  # see `Game.play_over_days`
    waiting_offers: tuple[WaitingOffer, ...] = ()
    # These last for the turn.
    stage: Stage
    tool: int = NO_CARD
    modifier: int = 0
    extra_dice: int = 0
    offers: tuple[Deal, ...] = ()  # the open offers of help
    helpers: tuple[int, ...] = ()
    proposals: tuple[int, ...] = ()  # for each one made, the seat that is not the active one
    played: Cards = ()
    blast: Cards = ()  # rocks mined by this explosive
    peril: int = NO_CARD
    hit: tuple[int, ...] = ()

    def __init__(
        self,
        components: Components,
        chance: Chance,
        target: int,
        players: list[Player],
        uses: dict[int, int],
        stack: list[Frame],
        log: Log[LogEntry] | None,
    ) -> None:
        self.components = components
        self.chance = chance
        self.target = target
        self.players = players
        self.uses = uses  # the uses left of each held item that has a limit
        self.stack = stack
        self.log = log
        self.stage = Stage.RESPITE

    def copy(self, keep_log: bool) -> State:
        copied = State(
            self.components, self.chance.copy(), self.target,
            [player.copy() for player in self.players], self.uses.copy(), self.stack.copy(),
            self.log.copy() if keep_log and self.log is not None else None,
        )  # fmt: skip
        copied.rocks, copied.stock, copied.shop = self.rocks, self.stock, self.shop
        copied.finds, copied.events, copied.buried = self.finds, self.events, self.buried
        copied.rock_discards, copied.shop_discards = self.rock_discards, self.shop_discards
        copied.find_discards, copied.event_discards = self.find_discards, self.event_discards
        copied.promises, copied.roll, copied.over = self.promises, self.roll, self.over
        copied.active, copied.turn, copied.stage = self.active, self.turn, self.stage
        copied.barriers, copied.decider, copied.tool = self.barriers, self.decider, self.tool
        copied.modifier, copied.extra_dice = self.modifier, self.extra_dice
        copied.offers, copied.helpers, copied.proposals = self.offers, self.helpers, self.proposals
        copied.played, copied.blast = self.played, self.blast
        copied.peril, copied.hit, copied.at_table = self.peril, self.hit, self.at_table
        copied.over_days, copied.waiting_offers = self.over_days, self.waiting_offers
        return copied

    def miner(self) -> Player:
        """The active player."""
        return self.players[self.active]

    def seats(self) -> list[int]:
        """In seat order from the active player."""
        count = len(self.players)
        return [(self.active + i) % count for i in range(count)]

    def hardness(self) -> int:
        """The hardness of the top rock. The deck is empty only in mid-blast."""
        return self.components.rocks[self.rocks[0]].hardness if self.rocks else 0

    def points(self, seat: int) -> int:
        components, player = self.components, self.players[seat]
        held = sum(components.treasures[card].points for card in player.treasures)
        return held + sum(components.items[card].points for card in player.items)

    def treasure_value(self, seat: int) -> int:
        return sum(self.components.treasures[card].value for card in self.players[seat].treasures)

    def add_log(
        self,
        what: LogKind,
        seat: int,
        *details: int,
        cause: int = NO_CARD,
        deal: Deal | None = None,
        audience: Audience = Audience.EVERYONE,
    ) -> None:
        if self.log is not None:
            self.log.append(LogEntry(what, seat, audience, cause, details, deal))
