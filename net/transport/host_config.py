"""What the app tells a host that it starts."""

from pathlib import Path

from pydantic import BaseModel, Field

from net.storage.seating.setup import TableSetup
from net.transport.address import Address


class HostConfig(BaseModel):
    """A new game or a save to resume: offline, or on the LAN if that has an address."""

    setup: TableSetup | None = None
    pack: str | None = None  # the set-up's pack, which is left out of the set-up's own JSON
    resume: Path | None = None
    # New keys for the people in that save; spare ones are ignored.
    keys: list[str] = Field(default_factory=list)
    lan: Address | None = None
    web_port: int | None = None  # for browsers, on the LAN
