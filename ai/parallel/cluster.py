"""Where many games are played: on this machine's cores, or on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager

from ai.parallel import processes


class WorkersError(ValueError):
    """The workers can't be had, or were lost. The message is for the user."""


@contextmanager
def workers(cluster: str | None, most: int) -> Iterator[Executor]:
    """`cluster` is the address of a Dask scheduler. `most` limits the local processes."""
    try:
        with _local(most) if cluster is None else _remote(cluster) as executor:
            yield executor
    except BrokenExecutor as error:
        raise WorkersError(
            "a process died in the middle of a game" if cluster is None else str(error)
        ) from None


@contextmanager
def _local(most: int) -> Iterator[Executor]:
    with processes.pool(min(most, processes.cores())) as pool:
        try:
            yield pool
        finally:
            processes.stop(pool)


def _remote(address: str) -> Executor:
    try:
        from ai.parallel.dask_executor import DaskExecutor
    except ImportError:
        raise WorkersError("--cluster needs Dask: pip install 'undercities[cluster]'") from None
    return DaskExecutor(address)
