"""The web server that lets browsers join a host. `net/host/process/web_gateway.py` starts it."""

import asyncio
import errno
import logging
import os
import sys
import time
from pathlib import Path
from typing import Final

import aiohttp_jinja2
import jinja2
import textual_serve
from aiohttp import web
from aiohttp.http import HttpProcessingError
from pydantic import ValidationError

from core.text.english import capital, printable
from net.host.code_check import JoinCodeCheck
from net.host.process.startup import take_standard_input
from net.host.process.web_gateway import GatewayAnswer, GatewayConfig
from net.input_limits import LONGEST_NAME, check_name
from net.protocol import Refusal
from net.transport.address import Address
from tui.web import browsers
from tui.web.browsers import Browser
from tui.web.guest_config import GuestConfig
from tui.web.guest_process import GuestProcess, TerminalSize

# The reasons for closing a socket, which `static/table.js` knows too.
OPENED_ELSEWHERE, ENDED = 4001, 4002
COOKIE: Final = "undercities"
_COOKIE_SECONDS: Final = 400 * 86_400  # the longest that browsers allow
_LARGEST_MESSAGE: Final = 16 * 1024
_HEARTBEAT: Final = 10.0  # seconds; a browser that doesn't answer in half as long is gone
_HERE: Final = Path(__file__).parent


class Gateway:
    def __init__(self, config: GatewayConfig) -> None:
        self._config = config
        self._code_check = JoinCodeCheck(config.code, open_to_this_machine=False)
        self._guests: dict[str, GuestProcess] = {}  # by token

    def application(self) -> web.Application:
        app = web.Application(client_max_size=_LARGEST_MESSAGE)
        aiohttp_jinja2.setup(app, loader=jinja2.FileSystemLoader(_HERE / "pages"), autoescape=True)
        app.add_routes(
            [
                web.get("/", self._index),
                web.post("/", self._join),
                web.get("/ws", self._socket),
                web.static("/static", _HERE / "static"),
                web.static("/terminal", Path(textual_serve.__file__).with_name("static")),
            ]
        )
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self._close_sockets)
        return app

    def _admitted(self, request: web.Request) -> Browser | None:
        browser = browsers.find(_token(request))
        return browser if browser is not None and browser.code == self._config.code else None

    def _has_room(self, token: str) -> bool:
        return token in self._guests or len(self._guests) < self._config.options.most_guests

    async def _index(self, request: web.Request) -> web.Response:
        if self._admitted(request) is None:
            known = browsers.find(_token(request))
            return _form(request, known.name if known else "", request.query.get("code", ""))
        if not self._has_room(_token(request)):
            context = {"most": self._config.options.most_guests}
            return aiohttp_jinja2.render_template("full.html", request, context, status=503)
        return aiohttp_jinja2.render_template("table.html", request, {})

    async def _join(self, request: web.Request) -> web.Response:
        _refuse_other_sites(request)
        try:
            fields = await request.post()
        except (ValueError, LookupError):  # not a form, or in no known encoding
            raise web.HTTPBadRequest(text="That is not the form for joining.") from None
        name, code = str(fields.get("name", "")), str(fields.get("code", ""))
        token = _token(request) if browsers.find(_token(request)) else browsers.new_token()
        try:
            self._code_check.check(code, request.remote or "", time.monotonic())
            browsers.store(token, Browser(name=check_name(name), code=self._config.code))
        except Refusal as refusal:
            return _form(request, name, "", str(refusal), status=403)
        except ValueError as error:
            return _form(request, name, code, str(error), status=400)
        except OSError as error:
            return _form(request, name, code, f"the host can't store you: {error.strerror}", 507)
        response = web.Response(status=303, headers={"Location": "/"})
        response.set_cookie(COOKIE, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        _refuse_other_sites(request)
        token, browser = _token(request), self._admitted(request)
        if browser is None:
            raise web.HTTPForbidden(text="Give the code first.")
        try:
            size = TerminalSize.model_validate(dict(request.query))
        except ValidationError:
            raise web.HTTPBadRequest(text="The width and the height must be numbers.") from None
        socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT, max_msg_size=_LARGEST_MESSAGE, timeout=1
        )
        await socket.prepare(request)
        while (earlier := self._guests.get(token)) is not None:  # one process for each browser
            await earlier.socket.close(code=OPENED_ELSEWHERE)
            await earlier.ended()
        if self._has_room(token):
            config = GuestConfig(
                host=self._config.host.from_here(),
                host_key=self._config.host_key,
                code=self._config.code,
                name=browser.name,
            )
            self._guests[token] = guest = GuestProcess(config, browsers.folder_of(token), socket)
            try:
                again = await guest.serve(size)
            finally:
                del self._guests[token]
            if not again:
                await socket.close(code=ENDED)
        return socket

    async def _close_sockets(self, _: web.Application) -> None:
        await asyncio.gather(*(guest.socket.close() for guest in list(self._guests.values())))


def _token(request: web.Request) -> str:
    return request.cookies.get(COOKIE, "")


def _refuse_other_sites(request: web.Request) -> None:
    if request.headers.get("Origin") != f"http://{request.host}":
        raise web.HTTPForbidden(text="That request did not come from this host's own page.")


def _form(
    request: web.Request, name: str, code: str, problem: str = "", status: int = 200
) -> web.Response:
    context = {"name": printable(name), "code": printable(code), "problem": capital(problem)}
    context["longest"] = str(LONGEST_NAME)
    return aiohttp_jinja2.render_template("join.html", request, context, status=status)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    """The terminal writes style elements. Some browsers don't count a socket as the page's own."""
    response.headers["Content-Security-Policy"] = (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "connect-src 'self' ws:; frame-ancestors 'none'"
    )
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cache-Control"] = "no-store" if request.path == "/" else "no-cache"


def _is_no_bad_request(record: logging.LogRecord) -> bool:
    """A browser that tries HTTPS first is no reason for a traceback in the host's terminal."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


async def _serve(config: GatewayConfig) -> None:
    runner = web.AppRunner(Gateway(config).application(), access_log=None)
    await runner.setup()
    place = Address(config.host.host, config.options.port)
    try:
        await web.TCPSite(runner, place.host, place.port).start()
        answer = GatewayAnswer(port=runner.addresses[0][1])
    except OSError as error:
        cause = "that port is in use" if error.errno == errno.EADDRINUSE else error.strerror
        answer = GatewayAnswer(problem=f"{place}: {cause}")
    sys.stdout.buffer.write(f"{answer.model_dump_json()}\n".encode())
    sys.stdout.flush()
    sys.stdout = sys.stderr  # the library prints a guest's traceback
    await asyncio.to_thread(os.read, take_standard_input(), 1)  # until the host closes the pipe
    await runner.cleanup()


if __name__ == "__main__":
    logging.getLogger("aiohttp.server").addFilter(_is_no_bad_request)
    asyncio.run(_serve(GatewayConfig.model_validate_json(sys.stdin.buffer.readline())))
