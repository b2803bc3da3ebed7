"""The commands, run as a user runs them."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from net.client.client import Client
from net.client.errors import JoinError
from net.protocol import Join
from net.transport.address import Address
from tests.net.hosting import TIMEOUT, until

ROOT = Path(__file__).parent.parent
LOCAL = "--bind 127.0.0.1 --no-discovery"
TOO_LONG = "too long" if os.name == "posix" else "xxx"  # Windows just finds no such file


def command(line, *paths):
    name, *arguments = line.split()
    return [str(Path(sys.executable).parent / name), *arguments, *paths]


def run(line, *paths):
    return subprocess.run(
        command(line, *paths),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
    )


@contextmanager
def started(arguments, **more):
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **more) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def host(arguments):
    with started(command(f"uc-host {arguments} {LOCAL} --port 0")) as process:
        yield process, next(line for line in process.stdout if "uc-join" in line).strip()


@pytest.mark.parametrize("name", ["uc-play", "uc-host", "uc-join", "uc-arena", "uc-pack"])
def test_help_and_version(name):
    assert run(f"{name} --help").stdout.startswith(f"usage: {name}")
    assert re.match(rf"{name} \d+\.\d+", run(f"{name} --version").stdout)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("uc-host --days 3", "--days needs --club"),
        ("uc-host --club --days 0", "days from 1 to 30"),
        ("uc-host --members", "start the club first"),
        ("uc-play chess", "no game 'chess'"),
        ("uc-play --bots genius", "no bot level 'genius'"),
        ("uc-play cities --bots easy,easy,easy,easy", "1 to 4 players"),
        ("uc-play --solo --bots easy", "solo"),
        ("uc-play cities --solo --option contracts=yes", "contracts must be no in a solo game"),
        ("uc-play cities --option boards", "NAME=VALUE"),
        ("uc-play cities --option colour=red", "no option 'colour'"),
        ("uc-play --pace nan", "seconds"),
        ("uc-play", "terminal"),
        ("uc-play --resume", "no saved game"),
        ("uc-play --replay nowhere.ucsave", "no such file"),
        ("uc-play --replay README.md", "damaged"),
        ("uc-play --pack nowhere", "no such file or folder"),
        ("uc-pack", "required"),
        ("uc-pack export chess out", "no game 'chess'"),
        ("uc-play --learn --solo", "--learn takes only a GAME"),
        ("uc-play --solo --also Bo", "one player"),
        ("uc-join --bot easy", "no host was found"),
        (f"uc-host {LOCAL} --seats 2 --bots easy,easy,easy", "3 bots don't fit 2 seats"),
        (f"uc-host {LOCAL} --port 70000", "--port"),
        (f"uc-host {LOCAL} --seed x", "--seed"),
        (f"uc-host {LOCAL} --web 70000", "--web"),
        (f"uc-host {LOCAL} --web 0 --web-guests 0", "--web-guests"),
        (f"uc-host {LOCAL} --clock -1", "--clock"),
        ("uc-host --delete abc", "no table has"),
        ("uc-join 127.0.0.1:x", "port"),
        ("uc-join --bot genius", "no bot level"),
        ("uc-join --bot easy --watch", "not allowed with"),
        ("uc-join --name " + "x" * 25, "24 characters"),
        ("uc-play --name \u200b", "can be seen"),
        ("uc-arena cities --bots easy --games " + "9" * 20, "from 1 to 100,000"),
        ("uc-play --pack ~packs/x.toml", "no such file"),
        ("uc-play --replay ~saves/x", "no such file"),
        ("uc-pack install ~packs/x.toml", "no such file"),
        *[
            (f"{start} {'x' * 300}{end}", TOO_LONG)
            for start, end in [
                ("uc-pack install", ""),
                ("uc-pack export cities", ""),
                ("uc-play --replay", ""),
                ("uc-play --pack", ""),
                ("uc-arena cities --bots", ".py:Bot"),
            ]
        ],
    ],
)
def test_bad_input_is_one_line_and_status_2(line, cause):
    result = run(line)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


@pytest.mark.parametrize(("path", "cause"), [("~packs/x.toml", "no such"), ("x" * 300, TOO_LONG)])
def test_check_of_a_path_that_leads_nowhere_is_one_line(path, cause):
    result = run("uc-pack check", path)
    assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (2, 1, True)


def test_two_bot_clients_and_a_hosted_bot_finish_a_game():
    with (
        host("cities --seats 3 --bots random --pace 0 --option Biodome=YES") as (process, join),
        started(command(f"{join} --bot random")) as first,
        started(command(f"{join} --bot random")) as second,
    ):
        results = [
            json.loads(p.communicate(timeout=300)[0].splitlines()[-1]) for p in (first, second)
        ]
        assert (first.returncode, second.returncode) == (0, 0)
        process.terminate()
        said = process.communicate(timeout=TIMEOUT)[0]
    assert results[0] == results[1]
    scores, [winner] = results[0]["scores"], results[0]["winners"]
    assert scores[winner] == max(scores)
    assert f"Coral {scores[2]}." in said


def test_hosts_owner_sees_who_comes_and_manages_tables_by_typing_or_by_flags():
    line = command(f"uc-host undermined --seats 2 --bots easy --clock 45 {LOCAL} --port 0")
    with started(line, stdin=subprocess.PIPE) as process:
        address = next(line for line in process.stdout if "uc-join" in line).split()[1]
        with closing(Client(Address.parse(address), Join(name="Ada"), TIMEOUT)) as ada:
            table = ada.update.table
        assert "Ada left.\n" in process.stdout
        print("list", file=process.stdin, flush=True)
        assert any(line.startswith(table.id[:6]) for line in process.stdout)
        assert "another host has it open" in run(f"uc-host --delete {table.id[:6]}").stderr
        process.terminate()
        process.wait(TIMEOUT)
    assert table.clock == 45
    assert "Ada 0 (away)" in run("uc-host --list").stdout
    assert "is ended" in run(f"uc-host --end {table.id[:6]}").stdout
    assert run("uc-host --list").stdout == "There is no saved game.\n"


def test_port_in_use_and_absent_host_are_one_line_each():
    with host("") as (_, join):
        taken = run(f"uc-host {LOCAL} --port {join.split()[1].rpartition(':')[2]}")
    absent = run(f"{join} --bot easy")
    assert (taken.returncode, taken.stderr.count("\n")) == (2, 1)
    assert "in use" in taken.stderr
    assert (absent.returncode, absent.stderr.count("\n")) == (2, 1)
    assert "no host answers" in absent.stderr


def test_child_host_ends_with_a_parent_that_is_killed():
    parent = (
        "from net.child_host import *; from net.storage.seating.setup import TableSetup;"
        "host = ChildHost(HostConfig(setup=TableSetup(game='cities', seats=2)));"
        "print(host.address, host.code, flush=True); input()"
    )
    with started([sys.executable, "-c", parent], stdin=subprocess.PIPE) as process:
        place, code = process.stdout.readline().split()
        address = Address.parse(place)

        def answers(wait):
            try:
                with closing(Client(address, Join(name="Ada", code=code, watch=True), wait)):
                    return True
            except JoinError:
                return False

        assert answers(TIMEOUT)
    until(lambda: not answers(1))


def test_host_and_search_name_no_game():
    files = [*(ROOT / "net").rglob("*.py"), *(ROOT / "ai").glob("*.py")]
    naming = re.compile(r"\bcities\b|undermined", re.IGNORECASE)
    assert [file.name for file in files if naming.search(file.read_text("utf-8"))] == []


def test_host_never_imports_textual():
    check = "import net.cli.host, sys; sys.exit('textual' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", check]) == 0


def test_home_screen_loads_no_search_and_no_heavy_library():
    check = (
        "import sys, tui.cli.play, tui.app, tui.terminal.screens.home;"
        "print(*{'ai.search', 'networkx', 'numpy', 'pydantic', 'zmq'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check]).split() == []


def test_wheel_holds_every_file_of_the_packages(tmp_path):
    source = tmp_path / "source"
    ignore = shutil.ignore_patterns("__pycache__")
    for package in ("core", "ai", "net", "tui"):
        shutil.copytree(ROOT / package, source / package, ignore=ignore)
    expected = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    expected |= {"tui/cities/rules.md", "tui/undermined/rules.md", "tui/strategy.md"}
    shutil.copytree(ROOT / "docs", source / "docs")
    for name in ("pyproject.toml", "README.md", "setup.py", "MANIFEST.in"):
        shutil.copy(ROOT / name, source)
    build = "import sys; sys.modules['mypyc'] = None"  # compiling is slow, and is tested apart
    build += "; from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next((source / "dist").iterdir())) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info" not in name} == expected
