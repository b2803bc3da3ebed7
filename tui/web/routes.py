"""The gateway's pages and its socket, with their headers."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final

from aiohttp import web

from core.text.english import capital, printable
from net.host.process.web_gateway import GatewayConfig
from net.input_limits import LONGEST_NAME, check_name
from net.protocol import Problem, Refusal
from net.storage.saves.save_file import SaveError
from tui.html import assets, render
from tui.web import browsers, club_data
from tui.web.admission import Admission
from tui.web.browsers import Browser
from tui.web.guests import Guests, Visit
from tui.web.messages import LARGEST_MESSAGE, Closing

COOKIE: Final = "undercities"
# It names the page, so that one whose socket is refused can tell whether to load again.
PAGE_HEADER: Final = "Undercities-Page"
_COOKIE_SECONDS: Final = 400 * 86_400  # the longest that browsers allow
_HEARTBEAT: Final = 10.0  # seconds; a browser that doesn't answer in half as long is gone
_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Routes:
    """A page names no absolute path, so a proxy may serve it under any."""

    def __init__(self, config: GatewayConfig, link: str) -> None:
        self._config, self._admission = config, Admission(config)
        self._guests = Guests(config, link)

    def application(self) -> web.Application:
        @web.middleware
        async def only_private(request: web.Request, handler: _Handler) -> web.StreamResponse:
            self._admission.refuse_public_addresses(request)
            return await handler(request)

        app = web.Application(client_max_size=LARGEST_MESSAGE, middlewares=[only_private])
        for path in ("/", "/room"):
            app.add_routes([web.get(path, self._index), web.post(path, self._join)])
        app.add_routes([web.get("/socket", self._socket), web.get("/static/{_}/{name}", _asset)])
        app.add_routes([web.get("/results.csv", self._results)])
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(lambda _: self._guests.close())
        return app

    async def _admitted(self, visit: Visit) -> Browser | None:
        """A member stays one when the club's code changes."""
        if (browser := browsers.find(visit.token)) is None:
            return None
        if self._config.club:
            member = await asyncio.to_thread(club_data.member_of, browsers.key_of(visit.token))
            if member is not None or not visit.room:
                return browser.model_copy(update={"name": member.name}) if member else None
        known = browser.code == self._config.code
        return browser if known and (browser.name or visit.room) else None

    async def _admit(self, request: web.Request, token: str, name: str, code: str) -> str:
        """Returns the name to go by. Raises `Refusal`, `ValueError` or `SaveError`."""
        if not self._config.club:
            self._admission.check_code(request, code)
            return check_name(name)
        device_code = await asyncio.to_thread(club_data.device_code, code)
        self._admission.check_code(request, code, device_code)
        browsers.store(
            token, browsers.find(token) or Browser(name="", code="")
        )  # so that it is pruned
        device, agent = browsers.key_of(token), request.headers.get("User-Agent", "")
        return (await asyncio.to_thread(club_data.admit, device, agent, name, device_code)).name

    async def _results(self, request: web.Request) -> web.Response:
        if not self._config.club or await self._admitted(_visit(request)) is None:
            raise web.HTTPForbidden(text="The results are for a club's members.")
        headers = {"Content-Disposition": 'attachment; filename="club-results.csv"'}
        body = await asyncio.to_thread(club_data.results_csv)
        return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)

    async def _index(self, request: web.Request) -> web.Response:
        visit = _visit(request)
        if await self._admitted(visit) is None:
            known = browsers.find(visit.token)
            return self._form(request, known.name if known else "", request.query.get("code", ""))
        if not self._guests.has_room(visit):
            return _page("full", 503, most=self._config.options.most_guests)
        response = _page("page", room=visit.room, closing=Closing, icons=assets.icons())
        self._set_cookie(request, response, visit.token)
        return response

    async def _join(self, request: web.Request) -> web.Response:
        self._admission.refuse_other_sites(request)
        try:
            fields = await request.post()
        except (ValueError, LookupError):  # not a form, or in no known encoding
            raise web.HTTPBadRequest(text="That is not the form for joining.") from None
        name, code = str(fields.get("name", "")), str(fields.get("code", ""))
        visit = _visit(request)
        known = browsers.find(visit.token)
        token = visit.token if known else browsers.new_token()
        try:
            if visit.room:
                self._admission.check_code(request, code)
                name = known.name if known else ""
            else:
                name = await self._admit(request, token, name, code)
            # A member who is shut out must not have the code for the room's screen.
            given = "" if self._config.club and not visit.room else self._config.code
            browsers.store(token, Browser(name=name, code=given))
        except Refusal as refusal:
            kept = "" if refusal.problem == Problem.CODE else code
            return self._form(request, name, kept, str(refusal), status=403)
        except SaveError as error:
            return self._form(request, name, code, f"the club's data {error.cause}", status=507)
        except ValueError as error:
            return self._form(request, name, code, str(error), status=400)
        except OSError as error:
            problem = f"the host can't store you: {error.strerror}"
            return self._form(request, name, code, problem, status=507)
        response = web.Response(status=303, headers={"Location": "room" if visit.room else "./"})
        self._set_cookie(request, response, token)
        return response

    def _set_cookie(self, request: web.Request, response: web.Response, token: str) -> None:
        secure = self._admission.is_encrypted(request) or None
        response.set_cookie(
            COOKIE, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure
        )

    def _form(
        self, request: web.Request, name: str, code: str, problem: str = "", status: int = 200
    ) -> web.Response:
        return _page(
            "join",
            status,
            room=_visit(request).room,
            name=printable(name),
            code=printable(code),
            problem=capital(problem),
            club=self._config.club,
            longest=LONGEST_NAME,
            encrypted=self._admission.is_encrypted(request),
            icons=assets.icons(),
        )

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._admission.refuse_other_sites(request)
        visit = _visit(request)
        if (browser := await self._admitted(visit)) is None:
            raise web.HTTPForbidden(text="Give the code first.")
        if request.query.get("version") != assets.version() or not self._guests.has_room(visit):
            raise web.HTTPConflict(text="Load the page again.")
        socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT, max_msg_size=LARGEST_MESSAGE, timeout=1
        )
        await socket.prepare(request)
        browsers.note_visit(visit.token)
        await self._guests.serve(socket, visit, browser, request.query.get("place", ""))
        return socket


def _visit(request: web.Request) -> Visit:
    room = "room" in request.query if request.path == "/socket" else request.path == "/room"
    return Visit(request.cookies.get(COOKIE, ""), room)


def _page(kind: str, status: int = 200, **context: object) -> web.Response:
    text = render.whole(f"documents/{kind}.html", {"version": assets.version(), **context})
    headers = {PAGE_HEADER: assets.version() if kind == "page" else kind}
    return web.Response(text=text, status=status, content_type="text/html", headers=headers)


async def _asset(request: web.Request) -> web.Response:
    """Its path has the version in it, so it can be kept for good."""
    if (asset := assets.files().get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    response = web.Response(text=asset.text, content_type=asset.content_type, headers=headers)
    response.enable_compression()
    return response


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
