"""A place at a table: the connection, and the private host if the game is offline."""

from __future__ import annotations

import getpass
from dataclasses import dataclass
from typing import Final

from net.address import Address
from net.client import Client, JoinError
from net.private import PrivateHost
from net.protocol import LONGEST_NAME, Join, check_name
from net.table import TableSetup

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

    @classmethod
    def offline(cls, setup: TableSetup) -> Session:
        host = PrivateHost(setup)
        try:
            # The first answer waits for the rules to load, which a busy machine does slowly.
            return cls(Client(host.address, Join(name=usual_name()), wait=30), host)
        except JoinError:
            host.close()
            raise

    @classmethod
    def join(cls, address: Address, name: str, watch: bool = False) -> Session:
        return cls(Client(address, Join(name=name, watch=watch)))

    def names(self) -> list[str]:
        """What to call each seat."""
        update = self.client.update
        seats = enumerate(update.table.seats)
        return [YOU if index == update.seat else _other(seat.name or "") for index, seat in seats]

    def close(self) -> None:
        self.client.close()
        if self.host is not None:
            self.host.close()
