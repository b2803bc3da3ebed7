"""People's moves are judged during play, and the review takes those judgements from the save."""

import sqlite3
from concurrent.futures import Future
from contextlib import closing

import pytest

import core
from ai.coach.judgement import Judgement, can_be_judged
from ai.parallel.workers import Workers
from net.review import review
from net.storage.saves.saved_game import SavedGame
from net.storage.seating.setup import TableSetup
from tests.net.hosting import TIMEOUT
from tests.net.in_memory import MemoryHost

LOSS = 0.01


class Judges:
    """Each judgement waits until the test lets it finish."""

    def __init__(self):
        self.jobs = []

    def __call__(self, sample, seat, move, challenge):
        self.jobs.append((core.load_game(sample), move, Future()))
        return self.jobs[-1][-1]

    def finish(self):
        _, move, future = self.jobs[-1]
        if not future.done():
            future.set_result(Judgement(move=move, loss=LOSS))


@pytest.fixture
def host():
    host = MemoryHost(TableSetup(game="cities", seats=2, bots=["easy"], seed=4, pace=0))
    host.judges = host.workers.judge = Judges()
    host.join("Ada")
    host.settle()
    yield host
    host.close()


def lull(host, times=1):
    for _ in range(times):
        host.wait(2)
        host.judges.finish()
        host.wait(1)


def judged(host):
    """From a copy, since the host has the save open."""
    return SavedGame(host.table.path).judgements()


def test_move_is_judged_on_a_sample_after_a_lull_and_only_while_the_bots_leave_a_core(host):
    rival = host.table.game.state.players[1].hand
    host.move("Ada")
    host.wait(0.5)
    host.workers.idle = False
    host.wait(2)
    assert host.judges.jobs == []
    host.workers.idle = True
    lull(host)
    [(sample, move, _)] = host.judges.jobs
    assert sample.state.players[1].hand != rival
    [(number, judgement)] = judged(host).items()
    past = list(SavedGame(host.table.path).moves())[number]
    assert (past.seat, past.move, judgement.move) == (0, move, move)
    assert "judgement" not in str(host.transport.sent)


@pytest.mark.parametrize("finished_first", [True, False])
def test_judgement_of_a_move_that_is_undone_is_dropped(host, finished_first):
    host.move("Ada")
    lull(host) if finished_first else host.wait(2)
    host.do("Ada", type="undo", decision=host.seen("Ada")["decision"])
    lull(host)
    assert (len(host.judges.jobs), judged(host)) == (1, {})


def test_failed_judgement_holds_up_neither_the_game_nor_the_next(host):
    host.move("Ada")
    host.move("Ada")
    host.wait(2)
    host.judges.jobs[0][-1].set_exception(RuntimeError("no"))
    lull(host)
    assert (len(host.judges.jobs), len(judged(host))) == (2, 1)


def test_review_works_out_only_what_is_missing_or_damaged(host, monkeypatch):
    while not host.table.over:
        host.move("Ada")
        host.settle()
        lull(host, times=1)
    path, kept, late = host.table.path, judged(host), []
    host.table.close(for_good=False)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE judgements SET judgement = x'00' WHERE move = ?", (min(kept),))

    def judge(game, seat, move, challenge):
        late.append(move)
        return Judgement(move=move, loss=LOSS)

    monkeypatch.setattr("ai.coach.review.judge", judge)
    monkeypatch.setattr("ai.coach.course._OTHER_OUTCOMES", 1)
    *_, found = review(SavedGame(path), 0)
    own = [p for p in SavedGame(path).moves() if p.seat == 0 and can_be_judged(p.game, 0, p.move)]
    assert found.decisions == len(own) > 50
    assert late[0] == kept[min(kept)].move and len(late) <= 2  # and the last move of the game
    assert found.accuracy == pytest.approx(0.368, abs=0.001)


def test_worker_is_prepared_for_hints_once_and_that_is_no_hint_to_the_player(host):
    asked, advise = [], host.workers.advise
    host.restart()
    host.workers.advise = lambda *given: asked.append(given) or advise(*given)
    host.join("Ada")
    host.wait(4)
    assert len(asked) == 1 and not host.table.seats[0].hinted
    assert all(reply["type"] != "hints" for reply in host.transport.sent["Ada"])


def test_real_workers_judge_a_move_and_are_idle_meanwhile(monkeypatch):
    monkeypatch.undo()  # the fixture that keeps them from ever being idle
    game, workers = core.new_game("cities", 2, 1), Workers()
    move = game.choices(0)[0]
    try:
        job = workers.judge(game.sample(0, 0).dump(), 0, move, None)
        assert workers.idle and job.result(TIMEOUT).move == move
    finally:
        workers.close()
