"""Plays a game's named rivals against each other, and prints what each does in a game."""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from balance import ways_in_cities

import ai
import core
from ai.margins import margin
from ai.parallel import cluster, failures
from ai.rivals import cast
from ai.training.trainer import final_chances
from ai.undermined.deals import memory
from ai.undermined.styles import PLAIN
from core.chance import Chance
from core.log import all_entries
from core.seats import NOBODY
from core.undermined.model.log import LogEntry, LogKind
from core.undermined.model.state import State
from core.undermined.model.terms import ItemKind
from net.cli.arguments import Parser

PLAYERS = 4

Deeds = dict[str, float]


def deeds_in_undermined(state: State, seat: int) -> Deeds:
    log, items = all_entries(state.log), state.components.items

    def own(what: LogKind) -> list[LogEntry]:
        return [entry for entry in log if entry.what is what and entry.seat == seat]

    bought = [entry.details for entry in own(LogKind.BUY)]
    offers = [entry.deal for entry in own(LogKind.OFFER) if entry.deal]
    prices = [deal.dollars for deal in offers if deal.dollars]
    return {
        **({"price asked for help": statistics.fmean(prices)} if prices else {}),
        "dollars spent": sum(dollars for _, dollars in bought),
        "explosives bought": sum(items[card].kind is ItemKind.EXPLOSIVE for card, _ in bought),
        "help offered for nothing": sum(not (d.dollars or d.promises) for d in offers),
        "help refused": len(own(LogKind.REFUSE)),
        "help refused to an attacker": refusals_to_attackers(state, seat),
        "promises kept": len(own(LogKind.KEPT)),
        "promises broken": len(own(LogKind.BROKE)),
        "proposals and counters made": len(own(LogKind.PROPOSE)),
        "proposals received": memory.recall(state, seat, PLAIN).proposals[seat],
    }


def refusals_to_attackers(state: State, seat: int) -> int:
    attackers: set[int] = set()
    miner, refusals = NOBODY, 0
    for entry in all_entries(state.log):
        if entry.what is LogKind.TURN:
            miner = entry.details[0]
        elif entry.seat == seat:
            refusals += entry.what is LogKind.REFUSE and miner in attackers
        elif memory.kindness_to(state, entry, seat, miner) < 0:
            attackers.add(entry.seat)
    return refusals


DEEDS: dict[str, Callable[[Any, int], Deeds]] = {
    "cities": ways_in_cities,
    "undermined": deeds_in_undermined,
}


def play(args: argparse.Namespace, seed: int) -> dict[str, Deeds]:
    game: Any = core.new_game(args.game, PLAYERS, seed)
    chance, everyone = Chance(seed), cast.names(args.game)
    names = [everyone[place] for place in chance.shuffled(tuple(range(len(everyone))))[:PLAYERS]]
    bots = [ai.make_bot(args.level, chance.bits(), rival=name) for name in names]
    while seats := game.waiting():
        game.apply(seats[0], bots[seats[0]].choose(game, seats[0]))
    wins = final_chances(game)
    return {
        name: {"wins": wins[seat], **DEEDS[args.game](game.state, seat)}
        for seat, name in enumerate(names)
    }


def spell(numbers: list[float]) -> str:
    """The mean, with its 95% interval."""
    if len(numbers) < 2:
        return "too few"
    return f"{statistics.fmean(numbers):.2f} ±{margin(numbers):.2f}"


def main() -> None:
    parser = Parser("rivals.py", str(__doc__))
    parser.add_argument("game", choices=DEEDS)
    parser.add_argument("--level", choices=ai.LEVELS, default="normal")
    parser.add_argument("--games", type=int, default=200, help="each has four of the cast")
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to play on")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be above 0")
    table: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with failures.reported(parser), cluster.workers(args.cluster, args.games) as workers:
        for result in workers.map(partial(play, args), range(args.games)):
            for name, deeds in result.items():
                for deed, number in deeds.items():
                    table[deed][name].append(number)
    names = cast.names(args.game)
    print(" " * 28, *[f"{name:>12}" for name in names])
    for deed, by_name in table.items():
        print(f"{deed:28}", *[f"{spell(by_name[name]):>12}" for name in names])


if __name__ == "__main__":
    main()
