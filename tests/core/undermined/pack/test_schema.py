"""Reading a content pack, and refusing a faulty one by name."""

import pytest

from core.undermined.pack.schema import PACKS
from tests.core.undermined.table import (
    EASY,
    FOSSIL,
    do,
    equipment,
    event,
    item,
    on_roll,
    pack_data,
    peril,
    rock,
    tool,
    treasure,
)

GAIN = do("gain", 1)


def test_each_copy_of_a_card_has_its_own_number():
    components = PACKS.from_data(
        pack_data(EASY, FOSSIL, item=[{"name": "Twin", "kind": "tool", "copies": 3}])
    )
    assert [components.names[card] for card in set(components.stock)] == ["Twin"] * 3


def test_pack_survives_being_written_into_a_save():
    twin = PACKS.from_source(PACKS.built_in().source)
    assert repr(twin) == repr(PACKS.built_in())


@pytest.mark.parametrize(
    ("card", "complaint"),
    [
        (tool("Odd", smell="dusty"), "smell"),
        (tool("Odd", flavour="dusty " * 21), "flavour"),
        (tool("Odd", price=-1), "price"),
        (tool("Odd", price="1"), "price"),
        (tool("Odd", uses=0), "uses"),
        (tool("Odd", dice=4), "dice"),
        (tool(""), "name"),
        (item("Odd", "hat"), "kind"),
        (tool("Odd", points=1), "Odd: a treasure item has points"),
        (item("Odd", "treasure"), "Odd: a treasure item has points"),
        (tool("Odd", traits={"bonus": 1}), "Odd: equipment has traits"),
        (equipment("Odd"), "Odd: equipment has traits"),
        (equipment("Odd", luck=1), "luck"),
        (equipment("Odd", bonus=1) | {"fee": 1}, "Odd: only a tool or an explosive"),
        (equipment("Odd", uses=2, slots=1), "Odd: .* number of uses"),
        (item("Odd", "explosive", uses=2), "Odd: .* number of uses"),
        (rock(0), "hardness"),
        (rock(5, reveals=6), "reveals"),
        (treasure("Odd", value=0), "value"),
        (peril("Odd"), "effects"),
        (peril("Odd", GAIN), "Odd: a peril can only"),
        (peril("Odd", do("pay", 1, you=True)), "Odd: a peril can only"),
        (peril("Odd", do("pay")), "Odd: 'pay' needs an amount"),
        (event("Odd"), "Odd: .* either effects or 'ongoing'"),
        (event("Odd", GAIN, ongoing={"bonus": 1}), "Odd: .* either effects or 'ongoing'"),
        (event("Odd", do("steal", 1)), "do"),
        (event("Odd", do("gain", -1)), "Odd: 'gain' needs an amount above 0"),
        (event("Odd", do("bury", 1)), "Odd: 'bury' takes no amount"),
        (on_roll("Odd", "before", do("modify")), "Odd: 'modify' needs an amount"),
        (event("Odd", ongoing={"bonus": 1}, aim="others"), "Odd: .* aimed at one player"),
        (event("Odd", ongoing={"protects": 1}), "Odd: only equipment protects"),
        (event("Odd", GAIN, until_doubles=True), "Odd: .* ends on doubles"),
        (on_roll("Odd", "before", do("reroll")), "Odd: 'reroll' makes no sense"),
        (on_roll("Odd", "after", do("bury")), "Odd: 'bury' makes no sense"),
        (event("Odd", GAIN, aim="hit"), "Odd: 'hit' makes no sense"),
        (event("Odd", GAIN, only=["failing"]), "Odd: 'failing' makes no sense"),
        (event("Odd", do("repair", 1)), "Odd: 'repair' needs aim = 'item'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faulty_card_is_refused(card, complaint):
    with pytest.raises(ValueError, match=complaint):
        PACKS.from_data(pack_data(EASY, FOSSIL, card))


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"starting": []}, "starting"),
        ({"starting": [{"name": "Odd", "kind": "tool", "uses": 1}]}, "Odd: the first starting"),
        ({"starting": [{"name": "Odd", "kind": "explosive"}]}, "Odd: the first starting"),
        ({"white": []}, "white"),
        ({"white": [{"hardness": 5, "dollars": 1}]}, "might never end"),
        ({"treasure": []}, "treasure"),
        ({"gold": [{"hardness": 5, "copies": 99}] * 41}, "at most 4000 cards"),
        ({"silver": []}, "silver"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_pack_that_cannot_be_played_is_refused(changes, complaint):
    with pytest.raises(ValueError, match=complaint):
        PACKS.from_data(pack_data(EASY, FOSSIL, **changes))
