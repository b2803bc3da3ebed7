"""The games that the user has finished: charts of progress, and a way back into each game."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from core import catalog
from tui.present.coaching import habits
from tui.session.reviews import Reviewed
from tui.storage.catch_up import CaughtUp
from tui.storage.history import History, Played
from tui.terminal.base import navigation
from tui.terminal.base.menu import Menu
from tui.terminal.base.screen import BaseScreen
from tui.terminal.base.themes import DEEP_WATER
from tui.terminal.screens.records.progress import Progress, draw_progress
from tui.terminal.widgets.bars import Tab, draw_tabs
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.forms.key_line import KeyLine
from tui.terminal.widgets.surface import Surface

_LIST: Final = ""  # the page after those of the games
_PAGES: Final = (*catalog.GAMES, _LIST)


class HistoryScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "close"),
        Binding("left,shift+tab", "turn(-1)", priority=True),
        Binding("right,tab", "turn(1)", "The next page", priority=True),
        Binding("v", "review", "Review this game"),
        *[Binding(str(place + 1), f"example({place})") for place in range(3)],
    ]

    def __init__(self, caught_up: CaughtUp) -> None:
        super().__init__()
        self._history, self._problem = caught_up.history, caught_up.problem
        self._games = [p for p in self._history.games[::-1] if p.game in catalog.GAMES]
        self._page = self._games[0].game if self._games else _LIST
        self._reviewed = {game: Reviewed(self._history, game) for game in catalog.GAMES}

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Your games"
            yield Surface(_draw_pages, id="pages")
            with VerticalScroll(id="progress"):
                yield Surface(draw_progress, id="charts", grows=True)
            with Vertical(id="games"):
                if self._games:
                    yield Static(Content("\n").join(_summary(self._history, self.narrow)))
                    lines = [_line(played, self.narrow) for played in self._games]
                    yield Menu(*[(line, str(place)) for place, line in enumerate(lines)])
                    yield Static(id="code", markup=False)
                else:
                    yield Static("The games that you finish will be listed here.")
        yield KeyLine()

    def on_mount(self) -> None:
        self.action_page(self._page)
        if self._problem:
            self.base_app.warn(f"{self._problem}.", timeout=30)

    def on_screen_resume(self) -> None:
        self.base_app.apply_theme(DEEP_WATER)

    def action_turn(self, by: int) -> None:
        self.action_page(_PAGES[(_PAGES.index(self._page) + by) % len(_PAGES)])

    def action_page(self, page: str) -> None:
        self._page, listing = page, page == _LIST
        self.query_one("#pages", Surface).present(page)
        self.query_one("#games").display, self.query_one("#progress").display = listing, not listing
        self._name_keys([("enter", "replay"), ("v", "review")] if listing and self._games else [])
        self.set_focus(next(iter(self.query("Menu" if listing else "#progress")), None))
        self.workers.cancel_node(self)
        if not listing:
            self._show_progress(page)
            self.run_worker(self._reviewed[page].fetch(partial(self._show_progress, page)))

    async def on_surface_clicked(self, message: Surface.Clicked) -> None:
        if message.spot is not None:
            await self.run_action(str(message.spot.name))

    def _show_progress(self, game: str) -> None:
        progress = Progress(game, self._history, self._reviewed[game])
        self.query_one("#charts", Surface).present(progress)
        examples = len(habits.costliest(game, self._reviewed[game].done))
        self._name_keys([("/".join("123"[:examples]), "example")] if examples else [])

    def _name_keys(self, keys: list[tuple[str, str]]) -> None:
        self.query_one(KeyLine).present([("←→", "page"), ("↓", "down"), *keys, ("esc", "back")])

    def action_example(self, place: int) -> None:
        if self._page != _LIST and self.app.screen is self:
            for row in habits.costliest(self._page, self._reviewed[self._page].done)[place:][:1]:
                self.post_message(
                    navigation.OpenReview(row.played.path, row.played.own[0], row.topic)
                )

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        code = self._games[event.option_index].deal
        self.query_one("#code", Static).update(f"Code of this deal: {code}" if code else "")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        played = self._games[event.option_index]
        if played.gave_up and not played.path.exists():
            self.base_app.tell("This game was given up, and there is no save of it here.")
        else:
            self.post_message(navigation.OpenReplay(played.path))

    def action_review(self) -> None:
        if self._games and self._page == _LIST:
            played = self._games[self.query_one(Menu).highlighted or 0]
            if played.gave_up:
                self.base_app.tell("A game that was given up has no review.")
            else:
                self.post_message(navigation.OpenReview(played.path, played.own[0]))


def _draw_pages(canvas: Canvas, shown: str) -> None:
    labels = {page: _title(page) if page else "Games" for page in _PAGES}
    draw_tabs(canvas, 0, [Tab(labels[p], "", f"page({p!r})", p == shown) for p in _PAGES])


def _summary(history: History, narrow: bool) -> Iterator[Content]:
    width, mean_head = (20, "mean") if narrow else (30, "mean points")
    for game in catalog.GAMES:
        if totals := history.totals(game):
            title = _title(game) if narrow else catalog.game_info(game).title
            heads = (f"games  won  {mean_head}", "$muted")
            yield Content.assemble((title.ljust(width), "bold $accent"), heads)
        for rivals, games, wins, mean in totals:
            best = history.best_solo(game, 1 if narrow else 3) if rivals == "solo" else []
            label = f"solo, best {', '.join(map(str, best))}" if best else f"against {rivals}"
            points = "" if mean is None else f"{mean:{len(mean_head) + 2}.1f}"
            yield Content(f" {label:{width - 1}}{games:5}{wins:5}{points}")
    yield Content("")


def _title(game: str) -> str:
    return catalog.game_info(game).short_title


def _line(played: Played, narrow: bool) -> Content:
    marks = (
        (played.challenge or played.rivals, True),
        (played.medal, bool(played.medal)),
        ("given up", played.gave_up),
        ("deal of the day", played.day is not None),
        ("from a replay", not played.counts),
        ("hints", played.hinted),
        ("turn taken back", played.taken_back),
        ("stand-in", played.played_by_others),
    )
    facts = ", ".join(mark for mark, holds in marks if holds)
    won = bool(played.medal) if played.challenge else played.won
    return Content.assemble(
        f"{played.date:%d %b %Y}  {_title(played.game):18}",
        ("won ", "bold") if won else "lost",
        ("\n" if narrow else "") + f"{played.score:4}  {facts}",
    )
