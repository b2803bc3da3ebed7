"""Compiles the engines for `.venv`, whose Python must run it. `scripts/play.py compile` does so.

It works on a copy of the sources, and moves the result into place only when it is whole.
"""

import compileall
import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock, Timeout
from launcher import (
    BUILDS,
    ENGINES,
    ROOT,
    build_folder,
    engine_files,
    fingerprint,
    missing_compiler,
)

_BUILDS_KEPT = 3  # a running game may still be using an older one


def _pip(*arguments: str | Path, tools: Path) -> subprocess.CompletedProcess[str]:
    options = ["--disable-pip-version-check", "install", "--verbose", "--no-deps"]
    return subprocess.run(
        [sys.executable, "-m", "pip", *options, *arguments],
        env=os.environ | {"PYTHONPATH": str(tools)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def build(work: Path) -> None:
    source, tools, built = work / "source", work / "tools", work / "built"
    for name in engine_files():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, source / name)
    folder = BUILDS / fingerprint(source)  # the checkout may change meanwhile
    (source / "README.md").touch()
    lock = ROOT / "requirements" / "build.txt"
    result = _pip("--require-hashes", "--target", tools, "-r", lock, tools=tools)
    if result.returncode:
        sys.exit(f"{result.stdout[-2000:]}\nThe compiler's libraries could not be downloaded.")
    result = _pip("--no-build-isolation", "--target", built, source, tools=tools)
    if result.returncode or not list(built.glob("core/compiled*")):
        folder.with_suffix(".failed").write_text(result.stdout, "utf-8")
        sys.exit(f"Compiling failed, so the bots are slower. See {folder.with_suffix('.failed')}.")
    for extra in [path for path in built.iterdir() if path.name not in ENGINES]:
        shutil.rmtree(extra)
    built.rename(folder)


def _tidy() -> None:
    builds = [path for path in BUILDS.iterdir() if path.is_dir()]
    for old in sorted(builds, key=lambda path: -path.stat().st_mtime)[_BUILDS_KEPT:]:
        shutil.rmtree(old, ignore_errors=True)


def _yield_to_the_game() -> None:
    """Linux shares the cores between sessions first, so this one is lowered as well."""
    if hasattr(os, "nice"):
        os.nice(19)
    with contextlib.suppress(OSError):
        Path("/proc/self/autogroup").write_text("19")


def main(background: bool) -> None:
    if background:
        _yield_to_the_game()
    elif not build_folder().is_dir():
        if advice := missing_compiler():
            sys.exit(f"The engines can't be compiled: {advice}.")
        print("Compiling the engines, which takes a minute or two.", flush=True)
    BUILDS.mkdir(exist_ok=True)
    with contextlib.suppress(Timeout), FileLock(BUILDS / "lock", blocking=not background):
        if not build_folder().is_dir():
            work = BUILDS / "work"
            shutil.rmtree(work, ignore_errors=True)  # of a run that was killed
            try:
                build(work)
            finally:
                shutil.rmtree(work, ignore_errors=True)
            _tidy()
            for folder in (build_folder(), ROOT / "net", ROOT / "tui", Path(sys.prefix, "lib")):
                compileall.compile_dir(folder, quiet=2)


if __name__ == "__main__":
    try:
        main(background="--background" in sys.argv)
    except KeyboardInterrupt:
        sys.exit("Compiling was stopped.")
