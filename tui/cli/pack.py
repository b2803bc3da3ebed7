"""The `uc-pack` command."""

import argparse
import sys
import time
from collections.abc import Iterator
from typing import Final

from ai.arena import Match
from core import catalog
from core.packs.export import export
from core.packs.files import PackError
from core.packs.reader import LoadedPack
from core.text.english import number, printable
from net.cli.arguments import Parser, games_help
from net.storage.content import installed_packs
from net.storage.paths import typed_path

_TRIALS: Final = 2  # for each number of players
_TIME_LIMIT: Final = 60  # seconds, for random games and again for the bots'
_NOTES_SHOWN: Final = 30


def _parser() -> Parser:
    parser = Parser("uc-pack", "Make and check packs of your own cards and boards.")
    jobs = parser.add_subparsers(dest="job", required=True, parser_class=_Job)
    job = jobs.add_parser("export", help="write a game's built-in content as a pack to edit")
    job.add_argument("game", metavar="GAME", help=games_help())
    job.add_argument("folder", metavar="DIR", type=typed_path)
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
        if len(error.problems) == 1:
            parser.error(error.problems[0])
        print(*map(printable, error.problems), sep="\n", file=sys.stderr)
        parser.error(f"the pack has {number(len(error.problems), ('problem', 'problems'))}")
    except ValueError as error:
        parser.error(str(error))
    except OSError as error:
        parser.error(f"{error.filename}: it can't be used: {error.strerror}")
    except KeyboardInterrupt:
        sys.exit(130)


def _export(args: argparse.Namespace) -> None:
    files = export(catalog.game_info(args.game.strip().lower()).name, args.folder)
    print(f"Wrote {', '.join(files)} to {args.folder}.")


def _install(args: argparse.Namespace) -> None:
    if not (path := typed_path(args.path)).exists():
        raise ValueError(f"{args.path}: there is no such file or folder")
    installed_packs.place_for(path, args.replace)
    _check(args)
    print(f"Installed as {installed_packs.install(path, args.replace)}.")


def _check(args: argparse.Namespace) -> None:
    pack = installed_packs.read(args.path)
    info = catalog.game_info(pack.game)
    print(f"{pack.name}, for {info.title}", *_summary(pack), sep="\n", flush=True)
    sizes = sorted({info.players[0], info.default_players, info.players[-1]})
    try:
        _trial(pack, "random", sizes[-1], _TIME_LIMIT)
    except TimeoutError:
        problem = f"a game of random moves didn't end within {_TIME_LIMIT} s: an effect is too long"
        raise PackError([f"{pack.name}: {problem}"]) from None
    print("\nGames of greedy bots:")
    deadline = time.monotonic() + _TIME_LIMIT
    try:
        for players in sizes:
            scores = _trial(pack, "greedy", players, deadline - time.monotonic())
            print(f"  {number(players, ('player', 'players'))}, scores {scores}", flush=True)
    except TimeoutError:
        print(
            f"  Stopped after {_TIME_LIMIT} s. Very large hands or long effects make the bots slow."
        )
    print("\nThe pack is good.")


def _summary(pack: LoadedPack) -> Iterator[str]:
    """Lines on how the pack was read, its new cards, and how many there are of each kind."""
    info = catalog.game_info(pack.game)
    card_groups, usual = (
        info.card_groups(pack.source),
        {x for s in info.card_groups(None) for x in s.cards},
    )
    new = [card for group in card_groups for card in group.cards if card not in usual]
    for lines in (pack.notes, [f"{x.name} ({x.kind}): {x.text}".replace(" ()", "") for x in new]):
        if lines:
            yield ""
        yield from (f"  {printable(line)}" for line in lines[:_NOTES_SHOWN])
        if len(lines) > _NOTES_SHOWN:
            yield f"  … and {len(lines) - _NOTES_SHOWN} more"
    yield ""
    yield from (f"  {sum(card.copies for card in s.cards):4} {s.title}" for s in card_groups)


def _trial(pack: LoadedPack, level: str, players: int, timeout: float) -> str:
    """Play trial games with all the pack's optional content, and return their scores as text."""
    options = [
        option
        for option in catalog.game_info(pack.game).options(players)
        if not option.problem_with(pack.source)
    ]
    fullest = {o.name: o.values[-1] for o in options if len(o.values) <= 2}
    match = Match(pack.game, [level] * players, [None] * players, 1, fullest, pack=pack.source)
    games = list(match.results(range(0, _TRIALS * players, players), max(0, timeout)))
    if stalled := next((game[0].stalled for game in games if game[0].stalled), ""):
        raise PackError([f"{pack.name}: a game of {level} bots {stalled}"])
    return "; ".join(sorted(" ".join(str(result.score) for result in game) for game in games))


if __name__ == "__main__":
    main()
