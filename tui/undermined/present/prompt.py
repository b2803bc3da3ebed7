"""The lines at the top and the bottom: where the game stands, and what is wanted now."""

from core.text.english import listed
from tui.terminal.widgets.bars import BACK, CHOOSE, INSPECT, LEAVE, MOVE, KeyLabel, Prompt
from tui.terminal.widgets.canvas import Run
from tui.terminal.widgets.log import YOU
from tui.undermined.terminal.scene import Scene


def status(scene: Scene) -> list[list[Run]]:
    view = scene.view
    goal, finds = f"first to {view.target}★", f"{view.piles.finds} finds left"
    round_ = f"round {(view.turn - 1) // len(view.players) + 1}"
    fewest = (goal, finds if view.piles.finds <= 10 else round_)
    forms = (
        ("Undermined! Pairadice City", (goal, round_, finds)),
        ("Undermined!", (goal, round_, finds)),
        ("Undermined!", fewest),
    )
    titled = [[(f" {title} ", "bold $accent"), (", ".join(facts), "")] for title, facts in forms]
    return [*titled, [(f" {', '.join(fewest)}", "")]]


def result(scene: Scene) -> str:
    view = scene.view
    winners = listed([scene.names[seat] for seat in view.winners])
    verb = "wins" if len(view.winners) == 1 and winners != YOU else "win"
    return f"{winners} {verb} with {view.scores[view.winners[0]]} points!"


def prompt(scene: Scene) -> Prompt:
    view, held = scene.view, scene.picker.held
    if scene.inspecting:
        text = "It is your move." if view.decision else _idle(scene)
        return Prompt(text, view.decision is not None, [BACK, MOVE])
    if scene.banner:
        return scene.banner
    if view.over and scene.rolling:
        return Prompt("The dice fall…", False, [])
    if view.over:
        keys = [("e", "results", "results"), ("v", "review", "review"), LEAVE]
        return Prompt(_idle(scene), False, keys)
    if view.decision is None:
        may_knock = view.signals and view.active != view.seat
        knock: list[KeyLabel] = [("k", "ask to deal", "knock")] if may_knock else []
        return Prompt(_idle(scene), False, [*knock, INSPECT])
    if held is None:
        return Prompt(scene.say(view.decision.prompt), True, [CHOOSE, *scene.aids, MOVE, INSPECT])
    name = scene.picker.cards[int(held.name)].name if held.kind == "card" else held.name
    question = "pick one" if len(scene.targets) > 1 else "are you sure?"
    return Prompt(f"{name}: {question}", True, [CHOOSE, BACK, MOVE])


def _idle(scene: Scene) -> str:
    view = scene.view
    if view.over:
        return result(scene)
    waiting = "A moment for Events…" if view.reacting else scene.waiting_for(view.waiting)
    if view.seat is None:
        return f"Watching. {waiting}"
    return f"{waiting} You pass until your turn." if view.muted else waiting
