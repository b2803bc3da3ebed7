"""A table with other people at it: chat, countdowns, stand-ins, seats and rematches."""

from contextlib import ExitStack, closing, contextmanager
from random import Random

import pytest
from textual import events

from net import protocol
from net.client.client import Client
from net.protocol import Join
from tests.net import hosting
from tests.net.in_memory import FakeClock, any_move
from tests.tui.driving import LARGE, NARROW, SMALL, click, drive, press, settle, text, until
from tests.tui.test_random_input import SEED, USUAL
from tui.app import Undercities
from tui.parts.things import Spot
from tui.session.live import LiveSession
from tui.terminal.screens.lobby.screens import Lobby
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.table.screen import TableScreen
from tui.terminal.widgets.canvas import ACTION


class Evening:
    """A host, the app, and friends who speak the protocol."""

    def __init__(self, stack, seats, game, **setup):
        self.clock, self._stack = FakeClock(), stack
        options = {"first": 1} if game == "undermined" else {}
        self.held = hosting.table(seats, game=game, clock=self.clock, options=options, **setup)
        self.address = stack.enter_context(hosting.hosting(self.held))
        self.friends = []

    def friend(self, name, **more):
        client = Client(self.address, Join(name=name, **more), hosting.TIMEOUT)
        self.friends.append(self._stack.enter_context(closing(client)))
        return client

    def app(self, name="Ada", ready=True, **more):
        session = LiveSession.join(self.address, Join(name=name, **more))
        self._stack.callback(session.close)
        if ready and session.update.seat is not None:
            session.client.send(protocol.Ready())
        return Undercities(session)

    async def until(self, pilot, condition):
        await until(pilot, lambda: [each.poll() for each in self.friends] and condition())

    async def shows(self, pilot, words):
        def shown():
            rows = text(pilot.app).splitlines()
            notices = " ".join(row.rpartition("▌")[2].split("  ")[0] for row in rows if "▌" in row)
            return words in text(pilot.app) or words in " ".join(notices.split())

        await self.until(pilot, shown)

    async def at_table(self, pilot):
        await self.until(pilot, lambda: isinstance(pilot.app.screen, TableScreen))

    def finish(self):
        game, random = self.held.game.copy(), Random(1)
        while seats := game.waiting():
            game.apply(seats[0], any_move(game, seats[0], random))
        with self.held.changing(game):
            pass
        self.send_as_bo(protocol.Chat(text="Good game!"))

    def send_as_bo(self, request):
        bo = self.friends[0]
        bo.go_to(self.held.id, watch=False)  # on a slow machine, the host has dropped him by now
        bo.send(request)


@contextmanager
def evening(seats=2, game="undermined", **setup):
    with ExitStack() as stack:
        yield Evening(stack, seats, game, **setup)


def move(client, title):
    choices = client.update.view["decision"]["choices"]
    client.play(next(each["move"] for each in choices if each["title"].startswith(title)))


def test_half_typed_chat_goes_on_at_the_table_and_plays_no_move():
    with evening() as night:
        app = night.app()
        bo = night.friend("Bo", marks_ready=True)

        async def script(pilot):
            await night.shows(pilot, "starts when Bo is ready")
            await press(pilot, "tab", "g", "o")
            bo.send(protocol.Ready())
            await night.at_table(pilot)
            await press(pilot, "1", "r", "q", "enter")
            await night.until(pilot, lambda: bo.update.chat)
            assert (bo.update.chat[0].text, night.held.seats[0].decision) == ("go1rq", 0)

        drive(app, script)


def test_keys_for_the_lobby_do_not_act_on_the_table():
    with evening() as night:
        app = night.app(ready=False)
        night.friend("Bo")

        async def script(pilot):
            await night.shows(pilot, "starts when you are ready")
            app.simulate_key("enter")
            typed_in_the_lobby = events.Key("enter", None)
            await night.at_table(pilot)
            app.post_message(typed_in_the_lobby)
            await settle(pilot)
            assert (app.session.busy, night.held.seats[0].decision) == (False, 0)

        drive(app, script)


@pytest.mark.parametrize("size", [NARROW, SMALL, LARGE], ids=str)
@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_chat_leaves_the_prompt_and_every_choice_in_sight_and_goes_into_the_log(game, size):
    with evening(game=game) as night:
        app, bo = night.app(), night.friend("Bo")

        async def script(pilot):
            await night.at_table(pilot)
            screen, prompt = app.screen, app.session.update.view["decision"]["prompt"]
            before = set(dict(screen.surface.canvas().spots)) & set(screen.table.stops)
            await press(pilot, "t", "h", "i", "enter")
            await click(pilot, Spot(ACTION, "say('Thanks!')"))
            bo.send(protocol.Chat(text="[b]player 1"))
            await night.shows(pilot, "Bo: [b]player 1")
            field = screen.focused.region
            spots = dict(screen.surface.canvas().spots)
            assert not any(spots[spot].overlaps(field) for spot in before)
            assert prompt[:20] in text(app)
            await press(pilot, "escape", "l")
            assert all(line in text(app) for line in ("Ada: hi", "Ada: Thanks!", "Bo: [b]player 1"))

        drive(app, script, size)


def test_key_takes_the_seat_back_from_a_stand_in_and_does_nothing_else():
    with evening() as night:
        bo, app = night.friend("Bo"), night.app()

        async def script(pilot):
            await night.at_table(pilot)
            await night.until(pilot, lambda: bo.update.table.started)
            bo.send(protocol.HandOver(seat=1))
            await night.shows(pilot, "A bot is playing for you")
            await press(pilot, "l")
            await night.shows(pilot, "Waiting for Bo")
            assert (night.held.seats[1].level, app.screen.pointer.page) == (None, None)

        drive(app, script)


