"""Turns the thing a player points at, and then perhaps a button, into one of the moves."""

from __future__ import annotations

from dataclasses import replace

from core import Move
from core.undermined.view.schema import Choice, UnderminedView
from tui.terminal.widgets.canvas import Spot
from tui.terminal.widgets.log import named
from tui.terminal.widgets.tiles import Tile
from tui.undermined.present.faces import card_tile

DEAL = Spot("group", "Offer a deal")
_FAVOUR = Spot("group", "A favour")


def _asks_again(spot: Spot, choice: Choice) -> bool:
    return choice.risky or (spot.kind == "group" and choice.form is None)


class Picker:
    def __init__(self, view: UnderminedView, names: list[str]) -> None:
        self.view, self._names = view, names
        self.held: Spot | None = None
        self.topic = view.decision.topic if view.decision else None
        # A player who waits for others can't move, but may be able to end the wait.
        ways_out = [*view.interruption.then, view.interruption.choice] if view.interruption else []
        self.choices = view.decision.choices if view.decision else ways_out
        held = [card for p in view.players for card in (*p.items, *p.treasures, *p.ongoing)]
        found = [card for rock in view.roll.rocks for card in rock.finds] if view.roll else []
        cards = (*found, *filter(None, view.shop), *held, *view.hand)
        self.cards = {card.number: card for card in cards}

    @property
    def answering(self) -> bool:
        """Whether the choices are the answers to a question, and not the things on the table."""
        return self.held is not None or self.topic not in (None, "menu")

    def choice(self, move: Move | None) -> Choice | None:
        return next((choice for choice in self.choices if choice.move == move), None)

    def spots(self, choice: Choice) -> list[Spot]:
        """The spots that lead to the choice."""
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

    def pick(self, spot: Spot) -> Choice | bool:
        """The finished choice; or True if more is needed, or False if the spot leads nowhere."""
        choices = self.leading_from(spot)
        if len(choices) == 1 and (spot.kind == "option" or not _asks_again(spot, choices[0])):
            return choices[0]
        if choices:
            self.held = spot
        return bool(choices)

    def first(self) -> Spot | None:
        """Where the cursor starts. It never starts on a way out of a wait."""
        if self.held is not None:
            return next(iter(self.targets()), None)
        if self.view.decision is None:
            return None
        return self.spots(next(c for c in self.choices if c.move == self.view.decision.usual))[0]

    def stop(self) -> Spot | None:
        """The choice that passes or declines, if there is one."""
        return next((Spot("option", choice.move) for choice in self.choices if choice.stop), None)

    def tiles(self) -> list[Tile]:
        """All the answers to a question; or else the targets that have no place on the table."""
        spots = [s for s in self.targets() if self.answering or s.kind in ("group", "option")]
        spots.sort(key=lambda spot: spot == _FAVOUR)  # it is not always there
        tiles = [self._tile(spot) for spot in spots]
        say = self._names
        return [replace(t, title=named(t.title, say), text=named(t.text, say)) for t in tiles]

    def _tile(self, spot: Spot) -> Tile:
        choices = self.leading_from(spot)
        choice = choices[0]
        if spot.kind == "card":
            return card_tile(self.cards[int(spot.name)])
        if spot.kind == "group":
            labels = [choice.label for choice in choices]
            span = (
                f"{labels[0]} to {labels[-1]}"
                if labels[-1][0] == "$" and labels[1:]
                else f"{len(labels)} to pick from"
            )
            return Tile(spot, f"{spot.name}…", "" if choice.form else span)
        if self.held == DEAL and choice.seat is not None:
            return Tile(spot, self._names[choice.seat], choice.label)
        return Tile(
            spot,
            choice.label,
            choice.title
            if self.held == _FAVOUR
            else ""
            if self.held and not choice.risky
            else choice.detail,
        )
