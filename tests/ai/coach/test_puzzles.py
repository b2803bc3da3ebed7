"""What ships with each game for practice and for the card browser."""

from collections import Counter

import pytest

from ai.coach import card_use, puzzles
from ai.coach.game_coach import coach_for
from core import catalog

each_game = pytest.mark.parametrize("name", catalog.GAMES)


@each_game
def test_each_puzzle_opens_and_has_one_right_answer_and_a_verdict_on_every_move(name):
    shipped = puzzles.shipped(name)
    assert len({each.id for each in shipped.puzzles}) == len(shipped.puzzles) == 100
    assert {each.difficulty for each in shipped.puzzles} == set(puzzles.DIFFICULTIES)
    assert max(Counter(each.graded.theme for each in shipped.puzzles).values()) <= 25
    for puzzle in shipped.puzzles:
        game, graded = shipped.position(puzzle), puzzle.graded
        assert {o.move for o in graded.options} == set(
            coach_for(game).hint_moves(game, puzzle.seat)
        )
        assert [o.move for o in graded.options if o.sound] == [graded.other.move]
        assert graded.other.text == game.describe(puzzle.seat, graded.other.move)


@each_game
def test_figures_are_of_the_built_in_cards_and_cover_most_of_them(name):
    names = {c.name for g in catalog.game_info(name).card_groups(None) for c in g.cards}
    measured = set(card_use.shipped(name).cards)
    assert measured <= names and len(measured) > len(names) / 2
