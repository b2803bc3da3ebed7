"""Checks the code that clients give, and limits how often anyone may guess it."""

import hmac
from typing import Final

from net.codes import plain
from net.host.rate_limits import RateLimiter
from net.protocol import CODE_NEEDED, Problem, Refusal
from net.transport.code_exchange import CodeExchange

GUESSES: Final = 5  # wrong codes in a row; after that, one for each pause
GUESS_PAUSE: Final = 12.0
OPEN_EXCHANGES: Final = 16  # begun from one address, and not finished; then one a second
_EXCHANGES_KEPT: Final = 256


class JoinCodeCheck:
    """Guesses are counted by address, since a new key costs nothing."""

    def __init__(self, code: str, open_to_this_machine: bool) -> None:
        if not plain(code):
            raise ValueError("the code can't be empty")
        self.code = code
        self._open_to_this_machine = open_to_this_machine
        self._guesses = RateLimiter(GUESSES, 1 / GUESS_PAUSE)
        self._beginnings = RateLimiter(OPEN_EXCHANGES, 1)  # each holds the host up for a moment
        self._exchanges: dict[str, tuple[CodeExchange, str]] = {}  # by key, with its message

    def check(self, code: str | None, peer: str, now: float, wanted: str | None = None) -> None:
        """`wanted` is a device code that takes the place of the host's own."""
        if code is None:
            if not (self._open_to_this_machine and peer in ("127.0.0.1", "::1")):
                raise Refusal(Problem.CODE, CODE_NEEDED)
            return
        self._refuse_if_out_of_guesses(peer, now)
        if not hmac.compare_digest(plain(code), plain(wanted or self.code)):
            raise self._wrong_guess(peer)

    def begin_exchange(
        self,
        key: str,
        message: str,
        host_key: str,
        peer: str,
        now: float,
        wanted: str | None = None,
    ) -> str:
        """The host's message. No guess can be tested against it."""
        self._refuse_if_out_of_guesses(peer, now)
        if not self._beginnings.left(peer, now):
            raise Refusal(Problem.TOO_FAST, "too many are joining from your address: try again")
        self._beginnings.spend(peer)
        exchange = CodeExchange("host", wanted or self.code, host_key)
        self._exchanges[key] = exchange, message
        if len(self._exchanges) > _EXCHANGES_KEPT:
            del self._exchanges[next(iter(self._exchanges))]
        return exchange.message

    def finish_exchange(self, key: str, proof: str, peer: str, now: float) -> str:
        """The host's proof, for a client whose own is right. A wrong one counts as a guess."""
        if key not in self._exchanges:
            raise Refusal(Problem.NOT_ALLOWED, "send 'verify' first")
        exchange, message = self._exchanges.pop(key)
        self._refuse_if_out_of_guesses(peer, now)
        try:
            proofs = exchange.proofs(message)
        except ValueError:
            raise self._wrong_guess(peer) from None
        if not hmac.compare_digest(proof, proofs["client"]):
            raise self._wrong_guess(peer)
        self._beginnings.refund(peer)
        return proofs["host"]

    def _refuse_if_out_of_guesses(self, peer: str, now: float) -> None:
        if not self._guesses.left(peer, now):
            raise Refusal(Problem.CODE, f"too many wrong codes: wait {GUESS_PAUSE:.0f} seconds")

    def _wrong_guess(self, peer: str) -> Refusal:
        self._guesses.spend(peer)
        return Refusal(Problem.CODE, "that code is wrong")
