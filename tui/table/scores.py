"""The base of the screens that show scores over the table, and lead on when the game is over."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from tui.base import navigation
from tui.base.screen import BaseScreen
from tui.screens.review import ReviewScreen
from tui.session.live import LiveSession
from tui.session.source import GameSource
from tui.widgets.bars import KeyLabel, Prompt, draw_prompt
from tui.widgets.canvas import Canvas
from tui.widgets.surface import Surface


class ScoreScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,escape,space,e", "close"),
        Binding("v", "review", "Review the game"),
        Binding("n", "again", "Play again"),
        Binding("q", "leave", "Leave"),
    ]

    def __init__(self, source: GameSource, title: str, final: bool) -> None:
        super().__init__()
        self.source, self._title, self.final = source, title, final
        self._playing = isinstance(source, LiveSession)

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def prompt(self) -> Prompt:
        keys: list[KeyLabel] = [("v", "review", "review"), ("enter", "the table", "close")]
        if self._playing:
            keys += [("n", "play again", "again"), ("q", "leave", "leave")]
        return Prompt("Game over.", True, keys)

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="report") as box:
            box.border_title = self._title
            yield Surface(lambda canvas, _: self.draw(canvas), id="items", grows=True)
        yield Surface(lambda canvas, _: draw_prompt(canvas, self.prompt()), id="prompt")

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        for surface in self.query(Surface):
            surface.present(self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("again", "leave"):
            return self.final and self._playing
        return self.final or action != "review"

    def action_review(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(ReviewScreen(self.source, self.source.update.seat or 0))

    def action_again(self) -> None:
        self.post_message(navigation.Leave(again=True))

    def action_leave(self) -> None:
        self.post_message(navigation.Leave())

    async def on_surface_clicked(self, message: Surface.Clicked) -> None:
        await self.run_action(str(message.spot.name))
