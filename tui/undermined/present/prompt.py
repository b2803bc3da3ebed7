"""What is wanted now, and how the game has ended."""

from typing import Final

from core.text import marks
from core.text.english import listed
from tui.parts.acts import BACK, Act, Prompt
from tui.parts.text import YOU, text_of
from tui.undermined.present.situation import Situation

KNOCK: Final = Act("knock", label="ask to deal", key="k")
RESULTS: Final = Act("results", label="results", key="e")


def result(situation: Situation) -> str:
    """It is marked."""
    view = situation.view
    winners = listed([situation.people.names[seat] for seat in view.winners])
    verb = "wins" if len(view.winners) == 1 and winners != YOU else "win"
    return f"{winners} {verb} with {marks.points(view.scores[view.winners[0]])}!"


def prompt(situation: Situation, aids: tuple[Act, ...], at_the_end: tuple[Act, ...]) -> Prompt:
    view, picker, held = situation.view, situation.picker, situation.picker.held
    if view.over:
        return Prompt(text_of(_idle(situation)), False, (RESULTS, *at_the_end))
    if view.decision is None:
        may_knock = view.signals and view.active != view.seat
        return Prompt(text_of(_idle(situation)), False, (KNOCK,) if may_knock else (), "waiting")
    if held is None:
        return Prompt(situation.people.say(view.decision.marked("prompt")), True, aids, "choosing")
    name = picker.cards[int(held.name)].name if held.kind == "card" else held.name
    question = "pick one" if len(picker.targets()) > 1 else "are you sure?"
    return Prompt(text_of(f"{name}: {question}"), True, (BACK,), "holding")


def looking_prompt(situation: Situation) -> Prompt:
    needed = situation.view.decision is not None
    return Prompt(text_of("It is your move." if needed else _idle(situation)), needed)


def _idle(situation: Situation) -> str:
    view = situation.view
    if view.over:
        return result(situation)
    waiting = (
        "A moment for Events…" if view.reacting else situation.people.waiting_for(view.waiting)
    )
    if view.seat is None:
        return f"Watching. {waiting}"
    return f"{waiting} You pass until your turn." if view.muted else waiting
