"""The `Game` interface over an engine whose state is plain data. It checks every argument."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

from core import Game, IllegalMove, Move, load_game
from core.contrast import Difference, Futures
from core.game import check_seed, plain_int
from core.log import Log, entries_seen_by
from core.seats import NOBODY
from core.views import LogLine, View


class GameState(Protocol):
    turn: int
    active: int
    barriers: int
    decider: int  # the seat that made the last decision

    @property
    def players(self) -> Sequence[object]: ...

    @property
    def components(self) -> GameComponents: ...

    @property
    def log(self) -> Log[Any] | None: ...

    def copy(self, keep_log: bool) -> Self: ...


class GameComponents(Protocol):
    source: str  # the pack as JSON


S = TypeVar("S", bound=GameState)
V = TypeVar("V", bound=View)


@dataclass(frozen=True, kw_only=True)
class Engine(Generic[S, V]):
    """A game's functions on its state. They may assume that seats exist and moves are legal."""

    name: str
    waiting: Callable[[S], list[int]]
    choices: Callable[[S, int], Sequence[int]]
    play: Callable[[S, int, int], None]
    play_short: Callable[[S, int, int], None]  # nobody reacts, and it stops before any luck
    scores: Callable[[S], list[int]]
    winners: Callable[[S], list[int]]
    sample: Callable[[S, int, int], S]  # the seat may be `NOBODY`
    describe: Callable[[S, int, int], tuple[str, str]]
    contrast: Callable[[S, int, S, S, Futures[S]], list[Difference[S]]]
    plan: Callable[[S, int, Futures[S]], str]
    point_sources: Callable[[S, int], dict[str, int]]
    count: Callable[[S, int, str], int]
    view: Callable[[S, int | None], V]
    log_lines: Callable[[S, int | None, int], list[LogLine]]
    dump: Callable[[S, bool], str]  # with its history, or without


