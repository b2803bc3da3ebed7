"""Works out from a pack's TOML alone what an effect should do in one well-stocked position.

An outcome is a tally of changes: goods, cards in hand, track steps, pieces built and upgraded.
`expected` lists those that the TOML allows when nothing is skipped, and `reached` those that the
engine allows.
"""

from collections import Counter
from itertools import combinations, permutations

from core.cities.model.state import Step
from tests.core.cities.table import COLOURS, GOODS, PIECES, Table, card, gain, slot

STOCK = dict.fromkeys(GOODS, 40)
ACTIONS = {"Fresh": gain(credits=7), "Spent": gain(kelp=5)}
POSITION = {
    "cities": "B3 A3 C2 B2",
    "symbiotic": "A2 C1",
    "tunnels": "B3-C3+ A3-B3+ C2-C3 B2-C3 A2-B2 C1-C2 A3-west C1-east B2-B3",
    "farms": "C3+ C3+ B3+ A3 C2 B2",
    "plants": "B3+ A3+ C2 A2 A2",
    "labs": "B3+ A3 B2+ B2+ C1+ C1 A2",
}
COUNTS = {
    "city": 7, "symbiotic-city": 2, "varied-city": 2, "metropolis": 2, "tunnel": 9, "farm": 6,
    "plant": 5, "lab": 7, "building": 18, "upgraded-tunnel": 2, "upgraded-farm": 3,
    "upgraded-plant": 2, "upgraded-lab": 4, "upgraded-building": 9, "upgrade": 11, "pair": 2,
    "action-card": 2, "permanent-card": 1, "production-card": 1, "special": 1,
    "city-tunnel": 9, "upgrade-set": 2,
}  # fmt: skip
COSTS = {
    "city": {"steelplast": 2, "kelp": 1, "credits": 1},
    "symbiotic": {"steelplast": 1, "kelp": 1, "biomatter": 1, "credits": 2},
    "tunnel": {"steelplast": 1, "credits": 1},
    "farm": {"kelp": 1},
    "plant": {"credits": 1},
    "lab": {"steelplast": 1},
}
YIELDS = {"farm": {"kelp": 1}, "plant": {"credits": 1}, "lab": {"science": 1}}
GROUPS = {
    "city": ["city", "symbiotic"],
    "ordinary-city": ["city"],
    "symbiotic-city": ["symbiotic"],
    "building": ["farm", "plant", "lab"],
    "structure": ["tunnel", "farm", "plant", "lab"],
}

# Each slot gives its own amount of science. Seat 0 plays on a first one; the second ones are taken.
SLOT_SCIENCE = {
    (colour, place): 10 * COLOURS.index(colour) + place for colour in COLOURS for place in (1, 2, 3)
}


def stocked_table(more_slots=(), **changes):
    slots = [slot(colour, gain(science=amount)) for (colour, _), amount in SLOT_SCIENCE.items()]
    table = Table(
        slots=[*slots, *more_slots],
        stock=STOCK,
        assistant=False,
        claimed=[
            card("Fresh", action=ACTIONS["Fresh"]),
            card("Shelf", permanent={"hand": 9}),
            card("Idle", cost=1, production={"have": {"city": 99}, "then": gain(points=1)}),
        ],
        used=[card("Spent", action=ACTIONS["Spent"])],
        face_up=[card("Prize", cost=3, scoring=gain(points=1))],
        **POSITION | changes,
    )
    for index, facts in enumerate(table.state.components.slots):
        if facts.name.endswith("2"):
            table.state.holders[index] = 1
    return table


def pieces(words):
    listed = [words] if isinstance(words, str) else words
    return [piece for word in listed for piece in GROUPS.get(word, [word])]


def tally(*parts, less=None):
    total = Counter()
    for part in parts:
        total.update(dict(part))
    total.subtract(dict(less or {}))
    return frozenset(item for item in total.items() if item[1])


def scaled(amounts, factor):
    return {name: amount * factor for name, amount in amounts.items()}


