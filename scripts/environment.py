"""Makes the checkout's virtual environment from the locked requirements, when it is out of date."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(lock: str) -> None:
    """Make sure that the environment holds `requirements/<lock>.txt` and this checkout."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before any version is enforced
        sys.exit(f"Undercities needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    requirements = ROOT / "requirements" / f"{lock}.txt"
    inputs = requirements.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    fingerprint = hashlib.sha256(inputs).hexdigest()
    stamp = VENV / f"{lock}.stamp"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return

    print(f"Setting up in {VENV}. This needs the network, and happens once.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    if not PYTHON.exists() or subprocess.run([*pip, "--version"], capture_output=True).returncode:
        _step(
            "[1/3] Making a virtual environment",
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "On Debian and Ubuntu, install the python3-venv package first.",
        )
    _step(
        "[2/3] Installing the libraries",
        [*pip, "install", "--require-hashes", "-r", str(requirements)],
        "Check the network connection and try again.",
    )
    _step(
        "[3/3] Installing the game",
        [*pip, "install", "--no-deps", "--no-build-isolation", "--editable", str(ROOT)],
        f"Delete {VENV} and try again.",
    )
    stamp.write_text(fingerprint)


def _step(title: str, command: list[str], advice: str) -> None:
    """Run one step, with a line for each package; the full output is shown only on failure."""
    print(title, flush=True)
    output = []
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        for line in process.stdout or ():
            output.append(line)
            if line.startswith("Collecting "):
                print("     ", line.split()[1], flush=True)
    if process.returncode:
        sys.exit(f"{''.join(output[-20:])}\nSet-up failed. {advice}")
