"""The lines at the top and the bottom: where the game stands, and what is wanted now."""

from typing import Final

from tui.cities.present.keys import DONE
from tui.cities.terminal.scene import Scene
from tui.terminal.widgets.bars import BACK, CHOOSE, INSPECT, LEAVE, MOVE, KeyLabel, Prompt
from tui.terminal.widgets.canvas import Run
from tui.terminal.widgets.log import YOU
from tui.terminal.widgets.symbols import with_symbols

_OTHERS: Final[KeyLabel] = ("o", "boards", "next_floor")
_COLOURS: Final = {"g": "green", "r": "red", "y": "yellow"}


def status(scene: Scene) -> list[list[Run]]:
    view = scene.view
    runs: list[Run] = [(f" Era {'I' * view.era} ", "bold")]
    for round_ in range(1, view.era_ends[-1] + 1):
        past = round_ < view.round or view.over
        now = round_ == view.round and not past
        runs.append(("◉", "bold $cursor") if now else ("●", "$accent") if past else ("○", "$muted"))
        if round_ in view.era_ends[:-1]:
            runs.append(("│", "$faint"))
    title = (" Underwater Cities ", "bold $accent")
    if view.over:
        return [[title, *runs], runs]
    left = 0 if view.seat is None else view.turns_left[view.seat]
    turn: list[Run] = [(f" turn {4 - left}/3", "$muted")] if left else []
    shortest = [*runs, *turn]
    runs += [(f" round {view.round}", ""), *turn]
    production = (f"   production after round {view.era_ends[view.era - 1]}", "$muted")
    return [[title, *runs, production], [*runs, production], runs, shortest]


def result(scene: Scene) -> str:
    view = scene.view
    if view.goal and scene.in_challenge:
        return f"Final score: {view.scores[0]}."
    if view.goal:
        goal = f"{view.goal.cities} connected cities and {view.goal.points} points"
        return f"Won, with at least {goal}!" if view.winners else f"Not won: that takes {goal}."
    winner = view.winners[0]
    verb = "win" if scene.names[winner] == YOU else "wins"
    return f"{scene.names[winner]} {verb} with {view.scores[winner]} points!"


def prompt(scene: Scene) -> Prompt:
    view, needed = scene.view, scene.view.decision is not None
    if not scene.page and (scene.inspecting or (needed and not scene.own_board_shown)):
        text = "It is your move." if needed else _idle(scene)
        return Prompt(
            f"{text} {scene.whose(scene.shown)} sea floor.", needed, [BACK, MOVE, _OTHERS]
        )
    if scene.banner:
        return scene.banner
    if view.over:
        keys = [("e", "results", "scores"), ("v", "review", "review"), LEAVE, _OTHERS]
        return Prompt(_idle(scene), False, keys)
    if view.decision is None:
        text = _idle(scene) + (" You can mark your discards." if scene.marking else "")
        return Prompt(text, False, [_OTHERS, INSPECT])
    text, keys = _request(scene, view.decision.prompt)
    return Prompt(with_symbols(text), True, keys)


def _request(scene: Scene, asked: str) -> tuple[str, list[KeyLabel]]:
    picker, typed, held = scene.picker, scene.typed, scene.picker.held
    going_on = [CHOOSE, BACK, MOVE]
    if typed in _COLOURS:
        return f"Which {_COLOURS[typed]} slot? Press its number.", going_on
    if len(typed) == 2:
        return f"{typed.upper()}: press Enter, or type a tunnel's other end.", going_on
    if typed:
        return f"{typed.upper()}…: type the rest of the site's name.", going_on
    if held is None:
        done: list[KeyLabel] = [(DONE, "done", "done")] if picker.stop() and scene.narrow else []
        text = "Your turn. Pick a card." if picker.topic == "play" and scene.view.hand else asked
        return text, [CHOOSE, *scene.aids, *done, MOVE, _OTHERS, INSPECT]
    if held.kind == "site":
        return f"What will you do at {held.name}?", going_on
    if held.kind == "slot":
        return f"Pick a card to play on {held.name}.", going_on
    name = picker.cards[int(held.name)].name
    if picker.topic != "play":
        return f"What will you do with {name}?", going_on
    by_colour: list[KeyLabel] = [] if scene.narrow else [("g r y", "by colour", "cycle(1)")]
    return f"Pick a slot for {name}.", [*going_on, *by_colour]


def _idle(scene: Scene) -> str:
    view = scene.view
    if view.over:
        return result(scene)
    watching = f"Watching {scene.whose(scene.shown)} sea floor. " if view.seat is None else ""
    return watching + scene.waiting_for(view.waiting)
