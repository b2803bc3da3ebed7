"""Plays the seats of a table's bots, at a pace that people can follow."""

import logging
from collections import Counter
from concurrent.futures import Future
from typing import Final

from net.table import Table
from net.workers import Thought, Workers

_log = logging.getLogger(__name__)
_TRIES: Final = 3
_LONGEST_PAUSE: Final = 3.5  # times the pace, after a move with much to read


class BotSeats:
    def __init__(self, table: Table, workers: Workers) -> None:
        self._table = table
        self._workers = workers
        self._thinking: dict[int, Future[Thought]] = {}
        self._failures: Counter[int] = Counter()
        self._lines_seen = 0
        self._pause_ends = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._thinking)

    def tend(self, now: float) -> bool:
        """Set bots thinking, and play a move that is ready and due. True if one was played."""
        game = self._table.game
        if game is None:
            return False
        for index in game.waiting():
            bot = self._table.seats[index].bot
            if bot is not None and index not in self._thinking:
                self._thinking[index] = self._workers.think(bot, self._table.sample(index), index)
        ready = next((index for index, job in self._thinking.items() if job.done()), None)
        return ready is not None and now >= self._pause_ends and self._play(ready)

    def note_move(self, now: float) -> None:
        """After anyone's move: if it gave the table something to read, allow time for that."""
        if self._table.game is not None and (news := self._table.game.log(None, self._lines_seen)):
            self._lines_seen += len(news)
            self._pause_ends = now + self._table.setup.pace * min(_LONGEST_PAUSE, len(news) ** 0.6)

    def _play(self, index: int) -> bool:
        game, seat = self._table.game, self._table.seats[index]
        assert game is not None
        job, choices = self._thinking.pop(index), game.choices(index)
        try:
            move, seat.bot = job.result()
        except Exception as error:  # whatever went wrong in the worker, the game must go on
            _log.warning("%s's bot failed: %r", seat.name, error)
            self._failures[index] += 1
            if self._failures[index] < _TRIES or not choices:
                return False
            move = choices[0]
        del self._failures[index]
        if move not in choices:  # another seat's move has changed the question
            return False
        self._table.play(index, seat.decision, move)
        return True
