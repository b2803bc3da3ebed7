"""The line that says what is wanted now, or who the table is waiting for."""

from core.words import listed
from tui.sitting import YOU
from tui.undermined.picker import DEAL
from tui.undermined.scene import Scene
from tui.widgets.bars import BACK, CHOOSE, INSPECT, LEAVE, MOVE, SCROLL, Key, Wanted, draw_prompt
from tui.widgets.canvas import Canvas


def draw_wanted(canvas: Canvas, scene: Scene) -> None:
    draw_prompt(canvas, Wanted(*_wanted(scene)))


def result(scene: Scene) -> str:
    view = scene.view
    winners = listed([scene.names[seat] for seat in view.winners])
    verb = "wins" if len(view.winners) == 1 and winners != YOU else "win"
    return f"{winners} {verb} with {view.scores[view.winners[0]]} points!"


def _wanted(scene: Scene) -> tuple[str, bool, list[Key]]:
    view, held = scene.view, scene.picker.held
    if scene.trouble and not view.over:
        return scene.trouble, True, [LEAVE]
    if scene.page or scene.inspecting:
        text = "It is your move." if view.decision else _idle(scene)
        return text, view.decision is not None, [BACK, SCROLL if scene.page else MOVE]
    if scene.banner:
        return scene.banner
    if view.over and scene.rolling:
        return "The dice fall…", False, []
    if view.over:
        return _idle(scene), False, [("e", "results", "results"), ("v", "review", "review"), LEAVE]
    if view.decision is None:
        knock: list[Key] = [("k", "ask to deal", "knock")] * bool(
            view.signals and view.active != view.seat
        )
        return _idle(scene), False, [*knock, INSPECT]
    if held is None:
        deal: list[Key] = [("o", "offer a deal", "deal")] * (DEAL in scene.targets)
        return scene.say(view.decision.prompt), True, [CHOOSE, *scene.aids, *deal, MOVE, INSPECT]
    name = scene.picker.cards[int(held.name)].name if held.kind == "card" else held.name
    return (
        f"{name}: {'pick one' if len(scene.targets) > 1 else 'are you sure?'}",
        True,
        [CHOOSE, BACK, MOVE],
    )


def _idle(scene: Scene) -> str:
    view = scene.view
    if view.over:
        return result(scene)
    waiting = "A moment for Events…" if view.reacting else scene.waiting_for(view.waiting)
    return "Watching. " * (view.seat is None) + waiting + " You pass until your turn." * view.muted
