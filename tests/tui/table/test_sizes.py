"""At many sizes and in late positions: nothing overlaps, and everything can be reached."""

import itertools
import random
from functools import cache

import pytest
from rich.cells import cell_len
from textual.geometry import Region

import ai
import core
from tests.tui.driving import (
    LARGE,
    NARROW,
    SMALL,
    WIDE,
    on_table,
    press,
    reachable,
    resize,
    text,
    until,
)
from tui.parts.acts import BACK
from tui.parts.things import Spot
from tui.terminal.widgets.canvas import ACTION

USUAL_SIZES = [NARROW, (44, 40), SMALL, (112, 26), (116, 34), LARGE, (160, 36), WIDE]
GAMES = {
    "cities": [(4, {"boards": "advanced", "contracts": True}), (2, {}), (1, {})],
    "undermined": [(6, {}), (3, {})],
}
LATE_FROM = {"cities": 22, "undermined": 3}  # turns for each player
SIMULATIONS = {"cities": 1, "undermined": 4}  # enough to fill the boards, and to go shopping


def sizes(chance):
    narrow = chance.randint(40, 79), chance.randint(36, 60)
    return [chance.choice(USUAL_SIZES), narrow, (chance.randint(80, 220), chance.randint(24, 60))]


@cache
def late_positions(name):
    """For each kind of decision, the late one of seat 0 that had the most choices."""
    found = {}
    for seed, (players, options) in enumerate(GAMES[name]):
        game = core.new_game(name, players, seed=seed, **options)
        bot = ai.make_bot("tough", seed, simulations=SIMULATIONS[name])
        while seats := game.waiting():
            if 0 in seats and game.turn > LATE_FROM[name] * players:
                choices = game.view(0).decision.choices
                on_cards = any(choice.card is not None for choice in choices)
                kind = game.view(0).decision.topic, on_cards, players > 2
                if kind not in found or len(choices) > len(found[kind].choices(0)):
                    found[kind] = game.copy()
            game.apply(seats[0], bot.choose(game, seats[0]))
    return list(found.values())


def assert_nothing_overlaps(screen):
    whole = screen.app.size.region
    panels = [panel for panel in screen.panels(screen.scene()) if panel.name != "outline"]
    areas = {panel.name: panel.area for panel in panels if panel.area.area}
    for name, area in areas.items():
        assert whole.contains_region(area), name
    for (one, area), (other, other_area) in itertools.combinations(areas.items(), 2):
        assert not area.overlaps(other_area), (one, other)
    assert {cell_len(row) for row in screen.surface.canvas().text().split("\n")} == {whole.width}


def on_show(screen):
    """The spots that a click would find."""
    canvas, whole = screen.surface.canvas(), screen.app.size.region
    return {
        spot
        for spot, area in canvas.spots
        for inside in [area.intersection(whole)]
        if any(canvas.spot_at(x, y) == spot for x in inside.column_range for y in inside.line_range)
    }


async def clickable(screen, wanted):
    """The spots that clicks alone can bring into view, by tabs and by turning lists."""
    found, tried = set(), set()
    while True:
        found |= (shown := on_show(screen))
        controls = {
            spot.name
            for spot in shown - tried
            if spot.kind == ACTION and spot.name.startswith(("point_at", "show_area"))
        }
        if not controls or found >= wanted:
            return found
        tried.add(Spot(ACTION, control := min(controls)))
        await screen.run_action(control)


async def assert_every_choice_can_be_reached(screen):
    screen.point(screen.presenter.picker.first())
    assert_nothing_overlaps(screen)
    targets = set(screen.presenter.picker.targets())
    assert reachable(screen) >= targets
    screen.point(screen.presenter.picker.first())
    assert await clickable(screen, targets) >= targets


async def assert_pages_scroll_to_their_ends(screen):
    for page in [*(act.label for act in screen.table.pages), "menu"]:
        screen.action_page(page)
        assert_nothing_overlaps(screen)
        area = next(p.area for p in screen.panels(screen.scene()) if p.name == "page")
        whole = screen.table_layout.whole_page(screen.scene(), area.width - 1).text().split("\n")
        for way, expected, y in (
            (1, whole[-1], min(len(whole), area.height) - 1),
            (-1, whole[0], 0),
        ):
            screen.action_turn_page(way * len(whole))
            assert screen.surface.canvas().text().split("\n")[area.y + y].startswith(expected), page
    screen.action_back()


@pytest.mark.parametrize("part", range(3))
@pytest.mark.parametrize("name", GAMES)
def test_nothing_overlaps_and_everything_can_be_reached(name, part):
    chance = random.Random(f"{name} {part}")

    async def script(pilot, _):
        screen = pilot.app.screen
        if screen.pointer.page is not None:  # many notices at once open as a page
            screen.action_back()
        for size in chance.sample(sizes(chance), 3):
            await resize(pilot, *size)
            screen.perform(BACK)
            await assert_every_choice_can_be_reached(screen)
            picker = screen.presenter.picker
            if twice := [s for s in picker.targets() if len(picker.leading_from(s)) > 1]:
                screen.press(chance.choice(twice))
                await assert_every_choice_can_be_reached(screen)
        await assert_pages_scroll_to_their_ends(screen)

    for game in late_positions(name)[part::3]:
        on_table(game.copy(), script)


@pytest.mark.parametrize("size", [NARROW, SMALL, LARGE])
@pytest.mark.parametrize("saved", ["opening", "middle", "mine-turn", "mine-reaction"])
def test_long_notice_covers_neither_the_board_nor_the_hand(saved, size):
    async def script(pilot, game):
        before = on_show(pilot.app.screen)
        pilot.app.tell("Hear this. " + "A long notice. " * 8)
        await until(pilot, lambda: any(t.is_mounted for t in pilot.app.screen.query("Toast")))
        await press(pilot)
        assert text(pilot.app).count("Hear this.") == 1
        assert_nothing_overlaps(pilot.app.screen)
        assert on_show(pilot.app.screen) >= {s for s in before if s.kind in ("card", "site")}

    on_table(saved, script, size)


@pytest.mark.parametrize("saved", ["middle", "mine-help"])
def test_targets_on_a_narrow_screen_are_two_rows_high(saved):
    async def script(pilot, game):
        screen, heights = pilot.app.screen, {}
        for spot, area in screen.surface.canvas().spots:
            heights[spot] = Region.from_union([area, heights.get(spot, area)])
        wanted = [
            *screen.presenter.picker.targets(),
            Spot(ACTION, "choose"),
            Spot(ACTION, "page('log')"),
        ]
        assert min(heights[spot].height for spot in wanted) >= 2

    on_table(saved, script, (44, 40))
