"""The base of the screens that draw a report over the table."""

from collections.abc import Callable
from typing import Any, ClassVar, Final, Generic, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from tui.parts.acts import LEAVE, Act
from tui.parts.effects import Animation
from tui.parts.table import Award, Report
from tui.parts.text import text_of, words
from tui.terminal.base.screen import BaseScreen
from tui.terminal.table.animations import FRAME, Animations
from tui.terminal.table.scene import TableScene
from tui.terminal.table.sections import draw_sections
from tui.terminal.widgets.bars import KeyLabel, PromptLine, button_for, draw_prompt
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.surface import Surface
from tui.terminal.widgets.symbols import seat_style, styled

S = TypeVar("S", bound=TableScene[Any])
R = TypeVar("R", bound=Report)

_COUNTING_FRAMES: Final = 20


class ScoreScreen(BaseScreen, Generic[S, R]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,escape,space,e", "close"),
        Binding("v", "act('review')", "Review the game"),
        Binding("n", "act('again')", "Play again"),
        Binding("q", "act('leave')", "Leave"),
    ]

    def __init__(self, scene: S, number: int, perform: Callable[[Act], None]) -> None:
        super().__init__()
        self.scene, self._number, self._perform = scene, number, perform
        self.report = cast(R, scene.presenter.report(number))
        self._count = Animations()

    @property
    def counting(self) -> bool:
        """Whether the final scores are still counting up."""
        return self._count.current is not None

    def counted(self, score: int, best: int) -> int:
        """All scores rise together, so the last to stop is the best."""
        return min(score, best * self._count.frame // _COUNTING_FRAMES) if self.counting else score

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def own_keys(self) -> list[KeyLabel]:
        return []

    def draw_result(self, canvas: Canvas) -> int:
        """With what it means for the player. Returns the row after that."""
        if self.counting:
            return canvas.paragraph(1, 0, text_of("Counting…"), "bold $cursor")
        y = canvas.paragraph(1, 0, self.report.result, "bold $cursor")
        for remark in self.report.remarks:
            y = canvas.paragraph(1, y, *styled(remark))
        return y

    def draw_honours(self, canvas: Canvas, y: int) -> int:
        """Returns the row after them."""
        return y if self.counting else draw_sections(canvas, y, self.report.honours, _draw_award)

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="report") as box:
            box.border_title = self.report.title
            yield Surface(lambda canvas, _: self.draw(canvas), id="items", grows=True)
        yield Surface(lambda canvas, _: self._draw_prompt(canvas), id="prompt")

    def _draw_prompt(self, canvas: Canvas) -> None:
        prompt = self.report.prompt
        keys = [*map(button_for, prompt.acts), *self.own_keys()]
        line = PromptLine(words(prompt.text), prompt.urgent, keys)
        draw_prompt(canvas, line, seconds_left=self.scene.presenter.source.seconds_left)

    def on_mount(self) -> None:
        playing = self.scene.presenter.session is not None
        if self.report.final and playing and self.app.animation_level != "none":
            self._count.add(Animation("count"), _COUNTING_FRAMES)
            self.set_interval(FRAME, self._count_on)
        self.redraw()

    def _count_on(self) -> None:
        if self.counting:
            self._count.advance()
            self.redraw()

    def _skip_count(self) -> None:
        self._count.skip()
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if self.counting:
            event.stop()
            self._skip_count()

    def redraw(self) -> None:
        self.report = cast(R, self.scene.presenter.report(self._number))
        for surface in self.query(Surface):
            surface.present(self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.counting:  # or else a key with priority would get past `on_key`
            return False
        if action != "act" or (act := Act(str(parameters[0]))) in self.report.prompt.acts:
            return True
        return self.report.final and act != LEAVE and self.scene.presenter.table().offers(act)

    def action_act(self, verb: str) -> None:
        if verb == "close_report":
            self.close()
        elif self.app.screen is self:
            self._perform(Act(verb))

    async def on_surface_clicked(self, message: Surface.Clicked) -> None:
        if self.counting:
            self._skip_count()
        elif message.spot is not None:
            await self.run_action(str(message.spot.name))


def _draw_award(canvas: Canvas, y: int, award: object) -> int:
    assert isinstance(award, Award)
    x = canvas.write(1, y, f"{award.title}: ", "bold")
    return canvas.paragraph(x, y, award.text, seat_style(award.seat))
