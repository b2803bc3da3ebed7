"""The processes in which bots think, so that the host never waits for one."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Final, TypeVar

import ai
import core
from ai.bots import Regrets, SearchBot, combine
from ai.coach.hints import Hint, hints
from ai.parallel import processes
from core import build

_MAX_CORES: Final = 6
_SPARE_WORKERS: Final = 2  # so that a bot that uses every core holds up no other table
_NICENESS: Final = 15  # the host's loop and the screens come first

T = TypeVar("T")
Analysis = tuple[Regrets, ai.Bot]  # the bot comes back too, with its time used and its random state


def _analyse(bot: ai.Bot, sample: str, seat: int) -> Analysis:
    game = core.load_game(sample)
    return bot.analyse(game, seat) if isinstance(bot, SearchBot) else {
        bot.choose(game, seat): 0
    }, bot


def _advise(sample: str, seat: int, final: bool) -> list[Hint]:
    return hints(core.load_game(sample), seat, final)


class BotJob:
    """One decision, which several workers may be analysing."""

    def __init__(self, parts: list[Future[Analysis]]) -> None:
        self._parts = parts

    def done(self) -> bool:
        return all(part.done() for part in self._parts)

    def running(self) -> bool:
        return any(part.running() for part in self._parts)

    def result(self) -> tuple[core.Move, ai.Bot]:
        analyses, bots = zip(*[part.result() for part in self._parts], strict=True)
        return combine(analyses), bots[0]


def think_here(bot: ai.Bot, sample: str, seat: int) -> BotJob:
    """Think in a daemon thread of this process, because a user's bot may never finish."""
    part: Future[Analysis] = Future()

    def think() -> None:
        try:
            part.set_result(_analyse(bot, sample, seat))
        except Exception as error:
            part.set_exception(error)

    threading.Thread(target=think, daemon=True).start()
    return BotJob([part])


class Workers:
    def __init__(self) -> None:
        self._cores = min(_MAX_CORES, processes.cores())
        self._pool: ProcessPoolExecutor | None = None
        self._busy: list[Future[Analysis]] = []
        self._compiled = False  # whether the pool's workers are
        self.warm = False  # whether one of them has answered, which shows that they have started

    def think(self, bot: ai.Bot, sample: str, seat: int, spread: bool = False) -> BotJob:
        """With `spread`, a bot that searches gets every idle core."""
        self._busy = [part for part in self._busy if not part.done()]
        bots = [bot]
        if spread and isinstance(bot, SearchBot):
            bots += [bot.fork() for _ in range(self._cores - len(self._busy) - 1)]
        parts = [self._submit(_analyse, each, sample, seat) for each in bots]
        self._busy += parts
        parts[0].add_done_callback(self._note_answer)
        return BotJob(parts)

    def _note_answer(self, part: Future[Analysis]) -> None:
        self.warm = self.warm or not (part.cancelled() or part.exception())

    def advise(self, sample: str, seat: int, final: bool) -> Future[list[Hint]]:
        return self._submit(_advise, sample, seat, final)

    def _submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        if self._pool is not None and not self._compiled and build.compiled_in_new_processes():
            self._pool.shutdown(wait=False)  # its workers end when their jobs are done
            self._pool = None
        if self._pool is not None:
            try:
                return self._pool.submit(work, *arguments)
            except BrokenExecutor:
                self._pool.shutdown(wait=False)
        self._compiled, self.warm = build.compiled_in_new_processes(), False
        self._pool = processes.pool(self._cores + _SPARE_WORKERS, _NICENESS)
        return self._pool.submit(work, *arguments)

    def close(self) -> None:
        """End the workers. Their jobs fail, and the next `think` starts new ones."""
        if self._pool is not None:
            processes.stop(self._pool)
            self._pool = None
