"""Plays Undermined through the screens, against a real host."""

import itertools
import time

import pytest

import core
from core.undermined.model.moves import PASS
from core.undermined.model.terms import Deal, Pledge, Promise
from core.undermined.text.card_text import played_text
from tests.core.undermined import table as made_up
from tests.tui.driving import (
    LARGE,
    SMALL,
    click,
    drive,
    on_table,
    position,
    press,
    reachable,
    text,
    until,
)
from tui.app import Undercities
from tui.parts.effects import Animation
from tui.parts.things import Spot
from tui.terminal.table.animations import FRAME
from tui.terminal.table.form import FormScreen
from tui.terminal.table.screen import TableScreen
from tui.undermined.terminal.results import Results


def test_whole_game_by_keys_from_the_home_screen():
    app = Undercities(pace=0)

    def needed():
        screen = app.screen
        return isinstance(screen, Results) or (
            isinstance(screen, TableScreen) and screen.presenter.view.decision
        )

    async def script(pilot):
        await press(pilot, "enter", "right", "down", "left", "left", "down", "left", "enter")
        while True:
            await until(pilot, needed)
            if isinstance(app.screen, Results):
                break
            await press(pilot, "enter")
        update = app.session.client.update
        assert (update.table.game, len(update.table.seats)) == ("undermined", 2)
        assert f"with {max(update.view['scores'])} points!" in text(app)
        assert any(line.seat == 0 and "rolled" in line.text for line in app.session.client.log)

    drive(app, script)


def opening():
    return core.new_game("undermined", players=3, seed=3, first=1)


def test_form_sends_the_deal_that_it_shows():
    async def script(pilot, game):
        await click(pilot, Spot("player", 2))
        await until(pilot, lambda: isinstance(pilot.app.screen, FormScreen))
        await press(pilot, "enter")
        assert "at least one term" in text(pilot.app)
        await press(
            pilot,
            "1",
            "9",
            "backspace",
            "backspace",
            "3",
            *["down"] * 5,
            "right",
            "down",
            "right",
            "right",
            "enter",
        )
        await until(pilot, lambda: game.waiting() == [2])
        tnt = game.state.components.kits[2][2]
        assert game.state.stack[-1].deal == Deal(2, 3, (tnt,), (Promise(Pledge.SHARE, 0, 2, 2),))
        await until(pilot, lambda: "Waiting for Kelpie" in text(pilot.app))

    on_table(opening(), script)


def test_log_opens_at_its_end_and_scrolls_back():
    async def script(pilot, game):
        await press(pilot, "enter", "l")
        await until(pilot, lambda: "won with" in text(pilot.app))
        await press(pilot, "home")
        await until(pilot, lambda: "drew 2 Events" in text(pilot.app))

    on_table("mine-end", script)


def test_anothers_event_never_says_you_for_its_player():
    for event in opening().state.components.events.values():
        assert "you" not in played_text(event, 1, 2, reader=0).lower()


def test_item_that_is_too_dear_says_why():
    game = opening()
    game.state.players[0].dollars = 0
    card = game.view(0).shop[0]

    async def script(pilot, game):
        await click(pilot, Spot("card", card.number))
        assert f"Not now: needs ${card.price} more" in text(pilot.app)

    on_table(game, script)


def test_dice_tumble_before_the_blast_goes_rock_by_rock(monkeypatch):
    readings = itertools.count(step=FRAME / 2)  # so that a busy machine skips no frame
    monkeypatch.setattr("tui.terminal.table.animations.monotonic", lambda: next(readings))

    async def script(pilot, game):
        screen = pilot.app.screen
        await click(pilot, Spot("card", game.state.components.kits[0][2]))
        pilot.app.animation_level = "full"
        seen, redraw = [], screen.redraw

        def watch():
            if (scene := screen.scene()).rolling:
                seen.append((scene.tumbling, scene.rocks_broken))
            redraw()

        screen.redraw = watch
        await press(pilot, "enter")
        await until(pilot, lambda: screen.presenter.view.roll and not screen.scene().rolling)
        stages = [stage for stage, _ in itertools.groupby(seen)]
        assert stages[:4] == [(True, 0), (False, 0), (False, 1), (False, 2)]
        assert "BOOM!" in text(pilot.app)

    game = opening()
    state = game.state
    state.rocks = tuple(sorted(state.rocks, key=lambda card: state.components.rocks[card].hardness))
    for player in state.players:
        state.events, player.hand = state.events + player.hand, ()
    on_table(game, script)


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("saved", ["mine-turn", "mine-offers", "mine-help"])
def test_arrow_keys_reach_every_choice(saved, size):
    game = position(saved)
    state = game.state
    state.players[0].hand, state.events = (
        state.players[0].hand + state.events[:12],
        state.events[12:],
    )

    async def script(pilot, game):
        assert reachable(pilot.app.screen) >= set(pilot.app.screen.presenter.picker.targets())

    on_table(game, script, size)


