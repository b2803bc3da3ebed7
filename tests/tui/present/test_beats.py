"""Moments for Events: the beat, holding the table, and the standing answer to calls for help."""

import pytest

from core.undermined.model.terms import HIGHEST_PRICE
from tests.core.undermined import table as made_up
from tests.core.undermined.table import BOOST, GIFT, HEX, VETO, Table, blank, do, on_roll, player
from tests.tui.present.presenting import Player, host_of, next_to_decide, seated, texts_in, wait
from tui.parts.effects import Animation
from tui.parts.text import words
from tui.present.games import presenter_for
from tui.storage import settings

SWING = on_roll("Swing", "after", do("modify", 2), only=["failing"])


def at_a_table(table):
    """Its dice always show 3 and 3."""
    table.game.bring_to_table()
    table.state.chance.faces = [3] * 20
    table.state.chance.copy = lambda: table.state.chance
    return table.game


def sitting(table, bots=(), also=(), **settings):
    """Ada's app, in the first seat."""
    host = host_of("undermined", table.game.players, bots, pace=0.6)
    host.workers.think = lambda *_, **__: Thinking()
    ada = Player(host, "Ada", also=also, **settings)
    with host.table.changing(at_a_table(table)):
        pass
    for client in ada.session.clients:
        client.send(client.joined)
    return ada


class Thinking:
    """A bot's job that never ends, so that the bot passes in each beat and otherwise waits."""

    done = running = staticmethod(lambda: False)


def moment(each):
    view = each.game.view(None)
    return view.moment and view.moment.kind


def lit(each):
    return [words(card.title) for card in each.table.events if card.lit]


def rolling(rivals_hand, **settings):
    table = Table(player(hand=[blank()]), player(hand=rivals_hand), events=[HEX]).do("pick Pick")
    ada, bo = seated(at_a_table(table), **settings)
    ada.press("r")
    return ada, bo


@pytest.mark.parametrize(("hand", "playable"), [([HEX], ["Hex"]), ([GIFT], [])])
def test_beat_goes_by_unasked_and_lights_up_what_can_be_played(hand, playable):
    ada, bo = rolling(hand)
    assert (lit(bo), bo.prompt, bo.table.first) == (playable, "Ada will roll at 0%.", None)
    assert not bo.session.needed() and bo.session.seconds_left is None and not bo.table.answers
    assert Animation("shake", seconds=1.5) in ada.effects
    wait([ada, bo], 1.25)
    assert moment(ada) == "before-roll"
    wait([ada, bo], 0.25)
    assert (moment(ada), ada.prompt) == ("after-roll", "You rolled 6 against 90.")
    wait([ada, bo], 1.5)
    assert bo.prompt.startswith("Your turn")


def test_event_is_played_in_the_beat_with_its_key():
    ada, bo = rolling([HEX])
    bo.press("f")
    assert ada.news == ["Coral played Hex on you: -3 to the roll."]


@pytest.mark.parametrize("hand", [[HEX], [GIFT]])
def test_anyone_can_hold_the_table_and_nobody_learns_who_or_why(hand):
    ada, bo = rolling(hand)
    assert bo.do("hold").prompt.step == "choosing"
    wait([ada, bo], 5)
    assert ada.prompt == "You will roll at 0%. Somebody holds the table…"
    bo.do("stop")
    assert moment(ada) == "after-roll"


def test_hold_that_is_asked_for_beforehand_waits_for_a_card_that_fits():
    ada, bo = seated(at_a_table(Table(player(), player(hand=[SWING]), events=[HEX])))
    assert "You will hold the table" in words(bo.do("hold").prompt.text)
    ada.press("1", "r")
    assert next_to_decide([ada, bo]) is bo
    assert (moment(bo), lit(bo), bo.session.unasked.holds_next) == ("after-roll", ["Swing"], False)


def test_setting_holds_every_beat_among_people_even_with_nothing_to_play():
    ada, bo = rolling([GIFT], always_hold=True)
    wait([ada, bo], 10)
    assert moment(ada) == "before-roll" and bo.session.needed()


