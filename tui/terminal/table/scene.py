"""What the surfaces of any game's table draw from. Each game adds its view."""

import datetime
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from textual.geometry import Size

from core.views import LogLine
from net.protocol import ChatLine, SeatInfo
from tui.terminal.base.base_app import Notice
from tui.terminal.base.screen import NARROW_BELOW
from tui.terminal.table.moments import Moment
from tui.terminal.table.notes import Note
from tui.terminal.widgets.bars import KeyLabel, Prompt, duration
from tui.terminal.widgets.canvas import Canvas, Run, Spot, fit
from tui.terminal.widgets.log import YOU, draw_full_log, draw_latest, draw_recap, named, seat_style


@dataclass(frozen=True, kw_only=True)
class TableScene:
    seat: int | None
    names: list[str]
    seats: list[SeatInfo]
    log: list[LogLine]  # with the chat
    chat: list[ChatLine] | None  # none if there is nobody to talk to
    seconds_left: int | None
    targets: set[Spot]
    keys: dict[Spot, str]  # the key that chooses each
    cursor: Spot | None
    highlighted: set[Spot]  # the cursor, or the spots of an advised move
    tapped: bool  # a second tap would choose the spot under the cursor
    pointed: Spot | None  # what the detail is about: the mouse's spot, or else the cursor's
    refused: bool  # whether the player just tried to choose it
    inspecting: bool
    page: str | None
    size: Size
    roomy: bool  # there is room for the whole table
    version: Hashable  # it changes with the game, the seats and the look
    ascii_only: bool
    trouble: str  # what is wrong with the connection, if anything
    banner: Prompt | None  # in place of the game's prompt
    aids: list[KeyLabel]  # the keys for undo and hint, if they are available
    commands: list[KeyLabel]  # for the menu
    open_hands: dict[int, list[dict[str, Any]]]
    note: Note | None
    notices: list[Notice]
    moment: Moment | None
    frame: int  # of the moment
    reviewable: bool
    in_challenge: bool  # its goals stand in for those of a solo game
    day: datetime.date | None  # if it is that day's deal
    fresh: bool  # the seat's turn has only just begun

    @property
    def narrow(self) -> bool:
        return self.size.width < NARROW_BELOW

    def during(self, kind: str) -> Moment | None:
        return self.moment if self.moment is not None and self.moment.kind == kind else None

    def name(self, seat: int, width: int = 24) -> Run:
        return fit(self.names[seat], width), seat_style(seat)

    def whose(self, seat: int) -> str:
        return "Your" if self.names[seat] == YOU else f"{self.names[seat]}'s"

    def role(self, seat: int) -> str:
        info = self.seats[seat]
        if info.away:
            return "away, bot" if info.bot else "away"
        return f"{info.bot} bot" if info.bot and not info.person else self.absence(seat)

    def absence(self, seat: int) -> str:
        info = self.seats[seat]
        if info.person and info.bot:
            return "stand-in"
        return (
            "away" if info.away else "back soon" if info.back_soon else "idle" if info.idle else ""
        )

    def say(self, text: str) -> str:
        return named(text, self.names)

    def waiting_for(self, seats: list[int]) -> str:
        notes = {seat: self.absence(seat) for seat in seats}
        names = [self.names[seat] + (f" ({note})" if note else "") for seat, note in notes.items()]
        return f"Waiting for {', '.join(names)}…"

    def times(self) -> str:
        used = zip(self.names, self.seats, strict=True)
        return "Time used: " + ", ".join(f"{name} {duration(seat.seconds)}" for name, seat in used)


def draw_log(canvas: Canvas, scene: TableScene) -> None:
    draw_full_log(canvas, scene.log, scene.names, scene.seat)


def draw_recent(canvas: Canvas, scene: TableScene, top: int = 0) -> None:
    """From row `top` down, draw a summary of the others' turns, and the latest log lines."""
    recap = Canvas(canvas.width, max(0, canvas.height - top), canvas.ground)
    used = draw_recap(recap, scene.log, scene.names, scene.seat) if scene.fresh else 0
    canvas.paste(recap, 0, top)
    if not used:
        draw_latest(canvas, scene.log, scene.names, top)
    elif recap.height > used + 2:
        canvas.write(0, top + used, "┄" * canvas.width, "$faint")
        draw_latest(canvas, scene.log, scene.names, top + used + 1)
