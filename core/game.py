"""The interface that every game offers to the search, the host and users' programs."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from core.contrast import Difference, Futures
from core.text.marks import plain

if TYPE_CHECKING:
    from core.views import LogLine, Order, View

Move = int | str


class IllegalMove(ValueError):
    """The move is not one of the seat's choices. The game is unchanged."""


def plain_int(value: Any) -> Any:
    """An integer of any type, such as numpy's, as the `int` that compiled code and dumps need.

    Anything else comes back as it is, and so does a boolean.
    """
    if type(value) in (int, bool) or "bool" in str(getattr(value, "dtype", "")):
        return value
    try:
        return operator.index(value)
    except TypeError:
        return value


def check_seed(seed: int) -> int:
    seed = plain_int(seed)
    if type(seed) is not int:
        raise ValueError(f"the seed must be a whole number, not {seed!r}")
    return seed


class Game(ABC):
    """A game in progress: a series of small decisions, each owed by a seat (0, 1, ...)."""

    players: int  # the number of seats
    is_social = False  # whether a bot needs the log, to remember how the others have treated it

    @property
    @abstractmethod
    def name(self) -> str:
        """The name that `new_game` takes."""

    @property
    @abstractmethod
    def turn(self) -> int:
        """How many turns have begun."""

    @property
    def round(self) -> int:
        """The number of the round, as the game's screens count it."""
        return max(0, self.turn - 1) // self.players + 1

    @property
    @abstractmethod
    def active(self) -> int | None:
        """The seat whose turn it is."""

    @property
    @abstractmethod
    def barriers(self) -> int:
        """A count that rises whenever something is revealed or the decision changes hands."""

    @property
    @abstractmethod
    def pack(self) -> str:
        """Its cards and boards, as JSON."""

    @abstractmethod
    def waiting(self) -> list[int]:
        """The seats that owe a decision: none once the game is over."""

    @abstractmethod
    def choices(self, seat: int) -> Sequence[Move]:
        """The seat's legal moves: none unless it owes a decision."""

    def describe(self, seat: int, move: Move) -> str:
        """One of the seat's legal moves in plain words."""
        return plain(self.describe_marked(seat, move))

    @abstractmethod
    def describe_marked(self, seat: int, move: Move) -> str:
        """The same, with the marks of `core.text.marks`."""

    @abstractmethod
    def title_marked(self, seat: int, move: Move) -> str:
        """The same again, without the details."""

    @abstractmethod
    def apply(self, seat: int, move: Move) -> None:
        """Play one of the seat's legal moves; anything else raises `IllegalMove`."""

    @abstractmethod
    def reversible(self, seat: int, move: Move) -> bool:
        """Whether the seat would learn nothing by a legal move, and still be the one to decide."""

    @abstractmethod
    def before_any_luck(self, seat: int, move: Move) -> Game | None:
        """A copy after a legal move, if that turns nothing up. It stops short of the turn's end."""

    @abstractmethod
    def scores(self) -> list[int]:
        """Each seat's points so far."""

    @abstractmethod
    def winners(self) -> list[int]:
        """The winning seats: none before the end, or after a lost solo game."""

    @abstractmethod
    def view(self, seat: int | None) -> View:
        """What the seat may see; `None` is a spectator."""

    @abstractmethod
    def log(self, seat: int | None, start: int = 0) -> list[LogLine]:
        """What the seat has seen happen, without the first `start` lines."""

    @abstractmethod
    def copy(self, *, log: bool = True) -> Game:
        """An independent game. With `log=False` it keeps no log, which makes search faster."""

    @abstractmethod
    def sample(self, seat: int | None, seed: int) -> Game:
        """A game with all that the seat can't know redrawn, future chance included.

        `None` is a spectator, for whom every hand is redrawn.
        """

    @abstractmethod
    def dump(self) -> str:
        """The whole game, secrets included, as versioned JSON for `load_game`."""

    @abstractmethod
    def dump_without_history(self) -> str:
        """The same without the pack, and with only the log's length. See `dumps.with_history`."""

    def bring_to_table(self) -> None:  # noqa: B027
        """From now on, ask as people need: never so that it shows a secret, and never for nothing.

        A game that programs play leaves out the questions to which a seat can only pass.
        """

    def play_over_days(self, over_days: bool) -> None:  # noqa: B027
        """While this is on, a seat may leave a proposal for its own turn."""

    def orders(self, seat: int, given: Mapping[str, str]) -> list[Order]:
        """The standing orders that the seat can give now. `given` has their values, by id."""
        return []

    def standing_move(self, seat: int, given: Mapping[str, str]) -> Move | None:
        """A waiting seat's answer by its standing orders, unless it must decide in person."""
        return None

    def waiting_openly(self) -> list[int]:
        """Those of the waiting seats that everyone knows of."""
        return self.waiting()

    def passing_move(self, seat: int) -> Move | None:
        """The answer that lets a waiting seat's question go by, if it is one that can."""
        return None

    def interruption(self, seat: int) -> Move | None:
        """The number for withdrawing a question that the seat has put to others, if it has."""
        return None

    def interrupt(self, seat: int, interruption: Move) -> None:
        """Withdraw that question; anything else raises `IllegalMove`."""
        raise IllegalMove("there is no such question to withdraw")

    def log_length(self, seat: int | None) -> int:
        return len(self.log(seat))

    def stalled(self) -> str:
        """If it ended only at its limit of turns: what held it up, in words."""
        return ""

    def final_scores(self) -> list[int]:
        """Each seat's points if the game ended now."""
        return self.scores()

    @abstractmethod
    def contrast(
        self, seat: int, this: Game, other: Game, futures: Futures[Game]
    ) -> list[Difference[Game]]:
        """How two outcomes of the seat's decision differ. The last step arrives at `this`.

        The words name nothing that was turned up on the way to them.
        """

    @abstractmethod
    def plan(self, seat: int, futures: Futures[Game]) -> str:
        """What the seat does in most of these futures, as a marked text. It may be empty."""

    @abstractmethod
    def point_sources(self, seat: int) -> dict[str, int]:
        """The seat's points so far, by where they came from."""

    @abstractmethod
    def count(self, seat: int, what: str) -> int:
        """How many the seat has of one of the things in `GameInfo.counts`."""

    @abstractmethod
    def signals(self, seat: int) -> Sequence[Move]:
        """What the seat may signal at any time, such as a wish to deal. Nobody waits for one."""

    @abstractmethod
    def signal(self, seat: int, signal: Move) -> None:
        """Give one of the seat's signals; anything else raises `IllegalMove`."""
