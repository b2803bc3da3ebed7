"""How fast a client may talk."""

from dataclasses import dataclass
from typing import Final

MAX_TABLES: Final = 64
MAX_CLIENTS: Final = 256
MESSAGES_PER_SECOND: Final = 20
MESSAGE_BURST: Final = 100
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

    def refund(self, sender: str) -> None:
        if sender in self._buckets:
            self._buckets[sender].tokens += 1
