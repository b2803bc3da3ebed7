"""When Events are played, who is asked, and the order in which they resolve."""

import pytest

from tests.core.undermined.table import (
    BOOST,
    DRILL,
    EASY,
    FOSSIL,
    GIFT,
    HEX,
    SNAKE,
    TNT,
    VETO,
    Table,
    blank,
    do,
    event,
    junk,
    on_roll,
    player,
    rock,
)

NUDGE = on_roll("Nudge", "after", do("modify", 2), only=["failing"])
JINX = on_roll("Jinx", "after", do("modify", -2), only=["succeeding"])
DUCK = event("Duck", do("shield"), moment="peril", aim="hit")
UNCLE = event("Uncle", ongoing={"income": 1})
JUDGE = event("Judge", do("clear"), aim="ongoing")
ONE_OF_EACH = [GIFT, BOOST, NUDGE, DUCK, VETO]


def test_there_is_no_limit_on_events_held_or_played():
    table = Table(player(hand=[GIFT] * 20)).pass_turns(2)
    assert len(table.held("hand")) == 21
    assert table.do(*["play Gift"] * 20).dollars[0] == 2 + 60


def test_rival_is_offered_each_event_at_its_own_moment_only():
    table = Table(
        player(hand=[GIFT]), player(hand=ONE_OF_EACH), rocks=[rock(4, reveals=1)], finds=[SNAKE]
    )
    assert table.moves(seat=1) == set()
    assert table.do("play Gift").moves("play", 1) == {"play Veto"}
    assert table.do("pass").mine(1, 2).moves("play", 1) == {"play Boost"}
    assert table.do("pass").moves("play", 1) == {"play Nudge"}
    assert table.do("play Nudge").moves("play", 1) == {"play Duck on 0"}


def test_miner_plays_before_roll_events_from_the_menu_after_picking():
    table = Table(player(hand=ONE_OF_EACH))
    assert table.moves("play") == {"play Gift"}
    assert table.do("pick Pick").moves("play") == {"play Gift", "play Boost"}
    assert table.roll(1, 2).moves() == {"pass", "play Nudge"}


@pytest.mark.parametrize(
    ("moves", "total"), [(["1: pass"], 7), (["1: play Hex", "0: play Boost"], 6)]
)
def test_miner_is_asked_before_the_roll_only_if_another_plays(moves, total):
    table = Table(player(hand=[BOOST]), player(hand=[HEX])).mine(3, 4).do(*moves)
    assert (table.total, table.active) == (total, 1)


def test_event_for_rivals_is_not_offered_to_the_miner():
    assert not Table(player(hand=[HEX])).do("pick Pick").moves("play")


def test_single_use_event_resolves_and_is_discarded():
    table = Table(player(hand=[GIFT])).do("play Gift").pass_turns()
    assert (table.dollars[0], table.held("hand"), table.pile("event_discards")) == (3, [], ["Gift"])


def test_ongoing_event_stays_until_an_effect_removes_it():
    table = Table(player(hand=[UNCLE]), player(hand=[JUDGE])).do("play Uncle").pass_turns(5)
    assert (table.dollars[0], table.held("ongoing"), table.pile("event_discards")) == (
        6,
        ["Uncle"],
        [],
    )
    table.do("play Judge on Uncle").pass_turns()
    assert (table.dollars[0], table.held("ongoing")) == (8, [])
    assert table.pile("event_discards") == ["Judge", "Uncle"]


def test_curse_ends_when_its_holder_rolls_doubles():
    curse = event("Curse", ongoing={"bonus": -1}, until_doubles=True)
    table = Table(player(ongoing=[curse, UNCLE])).mine(1, 2).mine(3, 3)
    assert table.held("ongoing") == ["Curse", "Uncle"]
    assert (table.mine(4, 4).total, table.held("ongoing")) == (7, ["Uncle"])


def test_ongoing_event_that_lowers_the_limit_forces_a_discard():
    hole = event("Hole", ongoing={"slots": -1}, aim="other")
    table = Table(player(hand=[hole]), player(items=junk(3))).do("play Hole on 1")
    assert len(table.do("1: discard Junk 0").items(1)) == 2


def test_only_those_who_can_react_are_asked_and_all_at_once():
    people = player(), player(hand=[HEX]), player(hand=[GIFT, JINX]), player(hand=[BOOST])
    assert Table(*people).mine(1, 2).waiting == [1, 3]


def test_table_does_not_pause_when_nobody_can_react():
    table = Table(player(hand=[GIFT]), player(hand=[GIFT, JUDGE]), rocks=[EASY], finds=[SNAKE])
    table.do("play Gift").mine(1, 2)
    assert (table.active, table.game.view(None).reacting) == (1, False)


def test_events_of_one_moment_resolve_in_seat_order_from_the_active_player():
    people = [
        player(hand=[on_roll(name, "after", do("modify", 1), only=["succeeding"])])
        for name in "ABC"
    ]
    table = Table(*people, rocks=[rock(5)]).pass_turns().mine(3, 4)
    table.do("0: play A", "2: play C", "1: play B")
    assert (table.pile("event_discards"), table.total) == (["B", "C", "A"], 10)


def test_reply_made_pointless_by_an_earlier_one_stays_in_the_hand():
    table = Table(player(), player(hand=[JINX]), player(hand=[JINX]), rocks=[rock(7)])
    table.mine(3, 4).do("2: play Jinx", "1: play Jinx")
    assert (table.total, table.held("hand", 2), table.mined) == (5, ["Jinx"], [])


