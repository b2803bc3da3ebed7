"""Plays every built-in card, and expects what its entry in the content files says."""

import pytest

from core.packs.loader import built_in_data
from tests.core.undermined.table import (
    DRILL,
    EASY,
    FOSSIL,
    SNAKE,
    TNT,
    Table,
    blank,
    do,
    event,
    peril,
    player,
    rock,
    tool,
)

DATA = built_in_data("undermined")
CASH = 41
SPADE = tool("Spade", price=9, uses=9)
CHARM = event("Charm", ongoing={"blast": 1})


def each(deck, *tables, where=lambda card: True):
    cards = [card | {"deck": deck} for name in tables or [deck] for card in DATA[name]]
    cards = list(filter(where, cards))
    return pytest.mark.parametrize("card", cards, ids=lambda c: str(c.get("name") or c["hardness"]))


def items(*kinds):
    return each("item", "starting", "item", where=lambda card: card["kind"] in kinds)


def bought(card, **piles):
    table = Table(player(CASH), shop=[card], **piles).do(f"buy {card['name']}")
    assert table.dollars[0] == CASH - card.get("price", 0)
    return table


@items("tool", "explosive")
def test_tool_or_explosive(card):
    table, name, explosive = bought(card, rocks=[rock(1)] * 2), card["name"], card["kind"] != "tool"
    before, dice = table.dollars[0], [2] * (2 + card.get("dice", 0))
    table.mine(*dice, using=name)
    assert table.total == sum(dice) + card.get("bonus", 0)
    assert (table.mined, table.dollars[0]) == ([1] * (1 + explosive), before - card.get("fee", 0))
    uses = 1 if explosive else card.get("uses")
    assert table.items() == ({} if uses == 1 else {name: uses and uses - 1})


@items("treasure")
def test_treasure_item(card):
    assert bought(card).game.scores() == [card["points"], 0]


def trial(*equipment, ongoing=()):
    """What each trait comes to in a round with one purchase, one blast and one peril."""
    miner = player(CASH, [TNT, *equipment], ongoing=ongoing)
    piles = {"rocks": [EASY], "finds": [peril("Toll", do("pay", 20))], "shop": [SPADE]}
    table, found = Table(miner, **piles), {}
    found["slots"] = table.game.view(0).players[0].item_limit - 4
    found["shunned"] = int(not Table(miner).do("pick Pick").moves("ask"))
    found["bonus"] = Table(miner).mine(1, 2).total - 3
    found["upkeep"] = CASH - Table(miner).pass_turns().dollars[0]
    found["income"] = Table(player(), miner).pass_turns().dollars[1] - CASH - 2
    found["discount"] = table.do("buy Spade").dollars[0] - (CASH - SPADE["price"])
    before = table.dollars[0]
    found["blast"] = table.mine(1, 2, using="TNT").total - 13 - found["bonus"]
    found["protects"] = len(protection := table.moves("protect"))
    table.do(*protection)
    found["finder"] = table.dollars[0] - before + found["upkeep"] + (0 if protection else 20)
    return {trait: amount for trait, amount in found.items() if amount}, table


@items("equipment")
def test_equipment(card):
    traits, table = trial(card)
    assert traits == card["traits"]
    if "income" in traits:
        table.pass_turns()
    assert (table.items().get(card["name"]) or 0) == card.get("uses", 1) - 1


@each("white", "white", "gold")
def test_rock(card):
    def swing(total):
        gear = [tool("Exact", bonus=total - 2)]
        return Table(player(items=gear), rocks=[card]).mine(1, 1, using="Exact")

    table = swing(card["hardness"])
    assert table.dollars[0] == card.get("dollars", 0)
    assert len(table.held("treasures")) == card.get("reveals", 0)
    assert (table.mined, swing(card["hardness"] - 1).mined) == ([card["hardness"]], [])


@each("treasure")
def test_treasure(card):
    table = Table(rocks=[EASY], finds=[card]).pass_turns(2)
    assert table.game.scores() == [card["points"], 0]
    assert table.do(f"sell {card['name']}").dollars[0] == 2 + card["value"]


def wealthy(*hand, **more):
    return player(CASH, [SPADE], [FOSSIL], [*hand, *[blank()] * 5], **more)


def holdings(table, seat):
    person = table.state.players[seat]
    found = {what: len(getattr(person, what)) for what in ("hand", "treasures", "ongoing")}
    return found | {"dollars": person.dollars, "uses": table.items(seat).get("Spade")}


