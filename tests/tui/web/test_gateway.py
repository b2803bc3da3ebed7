"""What the gateway lets through, tried without a browser."""

import asyncio
import json
import os
import shutil
import socket
import ssl
import subprocess
import sys
import time
from unittest.mock import Mock

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer, make_mocked_request

from net.host.code_check import GUESSES
from net.host.process.web_gateway import GatewayConfig, WebOptions, public_url
from net.transport.address import Address
from net.transport.keys import host_identity
from tests.net.hosting import TIMEOUT, hosting, played, table
from tests.test_commands import LOCAL, run
from tests.tui.web.serving import CODE, known_browser, saved_for_browser, web_host
from tui.html import assets
from tui.web import browsers, page_socket
from tui.web.admission import Admission
from tui.web.messages import Closing
from tui.web.routes import COOKIE, Routes
from tui.web.screens.lobby import LobbyScreen


class Visitor:
    """A browser's cookies and requests."""

    def __init__(self, origin, source="127.0.0.1", tls=True, **more):
        self.origin = origin
        self.session = aiohttp.ClientSession(
            origin,
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            connector=aiohttp.TCPConnector(local_addr=(source, 0), ssl=tls),
            **more,
        )

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.session.close()

    async def get(self, path="/"):
        async with self.session.get(path) as self.response:
            return self.response.status, await self.response.text()

    async def join(self, name, code=CODE, origin=None, path="/", **more):
        form, headers = {"name": name, "code": code}, {"Origin": origin or self.origin}
        async with self.session.post(path, data=form, headers=headers, **more) as self.response:
            return self.response.status, await self.response.text()

    async def open(self, origin=None, query=""):
        path = f"/socket?version={assets.version()}{query}"
        return await self.session.ws_connect(path, origin=origin or self.origin)


async def sees(connection, words):
    """Returns all the HTML that came until then."""
    seen = ""
    async with asyncio.timeout(TIMEOUT):
        async for message in connection:
            parts = (json.loads(message.data) or {"parts": {}})["parts"]
            seen += "".join(filter(None, parts.values()))
            if words in seen:
                return seen
    raise AssertionError(f"{words!r} never came")


async def closed_with(connection):
    async with asyncio.timeout(TIMEOUT):
        async for _ in connection:
            pass
    return connection.close_code


async def until_served(visitor):
    async with asyncio.timeout(TIMEOUT):
        while True:
            try:
                if (await visitor.get())[0] == 200:
                    return
            except aiohttp.ClientError:
                pass
            await asyncio.sleep(0.05)


def config_for(address=("127.0.0.1", 1), **options):
    key, options = host_identity().public, WebOptions(0, **options)
    return GatewayConfig(host=Address(*address), host_key=key, code=CODE, options=options)


def in_this_process(script, **options):
    """Runs a script against a gateway whose parts can be patched. It gets the origin."""

    async def serve(config):
        async with TestServer(Routes(config, config.link(1)).application()) as server:
            await script(f"http://127.0.0.1:{server.port}")

    with hosting(table(3), needs_code=True) as address:
        asyncio.run(serve(config_for(address, **options)))


def test_nothing_starts_without_the_code_or_for_another_site_and_guesses_are_limited():
    async def script(origin):
        async with Visitor(origin) as eve, Visitor(origin, "127.0.0.2") as ada:
            assert (await eve.join("Eve", origin="http://example.test"))[0] == 403
            for path in ("/", "/room") * GUESSES:
                assert "rong" in (await eve.join("Eve", "GUESS", path=path))[1]
            assert "Too many wrong codes" in (await eve.join("Eve"))[1]
            assert 'id="page"' in (await ada.join("Ada", CODE.lower()))[1]
            for visitor, site in ((eve, None), (ada, "http://example.test"), (ada, "null")):
                for query in ("", "&room"):
                    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                        await visitor.open(site, query)
            assert CODE not in (await eve.get())[1] + (await eve.get("/room"))[1]

    in_this_process(script)


