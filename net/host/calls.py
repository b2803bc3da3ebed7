"""What a request's handler is given, and how it is listed."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple

from net import protocol
from net.host.code_check import JoinCodeCheck
from net.host.guest import Guest
from net.host.hints import HintService
from net.host.registry import TableRegistry
from net.host.table import Table
from net.host.updates import Updates
from net.transport.interface import Incoming, Transport


class Sender(IntEnum):
    """Who may send a request. Each is narrower than the one before."""

    ANYONE = auto()
    GUEST = auto()  # has joined, and is in the hall or at a table
    AT_TABLE = auto()  # plays or looks on
    PLAYER = auto()
    OWNER = auto()
    LOBBY_OWNER = auto()  # the owner, before the game starts


class Outcome(Enum):
    """What a request did to a game, which the table's bots must be told."""

    PLAYED = auto()
    TAKEN_BACK = auto()


@dataclass(frozen=True)
class Call:
    """A request's circumstances, and the parts of the host that its handler can use."""

    incoming: Incoming
    now: float
    registry: TableRegistry
    code_check: JoinCodeCheck
    transport: Transport
    updates: Updates
    hints: HintService

    @property
    def guest(self) -> Guest:
        return self.registry.guests[self.incoming.key]

    @property
    def table(self) -> Table:
        assert self.guest.table is not None
        return self.guest.table

    @property
    def seat(self) -> int:
        assert self.guest.seat is not None
        return self.guest.seat

    def reply(self, message: protocol.Message) -> None:
        self.transport.send(self.incoming.route, message.frame())


class Route(NamedTuple):
    sender: Sender
    handler: Callable[[Call, Any], Outcome | None]
    changes_table: bool = False  # if so, everyone at it or in the hall is brought up to date
    cost: int = 1  # in messages, against the sender's rate limit
    by_person: bool = True  # it shows that the sender's person is at the keyboard
