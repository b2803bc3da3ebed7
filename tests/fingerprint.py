"""Digests of some seeded games among all kinds of bot, for comparing two builds."""

import hashlib

import ai
import core
from core import build

TABLES = [
    ("cities", ["random"] * 4, {"boards": "advanced", "contracts": True, "biodome": True}),
    ("cities", ["hard", "random"], {}),
    ("cities", ["easy"], {}),
    ("undermined", ["random"] * 3, {"gold": True}),
    ("undermined", ["hard", "greedy", "easy"], {}),
]


def games():
    digests = []
    for name, levels, options in TABLES:
        game = core.new_game(name, len(levels), 1, **options)
        bots = [ai.make_bot(level, seed=1, simulations=40) for level in levels]
        while seats := game.waiting():
            game.apply(seats[0], bots[seats[0]].choose(game, seats[0]))
        digests.append(hashlib.sha256(game.dump().encode()).hexdigest())
    return digests


if __name__ == "__main__":
    print(build.compiled(), *games())
