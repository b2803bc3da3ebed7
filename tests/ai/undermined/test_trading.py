"""The deals that the bots take, propose and counter in Undermined."""

from collections import Counter
from itertools import pairwise

import pytest

import ai
import core
from ai.undermined.deals import memory
from ai.undermined.styles import PLAIN
from core.undermined.model.moves import Verb
from core.undermined.model.state import Step
from core.undermined.model.terms import Pledge, Promise
from tests.ai.undermined.cheats import play_out
from tests.ai.undermined.scene import Scene, bot


def test_bot_does_not_give_its_tnt_for_a_promise():
    scene = Scene(dollars=0)
    scene.offer((Verb.ITEM, scene.kit(1, 2)), (Verb.SHARE, 0, 10))
    assert scene.choice(1).verb is not Verb.ACCEPT


def test_nobody_gets_more_than_five_proposals_or_the_same_one_twice():
    bots = [ai.make_bot("normal", seed=1, simulations=8, rival="Doc")] * 3
    log = play_out(core.new_game("undermined", players=3, seed=2, target=18), bots).state.log
    opening = [
        (entry.seat, entry.deal.other, entry.deal.items)
        for before, entry in pairwise(log.entries())
        if entry.what == "propose" and before.what != "propose"
    ]
    assert 0 < max(Counter(other for _, other, _ in opening).values()) <= 5
    assert len(set(opening)) == len(opening)


def test_bot_lends_a_little_on_one_promise_of_someone_who_has_kept_their_word():
    def verdict(dollars, kept=1, owing=()):
        scene = Scene(dollars=10)
        scene.state.promises, scene.state.players[0].kept = owing, kept
        scene.offer((Verb.DOLLARS, 1, dollars), (Verb.SHARE, 0, 10))
        return scene.choice(1).verb

    assert verdict(1) is Verb.ACCEPT
    assert verdict(5) is Verb.PASS
    assert verdict(1, kept=0) is Verb.PASS
    assert verdict(1, owing=(Promise(Pledge.SHARE, 0, 2, 4),)) is Verb.PASS


def test_bot_refuses_a_gift_takes_a_bargain_and_counters_a_low_bid():
    def verdict(*terms):
        scene = Scene(dollars=15)
        scene.state.players[0].items = scene.state.players[0].items[:2]
        scene.offer(*[term or (Verb.ITEM, scene.kit(1, 2)) for term in terms])
        return scene.choice(1).verb

    assert verdict((Verb.DOLLARS, 1, 1)) is Verb.PASS
    assert verdict((Verb.DOLLARS, 0, 12), None) is Verb.ACCEPT
    assert verdict((Verb.DOLLARS, 0, 1), None) is not Verb.ACCEPT


def test_bot_counters_a_bid_for_an_item_that_it_can_spare():
    scene = Scene(dollars=15)
    drills = [scene.take("Hand Auger", "stock") for _ in range(2)]
    scene.state.players[1].items = (scene.kit(1, 0), *drills)
    scene.state.players[0].items = scene.state.players[0].items[:1]
    scene.offer((Verb.ITEM, drills[0]))
    while scene.game.waiting() == [1]:
        scene.game.apply(1, bot().choose(scene.game, 1))
    deal = scene.state.stack[-1].deal
    assert (deal.items, deal.dollars > 0) == ((drills[0],), True)


def test_bot_offers_to_sell_an_item_that_it_can_spare():
    scene = Scene(dollars=15)
    scene.shop(None)
    scene.state.turn = 4  # nobody is troubled in the first round
    drills = [scene.take("Hand Auger", "stock") for _ in range(2)]
    scene.state.players[0].items = (scene.kit(0, 0), *drills)
    for seat in (1, 2):
        scene.state.players[seat].items = (scene.kit(seat, 0),)
    while scene.state.stack[-1].step is not Step.DEAL and scene.game.turn == 4:
        scene.game.apply(0, bot("Doc").choose(scene.game, 0))
    deal = scene.state.stack[-1].deal
    assert deal.items[0] in drills
    assert deal.dollars < 0


def test_bot_with_cash_to_spare_bids_the_shops_price_or_a_little_more_for_points():
    scene = Scene(dollars=25)
    scene.state.turn = 4
    spurs = scene.take("Silver Spurs", "stock")
    scene.state.players[0].items = (scene.kit(0, 0),)
    scene.state.players[1].items = (scene.kit(1, 0), spurs)
    scene.state.players[2].items = (scene.kit(2, 0),)
    while scene.game.waiting() == [0]:
        scene.game.apply(0, bot("Doc").choose(scene.game, 0))
    deal = scene.state.stack[-1].deal
    assert deal.items == (spurs,)
    assert 0 <= deal.dollars - scene.state.components.items[spurs].price <= 2


def test_bot_counters_a_second_bid_but_names_its_price_only_once_in_a_turn():
    scene = Scene(dollars=15)
    tnt = (Verb.ITEM, scene.kit(1, 2))
    scene.offer(tnt)
    scene.do(1, Verb.PASS)
    scene.offer((Verb.DOLLARS, 0, 1), tnt)
    assert scene.choice(1).verb is Verb.PROPOSE

    scene = Scene(dollars=15)
    scene.offer(tnt)
    while scene.game.waiting() == [1]:
        scene.game.apply(1, bot().choose(scene.game, 1))
    assert scene.state.stack[-1].deal.dollars > 1
    scene.do(0, Verb.PASS)
    scene.offer((Verb.DOLLARS, 0, 1), tnt)
    assert scene.choice(1).verb is Verb.PASS