def test_owner_pauses_and_resumes_by_the_keys_that_are_named():
    with evening() as night:
        app, _ = night.app(), night.friend("Bo")

        async def script(pilot):
            await night.at_table(pilot)
            await press(pilot, "asterisk", "enter")
            await night.shows(pilot, "The game is paused")
            await press(pilot, "1")
            await night.shows(pilot, "Press * to resume it")
            await press(pilot, "asterisk", "enter")
            await night.shows(pilot, "Your turn")
            assert night.held.seats[0].decision == 0

        drive(app, script)


@pytest.mark.parametrize("owning", [True, False])
def test_notice_of_an_absence_offers_a_key_only_to_the_owner(owning):
    with evening(seats=3) as night:
        app = night.app() if owning else None
        night.friend("Bo")
        app, cy = app or night.app(), night.friend("Cy")

        async def script(pilot):
            await night.at_table(pilot)
            night.friends.remove(cy)
            cy.send(protocol.Leave())
            await night.shows(pilot, "Cy is away.")
            assert ("Press *" in text(app)) == owning
            if owning:
                await press(pilot, "asterisk", "enter")
                await night.until(pilot, lambda: night.held.seats[2].level)

        drive(app, script, LARGE)


def test_owner_lets_a_late_comer_in_with_one_key():
    with evening(seats=3, bots=["easy"]) as night:
        app, _ = night.app(), night.friend("Bo")

        async def script(pilot):
            await night.at_table(pilot)
            cy = night.friend("Cy", watch_if_late=True)
            cy.send(protocol.AskSeat(seat=2))
            await night.shows(pilot, "Cy asks for Dusty's seat.")
            assert "> let them in" in text(app)
            await press(pilot, "greater_than_sign")
            await night.until(pilot, lambda: cy.update.seat == 2)

        drive(app, script)


def test_player_on_a_new_machine_watches_asks_and_gets_their_hand():
    with evening() as night:
        ada, bo = night.friend("Ada"), night.friend("Bo")
        app = night.app("Bo")

        async def script(pilot):
            await night.shows(pilot, "Press * to ask for a seat")
            await press(pilot, "asterisk", "enter")
            await night.shows(pilot, "You have asked for Bo's seat. Bo can let you in.")
            night.friends.remove(bo)
            bo.send(protocol.Leave())
            await night.shows(pilot, "Ada can let you in.")
            await night.until(pilot, lambda: ada.update.table.requests)
            ada.send(protocol.Admit(request=ada.update.table.requests[0].number))
            await night.shows(pilot, night.held.game.view(1).hand[0].name)

        drive(app, script)


def test_player_who_is_not_the_owner_answers_for_their_seat_and_asks_for_a_stand_in():
    with evening() as night:
        night.friend("Bo")
        app = night.app()

        async def script(pilot):
            await night.at_table(pilot)
            eve = night.friend("Eve", watch=True)
            eve.send(protocol.Chat(text="May I?"))
            eve.send(protocol.AskSeat(seat=1))
            await night.shows(pilot, "Eve asks for your seat")
            await night.shows(pilot, "Eve (watching): May I?")
            await press(pilot, "less_than_sign")
            await night.until(pilot, lambda: not app.session.update.table.requests)
            await press(pilot, "asterisk", "down", "down", "enter")
            await night.shows(pilot, "A bot is playing for you")

        drive(app, script, LARGE)


def test_removal_from_the_lobby_asks_first_and_can_be_reversed():
    with evening(seats=3) as night:
        app, bo = night.app(), night.friend("Bo")

        async def script(pilot):
            await night.shows(pilot, "Remove Bo")
            await press(pilot, "end", "up", "enter", "enter")
            assert night.held.seats[1].name == "Bo"
            await press(pilot, "enter", "y")
            await night.until(pilot, lambda: bo.hall is not None)
            await night.shows(pilot, "Let Bo back in")
            await press(pilot, "end", "up", "enter")
            await night.until(pilot, lambda: bo.hall is None and bo.update.seat == 1)

        drive(app, script, LARGE)


@pytest.mark.parametrize("close_results", [False, True], ids=["results", "table"])
@pytest.mark.parametrize("watch", [False, True], ids=["player", "onlooker"])
def test_key_for_the_rematch_works_wherever_it_is_named(watch, close_results):
    with evening() as night:
        night.friend("Bo")
        if watch:
            night.friend("Cy")
        app = night.app(watch=watch)

        async def script(pilot):
            await night.at_table(pilot)
            night.finish()
            await night.until(pilot, lambda: isinstance(app.screen, ScoreScreen))
            assert "Awards" in text(app)
            await press(pilot, *(["enter"] if close_results else []))
            night.send_as_bo(protocol.Rematch())
            await night.shows(pilot, "A rematch is open.")
            await press(pilot, "n")
            await night.until(pilot, lambda: isinstance(app.screen, Lobby))
            await night.shows(pilot, "So far:")
            assert "Bo: Good game!" in text(app)

        drive(app, script, LARGE)


@pytest.mark.parametrize("watch", [False, True], ids=["owner", "onlooker"])
def test_bursts_of_random_keys_crash_no_shared_table(watch):
    with evening(seats=3, bots=["random"]) as night:
        if watch:
            night.friend("Cy")
        app = None if watch else night.app()
        night.friend("Bo")
        app, chance = app or night.app(watch=True), Random(SEED)
        keys = f"{USUAL} t t asterisk asterisk exclamation_mark full_stop greater_than_sign f2 a d"

        async def script(pilot):
            await night.at_table(pilot)
            for _ in range(12):
                for key in chance.choices(keys.split(), k=10):
                    app.simulate_key(key)
                await night.until(pilot, lambda: not app.input_queue.busy)
            assert app.is_running and night.held.game is not None

        drive(app, script)
