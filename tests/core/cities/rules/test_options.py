"""Government contracts and the biodome."""

import pytest

import core
from core.cities import GAME
from core.cities.model.state import Step
from core.cities.model.terms import CITY
from core.cities.pack.schema import PACKS
from tests.core.cities.games import decisions
from tests.core.cities.table import PLENTY, Table, card, gain, pack_data

HARVEST = {"name": "Harvest", "have": {"farm": 1}, "reward": gain(points=5)}
TWO_CITIES = {"cities": "B3 C2", "tunnels": "B3-C3", "stock": PLENTY}


def holders(table):
    return {contract.name: contract.holder for contract in table.game.view(None).contracts}


def test_first_to_meet_a_contract_claims_it_and_it_is_not_replaced():
    table = Table(contracts=[HARVEST], stock={"kelp": 1}).play("green 2").do("build farm C3/1")
    assert table.stock == {"points": 5}
    assert holders(table) == {"Harvest": 0, "Goal 1": None, "Goal 2": None}
    assert table.arrange(1, farms="C3").pass_turns(2).game.scores() == [5, 0]


def test_contract_is_met_only_on_ones_own_turn():
    table = Table(contracts=[HARVEST]).arrange(1, farms="C3").pass_turns()
    assert holders(table)["Harvest"] is None
    assert table.pass_turns().game.scores() == [0, 5]


def test_contract_counts_only_what_is_connected():
    table = Table(contracts=[HARVEST], stock={"kelp": 1}).play("green 2").do("build farm B3/1")
    assert table.points == 0


def test_contract_needs_all_that_it_names():
    goal = HARVEST | {"have": {"farm": 1, "lab": 1}}
    assert Table(contracts=[goal], farms="C3").pass_turns().points == 0
    assert Table(contracts=[goal], farms="C3", labs="C3").pass_turns().points == 5


def test_one_effect_can_meet_several_contracts():
    table = Table(contracts=[HARVEST, HARVEST | {"name": "Second"}], stock={"kelp": 1})
    assert table.play("green 2").do("build farm C3/1").points == 10


def test_contract_is_checked_when_the_whole_slot_has_finished():
    table = Table(contracts=[HARVEST], stock=PLENTY).play("green 2").do("build farm C3/1")
    assert table.points == 0
    assert table.do("done").points == 5


def test_contract_met_by_the_card_can_pay_for_the_slot():
    kit = card("Kit", instant={"build": "farm", "free": True})
    table = Table(contracts=[HARVEST | {"reward": gain(credits=1)}], hand=[kit])
    table.play("green 4", kit).do("build plant C3/2")
    assert (table.built("farm"), table.built("plant")) == ({"C3/1"}, {"C3/2"})


def test_contract_can_be_met_by_claiming_a_card():
    mill = card("Mill", production=gain(kelp=1))
    goal = HARVEST | {"have": {"production-card": 1}}
    assert Table(contracts=[goal], hand=[mill], stock=PLENTY).play("green 2", mill).points == 5


def test_contract_can_be_met_by_keeping_a_paid_instant_special():
    hoard = card("Hoard", "red", cost=1, instant=gain(kelp=1))
    table = Table(contracts=[HARVEST | {"have": {"special": 1}}], hand=[hoard], stock=PLENTY)
    assert table.play("red 2", hoard, "slot first").do("buy").points == 5


def connect_third_city(table):
    return table.play("red 1").do("build tunnel C2-C3", "done")


def test_third_connected_city_earns_the_offer_of_the_biodome():
    table = Table(biodome=True, **TWO_CITIES)
    assert table.copy().pass_turns().active == 1
    assert connect_third_city(table).choices == {"biodome", "done"}


def test_biodome_is_not_offered_without_the_option():
    assert connect_third_city(Table(**TWO_CITIES)).active == 1


def test_biodome_replaces_the_start_city_and_returns_its_dome():
    table = connect_third_city(Table(biodome=True, **TWO_CITIES))
    domes = table.state.supply[CITY]
    view = table.do("biodome").game.view(0)
    assert (view.players[0].cities[-1].piece, view.supply.ordinary_domes) == ("biodome", domes + 1)


def test_biodome_never_eats_is_not_symbiotic_and_scores_as_a_city():
    table = connect_third_city(Table(round=10, biodome=True, **TWO_CITIES)).do("biodome")
    table.arrange(stock={"kelp": 3}).end_round()
    assert table.stock == {"kelp": 1, "credits": 2, "points": 3 * 2}


def test_biodome_is_offered_once_whether_taken_or_declined():
    for answer in ("biodome", "done"):
        table = connect_third_city(Table(biodome=True, **TWO_CITIES)).do(answer)
        connect_third_city(table.end_round().pass_turns().arrange(1, hand=None, **TWO_CITIES))
        assert (table.active, table.me.biodome) == (0, answer == "biodome")
        assert not table.game.view(0).supply.biodome


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_each_player_drafts_another_assistant_as_their_first_turn_begins(players):
    game, offers = core.new_game("cities", players, seed=3, draft=True), []
    state = game.state
    for seat, _ in decisions(game, 3):
        if state.round > 1:
            break
        if state.at(Step.DRAFT):
            assert state.players[seat].actions == ()
            offers.append((seat, len(game.view(seat).decision.cards)))
    first_order = core.new_game("cities", players, seed=3).state.order
    assert offers == list(zip(first_order, range(players + 1, 1, -1), strict=True))
    assistants = {player.actions[0] for player in state.players}
    assert len(assistants & set(state.components.draft)) == players


def test_draft_is_refused_for_a_pack_with_too_few_assistants():
    source = PACKS.from_data(pack_data(draft=[{"name": "Only", "action": gain(kelp=1)}])).source
    with pytest.raises(
        ValueError, match=r"draft needs 3 assistants in the pack's .*, and it has 1"
    ):
        GAME.deal(2, 1, {"draft": True}, source)
