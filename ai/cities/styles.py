"""The ways to win that a bot can be fond of."""

from collections.abc import Callable
from typing import Final

from core.cities.model.state import Player, State
from core.cities.model.terms import FARM, LAB, TUNNEL, Count
from core.cities.rules import counts


def _farms(state: State, player: Player) -> float:
    return 0.7 * player.built[FARM].bit_count() + 0.5 * player.upgraded[FARM].bit_count()


def _tunnels(state: State, player: Player) -> float:
    return 0.6 * player.built[TUNNEL].bit_count() + 1.5 * player.network.metropolises.bit_count()


def _labs(state: State, player: Player) -> float:
    upgrades = counts.count(state.components, player, Count.UPGRADE)
    return 0.9 * player.built[LAB].bit_count() + 0.3 * upgrades


def _action_cards(state: State, player: Player) -> float:
    return 1.5 * len(player.actions) + 0.8 * len(player.used)


def _specials(state: State, player: Player) -> float:
    held = sum([state.components.cards[card].cost > 0 for card in player.hand])
    return 2.5 * counts.count(state.components, player, Count.SPECIAL) + 1.0 * held


# The points that a fond bot adds to its own estimate.
LIKINGS: Final[dict[str, Callable[[State, Player], float]]] = {
    "": lambda state, player: 0.0,
    "farms": _farms,
    "tunnels and metropolises": _tunnels,
    "labs and upgrades": _labs,
    "action cards": _action_cards,
    "the track": lambda state, player: 0.7 * player.track,
    "Specials": _specials,
}
