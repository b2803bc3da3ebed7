"""Seeded evenings on a fake clock, in which everything that can go wrong with people does.

They go idle, drop out, come back late and change machines, the owner tries to get at a hand, and
the host is killed, most often as the game ends. Set `UC_EVENINGS` to play more of them.
"""

import os

import pytest

from net.storage.saves import save_file
from tests.net.host.evening import NAMES, Evening

MOST_STEPS = 30_000
GAMES_AND_CLOCKS = [("cities", None), ("undermined", 20), ("undermined", None), ("cities", 20)]


@pytest.mark.parametrize("seed", range(int(os.environ.get("UC_EVENINGS", 2))))
def test_every_game_ends_with_no_move_or_result_lost_and_no_secret_shown(
    memory_host, record_property, seed
):
    game, clock = GAMES_AND_CLOCKS[seed % len(GAMES_AND_CLOCKS)]
    host = memory_host(game, seats=4, bots=["easy"], seed=seed, clock=clock)
    evening = Evening(host, seed)
    for _ in range(MOST_STEPS):
        if host.table.over:
            break
        evening.step()
    assert host.table.over
    scores = host.table.game.scores()
    evening.go_home()
    for kind, count in evening.happened.items():
        record_property(kind, count)

    [path] = host.registry.folder.rglob(f"*{evening.table}.ucsave")
    stored = iter(save_file.read_contents(path).moves)
    assert len(evening.acknowledged) > 20
    assert all(move in stored for move in evening.acknowledged)  # and in the same order
    assert {"idle", "drop", "kill", "move house", "spy", "kill at the end"} <= set(evening.happened)
    assert host.table.seating.stand_ins
    for person in evening.people:
        [result] = person.results
        assert (result["seat"], result["scores"]) == (NAMES.index(person.name), scores)
        assert person.saw_scores and person.collected
