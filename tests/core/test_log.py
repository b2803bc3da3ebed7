"""Copies of a log share their past and nothing else."""

import pytest

from core.log import Log


@pytest.mark.parametrize("first", [0, 1])
def test_copies_part_ways_whichever_writes_first(first):
    original = Log(["a"])
    journals = [original, original.copy()]
    for which in (first, 1 - first, first, 1 - first):
        journals[which].append(which)
    assert [log.entries() for log in journals] == [["a", 0, 0], ["a", 1, 1]]


def test_copy_of_a_copy_that_fell_behind_sees_only_its_own_past():
    original = Log(["a"])
    behind = original.copy()
    original.append("b")
    assert behind.copy().entries() == ["a"]


def test_changing_the_listed_entries_does_not_change_the_journal():
    log = Log(["a"])
    log.entries().append("b")
    assert log.entries() == ["a"]
