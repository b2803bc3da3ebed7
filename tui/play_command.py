"""The `uc-play` command."""

import argparse
import sys
from pathlib import Path

from net.commands import Parser, chosen_box, table_setup
from tui import errands
from tui.saved_games import saved_games
from tui.terminal import add_screen_arguments, open_app


def _parser() -> Parser:
    parser = Parser("uc-play", "Play offline. With no arguments it opens the home screen.")
    parser.add_table_arguments()
    parser.add_argument("--solo", action="store_true", help="play the solo game, with no bots")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--learn", action="store_true", help="play a guided first game")
    instead.add_argument("--resume", action="store_true", help="continue the latest saved game")
    instead.add_argument("--replay", type=Path, metavar="FILE", help="step through a save")
    add_screen_arguments(parser)
    return parser


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    try:
        start = _start(args)
    except ValueError as error:
        parser.error(str(error))
    sys.exit(open_app(parser, args, start))


def _start(args: argparse.Namespace) -> errands.Errand | None:
    given = (args.pack, args.bots, args.seed, args.hints)
    new = args.solo or args.option or args.also or any(each is not None for each in given)
    if args.replay:
        if new or args.game:
            raise ValueError("--replay takes only a FILE")
        return _replay(args.replay.expanduser())
    if new and (args.resume or args.learn):
        raise ValueError(f"--{'resume' if args.resume else 'learn'} takes only a GAME")
    if args.learn:
        return errands.Learn(chosen_box(args).name)
    if args.resume:
        prefix = chosen_box(args).name if args.game else ""
        for path, _ in saved_games():
            if path.name.startswith(prefix):
                return errands.Resume(path)
        raise ValueError("there is no saved game to resume")
    return _new_game(args) if new or args.game else None


def _replay(path: Path) -> errands.Watch:
    from net.chronicle import Chronicle  # the home screen does without the engines
    from net.saves import SaveError

    try:
        Chronicle(path).at(0)
    except SaveError as error:
        raise ValueError(str(error)) from None
    return errands.Watch(path)


def _new_game(args: argparse.Namespace) -> errands.Play:
    if args.solo and (args.bots or args.also):
        raise ValueError(
            f"a solo game has one player: drop --solo or --{'bots' if args.bots else 'also'}"
        )
    usual = [] if args.solo or args.also else ["normal"] * (chosen_box(args).usual_players - 1)
    bots = usual if args.bots is None else args.bots
    return errands.Play(table_setup(args, 1 + len(args.also) + len(bots), bots), tuple(args.also))


if __name__ == "__main__":
    main()
