"""What is wanted now, and how the game has ended."""

from typing import Final

from core.text import marks
from tui.cities.present.keys import DONE
from tui.cities.present.situation import Situation
from tui.parts.acts import BACK, Act, Prompt
from tui.parts.text import YOU, text_of

NEXT_BOARD: Final = Act("next_board", label="boards", key="o")
_RESULTS: Final = Act("scores", label="results", key="e")
_DONE: Final = Act("stop", label="done", key=DONE)


def result(situation: Situation) -> str:
    """It is marked."""
    view, names = situation.view, situation.people.names
    if view.goal and situation.in_challenge:
        return f"Final score: {view.scores[0]}."
    if view.goal:
        goal = f"{view.goal.cities} connected cities and {marks.points(view.goal.points)}"
        return f"Won, with at least {goal}!" if view.winners else f"Not won: that takes {goal}."
    winner = view.winners[0]
    verb = "win" if names[winner] == YOU else "wins"
    return f"{names[winner]} {verb} with {marks.points(view.scores[winner])}!"


def prompt(situation: Situation, aids: tuple[Act, ...], at_the_end: tuple[Act, ...]) -> Prompt:
    view, picker = situation.view, situation.picker
    if view.over:
        return Prompt(text_of(_idle(situation)), False, (_RESULTS, *at_the_end, NEXT_BOARD))
    if view.decision is None:
        text = _idle(situation) + (" You can mark your discards." if situation.marking else "")
        return Prompt(text_of(text), False, (), "waiting")
    if picker.held is not None:
        return Prompt(text_of(_about_the_held(situation)), True, (BACK,), "holding")
    opening = picker.topic == "play" and view.hand
    text = "Your turn. Pick a card." if opening else view.decision.marked("prompt")
    return Prompt(text_of(text), True, (*aids, *([_DONE] if picker.stop() else [])), "choosing")


def looking_prompt(situation: Situation) -> Prompt:
    needed = situation.view.decision is not None
    text = "It is your move." if needed else _idle(situation)
    whose = situation.people.whose(situation.shown)
    return Prompt(text_of(f"{text} {whose} sea floor."), needed, (NEXT_BOARD,))


def _about_the_held(situation: Situation) -> str:
    picker, held = situation.picker, situation.picker.held
    assert held is not None
    if held.kind == "site":
        return f"What will you do at {marks.site(str(held.name))}?"
    if held.kind == "slot":
        return f"Pick a card to play on {marks.slot(str(held.name))}."
    name = marks.card(picker.cards[int(held.name)].name, int(held.name))
    return (
        f"Pick a slot for {name}." if picker.topic == "play" else f"What will you do with {name}?"
    )


def _idle(situation: Situation) -> str:
    view, people = situation.view, situation.people
    if view.over:
        return result(situation)
    watching = f"Watching {people.whose(situation.shown)} sea floor. " if view.seat is None else ""
    return watching + people.waiting_for(view.waiting)
