"""After the game: everyone's chance of winning by round, and the coach's view of one player."""

import asyncio
from functools import partial
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content

from ai.coach.course import Course
from ai.coach.review import Review
from core.packs.challenges import MEDALS
from tui.parts.text import YOU, paragraph
from tui.present.coaching import review as review_text
from tui.present.coaching.review import Topic
from tui.present.people import People
from tui.session import reviews
from tui.session.source import GameSource
from tui.terminal.base import navigation
from tui.terminal.base.menu import Menu
from tui.terminal.base.screen import BaseScreen
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.chart import SIGNS, Axes, Line, draw_chart
from tui.terminal.widgets.forms.key_line import KeyLine
from tui.terminal.widgets.lines import fit
from tui.terminal.widgets.surface import Surface
from tui.terminal.widgets.symbols import seat_style, styled, with_symbols

_LONGEST_NAME: Final = 12


class ReviewScreen(BaseScreen):
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,v", "close"),
        Binding("left", "other(-1)", priority=True),
        Binding("right", "other(1)", "Review the next player", priority=True),
        Binding("enter", "see", priority=True),  # so that a click only picks a topic
        Binding("m,space", "read_on", "Read on in a long text"),
        Binding("t", "retry", "Try this decision again"),
        Binding("l", "lines", "Step through both lines"),
        Binding("r", "replay", "Replay the game"),
    ]

    def __init__(self, source: GameSource, seat: int, topic: str = "") -> None:
        """The cursor goes to the topic with that id, once it is there."""
        super().__init__()
        self._wanted = topic
        self._source, self._seat = source, seat
        self._people = People.at(source)
        self._names = self._people.names
        self._reviews: dict[int, Review] = {}
        self._course = Course()
        self._topics: list[Topic] = []

    def compose(self) -> ComposeResult:
        with Vertical(id="review"):
            yield Surface(self._draw_chart, id="chart", title="Chances")
            with Container(id="coach"):
                yield Menu()
                with VerticalScroll(id="topic", can_focus=False):
                    yield Surface(_draw_topic, id="details", grows=True)
        yield KeyLine()

    def on_mount(self) -> None:
        self.action_other(0)
        self.watch(self.query_one("#topic"), "show_vertical_scrollbar", self._name_keys)

    @property
    def _topic(self) -> Topic:
        return self._topics[min(self.query_one(Menu).highlighted or 0, len(self._topics) - 1)]

    def _draw_chart(self, canvas: Canvas, topic: Topic) -> None:
        if not (course := self._course).chances:
            return
        x, y = 0, 0
        for seat, name in enumerate(MEDALS if course.medals else self._names):
            label = f"{SIGNS[seat]} {fit(name, _LONGEST_NAME)}  "
            x, y = (0, y + 1) if x + len(label) - 2 > canvas.width else (x, y)
            x = canvas.write(x, y, label, seat_style(seat))
        by_seat = enumerate(zip(*(course.medals or course.chances), strict=True))
        lines = [Line(values, SIGNS[seat], seat_style(seat)) for seat, values in by_seat]
        rounds = {course.rounds.index(each): str(each) for each in sorted(set(course.rounds))}
        marks = {} if topic.step is None else {topic.step: ("↑", "bold $cursor")}
        for place, point in enumerate(course.turning_points, 1):
            marks[point.step] = (str(place), "bold $cursor" if point.step in marks else "bold")
        plot = Canvas(canvas.width, canvas.height - y - 1)
        draw_chart(plot, lines, Axes(0, 1, ".0%", "round", rounds), marks)
        canvas.paste(plot, 0, y + 1)

    def action_other(self, by: int) -> None:
        self._seat = (self._seat + by) % len(self._names)
        self._show(self._seat, self._reviews.get(self._seat, Review()))
        self.run_worker(self._fetch(self._seat), exclusive=True)

    async def _fetch(self, seat: int) -> None:
        while self._source.save is None:  # the host has not sent it yet
            await asyncio.sleep(0.05)
        if self._reviews[seat].done < 1:
            table = self._source.update.table.id
            await reviews.fetch(self._source.save, table, seat, partial(self._show, seat))

    def _show(self, seat: int, found: Review) -> None:
        self._reviews[seat], name = found, self._names[seat]
        if not self._course.luck and found.course.chances:
            self._course = found.course
        self._topics = review_text.topics(self._source.update.table.game, found, self._people)
        if self._source.save is None:
            waiting = self._source.trouble or "Fetching the game from the host…"
            self._topics = [Topic("summary", "Summary", [paragraph(waiting)])]
        title = "Your play" if name == YOU else f"{name}'s play"
        self.query_one("#coach").border_title = Content(title)
        aim = review_text.aim(self._course, len(self._names))
        self.query_one("#chart").border_title = f"Chance of {aim}"
        menu = self.query_one(Menu).offer([(topic.label, topic.id) for topic in self._topics])
        if any(topic.id == self._wanted for topic in self._topics):
            menu.highlighted, self._wanted = menu.get_option_index(self._wanted), ""
            self.call_after_refresh(menu.scroll_to_highlight)
        self._show_topic()

    def on_option_list_option_highlighted(self) -> None:
        self.query_one("#topic").scroll_home(animate=False)
        self._show_topic()

    def _show_topic(self) -> None:
        topic = self._topic
        for surface in ("#chart", "#details"):
            self.query_one(surface, Surface).present(topic)
        self._name_keys()

    def action_read_on(self) -> None:
        """From the end it goes back to the start."""
        text = self.query_one("#topic")
        at_the_end = text.scroll_y >= text.max_scroll_y
        text.scroll_to(y=0 if at_the_end else text.scroll_y + text.size.height - 1, animate=False)

    def _name_keys(self) -> None:
        topic, is_long = self._topic, self.query_one("#topic").show_vertical_scrollbar
        keys = [("↑↓", "move")] + ([("m", "more")] if is_long else [])
        keys += [("t", "try again")] if topic.mistake else []
        keys += [("l", "lines")] if topic.graded else []
        keys.append(("r", "replay") if topic.step is None else ("enter", "see it"))
        keys += [("←→", "player")] if len(self._names) > 1 else []
        self.query_one(KeyLine).present([*keys, ("esc", "back")])

    def action_see(self) -> None:
        self.action_replay(self._topic.step or 0)

    def action_replay(self, step: int = 0) -> None:
        if self._source.save is not None and self.app.screen is self:
            self.post_message(navigation.OpenReplay(self._source.save, step))

    def action_retry(self) -> None:
        if (mistake := self._topic.mistake) is None:
            self.base_app.tell("First pick one of the mistakes.")
        elif self._source.save is not None and self.app.screen is self:
            self.post_message(navigation.TryAgain(self._source.save, mistake))

    def action_lines(self) -> None:
        if (graded := self._topic.graded) is None:
            self.base_app.tell("First pick a mistake or a good move.")
        elif self._source.save is not None and self.app.screen is self:
            self.post_message(navigation.OpenLines(self._source.save, graded))


def _draw_topic(canvas: Canvas, topic: Topic) -> None:
    y = 0
    for text, style in map(styled, topic.paragraphs):
        y = canvas.paragraph(0, y, with_symbols(text), style)
