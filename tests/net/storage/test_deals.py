"""The deal of the day, the codes of deals, and challenges at a table."""

import datetime
import json
import random
import zlib
from contextlib import suppress
from pathlib import Path

import pytest

import ai
from core import catalog
from core.packs.files import PackError
from net.host.table import Table, moves
from net.host.table.info import table_info
from net.host.table.results import rematch_seating
from net.host.table.seats import sit
from net.host.table.store import TableStore
from net.storage.content import challenges, deal_spelling, deals, installed_packs
from net.storage.paths import offline_folder
from net.storage.saves.saved_game import SavedGame
from tests.net.hosting import played

SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
# Each was written by the release at 05f6e76, with the set-up that it read from it.
RELEASE_CODES = json.loads((Path(__file__).parent / "release_codes.json").read_text())
WHALES = """game = "cities"
extend = true
[[era1]]
name = "Whale"
colour = "red"
instant = { gain = { kelp = 3 } }
[[challenge]]
name = "Whale Watch"
story = "Look."
bronze = { have = { city = 1 } }
silver = { points = 900 }
gold = { points = 999 }
"""


def install(text=WHALES):
    installed_packs.folder().mkdir(parents=True, exist_ok=True)
    (installed_packs.folder() / "whales.toml").write_text(text)
    return installed_packs.read("whales")


def start(setup):
    table = Table.open(setup, TableStore(offline_folder()))
    sit(table, "key", "Ada")
    return table


def finish(table):
    chance = random.Random(1)
    while seats := table.game.waiting():
        moves.play(
            table, seats[0], table.owed(seats[0]), chance.choice(table.game.choices(seats[0]))
        )
    table.close(for_good=False)
    return table_info(table)


def code_of(path, seat=0):
    saved = SavedGame(path)
    return deals.code(saved.seating, saved.latest, seat)


@pytest.mark.parametrize(
    ("game", "options"), [("cities", {"draft": True}), ("undermined", {"target": 15, "first": 3})]
)
def test_code_gives_a_friend_the_same_seat_of_the_same_deal(game, options):
    path = played(game, 3, ["Ada", "Bo"], ["tough"], seed=None, options=options)
    typed = f" {code_of(path, 1).lower().replace('-', ' ').replace('0', 'o')}\n"
    table = start(deals.setup_for(typed))
    table.close(for_good=False)
    assert table.game.dump() == SavedGame(path).at(0).dump()
    assert [seat.level for seat in table.seats] == ["normal", None, "tough"]
    assert table.seating.setup.to_beat == SavedGame(path).latest.scores()[1]


def test_every_level_fits_in_a_code():
    assert sorted(deals.LEVELS_IN_CODES) == sorted(ai.LEVELS)


def test_code_is_a_secret_until_the_end_and_short_offline():
    table = start(deals.of_the_day("cities", datetime.date(2026, 3, 1)))
    assert not table_info(table).seats[0].deal
    assert 0 < len(finish(table).seats[0].deal) <= 19


def test_deal_of_the_day_is_the_same_everywhere_and_so_is_its_code():
    """If this fails, old codes deal other games: raise `deals.VERSION`."""
    first, second = (deals.of_the_day("cities", datetime.date(2026, 3, day)) for day in (1, 2))
    assert (first.seed, first.seats) == (917253773, 1)
    assert second.seed != first.seed
    sizes = [[len(o.values) for o in catalog.game_info(g).options(4)] for g in catalog.GAMES]
    assert (deals.VERSION, sizes) == (1, [[2, 2, 2, 2], [3, 2, 5]])


def slips(code):
    """With one character wrong, added or dropped, or with two neighbours swapped."""
    text, found = code.replace("-", ""), set()
    for place in range(len(text) + 1):
        start, rest = text[:place], text[place:]
        found |= {start + typed + end for typed in SYMBOLS + "Uß?" for end in (rest, rest[1:])}
        found |= {start + rest[1:], start + rest[:2][::-1] + rest[2:]}
    return {slip for slip in found if slip.replace("?", "") != text}


