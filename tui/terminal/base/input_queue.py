"""Hands keys and clicks to the app one at a time.

Textual passes on input as fast as it comes. The rest of a burst then goes to a widget that has lost
the focus, or to a screen that is not built yet.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable
from typing import Any, Final

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.screen import Screen

_LONGEST_WAIT: Final = 2.0  # seconds, for one widget or job
_MOST_WAITING: Final = 4096  # events; only a flood is more
_MAX_PASSES: Final = 6  # a key can become a message, then an action, and then a new screen


class InputQueue:
    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._events: asyncio.Queue[events.Event] = asyncio.Queue()
        self._painted: Screen[Any] | None = None
        self._task: asyncio.Task[None] | None = None
        self._ignoring_until, self._extension = -math.inf, 0.0
        self._jobs: dict[asyncio.Future[Any], float] = {}  # each with how long keys wait for it

    @property
    def busy(self) -> bool:
        return self._working or bool(self._jobs) or _now() < self._ignoring_until

    @property
    def _working(self) -> bool:
        return self._task is not None and not self._task.done()

    def put(self, event: events.Event) -> None:
        if self._events.qsize() < _MOST_WAITING:
            self._events.put_nowait(event)
        if not self._working:
            self._task = asyncio.create_task(self._work())

    def ignore(self, seconds: float, while_typing: bool = False) -> None:
        """Drop the input that is waiting, and that of the next moment: it was for another screen.

        With `while_typing`, each dropped key starts that moment anew.
        """
        self._ignoring_until = _now() + seconds
        self._extension = seconds if while_typing else 0.0

    def hold_for(self, job: asyncio.Future[Any]) -> None:
        """Keys that are typed ahead wait for what the job will show, but not for long."""
        self._jobs[job] = _now() + _LONGEST_WAIT
        job.add_done_callback(self._jobs.pop)

    async def _hand_on(self, event: events.Event) -> None:
        if event.time >= self._ignoring_until:
            await self._deliver(event)
        elif isinstance(event, events.Key):
            self._ignoring_until = max(self._ignoring_until, event.time + self._extension)

    async def _work(self) -> None:
        app = self._app
        while not self._events.empty() and app.is_running:
            event = self._events.get_nowait()
            while app.screen_stack and (screen := app.screen) is not self._painted:
                await _wait_for(screen, screen.call_after_refresh)
                self._painted = screen
            if self._jobs:
                await asyncio.wait(self._jobs, timeout=max(self._jobs.values()) - _now())
            app.call_later(self._hand_on, event)
            if not isinstance(event, events.MouseMove):
                await self._wait_until_handled()

    async def _wait_until_handled(self) -> None:
        app = self._app
        for _ in range(_MAX_PASSES):
            if not app.screen_stack or not app.is_running:
                return
            chain: list[MessagePump] = [*(app.focused or app.screen).ancestors_with_self]
            for node in (app, *chain):
                await caught_up(node)
            if not any(node.message_queue_size for node in chain):
                return


def _now() -> float:
    """By the clock that stamps each event as it is made."""
    return events.Event().time


async def caught_up(node: MessagePump) -> None:
    """Wait until a widget is built, and has handled the messages that it has now."""
    await _wait_for(node, node.call_later)


async def _wait_for(node: MessagePump, schedule: Callable[[Callable[[], None]], bool]) -> None:
    called: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    if schedule(lambda: called.set_result(None)):
        # A widget that is removed meanwhile never calls back, but its task ends. The app has none.
        either = [called] if isinstance(node, App) else [called, node.task]
        await asyncio.wait(either, timeout=_LONGEST_WAIT, return_when=asyncio.FIRST_COMPLETED)
