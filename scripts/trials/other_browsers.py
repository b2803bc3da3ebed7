"""Plays both games to their end in WebKit and in Firefox, by clicks in a window of a phone's shape.

It needs Debian's webkit2gtk-driver, firefox-esr, xvfb and xauth, and the libraries of `.venv-dev`.
Playwright drives only its own builds of these browsers, so each is driven by its own protocol.
"""

import argparse
import asyncio
import base64
import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Protocol

import aiohttp

from core import catalog

UC_HOST = shlex.quote(str(Path(sys.executable).with_name("uc-host")))
SUGGESTED_TAP = Path(__file__).with_name("suggested_tap.js").read_text("utf-8")
WIDTH, HEIGHT = 390, 844
BETWEEN_TAPS = 0.55  # seconds; sooner would be a double tap
PATIENCE = 900
JOIN = "(document.forms[0].elements.name.value = 'Ada', document.forms[0].requestSubmit())"
NOTE_ERRORS = """(window.errors = [], ["error", "unhandledrejection", "securitypolicyviolation"]
  .forEach(name => addEventListener(name, each => errors.push(each.message ?? name))))"""
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def clicking(x: int, y: int) -> list[object]:
    steps: list[object] = [{"type": "pointerMove", "x": x, "y": y}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Browser(Protocol):
    def command(self, port: int, folder: str) -> str: ...
    async def connect(self, session: aiohttp.ClientSession) -> str:
        """Returns its version."""

    async def visit(self, link: str) -> None: ...
    async def evaluate(self, expression: str) -> Any: ...
    async def click(self, x: int, y: int) -> None: ...
    async def screenshot(self) -> str:
        """A PNG, in base 64."""


class WebKit:
    """By WebDriver."""

    def command(self, port: int, folder: str) -> str:
        return f"xvfb-run -a -s '-screen 0 1280x1024x24' WebKitWebDriver --port={port}"

    async def _ask(self, path: str, body: object = None) -> Any:
        method = "GET" if body is None else "POST"
        async with self._session.request(method, f"{self._path}{path}", json=body) as response:
            answer = (await response.json())["value"]
        if not response.ok:
            raise RuntimeError(answer)
        return answer

    async def connect(self, session: aiohttp.ClientSession) -> str:
        self._session, self._path = session, "/session"
        answer = await self._ask("", {"capabilities": {}})
        self._path += f"/{answer['sessionId']}"
        await self._ask("/window/rect", {"width": WIDTH, "height": HEIGHT})
        return str(answer["capabilities"]["browserVersion"])

    async def visit(self, link: str) -> None:
        await self._ask("/url", {"url": link})

    async def evaluate(self, expression: str) -> Any:
        return await self._ask("/execute/sync", {"script": f"return ({expression})", "args": []})

    async def click(self, x: int, y: int) -> None:
        await self._ask("/actions", {"actions": clicking(x, y)})

    async def screenshot(self) -> str:
        return str(await self._ask("/screenshot"))


class Firefox:
    """By WebDriver BiDi, for which it needs no driver."""

    def command(self, port: int, folder: str) -> str:
        return f"firefox-esr --headless --profile {folder} --remote-debugging-port {port}"

    async def _ask(self, method: str, **params: object) -> Any:
        await self._socket.send_json({"id": 1, "method": method, "params": params})
        if "result" not in (answer := await self._socket.receive_json()):
            raise RuntimeError(answer)
        return answer["result"]

    async def connect(self, session: aiohttp.ClientSession) -> str:
        self._socket = await session.ws_connect("/session", max_msg_size=0)
        answer = await self._ask("session.new", capabilities={})
        self._tab = (await self._ask("browsingContext.create", type="tab"))["context"]
        viewport = {"width": WIDTH, "height": HEIGHT}
        await self._ask("browsingContext.setViewport", context=self._tab, viewport=viewport)
        return str(answer["capabilities"]["browserVersion"])

    async def visit(self, link: str) -> None:
        await self._ask("browsingContext.navigate", context=self._tab, url=link, wait="complete")

    async def evaluate(self, expression: str) -> Any:
        answer = await self._ask(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        return json.loads(answer["result"]["value"])

    async def click(self, x: int, y: int) -> None:
        await self._ask("input.performActions", context=self._tab, actions=clicking(x, y))

    async def screenshot(self) -> str:
        return str(
            (await self._ask("browsingContext.captureScreenshot", context=self._tab))["data"]
        )


@contextmanager
def running(line: str, folder: str) -> Iterator["subprocess.Popen[str]"]:
    """It ends with all that it has started."""
    with subprocess.Popen(
        shlex.split(line),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        env=os.environ | {"UC_DATA_DIR": folder, "HOME": folder},
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


async def play(browser: Browser, link: str, picture: Path) -> str:
    """Returns the result, as the page words it. The picture is of the 30th click."""
    await browser.visit(link)
    await browser.evaluate(JOIN)
    await asyncio.sleep(2)
    await browser.evaluate(NOTE_ERRORS)
    clicks, deadline = 0, time.monotonic() + PATIENCE
    while not (result := await browser.evaluate("document.querySelector('.result')?.innerText")):
        await asyncio.sleep(BETWEEN_TAPS)
        if centre := await browser.evaluate(f"(\n{SUGGESTED_TAP})()"):
            if (clicks := clicks + 1) <= 30:
                picture.write_bytes(base64.b64decode(await browser.screenshot()))
            await browser.click(*centre)
        errors, too_wide = await browser.evaluate(f"[errors, {TOO_WIDE}]")
        if errors or too_wide or time.monotonic() > deadline:
            sys.exit(f"It failed after {clicks} clicks: {errors=}, {too_wide=}.")
    return f"{clicks} clicks. {' '.join(result.split())}"


async def trial(browser: Browser, game: str, pictures: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, name = free.getsockname()[1], type(browser).__name__
    flags = "--seats 2 --bots easy --pace 0 --seed 1"
    flags += " --bind 127.0.0.1 --port 0 --no-discovery --web 0"
    with ExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        cleanup.enter_context(running(browser.command(port, folder), folder))
        host = cleanup.enter_context(running(f"{UC_HOST} {game} {flags}", folder))
        link = next(line for line in host.stdout or () if "://" in line).strip()
        await asyncio.sleep(10)  # for the browser to listen
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:
            version = await browser.connect(session)
            result = await play(browser, link, pictures / f"{name}-{game}.png")
    print(f"{name} {version}, {game}: {result}", flush=True)


def main() -> None:
    browsers: dict[str, type[Browser]] = {"webkit": WebKit, "firefox": Firefox}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path, help="a folder for a screenshot of each game")
    parser.add_argument("--only", choices=browsers)
    args = parser.parse_args()
    args.pictures.mkdir(parents=True, exist_ok=True)
    for name in [args.only] if args.only else browsers:
        for game in catalog.GAMES:
            asyncio.run(trial(browsers[name](), game, args.pictures))


if __name__ == "__main__":
    main()
