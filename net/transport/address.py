"""Where a host is: reading `ADDR[:PORT]`, and the endpoint that ZeroMQ wants for it."""

from __future__ import annotations

import ipaddress
import re
import socket
from typing import Final, NamedTuple

import ifaddr

DEFAULT_PORT: Final = 7431
DEFAULT_WEB_PORT: Final = 7432
LOOPBACK: Final = "127.0.0.1"
_LOCAL: Final = ("127.", "169.254.")
# The adapters of containers, virtual machines and VPNs, and the usual networks of the first two.
_VIRTUAL: Final = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|bridge|lx[cd]br|podman|cni|u?tun|tap|wg|zt|tailscale)"
    r"|virtual|vmware|vpn|wireguard",
    re.IGNORECASE,
)
_VIRTUAL_NETWORKS: Final = ("172.17.0.1", "192.168.56.")


def own_addresses() -> dict[str, str]:
    """This machine's IPv4 addresses, each with the name of its adapter."""
    return {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }


def is_private(host: str) -> bool:
    """Whether it is a numeric address that the internet doesn't route: a LAN's or a VPN's."""
    try:
        return not ipaddress.ip_address(host.removeprefix("::ffff:")).is_global
    except ValueError:
        return False


def _default_route_address() -> str | None:
    """Connecting a UDP socket only looks the route up, and sends nothing."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # an address that is reserved for examples
            return str(probe.getsockname()[0])
    except OSError:
        return None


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
        """Where other machines can reach what is bound here, the likeliest address first."""
        if not ipaddress.ip_address(self.host).is_unspecified:
            return [self.host]
        adapters = {ip: name for ip, name in own_addresses().items() if not ip.startswith(_LOCAL)}
        routed = _default_route_address()

        def rank(ip: str) -> tuple[bool, bool, bool]:
            virtual = bool(_VIRTUAL.search(adapters[ip])) or ip.startswith(_VIRTUAL_NETWORKS)
            return virtual, ip != routed, not ip.startswith("192.168.")

        return sorted(adapters, key=rank)

    def from_here(self) -> Address:
        """Where this machine can reach what is bound here."""
        loopback = {"0.0.0.0": LOOPBACK, "::": "::1"}
        return Address(loopback.get(self.host, self.host), self.port)

    def for_others(self, private: bool = False) -> Address:
        """With `private`, such an address comes before any public one."""
        hosts = self.on_the_lan() or [LOOPBACK]
        return Address(next(filter(is_private, hosts if private else ()), hosts[0]), self.port)
