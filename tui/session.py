"""A place at a table: the connection, and the private host if the game is offline."""

from __future__ import annotations

import getpass
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from net.address import Address
from net.client import Client, JoinError
from net.keys import Identity
from net.private import Order, PrivateHost
from net.protocol import LONGEST_NAME, Join, check_name
from net.seating import TableSetup

YOU: Final = "You"  # what the screens call their own seat


def usual_name() -> str:
    try:
        return check_name(getpass.getuser()[:LONGEST_NAME])
    except (OSError, KeyError, ValueError):
        return "Player"


def _other(name: str) -> str:
    return f'"{name}"' if name == YOU else name


@dataclass
class Session:
    client: Client
    host: PrivateHost | None = None
    offline: bool = False

    @classmethod
    def play_offline(cls, game: TableSetup | Path) -> Session:
        """A new game, or a saved one."""
        identity = Identity.new()
        order = (
            Order(resume=game, key=identity.public) if isinstance(game, Path) else Order(setup=game)
        )
        return cls._with_host(order, identity)

    @classmethod
    def host_on(cls, address: Address, setup: TableSetup) -> Session:
        return cls._with_host(Order(setup=setup, lan=address), None)

    @classmethod
    def _with_host(cls, order: Order, identity: Identity | None) -> Session:
        host = PrivateHost(order)
        join = Join(name=usual_name(), code=host.code, table=host.table)
        try:
            # The first answer waits for the rules to load, which a busy machine does slowly.
            return cls(
                Client(host.address, join, 30, identity, trust=True), host, order.lan is None
            )
        except JoinError:
            host.close()
            raise

    @classmethod
    def join(cls, address: Address, join: Join, trust: bool = False) -> Session:
        return cls(Client(address, join, trust=trust))

    @property
    def hosting(self) -> bool:
        """Whether other people depend on this app."""
        return self.host is not None and not self.offline

    @property
    def broken(self) -> bool:
        """Whether the app's own host has died, or has had to close the offline game."""
        lost = self.offline and self.client.hall is not None
        return self.host is not None and (self.host.ended or lost)

    def names(self) -> list[str]:
        """What to call each seat."""
        update = self.client.update
        seats = enumerate(update.table.seats)
        return [YOU if index == update.seat else _other(seat.name or "") for index, seat in seats]

    def close(self) -> None:
        self.client.close()
        if self.host is not None:
            self.host.close()
