"""What a page shows and takes, at a host in memory."""

import asyncio
import re
from collections import Counter
from random import Random

import pytest

from core import catalog
from core.cities.view.schema import TunnelView
from net.protocol import Ping
from tests.net.hosting import played
from tests.tui.driving import position
from tests.tui.present.presenting import host_of
from tests.tui.web.pages import Page, seated, wait
from tui.cities.html import floor
from tui.html import assets
from tui.present import games
from tui.session import repeats
from tui.terminal.widgets.pictures import PICTURES

MARKUP = '<i x="1">&amp;{{7*7}}'
KEYS_AND_COMMANDS = re.compile(
    r"\b[Pp]ress (any key|\W|[a-z]\b)|Enter\b|arrows|cursor|uc-\w+|--\w+"
    r"|(gold|contracts): |by (its |their )?number"
)


def test_tap_on_what_cant_be_chosen_says_why():
    assert "Not now" in seated("middle")[0].tap("G2", "slots").text("sheet-body")


def test_step_that_can_be_undone_takes_one_tap_and_the_end_of_a_turn_is_previewed_and_named():
    ada = seated("middle")[0]
    turn = ada.game.turn
    ada.tap("Staff Reunion").tap("Y1")
    assert "build a city" in ada.text("prompt")
    ada.tap("Undo").tap("Staff Reunion").tap("R2")
    assert ada.game.turn == turn and "10→12 steelplast" in ada.text("stock")
    [(accept, _, words, _)] = [each for each in ada.buttons("choices") if "data-main" in each[3]]
    assert "red 2" in words
    assert ada.send(accept).game.turn == turn + 1


def test_tap_on_a_thing_asks_first_where_the_host_could_not_undo_it():
    ada = seated("mine-turn")[0]
    before = ada.game.dump()
    ada.tap("Skip rock")
    assert "can't be undone" in ada.text("prompt") and "to the bottom" in ada.text("choices")
    assert ada.tap("Back").game.dump() == before
    assert ada.tap("Skip rock").send(("accept", "", "")).game.dump() != before


@pytest.mark.newcomer
def test_double_tap_gets_past_no_question_and_makes_no_second_step():
    ada = seated("mine-turn")[0]
    finger = {"by": "pointer", "x": 200, "y": 700}
    ada.tap("Steam Drill", time=1, **finger).tap("Ask for help", time=1.2, **finger)
    assert ada.session.needed()
    ada.tap("Roll", time=2, **finger)
    before = ada.game.dump()
    ada.tap("Roll", time=2.3, **finger)
    assert ada.game.dump() == before and repeats.REFUSAL in ada.text()
    assert ada.tap("Roll", time=3, **finger).game.dump() != before


def test_stale_tap_and_one_on_nothing_that_was_offered_do_nothing():
    ada, *others = seated("middle")
    stamp = ada.tap("Staff Reunion").frame.stamp
    ada.tap("Y1")
    before, site = ada.game.dump(), ("tap", "site", "A1")
    ada.send(site, stamp=stamp)
    for act in (("choose", "site", "A1"), ("branch", "", ""), ("menu", "quit", "Leave for good")):
        ada.send(act)
    others[0].send(site)
    assert ada.game.dump() == before and not ada.shell.question
    assert ada.send(site).game.dump() != before


def test_late_tap_on_a_menu_entry_that_has_changed_its_meaning_does_nothing():
    ada = seated("middle")[0].tap("Menu")
    pause = next(each[0] for each in ada.buttons() if each[2] == "Pause the game")
    ada.send(pause).tap("Menu").send(pause)
    assert ada.session.update.table.paused


def test_page_is_sent_only_the_parts_that_have_changed():
    ada, bo, *_ = seated("middle")
    bo.send(("say", "", ""), "Hello")
    assert set(ada.refresh().frame.parts) <= {"chat", "tabs", "talk", "page"} | {
        part for part in ada.parts if part.startswith("latest-")
    }
    assert "Coral: Hello" in ada.text("chat") and "1 unread" in ada.text("tabs")
    assert "unread" not in ada.tap("Chat").text("tabs")


def test_screen_reader_hears_the_others_moves_and_what_is_wanted_once_each():
    ada, *others = seated("middle")
    ada.tap("Staff Reunion").tap("R2").send(("accept", "", ""))
    following = next(page for page in others if page.refresh().session.needed())
    heard = Counter(following.spoken)
    assert any(line.startswith("Ada took red 2") for line in heard)
    assert heard[following.text("prompt").partition(" Recap")[0].removesuffix(" Hint")] == 1
    assert following.rings == 1 and following.frame.title.startswith("Your move")
    assert "C1: ordinary city, connected; upgraded farm" in following.text("board-0")


