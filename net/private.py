"""A host as a child of the app, which ends with it: on loopback for offline play, or on the LAN."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from pydantic import BaseModel, Field

from net.address import DEFAULT_PORT, LOOPBACK, Address
from net.client import JoinError
from net.folders import private_dir
from net.hall import Hall
from net.host import Host
from net.keys import Identity, new_code
from net.limits import Gate
from net.protocol import Refusal
from net.saves import SaveError
from net.seating import TableSetup
from net.serving import open_host, serve
from net.table import Table


class Order(BaseModel):
    """One of: a new offline game, an offline save to resume, or a table for the LAN."""

    setup: TableSetup | None = None
    pack: str | None = None  # the set-up's, which it leaves out of its JSON
    resume: Path | None = None
    keys: list[str] = Field(default_factory=list)  # for the people of that save, and to spare
    lan: Address | None = None


LAN = Address("0.0.0.0", DEFAULT_PORT)
NOT_STARTED = "the game could not be started"


def offline_folder() -> Path:
    return private_dir("saves", "offline")


class PrivateHost:
    def __init__(self, order: Order) -> None:
        """Start the host and wait until it listens; raises `JoinError` if it never does."""
        try:
            line = self._start(order)
        except OSError as error:  # such as no room for a temporary file
            raise JoinError(f"{NOT_STARTED}: {error.strerror or error}") from None
        port, self.code, self.table, self.people, self.unopened = json.loads(line)
        self.address = Address(LOOPBACK, port)

    def _start(self, order: Order) -> bytes:
        with tempfile.TemporaryFile() as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
            assert self._process.stdin is not None and self._process.stdout is not None
            with contextlib.suppress(OSError):  # if it has died, its errors say why
                self._process.stdin.write(
                    order.model_copy(update={"pack": order.setup and order.setup.pack})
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


def _offline(order: Order) -> tuple[Host, str, str | None, list[str]]:
    """The host, its code, its table, and the names of the people who sit there already."""
    people = []
    if order.resume is not None:
        table = Table.resume(order.resume, time.monotonic())
        people = table.adopt(order.keys)
    else:
        assert order.setup is not None
        table = Table(order.setup, offline_folder())
    hall, gate = Hall(table.seating.setup, offline_folder()), Gate(new_code(), False)
    hall.add(table)
    return Host(hall, Address(LOOPBACK, 0), Identity.new(), gate), gate.code, table.id, people


def _main(order: Order) -> None:
    people: list[str] = []
    if order.setup is not None:
        order.setup.pack = order.pack
    try:
        if order.lan is not None and order.setup is not None:
            host, code, table = *open_host(order.setup, order.lan, None), None
        else:
            host, code, table, people = _offline(order)
    except (ValueError, SaveError, Refusal) as error:
        sys.exit(str(error))
    print(json.dumps([host.address.port, code, table, people, host.hall.unopened]), flush=True)
    # On Windows, a read that waits on standard input would hold up the start of the workers.
    stop, parent = threading.Event(), os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait_for_parent() -> None:
        os.read(parent, 1)  # returns when the parent closes the pipe, or dies
        stop.set()

    threading.Thread(target=wait_for_parent, daemon=True).start()
    serve(host, stop, announce=order.lan is not None)


if __name__ == "__main__":
    _main(Order.model_validate_json(sys.stdin.buffer.readline()))
