"""The presenter of Undermined: deals, help, keys and rolls."""

import pytest

import core
from core.undermined.model.moves import Verb, encode
from core.undermined.model.terms import Deal, Pledge, Promise
from tests.core.undermined import table as made_up
from tests.tui.present.presenting import seated
from tui.parts.effects import Animation
from tui.parts.text import words
from tui.parts.things import Spot


def opening(players=3, first=1):
    return core.new_game("undermined", players=players, seed=3, first=first)


def answer(player, title):
    return player.choose(next(a.spot for a in player.table.answers if title in words(a.title)))


def test_form_sends_the_deal_that_it_shows():
    ada = seated(opening())[0]
    fields = {field.label: field for field in ada.choose(Spot("player", 2)).form.fields}
    assert ada.do("send").form.problem == "A deal needs at least one term."
    ada.do(fields["You pay, now"].act, "$3")
    ada.do(fields["Their TNT, 1 use"].act, "you get it")
    ada.do(fields["They promise"].act, "no such term")
    form = ada.do(fields["You promise"].act, "$2 on success").form
    assert form.summary == "You give $3 and a promise of $2 on success.\nYou get TNT."
    assert ada.do("send").form is None and ada.prompt == "Waiting for Kelpie…"
    tnt, promise = ada.game.state.components.kits[2][2], Promise(Pledge.SHARE, 0, 2, 2)
    assert ada.game.state.stack[-1].deal == Deal(2, 3, (tnt,), (promise,))


def test_amounts_can_be_typed_and_one_that_is_too_large_stops_the_deal():
    game = opening(2)
    game.state.players[0].dollars = 14
    ada = seated(game)[0]
    fields = {field.label: field for field in ada.choose(Spot("player", 1)).form.fields}
    ada.do(fields["They pay, now"].act, "2")
    ada.do(fields["They promise"].act, "7")
    assert ada.do(fields["You pay, now"].act, "15").form.problem.endswith("the most is $14.")
    assert ada.do("send").form and ada.game.waiting() == [0]
    form = ada.do(fields["You pay, now"].act, "12").form
    assert form.summary == "You give $12.\nYou get a promise of $7 on success."
    ada.do("send")
    assert ada.game.state.stack[-1].deal == Deal(1, 12, (), (Promise(Pledge.SHARE, 1, 0, 7),))


def test_counter_starts_from_the_offer():
    ada = seated("mine-deal")[0]
    offer = ada.game.state.stack[-1].deal
    answer(ada, "Counter")
    ada.do("send")
    assert ada.game.waiting() != [0] and ada.game.state.stack[-1].deal == offer


def test_form_closes_when_the_offer_is_withdrawn():
    ada, bo = seated(opening(2))
    field = ada.choose(Spot("player", 1)).form.fields[0]
    ada.do(field.act, "$1")
    ada.do("send")
    assert answer(bo, "Counter").form
    ada.do("stop")
    assert bo.table.form is None and bo.news == [
        "Ada withdrew the offer.",
        "The moment for your deal has passed, and it was not sent.",
    ]
    assert bo.game.log(1)[-1].text == "withdrew the offer"


def test_deal_that_was_left_half_drafted_can_be_finished():
    game = opening()
    game.apply(0, encode(Verb.PROPOSE, 1))
    game.apply(0, encode(Verb.DOLLARS, 0, 1))
    ada = seated(game)[0]
    assert words(ada.presenter.detail(None).question[0].text) == "You give $1."
    ada.choose(ada.table.first)
    assert ada.game.waiting() == [1]


def test_price_of_help_is_named_in_two_steps():
    ada = seated("mine-help")[0]
    cash = next(each for each in ada.table.answers if words(each.title) == "For cash…")
    assert words(cash.text).startswith("$1 to $")
    ada.choose(cash.spot)
    answer(ada, "$2")
    assert ada.game.state.offers[-1] == Deal(0, 2, help=True)


