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
from ai.coach.judgement import Judgement, can_be_judged, judge
from ai.parallel import processes
from core import build
from core.packs.challenges import Challenge

_MAX_CORES: Final = 6
_SPARE_WORKERS: Final = 2  # so that a bot that uses every core holds up no other table
_NICENESS: Final = 15  # the host's loop and the screens come first
_JUDGES_NICENESS: Final = 19

T = TypeVar("T")
Analysis = tuple[Regrets, ai.Bot]  # the bot comes back too, with its time used and its random state


def _analyse(bot: ai.Bot, sample: str, seat: int) -> Analysis:
    game = core.load_game(sample)
    return bot.analyse(game, seat) if isinstance(bot, SearchBot) else {
        bot.choose(game, seat): 0
    }, bot


def _advise(sample: str, seat: int, final: bool, challenge: Challenge | None) -> list[Hint]:
    return hints(core.load_game(sample), seat, final, challenge)


def _judge(
    sample: str, seat: int, move: core.Move, challenge: Challenge | None
) -> Judgement | None:
    game = core.load_game(sample)
    return judge(game, seat, move, challenge) if can_be_judged(game, seat, move) else None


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


class _Pool:
    """Its processes start on demand, and anew after a death or when a compiled build appears."""

    def __init__(self, size: int, niceness: int) -> None:
        self._size, self._niceness = size, niceness
        self._executor: ProcessPoolExecutor | None = None
        self._compiled = False  # whether its workers are
        self.warm = False  # whether one of them has answered, which shows that they have started

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        if self._executor is not None and not self._compiled and build.compiled_in_new_processes():
            self._executor.shutdown(wait=False)  # its workers end when their jobs are done
            self._executor = None
        if self._executor is not None:
            try:
                return self._executor.submit(work, *arguments)
            except BrokenExecutor:
                self._executor.shutdown(wait=False)
        self._compiled, self.warm = build.compiled_in_new_processes(), False
        self._executor = processes.pool(self._size, self._niceness)
        return self._executor.submit(work, *arguments)

    def close(self) -> None:
        if self._executor is not None:
            processes.stop(self._executor)
            self._executor = None


class Workers:
    def __init__(self) -> None:
        self._cores = min(_MAX_CORES, processes.cores())
        self._pool = _Pool(self._cores + _SPARE_WORKERS, _NICENESS)
        self._judges = _Pool(1, _JUDGES_NICENESS)  # apart, so that no bot or hint waits for one
        self._busy: list[Future[Analysis]] = []

    @property
    def warm(self) -> bool:
        return self._pool.warm

    @property
    def idle(self) -> bool:
        """Whether the bots leave a core free."""
        return sum(not part.done() for part in self._busy) < self._cores

    def think(self, bot: ai.Bot, sample: str, seat: int, spread: bool = False) -> BotJob:
        """With `spread`, a bot that searches gets every idle core."""
        self._busy = [part for part in self._busy if not part.done()]
        bots = [bot]
        if spread and isinstance(bot, SearchBot):
            bots += [bot.fork() for _ in range(self._cores - len(self._busy) - 1)]
        parts = [self._pool.submit(_analyse, each, sample, seat) for each in bots]
        self._busy += parts
        parts[0].add_done_callback(self._note_answer)
        return BotJob(parts)

    def _note_answer(self, part: Future[Analysis]) -> None:
        self._pool.warm = self.warm or not (part.cancelled() or part.exception())

    def advise(
        self, sample: str, seat: int, final: bool, challenge: Challenge | None
    ) -> Future[list[Hint]]:
        return self._pool.submit(_advise, sample, seat, final, challenge)

    def judge(
        self, sample: str, seat: int, move: core.Move, challenge: Challenge | None
    ) -> Future[Judgement | None]:
        return self._judges.submit(_judge, sample, seat, move, challenge)

    def close(self) -> None:
        """End the workers. Their jobs fail, and the next job starts new ones."""
        self._pool.close()
        self._judges.close()
