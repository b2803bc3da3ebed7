"""A host as a child of the app, which ends with it: on loopback for offline play, or on the LAN."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from pydantic import BaseModel, Field

from net.client.client import JoinError
from net.host.loop import Host
from net.host.rate_limits import JoinCodeCheck
from net.host.registry import TableRegistry
from net.host.startup import listen, open_host, serve, take_standard_input
from net.host.table import Table, seats
from net.protocol import Refusal
from net.storage.paths import offline_folder
from net.storage.save_file import SaveError
from net.storage.saved_game import SavedGame
from net.storage.seating import TableSetup
from net.transport.address import DEFAULT_PORT, LOOPBACK, Address
from net.transport.keys import Identity, new_code


class HostConfig(BaseModel):
    """A new game or a save to resume: offline, or on the LAN if that has an address."""

    setup: TableSetup | None = None
    pack: str | None = None  # the set-up's pack, which is left out of the set-up's own JSON
    resume: Path | None = None
    # New keys for the people in that save; spare ones are ignored.
    keys: list[str] = Field(default_factory=list)
    lan: Address | None = None


LAN = Address("0.0.0.0", DEFAULT_PORT)
NOT_STARTED = "the game could not be started"


class ChildHost:
    def __init__(self, config: HostConfig) -> None:
        """Start the host and wait until it listens; raises `JoinError` if it never does."""
        try:
            line = self._start(config)
        except OSError as error:  # such as no room for a temporary file
            raise JoinError(f"{NOT_STARTED}: {error.strerror or error}") from None
        port, self.code, self.table, self.people, self.unopened = json.loads(line)
        self.address = Address(LOOPBACK, port)

    def _start(self, config: HostConfig) -> bytes:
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


def _offline(config: HostConfig) -> tuple[Host, str, str | None, list[str]]:
    """The host, its code, its table, and the names of the people who sit there already."""
    people = []
    if config.resume is not None:
        table = Table.resume(config.resume)
        people = seats.adopt(table, config.keys)
    else:
        assert config.setup is not None
        table = Table(config.setup, offline_folder())
    registry, code_check = (
        TableRegistry(table.seating.setup, offline_folder()),
        JoinCodeCheck(new_code(), False),
    )
    registry.add(table)
    return (
        listen(registry, Address(LOOPBACK, 0), Identity.new(), code_check),
        code_check.code,
        table.id,
        people,
    )


def _on_the_lan(config: HostConfig, address: Address) -> tuple[Host, str, str]:
    """The host, its code, and the table to which it sends everyone."""
    saved = None if config.resume is None else SavedGame(config.resume).seating
    setup = config.setup if saved is None else saved.setup.model_copy(update={"seed": None})
    assert setup is not None
    host, code = open_host(setup, address, None)
    registry = host.registry
    if saved is not None and saved.id not in registry.tables | registry.shelved:
        host.close()
        raise ValueError(next(iter(registry.unopened), "that game is not one of this host's"))
    # A new game's lobby is the table that was opened last.
    registry.featured = registry.table(saved.id if saved else [*registry.tables][-1]).id
    return host, code, registry.featured


def _main(config: HostConfig) -> None:
    people: list[str] = []
    if config.setup is not None:
        config.setup.pack = config.pack
    try:
        if config.lan is None:
            host, code, table, people = _offline(config)
        else:
            host, code, table = _on_the_lan(config, config.lan)
    except (ValueError, SaveError, Refusal) as error:
        sys.exit(str(error))
    print(json.dumps([host.address.port, code, table, people, host.registry.unopened]), flush=True)
    stop, parent = threading.Event(), take_standard_input()

    def wait_for_parent() -> None:
        os.read(parent, 1)  # returns when the parent closes the pipe, or dies
        stop.set()

    threading.Thread(target=wait_for_parent, daemon=True).start()
    serve(host, stop, announce=config.lan is not None)


if __name__ == "__main__":
    _main(HostConfig.model_validate_json(sys.stdin.buffer.readline()))
