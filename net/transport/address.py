"""Where a host is: reading `ADDR[:PORT]`, and the endpoint that ZeroMQ wants for it."""

from __future__ import annotations

import ipaddress
import socket
from typing import Final, NamedTuple

import ifaddr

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
        """The same with a numeric address, IPv4 if possible.

        An unknown name raises `ValueError`.
        """
        try:
            found = socket.getaddrinfo(self.host, None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise ValueError(f"no machine called {self.host!r} was found") from None
        *_, place = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        return Address(str(place[0]), self.port)

    def on_the_lan(self) -> list[str]:
        """The addresses at which other machines can reach something that is bound here."""
        if not ipaddress.ip_address(self.host).is_unspecified:
            return [self.host]
        own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
        found = [
            ip for ip in own if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))
        ]
        # Home networks first: 172.x is mostly a bridge to containers.
        return sorted(found, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))

    def for_others(self) -> Address:
        return Address(next(iter(self.on_the_lan()), LOOPBACK), self.port)