class StateGame(Game, Generic[S, V]):
    engine: Engine[S, V]  # each game sets its own

    def __init__(self, state: S) -> None:
        self.state = state
        self.players = len(state.players)

    @property
    def name(self) -> str:
        return self.engine.name

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def active(self) -> int | None:
        return None if self.state.active == NOBODY else self.state.active

    @property
    def barriers(self) -> int:
        return self.state.barriers

    @property
    def pack(self) -> str:
        return self.state.components.source

    def waiting(self) -> list[int]:
        return self.engine.waiting(self.state)

    def choices(self, seat: int) -> Sequence[Move]:
        if type(seat) is not int or not 0 <= seat < self.players:  # spares the usual case a call
            seat = self._checked_seat(seat)
        return self.engine.choices(self.state, seat)

    def describe_marked(self, seat: int, move: Move) -> str:
        seat, move = self._checked_move(seat, move)
        title, detail = self.engine.describe(self.state, seat, move)
        return f"{title} ({detail})" if detail else title

    def title_marked(self, seat: int, move: Move) -> str:
        return self.engine.describe(self.state, *self._checked_move(seat, move))[0]

    def contrast(
        self, seat: int, this: Game, other: Game, futures: Futures[Game]
    ) -> list[Difference[Game]]:
        seat, ends = self._checked_seat(seat), (self._state_of(this), self._state_of(other))
        steps = self.engine.contrast(self.state, seat, *ends, self._states_of(futures))
        return [Difference(s.topic, s.has, s.lacks, type(self)(s.position)) for s in steps]

    def plan(self, seat: int, futures: Futures[Game]) -> str:
        return self.engine.plan(self.state, self._checked_seat(seat), self._states_of(futures))

    def _state_of(self, game: Game) -> S:
        assert isinstance(game, type(self))
        return game.state

    def _states_of(self, futures: Futures[Game]) -> Futures[S]:
        return lambda: [[self._state_of(game) for game in future] for future in futures()]

    def point_sources(self, seat: int) -> dict[str, int]:
        return self.engine.point_sources(self.state, self._checked_seat(seat))

    def count(self, seat: int, what: str) -> int:
        return self.engine.count(self.state, self._checked_seat(seat), what)

    def apply(self, seat: int, move: Move) -> None:
        engine, state = self.engine, self.state
        is_seat = type(seat) is int and 0 <= seat < self.players
        if not is_seat or type(move) is not int or move not in engine.choices(state, seat):
            seat, move = self._checked_move(seat, move)
        engine.play(state, seat, move)

    def reversible(self, seat: int, move: Move) -> bool:
        seat, trial = self._checked_seat(seat, IllegalMove), self.copy(log=False)
        trial.state.decider = seat  # so that only what is revealed raises the barriers
        trial.apply(seat, move)
        unchanged = (trial.barriers, trial.turn) == (self.barriers, self.turn)
        return unchanged and seat in trial.waiting()

    def before_any_luck(self, seat: int, move: Move) -> Self | None:
        (seat, move), trial = self._checked_move(seat, move), self.copy()
        trial.state.decider = seat
        self.engine.play_short(trial.state, seat, move)
        return trial if (trial.barriers, trial.turn) == (self.barriers, self.turn) else None

    def signals(self, seat: int) -> Sequence[Move]:
        return ()

    def signal(self, seat: int, signal: Move) -> None:
        self._checked_signal(seat, signal)

    def scores(self) -> list[int]:
        return self.engine.scores(self.state)

    def winners(self) -> list[int]:
        return self.engine.winners(self.state)

    def view(self, seat: int | None) -> V:
        return self.engine.view(self.state, self._checked_reader(seat))

    def log(self, seat: int | None, start: int = 0) -> list[LogLine]:
        reader, start = self._checked_reader(seat), plain_int(start)
        if type(start) is not int or start < 0:
            raise ValueError(f"start must be a number of lines, not {start!r}")
        return self.engine.log_lines(self.state, reader, start)

    def log_length(self, seat: int | None) -> int:
        return len(entries_seen_by(self.state.log, self._checked_reader(seat)))

    def copy(self, *, log: bool = True) -> Self:
        return type(self)(self.state.copy(bool(log)))

    def sample(self, seat: int | None, seed: int) -> Self:
        knower = NOBODY if seat is None else self._checked_seat(seat)
        return type(self)(self.engine.sample(self.state, knower, check_seed(seed)))

    def dump(self) -> str:
        return self.engine.dump(self.state, True)

    def dump_without_history(self) -> str:
        return self.engine.dump(self.state, False)

    def __reduce__(self) -> tuple[Callable[[str], Game], tuple[str]]:
        """Pickling goes through the dump, so that it works in the compiled build too."""
        return load_game, (self.dump(),)

    def _checked_seat(self, seat: int, error: type[ValueError] = ValueError) -> int:
        seat = plain_int(seat)
        if type(seat) is not int or not 0 <= seat < self.players:
            raise error(f"there is no seat {seat!r}: the seats are 0 to {self.players - 1}")
        return seat

    def _checked_reader(self, seat: int | None) -> int | None:
        return None if seat is None else self._checked_seat(seat)

    def _checked_move(self, seat: int, move: Move) -> tuple[int, int]:
        """The seat and its move, as the engine takes them."""
        seat = self._checked_seat(seat, IllegalMove)
        choices = self.engine.choices(self.state, seat)
        move = plain_int(move)
        if type(move) is int and move in choices:
            return seat, move
        if not choices:
            raise IllegalMove(f"seat {seat} has no decision to make")
        raise IllegalMove(f"{move!r:.40} is not one of seat {seat}'s choices")

    def _checked_signal(self, seat: int, signal: Move) -> int:
        signal, signals = plain_int(signal), self.signals(self._checked_seat(seat, IllegalMove))
        if type(signal) is not int or signal not in signals:
            raise IllegalMove(f"{signal!r:.40} is not one of seat {seat}'s signals")
        return signal
