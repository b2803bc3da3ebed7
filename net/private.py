"""Offline play: the same host as a child process, on loopback only, that ends with its parent."""

import os
import subprocess
import sys
import tempfile
import threading

from net.address import LOOPBACK, Address
from net.client import JoinError
from net.host import Host
from net.table import Table, TableSetup


class PrivateHost:
    def __init__(self, setup: TableSetup) -> None:
        """Start the host and wait until it listens; raises `JoinError` if it never does."""
        with tempfile.TemporaryFile() as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, setup.model_dump_json()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
            assert self._process.stdout is not None
            with self._process.stdout as answer:
                port = answer.readline().strip()
            if not port.isdigit():
                self.close()
                errors.seek(0)
                cause = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise JoinError(f"the game could not be started: {cause}")
        self.address = Address(LOOPBACK, int(port))

    def close(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()
        try:
            self._process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def _serve(setup: TableSetup) -> None:
    host = Host(Table(setup), Address(LOOPBACK, 0))
    print(host.address.port, flush=True)
    stop = threading.Event()

    def wait_for_parent() -> None:
        os.read(0, 1)  # returns when the parent closes the pipe, or dies
        stop.set()

    threading.Thread(target=wait_for_parent, daemon=True).start()
    host.serve(stop)


if __name__ == "__main__":
    _serve(TableSetup.model_validate_json(sys.argv[1]))
