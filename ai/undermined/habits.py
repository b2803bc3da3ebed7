"""What sort of error a worse move is."""

from typing import Final

from core.undermined.model.moves import Verb, decode
from core.undermined.model.state import State, Step

OVERPAID: Final = "Help overpaid"
REFUSED: Final = "Help refused"
UNSPENT: Final = "Dollars left unspent"
PURCHASES: Final = "Poor purchases"
HELD_BACK: Final = "Events held back"
WASTED: Final = "Events wasted"
TOOL: Final = "The wrong tool"
SOLD: Final = "Treasure sold too soon"
ADVICE: Final = {
    OVERPAID: "A helper is worth only what their die adds to your odds.",
    REFUSED: "Name a price. If you don't help, somebody else is paid for it.",
    UNSPENT: "Dollars score nothing until they are a tool or a luxury.",
    PURCHASES: "Buy for the rocks that you have yet to break, and save up for a luxury.",
    HELD_BACK: "You draw a new Event every turn, so play those that you have.",
    WASTED: "Aim at whoever leads, and at a roll that your Event can turn.",
    TOOL: "Use the cheapest tool that gives good odds, and no weaker one.",
    SOLD: "A treasure that you sell takes its points with it.",
}
_ALONE: Final = "Rolling without help"  # help is priced so near its worth that this is no habit
_BY_MOVE_PLAYED: Final = {Verb.SELL: SOLD, Verb.BUY: PURCHASES, Verb.PLAY: WASTED}
_BY_MOVE_MISSED: Final = {
    Verb.BUY: UNSPENT,
    Verb.PLAY: HELD_BACK,
    Verb.ASK: _ALONE,
    Verb.HIRE: _ALONE,
}
# The themes of the errors that belong to no habit.
_BY_STEP: Final = {
    Step.HELP: "The price of help",
    Step.DEAL: "Deals",
    Step.MENU: "Making the most of a turn",
}
_ROCKS: Final = "Which rock to mine"
_ANY_OTHER: Final = "What to give up"


def theme(start: State, played: list[int], better: list[int]) -> tuple[str, str]:
    """Each is a move with the rest of its turn."""
    step, move, instead = start.stack[-1].step, decode(played[0]), decode(better[0])
    if step is Step.HELP:
        return REFUSED if move.verb is Verb.PASS else _BY_STEP[step], ""
    if _pays_for_help(start, played[0]) and played[0] not in better:
        return OVERPAID, ""
    if move.verb in _BY_MOVE_PLAYED:
        return _BY_MOVE_PLAYED[move.verb], ""
    if Verb.SKIP in (move.verb, instead.verb):
        return _ROCKS, ""
    if move.verb is Verb.PICK and instead.verb is Verb.PICK:
        return TOOL, ""
    made = [decode(each).verb for each in played]
    for missed in [decode(each) for each in better]:
        if missed.verb in _BY_MOVE_MISSED and missed.verb not in made:
            card = str(missed.card) if missed.verb in (Verb.BUY, Verb.PLAY) else ""
            return _BY_MOVE_MISSED[missed.verb], card
    return TOOL if move.verb is Verb.PICK else _BY_STEP.get(step, _ANY_OTHER), ""


def _pays_for_help(state: State, number: int) -> bool:
    verb, frame = decode(number).verb, state.stack[-1]
    if verb is Verb.ACCEPT and frame.deal is not None:
        return frame.deal.help and frame.seat == state.active
    return verb is Verb.HIRE
