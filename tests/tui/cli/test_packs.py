"""Packs from the commands and the screens, through a host and a save."""

import json
import shutil
from pathlib import Path

import pytest

from core import catalog
from core.packs.reader import read_pack
from net import protocol
from net.client.client import Client
from net.host.table import Table
from net.protocol import Join
from net.storage.content import installed_packs
from net.storage.paths import private_dir
from tests.net.hosting import hosting, table
from tests.net.hosting import until as until_heard
from tests.test_commands import LOCAL, run
from tests.tui.driving import drive, on_table, press, reachable, text, until
from tui.app import Undercities

FIXTURES = Path(__file__).parents[2] / "core" / "fixtures"
CITIES = FIXTURES / "cities-pack-1.toml"
RELEASED_PACKS = Path(__file__).parents[2] / "release" / "fixtures" / "1" / "data" / "packs"


def test_good_pack_is_summed_up_tried_and_installed():
    result = run("uc-pack install", FIXTURES / "undermined-pack-1.toml")
    assert (result.returncode, result.stderr) == (0, "")
    assert all(
        part in result.stdout for part in ("66 Shop items", "6 players, scores", "Installed")
    )
    assert installed_packs.read("Undermined-Pack-1").game == "undermined"


@pytest.mark.parametrize("pack", sorted(RELEASED_PACKS.iterdir()), ids=lambda pack: pack.name)
def test_pack_of_the_first_release_passes_the_check_and_is_installed(pack):
    result = run("uc-pack install", pack)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Installed" in result.stdout


def test_installed_pack_is_written_over_only_on_request(tmp_path):
    (mine := tmp_path / "my pack").mkdir()
    shutil.copy(CITIES, mine / "old.toml")
    installed_packs.install(mine, replace=False)
    (mine / "old.toml").rename(mine / "new.toml")
    with pytest.raises(ValueError, match="--replace"):
        installed_packs.install(mine, replace=False)
    assert [file.name for file in installed_packs.install(mine, replace=True).iterdir()] == [
        "new.toml"
    ]


def test_bad_pack_lists_its_problems_with_status_2(tmp_path):
    (tmp_path / "bad.toml").write_text(
        CITIES.read_text("utf-8").replace("colour", "clour"), "utf-8"
    )
    result = run("uc-pack check", tmp_path / "bad.toml")
    assert (result.returncode, result.stderr.count("did you mean 'colour'")) == (2, 4)
    assert "and 3 more" in run("uc-play --pack", tmp_path / "bad.toml").stderr
    assert (
        "for cities, not for undermined" in run(f"uc-host undermined {LOCAL} --pack", CITIES).stderr
    )


def test_installed_pack_is_offered_and_its_game_outlives_the_files():
    installed_packs.install(CITIES, replace=False)
    (installed_packs.folder() / "broken.toml").write_text("game = ")
    app = Undercities(pace=0)

    async def script(pilot):
        await press(pilot, "enter", "down", "right")
        assert all(part in text(app) for part in ("House rules", "broken.toml"))
        await press(pilot, "enter")
        await until(pilot, lambda: "Pick a card" in text(app))
        shutil.rmtree(installed_packs.folder())
        await press(pilot, "q", "y")
        await until(pilot, lambda: "Continue" in text(app))
        await press(pilot, "home", "enter")
        await until(pilot, lambda: "Pick a card" in text(app))
        await press(pilot, "b")
        app.focused.value = "鯨"
        await until(pilot, lambda: "Žluťoučký [b]鯨" in text(app) and "×20" in text(app))

    drive(app, script)


def test_joiner_is_sent_the_pack_and_a_new_table_and_a_restart_keep_it():
    pack = read_pack(CITIES)
    held = table(1, pack_name=pack.name, pack=pack.source)
    with hosting(held) as address:
        ada = Client(address, Join(name="Ada"))
        assert (ada.update.table.pack, ada.pack) == ("House rules", pack.source)
        ada.send(protocol.Open(game="cities", seats=1))
        until_heard(lambda: ada.update.table.id != held.id, ada)
        assert ada.pack == pack.source
        ada.close()
    again = Table.resume(next(private_dir("saves", "hosted").glob(f"*{held.id}*")))
    again.close(for_good=False)
    assert json.loads(again.seating.setup.pack) == json.loads(pack.source)
    assert "Žluťoučký" not in again.seating.model_dump_json()


def test_more_slots_than_rows_can_all_be_seen_and_reached():
    game = catalog.game_info("cities").deal(4, 2, {}, read_pack(CITIES).source)
    while not game.turn or game.waiting() != [0]:
        game.apply(game.waiting()[0], game.choices(game.waiting()[0])[0])

    async def script(pilot, game):
        await press(pilot, "1")
        assert "▼" in text(pilot.app)
        screen = pilot.app.screen
        assert reachable(screen) >= set(screen.presenter.picker.targets())
        screen.point(screen.presenter.picker.targets()[-1])
        await until(pilot, lambda: "▸0  +3¢" in text(pilot.app))

    on_table(game, script)


def with_rock(folder, hardness, section="white"):
    (path := folder / "rock.toml").write_text(
        f'game = "undermined"\nextend = true\n[[{section}]]\nhardness = {hardness}\ndollars = 2'
    )
    return path


@pytest.mark.parametrize("section", ["white", "gold"])
def test_rock_that_can_never_be_mined_is_refused(section, tmp_path):
    with pytest.raises(ValueError, match=r"hardness: 70 .* never be mined"):
        read_pack(with_rock(tmp_path, 70, section))


def test_game_that_stalls_still_ends_and_the_check_names_the_rock(tmp_path):
    (path := with_rock(tmp_path, 70)).write_text(
        path.read_text() + '\ncopies = 40\n[[item]]\nname = "Dream"\nkind = "tool"\nbonus = 70'
        "\nprice = 99\nuses = 1"
    )
    result = run("uc-pack check", path)
    assert (result.returncode, "1,000 turns, at a rock of hardness 70" in result.stderr) == (
        2,
        True,
    )