def test_moment_comes_round_again_after_an_event():
    table = Table(player(hand=[NUDGE]), player(hand=[JINX]), rocks=[rock(7)])
    assert table.mine(3, 4).do("1: play Jinx", "0: play Nudge").mined == [7]


def test_second_roll_replaces_the_miners_dice_and_keeps_the_rest():
    table = Table(player(items=[DRILL], hand=[on_roll("Again", "after", do("reroll"))]))
    table.do("pick Drill", "ask", "help", "hire 1").roll(1, 2, 4, 5, 6).do("play Again")
    assert (table.total, table.items()) == (5 + 6 + 4 + 3, {"Drill": 1})


def test_event_after_the_roll_lengthens_a_blast():
    table = Table(
        player(items=[TNT], hand=[on_roll("More", "after", do("modify", 2))]),
        rocks=[rock(7), rock(8)],
    )
    assert table.mine(1, 2, using="TNT").do("play More").mined == [7, 8]


def test_answer_resolves_before_the_event_that_it_answers():
    fee = event("Fee", do("pay-you", 3), moment="answer", aim="author")
    table = Table(player(1, hand=[GIFT]), player(hand=[fee])).do("play Gift", "1: play Fee")
    assert table.dollars == [3, 1]


@pytest.mark.parametrize(("vetoes", "dollars"), [(1, 0), (2, 3), (3, 0)])
def test_answer_can_be_answered_in_its_turn(vetoes, dollars):
    table = Table(
        player(hand=[GIFT, *[VETO] * (vetoes // 2)]), player(hand=[VETO] * ((vetoes + 1) // 2))
    )
    table.do("play Gift", *["1: play Veto", "0: play Veto", "1: play Veto"][:vetoes])
    assert (table.dollars[0], table.waiting, len(table.pile("played"))) == (
        dollars,
        [0],
        vetoes + 1,
    )


def test_cancelled_ongoing_event_is_discarded():
    table = Table(player(hand=[UNCLE]), player(hand=[VETO])).do("play Uncle", "play Veto")
    assert (table.held("ongoing"), table.pass_turns().pile("event_discards")) == (
        [],
        ["Uncle", "Veto"],
    )


def test_second_answer_to_a_cancelled_event_stays_in_the_hand():
    table = Table(player(hand=[GIFT]), player(hand=[VETO]), player(hand=[VETO]))
    table.do("play Gift", "2: play Veto", "1: play Veto", "2: pass")
    assert (table.dollars[0], table.held("hand", 2), table.waiting) == (0, ["Veto"], [0])


@pytest.mark.parametrize(("aim", "asked"), [("other", [2]), ("others", [1, 2])])
def test_defence_is_offered_only_to_those_at_whom_the_event_is_aimed(aim, asked):
    alibi = player(5, hand=[VETO | {"only": ["aimed-at-you"]}])
    table = Table(player(hand=[event("Tax", do("pay", 1), aim=aim)]), alibi, alibi)
    assert table.do(max(table.moves("play"))).waiting == asked


def test_passing_until_ones_turn_lasts_exactly_that_long():
    table = Table(player(), player(), player(hand=[HEX, NUDGE])).mine(1, 2).do("2: mute")
    assert table.game.view(2).muted
    assert (table.mine(1, 2).active, table.game.view(2).muted) == (2, False)
    assert table.mine(1, 2).do("2: pass").mine(1, 2).moves("play", 2) == {"play Hex"}


def test_player_who_passes_until_their_turn_is_still_asked_for_help():
    table = Table(player(hand=[GIFT]), player(hand=[VETO])).do("play Gift", "1: mute")
    assert table.ask().waiting == [1]


@pytest.mark.parametrize(
    ("effect", "able"),
    [
        (do("discard", 1), player(hand=[blank()])),
        (do("lose-item"), player(items=[TNT])),
        (do("lose-treasure"), player(treasures=[FOSSIL])),
        (do("wear", 1), player(items=[DRILL])),
        (do("pay", 2), player(1)),
        (do("pay-you", 2), player(treasures=[FOSSIL])),
        (do("pay-half"), player(1)),
    ],
    ids=lambda value: value["do"] if isinstance(value, dict) else "",
)
def test_event_is_not_offered_against_those_on_whom_it_would_do_nothing(effect, able):
    hand = [event("One", effect, aim="other"), event("All", effect, aim="others")]
    assert Table(player(hand=hand), player(), able).moves("play") == {"play One on 2", "play All"}
    assert not Table(player(hand=hand), players=3).moves("play")


@pytest.mark.parametrize(
    "card",
    [
        JUDGE,
        event("Mend", do("repair", 1), aim="item"),
        event("Dig", do("bury")),
        event("Draw", do("draw", 1)),
    ],
    ids=lambda card: card["name"],
)
def test_event_with_nothing_to_work_on_is_not_offered(card):
    table = Table(
        player(items=[TNT, *junk(1)], hand=[card]), rocks=[EASY], bare=["rocks", "events"]
    )
    assert not table.moves("play")


def test_event_against_the_leader_needs_a_rival_with_most_points():
    tax, rich = event("Tax", do("pay", 1), aim="leader"), player(treasures=[FOSSIL])
    assert Table(player(hand=[tax]), player(5), rich, rich).moves("play") == {
        "play Tax on 2",
        "play Tax on 3",
    }
    assert not Table(player(treasures=[FOSSIL] * 2, hand=[tax]), rich).moves("play")
    assert not Table(player(hand=[tax]), player(5)).moves("play")
