"""Seats presenters at a host in memory, and passes them acts, with no screen."""

import dataclasses
from collections.abc import Mapping

from core.text.marks import Fragment
from net.protocol import Ping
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

    def __init__(self, host, name, watch=False, also=(), **settings):
        """`also` are the others at this keyboard."""
        self.host, self.profile, self.effects = host, Profile(**settings), []
        self.session = LiveSession(client_at(host, name, watch=watch))
        self.session.clock = host.clock
        self.session.clients += [client_at(host, other) for other in also]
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

    @property
    def news(self):
        """Reading them counts as seeing them."""
        news = [words(notice.text) for notice in self.table.news]
        self.presenter.seen()
        return news

    def do(self, act, value="", press=None):
        """`act` may be just a verb. It must be on offer."""
        act, table = Act(act) if isinstance(act, str) else act, self.table
        assert table.offers(act), act
        self.host.clock.now += 0.1  # or else the host finds it too fast
        self.effects += self.presenter.act(table.stamp, act, value, press)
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


def host_of(game, seats, bots=(), pace=0, **more):
    return MemoryHost(TableSetup(game=game, seats=seats, bots=list(bots), pace=pace, **more))


def wait(players, seconds):
    """Let time pass, while the players' apps go on."""
    host = players[0].host
    for step in [0] + [0.25] * round(seconds * 4):
        host.clock.now += step
        for client in (client for player in players for client in player.session.clients):
            client.send(Ping())
        for player in players * 2:  # the last one's answer is news to the first
            assert player.table


def next_to_decide(players):
    """Beats go by meanwhile. None once the game is over."""
    for _ in range(1000):
        if players[0].table and players[0].session.update.table.over:
            return None
        if player := next((each for each in players if each.table and each.session.needed()), None):
            player.presenter.seen()
            return player
        players[0].host.clock.now += 0.5
        wait(players, 0.25)
    raise AssertionError("the table waits for nobody who is here")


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
