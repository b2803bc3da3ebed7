"""Turns the things a player points at, one or two of them, into one of the decision's moves."""

from __future__ import annotations

from core.cities.view.schema import CardView, Choice, CitiesView
from core.english import capital
from tui.cities.theme import colour_style
from tui.widgets.canvas import Spot
from tui.widgets.tiles import Tile


def card_tile(card: CardView, spot: Spot | None = None, title: str = "") -> Tile:
    foot = " ".join(filter(None, [card.colour, card.kind]))
    return Tile(
        spot or Spot("card", card.number),
        title or card.name,
        f"Cost {card.cost}. {capital(card.text.removeprefix('At the end: '))}"
        if card.cost
        else card.text,
        f"{foot}, used" if card.used else foot,
        colour_style(card.colour),
        dim=card.used,
    )


class Picker:
    """A card and a slot are picked in either order. A site may lead on to what to do there."""

    def __init__(self, view: CitiesView) -> None:
        self.view = view
        self.held: Spot | None = None
        self.topic = view.decision.topic if view.decision else None
        self._choices = view.decision.choices if view.decision else []
        self.closed_cards = view.decision.closed_cards if view.decision else {}
        self.cards = {card.number: card for player in view.players for card in player.cards}
        own = view.players[view.seat].cards if view.seat is not None else []
        shown = [view.top_special, view.played_card, *view.face_up_specials, *own, *view.hand]
        for card in (*shown, *(view.decision.cards if view.decision else ())):
            if card is not None:
                self.cards[card.number] = card

    def _spots(self, choice: Choice) -> list[Spot]:
        """What must be picked for a choice."""
        if choice.site is not None:
            return [Spot("site", choice.site), Spot("option", choice.move)]
        slot = [Spot("slot", choice.slot)] if choice.slot is not None else []
        if self.topic in ("play", "discard") and choice.card is not None:
            return [Spot("card", choice.card), *slot]
        return slot or [Spot("option", choice.move)]

    def leading_from(self, spot: Spot) -> list[Choice]:
        """The choices that are still possible once this spot is picked too."""
        keeps = self.held is not None and spot.kind != self.held.kind
        required = {spot, self.held} if keeps else {spot}
        return [choice for choice in self._choices if required <= set(self._spots(choice))]

    def targets(self) -> list[Spot]:
        """What can be picked next."""
        spots = [self._spots(choice) for choice in self._choices]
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
        completes = self.held is not None and spot.kind != self.held.kind
        if completes or (len(choices) == 1 and (self.topic != "play" or not self.view.hand)):
            return choices[0]
        self.held = spot
        return True

    def first(self) -> Spot | None:
        """Where the cursor starts: on the usual choice, or where card and slot would match."""
        if self.view.decision is None:
            return None
        targets = self.targets()
        usual = next(c for c in self._choices if c.move == self.view.decision.usual)
        matching = [spot for spot in targets if self.held and self.match(self.held, spot)]
        return next(s for s in (*matching, *self._spots(usual), *targets) if s in targets)

    def match(self, *spots: Spot | None) -> bool:
        """Whether these are a card and a slot that the engine says go together."""
        return any(c.match and set(self._spots(c)) == set(spots) for c in self._choices)

    def stop(self) -> Spot | None:
        """The choice that skips or declines, if there is one."""
        return next((Spot("option", c.move) for c in self._choices if c.stop), None)

    def on_the_boards(self) -> bool:
        """Whether any of the choices is made on the slots or the sea floor."""
        return any(choice.site or choice.slot for choice in self._choices)

    def tiles(self) -> list[Tile]:
        """The hand, or the choices that have no place on the boards."""
        if self.topic in (None, "play", "discard"):
            return [card_tile(card) for card in self.view.hand]
        targets = self.targets()
        options = [c for c in self._choices if Spot("option", c.move) in targets]
        return [self._option_tile(choice) for choice in options]

    def _option_tile(self, choice: Choice) -> Tile:
        spot = Spot("option", choice.move)
        if choice.card is not None and self.topic != "convert":
            return card_tile(self.cards[choice.card], spot, choice.label)
        return Tile(
            spot, choice.label, choice.detail or choice.title, "key d" if choice.stop else ""
        )

    def numbered(self) -> list[Spot]:
        """What the number keys choose.

        Tiles, then sites. If there are sites, Done has no number.
        """
        sites = [spot for spot in self.targets() if spot.kind == "site"]
        usual = self.first()
        ranked = sorted(sites, key=lambda site: site != usual)
        return [t.spot for t in self.tiles() if not (sites and t.spot == self.stop())] + ranked

    def excess(self) -> int:
        """How many cards the seat will have to discard."""
        view = self.view
        if view.seat is None or view.over:
            return 0
        return max(0, len(view.hand) - view.players[view.seat].hand_limit)

    def closed_tiles(self) -> list[Tile]:
        """The action cards that can't be used, each with the reason."""
        return [
            Tile(Spot("closed", number), self.cards[number].name, f"Not now: {reason}", dim=True)
            for number, reason in self.closed_cards.items()
            if self.held is None
        ]
