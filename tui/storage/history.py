"""The games that the user has finished: `history.json` in the data folder."""

import bisect
import datetime
from collections import defaultdict
from pathlib import Path
from typing import Annotated, ClassVar, Final, NamedTuple

from pydantic import BaseModel, Field, model_validator

import ai
from ai.levels import ladder
from core.packs.challenges import MEDALS
from net.protocol import Printable, Result
from net.storage.paths import FINISHED, data_dir
from net.storage.saves.save_file import file_name
from tui.storage.json_file import JsonFile

_RIVALS: Final = ["solo", *[f"{level} bots" for level in ai.LEVELS], "people"]
# Where saves lie in the data folder. A game's save moves on when its host puts it away.
SAVE_FOLDERS: Final = (
    f"saves/offline/{FINISHED}",
    "saves/offline",
    "saves/joined",
    f"saves/hosted/{FINISHED}",
    "saves/hosted",
)


class Played(BaseModel):
    table: str  # so that a game is counted once, however often its end is seen
    game: str
    date: datetime.date
    names: list[Printable]
    bots: list[Printable | None]  # by seat, its level
    own: list[int] = Field(min_length=1)  # the seats that were played from this terminal
    scores: list[Annotated[int, Field(ge=-(10**9), le=10**9)]]
    winners: list[int]
    counts: bool = True  # false for a game that began in the middle of another
    taken_back: bool = False  # a turn was taken back after it had revealed something
    save: str  # the save's path inside the data folder
    hinted: bool = False
    challenge: Printable = ""  # its name
    medal: Printable = ""
    day: datetime.date | None = None  # if it was that day's deal
    deal: Printable = ""  # its code
    gave_up: bool = False  # it is a loss, whatever the scores were by then
    played_by_others: bool = False  # a stand-in or another person made some of the moves
    known_deal: bool = False  # the cards could have been known beforehand
    people_left: list[int] = Field(default_factory=list)  # seats that a bot only finished

    @model_validator(mode="after")
    def _seats_agree(self) -> "Played":
        seats = range(len(self.names))
        if {len(self.bots), len(self.scores)} != {len(seats)} or set(self.own) - set(seats):
            raise ValueError("its seats don't agree")
        return self

    @classmethod
    def of(cls, result: Result, folder: str) -> "Played":
        """`folder` is the one of the `SAVE_FOLDERS` that its save is in, or is going to."""
        return cls(
            **result.model_dump(),
            date=result.ended.astimezone().date() if result.ended else datetime.date.today(),
            own=[result.seat],
            counts=not result.branched,
            save=f"{folder}/{file_name(result.game, result.table)}",
        )

    @property
    def path(self) -> Path:
        """Where its save is now."""
        stated = data_dir() / self.save
        others = (data_dir() / folder / stated.name for folder in SAVE_FOLDERS)
        return next((path for path in (stated, *others) if path.exists()), stated)

    @property
    def score(self) -> int:
        return self.scores[self.own[0]]

    @property
    def won(self) -> bool:
        return self.own[0] in self.winners and not self.gave_up

    @property
    def _rival_levels(self) -> dict[int, str | None]:
        """By seat. A person has none, also after leaving."""
        seats = (seat for seat in range(len(self.bots)) if seat != self.own[0])
        return {seat: None if seat in self.people_left else self.bots[seat] for seat in seats}

    @property
    def rivals(self) -> str:
        """The strongest kind of rival at the table."""
        kinds = {f"{level} bots" if level else "people" for level in self._rival_levels.values()}
        return next((kind for kind in reversed(_RIVALS) if kind in kinds), "solo")

    @property
    def rated_rivals(self) -> dict[int, int]:
        """By seat, the rating of each bot of the ladder."""
        rated = ladder(self.game)
        return {seat: rated[level] for seat, level in self._rival_levels.items() if level in rated}

    @property
    def why_unrated(self) -> str:
        """Empty if the game counts for the rating."""
        causes = (
            (not self.counts, "it began in a replay"),
            (bool(self.challenge), "it is a challenge"),
            (not self.rated_rivals, "no bot of the ladder played"),
            (self.hinted, "you had hints"),
            (self.taken_back, "you took a turn back"),
            (self.played_by_others, "someone else made some of your moves"),
            (self.known_deal, "you could have known this deal"),
        )
        return next((cause for holds, cause in causes if holds), "")


class Totals(NamedTuple):
    rivals: str
    games: int
    wins: int
    mean: float | None  # of the games that were played to the end


class History(JsonFile):
    FILE: ClassVar = "history.json"

    format: int = 2  # format 1 says nothing of stand-ins, known deals or people who left
    games: list[Played] = Field(default_factory=list)

    def find(self, table: str, gave_up: bool = False) -> Played | None:
        return next((p for p in self.games if (p.table, p.gave_up) == (table, gave_up)), None)

    def add(self, played: Played) -> None:
        """A game is kept once, with all the seats that were played from here.

        Seats that were given up have a row of their own, beside that of the seats that played on.
        """
        if (kept := self.find(played.table, played.gave_up)) is None:
            bisect.insort(self.games, played, key=lambda each: each.date)
        else:
            kept.own += [seat for seat in played.own if seat not in kept.own]

    def totals(self, game: str) -> list[Totals]:
        groups = defaultdict(list)
        for played in self.counting(game):
            groups[played.rivals].append(played)
        return [
            Totals(rivals, len(g), sum(p.won for p in g), _mean_score(g))
            for rivals in _RIVALS
            if (g := groups[rivals])
        ]

    def best_solo(self, game: str, most: int = 5) -> list[int]:
        scores = (played.score for played in self.counting(game) if played.rivals == "solo")
        return sorted(scores, reverse=True)[:most]

    def medal(self, game: str, challenge: str) -> str:
        """The best that was won in it, if any."""
        won = {p.medal for p in self.games if (p.game, p.challenge) == (game, challenge)}
        return next((medal for medal in reversed(MEDALS) if medal in won), "")

    def counting(self, game: str) -> list[Played]:
        """The whole games and the rated ones that were given up.

        Challenges are left out, since their twists change the scores.
        """
        games = (p for p in self.games if p.game == game and p.counts and not p.challenge)
        return [played for played in games if not (played.gave_up and played.why_unrated)]

    def finished(self, game: str) -> list[Played]:
        """Those of the games that count which have a final score."""
        return [played for played in self.counting(game) if not played.gave_up]


def _mean_score(games: list[Played]) -> float | None:
    scores = [played.score for played in games if not played.gave_up]
    return sum(scores) / len(scores) if scores else None
