"""Plays through the screens, with keys and with the mouse, against a real host."""

from contextlib import ExitStack, closing

import pytest

from ai.levels import ladder
from core.cities.pack.schema import PACKS
from core.cities.view.decision import card_view
from net.client.client import Client
from net.protocol import Chat, Join
from net.storage.paths import private_dir
from net.storage.seating.setup import TableSetup
from net.transport.address import LOOPBACK, Address
from tests.core.cities.table import Table, card, gain
from tests.net.hosting import CODE, hosting, table
from tests.tui.driving import (
    LARGE,
    SMALL,
    click,
    drive,
    on_table,
    position,
    press,
    text,
    until,
    where,
)
from tui.app import Undercities
from tui.cities.present.cards import card_thing
from tui.cities.terminal.report import ReportScreen
from tui.parts.text import words
from tui.parts.things import Spot
from tui.session.live import LiveSession
from tui.terminal.base.navigation import OpenJoinForm, Play
from tui.terminal.screens.home import Home
from tui.terminal.screens.lobby.screens import Lobby
from tui.terminal.table.screen import TableScreen
from tui.terminal.widgets.canvas import ACTION, Canvas
from tui.terminal.widgets.tiles import draw_tiles


def test_whole_game_by_keys_from_the_home_screen():
    app, reports = Undercities(pace=0), []

    def needed():
        screen = app.screen
        return isinstance(screen, ReportScreen) or (
            isinstance(screen, TableScreen) and screen.presenter.view.decision
        )

    async def script(pilot):
        await press(pilot, "enter", "down", "left", "down", "left", "left", "left")
        assert f"Level 2 of 10, rated {ladder('cities')['easy']}." in text(app)
        await press(pilot, "enter")
        while True:
            await until(pilot, needed)
            if isinstance(app.screen, ReportScreen):
                reports.append(app.screen.query_one("#report").border_title)
                if reports[-1] == "Final scoring":
                    break
            await press(pilot, "enter")
        update = app.session.client.update
        assert [seat.bot for seat in update.table.seats] == [None, "easy"]
        assert f"with {max(update.view['scores'])} points!" in text(app)
        assert (
            sum(
                line.seat == 0 and line.text.startswith("took") and "Special" not in line.text
                for line in app.session.client.log
            )
            == 30
        )
        await press(pilot, "q")
        await until(pilot, lambda: isinstance(app.screen, Home))

    drive(app, script)
    assert reports == [f"Era {era} production" for era in ("I", "II", "III")] + ["Final scoring"]


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_turn_by_mouse_slot_first(size):
    async def script(pilot, game):
        await click(pilot, Spot("slot", "yellow 3"))
        assert "Pick a card to play on yellow 3" in text(pilot.app)
        await click(pilot, Spot("card", 87))
        await click(pilot, Spot("site", "C2"))
        farm = next(tile for tile in pilot.app.screen.table.choices if words(tile.title) == "Farm")
        await click(pilot, farm.spot)
        assert game.log(0)[-1].text == "built a farm at C2 for 1 kelp"
        await click(pilot, Spot(ACTION, "page('log')"))
        await until(pilot, lambda: "You built a farm at C2 for 1♣ (yellow 3)" in text(pilot.app))

    on_table("middle", script, size)


def test_illegal_target_says_why_and_nothing_is_sent():
    async def script(pilot, game):
        before = game.dump()
        await press(pilot, "enter")
        await click(pilot, Spot("slot", "yellow 4"))
        assert "Not now: taken this round" in text(pilot.app)
        assert game.dump() == before
        await click(pilot, Spot("slot", "red 1"))
        await click(pilot, Spot("site", "A1-brown"))
        assert "your tunnels don't reach here yet" in text(pilot.app)

    on_table("middle", script)


def test_hovering_explains_a_metropolis():
    async def script(pilot, game):
        await pilot.hover(offset=where(pilot.app, Spot("metropolis", "brown")))
        await until(pilot, lambda: "Mosaic • Route" in text(pilot.app))

    on_table("middle", script)


