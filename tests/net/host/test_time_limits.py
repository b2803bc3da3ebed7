"""Every wait has a way out: limits, stand-ins, pauses, nudges and an owner who isn't there."""

import pytest

import core
from tests.tui.driving import position


@pytest.fixture
def mine(memory_host):
    """Ada mines first, against Bo and Cy."""

    def mine(**setup):
        host = memory_host("undermined", seats=3, options={"first": 1}, **setup)
        host.join("Ada", "Bo", "Cy")
        return host

    return mine


def ask_for_help(host):
    host.move("Ada", "Mine with")
    host.move("Ada", "Ask for help")


def seat_of(host, name):
    return next(seat for seat in host.seen("Ada")["table"]["seats"] if seat["name"] == name)


def stand_in_lines(host, reader="Ada"):
    return [(line["seat"], line["text"]) for line in host.log(reader) if line["stand_in"]]


def test_call_for_help_passes_by_itself_after_thirty_seconds(mine):
    host = mine()
    ask_for_help(host)
    assert [host.seen(name)["seconds_left"] for name in ("Ada", "Bo")] == [30, 30]
    host.wait(29)
    host.move("Bo", "Help for free")
    assert host.table.game.waiting() == [2]
    host.wait(1.5)
    assert host.table.game.waiting() == [0]
    assert stand_in_lines(host) == [(2, "refused to help")]
    assert (seat_of(host, "Cy")["bot"], host.seen("Ada")["seconds_left"]) == (None, None)


def test_countdown_sends_no_updates(mine):
    host = mine()
    ask_for_help(host)
    serial = host.seen("Bo")["serial"]
    host.wait(20)
    assert host.seen("Bo")["serial"] == serial


def test_own_turn_has_no_limit_without_a_clock(mine):
    host = mine()
    host.wait(600)
    assert host.seen("Ada")["decision"] == 0


def test_clock_of_zero_turns_every_limit_off(mine):
    host = mine(clock=0)
    ask_for_help(host)
    host.wait(600)
    assert (host.table.game.waiting(), host.seen("Bo")["seconds_left"]) == ([1, 2], None)


def test_question_has_no_limit_while_no_other_person_waits(memory_host):
    host = memory_host("undermined", seats=2, bots=["easy"], options={"first": 2})
    host.join("Ada")
    game = core.new_game("undermined", 2, seed=7, first=2)
    for title in ("Mine with", "Ask for help"):
        game.apply(1, next(m for m in game.choices(1) if game.describe(1, m).startswith(title)))
    with host.table.changing(game):
        pass
    host.wait(120)
    assert host.table.game.waiting() == [0]


def test_answer_to_a_withdrawn_question_is_stale(mine):
    host = mine()
    ask_for_help(host)
    late = host.seen("Bo")
    stop = host.seen("Ada")["view"]["interruption"]["choice"]["move"]
    host.do("Ada", type="interrupt", move=stop)
    assert host.problem("Bo", type="move", decision=late["decision"], move=0) == "stale"
    assert host.problem("Ada", type="interrupt", move=stop) == "stale"
    assert (host.seen("Bo")["decision"], host.table.game.waiting()) == (None, [0])


def secret_moment(memory_host, asked, clock):
    """What the onlooker and the seats that aren't asked are sent, until the moment times out."""
    game = position("mine-reaction")
    names = [f"Seat {seat}" for seat in range(game.players)]
    frame = game.state.stack.pop()
    game.state.players[asked].hand = game.state.players[0].hand
    game.state.stack.append(frame.asking((asked,)))
    host = memory_host("undermined", seats=game.players, clock=clock)
    host.join(*names)
    with host.table.changing(game):
        pass
    host.join("Eve", watch=True)
    host.do(names[0], type="chat", text="Well?")
    shown = [host.seen(name)["seconds_left"] for name in (*names, "Eve")]
    waited = 0
    while host.table.game is game:
        host.wait(1)
        waited += 1
    return shown, waited, host.seen("Eve")["table"]["seats"], stand_in_lines(host, "Eve")


@pytest.mark.parametrize(("clock", "limit"), [(None, 30), (10, 10), (120, 30)])
def test_deadline_of_a_secret_moment_does_not_show_who_was_asked(memory_host, clock, limit):
    shown, waited, seats, marked = secret_moment(memory_host, 0, clock)
    assert (set(shown), waited, marked) == ({limit}, limit, [])
    assert secret_moment(memory_host, 2, clock) == (shown, waited, seats, marked)


