"""What the named rivals say. It follows from what a spectator sees, so it can leak no secret."""

import importlib
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, Final, NamedTuple

from ai.rivals.cast import Rival
from core import Game
from core.log import Audience, all_entries

_LAST_WORDS: Final = ("won", "lost")


class Remark(NamedTuple):
    seat: int
    text: str


class _Topic(Enum):
    BIG_MOMENT = auto()
    PERSON = auto()
    RIVAL = auto()


class Talk:
    """A refusal of a person always gets its reason, and a broken promise a word.

    Otherwise a round has at most one remark on a big moment, one to a person, and one among the
    rivals.
    """

    def __init__(self) -> None:
        self._heard = 0  # entries of the log
        self._quiet_until = dict.fromkeys(_Topic, 0)  # a turn
        self._said: Counter[tuple[int, str]] = Counter()

    def catch_up(self, game: Any) -> None:
        self._heard = len(all_entries(game.state.log))

    def remarks(self, game: Any, rivals: Mapping[int, Rival], names: Sequence[str]) -> list[Remark]:
        """About what has happened since the last call. `rivals` are by seat."""
        log, first = all_entries(game.state.log), self._heard
        self._heard = len(log)
        if not rivals or first >= len(log):
            return []
        styles = {seat: rival.style for seat, rival in rivals.items()}
        occasions = importlib.import_module(f"ai.{game.name}.occasions")
        if not game.waiting():
            found = _last_words(game, list(rivals))
        else:
            public = [entry for entry in log[first:] if entry.audience is Audience.EVERYONE]
            found = [each for entry in public for each in occasions.of(game.state, entry, styles)]
        remarks = []
        for seat, occasion, other in found:
            lines, said = rivals[seat].lines[occasion], self._said[seat, occasion]
            to_a_person = other not in rivals
            if occasion in occasions.REPLIES:
                wanted = to_a_person
            elif occasion in occasions.NEVER_SKIPPED:
                wanted = True
            elif occasion in _LAST_WORDS:
                wanted = not said
            elif occasion in occasions.BIG_MOMENTS:
                wanted = said < len(lines) and self._take_the_floor(game, _Topic.BIG_MOMENT)
            else:
                topic = _Topic.PERSON if to_a_person else _Topic.RIVAL
                wanted = said < len(lines) and self._take_the_floor(game, topic)
            if wanted:
                self._said[seat, occasion] += 1
                remarks.append(
                    Remark(seat, lines[said % len(lines)].replace("{name}", names[other]))
                )
        return remarks

    def _take_the_floor(self, game: Game, topic: _Topic) -> bool:
        """It is refused if the topic has come up within a round."""
        if game.turn < self._quiet_until[topic]:
            return False
        self._quiet_until[topic] = game.turn + game.players + 1
        return True


def _last_words(game: Game, speakers: list[int]) -> list[tuple[int, str, int]]:
    """The winner speaks if it is a rival, or else the best of those who lost."""
    seat = max(speakers, key=lambda seat: (seat in game.winners(), game.scores()[seat]))
    return [(seat, "won" if seat in game.winners() else "lost", (game.winners() or [seat])[0])]
