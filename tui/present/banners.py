"""What takes the place of a game's prompt: a replay's controls, a pause, or passing the keys."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final, NamedTuple

from tui.parts.acts import LEAVE, Act, Prompt
from tui.parts.table import Notice
from tui.parts.text import text_of
from tui.parts.things import Spot
from tui.present.coaching.retries import SOLUTION
from tui.present.commands import command
from tui.present.people import People
from tui.session.lines import Lines
from tui.session.live import LiveSession
from tui.session.puzzles import PuzzleTry
from tui.session.replay import Replay
from tui.session.source import GameSource

HAND_OVER: Final = Act("hand_over", label="hide my hand and pass on", key="enter")
TAKE_OVER: Final = Act("take_over", label="take over", key="enter")  # live, any other does too
VIEWPOINT: Final = Act("viewpoint", label="view", key="v")
_STRIDES: Final = {
    "home": "start",
    "up": "a lap back",
    "left": "a turn back",
    "right": "a turn on",
    "down": "a lap on",
    "end": "end",
}


class Banner(NamedTuple):
    prompt: Prompt | None = None
    shortcuts: Mapping[str, Act] = {}  # by key


def banner(source: GameSource) -> Banner:
    if isinstance(source, Replay):
        return _of_a_replay(source)
    if isinstance(source, Lines):
        return _of_two_lines(source)
    if isinstance(source, PuzzleTry):
        return Banner(None, {SOLUTION.key: SOLUTION})
    return _at_a_host(source) if isinstance(source, LiveSession) else Banner()


def _at_a_host(session: LiveSession) -> Banner:
    if session.update.table.paused:
        resume = () if session.update.seat is None else (command("table_menu", "resume"),)
        return Banner(Prompt(text_of("The game is paused."), True, resume))
    following = session.next_at_the_keyboard()
    shortcuts = {HAND_OVER.key: HAND_OVER} if following else {}
    if session.stood_in and not session.trouble:
        if session.in_browser or not session.any_key_takes_over:
            prompt = Prompt(text_of("A bot is playing for you."), True, (TAKE_OVER,))
            return Banner(prompt, {TAKE_OVER.key: TAKE_OVER})
        text = "A bot is playing for you. Press any key to take over."
        return Banner(Prompt(text_of(text), True), shortcuts)
    if following is None:
        return Banner()
    text = f"It is {session.name_of(following)}'s move."
    return Banner(Prompt(text_of(text), True, (HAND_OVER,)), shortcuts)


def _of_a_replay(replay: Replay) -> Banner:
    table, seat, steps = replay.update.table, replay.update.seat, replay.saved_game.steps
    strides = {"left": -1, "right": 1, "space": 1, "home": -steps, "end": steps}
    strides |= {"up": -len(table.seats), "down": len(table.seats)}
    shortcuts = {key: Act("step", Spot("turns", turns)) for key, turns in strides.items()}
    acts = [
        replace(shortcuts["left"], label="back", key="←"),
        replace(shortcuts["right"], label="on", key="→"),
    ]
    if replay.in_browser:  # where the other strides have no keys
        acts = [replace(shortcuts[key], label=label) for key, label in _STRIDES.items()]
    acts += [] if table.over or replay.in_browser else [command("branch", "play on")]
    acts += [VIEWPOINT] if replay.saved_game.over else []
    turn = f"turn {replay.turn}/{replay.saved_game.latest.turn}" if replay.turn else "set-up"
    eyes = "" if seat is None else f", as {replay.names()[seat]}"
    place = f"Replay: {'the end' if table.over else turn}{eyes}"
    text = text_of("That turn is damaged." if replay.damaged else place)
    return Banner(Prompt(text, True, (*acts, LEAVE)), shortcuts | {VIEWPOINT.key: VIEWPOINT})


def _of_two_lines(lines: Lines) -> Banner:
    back, on = (Act("step", Spot("moves", moves)) for moves in (-1, 1))
    other = replace(VIEWPOINT, label=lines.other_line.name.lower())
    acts = (replace(back, label="back", key="←"), replace(on, label="on", key="→"), other, LEAVE)
    shortcuts = {"left": back, "right": on, "space": on, other.key: other, "escape": LEAVE}
    text = f"{lines.line.name} {lines.place}/{len(lines.line.positions) - 1}"
    return Banner(Prompt(text_of(text), True, acts), shortcuts)


def notices(source: GameSource) -> list[Notice]:
    """Of two lines: the move that has led here, and one that can't be shown."""
    if not isinstance(source, Lines):
        return []
    line, place = source.line, source.place
    texts = [f"{line.texts[place - 1]}."] if place else []
    if line.is_cut_short and place == len(line.positions) - 1:
        texts.append(f"Next: {line.texts[-1]}. Luck decides the rest, so the line ends here.")
    return [Notice(People.at(source).say(text)) for text in texts]
