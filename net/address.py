"""Where a host is: reading `ADDR[:PORT]`, and the endpoint that ZeroMQ wants for it."""

from __future__ import annotations

import ipaddress
import socket
from typing import Final, NamedTuple

DEFAULT_PORT: Final = 7431
LOOPBACK: Final = "127.0.0.1"


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    @classmethod
    def parse(cls, text: str) -> Address:
        """`name`, `name:port`, an IPv6 address, or `[IPv6]:port`."""
        host, port = text.strip(), str(DEFAULT_PORT)
        if host.count(":") == 1 or "]:" in host:
            host, _, port = host.rpartition(":")
        host = host.removeprefix("[").removesuffix("]")
        if not host:
            raise ValueError(f"{text!r} has no address: write ADDR or ADDR:PORT")
        if not (port.isascii() and port.isdigit() and 0 < int(port) < 1 << 16):
            raise ValueError(f"the port in {text!r} must be a number from 1 to 65535")
        return cls(host, int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def resolved(self) -> Address:
        """With a numeric address, IPv4 if there is one. An unknown name raises `ValueError`."""
        try:
            found = socket.getaddrinfo(self.host, None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise ValueError(f"no machine called {self.host!r} was found") from None
        *_, place = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        return Address(str(place[0]), self.port)

    def for_others(self) -> Address:
        """What to type on another machine to reach a host that is bound here."""
        if not ipaddress.ip_address(self.host).is_unspecified:
            return self
        try:
            # Connecting a UDP socket sends nothing. It only asks which interface leads out.
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                probe.connect(("192.0.2.1", 9))
                return Address(probe.getsockname()[0], self.port)
        except OSError:
            return Address(socket.gethostname(), self.port)
