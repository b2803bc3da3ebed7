"""After the game: how the scores went, and the decisions that cost a player most."""

import asyncio
import subprocess
import sys
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, ProgressBar, Static

from net import review
from net.review import Mistake, Review
from tui.base import navigation
from tui.base.menu import Entry, Menu
from tui.base.screen import BaseScreen
from tui.session.source import GameSource
from tui.widgets.bars import duration
from tui.widgets.canvas import Canvas
from tui.widgets.chart import draw_chart
from tui.widgets.forms.key_line import KeyLine
from tui.widgets.log import YOU, named
from tui.widgets.surface import Surface


class ReviewScreen(BaseScreen):
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,v", "close"),
        Binding("left", "other(-1)", priority=True),
        Binding("right", "other(1)", "Review the next player", priority=True),
        Binding("r", "replay", "Replay the game"),
    ]

    def __init__(self, source: GameSource, seat: int) -> None:
        super().__init__()
        self._source, self._seat = source, seat
        self._names, self._seats = source.names(), source.update.table.seats
        self._reviews: dict[int, Review] = {}
        self._scores: list[list[int]] = []

    def compose(self) -> ComposeResult:
        with Vertical(id="review"):
            yield Surface(
                self._draw_chart, id="chart", title="Points, had the game ended at each turn"
            )
            with Vertical(id="mistakes"):
                yield Static(id="status", markup=False)
                yield ProgressBar(1, show_eta=False)
                yield Menu()
        others = [("←→", "player")] if len(self._names) > 1 else []
        yield KeyLine(
            ("↑↓", "move"), ("enter", "see it"), *others, ("r", "replay"), ("esc", "back")
        )

    def on_mount(self) -> None:
        self.action_other(0)

    def _draw_chart(self, canvas: Canvas, scores: list[list[int]]) -> None:
        plot = Canvas(canvas.width, canvas.height - 1)
        draw_chart(plot, scores, self._names)
        canvas.paste(plot, 0, 0)
        times = (
            f"{n} {duration(s.seconds)}" for n, s in zip(self._names, self._seats, strict=True)
        )
        canvas.paragraph(0, plot.height, f"Time used: {', '.join(times)}", "$muted")

    def action_other(self, by: int) -> None:
        self._seat = (self._seat + by) % len(self._names)
        self._show()
        self.run_worker(self._compute(self._seat), exclusive=True)

    async def _compute(self, seat: int) -> None:
        while self._source.save is None:  # the host has not sent it yet
            await asyncio.sleep(0.05)
        if self._reviews.get(seat, Review()).done < 1:
            await self._listen(self._source.save, seat)
        if self._reviews.get(seat, Review()).done < 1:
            self._reviews[seat] = Review(done=1, problem="The review failed.")
            self._show()

    async def _listen(self, save: Path, seat: int) -> None:
        """Run the review in a process of its own, so that the keys stay quick."""
        command = [sys.executable, "-P", "-m", review.__name__, str(save), str(seat)]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(
            command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet
        ) as process:
            assert process.stdout is not None
            try:
                while (line := await asyncio.to_thread(process.stdout.readline)).endswith(b"\n"):
                    self._reviews[seat] = found = Review.model_validate_json(line)
                    self._scores = found.scores or self._scores
                    self._show()
            finally:
                process.kill()

    def _show(self) -> None:
        found, name = self._reviews.get(self._seat, Review()), self._names[self._seat]
        whose = "Your" if name == YOU else f"{name}'s"
        self.query_one("#chart", Surface).present(self._scores)
        self.query_one("#mistakes").border_title = Content(f"{whose} costliest decisions")
        status, bar = self.query_one("#status", Static), self.query_one(ProgressBar)
        status.update(self._status(found))
        status.display, bar.display, bar.progress = not found.mistakes, found.done < 1, found.done
        self.query_one(Menu).offer([self._entry(*each) for each in enumerate(found.mistakes)])

    def _status(self, found: Review) -> str:
        if self._source.save is None:
            return self._source.trouble or "Fetching the game from the host…"
        if found.done < 1:
            return "The bot is going through the game, knowing only what the player knew…"
        return found.problem or f"The bot finds no real fault in {found.decisions} decisions."

    def _entry(self, place: int, mistake: Mistake) -> Entry:
        played, better = (named(text, self._names) for text in (mistake.played, mistake.better))
        heading = (f"Turn {mistake.turn} cost {mistake.cost}\n", "bold")
        return Content.assemble(
            heading, f"Played: {played}\nBetter: {better}"
        ), f"{self._seat} {place}"

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_replay(self._reviews[self._seat].mistakes[event.option_index].step)

    def action_replay(self, step: int = 0) -> None:
        if self._source.save is not None and self.app.screen is self:
            self.post_message(navigation.OpenReplay(self._source.save, step))
