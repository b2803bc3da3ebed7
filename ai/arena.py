"""Plays bots against each other on all cores, and sums up how they did."""

from __future__ import annotations

import math
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import BaseModel

from ai import loader
from ai.bots import Bot
from ai.margins import Z_95, margin
from ai.parallel import cluster
from ai.rivals import cast
from core import catalog
from core.catalog import OptionValue


class Result(NamedTuple):
    """One bot's game."""

    score: int
    win: float  # a shared win counts as a fraction
    turns: list[float]  # the seconds that it spent in each turn in which it had a decision
    stalled: str  # see `Game.stalled`
    sources: dict[str, int]  # of its points


@dataclass(frozen=True)
class Match:
    game: str
    bots: Sequence[str]
    think: Sequence[float | None]  # by bot
    seed: int = 0
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    make: Callable[..., Bot] = loader.load_bot
    pack: str | None = None
    simulations: int | None = None  # for a decision; results then depend on the seed alone
    rivals: Sequence[str] = ()  # the characters of the first bots
    cluster: str | None = None  # the address of a Dask scheduler

    def check(self) -> None:
        """Raise a `ValueError` if it can't be played."""
        catalog.game_info(self.game).option_values(len(self.bots), self.options, self.pack)
        if len(self.rivals) > len(self.bots):
            raise ValueError(f"there are {len(self.rivals)} rivals for {len(self.bots)} bots")
        for name in self.rivals:
            cast.find(self.game, name)
        for place in range(len(self.bots)):
            self._bot(place, 0)

    def _bot(self, place: int, seed: int) -> Bot:
        rival = self.rivals[place] if place < len(self.rivals) else None
        return self.make(self.bots[place], seed, self.think[place], self.simulations, rival)

    def play(self, number: int) -> list[Result]:
        """Each deal is played once for each seat, with the bots moved on by one."""
        count = len(self.bots)
        seed = self.seed + number // count
        game = catalog.game_info(self.game).deal(count, seed, self.options, self.pack)
        seats = [(place + number) % count for place in range(count)]
        bots = {seat: self._bot(place, ~(seed * count + seat)) for place, seat in enumerate(seats)}
        clocks: list[dict[int, float]] = [defaultdict(float) for _ in seats]
        while waiting := game.waiting():
            seat, started = waiting[0], time.perf_counter()
            move = bots[seat].choose(game, seat)
            clocks[seat][game.turn] += time.perf_counter() - started
            game.apply(seat, move)
        scores, winners = game.scores(), game.winners()
        return [
            Result(
                scores[seat],
                (seat in winners) / (len(winners) or 1),
                [*clocks[seat].values()],
                game.stalled(),
                game.point_sources(seat),
            )
            for seat in seats
        ]

    def results(self, games: range, timeout: float | None = None) -> Iterator[list[Result]]:
        """Yield the games' results as they end. Raises `TimeoutError` after `timeout` seconds."""
        with cluster.workers(self.cluster, len(games)) as pool:
            for done in as_completed([pool.submit(self.play, n) for n in games], timeout):
                yield done.result()


class Standing(BaseModel):
    bot: str
    wins: float
    win_rate: float
    win_interval: tuple[float, float]  # 95%
    mean_score: float
    score_interval: tuple[float, float] | None  # 95%; none from a single game
    seconds_per_turn: float
    slowest_turn: float


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win rate, which also holds near 0 and 1."""
    centre = (wins + Z_95**2 / 2) / (games + Z_95**2)
    half = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return max(0.0, centre - half), min(1.0, centre + half)


def standing(bot: str, results: Sequence[Result]) -> Standing:
    games, wins = len(results), math.fsum([result.win for result in results])
    scores = [result.score for result in results]
    mean = statistics.fmean(scores)
    half = margin(scores) if games > 1 else None
    turns = [seconds for result in results for seconds in result.turns] or [0.0]
    return Standing(
        bot=bot,
        wins=wins,
        win_rate=wins / games,
        win_interval=wilson(wins, games),
        mean_score=mean,
        score_interval=None if half is None else (mean - half, mean + half),
        seconds_per_turn=statistics.fmean(turns),
        slowest_turn=max(turns),
    )
