"""One browser's process of the app, and the messages between it and the browser's socket."""

import asyncio
import sys
import time
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from aiohttp import WSMsgType, web
from pydantic import AfterValidator, BaseModel, TypeAdapter, ValidationError
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from net.host.rate_limits import RateLimiter
from tui.web.guest_config import GUEST_VARIABLE, MOST_COLUMNS, MOST_ROWS, GuestConfig

ABANDONED_AFTER: Final = 2 * 3600.0  # seconds without a key or a tap
_QUIT_WAIT: Final = 3.0
_INPUT_BURST, _INPUT_PER_SECOND = 32_768, 4096  # characters; a moving mouse sends a quarter of that


class TerminalSize(BaseModel):
    width: Annotated[int, AfterValidator(lambda cells: min(max(cells, 1), MOST_COLUMNS))] = 80
    height: Annotated[int, AfterValidator(lambda cells: min(max(cells, 1), MOST_ROWS))] = 24


_MESSAGES: Final[TypeAdapter[tuple[str, Any]]] = TypeAdapter(
    tuple[Literal["stdin"], str] | tuple[Literal["resize"], TerminalSize]
)


class GuestProcess(AppService):
    def __init__(self, config: GuestConfig, folder: Path, socket: web.WebSocketResponse) -> None:
        super().__init__(
            "",
            write_bytes=self._show,
            write_str=socket.send_str,
            close=self._note_quit,
            download_manager=DownloadManager(),
        )
        self.socket, self._config, self._folder = socket, config, folder
        self._ended = asyncio.Event()
        self._limiter = RateLimiter(_INPUT_BURST, _INPUT_PER_SECOND)

    async def _show(self, output: bytes) -> None:
        """Output is still read after the socket has closed, or the app would block on it."""
        with suppress(ConnectionError):
            await self.socket.send_bytes(output)

    async def _note_quit(self) -> None:
        """The end of the process is what counts."""

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """Unlike the library's own, it uses no shell, and none of the owner's data or looks."""
        environment = self._build_environment(width, height) | {
            "UC_DATA_DIR": str(self._folder),
            "UC_NO_DISCOVERY": "1",
            "MALLOC_ARENA_MAX": "1",  # glibc would keep freed memory for each thread
            GUEST_VARIABLE: self._config.model_dump_json(),
        }
        environment.pop("NO_COLOR", None)
        command = [sys.executable, "-P", "-m", "tui.web.guest_app"]
        self._process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment
        )
        self._stdin = self._process.stdin
        return self._process

    async def serve(self, size: TerminalSize) -> bool:
        """Run the app until either side ends. False if the browser should not connect again."""
        try:
            await self.start(size.width, size.height)
            assert self._process is not None
            relay, app = (
                asyncio.create_task(self._relay()),
                asyncio.create_task(self._process.wait()),
            )
            await asyncio.wait([relay, app], return_when=asyncio.FIRST_COMPLETED)
            relay.cancel()
            return not app.done() and relay.result()
        finally:
            await self._end()

    async def _relay(self) -> bool:
        """Pass on what the browser sends. False if it has been left alone for too long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(ABANDONED_AFTER) as deadline:
                async for message in self.socket:
                    if message.type is WSMsgType.TEXT and await self._pass_on(message.data):
                        deadline.reschedule(asyncio.get_running_loop().time() + ABANDONED_AFTER)
                return True
        return False

    async def _pass_on(self, text: str) -> bool:
        if not self._limiter.left("input", time.monotonic()):
            return False
        self._limiter.spend("input", len(text))
        try:
            kind, content = _MESSAGES.validate_json(text)
        except ValidationError:  # also pings, and changes of focus
            return False
        if kind == "resize":
            await self.set_terminal_size(content.width, content.height)
        else:
            await self.send_bytes(content.encode())
        return True

    async def _end(self) -> None:
        if self._process is not None:
            try:
                async with asyncio.timeout(_QUIT_WAIT):
                    await asyncio.shield(self.stop())
                    # Killing one that has just ended makes asyncio warn in the host's terminal.
                    await self._process.wait()
            except TimeoutError:
                with suppress(ProcessLookupError):
                    self._process.kill()
            await self._process.wait()
        self._ended.set()

    async def ended(self) -> None:
        await self._ended.wait()
