"""Makes the checkout's virtual environments from the locked requirements, when out of date.

`.venv` is for playing, and holds a compiled copy of the game. `.venv-dev` is for working on it, and
runs the checkout itself as plain Python, so that no stale binary shadows an edit.
"""

import hashlib
import os
import subprocess
import sys
import threading
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PLAY, DEV = ROOT / ".venv", ROOT / ".venv-dev"


def command(venv: Path, name: str = "python") -> str:
    return str(venv / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}"))


def sources() -> list[Path]:
    folders = ("core", "ai", "net", "tui", "docs")  # the app shows the rule books
    found = [path for name in folders for path in (ROOT / name).rglob("*.*")]
    return sorted(path for path in found if path.is_file() and "__pycache__" not in path.parts)


def _fingerprint(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(bytes(path) + path.read_bytes() for path in paths)).hexdigest()


def prepare(venv: Path) -> None:
    """Make sure that the environment holds its locked libraries and this checkout's game."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before any version is enforced
        sys.exit(f"Undercities needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    lock = ROOT / "requirements" / ("dev.txt" if venv == DEV else "play.txt")
    project = [ROOT / "pyproject.toml", ROOT / "setup.py", *([] if venv == DEV else sources())]
    libraries, game = f"{sys.version_info.minor}-{_fingerprint([lock])}", _fingerprint(project)
    stamp, usable = venv / "stamp", Path(command(venv)).exists()
    installed = stamp.read_text().split() if usable and stamp.exists() else []
    if installed == [libraries, game]:
        return

    pip = [command(venv), "-m", "pip", "--disable-pip-version-check"]
    if libraries not in installed:
        print(f"Setting up in {venv}. This needs the network, and happens once.", flush=True)
        _step(
            "Making a virtual environment",
            [sys.executable, "-m", "venv", "--clear", str(venv)],
            "On Debian and Ubuntu, install the python3-venv package first.",
        )
        _step(
            "Installing the libraries",
            [*pip, "install", "--require-hashes", "-r", str(lock)],
            "Check the network connection and try again.",
        )
    stamp.write_text(libraries)
    install = [
        *pip,
        "install",
        "--verbose",
        "--no-deps",
        "--no-build-isolation",
        "--force-reinstall",
    ]
    _step(
        "Installing the game" if venv == DEV else "Compiling the game, which takes a minute or two",
        [*install, "--editable", str(ROOT)] if venv == DEV else [*install, str(ROOT)],
        f"Delete {venv} and try again.",
    )
    stamp.write_text(f"{libraries} {game}")


def _step(title: str, arguments: list[str], advice: str) -> None:
    """Run one step, with a dot every two seconds; its output is shown only on failure."""
    print(title, end=" ", flush=True)
    done = threading.Event()

    def tick() -> None:
        while not done.wait(2):
            print(".", end="", flush=True)

    threading.Thread(target=tick, daemon=True).start()
    try:
        result = subprocess.run(
            arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        )
    except KeyboardInterrupt:
        sys.exit("\nSet-up was stopped. The same command goes on with it.")
    finally:
        done.set()
    lines = result.stdout.splitlines()
    if result.returncode:
        sys.exit("\n".join(["", *lines[-20:], f"Set-up failed. {advice}"]))
    print("done", *[line for line in lines if "Not compiled" in line], sep="\n", flush=True)
