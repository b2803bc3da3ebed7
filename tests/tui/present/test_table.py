"""What every game's presenter does: stamps, questions, hints, names and the log."""

from concurrent.futures import Future

import pytest

from core.text import marks
from tests.core.undermined import table as made_up
from tests.tui.driving import LARGE, on_table, position, press, text
from tests.tui.present.presenting import Player, seated, texts_in, wait
from tui.parts.acts import SAY, Act, choosing
from tui.parts.effects import Leave, Open, Ring
from tui.parts.text import text_of, words
from tui.parts.things import Spot
from tui.storage import settings
from tui.storage.profile import Profile

BOTH = pytest.mark.parametrize("saved", ["middle", "mine-turn"])


@BOTH
def test_act_with_an_old_stamp_is_dropped_and_chat_makes_no_stamp_old(saved):
    ada, bo, *_ = seated(saved)
    before = ada.table
    bo.do(SAY, "Hurry up")
    assert ada.table.stamp == before.stamp and words(ada.table.chat[-1].text) == "Coral: Hurry up"
    after, game = ada.choose(before.first), ada.game
    assert after.stamp > before.stamp
    assert ada.presenter.act(before.stamp, choosing(after.first)) == []
    assert (ada.table.held, ada.game) == (after.held, game)


@BOTH
def test_act_that_is_not_on_offer_is_dropped(saved):
    ada, bo, *_ = seated(saved)
    before = ada.game.dump()
    acts = [Act("admit"), Act("again"), Act("accept"), Act("send"), Act("nonsense"), Act("choose")]
    acts += [Act("look", Spot("board", 9)), Act("page", Spot("page", "x")), choosing(Spot("x", 1))]
    for act in acts:
        assert ada.presenter.act(ada.table.stamp, act) == []
    assert bo.presenter.act(bo.table.stamp, choosing(ada.table.first)) == []
    assert ada.game.dump() == before


@BOTH
def test_command_about_a_spot_that_is_not_there_only_says_so(saved):
    ada = seated(saved)[0]
    for act in ada.table.game_commands + ada.table.commands:
        if act.verb != "stop":
            ada.do(Act(act.verb, Spot("card", "nonsense")))
    assert "First point at a move that you can make." in ada.told
    assert {Leave(), Open("help", "Here"), Open("chat")} <= set(ada.effects)


@BOTH
def test_end_of_the_turn_is_confirmed_if_the_settings_say_so(saved):
    ada = seated(saved, confirm_turn=True)[0]
    last = Spot("slot", "the open slot") if saved == "middle" else None
    last = last or ada.choose(ada.table.first).first
    if saved == "middle":
        ada.press("1")
    before = ada.game.dump()
    assert ada.choose(last).note.title == "This ends your turn"
    assert ada.do("dismiss").note is None and ada.game.dump() == before
    ada.choose(last)
    ada.do("accept")
    assert ada.game.dump() != before


@pytest.mark.parametrize("saved", ["opening", "mine-turn"])
def test_hint_lights_up_its_move_and_plays_it(saved):
    ada = seated(saved)[0]
    note = ada.do("hint").note
    table = ada.do(note.advice[1].act)
    move = ada.session.hints.hints[1].move
    assert table.note.title.startswith("Hint 2 of 3") and table.advised
    expected = ada.game.copy()
    expected.apply(0, move)
    assert ada.do("accept").note is None
    assert ada.game.dump() == expected.dump()


@pytest.mark.parametrize(("turns_to", "shown"), [(None, -1), (1, 1)])
def test_hint_firms_up_and_keeps_a_move_that_the_player_has_turned_to(turns_to, shown):
    ada, firm = seated("middle")[0], Future()
    workers, asked = ada.host.workers, ada.host.workers.advise
    workers.advise = lambda *given: firm if given[2] else asked(*given)
    note = ada.do("hint").note
    assert "still thinking" in note.title
    early = [*ada.session.hints.hints, *ada.session.hints.others]
    if turns_to:
        ada.do(note.advice[turns_to].act)
    stamp = ada.table.stamp
    firm.set_result(early[::-1])
    wait([ada], 0)
    assert "from what you know" in ada.table.note.title
    assert ada.presenter.outbox.note.advised == early[shown].move
    assert (ada.table.stamp == stamp) == bool(turns_to)  # a late tap plays no other move


