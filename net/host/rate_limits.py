"""How fast a client may talk, and how often anyone may guess the code."""

import hmac
from dataclasses import dataclass
from typing import Final

from net.protocol import Problem, Refusal

MAX_TABLES: Final = 64
MAX_CLIENTS: Final = 256
MESSAGES_PER_SECOND: Final = 20
MESSAGE_BURST: Final = 100
GUESSES: Final = 5  # wrong codes in a row; after that, one for each pause
GUESS_PAUSE: Final = 12.0
_CACHE_SIZE: Final = 4096


@dataclass
class _Bucket:
    tokens: float
    filled: float


class RateLimiter:
    """A bucket of tokens for each sender, refilled at a steady rate."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._rate = burst, per_second
        self._buckets: dict[str, _Bucket] = {}

    def left(self, sender: str, now: float) -> bool:
        bucket = self._buckets.pop(sender, None) or _Bucket(self._burst, now)
        bucket.tokens = min(self._burst, bucket.tokens + (now - bucket.filled) * self._rate)
        bucket.filled = now
        self._buckets[sender] = bucket
        if len(self._buckets) > _CACHE_SIZE:
            del self._buckets[next(iter(self._buckets))]
        return bucket.tokens >= 1

    def spend(self, sender: str, tokens: int = 1) -> None:
        """Take tokens from a sender's bucket. Call `left` first."""
        self._buckets[sender].tokens -= tokens


def _plain(code: str) -> bytes:
    return "".join(code.split()).replace("-", "").casefold().encode(errors="replace")


class JoinCodeCheck:
    """Checks the code. Guesses are counted by address, since a new key costs nothing."""

    def __init__(self, code: str, open_to_this_machine: bool) -> None:
        if not _plain(code):
            raise ValueError("the code can't be empty")
        self.code = code
        self._open_to_this_machine = open_to_this_machine
        self._guesses = RateLimiter(GUESSES, 1 / GUESS_PAUSE)

    def check(self, code: str | None, peer: str, now: float) -> None:
        if code is None:
            if not (self._open_to_this_machine and peer in ("127.0.0.1", "::1")):
                raise Refusal(Problem.CODE, "this host needs the code that it printed (--code)")
            return
        if not self._guesses.left(peer, now):
            raise Refusal(Problem.CODE, f"too many wrong codes: wait {GUESS_PAUSE:.0f} seconds")
        if not hmac.compare_digest(_plain(code), _plain(self.code)):
            self._guesses.spend(peer)
            raise Refusal(Problem.CODE, "that code is wrong")
