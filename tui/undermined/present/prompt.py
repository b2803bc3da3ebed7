"""What is wanted now, and how the game has ended."""

from typing import Final

from core.text import marks
from core.text.english import listed
from tui.parts.acts import BACK, Act, Prompt
from tui.parts.text import YOU, text_of
from tui.undermined.present.situation import Situation

KNOCK: Final = Act("knock", label="ask to deal", key="k")
WITHDRAW: Final = Act("knock", label="stop asking to deal", key="k")
HOLD: Final = Act("hold", label="hold", key="space")
STANDING_ANSWER: Final = Act("standing_answer", label="always…", key="@")
RESULTS: Final = Act("results", label="results", key="e")


def result(situation: Situation) -> str:
    """It is marked."""
    view = situation.view
    winners = listed([situation.people.names[seat] for seat in view.winners])
    verb = "wins" if len(view.winners) == 1 and winners != YOU else "win"
    return f"{winners} {verb} with {marks.points(view.scores[view.winners[0]])}!"


def prompt(situation: Situation, aids: tuple[Act, ...], at_the_end: tuple[Act, ...]) -> Prompt:
    view, picker, held = situation.view, situation.picker, situation.picker.held
    acts: tuple[Act, ...]
    if view.over:
        return Prompt(text_of(_idle(situation)), False, (RESULTS, *at_the_end))
    if situation.may_hold:
        return Prompt(
            situation.people.say(_idle(situation)), bool(picker.choices), (HOLD,), "waiting"
        )
    if picker.decision is None:
        may_knock = view.signals and view.active != view.seat
        knocked = may_knock and view.players[view.seat or 0].knock == view.active
        acts = (WITHDRAW,) if knocked else (KNOCK,) if may_knock else ()
        return Prompt(situation.people.say(_idle(situation)), False, acts, "waiting")
    if held is None:
        acts = (STANDING_ANSWER, *aids) if picker.topic == "help" else aids
        return Prompt(
            situation.people.say(picker.decision.marked("prompt")), True, acts, "choosing"
        )
    name = picker.cards[int(held.name)].name if held.kind == "card" else held.name
    question = "pick one" if len(picker.targets()) > 1 else "are you sure?"
    return Prompt(text_of(f"{name}: {question}"), True, (BACK,), "holding")


def looking_prompt(situation: Situation) -> Prompt:
    needed = situation.picker.decision is not None
    return Prompt(situation.people.say("It is your move." if needed else _idle(situation)), needed)


def _idle(situation: Situation) -> str:
    view = situation.view
    if view.over:
        return result(situation)
    if view.moment is None:
        waiting = situation.people.waiting_for(view.waiting)
    elif situation.held_elsewhere:
        waiting = f"{view.moment.marked('text')} Somebody holds the table…"
    else:
        waiting = view.moment.marked("text")
    if view.seat is None:
        return f"Watching. {waiting}"
    if situation.holds_next:
        return f"{waiting} You will hold the table."
    return f"{waiting} You pass until your turn." if view.muted else waiting
