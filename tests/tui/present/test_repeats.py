"""A key or a tap that comes twice in quick succession does nothing that can't be undone."""

from random import Random

import pytest

from core import catalog
from tests.tui.present.presenting import Player, host_of, next_to_decide, seated
from tests.tui.present.test_undermined import opening
from tui.parts.acts import choosing
from tui.parts.effects import ClearNotices
from tui.session.repeats import REFUSAL, Press

pytestmark = pytest.mark.newcomer


def choose_the_usual(player, press):
    return player.do(choosing(player.table.first), press=press)


@pytest.mark.parametrize(
    ("first", "second", "rolls"),
    [
        (Press("enter", 0), Press("enter", 0.2), False),
        (Press("click", 0, 5, 30), Press("click", 0.2, 6, 30), False),
        (Press("enter", 0), Press("enter", 0.6), True),
        (Press("1", 0), Press("r", 0.1), True),
        (Press("click", 0, 5, 20), Press("click", 0.3, 5, 30), True),
    ],
)
def test_second_press_at_the_start_of_a_turn_rolls_only_if_it_was_meant(first, second, rolls):
    ada = seated(opening())[0]
    choose_the_usual(ada, first)
    choose_the_usual(ada, second)
    assert (ada.table.prompt.step != "choosing", REFUSAL not in ada.told) == (rolls, rolls)


def test_key_that_is_held_down_never_rolls():
    ada = seated(opening())[0]
    for count in range(40):
        choose_the_usual(ada, Press("enter", count * 0.1))
    assert ada.prompt.startswith("Roll at")
    assert choose_the_usual(ada, Press("enter", 4.5)).prompt.step == "waiting"
    assert ada.effects.count(ClearNotices(answers_only=True)) == 2


def test_question_before_the_end_of_a_turn_is_not_answered_by_a_repeat():
    ada = seated(opening(), confirm_turn=True)[0]
    ada.press("1")
    choose_the_usual(ada, Press("enter", 0))
    assert ada.do("accept", press=Press("enter", 0.1)).note
    assert ada.do("accept", press=Press("enter", 0.7)).prompt.step == "waiting"


@pytest.mark.parametrize("game", catalog.GAMES)
def test_whatever_a_repeat_does_in_a_whole_game_can_be_undone(game):
    host, random, now = host_of(game, 3, ["random"] * 2, seed=4), Random(1), 0
    ada, taken, refused = Player(host, "Ada"), 0, 0
    while next_to_decide([ada]):
        if ada.table.form is not None:
            ada.do("cancel")
            ada.do("back")
        spot, before, now = random.choice(ada.table.targets), ada.game, now + 1
        ada.session.repeats.note(Press("enter", now))
        ada.do(choosing(spot), press=Press("enter", now + 0.1))
        if ada.game is not before:
            assert ada.session.update.can_undo and ada.game.turn == before.turn
            taken += 1
        elif spot in ada.table.targets and ada.table.form is None:
            ada.choose(spot)
            refused += 1
    assert min(taken, refused) > 5
