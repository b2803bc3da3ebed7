"""What happens to a player is told from their side, and stays until they move."""

import pytest

from tests.core.undermined.table import (
    EASY,
    GAS,
    VETO,
    Table,
    do,
    event,
    on_roll,
    peril,
    player,
    rock,
    treasure,
)  # fmt: skip
from tests.tui.present.presenting import seated, wait
from tests.tui.present.test_undermined import answer
from tui.parts.acts import Act
from tui.parts.effects import ClearNotices
from tui.parts.text import words
from tui.parts.things import Spot
from tui.present import recap


def after(table, play):
    """Seats everyone, and then lets the moves happen."""
    players = seated(table.game.copy())
    assert all(each.table for each in players)
    play(table)
    with players[0].host.table.changing(table.game):
        players[0].host.registry.changed.add(players[0].host.table)
    players[0].host.settle()
    return players


def offering():
    return Table(player(5), player(5)).do("propose 1", "0 pays 2", "1 owes help", "send")


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        (
            ["accept"],
            "Coral accepted your offer: you give $2, and get a promise of free help next time.",
        ),
        (["pass"], "Coral declined your offer of $2 for a promise of free help next time."),
        (["propose 0", "0 pays 3", "send"], "Coral countered your offer."),
    ],
)
def test_answer_to_an_offer_is_told_to_whoever_made_it(moves, told):
    ada, bo = after(offering(), lambda table: table.do(*moves))
    assert (ada.news, bo.news) == ([told], [])


def test_helper_is_told_that_they_were_hired():
    bo = after(Table(player(5)).ask("0 pays 2"), lambda table: table.do("hire 1"))[1]
    assert bo.news == ["Ada took your help, for $2."]


def test_offer_that_times_out_is_told_to_both():
    ada, bo = seated(offering().game)
    wait([ada, bo], 31)
    assert ada.news == ["Coral didn't answer your offer in time."]
    assert bo.news == ["You didn't answer the offer, so it was turned down."]


def test_counter_offer_is_not_lost_while_it_is_being_written():
    ada, bo = seated(offering().game)
    field = answer(bo, "Counter").form.fields[1]
    for dollars in "345":
        wait([ada, bo], 50)
        bo.do(field.act, dollars)
    bo.do("send")
    assert ada.news == ["Coral countered your offer."]


def test_form_that_is_left_open_still_times_out():
    ada, bo = seated(offering().game)
    answer(bo, "Counter")
    wait([ada, bo], 121)
    assert bo.table.form is None and ada.game.waiting() == [0]


@pytest.mark.parametrize(("move", "verb"), [("keep", "kept"), ("break", "broke")])
def test_promise_is_told_to_whom_it_was_made(move, verb):
    table = Table(player(5), rocks=[rock(2)]).deal(1, "0 shares 2")
    bo = after(table, lambda table: table.mine(3, 3).do(move))[1]
    assert bo.news[-1] == f"Ada {verb} a promise to you: $2 on success."


def test_bill_is_told_with_all_that_it_took_even_if_it_was_paid_in_steps():
    gems = [treasure(name, value=5) for name in ("Ruby", "Jade", "Onyx")]
    table = Table(player(treasures=gems), rocks=[EASY], finds=[GAS])
    ada = after(table, lambda table: table.mine(3, 3))[0]
    for _ in range(2):
        assert ada.news
        ada.choose(ada.table.first)
    assert ada.news == [
        "A peril hit you, Gas: Pay $10. It cost you Ruby (1 point) in place of dollars and "
        "Jade (1 point) in place of dollars."
    ]


def test_two_equal_losses_are_two_notices():
    thief = peril("Thief", do("lose-treasure"))
    finds = [treasure("Ruby"), thief, treasure("Ruby"), thief]
    ada = after(Table(rocks=[rock(2, reveals=4)], finds=finds), lambda table: table.mine(3, 3))[0]
    lost = "A peril hit you, Thief: Give up a treasure. It cost you Ruby (1 point)."
    assert ada.news == ["You found Ruby (1 point).", lost] * 2


@pytest.mark.parametrize(
    ("aim", "move", "told"),
    [
        ("others", "play Hat", "Ada played Hat: everyone else pays Ada $1. It cost you $1."),
        ("other", "play Hat on 1", "Ada played Hat on you: you pay Ada $1. It cost you $1."),
    ],
)
def test_event_is_told_from_the_side_of_whom_it_hits(aim, move, told):
    table = Table(player(hand=[event("Hat", do("pay-you", 1), aim=aim)]), player(3))
    ada, bo = after(table, lambda table: table.do(move))
    assert (ada.news, bo.news) == ([], [told])


def test_what_happened_to_ones_last_roll_is_not_taken_for_news_of_the_next():
    extra = on_roll("Hand", "before", do("extra-die", 1))
    table = Table(events=[extra]).pass_turns(2)
    ada = after(table, lambda table: table.mine(1, 2, 3).do("play Hand").pass_turns())[0]
    assert ada.news == ["Last turn: Coral played Hand on you: you roll 1 extra die."]


def test_event_that_is_cancelled_is_told_to_its_player():
    table = Table(player(hand=[event("Gift", do("gain", 3))]), player(hand=[VETO]))
    ada = after(table, lambda table: table.do("play Gift", "play Veto"))[0]
    assert ada.news == ["Coral cancelled your Gift, with Veto."]


def test_knock_is_told():
    ada, bo = seated(Table().game)
    bo.do("knock")
    assert ada.news == ["Coral asks to deal with you, on your turn."]


def test_news_stay_until_a_move_that_is_made_after_they_were_in_sight():
    ada, bo = after(offering(), lambda table: table.do("pass"))
    wait([ada, bo], 20)
    assert ada.press("1").news
    assert ada.news and not ada.press("a").news


def test_undo_takes_notices_away():
    ada = seated("mine-turn")[0]
    ada.choose(ada.table.first)
    ada.do("undo")
    assert ClearNotices() in ada.effects


def recapped(each):
    """Each step's title, text and description."""
    table = each.do("recap")
    while table.note is not None:
        yield table.note.title, " ".join(words(p.text) for p in table.note.paragraphs), table
        table = each.do(recap.ON)


def test_recap_has_every_line_of_the_others_turns():
    ada = seated("mine-turn")[0]
    steps, log = list(recapped(ada)), ada.table.log
    assert [title for title, *_ in steps][::4] == ["Coral's turn, 1 of 5", "Opal's turn, 5 of 5"]
    text = " ".join(text for _, text, _ in steps)
    own_turn = max(at for at, entry in enumerate(log.entries) if entry.seat is None)
    lines = [words(e.text) for e in log.entries[log.since : own_turn] if e.seat is not None]
    assert len(lines) > 25 and all(line in text for line in lines)
    assert [table.marked[0] for *_, table in steps] == [Spot("player", n) for n in range(1, 6)]


def test_recap_shows_each_rivals_board_with_the_pieces_of_that_turn_marked():
    ada = seated("middle")[0]
    tables = [table for *_, table in recapped(ada)]
    for table in tables:
        turn = ada.game.view(0).players[table.shown].last_turn
        assert table.boards[table.shown].floor.latest == set(turn.sites)
        assert {
            Spot("slot", turn.slot),
            *(Spot("site", s.split("/")[0]) for s in turn.sites),
        } <= set(table.marked)
    assert {table.shown for table in tables} == {1, 2, 3} and ada.table.shown == 0
    assert any(spot.kind == "site" for table in tables for spot in table.marked)
    assert ada.do(Act("recap", Spot("recap", 1))).shown == 1
