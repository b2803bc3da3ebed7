"""An executor on a Dask cluster, which breaks as a pool of processes does when it is lost."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Final, TypeVar

import cloudpickle  # type: ignore[import-untyped]
from distributed import Client, KilledWorker

CONNECT_SECONDS: Final = 10
PATIENCE_SECONDS: Final = 30  # for a silent scheduler, and for workers to come back
CHECK_SECONDS: Final = 1

T = TypeVar("T")


def _is_foreign(error: BaseException | None) -> bool:
    """Whether a job failed because the cluster lacks its code."""
    return isinstance(error, ImportError) or "deserialization of the task graph" in str(error)


def _send_neighbours_whole() -> None:
    """A script's own code travels with its jobs. So must that of the scripts which it imports."""
    for name, module in list(sys.modules.items()):
        if getattr(module, "__file__", None) == str(Path(sys.path[0], f"{name}.py")):
            cloudpickle.register_pickle_by_value(module)


class DaskExecutor(Executor):
    """Dask's own waits for ever without workers, and only cancels its jobs without a scheduler.

    This one raises a `BrokenExecutor` that says what happened.
    """

    def __init__(self, address: str) -> None:
        self._scheduler = f"the Dask scheduler at {address}"
        self._lost = f"the connection to {self._scheduler} was lost"
        self._pending: set[Future[Any]] = set()
        self._broken = ""  # why
        self._lock, self._closing = threading.Lock(), threading.Event()
        # It would log its own account of a loss, with tracebacks.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BrokenExecutor(f"no Dask scheduler answers at {address}: {error}") from None
        _send_neighbours_whole()
        self._executor = self._client.get_executor(pure=False)
        if not self._has_workers():
            self._break(f"{self._scheduler} has no workers")
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        job: Future[T] = Future()
        with self._lock:
            if self._broken:
                raise BrokenExecutor(self._broken)
            self._pending.add(job)
        try:
            remote = self._executor.submit(partial(fn, *args, **kwargs))
        except Exception:
            if self._client.status == "running":
                raise
            raise BrokenExecutor(self._lost) from None
        remote.add_done_callback(partial(self._finish, job))
        return job

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """The scheduler drops the jobs that are left."""
        self._closing.set()
        with suppress(OSError):  # a lost scheduler takes no leave
            self._client.close(timeout=CHECK_SECONDS)

    def _finish(self, job: Future[T], remote: Future[T]) -> None:
        if remote.cancelled() or self._client.status != "running":
            self._break(self._lost)
        elif isinstance(remote.exception(), KilledWorker):
            self._break(f"the workers of {self._scheduler} keep dying in the middle of a game")
        elif _is_foreign(remote.exception()):
            advice = "install this version of Undercities there, and on each worker"
            self._break(f"{self._scheduler} can't load the games: {advice}")
        with self._lock:
            if job in self._pending and job.set_running_or_notify_cancel():
                if error := remote.exception():
                    job.set_exception(error)
                else:
                    job.set_result(remote.result())
            self._pending.discard(job)

    def _break(self, reason: str) -> None:
        with self._lock:
            self._broken = self._broken or reason
            while self._pending:
                if (job := self._pending.pop()).set_running_or_notify_cancel():
                    job.set_exception(BrokenExecutor(self._broken))

    def _has_workers(self) -> bool:
        try:
            return bool(self._client.nthreads(callback_timeout=PATIENCE_SECONDS))
        except Exception:  # which kind depends on how far the client has got with closing
            self._break(self._lost)
            return False

    def _watch(self) -> None:
        last_well = time.monotonic()
        while not (self._closing.wait(CHECK_SECONDS) or self._broken):
            if self._has_workers() or not self._pending:
                last_well = time.monotonic()
            elif time.monotonic() - last_well > PATIENCE_SECONDS:
                self._break(f"{self._scheduler} has lost all its workers")
