"""Arranges a position on made-up content, and plays it by moves spelled out in words.

    table = Table(stock={"kelp": 1}, cities="B3", tunnels="B3-C3+")    # + marks an upgrade
    table.play("green 2").do("build farm B3/1")
    assert table.stock == {}

Seat 0 is about to play. Unless a test says otherwise, everyone has no resources, an unmarked
board, the start city, the Personal Assistant and three cards that do nothing.
"""

from itertools import count

from core.cards import NO_CARD
from core.cities.game import Cities
from core.cities.model.board import members
from core.cities.model.components import ASSISTANT
from core.cities.model.moves import Verb, decode
from core.cities.model.state import Frame, Step
from core.cities.model.terms import Good, Piece
from core.cities.pack.schema import PACKS
from core.cities.rules import flow, piles, rounds
from core.cities.rules.setup import set_up

COLOURS = ("green", "red", "yellow")
GOODS = tuple(good.name.lower() for good in Good)
PIECES = {piece.name.lower(): piece for piece in Piece}
PLENTY = {"credits": 20, "kelp": 20, "steelplast": 20, "science": 20}
OPEN_SLOT = "the open slot"
USE_ACTION = {"do": "use-action"}
READY_ACTION = {"do": "ready-action"}
TAKE_SPECIAL = {"do": "take-special"}


def gain(**amounts):
    return {"gain": amounts}


def both(*parts):
    return {"all": list(parts)}


def either(*sides):
    return {"either": list(sides)}


def card(name, colour="green", **facts):
    """A made-up card. Besides its effect it may have an `era`, a `cost` or `numbers`."""
    return {"name": name, "colour": colour, **facts}


def slot(colour, action, **facts):
    return {"colour": colour, "action": action, **facts}


NOTHING = {"have": {"city": 99}, "then": gain(points=1)}
SLOTS = [
    slot("green", gain(steps=2)),
    slot("green", {"build": "farm", "times": 2}),
    slot("green", both(USE_ACTION, gain(steelplast=1))),
    slot("green", {"build": "plant", "times": 2}),
    slot("green", gain(credits=1), large_side_only=True),
    slot("red", {"build": "tunnel", "times": 2}),
    slot("red", gain(steelplast=2, kelp=1)),
    slot("red", both(TAKE_SPECIAL, USE_ACTION)),
    slot("red", {"build": "lab", "times": 2}),
    slot("red", {"build": "city"}, large_side_only=True),
    slot("yellow", both({"build": "city"}, {"build": "tunnel"})),
    slot("yellow", either(gain(science=2), {"upgrade": "structure", "times": 3})),
    slot("yellow", both({"build": "city"}, {"build": "building"})),
    slot("yellow", both(USE_ACTION, {"build": "structure", "upgraded": True})),
    slot("yellow", both(gain(science=1), gain(steps=1)), large_side_only=True),
]
TUNNELS = [
    "A1-B1", "B1-C1", "A2-B2", "B2-C2", "A3-B3", "B3-C3", "A1-A2", "B1-B2",
    "C1-C2", "A2-A3", "B2-B3", "C2-C3", "A1-B2", "C1-B2", "B2-A3", "B2-C3",
]  # fmt: skip


def pack_data(cards=(), sites=None, **replaced):
    """A pack in which nothing does anything, apart from the slots and what is passed in."""
    data = {
        "assistant": {"name": "Assistant", "action": either(gain(steelplast=1), gain(credits=1))},
        "special": [],
        "slot": SLOTS,
        "open_slot": gain(credits=2, cards=2),
        "blue": [{"name": f"Blue {n}", "production": NOTHING} for n in range(8)],
        "brown": [{"name": f"Brown {n}", "scoring": NOTHING} for n in range(4)],
        "contract": [
            {"name": f"Goal {n}", "have": {"city": 99}, "reward": NOTHING} for n in range(3)
        ],
        "tunnels": TUNNELS,
        "board": [
            {"name": f"Board {n}", "basic": sites or {}, "advanced": sites or {}} for n in range(4)
        ],
    }
    numbers = count(1000)
    for era in (1, 2, 3):
        data[f"era{era}"] = [
            card("Blank", colour, instant=NOTHING, numbers=[next(numbers) for _ in range(15)])
            for colour in COLOURS
        ]
    for made_up in cards:
        spec = {"numbers": [next(numbers)], **made_up}
        data["special" if "cost" in spec else f"era{spec.pop('era', 1)}"].append(spec)
    return data | replaced


