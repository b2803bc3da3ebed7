"""What the gateway tells a guest's process. Importing it loads no web server."""

from typing import Final

from pydantic import BaseModel

from net.transport.address import Address

GUEST_VARIABLE: Final = "UC_WEB_GUEST"  # in the environment, where other users can't read the code
MOST_COLUMNS, MOST_ROWS = 200, 60  # the app's memory grows with its size


class GuestConfig(BaseModel):
    host: Address
    host_key: str
    code: str
    name: str
