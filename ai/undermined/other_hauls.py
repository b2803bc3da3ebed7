"""What a roll that has succeeded might have brought, in a few samples.

Each sample alone is a fair shuffle. Together they are spread evenly from the worst haul to the
best, so their mean has far less noise than that of independent ones.
"""

from typing import Final

from ai.undermined import card_values, lookahead
from core.chance import Chance
from core.undermined.model.components import Components
from core.undermined.model.state import State
from core.undermined.rules import sampling

_FINDS_SPREAD: Final = 3  # from the top of their deck
_STEPS: Final = 1 << 20


def samples(state: State, chance: Chance, count: int) -> list[State]:
    trials = [lookahead.quiet_copy(state) for _ in range(count)]
    for trial, place in zip(trials, _spread(chance, count), strict=True):
        trial.chance = Chance(chance.bits())
        sampling.shuffle_rocks(trial)
        _choose_the_top_rock(trial, place)
    for wanted in (False, True):
        _deal_finds([trial for trial in trials if _reveals(trial) == wanted], chance)
    return trials


def _spread(chance: Chance, count: int) -> list[float]:
    """Numbers from 0 up to 1, evenly spaced and in random order."""
    offset = chance.below(_STEPS) / _STEPS
    return chance.shuffled([(each + offset) / count for each in range(count)])


def _reveals(state: State) -> bool:
    return bool(state.rocks) and state.components.rocks[state.rocks[0]].reveals > 0


def _choose_the_top_rock(state: State, place: float) -> None:
    """It changes places with one of the same hardness."""
    known, rocks, hardness = state.components.rocks, list(state.rocks), state.hardness()
    alike = sorted(
        [(known[c].reveals, known[c].dollars, c) for c in rocks if known[c].hardness == hardness]
    )
    if alike:
        chosen = rocks.index(alike[int(place * len(alike))][2])
        rocks[0], rocks[chosen] = rocks[chosen], rocks[0]
        state.rocks = tuple(rocks)


def _deal_finds(trials: list[State], chance: Chance) -> None:
    if not trials:
        return
    ranked = sorted([(_worth(trials[0].components, card), card) for card in trials[0].finds])
    spreads = [_spread(chance, len(trials)) for _ in range(min(_FINDS_SPREAD, len(ranked)))]
    for index, trial in enumerate(trials):
        rest = [card for _, card in ranked]
        top = [rest.pop(int(spread[index] * len(rest))) for spread in spreads]
        trial.finds = tuple(top + chance.shuffled(rest))


def _worth(components: Components, find: int) -> float:
    if find in components.treasures:
        return float(components.treasures[find].points)
    return -card_values.losses(components)[find]
