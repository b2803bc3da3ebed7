"""A bot that plays a seat over the network, with no screen."""

import time
from concurrent.futures import BrokenExecutor
from contextlib import closing
from typing import Final

import ai
from ai.bots import uses_every_core
from ai.parallel.workers import Workers, think_here
from core.views import View
from net.client.client import Client, Status
from net.protocol import Error, Problem

SILENCE_LIMIT: Final = 60.0  # seconds without a word from the host


class HostLost(Exception):
    """The game can't be finished."""


def play_seat(client: Client, bot: ai.Bot) -> View:
    """Play until the game is over, and return the last view."""
    # The bot thinks in another thread, or in workers if it can use every core, so that pings go on.
    workers_run = True
    with closing(Workers()) as workers:
        while True:
            if client.hall is not None:
                raise HostLost("the bot has lost its seat")
            update = client.update
            if update.view is not None and (view := View.model_validate(update.view)).over:
                return view
            if update.sample is None or update.seat is None or client.pending is not None:
                _listen(client, 0.25)
                continue
            beat_ends = time.monotonic() + update.beat.seconds if update.beat else 0.0
            job = (
                workers.think(bot, update.sample, update.seat, spread=True)
                if workers_run and uses_every_core(bot, update.table.game)
                else think_here(bot, update.sample, update.seat)
            )
            while not job.done() or time.monotonic() < beat_ends:
                _listen(client, 0.01)
            try:
                move, bot = job.result()
            except BrokenExecutor:
                workers_run = False
                continue
            now = client.update
            if (now.table.id, now.decision) == (update.table.id, update.decision):
                client.play(move)


def _listen(client: Client, wait: float) -> None:
    for news in client.poll(wait):
        # A refused move is thought over again; any other refusal would only come back.
        moved = (Problem.STALE, Problem.ILLEGAL, Problem.OUT_OF_TURN)
        if isinstance(news, Error) and news.problem == Problem.NOT_SAVED:
            time.sleep(1)  # until there is room on the host's disk again
        elif isinstance(news, Error) and news.problem not in moved:
            raise HostLost(news.reason)
    if client.status is Status.CLOSED and not (client.update.view or {}).get("over"):
        raise HostLost("the host has closed the table")
    if client.status is Status.KEY_CHANGED:
        raise HostLost(f"the key of the host at {client.address} has changed")
    if client.silence > SILENCE_LIMIT:
        raise HostLost(
            f"the host at {client.address} has been silent for {SILENCE_LIMIT:.0f} seconds"
        )
