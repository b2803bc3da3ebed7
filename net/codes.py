"""The codes that people type: a host's, and the one that adds a device to a club's member."""

import re
import secrets
from typing import Final

_LETTERS: Final = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike
_LENGTH: Final = 6
# The number is no secret: it tells the host which code a client is about to prove.
_DEVICE_CODE: Final = re.compile(rf"([0-9]{{1,4}})[-\s]*[{_LETTERS}]{{{_LENGTH}}}", re.IGNORECASE)


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def plain(code: str) -> bytes:
    """Case, spaces and hyphens don't matter."""
    return "".join(code.split()).replace("-", "").casefold().encode(errors="replace")


def new_device_code(number: int) -> str:
    return f"{number}-{new_code()}"


def device_code_number(code: str | None) -> int | None:
    """None unless it has the form of a device code."""
    match = _DEVICE_CODE.fullmatch((code or "").strip())
    return int(match[1]) if match else None
