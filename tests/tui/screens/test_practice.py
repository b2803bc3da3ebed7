"""Puzzles and their schedule, habits in "Your games", and what the help says of strong play."""

import asyncio
import datetime
import json
import subprocess
from pathlib import Path

import pytest

from ai.cities import habits
from ai.coach.game_coach import Lapse
from core import catalog
from net.storage.paths import data_dir
from net.storage.saves import reviews
from net.storage.saves.saved_game import SavedGame
from tests.net.hosting import played
from tests.tui.driving import drive, press, text, until
from tests.tui.screens.test_stored_reviews import review_of
from tui.app import Undercities
from tui.parts.acts import Act
from tui.present import games
from tui.present.coaching import practice, rulebook
from tui.present.coaching.review import topic_id
from tui.present.notes import DISMISS
from tui.session import puzzles
from tui.session.repeats import Press
from tui.session.reviews import fetch
from tui.storage.history import History, Played
from tui.storage.practice import Practice
from tui.storage.profile import Profile
from tui.terminal.base.navigation import OpenHistory, OpenPractice, OpenReview

START = datetime.datetime(2030, 1, 1, tzinfo=datetime.UTC)
SIZES = pytest.mark.parametrize("size", [(80, 24), (44, 40)])


def waits(answers, own):
    """How long the puzzle waits after each answer, which is given when it is due."""
    found, now, kept = [], START, Practice()
    for right in answers:
        kept.note("a", own, right, now)
        due = kept.comes_back("a", own)
        found.append(due and due - now)
        now = due or now
    return found


def test_own_mistake_comes_back_at_growing_intervals_until_it_is_learnt():
    miss, *growing = [wait for wait in waits([False] + [True] * 9, own=True) if wait]
    assert miss == datetime.timedelta(minutes=10)
    assert 2 < len(growing) < 9 and growing == sorted(growing) and growing[-1] > 5 * growing[0]
    assert waits([True, True, False], own=True)[-1] == miss


def test_set_puzzle_comes_back_only_if_it_was_missed():
    assert waits([True], own=False) == [None]
    assert all(waits([False, True], own=False))


def test_answer_before_a_puzzle_is_due_changes_nothing():
    kept = Practice()
    for minutes in (0, 1):
        kept.note("a", True, bool(minutes), START + datetime.timedelta(minutes=minutes))
    assert [each.right for each in kept.tries["a"]] == [False]


def test_stored_practice_of_format_1_opens(data_dir):
    fixture = Path(__file__).parents[1] / "fixtures" / "practice-1.json"
    Practice.path().parent.mkdir(parents=True, exist_ok=True)
    Practice.path().write_bytes(fixture.read_bytes())
    assert Practice.read().model_dump(mode="json") == json.loads(fixture.read_bytes())


def test_list_begins_with_what_has_come_back_and_ends_with_what_is_done():
    done, later, back, new = puzzles.shipped("cities")[:4]
    kept = Practice()
    kept.note(done.id, False, True, START)
    kept.note(back.id, False, False, START)
    kept.note(later.id, False, False, START + datetime.timedelta(minutes=8))
    rows = practice.rows([done, later, back, new], kept, START + datetime.timedelta(minutes=11))
    assert [(row.puzzle, row.standing) for row in rows] == [
        (back, "due"), (new, "new"), (later, "in 7 min"), (done, "solved"),
    ]  # fmt: skip


@pytest.mark.parametrize("game", catalog.GAMES)
def test_answer_of_every_set_puzzle_is_on_offer_at_its_table_and_is_right(game):
    for puzzle in puzzles.shipped(game):
        presenter = games.presenter_for(puzzles.PuzzleTry(puzzle), Profile())
        assert presenter.table().note.title == puzzle.title
        assert presenter.picker.choice(puzzle.graded.other.move)
        presenter.take(puzzle.graded.other.move)
        presenter.follow()
        assert presenter.table().note.title == "Right!"


@pytest.mark.newcomer
def test_quick_repeat_of_a_key_is_no_answer():
    puzzle = next(p for p in puzzles.shipped("cities") if p.graded.theme == habits.DISCARDS)
    presenter = games.presenter_for(puzzles.PuzzleTry(puzzle), Profile())
    presenter.act(presenter.table().stamp, DISMISS, press=Press("enter", 0))
    choose = Act("choose", presenter.table().targets[0])
    presenter.act(presenter.table().stamp, choose, press=Press("enter", 0.1))
    assert Practice.read().tries == {}
    presenter.act(presenter.table().stamp, choose, press=Press("enter", 2))
    assert list(Practice.read().tries) == [puzzle.id]


async def read_on(pilot, shown):
    """Enter turns the pages of a long note, and then leaves."""
    while shown not in text(pilot.app) and pilot.app.screen.table.note:
        await press(pilot, "enter")
    await until(pilot, lambda: shown in text(pilot.app))


async def answer(pilot, move, shown):
    pilot.app.screen.presenter.take(move)
    pilot.app.screen.show()
    await until(pilot, lambda: shown in text(pilot.app))


