"""Seeded evenings on a fake clock, in which everything that can go wrong with people does.

They go idle, drop out, come back and change machines, and the host is killed. Set `UC_EVENINGS` to
play more of them.
"""

import os
from collections import Counter
from random import Random

import pytest

from net.host.table.time_limits import is_secret
from net.storage import save_file
from tests.net.in_memory import any_move

NAMES = ["Ada", "Bo", "Cy"]
JOINING = {"type": "join", "marks_ready": True, "watch_if_late": True}
MOST_STEPS = 30_000
MISHAPS = ["idle", "wake", "drop", "return", "return", "move house", "kill"]
GAMES_AND_CLOCKS = [("cities", None), ("undermined", 20), ("undermined", None), ("cities", 20)]


class Person:
    """Plays by the protocol alone, except that the test picks their moves from the real game."""

    def __init__(self, name):
        self.name = self.key = name
        self.connected, self.attentive = True, True
        self.update = None
        self.refused = False  # whether their last move was


class Evening:
    def __init__(self, host, seed):
        self.host, self.random = host, Random(seed)
        self.people = [Person(name) for name in NAMES]
        self.acknowledged = []  # each seat and move
        self.happened = Counter()
        self.mishaps = []  # dealt like cards, so that a short game has every kind too
        self.holders = dict(enumerate(NAMES))  # by seat, the key that may see its hand
        self.admitted = {}  # by seat, the key that becomes its holder once the host has heard
        self.send = host.transport.send
        host.transport.send = self.deliver
        host.join(*NAMES, "Onlooker", watch_if_late=True)

    def deliver(self, route, frame):
        """Check each message at the moment when it is sent."""
        self.send(route, frame)
        key = route.decode()
        reply = self.host.transport.sent[key].pop()
        person = next((each for each in self.people if each.key == key), None)
        assert reply.get("problem") != "fault"
        if reply["type"] == "update" and reply["view"] is not None:
            self.check_secrets(key, reply)
        if person is not None and reply["type"] == "update":
            person.update = reply
        if person is not None and reply["type"] == "error":
            person.refused = True

    def check_secrets(self, key, update):
        table = self.host.table
        self.holders |= {s: new for s, new in self.admitted.items() if table.seats[s].key == new}
        seat = next((seat for seat, holder in self.holders.items() if holder == key), None)
        assert update["seat"] == seat
        assert update["view"] == table.game.view(seat).model_dump(mode="json")
        lines = table.game.log(seat, update["log_start"])
        assert [line["text"] for line in update["log"]] == [line.text for line in lines]
        if is_secret(table.game):
            self.happened["secret moment"] += 1
            assert len({table.seconds_left(reader) for reader in (None, 0, 1, 2, 3)}) == 1

    def post(self, person, **fields):
        self.host.post(person.key, **fields)
        self.host.host.step()

    def disturb(self, person):
        self.mishaps = self.mishaps or self.random.sample(MISHAPS, len(MISHAPS))
        kind = self.mishaps.pop()
        self.happened[kind] += 1
        if kind in ("idle", "wake"):
            person.attentive = kind == "wake"
        elif kind == "drop":
            person.connected = False
        elif kind == "kill":
            self.host.restart(down_for=self.random.choice([1, 600]))
            self.host.post("Onlooker", name="Onlooker", table=self.host.table.id, **JOINING)
            for each in self.people:
                if each.connected:
                    self.connect(each)
        else:
            if kind == "move house":
                person.key, person.update = f"{person.key}'", None
            person.connected = person.attentive = True
            self.connect(person)

    def connect(self, person):
        self.post(person, name=person.name, **JOINING)

    def act(self, person):
        update = person.update
        table, seat = update["table"], update["seat"]
        if seat is None:
            if update["asked"] is None:
                self.post(person, type="ask-seat", seat=NAMES.index(person.name))
        elif table["seats"][seat]["bot"] or table["seats"][seat]["idle"]:
            self.happened["took over"] += 1
            self.post(person, type="present")
        elif table["paused"]:
            self.post(person, type="unpause")
        elif table["owner"] == seat and self.host.table.owner == seat and self.own(person):
            return
        elif update["view"].get("interruption") and self.random.random() < 0.2:
            self.happened["interrupted"] += 1
            self.post(
                person, type="interrupt", move=update["view"]["interruption"]["choice"]["move"]
            )
        elif update["decision"] is not None and self.host.table.owed(seat) == update["decision"]:
            self.move(person, seat)

    def move(self, person, seat):
        move = any_move(self.host.table.game, seat, self.random)
        person.refused = False
        self.post(person, type="move", decision=person.update["decision"], move=move)
        if not person.refused:
            self.acknowledged.append((seat, move))

    def own(self, person):
        """What an owner does for the others. True if there was something."""
        table = person.update["table"]
        for key, request in self.host.table.attendance.requests.items():
            self.happened["admitted"] += 1
            self.admitted[request.seat] = key
            self.post(person, type="admit", request=request.number)
            return True
        for index, seat in enumerate(table["seats"]):
            if (seat["away"] or seat["idle"]) and not seat["bot"] and not table["clock"]:
                self.happened["handed over"] += 1
                self.post(person, type="hand-over", seat=index)
                return True
        if pausing := self.random.random() < 0.005:
            self.post(person, type="pause")
        return pausing

    def step(self):
        self.host.clock.now += 4
        for key in ["Onlooker", *(person.key for person in self.people if person.connected)]:
            self.host.post(key, type="ping")
        self.host.host.step()
        if self.random.random() < 0.08:
            self.disturb(self.random.choice(self.people))
        for person in self.people:
            if person.connected and person.attentive and person.update and not self.host.table.over:
                self.act(person)
        self.ask_the_hosts_owner()

    def ask_the_hosts_owner(self):
        """With no seated person left to let anyone in, that falls to whoever runs the host."""
        table = self.host.table
        if table.owner is None and not table.over:
            for key, request in list(table.attendance.requests.items())[:1]:
                self.admitted[request.seat] = key
                self.host.registry.admit(table, request.number, allow=True)


@pytest.mark.parametrize("seed", range(int(os.environ.get("UC_EVENINGS", 2))))
def test_every_game_ends_with_no_move_lost_and_no_secret_shown(memory_host, seed):
    game, clock = GAMES_AND_CLOCKS[seed % len(GAMES_AND_CLOCKS)]
    host = memory_host(game, seats=4, bots=["easy"], seed=seed, clock=clock)
    evening = Evening(host, seed)
    for _ in range(MOST_STEPS):
        if host.table.over:
            break
        evening.step()
    assert host.table.over
    host.table.close(for_good=False)
    stored = iter(save_file.read_contents(host.table.path).moves)
    assert len(evening.acknowledged) > 20
    assert all(move in stored for move in evening.acknowledged)  # and in the same order
    assert {"idle", "drop", "kill", "move house", "admitted"} <= set(evening.happened)
    assert host.table.seating.stand_ins
