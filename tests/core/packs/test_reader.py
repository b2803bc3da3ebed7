"""Users' packs: as people save them, with every problem named."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest

import core
from core import catalog
from core.packs.export import export
from core.packs.files import PackError
from core.packs.reader import read_pack

FIXTURES = Path(__file__).parents[1] / "fixtures"
CARD = '[[era1]]\nname = "Odd"\ncolour = "red"\n'
KELP = "instant = { gain = { kelp = 1 } }\n"


@pytest.fixture
def read(tmp_path):
    def read(text, game="cities", encoding="utf-8"):
        path = tmp_path / "house rules.toml"
        path.write_bytes(f'game = "{game}"\nextend = true\n{text}'.encode(encoding))
        return read_pack(path)

    return read


def problems(read, *arguments):
    with pytest.raises(PackError) as caught:
        read(*arguments)
    return caught.value.problems


def texts(pack):
    return {
        x.name: x.text
        for s in catalog.game_info(pack.game).card_groups(pack.source)
        for x in s.cards
    }


@pytest.mark.parametrize("game", catalog.GAMES)
def test_export_is_the_built_in_content_and_overwrites_nothing(game, tmp_path):
    export(game, folder := tmp_path / "my pack")
    assert read_pack(folder)[:3] == (game, "my pack", core.new_game(game).pack)
    with pytest.raises(ValueError, match="holds a pack already"):
        export(game, folder)


@pytest.mark.parametrize("game", catalog.GAMES)
def test_pack_of_format_1_opens_whole_plays_and_is_carried_by_the_dump(game, tmp_path):
    path = Path(shutil.copy(FIXTURES / f"{game}-pack-1.toml", tmp_path))
    pack = read_pack(path)
    assert len(pack.notes) == path.read_text("utf-8").count("[[")
    assert "Žluťoučký [b]鯨" in texts(pack)
    path.unlink()
    played, chance = catalog.game_info(game).deal(4, 1, {}, pack.source), random.Random(1)
    while seats := played.waiting():
        played.apply(seats[0], chance.choice(played.choices(seats[0])))
    assert json.loads(core.load_game(played.dump()).pack) == json.loads(pack.source)


def test_entries_are_added_changed_and_removed(read):
    pack = read(
        CARD + KELP + "copies = 2\n"
        '[[era1]]\nremove = " tide  TURBINE"\n'
        '[[era1]]\nchange = "Seed Vault"\nproduction = { gain = { points = 2 } }\n'
        '[[slot]]\nchange = "Red 2"\naction = { build = "lab" }\n'
        '[[board]]\nchange = "Coral Shelf"\nbasic = { a1 = {}, "c1 - b1" = { factor = 2 } }\n'
    )
    found, source = texts(pack), json.loads(pack.source)
    assert "Tide Turbine" not in found
    assert (found["Seed Vault"], found["Red 2"]) == ("Produce 2 points", "Build a lab")
    components = catalog.game_info("cities").deal(2, 1, {}, pack.source).state.components
    numbers = [card.number for card in components.cards]
    odd = [card.number for card in components.cards if card.name == "Odd"]
    assert [numbers.count(number) for number in odd] == [1, 1]
    cities, tunnels = components.boards[0][0].sites[0].each, components.boards[0][0].sites[2].each
    assert (cities[0].bonus, bool(cities[1].bonus)) == (None, True)
    assert [(site.factor, site.bonus) for site in tunnels if site.name == "B1-C1"] == [(2, None)]
    assert len(source["slot"]) == 15


def test_rock_is_changed_by_its_description(read):
    pack = read('[[white]]\nchange = "7 for 1 find"\nreveals = 3', "undermined")
    rocks = [(rock["hardness"], rock.get("reveals")) for rock in json.loads(pack.source)["white"]]
    assert (7, 3) in rocks
    assert (7, 1) not in rocks


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_loose_spelling_in_any_encoding_gives_the_same_pack(read, encoding):
    tidy = '[[era1]]\nname = "Café"\ncolour = "red"\nnumbers = [500]\n'
    tidy += 'instant = { build = ["ordinary-city"], free = true }'
    loose = '[ERA1]\r\nName = " Café "\r\nColor = "RED "\r\nnumbers = 500\r\n'
    loose += '" Instant" = { BUILD = ["Ordinary City"], free = "Yes" }'
    assert read(loose, " Underwater Cities", encoding).source == read(tidy).source


@pytest.mark.parametrize("game", catalog.GAMES)
def test_pasted_pack_with_every_number_in_quotation_marks_is_the_same_pack(game, tmp_path):
    export(game, tmp_path)
    twist = {
        "cities": "open_slot = { gain = { kelp = 2 } }",
        "undermined": "white = { change = '7 for 1 find', copies = 2 }",
    }
    (tmp_path / "trial.toml").write_text(
        f"[[challenge]]\nname = 'Trial'\nstory = 'Go.'\nbots = 'easy'\ntwist.{twist[game]}\n"
        "bronze = { points = 1 }\nsilver = { points = 2 }\ngold = { win = true }\n"
    )
    clean = read_pack(tmp_path)
    for file in tmp_path.glob("*.toml"):
        text = re.sub(r"(= )(-?\d+|true|false)\b", r'\1"\2"', file.read_text("utf-8"))
        file.write_text(text.replace(" = ", "\u00a0=\u200b\u202f"), "utf-8")
    pasted = read_pack(tmp_path)
    assert pasted.source == clean.source
    assert pasted.challenges[0].challenge == clean.challenges[0].challenge
    assert pasted.challenges[0].source() == clean.challenges[0].source()


def test_every_problem_is_listed_with_its_file_entry_and_field(read):
    text = (
        '[[era1]]\nname = "Odd"\ncolor = "gren"\ninstant = { gain = { klep = 1, cards = 100 } }\n'
    )
    text += '[[era2]]\nnmae = "X"\ncolour = "red"\n' + KELP
    text += '[[era3]]\nname = "Twin"\ncolour = "red"\nnumbers = [1]\n' + KELP + "[[erra3]]\n"
    assert [problem.removeprefix("house rules.toml: ") for problem in problems(read, text)] == [
        "erra3: is no section: did you mean 'era3'?",
        "era1 \"Odd\": colour: 'gren' is unknown: did you mean 'green'?",
        "era1 \"Odd\": instant.gain.klep: is no key here: did you mean 'kelp'?",
        'era1 "Odd": instant.gain.cards: must be at most 99',
        "era2 number 1: nmae: is no key here: did you mean 'name'?",
        "era3 \"Twin\": numbers: 1 is the number of both 'Tide Turbine' and 'Twin'",
    ]


def trigger(name, when, then):
    return CARD.replace("Odd", name) + f"permanent = {{ when = {when}, then = {then} }}\n"


def nested(levels):
    inner = "{ gain = { kelp = 1 } }"
    return (
        CARD
        + "instant = "
        + "{ have = { city = 1 }, then = " * (levels - 1)
        + inner
        + " }" * (levels - 1)
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CARD, "needs exactly one of"),
        (CARD + KELP + CARD + KELP, "name: is taken by an entry in house rules.toml"),
        (CARD.replace("Odd", "seed vault") + KELP, 'write change = "seed vault"'),
        (CARD.replace("Odd", "a\\u001b[2J") + KELP, "name: can't hold control characters"),
        (CARD + KELP + 'Name = "Even"', "is given twice"),
        (CARD + KELP + "copies = true", "copies: must be a whole number"),
        (CARD + KELP + "format = 1", "move it above the file's first heading"),
        (CARD + "instant = { gian = { kelp = 1 } }", "did you mean 'gain'"),
        (CARD + 'instant = { gain = { kelp = 1 }, build = "lab" }', "for both, use 'all'"),
        (
            CARD + 'instant = { all = [{ do = "use-action" }, { upgrade = "city" }] }',
            "all[2].upgrade",
        ),
        (CARD + "instant = { have = { cty = 2 }, then = { gain = { kelp = 1 } } }", "'city'"),
        ('[[era1]]\nchange = "Tide Turbin"\ncolour = "red"', "did you mean 'Tide Turbine'"),
        ('[[era1]]\nremove = "Seed Vault"\n' * 2, "changed or removed twice"),
        ('[[era1]]\nremove = "Seed Vault"\ncolour = "red"', "can't go with other keys"),
        ('[[board]]\nremove = "Coral Shelf"', "board: needs at least 4 player boards, and has 3"),
        ('tunnels = ["A1-B1", "B3-C3"]', "would be unreachable"),
        ('[[board]]\nchange = "Coral Shelf"\nbasic = { D1 = {} }', "there is no site 'D1'"),
        (trigger("Echo", '"advance"', "{ gain = { steps = 1 } }"), "loops: it sets itself off"),
        (
            trigger("Ping", '"build", piece = "farm"', '{ build = "lab" }')
            + trigger("Pong", '"build", piece = "lab"', '{ build = "farm" }'),
            "'Ping' and 'Pong' set each other off",
        ),
        ('[[slot]]\ncolour = "red"\naction = { borrow = "any" }\n' * 2, "can borrow each other"),
        (nested(9), "8 levels"),
        (nested(5000), "nested too deeply"),
        ((CARD + KELP + "copies = 99\n") * 19, "more than 2,000 cards"),
        ("#" * (2 << 20), "larger than 2 MiB"),
        ('[[era2]]\nremove = "Tide Turbine"', "it is in [[era1]]"),
        ('[[era1]]\nremove = ["Seed Vault", "Survey Dive"]', "takes one name"),
        (CARD + "instant = { kelp = 3 }", "try { gain = { kelp"),
        (CARD + KELP + "cost = 2", "only a [[special]] has a cost"),
        (CARD + "instant = { gain = { kelp = 1 }\ncopies = 2", "a } is missing"),
        (CARD + KELP + 'copies = "2.5"', "copies: must be a whole number"),
        ((CARD + KELP + 'copies = "99"\n') * 19, "more than 2,000 cards"),
        (CARD + KELP + "open_slot = { gain = { kelp = 1 } }", "above the file's first heading"),
        ("format = 2", "newer version"),
        ("name = Mine", "line 3: put text in quotation marks"),
    ],
    ids=lambda value: value[-30:] if len(value) < 60 else "",
)
def test_faulty_pack_has_that_one_problem(read, text, cause):
    [problem] = problems(read, text)
    assert cause in problem
    assert problem.startswith("house rules.toml: ")


def test_encoding_that_was_guessed_is_said(read):
    notes = [
        read(CARD.replace("Odd", "Café") + KELP, "cities", e).notes for e in ("cp1252", "utf-16")
    ]
    assert ["Windows-1252" in each[0] for each in notes] == [True, False]


def test_export_that_is_set_to_extend_is_one_problem(tmp_path):
    export("cities", tmp_path)
    (tmp_path / "pack.toml").write_text('game = "cities"\nextend = true')
    [problem] = problems(read_pack, tmp_path)
    assert "set extend = false" in problem


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[item]]\nkind = "equipment"\ntraits = { protects = -1 }', "must be 1"),
        ('[[event]]\neffects = { do = "pay-you", amount = 2 }', "pay yourself"),
        (
            '[[event]]\nmoment = "after-roll"\nonly = ["failing", "succeeding"]\n'
            'effects = { do = "draw", amount = 1 }',
            "both",
        ),
    ],
)
def test_card_that_would_not_do_what_it_says_is_refused(read, text, cause):
    [problem] = problems(read, text + '\nname = "Odd"', "undermined")
    assert cause in problem


def test_eight_levels_are_allowed(read):
    assert texts(read(nested(8)))["Odd"].lower().count("if you have") == 7


def test_mine_that_could_never_be_dug_out_is_refused(tmp_path):
    export("undermined", tmp_path)
    (tmp_path / "rocks.toml").write_text("gold = []\n[[white]]\nhardness = 40\nreveals = 1")
    few, hard = problems(read_pack, tmp_path)
    assert ("at least 2 rocks" in few, "might never end" in hard) == (True, True)


def test_nothing_in_a_folder_is_passed_over_in_silence(tmp_path):
    export("undermined", tmp_path)
    (tmp_path / "events.toml").rename(tmp_path / "EVENTS.TOML")
    (tmp_path / "._events.toml").write_bytes(b"\x00\x05")
    (tmp_path / "notes.md").touch()
    assert read_pack(tmp_path).notes == ["Not part of the pack: notes.md"]
    (tmp_path / "more.toml.txt").touch()
    export("cities", tmp_path / "old")
    renamed, inside = problems(read_pack, tmp_path)
    assert ("take off the .txt" in renamed, "folder inside" in inside) == (True, True)


@pytest.mark.parametrize("game", catalog.GAMES)
def test_any_value_in_any_place_is_refused_in_words_or_plays(game, tmp_path):
    junk = ["0", "-1", "2.5", '""', '"any"', "true", "[]", "{}", "[[]]", "[{}]", "1979-05-27", "7"]
    lines, chance = (
        (FIXTURES / f"{game}-pack-1.toml").read_text("utf-8").split("\n"),
        random.Random(1),
    )
    refused = 0
    for place in [n for n, line in enumerate(lines) if " = " in line] * 2:
        spoilt = [
            *lines[:place],
            f"{lines[place].split(' = ')[0]} = {chance.choice(junk)}",
            *lines[place + 1 :],
        ]
        (tmp_path / "pack.toml").write_text("\n".join(spoilt), "utf-8")
        try:
            source = read_pack(tmp_path).source
        except PackError:
            refused += 1
        else:
            assert catalog.game_info(game).deal(4, 1, {}, source).view(0).game == game
    assert refused > 20
