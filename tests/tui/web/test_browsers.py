"""Chromium at the table: whole games, and what can happen to a phone meanwhile."""

import time

import psutil
import pytest

from tests.net.hosting import TIMEOUT
from tests.test_commands import command, started
from tests.tui.web.serving import saved_for_browser, web_host
from tests.tui.web.tabs import DESKTOP, ON_ITS_SIDE, UPRIGHT, Tab

GAME_TIME = 600  # seconds; only a failing test takes this long
# Each turn has its beats, so a game of the usual length would take minutes.
SHORT_GAME = """
game = "undermined"
extend = true
treasure = [{ name = "<b>Mother Lode", points = 6, value = 9, copies = 90 }]
white = [{ hardness = 3, reveals = 1, copies = 90 }]
"""
SCROLLED = "document.querySelector('.cards-area').scrollTop"


@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_two_phones_a_desktop_and_a_terminal_client_play_a_game(game, chromium, tmp_path):
    (pack := tmp_path / "short.toml").write_text(SHORT_GAME)
    more = f"--pack {pack}" if game == "undermined" else ""
    with web_host(f"{game} --seats 4 --pace 0 --seed 3 --clock 0 {more}") as host:
        devices = {"Ada": UPRIGHT, "<b>Bo": ON_ITS_SIDE, "Cy": DESKTOP}
        tabs = [Tab(chromium, host, device, name) for name, device in devices.items()]
        for tab in tabs:
            tab.wait_for("<b>Bo")
            tab.tap("I'm ready")
        with started(command(f"{host.join} --bot greedy")) as terminal_client:
            play_until_over(tabs)
            assert '"winners"' in terminal_client.communicate(timeout=TIMEOUT)[0]
        for tab in tabs:
            assert tab.layout_faults() == [] and tab.errors == []
            assert all(url.startswith(host.origin) for url in tab.requested)
        tabs[0].tap("Play again")
        tabs[1].tap("Join it")
        tabs[0].wait_for("So far:")


def play_until_over(tabs):
    """The first tab is turned and turned back, and the second is reloaded."""
    deadline = time.monotonic() + GAME_TIME
    while playing := [tab for tab in tabs if not tab.over]:
        assert time.monotonic() < deadline, "\n".join(tab.text for tab in playing)
        for tab in playing:
            while tab.take_suggestion():
                if tab.taps % 7 == 0:
                    assert tab.layout_faults() == []
                if tab is tabs[0] and tab.taps in (2, 5):
                    tab.resize(*reversed(tab.page.viewport_size.values()))
                if tab is tabs[1] and tab.taps == 3:
                    tab.page.reload()
                    tab.page.wait_for_selector("#table")
        tabs[0].page.wait_for_timeout(20)


def test_cities_takes_three_taps_for_a_gain_and_five_for_a_city_with_a_tunnel(chromium):
    for spots in (["#slot-R2"], ["#slot-Y1", "#site-A1", "#site-A1-A2"]):
        cookie = saved_for_browser("middle")
        with web_host() as host:
            ada = Tab(chromium, host, cookie=cookie)
            ada.wait_for("New to this game?")
            for selector in (".hand .card" if spots[1:] else ".hand .card >> nth=2", *spots):
                ada.tap(ada.find(selector))
            ada.tap(ada.find("[data-main]"))
            ada.wait_for("Waiting for")
            assert ada.taps == len(spots) + 2
            ada.page.reload()
            ada.wait_for("Waiting for")
            assert "New to this game?" not in ada.text


@pytest.mark.parametrize(
    ("taps", "logged"),
    [
        (["Steam Drill", "Roll", "Roll"], "You rolled"),
        (["Hand Auger", "Buy", "Auger", "Ask for help", "Hire", "Roll"], "helped with"),
        (["Offer a deal", "Coral", "$2", "Your Ore Cart", "Free help", "Send"], "Ore Cart"),
    ],
    ids=["bare", "purchase and helper", "three terms"],
)
def test_undermined_takes_few_taps(taps, logged, chromium):
    cookie = saved_for_browser("mine-turn", bots="easy")
    with web_host() as host:
        ada = Tab(chromium, host, cookie=cookie)
        for name in taps:
            place = "#shop" if name == "Hand Auger" else "#dock, .sheet"
            ada.tap(ada.find(place).get_by_role("button", name=name).locator("visible=true"))
        ada.until(lambda: logged in ada.page.locator("#spoken").text_content())
        assert ada.taps == len(taps)


