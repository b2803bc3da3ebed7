"""The manual's pages on packs, checked against the code."""

import re
import tomllib
from pathlib import Path
from typing import get_args, get_origin

import pytest

from core import catalog
from core.packs.challenges import Challenge
from core.packs.reader import Header, read_pack
from core.packs.validation import fields_of, is_spec, options_of, words_of
from tests.core.cities.games import play_out
from tests.test_commands import run

DOCS = Path(__file__).parents[3] / "docs"
_, *PARTS = (DOCS / "effects.md").read_text("utf-8").split("\n## ")
PAGES = dict(zip(catalog.GAMES, PARTS, strict=True))
ENTRIES = {
    "effect": '[[era1]]\ncolour = "red"\ninstant = {}',
    "permanent": '[[era1]]\ncolour = "red"\npermanent = {}',
    "production": '[[era1]]\ncolour = "red"\nproduction = {}',
    "item": "[[item]]\n{}",
    "trait": '[[item]]\nkind = "equipment"\ntraits = {}',
    "Event": "[[event]]\n{}",
}


def vocabulary(kind, found, seen):
    for option in options_of(kind):
        found.update(words_of(option))
        if is_spec(option) and option not in seen:
            seen.add(option)
            found.update(fields_of(option))
        elif get_origin(option) not in (list, dict):
            continue
        for inner in fields_of(option).values() if is_spec(option) else get_args(option):
            vocabulary(inner, found, seen)
    return found


def examples(page):
    for heading, rows in re.findall(r"(?m)^\| (\w+) \| reads.*\n.*\n((?:\|.*\n)+)", page):
        for code, reads in re.findall(r"(?m)^\| `(.*?)` \| (.*?) \|", rows):
            yield heading, code, reads


def wording(game, heading, code, folder):
    if heading in ("item", "Event"):  # a row holds several lines
        code = re.sub(
            r"(^|, )(?=(aim|moment|effects|kind|bonus|dice|uses|fee|points) =)", "\n", code
        )
    entry = ENTRIES[heading].format(code)
    (path := folder / "one.toml").write_text(
        f'game = "{game}"\nextend = true\n{entry}\nname = "It"'
    )
    card_groups = catalog.game_info(game).card_groups(read_pack(path).source)
    return next(card.text for group in card_groups for card in group.cards if card.name == "It")


@pytest.mark.parametrize("game", PAGES)
def test_reference_has_every_word_of_the_schema_and_no_other(game):
    code = " ".join(re.findall(r"`(.*?)`", PAGES[game]))
    written = set(re.findall(r"[a-z][\w-]*", code)) - {"true", "false"}
    assert written == vocabulary(catalog.game_info(game).schema(), set(), set())


@pytest.mark.parametrize("game", PAGES)
def test_each_example_reads_as_the_reference_says(game, tmp_path):
    rows = list(examples(PAGES[game]))
    assert len(rows) > 20
    assert [wording(game, h, code, tmp_path) for h, code, _ in rows] == [row[2] for row in rows]


def keys_in(text):
    return set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^\| (`.*?`) \|", text))))


def test_packs_in_the_manual_are_good_and_the_first_has_ten_lines(tmp_path):
    page = (DOCS / "packs.md").read_text("utf-8")
    packs = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    for text in packs:
        (tmp_path / "pack.toml").write_text(text)
        assert len(read_pack(tmp_path).notes) == text.count("[[")
    assert (len(packs[0].splitlines()), tomllib.loads(packs[0])["extend"]) == (10, True)
    header, challenge = (keys_in(part) for part in page.split("## Challenges"))
    assert (header, challenge) == (set(Header.model_fields), {*Challenge.model_fields, "twist"})


def test_files_of_the_worked_example_make_a_whole_game(tmp_path):
    page = (DOCS / "whole-game.md").read_text("utf-8")
    for name, text in re.findall(r"`(\w+\.toml)`:\n\n```toml\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(text)
    pack = read_pack(tmp_path)
    assert "Personal Assistant" not in pack.source
    for players in (1, 4):
        game = catalog.game_info("cities").deal(players, 1, {"boards": "advanced"}, pack.source)
        assert play_out(game, players).turn == 30 * players
    assert "The pack is good" in run("uc-pack check", tmp_path).stdout
