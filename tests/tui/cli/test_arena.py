"""The arena, and users' own bots."""

import json
import re
import signal
import subprocess
import sys

import pytest

import core
from ai import arena, loader
from tests.net.hosting import TIMEOUT
from tests.test_commands import ROOT, command, host, started

MISFITS = """
class Illegal:
    def choose(self, game, seat):
        return "resign"

class Crashing:
    def choose(self, game, seat):
        return 1 / 0

class Mute:
    pass

class Wordy:
    def choose(self, game, seat):
        raise RuntimeError("one\\ntwo")

class Chatty:
    def choose(self, game, seat):
        print("thinking")
        return game.choices(seat)[0]

class Endless:
    def choose(self, game, seat):
        print("thinking", flush=True)
        __import__("threading").Event().wait()
"""


@pytest.fixture
def folder(tmp_path):
    """With the manual's example of a bot, and some that don't work."""
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    (tmp_path / "mybot.py").write_text(re.search(r"```python\n(# mybot.*?)```", manual, re.S)[1])
    (tmp_path / "misfits.py").write_text(MISFITS)
    (tmp_path / "typo.py").write_text("def (")
    return tmp_path


def run(line, folder):
    return subprocess.run(
        command(line), cwd=folder, capture_output=True, text=True, timeout=TIMEOUT
    )


def test_each_deal_is_played_from_every_seat(monkeypatch):
    seen = []

    class Spy:
        def __init__(self, name, *settings):
            self.name, self.new = name, True

        def choose(self, game, seat):
            if self.new and self.name == "a":
                seen.append((seat, game.view(None).order))
            self.new = False
            return game.choices(seat)[0]

    match = arena.Match("cities", "abc", [None] * 3, seed=5, make=Spy)
    results = [match.play(number) for number in range(4)]
    orders = [core.new_game("cities", 3, seed).view(None).order for seed in (5, 5, 5, 6)]
    assert seen == list(zip([0, 1, 2, 0], orders, strict=True))
    # The spies all play alike, so a seat's result goes round with it.
    assert [r.score for r in results[1]] == [results[0][i].score for i in (1, 2, 0)]


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_win_rate_has_wilsons_interval(wins, games, interval):
    assert arena.wilson(wins, games) == pytest.approx(interval, abs=1e-4)


def test_standing_sums_up_wins_scores_and_time():
    results = [
        arena.Result(10, 0.5, [0.1, 0.2], False, {}),
        arena.Result(20, 1.0, [0.6], False, {}),
    ]
    standing = arena.standing("a", results)
    assert (standing.win_rate, standing.mean_score, standing.slowest_turn) == (0.75, 15, 0.6)
    assert standing.score_interval == pytest.approx((5.2, 24.8), abs=0.01)
    assert standing.seconds_per_turn == pytest.approx(0.3)


def test_users_bot_meets_random_and_the_results_repeat(folder):
    line = "uc-arena cities --bots mybot:Hoarder,Random --games 4 --seed 3"
    results = json.loads(run(f"{line} --json", folder).stdout)
    mine, random = results["bots"]
    assert (results["games"], mine["bot"], random["bot"]) == (4, "mybot:Hoarder", "random")
    assert mine["wins"] + random["wins"] == 4
    row = run(line, folder).stdout.splitlines()[1].split()
    assert (row[0], row[1], row[5]) == (
        "mybot:Hoarder",
        f"{mine['win_rate']:.1%}",
        f"{mine['mean_score']:.1f}",
    )


def test_one_bot_plays_solo_and_what_it_prints_stays_out_of_the_results(folder):
    result = run("uc-arena cities --bots misfits:Chatty --games 1 --json", folder)
    [bot] = json.loads(result.stdout)["bots"]
    assert "thinking" in result.stderr
    assert (bot["wins"], bot["score_interval"]) == (0, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("undermined --bots easy", "2 to 6 players"),
        ("cities --bots easy,genius", "no bot level 'genius'"),
        ("cities --bots easy --games 0", "--games"),
        ("cities --bots easy --think 0", "above 0"),
        ("cities --bots easy,easy,easy --think 1,2", "2 times for 3 bots"),
        ("cities --bots easy --option seed=3", "no option 'seed'"),
        ("cities --bots misfits:Wordy", "one two"),
        ("cities --bots nowhere:Bot", "No module named 'nowhere'"),
        ("cities --bots typo:Bot", "typo.py, line 1"),
        ("cities --bots misfits:Missing", "no attribute 'Missing'"),
        ("cities --bots misfits:Mute", "no attribute 'choose'"),
        ("cities --bots misfits:Illegal", "chose 'resign'"),
        ("cities --bots misfits:Crashing", "division by zero (misfits.py, line 8)"),
    ],
)
def test_bad_input_is_one_line_and_status_2(arguments, cause, folder):
    result = run(f"uc-arena {arguments}", folder)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_users_bot_gets_a_sample_that_it_may_spoil(monkeypatch):
    class Peeker:
        def choose(self, game, seat):
            hands.append(game.view(1 - seat).hand)
            game.apply(seat, move := game.choices(seat)[0])
            return move

    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys.modules[__name__], "Peeker", Peeker, raising=False)
    game, hands = core.new_game("cities", seed=1), []
    before = game.dump()
    loader.load_bot(f"{__name__}:Peeker", seed=1).choose(game, 0)
    assert game.dump() == before
    assert hands != [game.view(1).hand]


def test_users_bot_plays_a_seat_over_the_network(folder):
    with host("cities --seats 2 --bots random --pace 0") as (_, join):
        result = run(f"{join} --bot mybot:Hoarder", folder)
    assert len(json.loads(result.stdout.splitlines()[-1])["scores"]) == 2


@pytest.mark.posix
def test_ctrl_c_ends_a_client_whose_bot_never_answers(folder):
    def heed():  # a shell's background jobs inherit deafness to it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    more = {"cwd": folder, "stderr": subprocess.PIPE, "preexec_fn": heed}
    with (
        host("cities --seats 2 --bots random") as (_, join),
        started(command(f"{join} --bot misfits:Endless"), **more) as bot,
    ):
        assert bot.stderr.readline() == "thinking\n"
        bot.send_signal(signal.SIGINT)
        assert bot.wait(TIMEOUT) == 130


def test_host_runs_no_class_that_it_is_told_to(folder):
    result = run("uc-host --bind 127.0.0.1 --no-discovery --bots mybot:Hoarder", folder)
    assert "no bot level" in result.stderr


@pytest.mark.parametrize("name", ["ai", "net", "core", "random"])
def test_bot_in_a_file_named_like_a_package_is_loaded_by_its_path(name, folder):
    (folder / "mybot.py").rename(folder / f"{name}.py")
    clash = run(f"uc-arena cities --games 1 --bots {name}:Hoarder", folder)
    assert (clash.returncode, clash.stderr.count("\n")) == (2, 1)
    assert f"clashes with a package of Undercities or Python. Write {name}.py:" in clash.stderr
    played = run(f"uc-arena cities --games 1 --json --bots {name}.py:Hoarder", folder)
    assert json.loads(played.stdout)["bots"][0]["mean_score"] > 0


def test_bot_in_another_folder_can_import_its_neighbour(folder):
    (folder / "outer.py").write_text("from mybot import Hoarder as Bot")
    played = run(f"uc-arena cities --games 1 --bots {folder.name}/outer.py:Bot", folder.parent)
    assert (played.returncode, played.stderr) == (0, "")
