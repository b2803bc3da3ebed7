"""Runs one guest between its page's socket and its client of the host."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from net.client.client import Status
from net.host.rate_limits import RateLimiter
from tui.session.live import LiveSession
from tui.web.guest import Guest
from tui.web.messages import MESSAGES, Closing
from tui.web.shell import Start, Work

ABANDONED_AFTER: Final = 2 * 3600.0  # seconds without a tap
_POLL_EVERY: Final = 0.1  # seconds; news and taps are taken at once
_SIGN_OF_LIFE: Final = 1.0  # seconds; `socket.js` gives up after missing three
_ANSWER_WAIT: Final = 0.08  # seconds for which a move's answer is awaited before drawing
_INPUT_BURST, _INPUT_PER_SECOND = 32_768, 4096  # characters
_LEAST_COST: Final = 100  # of a message, in characters, since each has the page drawn again

MakeGuest = Callable[[Start, Callable[[], None]], Guest]


class PageSocket:
    def __init__(self, socket: web.WebSocketResponse, session: LiveSession, watching: bool) -> None:
        """A page that is just `watching`, the room's, is not abandoned while there is news."""
        self._socket, self._session, self._watching = socket, session, watching
        self._limiter = RateLimiter(_INPUT_BURST, _INPUT_PER_SECOND)
        self._woken = asyncio.Event()
        self._used = self._sent = time.monotonic()

    async def run(self, make_guest: MakeGuest) -> Closing | None:
        """Until either side ends. Returns why the page should not connect again, if so."""
        tasks = set[asyncio.Task[None]]()
        async with asyncio.TaskGroup() as group:

            def start(work: Work) -> asyncio.Task[None]:
                tasks.add(task := group.create_task(work))
                task.add_done_callback(tasks.discard)
                return task

            guest = make_guest(start, self._woken.set)
            await asyncio.wait(
                [start(self._read(guest)), start(self._follow(guest))],
                return_when=asyncio.FIRST_COMPLETED,
            )
            for task in list(tasks):
                task.cancel()
        return Closing.RESTING if self._abandoned else None

    @property
    def _abandoned(self) -> bool:
        return time.monotonic() - self._used > ABANDONED_AFTER

    async def _read(self, guest: Guest) -> None:
        async for message in self._socket:
            if message.type is WSMsgType.TEXT and self._limiter.left("page", time.monotonic()):
                self._limiter.spend("page", max(_LEAST_COST, len(message.data)))
                try:
                    valid = MESSAGES.validate_json(message.data)
                except ValidationError:
                    continue
                self._used = time.monotonic()
                guest.take(valid)

    async def _follow(self, guest: Guest) -> None:
        """If the host has closed the table, the page connects anew, and is placed again."""
        waiting_since = None
        with suppress(ConnectionError):
            while not self._abandoned and self._session.client.status is not Status.CLOSED:
                self._woken.clear()
                if guest.poll() and self._watching:
                    self._used = time.monotonic()
                now = time.monotonic()
                waiting_since = None if guest.screen.ready else waiting_since or now
                patient = waiting_since is not None and now - waiting_since < _ANSWER_WAIT
                if guest.shell.changed and not patient:
                    await self._send(guest.frame().model_dump_json())
                elif now - self._sent > _SIGN_OF_LIFE:
                    await self._send("null")
                await self._wait()

    async def _send(self, text: str) -> None:
        self._sent = time.monotonic()
        await self._socket.send_str(text)

    async def _wait(self) -> None:
        """For news or a tap. The descriptor is asked for each time, since a redial replaces it."""
        connection, loop = self._session.client.connection, asyncio.get_running_loop()
        if connection.has_mail or (descriptor := connection.descriptor) is None:
            await asyncio.sleep(0)
            return
        loop.add_reader(descriptor, self._woken.set)
        timer = loop.call_later(_POLL_EVERY, self._woken.set)
        try:
            await self._woken.wait()
        finally:
            timer.cancel()
            loop.remove_reader(descriptor)
