"""A guest's page at a host in memory, with no browser and no socket."""

import asyncio
import html
import json
import re

from net.protocol import Ping
from tests.net.memory_client import client_at
from tests.tui.driving import OTHERS, position
from tests.tui.present.presenting import host_of
from tui.html.render import ROOT
from tui.session.live import LiveSession
from tui.storage.profile import Profile
from tui.web import messages
from tui.web.guest import Guest
from tui.web.screens.room import RoomScreen
from tui.web.shell import Shell

LINK = "http://192.168.1.20:7432/?code=KELP42"


class Page:
    """Its key is its name."""

    def __init__(self, host, name, room=False, client=None, **join):
        self.host, self.parts, self.spoken, self.rings, self.stored_names = host, {}, [], 0, []
        self.session = LiveSession(client or client_at(host, name, watch=room, **join))
        self.session.clock, self.session.in_browser = host.clock, True
        self._work = []
        self.shell = Shell(self.session, Profile(), self._start, lambda: None)
        screen = RoomScreen(self.shell, LINK) if room else None
        self.guest = Guest(self.shell, LINK, name, self.stored_names.append, screen)
        self.refresh()

    def _start(self, work):
        self._work.append(task := asyncio.ensure_future(work))
        return task

    async def finish_work(self):
        while self._work:
            await asyncio.wait([task := self._work.pop(0)])
            assert task.cancelled() or task.result() is None
        return self.refresh()

    def refresh(self):
        while self.guest.poll():
            pass
        if self.shell.changed:
            self.frame = self.guest.frame()
            self.parts = {k: v for k, v in (self.parts | self.frame.parts).items() if v is not None}
            self.spoken += self.frame.spoken
            self.rings += self.frame.ring
        return self

    def html(self, part=ROOT):
        def filled(match):
            return match[0] + self.html(match[1])

        return re.sub(r'<\w+ id="([^"]+)"[^<>]* data-part>', filled, self.parts[part])

    def text(self, part=ROOT):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", self.html(part))).split())

    def buttons(self, part=ROOT):
        """Each as its act, its value, its words, and its whole opening tag."""
        found = re.findall(r"(<button[^>]*>)(.*?)</button>", self.html(part), re.DOTALL)
        return [
            (
                tuple(json.loads(_attribute("data-do", tag))),
                _attribute("value", tag),
                " ".join(html.unescape(re.sub(r"<[^>]*>", "", inside)).split()),
                tag,
            )
            for tag, inside in found
            if "data-do" in tag
        ]

    def send(self, act, value="", **more):
        fields = {"stamp": self.frame.stamp, "value": value} | more
        self.host.clock.now += 0.1  # or else the host finds it too fast
        self.guest.take(messages.Do(type="do", act=act, **fields))
        return self.refresh()

    def tap(self, words, part=ROOT, **more):
        """The last button whose words begin so, since sheets and the dock come last."""
        found = [each for each in self.refresh().buttons(part) if each[2].startswith(words)]
        assert found, f"no {words!r} in: {self.text(part)}"
        return self.send(*found[-1][:2], **more)

    def go(self, place):
        self.guest.take(messages.Go(type="go", place=place))
        return self.refresh()

    @property
    def game(self):
        return self.host.table.game


def _attribute(name, tag):
    return html.unescape(match[1]) if (match := re.search(f' {name}="([^"]*)"', tag)) else ""


def wait(pages, seconds):
    for _ in range(round(seconds * 4)):
        pages[0].host.clock.now += 0.25
        for page in pages:
            page.session.client.send(Ping())
        for page in pages * 2:
            page.refresh()


def seated(saved, names=("Ada", *OTHERS)):
    """A page for each seat of a game, or of a saved position's name. The one to move is first."""
    game = position(saved) if isinstance(saved, str) else saved
    host = host_of(game.name, game.players, hints=True)
    clients = [client_at(host, name) for name in names[: game.players]]
    with host.table.changing(game):
        pass
    for client in clients:
        client.send(client.joined)  # for the whole table again
        client.poll()
    pages = [Page(host, client.joined.name, client=client) for client in clients]
    return sorted(pages, key=lambda page: not page.session.needed())
