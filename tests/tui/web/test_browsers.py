"""Real browsers at the table: a desktop's and a phone's, with a terminal client."""

import os
import shutil
import time

import pytest
from playwright.sync_api import sync_playwright

from tests.net.hosting import TIMEOUT
from tests.test_commands import command, started
from tests.tui.web.serving import web_host

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
GAME_TIME = 200  # seconds; only a failing test takes this long
READ_ROWS = """() => window.terminal ? Array.from(
    {length: terminal.rows}, (_, y) => terminal.buffer.active.getLine(y)?.translateToString() ?? ""
) : []"""
# Each turn has its beats, so a game of the usual length would take minutes.
SHORT_GAME = """
game = "undermined"
extend = true
treasure = [{ name = "Mother Lode Nugget", points = 6, value = 9, copies = 90 }]
white = [{ hardness = 3, reveals = 1, copies = 90 }]
"""
COUNT_VIBRATIONS = "window.vibrations = 0; navigator.vibrate = () => ++window.vibrations"


@pytest.fixture
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None and "CI" not in os.environ:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


class Tab:
    def __init__(self, chromium, host, name, device):
        self.page = chromium.new_context(**device).new_page()
        self.page.add_init_script(COUNT_VIBRATIONS)
        self.requested, self.errors = [], []
        self.page.on("request", lambda request: self.requested.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(host.link)
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("button", name="Join").click()
        self.page.wait_for_selector("#terminal")

    def rows(self):
        return self.page.evaluate(READ_ROWS)

    def shows(self, words):
        return any(words in row for row in self.rows())

    def until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            assert time.monotonic() < deadline, "waited in vain at:\n" + "\n".join(self.rows())
            self.page.wait_for_timeout(30)

    def wait_for(self, words):
        self.until(lambda: self.shows(words))

    def size(self):
        return self.page.evaluate("[terminal.cols, terminal.rows]")

    def tap(self, words):
        """Tap the last place where the words show. False if they don't."""
        rows = self.rows()
        found = [(row.index(words), y) for y, row in enumerate(rows) if words in row]
        for x, y in found[-1:]:
            box = self.page.locator(".xterm-screen").bounding_box()
            width, height = box["width"] / self.size()[0], box["height"] / len(rows)
            self.page.touchscreen.tap(box["x"] + (x + 0.5) * width, box["y"] + (y + 0.5) * height)
        return bool(found)

    @property
    def keyboard_is_up(self):
        return self.page.evaluate("document.activeElement.inputMode") != "none"

    @property
    def needed(self):
        return self.page.title().startswith("Your move")


def test_two_browsers_and_a_terminal_client_play_a_game_and_one_reloads(chromium, tmp_path):
    (pack := tmp_path / "short.toml").write_text(SHORT_GAME)
    with web_host(f"undermined --seats 3 --pace 0 --seed 3 --clock 0 --pack {pack}") as host:
        ada = Tab(chromium, host, "Ada", DESKTOP)
        ada.wait_for("Ada  you, owner")
        bo = Tab(chromium, host, "<b>Bo", PHONE)
        bo.wait_for("<b>Bo  you")
        assert ada.size() >= [120, 36] and ada.shows("█ ▄▄▄▄▄ █")  # a corner of the QR code
        assert 40 <= bo.size()[0] < 80 and bo.size()[1] >= 36 and not bo.keyboard_is_up

        bo.tap("Say something")
        bo.until(lambda: bo.keyboard_is_up)
        bo.page.keyboard.type("Howdy\n")
        ada.wait_for("<b>Bo: Howdy")
        bo.tap("I'm ready")
        bo.until(lambda: not bo.keyboard_is_up)
        ada.page.keyboard.press("Enter")

        with started(command(f"{host.join} --bot greedy")) as terminal_client:
            bo.wait_for("first to 12")
            bo.page.set_viewport_size({"width": 844, "height": 340})
            bo.until(lambda: bo.size()[0] >= 80 and bo.size()[1] >= 24)
            bo.page.set_viewport_size(PHONE["viewport"])
            bo.page.reload()
            bo.wait_for("You  ")
            assert not bo.shows("Watching")
            play_until_over(ada, bo)
            assert '"winners"' in terminal_client.communicate(timeout=TIMEOUT)[0]

        assert bo.page.evaluate("vibrations") and not ada.shows("review")
        for tab in (ada, bo):
            assert all(url.startswith(host.origin) for url in tab.requested)
            assert tab.errors == []


def play_until_over(keys, taps):
    deadline = time.monotonic() + GAME_TIME
    while not (keys.shows("Game over") and taps.shows("Game over")):
        assert time.monotonic() < deadline, "\n".join(keys.rows() + taps.rows())
        if keys.needed:
            keys.page.keyboard.press("Enter")
        if taps.shows("cancel"):  # a late tap has asked for a deal
            taps.tap("cancel")
        elif taps.shows("Inspect anything"):  # or has opened the menu
            taps.tap("back")
        elif taps.needed and not taps.tap("Never mind"):
            taps.tap("choose")
        keys.page.wait_for_timeout(600)  # or else the next press would be a repeat


def test_phone_comes_back_to_its_seat_after_the_host_restarts(chromium):
    table = "cities --seats 2 --bots random --pace 60"
    with web_host(table) as host:
        ada = Tab(chromium, host, "Ada", PHONE)
        ada.wait_for("iscard")
        hand = [row for row in ada.rows() if row[0].isdigit()]
        host.process.kill()
        ada.page.get_by_text("The host is not answering").wait_for()
    with web_host(table, host.port):
        ada.page.locator("#notice").wait_for(state="hidden")
        ada.wait_for("iscard")
        assert hand and hand == [row for row in ada.rows() if row[0].isdigit()]
