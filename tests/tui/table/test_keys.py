"""A key keeps its meaning, sites have names, and a finger can do all that keys can."""

import random

import pytest

import core
from net.storage.seating.setup import TableSetup
from tests.core.cities.table import Table
from tests.tui.driving import NARROW, click, drive, on_table, press, text, until
from tests.tui.present.presenting import seated
from tui.app import Undercities
from tui.cities.present import keys as cities_keys
from tui.cities.present.picker import Picker as CitiesPicker
from tui.parts.things import Spot
from tui.present.keys import StickyKeys
from tui.terminal.base.navigation import Play
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.table.screen import TableScreen
from tui.terminal.widgets.bars import action_of
from tui.terminal.widgets.canvas import ACTION
from tui.undermined.present import keys as undermined_keys
from tui.undermined.present.picker import Picker as UnderminedPicker


def test_key_is_given_again_only_if_that_is_allowed():
    for reuse, key in ((False, "3"), (True, "1")):
        keys = StickyKeys(reuse=reuse)
        assert keys.assign("ab") == {"a": "1", "b": "2"}
        assert keys.assign("b") == {"b": "2"}
        assert keys.assign("cb") == {"b": "2", "c": key}


def test_in_cities_no_key_changes_its_meaning_within_an_action():
    game, chance = core.new_game("cities", players=1, seed=4), random.Random(1)
    keys, before, action, repeats = cities_keys.Keys(), {}, None, 0
    while game.waiting():
        view = game.view(0)
        picker = CitiesPicker(view)
        titles = {
            s: picker.leading_from(s)[0].label for s in picker.answers() if s.kind == "option"
        }
        now = {key: titles.get(spot, spot) for spot, key in keys.of_choices(picker).items()}
        assert len(now) == len(keys.of_choices(picker))
        if action == (action := (view.turn, picker.topic, view.decision.source)):
            assert all(before[key] == now[key] for key in before.keys() & now.keys())
            repeats += 1
        before = now
        game.apply(0, chance.choice(game.choices(0)))
    assert repeats > 10


@pytest.mark.parametrize("seed", [1, 7, 11])
def test_in_cities_every_card_and_button_has_a_key_even_when_the_digits_run_out(seed):
    game, chance = core.new_game("cities", players=1, seed=seed), random.Random(1)
    game.state.players[0].stock[:5] = [60] * 5  # so that many sites are on offer
    keys, crowded = cities_keys.Keys(), 0
    while game.waiting():
        picker = CitiesPicker(game.view(0))
        given = keys.of_choices(picker)
        assert set(picker.answers()) <= set(given)
        crowded += len(set(picker.answers()) - {picker.stop()}) > 9
        game.apply(0, chance.choice(game.choices(0)))
    assert crowded


def test_in_undermined_a_card_keeps_its_key_while_it_is_there():
    game, chance = core.new_game("undermined", players=2, seed=4), random.Random(1)
    keys, given = undermined_keys.Keys(), {}
    while (seats := game.waiting()) and game.turn < 30:
        view = game.view(0)
        own = {Spot("card", c.number) for c in (*view.hand, *view.players[0].items)}
        given = {spot: key for spot, key in given.items() if spot in own}
        now = keys.of_choices(UnderminedPicker(view))
        assert len(set(now.values())) == len(now)
        if view.decision and view.decision.topic == "menu":
            assert all(given.setdefault(s, key) == key for s, key in now.items() if s in own)
        game.apply(seats[0], chance.choice(game.choices(seats[0])))
    assert given


def test_in_undermined_no_card_has_the_key_of_a_command():
    game, chance = core.new_game("undermined", players=2, seed=4), random.Random(1)
    keys, given = undermined_keys.Keys(), set()
    while (seats := game.waiting()) and game.turn < 30:
        given |= set(keys.of_things(game.view(0)).values())
        game.apply(seats[0], chance.choice(game.choices(seats[0])))
    table = seated(game)[0].table
    assert len(given) > 3
    assert not given & {
        "i",
        "m",
        *(a.key for a in table.commands + table.game_commands + table.pages),
    }


@pytest.mark.parametrize(
    ("slot", "typed", "built"),
    [
        ("red 1", "b 2 c 3", "tunnel B2-C3"),
        ("red 1", "c 3 minus c 2", "tunnel C2-C3"),
        ("green 2", "c 3", "farm at C3"),
        ("yellow 1", "b 3 enter", "city at B3"),
    ],
)
def test_site_is_typed_by_name(slot, typed, built):
    async def script(pilot, game):
        await press(pilot, *typed.split())
        assert built in [line.brief for line in game.log(0)]

    stock = {"kelp": 5, "credits": 5, "steelplast": 5, "biomatter": 0}
    on_table(Table(stock=stock).play(slot).game, script)


def test_named_site_that_cannot_be_had_says_why_and_a_second_c_opens_the_cards():
    async def script(pilot, game):
        await press(pilot, "a", "1", "m")
        assert "Not now: your tunnels don't reach here yet" in text(pilot.app)
        await press(pilot, "c", "c")
        assert pilot.app.screen.pointer.page == "cards"

    on_table(Table(stock={"credits": 5, "steelplast": 5}).play("red 1").game, script)


def test_first_tap_previews_and_a_second_one_chooses():
    async def script(pilot, game):
        before = game.dump()
        for spot in [Spot("card", game.view(0).hand[0].number)] * 2 + [Spot("slot", "red 2")]:
            await click(pilot, spot)
        assert "10→12▬" in text(pilot.app)
        assert "Tap again" in text(pilot.app)
        assert game.dump() == before
        await click(pilot, Spot("slot", "red 2"))
        assert game.view(0).players[0].stock.steelplast == 12

    on_table("middle", script, NARROW)


@pytest.mark.parametrize("saved", ["middle", "mine-turn"])
def test_every_command_has_a_button(saved):
    async def script(pilot, game):
        screen = pilot.app.screen
        await click(pilot, Spot(ACTION, "page('menu')"))
        buttons = " ".join(str(spot.name) for spot, _ in screen.surface.canvas().spots)
        for act in screen.table.game_commands + screen.table.commands:
            assert action_of(act) in buttons
        await click(pilot, Spot(ACTION, "command('inspect')"))
        assert (screen.pointer.page, screen.pointer.inspecting) == (None, True)

    on_table(saved, script, NARROW)


def test_game_is_begun_and_played_by_taps_alone():
    app = Undercities(Play(TableSetup(game="undermined", seats=2, bots=["easy"], seed=1)), pace=0)

    async def script(pilot):
        await until(pilot, lambda: isinstance(app.screen, TableScreen))
        while app.session.update.view["turn"] < 6:
            await until(
                pilot, lambda: isinstance(app.screen, ScoreScreen) or app.screen.pointer.cursor
            )
            await click(pilot, app.screen.pointer.cursor)
        assert sum(line.kind == "roll" and line.seat == 0 for line in app.session.log) >= 2

    drive(app, script, NARROW)


def test_each_commands_key_passes_its_act_on():
    async def script(pilot, game):
        screen, passed = pilot.app.screen, []
        screen.presenter.act = lambda stamp, act, *_: passed.append(act.verb) or []
        commands = [*screen.table.game_commands, *screen.table.commands]
        await press(pilot, *[act.key for act in commands])
        assert passed == [act.verb for act in commands]

    on_table("middle", script)
