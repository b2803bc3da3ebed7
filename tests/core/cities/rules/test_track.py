"""The Federation track, and the end of a round."""

import pytest

from tests.core.cities.table import Table, gain, slot

BELOW, SPACE_4, SPACE_3, SPACE_2, SPACE_1 = range(5)


def advancing(steps, players=2, **position):
    return Table(players, slots=[slot("green", gain(steps=steps))] * 4, **position)


@pytest.mark.parametrize(
    ("start", "bonus"),
    [
        (BELOW, {}),
        (SPACE_4, {"credits": 1}),
        (SPACE_3, {"steelplast": 1}),
        (SPACE_2, {"points": 1}),
    ],
)
def test_entering_a_space_gives_its_bonus(start, bonus):
    table = advancing(1, track=start).play("green 1")
    assert (table.me.track, table.stock) == (start + 1, bonus)


def test_each_step_beyond_the_last_space_gives_a_point():
    table = advancing(3, track=SPACE_1).play("green 1")
    assert (table.me.track, table.stock) == (SPACE_1, {"points": 3})


def test_five_steps_from_space_four_give_every_bonus_on_the_way_and_two_points_more():
    table = advancing(5, track=SPACE_4).play("green 1")
    assert table.stock == {"credits": 1, "steelplast": 1, "points": 3}


def test_furthest_marker_plays_first_next_round():
    table = Table(3, track=SPACE_4).arrange(2, track=SPACE_2).arrange(1, track=SPACE_3).end_round()
    assert (table.state.order, table.active) == ((2, 1, 0), 2)


def test_marker_that_arrives_later_goes_on_top():
    table = advancing(2, players=3).play("green 1").play("green 2").play("green 3")
    assert table.end_round().state.order == (2, 1, 0)


def test_marker_that_steps_beyond_the_last_space_goes_on_top():
    table = advancing(1, track=SPACE_1).arrange(1, track=SPACE_1)
    assert table.copy().end_round().state.order == (1, 0)
    assert table.play("green 1").end_round().state.order == (0, 1)


def test_markers_below_the_track_keep_their_order():
    table = Table(4).arrange(3, track=SPACE_4).end_round().arrange(1, track=SPACE_4).end_round()
    assert table.state.order == (1, 3, 0, 2)


def test_markers_go_below_the_track_after_the_round():
    table = Table(track=SPACE_2).arrange(1, track=SPACE_1).end_round()
    assert [player.track for player in table.state.players] == [BELOW, BELOW]
    assert table.end_round().state.order == (1, 0)


def test_slots_open_again_after_the_round():
    table = Table().play("red 2").pass_turns(5).discard_blanks()
    assert (table.state.round, "red 2" in table.slots()) == (2, True)
