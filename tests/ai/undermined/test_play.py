"""How the bots play in Undermined."""

from itertools import dropwhile

import pytest

import ai
import core
from ai.bots import GreedyBot
from ai.coach.hints import hints
from ai.evaluator import Mindset, evaluator_for
from ai.undermined.deals import memory, promises
from ai.undermined.styles import STYLES
from core.undermined.model.log import LogKind
from core.undermined.model.moves import Verb, decode, encode
from core.undermined.model.state import Frame, Step
from core.undermined.model.terms import Pledge, Promise
from core.undermined.rules import promises as ledger
from tests.ai.undermined.cheats import Rogue, play_out
from tests.ai.undermined.scene import Scene, bot

HARD_ROCKS = range(8, 13)


def test_bot_sells_a_treasure_to_buy_the_win():
    scene = Scene(dollars=10)
    scene.treasure(0, "Outlaw Loot", "Mother Lode", "Fossil")
    scene.shop("Opera House")
    while scene.game.turn == 1 and scene.game.waiting():
        seat = scene.game.waiting()[0]
        scene.game.apply(seat, bot().choose(scene.game, seat))
    assert scene.game.winners() == [0]


def test_bot_skips_a_rock_that_pays_next_to_nothing():
    scene = Scene(dollars=9, hardness=5)
    scene.shop(None)
    scene.state.players[0].items = (scene.kit(0, 0), scene.take("Water Cannon", "stock"))
    scene.treasure(0, "Mother Lode", "Meteorite", "Garnet")
    scene.treasure(1, "Fossil", "Fossil", "Fire Opal")
    assert scene.choice(0).verb is Verb.SKIP


def test_tnt_is_worth_more_against_a_hard_rock_than_a_soft_one():
    leads = []
    for hardness in (12, 5):
        scene = Scene(dollars=0, hardness=hardness)
        scene.shop(None)
        scene.treasure(0, "Mother Lode")
        values = GreedyBot(1).values(scene.game, 0)
        tnt, pick_axe = (values[encode(Verb.PICK, scene.kit(0, place))] for place in (2, 0))
        leads.append(tnt - pick_axe)
    assert leads[0] > max(0, leads[1])


def test_bot_aims_a_harmful_event_at_the_leader():
    scene = Scene(dollars=0)
    scene.treasure(2, "Mother Lode", "Fossil")
    scene.event(0, "Horse Thief")
    scene.do(0, Verb.PICK, scene.kit(0, 2))
    move = scene.choice(0)
    assert (move.verb, move.aim) == (Verb.PLAY, 2)


def test_help_costs_more_where_it_is_worth_more():
    def price(hardness):
        scene = Scene(dollars=10, hardness=hardness)
        scene.ask()
        move = scene.choice(1)
        return move.dollars if move.verb is Verb.DOLLARS else 0

    assert price(12) > price(5)


@pytest.mark.parametrize("hardness", range(9, 13))
def test_bot_names_a_price_for_help_that_the_miner_takes(hardness):
    scene = Scene(dollars=10, hardness=hardness)
    scene.ask()
    scene.do(1, Verb.PASS)
    scene.game.apply(2, bot().choose(scene.game, 2))
    assert scene.choice(0).verb is Verb.HIRE


def test_bot_undercuts_a_rival_helper():
    scene = Scene(dollars=4, hardness=10)
    scene.ask()
    scene.do(1, Verb.DOLLARS, 0, 2)
    assert scene.choice(2).dollars == 1


@pytest.mark.parametrize("hardness", HARD_ROCKS)
def test_searching_a_pick_further_does_not_flatter_it(hardness):
    scene = Scene(dollars=5, hardness=hardness)
    pick = encode(Verb.PICK, scene.kit(0, 0))
    search, _ = bot().examine(scene.game, 0, [pick])
    assert search.tried()[0].value == pytest.approx(GreedyBot(1).values(scene.game, 0)[pick])


