"""The steps before a `join`: making sure of the host, and of which player this is."""

import hmac
from typing import Final, TypeVar

from net import protocol
from net.client.connection import Connection
from net.client.errors import CodeRefused, JoinError, Player, WhichPlayer
from net.codes import device_code_number
from net.protocol import Error, Problem, Welcome
from net.transport import keys
from net.transport.address import Address
from net.transport.code_exchange import CodeExchange
from net.transport.keys import Identity

ANSWER_WAIT: Final = 15.0  # once the host has answered, it is worth waiting out a lossy link

R = TypeVar("R", bound=protocol.Message)


def accepted(reply: protocol.Reply | None, address: Address) -> protocol.Reply:
    """The host's answer to a step of joining, unless it is missing or a refusal."""
    if reply is None:
        raise JoinError(f"no host answers at {address}. Is uc-host running there?")
    if isinstance(reply, Error):
        kind = CodeRefused if reply.problem == Problem.CODE else JoinError
        raise kind(f"can't join {address}: {reply.reason}", reply.reason)
    return reply


def check_revision(welcome: Welcome, address: Address) -> None:
    """Raise `JoinError` unless the host's replies are those that this app was written for."""
    if welcome.revision != protocol.REVISION:
        reason = (
            "the host is an older version of Undercities: update the host"
            if welcome.revision < protocol.REVISION
            else "the host is a newer version of Undercities: update this app"
        )
        raise JoinError(f"can't join {address}: {reason}", reason)


class Introduction:
    """What a client and a host say to each other before the `join`: no name, and no code."""

    def __init__(self, connection: Connection, welcome: Welcome, address: Address) -> None:
        self._connection, self._welcome, self._address = connection, welcome, address

    def _ask(self, request: protocol.Message, kind: type[R]) -> R:
        self._connection.send(request)
        reply = self._connection.receive(ANSWER_WAIT)
        if not isinstance(answer := accepted(reply, self._address), kind):
            raise JoinError(f"{self._address} is not a host of this game")
        return answer

    def verify_host(self, code: str) -> None:
        """Raise `JoinError` unless whoever holds the host's key knows this code."""
        self._connection.open(self._welcome, Identity.new())
        exchange = CodeExchange("client", code, self._welcome.key)
        answer = self._ask(
            protocol.Verify(message=exchange.message, link=device_code_number(code)),
            protocol.Verifying,
        )
        reason = "whoever answers there doesn't know that code, and may be posing as the host"
        posing = JoinError(f"can't join {self._address}: {reason}", reason)
        try:
            proofs = exchange.proofs(answer.message)
        except ValueError:
            raise posing from None
        proof = self._ask(protocol.Prove(proof=proofs["client"]), protocol.Proof).proof
        if not hmac.compare_digest(proof, proofs["host"]):
            raise posing

    def keys_of_others(self, name: str, chosen: str | None) -> list[str]:
        """Which of the name's free keys to pass over. Raises `WhichPlayer` rather than guess.

        `chosen` is the key of the `Player` that the person has picked.
        """
        free = keys.free_identities(name)
        if len(free) <= 1 and chosen is None:
            return []
        if chosen in [each.public for each in free]:
            return [each.public for each in free if each.public != chosen]
        players = [Player(each.public, self.seats_of(each)) for each in free]
        seated = [each for each in players if any(seat.held for seat in each.seats)]
        if chosen is not None:
            return [each.key for each in seated]
        if not seated:
            return []
        tables = {seat.table for seat in players[0].seats}
        shared = any(seat.table in tables for each in players[1:] for seat in each.seats)
        if seated == players[:1] and not shared:
            return []
        raise WhichPlayer(name, [*seated, Player("", [])])

    def seats_of(self, identity: Identity) -> list[protocol.OwnSeat]:
        return self._ask_own_seats(identity).seats

    def needs_no_code(self, identity: Identity) -> bool:
        own = self._ask_own_seats(identity)
        return own.is_member or any(seat.held for seat in own.seats)

    def _ask_own_seats(self, identity: Identity) -> protocol.OwnSeats:
        self._connection.open(self._welcome, identity)
        return self._ask(protocol.AskOwnSeats(), protocol.OwnSeats)