def test_bot_moves_at_a_time_out_and_plays_on_after_two_until_a_key(memory_host):
    host = memory_host(clock=20)
    host.join("Ada", "Bo")
    for _ in range(3):
        host.move("Ada")
    host.wait(21)
    assert (host.table.seats[1].decision, seat_of(host, "Bo")["bot"]) == (1, None)
    host.wait(22)
    assert (host.table.seats[1].decision >= 3, seat_of(host, "Bo")["bot"]) == (True, "normal")
    assert stand_in_lines(host)[:3] == [(1, "discarded a card")] * 3
    assert [text for _, text in stand_in_lines(host, "Bo")[:3]] == [
        line["text"] for line in host.log("Bo") if line["seat"] == 1 and line["kind"] == "discard"
    ][:3]
    host.do("Bo", type="present")
    assert (seat_of(host, "Bo")["bot"], seat_of(host, "Bo")["timeouts"]) == (None, 0)


@pytest.mark.parametrize(("automatic", "bot"), [(False, None), (True, "normal")])
def test_only_a_persons_own_move_breaks_a_row_of_time_outs(memory_host, automatic, bot):
    host = memory_host(clock=20)
    host.join("Ada", "Bo")
    host.wait(21)
    host.move("Bo", automatic=automatic)
    host.wait(21)
    assert seat_of(host, "Bo")["bot"] == bot


def test_new_clock_starts_in_full_and_is_part_of_a_set_up(mine, memory_host):
    host = mine()
    host.wait(80)
    host.do("Ada", type="clock", seconds=60)
    assert (host.seen("Ada")["seconds_left"], host.seen("Bo")["table"]["clock"]) == (60, 60)
    lobby = memory_host(seats=3, clock=45)
    lobby.join("Ada")
    lobby.do("Ada", type="configure", game="cities", seats=4, clock=30)
    assert lobby.seen("Ada")["table"]["clock"] == 30
    lobby.do("Ada", type="configure", game="cities", seats=4)
    assert lobby.seen("Ada")["table"]["clock"] is None


def test_pause_stops_clocks_bots_and_moves_and_outlasts_the_host(mine):
    host = mine(clock=60)
    host.wait(20)
    host.do("Ada", type="pause")
    host.wait(600)
    move = host.table.game.choices(0)[0]
    assert host.problem("Ada", type="move", decision=0, move=move) == "out-of-turn"
    host.do("Bo", type="unpause")
    assert host.seen("Ada")["seconds_left"] == 40
    host.do("Ada", type="hand-over", seat=1)
    host.do("Ada", type="pause")
    host.restart()
    host.join("Ada", "Bo", "Cy")
    host.wait(600)
    assert (host.seen("Ada")["table"]["paused"], host.seen("Ada")["decision"]) == (True, 0)


def test_clock_stands_while_the_host_is_down_or_suspended(mine):
    host = mine(clock=60)
    host.restart(down_for=3600)
    host.join("Ada", "Bo", "Cy")
    host.wait(50)
    host.clock.now += 7
    host.wait(8)
    assert host.seen("Ada")["decision"] == 0


def test_game_does_not_play_itself_while_everyone_is_gone(mine):
    host = mine(clock=5)
    host.wait(120)
    for name in ("Ada", "Bo", "Cy"):
        host.leave(name)
    before = host.table.game
    host.wait(3600)
    assert host.table.game is before and not host.table.over


def test_first_one_back_after_a_break_waits_for_the_rest_with_the_clocks_stopped(mine):
    host = mine(clock=30)
    for name in ("Ada", "Bo", "Cy"):
        host.leave(name)
    host.wait(700)
    host.join("Bo")
    host.wait(300)
    assert host.table.seats[0].decision == 0
    host.join("Ada", "Cy")
    host.wait(32)
    assert host.table.seats[0].decision == 1


def test_owner_who_leaves_the_keyboard_is_passed_over_until_a_key(mine):
    host = mine()
    host.wait(92)
    assert (host.seen("Bo")["table"]["owner"], seat_of(host, "Ada")["idle"]) == (1, True)
    host.do("Bo", type="hand-over", seat=0)
    host.wait(4)
    assert host.table.seats[0].decision > 0
    host.do("Ada", type="present")
    assert (host.seen("Bo")["table"]["owner"], seat_of(host, "Ada")["bot"]) == (0, None)


def test_anyone_nudges_now_and_then_or_says_back_soon(mine):
    host = mine()
    host.join("Eve", watch=True)
    host.do("Eve", type="nudge")
    assert host.problem("Eve", type="nudge") == host.problem("Ada", type="nudge") == "not-allowed"
    host.do("Bo", type="back-soon")
    said = [(line["name"], line["text"], line["kind"]) for line in host.seen("Ada")["chat"]]
    assert said == [("Eve", "nudges Ada", "nudge"), ("Bo", "will be back soon", "back-soon")]
    assert seat_of(host, "Bo")["back_soon"]
    host.do("Bo", type="chat", text="Here again")
    assert not seat_of(host, "Bo")["back_soon"]