def test_search_does_not_put_off_an_event_until_after_the_pick():
    scene = Scene(dollars=5, hardness=5)
    scene.event(0, "Payday")
    pick = encode(Verb.PICK, scene.kit(0, 0))
    search, _ = bot().examine(scene.game, 0, [])
    picking = next(edge for edge in search.tried() if edge.move == pick)
    assert search.plan(picking) == [pick, encode(Verb.ROLL)]


def test_bot_does_not_help_a_rival_to_the_win():
    scene = Scene(dollars=30)
    scene.treasure(0, "Mother Lode", "Meteorite", "Garnet")
    scene.ask()
    assert scene.choice(1).verb is Verb.PASS


def test_bot_gives_credit_only_to_those_who_have_kept_their_word():
    def answer(hardness, broken):
        scene = Scene(dollars=0, hardness=hardness)
        scene.state.players[0].broken, scene.state.players[0].kept = broken, 3
        scene.ask()
        return scene.choice(1).verb

    assert {answer(hardness, 0) for hardness in HARD_ROCKS} & {Verb.SHARE, Verb.OWE_HELP}
    assert {answer(hardness, 1) for hardness in HARD_ROCKS} == {Verb.PASS}


def test_promise_counts_for_less_if_it_cannot_be_paid():
    scene, promise = Scene(dollars=0), Promise(Pledge.SHARE, 0, 1, 4)
    poor = promises.ability(scene.state, promise)
    scene.treasure(0, "Garnet")
    assert poor < promises.ability(scene.state, promise) == 1
    assert promises.ability(scene.state, Promise(Pledge.EVENT, 0, 1)) == 0  # with no Event in hand


def test_attack_is_remembered_as_a_grudge_by_those_who_bear_them():
    scene = Scene()
    scene.event(0, "Card Sharp")
    scene.do(0, Verb.PLAY, scene.state.players[0].hand[0], 1)
    game = core.load_game(scene.game.sample(1, 0).dump())
    goodwill = {
        name: memory.recall(game.state, 1, STYLES[name]).goodwill for name in ("", "feuder")
    }
    assert goodwill[""] == [0, 0, 0]
    assert goodwill["feuder"][0] < goodwill["feuder"][2] == 0


@pytest.mark.parametrize(
    ("event", "kindness"),
    [
        ("Lucky Boots", 1), ("Look Out!", 1), ("Hear, Hear!", 1), ("Round of Drinks", 1),
        ("Bad Back", -1), ("Snake Oil", -1), ("Objection!", -1), ("Solid Alibi", -1),
    ],
)  # fmt: skip
def test_event_aimed_at_a_bot_is_remembered_for_what_it_does(event, kindness):
    scene = Scene()
    scene.state.add_log(LogKind.PLAY, 0, scene.take(event, "events"), 1)
    style = STYLES["feuder"]
    goodwill = style.gratitude if kindness > 0 else -style.spite
    assert memory.recall(scene.state, 1, style).goodwill == [goodwill, 0, 0]
    assert memory.recall(scene.state, 2, style).goodwill == [0, 0, 0]


@pytest.mark.parametrize("for_nothing", [True, False])
def test_present_is_remembered_as_a_favour_but_a_purchase_is_not(for_nothing):
    scene = Scene()
    scene.offer((Verb.DOLLARS, 0, 5), *[] if for_nothing else [(Verb.ITEM, scene.kit(1, 1))])
    scene.do(1, Verb.ACCEPT)
    assert (memory.recall(scene.state, 1, STYLES["feuder"]).goodwill[0] > 0) == for_nothing
    assert memory.recall(scene.state, 0, STYLES["feuder"]).goodwill == [0, 0, 0]


