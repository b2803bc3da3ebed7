"""Seeded random games, on the built-in content and on packs of random cards."""

from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import core
from core.undermined.game import Undermined
from core.undermined.model.moves import Verb, decode
from core.undermined.model.terms import Aim, Moment, Only, Op, Trait
from core.undermined.pack.cards import EventSpec
from core.undermined.pack.schema import PACKS
from core.undermined.rules.setup import set_up
from tests.core.undermined.table import (
    HELMET,
    TNT,
    do,
    equipment,
    event,
    item,
    pack_data,
    peril,
    rock,
    tool,
    treasure,
)

# Uniform choice would spend most of a game haggling, and sell every treasure.
WEIGHTS = {Verb.PROPOSE: 0.06, Verb.SELL: 0.1, Verb.SKIP: 0.2, Verb.SWAP: 0.2, Verb.MUTE: 0.2}
WEIGHTS |= {Verb.SEND: 2, Verb.HIRE: 3, Verb.PLAY: 2}
HAGGLING = WEIGHTS | {Verb.PROPOSE: 1}


def full_game(players, seed):
    return core.new_game("undermined", players, seed, gold=True)


def wild_game(players, seed):
    """A game on random cards, with decks so short that they run out."""
    return Undermined(set_up(_wild_pack(seed), players, seed, target=12, gold=False, first=None))


def random_move(game, seat, random, weights=WEIGHTS):
    moves = game.choices(seat)
    verbs = [decode(move).verb for move in moves]
    alike = Counter(verbs)
    return random.choices(moves, [weights.get(verb, 1) / alike[verb] for verb in verbs])[0]


def decisions(game, seed, weights=WEIGHTS):
    """Play the game out, with a knock now and then, pausing before each move."""
    random = Random(seed)
    for _ in range(20_000):
        if not (seats := game.waiting()):
            return
        if random.random() < 0.02:
            knocker = random.randrange(game.players)
            game.signal(knocker, random.choice(game.signals(knocker)))
        seat = random.choice(seats)
        move = random_move(game, seat, random, weights)
        yield seat, move
        game.apply(seat, move)
    raise AssertionError("the game does not end")


def play_out(game, seed):
    for _ in decisions(game, seed):
        pass
    return game


@cache
def _wild_pack(seed):
    pick = Random(seed).choice
    perils = [do("pay", 7), do("pay-half"), do("discard", 2), do("wear", 1)]
    perils += [do("lose-item"), do("lose-treasure")]
    cards = [rock(pick([3, 6, 9]), dollars=pick([0, 3]), reveals=n % 3) for n in range(5)]
    cards += [treasure(f"Gem {n}", pick([0, 1, 3]), pick([1, 5, 12])) for n in range(14)]
    cards += [peril(f"Peril {n}", pick(perils), pick(perils)) for n in range(12)]
    cards += [item(f"Trinket {n}", "treasure", price=pick([0, 6]), points=2) for n in range(2)]
    cards += [
        tool(f"Tool {n}", price=2, dice=pick([0, 1]), uses=pick([None, 2]), fee=pick([0, 2]))
        for n in range(3)
    ]
    for trait in Trait:
        uses = None if trait in (Trait.SLOTS, Trait.SHUNNED) else pick([None, 2])
        cards.append(equipment(f"Gear {trait}", uses, **{trait.value: pick([-1, 1, 2])}))
    cards += [_wild_event(pick, op) for op in [*Op, *[None] * 5]]
    data = pack_data(*cards)
    data["starting"] += pack_data(HELMET, TNT)["item"]
    return PACKS.from_data(data)


def _wild_event(pick, op):
    """Any Event that a pack may hold with this first effect; with none, an ongoing one."""
    while True:
        ops = [op, *pick([[], [pick(list(Op))]])] if op else []
        effects = [do(each, pick([0, 2]), you=pick([False, False, True])) for each in ops]
        facts = {"moment": pick(list(Moment)), "aim": pick(list(Aim))}
        facts["only"] = pick([[], [], [pick(list(Only))]])
        if not op:
            facts["ongoing"] = {pick(list(Trait)): pick([-1, 1])}
            facts["until_doubles"] = pick([False, True])
        card = event(f"Event {op}", *effects, **facts)
        with suppress(ValueError):
            EventSpec.model_validate(pack_data(card)["event"][0]).compile()
            return card
