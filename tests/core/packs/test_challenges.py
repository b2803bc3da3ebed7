"""The built-in challenges, and those of a pack."""

import json
from pathlib import Path

import pytest

from core import catalog
from core.packs.files import PackError
from core.packs.reader import built_in_challenges, read_pack

BUILT_IN = [each for game in catalog.GAMES for each in built_in_challenges(game)]
GOALS = "bronze = { points = 5 }\nsilver = { points = 50 }\ngold = { points = 500 }\n"


def dealt(twisted):
    challenge, game = twisted.challenge, twisted.game
    options, seats = challenge.option_values(game), 1 + len(challenge.bots)
    return catalog.game_info(game).deal(seats, challenge.seed, options, twisted.source())


def test_there_are_twelve_solo_challenges_and_six_of_undermined():
    kinds = [(each.game, bool(each.challenge.bots)) for each in BUILT_IN]
    assert kinds == [("cities", False)] * 12 + [("undermined", True)] * 6


@pytest.mark.parametrize("twisted", BUILT_IN, ids=lambda each: each.challenge.name)
def test_recorded_game_wins_gold(twisted):
    """After a change of cards or rules, `scripts/content/challenges.py` records them again."""
    game, challenge = dealt(twisted), twisted.challenge
    assert not list(challenge.problems_in(twisted.game, twisted.source()))
    assert game.pack != catalog.new_game(twisted.game).pack
    assert not challenge.medal(game, 0)
    records = json.loads((Path(__file__).parent / f"gold-{twisted.game}.json").read_text())
    for seat, move in records[challenge.name]:
        game.apply(seat, move)
    assert challenge.medal(game, 0) == "gold"


@pytest.fixture
def read(tmp_path):
    def read(text, game="cities", head=""):
        path = tmp_path / "trials.toml"
        entry = f'[[challenge]]\nname = "Mine"\nstory = "[b]Once…"\n{text}'
        path.write_text(f'game = "{game}"\nextend = true\n{head}\n{entry}', "utf-8")
        return read_pack(path)

    return read


def test_twist_is_laid_over_the_packs_own_cards(read):
    own = '[[era1]]\nname = "Whale"\ncolour = "red"\ninstant = { gain = { kelp = 3 } }'
    pack = read(GOALS + '[[challenge.twist.era1]]\nchange = "whale"\ncolour = "green"', head=own)
    (twisted,) = pack.challenges
    colours = [json.loads(each)["era1"][-1]["colour"] for each in (pack.source, twisted.source())]
    assert colours == ["red", "green"]
    assert "challenge" not in json.loads(pack.source)


def test_challenge_reads_as_people_type_it(read):
    text = 'Bots = " HARD"\noptions = { Target = 15, gold = "Yes" }\nBronze = { Win = "yes" }\n'
    text += 'silver = { lead = 3 }\ngold = { have = { "Kept promise" = 2 }, rounds = 9 }'
    (twisted,) = read(text, "undermined").challenges
    assert twisted.challenge.option_values("undermined") == {"target": 15, "gold": True}
    assert twisted.challenge.bots == ["hard"]
    assert twisted.challenge.gold.text("undermined") == "an end by round 9 and 2 kept promises"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (GOALS.replace("points = 500", ""), "gold: asks for nothing"),
        (GOALS.replace("points = 500", "have = { frams = 2 }"), "did you mean 'farm'"),
        (GOALS.replace("gold", "golden"), "did you mean 'gold'"),
        (GOALS + "options = { contracts = true }", "must be no in a solo game"),
        (GOALS + 'bots = ["easy", "easy", "easy", "easy"]', "bots: Underwater Cities is for 1 to"),
        (GOALS + "twist = 3", "twist: must be a table"),
        (GOALS + 'twist.era1 = [{ remove = "Nothing" }]', "has no 'Nothing'"),
        (GOALS + "twist.rules = 1", "rules: is no section"),
        (GOALS + "seed = -1", "seed: must be at least 0"),
    ],
)
def test_problem_names_the_challenge_and_its_cause(read, text, problem):
    with pytest.raises(PackError) as caught:
        read(text)
    assert 'trials.toml: challenge "Mine"' in str(caught.value)
    assert problem in str(caught.value)


def test_too_many_challenges_are_refused(read):
    with pytest.raises(PackError, match="more than 50 challenges"):
        read(GOALS + '[[challenge]]\nname = "Again"\n' * 50)
