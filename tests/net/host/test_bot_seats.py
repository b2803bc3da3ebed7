"""The host's bots, with the clock and the workers in the test's hands."""

from concurrent.futures import Future

import pytest

import core
from net.host.bot_seats import BotSeats
from tests.net import hosting


class Inline:
    """Workers that think on the spot, and remember what they were given."""

    def __init__(self, broken=False):
        self.broken, self.samples, self.warm = broken, [], True

    def think(self, bot, sample, seat, spread):
        self.samples.append(core.load_game(sample))
        job = Future()
        if self.broken:
            job.set_exception(RuntimeError("out of order"))
        else:
            job.set_result((bot.choose(self.samples[-1], seat), bot))
        return job


def bots_only(pace=0):
    return hosting.table(bots=["random"] * 2, seed=1, pace=pace)


def test_bot_waits_out_the_pace_after_a_visible_move():
    seats = BotSeats(bots_only(pace=2), Inline())
    seats.note_move(now=0)
    assert seats.tick(now=10)
    seats.note_move(now=10)
    assert not seats.tick(now=11.9)
    assert seats.tick(now=12)


def test_bot_is_handed_a_sample():
    table, workers = bots_only(), Inline()
    own, other = table.game.view(0), table.game.view(1)
    BotSeats(table, workers).tick(now=0)
    assert workers.samples[0].view(0) == own
    assert workers.samples[0].view(1).hand != other.hand


def test_bot_that_keeps_failing_still_moves(caplog):
    table = bots_only()
    seats = BotSeats(table, Inline(broken=True))
    assert [seats.tick(now=0) for _ in range(6)].count(True) >= 1
    assert "out of order" in caplog.text


def test_seed_fixes_the_bots_too():
    def opening():
        table = bots_only()
        seats = BotSeats(table, Inline())
        while table.game.turn < 5:
            seats.tick(now=0)
        return table.game.dump()

    assert opening() == opening()


@pytest.mark.parametrize(("warm", "limit"), [(True, 30), (False, 120)])
def test_workers_are_replaced_when_a_bot_hangs_but_get_longer_to_start(warm, limit):
    class Hanging(Inline):
        def think(self, bot, sample, seat, spread):
            if self.broken:
                self.samples.append(Future())
                self.samples[-1].set_running_or_notify_cancel()
                return self.samples[-1]
            return super().think(bot, sample, seat, spread)

        def close(self):
            for job in self.samples:
                job.set_exception(RuntimeError("ended"))
            self.broken = False

    workers = Hanging(broken=True)
    workers.warm = warm
    seats = BotSeats(bots_only(), workers)
    assert not any(seats.tick(now) for now in (0, limit - 1))
    assert workers.broken
    assert any([seats.tick(now=limit + 1) for _ in range(5)])  # noqa: C419 - every call must run