def test_proposal_in_a_held_beat_is_sent_once_the_beat_is_over():
    table = Table(player(3), player(3, hand=[GIFT]), player(hand=[GIFT]), events=[HEX])
    players = ada, bo, _ = seated(at_a_table(table.do("pick Pick")))
    ada.press("r")
    bo.do("hold")
    bo.do(bo.press("o").form.fields[0].act, "$2")
    bo.do("send")
    assert next_to_decide(players) is ada
    assert ada.prompt == "Coral offers a deal." and ada.game.state.stack[-1].deal.dollars == -2


@pytest.mark.parametrize(("hardness", "asked"), [(8, True), (9, False)])
def test_alone_one_is_asked_only_where_a_card_would_serve_and_then_has_no_clock(hardness, asked):
    ada = sitting(Table(player(hand=[SWING]), rocks=[made_up.rock(hardness)]), ["easy"])
    ada.press("1", "r")
    assert lit(ada) == ["Swing"]
    wait([ada], 5)
    assert (moment(ada) == "after-roll", ada.session.seconds_left) == (asked, None)


def test_alone_a_rivals_roll_is_no_question_but_can_still_be_boosted():
    table = Table(player(hand=[BOOST])).pass_turns().do("pick Pick")
    table.game.bring_to_table()
    ada = sitting(table.roll(), ["easy"])
    assert lit(ada) == ["Boost"] and not ada.session.needed()
    ada.press("f")
    wait([ada], 1)
    assert ada.game.state.roll.bonus == 2


@pytest.mark.parametrize("hand", [[HEX], [GIFT]])
def test_shared_keyboard_shows_no_hand_in_a_beat_and_is_passed_on_only_for_a_hold(hand):
    table = Table(player(hand=[VETO]), player(), events=[*hand, blank("Secret"), HEX])
    ada = sitting(table.pass_turns(2).do("pick Pick"), also=["Bo"])
    session = ada.session
    assert "Veto" in " ".join(texts_in(ada.table))
    ada.press("r")
    assert not session.next_at_the_keyboard() and not session.covered
    shown = " ".join(texts_in([ada.table, ada.presenter.page("cards")]))
    assert not any(card.name in shown for seat in (0, 1) for card in ada.game.view(seat).hand)
    ada.do("hold")
    assert session.covered and session.name_of(session.client) == "Bo"
    assert presenter_for(session, ada.profile).table().prompt.step == "choosing"


def test_shared_keyboard_is_covered_again_before_a_hand_follows_a_beat():
    ada = sitting(Table(player(hand=[GIFT, HEX]), player(hand=[VETO])), also=["Bo"])
    assert not ada.press("f").events and not ada.session.covered
    wait([ada], 2)
    assert ada.session.covered and ada.session.name_of(ada.session.client) == "Ada"


def test_shared_keyboard_stays_put_when_nobody_holds():
    ada = sitting(Table(player(), player(hand=[HEX])).do("pick Pick"), also=["Bo"])
    ada.press("r")
    wait([ada], 4)
    assert ada.prompt == "It is Bo's move." and ada.game.turn == 2


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        ("never", "refused to help"),
        (0, "offered help for free"),
        (3, "offered help for $3"),
        (4, "refused to help"),
    ],
)
def test_standing_answer_is_given_unasked(answer, line):
    ada, bo = seated(Table(player(3)).do("pick Pick").game, help_answer=answer)
    ada.press("a")
    assert bo.table and not bo.session.needed()
    assert ada.game.log(0)[-1].text == line


def test_standing_answer_never_breaks_a_promise():
    table = Table(player(3)).deal(1, "1 owes help").do("pick Pick", "ask")
    assert (
        seated(table.game, help_answer="never")[1].prompt == "Ada asks for help: you promised it."
    )


def test_standing_answer_is_set_at_the_question_and_kept_for_later_games():
    bo = seated(Table(player(3)).do("pick Pick", "ask").game)[1]
    field = bo.do("standing_answer").form.fields[0]
    assert bo.do(field.act, "11").form.problem == "The highest price is $10."
    bo.do(field.act, "2")
    assert bo.do("keep").form is None and bo.game.log(0)[-1].text == "offered help for $2"
    assert settings.load()[0].help_answer == 2


def test_standing_prices_are_those_that_the_rules_allow():
    assert settings.HELP_ANSWERS[2:] == tuple(range(HIGHEST_PRICE + 1))
