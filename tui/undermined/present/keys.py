"""The keys that choose things. Each kind of thing has its own, so none turns into another."""

from collections.abc import Hashable
from typing import Final

from core.undermined.view.schema import UnderminedView
from tui.parts.things import Spot
from tui.present.keys import DIGITS, StickyKeys
from tui.undermined.present.picker import DEAL, Picker

DECLINE: Final = "d"
_TOOLS, _SHOP, _EVENTS = "1234", "56789", "fgjny"
_MINING: Final = ("tool", "explosive")  # the kinds of item that one mines with
_BY_VERB: Final = {"roll": "r", "ask": "a", "skip": "s", "swap": "w"}


class Keys:
    """A tool or an Event keeps its key while it is held, and an answer until the turn ends."""

    def __init__(self) -> None:
        self._tools = StickyKeys[Spot](_TOOLS, reuse=True)
        self._events = StickyKeys[Spot](_EVENTS, reuse=True)
        self._turn = 0
        self._answers: dict[Hashable, StickyKeys[Spot]] = {}

    def of_things(self, view: UnderminedView) -> dict[Spot, str]:
        items = [] if view.seat is None else view.players[view.seat].items
        tools = [Spot("card", c.number) for c in items if c.kind in _MINING]
        events = [Spot("card", card.number) for card in view.hand]
        return self._tools.assign(tools) | self._events.assign(events)

    def of_choices(self, picker: Picker, extra: list[Spot]) -> dict[Spot, str]:
        """`extra` are the buttons that the presenter adds to a question."""
        view, stop = picker.view, picker.stop()
        if not picker.choices:
            return {}
        if view.turn != self._turn:
            self._turn = view.turn
            self._answers.clear()
        targets, keys = picker.targets(), {} if picker.held else self.of_things(view)
        if picker.answering:
            keys = {spot: key for spot, key in keys.items() if spot in targets}
        elif view.tool is None:
            shop = zip(view.shop, _SHOP, strict=False)
            keys |= {Spot("card", card.number): key for card, key in shop if card}
        for choice in picker.choices if not picker.held else ():
            if choice.verb in _BY_VERB:
                keys[Spot("option", choice.move)] = _BY_VERB[choice.verb]
        keys |= {
            spot: key for spot, key in ((DEAL, "o"), (stop, DECLINE)) if spot and spot in targets
        }
        free = _SHOP if set(keys.values()) & set(_TOOLS) else DIGITS
        rest = [spot for spot in picker.answers() if spot not in keys] + extra
        answers = self._answers.setdefault(
            (picker.topic or "menu", picker.held, free), StickyKeys(free)
        )
        return keys | answers.assign(rest)
