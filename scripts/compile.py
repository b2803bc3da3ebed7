"""Compiles the engines for `.venv`, whose Python must run it. `scripts/play.py compile` does so.

It works on a copy of the sources, and moves the result into place only when it is whole.
A kill can look like any other failure, so each is logged and none stops the next try.
"""

import compileall
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pip_setup
from filelock import FileLock, Timeout
from launcher import (
    BUILDS,
    ENGINES,
    ROOT,
    build_folder,
    engine_files,
    failure_log,
    fingerprint,
    missing_compiler,
)

_BUILDS_KEPT = 3  # a running game may still be using an older one


class BuildFailed(Exception):
    def __init__(self, reason: str, output: str = "") -> None:
        super().__init__(reason)
        self.output = output


def _install(*arguments: str | Path, variables: dict[str, str], failure: str) -> str:
    """Run pip, and return its output."""
    options = ["--disable-pip-version-check", "install", "--verbose", "--no-deps"]
    result = subprocess.run(
        [sys.executable, "-m", "pip", *options, *arguments],
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if result.returncode < 0:
        raise BuildFailed("pip was killed.", result.stdout)
    if result.returncode:
        raise BuildFailed(f"{failure} {pip_setup.advice(result.stdout)}".strip(), result.stdout)
    return result.stdout


def build(work: Path) -> None:
    source, tools, built = work / "source", work / "tools", work / "built"
    for name in engine_files():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, source / name)
    folder = BUILDS / fingerprint(source)  # the checkout may change meanwhile
    (source / "README.md").touch()
    variables = pip_setup.environment(sys.executable) | {"PYTHONPATH": str(tools)}
    install, lock = partial(_install, variables=variables), ROOT / "requirements" / "build.txt"
    no_tools = "The compiler's libraries could not be installed."
    install("--require-hashes", "--target", tools, "-r", lock, failure=no_tools)
    unfinished = "The compiler did not finish."
    output = install("--no-build-isolation", "--target", built, source, failure=unfinished)
    if not list(built.glob("core/compiled*")):  # `setup.py` has fallen back to plain Python
        raise BuildFailed(unfinished, output)
    for extra in [path for path in built.iterdir() if path.name not in ENGINES]:
        shutil.rmtree(extra)
    built.rename(folder)


def _build_or_log_why_not() -> None:
    for old in BUILDS.glob("work*"):  # of runs that were killed
        shutil.rmtree(old, ignore_errors=True)
    log = failure_log()
    try:
        # A folder of its own, because the pip of a killed run may still be writing.
        with tempfile.TemporaryDirectory("", "work", BUILDS, ignore_cleanup_errors=True) as work:
            build(Path(work))
    except (BuildFailed, OSError, SystemExit) as error:
        with contextlib.suppress(OSError):
            reason = " ".join(str(error).split())
            log.write_text(f"{reason}\n\n{getattr(error, 'output', '')}", "utf-8")
        sys.exit(f"Compiling failed, so the bots are slower. {error} See {log}.")


def _tidy() -> None:
    for log in BUILDS.glob("*.failed"):
        log.unlink()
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
            _build_or_log_why_not()
            _tidy()
            for folder in (build_folder(), ROOT / "net", ROOT / "tui", BUILDS.parent / "lib"):
                compileall.compile_dir(folder, quiet=2)


if __name__ == "__main__":
    try:
        main(background="--background" in sys.argv)
    except KeyboardInterrupt:
        sys.exit("Compiling was stopped.")
