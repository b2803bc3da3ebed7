"""Light-hearted awards at the end of a game, counted from its public log."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, NamedTuple

if TYPE_CHECKING:
    from core.views import LogLine

_MOST: Final = 4
_LEAST_COUNT: Final = 2


class AwardRule(NamedTuple):
    title: str
    kind: str  # of the log lines that count
    deed: str  # with `{}` for their number


class Award(NamedTuple):
    title: str
    seat: int
    deed: str


def awards(rules: Sequence[AwardRule], log: Sequence[LogLine]) -> list[Award]:
    """A few awards, each for doing something more often than anyone else.

    As many seats as possible get one. Among a seat's, the earlier rules come first.
    """
    earned: list[tuple[int, Award]] = []  # each after the number that its seat had before it
    for title, kind, deed in rules:
        counts = Counter(line.seat for line in log if line.kind == kind and line.seat is not None)
        for seat, count in counts.most_common(1):
            if count >= _LEAST_COUNT and list(counts.values()).count(count) == 1:
                before = sum(award.seat == seat for _, award in earned)
                earned.append((before, Award(title, seat, deed.format(count))))
    return [award for _, award in sorted(earned, key=lambda pair: pair[0])][:_MOST]
