"""The Events that a player doesn't want to be asked about at every moment."""

from enum import StrEnum
from typing import Final

from core.undermined.view.schema import CardView, UnderminedView
from tui.parts.text import text_of
from tui.parts.things import Spot, Thing


class Ask(StrEnum):
    ALWAYS = "always"
    IF_AIMED = "only if aimed at me"
    NOT_YET = "not until my turn"


BADGES: Final = {Ask.ALWAYS: "", Ask.IF_AIMED: "if at me", Ask.NOT_YET: "asleep"}


class QuietCards:
    def __init__(self) -> None:
        self._rules: dict[int, tuple[Ask, int]] = {}  # by card, with the turn in which it was set

    def rule(self, card: int) -> Ask:
        return self._rules.get(card, (Ask.ALWAYS, 0))[0]

    def set(self, card: int, rule: Ask, view: UnderminedView) -> None:
        self._rules[card] = rule, view.turn

    def cycle(self, card: int, view: UnderminedView) -> Ask:
        rules = list(Ask)
        self.set(card, rules[(rules.index(self.rule(card)) + 1) % len(rules)], view)
        return self.rule(card)

    def follow(self, view: UnderminedView) -> None:
        """Forget the cards that have gone, and wake those that waited for this turn."""
        held = {card.number for card in view.hand}
        self._rules = {
            card: (rule, turn)
            for card, (rule, turn) in self._rules.items()
            if card in held
            and not (rule is Ask.NOT_YET and view.active == view.seat and view.turn > turn)
        }

    def asking(self, view: UnderminedView) -> list[CardView]:
        """At a moment for Events, those that can be played and that the player wants to hear of."""
        decision = view.decision
        if decision is None or decision.topic != "react":
            return []
        offered = {choice.card for choice in decision.choices}
        wanted = (Ask.ALWAYS, Ask.IF_AIMED) if decision.at_you else (Ask.ALWAYS,)
        return [c for c in view.hand if c.number in offered and self.rule(c.number) in wanted]

    def all_quiet(self, view: UnderminedView) -> bool:
        return (
            view.decision is not None and view.decision.topic == "react" and not self.asking(view)
        )

    def buttons(self, view: UnderminedView) -> dict[Spot, tuple[CardView, Ask]]:
        return {
            Spot("quiet", f"{card.number} {rule}"): (card, rule)
            for card in self.asking(view)
            for rule in (Ask.IF_AIMED, Ask.NOT_YET)
            if rule is not self.rule(card.number)
        }

    def things(self, view: UnderminedView) -> list[Thing]:
        several, things = len(self.asking(view)) > 1, []
        for spot, (card, rule) in self.buttons(view).items():
            title = f"{card.name}: {rule}" if several else rule.capitalize()
            things.append(Thing(spot, text_of(title), text_of(f"Ask about {card.name} {rule}")))
        return things
