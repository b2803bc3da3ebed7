"""The cast, and what it says."""

import pytest

import ai
import core
from ai.evaluator import Mindset, evaluator_for
from ai.rivals import cast
from ai.rivals.talk import Talk
from core import catalog
from core.undermined.model.log import LogKind
from core.undermined.model.moves import Verb
from core.undermined.model.terms import Pledge, Promise
from core.undermined.rules import promises
from tests.ai.undermined.scene import Scene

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
            .position(game, game.waiting()[0], Mindset(style=rival.style))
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
        (0, 1, (), "liar"),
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


@pytest.mark.parametrize(
    ("terms", "broken", "reason"),
    [
        (["their TNT"], 0, "keeping it"),
        (["cash", "their TNT"], 1, "keeping it"),
        (["their TNT", "promise"], 1, "liar"),
        (["their TNT", "promise"], 0, "unsafe promise"),
        (["their TNT", "small promise"], 0, "keeping it"),
        (["their TNT", "small promise"], 1, "keeping it"),
        (["their TNT", "full price", "promise"], 0, "keeping it"),
        (["their cash", "promise"], 0, "unsafe promise"),
        (["much of their cash", "small promise"], 0, "poor price"),
        (["own TNT"], 0, "unwanted gift"),
        (["their cash", "own TNT"], 0, "junk"),
    ],
)
def test_declined_deal_gives_its_reason(terms, broken, reason):
    scene, rival = Scene(), cast.find("undermined", "tex")
    scene.state.players[0].broken = broken
    moves = {
        "cash": (Verb.DOLLARS, 0, 1),
        "their cash": (Verb.DOLLARS, 1, 1),
        "own TNT": (Verb.ITEM, scene.kit(0, 2)),
        "their TNT": (Verb.ITEM, scene.kit(1, 2)),
        "promise": (Verb.SHARE, 0, 5),
        "small promise": (Verb.SHARE, 0, 1),
        "full price": (Verb.DOLLARS, 0, 5),
        "much of their cash": (Verb.DOLLARS, 1, 4),
    }
    scene.offer(*[moves[term] for term in terms])
    scene.do(1, Verb.PASS)
    line = rival.lines[reason][0].replace("{name}", NAMES[0])
    assert Talk().remarks(scene.game, {1: rival}, NAMES) == [(1, line)]


def test_small_talk_takes_no_word_away_from_a_person_or_from_a_broken_promise():
    scene, rivals = (
        Scene(),
        {1: cast.find("undermined", "dusty"), 2: cast.find("undermined", "belle")},
    )
    state, attack = scene.state, scene.take("Card Sharp", "events")
    for seat, aim in [(2, 1), (1, 2), (0, 1), (0, 2)]:
        state.add_log(LogKind.PLAY, seat, attack, aim)
    for by, to in [(0, 1), (2, 0)]:
        state.promises = (Promise(Pledge.HELP, by, to),)
        promises.settle(state, state.promises[0], kept=False)
    expected = [(1, "attacked", 2), (1, "attacked", 0), (1, "betrayed", 0), (2, "excuse", 0)]
    said = Talk().remarks(scene.game, rivals, NAMES)
    for remark, (seat, occasion, other) in zip(said, expected, strict=True):
        lines = [line.replace("{name}", NAMES[other]) for line in rivals[seat].lines[occasion]]
        assert remark.seat == seat
        assert remark.text in lines


@pytest.mark.parametrize(
    ("finder", "treasures", "speaker", "occasion"),
    [
        (2, ("Mother Lode",), 2, "treasure"),
        (0, ("Mother Lode",), 1, "envy"),
        (0, ("Mother Lode", "Meteorite", "Garnet"), 1, "alarm"),
    ],
)
def test_big_moment_gets_a_word_even_after_small_talk(finder, treasures, speaker, occasion):
    scene, rivals = Scene(), dict(enumerate(cast.of("undermined")[:2], start=1))
    state, attack = scene.state, scene.take("Card Sharp", "events")
    for seat, aim in [(2, 1), (0, 1)]:
        state.add_log(LogKind.PLAY, seat, attack, aim)
    scene.treasure(finder, *treasures)
    state.add_log(LogKind.TREASURE, finder, state.players[finder].treasures[-1])
    line = rivals[speaker].lines[occasion][0].replace("{name}", NAMES[finder])
    assert Talk().remarks(scene.game, rivals, NAMES)[2:] == [(speaker, line)]
