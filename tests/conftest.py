"""Keeps the tests apart from the user's own files and terminal settings."""

import functools
import gc
import locale
import os

import pytest
from textual import _wait, constants
from textual.css import parse

os.environ.pop("NO_COLOR", None)  # it would change every snapshot
if os.name == "posix":  # or else they would be ASCII
    os.environ["LC_ALL"] = locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
os.environ["UC_NO_DISCOVERY"] = "1"  # multicast is tried only inside network namespaces
# The snapshot plug-in has imported Textual already, so its variables would come too late.
constants.COLOR_SYSTEM, constants.TEXTUAL_ANIMATIONS = "truecolor", "none"
# A snapshot waits for an idle process, and one that polls its host never gets under the default.
_wait.SLEEP_IDLE = _wait.SLEEP_GRANULARITY / 5
# Every app would read the same style sheets again, several times over.
_tokens = functools.cache(lambda *source, tokenize=parse.tokenize: list(tokenize(*source)))
parse.tokenize = lambda *source: iter(_tokens(*source))
gc.set_threshold(50_000)  # the screens make many objects, and collecting took much of the time

collect_ignore = [] if os.name == "posix" else ["tui/cli/test_terminal.py"]  # it needs a pty


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    folder = tmp_path / "data"
    monkeypatch.setenv("UC_DATA_DIR", str(folder))
    return folder


@pytest.fixture(autouse=True)
def practised_player(request, monkeypatch):
    """Tests press keys faster than people do, and need no offer of lessons."""
    if not request.node.get_closest_marker("newcomer"):
        monkeypatch.setattr("tui.session.repeats.SECONDS", 0)
        monkeypatch.setattr("tui.present.coaching.tutorial.is_newcomer", lambda *_: False)


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and os.name != "posix":
        pytest.skip("it needs what only POSIX has")


def pytest_addoption(parser):
    parser.addoption("--compiled", action="store_true", help="the compiled build is on the path")


def pytest_collection_modifyitems(items):
    """Those in a browser mostly wait. They start first, so that the others run meanwhile."""
    items.sort(key=lambda item: "chromium" not in item.fixturenames)


@pytest.fixture(autouse=True)
def no_work_ahead(monkeypatch):
    """Or else every host in a test's own process would start two workers that it hardly uses."""
    monkeypatch.setattr("ai.parallel.workers.Workers.idle", False)
