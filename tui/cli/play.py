"""The `uc-play` command."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Final

from net.cli.arguments import Parser, chosen_game, table_setup
from net.storage.paths import typed_path
from tui.cli.launch import add_screen_arguments, open_app, tune_for_keys
from tui.storage.saved_games import offline_saves

if TYPE_CHECKING:
    from net.storage.seating.setup import TableSetup
    from tui.terminal.base.navigation import Navigate

_TAKE_ONLY_A_GAME: Final = ("resume", "learn", "challenge", "deal", "match")


def _parser() -> Parser:
    parser = Parser("uc-play", "Play offline. With no arguments it opens the home screen.")
    parser.add_table_arguments()
    parser.add_argument("--solo", action="store_true", help="play the solo game, with no bots")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--learn", action="store_true", help="play a guided first game")
    instead.add_argument("--resume", action="store_true", help="continue the latest saved game")
    instead.add_argument("--replay", type=typed_path, metavar="FILE", help="step through a save")
    instead.add_argument(
        "--challenge", metavar="NAME", help="play a challenge, by its name or its number"
    )
    instead.add_argument(
        "--deal", metavar="CODE", help="play a friend's deal, or with 'today' the deal of the day"
    )
    instead.add_argument("--match", action="store_true", help="play bots that suit your rating")
    add_screen_arguments(parser)
    return parser


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    tune_for_keys()
    try:
        start = _start(args)
    except ValueError as error:
        parser.error(str(error))
    sys.exit(open_app(parser, args, start))


def _start(args: argparse.Namespace) -> Navigate | None:
    from tui.terminal.base import (
        navigation,  # Textual is slow to import, and --help doesn't need it
    )

    given = (args.pack, args.bots, args.seed, args.hints)
    new = args.solo or args.option or args.also or args.rivals or args.no_talk
    new = new or any(each is not None for each in given)
    if args.replay:
        if new or args.game:
            raise ValueError("--replay takes only a FILE")
        return navigation.OpenReplay(_replayable(args.replay))
    for flag in _TAKE_ONLY_A_GAME if new else ():
        if getattr(args, flag) not in (None, False):
            raise ValueError(f"--{flag} takes only a GAME")
    if args.challenge is not None or args.deal is not None:
        return navigation.Play(_set_game(args))
    if args.match:
        return navigation.PlayMatch(chosen_game(args).name)
    if args.learn:
        return navigation.StartTutorial(chosen_game(args).name)
    if args.resume:
        prefix = chosen_game(args).name if args.game else ""
        for path in offline_saves():
            if path.name.startswith(prefix):
                return navigation.Resume(path)
        raise ValueError("there is no saved game to resume")
    return navigation.Play(_new_game(args), tuple(args.also)) if new or args.game else None


def _replayable(path: Path) -> Path:
    from net.storage.saves.save_file import SaveError
    from net.storage.saves.saved_game import SavedGame  # the home screen does without the engines

    try:
        SavedGame(path).at(0)
    except SaveError as error:
        raise ValueError(str(error)) from None
    return path


def _set_game(args: argparse.Namespace) -> TableSetup:
    """The challenge or the deal that is asked for."""
    from net.storage.content import challenges, deal_day, deals

    game = chosen_game(args).name
    if args.challenge is not None:
        among = [each for each in challenges.on_offer() if each.game == game or not args.game]
        return challenges.setup_for(challenges.find(args.challenge, among))
    if args.deal.strip().lower() == "today":
        return deals.of_the_day(game, deal_day.today())
    setup = deals.setup_for(args.deal)
    if args.game and setup.game != game:
        raise ValueError(f"that code is for {setup.game}, not for {game}")
    return setup


def _new_game(args: argparse.Namespace) -> TableSetup:
    if args.solo and (args.bots or args.also):
        raise ValueError(
            f"a solo game has one player: drop --solo or --{'bots' if args.bots else 'also'}"
        )
    usual = [] if args.solo or args.also else ["normal"] * (chosen_game(args).default_players - 1)
    bots = usual if args.bots is None else args.bots
    return table_setup(args, 1 + len(args.also) + len(bots), bots)


if __name__ == "__main__":
    main()
