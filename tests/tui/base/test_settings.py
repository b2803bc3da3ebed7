"""Settings, themes, plain terminals, the palette, and several people at one keyboard."""

import json
import re
import shutil
from pathlib import Path

import pytest
from rich.color import Color as RichColor
from rich.color import ColorSystem
from textual.color import Color

from core import catalog
from net.storage.seating.setup import TableSetup
from tests.tui.driving import LARGE, drive, on_table, press, text, until
from tui.app import Undercities
from tui.parts import colours
from tui.storage import settings
from tui.terminal.base import themes
from tui.terminal.base.navigation import Play
from tui.terminal.screens import game_ui
from tui.terminal.table.cover import Cover
from tui.terminal.table.screen import TableScreen


def write(contents):
    settings.path().parent.mkdir(exist_ok=True)
    settings.path().write_bytes(contents)


def drawn(app):
    """The segments as they go to the terminal."""
    return [segment for strip in app.screen._compositor.render_strips() for segment in strip]


def test_settings_of_format_1_open_whole():
    write(b"")
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "settings-1.toml", settings.path())
    expected = settings.Settings(
        name="Zoë",
        theme="colour-blind",
        ascii=True,
        reduced_motion=True,
        bell=False,
        confirm_turn=True,
        pace=2,
    )
    assert settings.load() == (expected, [])


def test_settings_as_notepad_saves_them_are_read_and_their_comments_kept():
    write('# mine\r\nName = "Zoë"\r\nTHEME = " Color Blind "\r\n'.encode("utf-16"))
    settings.store({"name": "Åsa"})
    found, problems = settings.load()
    assert (found.name, found.theme, problems) == ("Åsa", "colour-blind", [])
    assert "# mine" in settings.path().read_text("utf-8")


def test_each_wrong_setting_is_named_and_the_others_hold():
    write(b'theem = "light"\npace = -1\nbell = false\n')
    found, problems = settings.load()
    assert not found.bell
    assert ["did you mean 'theme'" in problems[0], "pace" in problems[1]] == [True, True]


def test_pasted_settings_are_read_and_can_be_changed():
    kept = 'name\u00a0=\u00a0"Zoë\u00a0B"\n\u200bbell = "false\u200b"\n'
    write(f'{kept}pace\u202f= "2"  # slow'.encode())
    assert settings.load() == (settings.Settings("Zoë\u00a0B", bell=False, pace=2), [])
    settings.store({"pace": 4.0, "ascii": True})
    assert settings.path().read_text("utf-8") == f"{kept}pace = 4.0  # slow\nascii = true\n"


@pytest.mark.parametrize(
    "bad",
    [
        "name = Ada",
        'name = "Ada',
        'name = """Ada',
        "name = [",
        "name: 1",
        "[mine]",
        "bell = true",
        "?",
    ],
)
def test_bad_line_costs_no_other_setting_and_is_not_written_over(bad):
    write(f'bell = false\n{bad}\ntheme = "light"\n'.encode())
    settings.store({"theme": "colour-blind", "pace": 2.0})
    found, [problem] = settings.load()
    assert (found.bell, found.theme, found.pace) == (False, "colour-blind", 2)
    assert re.search("line 2|is no setting|given twice", problem)
    assert settings.path().read_text("utf-8").split("\n")[1] == bad


@pytest.mark.parametrize("old", ["Name = Ada", "name: Ada", 'name = """\nAda"""', "name.a = 1"])
def test_stored_setting_takes_the_place_of_its_old_line(old):
    write(f"{old}\nbell = false\n".encode())
    settings.store({"name": "Bo"})
    assert settings.load() == (settings.Settings("Bo", bell=False), [])


def test_settings_file_that_cannot_be_read_is_not_written_over():
    write(contents := 'name = "ｱ、"'.encode("shift-jis"))
    with pytest.raises(ValueError, match="save it as UTF-8"):
        settings.store({"bell": False})
    assert settings.path().read_bytes() == contents


def test_form_changes_and_stores_settings():
    async def script(pilot):
        await press(pilot, "end", "up", "enter", "right", "up", *"Bo", "escape")
        assert not pilot.app.current_theme.dark

    drive(Undercities(), script)
    assert (settings.load()[0].name, settings.load()[0].theme) == ("Bo", "light")


@pytest.mark.parametrize("game", catalog.GAMES)
@pytest.mark.parametrize("palette", settings.PALETTES)
@pytest.mark.parametrize("few_colours", [False, True])
def test_every_ink_can_be_read_on_its_ground(game, palette, few_colours):
    def seen(colour):
        exact = RichColor.parse(colour)
        return Color(
            *(exact.downgrade(ColorSystem.EIGHT_BIT) if few_colours else exact).get_truecolor()
        )

    theme = themes.variant(game_ui.for_game(game).theme, palette, few_colours)
    inks = theme.variables | {"text": theme.foreground, "error": theme.error}
    contrasts = {
        name: colours.contrast(seen(ink).hex, seen(theme.background).hex)
        for name, ink in inks.items()
    }
    assert {name for name in contrasts if contrasts[name] < 3.8} <= {"frame", "faint", "earth"}
    assert min(contrasts.values()) > 2.4


