"""Tests a game's content with `greedy` bots: who wins, and what is taken and what it is worth.

"Taken" is the share of the decisions that offered a thing in which the bot took it. "Worth" is the
evaluator's: in Underwater Cities the points that a card adds to its slot, or that a slot adds to
the open one; in Undermined the percentage points of winning chance over the best other move.
"""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from ai.arena import wilson
from ai.bots import GreedyBot
from ai.parallel import cluster, failures
from core.cities.model import moves as cities
from core.cities.model.log import LogEntry, LogKind
from core.cities.model.state import State as CitiesState
from core.cities.model.state import Step
from core.cities.model.terms import Count
from core.cities.rules import counts
from core.cities.rules.turn import matches
from core.log import all_entries
from core.undermined.model import moves as undermined
from core.undermined.model.state import State as UnderminedState
from net.cli.arguments import Parser, chosen_game, chosen_options

WAYS = "ways to win"
PLACES = "places in the first round"
LEAST_CHANCES = 20  # a share of fewer says nothing

Values = dict[int, float]
Tally = dict[tuple[str, str, str], list[float]]  # by heading, thing and measure


def weigh_cities(state: CitiesState, values: Values, chosen: int, tally: Tally) -> None:
    components, step = state.components, state.stack[-1].step if state.stack else None
    if step is Step.ORDER and (skip := cities.encode(cities.Verb.SKIP_CARD)) in values:
        tally["cards", card_name(state, state.card), "worth"].append(values[chosen] - values[skip])
    if step is not Step.PLAY:
        return
    slots: dict[int, float] = defaultdict(lambda: -1e9)
    for move, value in values.items():
        slots[cities.decode(move).slot] = max(slots[cities.decode(move).slot], value)
    pick = cities.decode(chosen)
    for slot, value in slots.items():
        tally["slots", components.slots[slot].name, "taken"].append(slot == pick.slot)
        tally["slots", components.slots[slot].name, "worth"].append(
            value - slots[components.open_slot]
        )
    for card in {p.card for p in map(cities.decode, values) if matches(components, p.card, p.slot)}:
        taken = card == pick.card and matches(components, card, pick.slot)
        tally["cards", card_name(state, card), "taken"].append(taken)


def card_name(state: CitiesState, index: int) -> str:
    card = state.components.cards[index]
    return f"{'I' * card.era or f'${card.cost}'} {card.colour} {card.kind}: {card.name}"


def seat_in_cities(state: CitiesState, seat: int) -> list[tuple[str, str]]:
    player = state.players[seat]
    return [
        (PLACES, str(state.order.index(seat) + 1)),
        ("boards", player.board.name),
        *[
            ("metropolises", state.components.metropolises[tile].name)
            for tile in player.metropolises
        ],
    ]


def weigh_undermined(state: UnderminedState, values: Values, chosen: int, tally: Tally) -> None:
    headings = {undermined.Verb.BUY: "items", undermined.Verb.PLAY: "Events"}
    things: dict[tuple[str, str], list[int]] = defaultdict(list)
    for move in values:
        verb, card = undermined.decode(move).verb, undermined.decode(move).card
        if verb in headings:
            things[headings[verb], state.components.names[card]].append(move)
    for thing, moves in things.items():
        tally[*thing, "taken"].append(chosen in moves)
        if others := [value for move, value in values.items() if move not in moves]:
            tally[*thing, "worth"].append(100 * (max(map(values.__getitem__, moves)) - max(others)))


def seat_in_undermined(state: UnderminedState, seat: int) -> list[tuple[str, str]]:
    return [(PLACES, str(state.seats().index(seat) + 1))]


def ways_in_cities(state: CitiesState, seat: int) -> dict[str, float]:
    """How far a player went in each of the ways to win."""
    player, log = state.players[seat], all_entries(state.log)

    def count(what: Count) -> int:
        return counts.count(state.components, player, what)

    def logged(what: LogKind) -> list[LogEntry]:
        return [entry for entry in log if entry.what is what and entry.seat == seat]

    return {
        "farms": count(Count.FARM) + count(Count.UPGRADED_FARM),
        "tunnels and metropolises": count(Count.TUNNEL) + 2 * count(Count.METROPOLIS),
        "labs and upgrades": count(Count.LAB) + count(Count.UPGRADE) / 2,
        "action cards": len(logged(LogKind.USE)),
        "the track": sum(entry.details[0] for entry in logged(LogKind.ADVANCE)),
        "Specials": count(Count.SPECIAL),
    }


