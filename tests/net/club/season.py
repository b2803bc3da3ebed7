"""The members of a simulated season, what befalls them, and the checks on all that they get."""

from collections import Counter
from random import Random

from net.storage.club import members, tables
from net.storage.club.database import DAY, HOUR
from tests.net.hosting import CODE

NAMES = ["Ada", "Bo", "Cy", "Di"]
GAMES = [
    (["Ada", "Bo"], {"game": "cities", "days": 1}),
    (["Bo", "Cy", "Di"], {"game": "undermined", "days": 1}),
    (["Di", "Ada"], {"game": "undermined", "days": 2, "bots": ["easy"]}),
]
MISHAPS = ["kill", "stop", "outage", "lose phone", "lose all", "vanish", "holiday", "leave tab"]
STEP = 5  # hours


class Person:
    def __init__(self, name, key):
        self.name, self.key, self.devices = name, key, [name]
        self.back_at = 0.0  # by the clock
        self.time = 0.0  # for which the host has run while they were on no holiday


class Season:
    def __init__(self, club, seed, monkeypatch):
        self.club, self.random, self.happened = club, Random(seed), Counter()
        club.enrol(*NAMES)
        self.people = [Person(name, club.key_of(name)) for name in NAMES]
        self.mishaps, self.outage_ends, self.tab = [], 0.0, None
        self.began = {}  # by wait, which is a table, a member and a number: its person's time then
        self.open_waits, self.missed, self.notices = set(), set(), Counter()
        self.write, self.send, self.deliver = tables.write, club.transport.send, club.deliver
        monkeypatch.setattr(tables, "write", self.note_write)
        club.transport.send, club.deliver = self.check_message, self.note_notice
        club.restart()
        self.tables = [club.open(*names, **plan) for names, plan in GAMES]
        for person in self.people:
            club.do(person.name, type="notes", text=f"secret of {person.name}")
        club.go_home()

    def note_write(self, db, seating, game, save, now):
        concerned = self.write(db, seating, game, save, now)
        self.open_waits = {wait for wait in self.open_waits if wait[0] != seating.id}
        for person, seat in ((p, s) for p in self.people for s in seating.seats if s.key == p.key):
            if seat.wait is not None:
                self.open_waits.add(wait := (seating.id, person.key, seat.wait.number))
                began = self.began.setdefault(wait, person.time)
                if seat.wait.missed:
                    self.missed.add(wait)
                    assert person.time - began > seating.setup.days * DAY - HOUR
        return concerned

    def note_notice(self, delivery):
        query = (
            "SELECT table_id, member, wait FROM notices LEFT JOIN seats USING (table_id, member)"
        )
        wait = self.club.db.row(f"{query} WHERE number = ?", delivery.number)
        assert CODE not in delivery.body and "secret" not in delivery.body
        game = self.club.registry.table(wait[0]).game
        assert not any(
            card.name in delivery.body for s in range(game.players) for card in game.view(s).hand
        )
        self.notices[delivery.title, wait] += self.club.service_is_up
        self.happened["failed notice"] += not self.club.service_is_up
        return self.deliver(delivery)

    def check_message(self, route, frame):
        """At the moment when it is sent."""
        self.send(route, frame)
        device = route.decode()
        reply = self.club.transport.sent[device][-1]
        person = next((each for each in self.people if device in each.devices), None)
        assert reply.get("problem") != "fault"
        assert person is not None or reply["type"] == "error"
        if reply["type"] == "update" and reply["view"] is not None:
            table = self.club.registry.tables[reply["table"]["id"]]
            seat = table.seating.seat_of(person.key)
            assert reply["seat"] == seat
            assert reply["view"] == table.game.view(seat).model_dump(mode="json")
            assert reply["club"]["notes"] in ("", f"secret of {person.name}")
            hand = {f"event-{card['number']}" for card in reply["view"]["hand"]}
            assert {order["id"] for order in reply["club"]["orders"][3:]} <= hand

    def new_device(self, person, code):
        person.devices.append(device := f"device {self.random.random()}")
        self.club.join(device, code=code, name="Whoever")
        return device

    def disturb(self, person):
        self.mishaps = self.mishaps or self.random.sample(MISHAPS, len(MISHAPS))
        club, kind, device = self.club, self.mishaps.pop(), person.devices[-1]
        self.happened[kind] += 1
        if kind in ("kill", "stop"):
            club.restart(self.random.choice([1, 3 * DAY]), killed=kind == "kill")
        elif kind == "outage":
            self.outage_ends = club.clock.now + 12 * HOUR
        elif kind == "vanish":
            person.back_at = club.clock.now + self.random.choice([2, 4]) * DAY
        elif kind == "lose all":
            code, person.devices = members.restore(club.db, person.name)[1], []
            club.wait(2)
            club.connected.clear()
            self.new_device(person, code)
        else:
            club.join(device, name=person.name)
            self.use(person, device, kind)

    def use(self, person, device, kind):
        club = self.club
        if kind == "holiday":
            club.problem(device, type="holiday", days=3)  # unless they are on one
            person.back_at = club.clock.now + 3 * DAY
        elif kind == "leave tab":
            self.tab = device
            for game in club.hall(device)["games"][:1]:
                club.join(device, name=person.name, table=game["id"])
        else:
            (code,) = [each["code"] for each in club.ask(device, type="add-device")[:1]]
            new = self.new_device(person, code)
            for lost in club.page(new, "account")["devices"][:-1]:
                club.do(new, type="drop-device", number=lost["number"])
            club.connected -= set(person.devices[:-1])
            person.devices = [new]

    def visit(self, person):
        club, device = self.club, person.devices[-1]
        club.join(device, name=person.name)
        for game in club.hall(device)["games"]:
            if game["role"] != "waiting":
                self.happened[game["role"]] += 1
                club.join(device, name=person.name, table=game["id"])
                club.do(device, type="present")
                for order in club.seen(device)["club"]["orders"][-1:]:
                    club.do(
                        device,
                        type="order",
                        id=order["id"],
                        value=self.random.choice(order["values"]),
                    )
                club.play_turn(device)
        club.leave(device)

    def step(self):
        club = self.club
        if self.random.random() < 0.4:
            self.disturb(self.random.choice(self.people))
        for person in self.random.sample(self.people, len(self.people)):
            if club.clock.now >= person.back_at and self.random.random() < 0.7:
                self.visit(person)
        for device in club.connected - {self.tab}:
            club.leave(device)
        club.work()
        club.service_is_up = club.clock.now >= self.outage_ends
        resting = club.db.column("SELECT key FROM members WHERE holiday_since IS NOT NULL")
        waited = {wait for wait in self.open_waits if wait[1] not in resting}
        for person in (each for each in self.people if each.key not in resting):
            person.time += STEP * HOUR
        club.let_pass(hours=STEP)
        for wait in waited & self.open_waits if club.service_is_up else ():
            assert self.notices["Your turn", wait] == 1

    @property
    def is_over(self):
        return all(tables.stage_of(self.club.db, table) == "over" for table in self.tables)