def test_miner_hires_without_waiting_for_the_last_offer():
    ada, bo, _ = seated(opening())
    assert ada.press("1", "a").first is None  # so that one Enter too many doesn't roll
    answer(bo, "For free")
    assert words(ada.table.miners[1].remarks[0].text) == "helps: free"
    assert answer(ada, "Hire Coral").helping == (1,)
    assert ada.game.waiting() == [0]


def test_knocking_on_anothers_turn_leads_to_the_form():
    ada, bo = seated(opening(2, first=2))
    assert words(ada.do("knock").miners[0].remarks[0].text) == "knocks"
    bo.choose(bo.table.first)
    assert ada.prompt == "You asked to deal with Coral. Now you can."
    assert ada.choose(ada.table.first).form.title == "A deal with Coral"


def test_selling_a_treasure_asks_again():
    ada = seated("mine-turn")[0]
    before = ada.game.scores()[0]
    table = ada.choose(ada.table.treasures[0].spot)
    assert ada.prompt.endswith("are you sure?") and ada.game.scores()[0] == before
    assert ada.choose(table.first).miners[0].score < before


def test_item_that_is_too_dear_says_why():
    game = opening()
    game.state.players[0].dollars = 0
    ada = seated(game)[0]
    item = ada.table.shop[0]
    assert item.dim and ada.table.act_on(item.spot) is None
    assert ada.detail(item.spot).startswith(f"Not now: needs {words(item.badge)} more")


def keyed_answers(player):
    return {each.key: words(each.title) for each in player.table.answers}


@pytest.mark.parametrize(
    ("dollars", "other"), [(9, {"1": "Keep your word"}), (0, {"d": "Put it off"})]
)
def test_breaking_a_promise_has_one_key_whether_or_not_it_can_be_kept(dollars, other):
    table = made_up.Table(made_up.player(dollars), rocks=[made_up.rock(2)])
    table.deal(1, "0 shares 5").mine(3, 3)
    assert keyed_answers(seated(table.game)[0]) == {"2": "Break your word", **other}


@pytest.mark.parametrize("dollars", [0, 4])
def test_prices_for_help_have_the_same_keys_whatever_the_miner_can_pay(dollars):
    table = made_up.Table(made_up.player(dollars)).do("pick Pick", "ask")
    bo = seated(table.game)[1]
    cash = {"2": "For cash…"} if dollars else {}
    usual = {"d": "Refuse", "1": "For free", "3": "A share…", "4": "A favour…"}
    assert keyed_answers(bo) == usual | cash
    bo.press("3")
    assert keyed_answers(bo) == {str(n % 10): f"${n}" for n in range(1, 11)}


def test_helper_has_the_key_of_their_seat_and_the_miner_reads_what_they_would_owe():
    ada = seated(made_up.Table(players=3).ask("pass", "0 owes help").game)[0]
    assert keyed_answers(ada)["6"] == "Hire Kelpie: you'll owe help"


def test_every_event_of_a_large_hand_and_every_tool_has_a_key():
    bag = made_up.equipment("Bag", slots=2)
    hand = [made_up.event(f"Gift {n}", made_up.do("gain", 1)) for n in range(8)]
    table = seated(made_up.Table(made_up.player(0, [bag, *made_up.junk(4)], hand=hand)).game)[
        0
    ].table
    keys = [card.key for card in (*table.items, *table.events) if words(card.title) != "Bag"]
    assert len(set(keys) - {""}) == len(keys) == 13


def test_roll_gives_nothing_away_while_the_dice_tumble():
    finds = [made_up.treasure("Ruby", points=2), made_up.peril("Gas", made_up.do("pay", 1))]
    table = made_up.Table(
        made_up.player(dollars=5), rocks=[made_up.rock(2, reveals=2)], finds=finds
    )
    table.do("pick Pick")
    table.state.chance = core.chance.Chance(1)
    ada = seated(table.game)[0]
    before = ada.table
    after, veiled = ada.press("r"), ada.presenter.veiled_table()
    assert Animation("roll", parts=2, veils=True) in ada.effects
    assert (after.miners[0].score, veiled.miners[0].score) == (2, 0)
    assert veiled.log == before.log != after.log
    assert after.news and not veiled.news
