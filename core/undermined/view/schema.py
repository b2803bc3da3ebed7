"""The models of what a seat sees. `build` fills them in, and screens need nothing else."""

from typing import Literal

from core.views import BaseChoice, BaseDecision, View, ViewModel, Worded

CardKind = Literal["tool", "explosive", "equipment", "treasure item", "treasure", "peril", "event"]


class CardView(Worded):
    number: int
    name: str
    kind: CardKind
    text: str
    in_full: str = ""  # the text where there is room, if that is longer
    price: int | None = None  # in the shop, for this seat; or what a treasure sells for
    points: int = 0
    uses: int | None = None  # how many are left
    moment: str = ""  # when an Event may be played, unless it is in force
    motif: str  # what a picture of it should show
    flavour: str


class PromiseView(Worded):
    by: int
    to: int
    kind: Literal["share", "help", "event"]
    text: str


class PlayerView(Worded):
    dollars: int
    items: list[CardView]
    item_limit: int
    treasures: list[CardView]
    ongoing: list[CardView]
    hand_size: int
    kept: int  # how many promises they have kept
    broken: int
    offer: str | None  # the price that they ask for helping the miner
    offer_label: str  # the same in a few words
    helping: bool
    knock: int | None  # the seat that they wish to deal with


class Odds(ViewModel):
    """The chances with one of the miner's items. Only the number of helpers matters."""

    item: int
    dice: int
    bonus: int
    chances: list[tuple[int, int]]  # exact fractions, with no helper, with one, and so on


class RockView(ViewModel):
    hardness: int
    dollars: int
    finds: list[CardView]
    flavour: str


class RollView(Worded):
    turn: int
    miner: int
    tool: str
    explosive: bool
    hardness: int
    dice: list[int]
    helpers: list[tuple[int, int]]  # each seat with its die
    bonus: int
    total: int
    settled: bool  # until then, Events may change it
    rocks: list[RockView]


class Term(Worded):
    move: int | None  # none leaves the field out
    text: str
    gives: str = ""  # what this seat puts in with it
    gets: str = ""
    dollars: int | None = None  # if it is an amount, which can then be typed


class FormField(Worded):
    label: str
    help: str
    terms: list[Term]
    start: int  # the term to preselect
    row: int  # for showing the fields in the same order from either side of the table
    motif: str  # what a picture of it should show


class DealForm(ViewModel):
    """After the choice that has this form, play the picked terms in order, then `send`."""

    partner: int
    fields: list[FormField]
    send: int
    proposals_left: int


class Choice(BaseChoice):
    """A legal move, with the card and the seat that it is about, if any."""

    seat: int | None = None
    dollars: int = 0  # that it asks for help, in cash or as a share
    group: str = ""  # choices of one group can share a button
    risky: bool = False  # a wrong key would cost points, so a screen should ask again
    ends_turn: bool = False
    preview: str = ""  # the dollars and points that it would leave
    form: DealForm | None = None


class Decision(BaseDecision):
    choices: list[Choice]
    about: list[str]  # the deal, Event or peril in question
    closed: dict[int, str]  # by card, why it is not on offer
    serves: list[int]  # at a moment for Events, the cards that would plainly be of use
    at_stake: bool  # it is such a moment, and anyone can see that it goes against the seat


class MomentView(Worded):
    """What the table is waiting for Events on."""

    kind: Literal["before-roll", "after-roll", "peril", "answer"]
    text: str
    about: list[str]  # the Event or the peril, from the reader's side


class Interruption(ViewModel):
    """How a seat can stop waiting for the answers to its own question."""

    choice: Choice
    then: list[Choice]  # the roll and the hires that would be possible next


class Piles(Worded):
    rocks: int
    shop: int
    finds: int
    events: int
    buried: list[int]  # the hardness of the rocks at the bottom, the lowest last
    rock_discards: list[str]
    discards: list[CardView]  # all those that lie face up


class UnderminedView(View):
    target: int
    turn: int
    active: int
    reacting: bool  # the table waits for Events, from players who are not named
    moment: MomentView | None  # while it does
    hardness: int
    shop: list[CardView | None]
    players: list[PlayerView]
    hand: list[CardView]
    muted: bool
    tool: int | None
    odds: list[Odds]
    roll: RollView | None
    promises: list[PromiseView]
    piles: Piles
    decision: Decision | None
    signals: list[Choice]
    interruption: Interruption | None
