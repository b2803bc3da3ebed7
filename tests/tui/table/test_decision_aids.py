"""What helps a player decide: previews, routes, undo, hints, marks and short cuts."""

import re

import pytest

from net.storage.seating.setup import TableSetup
from tests.core.cities.table import Table, card
from tests.tui.driving import drive, on_table, position, press, text, until, where
from tui.app import Undercities
from tui.parts.things import Spot
from tui.storage import settings
from tui.terminal.base.navigation import Play


def test_slot_is_picked_by_colour_and_number_and_a_site_by_number():
    async def script(pilot, game):
        await press(pilot, "1", "y")
        assert "Which yellow slot?" in text(pilot.app)
        await press(pilot, "3")
        assert game.view(0).played_slot == "yellow 3"
        site, key = next(
            each for each in pilot.app.screen.table.keys.items() if each[0].kind == "site"
        )
        await press(pilot, key)
        assert f"at {site.name}" in text(pilot.app)

    on_table("middle", script)


def test_pointing_at_a_slot_previews_the_stock():
    async def script(pilot, game):
        credits = game.view(0).players[0].stock.credits
        await press(pilot, "1")
        await pilot.hover(offset=where(pilot.app, Spot("slot", game.view(0).slots[-1].name)))
        await until(pilot, lambda: f"{credits}→{credits + 2}¢" in text(pilot.app))

    on_table("middle", script)


def test_no_forecast_is_shown_during_the_final_scoring():
    fund = card("Fund", scoring={"pay": {"credits": 2}, "get": {"points": 3}, "times": 3})

    async def script(pilot, game):
        assert "Buy points?" in text(pilot.app)
        assert not any(word in text(pilot.app) for word in ("Yield", "ended"))

    on_table(Table(round=10, claimed=[fund], stock={"credits": 4}).end_round().game, script)


def test_hunger_is_foretold():
    async def script(pilot, game):
        assert "hunger!" in text(pilot.app)

    on_table(Table(stock={"kelp": 0}).game, script)


def test_route_to_a_metropolis_is_drawn_and_priced():
    async def script(pilot, game):
        await pilot.hover(offset=where(pilot.app, Spot("metropolis", "brown")))
        await until(pilot, lambda: "Route: 4 tunnels, 4 credits and" in text(pilot.app))
        assert "•••" in text(pilot.app)

    on_table(Table().game, script)


@pytest.mark.parametrize(("saved", "keys"), [("middle", "1 0"), ("mine-turn", "enter enter")])
def test_end_of_the_turn_is_confirmed_if_the_settings_say_so(saved, keys):
    async def script(pilot, game):
        await press(pilot, *keys.split())
        before = game.dump()
        assert "This ends your turn" in text(pilot.app)
        await press(pilot, "n")
        assert game.dump() == before
        await press(pilot, keys.split()[-1], "enter")
        await until(pilot, lambda: game.dump() != before)

    settings.store({"confirm_turn": True})
    on_table(saved, script)


@pytest.mark.parametrize("saved", ["opening", "mine-turn"])
def test_hint_can_be_played(saved):
    async def script(pilot, game):
        await press(pilot, "h")
        await until(pilot, lambda: "from what you know" in text(pilot.app))
        expected = game.copy()
        expected.apply(0, pilot.app.session.hints.hints[1].move)
        await press(pilot, "down", "enter")
        await until(pilot, lambda: game.dump() == expected.dump())

    on_table(saved, script)


def test_long_hint_can_be_read_to_the_end_of_its_plan():
    async def script(pilot, game):
        await press(pilot, "h")
        await until(pilot, lambda: "from what you know" in text(pilot.app))
        seen = [text(pilot.app)]
        for _ in range(5):
            await press(pilot, "m")
            seen.append(text(pilot.app))
        assert "Why: " in seen[0] and "Plan: " not in seen[0] and "m more" in seen[0]
        assert any("Plan: " in screen for screen in seen)

    on_table("opening", script)


def test_move_under_the_cursor_is_judged_with_a_reason():
    async def script(pilot, game):
        await press(pilot, "enter", "down")
        screen = pilot.app.screen
        pointed = (screen.table.held, screen.pointer.cursor)
        await press(pilot, "percent_sign")
        await until(pilot, lambda: "Your move, from what you know" in text(pilot.app))
        assert screen.table.advised == pointed
        assert "Why: " in text(pilot.app)

    on_table("middle", script)


def test_turn_begins_with_what_the_others_did():
    async def script(pilot, game):
        await press(pilot, "l")
        await until(pilot, lambda: "Since your last turn" in text(pilot.app))

    game = position("opening")
    while game.turn < 8 or game.waiting() != [0]:
        game.apply(game.waiting()[0], game.choices(game.waiting()[0])[0])
    on_table(game, script)


def test_purchase_is_previewed():
    async def script(pilot, game):
        choice = next(c for c in game.view(0).decision.choices if c.title.startswith("Buy"))
        await pilot.hover(offset=where(pilot.app, Spot("card", choice.card)))
        await until(pilot, lambda: f"${game.view(0).players[0].dollars} → $" in text(pilot.app))

    on_table("mine-turn", script)


def test_item_is_bought_by_the_number_on_it():
    async def script(pilot, game):
        item = game.view(0).shop[0]
        key = pilot.app.screen.table.keys[Spot("card", item.number)]
        assert re.search(rf"\${item.price} tool ─+ {key} ", text(pilot.app))
        await press(pilot, key)
        assert item.number in [card.number for card in game.view(0).players[0].items]

    on_table("mine-turn", script)


def test_pace_is_changed_at_the_table_and_remembered():
    app = Undercities(Play(TableSetup(game="cities", seats=1)))

    async def script(pilot):
        await until(pilot, lambda: "Pick a card" in text(app))
        await press(pilot, "minus")
        await until(pilot, lambda: app.session.update.table.pace == 1)

    drive(app, script)
    assert settings.load()[0].pace == 1
