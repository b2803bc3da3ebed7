"""Refuses to draw screens into a pipe."""

import sys

from net.commands import Parser


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def require_terminal(parser: Parser) -> None:
    if not has_terminal():
        parser.error("this needs a terminal to draw on and read keys from")
