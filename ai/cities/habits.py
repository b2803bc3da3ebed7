"""What sort of error a worse move is, and what a player's productions show to have gone wrong."""

import math
from typing import Final

from ai.cities.worth.prices import price
from core.cities.model.board import BROWN, Connections
from core.cities.model.components import Components
from core.cities.model.log import LogKind
from core.cities.model.moves import Verb, decode
from core.cities.model.state import Player, State
from core.cities.model.terms import ERA_ENDS, HUNGER_POINTS, POINTS, Phase, Source
from core.cities.rules import counts, turn
from core.cities.rules.era_end import production, scoring
from core.log import all_entries
from core.text import marks
from core.text.english import number

UNCONNECTED: Final = "Unconnected cities"
HUNGER: Final = "Hunger"
METROPOLIS: Final = "A missed metropolis"
WRONG_COLOUR: Final = "Cards on the wrong colour"
STOPPING_SHORT: Final = "Effects left unused"
SPECIALS: Final = "Specials passed up"
ACTION_CARDS: Final = "Action cards left unused"
DISCARDS: Final = "Poor discards"
ADVICE: Final = {
    UNCONNECTED: "A city and its buildings make nothing until a tunnel reaches them.",
    HUNGER: "In an era's last round, count a kelp for each connected city.",
    METROPOLIS: "Grow towards the brown one, and keep two tunnels for it.",
    WRONG_COLOUR: "A card on its own colour is a second action. Choose the two together.",
    STOPPING_SHORT: "Save up for a slot or a card, so that you can do all that it offers.",
    SPECIALS: "Take one that suits your board while it is still there.",
    ACTION_CARDS: "Each can be used once an era, and a use that you miss is gone.",
    DISCARDS: "Keep what you can play soon, and what yields for longest.",
}
# The themes of the errors that belong to no habit. Hunger is counted only where it came about.
_FEEDING: Final = "Feeding the cities"
_WHICH_SPECIAL: Final = "Which Special"
_OTHER_THEMES: Final = {  # by the verb of the better move
    Verb.PLAY: "Card and slot",
    Verb.CLONE: "Card and slot",
    Verb.BUILD: "What to build",
    Verb.UPGRADE: "What to upgrade",
    Verb.SPECIAL: _WHICH_SPECIAL,
    Verb.KEEP: _WHICH_SPECIAL,
    Verb.DIG: _WHICH_SPECIAL,
    Verb.USE: "Which action card",
}
_ANY_OTHER: Final = "Making the most of a turn"
_CITIES: Final = ("city", "cities")

Lapse = tuple[str, float, str]  # a habit, its cost in points, and a marked sentence


def theme(
    start: State,
    seat: int,
    moves: tuple[int, int],
    ends: tuple[State, State],
    gains: dict[str, float],
    costs: dict[int, float],
) -> tuple[str, str]:
    """Each pair has the worse first. An end of a turn has the log of just that turn."""
    (end, best), move, instead = ends, decode(moves[0]), decode(moves[1])
    own, ideal, half = end.players[seat], best.players[seat], math.fsum(gains.values()) / 2
    by_board, by_special = gains.get("board", 0.0), gains.get("Specials", 0.0)
    if move.verb is Verb.DISCARD:
        return DISCARDS, ""
    if by_special >= max(half, by_board) and _took_a_special(best):
        taken = [card for card in ideal.hand if card in start.face_up + start.specials[:1]]
        return _WHICH_SPECIAL if _took_a_special(end) else SPECIALS, _key(taken)
    linked = [x for x in ideal.connected_metropolises() if x not in own.connected_metropolises()]
    if linked and by_board >= half:
        return METROPOLIS, _key(linked)
    hungry = _hungry(start, own) - _hungry(start, ideal) if start.round in ERA_ENDS else 0
    if hungry * HUNGER_POINTS >= half:
        return _FEEDING, ""
    if (cities := ideal.connected() & own.cities() & ~own.connected()) and by_board >= half:
        return UNCONNECTED, _key([cities])
    if _wastes_its_card(start, moves[0]) and _worth_of_the_colour(start, moves[1], costs) >= half:
        return WRONG_COLOUR, ""
    unused = [card for card in ideal.used if card not in own.used]
    is_gone = instead.verb is Verb.USE or start.round in ERA_ENDS
    if is_gone and unused and not _logged(end, LogKind.USE):
        return ACTION_CARDS, _key([start.era(), *unused])
    if move.verb in (Verb.DONE, Verb.SKIP_CARD):
        return STOPPING_SHORT, ""
    return _OTHER_THEMES.get(instead.verb, _ANY_OTHER), ""


