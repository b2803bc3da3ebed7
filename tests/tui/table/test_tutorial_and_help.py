"""The guided games, help, the rule books and the card browser."""

import random

import pytest

import core
from core import catalog
from tests.tui.driving import drive, on_table, press, text, until
from tui.app import Undercities
from tui.cities.present import detail as cities_detail
from tui.present.coaching import rulebook
from tui.storage import app_state
from tui.terminal.base.navigation import StartTutorial
from tui.terminal.table.screen import TableScreen
from tui.undermined.present import detail as undermined_detail


@pytest.mark.parametrize("game", catalog.GAMES)
def test_guide_brings_in_ideas_one_by_one_and_goes_on_after_a_break(game):
    app, titles = Undercities(StartTutorial(game), pace=0), []

    def ready():
        screen = app.screen
        return isinstance(screen, TableScreen) and (
            screen.table.note or screen.presenter.view.decision
        )

    async def learn(pilot, count):
        while len(titles) < count:
            await until(pilot, ready)
            if lesson := app.screen.table.note:
                titles.append(lesson.title)
            await press(pilot, "escape" if lesson else "enter")

    async def script(pilot):
        await until(pilot, lambda: "Welcome" in text(app))
        await learn(pilot, 1)
        await press(pilot, "q", "y")
        await until(pilot, lambda: "Continue" in text(app))
        await press(pilot, "home", "enter")
        await learn(pilot, 4)

    drive(app, script)
    assert titles[0].startswith("Welcome")
    assert len(set(titles)) == 4


def test_guide_can_be_stopped_and_the_game_goes_on():
    app = Undercities(StartTutorial("cities"), pace=0)

    async def script(pilot):
        await until(pilot, lambda: "Welcome" in text(app))
        await press(pilot, "x", "1", "2", "3")
        await until(pilot, lambda: "Your turn" in text(app))
        assert isinstance(app.screen, TableScreen)

    drive(app, script)
    assert app_state.load().guided == {}


def test_key_that_a_lesson_names_works_at_once():
    app = Undercities(StartTutorial("cities"), pace=60)

    async def script(pilot):
        await until(pilot, lambda: "Welcome" in text(app))
        assert "Spur" in app.export_screenshot()
        await press(pilot, "1")
        await until(pilot, lambda: "you hold 5" in text(app))

    drive(app, script)


def test_help_is_about_what_has_the_focus():
    async def script(pilot, game):
        card = pilot.app.screen.presenter.picker.cards[pilot.app.screen.pointer.cursor.name]
        await press(pilot, "question_mark")
        await until(pilot, lambda: "Kinds of card" in text(pilot.app))
        assert card.name in text(pilot.app)

    on_table("middle", script)


@pytest.mark.parametrize(
    ("game", "detail"), [("cities", cities_detail), ("undermined", undermined_detail)]
)
def test_every_heading_that_help_points_to_is_in_the_rules(game, detail):
    for heading in detail.HEADINGS.values():
        assert len(rulebook.section(rulebook.rules(game), heading)) > 100


def test_search_finds_a_ruling_and_a_card():
    async def script(pilot, game):
        await press(pilot, "slash", *"fee")
        pilot.app.focused.value += " Cloning"
        await until(pilot, lambda: "Rulings: Turns" in text(pilot.app))
        await press(pilot, "tab")
        await until(pilot, lambda: "Nothing has all of those words" in text(pilot.app))
        pilot.app.focused.value = "TOLL charter"
        await until(pilot, lambda: "Toll Charter" in text(pilot.app))

    on_table("middle", script)


@pytest.mark.parametrize("game", catalog.GAMES)
def test_search_covers_every_word_of_the_rules(game):
    book = rulebook.rules(game)
    found = " ".join(text for passage in rulebook.passages(book) for text in passage)
    points = [line[2:].split(".")[0] for line in book.splitlines() if line.startswith("- ")]
    assert [p for p in points if p.replace("*", "").replace("`", "") not in found] == []


@pytest.mark.parametrize("name", catalog.GAMES)
def test_browser_has_every_card_that_comes_to_hand(name):
    game, chance = core.new_game(name, 3, seed=1), random.Random(1)
    known = {
        leaf.name
        for archive in catalog.game_info(name).card_groups(game.pack)
        for leaf in archive.cards
    }
    while (seats := game.waiting()) and game.turn < 40:
        assert {card.name for card in game.view(seats[0]).hand} <= known
        game.apply(seats[0], chance.choice(game.choices(seats[0])))
