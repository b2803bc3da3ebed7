"""What a promise is worth: whether it will be kept, can be paid, and falls due in time."""

from typing import Final

from ai.undermined.viewpoint import Viewpoint
from core.undermined.model.state import State
from core.undermined.model.terms import WAGE, Pledge, Promise

USUAL_HELP_PRICE: Final = 2
_FAVOUR: Final = 1.5  # dollars, for a promise of help or of an Event
_LARGEST_CREDIT: Final = 4  # dollars, and one more for each promise kept
_UNSURE_TO_KEEP: Final = 8.0  # the cost of promising an Event, which may be gone when it is due


def trust(state: State, view: Viewpoint, seat: int) -> float:
    """How likely the seat is to keep its next promise. A broken one is never forgotten."""
    player = state.players[seat]
    return 0.0 if player.broken else min(0.9, view.style.credulity + 0.15 * player.kept)


def ability(state: State, promise: Promise) -> float:
    """How likely the promiser is to have the means, by what everyone can see."""
    player = state.players[promise.by]
    if promise.what is Pledge.SHARE:
        means = player.dollars + WAGE + state.treasure_value(promise.by)
        return 1.0 if means >= promise.dollars else 0.3
    if promise.what is Pledge.HELP:
        return 1.0
    events = state.components.events.values()
    helpful = sum([event.helps_a_roll for event in events]) / max(1, len(events))
    return min(1.0, helpful * len(player.hand))


def face_value(promise: Promise) -> float:
    return float(promise.dollars) if promise.what is Pledge.SHARE else _FAVOUR


def believed(state: State, view: Viewpoint, promise: Promise) -> float:
    """In dollars. Only a player's oldest open promise counts, so that a cheat can't get far."""
    owed = face_value(promise)
    in_time = min(1.0, view.turns / 3)
    if promise.by == view.seat:
        owed = _UNSURE_TO_KEEP if promise.what is Pledge.EVENT else owed
        return owed * (1 - view.style.treachery)
    if next((each for each in state.promises if each.by == promise.by), promise) != promise:
        return 0.0
    most = float(_LARGEST_CREDIT + state.players[promise.by].kept)
    return min(owed, most) * trust(state, view, promise.by) * ability(state, promise) * in_time


def keeps_its_word(state: State, view: Viewpoint) -> bool:
    """The same at each time of asking within a turn."""
    whim = (state.turn * 47 + state.players[view.seat].dollars * 13) % 100
    return whim >= 100 * view.style.treachery


def least_price_of_help(state: State) -> int:
    """What the bots ask of this miner at least. Each broken promise raises it for good."""
    return USUAL_HELP_PRICE + state.miner().broken if state.miner().broken else 0
