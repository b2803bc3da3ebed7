"""The puzzles that ship with a game: positions from bots' games, each with one best move."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any, Final

from pydantic import BaseModel

import core
from ai.coach.judgement import Graded

DIFFICULTIES: Final = ("easy", "medium", "hard")
FILE: Final = "puzzles.json.gz"  # in the game's folder


class Puzzle(BaseModel):
    id: str  # it stays the same for as long as the position does
    difficulty: str
    seat: int
    dump: dict[str, Any]  # without its pack
    graded: Graded  # the mistake that is most often made here


class PuzzleSet(BaseModel):
    """It carries its cards, so that a change to the built-in ones can't make an answer wrong."""

    pack: Any
    puzzles: list[Puzzle]

    def position(self, puzzle: Puzzle) -> core.Game:
        return core.load_game(json.dumps(puzzle.dump | {"pack": self.pack}))


@cache
def shipped(game: str) -> PuzzleSet:
    packed = (Path(__file__).parents[1] / game / FILE).read_bytes()
    return PuzzleSet.model_validate_json(gzip.decompress(packed))
