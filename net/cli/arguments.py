"""What the commands share: their parser, and the arguments that describe a table."""

from __future__ import annotations

import argparse
import io
import math
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

import ai
from core import build, catalog
from core.text.english import printable
from net.input_limits import DEFAULT_PACE, SLOWEST_PACE
from net.storage.content import installed_packs

if TYPE_CHECKING:
    from core.packs.reader import LoadedPack
    from net.storage.seating.setup import TableSetup


class _Version(argparse.Action):
    """Unlike argparse's own, it looks the version up only when asked."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print(parser.prog, build.version())
        parser.exit()


class Parser(argparse.ArgumentParser):
    """Reports a usage or input error as one message, with exit status 2."""

    def __init__(self, command: str, description: str) -> None:
        super().__init__(prog=command, description=description, allow_abbrev=False)
        self.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
        # A character that the terminal's encoding lacks is no reason to fail.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")

    def error(self, message: str) -> NoReturn:
        print(f"{self.prog}: {printable(message)}", file=sys.stderr)
        sys.exit(2)

    def add_table_arguments(self) -> None:
        self.add_argument("game", nargs="?", metavar="GAME", help=games_help())
        self.add_argument(
            "--bots", type=words, metavar="L,L", help=f"a level for each: {', '.join(ai.LEVELS)}"
        )
        self.add_argument(
            "--rivals", type=words, default=[], metavar="NAME,NAME", help="who the bots are"
        )
        self.add_argument("--no-talk", action="store_true", help="the bots make no remarks")
        self.add_argument("--seed", type=int, metavar="N", help="deal the same game again")
        self.add_variant_arguments()
        self.add_argument(
            "--pace",
            type=seconds_up_to(SLOWEST_PACE),
            metavar="SECONDS",
            help=f"the least time between a bot's moves (default: {DEFAULT_PACE})",
        )
        self.add_argument(
            "--hints",
            action=argparse.BooleanOptionalAction,
            help="let players ask a bot for advice (default: only a person alone with bots)",
        )

    def add_variant_arguments(self) -> None:
        self.add_argument(
            "--pack",
            type=_pack,
            metavar="PATH",
            help="play with other cards and boards: a file, a folder, or an installed pack's name",
        )
        self.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help=f"set one of the game's options; may be repeated. {_options_help()}",
        )


def games_help() -> str:
    return f"one of: {', '.join(catalog.GAMES)}"


def _options_help() -> str:
    def spelled(option: catalog.Option) -> str:
        return f"{option.name}={'|'.join(map(catalog.spell, option.values))}"

    games = map(catalog.game_info, catalog.GAMES)
    return "; ".join(
        f"{info.name}: {', '.join(map(spelled, info.options(info.default_players)))}"
        for info in games
    )


def words(text: str) -> list[str]:
    return [word.strip().lower() for word in text.split(",") if word.strip()]


def _pack(place: str) -> LoadedPack:
    try:
        return installed_packs.opened(place).load()
    except ValueError as error:
        raise argparse.ArgumentTypeError(installed_packs.first_problem(error)) from None


def seconds_up_to(most: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            seconds = float(text)
        except ValueError:
            seconds = math.nan
        if not 0 <= seconds <= most:
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a number of seconds from 0 to {most}"
            )
        return seconds

    return parse


def chosen_game(args: argparse.Namespace) -> catalog.GameInfo:
    pack = getattr(args, "pack", None)
    info = catalog.game_info((args.game or (pack.game if pack else catalog.GAMES[0])).lower())
    if pack and pack.game != info.name:
        raise ValueError(f"that pack is for {pack.game}, not for {info.name}")
    return info


def chosen_options(args: argparse.Namespace) -> dict[str, catalog.OptionValue]:
    info = chosen_game(args)
    known = {option.name: option for option in info.options(info.default_players)}
    options: dict[str, catalog.OptionValue] = {}
    for text in args.option:
        name, equals, value = text.partition("=")
        name = name.strip().lower()
        if not equals:
            raise ValueError(f"--option takes NAME=VALUE, not {text!r}")
        options[name] = known[name].parse(value) if name in known else value
    return options


def table_setup(args: argparse.Namespace, seats: int, bots: list[str]) -> TableSetup:
    """The table that the arguments describe; a `ValueError` says what is wrong with them."""
    from net.storage.seating.setup import TableSetup  # the home screen does without pydantic

    setup = TableSetup(
        game=chosen_game(args).name,
        seats=seats,
        bots=bots,
        options=chosen_options(args),
        seed=args.seed,
        pace=DEFAULT_PACE if args.pace is None else args.pace,
        hints=args.hints,
        rivals=args.rivals,
        talk=not args.no_talk,
    )
    if args.pack:
        setup = setup.with_pack(args.pack.name, args.pack.source)
    setup.option_values()
    return setup
