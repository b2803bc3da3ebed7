"""Every page passes axe, and at every size has large targets, large text and nothing cut."""

import pytest

import core
from tests.core.cities.games import decisions
from tests.tui.web.serving import saved_for_browser, web_host
from tests.tui.web.tabs import Tab

# The fourth is a laptop's screen at a zoom of 200%.
SIZES = [(320, 568), (568, 320), (844, 390), (683, 384), (768, 1024), (1366, 768), (390, 844)]
LONG_NAMES = [letter * 24 for letter in "WMXOB"]
THEMES = ["Light", "Colour-blind", "Dark"]


def check(tab, sizes=SIZES):
    for size in sizes:
        tab.resize(*size)
        assert tab.layout_faults() == [], size
    assert tab.axe_faults() == []


def go(tab, place):
    tab.page.evaluate("place => location.hash = place", place)


def room_at(chromium, host):
    room = Tab(chromium, host, link=host.room_link)
    check(room, SIZES[:1])
    room.page.get_by_role("button").tap()
    return room


def test_joining_the_lobby_and_the_hall(chromium):
    with web_host("undermined --seats 3 --web-guests 2") as host:
        room = room_at(chromium, host)
        room.wait_for("Scan the code")
        check(room)
        ada = Tab(chromium, host)
        check(ada)
        ada.page.get_by_label("Your name").fill(LONG_NAMES[0])
        ada.page.keyboard.press("Enter")
        for tab in (ada, room):
            tab.wait_for("Waiting for a player")
            check(tab)
        late = Tab(chromium, host)
        late.page.get_by_label("Your name").fill("Bo")
        late.page.keyboard.press("Enter")
        late.wait_for("The host is full")
        check(late, SIZES[:1])
        for name in ("Change seats", "Show the QR", "Chat", "Settings"):
            ada.tap(name)
            check(ada, [SIZES[0], SIZES[2], SIZES[-1]])
            ada.tap("Close")
        ada.tap("See the other")
        ada.wait_for("Tables at this host")
        check(ada)
        room.context.close()
        late.wait_for("Waiting for a player")


@pytest.mark.parametrize(
    ("saved", "areas", "steps"),
    [
        ("middle", ["Floor", "Cards", "Players"], ["Slots", "Staff Reunion"]),
        ("mine-turn", ["Cards", "Miners"], ["Mine", "Offer a deal"]),
    ],
)
def test_table_with_its_sheets_in_every_theme_and_its_room(saved, areas, steps, chromium):
    cookie = saved_for_browser(saved, others=LONG_NAMES)
    with web_host() as host:
        ada = Tab(chromium, host, cookie=cookie)
        check(ada)
        for area in areas:
            ada.tap(area)
            check(ada)
        pages = ["players", "cards", "log", "aid"] + ["scores", "specials"] * (saved == "middle")
        sheets = ["menu", "help", "rules", "cards", "strategy"]
        for sheet in (*sheets, *(f"page/{page}" for page in pages)):
            shown = ada.page.evaluate("frames_shown")
            go(ada, f"!{sheet}")
            ada.until(lambda shown=shown: ada.page.evaluate("frames_shown") > shown)
            check(ada, [SIZES[0], SIZES[-1]])
        ada.tap("Close")
        for name in steps:
            ada.tap(name)
        ada.tap(ada.find("#slot-R2, .answer"))
        check(ada)
        ada.tap("Back" if saved == "middle" else "Close")
        for theme in THEMES:
            go(ada, "!settings")
            ada.tap(theme)
            ada.tap("Close")
            check(ada, [SIZES[-2]])
        room = room_at(chromium, host)
        room.page.wait_for_selector("#room")
        check(room, [(390, 844), (1280, 720), (1920, 1080)])


def test_results_the_review_a_replay_and_ones_own_games(chromium):
    with web_host("undermined --seats 2 --bots easy --pace 0 --seed 3") as host:
        ada = Tab(chromium, host, name="Ada")
        ada.until(lambda: not ada.take_suggestion() and ada.over)
        check(ada)
        ada.tap("Review")
        ada.wait_for("accuracy")
        ada.tap(ada.find(".topic > button").nth(1))
        check(ada)
        ada.tap("Both lines")
        ada.wait_for(" line ")
        check(ada)
        ada.page.go_back()
        ada.wait_for("accuracy")
        ada.tap("See it")
        ada.wait_for("Replay: turn")
        check(ada)
        ada.page.go_back()
        ada.wait_for("accuracy")
        go(ada, "games")
        ada.wait_for("Your games")
        ada.tap("Replay")
        ada.wait_for("Replay:")
        ada.page.go_back()
        ada.wait_for("Your games")
        check(ada)


def test_hint_with_its_reason_and_plan(chromium):
    cookie = saved_for_browser("middle")
    with web_host() as host:
        ada = Tab(chromium, host, cookie=cookie)
        ada.tap("Hint")
        ada.wait_for("from what you know")
        assert "Why: " in ada.text and "Plan: " in ada.text
        check(ada)


def test_final_scores_of_cities(chromium):
    cookie = saved_for_browser("end", others=LONG_NAMES)
    with web_host() as host:
        ada = Tab(chromium, host, cookie=cookie)
        go(ada, "games")
        ada.tap("Replay")
        ada.tap("End")
        ada.tap("Menu")
        ada.tap("Show the scores")
        ada.wait_for("final scoring")
        check(ada)


@pytest.mark.parametrize("prompt", ["Pick your assistant", "take a Special", "Give up an action"])
def test_cities_with_every_option_and_cards_to_choose_from(prompt, chromium):
    options = {"boards": "advanced", "contracts": True, "biodome": True, "draft": True}
    games = (core.new_game("cities", players=2, seed=seed, **options) for seed in range(99))
    game, seat = next(
        (game, seat)
        for game in games
        for seat, _ in decisions(game, 1)
        if prompt in game.view(seat).decision.prompt
    )
    cookie = saved_for_browser(game, seat)
    with web_host() as host:
        ada = Tab(chromium, host, cookie=cookie)
        check(ada)
        ada.resize(1366, 768)
        boxes = [each.bounding_box() for each in ada.find(".answer, .offered .card").all()[:5]]
        assert boxes and all(box["y"] + box["height"] <= 768 for box in boxes)


@pytest.mark.parametrize("cards", [3, 4])
def test_card_that_is_picked_up_keeps_its_room(cards, chromium):
    games = (core.new_game("cities", players=2, seed=seed) for seed in range(99))
    game, seat = next(
        (game, seat)
        for game in games
        for seat, _ in decisions(game, 1)
        if game.view(seat).decision.topic == "play" and len(game.view(seat).hand) == cards
    )
    cookie = saved_for_browser(game, seat)
    with web_host() as host:
        ada = Tab(chromium, host, cookie=cookie)
        ada.tap(ada.find(".at-hand .card"))
        ada.find(".card.held").first.wait_for()
        check(ada)
