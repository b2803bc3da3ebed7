"""Hints, grades and luck."""

import json
import random
import statistics
from pathlib import Path

import pytest

import ai
import core
from ai.bots import GreedyBot
from ai.coach import course, judgement, review
from ai.coach.course import PastMove
from ai.coach.game_coach import coach_for
from ai.coach.hints import Analysis, hints
from core import catalog
from core.undermined.model.moves import Verb, decode
from tests.ai.undermined.scene import Scene

each_game = pytest.mark.parametrize("name", catalog.GAMES)


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr("ai.coach.hints._FUTURES", 1)
    monkeypatch.setattr(judgement, "ROUGH", 60)
    monkeypatch.setattr(judgement, "CAREFUL", 60)


def record(game, choose, turns=9999):
    steps, moves = [game.copy()], []
    while (seats := game.waiting()) and game.turn <= turns:
        if game.turn != steps[-1].turn:
            steps.append(game.copy())
        move = choose(game, seats[0])
        moves.append(PastMove(len(moves), len(steps) - 1, game.copy(log=False), seats[0], move))
        game.apply(seats[0], move)
    return [*steps, game], moves


def graded(moves, seat=0):
    found = review.Review()
    list(review.grade(moves, seat, found))
    return found


def worst(game, seat):
    values = GreedyBot(0).values(game, seat)
    return min(values, key=values.__getitem__)


@each_game
def test_bad_play_is_less_accurate_and_its_mistakes_are_ranked(name):
    good, bad = (
        graded(record(core.new_game(name, 2, seed=3), choose, turns=8)[1])
        for choose in (GreedyBot(0).choose, worst)
    )
    assert bad.accuracy < good.accuracy - 0.2
    stakes = [mistake.stake for mistake in bad.mistakes]
    assert len(stakes) > len(good.mistakes) + 2
    assert stakes == sorted(stakes, reverse=True)
    for mistake in bad.mistakes:
        assert (mistake.other.sound, mistake.played.sound) == (True, False)
        assert mistake.played in mistake.options
        sound = [option.why for option in mistake.options if option.sound]
        assert all("That is compared with the move played" in why for why in sound)


@each_game
def test_coach_finds_no_fault_with_its_own_advice(name):
    def advised(game, seat):
        judged = coach_for(game).hint_moves(game, seat)
        return Analysis(game, seat, judgement.CAREFUL).best if judged else game.choices(seat)[0]

    found = graded(record(core.new_game(name, 2, seed=4), advised, turns=8)[1])
    assert (found.decisions > 5, found.mistakes) == (True, [])


@each_game
def test_advice_depends_only_on_what_the_seat_knows(name):
    steps, _ = record(core.new_game(name, 3, seed=5), GreedyBot(0).choose, turns=7)
    game = steps[-2]
    seat = game.waiting()[0]
    analyses = [Analysis(game.sample(seat, seed), seat, 60) for seed in (1, 2)]
    first, second = ([each.hint(move) for move in each.regrets] for each in analyses)
    assert first == second


@each_game
def test_review_of_a_whole_game_ends_at_its_result(name):
    steps, moves = record(core.new_game(name, 2, seed=1), ai.make_bot("greedy", seed=1).choose)
    progress = [(found.done, found) for found in review.review(steps, moves[:40], 0)]
    done, found = [each for each, _ in progress], progress[-1][1]
    assert (done, done[-1]) == (sorted(done), 1)
    assert found.course.chances[-1] == [seat in steps[-1].winners() for seat in (0, 1)]
    assert sum(found.course.luck) == pytest.approx(0, abs=0.001)
    assert sum(found.sources.values()) == steps[-1].scores()[0]
    assert all("chance went from" in point.text for point in found.course.turning_points)
    assert len(found.course.turning_points) == 3


def test_turning_point_names_the_deed_that_caused_it_and_not_the_turns_first():
    scene = Scene(dollars=40, players=2)
    scene.event(0, "Payday")
    scene.shop("Opera House")
    wanted = ["Payday", "Opera House"]

    def choose(game, seat):
        titles = {choice.title: choice.move for choice in game.view(seat).decision.choices}
        word = wanted.pop(0) if wanted else ""
        return next(move for title, move in titles.items() if word in title)

    steps, moves = record(scene.game, choose, turns=1)
    swing = course.Course(rounds=[1, 1], chances=[[0.5, 0.5], [0.9, 0.1]])
    (point,) = course.with_luck(swing, steps, moves[:2]).turning_points
    assert point.text.endswith("The cause, by player 1: bought Opera House.")


