"""Answers for the people at a terminal where they need not be asked.

That is at the end of a beat which nobody here has held, and where they have a standing answer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple, Protocol

from core import Move
from net.client.client import Client
from net.protocol import Update

_GRACE: Final = 0.8  # seconds after a beat, in which the others' passes arrive

_Number = tuple[str, int]  # of a decision or a beat, after its table's id


class Plan(NamedTuple):
    """What to do about a decision."""

    move: Move | None = None  # that is made unless the player steps in. With none, they are asked
    holds: bool = False  # the table is held for them without their asking
    may_react: bool = False  # they have something to play


class Orders(Protocol):
    """A game's part: it knows what the decisions mean."""

    def plan(self, update: Update) -> Plan: ...


@dataclass
class _Question:
    number: _Number
    plan: Plan
    due: float
    sent: bool = False


class Unasked:
    def __init__(self, on_hold: Callable[[], None]) -> None:
        self.orders: Orders | None = None  # until there are any, everyone is asked
        self.holds_next = False  # at the next beat in which there is something to play
        self.overdue = False  # the beat is over and the table still waits, so somebody holds it
        self._on_hold = on_hold
        self._questions: dict[Client, _Question] = {}
        self._held: _Number | None = None
        self._beat: _Number | None = None
        self._beat_ends = 0.0

    def follow(self, shown: Update, deciding: Sequence[Client], shared: bool, now: float) -> None:
        """`shown` is the update on the screen, and `deciding` are the clients that owe a move."""
        if _beat_number(shown) != self._beat:
            self._beat = _beat_number(shown)
            self._beat_ends = now + (shown.beat.seconds if shown.beat else 0)
        self.overdue = self._beat is not None and now > self._beat_ends + _GRACE
        if not any(update.beat for update in (shown, *(client.update for client in deciding))):
            self._held = None  # after a step back, the beats' numbers come again
        for client in deciding:
            self._take_in(client, shared, now)
        for client in deciding:
            question = self._questions.get(client)
            if question and self.answers_for(client) and not question.sent and now >= question.due:
                assert question.plan.move is not None
                question.sent = client.pending is None
                client.play(question.plan.move, automatic=True)

    def _take_in(self, client: Client, shared: bool, now: float) -> None:
        update, known = client.update, self._questions.get(client)
        if self.orders is None or (known and known.number == _decision_number(update)):
            return
        plan, seconds = self.orders.plan(update), update.beat.seconds if update.beat else 0
        self._questions[client] = _Question(_decision_number(update), plan, now + seconds)
        # At a shared keyboard, stopping only for a card that fits would show that there is one.
        if plan.holds or (self.holds_next and (plan.may_react or shared)):
            self.hold(update)

    def plan_again(self) -> None:
        """The orders have changed."""
        self._questions.clear()

    def hold(self, update: Update) -> None:
        """Everyone here who is asked in the update's beat gets to think."""
        if update.beat is not None and not self.holds(update):
            self._held, self.holds_next = _beat_number(update), False
            self._on_hold()

    def holds(self, update: Update) -> bool:
        return update.beat is not None and _beat_number(update) == self._held

    def answers_for(self, client: Client) -> bool:
        """Whether its decision is left to this. One that the host has refused is not."""
        question, update = self._questions.get(client), client.update
        if question is None or question.number != _decision_number(update):
            return False
        if question.sent:
            return client.pending is not None
        return question.plan.move is not None and not self.holds(update)


def _decision_number(update: Update) -> _Number:
    return update.table.id, -1 if update.decision is None else update.decision


def _beat_number(update: Update) -> _Number | None:
    return None if update.beat is None else (update.table.id, update.beat.number)
