"""A seeded season on a fake clock. `UC_SEASONS=10` plays more of them."""

import os
from contextlib import closing
from random import Random

import pytest

from tests.net.club.in_memory import MemoryClub
from tests.net.club.season import GAMES, MISHAPS, Season


@pytest.mark.parametrize("seed", range(int(os.environ.get("UC_SEASONS", 1))))
def test_every_game_ends_and_counts_once_with_one_notice_a_wait_and_no_secret_shown(
    seed, monkeypatch
):
    with closing(MemoryClub()) as club:
        monkeypatch.setattr("secrets.randbits", Random(seed).getrandbits)
        season = Season(club, seed, monkeypatch)
        while not season.is_over:
            assert club.clock.now < 300 * 86_400
            season.step()
        club.service_is_up = True
        club.let_pass(days=4)

        assert all(season.happened[kind] for kind in (*MISHAPS, "failed notice")) and season.missed
        assert all(sent <= 1 for (title, _), sent in season.notices.items() if "bot" not in title)
        ends = [
            wait[:2] for title, wait in +season.notices if title in ("You won", "A game is over")
        ]
        assert len(ends) == len(set(ends)) == sum(len(names) for names, _ in GAMES)
        assert sorted(club.db.column("SELECT table_id FROM finished")) == sorted(season.tables)
        for person in season.people:
            games = sum(person.name in names for names, _ in GAMES)
            for table in ("ladder", "seasons"):
                assert (
                    club.db.value(f"SELECT sum(games) FROM {table} WHERE member = ?", person.key)
                    == games
                )
