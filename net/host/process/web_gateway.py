"""Starts and stops the gateway for browsers, which is a process of its own.

Its code is part of the screens, which a host doesn't import.
"""

import contextlib
import logging
import subprocess
import sys
import threading
from pathlib import Path
from typing import Final, NamedTuple
from urllib.parse import urlencode, urlsplit

from pydantic import BaseModel

from net.input_limits import DEFAULT_WEB_GUESTS
from net.transport.address import Address

_log = logging.getLogger(__name__)

_MODULE: Final = "tui.web.gateway"
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 30.0  # seconds, before it is started again


class WebOptions(NamedTuple):
    port: int
    most_guests: int = DEFAULT_WEB_GUESTS
    cert: Path | None = None
    key: Path | None = None  # unless it is in the certificate's file
    url: str = ""  # where browsers reach the gateway, as `public_url` gives it


def public_url(typed: str) -> str:
    """As a browser spells it, with a slash at its end. Raises `ValueError`."""
    problem = f"{typed!r:.60} must be an address such as https://games.example.org/"
    try:
        url = urlsplit(typed.strip())
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise ValueError(problem) from None
    usual = {"http": 80, "https": 443}.get(url.scheme)
    if not (usual and host) or url.query or url.fragment or url.username or " " in typed.strip():
        raise ValueError(problem)
    place = str(Address(host, port or usual)).removesuffix(f":{usual}")
    return f"{url.scheme}://{place}{url.path.rstrip('/')}/"


class GatewayConfig(BaseModel):
    host: Address  # where the game's host is bound
    host_key: str
    code: str
    options: WebOptions
    club: bool = False

    def link(self, port: int) -> str:
        scheme = "http" if self.options.cert is None else "https"
        own = f"{scheme}://{Address(self.host.host, port).for_others(private=scheme == 'http')}/"
        return f"{self.options.url or own}?{urlencode({'code': self.code})}"


class GatewayAnswer(BaseModel):
    port: int = 0
    problem: str = ""


def room_link(link: str) -> str:
    """For a screen that everyone looks at."""
    return link.replace("/?", "/room?")


class WebGateway:
    """It ends when its standard input closes, so it can't outlive the host."""

    def __init__(self, config: GatewayConfig) -> None:
        """Wait until it listens. A `ValueError` says why it doesn't."""
        self._closed, self._lock = threading.Event(), threading.Lock()
        self._process, port = _start(config)
        self.link = config.link(port)
        again = config.model_copy(update={"options": config.options._replace(port=port)})
        threading.Thread(target=self._keep_running, args=[again], daemon=True).start()

    def _keep_running(self, config: GatewayConfig) -> None:
        pause = _FIRST_PAUSE
        while True:
            self._process.wait()
            if self._closed.wait(pause):
                return
            with self._lock:
                if self._closed.is_set():
                    return
                _stop(self._process)
                try:
                    self._process, pause = _start(config)[0], _FIRST_PAUSE
                    _log.warning("The gateway for browsers had ended, and is running again.")
                except (ValueError, OSError) as error:
                    pause = min(4 * pause, _LONGEST_PAUSE)
                    _log.warning("The gateway has ended, and %s. It is tried again.", error)

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            _stop(self._process)


def _start(config: GatewayConfig) -> tuple["subprocess.Popen[bytes]", int]:
    """With the port that it listens on."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", _MODULE],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        # Ctrl+C is for the host.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert process.stdin is not None and process.stdout is not None
    with process.stdout as output, contextlib.suppress(BrokenPipeError):
        line = b""
        process.stdin.write(f"{config.model_dump_json()}\n".encode())
        line = output.readline()
    answer = GatewayAnswer.model_validate_json(line or '{"problem": "it ended at once"}')
    if answer.problem:
        _stop(process)
        raise ValueError(f"can't serve browsers: {answer.problem}")
    return process, answer.port


def _stop(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin is not None
    process.stdin.close()
    try:
        process.wait(timeout=4)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
