"""What the host needs of a transport."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from net.transport.address import Address


class Incoming(NamedTuple):
    route: bytes  # changes when the client reconnects
    key: str  # the client's public key, which is who it is
    peer: str  # its IP address
    frames: list[bytes]


class Transport(Protocol):
    address: Address  # the one that people type
    public_key: str  # the host's

    def receive(self, wait_ms: int) -> Iterator[Incoming]:
        """Some of the messages that have come in. It waits so long for the first."""

    def send(self, route: bytes, frame: bytes) -> None:
        """It never waits, and may drop the frame."""

    def close(self) -> None: ...
