"""The snapshots of many games, as arrays."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.network import Matrix
from ai.record import Record


class Tables(NamedTuple):
    """Snapshots of games with one number of seats, in the order in which they were played."""

    vectors: NDArray[np.uint8]  # by snapshot, open or hidden, seat and feature
    bases: Matrix  # by snapshot, open or hidden, and seat
    additions: Matrix  # by snapshot, wins or scores, and seat: see `record.Snapshot`
    left: NDArray[np.int32]  # how many snapshots of its game follow


Experience = dict[int, Tables]  # by the number of seats


def _tables(record: Record) -> Tables:
    pairs = [(snapshot.open_rows, snapshot.hidden_rows) for snapshot in record.snapshots]
    rows = [row for pair in pairs for table in pair for row in table]
    shape, width = (len(pairs), 2, len(pairs[0][0])), max(len(row.vector) for row in rows)
    vectors = b"".join([row.vector or bytes(width) for row in rows])
    return Tables(
        np.frombuffer(vectors, np.uint8).reshape(*shape, width),
        np.array([row.base for row in rows], np.float32).reshape(shape),
        np.array([(snapshot.wins, snapshot.scores) for snapshot in record.snapshots], np.float32),
        np.arange(len(pairs) - 1, -1, -1, dtype=np.int32),
    )


def of_game(record: Record) -> Experience:
    tables = _tables(record)
    return {tables.bases.shape[2]: tables}


def joined(parts: Iterable[Experience]) -> Experience:
    by_seats: dict[int, list[Tables]] = defaultdict(list)
    for part in parts:
        for seats, tables in part.items():
            by_seats[seats].append(tables)
    return {
        seats: Tables(*map(np.concatenate, zip(*by_seats[seats], strict=True)))
        for seats in sorted(by_seats)
    }


def write(path: Path, experience: Experience) -> None:
    arrays: dict[str, Any] = {
        f"{seats} {name}": array
        for seats, tables in experience.items()
        for name, array in tables._asdict().items()
    }
    np.savez(path, **arrays)


def read(path: Path) -> Experience:
    with np.load(path) as saved:
        counts = sorted({int(name.split()[0]) for name in saved.files})
        return {n: Tables(*[saved[f"{n} {name}"] for name in Tables._fields]) for n in counts}
