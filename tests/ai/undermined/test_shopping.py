"""How the bots reckon with the shop, and with cards that they have yet to see."""

import pytest

from ai.bots import GreedyBot
from ai.coach.game_coach import coach_for
from ai.undermined.evaluator import shipped_estimator
from ai.undermined.viewpoint import Viewpoint
from core.undermined.model.moves import Verb, decode, encode
from core.undermined.rules import decks
from tests.ai.undermined.scene import Scene


def gain_from(scene, move):
    """Over mining with the pick-axe at once."""
    values = GreedyBot(1).values(scene.game, 0)
    return values[move] - values[encode(Verb.PICK, scene.kit(0, 0))]


def rich_rival_needs_three_points():
    scene = Scene()
    scene.treasure(0, "Fossil", "Fossil", "Fire Opal")
    scene.treasure(1, "Outlaw Loot", "Mother Lode", "Meteorite")
    scene.state.players[1].dollars = 30
    scene.shop("Sledgehammer")
    return scene


@pytest.mark.parametrize(("to_come", "buys"), [("Opera House", False), ("Hard Hat", True)])
def test_bot_does_not_buy_if_the_next_item_would_win_a_rival_the_game(to_come, buys):
    scene = rich_rival_needs_three_points()
    scene.state.stock = (scene.take(to_come, "stock"),)
    assert (gain_from(scene, encode(Verb.BUY, scene.state.shop[0])) > 0) == buys


def test_worth_of_a_purchase_does_not_depend_on_the_order_of_the_shop_deck():
    gains = []
    for on_top in ("Opera House", "Hard Hat"):
        scene = rich_rival_needs_three_points()
        card = scene.take(on_top, "stock")
        scene.state.stock = (card, *scene.state.stock)
        gains.append(gain_from(scene, encode(Verb.BUY, scene.state.shop[0])))
    assert gains[0] == gains[1]


def test_bargain_on_sale_favours_the_one_player_who_can_afford_it():
    chances = []
    for on_sale in (None, "Diamond Bit"):
        scene = Scene(dollars=0)
        scene.state.players[1].dollars = 4
        scene.shop(on_sale)
        chances.append(coach_for(scene.game).chances(scene.game)[1])
    assert chances[1] > chances[0]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("other", ["Strong Coffee", "Look Out!", "Objection!", "Second Wind"])
def test_bot_plays_an_event_that_draws_two_more(players, other):
    scene = Scene(dollars=2, players=players)
    scene.shop(None)
    scene.event(0, "Saloon Gossip")
    scene.event(0, other)
    assert decode(GreedyBot(1).choose(scene.game, 0)).card == scene.state.players[0].hand[0]


def hardness_after_a_skip(pile, buried):
    """Of each kind of rock that the bot reckons with, if the pile is of these hardnesses."""
    state = Scene().state
    of_hardness = {state.components.rocks[card].hardness: card for card in state.rocks}
    state.rocks, state.buried = tuple(of_hardness[each] for each in pile), buried
    view = Viewpoint(state, 0, shipped_estimator())
    decks.bury_rock(state, 0)
    return [rock.hardness for rock in view.possible_rocks(state)]


@pytest.mark.parametrize(
    ("pile", "buried", "expected"),
    [((5, 11, 10), 0, [10, 11]), ((5, 11, 10, 6, 7), 2, [10, 11]), ((5, 7, 6), 2, [7])],
)
def test_bot_knows_that_a_rock_put_at_the_bottom_is_not_the_next(pile, buried, expected):
    assert hardness_after_a_skip(pile, buried) == expected
