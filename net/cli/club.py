"""What whoever runs a club can do besides hosting it, from the command line or the console.

Failures raise `ValueError`, `Refusal` or `SaveError`.
"""

import argparse
from contextlib import closing

from core import catalog
from core.text.english import number
from net.cli.arguments import Parser
from net.host.registry import short_id
from net.input_limits import MOST_DAYS
from net.protocol.club import ClubGame
from net.storage.club import backup, database, export, lists, members
from net.storage.club.database import Database
from net.storage.paths import replace_file, typed_path


def add_arguments(parser: Parser, instead: argparse._MutuallyExclusiveGroup) -> None:
    """Each of the flags that are `instead` of hosting does one thing, and exits."""
    parser.add_argument(
        "--club", action="store_true", help="host a standing club, with members and a record"
    )
    parser.add_argument(
        "--days",
        type=_days,
        metavar="N",
        help="at a club, new tables give each turn so many days (default: they are played live)",
    )
    instead.add_argument("--members", action="store_true", help="list the club's members")
    instead.add_argument("--remove-member", metavar="NAME", help="shut a member out")
    instead.add_argument(
        "--restore-member", metavar="NAME", help="print a code for one who has lost every device"
    )
    for flag, help in (
        ("--backup", "copy the club to a file; its host may be running"),
        ("--restore", "put such a backup back"),
        ("--export", "write the club's results as CSV"),
    ):
        instead.add_argument(flag, type=typed_path, metavar="FILE", help=help)


def _days(text: str) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text[:9]) <= MOST_DAYS):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of days from 1 to {MOST_DAYS}")
    return int(text)


def run(args: argparse.Namespace) -> str | None:
    """What to print, or none if the arguments ask for none of these things."""
    if args.backup is not None:
        backup.write(args.backup)
        return f"The club is backed up in {args.backup}. That file holds every hand and key."
    if args.restore is not None:
        aside = backup.restore(args.restore)
        return "The club is restored." + (f" What was in its place is in {aside}." if aside else "")
    wanted = (args.members or None, args.remove_member, args.restore_member, args.export)
    if all(each is None for each in wanted):
        return None
    with closing(Database(database.path())) as db:
        if args.export is not None:
            return _export(db, args)
        if args.remove_member is not None:
            return remove_member(db, args.remove_member)
        return list_members(db) if args.members else restore_member(db, args.restore_member)


def _export(db: Database, args: argparse.Namespace) -> str:
    try:
        if args.export.exists() and args.export.suffix.lower() != ".csv":
            raise ValueError(f"{args.export} is there already, and is no CSV file")
        replace_file(args.export, "".join(export.pages(db)).encode(export.ENCODING))
    except OSError as error:
        raise ValueError(f"{args.export} can't be written: {error.strerror}") from None
    return f"The results are in {args.export}."


def list_members(db: Database) -> str:
    def line(member: members.Listed) -> str:
        devices = number(member.devices, ("device", "devices"))
        return f"{member.name}: {'removed' if member.removed else devices}, last seen {member.seen}"

    return "\n".join(map(line, members.everyone(db))) or "The club has no member yet."


def remove_member(db: Database, name: str) -> str:
    return (
        f"{members.remove(db, name).name} is removed, and bots take their seats. They still know "
        "the club's code: to keep them from joining under another name, host with a new --code."
    )


def restore_member(db: Database, name: str) -> str:
    member, code = members.restore(db, name)
    return (
        f"All of {member.name}'s devices are dropped. In the next "
        f"{members.RESTORING_CODE_HOLDS.days} days they can join once with this code: {code}"
    )


def list_tables(db: Database) -> str:
    return "\n".join(map(_describe, lists.unfinished(db))) or "There is no table."


def _describe(table: ClubGame) -> str:
    facts = [table.title or catalog.game_info(table.game).title]
    facts += [f"round {table.round}" if table.scores else "lobby"]
    facts += [f"{number(table.days, ('day', 'days'))} a turn" if table.days else "live"]
    scores = [f" {score}" for score in table.scores] or [""] * len(table.names)
    players = [
        f"{name or '(empty)'}{score}" for name, score in zip(table.names, scores, strict=True)
    ]
    waits = f"; waits for {', '.join(table.waits_for)}" if table.waits_for else ""
    return f"{short_id(table.id)}  {', '.join(facts)}\n        {', '.join(players)}{waits}"
