"""Measures the table in a browser, on loopback: the first load, tap to paint, and a guest's memory.

It needs Chromium, and the libraries of `.venv-dev`. The host runs on `.venv`, as a player's does.
"""

import argparse
import asyncio
import html
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import aiohttp
import psutil
from load import report
from playwright.sync_api import Page, sync_playwright

from core import catalog
from net.client.client import Client
from net.protocol import Join, Open
from net.transport.address import Address
from net.transport.keys import browser_identity
from tui.html import assets
from tui.web import browsers
from tui.web.routes import COOKIE

ROOT = Path(__file__).parents[2]
SUGGESTED_TAP = (ROOT / "scripts/trials/suggested_tap.js").read_text("utf-8")
CODE = "KELP42"
SEATS = 4
BETWEEN_TAPS = 550  # milliseconds; sooner would be a double tap
# From the finger's lifting until the frame that shows the gateway's answer has been painted.
TIME_TAPS = """
window.delays = []
window.received = 0
let lifted
addEventListener("pointerup", event => (lifted = event.timeStamp))
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url)
    this.addEventListener("message", ({data}) => {
      window.received ||= new Blob([data]).size
      if (data === "null" || lifted === undefined) return
      const since = lifted
      lifted = undefined
      requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - since)))
    })
  }
}
"""


class Host(NamedTuple):
    address: Address
    link: str
    gateway: psutil.Process


@contextmanager
def hosting(arguments: str) -> Iterator[Host]:
    line = f"{arguments} --bind 127.0.0.1 --port 0 --no-discovery --web 0 --code {CODE}"
    command = [str(ROOT / ".venv/bin/uc-host"), *line.split()]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UC_DATA_DIR"] = folder
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as host:
            try:
                lines = (line.decode() for line in host.stdout or ())
                address = Address.parse(next(s for s in lines if "uc-join" in s).split()[1])
                link = next(s for s in lines if "://" in s).strip()
                threading.Thread(target=list, args=[lines], daemon=True).start()  # its log
                children = psutil.Process(host.pid).children()
                gateway = next(each for each in children if "tui.web.gateway" in each.cmdline())
                yield Host(address, link, gateway)
            finally:
                host.terminate()


def first_load(page: Page, link: str) -> int:
    """The bytes of the form, the page, their files and the first frame, which counts unpacked."""
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(link)
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="Join").click()
    page.wait_for_selector("#table")
    sizes = [request.sizes() for request in requests]
    files = sum(max(0, size["responseHeadersSize"] + size["responseBodySize"]) for size in sizes)
    return files + int(page.evaluate("received"))


def play(page: Page) -> list[float]:
    while not page.locator(".result").count():
        page.wait_for_timeout(BETWEEN_TAPS)
        if centre := page.evaluate(SUGGESTED_TAP):
            page.touchscreen.tap(*centre)
    return list(page.evaluate("delays"))


def time_taps(game: str, seed: int) -> None:
    arguments = f"{game} --seats {SEATS} --bots easy,easy,easy --pace 0 --seed {seed}"
    with hosting(arguments) as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True)
        page.add_init_script(TIME_TAPS)
        print(f"{game}: a first load of {first_load(page, host.link) / 1000:.0f} kB", flush=True)
        report(f"{game}, tap to paint", play(page), "taps")


def seat_guests(host: Host, count: int) -> list[str]:
    """Half of the tables play each game. Returns the cookies of browsers that have those seats."""
    cookies, clients = [browsers.new_token() for _ in range(count)], list[Client]()
    for number, cookie in enumerate(cookies):
        browsers.store(cookie, browsers.Browser(name=f"Guest {number}", code=CODE))
        table = clients[-1].update.table.id if number % SEATS else None
        join = Join(name=f"Guest {number}", code=CODE, table=table, watch=not table)
        clients.append(Client(host.address, join, 30, browser_identity(browsers.folder_of(cookie))))
        if table is None:
            clients[-1].send(Open(game=catalog.GAMES[number // SEATS % 2], seats=SEATS))
            while clients[-1].hall or clients[-1].update.seat is None:
                for client in clients:
                    client.poll(0.001)
    for client in clients:
        client.disconnect()
    return cookies


def suggestion(parts: dict[str, str]) -> object:
    """The act of the button that `suggested_tap.js` would take."""
    footer = parts.get("report-foot", "")
    tags = [tag for tag in re.findall(r"<button[^>]*>", footer) if "primary" in tag]
    for mark in (" data-main", " data-first") if " needed" in parts["page"] else ():
        marked = "".join(part for part in parts.values() if mark in part)
        tags += [tag for tag in re.findall(r"<button[^>]*>", marked) if mark in tag]
    acts = re.findall(r'data-do="([^"]*)"', "".join(tags))
    return json.loads(html.unescape(acts[0])) if acts else None


async def be_guest(link: str, cookie: str, think: float, delays: list[float]) -> None:
    """A page without a browser. It notes how many milliseconds each tap's answer takes."""
    origin, parts = link.partition("/?")[0], dict[str, str]()
    stamp, tapped = 0, 0.0

    async def tap_now_and_then(ws: aiohttp.ClientWebSocketResponse) -> None:
        nonlocal tapped
        while True:
            await asyncio.sleep(random.uniform(0, 2 * think))
            if parts and (act := suggestion(parts)):
                tapped = tapped or time.monotonic()
                await ws.send_json({"type": "do", "act": act, "stamp": stamp})

    async with (
        aiohttp.ClientSession(origin, cookies={COOKIE: cookie}) as session,
        session.ws_connect(f"/socket?version={assets.version()}", origin=origin, compress=15) as ws,
        asyncio.TaskGroup() as tasks,
    ):
        tapping = tasks.create_task(tap_now_and_then(ws))
        async for message in ws:
            if frame := json.loads(message.data):
                delays += [1000 * (time.monotonic() - tapped)] if tapped else []
                parts = {id: each for id, each in (parts | frame["parts"]).items() if each}
                stamp, tapped = frame["stamp"], 0
        tapping.cancel()
    sys.exit("a guest's socket was closed")


async def load(host: Host, cookies: list[str], seconds: float, think: float) -> None:
    await asyncio.sleep(3)  # it compiles its templates
    idle, delays = host.gateway.memory_info().rss / 1e6, list[float]()
    guests = [asyncio.create_task(be_guest(host.link, each, think, delays)) for each in cookies]
    ended, _ = await asyncio.wait(guests, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for guest in ended:
        guest.result()
    busy = host.gateway.memory_info().rss / 1e6
    each = (busy - idle) / len(guests)
    print(f"the gateway: {idle:.0f} MB alone, {busy:.0f} MB in all, {each:.1f} MB more a guest")
    report(f"{len(guests)} guests, tap to answer", delays, "taps")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["taps", "guests"])
    parser.add_argument("--seed", type=int, default=1, help="of the games that are tapped through")
    parser.add_argument("--guests", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=600, help="for which the guests play")
    parser.add_argument("--think", type=float, default=1, help="mean seconds between their taps")
    args = parser.parse_args()
    if args.what == "taps":
        for game in catalog.GAMES:
            time_taps(game, args.seed)
        return
    with hosting(f"undermined --seats 2 --bots easy,easy --web-guests {args.guests}") as host:
        asyncio.run(load(host, seat_guests(host, args.guests), args.seconds, args.think))


if __name__ == "__main__":
    main()
