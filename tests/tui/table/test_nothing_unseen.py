"""In late positions and at many sizes: what concerns a seat is on its screen before it decides,
every text that is cut can be opened, and no word is split.
"""

import random
import re
from functools import cache

import pytest

import ai
import core
from tests.tui.driving import NARROW, SMALL, on_table, press, resize, text, until
from tests.tui.table.test_sizes import GAMES, late_positions, sizes
from tui.parts.text import words
from tui.terminal.screens.help import Help
from tui.terminal.widgets.canvas import ACTION, CUT
from tui.terminal.widgets.lines import fit, wrap
from tui.terminal.widgets.symbols import SYMBOLS, with_symbols

USUAL = [(44, 40), SMALL, (151, 42)]


def flowing(canvas_text):
    return " ".join(canvas_text.replace("▌", " ").split())


def panel_text(screen, name):
    area = next(panel.inside for panel in screen.panels(screen.scene()) if panel.name == name)
    rows = screen.surface.canvas().text().split("\n")[area.y : area.bottom]
    return flowing(" ".join(row[area.x : area.right] for row in rows))


@cache
def eventful(players, seed):
    """Seat 0's late decisions that had the most news before them, each with its last position."""
    game, chance, found = (
        core.new_game("undermined", players, seed, target=18),
        random.Random(seed),
        [],
    )
    bot, before = ai.make_bot("greedy", seed), None
    while (seats := game.waiting()) and game.turn < 12 * players:
        seat = seats[0]
        if seat == 0 and game.view(0).decision.topic not in ("react", "draft"):
            if before is not None and game.turn > 2 * players:
                lines = game.log(0, before.log_length(0))
                news = [line for line in lines if line.told or (line.cost and line.seat == 0)]
                found.append((len(news), len(found), before, game.copy()))
            before = game.copy()
        wild = seat and chance.random() < 0.6  # so that Events are played and promises broken
        game.apply(seat, chance.choice(game.choices(seat)) if wild else bot.choose(game, seat))
    return [each[2:] for each in sorted(found)[-5:]]


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (4, 2), (6, 3)])
def test_all_that_concerns_a_seat_is_on_its_screen_before_its_next_decision(players, seed):
    chance, checked = random.Random(seed), []

    async def script(pilot, live, after):
        screen, start = pilot.app.screen, live.log_length(0)
        screen.presenter.news.clear()
        live.jump_to(after)
        await until(pilot, lambda: len(screen.presenter.lines) == after.log_length(0))
        shown = panel_text(screen, "page" if screen.pointer.page else "notes")
        for line in after.log(0, start):
            cost = line.marked("cost") if line.seat == 0 else ""
            for marked in filter(None, [line.marked("told"), cost]):
                checked.append(words(screen.presenter.people.say(marked)))
                assert checked[-1] in shown, text(pilot.app)
        await press(pilot, *(["escape"] if screen.pointer.page else []))
        for paragraph in screen.scene().detail.question[:2]:
            assert words(paragraph.text) in panel_text(screen, "notes"), text(pilot.app)

    for before, after in eventful(players, seed):
        for size in (chance.choice(USUAL), chance.choice([NARROW, *sizes(chance)])):
            on_table(before.copy(), lambda *both, after=after: script(*both, after.copy()), size)
    assert len(checked) > 15


def letters(text_):
    """Symbols stand for words in one place and not in another, so only names and verbs compare."""
    return set(re.findall(r"[a-z]{4,}", text_.lower())) - set(SYMBOLS)


def assert_every_cut_can_be_opened(screen):
    canvas = screen.surface.canvas()
    authored = ("Waiting for", "Offer a deal", "For cash", "A share", "A favour", "always")
    for y, row in enumerate(canvas.text().split("\n")):
        for found in re.finditer("…", row):
            if not row[: found.start()].endswith(authored) and "Waiting for" not in row:
                x, spot = found.start(), canvas.hovered_at(found.start(), y)
                assert spot is not None, row[: x + 1]
                assert spot.kind != ACTION or spot.name.startswith(OPENERS), row[: x + 1]
    for cut, area in canvas.cuts:
        shown = canvas.text().split("\n")[area.y][area.x : area.right].strip(" …").split()
        whole = re.split(r"[ ,;:]+", cut.name)
        assert len(shown) < 2 or shown[-1] in (*whole, *cut.name.split()), (shown, cut)
        spot = canvas.hovered_at(area.right - 1, area.y)
        assert spot is not None, cut
        if spot.kind == CUT:
            assert spot in dict(canvas.spots)  # so that the keys reach it too
        else:  # a page's things have no detail
            assert screen.pointer.page is None, cut
            assert any(letters(words(p.text)) for p in screen.presenter.subject(spot).about), spot
    return [(cut, area) for cut, area in canvas.cuts if canvas.hovered_at(*area.offset) == cut]


