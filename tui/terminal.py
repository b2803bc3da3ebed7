"""Refuses to draw screens into a pipe."""

import sys

from net.commands import Parser


def require_terminal(parser: Parser) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        parser.error("this needs a terminal to draw on and read keys from")
