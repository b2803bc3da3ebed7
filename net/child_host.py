"""Starts a host as a child of the app: on loopback for offline play, or on the LAN.

The host's own code is loaded only in that process, by `host/process/child_main.py`.
"""

import contextlib
import json
import subprocess
import sys
import tempfile

from net.client.errors import JoinError
from net.transport.address import DEFAULT_PORT, LOOPBACK, Address
from net.transport.host_config import HostConfig

LAN = Address("0.0.0.0", DEFAULT_PORT)
NOT_STARTED = "the game could not be started"


class ChildHost:
    def __init__(self, config: HostConfig) -> None:
        """Start the host and wait until it listens; raises `JoinError` if it never does."""
        try:
            line = self._start(config)
        except OSError as error:  # such as no room for a temporary file
            raise JoinError(f"{NOT_STARTED}: {error.strerror or error}") from None
        port, self.key, self.code, self.table, self.people, self.unopened = json.loads(line)
        self.address = Address(LOOPBACK, port)

    def _start(self, config: HostConfig) -> bytes:
        with tempfile.TemporaryFile() as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-X", "utf8", "-m", "net.host.process.child_main"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
            assert self._process.stdin is not None and self._process.stdout is not None
            with contextlib.suppress(OSError):  # if it has died, its errors say why
                self._process.stdin.write(
                    config.model_copy(update={"pack": config.setup and config.setup.pack})
                    .model_dump_json()
                    .encode()
                    + b"\n"
                )
                self._process.stdin.flush()
            with self._process.stdout as answer:
                line = answer.readline()
            if not line:
                self.close()
                errors.seek(0)
                cause = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise JoinError(f"{NOT_STARTED}: {cause}")
        return line

    @property
    def ended(self) -> bool:
        return self._process.poll() is not None

    def close(self) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
