"""Seats are numbered from 0."""

from typing import Final

NOBODY: Final = -1  # in place of a seat
