"""The processes in which bots think, so that the host never waits for one."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

import ai
import core

Thought = tuple[core.Move, ai.Bot]  # the bot comes back too, with its clock and its chance


def _think(bot: ai.Bot, sample: str, seat: int) -> Thought:
    return bot.choose(core.load_game(sample), seat), bot


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the host
    if hasattr(os, "nice"):
        os.nice(5)  # the host's loop and the screens come first
    threading.Thread(target=_end_with_host, daemon=True).start()


def _end_with_host() -> None:
    if host := multiprocessing.parent_process():
        host.join()
        os._exit(0)


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def think(self, bot: ai.Bot, sample: str, seat: int) -> Future[Thought]:
        if self._pool is not None:
            try:
                return self._pool.submit(_think, bot, sample, seat)
            except BrokenExecutor:
                self._pool.shutdown(wait=False)
        # Forking would copy the real game, and ZeroMQ's threads, into the worker.
        spawn = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(min(4, os.cpu_count() or 1), spawn, _begin_work)
        return self._pool.submit(_think, bot, sample, seat)

    def close(self) -> None:
        """End the workers. Their thoughts fail, and the next `think` starts new ones."""
        if self._pool is not None:
            for worker in multiprocessing.active_children():
                worker.kill()
            self._pool.shutdown()
            self._pool = None
