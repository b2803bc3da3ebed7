"""The keys that choose things: a number for each, and the names of slots and sites."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Final

from core.cities.view.schema import CitiesView, SlotView
from tui.cities.present.picker import Picker
from tui.parts.things import Spot
from tui.present.keys import StickyKeys

DONE: Final = "d"
_SPARE: Final = "fjkwx"  # for cards and buttons when the digits run out. A site has its name


class Keys:
    """A card keeps its number while it is in hand, and anything else until the action is over."""

    def __init__(self) -> None:
        self._hand = StickyKeys[Spot](reuse=True)
        self._turn = 0
        self._actions: dict[Hashable, StickyKeys[Hashable]] = defaultdict(StickyKeys)
        self._spares: dict[Hashable, StickyKeys[Hashable]] = defaultdict(lambda: StickyKeys(_SPARE))

    def of_hand(self, view: CitiesView) -> dict[Spot, str]:
        return self._hand.assign([Spot("card", card.number) for card in view.hand])

    def of_choices(self, picker: Picker) -> dict[Spot, str]:
        view, stop = picker.view, picker.stop()
        if picker.from_hand or view.decision is None:
            return self.of_hand(view)
        if view.turn != self._turn:
            self._turn = view.turn
            self._actions.clear()
            self._spares.clear()
        # An option's move can change from one step to the next, but its label doesn't.
        things: dict[Hashable, Spot] = {}
        for spot in picker.answers():
            if spot != stop:
                label = picker.leading_from(spot)[0].label
                things[label if spot.kind == "option" and label not in things else spot] = spot
        answers, action = list(things), (view.decision.source, picker.topic, picker.held is None)
        things |= {site: site for site in picker.ranked_sites()}
        given = self._actions[action].assign(list(things))
        given |= self._spares[action].assign([thing for thing in answers if thing not in given])
        keys = {things[thing]: key for thing, key in given.items()}
        return keys | ({stop: DONE} if stop else {})


def slot_tag(slot: SlotView) -> str:
    """`green 2` as `G2`, which is also how it is typed. The open slot is `0`."""
    return f"{slot.colour[0].upper()}{slot.name[-1]}" if slot.colour else "0"


def names_to_type(picker: Picker) -> dict[str, Spot]:
    """What can be typed: `g2` for a slot, and while a site is wanted `b2`, `b2c3` or `a1m`."""
    view = picker.view
    found = {slot_tag(slot).lower(): Spot("slot", slot.name) for slot in view.slots}
    if view.seat is None or not picker.asks_for("site"):
        return found
    player = view.players[view.seat]
    found |= {city.name.lower(): Spot("site", city.name) for city in player.cities}
    for tunnel in player.tunnels:
        spot, (start, end) = Spot("site", tunnel.name), (name.lower() for name in tunnel.ends)
        for name in (start + end, end + start) if end in found else (f"{start}m",):
            if name not in found or not picker.leading_from(found[name]):  # brown has two tunnels
                found[name] = spot
    return found
