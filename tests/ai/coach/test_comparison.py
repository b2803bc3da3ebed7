"""The reasons why one move beats another."""

import random
import re

import pytest

import core
from ai.coach import comparison, hints, review
from ai.coach.course import PastMove
from ai.coach.game_coach import coach_for
from ai.coach.hints import Analysis
from ai.undermined import lines
from core import catalog
from core.text import marks
from core.undermined.model.moves import Verb, decode, encode
from core.undermined.model.state import Frame, Step
from core.undermined.model.terms import ItemKind, Pledge, Promise
from tests.ai.undermined.scene import Scene
from tests.core.test_spans import check

FIGURE = re.compile(r"(?:^|[:;] )([+-]\d+\.\d)%? (?:from|without) ")
TABLES = [
    ("cities", 1, {}),
    ("cities", 3, {"draft": True}),
    ("undermined", 2, {}),
    ("undermined", 4, {}),
]


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(hints, "_FUTURES", 1)


def analyses(name, players, options):
    """The first of each kind of decision in a random game, and a few more."""
    game, chance, seen = core.new_game(name, players, 3, **options), random.Random(3), set()
    while seats := game.waiting():
        kind = game.state.stack[-1].step if game.state.stack else None
        due = kind not in seen or chance.random() < 0.01
        if due and len(coach_for(game).hint_moves(game, seats[0])) > 1:
            seen.add(kind)
            before = game.dump()
            yield Analysis(game, seats[0], 40, rollouts=False)
            assert game.dump() == before
        game.apply(seats[0], chance.choice(game.choices(seats[0])))


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_outlook_and_reasons_add_up_to_the_verdict_and_argue_for_it(name, players, options):
    compared = 0
    for analysis in analyses(name, players, options):
        best, *others = [analysis.hint(move) for move in list(analysis.regrets)[::5]]
        assert best.outlook == {}
        for hint in (best, *others, analysis.hint(analysis.best, analysis.plan())):
            check(hint, {})
        for hint in [hint for hint in others if hint.verdict.startswith("worse")]:
            loss = float(re.search(r"\d+\.\d", hint.verdict)[0])
            figures = [float(figure) for figure in FIGURE.findall(hint.why)]
            assert sum(hint.outlook.values()) == pytest.approx(-loss, abs=1e-6)
            assert sum(figures) == pytest.approx(-loss, abs=0.1 * loss + 0.3), hint.why
            assert figures[0] <= 0 < float(FIGURE.findall(best.why)[0]) + 0.05, hint.why
            compared += 1
    assert compared > 3


@pytest.mark.parametrize("parts", [[3, -1], [0.2, -4, 1], [5, 1], [0.1, -0.1, 0]])
@pytest.mark.parametrize("total", [0.1, 2, 30])
def test_parts_give_way_to_the_searchs_total_and_keep_their_signs(parts, total):
    scaled = comparison._scaled(parts, total)
    assert sum(scaled) == pytest.approx(total)
    assert [(part > 0, part < 0) for part in scaled] == [(part > 0, part < 0) for part in parts]


def solo_turn(*cards):
    game = core.new_game("cities", 1, seed=1)
    while game.view(0).decision.topic == "discard":
        game.apply(0, game.choices(0)[0])
    names = [card.name for card in game.state.components.cards]
    game.state.players[0].hand, game.state.options = tuple(map(names.index, cards)), ()
    return game


def differences(game, *lines):
    """What the first line has, and what it lacks. A line is the titles of its moves."""
    coach, seat, ends = coach_for(game), game.waiting()[0], []
    for titles in lines:
        trial, moves = game.copy(), []
        for title in titles:
            choices = trial.view(seat).decision.choices
            moves.append(next(choice.move for choice in choices if title in choice.title))
            trial.apply(seat, moves[-1])
        ends.append(coach.outcome(game, seat, moves))
    steps = game.contrast(seat, *ends, lambda: [coach.future(ends[0], seat, 0)])
    sides = [[step.has for step in steps], [step.lacks for step in steps]]
    plain = core.text.marks.plain
    return [
        {plain(side.words): plain(side.detail) for side in each if side.words} for each in sides
    ]


def test_what_two_turns_share_is_left_out():
    line = ["green 2", "farm at C3"]
    assert differences(solo_turn(), line, line) == [{}, {}]


def test_turn_names_what_it_builds_and_what_that_costs():
    has, lacks = differences(solo_turn(), ["green 2", "farm at C3"], ["red 2"])
    assert has["a farm"] == "1 kelp in each of 3 productions and 1 point at the end"
    assert "2 kelp and 2 steelplast" in lacks


