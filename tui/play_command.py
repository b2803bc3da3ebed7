"""The `uc-play` command."""

from pathlib import Path

from net.commands import Parser, chosen_box, table_setup
from net.seating import TableSetup
from tui.saved_games import saved_games
from tui.terminal import require_terminal


def main() -> None:
    parser = Parser("uc-play", "Play offline. With no arguments it opens the home screen.")
    parser.add_table_arguments()
    parser.add_argument("--solo", action="store_true", help="play the solo game, with no bots")
    parser.add_argument("--resume", action="store_true", help="continue the latest saved game")
    args = parser.parse_args()
    if args.solo and args.bots:
        parser.error("a solo game has no bots: drop --solo or --bots")
    setup: TableSetup | Path | None = None
    new = args.solo or args.option or args.bots is not None or args.seed is not None
    if args.resume:
        saved = [
            path for path, _ in saved_games() if path.name.startswith((args.game or "").lower())
        ]
        if new or not saved:
            parser.error(
                "--resume takes only a GAME" if new else "there is no saved game to resume"
            )
        setup = saved[0]
    elif args.game or new:
        try:
            usual = [] if args.solo else ["normal"] * (chosen_box(args).usual_players - 1)
            bots = usual if args.bots is None else args.bots
            setup = table_setup(args, len(bots) + 1, bots)
        except ValueError as error:
            parser.error(str(error))
    require_terminal(parser)

    from tui.app import Undercities  # Textual is slow to import, and an error doesn't need it

    app = Undercities(setup, args.pace)
    app.run()
    raise SystemExit(app.return_code)


if __name__ == "__main__":
    main()
