"""The set-up under a user's own pip settings. Nothing is downloaded."""

import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent.parent / "scripts"


@pytest.fixture
def pip_setup(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    (tmp_path / "pip.conf").touch()
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.syspath_prepend(SCRIPTS)
    return __import__("pip_setup")


def install(variables, *arguments):
    line = [sys.executable, "-m", "pip", "--disable-pip-version-check", "install", *arguments]
    result = subprocess.run(line, env=variables, capture_output=True, text=True)
    return result.stdout + result.stderr


def test_settings_about_downloads_apply_and_no_others(pip_setup, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy.py", "")
        wheel.writestr("toy-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: toy\nVersion: 1")
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("toy-1.dist-info/RECORD", "")
    (tmp_path / "pip.conf").write_text(
        "[global]\nuser = true\nquiet = 2\nrequire-virtualenv = true\nno-index = true\n"
        "find-links = overruled\nproxy = overruled\nclient_cert = mine.pem\n"
        f"[install]\ndry-run = true\nroot = {tmp_path / 'root'}\nrequire-hashes = true\n"
        f"find-links =\n  {(tmp_path / 'empty').as_uri()}\n  {tmp_path.as_uri()}\n"
    )
    monkeypatch.setenv("PIP_PREFIX", str(tmp_path / "prefix"))
    monkeypatch.setenv("PIP_PROXY", "http://127.0.0.1:9")
    variables = pip_setup.environment(sys.executable)
    assert variables.pop("PIP_CLIENT_CERT") == "mine.pem"
    assert (variables["PIP_PROXY"], variables["PIP_NO_INDEX"]) == ("http://127.0.0.1:9", "true")
    said = install(variables, "--target", tmp_path / "site", "toy")
    assert (tmp_path / "site" / "toy.py").exists(), said


def test_settings_that_cannot_be_read_stop_the_set_up(pip_setup, tmp_path):
    (tmp_path / "pip.conf").write_text("proxy = no heading")
    with pytest.raises(SystemExit, match=r"pip\.conf"):
        pip_setup.environment(sys.executable)


def test_network_is_blamed_only_if_it_is_the_cause(pip_setup, tmp_path):
    variables = os.environ | {"PIP_CONFIG_FILE": os.devnull, "no_proxy": "127.0.0.1"}
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        offline = install(
            variables, "--index-url", index, "--retries", "1", "--timeout", "1", "toy"
        )
    assert "network" in pip_setup.advice(offline)
    assert "doesn't offer" in pip_setup.advice(install(variables, "--no-index", "toy"))
    assert pip_setup.advice(offline + "[Errno 28] No space left on device") == "The disk is full."
    assert pip_setup.advice("ERROR: Can not perform a '--user' install.") == ""
