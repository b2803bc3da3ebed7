"""What a player of Undermined wants done without being asked, and the forms for saying so."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from core.undermined.view.schema import Decision, UnderminedView
from core.views import Order
from net.protocol import Update
from tui.parts.acts import Act
from tui.parts.forms import Field, Form
from tui.parts.text import text_of, words
from tui.session.unasked import Plan
from tui.storage.profile import Profile
from tui.storage.settings import HELP_ANSWERS, HelpAnswer, show_help
from tui.undermined.present.deal import CANCEL

KEEP: Final = Act("keep", label="keep", key="enter")
_HELP: Final = "You are still asked where you have promised to help."
_ABOUT_ORDERS: Final = "They answer for you between your turns, and nobody else sees them."


class StandingOrders:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._by_seat: dict[tuple[str, int | None], HelpAnswer] = {}  # at a shared keyboard

    def help_answer(self, update: Update) -> HelpAnswer:
        return self._by_seat.get((update.table.id, update.seat), self._profile.settings.help_answer)

    def set_help_answer(self, update: Update, answer: HelpAnswer, shared: bool) -> str:
        """Returns a warning if it could not be stored."""
        if not shared:
            return self._profile.change_settings(help_answer=answer)
        self._by_seat[update.table.id, update.seat] = answer
        return ""

    def plan(self, update: Update) -> Plan:
        asked = (update.view or {}).get("decision") or {}
        if update.table.game != "undermined" or asked.get("topic") not in ("react", "help"):
            return Plan()
        view = UnderminedView.model_validate(update.view)
        assert view.decision is not None
        if view.decision.topic == "react":
            return self._at_a_moment(update, view.decision, view.muted)
        promised = any(
            (p.by, p.to, p.kind) == (view.seat, view.active, "help") for p in view.promises
        )
        return Plan() if promised else _for_help(view.decision, self.help_answer(update))

    def _at_a_moment(self, update: Update, decision: Decision, muted: bool) -> Plan:
        """Among people, a hold that nobody asked for must not depend on the hand."""
        may_react = any(choice.verb == "play" for choice in decision.choices)
        holds = self._profile.settings.always_hold
        if sum(seat.person for seat in update.table.seats) == 1:
            holds = may_react if holds else bool(decision.serves)
        elif update.table.days:  # nobody waits, so the player gets to think where that matters
            holds = holds or decision.at_stake
        return Plan(_passing(decision), holds and not muted, may_react)


def _passing(decision: Decision) -> int:
    return next(choice.move for choice in decision.choices if choice.stop)


def _for_help(decision: Decision, answer: HelpAnswer) -> Plan:
    """A price that the miner can't pay is a refusal."""
    if answer == "ask":
        return Plan()
    prices = {c.dollars: c.move for c in decision.choices if c.verb in ("help", "dollars")}
    return Plan(
        prices[answer] if isinstance(answer, int) and answer in prices else _passing(decision)
    )


@dataclass
class HelpForm:
    answer: HelpAnswer
    problem: str = ""

    def describe(self) -> Form:
        values = tuple(map(show_help, HELP_ANSWERS))
        field = Field(
            "answer", "When a miner calls for help", _HELP, values, show_help(self.answer), True
        )
        summaries: dict[HelpAnswer, str] = {
            "ask": "You are asked each time.",
            "never": "You always refuse.",
            0: "You always help, for nothing.",
        }
        usual = f"You ask ${self.answer} in cash, and refuse a miner who hasn't got it."
        summary = summaries.get(self.answer, usual)
        return Form("Your standing answer", (field,), "", summary, self.problem, (KEEP, CANCEL))

    def set(self, field: str, value: str) -> None:
        answers = {text: each for each in HELP_ANSWERS for text in (str(each), show_help(each))}
        self.answer = answers.get(value, self.answer)
        self.problem = "" if value in answers else f"The highest price is ${HELP_ANSWERS[-1]}."


class OrdersForm:
    """The orders that the host follows in a game over days."""

    def __init__(self, orders: Sequence[Order], names: tuple[str, ...]) -> None:
        self._orders, self._names = orders, names
        self.changed: dict[str, str] = {}  # the values, by id

    def _words(self, marked: str) -> str:
        return words(text_of(marked, self._names))

    def _texts(self, order: Order) -> dict[str, str]:
        """By value."""
        return dict(zip(order.values, map(self._words, order.all_marked("texts")), strict=True))

    def describe(self) -> Form:
        fields = (
            Field(
                order.id,
                self._words(order.marked("label")),
                self._words(order.marked("help")),
                tuple(self._texts(order).values()),
                self._texts(order)[self.changed.get(order.id, order.value)],
            )
            for order in self._orders
        )
        return Form("Your standing orders", tuple(fields), _ABOUT_ORDERS, acts=(KEEP, CANCEL))

    def set(self, field: str, value: str) -> None:
        for order in (each for each in self._orders if each.id == field):
            for key in (key for key, text in self._texts(order).items() if text == value):
                self.changed[field] = key
