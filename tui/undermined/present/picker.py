"""Turns the thing a player points at, and then perhaps a button, into one of the moves."""

from __future__ import annotations

from typing import Final

from core.undermined.view.schema import Choice, UnderminedView
from tui.parts.things import Spot
from tui.present.picks import BasePicker

DEAL: Final = Spot("group", "Offer a deal")


def is_favour(topic: str | None, choice: Choice) -> bool:
    """Whether it is a price for help that is not in dollars."""
    return topic == "help" and bool(choice.group) and choice.verb not in ("dollars", "share")


def _asks_again(spot: Spot, choice: Choice) -> bool:
    return choice.risky or (spot.kind == "group" and choice.form is None)


class Picker(BasePicker[Choice]):
    def __init__(self, view: UnderminedView, asked: bool = True) -> None:
        """Unless `asked`, the player has the decision made for them, or else plays an Event."""
        self.view, self.decision = view, view.decision if asked else None
        self.topic = self.decision.topic if self.decision else None
        if view.decision is not None:
            super().__init__([c for c in view.decision.choices if asked or c.verb == "play"])
        elif view.interruption is not None:  # they can't move, but can end their wait for others
            super().__init__([*view.interruption.then, view.interruption.choice])
        else:
            super().__init__([])
        held = [card for p in view.players for card in (*p.items, *p.treasures, *p.ongoing)]
        found = [card for rock in view.roll.rocks for card in rock.finds] if view.roll else []
        cards = (*found, *filter(None, view.shop), *held, *view.hand)
        self.cards = {card.number: card for card in cards}

    @property
    def answering(self) -> bool:
        """Whether the choices are the answers to a question, and not the things on the table."""
        return self.held is not None or self.topic not in (None, "menu")

    @property
    def in_passing(self) -> bool:
        """Whether the choices are the Events that fit a beat which is running."""
        return self.decision is None and self.view.decision is not None

    def spots(self, choice: Choice) -> list[Spot]:
        if choice.card is not None:
            return [Spot("card", choice.card)]
        if choice.form is not None and choice.seat is not None:
            return [DEAL, Spot("player", choice.seat)]
        return [Spot("group", choice.group) if choice.group else Spot("option", choice.move)]

    def leading_from(self, spot: Spot) -> list[Choice]:
        if self.held is not None and spot.kind == "option":
            return [choice for choice in self.choices if choice.move == spot.name]
        return [choice for choice in self.choices if spot in self.spots(choice)]

    def targets(self) -> list[Spot]:
        if self.held is not None:
            return [Spot("option", choice.move) for choice in self.leading_from(self.held)]
        return list(dict.fromkeys(spot for choice in self.choices for spot in self.spots(choice)))

    def pickable(self) -> set[Spot]:
        """The targets, and what can take the place of the held spot."""
        return {*self.targets(), *(spot for choice in self.choices for spot in self.spots(choice))}

    def pick(self, spot: Spot) -> Choice | bool:
        """The finished choice; or True if more is needed, or False if the spot leads nowhere."""
        choices = self.leading_from(spot)
        if len(choices) == 1 and (spot.kind == "option" or not _asks_again(spot, choices[0])):
            return choices[0]
        if choices:
            self.held = spot
        return bool(choices)

    def first(self) -> Spot | None:
        """It is never on a way out of a wait, nor on an Event in passing."""
        if self.held == DEAL:
            players = self.view.players
            for choice in self.leading_from(DEAL):
                if choice.seat is not None and players[choice.seat].knock == self.view.seat:
                    return Spot("option", choice.move)
        if self.held is not None:
            return next(iter(self.targets()), None)
        if self.decision is None:
            return None
        return self.spots(next(c for c in self.choices if c.move == self.decision.usual))[0]

    def answers(self) -> list[Spot]:
        """All the answers to a question; or else the targets that have no place on the table."""
        spots = [s for s in self.targets() if self.answering or s.kind in ("group", "option")]
        # A favour comes last, since it is not always there.
        return sorted(spots, key=lambda spot: is_favour(self.topic, self.leading_from(spot)[0]))
