"""Reads a save for replays and reviews: the game at each turn, and a way to play on from one."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterator
from pathlib import Path

import core
from net.storage import save_file
from net.storage.save_file import Save, SaveError
from net.storage.seating import STAND_IN, Seat, Seating


class SavedGame:
    """A save as steps: the start of each turn, and then the latest position. Raises `SaveError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        seating, self.latest, self._moves, self._turns = save_file.read_contents(path)
        self.seating = Seating.read(path, seating, self.latest)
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

    def decisions(self, seat: int) -> Iterator[tuple[int, core.Game, core.Move]]:
        """Each of the seat's moves, with its step and the game before it.

        This is the only place that runs old moves again. If one is no longer legal, the rest of its
        turn is skipped.
        """
        ends = [turn.moves for turn in self._turns[1:]] + [len(self._moves)]
        for step, (turn, end) in enumerate(zip(self._turns, ends, strict=True)):
            moves = self._moves[turn.moves : end]
            if all(mover != seat for mover, _ in moves):
                continue
            game = self.at(step).copy(log=False)
            for mover, move in moves:
                if mover not in game.waiting() or move not in game.choices(mover):
                    break
                if mover == seat:
                    yield step, game.copy(), move
                game.apply(mover, move)

    def branch(self, step: int, people: list[int], folder: Path) -> Path:
        """A new save that begins at a step, with bots in the other seats.

        If the game is still going on, all that `own_seat` can't know is dealt anew.
        """
        game, setup = self.at(step), self.seating.setup
        if not game.waiting():
            raise SaveError(self.path, "has no move left at that point")
        if not self.over:
            game = game.sample(self.own_seat, secrets.randbits(64))
        seats = [
            Seat(name=seat.name, key=f"person {index}")
            if index in people
            else Seat(name=seat.name, level=seat.level or STAND_IN)
            for index, seat in enumerate(self.seating.seats)
        ]
        bots = [seat.level for seat in seats if seat.level]
        seating = Seating(
            setup=setup.model_copy(update={"bots": bots, "seed": None, "hints": None}),
            seats=seats,
            people=[seat.key for seat in seats if seat.key],
            branched=True,
            offline=True,
        )
        path = folder / save_file.file_name(game.name, seating.id)
        Save.create(path, seating.model_dump_json(), game).close()
        return path
