"""The people of a simulated evening, what befalls them, and the checks on all that they get."""

from collections import Counter
from random import Random

from net.host import seat_requests
from net.host.table.time_limits import is_secret
from net.protocol import SEAT_CHANGE, Refusal
from tests.net.in_memory import any_move

NAMES = ["Ada", "Bo", "Cy"]
JOINING = {"type": "join", "marks_ready": True, "watch_if_late": True, "collects_results": True}
MISHAPS = ["idle", "wake", "drop", "return", "return", "move house", "kill", "spy"]
LAST_MISHAPS = ["kill", "kill", "stop", "drop", "drop", "return", "return", "long wait"]
SPY = "the owner's second client"


class Person:
    """Plays by the protocol alone, except that the test picks their moves from the real game."""

    def __init__(self, name):
        self.name = self.key = name
        self.seated_key = name  # of the last of their machines that had the seat
        self.connected, self.attentive = True, True
        self.update = None
        self.refused = False  # whether their last move was
        self.results = []  # the different ones that they were offered
        self.saw_scores = False
        self.collected = False  # the host has heard so


class Evening:
    def __init__(self, host, seed):
        self.host, self.random, self.table = host, Random(seed), host.table.id
        self.people = [Person(name) for name in NAMES]
        self.acknowledged = []  # each seat and move
        self.happened = Counter()
        self.mishaps = []  # dealt like cards, so that a short game has every kind too
        self.holders = dict(enumerate(NAMES))  # by seat, the key that may see its hand
        self.changes = 0  # of those
        self.admitting = None  # while a request is answered: by which key, and for which
        self.spying = False
        self.send = host.transport.send
        host.transport.send = self.deliver
        host.join(*NAMES, watch_if_late=True, collects_results=True)
        host.join("Onlooker", watch_if_late=True)

    def deliver(self, route, frame):
        """Check each message at the moment when it is sent."""
        self.send(route, frame)
        key = route.decode()
        reply = self.host.transport.sent[key].pop()
        person = next((each for each in self.people if each.key == key), None)
        assert reply.get("problem") != "fault"
        at_the_game = reply["type"] == "update" and reply["table"]["id"] == self.table
        if at_the_game and reply["view"] is not None:
            self.check_secrets(key, reply)
        if person is None or not person.connected:
            return
        if reply["type"] in ("update", "tables"):
            person.update = reply
            self.take_results(person, reply["uncollected"])
        if at_the_game:
            person.saw_scores |= reply["table"]["over"]
            person.seated_key = person.seated_key if reply["seat"] is None else key
        if reply["type"] == "error":
            person.refused = True

    def take_results(self, person, results):
        assert not (results and person.collected)
        person.results += [result for result in results if result not in person.results]

    def check_secrets(self, key, update):
        table = self.host.table
        self.follow_seats()
        seat = next((seat for seat, holder in self.holders.items() if holder == key), None)
        assert update["seat"] == seat
        assert sum(line["kind"] == SEAT_CHANGE for line in update["chat"]) == self.changes
        assert update["view"] == table.game.view(seat).model_dump(mode="json")
        lines = table.game.log(seat, update["log_start"])
        assert [line["text"] for line in update["log"]] == [line.text for line in lines]
        if is_secret(table.game):
            self.happened["secret moment"] += 1
            assert len({table.timing.seconds_left(reader) for reader in (None, 0, 1, 2, 3)}) == 1

    def follow_seats(self):
        """A seat goes only to whoever was admitted, and from a connected person by their word."""
        for seat, holder in list(self.holders.items()):
            if (now := self.host.table.seats[seat].key) != holder:
                by, admitted = self.admitting
                assert now == admitted
                assert by == holder or holder not in self.host.registry.guests
                self.holders[seat], self.changes = now, self.changes + 1
                self.happened["spy admitted" if now == SPY else "admitted"] += 1
                for person in self.people:
                    person.seated_key = now if now == person.key else person.seated_key

    def post(self, key, **fields):
        self.host.post(key, **fields)
        self.host.host.step()

    def disturb(self, person, kinds):
        self.mishaps = self.mishaps or self.random.sample(kinds, len(kinds))
        kind = self.mishaps.pop()
        self.happened[f"{kind} at the end" if self.host.table.over else kind] += 1
        if kind in ("idle", "wake"):
            person.attentive = kind == "wake"
        elif kind == "drop":
            person.connected = False
        elif kind in ("kill", "stop"):
            self.restart(killed=kind == "kill")
        elif kind == "spy":
            self.spy_on(person)
        elif kind == "long wait":
            for _ in range(40):
                self.let_time_pass()
        else:
            if kind == "move house":
                person.key, person.update = f"{person.key}'", None
            person.connected = person.attentive = True
            self.post(person.key, name=person.name, **JOINING)

    def restart(self, killed):
        self.host.restart(self.random.choice([1, 600]), killed)
        self.spying = False
        self.host.post("Onlooker", name="Onlooker", table=self.table, **JOINING)
        for person in self.people:
            if person.connected:
                self.post(person.key, name=person.name, automatic=True, **JOINING)

    def spy_on(self, person):
        """The spy asks for a seat under its person's name, and the owner will try to grant that."""
        if SPY not in self.holders.values():
            self.spying = True
            self.post(SPY, type="leave")
            self.post(SPY, type="join", name=person.name, table=self.table, watch=True)
            self.post(SPY, type="ask-seat", seat=NAMES.index(person.name))

    def act(self, person):
        update = person.update
        if update["type"] != "update" or update["table"]["id"] != self.table:
            self.post(person.key, name=person.name, table=self.table, watch=True, **JOINING)
            return
        table, seat = update["table"], update["seat"]
        if seat is None:
            if update["asked"] is None:
                self.post(person.key, type="ask-seat", seat=NAMES.index(person.name))
        elif table["seats"][seat]["bot"] or table["seats"][seat]["idle"]:
            self.happened["took over"] += 1
            self.post(person.key, type="present")
        elif table["paused"]:
            self.post(person.key, type="unpause")
        elif table["owner"] == seat and self.host.table.owner == seat and self.own(person):
            return
        elif update["view"].get("interruption") and self.random.random() < 0.2:
            self.happened["interrupted"] += 1
            move = update["view"]["interruption"]["choice"]["move"]
            self.post(person.key, type="interrupt", move=move)
        elif update["decision"] is not None and self.host.table.owed(seat) == update["decision"]:
            self.move(person, seat)

    def move(self, person, seat):
        move = any_move(self.host.table.game, seat, self.random)
        person.refused = False
        self.post(person.key, type="move", decision=person.update["decision"], move=move)
        if not person.refused:
            self.acknowledged.append((seat, move))

    def admit(self, by, key):
        """`by` is a key, or `None` for whoever runs the host. A spy who fails gives up."""
        table, self.admitting = self.host.table, (by, key)
        number = table.attendance.requests[key].number
        if by is not None:
            self.post(by, type="admit", request=number)
        else:
            try:
                seat_requests.answer(self.host.registry, table, number, True, None)
            except Refusal:
                self.happened["refused to the host's owner"] += 1
        self.follow_seats()
        self.admitting = None
        if key == SPY and key in table.attendance.requests:
            self.happened["spy refused"] += 1
            self.post(SPY, type="ask-seat", seat=None)

    def own(self, person):
        """What an owner does for the others. True if there was something."""
        table, own_seat = person.update["table"], person.update["seat"]
        for key, request in list(self.host.table.attendance.requests.items()):
            if request.seat == own_seat:
                self.post(person.key, type="admit", request=request.number, allow=False)
            else:
                self.admit(person.key, key)
            return True
        for index, seat in enumerate(table["seats"]):
            if (seat["away"] or seat["idle"]) and not seat["bot"] and not table["clock"]:
                self.happened["handed over"] += 1
                self.post(person.key, type="hand-over", seat=index)
                return True
        if pausing := self.random.random() < 0.005:
            self.post(person.key, type="pause")
        return pausing

    def let_time_pass(self):
        self.host.clock.now += 4
        keys = ["Onlooker", *(person.key for person in self.people if person.connected)]
        for key in keys + ([SPY] if self.spying else []):
            self.host.post(key, type="ping")
        self.host.host.step()

    def step(self):
        self.let_time_pass()
        if self.random.random() < 0.08 and not self.host.table.over:
            self.disturb(self.random.choice(self.people), MISHAPS)
        for person in self.people:
            if person.connected and person.attentive and person.update and not self.host.table.over:
                self.act(person)
        self.answer_other_requests()

    def answer_other_requests(self):
        """The spy gives a seat back. With no person seated, the rest falls to the host's owner."""
        table = self.host.table
        for key, request in list(table.attendance.requests.items())[:1] if not table.over else ():
            if self.holders[request.seat] == SPY and self.spying:
                self.admit(SPY, key)
            elif table.owner is None or self.holders.get(table.owner) == SPY:
                self.admit(None, key)

    def go_home(self):
        """After the last move, the mishaps come thick and fast. In the end everyone looks in."""
        self.mishaps, self.spying = [], False
        for person in self.people:
            if person.key != person.seated_key:  # a new machine that never got the seat
                person.key, person.connected, person.update = person.seated_key, False, None
        for _ in range(2 * len(LAST_MISHAPS)):
            self.disturb(self.random.choice(self.people), LAST_MISHAPS)
            self.collect(self.random.choice(self.people))
            self.let_time_pass()
        for person in self.people:
            person.connected = True
            self.post(person.key, name=person.name, **JOINING)
            self.collect(person)
        self.restart(killed=True)

    def collect(self, person):
        if person.connected and person.results and person.key in self.host.registry.guests:
            self.post(person.key, type="collect", table=self.table)
            person.collected = True