def test_a_roll_is_lucky_if_it_succeeds_and_its_luck_averages_zero():
    game = Scene(hardness=9, players=2).game
    for title in ("Mine with Iron", "Roll"):
        move = next(c.move for c in game.view(0).decision.choices if c.title.startswith(title))
        before = game.copy()
        game.apply(0, move)
    by_outcome = {True: [], False: []}
    for seed in random.Random(1).sample(range(10**6), 120):
        trial = coach_for(game).reshuffled(before, seed)
        for player in trial.state.players:
            player.hand = ()  # so that nobody reacts
        after = trial.copy()
        after.apply(0, move)
        steps = [trial, after]
        flat = course.Course(rounds=[1, 1], chances=[[0.5, 0.5]] * 2)
        luck = course.with_luck(flat, steps, [PastMove(seed, 0, trial, 0, move)]).luck[0]
        by_outcome[after.state.roll.total() >= after.state.roll.hardness].append(luck)
    lucks = by_outcome[True] + by_outcome[False]
    assert statistics.fmean(by_outcome[True]) > 0 > statistics.fmean(by_outcome[False])
    assert abs(statistics.fmean(lucks)) < 3 * statistics.stdev(lucks) / len(lucks) ** 0.5


@each_game
def test_reshuffling_changes_nothing_that_anyone_has_seen(name):
    _, moves = record(core.new_game(name, 3, seed=6), ai.make_bot("random", seed=1).choose, 12)
    for past in moves[::5]:
        other = coach_for(past.game).reshuffled(past.game, past.number)
        assert other.dump() != past.game.dump()
        assert all(other.view(seat) == past.game.view(seat) for seat in range(3))


def test_solo_game_is_not_taken_as_won_before_it_has_begun():
    game = core.new_game("cities", 1, seed=3)
    assert 0.5 < coach_for(game).chances(game)[0] < 0.9999


def test_solo_chance_shows_a_lost_game_long_before_its_end():
    steps, _ = record(core.new_game("cities", 1, seed=1), ai.make_bot("random", seed=1).choose)
    assert not steps[-1].winners()
    late = course.chances_in([game for game in steps if game.round > 5])
    assert max(chance for (chance,) in late.chances) < 0.05


def test_throwing_away_a_solo_turn_is_more_than_a_slip():
    _, moves = record(core.new_game("cities", 1, seed=3), worst, 2)
    assert graded(moves).mistakes[0].grade != "slip"


@pytest.mark.parametrize("version", range(1, judgement.FORMAT + 1))
def test_stored_review_of_each_format_is_read_whole(version):
    text = (Path(__file__).parent / f"review-{version}.json").read_text("utf-8")
    found = review.Review.model_validate_json(text)
    kept = found.model_dump_json(exclude_unset=True).replace('"spans":[],', "")
    assert json.loads(kept) == json.loads(text.replace('"spans":[],', ""))


def test_calling_for_help_before_playing_an_event_is_no_mistake():
    game, bot, with_events = core.new_game("undermined", 2, 504), GreedyBot(0), 0
    while game.turn < 12:
        seat = game.waiting()[0]
        moves = {game.describe(seat, move).split()[0]: move for move in game.choices(seat)}
        if "Ask" in moves and "Play" in moves:
            with_events += 1
            assert Analysis(game, seat, 300).regrets[moves["Ask"]] < 1
        game.apply(seat, moves.get("Mine") or moves.get("Roll") or bot.choose(game, seat))
    assert with_events > 3


def test_every_move_that_is_to_be_judged_is_followed_up_and_never_by_a_proposal():
    """In Undermined a move is worth little until the purchase that it allows has been found."""
    game, bot = core.new_game("undermined", 2, 504), GreedyBot(0)
    while game.turn < 7 or len(coach_for(game).hint_moves(game, game.waiting()[0])) < 10:
        game.apply(seat := game.waiting()[0], bot.choose(game, seat))
    moves = coach_for(game).hint_moves(game, game.active)
    search, _ = ai.make_bot("hard", 0, simulations=400).examine(game, game.active, moves)
    assert all(edge.solved or edge.visits >= 5 for edge in search.root.edges)
    verbs = [decode(move).verb for edge in search.root.edges for move in search.plan(edge)]
    assert Verb.PROPOSE not in verbs


def test_move_whose_turn_ends_as_the_best_ones_does_is_no_mistake(monkeypatch):
    game = core.new_game("cities", 2, 3)
    seat = game.waiting()[0]
    move = worst(game, seat)
    monkeypatch.setattr(judgement, "_BEYOND_NOISE", 0.0)
    monkeypatch.setattr(judgement, "_certain_loss", lambda *_: 0.1)
    assert judgement.judge(game, seat, move).graded.options
    monkeypatch.setattr("ai.coach.comparison.Comparison.is_empty", lambda _: True)
    assert judgement.judge(game, seat, move) == judgement.Judgement(move=move, loss=0)


def test_reason_in_undermined_names_the_later_moves_that_it_counts_on():
    game, bot, named = core.new_game("undermined", 2, 504), GreedyBot(0), 0
    while game.turn < 8:
        seat = game.waiting()[0]
        for hint in hints(game, seat, final=False)[1:] if game.active == seat else ():
            if Verb.BUY in [decode(move).verb for move in hint.line[1:]]:
                assert "buy " in hint.why.partition("even if you go on to")[2], hint.why
                named += 1
        game.apply(seat, bot.choose(game, seat))
    assert named