GAMES: dict[str, tuple[Callable[..., None], Callable[..., list[tuple[str, str]]]]] = {
    "cities": (weigh_cities, seat_in_cities),
    "undermined": (weigh_undermined, seat_in_undermined),
}


def play(args: argparse.Namespace, seed: int) -> Tally:
    pack = args.pack and args.pack.source
    game: Any = chosen_game(args).deal(args.players, seed, chosen_options(args), pack)
    (analyse, dealt), bot = GAMES[args.game], GreedyBot(seed)
    tally: Tally = defaultdict(list)
    starts = [dealt(game.state, seat) for seat in range(game.players)]
    while seats := game.waiting():
        values = bot.values(game, seats[0])
        chosen = max(values, key=values.__getitem__)
        analyse(game.state, values, chosen, tally)
        game.apply(seats[0], chosen)
    winners, scores = game.winners(), game.scores()
    for seat, things in enumerate(starts):
        for thing in things:
            tally[*thing, "wins"].append((seat in winners) / (len(winners) or 1))
            tally[*thing, "score"].append(scores[seat])
        if args.game == "cities":
            tally[WAYS, "", "won"].append((seat in winners) / (len(winners) or 1))
            for way, progress in ways_in_cities(game.state, seat).items():
                tally[WAYS, way, "progress"].append(progress)
    return dict(tally)


def sort_into_ways(total: Tally) -> None:
    """Give each player the way in which they lie the most standard deviations above the mean."""
    won = total.pop((WAYS, "", "won"), [])
    standings = {}
    for key in [key for key in total if key[0] == WAYS]:
        progress = total.pop(key)
        mean, spread = statistics.fmean(progress), statistics.pstdev(progress) or 1.0
        standings[key[1]] = [(each - mean) / spread for each in progress]
    for player, win in enumerate(won):
        way = max(standings, key=lambda way: standings[way][player])
        total[WAYS, way, "wins"].append(win)
        for other in standings if win else ():
            total[WAYS, other, "share"].append(other == way)


def spell(measure: str, numbers: list[float]) -> str:
    mean = statistics.fmean(numbers)
    if measure == "wins":
        return "wins {:.1%} ({:.1%} to {:.1%})".format(mean, *wilson(sum(numbers), len(numbers)))
    if measure == "share":
        return f"{mean:4.0%} of all wins"
    return (
        f"taken {mean:6.1%} of {len(numbers):<6}" if measure == "taken" else f"{measure} {mean:.2f}"
    )


def print_everything(total: Tally) -> None:
    lines: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for (heading, thing, measure), numbers in sorted(total.items()):
        lines[heading][thing].append(spell(measure, numbers))
    for heading, things in lines.items():
        print(f"\n{heading}")
        for thing, measures in things.items():
            print(f"  {thing:44}", "  ".join(measures))


def print_ranges(total: Tally) -> None:
    shares: dict[tuple[str, str], list[float]] = defaultdict(list)
    for (heading, _, measure), numbers in sorted(total.items()):
        if measure in ("wins", "taken") and len(numbers) >= LEAST_CHANCES:
            shares[heading, measure].append(statistics.fmean(numbers))
    for (heading, measure), found in shares.items():
        each = ", ".join(f"{share:.1%}" for share in found)
        text = each if heading == PLACES else f"{min(found):.0%} to {max(found):.0%}"
        print(f"{heading}: {measure} {text}")


def main() -> None:
    parser = Parser("balance.py", str(__doc__))
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--brief", action="store_true", help="only the range under each heading")
    parser.add_variant_arguments()
    args = parser.parse_args()
    total: Tally = defaultdict(list)
    with failures.reported(parser), cluster.workers(None, args.games) as pool:
        for tally in pool.map(partial(play, args), range(args.games), chunksize=5):
            for key, numbers in tally.items():
                total[key] += numbers
    sort_into_ways(total)
    if args.brief:
        print_ranges(total)
    else:
        print_everything(total)


if __name__ == "__main__":
    main()
