"""The models of what a seat sees. `build` fills them in, and screens need nothing else."""

from typing import Final, Literal, get_args

from pydantic import Field

from core.cities.model.terms import Colour, Kind, Phase
from core.views import BaseChoice, BaseDecision, View, ViewModel, Worded

PieceName = Literal["city", "symbiotic", "tunnel", "farm", "plant", "lab", "biodome"]
PIECE_NAMES: Final[tuple[PieceName, ...]] = get_args(PieceName)  # by `Piece`
Topic = Literal[
    "discard", "play", "order", "buy", "replace", "do", "pay", "dig", "biodome", "convert",
    "draft",
]  # fmt: skip


class Stock(ViewModel):
    credits: int
    kelp: int
    steelplast: int
    science: int
    biomatter: int
    points: int


class CardView(Worded):
    number: int  # unique; 0 is the Personal Assistant
    name: str
    colour: Colour | None
    kind: Kind
    text: str
    cost: int  # of a Special
    used: bool  # an action card, this era
    short: str  # the text in a few words
    motif: str  # what a picture of it should show
    flavour: str


class SlotView(Worded):
    name: str
    colour: Colour | None
    text: str
    short: str
    note: str  # what its pieces cost this seat, or what its steps are for
    holder: int | None
    blocked: bool  # by a neutral tile
    blocked_next: bool  # in the next round
    motifs: list[str]  # what pictures of its parts should show


class SiteView(Worded):
    """A city site (`B2`), a building site (`B2/1`, and `B2/4` to expand) or a tunnel site."""

    name: str
    piece: PieceName | None
    upgraded: bool
    bonus: bool
    surcharge: bool
    factor: int
    note: str  # the bonus, surcharge and factor in words
    gives: str  # the bonus in a few words
    costs: str  # and the surcharge
    produces: str  # what it adds to production, in a few words
    closed: bool  # a building site that its city lacks


class CityView(SiteView):
    connected: bool
    buildings: list[SiteView]


class TunnelView(SiteView):
    ends: tuple[str, str]  # city sites, or a metropolis's place


class MetropolisView(Worded):
    place: str  # brown, east or west
    name: str
    text: str
    connected: bool
    short: str
    tiny: str  # the same, abbreviated
    flavour: str


class AnnexedView(Worded):
    """A blue metropolis that a card gave. It is connected, and has no place on the board."""

    name: str
    text: str
    short: str
    produces: bool  # or else it gave its reward once
    flavour: str


class Item(Worded):
    """A line of production or scoring."""

    label: str
    change: Stock
    hunger: bool


class ContractView(Worded):
    name: str
    text: str
    holder: int | None
    reward: str  # in a few words
    progress: list[str]  # by seat, such as "3 of 4 farms"
    flavour: str


class TurnView(Worded):
    """A player's latest turn, as far as it has got."""

    slot: str
    cloned: bool
    card: CardView | None
    match: bool
    deeds: list[str]  # what followed, each in a few words
    sites: list[str]  # where pieces were built or upgraded


class PlayerView(ViewModel):
    stock: Stock
    hand_size: int
    hand_limit: int
    track: int  # steps from below the track
    cards: list[CardView]  # claimed ones, and paid instant Specials
    board: str
    cities: list[CityView]
    tunnels: list[TunnelView]
    metropolises: list[MetropolisView]
    annexed: list[AnnexedView]
    connected_cities: int
    forecast: list[Item]  # a production phase held now
    final_score: int  # the score if that production were the last one
    last_turn: TurnView | None


class ScorePart(Worded):
    """A card, a city or a tile that has a share in a row of the score sheet."""

    label: str
    points: int


class ScoreRow(ViewModel):
    """A source of points. For each seat, the rows add up to its `final_score`."""

    label: str
    points: list[int]  # by seat
    scored: bool  # or else it would be, if the game ended now
    parts: list[list[ScorePart]]  # by seat; they add up to its points, unless there are none


class Report(ViewModel):
    """A production phase, or the final scoring, itemised by seat."""

    title: str
    final: bool
    items: list[list[Item]]


class Route(Worded):
    """The fewest tunnels that would connect a place."""

    tunnels: list[str]
    cost: str


class Preview(ViewModel):
    """How the seat would stand after a move, by the time that it has to decide again."""

    stock: Stock
    production: Stock  # the sum of its forecast
    hunger: bool
    final_score: int
    ends_turn: bool


class Choice(BaseChoice):
    """A legal move, and the things on the table that it is about."""

    slot: str | None = None
    site: str | None = None  # a city site stands for its building sites too
    piece: PieceName | None = None  # that it builds or upgrades
    match: bool = False  # the card would take effect on the slot
    preview: Preview | None = None
    lacking: str = ""  # the parts of the slot that can't be paid for, and what is missing
    rank: int = 0  # higher where a piece would count for more


class Decision(BaseDecision):
    topic: Topic
    choices: list[Choice]
    source: str = ""  # the slot, card or tile that is being carried out
    routine: bool = False  # no other move can be better, so a screen need not ask
    cards: list[CardView] = Field(default_factory=list)  # those that only this decision shows
    # Why things are not on offer. For a slot, that is without a card's help.
    closed_slots: dict[str, str] = Field(default_factory=dict)
    closed_sites: dict[str, str] = Field(default_factory=dict)
    closed_cards: dict[int, str] = Field(default_factory=dict)  # of the seat's action cards
    closed_parts: str = ""  # for what the prompt says to build, if no site offers it
    closed_else: str = ""  # for whatever has no reason of its own


class TrackSpace(Worded):
    name: str
    bonus: str
    seats: list[int]  # the top of the stack first


class Supply(ViewModel):
    ordinary_domes: int
    symbiotic_domes: int
    tunnels: int
    deck: int
    biodome: bool


class SoloGoal(ViewModel):
    cities: int
    points: int


class CitiesView(View):
    phase: Phase
    era: int
    round: int
    era_ends: list[int]
    turns_left: list[int]  # by seat, in this round, the one under way included
    order: list[int]
    next_order: list[int]
    track: list[TrackSpace]
    slots: list[SlotView]
    cloning: bool  # whether the cloning tile is still there this round
    players: list[PlayerView]
    hand: list[CardView]
    played_card: CardView | None
    played_slot: str | None
    face_up_specials: list[CardView]
    top_special: CardView | None
    discards: list[CardView]  # those that went face up
    contracts: list[ContractView]
    supply: Supply
    goal: SoloGoal | None
    reports: list[Report]
    routes: dict[str, Route]  # the seat's own, by city site or metropolis's place
    decision: Decision | None
    turn: int
    last_mover: int | None  # the seat that last took a slot
    score_sheet: list[ScoreRow]
    extra_block: bool  # solo: unless the player advances, a fourth slot is blocked next
