"""A real browser's tab at a host, and the checks that every page must pass."""

import math
import re
import time
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.net.hosting import TIMEOUT
from tui.web.routes import COOKIE


def touch_screen(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


UPRIGHT, ON_ITS_SIDE = touch_screen(390, 844), touch_screen(844, 390)
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
DOUBLE_TAP = 0.55  # seconds, a little more than the gateway's
_PATIENCE = 5  # seconds; a tap may miss a button that has just gone, and then gets no answer
_CENTRE = (Path(__file__).parents[3] / "scripts/trials/suggested_tap.js").read_text("utf-8")
_FIND_FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")
_COUNT_FRAMES = """
window.frames_shown = 0
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url)
    this.addEventListener("message", ({data}) => (window.frames_shown += data !== "null"))
  }
}
"""


class Tab:
    def __init__(self, browser, host, device=UPRIGHT, name="", cookie="", link="", **options):
        """It joins under a `name`, or comes back with a `cookie`."""
        self.context = browser.new_context(**{"reduced_motion": "reduce", **device, **options})
        self.context.set_default_timeout(TIMEOUT * 1000)
        self.context.add_init_script(_COUNT_FRAMES)
        if cookie:
            self.context.add_cookies([{"name": COOKIE, "value": cookie, "url": host.origin}])
        self.page, self.touch = self.context.new_page(), "has_touch" in device
        self.taps, self._last_tap = 0, (-math.inf, (0, 0))
        self.requested, self.errors = [], []
        self.page.on("request", lambda request: self.requested.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", self._note_violation)
        self.page.goto(link or host.link)
        if name:
            self.page.get_by_label("Your name").fill(name)
            self.page.get_by_role("button", name="Join").click()
        if name or cookie:
            self.page.wait_for_selector("#frame")

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def find(self, selector):
        """Those that can be seen and used."""
        return self.page.locator(selector).and_(self.page.locator(":visible:not([inert] *)"))

    def button(self, name):
        """The first whose name begins so."""
        named = self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))
        return named.and_(self.find("button")).first

    def wait_for(self, words):
        self.page.get_by_text(words).and_(self.page.locator(":visible")).first.wait_for()

    def until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain at:\n{self.text}"
            self.page.wait_for_timeout(20)

    @property
    def text(self):
        return " ".join(self.page.locator("#page").inner_text().split())

    @property
    def prompt(self):
        return self.page.locator(".prompt-text").inner_text()

    @property
    def needed(self):
        return self.page.locator(".needed").count() > 0

    def tap(self, what):
        """A button's name, or a locator. It waits for the answer."""
        target = self.button(what) if isinstance(what, str) else what.first
        target.wait_for()
        self.until(lambda: self._tap_at(lambda: target.evaluate(_CENTRE)))

    def take_suggestion(self):
        """Tap what the page suggests, if it suggests anything."""
        return self._tap_at(lambda: self.page.evaluate(_CENTRE))

    def _tap_at(self, find_centre):
        """Like a person, it doesn't tap one place twice within a moment."""
        when, last = self._last_tap
        if (here := find_centre()) and math.dist(here, last) < 70:
            self.page.wait_for_timeout(max(0, 1000 * (when + DOUBLE_TAP - time.monotonic())))
            here = find_centre()
        if not here:
            return False
        shown, deadline = self.page.evaluate("frames_shown"), time.monotonic() + _PATIENCE
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*here)
        self.taps, self._last_tap = self.taps + 1, (time.monotonic(), here)
        self.until(
            lambda: self.page.evaluate("frames_shown") > shown or time.monotonic() > deadline
        )
        return True

    @property
    def over(self):
        return self.find(".result").count() > 0

    def press(self, key):
        """It waits for the answer. With another key in between, the next press is no repeat."""
        shown = self.page.evaluate("frames_shown")
        self.page.keyboard.press(key)
        self.until(lambda: self.page.evaluate("frames_shown") > shown)
        self.page.keyboard.press("Shift")

    @property
    def focused(self):
        return self.page.evaluate("document.activeElement.outerHTML.slice(0, 300)")

    def faults(self):
        return self.layout_faults() + self.axe_faults()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def layout_faults(self):
        """Small targets, small text, and whatever is cut or sticks out."""
        return self.page.evaluate(_FIND_FAULTS, self.touch)

    def axe_faults(self):
        found = Axe().run(self.page).response["violations"]
        return [
            f"{each['id']}: {node['html'][:160]} {node['failureSummary'][:240]}"
            for each in found
            for node in each["nodes"][:3]
        ]