class Table:
    """A game in a chosen position. Further keywords are those of `arrange`, for seat 0."""

    def __init__(
        self, players=2, *, round=1, slots=SLOTS, sites=None, deck=(), specials=(), face_up=(),
        spare=(), brown=None, east=None, west=None, contracts=(), biodome=False, **position,
    ):  # fmt: skip
        held = [c for key in ("hand", "claimed", "used") for c in position.get(key) or ()]
        data = pack_data([*held, *deck, *specials, *face_up, *spare], sites, slot=slots)
        data["blue"][:0] = [tile or {"name": "Idle", "connect": NOTHING} for tile in (east, west)]
        data["brown"][0] = brown or data["brown"][0]
        data["contract"][: len(contracts)] = contracts
        components = PACKS.from_data(data)
        state = set_up(components, players, 0, advanced=False, contracts=True, biodome=biodome)
        self.game = Cities(state)
        self._clear(round)
        state.players[0].metropolises = (len(data["blue"]), 0, 1)
        state.specials, state.face_up = self._take(specials), self._take(face_up)
        state.deck += reversed(self._take(deck))
        for seat in range(1, players):
            self._place(seat, hand=None)
        self._place(0, **{"hand": None} | position)
        rounds.begin(state)
        flow.settle(state)

    def _clear(self, round):
        """Undo the deal and the head starts, and go on to the start of a round."""
        state, components = self.state, self.state.components
        seats = range(len(state.players))
        state.order, state.arrivals = tuple(seats), ()
        state.deck = list(components.eras[0])
        for player in state.players:
            player.hand, player.track, player.stock = (), 0, [0] * len(GOODS)
        while state.round < round:
            state.round += 1
            if state.round in (5, 8):
                piles.change_deck(state)
        state.turn = (round - 1) * 3 * len(seats)
        aside = [index for index in state.deck if components.cards[index].name != "Blank"]
        state.deck = [index for index in state.deck if index not in aside]
        dealt = state.boxed if round > 4 else ()
        state.boxed = tuple({*dealt, *aside, *components.top_specials, *components.deck_specials})

    def _take(self, cards):
        names = [facts.name for facts in self.state.components.cards]
        taken = tuple(names.index(made_up["name"]) for made_up in cards)
        self.state.boxed = tuple(index for index in self.state.boxed if index not in taken)
        return taken

    def arrange(self, seat=0, **position):
        """Add to a seat's position. A card must have been named when the table was made."""
        self._place(seat, **position)
        flow.settle(self.state)
        return self

    def _place(
        self, seat, *, stock=None, track=0, claimed=(), used=(), assistant=True, cities="",
        symbiotic="", tunnels="", farms="", plants="", labs="", **hand,
    ):  # fmt: skip
        state, player = self.state, self.state.players[seat]
        assert set(hand) <= {"hand"}
        if hand:
            state.deck[:0] = player.hand
            given = hand["hand"]
            blanks = range(3 if given is None else 0)
            player.hand = (*self._take(given or ()), *(state.deck.pop(0) for _ in blanks))
        if stock is not None:
            assert set(stock) <= set(GOODS)
            player.stock = [stock.get(good, 0) for good in GOODS]
        if track:
            player.track, state.arrivals = track, (seat, *state.arrivals)
        if not assistant:
            player.actions = tuple(index for index in player.actions if index != ASSISTANT)
        rows = {"action": "actions", "permanent": "permanents", "production": "producers"}
        rows |= {"scoring": "scorers", "instant": "kept"}
        for index in self._take([*claimed, *used]):
            row = rows[state.components.cards[index].kind]
            setattr(player, row, (*getattr(player, row), index))
        player.used += self._take(used)
        for piece, sites in zip(
            Piece, (cities, symbiotic, tunnels, farms, plants, labs), strict=True
        ):
            for name in sites.split():
                self._put(player, piece, name)
        player.network = player.board.layout.network(player.built[Piece.TUNNEL])

    def _put(self, player, piece, name):
        names = [site.name for site in player.board.sites[piece].each]
        site = name.removesuffix("+")
        if site in names:
            index = names.index(site)
        else:  # a building, on the city's first free site
            index = names.index(f"{site}/1")
            while player.buildings() >> index & 1:
                index += 1
        player.built[piece] |= 1 << index
        player.upgraded[piece] |= name.endswith("+") << index
        if piece <= Piece.TUNNEL:
            self.state.supply[piece] -= 1

    def copy(self):
        twin = object.__new__(Table)
        twin.game = self.game.copy()
        return twin

    # Playing

    def do(self, *moves):
        for words in moves:
            offered = self._moves()
            assert words in offered, f"{words!r} is not among {list(offered)}"
            self.game.apply(self.active, offered[words])
        return self

    def play(self, slot, card=None, order="card first", how="on"):
        """Take a slot with a card, by default a blank one. `order=None` stops at that question."""
        self.do(f"{card['name'] if card else 'Blank'} {how} {slot}")
        if self.asking is Step.ORDER and order:
            if card:
                self.do(order)
            else:
                self.do("skip card")
        return self

    def clone(self, slot, card=None):
        return self.play(slot, card, how="cloning")

    def discard_blanks(self):
        while self.asking is Step.DISCARD:
            self.do("discard Blank")
        return self

    def pass_turns(self, turns=1):
        """Spend turns on the open slot."""
        for _ in range(turns):
            self.discard_blanks().play(OPEN_SLOT)
        return self

    def next_turn(self):
        """Let the others pass until seat 0 is to play again."""
        while self.active != 0:
            self.pass_turns()
        return self.discard_blanks()

    def end_round(self):
        """Skip the turns that are left in this round."""
        state = self.state
        state.turn = state.round * 3 * len(state.players)
        state.active = state.order[-1]
        state.stack = [Frame(Step.END_TURN)]
        flow.settle(state)
        return self

    # Looking

    @property
    def state(self):
        return self.game.state

    @property
    def me(self):
        return self.state.players[0]

    @property
    def active(self):
        return self.game.waiting()[0]

    @property
    def asking(self):
        return self.state.stack[-1].step if self.state.stack else None

    @property
    def stock(self):
        return self.stock_of(0)

    def stock_of(self, seat):
        amounts = zip(GOODS, self.state.players[seat].stock, strict=True)
        return {good: amount for good, amount in amounts if amount}

    @property
    def points(self):
        return self.game.scores()[0]

    def names(self, cards):
        return [self.state.components.cards[index].name for index in cards]

    @property
    def hand(self):
        return self.names(self.me.hand)

    @property
    def claimed(self):
        return self.names(self.me.claimed())

    def built(self, piece):
        """The sites of seat 0's pieces of one kind, with a + where upgraded."""
        kind = PIECES[piece]
        return {
            self.me.board.sites[kind].each[site].name + "+" * (self.me.upgraded[kind] >> site & 1)
            for site in members(self.me.built[kind])
        }

    @property
    def choices(self):
        return set(self._moves())

    def slots(self, card=None, how="on"):
        """The slots on offer with a card, by default a blank one."""
        return self.offered(f"{card['name'] if card else 'Blank'} {how}")

    def offered(self, start):
        """How the choices that start with these words go on."""
        start += " "
        return {words.removeprefix(start) for words in self.choices if words.startswith(start)}

    def _moves(self):
        """Where two parts of an effect offer the same thing, the second is the "other" one."""
        moves = {}
        for move in self.game.choices(self.active):
            words = self._words(move)
            if words in moves and decode(moves[words]).node != decode(move).node:
                words = f"other {words}"
            moves[words] = move
        return moves

    def _words(self, move):
        state = self.state
        parts = decode(move)
        verb, first, second, node = parts.verb, parts.first, parts.second, parts.node
        word = verb.name.lower().replace("_", " ")
        match verb:
            case Verb.PLAY | Verb.CLONE:
                name = "no card" if first == NO_CARD else state.components.cards[first].name
                how = "on" if verb is Verb.PLAY else "cloning"
                return f"{name} {how} {state.components.slots[second].name}"
            case Verb.DISCARD | Verb.USE | Verb.READY | Verb.SPECIAL | Verb.KEEP | Verb.DRAFT:
                return f"{word} {state.components.cards[first].name}"
            case Verb.REPLACE:
                return f"{'use and ' * second}replace {state.components.cards[first].name}"
            case Verb.CONVERT:
                return f"convert {state.components.cards[first].name} {second}"
            case Verb.BUILD | Verb.UPGRADE:
                site = state.player().board.sites[first].each[second]
                return f"{word} {Piece(first).name.lower()} {site.name}"
            case Verb.GAIN:
                effect = state.stack[-1].effect.find(node)
                amounts = (*effect.goods, effect.cards, effect.steps)
                names = zip((*GOODS, "cards", "steps"), amounts, strict=True)
                return "gain " + " and ".join(name for name, amount in names if amount)
            case Verb.TRADE:
                return f"trade {first}"
            case Verb.PAY:
                return f"biomatter for {first} kelp and {second} steelplast"
            case Verb.BORROW:
                return f"borrow {state.components.slots[first].name}"
            case Verb.EFFECT | Verb.YIELD:
                return self.game.describe(self.active, move).partition(" (")[0].lower()
        return word
