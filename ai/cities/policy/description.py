"""The features of a move, and their weighted sum.

The policy network is asked once for a turn. It answers with a weight for each of these features, so
scoring a move takes only a few multiplications.
"""

from typing import Final

from mypy_extensions import mypyc_attr

from ai.cities.features.profiles import ABILITIES, COLOURS, GROUPS, KINDS, Profile
from ai.cities.worth.effect_values import EFFECT_FEATURES
from core.cities.model.board import CITY_NAMES, METROPOLIS_NAMES
from core.cities.model.moves import Verb
from core.cities.model.terms import BUILDINGS, PIECES, POINTS, Goods

_LARGEST_AMOUNT: Final = 8.0  # of one feature; the policy has hardly seen more
_sizes: Final[list[int]] = []


def _block(size: int) -> int:
    """The place of the first of so many new features."""
    _sizes.append(size)
    return sum(_sizes) - size


# Where a block is not by good, piece, kind or colour, the function that fills it names its parts.
VERB: Final = _block(len(Verb))
GOODS: Final = _block(POINTS + 3)  # got or paid; then cards and steps
SCARCE_GOODS: Final = _block(POINTS)  # the first of a good that is got, or the last that is paid
SHORTAGE: Final = _block(2)
SLOT: Final = _block(EFFECT_FEATURES)
SLOT_COLOUR: Final = _block(len(COLOURS) + 1)
SLOT_EXTRAS: Final = _block(6)
# A card that is played for its effect.
PLAYED_KIND: Final = _block(len(KINDS))
PLAYED_MERIT: Final = _block(len(KINDS))
PLAYED_INSTANT: Final = _block(EFFECT_FEATURES)
PLAYED_ACTION: Final = _block(EFFECT_FEATURES)
PLAYED_ABILITY: Final = _block(ABILITIES)
PLAYED_EXTRAS: Final = _block(10)
INTERPLAY: Final = _block(8)
# A card that is taken into the hand or, with the opposite sign, leaves it.
HELD_KIND: Final = _block(len(KINDS))
HELD_MERIT: Final = _block(len(KINDS))
HELD_COLOUR: Final = _block(len(COLOURS) + 1)
HELD_EFFECT: Final = _block(EFFECT_FEATURES)
HELD_GROUP: Final = _block(GROUPS)
HELD_TRADE: Final = _block(POINTS)
HELD_EXTRAS: Final = _block(8)
FIRST_KIND: Final = _block(len(KINDS))  # of a card that goes before the slot
FIRST_EXTRAS: Final = _block(10)
USED_EFFECT: Final = _block(EFFECT_FEATURES)
USED_EXTRAS: Final = _block(6)
BUILT: Final = _block(len(PIECES))
BUILT_FREE: Final = _block(len(PIECES))
FACTOR: Final = _block(len(PIECES))
SITE_EXTRAS: Final = _block(2)
CITY_SITE: Final = _block(len(CITY_NAMES))
CITY_EXTRAS: Final = _block(6)
TO_METROPOLIS: Final = _block(3 * len(METROPOLIS_NAMES))
TUNNEL_EXTRAS: Final = _block(8)
BUILDING_EXTRAS: Final = _block(9)
BUILDING_BESIDE: Final = _block(2 * len(BUILDINGS))
UPGRADED: Final = _block(len(PIECES))
UPGRADED_PAIR: Final = _block(2 * len(BUILDINGS))
UPGRADE_EXTRAS: Final = _block(4)
MOVE_FEATURES: Final = sum(_sizes)


@mypyc_attr(acyclic=True)
class Description:
    """Adds up one move's logit. For training it also lists the features."""

    def __init__(self, weights: list[float]) -> None:
        self._weights = weights
        self.logit = 0.0
        self.features: list[tuple[int, float]] | None = None

    def add(self, place: int, amount: float = 1.0) -> None:
        if amount:
            amount = max(-_LARGEST_AMOUNT, min(amount, _LARGEST_AMOUNT))
            self.logit += self._weights[place] * amount
            if self.features is not None:
                self.features.append((place, amount))

    def flag(self, place: int, holds: bool) -> None:
        if holds:
            self.add(place)

    def add_worth(self, place: int, points: float) -> None:
        self.add(place, points / 2)

    def add_profile(self, block: int, profile: Profile, sign: float = 1.0) -> None:
        for index, place in enumerate(profile.places):
            self.add(block + place, sign * profile.quarters[index] / 4)

    def add_goods(self, amounts: Goods, times: int = 1) -> None:
        for good, amount in enumerate(amounts):
            if amount:
                self.add(GOODS + good, float(amount * times))

    def take(self) -> float:
        """The logit so far. It then starts again from 0."""
        logit, self.logit = self.logit, 0.0
        return logit
