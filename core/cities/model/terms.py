"""The game's vocabulary and fixed numbers. Saves store the enums' values: never change one."""

from enum import IntEnum, StrEnum
from typing import Final, NamedTuple


class Good(IntEnum):
    """The five resources, and points. Each is an index into a player's stock or `Goods`."""

    CREDITS = 0
    KELP = 1
    STEELPLAST = 2
    SCIENCE = 3
    BIOMATTER = 4
    POINTS = 5


# The same as plain constants, so that the compiler can fold them.
CREDITS: Final = 0
KELP: Final = 1
STEELPLAST: Final = 2
SCIENCE: Final = 3
BIOMATTER: Final = 4
POINTS: Final = 5

Goods = tuple[int, ...]


def goods(
    credits: int = 0,
    kelp: int = 0,
    steelplast: int = 0,
    science: int = 0,
    biomatter: int = 0,
    points: int = 0,
) -> Goods:
    return (credits, kelp, steelplast, science, biomatter, points)


def times(amounts: Goods, factor: int) -> Goods:
    return amounts if factor == 1 else tuple(amount * factor for amount in amounts)


def plus(first: Goods, second: Goods) -> Goods:
    if second is NOTHING:
        return first
    if first is NOTHING:
        return second
    return goods(
        first[CREDITS] + second[CREDITS], first[KELP] + second[KELP],
        first[STEELPLAST] + second[STEELPLAST], first[SCIENCE] + second[SCIENCE],
        first[BIOMATTER] + second[BIOMATTER], first[POINTS] + second[POINTS],
    )  # fmt: skip


NOTHING: Final = goods()


class Piece(IntEnum):
    """What can be built."""

    CITY = 0
    SYMBIOTIC = 1
    TUNNEL = 2
    FARM = 3
    PLANT = 4
    LAB = 5


PIECES: Final = tuple(Piece)
CITIES: Final = (Piece.CITY, Piece.SYMBIOTIC)
BUILDINGS: Final = (Piece.FARM, Piece.PLANT, Piece.LAB)
STRUCTURES: Final = (Piece.TUNNEL, *BUILDINGS)

# As plain constants too. The rules take a piece as an `int`, which compiles to faster code.
CITY: Final = 0
SYMBIOTIC: Final = 1
TUNNEL: Final = 2
FARM: Final = 3
PLANT: Final = 4
LAB: Final = 5


class Colour(StrEnum):
    GREEN = "green"
    RED = "red"
    YELLOW = "yellow"


class Kind(StrEnum):
    """The five kinds of card."""

    INSTANT = "instant"
    PERMANENT = "permanent"
    ACTION = "action"
    PRODUCTION = "production"
    SCORING = "scoring"


class Count(StrEnum):
    """What a card can count. On the board, only what is connected counts."""

    CITY = "city"
    SYMBIOTIC = "symbiotic-city"
    VARIED_CITY = "varied-city"
    METROPOLIS = "metropolis"
    TUNNEL = "tunnel"
    FARM = "farm"
    PLANT = "plant"
    LAB = "lab"
    BUILDING = "building"
    UPGRADED_TUNNEL = "upgraded-tunnel"
    UPGRADED_FARM = "upgraded-farm"
    UPGRADED_PLANT = "upgraded-plant"
    UPGRADED_LAB = "upgraded-lab"
    UPGRADED_BUILDING = "upgraded-building"
    UPGRADE = "upgrade"
    PAIR = "pair"
    ACTION_CARD = "action-card"
    PERMANENT_CARD = "permanent-card"
    PRODUCTION_CARD = "production-card"
    SPECIAL = "special"
    CITY_TUNNEL = "city-tunnel"
    UPGRADE_SET = "upgrade-set"
    TRACK = "track"  # steps from below it


class Occasion(StrEnum):
    """What can trigger a permanent card."""

    BUILD = "build"
    UPGRADE = "upgrade"
    CONNECT_CITY = "connect-city"
    CONNECT_METROPOLIS = "connect-metropolis"
    SLOT = "slot"
    ADVANCE = "advance"
    PAIR = "pair"
    MISMATCH = "mismatch"
    REACH = "reach"
    SLOT_GIVES = "slot-gives"
    TURN = "turn"


class Phase(StrEnum):
    SETUP = "setup"
    TURNS = "turns"
    SCORING = "scoring"
    OVER = "over"


class Source(StrEnum):
    """The kinds of thing that can be the cause of a log entry."""

    RULES = "rules"
    CARD = "card"
    SLOT = "slot"
    SITE = "site"
    TRACK = "track"
    METROPOLIS = "metropolis"
    CONTRACT = "contract"
    PIECES = "pieces"
    PAIRS = "pairs"
    SITE_YIELDS = "site-yields"
    FEEDING = "feeding"
    HUNGER = "hunger"
    CITIES = "cities"
    LEFTOVERS = "leftovers"


class Cause(NamedTuple):
    """Why something happens: a card, slot, piece and so on, by its index."""

    source: Source
    which: int = 0


RULES: Final = Cause(Source.RULES)


ROUNDS: Final = 10
TURNS_PER_ROUND: Final = 3
ERA_ENDS: Final = (4, 7, 10)
HAND_LIMIT: Final = 3
OPENING_HAND: Final = 6
NEW_ERA_DRAW: Final = 3
ACTION_LIMIT: Final = 4
TOP_SPECIAL_COST: Final = 3
FACE_UP_SPECIALS: Final = 6
DIG_DEPTH: Final = 3
CONTRACTS: Final = 3
BIODOME_CITIES: Final = 3
CLONING_PLAYERS: Final = 4
CLONING_FEE: Final = goods(credits=1)
HUNGER_POINTS: Final = 3
CITY_POINTS: Final = (2, 3, 4, 6)  # by the kinds of building at the city
LEFTOVERS_PER_POINT: Final = 4
SOLO_CITIES: Final = 7
SOLO_POINTS: Final = 100

UPGRADE_PRICE: Final = goods(science=1)
COSTS: Final = (
    goods(steelplast=2, kelp=1, credits=1),
    goods(steelplast=1, kelp=1, biomatter=1, credits=2),
    goods(steelplast=1, credits=1),
    goods(kelp=1),
    goods(credits=1),
    goods(steelplast=1),
)

YIELDS: Final = {
    SYMBIOTIC: goods(points=2),
    TUNNEL: goods(credits=1),
    FARM: goods(kelp=1),
    PLANT: goods(credits=1),
    LAB: goods(science=1),
}
UPGRADE_YIELDS: Final = {
    TUNNEL: goods(points=1),
    FARM: goods(points=1),
    PLANT: goods(biomatter=1),
    LAB: goods(steelplast=1),
}
PAIR_YIELDS: Final = {
    FARM: goods(kelp=1, points=1),
    PLANT: goods(credits=1),
    LAB: goods(steelplast=1),
}

# By steps taken on the Federation track: below it, then spaces 4, 3, 2 and 1.
TRACK_BONUSES: Final = (NOTHING, NOTHING, goods(credits=1), goods(steelplast=1), goods(points=1))
TRACK_END: Final = len(TRACK_BONUSES) - 1


def space_at(position: int) -> int:
    """The number of the track's space that is so many steps from below it."""
    return TRACK_END + 1 - position


def position_of(space: int) -> int:
    return TRACK_END + 1 - space
