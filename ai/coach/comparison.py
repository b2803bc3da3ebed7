"""Says why one move beats another: what each has that the other hasn't, and what that is worth.

The end of one line is turned into that of the other, one thing at a time. The networks judge the
position after each step, and what a step changes is the worth of that thing.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Final, NamedTuple

from ai.coach.game_coach import GameCoach
from core import Game
from core.contrast import Futures, Side

_MOST_CAUSES: Final = 4
_WITH_DETAILS: Final = 2  # of those causes
_UNNAMED_SHARE: Final = 0.1  # of the lead, that the causes left out may come to
_LEAST_WORTH: Final = 0.05  # as it is shown
_LATER_TURNS: Final = Side("the turns that follow")
_SMALLER_THINGS: Final = Side("smaller things")
_UNEXPLAINED: Final = "Later turns"


class Cause(NamedTuple):
    worth: float
    has: Side
    lacks: Side
    topic: str = ""


class Comparison:
    """An outcome against a worse one. Its figures are in the unit that the coach shows."""

    def __init__(
        self,
        coach: GameCoach,
        start: Game,
        seat: int,
        this: Game,
        other: Game,
        lead: float,
        futures: Futures[Game],
    ) -> None:
        """`lead` is how far the search puts `this` ahead."""
        self._lead, self._unit = lead * coach.scale, coach.unit
        self._causes: list[Cause] = []
        self._by_source: dict[str, float] = defaultdict(float)
        before = coach.outlook(start, other, seat)
        for step in start.contrast(seat, this, other, futures):
            after = coach.outlook(start, step.position, seat)
            changes = {source: (after[source] - before[source]) * coach.scale for source in after}
            for source, change in changes.items():
                self._by_source[source or step.topic] += change
            if step.has.words or step.lacks.words:
                self._causes.append(
                    Cause(math.fsum(changes.values()), step.has, step.lacks, step.topic)
                )
            before = after

    def is_empty(self) -> bool:
        return not self._causes

    def by_topic(self) -> dict[str, float]:
        """What the better one gains, by the topics of the game's `contrast`."""
        worths: dict[str, float] = defaultdict(float)
        for cause in self._adding_up():
            worths[cause.topic] += cause.worth
        return dict(worths)

    def outlook(self) -> dict[str, float]:
        """The worse one's, by source, the largest first. It adds up as a verdict is rounded."""
        sources = dict(self._by_source)
        if all(change < _LEAST_WORTH for change in sources.values()):
            sources[_UNEXPLAINED] = self._lead
        found = dict(zip(sources, _scaled(list(sources.values()), self._lead), strict=True))
        first, *others = sorted(found, key=lambda name: -abs(found[name]))
        rounded = {name: round(found[name], 1) for name in others}
        largest = round(round(self._lead, 1) - math.fsum(rounded.values()), 1)
        return {name: -change for name, change in ({first: largest} | rounded).items() if change}

    def gains(self) -> str:
        """The better one's reasons, marked."""
        return self._sentence(self._named())

    def losses(self) -> str:
        """The same, as the worse one has them."""
        return self._sentence([Cause(-each.worth, each.lacks, each.has) for each in self._named()])

    def _named(self) -> list[Cause]:
        """What decides it, and then what else weighs most, until they about add up."""
        causes = sorted(self._adding_up(), key=lambda cause: -abs(cause.worth))
        named = [cause for cause in causes if cause.worth > 0][:1]
        enough = max(_LEAST_WORTH, _UNNAMED_SHARE * self._lead)
        for cause in [cause for cause in causes if cause not in named]:
            if len(named) < _MOST_CAUSES and abs(cause.worth) >= enough:
                named.append(cause)
        rest = self._lead - math.fsum(cause.worth for cause in named)
        return (
            [*named, Cause(rest, _SMALLER_THINGS, _SMALLER_THINGS)]
            if abs(rest) >= enough
            else named
        )

    def _sentence(self, causes: list[Cause]) -> str:
        parts = [self._words(cause, place < _WITH_DETAILS) for place, cause in enumerate(causes)]
        return "; ".join(parts) or "it comes to the same"

    def _adding_up(self) -> list[Cause]:
        """If the networks see nothing in its favour, the lead goes to what they don't mind."""
        causes = self._causes
        if all(cause.worth < _LEAST_WORTH for cause in causes) and self._lead >= _LEAST_WORTH:
            owned = [cause for cause in causes if cause.has.words and cause.worth > -_LEAST_WORTH]
            first = max(owned, key=lambda c: c.worth, default=Cause(0, _LATER_TURNS, _LATER_TURNS))
            causes = [first._replace(worth=self._lead), *[c for c in causes if c is not first]]
        worths = _scaled([cause.worth for cause in causes], self._lead)
        return [cause._replace(worth=worth) for cause, worth in zip(causes, worths, strict=True)]

    def _words(self, cause: Cause, with_detail: bool) -> str:
        """The detail is that of the side which is worth more."""
        has, lacks = cause.has.words, cause.lacks.words
        if with_detail and has and cause.has.detail and (cause.worth > 0 or not lacks):
            has += f" ({cause.has.detail})"
        elif with_detail and lacks and cause.lacks.detail and cause.worth < 0:
            lacks += f" ({cause.lacks.detail})"
        what = f"from {has} instead of {lacks}" if has and lacks and has != lacks else f"from {has}"
        return f"{cause.worth:+z.1f}{self._unit} {what if has else f'without {lacks}'}"


def _scaled(parts: Sequence[float], total: float) -> list[float]:
    """The search sees further than the networks, so its total stands, and their parts give way.

    Gains are multiplied by the factor that losses are divided by, so that none changes its sign.
    """
    gains, losses = (math.fsum(max(0.0, sign * part) for part in parts) for sign in (1, -1))
    factor = (total + math.sqrt(total * total + 4 * gains * losses)) / (2 * gains) if gains else 0.0
    return [part * factor if part > 0 or not factor else part / factor for part in parts]
