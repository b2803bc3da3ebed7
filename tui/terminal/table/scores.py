"""The base of the screens that show scores over the table, and lead on when the game is over."""

from typing import ClassVar, Final

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from tui.parts.times import long_date
from tui.present.results import goal_lines, medal_text
from tui.session.live import LiveSession
from tui.session.source import GameSource
from tui.terminal.base import navigation
from tui.terminal.base.screen import BaseScreen
from tui.terminal.screens.lobby.screens import tally_text
from tui.terminal.screens.records.review import ReviewScreen
from tui.terminal.table.moments import FRAME, Moment, Moments
from tui.terminal.widgets.bars import KeyLabel, Prompt, draw_prompt
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.log import seat_style
from tui.terminal.widgets.surface import Surface

_COUNT: Final = Moment("count", frames=20)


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
        self._moments = Moments()

    @property
    def counting(self) -> bool:
        """Whether the final scores are still counting up."""
        return self._moments.current is not None

    def counted(self, score: int, best: int) -> int:
        """All scores rise together, so the last to stop is the best."""
        return min(score, best * self._moments.frame // _COUNT.frames) if self.counting else score

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def prompt(self) -> Prompt:
        keys: list[KeyLabel] = [("v", "review", "review")] if self.source.keeps_records else []
        keys.append(("enter", "table", "close"))
        update = self.source.update
        if self._playing and (update.seat is not None or update.table.rematch):
            again = "watch it" if update.seat is None else "join it"
            keys.insert(0, ("n", again if update.table.rematch else "play again", "again"))
        keys += [("q", "leave", "leave")] if self._playing else []
        return Prompt("A rematch is open." if update.table.rematch else "Game over.", True, keys)

    def draw_remarks(self, canvas: Canvas, y: int) -> int:
        """What the result means for the player. Returns the row after that."""
        update = self.source.update
        table, own = update.table, update.table.seats[update.seat or 0]
        if self.counting:
            return y
        if table.day is not None:
            y = canvas.paragraph(1, y, f"The deal of the day, {long_date(table.day)}.")
        if table.challenge is not None:
            y = canvas.paragraph(1, y, medal_text(table, update.result), "bold")
            for text, style in goal_lines(table.challenge):
                y = canvas.paragraph(1, y, text, style)
        if table.to_beat is not None and update.seat is not None:
            ahead = table.scores[update.seat] - table.to_beat
            gap = f"{abs(ahead)} {'ahead' if ahead > 0 else 'behind'}" if ahead else "level"
            y = canvas.paragraph(
                1, y, f"Your friend scored {table.to_beat}: you are {gap}.", "bold"
            )
        code = [f"Code of this deal, for a friend: {own.deal}"] if own.deal else []
        for text in (*self.source.remarks, *code):
            y = canvas.paragraph(1, y, text, "$muted")
        return y

    def draw_honours(self, canvas: Canvas, y: int) -> int:
        """The awards, and the tally if there has been a rematch. Returns the row after them."""
        update, names = self.source.update, self.source.names()
        if self.counting:
            return y
        if any(row.games > 1 for row in update.tally):
            y = canvas.heading(y, "The evening so far")
            y = canvas.paragraph(1, y, tally_text(update.tally))
        y = canvas.heading(y, "Awards") if update.awards else y
        for award in update.awards:
            x = canvas.write(1, y, f"{award.title}: ", "bold")
            y = canvas.paragraph(x, y, f"{names[award.seat]} {award.deed}", seat_style(award.seat))
        return y

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="report") as box:
            box.border_title = self._title
            yield Surface(lambda canvas, _: self.draw(canvas), id="items", grows=True)
        yield Surface(lambda canvas, _: self._draw_prompt(canvas), id="prompt")

    def _draw_prompt(self, canvas: Canvas) -> None:
        draw_prompt(canvas, self.prompt(), seconds_left=self.source.seconds_left)

    def on_mount(self) -> None:
        if self.final and self._playing and self.app.animation_level != "none":
            self._moments.add(_COUNT)
            self.set_interval(FRAME, self._count)
        self.redraw()

    def _count(self) -> None:
        if self.counting:
            self._moments.advance()
            self.redraw()

    def _skip_count(self) -> None:
        self._moments.skip()
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if self.counting:
            event.stop()
            self._skip_count()

    def redraw(self) -> None:
        for surface in self.query(Surface):
            surface.present(self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.counting:  # or else a key with priority would get past `on_key`
            return False
        if action in ("again", "leave"):
            return self.final and self._playing
        return (self.final and self.source.keeps_records) or action != "review"

    def action_review(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(ReviewScreen(self.source, self.source.update.seat or 0))

    def action_again(self) -> None:
        self.post_message(navigation.Leave(again=True))

    def action_leave(self) -> None:
        self.post_message(navigation.Leave())

    async def on_surface_clicked(self, message: Surface.Clicked) -> None:
        if self.counting:
            self._skip_count()
        elif message.spot is not None:
            await self.run_action(str(message.spot.name))
