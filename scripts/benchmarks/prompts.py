"""Counts how often a person is asked out of turn in Undermined, against three `normal` bots.

The settings are the defaults but for the bots' pace. The `greedy` bot makes the person's moves.
"""

import os
import statistics
import tempfile
import time
from collections import Counter

import core
from ai.bots import GreedyBot
from net.child_host import ChildHost
from net.cli.arguments import Parser
from net.client.client import Client
from net.protocol import Join
from net.storage.seating.setup import TableSetup
from net.transport.host_config import HostConfig
from tui.session.live import LiveSession
from tui.storage.profile import Profile
from tui.undermined.present.orders import StandingOrders

SEATS = 4


def prompts(seed: int, topics: Counter[str]) -> list[int]:
    """From each of the person's turns to their next. The terms of a deal are one form."""
    setup = TableSetup(game="undermined", seats=SEATS, bots=["normal"] * 3, seed=seed, pace=0)
    host, bot = ChildHost(HostConfig(setup=setup)), GreedyBot(seed)
    join = Join(name="Ada", code=host.code, table=host.table, samples=True)
    session = LiveSession(Client(host.address, join, wait=30, trust=True), host, offline=True)
    session.give_orders(StandingOrders(Profile()))
    counts: dict[int, int] = {}  # by the person's turn
    while not session.update.table.over:
        time.sleep(0.002)
        session.poll()
        if session.needed() and not session.busy and session.update.sample:
            game = core.load_game(session.update.sample)
            decision = game.view(0).decision
            assert decision is not None
            if game.active == 0:
                counts[game.turn] = 0
            elif counts and decision.topic != "draft":
                counts[max(counts)] += 1
                topics[decision.topic] += 1
            session.client.play(bot.choose(game, 0))
    session.close()
    return list(counts.values())[:-1]  # the game ends in the last


def main() -> None:
    parser = Parser("prompts.py", str(__doc__))
    parser.add_argument("--games", type=int, default=20, help="how many to play")
    games, topics = parser.parse_args().games, Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UC_DATA_DIR"] = folder
        counts = [count for seed in range(games) for count in prompts(seed, topics)]
    median, mean = statistics.median(counts), statistics.fmean(counts)
    print(f"{len(counts)} times round the table: median {median:g}, mean {mean:.1f} prompts")
    print(", ".join(f"{topic} {count}" for topic, count in topics.most_common()))


if __name__ == "__main__":
    main()
