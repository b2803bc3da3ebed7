"""Has the workers compute hints for the guests who ask."""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import Final, NamedTuple

from ai.coach.hints import Hint
from ai.parallel.workers import Workers
from net import protocol
from net.host.guest import Guest
from net.host.table import Table
from net.protocol import Problem, Refusal

_log = logging.getLogger(__name__)

_BEST: Final = 3

_Work = Future[list[Hint]]


class _Job(NamedTuple):
    guest: Guest
    table: Table
    seat: int
    decision: int
    hints: _Work
    final: bool
    earlier: _Work | None  # the work that it has overtaken, which may still be running

    def may_be_overtaken(self) -> bool:
        """So no guest keeps more than two workers busy."""
        return self.earlier is None or self.earlier.done()


class HintService:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._jobs: dict[str, _Job] = {}  # one at a time for each guest
        self._prepared: set[str] = set()  # the games that a worker has given a hint in

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def prepare(self, tables: Iterable[Table]) -> None:
        """Have a worker load all that a hint needs, before anyone waits for that."""
        for table in tables if self._workers.idle else ():
            if table.game is None or table.game.name in self._prepared or not table.hints:
                continue
            if people := [seat for seat in table.game.waiting() if not table.seats[seat].level]:
                self._prepared.add(table.game.name)
                self._workers.advise(table.sample(people[0]), people[0], False, None)

    def ask(self, guest: Guest, early: bool) -> None:
        table, seat = guest.table, guest.seat
        if table is None or seat is None or (decision := table.owed(seat)) is None:
            raise Refusal(Problem.OUT_OF_TURN, "you have no decision to make now")
        if not table.hints:
            raise Refusal(Problem.NOT_ALLOWED, "hints are off at this table")
        if not table.seats[seat].hinted:
            with table.changing() as seating:
                seating.seats[seat].hinted = True
        job = self._jobs.get(guest.device)
        is_stale = job and (job.table, job.seat, job.decision) != (table, seat, decision)
        if job is None or (is_stale and job.may_be_overtaken()):
            self._begin(guest, table, seat, decision, not early, job.hints if job else None)

    def _begin(
        self,
        guest: Guest,
        table: Table,
        seat: int,
        decision: int,
        final: bool,
        earlier: _Work | None,
    ) -> None:
        hints = self._workers.advise(table.sample(seat), seat, final, table.seating.setup.challenge)
        self._jobs[guest.device] = _Job(guest, table, seat, decision, hints, final, earlier)

    def answers(self) -> Iterator[tuple[Guest, protocol.Message]]:
        for job in [job for job in self._jobs.values() if job.hints.done()]:
            del self._jobs[job.guest.device]
            if job.guest.table is not job.table or job.guest.seat != job.seat:
                continue
            try:
                hints = job.hints.result()
                if not job.final and job.table.owed(job.seat) == job.decision:
                    self._begin(job.guest, job.table, job.seat, job.decision, True, job.earlier)
                best, others, final = hints[:_BEST], hints[_BEST:], job.final
                answer = protocol.Hints(
                    decision=job.decision, hints=best, others=others, final=final
                )
                yield job.guest, answer
            except Exception as error:  # whatever went wrong in the worker, the game must go on
                _log.warning("A hint failed: %r", error)
                yield job.guest, Refusal(Problem.NOT_ALLOWED, "the hint failed: ask again").error()
