"""Loads one host on loopback with people who move at random, and measures delay and memory.

Half of the tables play each game, four clients to a table, and at one more `hard` bots think all
the while. Then many short games are played to their end. Memory is read from /proc.
"""

import argparse
import gc
import sys
import tempfile

from load import (
    LightClient,
    RunningHost,
    delays,
    keep_bots_thinking,
    report,
    running_host,
    seat_everyone,
)

from core import catalog


def in_the_hall(host: RunningHost, name: str) -> LightClient:
    client = LightClient(host.address)
    client.send("join", name=name)
    client.ask("leave", "tables", to_hall=True)
    return client


def load(host: RunningHost, clients: list[LightClient], seconds: float, think: float) -> None:
    """The clients are in the hall. The last one has the bots' table."""
    *people, with_bots = clients
    seat_everyone(people, list(catalog.GAMES))
    keep_bots_thinking(with_bots)
    gc.disable()  # its pauses would count as the host's
    report(f"{len(people)} clients", delays(clients, seconds, think))
    gc.enable()
    print(f"host memory under load: {host.megabytes():.0f} MB", flush=True)


def finish_games(host: RunningHost, games: int, first: int) -> None:
    for number in range(first, first + games):
        client = in_the_hall(host, f"Solo {number}")
        client.ask("open", "update", game="cities", seats=1)
        while (decision := client.update["decision"]) is not None:
            client.move()
            while client.update["decision"] == decision:
                client.take(client.socket.recv())
        client.send("leave")
        client.socket.close(linger=200)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--think", type=float, default=3, help="mean seconds for a decision")
    parser.add_argument("--games", type=int, default=10, help="to finish; then ten times as many")
    parser.add_argument("--python", default=sys.executable, help="whose Undercities is the host")
    parser.add_argument("--club", action="store_true", help="the host is a new club's")
    args = parser.parse_args()
    arguments = "--pace 0 --club" if args.club else "--pace 0"
    with (
        tempfile.TemporaryDirectory() as folder,
        running_host(arguments, folder, args.python) as host,
    ):
        clients = [in_the_hall(host, f"Load {number}") for number in range(4 * args.tables + 1)]
        load(host, clients, args.seconds, args.think)
        for client in clients:
            client.send("leave", for_good=True)
        for done, more in ((0, args.games), (args.games, args.games * 9)) if args.games else ():
            finish_games(host, more, done)
            print(f"after {done + more} finished games: {host.megabytes():.0f} MB", flush=True)


if __name__ == "__main__":
    main()
