"""Awards go to whoever did something most often, and are spread over the table."""

import pytest

from core import catalog
from core.awards import AwardRule, awards
from core.cities.model.log import LogKind as CitiesKind
from core.undermined.model.log import LogKind as UnderminedKind
from core.views import LogLine

RULES = [AwardRule(kind.title(), kind, "did it {} times") for kind in "abcdef"]


def log(**seats_by_kind):
    return [
        LogLine(seat=seat, text="", kind=kind)
        for kind, seats in seats_by_kind.items()
        for seat in seats
    ]


def test_tie_or_a_single_deed_earns_nothing():
    assert awards(RULES, log(a=[0, 0, 1, 1], b=[1], c=[0, 1, 1])) == [("C", 1, "did it 2 times")]


def test_every_seat_that_can_gets_one_before_any_gets_a_second():
    given = awards(RULES, log(**dict.fromkeys("abcde", (0, 0)), f=[1, 1]))
    assert [award.title for award in given] == ["A", "F", "B", "C"]


@pytest.mark.parametrize(
    ("game", "kinds"), [("cities", CitiesKind), ("undermined", UnderminedKind)]
)
def test_awards_count_kinds_of_line_that_the_game_writes(game, kinds):
    assert {rule.kind for rule in catalog.game_info(game).awards} <= set(kinds)
