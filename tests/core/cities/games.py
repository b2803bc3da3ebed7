"""Seeded random games, on the built-in content and on packs of random effects."""

from functools import cache
from random import Random

import core
from core.cities.game import Cities
from core.cities.model.moves import Verb, decode
from core.cities.model.terms import Count
from core.cities.pack.schema import PACKS
from core.cities.rules.setup import set_up
from tests.core.cities.table import COLOURS, GOODS, card, pack_data, slot

SETUPS = [{"players": 1, "biodome": biodome} for biodome in (False, True)] + [
    {"players": players, "boards": boards, "contracts": contracts, "biodome": biodome}
    for players in (2, 3, 4)
    for boards in ("basic", "advanced")
    for contracts in (False, True)
    for biodome in (False, True)
]


def label(setup):
    return "-".join(name if value is True else str(value) for name, value in setup.items() if value)


def full_game(players, seed):
    """A game on the built-in content with every option."""
    options = {"boards": "advanced", "contracts": players > 1, "biodome": True, "draft": True}
    return core.new_game("cities", players, seed, **options)


def wild_game(players, seed):
    """A game on random effects, with decks so short that they run out."""
    components = _wild_pack(seed)
    options = {"contracts": players > 1, "biodome": True, "draft": seed % 3 > 0}
    return Cities(set_up(components, players, seed, advanced=True, **options))


def random_move(game, seat, random):
    """Any move, but more often one that leads somewhere than uniform choice would give."""
    moves = game.choices(seat)
    state = game.state

    def weight(move):
        verb, card, slot = decode(move).verb, decode(move).card, decode(move).slot
        if verb in (Verb.PLAY, Verb.CLONE) and card >= 0:
            return (
                6
                if state.components.cards[card].colour is state.components.slots[slot].colour
                else 1
            )
        return 1 if verb in (Verb.DONE, Verb.SKIP_CARD) else 4

    return random.choices(moves, [weight(move) for move in moves])[0]


def decisions(game, seed):
    """Play the game out, pausing at each decision with the seat and the move it will make."""
    random = Random(seed)
    for _ in range(5000):
        if not (seats := game.waiting()):
            return
        seat = random.choice(seats)
        move = random_move(game, seat, random)
        yield seat, move
        game.apply(seat, move)
    raise AssertionError("the game does not end")


def play_out(game, seed):
    for _ in decisions(game, seed):
        pass
    return game


@cache
def _wild_pack(seed):
    make = _Inventor(Random(seed))
    cards = [make.card(f"Card {era}.{n}", era=era) for era in (1, 2, 3) for n in range(24)]
    cards += [make.card(f"Special {n}", cost=1 + n % 3) for n in range(7)]
    names = ("B2", "B3", "C3/1", "B3/2", "B3-C3", "C2-C3")
    marks = {name: {"bonus": make.reward()} for name in names[::2]}
    marks |= {name: {"surcharge": make.price()} for name in names[1::2]}
    marks["B2"] |= {"factor": 2, "buildings": seed % 3}
    marks |= {name: {"produces": make.price()} for name in ("C2", "C3/2", "B2-C3", "A3-west")}
    data = pack_data(
        cards,
        marks,
        slot=[slot(colour, make.effect()) for colour in COLOURS for _ in range(5)],
        blue=[
            {"name": f"Blue {n}", "connect": make.effect(), "production": make.production()}
            for n in range(10)
        ],
        brown=[{"name": f"Brown {n}", "scoring": make.scoring()} for n in range(4)],
        draft=[{"name": f"Helper {n}", "action": make.effect()} for n in range(5)],
        contract=[
            {"name": f"Goal {n}", "have": make.needs(), "reward": make.effect()} for n in range(3)
        ],
    )
    data["slot"][0]["small_side_only"] = data["slot"][5]["large_side_only"] = True
    data["board"][0]["linked_cities"] = data["board"][1]["linked_cities"] = True
    for era in ("era1", "era2", "era3"):
        data[era] = [spec for spec in data[era] if spec["name"] != "Blank"]
    return PACKS.from_data(data)