def test_resizing_keeps_a_half_made_choice():
    async def script(pilot, game):
        await press(pilot, "2", "down")
        before = text(pilot.app)
        for size, shows in (((60, 20), "at least 80×24"), (LARGE, "Federation track")):
            await pilot.resize_terminal(*size)
            await until(pilot, lambda shows=shows: shows in text(pilot.app))
            if size[0] < 80:
                await press(pilot, "enter")
        await pilot.resize_terminal(*SMALL)
        await until(pilot, lambda: text(pilot.app) == before)

    on_table("middle", script)


def test_names_are_shown_as_typed():
    names = ["[bold red]Bo[", "深海のカニ", "Zoe\u0301 [/]"]

    async def script(pilot, game):
        await press(pilot, "l")
        await until(pilot, lambda: all(name in text(pilot.app) for name in names))

    on_table("middle", script, LARGE, others=names)


def test_spectator_can_look_at_every_board_and_choose_nothing():
    async def script(pilot, game):
        before = game.dump()
        assert "Waiting for Ada (away)" in text(pilot.app)
        shown = {pilot.app.screen.presenter.shown}
        for _ in range(3):
            await press(pilot, "o", "down", "enter", "1", "d", "p", "c", "s", "escape")
            shown.add(pilot.app.screen.presenter.shown)
        assert len(shown) == 4
        assert game.dump() == before

    on_table("middle", script, watch=True)


def test_enter_typed_during_start_up_counts():
    async def script(pilot):
        await press(pilot, "ctrl+j")
        assert "Player boards" in text(pilot.app)

    drive(Undercities(), script)


def test_leaving_asks_first():
    async def script(pilot, game):
        await press(pilot, "q", "enter")
        assert isinstance(pilot.app.screen, TableScreen)
        await press(pilot, "q", "y")
        await until(pilot, lambda: isinstance(pilot.app.screen, Home))

    on_table("middle", script)


