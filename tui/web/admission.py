"""Checks where a request comes from: its address, its site and its code."""

import ipaddress
import time
from typing import Final
from urllib.parse import urlsplit

from aiohttp import web

from net.host.code_check import JoinCodeCheck
from net.host.process.web_gateway import GatewayConfig
from net.transport.address import is_private

_NOT_PRIVATE: Final = (
    "This host serves plain HTTP only to private addresses, and yours is public. "
    "Join its network or its VPN, or ask whoever runs it for HTTPS."
)


class Admission:
    def __init__(self, config: GatewayConfig) -> None:
        self._code_check = JoinCodeCheck(config.code, open_to_this_machine=False)
        self._own_address = config.host.host
        self._proxy = urlsplit(config.options.url) if config.options.url else None

    def is_encrypted(self, request: web.Request) -> bool:
        """On the way to the browser. A proxy says so, which only its own guest could lie about."""
        if self._proxy is None or self._proxy.scheme != "https":
            return request.secure
        proxied = request.host == self._proxy.netloc or "X-Forwarded-For" in request.headers
        return request.secure or proxied

    def refuse_public_addresses(self, request: web.Request) -> None:
        plain_hops = [] if request.secure else [request.remote]
        plain_hops += [] if self.is_encrypted(request) else [_forwarded_for(request)]
        if not all(map(is_private, filter(None, plain_hops))):
            raise web.HTTPForbidden(text=_NOT_PRIVATE)

    def origins(self, request: web.Request) -> list[str]:
        """Those that the gateway's own pages can have."""
        proxy = [f"{self._proxy.scheme}://{self._proxy.netloc}"] if self._proxy else []
        return [f"{request.scheme}://{request.host}", *proxy]

    def refuse_other_sites(self, request: web.Request) -> None:
        if request.headers.get("Origin") not in self.origins(request):
            raise web.HTTPForbidden(text="That request did not come from this host's own page.")

    def check_code(self, request: web.Request, code: str, wanted: str | None = None) -> None:
        """Raises `Refusal`. Only a proxy on this machine is believed about who is guessing."""
        peer = request.remote or ""
        if self._proxy is not None and _is_this_machine(peer, self._own_address):
            peer = _forwarded_for(request) or peer
        self._code_check.check(code, peer, time.monotonic(), wanted)


def _forwarded_for(request: web.Request) -> str:
    """The address that the nearest proxy saw."""
    return ",".join(request.headers.getall("X-Forwarded-For", [])).rpartition(",")[2].strip()


def _is_this_machine(peer: str, own: str) -> bool:
    address = ipaddress.ip_address(peer.removeprefix("::ffff:"))
    return address.is_loopback or str(address) == own
