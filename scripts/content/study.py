"""Measures how `greedy` plays a game, for the card browser and the tables of `docs/strategy.md`.

"Taken" and "worth" are those of `balance.py`, by era. An era of Undermined is a third of the
leader's way to the target.
"""

import re
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import balance
from balance import Tally, Values

import core
from ai.bots import GreedyBot
from ai.coach import card_use
from ai.coach.card_use import CardUse, Use
from ai.coach.game_coach import coach_of
from ai.parallel import cluster, failures
from core import catalog
from core.cities.model import moves as cities
from core.cities.model.terms import POINTS, Count
from core.cities.rules import counts, turn
from core.undermined.model import moves as undermined
from core.undermined.rules import odds
from net.cli.arguments import Parser

ROOT = Path(__file__).resolve().parents[2]
GUIDE = ROOT / "docs" / "strategy.md"
FIRST_SEED = 6_000_000
PLAYERS = (2, 3, 4)  # in turn
ERAS = {"cities": ("I", "II", "III"), "undermined": ("early", "middle", "late")}
LEAST_PLAYS = 5
BEST_NAMED = 4
BOARD = {
    "connected cities": Count.CITY,
    "of them symbiotic": Count.SYMBIOTIC,
    "tunnels": Count.TUNNEL,
    "farms": Count.FARM,
    "desalination plants": Count.PLANT,
    "labs": Count.LAB,
    "upgrades": Count.UPGRADE,
    "metropolises": Count.METROPOLIS,
    "Specials": Count.SPECIAL,
}
DEEDS = {"BUY": "items bought", "SELL": "treasures sold", "SKIP": "rocks buried"}
ODDS = ("under 25%", "25% to 50%", "50% to 75%", "over 75%")

Row = Sequence[str]


