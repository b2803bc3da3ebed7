"""A card's text is generated from its effect."""

import re

import pytest

from core.cities.pack.schema import PACKS
from core.cities.text.card_text import card_text, metropolis_text
from core.cities.text.effect_text import effect_text, short_text
from core.packs.loader import built_in_data
from core.text.marks import plain
from tests.core.cities.table import both, card, either, gain, pack_data

COMPONENTS = PACKS.built_in()
DATA = built_in_data("cities")


def text(**effect):
    components = PACKS.from_data(pack_data([card("Probe", cost=1, **effect)]))
    return plain(card_text(components.cards[-1])).lower()


@pytest.mark.parametrize(
    ("effect", "phrases"),
    [
        (gain(credits=1, kelp=2), ["1 credit ", "2 kelp"]),
        (gain(points=2, cards=1, steps=3), ["2 points", "1 card", "advance 3"]),
        (gain(points=4) | {"per": "farm", "every": 2, "most": 3}, ["4 points", "2 farms", "3"]),
        ({"pay": {"kelp": 1}, "get": {"points": 2}, "times": 3}, ["1 kelp", "2 points", "3"]),
        ({"build": "tunnel", "times": 2, "free": True}, ["2 tunnels", "free"]),
        ({"build": "city", "discount": {"steelplast": 1}}, ["city", "1 steelplast"]),
        ({"build": "plant", "expansion": True}, ["desal plant", "expansion"]),
        ({"build": "structure", "upgraded": True}, ["build", "upgrade", "structure"]),
        ({"upgrade": ["farm", "lab"], "price": {"credits": 2}}, ["farm", "lab", "2 credits"]),
        ({"pick": 2, "among": ["kelp", "science", "credits"]}, ["2", "credits", "kelp", "science"]),
        ({"borrow": "red", "taken": True}, ["red", "taken by a rival"]),
        (either(gain(kelp=1), gain(science=2)), ["1 kelp", " or ", "2 science"]),
        ({"have": {"city": 3}, "then": gain(kelp=1)}, ["3 connected cities", "1 kelp"]),
    ],
    ids=str,
)
def test_text_names_what_the_effect_does_in_order(effect, phrases):
    assert re.search(".*".join(map(re.escape, phrases)), text(instant=effect))


def test_nesting_shows_in_the_text():
    a, b, c = {"build": "farm"}, {"build": "lab"}, {"build": "tunnel"}
    shapes = [both(a, either(b, c)), either(both(a, b), c), both(a, b, c), either(a, b, c)]
    assert len({text(instant=shape) for shape in shapes}) == 4


def test_text_tells_an_instant_from_production_and_scoring():
    assert (
        len({text(**{kind: gain(points=2)}) for kind in ("instant", "production", "scoring")}) == 3
    )


def test_built_in_cards_of_a_kind_read_the_same_only_if_they_do_the_same():
    cards, effects = {facts.name: facts for facts in COMPONENTS.cards}, {}
    for spec in (spec for deck in ("era1", "era2", "era3", "special") for spec in DATA[deck]):
        facts = cards[spec["name"]]
        effect = spec[facts.kind]
        assert effects.setdefault((facts.kind, card_text(facts)), effect) == effect


def test_every_built_in_text_is_tidy():
    texts = [*map(card_text, COMPONENTS.cards), *map(metropolis_text, COMPONENTS.metropolises)]
    texts += [word(slot.effect) for slot in COMPONENTS.slots for word in (effect_text, short_text)]
    texts += [effect_text(contract.reward) for contract in COMPONENTS.contracts]
    slips = r"^$|^ | $|  |None|[_{}]|"
    slips += r"\b1 (credits|points|cards)|\b[2-9] (credit|point|card)\b|\ba [aeio]"
    assert [text for text in texts if re.search(slips, text)] == []
