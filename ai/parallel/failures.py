"""How the scripts that play many games end when they can't go on."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager

from ai.parallel.cluster import WorkersError


@contextmanager
def reported(parser: ArgumentParser) -> Iterator[None]:
    """Lost workers give one message, and Ctrl+C none."""
    try:
        yield
    except WorkersError as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130)
