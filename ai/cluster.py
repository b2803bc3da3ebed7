"""Where many games are played: on this machine's cores, or on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Final

from ai import processes

CONNECT_SECONDS: Final = 10


@contextmanager
def workers(cluster: str | None, most: int) -> Iterator[Executor]:
    """`cluster` is the address of a Dask scheduler. `most` limits the local processes."""
    if cluster is not None:
        with _dask(cluster) as executor:
            yield executor
        return
    with processes.pool(min(most, processes.cores())) as pool:
        try:
            yield pool
        finally:
            processes.stop(pool)


@contextmanager
def _dask(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise ValueError("--cluster needs Dask: pip install 'undercities[cluster]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        if not client.nthreads():
            raise ValueError(f"the Dask scheduler at {address} has no workers")
        yield client.get_executor(pure=False)