def test_pages_keep_names_as_text_under_a_strict_policy_and_serve_no_other_file():
    async def script(origin):
        async with Visitor(origin) as eve:
            status, page = await eve.join('"><script>' + "x" * 30)
            assert (status, "<script>" in page, "1 to 24" in page) == (400, False, True)
            assert "<b>" not in (await eve.get("/?code=%22%3E%3Cb%3E"))[1]
            policy = eve.response.headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
            for path in ("/static/", "/static/x/%2e%2e%2frender.py", "/static/x/base.css"):
                assert (await eve.get(path))[0] == 404

    in_this_process(script)


def test_guests_are_capped_and_kept_apart_and_a_second_tab_takes_over(data_dir):
    async def script(origin):
        async with Visitor(origin) as first, Visitor(origin) as second, Visitor(origin) as third:
            for visitor in (first, second):
                await visitor.join("Ada")
            await sees(one := await first.open(), "you, owner")
            await sees(two := await second.open(), "Ada 2")
            status, page = await third.join("Cy")
            assert (status, "The host is full" in page) == (503, True)
            with pytest.raises(aiohttp.WSServerHandshakeError):
                await third.open()

            again, code = await asyncio.gather(
                first.open(query="&place=!settings"), closed_with(one)
            )
            assert code == Closing.ELSEWHERE
            frame = await again.receive_json()
            for rubbish in ("[]", "{", '{"type": "do"}', '{"type": "go", "place": 3}', '"\\ud800"'):
                await again.send_str(rubbish)
            act = ["setting", "field", "theme"]
            await again.send_json(
                {"type": "do", "act": act, "value": "light", "stamp": frame["stamp"]}
            )
            await sees(again, "frame light")

            await two.send_str("x" * 17_000)
            await closed_with(two)
            await until_served(third)

    in_this_process(script, most_guests=2)
    assert not (data_dir / "settings.toml").exists()
    assert len(list(data_dir.glob("browsers/*/settings.toml"))) == 1


def test_fault_ends_only_that_guests_page(monkeypatch, caplog):
    monkeypatch.setattr(LobbyScreen, "act", Mock(side_effect=KeyError("a fault")))

    async def script(origin):
        async with Visitor(origin) as ada, Visitor(origin) as bo:
            await ada.join("Ada"), await bo.join("Bo")
            await sees(other := await bo.open(), "Bo")
            await sees(faulty := await ada.open(), "Ada")
            await faulty.send_json({"type": "do", "act": ["say", "", ""], "stamp": 0})
            assert await closed_with(faulty) == Closing.FAULT
            await other.send_json({"type": "go", "place": "!settings"})
            await sees(other, "Your name")
            await sees(await ada.open(), "you")

    in_this_process(script)
    assert "a fault" in caplog.text


def test_tab_that_is_left_alone_is_ended_and_not_asked_back(monkeypatch):
    monkeypatch.setattr(page_socket, "ABANDONED_AFTER", 0.1)

    async def script(origin):
        async with Visitor(origin) as ada:
            await ada.join("Ada")
            assert await closed_with(await ada.open()) == Closing.RESTING

    in_this_process(script)


def test_room_shows_no_hand_even_in_a_players_own_browser_and_leaves_their_tab_open():
    cookie = saved_for_browser("middle")

    async def script(host):
        async with Visitor(host.origin, cookies={COOKIE: cookie}) as ada:
            await sees(own := await ada.open(), "Staff Reunion")
            assert "Staff Reunion" not in await sees(await ada.open(query="&room"), "to move")
            await own.send_json({"type": "go", "place": "!menu"})
            await sees(own, "Look up")

    with web_host() as host:
        asyncio.run(script(host))


def test_dead_gateway_is_started_again_and_ends_with_a_host_that_is_killed():
    async def script(host):
        async with Visitor(host.origin) as ada:
            await ada.join("Ada")
            await sees(connection := await ada.open(), "you, owner")
            host.gateway().kill()
            await closed_with(connection)
            await until_served(ada)
            await sees(connection := await ada.open(), "you, owner")
            host.process.kill()
            assert await closed_with(connection) not in list(Closing)

    with web_host() as host:
        asyncio.run(script(host))