@pytest.mark.parametrize("hardness", [5, 8, 12])
def test_no_deal_buys_help_for_a_miner_who_has_as_good_as_won(hardness):
    scene = Scene(dollars=30, hardness=hardness)
    scene.treasure(0, "Mother Lode", "Meteorite", "Garnet")
    scene.ask()
    scene.do(1, Verb.PASS)
    scene.do(2, Verb.PASS)
    scene.offer((Verb.DOLLARS, 0, 4), (Verb.HELP,))
    assert scene.choice(1, "Dusty").verb is Verb.PASS


@pytest.mark.parametrize("treasures", [(), ("Mother Lode", "Meteorite", "Garnet")])
def test_bot_does_not_throw_in_a_dear_item_with_its_help(treasures):
    scene = Scene(dollars=30, hardness=5)
    cannon = scene.take("Water Cannon", "stock")
    scene.state.players[1].items += (cannon,)
    scene.treasure(1, *treasures)
    scene.ask()
    scene.do(1, Verb.PASS)
    scene.do(2, Verb.PASS)
    scene.offer((Verb.DOLLARS, 0, 3), (Verb.ITEM, cannon), (Verb.HELP,))
    assert scene.choice(1, "Dusty").verb is not Verb.ACCEPT


def test_bot_stands_by_the_price_that_it_named_for_its_help():
    scene = Scene(dollars=10)
    scene.ask()
    scene.do(1, Verb.DOLLARS, 0, 1)
    scene.do(2, Verb.PASS)
    scene.offer((Verb.DOLLARS, 0, 1), (Verb.HELP,))
    assert scene.choice(1, "Tex").verb is Verb.ACCEPT


@pytest.mark.parametrize("seed", range(3))
def test_even_the_miser_makes_a_lone_opponent_two_proposals(seed):
    bots = [ai.make_bot("normal", seed=1, simulations=4, rival="Tex")] * 2
    state = play_out(core.new_game("undermined", players=2, seed=seed, target=18), bots).state
    assert min(memory.recall(state, 0, PLAIN).proposals) >= 2


def test_bot_never_asks_for_an_item_without_paying_for_it():
    bids = []
    for seed in range(4):
        bots = [ai.make_bot("normal", seed=1, simulations=4, rival="Doc")] * 4
        log = play_out(core.new_game("undermined", players=4, seed=seed), bots).state.log
        for entry in log.entries():
            miners_item = len(entry.details) > 1
            if entry.what == "propose" and entry.deal.items:
                by_the_miner = entry.seat == entry.details[0]
                paid = entry.deal.dollars if by_the_miner else -entry.deal.dollars
                if miners_item != by_the_miner:
                    bids.append(paid + len(entry.deal.promises))
    assert min(bids) > 0


@pytest.mark.parametrize("rival", [None, "Dusty", "Tex"])
@pytest.mark.parametrize("places", [(2,), (1, 2)])
def test_bot_that_would_get_the_dearer_goods_never_counters_by_asking_for_money(rival, places):
    scene = Scene(dollars=6)
    cards = [scene.kit(1, 1), *[scene.kit(0, place) for place in places]]
    scene.offer((Verb.DOLLARS, 1, 6), *[(Verb.ITEM, card) for card in cards])
    while scene.game.waiting() == [1]:
        scene.game.apply(1, bot(rival).choose(scene.game, 1))
    deals = [entry.deal for entry in scene.state.log.entries() if entry.what == "propose"]
    assert all(deal.dollars < 0 for deal in deals)


def test_schemer_bids_with_a_promise_though_she_has_the_cash():
    def bid(rival):
        scene = Scene(dollars=25)
        scene.state.turn = 7
        for seat in range(3):
            scene.state.players[seat].items = (scene.kit(seat, 0),)
        scene.state.players[1].items += (scene.take("Silver Spurs", "stock"),)
        while scene.game.waiting() == [0]:
            scene.game.apply(0, bot(rival).choose(scene.game, 0))
        return scene.state.stack[-1].deal

    assert [promise.by for promise in bid("Belle").promises] == [0]
    assert not bid("Doc").promises


def test_only_a_lender_asks_a_miner_with_cash_for_a_promise():
    def answers(rival):
        scenes = [Scene(dollars=6, hardness=hardness) for hardness in range(7, 13)]
        for scene in scenes:
            scene.ask()
        return {scene.choice(1, rival).verb for scene in scenes}

    assert Verb.SHARE in answers("Calamity")
    assert answers("Tex") <= {Verb.DOLLARS, Verb.PASS}


@pytest.mark.parametrize("term", [(Verb.DOLLARS, 0, 12), (Verb.SHARE, 0, 10), None])
def test_bot_that_takes_over_a_half_written_draft_gives_nothing_away(term):
    scene = Scene(dollars=12)
    scene.do(0, Verb.PROPOSE, 1)
    scene.do(0, *term or (Verb.ITEM, scene.kit(0, 2)))
    while scene.game.waiting() == [0]:
        scene.game.apply(0, bot().choose(scene.game, 0))
    assert [promise.by for promise in scene.state.stack[-1].deal.promises][-1] == 1
