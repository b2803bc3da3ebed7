"""Starts and stops the gateway for browsers, which is a process of its own.

Its code is part of the screens, which a host doesn't import.
"""

import contextlib
import subprocess
import sys
from typing import Final, NamedTuple
from urllib.parse import urlencode

from pydantic import BaseModel

from net.input_limits import DEFAULT_WEB_GUESTS
from net.transport.address import Address

_MODULE: Final = "tui.web.gateway"


class WebOptions(NamedTuple):
    port: int
    most_guests: int = DEFAULT_WEB_GUESTS


class GatewayConfig(BaseModel):
    host: Address  # where the game's host is bound
    host_key: str
    code: str
    options: WebOptions


class GatewayAnswer(BaseModel):
    port: int = 0
    problem: str = ""


class WebGateway:
    """It ends when its standard input closes, so it can't outlive the host."""

    def __init__(self, config: GatewayConfig) -> None:
        """Wait until it listens. A `ValueError` says why it doesn't."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", _MODULE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            # Ctrl+C is for the host.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin is not None and self._process.stdout is not None
        with self._process.stdout as output, contextlib.suppress(BrokenPipeError):
            line = b""
            self._process.stdin.write(f"{config.model_dump_json()}\n".encode())
            line = output.readline()
        answer = GatewayAnswer.model_validate_json(line or '{"problem": "it ended at once"}')
        if answer.problem:
            self.close()
            raise ValueError(f"can't serve browsers: {answer.problem}")
        address = Address(config.host.host, answer.port).for_others()
        self.link = f"http://{address}/?{urlencode({'code': config.code})}"

    def close(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()
        try:
            self._process.wait(timeout=4)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
