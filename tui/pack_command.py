"""The `uc-pack` command."""

import argparse
import sys
from pathlib import Path
from typing import Final

from ai.arena import Match
from core import catalog
from core.pack_export import export
from core.pack_files import PackError
from core.pack_reader import Pack
from core.words import number, printable
from net import installed
from net.commands import Parser, games_help

_TRIALS: Final = 2  # for each number of players
_PATIENCE: Final = 120  # seconds, for those
_NOTES_SHOWN: Final = 20


def _parser() -> Parser:
    parser = Parser("uc-pack", "Make and check packs of your own cards and boards.")
    jobs = parser.add_subparsers(dest="job", required=True, parser_class=_Job)
    job = jobs.add_parser("export", help="write a game's built-in content as a pack to edit")
    job.add_argument("game", metavar="GAME", help=games_help())
    job.add_argument("folder", metavar="DIR", type=Path)
    job = jobs.add_parser("check", help="list a pack's problems, or let bots try it")
    job.add_argument("path", metavar="PATH", help="a .toml file, or a folder of them")
    job = jobs.add_parser("install", help="check a pack, and offer it on the new-game screen")
    job.add_argument("path", metavar="PATH", help="a .toml file, or a folder of them")
    job.add_argument("--replace", action="store_true", help="write over one of the same name")
    return parser


class _Job(Parser):
    def __init__(self, prog: str, **_: object) -> None:
        super().__init__(prog, "")


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    try:
        {"export": _export, "check": _check, "install": _install}[args.job](args)
    except PackError as error:
        print(*map(printable, error.problems), sep="\n", file=sys.stderr)
        parser.error(f"the pack has {number(len(error.problems), ('problem', 'problems'))}")
    except ValueError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _export(args: argparse.Namespace) -> None:
    files = export(catalog.box(args.game.strip().lower()).name, args.folder.expanduser())
    print(f"Wrote {', '.join(files)} to {args.folder}.")


def _install(args: argparse.Namespace) -> None:
    if not Path(args.path).expanduser().exists():
        raise ValueError(f"{args.path}: there is no such file or folder")
    _check(args)
    print(f"Installed as {installed.install(Path(args.path).expanduser(), args.replace)}.")


def _check(args: argparse.Namespace) -> None:
    pack = installed.read(args.path)
    box = catalog.box(pack.game)
    print(f"{pack.name}, for {box.title}")
    for note in pack.notes[:_NOTES_SHOWN]:
        print(f"  {printable(note)}")
    if len(pack.notes) > _NOTES_SHOWN:
        print(f"  … and {len(pack.notes) - _NOTES_SHOWN} more")
    print()
    for shelf in box.browse(pack.source):
        print(f"  {sum(leaf.copies for leaf in shelf.leaves):4} {shelf.title}")
    print(f"\n{_TRIALS} games of greedy bots at each size of table:", flush=True)
    for players in sorted({box.players[0], box.usual_players, box.players[-1]}):
        print(f"  {_trial(pack, players)}", flush=True)
    print("\nThe pack is good.")


def _trial(pack: Pack, players: int) -> str:
    options = catalog.box(pack.game).options(players)
    fullest = {o.name: o.values[-1] for o in options if len(o.values) <= 2}
    match = Match(pack.game, ["greedy"] * players, [None] * players, 1, fullest, pack=pack.source)
    size = number(players, ("player", "players"))
    try:
        games = list(match.results(range(0, _TRIALS * players, players), _PATIENCE))
    except TimeoutError:
        problem = f"the bots' games with {size} didn't end within {_PATIENCE} s"
        raise PackError(
            [f"{pack.name}: {problem}: an effect may loop, or offer too much"]
        ) from None
    scores = sorted(" ".join(str(result.score) for result in game) for game in games)
    return f"{size}, scores {'; '.join(scores)}"


if __name__ == "__main__":
    main()
