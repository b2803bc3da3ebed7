"""The pages that are connected: one for each browser, and one more for its room's screen."""

import asyncio
import logging
from collections.abc import Callable
from typing import Final, NamedTuple

from aiohttp import web

from net.client.errors import JoinError
from net.host.process.web_gateway import GatewayConfig
from net.protocol import Join
from net.transport.keys import Identity, browser_identity
from tui.session.live import LiveSession
from tui.storage.profile import Profile
from tui.web import browsers
from tui.web.browsers import Browser
from tui.web.guest import Guest
from tui.web.messages import Closing
from tui.web.page_socket import PageSocket
from tui.web.screens.room import RoomScreen
from tui.web.shell import Place, Shell, Start

_log = logging.getLogger(__name__)

_ROOM_NAME: Final = "The room's screen"


class Visit(NamedTuple):
    token: str  # the browser's cookie
    room: bool


class Guests:
    def __init__(self, config: GatewayConfig, link: str) -> None:
        self._config, self._link = config, link
        self._open: dict[Visit, tuple[web.WebSocketResponse, asyncio.Event]] = {}

    def has_room(self, visit: Visit) -> bool:
        return visit in self._open or len(self._open) < self._config.options.most_guests

    async def serve(
        self, socket: web.WebSocketResponse, visit: Visit, browser: Browser, place: str
    ) -> None:
        """A fault is logged, and ends only this page."""
        while visit in self._open:
            earlier, ended = self._open[visit]
            await earlier.close(code=Closing.ELSEWHERE)
            await ended.wait()
        if not self.has_room(visit):
            return
        self._open[visit] = socket, asyncio.Event()
        try:
            closing = await self._run(socket, visit, browser, place)
        except JoinError as error:
            _log.warning("A browser %s.", error)
            closing = None
        except Exception:
            _log.exception("A fault in a browser's page:")
            closing = Closing.FAULT
        finally:
            self._open.pop(visit)[1].set()
        if closing is not None:
            await socket.close(code=closing)

    async def _run(
        self, socket: web.WebSocketResponse, visit: Visit, browser: Browser, place: str
    ) -> Closing | None:
        config, folder = self._config, browsers.folder_of(visit.token)
        # The room's screen has a key of its own, so it never gets its browser's seat or hand.
        identity = Identity.new() if visit.room else browser_identity(folder)
        name = _ROOM_NAME if visit.room else browser.name
        join = Join(name=name, code=config.code, watch=visit.room)
        session = await asyncio.to_thread(
            LiveSession.join_from_browser, config.host.from_here(), config.host_key, join, identity
        )

        def store_name(name: str) -> None:
            browsers.store(visit.token, Browser(name=name, code=browser.code))

        def make_guest(start: Start, wake: Callable[[], None]) -> Guest:
            shell = Shell(session, Profile(folder), start, wake)
            shell.place = Place.parse(place)
            room = RoomScreen(shell, self._link) if visit.room else None
            return Guest(shell, self._link, identity.public, store_name, room)

        try:
            return await PageSocket(socket, session, watching=visit.room).run(make_guest)
        finally:
            # Of a player the host isn't told, so that even a lobby keeps the seat over a reload.
            session.client.close() if visit.room else session.client.disconnect()

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket, _ in list(self._open.values())))
