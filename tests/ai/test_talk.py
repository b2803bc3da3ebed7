"""The cast, and what it says."""

import pytest

import ai
import core
from ai.evaluator import Habits, evaluator_for
from ai.rivals import cast
from ai.rivals.talk import Talk
from core import catalog
from core.undermined.model.moves import Verb
from tests.ai.undermined.test_play import Scene

each_game = pytest.mark.parametrize("name", catalog.GAMES)
NAMES = ["{name} [b]", "One", "Two"]


@each_game
def test_cast_fills_a_table_and_each_has_a_style_and_short_lines_for_the_same_occasions(name):
    rivals, game = cast.of(name), core.new_game(name, seed=1)
    assert (
        len({rival.style for rival in rivals}) == len(rivals) >= catalog.game_info(name).players[-1]
    )
    for rival in rivals:
        assert (
            evaluator_for(game)
            .position(game, game.waiting()[0], Habits(style=rival.style))
            .values()
        )
        assert rival.lines.keys() == rivals[0].lines.keys()
        assert all(0 < len(line) <= 70 for lines in rival.lines.values() for line in lines)


@each_game
def test_remarks_are_few_and_the_same_when_made_from_a_spectators_sample(name):
    game, rivals = core.new_game(name, 3, seed=2), dict(enumerate(cast.of(name)[:2], start=1))
    bot, talk, spectator, said = ai.make_bot("easy", seed=1, simulations=3), Talk(), Talk(), []
    while seats := game.waiting():
        game.apply(seats[0], bot.choose(game, seats[0]))
        remarks = talk.remarks(game, rivals, NAMES)
        assert remarks == spectator.remarks(game.sample(None, 1), rivals, NAMES)
        said += remarks
    assert 3 <= len(said) <= game.turn
    last = rivals[said[-1].seat].lines["won" if said[-1].seat in game.winners() else "lost"][0]
    assert said[-1].text == last.replace("{name}", NAMES[game.winners()[0]])


@pytest.mark.parametrize(
    ("dollars", "broken", "treasures", "reason"),
    [
        (9, 0, ("Mother Lode", "Meteorite"), "too near the win"),
        (9, 1, (), "liar"),
        (0, 0, (), "no money"),
        (9, 0, (), "no profit"),
    ],
)
def test_refusal_of_help_to_a_person_gives_its_reason(dollars, broken, treasures, reason):
    scene, rival = Scene(dollars), cast.find("undermined", "tex")
    scene.state.players[0].broken = broken
    scene.treasure(0, *treasures)
    scene.ask()
    scene.do(1, Verb.PASS)
    line = rival.lines[reason][0].replace("{name}", NAMES[0])
    assert Talk().remarks(scene.game, {1: rival}, NAMES) == [(1, line)]
    assert Talk().remarks(scene.game, {0: rival, 1: rival}, NAMES) == []


def test_declined_deal_gives_its_reason():
    scene, rival = Scene(), cast.find("undermined", "tex")
    scene.offer((Verb.ITEM, scene.kit(1, 2)))
    scene.do(1, Verb.PASS)
    assert Talk().remarks(scene.game, {1: rival}, NAMES) == [(1, rival.lines["keeping it"][0])]
