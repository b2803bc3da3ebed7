"""The games that the user has finished: `history.json` in the data folder."""

import datetime
from collections import defaultdict
from pathlib import Path
from typing import Annotated, ClassVar, Final, NamedTuple

from pydantic import BaseModel, Field, model_validator

import ai
from ai.levels import ladder
from core.packs.challenges import MEDALS
from core.views import View
from net.protocol import Printable, TableInfo
from net.storage.paths import data_dir
from tui.storage.json_file import JsonFile

_RIVALS: Final = ["solo", *[f"{level} bots" for level in ai.LEVELS], "people"]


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

    @model_validator(mode="after")
    def _seats_agree(self) -> "Played":
        seats = range(len(self.names))
        if {len(self.bots), len(self.scores)} != {len(seats)} or set(self.own) - set(seats):
            raise ValueError("its seats don't agree")
        return self

    @classmethod
    def of(cls, table: TableInfo, view: View, own: list[int], save: Path) -> "Played":
        return cls(
            table=table.id,
            game=table.game,
            date=datetime.date.today(),
            names=[seat.name or "" for seat in table.seats],
            bots=[None if seat.person else seat.bot for seat in table.seats],
            own=own,
            scores=view.scores,
            winners=view.winners,
            counts=not table.branched,
            taken_back=table.taken_back,
            save=save.relative_to(data_dir()).as_posix(),
            hinted=table.seats[own[0]].hinted,
            challenge=table.challenge.name if table.challenge else "",
            medal=table.seats[own[0]].medal,
            day=table.day,
            deal=table.seats[own[0]].deal,
        )

    @property
    def path(self) -> Path:
        return data_dir() / self.save

    @property
    def score(self) -> int:
        return self.scores[self.own[0]]

    @property
    def won(self) -> bool:
        return self.own[0] in self.winners

    @property
    def rivals(self) -> str:
        """The strongest kind of rival at the table."""
        others = [level for seat, level in enumerate(self.bots) if seat != self.own[0]]
        kinds = {f"{level} bots" if level else "people" for level in others}
        return next((kind for kind in reversed(_RIVALS) if kind in kinds), "solo")

    @property
    def rated_rivals(self) -> dict[int, int]:
        """By seat, the rating of each bot of the ladder."""
        rated, seats = ladder(self.game), enumerate(self.bots)
        return {
            seat: rated[level] for seat, level in seats if level in rated and seat != self.own[0]
        }

    @property
    def why_unrated(self) -> str:
        """Empty if the game counts for the rating."""
        causes = (
            (not self.counts, "it began in a replay"),
            (bool(self.challenge), "it is a challenge"),
            (not self.rated_rivals, "no bot of the ladder played"),
            (self.hinted, "you had hints"),
            (self.taken_back, "you took a turn back"),
        )
        return next((cause for holds, cause in causes if holds), "")


class Totals(NamedTuple):
    rivals: str
    games: int
    wins: int
    mean: float


class History(JsonFile):
    FILE: ClassVar = "history.json"

    games: list[Played] = Field(default_factory=list)

    def totals(self, game: str) -> list[Totals]:
        groups = defaultdict(list)
        for played in self.counting(game):
            groups[played.rivals].append(played)
        return [
            Totals(rivals, len(g), sum(p.won for p in g), sum(p.score for p in g) / len(g))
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
        """The whole games, without the challenges, whose twists change the scores."""
        return [p for p in self.games if p.game == game and p.counts and not p.challenge]


def add(played: Played) -> History:
    with History.changing() as history:
        if all(old.table != played.table for old in history.games):
            history.games.append(played)
    return history