@pytest.mark.parametrize(
    ("peer", "forwarded", "url", "served"),
    [
        *[(ip, "", "", True) for ip in ("192.168.1.5", "100.101.102.103", "fd7a::1", "::1")],
        ("::ffff:10.0.0.7", "", "", True),
        ("::ffff:8.8.8.8", "", "", False),
        ("2606:4700::1111", "", "", False),
        ("8.8.8.8", "10.0.0.7", "https://games.test/", False),
        ("127.0.0.1", "8.8.8.8", "https://games.test/", True),
        ("127.0.0.1", "10.0.0.7, 8.8.8.8", "http://games.test/", False),
        ("127.0.0.1", "8.8.8.8", "", False),
    ],
)
def test_plain_http_is_served_only_to_private_addresses(peer, forwarded, url, served):
    headers = {"Host": "here"} | ({"X-Forwarded-For": forwarded} if forwarded else {})
    request = make_mocked_request("GET", "/", headers).clone(remote=peer)
    try:
        Admission(config_for(url=url)).refuse_public_addresses(request)
    except web.HTTPForbidden as refusal:
        assert not served and "private addresses" in refusal.text
    else:
        assert served


def test_behind_a_proxy_its_origin_counts_and_each_guest_has_their_own_guesses():
    site = "https://games.test"

    async def script(origin):
        eve, ada = (Visitor(origin, headers={"X-Forwarded-For": f"8.8.8.{n}"}) for n in (1, 2))
        async with eve, ada:
            for _ in range(GUESSES):
                await eve.join("Eve", "GUESS", site)
            assert "Too many" in (await eve.join("Eve", origin=site))[1]
            assert "not encrypted" not in (await ada.get())[1]
            assert (await ada.join("Ada", origin=site, allow_redirects=False))[0] == 303
            assert ada.response.cookies[COOKIE]["secure"]
            assert ada.response.headers["Location"] == "./"

    in_this_process(script, url=f"{site}/night/")


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" HTTPS://Games.Example.org:443 ", "https://games.example.org/"),
        ("http://[fd00::1]:8080/night", "http://[fd00::1]:8080/night/"),
        ("https://bücher.test//", "https://xn--bcher-kva.test/"),
    ],
)
def test_proxys_address_is_spelled_as_a_browser_does(typed, url):
    assert public_url(typed) == url


@pytest.mark.skipif(not shutil.which("openssl"), reason="it makes the certificate")
def test_https_is_served_with_a_certificate(tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    line = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=a -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([*line.split(), "-keyout", key, "-out", cert], check=True, capture_output=True)

    async def script(host):
        async with Visitor(host.origin, tls=ssl.create_default_context(cafile=cert)) as ada:
            assert "not encrypted" not in (await ada.get())[1]
            await ada.join("Ada")
            await sees(await ada.open(), "you, owner")

    with web_host(f"cities --web-cert {cert} --web-key {key}") as host:
        assert host.link.startswith("https://")
        asyncio.run(script(host))
    result = run(f"uc-host {LOCAL} --port 0 --web 0 --web-cert {key} --web-key {cert}")
    assert (result.returncode, "must hold a certificate" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--web {taken}", "that port is in use"),
        ("--web 0 --web-cert nowhere.pem", "nowhere.pem can't be read"),
        ("--web 0 --web-key key.pem", "needs --web-cert"),
        ("--web-url https://games.test", "need --web"),
        ("--web 0 --web-url games.test", "such as https://"),
    ],
)
def test_wrong_flag_for_browsers_is_one_line(flags, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(f"uc-host {LOCAL} --port 0 {flags.format(taken=taken.getsockname()[1])}")
    assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (2, 1, True)


def test_only_folders_of_long_gone_browsers_without_a_game_are_pruned():
    (gone, _), (recent, _), (finished, key) = (known_browser() for _ in range(3))
    playing, save = saved_for_browser("opening"), played("undermined", people=(key, "Bo"))
    long_ago = time.time() - browsers.KEPT_FOR - 1
    for token in (gone, recent, finished, playing):
        os.utime(browsers.folder_of(token) / "browser.json", (long_ago, long_ago))
    browsers.note_visit(recent)
    (damaged := save.with_name("cities-0.ucsave")).write_text("It might have been theirs.")
    browsers.prune()
    assert browsers.find(gone)
    damaged.unlink()
    browsers.prune()
    assert not browsers.folder_of(gone).exists()
    assert all(map(browsers.find, (recent, finished, playing)))


def test_gateway_loads_no_terminal():
    code = (
        "import sys, tui.web.gateway, tui.html.render as r; r.load_templates();"
        "print(*{'textual', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == []
