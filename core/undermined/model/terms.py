"""The game's vocabulary and fixed numbers. Saves store the enums' values: never change one."""

from enum import IntEnum, StrEnum
from typing import Final, NamedTuple

MAX_PLAYERS: Final = 6
STARTING_DOLLARS: Final = 2
STARTING_EVENTS: Final = 2
SHOP_PLACES: Final = 5
WAGE: Final = 2
SWAP_DISCARDS: Final = 2
SKIP_FEE: Final = 2
DICE: Final = 2
SIDES: Final = 6
ITEM_LIMIT: Final = 4
LAST_TURN: Final = 1000  # so that a game ends with any pack; random play needs about 120
MAX_PROPOSALS: Final = 4  # between one pair, in one turn
HIGHEST_PRICE: Final = 10  # of an offer of help, or a promised share


class ItemKind(StrEnum):
    TOOL = "tool"
    EXPLOSIVE = "explosive"
    EQUIPMENT = "equipment"
    TREASURE = "treasure"


class Trait(StrEnum):
    """What a piece of equipment or an ongoing Event does for its holder."""

    BONUS = "bonus"  # on every mine roll
    BLAST = "blast"  # on a roll with an explosive
    INCOME = "income"  # at the start of the turn
    FINDER = "finder"  # dollars for each rock mined
    DISCOUNT = "discount"
    SLOTS = "slots"
    UPKEEP = "upkeep"  # to pay at the end of the turn
    SHUNNED = "shunned"  # can't ask for help
    PROTECTS = "protects"


class Op(StrEnum):
    """What an Event or a peril can do."""

    GAIN = "gain"
    PAY = "pay"
    PAY_YOU = "pay-you"
    PAY_HALF = "pay-half"
    DRAW = "draw"
    DISCARD = "discard"
    LOSE_ITEM = "lose-item"
    LOSE_TREASURE = "lose-treasure"
    WEAR = "wear"
    REPAIR = "repair"
    PAWN = "pawn"
    BURY = "bury"
    RESTOCK = "restock"
    MODIFY = "modify"
    EXTRA_DIE = "extra-die"
    REROLL = "reroll"
    SHIELD = "shield"
    SPREAD = "spread"
    CANCEL = "cancel"
    CLEAR = "clear"


class Moment(StrEnum):
    """When an Event may be played."""

    TURN = "turn"
    BEFORE_ROLL = "before-roll"
    AFTER_ROLL = "after-roll"
    PERIL = "peril"
    ANSWER = "answer"


class Only(StrEnum):
    """What else must hold for an Event to be played."""

    RIVAL = "rival"  # another player is mining
    SUCCEEDING = "succeeding"
    FAILING = "failing"
    AIMED_AT_YOU = "aimed-at-you"


class Aim(StrEnum):
    """Whom or what an Event acts on."""

    YOU = "you"
    OTHER = "other"
    ANYONE = "anyone"
    OTHERS = "others"
    LEADER = "leader"
    MINER = "miner"
    HIT = "hit"
    UNHIT = "unhit"
    AUTHOR = "author"  # of the Event that is answered
    ITEM = "item"
    ONGOING = "ongoing"


class Stage(IntEnum):
    """How far the turn has got. Doing something of a later stage passes over the earlier ones."""

    RESPITE = 0
    SHOPPING = 1
    BOUGHT = 2
    SKIPPED = 3
    PICKED = 4
    ASKED = 5


class Pledge(IntEnum):
    """What can be promised."""

    SHARE = 0
    HELP = 1
    EVENT = 2


class Promise(NamedTuple):
    what: Pledge
    by: int
    to: int
    dollars: int = 0


class Deal(NamedTuple):
    """Terms between the active player and one other."""

    other: int
    dollars: int = 0  # what the active player pays; below 0, what they get
    items: tuple[int, ...] = ()  # each goes to the one who doesn't hold it
    promises: tuple[Promise, ...] = ()
    help: bool = False  # the other rolls a die for this turn's mining


class WaitingOffer(NamedTuple):
    """In a game over days, a proposal that is answered on the turn of whom it was made to."""

    to: int
    deal: Deal  # as it reads on that turn, so its `other` is the proposer
    given: tuple[int, ...]  # those of its items that the proposer held
