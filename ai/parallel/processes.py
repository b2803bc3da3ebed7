"""Pools of processes for bots to think in. They never outlive their parent."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from typing import Final

_MOST_ON_WINDOWS: Final = 61  # it can wait on no more handles than that
# One for each library that numpy may multiply matrices with. The workers fill the cores already.
_THREAD_LIMITS: Final = (
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "OMP_NUM_THREADS",
)


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def pool(workers: int, niceness: int = 0) -> ProcessPoolExecutor:
    # A worker must inherit these: it imports the main module, and so numpy, before `_begin_work`.
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    # Forking would copy the parent's secrets and threads into the worker.
    spawn = multiprocessing.get_context("spawn")
    workers = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
    return ProcessPoolExecutor(workers, spawn, _begin_work, (niceness,))


def stop(workers: ProcessPoolExecutor) -> None:
    """End a pool now, whatever it is doing."""
    for worker in list((workers._processes or {}).values()):  # there is no public way before 3.14
        worker.kill()
    workers.shutdown(cancel_futures=True)


def _begin_work(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    if hasattr(os, "nice"):
        os.nice(niceness)
    gc.set_threshold(50_000)  # a search makes many objects, but hardly any cycles
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