def test_guest_changes_their_name_and_the_table_is_told():
    ada, bo, *_ = seated("middle")
    ada.go("!settings").send(("rename", "", ""), "x" * 25)
    assert "1 to 24" in ada.text() and ada.stored_names == []
    ada.send(("rename", "", ""), " Coral ")
    assert ada.stored_names == ["Coral"] and ada.frame.place == ""
    assert "Ada is now called Coral 2" in bo.refresh().text("chat")
    assert ada.host.table.seats[0].name == "Coral 2"


def test_tap_takes_the_seat_back_from_a_bot_and_does_nothing_else():
    _, bo, *_ = seated("middle")
    assert "Take over" in bo.tap("Menu").tap("Let a bot play for me").text("prompt")
    assert not bo.tap("G1").session.stood_in and bo.frame.place == ""


def test_page_has_its_result_only_once_somebody_taps():
    host = host_of("cities", 1)
    ada = Page(host, "Ada", collects_results=True)
    play_to_the_end([ada], Random(1), adventurous=False)
    assert ada.session.client.uncollected
    assert not ada.tap("Table").session.client.uncollected


def play_to_the_end(pages, random, adventurous=True, check=lambda page: None):
    """By suggestions, and if `adventurous` also by any button that keeps the game going."""
    ways_out = re.compile(r"Leave|Remove|See the other|Pause|Let a bot|Your games|Take back")
    for _ in range(4000):
        if all('class="result' in page.refresh().html() for page in pages):
            return
        page = random.choice([each for each in pages if each.session.needed()] or pages)
        if page.session.update.table.over:
            wait(pages, 2)
            for each in (each for each in pages if 'class="result' not in each.html()):
                each.go("")
                each.tap("Results") if 'class="result' not in each.html() else None
            continue
        buttons = page.buttons()
        suggested = [b for mark in ("data-escape", "data-main", "data-first") for b in buttons
                     if mark in b[3] and (mark != "data-escape" or "Close" in b[3])]  # fmt: skip
        if adventurous and random.random() < 0.4:
            page.send(*random.choice([b for b in buttons if not ways_out.match(b[2])])[:2])
        elif suggested:
            page.send(*suggested[0][:2])
        else:
            wait(pages, 1)
        check(page)
    raise AssertionError(f"the game did not end: {pages[0].text()}")


@pytest.mark.newcomer
@pytest.mark.parametrize("game", catalog.GAMES)
def test_random_taps_finish_a_game_whose_pages_name_no_key_and_keep_text_as_text(game):
    options = {"boards": "advanced", "contracts": True, "draft": True} if game == "cities" else {}
    host = host_of(game, 3, ["random"], hints=True, seed=4, options=options)
    pages = [Page(host, MARKUP), Page(host, "Bo")]
    room = Page(host, "Room", room=True)
    pages[0].send(("say", "", ""), MARKUP)
    pages[1].tap("Lessons")
    drawings = set(re.findall(r'id="(i-[\w-]+)"', assets.icons()))

    def check(page):
        room.session.client.send(Ping())
        for each in (page, room.refresh()):
            html = each.html()
            assert "<i x" not in html and " style=" not in html
            assert set(re.findall(r'href="#(i-[\w-]+)"', html)) <= drawings
            ids = Counter(re.findall(r' id="([^"]+)"', html))
            assert max(ids.values()) == 1, ids.most_common(1)
        assert page.shell.place.sheet == "rules" or not KEYS_AND_COMMANDS.findall(page.text())
        assert room.session.update.view["hand"] == []

    play_to_the_end(pages, Random(2), check=check)
    assert MARKUP in pages[1].text() and "Game over" in room.refresh().text()


@pytest.mark.parametrize("game", catalog.GAMES)
def test_no_lesson_names_a_key_in_a_browser(game):
    for lesson in games.for_game(game).presenter.LESSONS:
        text = lesson.worded(in_browser=True)
        assert not KEYS_AND_COMMANDS.findall(text) and not re.search(
            r"\*[ -~]\*|\(.\)|[{|}]", text
        ), text


def test_every_motif_that_a_pack_can_get_has_a_drawing():
    assert [motif for motif in PICTURES if f'id="i-{motif}"' not in assets.icons()] == []


def test_tunnels_that_cross_on_a_packs_board_each_have_a_button():
    ada = seated("middle")[0]
    usual = ada.game.view(0).players[0].tunnels
    crossing = TunnelView(**usual[0].model_dump() | {"name": "B1-A2", "ends": ("B1", "A2")})
    places = {site.name: tube.button for site, tube in floor.tubes([*usual, crossing])}
    assert [name for name, place in places.items() if place is None] == ["A1-B2", "B1-A2"]
    assert len(set(places.values())) == len(places) - 1


