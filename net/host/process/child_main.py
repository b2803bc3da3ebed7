"""A host that the app has started as its child. It ends when its standard input closes."""

import json
import os
import sys
import threading

from net.codes import new_code
from net.host.code_check import JoinCodeCheck
from net.host.loop import Host
from net.host.process.startup import listen, open_host, serve, take_standard_input
from net.host.process.web_gateway import WebOptions
from net.host.registry import TableRegistry
from net.host.table import Table, seats
from net.host.table.store import TableStore
from net.protocol import Refusal
from net.storage.content import tried_deals
from net.storage.paths import offline_folder
from net.storage.saves.save_file import SaveError
from net.storage.saves.saved_game import SavedGame
from net.transport.address import LOOPBACK, Address
from net.transport.host_config import HostConfig
from net.transport.keys import Identity


def _offline(config: HostConfig) -> tuple[Host, str, str | None, list[str]]:
    """The host, its code, its table, and the names of the people who sit there already."""
    people = []
    if config.resume is not None:
        table = Table.resume(config.resume)
        people = seats.adopt(table, config.keys)
    else:
        assert config.setup is not None
        table = Table.open(config.setup, TableStore(offline_folder()))
        tried_deals.add(config.setup)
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
    web = None if config.web_port is None else WebOptions(config.web_port)
    host, code = open_host(setup, address, None, web)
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
    answer = [host.address.port, host.public_key, code, table, people, host.registry.unopened]
    print(json.dumps(answer), flush=True)
    stop, parent = threading.Event(), take_standard_input()

    def wait_for_parent() -> None:
        os.read(parent, 1)  # returns when the parent closes the pipe, or dies
        stop.set()

    threading.Thread(target=wait_for_parent, daemon=True).start()
    serve(host, stop, announce=config.lan is not None)


if __name__ == "__main__":
    _main(HostConfig.model_validate_json(sys.stdin.buffer.readline()))