def era_of(game: Any) -> int:
    if game.name == "cities":
        return int(game.state.era()) - 1
    return int(min(2, 3 * max(game.scores()) // game.state.target))


def note_cities(state: Any, values: Values, chosen: int, tally: Tally) -> None:
    for offered in values:
        if cities.decode(offered).verb in (cities.Verb.SPECIAL, cities.Verb.KEEP):
            special = balance.card_name(state, cities.decode(offered).card)
            tally["Specials", special, "taken"].append(offered == chosen)
    move = cities.decode(chosen)
    if move.verb is cities.Verb.PLAY:
        matching = turn.matches(state.components, move.card, move.slot)
        tally["play", "turns with a card on its colour", "share"].append(matching)


def note_boards(state: Any, tally: Tally) -> None:
    for player in state.players:
        for label, what in BOARD.items():
            tally["board", label, "mean"].append(counts.count(state.components, player, what))
        tally["board", "points", "mean"].append(player.stock[POINTS])


def note_undermined(state: Any, values: Values, chosen: int, tally: Tally) -> None:
    verb = undermined.decode(chosen).verb
    if verb is undermined.Verb.PICK:
        tally["play", "dollars kept after shopping", "mean"].append(state.miner().dollars)
        tally["play", "Events in hand", "mean"].append(len(state.miner().hand))
    if verb is undermined.Verb.ROLL:
        band = ODDS[min(len(ODDS) - 1, int(len(ODDS) * odds.chance(state, state.tool, 0)))]
        tally["rolls", band, "helped"].append(bool(state.helpers))
    tally["verbs", verb.name, "count"].append(1)


NOTES: dict[str, Callable[[Any, Values, int, Tally], None]] = {
    "cities": note_cities,
    "undermined": note_undermined,
}


def play(name: str, seed: int) -> list[Tally]:
    """A tally for each era."""
    game: Any = core.new_game(name, PLAYERS[seed % len(PLAYERS)], seed)
    bot = GreedyBot(seed)
    tallies: list[Tally] = [defaultdict(list) for _ in ERAS[name]]
    while seats := game.waiting():
        values: Any = bot.values(game, seats[0])
        chosen, era = max(values, key=values.__getitem__), era_of(game)
        balance.GAMES[name][0](game.state, values, chosen, tallies[era])
        NOTES[name](game.state, values, chosen, tallies[era])
        game.apply(seats[0], chosen)
        if name == "cities" and (era_of(game) != era or not game.waiting()):
            note_boards(game.state, tallies[era])
    for seat in range(game.players):
        who = "winners" if seat in game.winners() else "others"
        for source, points in (game.point_sources(seat) | {"": 0}).items():  # "" counts the seats
            tallies[-1]["sources", source, who].append(points)
    return [dict(tally) for tally in tallies]


def card_uses(name: str, tallies: list[Tally]) -> CardUse:
    """A Special counts as taken when it is picked, and any other card when it is played."""
    cards: dict[str, dict[str, Use]] = defaultdict(dict)
    for era, tally in zip(ERAS[name], tallies, strict=True):
        chances: dict[str, list[float]] = defaultdict(list)
        gains: dict[str, list[float]] = defaultdict(list)
        for (heading, thing, measure), numbers in sorted(tally.items()):
            card = thing.rpartition(": ")[2]
            if heading not in ("cards", "Specials", "items", "Events"):
                continue
            if measure == "worth":
                gains[card] += [each for each in numbers if each >= 0]
            elif heading != "cards" or not thing.startswith("$"):
                chances[card] += numbers
        for card, taken in chances.items():
            if len(taken) >= balance.LEAST_CHANCES:
                known = len(gains[card]) >= LEAST_PLAYS
                worth = round(statistics.fmean(gains[card]), 1) if known else None
                cards[card][era] = Use(taken=round(statistics.fmean(taken), 2), worth=worth)
    return CardUse(unit=coach_of(name).unit, cards=dict(sorted(cards.items())))


def by_era(tallies: list[Tally], heading: str) -> Iterator[Row]:
    for key in (key for key in tallies[-1] if key[0] == heading):
        form = ".0%" if key[2] == "share" else ".1f"
        yield [key[1], *[format(statistics.fmean(tally[key]), form) for tally in tallies]]


def sources(tally: Tally) -> Iterator[Row]:
    def mean(source: str, who: str) -> float:
        return sum(tally["sources", source, who]) / len(tally["sources", "", who])

    names = {source for heading, source, _ in tally if heading == "sources" and source}
    for source in sorted(names, key=lambda each: -mean(each, "winners")):
        yield [source, *[f"{mean(source, who):z.1f}" for who in ("winners", "others")]]


def favourites(name: str, uses: CardUse) -> Iterator[Row]:
    for era in ERAS[name]:
        known = {card: by[era].taken for card, by in uses.cards.items() if era in by}
        yield [era, ", ".join(sorted(known, key=lambda card: -known[card])[:BEST_NAMED])]


def cities_tables(tallies: list[Tally], uses: CardUse) -> Iterator[list[Row]]:
    eras = ERAS["cities"]
    yield [["after era", *eras], *by_era(tallies, "board")]
    yield [["in era", *eras], *by_era(tallies, "play")]
    yield [["points from", "winners", "others"], *sources(tallies[-1])]
    yield [["era", "the cards taken most readily"], *favourites("cities", uses)]


def undermined_tables(tallies: list[Tally], uses: CardUse) -> Iterator[list[Row]]:
    def share(tally: Tally, verb: str) -> str:
        return f"{len(tally['verbs', verb, 'count']) / len(tally['verbs', 'PICK', 'count']):.2f}"

    doing = [[label, *[share(tally, verb) for tally in tallies]] for verb, label in DEEDS.items()]
    yield [["in a turn", *ERAS["undermined"]], *doing, *by_era(tallies, "play")]
    helped = {band: [x for each in tallies for x in each["rolls", band, "helped"]] for band in ODDS}
    rows = [[band, f"{statistics.fmean(rolls):.0%}"] for band, rolls in helped.items()]
    yield [["odds alone", "rolls with help"], *rows]
    yield [["points that were", "winners", "others"], *sources(tallies[-1])]
    yield [["when", "the cards taken most readily"], *favourites("undermined", uses)]


def as_markdown(rows: list[Row]) -> str:
    head, *body = [f"| {' | '.join(row)} |\n" for row in rows]
    return "".join([head, "|" + "---|" * len(rows[0]) + "\n", *body])


def with_table(page: str, table: str) -> str:
    """In place of the one that has the same head."""
    head = re.escape(table.partition("\n")[0])
    return re.sub(rf"^{head}\n(\|.*\n)*", lambda _: table, page, flags=re.M)


def main() -> None:
    parser = Parser("study.py", str(__doc__))
    parser.add_argument("game", choices=catalog.GAMES)
    parser.add_argument("--games", type=int, default=1500)
    parser.add_argument("--ship", action="store_true", help="rewrite the figures and the tables")
    args = parser.parse_args()
    totals: list[Tally] = [defaultdict(list) for _ in ERAS[args.game]]
    with failures.reported(parser), cluster.workers(None, args.games) as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + args.games)
        for tallies in pool.map(partial(play, args.game), seeds, chunksize=5):
            for total, tally in zip(totals, tallies, strict=True):
                for key, numbers in tally.items():
                    total[key] += numbers
    uses, page = card_uses(args.game, totals), GUIDE.read_text("utf-8")
    tables = cities_tables if args.game == "cities" else undermined_tables
    for table in map(as_markdown, tables(totals, uses)):
        print(table)
        page = with_table(page, table)
    if args.ship:
        GUIDE.write_text(page, "utf-8")
        (ROOT / "ai" / args.game / card_use.FILE).write_text(uses.model_dump_json() + "\n", "utf-8")


if __name__ == "__main__":
    main()
