"""On cards far stronger and far weaker than the built-in ones, a bot still plays sensibly."""

import json

import pytest

import ai
import core
from core import catalog
from core.cities.model import moves as cities
from core.undermined.model import moves as undermined
from tests.core.cities.table import PLENTY, Table, card, gain

each_level = pytest.mark.parametrize("level", ["greedy", "normal", "hard"])
STRONG = {
    "instant": {"instant": gain(points=40, credits=10)},
    "hoard": {"instant": gain(credits=40, steelplast=40, kelp=40, biomatter=40)},
    "action": {"action": gain(points=40)},
    "production": {"production": gain(points=25)},
    "scoring": {"scoring": gain(points=60)},
    "permanent": {"permanent": {"when": "slot", "colour": "red", "then": gain(points=12)}},
}


def play(game, level, until):
    bot, moves = ai.make_bot(level, seed=1, simulations=90), []
    while (seats := game.waiting()) and not until():
        moves.append((seats[0], bot.choose(game, seats[0])))
        game.apply(*moves[-1])
    return moves


def names(table, cards):
    return [table.state.components.cards[index].name for index in cards]


@each_level
@pytest.mark.parametrize("kind", STRONG)
def test_cities_bot_puts_a_very_strong_card_to_use_within_the_round(level, kind):
    hand = [card("Strong", **STRONG[kind]), card("Fair", "red", instant=gain(kelp=1))]
    table = Table(players=1, hand=hand, round=3, stock={"credits": 1})
    player = table.state.players[0]
    # What scores only at the end is no better for being played early.
    last_round = 10 if kind == "scoring" else 4 if kind in ("production", "action") else 3
    play(table.game, level, lambda: table.state.round > last_round)
    assert "Strong" not in names(table, player.hand)
    assert "Strong" in names(table, player.claimed()) or max(player.stock) >= 30


@each_level
def test_cities_bot_uses_a_very_strong_action_card_in_every_era(level):
    table = Table(players=1, claimed=[card("Strong", action=gain(points=40))], round=7)
    play(table.game, level, lambda: False)
    assert table.game.point_sources(0)["Cards"] == 80


@pytest.mark.parametrize("level", ["greedy", "hard"])
def test_cities_bot_does_not_pay_for_a_worthless_card(level):
    dud = {"pay": {"credits": 5}, "get": {"kelp": 1}}
    hand = [card("Dud", colour, instant=dud) for colour in ("green", "red", "yellow")]
    table = Table(players=1, hand=hand, stock=dict.fromkeys(PLENTY, 2) | {"credits": 5})
    moves = play(table.game, level, lambda: table.state.round > 1)
    assert cities.Verb.TRADE not in [cities.decode(move).verb for _, move in moves]


def undermined_with(**more):
    """Seat 0's first turn, on the built-in cards and some more."""
    pack = json.loads(core.new_game("undermined").pack)
    for section, entries in more.items():
        pack[section] += entries
    game = catalog.game_info("undermined").deal(3, 1, {"first": 1}, json.dumps(pack))
    for player in game.state.players:
        player.hand, player.dollars = (), 8
    return game


def last_named(game, name):
    return len(game.state.components.names) - 1 - game.state.components.names[::-1].index(name)


def verbs_and_cards(game, level):
    moves = play(game, level, lambda: game.turn > 1)
    return [(undermined.decode(m).verb, undermined.decode(m).card) for seat, m in moves if not seat]


@each_level
def test_undermined_bot_plays_a_very_strong_event_and_not_a_ruinous_one(level):
    windfall = {"name": "Windfall", "effects": [{"do": "gain", "amount": 40}]}
    ruin = {"name": "Ruin", "effects": [{"do": "pay", "amount": 8}]}
    game = undermined_with(event=[windfall, ruin])
    cards = game.state.players[0].hand = (last_named(game, "Windfall"), last_named(game, "Ruin"))
    game.state.events = tuple(each for each in game.state.events if each not in cards)
    made = verbs_and_cards(game, level)
    assert [(undermined.Verb.PLAY, each) in made for each in cards] == [True, False]


@pytest.mark.parametrize("level", ["greedy", "hard"])
@pytest.mark.parametrize(("price", "bonus", "buys"), [(1, 20, True), (8, 0, False)])
def test_undermined_bot_buys_a_very_strong_tool_and_not_a_useless_one(level, price, bonus, buys):
    game = undermined_with(item=[{"name": "Odd", "kind": "tool", "price": price, "bonus": bonus}])
    tool = last_named(game, "Odd")
    game.state.shop = (tool,)
    game.state.stock = tuple(each for each in game.state.stock if each != tool)
    assert ((undermined.Verb.BUY, tool) in verbs_and_cards(game, level)) == buys
