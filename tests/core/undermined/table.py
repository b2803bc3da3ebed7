"""Arranges a position on made-up cards, and plays it by moves spelled out in words.

    table = Table(player(dollars=3), player(hand=[HEX]), rocks=[rock(8, dollars=2)])
    table.mine(6, 4).do("1: play Hex on 0")
    assert table.dollars == [3, 2]

Seat 0 has drawn its wage and its Event, and is about to shop. Unless a test says otherwise,
everyone has a Pick and nothing else. Under the cards that a test names lies filler: rocks too hard
to mine, items too dear to buy, Events that can never be played and treasures with no points.
"""

from core.cards import NO_CARD
from core.chance import Chance
from core.undermined.game import Undermined
from core.undermined.model.moves import Verb, decode
from core.undermined.model.terms import SHOP_PLACES, Aim
from core.undermined.pack.schema import PACKS
from core.undermined.rules.reactions import CARD_AIMS
from core.undermined.rules.setup import set_up


def do(op, amount=0, **facts):
    return {"do": op, "amount": amount, **facts}


def item(name, kind, **facts):
    return {"deck": "item", "name": name, "kind": kind, **facts}


def tool(name, **facts):
    return item(name, "tool", **facts)


def equipment(name, uses=None, **traits):
    return item(name, "equipment", uses=uses, traits=traits)


def rock(hardness, **reward):
    return {"deck": "white", "hardness": hardness, **reward}


def treasure(name, points=1, value=1):
    return {"deck": "treasure", "name": name, "points": points, "value": value}


def peril(name, *effects):
    return {"deck": "peril", "name": name, "effects": list(effects)}


def event(name, *effects, **facts):
    return {"deck": "event", "name": name, "effects": list(effects), **facts}


def on_roll(name, when, *effects, **facts):
    return event(name, *effects, moment=f"{when}-roll", aim="miner", **facts)


def player(dollars=0, items=(), treasures=(), hand=(), ongoing=()):
    return dollars, {"items": items, "treasures": treasures, "hand": hand, "ongoing": ongoing}


def blank(name="Blank"):
    return on_roll(name, "after", do("reroll"), only=["succeeding", "failing"])


def junk(count):
    return [tool(f"Junk {n}") for n in range(count)]


TNT = item("TNT", "explosive", bonus=10)
DRILL = tool("Drill", price=3, bonus=3, uses=2)
HELMET = equipment("Helmet", uses=1, protects=1)
WATCH = item("Watch", "treasure", price=5, points=2)
FOSSIL = treasure("Fossil", points=3, value=14)
GAS = peril("Gas", do("pay", 10))
SNAKE = peril("Snake", do("pay", 3))
GIFT = event("Gift", do("gain", 3))
BOOST = on_roll("Boost", "before", do("modify", 2))
HEX = on_roll("Hex", "before", do("modify", -3), only=["rival"])
VETO = event("Veto", do("cancel"), moment="answer", aim="author")
EASY = rock(2, reveals=1)

FILLER = {
    "rocks": [rock(90, reveals=1)] * 3,
    "stock": [item("Dear", "treasure", price=99, points=1)] * 12,
    "finds": [treasure("Pebble", points=0)] * 5,
    "events": [blank()] * 12,
}


def pack_data(*cards, **replaced):
    data = {deck: [] for deck in ("item", "white", "gold", "treasure", "peril", "event")}
    for card in cards:
        data[card["deck"]].append({k: v for k, v in card.items() if k not in ("deck", "copies")})
    return {"starting": [{"name": "Pick", "kind": "tool"}], **data, **replaced}


class RiggedDice(Chance):
    def __init__(self):
        super().__init__(0)
        self.faces = []

    def below(self, bound):
        assert bound == 6
        assert self.faces, "more dice are rolled than the test expects"
        return self.faces.pop(0) - 1