def expect(effect, victim, author=None):
    """Change the holdings as the effect should."""
    amount = effect.get("amount", 0)
    what, change = {
        "gain": ("dollars", amount),
        "pay": ("dollars", -amount),
        "pay-you": ("dollars", -amount),
        "pay-half": ("dollars", victim["dollars"] // 2 - victim["dollars"]),
        "draw": ("hand", amount),
        "discard": ("hand", -amount),
        "lose-treasure": ("treasures", -1),
        "wear": ("uses", -amount),
        "repair": ("uses", amount),
        "pawn": ("dollars", 5),
        "clear": ("ongoing", -1),
        "lose-item": ("dollars", 0),
    }[effect["do"]]
    victim[what] += change
    if effect["do"] == "pay-you":
        author["dollars"] += amount
    if effect["do"] in ("pawn", "lose-item"):
        victim["uses"] = None


def finish(table):
    """Make the discards that are asked for."""
    while table.moves("discard"):
        table.do("discard Blank")


@each("peril")
def test_peril(card):
    table = Table(wealthy(), rocks=[EASY], finds=[card])
    expected = holdings(table, 0)
    for effect in card["effects"]:
        expect(effect, expected)
    finish(table.mine(1, 2))
    assert (holdings(table, 0), table.active) == (expected, 1)


@each("event", where=lambda card: "ongoing" in card)
def test_ongoing_event(card):
    holder, name = int("aim" in card), card["name"]
    table = Table(player(hand=[card])).do(f"play {name}" + " on 1" * holder)
    assert table.held("ongoing", holder) == [name]
    assert trial(ongoing=[card])[0] == card["ongoing"]
    after_doubles = Table(player(ongoing=[card])).mine(3, 3).held("ongoing")
    assert after_doubles == [] if card.get("until_doubles") else [name]


POKE = event("Poke", do("pay", 7), aim="other")


def at_its_moment(card):
    """A table that waits for the Event, with the seat that holds it. Seat 0 is active."""
    moment, only = card.get("moment", "turn"), card.get("only", [])
    leader = player(CASH, [SPADE], [FOSSIL] * 2, [blank()] * 5)
    own = wealthy(card, ongoing=[CHARM])
    people = [own, leader, wealthy()] if moment == "turn" else [wealthy(POKE), own, leader]
    rocks = [rock(7, reveals=int(moment == "peril")), rock(50)]
    table = Table(*people, rocks=rocks, finds=[SNAKE], shop=[DRILL])
    if moment == "answer":
        table.do("play Poke on 1")
    elif moment != "turn":
        table.mine(*((1, 2) if "failing" in only else (3, 4)))
        table.state.chance.faces += [6] * 3
    return table, int(moment != "turn")


@each("event", where=lambda card: "effects" in card)
def test_single_use_event(card):
    table, author = at_its_moment(card)
    moment, aim = card.get("moment", "turn"), card.get("aim", "you")
    expected = [holdings(table, seat) for seat in range(3)]
    expected[author]["hand"] -= 1
    aims = {"other": [1], "leader": [1], "anyone": [1], "others": [1, 2], "unhit": [2]}
    victims = aims.get(aim, [author] if aim in ("you", "item", "ongoing") else [0])
    total, hit, poked, buried, shop = (
        3 if "failing" in card.get("only", []) else 7,
        {0},
        7,
        0,
        "Drill",
    )
    for effect in card["effects"]:
        match effect["do"]:
            case "modify":
                total += effect["amount"]
            case "extra-die":
                total += 6 * effect["amount"]
            case "reroll":
                total = 12
            case "shield" | "spread":
                hit ^= set(victims)
            case "cancel":
                poked = 0
            case "bury":
                buried = 7
            case "restock":
                shop = "Dear"
            case _:
                for seat in [author] if effect.get("you") else victims:
                    expect(effect, expected[seat], expected[author])
    for seat in hit if moment == "peril" else ():
        expected[seat]["dollars"] -= 3
    if moment == "answer":
        expected[1]["dollars"] -= poked
    elif moment != "turn":
        expected[1]["dollars"] += 2
        expected[1]["hand"] += 1

    moves = table.moves(f"play {card['name']}", author)
    finish(table.do(min(moves) if len(moves) == 1 else f"play {card['name']} on {victims[0]}"))
    assert [holdings(table, seat) for seat in range(3)] == expected
    assert (table.game.view(0).piles.buried, table.pile("shop")[0]) == ([7] if buried else [], shop)
    assert moment in ("turn", "answer") or table.total == total
