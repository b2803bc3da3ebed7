"""Tries the game on Windows' Python, under Wine: the start script, a game, and the tests.

It needs x86-64 Linux with `wine`, `micromamba` and GNU `ld`, and keeps what it downloads in
`.windows-trial`. Arguments go to pytest in place of the usual choice of tests.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from environment import DEV, ROOT, command, prepare

# With a dot, so that setuptools doesn't follow Wine's link to the root in search of packages.
WORK = ROOT / ".windows-trial"
PYTHON, CHECKOUT = WORK / "python", WORK / "a checkout"  # many Windows paths have a space
WINE = os.environ | {
    "WINEPREFIX": str(WORK / "wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=;ucrtbase=n,b",
    "WINEPATH": f"Z:{PYTHON};Z:{PYTHON}/Library/bin",
    "UC_NO_DISCOVERY": "1",
}
TESTS = ["tests"]
LOCAL = ["--bind", "127.0.0.1", "--port", "0", "--no-discovery"]


def set_up() -> None:
    if (WORK / "ready").exists():
        return
    WORK.mkdir(parents=True, exist_ok=True)
    subprocess.run(["wine", "wineboot", "-i"], env=WINE, check=True)
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=WINE, check=True)
    create = ["micromamba", "create", "-y", "-q", "--platform", "win-64", "-c", "conda-forge"]
    subprocess.run([*create, "-p", str(PYTHON), "python=3.13"], check=True)
    _bridge_gaps_of_wine()
    (WORK / "ready").touch()


def _bridge_gaps_of_wine() -> None:
    """Wine 8 lacks three things that Python and Rust's libraries take for granted."""
    (PYTHON / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    (PYTHON / "Lib" / "sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")
    exports = WORK / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    library = WORK / "wine" / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    link = ["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", str(library), str(exports)]
    subprocess.run(link, check=True)


def copy_checkout() -> None:
    """The environments in the copy are kept from one trial to the next."""
    for old in CHECKOUT.glob("[!.]*"):
        shutil.rmtree(old) if old.is_dir() else old.unlink()
    ignored = shutil.ignore_patterns(".*", "build", "__pycache__", "*.egg-info")
    shutil.copytree(ROOT, CHECKOUT, ignore=ignored, dirs_exist_ok=True)


def on_windows(script: str, *arguments: str) -> subprocess.Popen[str]:
    print("> python", script, *arguments, flush=True)
    return subprocess.Popen(
        ["wine", str(PYTHON / "python.exe"), script, *arguments],
        cwd=CHECKOUT,
        env=WINE | {"UC_DATA_DIR": f"Z:{WORK}/data é"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        encoding="cp1252",
        errors="replace",
    )


def passes(script: str, *arguments: str) -> bool:
    with on_windows(script, *arguments) as process:
        for line in process.stdout or ():
            print(line, end="", flush=True)
    return not process.returncode


def _result(player: subprocess.Popen[str]) -> object:
    output = player.communicate(timeout=900)[0]
    return json.loads(output.splitlines()[-1]) if not player.returncode else output


def game_ends_alike() -> bool:
    """A Windows host with a bot of its own, a Windows client and a Linux client."""
    shutil.rmtree(WORK / "data é", ignore_errors=True)
    table = ["undermined", "--seats", "3", "--bots", "easy", "--pace", "0"]
    host = on_windows("scripts/play.py", "host", *table, *LOCAL)
    try:
        _, *place = next(line for line in host.stdout or () if "uc-join" in line).split()
        windows = on_windows("scripts/play.py", "join", *place, "--bot", "greedy")
        linux = subprocess.Popen(
            [command(DEV, "uc-join"), *place, "--bot", "greedy"],
            env=os.environ | {"UC_DATA_DIR": str(WORK / "linux data")},
            stdout=subprocess.PIPE,
            text=True,
        )
        results = [_result(windows), _result(linux)]
    finally:
        subprocess.run(["wineserver", "--kill"], env=WINE)  # only this trial's own Wine
    print(*results, sep="\n")
    return isinstance(results[0], dict) and results[0] == results[1]


def main() -> None:
    if missing := [tool for tool in ("wine", "micromamba", "ld") if not shutil.which(tool)]:
        sys.exit(f"The trial needs {', '.join(missing)}. On Debian, install wine and wine64.")
    prepare(DEV)
    set_up()
    copy_checkout()
    shutil.rmtree(WORK / "linux data", ignore_errors=True)
    arena = ["cities", "--bots", "greedy,random", "--games", "2"]
    checks: dict[str, Callable[[], bool]] = {
        "the start script": lambda: passes("scripts/play.py", "--version"),
        "the arena": lambda: passes("scripts/play.py", "arena", *arena),
        "the game": game_ends_alike,
        "the tests": lambda: passes("scripts/test.py", "-q", "-n2", *(sys.argv[1:] or TESTS)),
    }
    failed = [name for name, check in checks.items() if not check()]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