class Table:
    """A game in a chosen position. Keywords name piles, top card first; `bare` ones lack filler."""

    def __init__(self, *people, players=2, target=12, bare=(), shop=(), **named):
        people = [*people, *[player()] * (players - len(people))]
        piles = {name: list(cards) for name, cards in named.items()}
        for name, filler in FILLER.items():
            piles[name] = piles.get(name, []) + ([] if name in bare else filler)
        if "finds" in bare:
            piles["find_discards"] = FILLER["finds"]
        piles["shop"] = [*shop, *FILLER["stock"]][:SHOP_PLACES]
        places = [piles, *[held for _, held in people]]
        components = PACKS.from_data(
            pack_data(*[c for place in places for p in place.values() for c in p])
        )
        decks = {
            "item": components.stock,
            "white": components.rocks,
            "treasure": components.treasures,
        }
        decks |= {"peril": components.perils, "event": components.events}
        numbers = {deck: iter(cards) for deck, cards in decks.items()}

        state = set_up(components, len(people), 0, target=target, gold=False, first=0)
        for owner, place in zip([state, *state.players], places, strict=True):
            for name, cards in place.items():
                setattr(owner, name, tuple(next(numbers[card["deck"]]) for card in cards))
        for person, kit, (dollars, _) in zip(state.players, components.kits, people, strict=False):
            person.dollars, person.items = dollars, kit + person.items
            state.uses |= {
                c: components.items[c].uses for c in person.items if components.items[c].uses
            }
        state.chance, state.log = RiggedDice(), type(state.log)([])
        self.game = Undermined(state)

    @property
    def state(self):
        return self.game.state

    def spell(self, move):
        parts = decode(move)
        verb, first, second = parts.verb, parts.first, parts.second
        word, components = verb.name.lower().replace("_", " "), self.state.components
        if verb is Verb.PLAY:
            aim = components.events[first].aim
            if aim in (Aim.YOU, Aim.OTHERS, Aim.MINER, Aim.AUTHOR):
                return f"play {components.names[first]}"
            target = components.names[second] if aim in CARD_AIMS else second
            return f"play {components.names[first]} on {target}"
        if verb in (Verb.SELL, Verb.BUY, Verb.PICK, Verb.DISCARD, Verb.PROTECT, Verb.ITEM):
            return f"{word} {components.names[first]}"
        if verb in (Verb.DOLLARS, Verb.SHARE):
            return f"{first} {'pays' if verb is Verb.DOLLARS else 'shares'} {second}"
        if verb in (Verb.OWE_HELP, Verb.OWE_EVENT):
            return f"{first} owes {word.removeprefix('owe ')}"
        return f"{word} {first}" if verb in (Verb.HIRE, Verb.PROPOSE, Verb.KNOCK) else word

    def moves(self, start="", seat=None):
        """The choices that start so, of the seat or else of the only one that is asked."""
        (seat,) = self.waiting if seat is None else [seat]
        return {text for m in self.game.choices(seat) if (text := self.spell(m)).startswith(start)}

    def do(self, *moves):
        """Play moves. Where several seats are asked, say whose it is: "2: pass"."""
        for text in moves:
            who, _, text = text.rpartition(": ")
            (seat,) = [int(who)] if who else self.waiting
            offered = {self.spell(move): move for move in self.game.choices(seat)}
            assert text in offered, f"seat {seat} can't '{text}', only {list(offered)}"
            self.game.apply(seat, offered[text])
        return self

    def signal(self, seat, text):
        self.game.signal(seat, {self.spell(move): move for move in self.game.signals(seat)}[text])
        return self

    def roll(self, *dice):
        """The miner's dice, then the helpers' in seat order, then those of any second roll."""
        self.state.chance.faces = list(dice)
        return self.do("roll")

    def mine(self, *dice, using="Pick"):
        return self.do(f"pick {using}").roll(*dice)

    def pass_turns(self, count=1):
        for _ in range(count):
            self.mine(1, 2)
        return self

    def ask(self, *answers):
        """Pick up the Pick and call for help, which seats 1, 2, ... answer."""
        self.do("pick Pick", "ask")
        return self.do(*[f"{seat}: {text}" for seat, text in enumerate(answers, 1)])

    def deal(self, partner, *terms):
        return self.do(f"propose {partner}", *terms, "send", "accept")

    def names(self, cards):
        return [None if card == NO_CARD else self.state.components.names[card] for card in cards]

    def pile(self, name):
        return self.names(getattr(self.state, name))

    def held(self, what, seat=0):
        return self.names(getattr(self.state.players[seat], what))

    def items(self, seat=0):
        """Apart from the Pick, each with its uses left."""
        cards = self.state.players[seat].items[1:]
        return {self.state.components.names[card]: self.state.uses.get(card) for card in cards}

    @property
    def waiting(self):
        return self.game.waiting()

    @property
    def active(self):
        return self.state.active

    @property
    def dollars(self):
        """By seat. Once a turn is over, the next player has had their wage of 2."""
        return [person.dollars for person in self.state.players]

    @property
    def total(self):
        return self.game.view(None).roll.total

    @property
    def mined(self):
        """The hardness of each rock that the latest roll broke."""
        return [shown.hardness for shown in self.game.view(None).roll.rocks]

    @property
    def hardness(self):
        return self.game.view(None).hardness

    def record(self, seat):
        """How many promises the table has seen the seat keep, and break."""
        shown = self.game.view(None).players[seat]
        return shown.kept, shown.broken