@SIZES
def test_only_the_first_answer_counts_and_the_list_goes_on_to_the_next(size):
    app, (first, second, *_) = Undercities(OpenPractice()), puzzles.shipped("cities")

    async def script(pilot):
        await until(pilot, lambda: "0 of the 100" in text(app))
        await press(pilot, "enter")
        await until(pilot, lambda: "Find the best move" in text(app))
        await press(pilot, "enter")
        await answer(pilot, first.graded.played.move, "Not the best")
        await press(pilot, "enter", "h")
        await until(pilot, lambda: "The solution" in text(app))
        await press(pilot, "escape")
        await answer(pilot, first.graded.other.move, "Right!")
        await read_on(pilot, "1 to come back later")
        await press(pilot, "enter")
        await until(pilot, lambda: "Find the best move" in text(app) and second.title in text(app))
        await press(pilot, "enter")
        await answer(pilot, second.graded.other.move, "Right!")
        await read_on(pilot, "1 of the 100")

    drive(app, script, size=size)
    tries = {name: [each.right for each in some] for name, some in Practice.read().tries.items()}
    assert tries == {first.id: [False], second.id: [True]}


def test_damaged_file_of_practice_is_named_and_left_alone(data_dir):
    Practice.path().parent.mkdir(parents=True, exist_ok=True)
    Practice.path().write_text("{")
    attempt = puzzles.PuzzleTry(puzzles.shipped("cities")[0])
    attempt.solution()
    assert "practice.json is damaged" in attempt.problem and Practice.path().read_text() == "{"


@pytest.fixture
def reviewed_game():
    saved = SavedGame(played(people=["Ada"], bots=["easy"]))
    found, scores = review_of(saved), saved.latest.scores()
    found.mistakes[0].theme, found.mistakes[0].cost = habits.DISCARDS, 2.5
    found.lapses = [
        Lapse(theme=habits.UNCONNECTED, step=3, round=4, cost=2.5, text=""),
        Lapse(theme=habits.HUNGER, step=3, round=4, cost=6, text="Two went hungry."),
    ]
    reviews.store(saved.seating.id, 0, found)
    facts = {"names": ["Ada", "Bot"], "bots": [None, "easy"], "scores": scores, "winners": [1]}
    save = str(saved.path.relative_to(data_dir()))
    with History.changing() as history:
        history.add(
            Played(
                table=saved.seating.id,
                game="cities",
                date=START.date(),
                own=[0],
                save=save,
                **facts,
            )
        )
    return saved, found


@SIZES
def test_your_games_names_the_habits_and_opens_an_example(reviewed_game, size):
    app = Undercities(OpenHistory())

    async def script(pilot):
        await until(pilot, lambda: "1 Hunger: 6.0 points a game" in text(app))
        assert "2 Unconnected cities: 2.5 points a game" in text(app)
        await press(pilot, "3", "1")
        await until(pilot, lambda: "Two went hungry." in text(app))

    drive(app, script, size=size)


@SIZES
def test_long_text_of_a_review_can_be_read_to_its_end_by_key(reviewed_game, size):
    saved, found = reviewed_game
    found.lapses[0] = found.lapses[0].model_copy(update={"text": "So it goes. " * 80 + "Finis."})
    reviews.store(saved.seating.id, 0, found)
    app = Undercities(OpenReview(saved.path, 0, topic_id(found.lapses[0])))

    async def script(pilot):
        await until(pilot, lambda: "So it goes" in text(app) and "more" in text(app))
        seen = [text(app)]
        for _ in range(4):
            await press(pilot, "m")
            seen.append(text(app))
        assert "Finis." not in seen[0] and any("Finis." in each for each in seen)

    drive(app, script, size=size)


def test_mistake_becomes_a_puzzle_at_its_own_position(reviewed_game):
    (saved, found), app = reviewed_game, Undercities(OpenPractice())

    async def script(pilot):
        await until(pilot, lambda: "1 new from your games" in text(app))
        await press(pilot, "enter")
        await until(pilot, lambda: "Theme: Poor discards" in text(app))
        assert app.screen.presenter.picker.choice(found.mistakes[0].played.move)
        await press(pilot, "h", "enter", "end")
        await until(pilot, lambda: "in 10 min" in text(app))

    drive(app, script)
    assert list(Practice.read().tries) == [f"{saved.seating.id}-0-{found.mistakes[0].number}"]


def test_review_of_format_1_is_made_again_and_stands_if_that_fails(reviewed_game, monkeypatch):
    saved, found = reviewed_game
    old = found.model_dump(exclude={"lapses": True, "course": {"medal", "medals", "outcome"}})
    (data_dir() / "reviews" / f"{saved.seating.id}-0.json").write_text(
        json.dumps(old | {"format": 1})
    )
    started, popen = [], subprocess.Popen

    def failing(command, **options):
        started.append(command)
        return popen([command[0], "-c", ""], **options)

    monkeypatch.setattr("subprocess.Popen", failing)
    shown = []
    asyncio.run(fetch(saved.path, saved.seating.id, 0, shown.append))
    assert len(started) == 1 and [(r.format, r.mistakes) for r in shown] == [(1, found.mistakes)]


@pytest.mark.parametrize("game", catalog.GAMES)
def test_guide_has_each_games_part_alone_and_no_empty_table(game):
    guide, titles = rulebook.strategy(game), [catalog.game_info(g).title for g in catalog.GAMES]
    assert [title for title in titles if f"## {title}" in guide] == [catalog.game_info(game).title]
    assert "---|\n|" in guide and "---|\n\n" not in guide


def test_card_that_a_pack_has_changed_shows_no_figures():
    group = catalog.game_info("undermined").card_groups(None)[1]
    card = group.cards[0]
    changed = group.model_copy(update={"cards": [card, card.model_copy(update={"text": "+99"})]})
    [section] = rulebook.card_sections("undermined", [changed], "")
    assert [bool(thing.figures) for thing in section.things] == [True, False]
