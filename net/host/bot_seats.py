"""Plays for a table's bots, at a pace that people can follow, and for people who aren't asked."""

import logging
import secrets
from collections import Counter
from dataclasses import dataclass
from typing import Final

import ai
import core
from ai.bots import uses_every_core
from ai.parallel.workers import BotJob, Workers
from ai.rivals.talk import Talk
from net.host.table import Table, moves, waits
from net.host.table.beats import beat_of
from net.protocol import REMARK, Beat, Refusal

_log = logging.getLogger(__name__)

HANG_AFTER: Final = 30.0  # seconds of thinking; the slowest bot takes 5
_COLD_START: Final = 4  # times as long, while a virus scanner may be reading every new module
_TRIES: Final = 3
_LONGEST_PAUSE: Final = 3.5  # times the pace, after a move with much to read
_AFTER_A_REFUSAL: Final = 2.0


@dataclass
class _PendingMove:
    job: BotJob
    level: str
    decision: int
    waiting_since: float  # the last time that it was seen not running


class BotSeats:
    def __init__(self, table: Table, workers: Workers) -> None:
        self.trouble: Refusal | None = None  # why the last bot's move was not played
        self._table = table
        self._workers = workers
        self._bots: dict[tuple[int, str], ai.Bot] = {}
        self._pending: dict[int, _PendingMove] = {}
        self._failures: Counter[int] = Counter()
        self._pause_ends = self._refused_until = 0.0
        self._beat: Beat | None = None  # the one that is running
        self._beat_ends = 0.0
        self._talk = Talk()
        self.catch_up()

    @property
    def busy(self) -> bool:
        return bool(self._pending) or (self._beat is not None and self._table.timing.waits_for_host)

    def tick(self, now: float) -> bool:
        """Set bots thinking, and play a move that is ready and due. True if one was played."""
        game = self._table.game
        if game is None:
            return False
        if now >= self._refused_until and self.follow_orders(now):
            return True
        for index in self._table.timing.out_of_time(self._table.game, self._table.seating):
            if (move := game.passing_move(index)) is not None:
                return now >= self._pause_ends and self._send(index, move, now)
        for index in game.waiting():
            if index not in self._pending and (level := self._bot_for(index)):
                bot, sample = self._bot(index, level), self._table.sample(index)
                # Where several seats decide at once, the others need the spare workers.
                spread = uses_every_core(bot, game.name) and len(game.waiting()) == 1
                job = self._workers.think(bot, sample, index, spread)
                self._pending[index] = _PendingMove(
                    job, level, self._table.seats[index].decision, now
                )
        if (beat := beat_of(game, self._table.seating)) and beat.seconds:
            return self._answer_on_the_beat(game, beat, now)
        self._beat = None
        for index, pending in self._pending.items():
            if pending.job.done():
                return now >= self._pause_ends and self._play(index, now)
            if not pending.job.running():
                pending.waiting_since = now
            elif now - pending.waiting_since > HANG_AFTER * (
                1 if self._workers.warm else _COLD_START
            ):
                _log.warning("A bot hangs, so the workers are replaced.")
                pending.waiting_since = now
                self._workers.close()
        return False

    def follow_orders(self, now: float) -> bool:
        """Give all the answers that standing orders have. True if there were any."""
        table, answered = self._table, False
        while table.game and (
            due := waits.by_orders(table.seating, table.game, table.attendance.away)
        ):
            if not self._send(*due, now, by_orders=True):
                break
            answered = True
        return answered

    def _answer_on_the_beat(self, game: core.Game, beat: Beat, now: float) -> bool:
        """No answer is given before the beat ends, and none after: its time would tell of a hand.

        So a bot that is still thinking passes, and so does a person who is away.
        """
        table = self._table
        if beat != self._beat:
            self._beat, self._beat_ends = beat, now + beat.seconds
        if now < self._beat_ends:
            return False
        for index in game.waiting():
            if index in self._pending and self._pending[index].job.done():
                return self._play(index, now)
            self._pending.pop(index, None)
            away = table.timing.running and table.seats[index].key in table.attendance.away
            if (away or self._bot_for(index)) and (move := game.passing_move(index)) is not None:
                return self._send(index, move, now)
        return False

    def _bot(self, index: int, level: str) -> ai.Bot:
        if (index, level) not in self._bots:
            # A given seed fixes the bots too; otherwise they share nothing with the game's chance.
            seed = self._table.seating.setup.seed
            seed = secrets.randbits(64) if seed is None else ~seed - index
            rival = self._table.seating.rivals().get(index)
            self._bots[index, level] = ai.make_bot(level, seed, rival=rival.name if rival else None)
        return self._bots[index, level]

    def catch_up(self) -> None:
        """Count the whole log as read. This is needed after a move has been taken back."""
        self._lines_seen = self._table.game.log_length(None) if self._table.game else 0
        self._beat = None
        if self._table.game is not None:
            self._talk.catch_up(self._table.game)

    def note_move(self, now: float) -> None:
        """After anyone's move: if it gave the table something to read, allow time for that."""
        if self._table.game is not None and (news := self._table.game.log(None, self._lines_seen)):
            self._lines_seen += len(news)
            pace = self._table.seating.setup.pace
            self._pause_ends = now + pace * min(_LONGEST_PAUSE, len(news) ** 0.6)
            self._remark()

    def _remark(self) -> None:
        table, names = self._table, [seat.name or "" for seat in self._table.seats]
        if table.seating.setup.talk:
            for seat, text in self._talk.remarks(table.game, table.seating.rivals(), names):
                table.say(names[seat], text, seat, REMARK)

    def _play(self, index: int, now: float) -> bool:
        game, seat, pending = self._table.game, self._table.seats[index], self._pending.pop(index)
        assert game is not None
        choices = game.choices(index)
        if not self._bot_for(index) or seat.decision != pending.decision:
            return False  # its player is back, or the game is paused
        try:
            move, self._bots[index, pending.level] = pending.job.result()
        except Exception as error:  # whatever went wrong in the worker, the game must go on
            _log.warning("%s's bot failed: %r", seat.name, error)
            self._failures[index] += 1
            if self._failures[index] < _TRIES or not choices:
                return False
            move = choices[0]
        del self._failures[index]
        if move not in choices:  # another seat's move has changed the question
            return False
        if not (played := self._send(index, move, now)):
            self._pending[index] = pending
        return played

    def _send(self, index: int, move: core.Move, now: float, by_orders: bool = False) -> bool:
        seat = self._table.seats[index]
        timed_out = seat.level is None and not by_orders
        try:
            return moves.play(
                self._table, index, seat.decision, move, timed_out, by_orders=by_orders
            )
        except Refusal as refusal:
            self.trouble = refusal
            self._pause_ends = self._beat_ends = self._refused_until = now + _AFTER_A_REFUSAL
            return False

    def _bot_for(self, index: int) -> str | None:
        return self._table.timing.bot_for(self._table.game, self._table.seating, index)
