"""Bots in real worker processes."""

from contextlib import closing

import ai
import core
from ai import processes, workers
from tests.net.hosting import until


def test_hard_alone_thinks_on_every_idle_core(monkeypatch):
    counts, real = [], workers.BotJob
    monkeypatch.setattr(processes, "cores", lambda: 2)
    monkeypatch.setattr(workers, "BotJob", lambda parts: counts.append(len(parts)) or real(parts))
    game = core.new_game("cities", seed=1)
    with closing(workers.Workers()) as pool:

        def think(level):
            return pool.think(ai.make_bot(level, 1, simulations=30), game.dump(), 0, spread=True)

        for thoughts in (["hard", "hard"], ["normal"], ["hard"]):
            for job in [think(level) for level in thoughts]:
                until(job.done)
                assert job.result()[0] in game.choices(0)
    assert counts == [2, 1, 1, 2]
