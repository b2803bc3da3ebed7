"""The `uc-join` command."""

import argparse
import json
import sys
from contextlib import closing

import ai
from ai import loader
from net.cli.arguments import Parser
from net.client.bot_client import HostLost, play_seat
from net.client.client import Client
from net.client.errors import CodeRefused, JoinError, KeyChanged, WhichPlayer
from net.protocol import Join
from net.transport import discovery
from net.transport.address import Address
from tui.cli.launch import add_screen_arguments, has_terminal, open_app, tune_for_keys
from tui.storage import settings


def _parser() -> Parser:
    parser = Parser("uc-join", "Join a game that uc-host is serving.")
    parser.add_argument(
        "address",
        nargs="?",
        metavar="ADDR[:PORT]",
        help="what uc-host printed (default: look for hosts on the LAN)",
    )
    add_screen_arguments(parser)
    parser.add_argument("--code", help="the code that uc-host printed")
    parser.add_argument("--trust", action="store_true", help="accept a host whose key has changed")
    role = parser.add_mutually_exclusive_group()
    role.add_argument("--watch", action="store_true", help="look on, without a seat")
    role.add_argument(
        "--bot",
        metavar="LEVEL",
        help=f"play with no screen, and print the result as JSON: {', '.join(ai.LEVELS)},"
        " or FILE.py:Class for your own",
    )
    return parser


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    tune_for_keys()
    try:
        sys.exit(_run(parser, args))
    except KeyChanged as error:
        parser.error(f"{error}. To join all the same, add --trust")
    except (ValueError, JoinError) as error:
        parser.error(str(error))
    except HostLost as error:
        sys.exit(f"uc-join: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(parser: Parser, args: argparse.Namespace) -> int:
    address = None if args.address is None else Address.parse(args.address)
    if args.also and (args.watch or args.bot):
        raise ValueError("--also is for people who play: drop it, or --watch and --bot")
    if args.bot is not None:
        return _play_as_bot(args, address)

    # Textual is slow to import, and a bot doesn't need it.
    from tui.session.live import LiveSession
    from tui.storage import app_state
    from tui.terminal.base.navigation import Connect, OpenJoinForm

    state, session = app_state.load(), None
    name = args.name or state.club_names.get(str(address)) or settings.load()[0].name
    if address is not None:
        last = state.last_host
        remembered = last.code if last and last.address == str(address) else ""
        try:
            join = Join(name=name, code=args.code or remembered or None, watch=args.watch)
            session = LiveSession.join(address, join, args.trust, args.also)
        except CodeRefused:
            if args.code is not None:
                raise
        except WhichPlayer:  # the app asks
            return open_app(parser, args, Connect(address, join, args.trust, tuple(args.also)))
    if session is not None and not has_terminal():
        session.close()
    invite = OpenJoinForm(address, args.name, args.code or "", args.watch, tuple(args.also))
    return open_app(parser, args, session or invite)


def _play_as_bot(args: argparse.Namespace, address: Address | None) -> int:
    spelled = loader.normalise_name(args.bot)
    bot = loader.load_bot(spelled)
    join = Join(
        name=args.name or f"{spelled.split(':')[-1][:20]} bot", code=args.code, samples=True
    )
    with closing(Client(address or _only_host(), join, trust=args.trust)) as client:
        print(f"Playing at {client.address}.", flush=True)
        view = play_seat(client, bot)
    print(json.dumps({"scores": view.scores, "winners": view.winners}))
    return 0


def _only_host() -> Address:
    found = discovery.find()
    if len(found) != 1:
        places = ", ".join(f"{host.address} ({host.name})" for host in found)
        raise JoinError(
            f"name one of these hosts: {places}"
            if found
            else "no host was found on the LAN: give its address"
        )
    return found[0].address


if __name__ == "__main__":
    main()