OPENERS = ("act('help')", "act('recap'", "page('notices')")


async def assert_it_opens(pilot, cut, area):
    screen = pilot.app.screen
    await pilot.hover(offset=area.offset)
    await press(pilot)
    if flowing(cut.name) not in panel_text(screen, "notes"):
        await press(pilot, "question_mark")
        await until(pilot, lambda: isinstance(pilot.app.screen, Help))
        assert flowing(cut.name)[-12:] in flowing(text(pilot.app))
        await press(pilot, "escape")
    screen.point(screen.table.first)


@pytest.mark.parametrize("part", range(2))
@pytest.mark.parametrize("name", GAMES)
def test_every_cut_text_can_be_opened_and_no_word_is_split(name, part):
    chance, opened = random.Random(f"{name} {part}"), []
    names = ["Wilhelmina Longbottom", "Bartholomew", "Kelpie", "Anastasia Romanova", "Opal"]

    async def script(pilot, _):
        screen = pilot.app.screen
        for size in (chance.choice(USUAL), chance.choice(sizes(chance))):
            await resize(pilot, *size)
            for page in (None, *(act.label for act in screen.table.pages), "aid", "menu"):
                screen.pointer.page = None
                screen.action_page(page) if page else screen.redraw()
                for cut, area in assert_every_cut_can_be_opened(screen)[:2]:
                    await assert_it_opens(pilot, cut, area)
                    opened.append(cut)

    for game in late_positions(name)[part::4]:
        on_table(game.copy(), script, others=names)
    assert opened


@pytest.mark.parametrize("size", [NARROW, *USUAL], ids=str)
@pytest.mark.parametrize("saved", ["middle", "mine-turn"])
def test_recap_can_be_read_whole_and_the_aid_fits_one_screen(saved, size):
    async def script(pilot, _):
        screen, read, wanted = pilot.app.screen, "", {}
        await press(pilot, "comma")
        while (note := screen.table.note) is not None:
            wanted[note.title] = " ".join(words(with_symbols(p.text)) for p in note.paragraphs)
            read += " " + panel_text(screen, "notes").rpartition("━")[2].strip()
            assert set(screen.table.marked) & set(dict(screen.surface.canvas().spots))
            await press(pilot, "enter")
        assert len(wanted) > 2 and read.strip() == " ".join(wanted.values())
        await pilot.click(offset=(text(pilot.app).index("$ aid"), 0))
        await until(pilot, lambda: screen.pointer.page == "aid")
        last = screen.presenter.page("aid")[-1].paragraphs[-1]
        assert "Goal" in text(pilot.app) and words(last.text) in panel_text(screen, "page")

    on_table(saved, script, size)


@pytest.mark.parametrize(
    ("saved", "keys", "start"),
    [("middle", [], "green 2 with Shadow Shift"), ("mine-turn", ["c"], "after a rival's good")],
)
def test_cut_summary_and_cut_on_a_pages_card_show_whole_under_the_mouse(saved, keys, start):
    async def script(pilot, _):
        await press(pilot, *keys)
        screen = pilot.app.screen
        cut, area = next(
            each for each in screen.surface.canvas().cuts if each[0].name.startswith(start)
        )
        for step in range(2):  # it stays while the mouse moves along it
            await pilot.hover(offset=(area.x + step, area.y))
            await press(pilot)
            assert cut.name in panel_text(screen, "notes")

    on_table(saved, script)


def test_text_is_cut_after_a_word_and_only_a_code_is_broken():
    assert [fit("city at B2, tunnel", width) for width in (3, 10, 12, 18)] == [
        "ci…", "city at…", "city at B2…", "city at B2, tunnel",
    ]  # fmt: skip
    assert fit("city at B2", 9).whole == "city at B2"
    assert wrap("take a Special card", 6) == ["take a", "Speci…", "card"]
    assert wrap("x" * 30, 20) == ["x" * 20, "x" * 10]