def test_any_other_act_closes_a_note():
    ada = seated("middle")[0]
    assert ada.do("hint").note
    assert ada.press("1").note is None


def test_nudge_rings_only_whoever_is_waited_for():
    ada, bo, cy, _ = seated("middle")
    assert ada.table and cy.table
    bo.do("nudge")
    assert "Coral nudges you." in ada.told and Ring() in ada.effects
    assert "Coral nudges you." not in cy.told and Ring() not in cy.effects


def test_chat_that_is_too_long_is_refused_with_its_reason():
    ada = seated("middle")[0]
    ada.do(SAY, "x" * 9999)
    assert ada.told[-1].startswith("Not sent: ") and not ada.table.chat


def test_pace_is_remembered_in_the_players_own_folder(tmp_path):
    ada = seated("middle")[0]
    ada.profile = Profile(tmp_path / "guest")
    ada.do("slower")
    pace = ada.session.update.table.pace
    assert 0 < pace == settings.load(tmp_path / "guest")[0].pace
    assert not settings.path().exists()


def test_turn_begins_with_what_the_others_did():
    game = position("opening")
    while game.turn < 8 or game.waiting() != [0]:
        game.apply(game.waiting()[0], game.choices(game.waiting()[0])[0])
    ada, bo, _ = seated(game)
    bo.do(SAY, "Your turn")
    log, lines = ada.table.log, game.log(0)
    assert [summary.seat for summary in log.recap] in ([1, 2], [2, 1], [1], [2])
    assert lines[log.since].opens == log.recap[0].seat
    assert [entry.chat for entry in log.entries] == [False] * len(lines) + [True]


def test_log_goes_back_with_an_undo():
    ada = seated("mine-turn")[0]
    before = ada.table.log
    assert ada.choose(ada.table.first).log != before
    assert ada.do("undo").log == before


def test_onlooker_can_choose_nothing_and_is_told_of_no_hand():
    host = seated("mine-reaction")[0].host
    eve = Player(host, "Eve", watch=True)
    assert not eve.table.choosable and eve.prompt == "Watching. Coral rolled 11 against 12."
    shown = " ".join(
        texts_in([eve.table.events, eve.table.answers, eve.presenter.page("cards")[0]])
    )
    assert not any(card.name in shown for card in eve.game.view(0).hand)


def test_seats_in_a_games_text_get_their_names():
    said = f"{marks.possessive(0)} turn: {marks.seat(1)} pays {marks.seat(0)}, not {marks.seat(6)}"
    assert words(text_of(said, ("You", "\\1 [b]"))) == "your turn: \\1 [b] pays you, not player 7"


def game_with_odd_names():
    piano = made_up.item("Player 2 Piano", "treasure", points=2, price=1)
    hex_ = made_up.event("3 credits", made_up.do("pay", 1), aim="other")
    table = made_up.Table(
        made_up.player(dollars=9, hand=[hex_]), made_up.player(dollars=1), shop=[piano]
    )
    return table.do("play 3 credits on 1", "buy Player 2 Piano").game


def test_name_that_reads_like_a_seat_or_an_amount_stays_as_it_is():
    log = seated(game_with_odd_names(), ["Ada", "2 kelp"])[0].table.log
    lines = [entry.text for entry in log.entries]
    assert "bought Player 2 Piano for $1" in map(words, lines)
    assert "played 3 credits on 2 kelp" in map(words, lines)
    assert {each.ref for line in lines for each in line if each.kind == "amount"} == {"dollars"}


def test_screen_draws_such_a_name_as_it_is_too():
    async def script(pilot, game):
        await press(pilot, "l")
        assert "You bought Player 2 Piano for $1" in text(pilot.app)
        assert "You played 3 credits on 2 kelp" in text(pilot.app)

    on_table(game_with_odd_names(), script, LARGE, others=["2 kelp"])
