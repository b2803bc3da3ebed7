"""The host's part in a beat, its guard against slips, and its patience with someone who writes."""

import pytest

from core import load_game
from net.storage.saves.saved_game import SavedGame
from tests.tui.driving import position


def roll(memory_host, people=("Ada", "Bo"), bots=(), **setup):
    seats = len(people) + len(bots)
    host = memory_host("undermined", seats=seats, bots=list(bots), options={"first": 1}, **setup)
    host.workers.choose = lambda game, seat, bot: game.choices(seat)[0]
    host.join(*people)
    host.move("Ada", "Mine with")
    host.move("Ada", "Roll")
    return host


def moment(host):
    return host.seen("Ada")["view"]["moment"]["kind"]


@pytest.mark.parametrize(
    ("people", "pace", "seconds"), [(2, 0, 1.5), (2, 2, 2), (2, 60, 3), (1, 0.6, 0.8), (1, 1, 1)]
)
def test_beat_follows_the_pace_within_limits(memory_host, people, pace, seconds):
    host = roll(memory_host, ("Ada", "Bo")[:people], ["easy"], pace=pace)
    assert host.seen("Ada")["beat"]["seconds"] == seconds


def test_bot_answers_at_the_end_of_the_beat(memory_host):
    host = roll(memory_host, ["Ada"], ["easy"], pace=0.6)
    host.wait(0.7)
    assert moment(host) == "before-roll"
    host.wait(0.2)
    assert moment(host) == "after-roll"


def test_person_who_is_away_keeps_nobody_waiting_in_a_beat(memory_host):
    host = roll(memory_host, pace=0.6)
    host.leave("Bo")
    host.wait(1.6)
    assert moment(host) == "after-roll"
    assert not any(line["stand_in"] for line in host.log("Ada"))


def test_game_from_before_the_beats_gets_them_with_its_next_turn_and_still_replays(memory_host):
    game = position("mine-turn")
    host = memory_host("undermined", seats=game.players, bots=["easy"] * 5, options={"first": 1})
    host.workers.choose = lambda game, seat, bot: game.choices(seat)[0]
    host.join("Ada")
    with host.table.changing(game):
        host.registry.changed.add(host.table)
    host.settle()
    while host.table.game.turn < game.turn + 3:
        assert host.table.game.state.at_table == (host.table.game.turn > game.turn)
        host.move("Ada")
        host.settle()
    assert len(list(SavedGame(host.table.path).moves())) == host.table.move_count() > 10
    assert load_game(host.table.game.dump()).state.at_table


def test_careful_move_is_played_only_if_it_can_be_undone(memory_host):
    host = memory_host("undermined", seats=2, options={"first": 1})
    host.join("Ada", "Bo")
    host.move("Ada", "Mine with", careful=True)
    update, before = host.seen("Ada"), host.table.game
    move = {"decision": update["decision"], "move": update["view"]["decision"]["usual"]}
    assert host.problem("Ada", type="move", careful=True, **move) == "final"
    assert host.table.game is before


@pytest.mark.parametrize(("clock", "left"), [(None, [120, 120]), (60, [60, 40]), (25, [5, None])])
def test_writing_renews_the_limit_out_of_turn_but_never_the_owners_clock(memory_host, clock, left):
    host, seen = memory_host("undermined", seats=2, options={"first": 1}, clock=clock), []
    host.join("Ada", "Bo")
    host.move("Ada", "Mine with")
    host.move("Ada", "Ask for help")
    for _ in range(2):
        host.wait(20)
        host.do("Bo", type="writing")
        seen.append(host.seen("Ada")["seconds_left"] if host.table.owed(1) == 0 else None)
    assert seen == left