def test_room_follows_the_people_from_an_empty_host_to_their_game():
    host = host_of("cities", 2, ["random"])
    room = Page(host, "Room", room=True)
    wait([room], 2)
    assert "Scan the code" in room.text() and "<svg" in room.html().partition('class="qr"')[2]
    ada = Page(host, "Ada")
    wait([room, ada], 1)
    assert "Ada to move" in room.text()
    assert not any(card.name in room.text() for card in host.table.game.view(0).hand)


def test_guest_opens_a_table_from_the_hall_and_another_sits_down():
    host = host_of("cities", 3)
    ada, bo = Page(host, "Ada"), Page(host, "Bo")
    ada.tap("See the other tables").tap("Open a new table").tap("Undermined", "sheet-body")
    ada.send(("set", "field", "seats"), "2").tap("Open the table")
    bo.tap("See the other tables").tap("Sit at Undermined")
    assert "Shop" in ada.refresh().text() and "Shop" in bo.text()


def test_guest_sees_only_their_own_finished_games_and_can_replay_them():
    own, foreign = played("undermined"), played("undermined", people=("Cy", "Di"))
    running = played("undermined", turns=3)

    async def script():
        ada = Page(host_of("cities", 2), "Ada")
        await ada.go("games").finish_work()
        assert ada.text().count("Replay") == 1 and "Bo" in ada.text() and "Cy" not in ada.text()
        await ada.tap("Replay").finish_work()
        assert "Replay: the end" in ada.tap("End").text() and "Play on" not in ada.text()
        assert ada.tap("Leave").frame.place == f"review/{own.stem.partition('-')[2]}/0"
        ada.go("")
        for save in (foreign, running):
            table = save.stem.partition("-")[2]
            for place in (
                f"replay/{table}/0/0",
                f"review/{table}/0",
                f"retry/{table}/0/1",
                f"lines/{table}/0/1",
            ):
                assert "no such finished game" in (await ada.go(place).finish_work()).text()
        assert "no such page" in (await ada.go("../x/y/²").finish_work()).text()

    asyncio.run(script())


@pytest.mark.parametrize("sheet", ["report", "about", "page/x", "rules/x", "setup", "<b>"])
def test_address_of_a_sheet_that_there_is_not_leads_to_the_table(sheet):
    assert seated("middle")[0].go(f"!{sheet}").frame.place == ""


def test_closing_the_form_of_a_deal_leads_back_to_the_turn():
    page = seated("mine-turn")[0]
    turn = page.text("prompt")
    assert "You give" in page.tap("Offer a deal").tap("Coral", "choices").text()
    assert page.send(("cancel", "", "")).text("prompt") == turn


@pytest.mark.parametrize("saved", ["middle", "mine-turn"])
def test_list_of_all_cards_is_not_the_page_of_ones_own(saved):
    assert "All cards" in seated(saved)[0].tap("Menu").tap("Browse all cards").text()


def test_only_the_latest_news_lie_over_the_prompt_and_a_sheet_has_the_rest():
    ada = seated("mine-turn")[0]
    presenter = ada.guest.screen.presenter
    for number in range(5):
        presenter.news.add(f"News {number}.")
    presenter.follow()
    assert re.findall(r"News \d", ada.go("").text("talk")) == ["News 3", "News 4"]
    assert ada.tap("3 earlier").text("sheet-body").count("News") == 5


def test_player_who_has_asked_to_deal_can_see_it_and_the_miner_is_led_to_them():
    miner, *_, asker = seated("mine-turn")
    assert "Stop asking" in asker.tap("Ask to deal").text("prompt")
    buttons = miner.tap("Offer a deal").buttons("choices")
    assert [words for *_, words, tag in buttons if "data-first" in tag] == ["Opal Offer a deal"]


def test_part_of_a_slot_that_cant_be_paid_for_is_named():
    game = position("middle")
    stock = game.state.player().stock
    stock[:] = [1, 0, 1, *[0] * (len(stock) - 3)]
    ada = seated(game)[0].tap("Master Builder", "hand").tap("Y1", "slots")
    assert "an ordinary city needs 1 more kelp" in ada.text("choices")


def test_rematch_is_announced_to_whoever_is_elsewhere():
    async def script():
        ada, bo, *_ = seated("mine-end")
        await bo.go("games").finish_work()
        ada.tap("Play again")
        assert "A rematch is open" in bo.refresh().text()

    asyncio.run(script())
