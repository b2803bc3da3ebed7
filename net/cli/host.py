"""The `uc-host` command."""

import argparse
import logging
import signal
import sys
import threading
from contextlib import closing
from typing import Final
from urllib.parse import urlsplit

from core import catalog
from net.cli import club, console
from net.cli.arguments import Parser, chosen_game, seconds_up_to, table_setup
from net.host.process.startup import open_club, open_host, serve
from net.host.process.web_gateway import WebOptions, public_url, room_link
from net.host.rate_limits import MAX_CLIENTS
from net.input_limits import DEFAULT_WEB_GUESTS, LONGEST_CLOCK
from net.protocol import Refusal
from net.qr_code import qr_rows
from net.storage.club import database
from net.storage.club.database import Database
from net.storage.paths import typed_path
from net.storage.saves.save_file import SaveError
from net.storage.seating.setup import TableSetup
from net.transport.address import DEFAULT_PORT, Address, is_private

_CLUB_WEB_GUESTS: Final = 100


def _parser() -> Parser:
    parser = Parser("uc-host", "Host a game for others to join with uc-join.")
    parser.add_table_arguments()
    parser.add_argument("--seats", type=int, metavar="N", help="how many play, bots included")
    parser.add_argument(
        "--bind", default="0.0.0.0", metavar="ADDR", help="where to listen (default: everywhere)"
    )
    parser.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        metavar="N",
        help="0 takes any free port (default: %(default)s)",
    )
    parser.add_argument(
        "--no-discovery",
        action="store_true",
        help="don't announce the host on the LAN",
    )
    parser.add_argument("--code", help="what players must type to get in (default: a random one)")
    parser.add_argument(
        "--clock",
        type=seconds_up_to(LONGEST_CLOCK),
        metavar="SECONDS",
        help="limit every decision; 0 turns all limits off (default: 30 s out of turn, else none)",
    )
    parser.add_argument("--web", type=int, metavar="PORT", help="let browsers join on this port")
    parser.add_argument(
        "--web-cert", type=typed_path, metavar="FILE", help="serve HTTPS, with this certificate"
    )
    parser.add_argument(
        "--web-key", type=typed_path, metavar="FILE", help="its key, unless that file has it"
    )
    parser.add_argument(
        "--web-url", metavar="URL", help="where browsers reach that port, such as a reverse proxy"
    )
    parser.add_argument(
        "--web-guests",
        type=int,
        metavar="N",
        help=f"how many browsers at once (default: {DEFAULT_WEB_GUESTS}, "
        f"and at a club {_CLUB_WEB_GUESTS})",
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--list", action="store_true", help="list the saved games, and exit")
    instead.add_argument("--end", metavar="TABLE", help="put a saved game away, and exit")
    instead.add_argument("--delete", metavar="TABLE", help="delete a saved game, and exit")
    club.add_arguments(parser, instead)
    return parser


def _manage_saves(args: argparse.Namespace) -> str | None:
    """What to print, or none if the arguments ask for a host."""
    if args.list and args.club:
        with closing(Database(database.path())) as db:
            return club.list_tables(db)
    if args.list:
        hint = "\nThe club's games are listed by --club --list." if database.path().exists() else ""
        return console.list_saves() + hint
    if args.end is None and args.delete is None:
        return club.run(args)
    remove = console.remove_club_table if args.club else console.remove_save
    return remove(args.end or args.delete or "", delete=args.end is None)


def _web_options(args: argparse.Namespace) -> WebOptions | None:
    if args.web is None:
        if args.web_cert or args.web_key or args.web_url is not None:
            raise ValueError("--web-cert, --web-key and --web-url need --web PORT")
        return None
    if args.web_key and not args.web_cert:
        raise ValueError("--web-key needs --web-cert")
    try:
        url = "" if args.web_url is None else public_url(args.web_url)
    except ValueError as error:
        raise ValueError(f"--web-url: {error}") from None
    guests = args.web_guests or (_CLUB_WEB_GUESTS if args.club else DEFAULT_WEB_GUESTS)
    return WebOptions(args.web, guests, args.web_cert, args.web_key, url)


def _print_link(link: str, by_name: bool) -> None:
    warning = "" if link.startswith("https:") else ", which is not encrypted"
    print(f"Or open this in a browser{warning}:\n\n    {link}\n")
    if "utf" in sys.stdout.encoding.lower():
        # White on black, whatever the terminal's own colours are.
        on, off = ("\x1b[97;40m", "\x1b[0m") if sys.stdout.isatty() else ("", "")
        print(*(f"    {on}{row}{off}" for row in qr_rows(link)), "", sep="\n")
    print(f"For a screen that the whole room looks at: {room_link(link)}\n")
    if warning and not (by_name or is_private(urlsplit(link).hostname or "")):
        print("That address is public, and plain HTTP is served only to private ones.")
        print("Guests from the internet need --web-cert, or a proxy at --web-url.\n")


def _setup(args: argparse.Namespace) -> TableSetup:
    """The first table's. At a club, it is what each member's set-up begins with."""
    if args.days is not None and not args.club:
        raise ValueError("--days needs --club: a game over days needs a standing host")
    if args.club and args.seed is not None:
        raise ValueError("--seed is not for a club, where every table has a deal of its own")
    info, bots = chosen_game(args), args.bots or []
    usual = min(max(info.default_players, len(bots) + 1), info.players[-1])
    setup = table_setup(args, usual if args.seats is None else args.seats, bots)
    setup.clock, setup.days = args.clock, args.days
    return setup


def _headline(setup: TableSetup) -> str:
    title, free = catalog.game_info(setup.game).title, setup.seats - len(setup.bots)
    title += f" with the pack {setup.pack_name}" if setup.pack_name else ""
    return f"Hosting {title}: {free} of {setup.seats} seats are free. To sit down, type:"


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    for flag, port in (("--port", args.port), ("--web", args.web or 0)):
        if not 0 <= port < 1 << 16:
            parser.error(f"{flag} must be from 0 to 65535, not {port}")
    if args.web_guests is not None and not 1 <= args.web_guests <= MAX_CLIENTS:
        parser.error(f"--web-guests must be from 1 to {MAX_CLIENTS}, not {args.web_guests}")
    logging.raiseExceptions = False  # a closed output is no reason for tracebacks
    logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(message)s")
    try:
        if (answer := _manage_saves(args)) is not None:
            print(answer)
            return
        setup, address = _setup(args), Address(args.bind, args.port)
        if args.club:
            _lock = database.lock()  # until the process ends
            host = open_club(setup, address, args.code, _web_options(args))
        else:
            host, _ = open_host(setup, address, args.code, _web_options(args))
    except (ValueError, Refusal, SaveError) as error:
        parser.error(str(error))

    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    print("Hosting a club. To become a member, type:" if args.club else _headline(setup))
    print(f"\n    {host.updates.invitation}\n")
    if host.updates.web_link:
        _print_link(host.updates.web_link, by_name=args.web_url is not None)
    if console.attach(host):
        print("Type list to see the tables, or help for more.")
    print("Ctrl+C stops the host. Games are saved.", flush=True)
    serve(host, stop, announce=not args.no_discovery)


if __name__ == "__main__":
    main()
