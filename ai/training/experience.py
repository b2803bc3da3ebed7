"""The snapshots and decisions of many games, as arrays."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ai.network import Matrix
from ai.record import Record

_FEATURES_OF_A_MOVE: Final = 28  # the most that are kept; only an odd pack's move has more


class Tables(NamedTuple):
    """Snapshots of games with one number of seats, in the order in which they were played."""

    vectors: NDArray[np.uint8]  # by snapshot, open or hidden, seat and feature
    bases: Matrix  # by snapshot, open or hidden, and seat
    additions: Matrix  # by snapshot, wins or scores, and seat: see `record.Snapshot`
    left: NDArray[np.int32]  # how many snapshots of its game follow
    sources: Matrix  # by snapshot, counted or final, seat and source


class Decisions(NamedTuple):
    """The policy's examples. The moves of one decision follow those of the last."""

    vectors: NDArray[np.uint8]  # by decision and feature
    sizes: NDArray[np.int32]  # by decision: how many moves it has
    values: Matrix  # by move
    places: NDArray[np.uint16]  # by move: its features, padded with amounts of 0
    amounts: NDArray[np.float16]


class Experience(NamedTuple):
    tables: dict[int, Tables]  # by the number of seats
    decisions: Decisions


Arrays = TypeVar("Arrays", Tables, Decisions)


def _tables(record: Record) -> Tables:
    pairs = [(snapshot.open_rows, snapshot.hidden_rows) for snapshot in record.snapshots]
    rows = [row for pair in pairs for table in pair for row in table]
    shape, width = (len(pairs), 2, len(pairs[0][0])), max(len(row.vector) for row in rows)
    vectors = b"".join([row.vector or bytes(width) for row in rows])
    sources = np.zeros((*shape, len(record.sources[0])), np.float32)
    players = len(record.sources)  # a solo game's goal has a row, and no sources
    sources[:, 0, :players] = [snapshot.sources for snapshot in record.snapshots]
    sources[:, 1, :players] = record.sources
    return Tables(
        np.frombuffer(vectors, np.uint8).reshape(*shape, width),
        np.array([row.base for row in rows], np.float32).reshape(shape),
        np.array([(snapshot.wins, snapshot.scores) for snapshot in record.snapshots], np.float32),
        np.arange(len(pairs) - 1, -1, -1, dtype=np.int32),
        sources,
    )


def _decisions(record: Record, width: int) -> Decisions:
    examples = [example for example in record.examples if example.row.vector]
    moves = [move[:_FEATURES_OF_A_MOVE] for example in examples for move in example.features]
    filled = np.arange(_FEATURES_OF_A_MOVE) < np.array([len(move) for move in moves])[:, None]
    places, amounts = np.zeros(filled.shape, np.uint16), np.zeros(filled.shape, np.float16)
    places[filled] = [place for move in moves for place, _ in move]
    amounts[filled] = [amount for move in moves for _, amount in move]
    vectors = b"".join([example.row.vector for example in examples])
    return Decisions(
        np.frombuffer(vectors, np.uint8).reshape(-1, width),
        np.array([len(example.values) for example in examples], np.int32),
        np.array([value for example in examples for value in example.values], np.float32),
        places,
        amounts,
    )


def of_game(record: Record) -> Experience:
    tables = _tables(record)
    return Experience({tables.bases.shape[2]: tables}, _decisions(record, tables.vectors.shape[3]))


def concatenated(parts: list[Arrays]) -> Arrays:
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def joined(parts: Iterable[Experience]) -> Experience:
    by_seats: dict[int, list[Tables]] = defaultdict(list)
    decisions = []
    for part in parts:
        decisions.append(part.decisions)
        for seats, tables in part.tables.items():
            by_seats[seats].append(tables)
    every_size = {seats: concatenated(by_seats[seats]) for seats in sorted(by_seats)}
    return Experience(every_size, concatenated(decisions))


def write(path: Path, experience: Experience) -> None:
    arrays: dict[str, Any] = experience.decisions._asdict()
    for seats, tables in experience.tables.items():
        arrays |= {f"{seats} {name}": array for name, array in tables._asdict().items()}
    np.savez(path, **arrays)


def read(path: Path) -> Experience:
    with np.load(path) as saved:
        counts = sorted({int(name.split()[0]) for name in saved.files if " " in name})
        return Experience(
            {n: Tables(*[saved[f"{n} {name}"] for name in Tables._fields]) for n in counts},
            Decisions(*[saved[name] for name in Decisions._fields]),
        )
