"""What users stored with a release opens whole. The fixtures were written by that release."""

import json
import pickle
import random
import shutil
from pathlib import Path

import pytest

import core
from core import catalog
from core.packs.challenges import MEDALS
from net.host.registry import TableRegistry
from net.host.table import moves
from net.storage.content import deals, installed_packs
from net.storage.paths import private_dir
from net.storage.saves import reviews
from net.storage.saves.saved_game import SavedGame
from net.storage.seating.setup import TableSetup
from net.transport import keys
from net.transport.address import Address
from tui.session.live import LiveSession
from tui.storage import app_state, settings
from tui.storage.history import History
from tui.storage.saved_games import offline_saves
from tui.web import browsers

RELEASES = sorted((Path(__file__).parent / "fixtures").iterdir())
LATER_DUMPS = sorted((Path(__file__).parent / "dumps").iterdir())  # named GAME-FORMAT.json


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release, data_dir):
    """Fills the data folder, and returns what the release itself read from those files."""
    shutil.copytree(release / "data", data_dir)
    return json.loads((release / "contents.json").read_text("utf-8"))


def summary(game):
    return {
        "turn": game.turn,
        "scores": game.scores(),
        "waiting": game.waiting(),
        "log lines": [len(game.log(seat)) for seat in (None, *range(game.players))],
        "hands": [[card.name for card in game.view(seat).hand] for seat in range(game.players)],
    }


def holds(whole, part):
    """Whether one JSON value has all that another has."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("name", catalog.GAMES)
def test_pickled_game_opens_with_the_same_moves_and_plays_to_the_end(name, release, expected):
    game = pickle.loads((release / f"{name}.pickle").read_bytes())
    assert summary(game) == expected["pickles"][name]["game"]
    assert list(game.choices(game.waiting()[0])) == expected["pickles"][name]["moves"]
    chance = random.Random(1)
    while seats := game.waiting():
        game.apply(seats[0], chance.choice(game.choices(seats[0])))
    assert core.load_game(game.dump()).winners() == game.winners() != []


@pytest.mark.parametrize("file", LATER_DUMPS, ids=lambda file: file.stem)
def test_dump_of_a_later_format_opens_whole_and_plays_to_the_end(file):
    stored, game = json.loads(file.read_text("utf-8")), core.load_game(file.read_text("utf-8"))
    assert file.stem == f"{game.name}-{stored['format']}"
    assert holds(json.loads(game.dump())["state"], stored["state"])
    chance = random.Random(1)
    while seats := game.waiting():
        game.apply(seats[0], chance.choice(game.choices(seats[0])))
    assert game.winners()


@pytest.mark.parametrize("name", catalog.GAMES)
def test_current_format_of_dumps_has_a_fixture(name):
    version = json.loads(core.new_game(name).dump())["format"]
    assert version == 1 or f"{name}-{version}" in [file.stem for file in LATER_DUMPS]


def test_every_turn_of_every_save_opens(expected, data_dir):
    for name, contents in expected["saves"].items():
        saved = SavedGame(data_dir / name)
        assert [summary(saved.at(step)) for step in range(saved.steps)] == contents["steps"]
        assert holds(saved.seating.model_dump(mode="json"), contents["seating"])


def test_hosted_games_resume_and_the_stored_keys_still_own_their_seats(expected):
    registry = TableRegistry(TableSetup(game="cities", seats=2), private_dir("saves", "hosted"))
    registry.resume_all()
    identity, lock = keys.claim_identity("Ada")
    lock.release()
    assert [table.seating.seat_of(identity.public) for table in registry.tables.values()] == [0, 0]
    for table in registry.tables.values():
        seat = table.game.waiting()[0]
        assert moves.play(table, seat, table.owed(seat), table.game.choices(seat)[0])
        table.close(for_good=False)


def test_host_keeps_its_key_and_code_and_is_still_known(expected):
    host, address = keys.host_identity(), Address.parse(expected["host"]["address"])
    assert (host.public, host.code) == (expected["host"]["key"], expected["host"]["code"])
    assert (keys.has_changed(address, host.public), keys.has_changed(address, "?")) == (False, True)


def test_offline_game_is_offered_and_goes_on(expected):
    [path] = [path for path in offline_saves() if not SavedGame(path).over]
    session = LiveSession.resume(path)
    try:
        assert session.names()[0] == "You"
        assert session.update.decision is not None
    finally:
        session.close()


def test_installed_packs_read_the_same(expected):
    for name, contents in expected["packs"].items():
        pack = installed_packs.read(name)
        groups = catalog.game_info(pack.game).card_groups(pack.source)
        cards = {card.name for group in groups for card in group.cards}
        assert (pack.game, pack.name) == (contents["game"], contents["name"])
        assert cards >= set(contents["cards"])


def test_settings_history_and_memory_keep_every_value(expected):
    stored, problems = settings.load()
    assert problems == []
    assert holds(stored._asdict(), expected["settings"])
    history = History.read()
    assert holds(history.model_dump(mode="json")["games"], expected["history"])
    assert all(SavedGame(played.path).over for played in history.games)
    assert holds(app_state.load().model_dump(mode="json"), expected["memory"])


def test_reviews_medals_and_codes_of_deals_are_kept(expected):
    for each in expected.get("reviews", []):
        stored = reviews.stored(each["table"], each["seat"])
        assert holds(stored.model_dump(mode="json"), each["review"])
        for point in stored.course.turning_points:
            assert ("text", "seat") in [(span.field, span.kind) for span in point.spans]
    for each in expected.get("medals", []):
        assert History.read().medal(each["game"], each["challenge"]) == each["medal"]
    for code, setup in expected.get("deals", {}).items():
        opened = deals.setup_for(code).model_dump(mode="json")
        # A code holds no goals. Their points are today's, which follow the bots' results.
        for medal in MEDALS if setup["challenge"] else ():
            opened["challenge"][medal]["points"] = setup["challenge"][medal]["points"]
        assert holds(opened, setup)


def test_browser_keeps_its_name_its_settings_and_its_seat(expected, data_dir):
    for each in expected.get("browsers", []):
        browser, folder = browsers.find(each["cookie"]), browsers.folder_of(each["cookie"])
        assert (browser.name, browser.code) == (each["name"], each["code"])
        [save] = (data_dir / "saves" / "hosted").glob(f"*-{each['table']}.ucsave")
        assert settings.load(folder)[0].theme == each["theme"]
        assert SavedGame(save).seating.seat_of(keys.browser_identity(folder).public) == 1
