"""Fills a club with members and games, and measures its start, its lists, its load and its backup.

The games are copies of a few that were played at random, each with members of its own.
"""

import argparse
import os
import random
import tempfile
import time
from contextlib import closing
from pathlib import Path

from host import load
from load import LightClient, report, running_host

import core
from ai.coach.game_coach import coach_for
from core import catalog
from net.host.table import waits
from net.storage.club import backup, database, members, tables
from net.storage.club.database import Database
from net.storage.club.members import Member
from net.storage.results import post_all
from net.storage.saves.save_file import Save
from net.storage.seating.seats import Seat, Seating
from net.storage.seating.setup import TableSetup
from net.transport.keys import Identity

SEATS = 4
PAGES: dict[str, dict[str, str]] = {
    "ladder": {"game": "cities"},
    "rivals": {"game": "cities", "subject": "Member 7"},
    "past": {"subject": "Member 7"},
    "season": {},
    "running": {},
    "deals": {"game": "undermined"},
    "results": {},
}


def played(name: str, seed: int, turns: float) -> tuple[core.Game, Save]:
    """A game at the start of a turn or at its end, with its save."""
    game, chance = core.new_game(name, SEATS, seed), random.Random(seed)
    game.bring_to_table()
    game.play_over_days(True)
    save = Save.create_in_memory(Path(), "", game)
    while (seats := game.waiting()) and game.turn < turns:
        move = game.standing_move(seats[0], {})
        if move is None:
            move = chance.choice(
                coach_for(game).hint_moves(game, seats[0]) or game.choices(seats[0])
            )
        game.apply(seats[0], move)
        save.write("", game, (seats[0], move))
    return game, save


def add_game(db: Database, people: list[Member], game: core.Game, save: Save) -> None:
    seats = [Seat(name=each.name, key=each.key) for each in people]
    setup = TableSetup(game=game.name, seats=SEATS, days=7)
    seating = Seating(setup=setup, seats=seats, people=[each.key for each in people])
    waits.follow(seating, game, lambda _: 0.0, seating.people)
    if not game.waiting():
        post_all(seating, game, db.calendar())
        for index in range(SEATS):
            seating.mark_seen(index, game)
    save.write_seating(seating.model_dump_json())
    tables.write(db, seating, game, save.contents(), 0.0)


def fill(devices: list[Identity], running: int, finished: int) -> None:
    chance = random.Random(1)
    with closing(Database(database.path(), found=True)) as db:
        db.run("PRAGMA synchronous = OFF")
        everyone = [
            members.enrol(db, device.public, "terminal", f"Member {number}")
            for number, device in enumerate(devices)
        ]
        for count, turns in ((finished, float("inf")), (running, 25)):
            samples = [played(name, seed, turns) for name in catalog.GAMES for seed in range(2)]
            for number in range(count):
                game, save = samples[number % len(samples)]
                add_game(db, chance.sample(everyone, SEATS), game, save)


def timed(client: LightClient, kind: str, answer: str, **fields: object) -> float:
    start = time.perf_counter()
    client.ask(kind, answer, **fields)
    return (time.perf_counter() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=500)
    parser.add_argument("--running", type=int, default=2000)
    parser.add_argument("--finished", type=int, default=20_000)
    parser.add_argument("--seconds", type=float, default=60, help="of load, by 200 of the members")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UC_DATA_DIR"] = folder
        devices = [Identity.new() for _ in range(args.members)]
        fill(devices, args.running, args.finished)
        print(f"the database: {database.path().stat().st_size / 1e6:.0f} MB", flush=True)
        os.sync()
        start = time.perf_counter()
        with running_host("--club --pace 0", folder) as host:
            clients = [LightClient(host.address, devices[0])]
            games = clients[0].ask("join", "tables", name="Member")["club"]["games"]
            seconds = time.perf_counter() - start
            print(f"from the start to a member's {len(games)} games: {seconds:.1f} s")
            for topic, fields in PAGES.items():
                delay = timed(clients[0], "page", "page", topic=topic, **fields)
                print(f"the page {topic!r}: {delay:.0f} ms")
            clients += [LightClient(host.address, device) for device in devices[1:201]]
            for client in clients:
                client.ask("own-seats", "own-seats")  # so that it has connected
            lists = [
                timed(each, "join", "tables", name="Member", collects_results=True)
                for each in clients
            ]
            report("a member's games", lists, "lists")
            print(f"the slowest of them: {max(lists):.1f} ms")
            load(host, clients, args.seconds, think=3)
            print(f"the most memory: {host.megabytes('VmHWM'):.0f} MB", flush=True)
            start = time.perf_counter()
            backup.write(copy := Path(folder, "backup.zip"))
            print(
                f"a backup: {time.perf_counter() - start:.0f} s, {copy.stat().st_size / 1e6:.0f} MB"
            )


if __name__ == "__main__":
    main()