@pytest.mark.parametrize("attacked", [False, True])
def test_feuder_alone_refuses_an_attacker_help_and_even_a_gift(attacked):
    def scene_with(request):
        scene = Scene(dollars=10)
        if attacked:
            scene.event(0, "Card Sharp")
            scene.do(0, Verb.PLAY, scene.state.players[0].hand[0], 1)
        request(scene)
        return scene

    for request in (Scene.ask, lambda scene: scene.offer((Verb.DOLLARS, 0, 3))):
        assert scene_with(request).choice(1, "Doc").verb is not Verb.PASS
        assert (scene_with(request).choice(1, "Sundance").verb is Verb.PASS) == attacked


def test_only_the_hoarder_is_too_thrifty_to_buy_a_good_tool():
    def buys(style):
        scene = Scene(dollars=8)
        scene.shop("Steam Drill")
        position = evaluator_for(scene.game).position(scene.game, 0, Mindset(style=style))
        bought = position.copy()
        bought.apply(0, encode(Verb.BUY, scene.state.shop[0]))
        return bought.values()[0] > position.values()[0]

    assert [style for style in STYLES if not buys(style)] == ["hoarder"]


def test_friend_helps_for_less_than_the_miser():
    def price(hardness, rival):
        scene = Scene(dollars=10, hardness=hardness)
        scene.ask()
        move = scene.choice(1, rival)
        return {Verb.PASS: 10, Verb.HELP: 0}.get(move.verb, move.dollars)

    friend, miser = (sum(price(each, name) for each in HARD_ROCKS) for name in ("Dusty", "Tex"))
    assert friend < miser


def test_friend_alone_does_a_stranger_a_small_favour_for_nothing():
    scene = Scene(dollars=10, hardness=5)
    scene.ask()
    rivals = (None, "Dusty", "Doc", "Tex")
    assert [rival for rival in rivals if scene.choice(1, rival).verb is Verb.HELP] == ["Dusty"]


def test_free_help_is_remembered_as_a_favour_but_the_usual_price_is_not():
    scene = Scene()
    scene.ask()
    scene.do(1, Verb.HELP)
    scene.do(2, Verb.DOLLARS, 0, 1)
    style = STYLES["feuder"]
    assert memory.recall(scene.state, 0, style).goodwill == [0, style.gratitude, 0]


def test_only_the_schemer_breaks_her_word_and_only_sometimes():
    def breaches(rival):
        scene, count = Scene(), 0
        scene.state.promises = (Promise(Pledge.SHARE, 0, 1, 2),)
        scene.state.stack.append(Frame(Step.OWED_SHARE, 0, first=1))
        for scene.state.turn in range(1, 11):
            count += scene.choice(0, rival).verb is Verb.BREAK
        return count

    assert [breaches(rival) for rival in (None, "Dusty", "Tex")] == [0, 0, 0]
    assert 0 < breaches("Belle") < 10


def test_choice_does_not_depend_on_secrets():
    game, greedy = core.new_game("undermined", players=4, seed=3), ai.make_bot("greedy", seed=1)
    while game.turn < 7:
        seat = game.waiting()[0]
        worlds = [game, game.sample(seat, 1)]
        assert (
            len({ai.make_bot("hard", seed=2, simulations=6).choose(w, seat) for w in worlds}) == 1
        )
        game.apply(seat, greedy.choose(game, seat))


@pytest.mark.parametrize("players", [2, 6])
def test_search_finishes_a_game_among_players_who_haggle_at_random(players):
    game = core.new_game("undermined", players=players, seed=players, gold=True)
    bots = [ai.make_bot("easy", seed=1, simulations=2)] * players
    bots[1] = ai.make_bot("random", seed=1)
    assert play_out(game, bots).winners()


