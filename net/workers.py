"""The processes in which bots think, so that the host never waits for one."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Final, TypeVar

import ai
import core
from ai import advice, processes
from ai.bots import Losses, SearchBot, agreed

_MOST_CORES: Final = 6
_SPARE_WORKERS: Final = 2  # so that a bot on every core holds up no other table
_NICENESS: Final = 15  # the host's loop and the screens come first

T = TypeVar("T")
Opinion = tuple[Losses, ai.Bot]  # the bot comes back too, with its clock and its chance


def _weigh(bot: ai.Bot, sample: str, seat: int) -> Opinion:
    game = core.load_game(sample)
    return bot.weigh(game, seat) if isinstance(bot, SearchBot) else {bot.choose(game, seat): 0}, bot


def _advise(sample: str, seat: int) -> list[advice.Hint]:
    return advice.hints(core.load_game(sample), seat)


class Thought:
    """One decision, which several workers may be weighing."""

    def __init__(self, parts: list[Future[Opinion]]) -> None:
        self._parts = parts

    def done(self) -> bool:
        return all(part.done() for part in self._parts)

    def running(self) -> bool:
        return any(part.running() for part in self._parts)

    def result(self) -> tuple[core.Move, ai.Bot]:
        opinions, bots = zip(*[part.result() for part in self._parts], strict=True)
        return agreed(opinions), bots[0]


def think_here(bot: ai.Bot, sample: str, seat: int) -> Thought:
    """In a thread that the process doesn't wait for when it ends: a user's bot may never finish."""
    part: Future[Opinion] = Future()

    def think() -> None:
        try:
            part.set_result(_weigh(bot, sample, seat))
        except Exception as error:
            part.set_exception(error)

    threading.Thread(target=think, daemon=True).start()
    return Thought([part])


class Workers:
    def __init__(self) -> None:
        self._cores = min(_MOST_CORES, processes.cores())
        self._pool: ProcessPoolExecutor | None = None
        self._busy: list[Future[Opinion]] = []

    def think(self, bot: ai.Bot, sample: str, seat: int, spread: bool = False) -> Thought:
        """With `spread`, a bot that can use them gets every idle core."""
        self._busy = [part for part in self._busy if not part.done()]
        minds = [bot]
        if spread and isinstance(bot, SearchBot) and bot.level.races:
            minds += [bot.twin() for _ in range(self._cores - len(self._busy) - 1)]
        parts = [self._submit(_weigh, mind, sample, seat) for mind in minds]
        self._busy += parts
        return Thought(parts)

    def advise(self, sample: str, seat: int) -> Future[list[advice.Hint]]:
        return self._submit(_advise, sample, seat)

    def _submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        if self._pool is not None:
            try:
                return self._pool.submit(work, *arguments)
            except BrokenExecutor:
                self._pool.shutdown(wait=False)
        self._pool = processes.pool(self._cores + _SPARE_WORKERS, _NICENESS)
        return self._pool.submit(work, *arguments)

    def close(self) -> None:
        """End the workers. Their thoughts fail, and the next `think` starts new ones."""
        if self._pool is not None:
            processes.stop(self._pool)
            self._pool = None
