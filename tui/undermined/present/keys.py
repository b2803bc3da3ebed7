"""The keys that choose things. Each kind of thing has its own, so none turns into another."""

from collections.abc import Hashable
from typing import Final

from core.undermined.view.schema import Choice, UnderminedView
from tui.parts.things import Spot
from tui.present.keys import DIGITS, StickyKeys
from tui.undermined.present.picker import DEAL, Picker, is_favour

DECLINE: Final = "d"
_TOOLS, _SHOP, _EVENTS = "12340", "56789", "fgjny[];'"
_MINING: Final = ("tool", "explosive")  # the kinds of item that one mines with
_ABOUT_ITEMS: Final = ("lose-item", "limit", "protect")  # topics
_BY_VERB: Final = {"roll": "r", "ask": "a", "skip": "s", "swap": "w", "mute": "1"}
# By topic and verb. An answer has its key whichever others are on offer.
_ANSWERS: Final = {
    "deal": {"accept": "1", "propose": "2"},
    "help": {"help": "1", "dollars": "2", "share": "3"},
    "owed-share": {"keep": "1", "break": "2"},
    "owed-event": {"break": "2"},
    "react": {"propose": "o"},
    "knock": {"propose": "o"},
}
_FAVOUR: Final = "4"
_FAVOURS: Final = {"owe_help": "1", "owe_event": "2"}


class Keys:
    """A tool or Event keeps its key while it is held. A key that is not fixed lasts a turn."""

    def __init__(self) -> None:
        self._tools = StickyKeys[Spot](_TOOLS, reuse=True)
        self._events = StickyKeys[Spot](_EVENTS, reuse=True)
        self._turn = 0
        self._others: dict[Hashable, StickyKeys[Spot]] = {}

    def of_things(self, view: UnderminedView) -> dict[Spot, str]:
        items = [] if view.seat is None else view.players[view.seat].items
        tools = [Spot("card", c.number) for c in items if c.kind in _MINING]
        events = [Spot("card", card.number) for card in view.hand]
        return self._tools.assign(tools) | self._events.assign(events)

    def of_choices(self, picker: Picker) -> dict[Spot, str]:
        """A card that can't be chosen now has its key too, so that the player is told why."""
        view, targets = picker.view, picker.targets()
        if view.turn != self._turn:
            self._turn = view.turn
            self._others.clear()
        keys = {} if picker.held else self.of_things(view)
        if picker.answering:
            keys = {spot: key for spot, key in keys.items() if spot in targets or key in _EVENTS}
        elif picker.topic == "menu" and view.tool is None:
            shop = zip(view.shop, _SHOP, strict=False)
            keys |= {Spot("card", card.number): key for card, key in shop if card}
        for spot in picker.answers():
            if key := _fixed_key(picker, spot, picker.leading_from(spot)[0]):
                keys[spot] = key
        free = _free_keys(picker)
        others = self._others.setdefault((picker.topic, picker.held), StickyKeys(free))
        return keys | others.assign([spot for spot in picker.answers() if spot not in keys])


def _fixed_key(picker: Picker, spot: Spot, choice: Choice) -> str:
    if picker.held is not None:
        if choice.dollars:
            return str(choice.dollars % 10)
        return _FAVOURS.get(choice.verb, "") if choice.seat is None else str(choice.seat + 1)
    if choice.stop or spot == DEAL:
        return DECLINE if choice.stop else "o"
    if choice.verb == "hire" and choice.seat is not None:
        return _SHOP[choice.seat - (choice.seat > (picker.view.seat or 0))]
    if is_favour(picker.topic, choice):
        return _FAVOUR
    return _ANSWERS.get(picker.topic or "", {}).get(choice.verb) or _BY_VERB.get(choice.verb, "")


def _free_keys(picker: Picker) -> str:
    """Those that no answer to this question can have as its own."""
    if picker.held is not None:
        return DIGITS[len(_FAVOURS) :] if picker.topic == "help" else DIGITS
    if picker.topic in _ABOUT_ITEMS:
        return _SHOP
    return DIGITS if picker.answering else ""