@pytest.mark.parametrize("saved", ["middle", "mine-offers"])
def test_ascii_mode_has_a_look_alike_for_every_sign(saved):
    async def script(pilot, game):
        for key in ("i", "p", "c", "l", "escape", "t"):
            await press(pilot, key)
            assert text(pilot.app).isascii()
            assert "?" not in re.sub(r"#\?#|menu +\?", "", text(pilot.app))

    settings.store({"ascii": True})
    on_table(saved, script, LARGE)


def test_without_colour_the_cursor_still_shows(monkeypatch):
    async def script(pilot, game):
        styles = {segment.text.strip(): segment.style for segment in drawn(pilot.app)}
        assert not any(style.color or style.bgcolor for style in styles.values() if style)
        assert styles["G ↻ Master Builder"].reverse

    monkeypatch.setenv("NO_COLOR", "1")
    on_table("middle", script)


def test_palette_runs_a_command_of_the_table():
    async def script(pilot, game):
        await press(pilot, "ctrl+p", *"specials")
        await until(
            pilot, lambda: "Show the specials" in text(pilot.app) and "Undo" not in text(pilot.app)
        )
        await press(pilot, "enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, TableScreen))
        await until(pilot, lambda: pilot.app.screen.pointer.page == "specials")

    on_table("middle", script)


def test_bell_and_title_call_the_player(monkeypatch):
    async def script(pilot, game):
        await until(pilot, lambda: rung)
        assert pilot.app.title.startswith("Your move")
        await press(pilot, "1", "2", "3")
        await until(pilot, lambda: pilot.app.title == "Undercities")
        assert rung == [1]

    rung = []
    monkeypatch.setattr(Undercities, "bell", lambda _: rung.append(1))
    on_table("opening", script)


def test_people_at_one_keyboard_see_only_their_own_hands():
    app, hands = Undercities(name="Ada"), []

    async def turn(pilot, name):
        await until(pilot, lambda: f"Pass the keyboard to {name}" in text(app))
        await press(pilot, "enter", "1")
        assert isinstance(app.screen, Cover)
        await press(pilot, "space")
        await until(pilot, lambda: isinstance(app.screen, TableScreen))
        hands.append({card.number for card in app.screen.presenter.view.hand})

    async def script(pilot):
        await press(pilot, "enter", "down", "left", "down", *["right"] * 6, "enter", *"Bo", "enter")
        await turn(pilot, "Ada")
        await press(pilot, "1", "2", "3")
        await until(pilot, lambda: "Bo's move" in text(app))
        await press(pilot, "enter")
        await turn(pilot, "Bo")
        await press(pilot, "q", "y")
        await until(pilot, lambda: "Continue" in text(app))
        await press(pilot, "home", "enter")
        await turn(pilot, "Bo")

    drive(app, script)
    assert hands[0].isdisjoint(hands[1])
    assert hands[1] == hands[2]


def test_each_person_at_one_keyboard_is_shown_the_production():
    app = Undercities(Play(TableSetup(game="cities", seats=2), ("Bo",)), name="Ada")

    async def script(pilot):
        await until(pilot, lambda: isinstance(app.screen, Cover))
        for client in app.session.clients:  # each has sat at the table before it
            app.session.client, app.session.covered = client, False
            await until(
                pilot,
                lambda c=client: (
                    isinstance(app.screen, TableScreen)
                    and app.screen.presenter.view.seat == c.update.seat
                ),
            )
        while app.session.update.view["era"] == 1:
            for client in app.session.needed():
                client.play(client.update.view["decision"]["choices"][-1]["move"])
            await pilot.pause(0.01)
        for client in app.session.clients[::-1]:
            app.session.client = client
            await until(pilot, lambda: "Era I production" in text(app))
            await press(pilot, "enter")

    drive(app, script)


@pytest.mark.parametrize("key", settings.SETTINGS)
def test_manual_has_the_line_that_the_setting_declares(key):
    setting, default = settings.SETTINGS[key], settings.Settings._field_defaults.get(key)
    shown = "your user name" if default is None else f"`{json.dumps(default)}`"
    manual = (Path(__file__).parents[3] / "docs" / "playing.md").read_text("utf-8")
    assert f"| `{key}` | {setting.explanation} | {shown} |" in manual.splitlines()


@pytest.mark.parametrize("key", settings.SETTINGS)
def test_every_value_that_the_form_offers_is_stored_and_read_back(key):
    for value in settings.SETTINGS[key].offered or ["Zoë"]:
        settings.store({key: value})
        found, problems = settings.load()
        assert (getattr(found, key), problems) == (value, [])


@pytest.mark.parametrize(
    ("typed", "answer"),
    [('"Never"', "never"), ("3", 3), ('"$3"', 3), ('"free"', 0), ('"ask me"', "ask"), ("11", None)],
)
def test_standing_answer_is_read_as_people_type_it(data_dir, typed, answer):
    data_dir.mkdir(exist_ok=True)
    settings.path().write_text(f"help_answer = {typed}\n")
    stored, problems = settings.load()
    assert (stored.help_answer, bool(problems)) == (
        ("ask", True) if answer is None else (answer, False)
    )
