"""Renews all that depends on the networks. Run it again with the same folder to go on.

It tunes the levels, sets the challenges' goals, studies the cards and mines the puzzles. Then it
runs each command that a console block of `docs/results.md` shows, and puts the new output there.
The ladder's command writes the ratings.
"""

import hashlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

from core import catalog
from net.cli.arguments import Parser

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "docs" / "results.md"
BLOCK = re.compile(r"^```console\n\$ python (?P<command>.+)\n(?P<output>(?:.*\n)*?)```$", re.M)
FIRST = (
    "scripts/bots/handicaps.py cities --ship",
    "scripts/content/challenges.py cities --ship",
    "scripts/content/challenges.py undermined --ship",
    "scripts/content/study.py cities --ship",
    "scripts/content/study.py undermined --ship",
    "scripts/content/puzzles.py cities --ship",
    "scripts/content/puzzles.py undermined --ship",
)


def games_in(command: str) -> list[str]:
    """Those that a command depends on: the one that it names, or else all."""
    return [game for game in catalog.GAMES if game in command] or list(catalog.GAMES)


def kept_output(folder: Path, command: str) -> Path:
    """Other weights give another file."""
    digest = hashlib.sha256(command.encode())
    for game in games_in(command):
        digest.update((ROOT / "ai" / game / "weights.npz").read_bytes())
    return folder / f"{Path(command.split()[0]).stem}-{digest.hexdigest()[:12]}.txt"


def output_of(folder: Path, command: str) -> str:
    kept = kept_output(folder, command)
    if not kept.exists():
        print(f"python {command}", flush=True)
        # An earlier command may have written a file that is part of the build.
        subprocess.run([sys.executable, "scripts/play.py", "compile"], cwd=ROOT, check=True)
        arguments = [sys.executable, *shlex.split(command)]
        output = subprocess.check_output(arguments, cwd=ROOT, encoding="utf-8")
        kept.with_suffix(".new").write_text(output, "utf-8")
        kept.with_suffix(".new").replace(kept)
    return kept.read_text("utf-8")


def with_output(page: str, command: str, output: str) -> str:
    lines = "".join(line.rstrip() + "\n" for line in output.strip("\n").splitlines())
    new = f"```console\n$ python {command}\n{lines}```"
    return BLOCK.sub(lambda block: new if block["command"] == command else block[0], page)


def main() -> None:
    parser = Parser("renew.py", str(__doc__))
    parser.add_argument("folder", type=Path, help="for what each command has printed")
    parser.add_argument("--only", default="", metavar="TEXT", help="the commands that hold this")
    args = parser.parse_args()
    commands = [*FIRST, *[block["command"] for block in BLOCK.finditer(RESULTS.read_text("utf-8"))]]
    if not (chosen := [command for command in commands if args.only in command]):
        parser.error(f"no command holds {args.only!r}")
    try:
        args.folder.mkdir(parents=True, exist_ok=True)
        for command in chosen:
            output = output_of(args.folder, command)
            RESULTS.write_text(with_output(RESULTS.read_text("utf-8"), command, output), "utf-8")
    except (subprocess.CalledProcessError, OSError) as error:
        parser.error(f"{error} The same command goes on from there.")
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command goes on from there.\n")


if __name__ == "__main__":
    main()
