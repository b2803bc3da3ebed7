"""Keeps the tests apart from the user's own files and terminal settings."""

import os
import sys

import pytest

os.environ.pop("NO_COLOR", None)  # it would change every snapshot
os.environ["UC_NO_DISCOVERY"] = "1"  # multicast is tried only inside network namespaces
os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
os.environ["TEXTUAL_ANIMATIONS"] = "none"


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    folder = tmp_path / "data"
    monkeypatch.setenv("UC_DATA_DIR", str(folder))
    return folder


def pytest_addoption(parser):
    parser.addoption("--compiled", metavar="FOLDER", help="test the compiled build installed there")


def pytest_configure(config):
    if folder := config.getoption("compiled"):
        sys.path.insert(0, folder)
