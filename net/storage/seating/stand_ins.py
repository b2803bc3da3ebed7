"""Remembers the parts of a game's log in which a bot played for a person."""

from pydantic import BaseModel

import core
from core.views import LogLine


def log_lengths(game: core.Game) -> list[int]:
    """The length of each reader's log: the seats', and then an onlooker's."""
    return [game.log_length(reader) for reader in (*range(game.players), None)]


def for_reader(lengths: list[int], reader: int | None) -> int:
    """One reader's figure from `log_lengths`, or 0 if there are none."""
    return lengths[-1 if reader is None else reader] if lengths else 0


class StandInSpan(BaseModel):
    seat: int
    starts: list[int]  # as from `log_lengths`
    ends: list[int]


def extend(spans: list[StandInSpan], seats: list[int], before: core.Game, after: core.Game) -> None:
    """Note that a bot played for these seats while the game went from one position to another."""
    starts, ends = log_lengths(before), log_lengths(after)
    for seat in seats:
        last = next((span for span in reversed(spans) if span.seat == seat), None)
        if last is not None and last.ends == starts:
            last.ends = ends
        elif ends > starts:
            spans.append(StandInSpan(seat=seat, starts=starts, ends=ends))


def cut(spans: list[StandInSpan], game: core.Game) -> None:
    """After going back to an earlier position, forget the lines that are gone."""
    for span in spans:
        span.ends = list(map(min, span.ends, log_lengths(game)))


def marked_log(
    spans: list[StandInSpan], game: core.Game, reader: int | None, start: int = 0
) -> list[LogLine]:
    """As `game.log`, with `stand_in` set."""
    lines = game.log(reader, start)
    for span in spans:
        first, end = for_reader(span.starts, reader) - start, for_reader(span.ends, reader) - start
        for index in range(max(0, first), min(end, len(lines))):
            if lines[index].seat == span.seat:
                lines[index] = lines[index].model_copy(update={"stand_in": True})
    return lines
