"""The line that says what is wanted now, or who the table is waiting for."""

from tui.cities.scene import Scene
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

_OTHERS: KeyLabel = ("o", "other boards", "next_floor")


def draw_prompt_line(canvas: Canvas, scene: Scene) -> None:
    draw_prompt(canvas, Prompt(*_prompt(scene)))


def result(scene: Scene) -> str:
    view = scene.view
    if view.goal:
        goal = f"{view.goal.cities} connected cities and {view.goal.points} points"
        return f"Won, with at least {goal}!" if view.winners else f"Not won: that takes {goal}."
    winner = view.winners[0]
    verb = "win" if scene.names[winner] == YOU else "wins"
    return f"{scene.names[winner]} {verb} with {view.scores[winner]} points!"


def _prompt(scene: Scene) -> tuple[str, bool, list[KeyLabel]]:
    view, picker = scene.view, scene.picker
    needed = view.decision is not None
    if scene.trouble and not view.over:
        return scene.trouble, True, [LEAVE]
    if scene.page or scene.inspecting or (needed and not scene.own_board_shown):
        keys = [BACK, SCROLL] if scene.page else [BACK, MOVE, _OTHERS]
        looking = "" if scene.page else f" {scene.whose(scene.shown)} sea floor."
        return ("It is your move." if needed else _idle(scene)) + looking, needed, keys
    if scene.banner:
        return scene.banner
    if view.over:
        keys = [("e", "results", "report"), ("v", "review", "review"), LEAVE, _OTHERS]
        return _idle(scene), False, keys
    if view.decision is None:
        mark: list[KeyLabel] = [(f"1-{min(9, len(view.hand))}", "mark a discard", "cycle(1)")]
        keys = [*mark, _OTHERS, INSPECT] if scene.marking else [_OTHERS, INSPECT]
        return _idle(scene), False, keys
    if scene.colour:
        return f"Which {scene.colour} slot? Press its number.", True, [CHOOSE, BACK, MOVE]
    if picker.held is None:
        text = "Your turn. Pick a card." if picker.topic == "play" and view.hand else ""
        keys = [CHOOSE, *scene.aids, MOVE, INSPECT, _OTHERS]
        if picker.topic == "discard":
            keys = [("i", "see the board", "inspect"), *scene.aids, CHOOSE, MOVE]
        return text or view.decision.prompt, True, keys
    if picker.held.kind == "card":
        text = f"Pick a slot for {picker.cards[int(picker.held.name)].name}."
        return text, True, [CHOOSE, BACK, MOVE, ("g r y", "by colour", "cycle(1)")]
    if picker.held.kind == "slot":
        return f"Pick a card to play on {picker.held.name}.", True, [CHOOSE, BACK, MOVE]
    return f"What will you do at {picker.held.name}?", True, [CHOOSE, BACK, MOVE]


def _idle(scene: Scene) -> str:
    view = scene.view
    if view.over:
        return result(scene)
    watching = f"Watching {scene.whose(scene.shown)} sea floor. " if view.seat is None else ""
    return watching + scene.waiting_for(view.waiting)
