"""A host with a transport and a clock in the test's hands: no socket, no thread and no sleep."""

import json
from concurrent.futures import Future
from random import Random

import core
from ai.coach.game_coach import coach_for
from ai.coach.hints import Hint
from ai.parallel.workers import BotJob
from net.host.code_check import JoinCodeCheck
from net.host.loop import Host
from net.host.registry import TableRegistry
from net.host.table import moves as table_moves
from net.storage.paths import private_dir
from net.transport.address import LOOPBACK, Address
from net.transport.interface import Incoming
from tests.net.hosting import CODE


class FakeClock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


class MemoryTransport:
    address, public_key = Address(LOOPBACK), "the host's key"

    def __init__(self):
        self.waiting, self.sent = [], {}

    def receive(self, wait_ms):
        while self.waiting:
            yield self.waiting.pop(0)

    def send(self, route, frame):
        self.sent.setdefault(route.decode(), []).append(json.loads(frame))

    def close(self):
        pass


class InstantWorkers:
    """Every bot moves at random, at once and in this process."""

    idle = True

    def __init__(self):
        self.random = Random(0)

    def think(self, bot, sample, seat, spread):
        part = Future()
        part.set_result(({self.choose(core.load_game(sample), seat, bot): 0}, bot))
        return BotJob([part])

    def choose(self, game, seat, bot):
        return any_move(game, seat, self.random)

    def advise(self, sample, seat, final, challenge):
        """The choices in their own order."""
        game, advice = core.load_game(sample), Future()
        moves = game.choices(seat)
        advice.set_result(
            [Hint(move=m, text=game.describe_marked(seat, m), verdict="good") for m in moves]
        )
        return advice

    def judge(self, sample, seat, move, challenge):
        judgement = Future()
        judgement.set_result(None)
        return judgement

    def close(self):
        pass


def any_move(game, seat, random):
    """A random move of those that bring the game on."""
    return random.choice(coach_for(game).hint_moves(game, seat) or game.choices(seat))


class MemoryHost:
    """Clients go by a name, which is also their key."""

    def __init__(self, setup):
        self.clock, self.transport, self.setup = FakeClock(), MemoryTransport(), setup
        self.connected = set()
        self._start()
        self.table = self.registry.open(setup)

    def _start(self):
        self.registry = TableRegistry(self.setup, private_dir("saves", "hosted"), self.clock)
        code_check = JoinCodeCheck(CODE, True)
        self.workers = InstantWorkers()
        self.host = Host(self.registry, self.transport, code_check, self.clock, self.workers)

    def restart(self, down_for=0, killed=True):
        """Kill or stop the host, and start it again with its saves and an empty lobby."""
        if not killed:
            self.host.close()
        for table in self.registry.tables.values():
            table.close(for_good=False)  # as the system does for a process that dies
        self.clock.now += down_for
        self.connected.clear()
        self._start()
        self.registry.resume_all()
        self.table = self.registry.tables.get(self.table.id, self.table)
        self.registry.open(self.setup)

    def post(self, client, /, **fields):
        frame = json.dumps({"v": 1} | fields).encode()
        self.transport.waiting.append(Incoming(client.encode(), client, LOOPBACK, [frame]))

    def ask(self, client, /, **fields):
        """Send a request, and return all that its sender gets."""
        before = len(self.transport.sent.setdefault(client, []))
        self.post(client, **fields)
        self.host.step()
        self.host.step()  # the second sends the others their updates
        return self.transport.sent[client][before:]

    def settle(self):
        """Step until the bots have moved and everyone has been told, while no time passes."""
        idle = 0
        while idle < 4:
            before = self._progress()
            self.host.step()
            idle = idle + 1 if self._progress() == before else 0

    def _progress(self):
        games = [table.game for table in self.registry.tables.values()]
        return games, sum(map(len, self.transport.sent.values()))

    def problem(self, client, /, **fields):
        """The problem that a request is refused with, if it is."""
        errors = [reply for reply in self.ask(client, **fields) if reply["type"] == "error"]
        return errors[0]["problem"] if errors else None

    def do(self, client, /, **fields):
        assert self.problem(client, **fields) is None

    def join(self, *names, **fields):
        for name in names:
            self.do(name, **{"type": "join", "name": name} | fields)
            self.connected.add(name)

    def leave(self, name, **fields):
        self.do(name, type="leave", **fields)
        self.connected.discard(name)

    def wait(self, seconds):
        """Let time pass, while the connected clients ping."""
        end = self.clock.now + seconds
        while self.clock.now < end:
            self.clock.now = min(end, self.clock.now + 2)
            for client in sorted(self.connected):
                self.post(client, type="ping")
            self.host.step()
            self.host.step()

    def seen(self, client):
        """The last table or hall that a client was sent."""
        replies = reversed(self.transport.sent[client])
        return next(reply for reply in replies if reply["type"] in ("update", "tables"))

    def log(self, client):
        """The client's log, put together from its updates."""
        lines = []
        for reply in self.transport.sent[client]:
            if reply["type"] == "update":
                lines[reply["log_start"] :] = reply["log"]
        return lines

    def move(self, client, title="", **fields):
        """Make the client's first move whose title begins so."""
        update = self.seen(client)
        choices = update["view"]["decision"]["choices"]
        move = next(choice["move"] for choice in choices if choice["title"].startswith(title))
        self.do(client, type="move", decision=update["decision"], move=move, **fields)

    def skip_to_the_last_move(self):
        """Play for every seat at `table`, with one write. Returns the last seat and move."""
        game, random, moves = self.table.game.copy(log=False), Random(1), []
        while seats := game.waiting():
            moves.append((seats[0], any_move(game, seats[0], random)))
            game.apply(*moves[-1])
        game = self.table.game.copy()
        for seat, move in moves[:-1]:
            game.apply(seat, move)
        with self.table.changing(game):
            self.registry.changed.add(self.table)
        return moves[-1]

    def play_out(self):
        seat, move = self.skip_to_the_last_move()
        table_moves.play(self.table, seat, self.table.owed(seat), move)
        self.wait(1)

    def close(self):
        self.host.close()
