"""A pack that extends the built-in content of a release still loads on today's."""

import tomllib
from pathlib import Path

import pytest

from core import catalog
from core.packs.loader import built_in_data
from core.packs.reader import read_pack
from core.packs.schema import MAX_CARDS

PACKS = Path(__file__).parent / "fixtures" / "1" / "data" / "packs"
DECKS = ("era1", "era2", "era3", "special")
KELP = 'colour = "red"\ninstant = { gain = { kelp = 1 } }'


def released(game):
    files = (PACKS / f"exported-{game}").glob("*.toml")
    return {k: v for file in files for k, v in tomllib.loads(file.read_text("utf-8")).items()}


def names(game, data):
    """Each entry that a pack can change or remove, with its section."""
    schema = catalog.game_info(game).schema()
    lists = {k: v for k, v in data.items() if isinstance(v, list) and isinstance(v[0], dict)}
    return {(key, name) for key, entries in lists.items() for name in schema.identify(key, entries)}


@pytest.fixture
def read(tmp_path):
    def read(*entries):
        text = "\n".join(['game = "cities"\nextend = true', *entries])
        (tmp_path / "old.toml").write_text(text, "utf-8")
        return catalog.game_info("cities").schema().model_validate_json(read_pack(tmp_path).source)

    return read


@pytest.mark.parametrize("game", catalog.GAMES)
def test_no_name_is_gone_and_each_new_one_gives_way(game):
    old, new = names(game, released(game)), names(game, built_in_data(game))
    assert old <= new
    assert {name for _, name in new - old} == catalog.game_info(game).schema().LATER_NAMES


def test_pack_may_have_used_a_later_name_for_its_own_card(read):
    pack = read(
        f'[[era1]]\nname = "stevedores"\n{KELP}',
        '[[era1]]\nchange = "Flotsam"\nname = "Double Track"',
    )
    cards = [card for card in pack.era1 if card.name.title() in ("Stevedores", "Double Track")]
    assert [(card.permanent, card.flavour) for card in cards] == [(None, "")] * 2


def test_pack_may_have_used_any_free_number_and_all_of_its_room(read):
    data = released("cities")
    taken = {number for deck in DECKS for card in data[deck] for number in card["numbers"]}
    tiles = sum(len(data[key]) for key in ("slot", "blue", "brown", "contract", "board"))
    room = MAX_CARDS - len(taken) - tiles - len(["assistant", "open_slot", "tunnels"])
    numbers = [number for number in range(1, 3000) if number not in taken][:room]
    pack = read(f'[[era2]]\nname = "Many"\nnumbers = {numbers}\n{KELP}')
    cards = pack.compile().cards
    assert len({card.number for card in cards}) == len(cards) > len(taken) + room


def test_pack_may_have_removed_a_slot_that_a_later_card_names(read):
    pack = read(*[f'[[slot]]\nremove = "red {place}"' for place in (3, 4, 5)])
    assert sum(slot.colour == "red" for slot in pack.slot) == 2


def test_no_built_in_card_can_close_a_loop_with_an_old_packs_cards_that_it_could_not_before():
    """A pack of format 1 can only wait for the occasions of its time, and so only cause those."""
    schema = catalog.game_info("cities").schema()
    sections = {
        key: value for key, value in released("cities").items() if key in schema.model_fields
    }

    def links(pack):
        found = set()
        for card in (card for deck in DECKS for card in getattr(pack, deck)):
            trigger = card.permanent
            if hasattr(trigger, "when") and not trigger.nth:
                caused = {each for node in trigger.then.nodes() for each in node.triggers()}
                found |= {(card.name, trigger.when, str(trigger.piece), each) for each in caused}
        return {link for link in found if link[1] in ("build", "upgrade", "advance")}

    assert links(schema.model_validate(built_in_data("cities"))) <= links(
        schema.model_validate(sections)
    )
