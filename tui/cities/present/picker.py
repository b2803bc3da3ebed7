"""Turns the things a player points at, one or two of them, into one of the decision's moves."""

from __future__ import annotations

from collections import defaultdict

from core.cities.view.schema import Choice, CitiesView
from tui.parts.things import Spot
from tui.present.picks import BasePicker


class Picker(BasePicker[Choice]):
    """A card and a slot are picked in either order. Anything else may lead on to an option."""

    def __init__(self, view: CitiesView) -> None:
        super().__init__(view.decision.choices if view.decision else [])
        self.view = view
        self.topic = view.decision.topic if view.decision else None
        # By spot: the choices that it is a part of, each with all its spots.
        self._at: dict[Spot, list[tuple[Choice, set[Spot]]]] = defaultdict(list)
        for choice in self.choices:
            for spot in (spots := set(self.spots(choice))):
                self._at[spot].append((choice, spots))
        self._targets: dict[Spot | None, list[Spot]] = {}  # by what is held
        self.cards = {card.number: card for player in view.players for card in player.cards}
        own = view.players[view.seat].cards if view.seat is not None else []
        shown = [view.top_special, view.played_card, *view.face_up_specials, *own, *view.hand]
        for card in (*shown, *(view.decision.cards if view.decision else ())):
            if card is not None:
                self.cards[card.number] = card

    @property
    def from_hand(self) -> bool:
        """Whether the cards in hand are what is chosen, if anything is."""
        return self.topic in (None, "play", "discard")

    def spots(self, choice: Choice) -> list[Spot]:
        if choice.site is not None:
            return [Spot("site", choice.site), Spot("option", choice.move)]
        slot = [Spot("slot", choice.slot)] if choice.slot is not None else []
        if self.from_hand and choice.card is not None:
            return [Spot("card", choice.card), *slot]
        if choice.card is not None and self.topic != "convert":
            return [Spot("card", choice.card), Spot("option", choice.move)]
        return slot if slot and self.from_hand else [*slot, Spot("option", choice.move)]

    def _completes(self, spot: Spot) -> bool:
        """Whether the spot would be picked with the held one, and not in its place."""
        if self.held is None or spot.kind == self.held.kind:
            return False
        return self.topic == "play" or spot in self.targets()

    def leading_from(self, spot: Spot) -> list[Choice]:
        required = {spot, self.held} if self._completes(spot) else {spot}
        return [choice for choice, spots in self._at[spot] if required <= spots]

    def targets(self) -> list[Spot]:
        if self.held not in self._targets:
            self._targets[self.held] = self._find_targets()
        return self._targets[self.held].copy()

    def pickable(self) -> list[Spot]:
        """The targets, and what can take the place of the held spot or let go of it."""
        return [spot for spot in list(self._at) if spot == self.held or self.leading_from(spot)]

    def _find_targets(self) -> list[Spot]:
        spots = [self.spots(choice) for choice in self.choices]
        if self.held is not None:
            return [spot for two in spots if self.held in two for spot in two if spot != self.held]
        firsts = [two[0] for two in spots]
        slots = [spot for two in spots for spot in two if spot.kind == "slot"]
        return list(dict.fromkeys(firsts + slots))

    def pick(self, spot: Spot) -> Choice | bool:
        """The finished choice; or True if more is needed, or False if the spot leads nowhere."""
        if spot == self.held:
            self.held = None
            return True
        choices = self.leading_from(spot)
        if not choices:
            return False
        alone = len(choices) == 1 and (self.topic != "play" or not self.view.hand)
        if alone or self._completes(spot):
            return choices[0]
        self.held = spot
        return True

    def first(self) -> Spot | None:
        """It is where card and slot would match, on the usual choice, or on the best at a site."""
        if self.view.decision is None:
            return None
        targets = self.targets()
        usual = next(c for c in self.choices if c.move == self.view.decision.usual)
        matching = [spot for spot in targets if self.held in self.matching(spot)]
        ranked = sorted(self.leading_from(self.held) if self.held else [], key=lambda c: -c.rank)
        best = self.spots(ranked[0]) if ranked and ranked[0].rank else []
        return next(s for s in (*matching, *self.spots(usual), *best, *targets) if s in targets)

    def matching(self, spot: Spot) -> frozenset[Spot]:
        """The cards that the engine says go with a slot, or the slots that go with a card."""
        pairs = [spots for choice, spots in self._at[spot] if choice.match]
        return frozenset(other for pair in pairs for other in pair if other != spot)

    def asks_for(self, kind: str) -> bool:
        """Whether any choice is made on a spot of this kind."""
        return any(spot.kind == kind for choice in self.choices for spot in self.spots(choice))

    def answers(self) -> list[Spot]:
        """The targets that are neither in the hand nor on a board."""
        spots = [] if self.from_hand else self.targets()
        return [spot for spot in spots if spot.kind in ("card", "option")]

    def ranked_sites(self) -> list[Spot]:
        """The sites that can be picked, with those first where a piece would count most."""
        sites = [spot for spot in self.targets() if spot.kind == "site"]
        return sorted(sites, key=lambda site: -max(c.rank for c in self.leading_from(site)))

    def excess(self) -> int:
        """How many cards the seat will have to discard."""
        view = self.view
        if view.seat is None or view.over:
            return 0
        return max(0, len(view.hand) - view.players[view.seat].hand_limit)

    def closed_cards(self) -> list[Spot]:
        """The action cards that can't be used, though the decision is about them."""
        decision = None if self.held else self.view.decision
        return [Spot("card", number) for number in decision.closed_cards] if decision else []
