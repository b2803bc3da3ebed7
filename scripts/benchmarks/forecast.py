"""How far the forecast of the final points is from the truth, beside "if it ended now".

Both are noted as each turn begins, in fresh games among `greedy` bots. The errors are root mean
squares, in points.
"""

import math
from collections import Counter, defaultdict
from functools import partial
from typing import Any

import ai
import core
from ai.coach.game_coach import coach_for
from ai.parallel import cluster, failures
from core import catalog
from net.cli.arguments import Parser

PLAYERS = {"cities": 2, "undermined": 4}
TOTAL = "All together"

Errors = dict[str, list[tuple[float, float]]]  # by source: of the forecast, and of the plain count


def if_it_ended_now(game: Any, seat: int) -> Counter[str]:
    if game.name != "cities":
        return Counter(game.point_sources(seat))
    points: Counter[str] = Counter()
    for row in game.view(None).score_sheet:
        points["Production" if row.label == "One more production" else row.label] += row.points[
            seat
        ]
    return points


def play(name: str, seed: int) -> Errors:
    game, bot = core.new_game(name, PLAYERS[name], seed), ai.make_bot("greedy", seed)
    noted, turn = [], 0
    while seats := game.waiting():
        if game.turn > turn:
            forecast, turn = coach_for(game).forecast(game)[seats[0]], game.turn
            noted.append((seats[0], forecast, if_it_ended_now(game, seats[0])))
        game.apply(seats[0], bot.choose(game, seats[0]))
    errors: Errors = defaultdict(list)
    for seat, forecast, plain in noted:
        final = Counter(game.point_sources(seat))
        for row, points in forecast.items():
            errors[row].append((points - final[row], plain[row] - final[row]))
        errors[TOTAL].append(
            (sum(forecast.values()) - final.total(), plain.total() - final.total())
        )
    return errors


def main() -> None:
    parser = Parser("forecast.py", str(__doc__))
    parser.add_argument("game", choices=catalog.GAMES)
    parser.add_argument("--games", type=int, default=100)
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be above 0")
    errors: Errors = defaultdict(list)
    with failures.reported(parser), cluster.workers(None, args.games) as pool:
        for found in pool.map(partial(play, args.game), range(args.games)):
            for row, pairs in found.items():
                errors[row] += pairs
    print(f"{'':20} {'forecast':>8} {'if it ended now':>16}")
    for row, pairs in errors.items():
        forecast, plain = (
            math.hypot(*each) / math.sqrt(len(each)) for each in zip(*pairs, strict=True)
        )
        if plain:
            print(f"{row:20} {forecast:8.2f} {plain:16.2f}")


if __name__ == "__main__":
    main()
