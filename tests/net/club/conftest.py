from contextlib import closing
from random import Random

import pytest

from tests.net.club.in_memory import MemoryClub


@pytest.fixture
def club(monkeypatch):
    """With Ada, Bo and Cy as members, all in the hall. Its deals are the same in every run."""
    monkeypatch.setattr("secrets.randbits", Random(1).getrandbits)
    with closing(MemoryClub()) as club:
        club.enrol("Ada", "Bo", "Cy")
        yield club