def _key(numbers: list[int]) -> str:
    return " ".join([str(each) for each in numbers])


def _wastes_its_card(state: State, number: int) -> bool:
    move = decode(number)
    is_a_turn = move.verb in (Verb.PLAY, Verb.CLONE)
    return is_a_turn and turn.mismatches(state.components, move.card, move.slot)


def _worth_of_the_colour(state: State, best: int, costs: dict[int, float]) -> float:
    """What the best move would lose with a card of another colour, if the hand has one."""
    slot = decode(best).slot
    if not turn.matches(state.components, decode(best).card, slot):
        return 0.0
    wasting = [
        move for move in costs if decode(move).slot == slot and _wastes_its_card(state, move)
    ]
    return min([costs[move] for move in wasting] or [math.inf])


def _logged(state: State, what: LogKind) -> bool:
    return any(entry.what is what for entry in all_entries(state.log))


def _took_a_special(state: State) -> bool:
    return _logged(state, LogKind.SPECIAL) or _logged(state, LogKind.DIG)


def _unconnected(player: Player) -> int:
    return (player.cities() & ~player.connected()).bit_count()


def _hungry(state: State, player: Player) -> int:
    lines = production.forecast(state.components, player)
    return sum([line.things for line in lines if line.cause.source is Source.HUNGER])


def lapses(after: State, seat: int, era: int) -> list[Lapse]:
    """Of one production. `after` is the first position that follows it, with its log."""
    found = _hunger(after, seat, era) + _unconnected_cities(after, seat, era)
    return found + (_missed_metropolis(after, seat) if after.phase is Phase.OVER else [])


def _hunger(state: State, seat: int, era: int) -> list[Lapse]:
    current = 0
    for entry in all_entries(state.log):
        current = entry.details[0] if entry.what is LogKind.PRODUCTION else current
        if current == era and entry.seat == seat and entry.cause.source is Source.HUNGER:
            cities, lost = number(entry.details[0], _CITIES), -entry.goods[POINTS]
            return [(HUNGER, float(lost), f"{cities} went hungry: {marks.points(lost)} lost.")]
    return []


def _unconnected_cities(state: State, seat: int, era: int) -> list[Lapse]:
    player = state.players[seat]
    if not _unconnected(player):
        return []
    linked, network = player.copy(), player.network
    reached = network.reached | player.cities()
    linked.network = Connections(reached, network.frontier, network.metropolises)
    cost = _income(state.components, linked, era) - _income(state.components, player, era)
    cities, points = number(_unconnected(player), _CITIES), marks.points(round(cost))
    return [(UNCONNECTED, cost, f"{cities} had no tunnel: about {points} not made.")]


def _income(components: Components, player: Player, era: int) -> float:
    """Of that era's production, less the food, and with the final scoring if that follows."""
    lines = production.yields(components, player)
    lines += production.feeding(player, [production.cities_to_feed(player)] * (POINTS + 1))
    if era == len(ERA_ENDS):
        lines += scoring.city_lines(player) + scoring.tile_and_card_lines(components, player)
    total = 0.0
    for line in lines:
        total += price(line.goods, era)
    return total


def _missed_metropolis(state: State, seat: int) -> list[Lapse]:
    player = state.players[seat]
    tile, linked, network = (
        state.components.metropolises[player.metropolises[BROWN]],
        player.copy(),
        player.network,
    )
    if tile.scoring is None or network.metropolises >> BROWN & 1:
        return []
    linked.network = Connections(
        network.reached, network.frontier, network.metropolises | 1 << BROWN
    )
    points = counts.payout(state.components, linked, tile.scoring)[POINTS]
    text = f"{tile.name} was never connected. It would have scored {marks.points(points)}."
    return [(METROPOLIS, float(points), text)]
