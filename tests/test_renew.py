"""The command that renews what depends on the networks, on a checkout of stand-in scripts."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from core import catalog

ROOT = Path(__file__).parents[1]
RENEW = "scripts/bots/renew.py"
STAND_IN = """import pathlib, sys
name = pathlib.Path(sys.argv[0]).stem
with open("calls", "a") as calls:
    print(name, *sys.argv[1:2], file=calls)
sys.exit(1) if pathlib.Path(f"{name}-fails").exists() else print(name, "says so")
"""
PAGE = """Before.

```console
$ python scripts/bots/ladder.py cities --ship
old
figures
```

Between.

```console
$ python scripts/bots/cheats.py undermined
```
"""


@pytest.fixture
def checkout(tmp_path):
    files = {"scripts/play.py": "", "docs/results.md": PAGE}
    content = ("content/challenges", "content/study", "content/puzzles")
    for script in ("bots/handicaps", "bots/ladder", "bots/cheats", *content):
        files[f"scripts/{script}.py"] = STAND_IN
    files |= {f"ai/{game}/weights.npz": "first" for game in catalog.GAMES}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    shutil.copyfile(ROOT / RENEW, tmp_path / RENEW)
    return tmp_path


def renew(checkout):
    """Its status, and the scripts that it ran."""
    (checkout / "calls").write_text("")
    command = [sys.executable, checkout / RENEW, checkout / "kept"]
    result = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True
    )
    return result.returncode, (checkout / "calls").read_text().splitlines()


def test_it_goes_on_where_it_stopped_and_starts_again_only_for_new_weights(checkout):
    (checkout / "cheats-fails").touch()
    status, calls = renew(checkout)
    assert (status, len(calls), calls[-1]) == (2, 9, "cheats undermined")
    (checkout / "cheats-fails").unlink()
    assert renew(checkout) == (0, ["cheats undermined"])
    expected = PAGE.replace("old\nfigures", "ladder says so")
    expected = expected.replace("undermined\n", "undermined\ncheats says so\n")
    assert (checkout / "docs/results.md").read_text("utf-8") == expected

    (checkout / "ai/cities/weights.npz").write_text("second")
    scripts = ("handicaps", "challenges", "study", "puzzles", "ladder")
    assert renew(checkout) == (0, [f"{script} cities" for script in scripts])


def test_every_command_on_the_page_of_results_has_its_script_and_its_output():
    pattern = runpy.run_path(str(ROOT / RENEW))["BLOCK"]
    blocks = list(pattern.finditer((ROOT / "docs/results.md").read_text("utf-8")))
    assert blocks
    assert all(
        (ROOT / block["command"].split()[0]).exists() and block["output"] for block in blocks
    )
