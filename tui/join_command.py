"""The `uc-join` command."""

import json
import sys

import ai
from net.address import LOOPBACK, Address
from net.client import Client, JoinError
from net.commands import Parser
from net.headless import HostLost, play_seat
from net.protocol import Join, check_name
from tui.session import Session, usual_name
from tui.terminal import require_terminal


def _parser() -> Parser:
    parser = Parser("uc-join", "Join a game that uc-host is serving.")
    parser.add_argument(
        "address",
        nargs="?",
        default=LOOPBACK,
        metavar="ADDR[:PORT]",
        help="what uc-host printed (default: this machine)",
    )
    parser.add_argument("--name", help="what the others see (default: your user name)")
    role = parser.add_mutually_exclusive_group()
    role.add_argument("--watch", action="store_true", help="look on, without a seat")
    role.add_argument(
        "--bot",
        metavar="LEVEL",
        help=f"play with no screen, and print the result as JSON: {', '.join(ai.LEVELS)}",
    )
    return parser


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    try:
        address = Address.parse(args.address)
        bot = None if args.bot is None else ai.make_bot(args.bot.lower())
        usual = usual_name() if bot is None else f"{args.bot.lower()} bot"
        name = check_name(usual if args.name is None else args.name)
        client = Client(address, Join(name=name, watch=args.watch, samples=bot is not None))
    except (ValueError, JoinError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    try:
        sys.exit(_show(parser, client) if bot is None else _play(client, bot))
    except (HostLost, ValueError) as error:
        sys.exit(f"uc-join: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        client.close()


def _play(client: Client, bot: ai.Bot) -> int:
    print(f"Playing seat {client.update.seat} at {client.address}.", flush=True)
    view = play_seat(client, bot)
    print(json.dumps({"scores": view.scores, "winners": view.winners}))
    return 0


def _show(parser: Parser, client: Client) -> int:
    require_terminal(parser)

    from tui.app import Undercities  # Textual is slow to import, and a bot doesn't need it

    app = Undercities(Session(client))
    app.run()
    return app.return_code or 0


if __name__ == "__main__":
    main()