def test_spectator_sees_no_hand_and_is_not_told_who_is_asked():
    async def script(pilot, game):
        await press(pilot, "k", "down", "enter", "1", "d")
        assert "Watching. Coral rolled 11" in text(pilot.app)
        assert not any(card.name in text(pilot.app) for card in game.view(0).hand)

    on_table("mine-reaction", script, watch=True)


@pytest.mark.parametrize(
    ("miner", "tool", "counts"),
    [
        (made_up.player(), "Pick", ["0", "1"]),
        (made_up.player(items=[made_up.TNT]), "TNT", ["0"]),
        (made_up.player(ongoing=[made_up.event("Wanted", ongoing={"shunned": 1})]), "Pick", ["0"]),
    ],
)
def test_chances_have_columns_only_for_help_that_can_be_had(miner, tool, counts):
    async def script(pilot, game):
        heading = next(row for row in text(pilot.app).split("\n") if "helpers" in row)
        assert heading[:42].split("helpers")[1].split() == counts

    on_table(made_up.Table(miner).do(f"pick {tool}").game, script)


def test_blast_is_shown_to_its_end_before_the_next_miners_chances():
    table = made_up.Table(
        made_up.player(items=[made_up.TNT]), rocks=[made_up.rock(8, dollars=2)] * 2
    )
    table.mine(4, 5, using="TNT").do("pick Pick")

    async def script(pilot, game):
        assert "Coral's chances" in text(pilot.app)
        pilot.app.screen.animations.add(Animation("roll"), 9999)
        await until(pilot, lambda: "BOOM!" in text(pilot.app))

    on_table(table.game, script)


def two_gifts():
    """Seat 1 is asked after each, and never answers unless a test lets a bot do so."""
    gifts = [made_up.event(name, made_up.do("gain", 3)) for name in ("Gift", "Bonus")]
    table = made_up.Table(made_up.player(hand=gifts), made_up.player(hand=[made_up.VETO]))
    table.game.bring_to_table()
    return table.game


def test_second_event_that_is_typed_during_the_beat_after_the_first_is_played():
    async def script(pilot, game):
        await press(pilot, "f", "g")
        assert game.waiting() == [1]
        game.answer_for(1, PASS)
        await until(pilot, lambda: not game.state.players[0].hand)

    on_table(two_gifts(), script)


def test_keys_that_waited_for_a_beat_are_dropped_with_a_word_if_somebody_steps_in():
    async def script(pilot, game):
        await press(pilot, "f", "g")
        pilot.app.session.clock = time.monotonic
        game.answer_for(1, game.choices(1)[1])
        await until(pilot, lambda: game.waiting() == [0] and not game.view(0).reacting)
        await until(pilot, lambda: "typed ahead were not" in text(pilot.app))
        assert len(game.state.players[0].hand) == 1

    on_table(two_gifts(), script, LARGE)


@pytest.mark.newcomer
def test_double_enter_at_the_start_of_a_turn_does_not_roll(monkeypatch):
    monkeypatch.setattr("tui.session.repeats.SECONDS", 600)  # however slow the machine is

    async def script(pilot, game):
        await press(pilot, "enter", "enter")
        assert "can't be undone" in text(pilot.app) and game.view(0).decision.topic == "menu"
        await press(pilot, "r")
        assert game.view(0).roll or game.view(0).reacting

    on_table(opening(), script)
