"""Seats presenters at a host in memory, and passes them acts, with no screen."""

import dataclasses
from collections.abc import Mapping

from core.text.marks import Fragment
from net.storage.seating.setup import TableSetup
from tests.net.in_memory import MemoryHost
from tests.net.memory_client import client_at
from tests.tui.driving import OTHERS, position
from tui.parts.acts import Act, choosing
from tui.parts.effects import Tell
from tui.parts.text import words
from tui.present.games import presenter_for
from tui.session.live import LiveSession
from tui.storage.profile import Profile


class Player:
    """One person's session. Its presenter is made once the game has begun."""

    def __init__(self, host, name, watch=False, **settings):
        self.host, self.profile, self.effects = host, Profile(**settings), []
        self.session = LiveSession(client_at(host, name, watch=watch))
        self._presenter = None

    @property
    def presenter(self):
        if self._presenter is None:
            self.session.poll()
            self._presenter = presenter_for(self.session, self.profile)
            self.effects += self._presenter.follow()
        return self._presenter

    @property
    def table(self):
        """With all the news that there is."""
        presenter = self.presenter
        while self.session.poll():
            self.effects += presenter.follow()
        return presenter.table()

    @property
    def game(self):
        return self.host.table.game

    @property
    def prompt(self):
        return words(self.table.prompt.text)

    @property
    def told(self):
        assert self.table
        return [effect.text for effect in self.effects if isinstance(effect, Tell)]

    def do(self, act, value=""):
        """`act` may be just a verb. It must be on offer."""
        act, table = Act(act) if isinstance(act, str) else act, self.table
        assert table.offers(act), act
        self.host.clock.now += 0.1  # or else the host finds it too fast
        self.effects += self.presenter.act(table.stamp, act, value)
        return self.table

    def choose(self, *spots):
        for spot in spots:
            self.do(choosing(spot))
        return self.table

    def press(self, *keys):
        """Choose the things that have these keys."""
        for key in keys:
            self.choose(next(spot for spot, its in self.table.keys.items() if its == key))
        return self.table

    def detail(self, spot, refused=False):
        assert self.table
        return " ".join(words(p.text) for p in self.presenter.detail(spot, refused).paragraphs)


def host_of(game, seats, bots=(), **more):
    return MemoryHost(TableSetup(game=game, seats=seats, bots=list(bots), pace=0, **more))


def seated(saved, names=("Ada", *OTHERS), **settings):
    """A player for each seat of a game, or of a saved position's name."""
    game = position(saved) if isinstance(saved, str) else saved
    host = host_of(game.name, game.players, hints=True)
    players = [Player(host, name, **settings) for name in names[: game.players]]
    with host.table.changing(game):
        pass
    for player in players:
        player.session.client.send(player.session.client.joined)  # for the whole table again
    return players


def texts_in(described):
    """Every string in a description, with each text as one."""
    if isinstance(described, str):
        yield described
    elif dataclasses.is_dataclass(described):
        yield from texts_in(list(vars(described).values()))
    elif isinstance(described, Mapping):
        yield from texts_in(list(described.values()))
    elif isinstance(described, tuple) and described and isinstance(described[0], Fragment):
        yield words(described)
    elif isinstance(described, tuple | list | frozenset):
        for each in described:
            yield from texts_in(each)
