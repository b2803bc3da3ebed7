"""The gateway's process. `net/host/process/web_gateway.py` starts it by this module's name."""

import asyncio
import errno
import gc
import logging
import os
import socket
import ssl
import sys
from contextlib import suppress
from typing import Final

from aiohttp import web
from aiohttp.http import HttpProcessingError

from net.host.process.startup import take_standard_input
from net.host.process.web_gateway import GatewayAnswer, GatewayConfig, WebOptions
from net.transport.address import Address
from net.transport.connections import room_for_connections
from tui.html import render
from tui.web import browsers
from tui.web.routes import Routes

_PRUNE_EVERY: Final = 86_400  # seconds
# New objects. At Python's usual 700, views outlive the young collections, and so keep setting off
# full ones, each of which stops every guest.
_COLLECT_AFTER: Final = 50_000


def _tls_context(options: WebOptions) -> ssl.SSLContext | None:
    if options.cert is None:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        # With no password at all, it would wait at the terminal for one.
        context.load_cert_chain(options.cert, options.key, password="")
    except ssl.SSLError:
        files = " and ".join(map(str, filter(None, (options.cert, options.key))))
        wanted = "a certificate and its own key, as PEM and without a password"
        raise ValueError(f"{files} must hold {wanted}") from None
    except OSError as error:
        unread = options.key if os.access(options.cert, os.R_OK) else options.cert
        raise ValueError(f"{unread or options.cert} can't be read: {error.strerror}") from None
    return context


def _listen(place: Address) -> socket.socket:
    """On `::` it takes IPv4 too, as the host does, since the link has such an address."""
    family = socket.AF_INET6 if ":" in place.host else socket.AF_INET
    try:
        return socket.create_server(place, family=family, dualstack_ipv6=place.host == "::")
    except OSError as error:
        cause = "that port is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise ValueError(f"{place}: {cause}") from None


def _answer(answer: GatewayAnswer) -> None:
    sys.stdout.buffer.write(f"{answer.model_dump_json()}\n".encode())
    sys.stdout.flush()


async def _prune() -> None:
    while True:
        with suppress(OSError, ValueError):  # it is tried again
            await asyncio.to_thread(browsers.prune)
        await asyncio.sleep(_PRUNE_EVERY)


async def _serve(config: GatewayConfig) -> None:
    try:
        tls = _tls_context(config.options)
        listener = _listen(Address(config.host.host, config.options.port))
    except ValueError as error:
        _answer(GatewayAnswer(problem=str(error)))
        return
    port, parent = listener.getsockname()[1], take_standard_input()
    runner = web.AppRunner(Routes(config, config.link(port)).application(), access_log=None)
    await runner.setup()
    await web.SockSite(runner, listener, ssl_context=tls).start()
    _answer(GatewayAnswer(port=port))
    render.load_templates()
    gc.freeze()  # so that the collector's pauses don't grow with all that has been imported
    gc.set_threshold(_COLLECT_AFTER)
    pruning = asyncio.create_task(_prune())
    await asyncio.to_thread(os.read, parent, 1)  # until the host closes the pipe
    pruning.cancel()
    await runner.cleanup()


def _is_no_bad_request(record: logging.LogRecord) -> bool:
    """A browser that tries HTTPS first is no reason for a traceback in the host's terminal."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


if __name__ == "__main__":
    logging.getLogger("aiohttp.server").addFilter(_is_no_bad_request)
    room_for_connections()  # a guest takes several descriptors
    # Windows' usual loop can't wait for ZeroMQ's descriptors.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as main:
        main.run(_serve(GatewayConfig.model_validate_json(sys.stdin.buffer.readline())))
