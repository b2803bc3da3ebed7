"""Why a client could not join."""

from typing import NamedTuple

from net.protocol import OwnSeat


class JoinError(Exception):
    """There is no host, or it turned the client away."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason  # the host's own words, if it answered


class KeyChanged(JoinError):
    """The host's key is not the one that this address had before."""


class CodeRefused(JoinError):
    """The code is missing or wrong."""


class Player(NamedTuple):
    """One of the people who share a name and an account."""

    key: str  # empty for someone new
    seats: list[OwnSeat]


class WhichPlayer(JoinError):
    """Several people have played at this host under one name, from one account."""

    def __init__(self, name: str, players: list[Player]) -> None:
        super().__init__(f"several people have played here as {name}")
        self.name, self.players = name, players
