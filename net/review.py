"""Reviews a finished game: how the scores went, and one seat's costliest decisions.

It runs as a process of its own, which prints a `Review` as a line of JSON after each step.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple

from pydantic import BaseModel, Field

import core
from ai import advice
from ai.evaluator import evaluator_for
from core.english import printable
from net.storage.save_file import SaveError
from net.storage.saved_game import SavedGame

_SHOWN: Final = 3
# The largest of many rough regrets are mostly noise, so those are analysed again, for longer.
_SUSPECTS: Final = 8
_ROUGH: Final = 150  # simulations
_CAREFUL: Final = 1500


class Mistake(BaseModel):
    step: int  # the step of the saved game
    turn: int
    played: str
    better: str
    cost: str


class Review(BaseModel):
    done: float = 0.0  # from 0 to 1
    # By step and seat: the score if the game had ended there.
    scores: list[list[int]] = Field(default_factory=list)
    decisions: int = 0
    mistakes: list[Mistake] = Field(default_factory=list)
    problem: str = ""


class _Decision(NamedTuple):
    step: int
    game: core.Game
    move: core.Move


def review(saved_game: SavedGame, seat: int) -> Iterator[Review]:
    """Yield the review as it grows. The bot is given only what the seat knew at the time."""
    if not saved_game.over:  # its advice would name the cards in the seat's hand
        raise SaveError(saved_game.path, "can't be reviewed: the game is not over")
    found = Review(scores=[saved_game.at(step).final_scores() for step in range(saved_game.steps)])
    decisions = [
        _Decision(step, game, move)
        for step, game, move in saved_game.decisions(seat)
        if move in (moves := evaluator_for(game).hint_moves(game, seat)) and len(moves) > 1
    ]
    found.decisions = len(decisions)
    rough: list[tuple[float, _Decision, list[core.Move]]] = []
    for each in decisions:
        found.done = 0.6 * len(rough) / len(decisions)
        yield found
        regrets = advice.analyse(each.game, seat, _ROUGH)
        rivals = sorted(regrets, key=regrets.__getitem__)[:3]
        rough.append((regrets.get(each.move, 0.0), each, rivals))
    mistakes: list[tuple[float, Mistake]] = []
    for _, each, rivals in sorted(rough, key=lambda rated: -rated[0])[:_SUSPECTS]:
        found.done += 0.39 / _SUSPECTS
        yield found
        mistakes += _reconsider(each, seat, rivals)
    found.mistakes = [
        mistake for _, mistake in sorted(mistakes, key=lambda rated: -rated[0])[:_SHOWN]
    ]
    found.done = 1.0
    yield found


def _reconsider(made: _Decision, seat: int, rivals: list[core.Move]) -> list[tuple[float, Mistake]]:
    game = made.game
    regrets = advice.analyse(game, seat, _CAREFUL, list(dict.fromkeys([*rivals, made.move])))
    regret, best = regrets[made.move], min(regrets, key=regrets.__getitem__)
    played, better = game.describe(seat, made.move), game.describe(seat, best)
    mistake = Mistake(
        step=made.step, turn=game.turn, played=played, better=better, cost=advice.cost(game, regret)
    )
    return [(regret, mistake)] if advice.matters(regret) else []


def _send(found: Review) -> None:
    """As UTF-8, whatever the system's encoding. This fails once the app is gone."""
    sys.stdout.buffer.write(f"{found.model_dump_json()}\n".encode())
    sys.stdout.buffer.flush()


def _main(path: Path, seat: int) -> None:
    try:
        for found in review(SavedGame(path), seat):
            _send(found)
    except SaveError as error:
        _send(Review(done=1, problem=printable(str(error))))


if __name__ == "__main__":
    _main(Path(sys.argv[1]), int(sys.argv[2]))
