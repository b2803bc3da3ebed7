"""The `uc-play` command."""

from net.commands import Parser, chosen_box, table_setup
from tui.terminal import require_terminal


def main() -> None:
    parser = Parser("uc-play", "Play offline. With no arguments it opens the home screen.")
    parser.add_table_arguments()
    parser.add_argument("--solo", action="store_true", help="play the solo game, with no bots")
    args = parser.parse_args()
    if args.solo and args.bots:
        parser.error("a solo game has no bots: drop --solo or --bots")
    setup = None
    if args.game or args.solo or args.option or args.bots is not None or args.seed is not None:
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
