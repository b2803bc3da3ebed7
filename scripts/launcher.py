"""Makes `.venv` run the checkout, with the engines from their compiled build if there is one.

A copy is installed there as `undercities_launcher`, and runs at every start of its Python. So it
imports little, and nothing of the game.
"""

import hashlib
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

# The scripts import the original, with any Python. The copy is in `.venv`.
ROOT = Path(__file__).resolve().parents[1] if __name__ == "launcher" else Path(sys.prefix).parent
BUILDS = ROOT / ".venv" / "compiled"
ENGINES, OTHERS = ("core", "ai"), ("net", "tui")
_SUFFIXES = (".py", ".toml", ".npz", ".json", ".gz")


def engine_files() -> list[str]:
    """All that a compiled build is made from, as paths inside the checkout."""
    found, start = ["setup.py", "pyproject.toml"], len(str(ROOT / "_")) - 1
    for package in ENGINES:
        for folder, _, names in os.walk(ROOT / package):
            wanted = [name for name in names if name.endswith(_SUFFIXES) and name[0] != "."]
            found += [f"{folder[start:]}{os.sep}{name}" for name in wanted]
    return sorted(found)


def fingerprint(root: Path) -> str:
    digest = hashlib.sha256(sys.version.encode())
    for name in engine_files():
        digest.update(name.encode() + (root / name).read_bytes())
    return digest.hexdigest()[:16]


@cache
def build_folder() -> Path:
    """Where the build of the checkout's engines is, or will be. It appears whole, at once."""
    return BUILDS / fingerprint(ROOT)


def failure_log() -> Path:
    """Why the last try at that build failed: a line with the reason, and then the output."""
    return build_folder().with_suffix(".failed")


class _Finder:
    def __init__(self) -> None:
        self._engines: Path | None = None  # decided once, so that both come from one place

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if name in ENGINES and self._engines is None:
            self._engines = build_folder() if build_folder().is_dir() else ROOT
        if name in ENGINES or name in OTHERS:
            return PathFinder.find_spec(name, [str(self._engines if name in ENGINES else ROOT)])
        return None


def activate() -> None:
    sys.meta_path.insert(0, _Finder())
    sys.dont_write_bytecode = False  # the libraries were installed without theirs, to save time


def missing_compiler() -> str:
    """What to install so that the engines can be compiled, if anything is missing."""
    import shutil
    import subprocess
    import sysconfig

    if sys.platform == "win32":
        studio = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio")
        return "" if studio.is_dir() else "install Microsoft's C++ Build Tools"
    # Without those tools, macOS has a stand-in compiler that opens a dialog.
    if (
        sys.platform == "darwin"
        and subprocess.run(["xcode-select", "-p"], capture_output=True).returncode
    ):
        return "run xcode-select --install"
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc").split()[0]
    if shutil.which(compiler) is None:
        return f"install a C compiler ({compiler} was not found)"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "install Python's headers (python3-dev on Debian and Ubuntu)"
    return ""


def say_if_not_compiled() -> None:
    """Tell the user what keeps the engines from being compiled, if anything does."""
    if build_folder().is_dir():
        return
    if advice := missing_compiler():
        print(f"Not compiled, so the bots are slower: {advice}.", file=sys.stderr)
    elif (log := failure_log()).exists():
        reason = log.read_text("utf-8", "replace").partition("\n")[0]
        print(f"Compiling failed last time, so the bots are slower. {reason}", file=sys.stderr)
        print(f"It is tried again when a game starts. See {log}.", file=sys.stderr)


def request_build() -> None:
    """Compile in the background, at the lowest priority. That goes on after this process ends."""
    import subprocess

    say_if_not_compiled()
    if build_folder().is_dir() or missing_compiler():
        return
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS
    subprocess.Popen(
        [sys.executable, str(ROOT / "scripts" / "compile.py"), "--background"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
