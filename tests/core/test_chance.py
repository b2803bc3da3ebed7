"""The generator gives the same numbers everywhere, so a seed names a game."""

from collections import Counter

from core.chance import Chance


def test_numbers_are_those_of_splitmix64():
    chance = Chance(0)
    expected = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [chance.bits() for _ in expected] == expected


def test_shuffle_and_bounded_numbers_are_pinned():
    chance = Chance(7)
    order = [1, 12, 8, 9, 14, 4, 10, 5, 3, 19, 15, 0, 2, 16, 6, 11, 13, 18, 17, 7]
    assert chance.shuffled(list(range(20))) == order
    assert [chance.below(6) for _ in range(8)] == [3, 4, 3, 4, 0, 5, 5, 1]


def test_state_is_all_that_is_needed_to_go_on():
    chance = Chance(7)
    chance.bits()
    assert Chance(chance.state).bits() == chance.bits()


def test_any_whole_number_is_a_seed():
    assert Chance(-1).bits() == Chance(2**64 - 1).bits() == Chance(2**65 - 1).bits()


def test_shuffle_leaves_its_input_alone():
    items = list(range(66))
    assert sorted(Chance(1).shuffled(items)) == items == list(range(66))
    assert Chance(1).shuffled([]) == []


def test_every_order_is_about_as_likely():
    chance = Chance(1)
    orders = Counter(tuple(chance.shuffled((1, 2, 3))) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
