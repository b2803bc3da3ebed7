"""Reads a save for replays and reviews: the game at each turn, and a way to play on from one."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import core
from ai.coach import judgement
from ai.coach.course import PastMove
from ai.coach.judgement import Judgement
from net.storage.saves import save_file
from net.storage.saves.reading import read_seating
from net.storage.saves.save_file import Save, SaveError
from net.storage.seating.seats import STAND_IN, Seat, Seating
from net.storage.seating.stand_ins import for_reader


class SavedGame:
    """A save as steps: the start of each turn, and then the latest position. Raises `SaveError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        contents = save_file.read_contents(path)
        seating, self.latest, self._moves, self._turns, self._judgements = contents
        self.seating = read_seating(path, seating, self.latest)
        self.over = not self.latest.waiting()
        self._latest_dump = json.loads(self.latest.dump())
        moved_since = self._turns[-1].moves < len(self._moves)
        self.steps = len(self._turns) + moved_since

    def at(self, step: int) -> core.Game:
        if step >= len(self._turns):
            return self.latest
        return save_file.unpacked_turn(self.path, self._turns[step].game, self._latest_dump)

    @property
    def people(self) -> list[int]:
        return [index for index, seat in enumerate(self.seating.seats) if seat.key]

    @property
    def own_seat(self) -> int | None:
        """The seat whose secrets may be shown before the game is over.

        Only an offline game with one person has such a seat. The save of a LAN game is in the hands
        of whoever hosts it, and anyone at a shared keyboard can open that game's.
        """
        return self.people[0] if self.seating.offline and len(self.people) == 1 else None

    def moves(self) -> Iterator[PastMove]:
        """Each move, with the game before it.

        This is the only place that runs old moves again. If one is no longer legal, the rest of its
        turn is skipped.
        """
        for step in range(len(self._turns)):
            yield from self.moves_in(step, log=False)

    def moves_in(self, step: int, log: bool) -> Iterator[PastMove]:
        later = self._turns[step + 1 :]
        game = self.at(step).copy(log=log)
        for number in range(self._turns[step].moves, later[0].moves if later else len(self._moves)):
            seat, move = self._moves[number]
            if seat not in game.waiting() or move not in game.choices(seat):
                return
            yield PastMove(number, step, game.copy(), seat, move)
            game.apply(seat, move)

    def judgements(self) -> dict[int, Judgement]:
        """By move, those that were made during play and that this version can use."""
        found = {}
        for number, packed in self._judgements.items():
            with suppress(SaveError), save_file.explained(self.path, "opened"):
                found[number] = Judgement.model_validate_json(save_file.inflated(packed))
        return {number: each for number, each in found.items() if each.format == judgement.FORMAT}

    def stand_ins_moves(self, seat: int) -> set[int]:
        """The numbers of those that a bot made for the seat's person."""
        spans = [span for span in self.seating.stand_ins if span.seat == seat]
        lines = [range(for_reader(s.starts, seat), for_reader(s.ends, seat)) for s in spans]
        return {
            past.number
            for step in range(len(self._turns) if spans else 0)
            for past in self.moves_in(step, log=True)
            if past.seat == seat and any(past.game.log_length(seat) in each for each in lines)
        }

    def moves_from(self, step: int, number: int) -> list[PastMove]:
        """A move of a finished game and the rest of its turn, with their logs."""
        moves = self.moves_in(step, log=True) if self.over else ()
        found = [past for past in moves if past.number >= number]
        if not found or found[0].number != number:
            raise SaveError(self.path, "no longer has that decision")
        return found

    def branch(self, step: int, people: list[int], folder: Path) -> Path:
        """A new save that begins at a step, with bots in the other seats.

        If the game is still going on, all that `own_seat` can't know is dealt anew.
        """
        game, setup = self.at(step).copy(), self.seating.setup
        if not game.waiting():
            raise SaveError(self.path, "has no move left at that point")
        if not self.over:
            game = game.sample(self.own_seat, secrets.randbits(64))
        game.bring_to_table()
        game.play_over_days(False)
        seats = [
            Seat(name=seat.name, key=f"person {index}")
            if index in people
            else Seat(name=seat.name, level=seat.level or STAND_IN)
            for index, seat in enumerate(self.seating.seats)
        ]
        bots = [seat.level for seat in seats if seat.level]
        seating = Seating(
            setup=setup.for_another_game(bots).model_copy(update={"hints": None, "days": None}),
            seats=seats,
            people=[seat.key for seat in seats if seat.key],
            branched=True,
            offline=True,
        )
        path = folder / save_file.file_name(game.name, seating.id)
        Save.create(path, seating.model_dump_json(), game).close()
        return path