def test_special_is_named_with_what_it_can_make():
    game = solo_turn()
    names = [card.name for card in game.state.components.cards]
    game.state.face_up = (names.index("Banquet Halls"),)
    has, _ = differences(game, ["red 3", "Banquet Halls"], ["red 2"])
    assert has["Banquet Halls in your hand"] == "up to 9 points for 3 kelp in each of 3 productions"


def test_accepting_a_deal_names_the_tool_that_goes():
    scene = Scene(dollars=6)
    tool = scene.take("Steel Pick", "stock")
    scene.state.players[1].items += (tool,)
    scene.state.uses[tool] = 4
    scene.offer((Verb.DOLLARS, 0, 6), (Verb.ITEM, tool))
    has, lacks = differences(scene.game, ["Accept"], ["Decline"])
    assert "$6" in has
    assert re.fullmatch(r"\d+% at the next rocks, against \d+%", lacks["Steel Pick"])


def test_picking_a_tool_before_playing_an_event_is_no_mistake():
    scene = Scene(dollars=0, hardness=5, players=2)
    scene.shop(None)
    scene.event(0, "Bad Back")
    regrets = Analysis(scene.game, 0, 400, rollouts=False).regrets
    assert regrets[encode(Verb.PICK, scene.kit(0, 0))] < 1


@pytest.mark.parametrize("name", catalog.GAMES)
def test_plan_says_how_to_go_on(name):
    game = solo_turn() if name == "cities" else Scene().game
    words = "By the end of round 4: build" if name == "cities" else "turns from the target"
    best, *others = hints.hints(game, 0, final=False)
    assert words in best.plan and not any(hint.plan for hint in others)


def test_keeping_a_promise_is_the_only_advice_and_is_never_graded():
    share, helping = Scene(dollars=30), Scene()
    share.state.promises = (Promise(Pledge.SHARE, 0, 1, 12),)
    share.state.stack.append(Frame(Step.OWED_SHARE, 0, first=1))
    helping.state.promises = (Promise(Pledge.HELP, 1, 0),)
    helping.ask()
    for scene, seat, verb in ((share, 0, Verb.KEEP), (helping, 1, Verb.HELP)):
        assert len(scene.game.choices(seat)) > 1
        assert [decode(hint.move).verb for hint in hints.hints(scene.game, seat)] == [verb]
        found = review.Review()
        list(review.grade([PastMove(0, 0, scene.game, seat, encode(verb))], seat, found))
        assert found.decisions == 0


@pytest.mark.parametrize("name", catalog.GAMES)
def test_position_before_any_luck_is_the_same_in_every_sample(name):
    game, chance, shown = core.new_game(name, 3, 2), random.Random(2), 0
    game.bring_to_table()
    while (seats := game.waiting()) and game.turn < 24:
        seat, move = seats[0], chance.choice(game.choices(seats[0]))
        worlds = [game.sample(seat, seed).before_any_luck(seat, move) for seed in (1, 2)]
        if all(worlds):
            first, second = (each.view(seat).model_dump(exclude={"decision"}) for each in worlds)
            assert first == second, game.describe(seat, move)
            shown += 1
        game.apply(seat, move)
    assert shown > 15


def test_purchase_and_own_event_turn_nothing_up():
    game, chance, seen = core.new_game("undermined", 3, 2), random.Random(2), set()
    game.bring_to_table()
    while seen != {Verb.BUY, Verb.PLAY}:
        seat = game.waiting()[0]
        for move in game.choices(seat):
            verb, after = decode(move).verb, game.before_any_luck(seat, move)
            if verb is Verb.BUY:
                assert after.view(seat).shop.count(None) == 1
                assert decode(move).card in after.state.players[seat].items
            if verb in (Verb.BUY, Verb.PLAY) and after and after.waiting() == [seat]:
                seen.add(verb)
        game.apply(seat, chance.choice(game.choices(seat)))


def test_best_move_is_compared_with_one_that_does_without_it():
    compared = 0
    for analysis in analyses("undermined", 2, {}):
        why = analysis.hint(analysis.best).why
        worse = [move for move in analysis.regrets if move not in analysis.about_as_good()]
        without = [move for move in worse if analysis.best not in analysis.hint(move).line]
        if without:
            assert any(marks.plain(analysis.title(move)) in why for move in without), why
            compared += 1
    assert compared > 2


def test_turns_to_the_target_count_a_tool_only_for_those_turns():
    state = core.new_game("undermined", 2, 1).state
    without = lines.turns_to_the_target(state, 0)
    best = max(
        state.components.stock,
        key=lambda card: (
            state.components.items[card].price
            if state.components.items[card].kind is ItemKind.TOOL
            else 0
        ),
    )
    state.players[0].items += (best,)
    assert without / 3 < lines.turns_to_the_target(state, 0) < without
