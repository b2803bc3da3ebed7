"""Players who are strong but for one habit. Each is a script that owes nothing to the coach."""

from collections.abc import Callable
from typing import Any

from ai.bots import GreedyBot, SearchBot
from ai.cities import habits as in_cities
from ai.coach.game_coach import coach_for
from ai.levels import SEARCH_LEVELS
from ai.undermined import habits as in_undermined
from core import Game, Move
from core.cities.model import moves as cities
from core.cities.model.state import State
from core.cities.model.terms import BIOMATTER, ERA_ENDS, HUNGER_POINTS, KELP, Count
from core.cities.rules import counts, turn
from core.cities.rules.era_end import production
from core.undermined.model import moves as undermined

Values = dict[Move, float]
Plant = Callable[[Any, int, Values], Move]  # from the game, the seat and the moves' values
STRONGLY = 100.0
SIMULATIONS = 150


def best(values: Values) -> Move:
    return max(values, key=values.__getitem__)


def liking(amount: Callable[[State, int], float]) -> Plant:
    """One who adds this to the worth of the position at the end of a turn."""

    def choose(game: Any, seat: int, values: Values) -> Move:
        known = game.sample(seat, 0)
        ends: dict[Move, Any] = {m: coach_for(game).outcome(known, seat, [m]) for m in values}
        return best({move: values[move] + amount(ends[move].state, seat) for move in values})

    return choose


def unconnected(state: State, seat: int) -> float:
    player = state.players[seat]
    return 8.0 * (player.cities() & ~player.connected()).bit_count()


def hungry(state: State, seat: int) -> float:
    """For each city that the next production would not feed, and against food to spare."""
    player, components = state.players[seat], state.components
    made = production.yields(components, player)
    food = sum(line.goods[good] for line in made for good in (KELP, BIOMATTER))
    food += player.stock[KELP] + player.stock[BIOMATTER] if state.round in ERA_ENDS else 0
    return 3.0 * HUNGER_POINTS * (production.cities_to_feed(player) - food)


def no_metropolis(state: State, seat: int) -> float:
    return -STRONGLY * len(state.players[seat].connected_metropolises())


def no_specials(state: State, seat: int) -> float:
    player, components = state.players[seat], state.components
    held = sum(components.cards[card].cost > 0 for card in player.hand)
    return -STRONGLY * (held + counts.count(components, player, Count.SPECIAL))


def on_the_wrong_colour(game: Any, seat: int, values: Values) -> Move:
    """In every other turn."""
    parts = {move: cities.decode(int(move)) for move in values}
    wrong = {
        move: values[move]
        for move, each in parts.items()
        if each.verb is cities.Verb.PLAY
        and turn.mismatches(game.state.components, each.card, each.slot)
    }
    return best(wrong if wrong and game.turn // game.players % 2 else values)


def verb_of(game: Game, move: Move) -> object:
    return (cities if game.name == "cities" else undermined).decode(int(move)).verb


def always(*verbs: object, worst: bool = False) -> Plant:
    def choose(game: Game, seat: int, values: Values) -> Move:
        liked = {m: -v if worst else v for m, v in values.items() if verb_of(game, m) in verbs}
        return best(liked or values)

    return choose


def never(*verbs: object) -> Plant:
    def choose(game: Game, seat: int, values: Values) -> Move:
        return best({m: v for m, v in values.items() if verb_of(game, m) not in verbs} or values)

    return choose


def hiring_everyone(game: Game, seat: int, values: Values) -> Move:
    eager = (undermined.Verb.ASK, undermined.Verb.HIRE)
    return next((m for m in game.choices(seat) if verb_of(game, m) in eager), best(values))


def refusing_help(game: Any, seat: int, values: Values) -> Move:
    return undermined.PASS if game.state.stack[-1].step == "help" else best(values)


def with_the_worst_tool(game: Game, seat: int, values: Values) -> Move:
    picking = verb_of(game, best(values)) is undermined.Verb.PICK
    return always(undermined.Verb.PICK, worst=True)(game, seat, values) if picking else best(values)


PLANTS: dict[str, dict[str, Plant]] = {
    "cities": {
        in_cities.UNCONNECTED: liking(unconnected),
        in_cities.HUNGER: liking(hungry),
        in_cities.METROPOLIS: liking(no_metropolis),
        in_cities.WRONG_COLOUR: on_the_wrong_colour,
        in_cities.STOPPING_SHORT: always(cities.Verb.DONE),
        in_cities.SPECIALS: liking(no_specials),
        in_cities.ACTION_CARDS: never(cities.Verb.USE),
        in_cities.DISCARDS: always(cities.Verb.DISCARD, worst=True),
    },
    "undermined": {
        in_undermined.OVERPAID: hiring_everyone,
        in_undermined.REFUSED: refusing_help,
        in_undermined.UNSPENT: never(undermined.Verb.BUY),
        in_undermined.PURCHASES: always(undermined.Verb.BUY, worst=True),
        in_undermined.HELD_BACK: never(undermined.Verb.PLAY),
        in_undermined.WASTED: always(undermined.Verb.PLAY, worst=True),
        in_undermined.TOOL: with_the_worst_tool,
        in_undermined.SOLD: always(undermined.Verb.SELL),
    },
}


def with_habit(name: str, habit: str, seed: int) -> Callable[[Game, int], Move]:
    """`greedy` misses too many of Undermined's combinations to be free of other habits there."""
    greedy, plant = GreedyBot(seed), PLANTS[name][habit]
    searcher = SearchBot(SEARCH_LEVELS["hard"], seed, None, SIMULATIONS, rival="")

    def choose(game: Game, seat: int) -> Move:
        if name == "cities":
            return plant(game, seat, greedy.values(game, seat))
        return plant(game, seat, {m: -regret for m, regret in searcher.analyse(game, seat).items()})

    return choose
