"""A stored review is used only if it is whole, and of its game."""

import asyncio
import io
import json
from unittest.mock import MagicMock

import pytest

from ai.coach.course import Course
from ai.coach.judgement import Graded, Option
from ai.coach.review import Review
from core.text import marks
from net.storage.saves import old_reviews, reviews
from net.storage.saves.saved_game import SavedGame
from tests.net.hosting import played
from tui.session.reviews import fetch


def review_of(saved):
    past = next(past for past in saved.moves() if past.seat == 0 and past.step)
    option = Option(move=past.move, text="", verdict="", why="", loss=0.1, sound=False)
    place = {"number": past.number, "step": past.step, "round": 1}
    slip = Graded(**place, grade="slip", stake=0.1, played=option, other=option, options=[option])
    course = Course(rounds=[1] * saved.steps, chances=[[0.5, 0.5]] * saved.steps, luck=[0, 0])
    sources = saved.latest.point_sources(0)
    return Review(done=1, course=course, sources=sources, decisions=9, accuracy=1, mistakes=[slip])


def damaged(whole):
    course, (slip,) = whole["course"], whole["mistakes"]
    yield {"format": 1, "done": 1}
    yield from ({k: v for k, v in whole.items() if k != lost} for lost in whole)
    for change in (
        {"done": 0.5},
        {"problem": "It failed."},
        {"accuracy": float("nan")},
        {"sources": {"Treasure": 10**400}},
        {"sources": {"Treasure": 77}},
        {"mistakes": [slip, slip]},
    ):
        yield whole | change
    for change in (
        {"luck": []},
        {"luck": [float("inf"), 0]},
        {"rounds": []},
        {"chances": [[7, 0]] * len(course["rounds"])},
        {"turning_points": [{"step": 999, "text": ""}]},
        {"luck": [0] * 3, "chances": [[0] * 3] * len(course["rounds"])},
        {"rounds": course["rounds"][1:], "chances": course["chances"][1:]},
    ):
        yield whole | {"course": course | change}
    for change in ({"step": 999}, {"step": 0}, {"number": 9999}, {"options": []}, {"grade": ""}):
        yield whole | {"mistakes": [slip | change]}


@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_review_that_is_incomplete_or_of_another_game_is_made_again(game, data_dir, monkeypatch):
    saved = SavedGame(played(game, turns=3))
    whole, made_again = review_of(saved), Review(done=1, decisions=123)

    def shown(stored):
        (data_dir / "reviews" / "abc-0.json").write_text(json.dumps(stored))
        process = MagicMock()
        process().__enter__().stdout = io.BytesIO(f"{made_again.model_dump_json()}\n".encode())
        monkeypatch.setattr("subprocess.Popen", process)
        found = []
        asyncio.run(fetch(saved.path, "abc", 0, found.append))
        return found

    reviews.store("abc", 0, whole)
    for stored in damaged(whole.model_dump()):
        assert shown(stored) == [made_again], stored
    assert shown(whole.model_dump()) == [whole]
    saved.path.unlink()
    assert shown(whole.model_dump()) == [whole]


def test_review_without_spans_gets_them_and_leaves_the_names_of_cards_alone():
    stored = {"played": {"text": "Play Player 2 Piano on player 2 for $3", "why": "+1.5 points"}}
    assert old_reviews.lacks_spans(stored)
    played = old_reviews.with_marks(stored, ["Drill", "Player 2 Piano"])["played"]
    assert played["text"] == f"Play Player 2 Piano on {marks.seat(1)} for {marks.dollars(3)}"
    assert played["why"] == marks.amount("+1.5 points", "points")
