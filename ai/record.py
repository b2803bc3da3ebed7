"""What one game of self-play leaves for the learner."""

from __future__ import annotations

from ai.estimator import Row


class Snapshot:
    """The table at one point of a game, and what to add to the estimates of the next one."""

    def __init__(
        self, open_rows: list[Row], hidden_rows: list[Row], sources: list[list[float]]
    ) -> None:
        self.open_rows = open_rows  # each seat's row knows its hand
        self.hidden_rows = hidden_rows  # none does
        self.wins = [0.0] * len(open_rows)
        self.scores = [0.0] * len(open_rows)
        # By seat and source: the points so far, and a plain count of those to come.
        self.sources = sources


class Example:
    """A decision for the policy to learn from: some of its moves, and their values."""

    def __init__(
        self, row: Row, features: list[list[tuple[int, float]]], values: list[float]
    ) -> None:
        self.row = row
        self.features = features  # by move: the place and amount of each
        self.values = values


class Record:
    """Luck and exploration are taken out of the results, so that fewer games teach more."""

    def __init__(self, seats: int) -> None:
        self.snapshots: list[Snapshot] = []
        self.examples: list[Example] = []
        self.sources: list[list[float]] = [[] for _ in range(seats)]  # of the final points
        self.luck = [0.0] * seats  # in chances of winning
        self.merits = [0.0] * seats  # how far above par each seat ended, in the game's own measure

    def add_luck(self, outcome: list[float], expected: list[float]) -> None:
        self.add_regret(expected, outcome)
        for seat in range(len(outcome)):
            self.luck[seat] += outcome[seat] - expected[seat]

    def add_regret(self, best: list[float], taken: list[float]) -> None:
        for seat in range(len(best) if self.snapshots else 0):
            self.snapshots[-1].wins[seat] += best[seat] - taken[seat]

    def add_points(self, seat: int, points: float) -> None:
        if self.snapshots:
            self.snapshots[-1].scores[seat] += points

    def finish(self, wins: list[float], scores: list[float]) -> None:
        for seat in range(len(wins)):
            self.snapshots[-1].wins[seat] += wins[seat]
            self.snapshots[-1].scores[seat] += scores[seat]
