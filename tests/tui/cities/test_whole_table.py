"""What can be read on the table with no key pressed, and on its pages."""

import re

import pytest

import core
from ai.bots import GreedyBot
from core.cities.view.schema import SiteView
from core.text.marks import amount
from net.storage.saves.saved_game import SavedGame
from tests.core.cities.table import Table
from tests.net.hosting import played
from tests.tui.driving import (
    LARGE,
    SMALL,
    drive,
    in_symbols,
    on_table,
    position,
    press,
    text,
    until,
)
from tui.app import Undercities
from tui.cities.present import boards
from tui.cities.present.keys import slot_tag
from tui.cities.present.stock import stock_text
from tui.cities.terminal.panels import site_labels
from tui.parts.text import text_of, words
from tui.terminal.base.navigation import OpenReplay
from tui.terminal.widgets.symbols import with_symbols


def site_label(site, room):
    return words(site_labels.site_label(boards.site_label(site), room))


def at_turn(turn, players=4, seed=1, **options):
    game, bot = core.new_game("cities", players, seed=seed, **options), GreedyBot(1)
    while game.turn < turn or game.waiting() != [0] or game.view(0).decision.topic != "play":
        game.apply(game.waiting()[0], bot.choose(game, game.waiting()[0]))
    return game


def test_whole_table_shows_at_120_by_36():
    async def script(pilot, game):
        view, shown = game.view(0), text(pilot.app)
        cards = [*view.players[0].cards, *view.face_up_specials, view.top_special, *view.hand]
        wanted = [f"round {view.round}", "Federation track", *(card.name[:7] for card in cards)]
        wanted += [in_symbols(slot, "short") for slot in view.slots]
        wanted += [contract.progress[0] for contract in view.contracts if contract.holder is None]
        wanted += [in_symbols(tile, "short")[:12] for tile in view.players[0].metropolises]
        for rival in view.players[1:]:
            wanted += [
                words(with_symbols(text_of(stock_text(rival.stock)))),
                f"{rival.stock.points}★, {rival.final_score} if",
            ]
            wanted += rival.last_turn.card.name.split()  # the line may break within it
        assert [each for each in wanted if each not in shown] == []
        assert re.search("Personal Assistant (ready|used)", shown)

    on_table(at_turn(20, contracts=True), script, LARGE)


@pytest.mark.parametrize(("width", "count"), [(159, 1), (160, 3)])
def test_every_board_shows_from_160_columns(width, count):
    async def script(pilot, game):
        assert len(re.findall(r"\bC3\b(?![,-])", text(pilot.app))) == count

    on_table("opening", script, (width, 36))


def test_site_shows_all_that_is_printed_on_it():
    gains = f"{amount('+1 steel', 'steelplast')} {amount('+1 card', 'cards')}"
    gives, costs = f"{gains}, advance {amount('1', 'steps')}", amount("1 credit", "credits")
    plain = position("opening").view(0).players[0].cities[0].model_dump(exclude={"spans"})
    site = SiteView(**plain | {"factor": 2, "gives": gives, "costs": costs})
    assert site_label(site, 40) == "×2 +1▬ +1 card, advance 1 -1¢"
    assert site_label(site, 5) == "×2+1▬+1▯▲1-1¢"
    assert site_label(site.model_copy(update={"piece": "farm"}), 5) == "×2"


@pytest.mark.parametrize("size", [(40, 36), SMALL, LARGE])
def test_no_label_on_a_sea_floor_hides_another(size):
    async def script(pilot, game):
        screen = pilot.app.screen
        for seat, player in enumerate(game.view(0).players):
            screen.action_act("look", "board", seat)
            area = next(p.inside for p in screen.panels(screen.scene()) if "floor" in p.name)
            rows = screen.surface.canvas().text().split("\n")[area.y : area.bottom]
            floor = "".join(row[area.x : area.right] for row in rows).replace(" ", "")
            sites = [
                *player.cities,
                *player.tunnels,
                *(b for c in player.cities for b in c.buildings),
            ]
            for site in sites:
                assert (
                    site_label(site, 0) in floor or site_label(site, 99).replace(" ", "") in floor
                )

    on_table(core.new_game("cities", 4, seed=1, boards="advanced"), script, size)


def test_score_sheet_adds_up_for_everyone_side_by_side():
    async def script(pilot, game):
        view = game.view(0)
        await press(pilot, "e")
        seats = sorted(view.order, key=lambda seat: seat != 0)
        finals = " +".join(str(view.players[seat].final_score) for seat in seats)
        assert re.search(f"If it ended now +{finals}", text(pilot.app))
        assert "one more production" in text(pilot.app)
        for seat, player in enumerate(view.players):
            assert sum(row.points[seat] for row in view.score_sheet) == player.final_score

    on_table("middle", script)


@pytest.mark.parametrize("track", [0, 1])
def test_solo_shows_the_next_blocks_and_warns_until_the_player_advances(track):
    async def script(pilot, game):
        tags = [slot_tag(slot) for slot in game.view(0).slots if slot.blocked_next]
        assert len(tags) == 3
        assert f"Next round blocks {' '.join(tags)}" in text(pilot.app)
        assert ("unless you advance" in text(pilot.app)) == (not track)

    on_table(Table(players=1, track=track).game, script)


def test_replay_step_shows_the_board_that_changed():
    path = played(turns=12)
    app, saved = Undercities(OpenReplay(path, 3)), SavedGame(path)

    async def script(pilot):
        await until(pilot, lambda: "Replay" in text(app))
        for step in range(4, 10):
            await press(pilot, "right")
            assert app.screen.presenter.shown == saved.at(step - 1).active

    drive(app, script)


@pytest.mark.parametrize("before", ["p", "s"])
def test_page_does_not_keep_the_height_of_the_one_before(before):
    async def script(pilot, game):
        await press(pilot, before, "escape", "l", "end")
        assert in_symbols(game.log(0)[-1], "text") in text(pilot.app)
        await press(pilot, before, "c", "end")
        last = [seat for seat in game.view(0).order if seat][-1]
        assert game.view(0).players[last].metropolises[-1].name in text(pilot.app)

    on_table("middle", script, LARGE)


def test_slash_in_no_slot_stands_for_and():
    slots = core.new_game("cities", 4, seed=1).view(0).slots
    assert "+1¢ +1♣ +1▬ +1∆" in [in_symbols(slot, "short") for slot in slots]
    assert not any("/" in slot.short for slot in slots)
