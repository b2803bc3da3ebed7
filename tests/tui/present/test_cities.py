"""The presenter of Underwater Cities: picks, previews, refusals and what it answers unasked."""

import pytest

import core
from tests.core.cities.table import Table, both, card, gain
from tests.tui.present.presenting import seated
from tui.cities.present.table import ScoreSource
from tui.parts.acts import BACK, RETURN, Act
from tui.parts.effects import Animation
from tui.parts.text import words
from tui.parts.things import Spot

YELLOW_3 = Spot("slot", "yellow 3")


def test_slot_can_be_picked_before_the_card_and_let_go_of():
    ada = seated("middle")[0]
    assert ada.choose(YELLOW_3).held == YELLOW_3
    assert ada.prompt == "Pick a card to play on yellow 3."
    assert ada.do(BACK).held is None
    ada.choose(YELLOW_3, Spot("card", 87), Spot("site", "C2"))
    ada.choose(next(each.spot for each in ada.table.choices if words(each.title) == "Farm"))
    assert ada.game.log(0)[-1].text == "built a farm at C2 for 1 kelp"


def test_order_is_not_asked_for_a_card_that_only_gives_and_undo_goes_back_past_it():
    ada = seated("middle")[0]
    before = ada.game.dump()
    ada.press("3")
    ada.choose(YELLOW_3)
    assert ada.prompt.startswith("Yellow 3: build a city")
    assert ada.game.log(0)[-1].text == "claimed Staff Reunion"
    ada.do("undo")
    assert (ada.prompt, ada.game.dump()) == ("Your turn. Pick a card.", before)
    ada.do("undo")
    assert ada.told[-1].startswith("Nothing to undo")


def test_discards_keep_their_keys():
    ada = seated("opening")[0]
    hand = [each.name for each in ada.game.view(0).hand]
    assert [words(each.title) for each in ada.press("1", "3", "5").hand] == hand[1::2]


def test_discard_that_was_marked_while_waiting_is_made_unasked():
    game = core.new_game("cities", players=2, seed=1)
    while game.view(0).decision or len(game.view(0).hand) < 5 or not game.turn:
        game.apply(game.waiting()[0], game.choices(game.waiting()[0])[-1])
    ada, bo = seated(game)
    hand = ada.press("1", "2", "3", "4").hand
    kept = [each.spot for each in hand if words(each.badge) != "✗ to discard"]
    assert len(kept) == 3 and hand[0].spot in kept  # the oldest mark gave way
    while not ada.table.prompt.urgent:
        bo.choose(bo.table.first)
    assert ada.prompt == "Your turn. Pick a card."
    assert [each.spot for each in ada.table.hand] == kept


def test_slot_is_previewed_with_the_held_card_and_marked_if_it_matches():
    ada = seated("middle")[0]
    table = ada.press("1")
    now, open_slot = table.boards[0].outlook.stock, table.slots[-1].spot
    assert ada.presenter.detail(open_slot).preview.stock.credits == now.credits + 2
    matching = {slot.tint for slot in table.slots if table.held in slot.matches}
    assert matching == {table.hand[0].tint}


def test_what_cannot_be_chosen_says_why():
    ada = seated("middle")[0]
    for spot, why in (
        (Spot("site", "A1"), "a turn begins with a card"),
        (Spot("slot", "yellow 4"), "taken this round"),
    ):
        assert ada.table.act_on(spot) is None
        assert ada.detail(spot, refused=True).startswith(f"Not now: {why}")


def test_action_card_that_cannot_be_used_says_why():
    dear = card("Dear", action={"pay": {"science": 9}, "get": {"points": 1}})
    ada = seated(Table(claimed=[dear, card("Diver", action=gain(kelp=1))]).play("green 3").game)[0]
    closed = ada.table.choices[-1]
    assert closed.dim and words(closed.text).startswith("Not now: needs")
    assert closed.spot in ada.table.stops and closed.spot not in ada.table.choosable


def test_no_site_is_chosen_on_anothers_board():
    ada = seated(Table(stock={"kelp": 5}).play("green 2").game)[0]
    site = Spot("site", "C3")
    assert ada.table.keys[site] == "1"
    table = ada.do("next_board")
    assert table.shown == 1 and table.act_on(site) is None
    assert ada.detail(site, refused=True).startswith("Not now: it is not yours")
    assert ada.do(RETURN).act_on(site)


def test_rivals_piece_is_an_animation_and_is_marked_on_their_board():
    ada, bo = seated(Table(stock={"kelp": 5}).play("green 2").game)
    assert bo.table
    ada.press("1")
    floor = bo.do(Act("look", Spot("board", 0))).boards[0].floor
    assert [site.partition("/")[0] for site in floor.latest] == ["C3"]
    assert Animation("built", 0) in bo.effects and Animation("built", 0) not in ada.effects