def test_joining_from_the_home_screen_and_starting_with_bots():
    async def script(pilot):
        await press(pilot, "down", "enter", "enter")
        assert "has no address" in text(pilot.app)
        pilot.app.screen.query_one("#address").value = str(address)
        await press(pilot, "enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, Lobby))
        await press(pilot, "down", "enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, TableScreen))
        assert held.seats[1].level == "easy"

    held = table()
    with hosting(held) as address:
        drive(Undercities(), script)


def test_silent_host_and_closed_table_are_reported(monkeypatch):
    async def script(pilot):
        await until(pilot, lambda: "The host is not answering" in text(app))
        stack.close()
        await until(pilot, lambda: "The host has stopped" in text(app))

    monkeypatch.setattr("tui.session.live._SILENT_AFTER", -1)
    with ExitStack() as stack:
        app = Undercities(
            LiveSession.join(stack.enter_context(hosting(table(1))), Join(name="Ada"))
        )
        drive(app, script)


def test_keys_typed_in_a_burst_all_count():
    async def script(pilot, game):
        for key in "123":
            pilot.app.simulate_key(key)
        await until(pilot, lambda: len(game.view(0).hand) == 3)

    on_table("opening", script)


def test_slot_shows_its_prices_after_discounts():
    async def script(pilot, game):
        await press(pilot, "3")
        assert "City: 1¢, 1♣, 1▬." in text(pilot.app)

    on_table("middle", script)


def test_special_warns_of_its_price_before_it_is_played():
    game = position("middle")
    player = game.state.players[0]
    player.hand, player.stock[0], game.state.options = game.state.face_up[:1], 0, ()
    match = next(choice for choice in game.view(0).decision.choices if choice.match)
    assert match.detail.endswith("only if you pay 3 credits; you have 0")


def test_every_built_in_card_fits_its_tile_on_the_smallest_screen():
    components = PACKS.built_in()
    for index in range(len(components.cards)):
        canvas = Canvas(80, 5)
        draw_tiles(canvas, [card_thing(card_view(components, index))] * 3, ())
        assert "…" not in canvas.text(), components.cards[index].name


def test_claimed_action_card_is_not_said_to_need_claiming():
    diver = card("Diver", action=gain(kelp=1))

    async def script(pilot, game):
        assert "Assistant ready" in text(pilot.app)
        assert "It can be used once an era." in text(pilot.app)
        assert "Claim it" not in text(pilot.app)

    on_table(Table(claimed=[diver]).play("green 3").game, script)


def test_final_conversion_names_its_card():
    fund = card("Fund", scoring={"pay": {"credits": 2}, "get": {"points": 3}, "times": 3})

    async def script(pilot, game):
        assert "Fund: " in text(pilot.app)

    on_table(Table(round=10, claimed=[fund], stock={"credits": 4}).end_round().game, script)


def test_offline_game_is_continued_from_the_home_screen():
    app, hands = Undercities(Play(TableSetup(game="cities", seats=1))), []

    async def script(pilot):
        await until(pilot, lambda: isinstance(app.screen, TableScreen))
        await press(pilot, "1")
        hands.append(app.screen.presenter.view.hand)
        await press(pilot, "q", "y")
        await until(pilot, lambda: "Continue Underwater Cities" in text(app))
        await press(pilot, "enter")
        await until(pilot, lambda: isinstance(app.screen, TableScreen))
        assert (app.screen.presenter.view.hand, len(hands[0])) == (hands[0], 5)
        await press(pilot, "2")
        await until(pilot, lambda: len(app.screen.presenter.view.hand) == 4)

    drive(app, script)


def test_game_is_hosted_from_the_home_screen(monkeypatch):
    monkeypatch.setattr("tui.router.LAN", Address(LOOPBACK, 0))
    (private_dir("saves", "hosted") / "broken.ucsave").write_text("not a save")

    async def script(pilot):
        await press(pilot, "down", "down", "down", "enter")
        await until(pilot, lambda: "it is damaged" in text(pilot.app))
        await press(pilot, "enter", "enter")
        await until(
            pilot, lambda: isinstance(pilot.app.screen, Lobby) and "--code" in text(pilot.app)
        )
        _, address, _, code = pilot.app.session.client.update.invitation.split()
        with closing(Client(Address.parse(address), Join(name="Bo", code=code))) as bo:
            bo.send(Chat(text="[red]hi["))
            await until(pilot, lambda: "[red]hi[" in text(pilot.app))
        assert "broken.ucsave" in " ".join(note.message for note in pilot.app._notifications)
        await press(pilot, "q")
        assert "stop hosting for everyone" in text(pilot.app)

    drive(Undercities(), script)


def test_wrong_code_is_shown_in_the_form_and_can_be_put_right():
    async def script(pilot):
        await press(pilot, "enter")
        await until(pilot, lambda: "that code is wrong" in text(pilot.app))
        pilot.app.screen.query_one("#code").value = CODE
        await press(pilot, "enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, Lobby))

    with hosting(table(), needs_code=True) as address:
        drive(Undercities(OpenJoinForm(address, "Ada", "nope")), script)


def test_offline_game_that_is_given_up_is_not_offered_again():
    app = Undercities(Play(TableSetup(game="cities", seats=1)))

    async def script(pilot):
        await until(pilot, lambda: isinstance(app.screen, TableScreen))
        await press(pilot, "t", "end", "enter", "y")
        await until(pilot, lambda: isinstance(app.screen, Home))
        assert "Continue" not in text(app)

    drive(app, script)


def test_offline_game_whose_host_dies_can_be_continued():
    app = Undercities(Play(TableSetup(game="cities", seats=1)))

    async def script(pilot):
        await until(pilot, lambda: isinstance(app.screen, TableScreen))
        app.session.host._process.kill()
        await until(pilot, lambda: "Continue Underwater Cities" in text(app))

    drive(app, script)
