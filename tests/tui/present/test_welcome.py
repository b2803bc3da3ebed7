"""What a table says before one's first move: the offer of lessons, and a friend's score."""

import pytest

from core import catalog
from tests.tui.driving import add_to_history
from tests.tui.present.presenting import Player, host_of
from tests.tui.screens.test_progress import game_against
from tui.parts.text import words
from tui.present.coaching import rulebook

pytestmark = pytest.mark.newcomer


def at_a_friends_table(game, **setup):
    host = host_of(game, 2, options={"first": 1} if game == "undermined" else {}, **setup)
    ada, _ = Player(host, "Ada"), Player(host, "Bo")
    return ada


def notices(player):
    return [words(notice.text) for notice in player.table.notices]


@pytest.mark.parametrize("game", catalog.GAMES)
def test_newcomer_is_offered_the_lessons_until_they_have_had_them(game):
    ada = at_a_friends_table(game)
    (offer,) = ada.table.notices
    assert not ada.do(offer.acts[0]).notices
    ada.presenter.teach()
    assert ada.table.note.title.startswith("Welcome")
    assert not notices(at_a_friends_table(game))


def test_offer_goes_with_the_first_move_and_the_lessons_stay_in_the_menu():
    ada = at_a_friends_table("undermined")
    assert not ada.press("1").notices
    ada.do("lessons")
    ada.presenter.teach()
    assert ada.table.note.title == "Roll, or get help"


def test_whoever_has_finished_a_game_is_a_newcomer_only_to_the_other():
    add_to_history(played := game_against("easy", True))
    offered = {game: bool(notices(at_a_friends_table(game))) for game in catalog.GAMES}
    assert offered == {game: game != played.game for game in catalog.GAMES}


def test_score_to_beat_is_told_from_the_start():
    ada = at_a_friends_table("cities", to_beat=87)
    assert (ada.table.to_beat, notices(ada)[0]) == (87, "Your friend scored 87 with this deal.")


@pytest.mark.parametrize("query", ["cost", "costs", "tunnel cost"])
def test_search_for_costs_finds_the_table_of_prices(query):
    found = [
        p.text for p in rulebook.passages(rulebook.rules("cities")) if rulebook.matches(query, *p)
    ]
    assert any("tunnel" in text and "1 credit, 1 steelplast" in text for text in found)