def test_metropolis_that_a_card_gave_lies_among_the_cards():
    made_up = card("It", "red", instant=both({"do": "take-metropolis"}, gain(credits=1)))
    table = Table(hand=[made_up], east={"name": "Spare", "production": gain(science=2)})
    table.me.metropolises = (table.me.metropolises[0], 1, 2)
    table.state.players[1].metropolises = (table.me.metropolises[0] + 1, 3, 4)
    ada = seated(table.play("red 2", made_up).do("take spare").game)[0]
    tile = ada.table.in_play[-1]
    assert (words(tile.title), tile.mark) == ("Spare", "⌂")
    assert ada.detail(tile.spot).startswith("Spare: Once connected: produce 2 science.")


def test_draft_has_its_own_topic_and_shows_the_assistants():
    game = core.new_game("cities", 1, seed=1, draft=True)
    while game.view(0).decision.topic == "discard":
        game.apply(0, game.choices(0)[0])
    ada = seated(game)[0]
    assert (game.view(0).decision.topic, ada.prompt) == ("draft", "Pick your assistant.")
    assert [each.spot for each in ada.table.choices] == list(ada.table.targets)


def test_site_with_a_bonus_is_named_and_preselected():
    sites = {"C3/2": {"bonus": {"steelplast": 1}}}
    table = Table(stock={"kelp": 1}, sites=sites).play("green 2")
    ada = seated(table.game)[0]
    assert ada.detail(Spot("site", "C3")).startswith("At C3: farm C3")
    chosen = ada.choose(Spot("site", "C3"))
    titles = {each.spot: words(each.title) for each in chosen.choices}
    assert sorted(titles.values()) == ["Farm", "Farm (+1 steel)"]
    assert titles[chosen.first] == "Farm (+1 steel)"


@pytest.mark.parametrize(
    ("stock", "slot", "lacking"),
    [
        (
            {"steelplast": 1, "credits": 1},
            "yellow 1",
            "a city needs 1 more kelp and 1 more steelplast",
        ),
        (
            {"steelplast": 2, "credits": 2, "kelp": 1},
            "yellow 1",
            "a tunnel needs 1 more steelplast",
        ),
        ({"steelplast": 2, "credits": 2, "kelp": 1, "biomatter": 1}, "yellow 1", ""),
        ({"kelp": 1}, "green 2", "a 2nd farm needs 1 more kelp"),
        ({"science": 2}, "yellow 2", "a 3rd upgrade needs 1 more science"),
    ],
)
def test_slot_says_beforehand_what_of_it_cannot_be_paid_for(stock, slot, lacking):
    ada, spot = seated(Table(stock=stock).game)[0], Spot("slot", slot)
    described = next(each for each in ada.table.slots if each.spot == spot)
    assert described.in_part == bool(lacking) == ("Only in part" in ada.detail(spot))
    assert lacking in ada.detail(spot)


def test_what_a_matching_card_gives_counts_towards_its_slot():
    seeds = card("Seeds", instant=gain(kelp=1))
    ada = seated(
        Table(stock={"kelp": 1}, hand=[seeds, card("Red", "red", instant=gain(kelp=1))]).game
    )[0]
    assert ada.press("1") and "Only in part" not in ada.detail(Spot("slot", "green 2"))
    assert ada.press("2") and "Only in part" in ada.detail(Spot("slot", "green 2"))


def test_cloned_slot_is_said_to_be_cloned():
    table = Table(4).play("red 2").arrange(1, stock={"credits": 1}).clone("red 2")
    assert words(seated(table.game)[0].table.boards[1].last_turn).startswith("Cloned R2")


@pytest.mark.parametrize("saved", ["middle", "end"])
def test_score_sheet_is_itemised_by_card_and_city(saved):
    ada = seated(saved)[0]
    view = ada.game.view(0)
    for row in view.score_sheet:
        for points, parts in zip(row.points, row.parts, strict=True):
            assert not parts or sum(part.points for part in parts) == points
    own = [
        each.figure for each in ada.presenter.page("scores") if isinstance(each.figure, ScoreSource)
    ]
    parts = {source.label: [label for label, _ in source.parts] for source in reversed(own)}
    cities = [city.name for city in view.players[0].cities if city.piece and city.connected]
    assert sorted(label[:2] for label in parts["Connected cities"]) == sorted(cities)
    assert parts["End-scoring cards"] and set(parts["End-scoring cards"]) <= {
        each.name for player in view.players for each in player.cards
    }
