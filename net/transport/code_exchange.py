"""Lets a client and a host show each other that they know the code, without sending it.

It is SPAKE2, bound to the host's key. Whoever poses as the host has another key, so passing the
messages on to the real host gains them nothing, and each try lets them test one guess.
"""

import hmac
from typing import Final, Literal

from net.codes import plain

Side = Literal["client", "host"]

_CLIENT: Final = b"undercities client"


class CodeExchange:
    """One side of one exchange. Its messages and proofs are in hexadecimal."""

    def __init__(self, side: Side, code: str, host_key: str) -> None:
        import spake2  # slow to import, and offline play does without it

        kind = spake2.SPAKE2_A if side == "client" else spake2.SPAKE2_B
        self._spake = kind(plain(code), idA=_CLIENT, idB=host_key.encode())
        self.message: str = self._spake.start().hex()

    def proofs(self, other_message: str) -> dict[Side, str]:
        """What each side sends if their codes agree. A false message raises `ValueError`."""
        try:
            secret = self._spake.finish(bytes.fromhex(other_message))
        except Exception:  # the library has no one kind of error for a false message
            raise ValueError("that is no message of the exchange") from None
        sides: tuple[Side, ...] = ("client", "host")
        return {side: hmac.digest(secret, side.encode(), "sha256").hex() for side in sides}