def readable(codes):
    found = []
    for code in codes:
        with suppress(deal_spelling.NotACodeError):
            deal_spelling.read(code)
            found.append(code)
    return found


def release_spelling(number):
    whole = number * 1024 + zlib.crc32(f"deal {number}".encode()) % 1024
    return "".join(SYMBOLS[whole >> shift & 31] for shift in range(0, whole.bit_length(), 5))


def numbers(count):
    """Of every length that a deal's has. The lowest bits are the version and the game."""
    chance = random.Random(1)
    for _ in range(count):
        yield chance.getrandbits(chance.randint(28, 120)) << 6 | chance.choice([1, 17])


@pytest.mark.parametrize("game", catalog.GAMES)
def test_no_slip_in_a_code_opens_a_game(game):
    for typed in slips(code_of(played(game, turns=1, seed=2**64 - 59))):
        with pytest.raises(ValueError, match="not the code of a deal"):
            deals.setup_for(typed)


def test_every_number_is_read_back_and_none_with_a_slip():
    for number in (0, 1, *numbers(60)):
        code = deal_spelling.spell(number)
        assert deal_spelling.read(code) == number
        assert not readable(slips(code))


def test_slip_in_a_code_of_the_release_never_makes_one_of_today():
    for number in numbers(60):
        assert deal_spelling.read(release_spelling(number)) == number
        for slip in readable(slips(release_spelling(number))):  # its check lets a few through
            assert slip.replace("?", "").rstrip("0") == release_spelling(deal_spelling.read(slip))


@pytest.mark.parametrize("kept", RELEASE_CODES, ids=lambda kept: kept["code"])
def test_code_of_the_release_opens_the_same_game(kept):
    setup = deals.setup_for(kept["code"].lower())
    assert setup.model_dump(mode="json", include=set(kept["setup"])) == kept["setup"]
    assert (setup.challenge.name if setup.challenge else "") == setup.pack_name
    assert release_spelling(deal_spelling.read(kept["code"])) == kept["code"].replace("-", "")


@pytest.mark.parametrize("typed", ["", "1", "ÄÖÜÄ", "U" * 20, "7" * 100_000], ids=len)
def test_text_that_is_no_code_is_refused(typed):
    with pytest.raises(ValueError, match="not the code of a deal"):
        deals.setup_for(typed)


def test_code_from_another_version_says_so(monkeypatch):
    code = code_of(played(turns=1))
    monkeypatch.setattr(deals, "VERSION", deals.VERSION + 1)
    with pytest.raises(ValueError, match="another version of Undercities, which deals"):
        deals.setup_for(code)


def test_code_for_other_built_in_cards_says_so():
    with pytest.raises(ValueError, match="another version of Undercities, with other cards"):
        deals.setup_for(code_of(played(turns=1, pack=install().source)))


def test_code_for_a_pack_needs_that_pack():
    pack = install()
    code = code_of(played(turns=1, pack=pack.source, pack_name=pack.name))
    assert deals.setup_for(code).pack == pack.source
    install(WHALES.replace("kelp = 3", "kelp = 2"))
    with pytest.raises(ValueError, match="pack or a challenge that isn't installed"):
        deals.setup_for(code)


def test_packs_challenge_gives_a_medal_and_a_code_and_no_rematch():
    install()
    table = start(challenges.setup_for(challenges.find("whale  WATCH", challenges.on_offer())))
    assert table_info(table).challenge.goals[0].parts == [("1 connected city", True)]
    own = finish(table).seats[0]
    assert own.medal == "bronze"
    assert deals.setup_for(own.deal).challenge.name == "Whale Watch"
    assert SavedGame(table.path).seating.setup.challenge.name == "Whale Watch"
    assert rematch_seating(table.seating, table.game).setup.challenge is None
    table.seats[0].hinted = True
    assert not table_info(table).seats[0].medal


def test_challenge_against_an_unknown_level_is_refused():
    with pytest.raises(PackError, match="bots: 'hrad' is unknown: did you mean 'hard'"):
        install(WHALES + 'bots = ["hrad"]')
    assert len(challenges.on_offer()) == 18
