"""Makes the checkout's virtual environments from the locked requirements, when out of date.

`.venv` is for playing: it has only the game's libraries, and `launcher.py` finds the game for it.
`.venv-dev` is for working on it, and always runs the checkout as plain Python.
"""

import hashlib
import os
import sqlite3
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from pathlib import Path

import pip_setup

ROOT = Path(__file__).resolve().parent.parent
PLAY, DEV = ROOT / ".venv", ROOT / ".venv-dev"
_LAUNCHER = ROOT / "scripts" / "launcher.py"
_MOST_PIPS = 6


def command(venv: Path, name: str = "python") -> str:
    return str(venv / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}"))


def _fingerprint(*paths: Path) -> str:
    return hashlib.sha256(b"".join(bytes(path) + path.read_bytes() for path in paths)).hexdigest()


def prepare(venv: Path) -> None:
    """Make sure that the environment holds its locked libraries and this checkout's commands."""
    lock = ROOT / "requirements" / ("dev.txt" if venv == DEV else "play.txt")
    libraries = f"{sys.version_info.minor}-{_fingerprint(lock)}"
    game = _fingerprint(ROOT / "pyproject.toml", ROOT / "setup.py" if venv == DEV else _LAUNCHER)
    if _installed(venv) == [libraries, game]:
        return
    try:
        with _only_one_set_up(venv):
            if libraries not in _installed(venv):
                _install_libraries(venv, lock)
                (venv / "stamp").write_text(libraries)
            if game not in _installed(venv):
                _install_game(venv)
                (venv / "stamp").write_text(f"{libraries} {game}")
    except KeyboardInterrupt:
        sys.exit("\nSet-up was stopped. The same command goes on with it.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Set-up failed: {venv} can't be written ({error}).")


def _installed(venv: Path) -> list[str]:
    stamp = venv / "stamp"
    return stamp.read_text().split() if Path(command(venv)).exists() and stamp.exists() else []


@contextmanager
def _only_one_set_up(venv: Path) -> Iterator[None]:
    """SQLite has the standard library's only portable file lock. It ends with its process."""
    with closing(sqlite3.connect(f"{venv}.lock", timeout=0.5)) as lock:
        notice = "Waiting for another start to finish setting up.\n"
        while True:
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                print(notice, end="", file=sys.stderr, flush=True)
                notice = ""
        yield


def _pip_install(venv: Path) -> list[str]:
    """Python caches the bytecode of what it really imports, which is much less."""
    options = ["--disable-pip-version-check", "install", "--no-deps", "--no-compile"]
    return [command(venv), "-m", "pip", *options]


def _install_libraries(venv: Path, lock: Path) -> None:
    print(f"Setting up in {venv}. This needs the network, and happens once.", file=sys.stderr)
    (venv / "stamp").unlink(missing_ok=True)
    _step("Making a virtual environment", [[sys.executable, "-m", "venv", "--clear", str(venv)]])
    with tempfile.TemporaryDirectory() as folder:
        install = [*_pip_install(venv), "--require-hashes", "-r"]
        _step(
            "Installing the libraries",
            [[*install, str(part)] for part in _split(lock, Path(folder))],
            pip_setup.environment(command(venv)),
        )


def _split(lock: Path, folder: Path) -> list[Path]:
    """A part of the lock for each pip. Most of pip's time goes on reading indexes, on one core."""
    entries = lock.read_text("utf-8").replace("\\\n", "").splitlines()
    entries.sort(key=len)  # a library with many hashes has a long index too
    count = min(os.cpu_count() or 1, _MOST_PIPS)
    parts = [folder / f"{number}.txt" for number in range(count)]
    for number, part in enumerate(parts):
        part.write_text("\n".join(entries[number::count]), "utf-8")
    return parts


def _install_game(venv: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        editable = ["--no-build-isolation", "--editable", str(ROOT)]
        what = editable if venv == DEV else [str(_launcher_wheel(Path(folder)))]
        install = [*_pip_install(venv), "--force-reinstall", *what]
        _step(
            "Installing the game",
            [install],
            pip_setup.environment(command(venv)),
            f"Delete {venv} and try again.",
        )


def _launcher_wheel(folder: Path) -> Path:
    """A wheel with the commands and the launcher, which takes no build tools to make."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    name, version = project["name"], project["version"]
    scripts = [f"{script} = {function}\n" for script, function in project["scripts"].items()]
    about = f"{name}-{version}.dist-info"
    files = {
        f"{name}_launcher.py": _LAUNCHER.read_text("utf-8"),
        f"{name}.pth": f"import {name}_launcher; {name}_launcher.activate()\n",
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{about}/entry_points.txt": "".join(["[console_scripts]\n", *scripts]),
    }
    files[f"{about}/RECORD"] = "".join(f"{each},,\n" for each in (*files, f"{about}/RECORD"))
    path = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for each, text in files.items():
            wheel.writestr(each, text)
    return path


def _run(
    arguments: list[str], variables: dict[str, str] | None
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        arguments,
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def _step(
    title: str,
    commands: list[list[str]],
    variables: dict[str, str] | None = None,
    advice: str = "The same command tries again.",
) -> None:
    """Run commands side by side, with a dot every two seconds. Only a failure's output is shown."""
    print(title, end=" ", file=sys.stderr, flush=True)
    with ThreadPoolExecutor(len(commands)) as threads:
        runs = [threads.submit(_run, arguments, variables) for arguments in commands]
        while wait(runs, timeout=2).not_done:
            print(".", end="", file=sys.stderr, flush=True)
    for result in (run.result() for run in runs):
        if result.returncode:
            advice = pip_setup.advice(result.stdout) or advice
            sys.exit("\n".join(["", *result.stdout.splitlines()[-20:], f"Set-up failed. {advice}"]))
    print("done", file=sys.stderr, flush=True)
