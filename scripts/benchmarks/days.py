"""How many days a game of Undermined takes at a club, if its four people each look in twice a day.

They look in once between 7 and 13 o'clock and once between 17 and 23, at random and without
notices. A bot decides for whoever is there. Their standing orders are the usual ones.
"""

import argparse
import itertools
import os
import random
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import closing

import ai
from net.host.club.store import ClubStore
from net.host.table import Table, moves, seats, waits
from net.storage.club import database, lists, members
from net.storage.club.database import DAY, HOUR, Database
from net.storage.seating.setup import TableSetup

PEOPLE = 4
HOURS = ((7, 13), (17, 23))


def visits(chance: random.Random) -> Iterator[tuple[float, int]]:
    """Each as its time and its seat."""
    for day in itertools.count():
        yield from sorted(
            (day * DAY + chance.uniform(*hours) * HOUR, seat)
            for seat in range(PEOPLE)
            for hours in HOURS
        )


def play(db: Database, keys: list[str], seed: int, level: str) -> tuple[float, int, int]:
    """The days that a game takes, its turns, and the visits at which it waited for the visitor."""
    now, needed = 0.0, 0
    setup = TableSetup(game="undermined", seats=PEOPLE, seed=seed, days=3)
    table = Table.open(setup, ClubStore(db, lambda: now, lambda *_: None))
    for key in keys:
        seats.sit(table, key, key)
    bots = [ai.make_bot(level, seed * PEOPLE + seat) for seat in range(PEOPLE)]
    for now, seat in visits(random.Random(seed)):
        needed += table.id in lists.waiting_for(db, keys[seat])
        away = set(keys) - {keys[seat]}
        while (game := table.game) is not None and game.waiting():
            if due := waits.by_orders(table.seating, game, away):
                moves.play(table, due[0], table.seats[due[0]].decision, due[1], by_orders=True)
            elif seat in game.waiting():
                move = bots[seat].choose(game.sample(seat, table.move_count()), seat)
                moves.play(table, seat, table.seats[seat].decision, move)
            else:
                break
        if table.game is not None and table.over:
            return now / DAY, table.game.turn, needed
    raise AssertionError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--level", default="casual", help="how well the people play")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UC_DATA_DIR"] = folder
        with closing(Database(database.path(), found=True)) as db:
            db.run("PRAGMA synchronous = OFF")
            keys = [members.enrol(db, name, "terminal", name).key for name in "ABCD"]
            results = [play(db, keys, seed, args.level) for seed in range(args.games)]
    days, turns, needed = zip(*results, strict=True)
    longest = statistics.quantiles(days, n=10)[-1]
    print(f"days: median {statistics.median(days):.1f}, p90 {longest:.1f}, most {max(days):.1f}")
    print(f"turns: median {statistics.median(turns):.0f}")
    print(f"visits for each turn: {sum(needed) / sum(turns):.2f}")


if __name__ == "__main__":
    main()