@pytest.mark.parametrize("seed", range(4))
def test_cheat_gets_no_gift_no_lopsided_trade_and_no_credit_once_found_out(seed):
    game, cheat = core.new_game("undermined", players=3, seed=seed), Rogue(False, seed)
    play_out(game, [cheat, *[ai.make_bot("greedy", seed=seed)] * 2])
    assert cheat.cons_tried > 0
    assert cheat.cons_taken == 0
    entries = dropwhile(lambda e: (e.what, e.seat) != ("broke", 0), game.state.log.entries())
    struck = [entry.deal for entry in entries if entry.what == "accept"]
    assert not [promise for deal in struck for promise in deal.promises if promise.by == 0]


def after_a_broken_promise(**scene):
    """Seat 0 has broken a promise to seat 1."""
    scene = Scene(**scene)
    promise = Promise(Pledge.SHARE, 0, 1, 3)
    scene.state.promises = (promise,)
    ledger.settle(scene.state, promise, kept=False)
    return scene


@pytest.mark.parametrize("rival", [None, "Dusty"])
@pytest.mark.parametrize("hardness", [7, 10, 12])
def test_broken_promise_ends_the_victims_help_and_makes_everyone_elses_dear(rival, hardness):
    scene = after_a_broken_promise(dollars=10, hardness=hardness)
    scene.ask()
    assert scene.choice(1, rival).verb is Verb.PASS
    price = scene.choice(2, rival)
    assert price.verb is Verb.PASS or (price.verb is Verb.DOLLARS and price.dollars >= 3)
    scene.do(1, Verb.PASS)
    scene.do(2, Verb.PASS)
    scene.offer((Verb.DOLLARS, 0, 9), (Verb.HELP,))
    assert scene.choice(1, rival).verb is Verb.PASS


@pytest.mark.parametrize(
    ("lead", "targets"), [(("Fossil",), {0}), (("Mother Lode", "Meteorite", "Garnet"), {0, 2})]
)
def test_attack_goes_to_a_breaker_of_promises_unless_another_is_near_the_win(lead, targets):
    scene = after_a_broken_promise()
    scene.treasure(2, *lead)
    scene.event(1, "Card Sharp")
    scene.state.active, scene.state.stack[-1] = 1, Frame(Step.MENU, 1)
    moves = map(decode, GreedyBot(1).values(scene.game, 1))
    assert {move.aim for move in moves if move.verb is Verb.PLAY} == targets


def test_search_compares_several_prices_for_help():
    scene = Scene(dollars=6, hardness=11)
    scene.ask()
    search, _ = bot().examine(scene.game, 1, ())
    assert len({edge.value for edge in search.tried()}) >= 4


def test_bot_that_keeps_its_tree_still_calls_for_help_after_its_pick():
    scene, player = Scene(dollars=8, hardness=11), bot()
    scene.shop(None)
    scene.state.players[0].items = (scene.kit(0, 0), scene.take("Rusty Shovel", "stock"))
    search, _ = player.examine(scene.game, 0, ())
    assert len(search.root.edges) > 1
    scene.do(0, Verb.PICK, scene.kit(0, 0))
    assert decode(player.choose(scene.game, 0)).verb is Verb.ASK


def test_hint_judges_help_and_presents_without_the_bots_manners():
    scene = Scene(hardness=10)
    scene.ask()
    ranked = [hint.move for hint in hints(scene.game, 1)]
    assert ranked.index(encode(Verb.DOLLARS, 0, 1)) < ranked.index(encode(Verb.HELP))
    scene = after_a_broken_promise()
    scene.offer((Verb.DOLLARS, 0, 1))
    assert hints(scene.game, 1)[0].move == encode(Verb.ACCEPT)


def test_cheated_bot_takes_a_present_as_amends():
    scene = after_a_broken_promise()
    before = memory.recall(scene.state, 1, STYLES["trader"]).goodwill[0]
    scene.offer((Verb.DOLLARS, 0, 1))
    assert scene.choice(1, "Doc").verb is Verb.ACCEPT
    scene.do(1, Verb.ACCEPT)
    assert memory.recall(scene.state, 1, STYLES["trader"]).goodwill[0] > before
