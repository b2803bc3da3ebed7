"""The samples that a haul's luck is measured against."""

from collections import Counter

import pytest

from ai.undermined import other_hauls
from core.chance import Chance
from tests.ai.undermined.scene import Scene


def test_sample_holds_the_same_cards_and_shows_the_same_hardness():
    state = Scene(hardness=10).state
    for sample in other_hauls.samples(state, Chance(1), 8):
        assert sorted(sample.finds) == sorted(state.finds)
        assert sorted(sample.rocks) == sorted(state.rocks)
        assert sample.hardness() == 10


@pytest.mark.parametrize("depth", [0, 1, 3])
def test_every_find_is_as_likely_as_any_other(depth):
    state, chance = Scene(hardness=10).state, Chance(1)
    state.finds = state.finds[:5]
    drawn = [other_hauls.samples(state, chance, 3)[0].finds[depth] for _ in range(1000)]
    assert Counter(drawn) == pytest.approx(dict.fromkeys(state.finds, 200), abs=45)


def test_samples_hold_their_share_of_treasures_to_within_one():
    state, chance = Scene(hardness=12).state, Chance(1)
    treasures = state.components.treasures
    expected = 8 * len(treasures) / len(state.finds)
    for _ in range(20):
        samples = other_hauls.samples(state, chance, 8)
        assert abs(sum(sample.finds[0] in treasures for sample in samples) - expected) < 1