def test_update_takes_away_no_focus_scroll_position_or_text_that_is_being_composed(chromium):
    with web_host("cities --seats 2 --pace 0 --seed 3") as host:
        ada, bo = Tab(chromium, host, UPRIGHT, "Ada"), Tab(chromium, host, DESKTOP, "Bo")
        ada.tap("I'm ready")
        ada.tap("Chat")
        (field := ada.page.get_by_label("Say something")).tap()
        keyboard = ada.context.new_cdp_session(ada.page)

        def compose(text):
            end = {"selectionStart": len(text), "selectionEnd": len(text)}
            keyboard.send("Input.imeSetComposition", {"text": text, **end})

        compose("gluc")
        bo.tap("Nice!")
        ada.wait_for("Bo: Nice!")
        compose("gluck")
        bo.tap("I'm ready")  # the lobby gives way to the game
        ada.page.wait_for_selector("#table", state="attached")
        ada.resize(844, 200)  # turned, and with the keyboard up
        keyboard.send("Input.insertText", {"text": "Glück"})
        assert field.input_value() == "Glück" and "chat-line" in ada.focused
        box = field.bounding_box()
        assert box["y"] + box["height"] <= 200
        ada.page.keyboard.press("Enter")
        bo.wait_for("Ada: Glück")
        assert field.input_value() == ""

        ada.resize(390, 500)
        ada.page.go_back()
        ada.tap("Cards")
        ada.page.evaluate(f"{SCROLLED} = 90")
        while bo.take_suggestion():
            pass
        bo.tap("Thanks!")
        ada.wait_for("Bo: Thanks!")
        assert ada.page.evaluate(SCROLLED) == 90


@pytest.mark.posix
def test_silent_connection_shows_and_mends_itself_and_so_does_a_restart_of_the_host(chromium):
    cookie = saved_for_browser("middle")
    with web_host() as host:
        ada = Tab(chromium, host, cookie=cookie)
        ada.tap("Menu")
        ada.page.clock.install()
        ada.page.reload()
        ada.wait_for("Look up")
        (gateway := host.gateway()).suspend()  # nothing closes, as when the Wi-Fi is gone
        try:
            ada.page.wait_for_timeout(300)  # for what was on its way
            ada.page.clock.run_for(4500)
            assert ada.page.get_by_text("The connection is lost").is_visible()
        finally:
            gateway.resume()
        ada.page.wait_for_selector("body:not(.offline) #frame")
        ada.tap("Close")
        (process := psutil.Process(host.process.pid)).suspend()
        try:
            ada.wait_for("The host is not answering")
        finally:
            process.resume()
        host.process.kill()
        ada.wait_for("The connection is lost")
    with web_host(port=host.port):
        ada.page.wait_for_selector("body:not(.offline) #frame")
        ada.tap("Staff Reunion")
        assert "Pick a slot" in ada.prompt


def test_tap_that_began_before_the_question_changed_does_nothing(chromium):
    cookie = saved_for_browser("middle")
    with web_host() as host:
        ada = Tab(chromium, host, DESKTOP, cookie=cookie)
        ada.find("#slot-Y1").hover()
        ada.page.mouse.down()
        ada.find(".hand .card").first.dispatch_event("click", {"bubbles": True})
        ada.wait_for("Pick a slot")
        ada.page.mouse.up()
        ada.tap("Nice!")
        ada.wait_for("Ada: Nice!")
        assert "Pick a slot" in ada.prompt


@pytest.mark.parametrize("game", ["cities --seats 1", "undermined --seats 2 --bots easy"])
def test_whole_game_is_played_by_keyboard_alone(game, chromium):
    with web_host(f"{game} --pace 0 --seed 3") as host:
        ada = Tab(chromium, host, DESKTOP)
        ada.page.wait_for_selector(
            "input:focus"
        )  # a browser may focus it after the page has loaded
        ada.page.keyboard.type("Ada\n")
        ada.page.wait_for_selector(".needed")
        deadline = time.monotonic() + GAME_TIME
        while not ada.over:
            assert time.monotonic() < deadline, ada.focused
            if 'role="dialog"' in ada.focused:
                ada.press("Escape") if "production" in ada.focused else None
            elif "data-main" in ada.focused or "data-first" in ada.focused:
                ada.press("Enter")
            elif ada.needed:
                ada.page.keyboard.press("ArrowDown")
        assert "You " in ada.page.locator("#spoken").text_content()


def test_update_that_crosses_the_back_button_adds_nothing_to_the_history(chromium):
    cookie = saved_for_browser("middle")
    with web_host() as host:
        ada = Tab(chromium, host, cookie=cookie)
        ada.tap("Menu")
        late_frame = """async () => {
          const place = await import(document.querySelector("script").src.replace("main", "place"))
          addEventListener("popstate", () => place.showPlace("!menu", ""))
        }"""
        ada.page.evaluate(late_frame)
        ada.page.evaluate("history.pushState = () => (window.pushed = true); history.back()")
        ada.page.wait_for_selector(".sheet", state="detached")
        assert not ada.page.evaluate("window.pushed")
