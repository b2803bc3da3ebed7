"""The line that says what is wanted now, or who the table is waiting for."""

from core.english import listed
from tui.undermined.picker import DEAL
from tui.undermined.scene import Scene
from tui.widgets.bars import (
    BACK,
    CHOOSE,
    INSPECT,
    LEAVE,
    MOVE,
    SCROLL,
    KeyLabel,
    Prompt,
    draw_prompt,
)
from tui.widgets.canvas import Canvas
from tui.widgets.log import YOU


def draw_prompt_line(canvas: Canvas, scene: Scene) -> None:
    draw_prompt(canvas, Prompt(*_prompt(scene)))


def result(scene: Scene) -> str:
    view = scene.view
    winners = listed([scene.names[seat] for seat in view.winners])
    verb = "wins" if len(view.winners) == 1 and winners != YOU else "win"
    return f"{winners} {verb} with {view.scores[view.winners[0]]} points!"


def _prompt(scene: Scene) -> tuple[str, bool, list[KeyLabel]]:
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
        knock: list[KeyLabel] = (
            [("k", "ask to deal", "knock")] if view.signals and view.active != view.seat else []
        )
        return _idle(scene), False, [*knock, INSPECT]
    if held is None:
        deal: list[KeyLabel] = [("o", "offer a deal", "deal")] if DEAL in scene.targets else []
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
    if view.seat is None:
        return f"Watching. {waiting}"
    return f"{waiting} You pass until your turn." if view.muted else waiting
