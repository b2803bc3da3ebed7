"""What the gateway lets through, tried without a browser."""

import asyncio
import re
import socket
import sys
import time

import aiohttp
import pytest

from net.host.code_check import GUESSES
from tests.net.hosting import TIMEOUT
from tests.test_commands import LOCAL, run
from tests.tui.web.serving import CODE, read, web_host
from tui.web.gateway import ENDED, OPENED_ELSEWHERE

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it looks at processes in /proc")


class Visitor:
    """A browser's cookies and requests."""

    def __init__(self, host, source="127.0.0.1"):
        self.origin = host.origin
        self.session = aiohttp.ClientSession(
            host.origin,
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            connector=aiohttp.TCPConnector(local_addr=(source, 0)),
        )

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.session.close()

    async def get(self, path="/"):
        async with self.session.get(path) as response:
            return response.status, await response.text()

    async def join(self, name, code=CODE, origin=None):
        form, headers = {"name": name, "code": code}, {"Origin": origin or self.origin}
        async with self.session.post("/", data=form, headers=headers) as response:
            return response.status, await response.text()

    async def open(self, origin=None):
        return await self.session.ws_connect(
            "/ws?width=100&height=30", origin=origin or self.origin
        )


async def sees(connection, words):
    seen = ""
    async with asyncio.timeout(TIMEOUT):
        async for message in connection:
            seen += re.sub(r"\x1b\[[0-9;]*m", "", message.data.decode(errors="replace"))
            if words in seen:
                return
    raise AssertionError(f"{words!r} never came")


async def closed_with(connection):
    async with asyncio.timeout(TIMEOUT):
        async for _ in connection:
            pass
    return connection.close_code


async def until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        await asyncio.sleep(0.05)


@on_linux
def test_nothing_starts_without_the_code_or_for_another_site_and_guesses_are_limited():
    async def script(host):
        async with Visitor(host) as eve, Visitor(host, "127.0.0.2") as ada:
            assert (await eve.join("Eve", origin="http://example.test"))[0] == 403
            for _ in range(GUESSES):
                assert "wrong" in (await eve.join("Eve", "GUESS"))[1]
            assert "Too many wrong codes" in (await eve.join("Eve"))[1]
            assert 'id="terminal"' in (await ada.join("Ada", CODE.lower()))[1]
            for visitor, origin in ((eve, None), (ada, "http://example.test"), (ada, "null")):
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await visitor.open(origin)
            assert CODE not in (await eve.get())[1]
            assert host.guests() == []

    with web_host() as host:
        asyncio.run(script(host))


def test_pages_keep_names_as_text_and_serve_no_other_file():
    async def script(host):
        async with Visitor(host) as eve:
            status, page = await eve.join('"><script>' + "x" * 30)
            assert (status, "<script>" in page, "1 to 24" in page) == (400, False, True)
            assert "<b>" not in (await eve.get("/?code=%22%3E%3Cb%3E"))[1]
            for path in ("/static/", "/static/%2e%2e/gateway.py", "/download/x", "/terminal/"):
                assert (await eve.get(path))[0] in (403, 404)

    with web_host() as host:
        asyncio.run(script(host))


@on_linux
def test_guests_are_capped_kept_apart_and_ended(data_dir):
    async def script(host):
        async with Visitor(host) as first, Visitor(host) as second, Visitor(host) as third:
            for visitor in (first, second):
                await visitor.join("Ada")
            await sees(one := await first.open(), "Ada  you")
            await sees(two := await second.open(), "Ada 2  you")
            status, page = await third.join("Cy")
            assert (status, "The host is full" in page) == (503, True)
            await closed_with(await third.open())

            again, code = await asyncio.gather(first.open(), closed_with(one))
            assert code == OPENED_ELSEWHERE
            for rubbish in ("[]", "{", '["resize", {"width": 1e9}]', '["stdin", 3]'):
                await again.send_str(rubbish)
            await sees(again, "Ada  you, owner")
            assert len(host.guests()) == 2

            await two.close()
            await until(lambda: len(host.guests()) == 1)
            async with asyncio.timeout(TIMEOUT):  # the gateway hears of that a moment later
                while (await third.get())[0] != 200:
                    await asyncio.sleep(0.05)
            await again.send_json(["stdin", "\x11"])  # Ctrl+Q
            assert (await closed_with(again), host.guests()) == (ENDED, [])

    with web_host("undermined --seats 3 --web-guests 2") as host:
        asyncio.run(script(host))
    assert not (data_dir / "settings.toml").exists()


@on_linux
def test_guests_end_with_a_host_that_is_killed():
    async def script(host):
        async with Visitor(host) as ada:
            await ada.join("Ada")
            await sees(connection := await ada.open(), "Ada  you")
            [guest] = host.guests()
            host.process.kill()
            assert await closed_with(connection) not in (ENDED, OPENED_ELSEWHERE)
            await until(lambda: not read(guest, "cmdline"))

    with web_host() as host:
        asyncio.run(script(host))


def test_web_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(f"uc-host {LOCAL} --port 0 --web {taken.getsockname()[1]}")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "can't serve browsers" in result.stderr and "in use" in result.stderr
