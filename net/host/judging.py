"""Has people's moves judged while the bots are idle, so that a review is ready when a game ends."""

import logging
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Final, NamedTuple

from ai.coach.judgement import Judgement
from ai.parallel.workers import Workers
from net.host.table import Table
from net.host.table.table import Unjudged

_log = logging.getLogger(__name__)

# Seconds without a person's move, after which a table's are judged.
_LULL: Final = 1.0  # at that table
_LULL_AT_THE_HOST: Final = 0.25  # at any, since a crowded host has no time to spare


class _Job(NamedTuple):
    table: Table
    move: Unjudged
    judgement: Future[Judgement | None]


class JudgingService:
    """It judges one move at a time. Whatever it doesn't get to is left to the review."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._job: _Job | None = None

    def tick(self, tables: Iterable[Table], now: float) -> None:
        if self._job is not None and self._job.judgement.done():
            job, self._job = self._job, None
            _finish(job)
        if self._job is not None or not self._workers.idle:
            return
        quiet = {table: now - table.unjudged[-1].made for table in tables if table.unjudged}
        if min(quiet.values(), default=0) < _LULL_AT_THE_HOST:
            return
        waiting = [table for table, seconds in quiet.items() if seconds >= _LULL]
        if table := min(waiting, key=lambda each: each.unjudged[0].made, default=None):
            past, challenge = table.unjudged[0], table.seating.setup.challenge
            sample = past.before.sample(past.seat, 0).dump()
            judgement = self._workers.judge(sample, past.seat, past.move, challenge)
            self._job = _Job(table, past, judgement)

    @property
    def busy(self) -> bool:
        return self._job is not None


def _finish(job: _Job) -> None:
    try:
        judgement = job.judgement.result()
    except Exception as error:  # whatever went wrong in the worker, the game must go on
        _log.warning("A move could not be judged: %r", error)
        judgement = None
    job.table.keep_judgement(job.move, judgement.model_dump_json() if judgement else None)
