"""The start script's decisions: what it runs, and when it compiles. Nothing is downloaded."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SCRIPTS = ("scripts/compile.py", "scripts/pip_setup.py")
# What pip does when it is asked for the engines.
FAKE_PIP = """
import os, pathlib, signal, sys
how = os.environ["BUILD"]
if "--no-build-isolation" in sys.argv:
    core = pathlib.Path(sys.argv[sys.argv.index("--target") + 1], "core")
    core.mkdir(parents=True)
    if how == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    elif how == "whole":
        (core / "compiled.so").touch()
    print("the compiler's last words")
    sys.exit(how == "error")
"""


@pytest.fixture
def checkout(tmp_path):
    for name in ("core", "ai", "net", "tui", "docs", "scripts"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("PLACE = 'checkout'")
    for name in ("setup.py", "pyproject.toml", "scripts/launcher.py", *SCRIPTS):
        shutil.copy(ROOT / name, tmp_path / name)
    return tmp_path


def in_venv(checkout, code, **environment):
    """Run code as if in the checkout's `.venv`."""
    start = f"import sys; sys.prefix = {str(checkout / '.venv')!r}; import launcher"
    return subprocess.check_output(
        [sys.executable, "-c", f"{start}; launcher.activate(); {code}"],
        cwd=checkout / "scripts",
        env=os.environ | environment,
        text=True,
    ).strip()


def build_folder(checkout):
    return Path(in_venv(checkout, "print(launcher.build_folder())"))


def test_only_a_change_to_the_engines_calls_for_a_new_build(checkout):
    first = build_folder(checkout)
    for name in ("docs/bots.md", "core/.DS_Store", "core/._game.py", "tui/app.py", "net/x.py"):
        (checkout / name).write_text("changed")
    assert build_folder(checkout) == first
    (checkout / "ai" / "search.py").write_text("changed")
    assert build_folder(checkout) != first


def test_engines_come_from_their_build_but_never_from_a_stale_one(checkout):
    places = "import core, ai, tui; print(core.PLACE, ai.PLACE, tui.PLACE)"
    assert in_venv(checkout, places) == "checkout checkout checkout"
    for package in ("core", "ai"):
        (build_folder(checkout) / package).mkdir(parents=True)
        (build_folder(checkout) / package / "__init__.py").write_text("PLACE = 'build'")
    assert in_venv(checkout, places) == "build build checkout"
    (checkout / "core" / "game.py").write_text("edited = True")
    assert in_venv(checkout, places) == "checkout checkout checkout"


@pytest.mark.posix
def test_missing_compiler_is_named_and_no_build_is_started(checkout):
    code = "import subprocess; subprocess.Popen = None; launcher.request_build(); "
    said = in_venv(checkout, code + "print(launcher.missing_compiler())", CC="no-such-cc -O2")
    assert "no-such-cc was not found" in said


@pytest.mark.posix
@pytest.mark.parametrize("how", ["killed", "error", "plain"])
def test_unfinished_build_is_said_and_tried_again(checkout, how):
    (checkout / "tools" / "pip").mkdir(parents=True)
    (checkout / "tools" / "pip" / "__init__.py").touch()
    (checkout / "tools" / "pip" / "__main__.py").write_text(FAKE_PIP)
    (checkout / ".venv").mkdir()

    def start(build):
        """Start as a host does, wait for the build, and return what the user was told."""
        code = (
            "import launcher, subprocess as s; launcher.missing_compiler = str; real = s.Popen\n"
            "s.Popen = lambda line, **_: real(line, stderr=s.DEVNULL).wait()\n"
            "launcher.request_build()"
        )
        line = [sys.executable, "-c", code]
        variables = {"BUILD": build, "PYTHONPATH": str(checkout / "scripts")}
        return subprocess.run(
            line, cwd=checkout / "tools", env=os.environ | variables, capture_output=True, text=True
        ).stderr

    assert start(how) == ""
    [log] = checkout.glob(".venv/compiled/*.failed")
    assert how == "killed" or "last words" in log.read_text()
    said = start("whole")
    assert ("pip was killed" if how == "killed" else "did not finish") in said
    assert str(log) in said
    assert (build_folder(checkout) / "core" / "compiled.so").exists()
    assert (start("error"), log.exists()) == ("", False)


@pytest.mark.parametrize("script", ["play.py", "test.py"])
def test_old_python_gets_the_message(script):
    path = ROOT / "scripts" / script
    ast.parse(path.read_text("utf-8"), feature_version=(3, 6))
    old = "import sys, runpy; sys.version_info = (3, 9); "
    old += f"runpy.run_path({str(path)!r}, run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", old], capture_output=True, text=True)
    assert result.stderr.startswith("Undercities needs Python 3.11 or newer")


def test_playing_installs_no_build_tools_and_every_library_is_locked_by_hash():
    lock = (ROOT / "requirements" / "play.txt").read_text()
    entries = lock.replace("\\\n", "").splitlines()
    assert all("--hash=sha256:" in entry for entry in entries)
    assert not any(entry.startswith(("mypy==", "setuptools==", "pytest")) for entry in entries)