class _Inventor:
    """Makes up cards and effects from the whole vocabulary of a pack."""

    def __init__(self, random):
        self.pick = random.choice

    def price(self):
        return {self.pick(GOODS[:5]): self.pick([1, 1, 2])}

    def reward(self):
        return {self.pick([*GOODS, "cards", "steps"]): self.pick([1, 2])}

    def needs(self):
        return {self.pick(list(Count)).value: self.pick([1, 2])}

    def counted(self):
        return self.pick([what.value for what in Count if what is not Count.TRACK])

    def payout(self):
        return self.pick(
            [
                {"gain": self.price()},
                {"gain": {"points": 1}, "per": self.counted()},
                {"count": self.counted(), "reach": [1, 3], "gives": [1, 4], "of": self.pick(GOODS)},
                {"have": {self.counted(): 1}, "then": {"gain": self.price()}},
            ]
        )

    def production(self, depth=0):
        pick = self.pick
        replace = {"replace": pick(["tunnel", "farm", "plant", "lab", "symbiotic-city"])}
        simple = [
            self.payout,
            lambda: {"pay": self.price(), "get": {pick(GOODS): 3}, "times": pick([1, 3])},
            lambda: replace | {"by": {pick(GOODS): 2}, "must": pick([True, False])},
            lambda: replace | {"by": self.price(), "times": 2},
            lambda: {"either": [self.payout(), self.payout()]},
            lambda: {"pick": 1, "among": ["credits", "kelp"]},
        ]
        nested = [
            lambda: {"all": [self.production(1), self.production(1)]},
            lambda: {"have": {self.counted(): 1}, "then": self.production(1)},
        ]
        return pick(simple + nested * (1 - depth))()

    def scoring(self):
        return self.pick([self.payout(), {"either": [self.payout(), self.payout()]}])

    def effect(self, depth=0):
        pick = self.pick
        simple = [
            lambda: {"gain": self.reward()},
            lambda: {"gain": self.reward(), "per": self.counted(), "most": 2},
            lambda: {"count": self.counted(), "reach": [1, 2], "gives": [1, 3], "of": pick(GOODS)},
            lambda: {"build": pick(["city", "tunnel"]), "price": self.price()},
            lambda: {"build": "lab", "price": self.price(), "upgraded": True},
            lambda: {"upgrade": "ordinary-city", "times": pick([1, 2])},
            lambda: {"do": pick(["use-action", "ready-action", "take-metropolis"]), "times": 2},
            lambda: {"borrow": pick(["any", "red"]), "open": True},
            lambda: {"pay": self.price(), "get": self.reward(), "times": pick([1, 2])},
            lambda: {"build": pick(["city", "tunnel", "farm"]), "free": pick([True, False])},
            lambda: {"build": pick(["tunnel", "lab"]), "times": 2, "discount": self.price()},
            lambda: {"build": "plant", pick(["upgraded", "expansion"]): True},
            lambda: {"upgrade": "structure", "price": self.price()},
            lambda: {"pick": 2, "among": ["credits", "kelp", "science"]},
            lambda: {"do": pick(["use-action", "ready-action", "take-special"])},
            lambda: {"do": "take-special"},
            lambda: {"borrow": pick(COLOURS), "taken": pick([True, False])},
        ]
        nested = [
            lambda: {"all": [self.effect(depth + 1), self.effect(depth + 1)]},
            lambda: {"either": [self.effect(depth + 1), self.effect(depth + 1)]},
            lambda: {"have": self.needs(), "then": self.effect(depth + 1)},
            lambda: {"pay": self.price(), "get": self.effect(depth + 1), "times": pick([1, 2])},
        ]
        return pick(simple + nested * (2 - depth))()

    def card(self, name, **facts):
        pick = self.pick
        occasion = pick(
            [
                {"when": "build", "piece": pick(["city", "structure"])},
                {"when": "upgrade", "piece": "structure"},
                {"when": "slot", "colour": pick(COLOURS)},
                {"when": pick(["connect-city", "connect-metropolis", "advance"])},
                {"when": pick(["build", "upgrade"]), "piece": "building", "nth": pick([1, 2])},
                {"when": "build", "piece": "structure", "nth": pick([1, 2]), "within": "turn"},
                {"when": "slot", "slot": pick(["red 2", "yellow 1", "open"])},
                {"when": "slot-gives", "resource": pick(GOODS)},
                {"when": "reach", "space": pick([4, 3, 1])},
                {"when": pick(["pair", "mismatch", "turn"])},
                {"when": pick(["mismatch", "turn"])},
            ]
        )
        does = pick(
            [
                {"instant": self.effect()},
                {"instant": self.effect()},
                {"action": self.effect()},
                {"action": self.effect()},
                {"permanent": occasion | {"then": self.effect(2)}},
                {"permanent": occasion | {"then": self.effect(1)}},
                {"permanent": {"discount": self.price(), "piece": "structure"}},
                {"production": self.production()},
                {"production": self.production()},
                {"scoring": self.scoring()},
                {"scoring": {"pay": self.price(), "get": {"points": 1}, "times": 2}},
            ]
        )
        return card(name, pick(COLOURS), **does, **facts)