class Oracle:
    def __init__(self, counts=COUNTS, played_on=None):
        self.counts, self.played_on = counts, played_on

    def expected(self, effect, start=()):
        return {self._walk_the_track(outcome) for outcome in self.after(effect, tally(start))}

    @staticmethod
    def _walk_the_track(outcome):
        steps = dict(outcome).get("steps", 0)
        bonuses = {"credits": steps >= 2, "steelplast": steps >= 3, "points": max(0, steps - 3)}
        return tally(outcome, bonuses, less={"steps": max(0, steps - 4)})

    def after(self, effect, before):
        (keyword,) = (key for key in effect if hasattr(self, f"_{key}"))
        outcomes = {before}
        for _ in range(effect.get("times", 1) if keyword in ("build", "upgrade", "do") else 1):
            step = getattr(self, f"_{keyword}")
            outcomes = {new for old in outcomes for new in list(step(effect, old)) or [old]}
        return outcomes

    def _gain(self, effect, before):
        times = self.counts[effect["per"]] // effect.get("every", 1) if "per" in effect else 1
        yield tally(before, scaled(effect["gain"], min(times, effect.get("most", times))))

    def _count(self, effect, before):
        steps = zip(effect["reach"], effect["gives"], strict=True)
        given = [amount for least, amount in steps if self.counts[effect["count"]] >= least]
        yield tally(before, {effect.get("of", "points"): max(given, default=0)})

    def _replace(self, effect, before):
        swap = {"pay": YIELDS[effect["replace"]], "get": effect["by"], "times": effect["times"]}
        yield from self._pay(swap, before)

    def _pay(self, effect, before):
        if any(hasattr(self, f"_{key}") for key in effect["get"]):
            yield from self.after(effect["get"], tally(before, less=effect["pay"]))
            return
        for times in range(1, effect.get("times", 1) + 1):
            yield tally(before, scaled(effect["get"], times), less=scaled(effect["pay"], times))

    def _build(self, effect, before):
        for piece in pieces(effect["build"]):
            cost = Counter(COSTS[piece]) - Counter(effect.get("discount", {}))
            cost["science"] += effect.get("upgraded", False)
            cost = effect.get("price", cost)
            built = {
                piece: 1,
                f"upgraded {piece}": effect.get("upgraded", False),
                "expansions": effect.get("expansion", False),
            }
            yield tally(before, built, less={} if effect.get("free") else cost)

    def _upgrade(self, effect, before):
        price = {} if effect.get("free") else effect.get("price", {"science": 1})
        for piece in pieces(effect["upgrade"]):
            change = {"symbiotic": 1, "city": -1} if piece == "city" else {f"upgraded {piece}": 1}
            yield tally(before, change, less=price)

    def _pick(self, effect, before):
        for picked in combinations(effect["among"], effect["pick"]):
            yield tally(before, dict.fromkeys(picked, 1))

    def _do(self, effect, before):
        if effect["do"] == "take-special":
            yield tally(before, {"specials": 1})
            return
        if effect["do"] == "take-metropolis":
            yield tally(before, {"annexed": 1})
            return
        for name, action in ACTIONS.items():
            used = (name == "Spent") + dict(before).get(f"used {name}", 0)
            if effect["do"] == "use-action" and not used:
                yield from self.after(action, tally(before, {f"used {name}": 1}))
            if effect["do"] == "ready-action" and used:
                yield tally(before, {f"used {name}": -1})

    def _borrow(self, effect, before):
        for (colour, place), science in SLOT_SCIENCE.items():
            taken = None if (colour, place) == self.played_on else place == 2
            if effect["borrow"] in ("any", colour) and effect.get("taken", taken) == taken:
                yield tally(before, {"science": science})
        if effect.get("open"):
            yield tally(before, {"credits": 2, "cards": 2})

    def _all(self, effect, before):
        for parts in permutations(effect["all"]):
            outcomes = {before}
            for part in parts:
                outcomes = {new for old in outcomes for new in self.after(part, old)}
            yield from outcomes

    def _either(self, effect, before):
        for side in effect["either"]:
            yield from self.after(side, before)

    def _have(self, effect, before):
        space = 5 - dict(before).get("steps", 0)
        met = all(
            space <= least if what == "track" else self.counts[what] >= least
            for what, least in effect["have"].items()
        )
        yield from self.after(effect["then"], before) if met else [before]


def holdings(table):
    me, cards = table.me, table.state.components.cards
    found = table.stock | {
        "steps": me.track,
        "cards": sum(cards[index].name == "Blank" for index in me.hand),
        "specials": table.hand.count("Prize"),
        "annexed": len(me.annexed),
    }
    found |= {f"used {name}": 1 for name in table.names(me.used) if name in ACTIONS}
    built = {piece: table.built(piece) for piece in PIECES}
    for piece, sites in built.items():
        found |= {piece: len(sites), f"upgraded {piece}": sum("+" in site for site in sites)}
    return found | {"expansions": sum("/4" in site for sites in built.values() for site in sites)}


def reached(table, before):
    """The changes since `before` by each way to finish the turn, less the card drawn at its end."""
    if table.active != 0 or table.asking is Step.PLAY:
        return {tally(holdings(table), {"cards": -1}, less=before)}
    sorts = {}
    for words in sorted(table.choices - {"done"}):
        # Any site will do, and any payment but the plain one is tested with the rules.
        if words.startswith(("build", "upgrade")):
            sorts.setdefault(words.rsplit(" ", 1)[0], words)
        elif words.startswith(("make the city", "take ")):
            sorts.setdefault(words.split()[0], words)
        else:
            sorts.setdefault("payment" if words.startswith("biomatter") else words, words)
    return set().union(*(reached(table.copy().do(words), before) for words in sorts.values()))
