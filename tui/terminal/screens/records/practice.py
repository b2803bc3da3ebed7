"""The puzzles of each game, with those that are due first."""

from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from core import catalog
from core.text.english import number
from tui.present.coaching import practice
from tui.present.coaching.practice import Row
from tui.session import puzzles
from tui.session.puzzles import Puzzle
from tui.session.reviews import Reviewed
from tui.storage.history import History
from tui.storage.json_file import JsonFileError
from tui.storage.practice import Practice
from tui.terminal.base import navigation
from tui.terminal.base.menu import Menu
from tui.terminal.base.screen import BaseScreen
from tui.terminal.base.themes import DEEP_WATER
from tui.terminal.widgets.bars import Tab, draw_tabs
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.forms.key_line import KeyLine
from tui.terminal.widgets.surface import Surface

_TITLE: Final = 21  # columns
_STANDING: Final = 11
_REFRESH_EVERY: Final = 20  # seconds


class PracticeScreen(BaseScreen):
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "close"),
        Binding("left,shift+tab", "turn(-1)", priority=True),
        Binding("right,tab", "turn(1)", "The other game", priority=True),
    ]

    def __init__(self, history: History) -> None:
        super().__init__()
        played = [each.game for each in history.games if each.game in catalog.GAMES]
        self._game = played[-1] if played else catalog.GAMES[0]
        self._reviewed = {game: Reviewed(history, game) for game in catalog.GAMES}
        self._practice, self._rows = Practice(), list[Row]()
        self._shipped: dict[str, list[Puzzle]] = {}

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Practice"
            yield Surface(_draw_games, id="pages")
            yield Static("Reading…", id="standing", markup=False)
            yield Menu()
        yield KeyLine(("↑↓", "move"), ("enter", "solve"), ("←→", "game"), ("esc", "back"))

    def on_mount(self) -> None:
        self.action_page(self._game)
        self.set_interval(_REFRESH_EVERY, self._show)

    def on_screen_resume(self) -> None:
        self.base_app.apply_theme(DEEP_WATER)
        before = self._practice
        try:
            self._practice = Practice.read()
        except JsonFileError as error:
            self.base_app.warn(f"{error}.", timeout=30)
        self._show(to_the_top=self._practice != before)

    def action_turn(self, by: int) -> None:
        self.action_page(catalog.GAMES[(catalog.GAMES.index(self._game) + by) % len(catalog.GAMES)])

    def action_page(self, game: str) -> None:
        def show(shipped: list[Puzzle]) -> None:
            self._shipped[game] = shipped
            self._show(to_the_top=True)
            self.run_worker(self._reviewed[game].fetch(self._show), group="reviews", exclusive=True)

        self._game = game
        self.query_one("#pages", Surface).present(game)
        self.in_thread(lambda: puzzles.shipped(game), show)

    async def on_surface_clicked(self, message: Surface.Clicked) -> None:
        if message.spot is not None:
            await self.run_action(str(message.spot.name))

    def _show(self, to_the_top: bool = False) -> None:
        if self._game not in self._shipped:
            return
        reviewed, menu = self._reviewed[self._game], self.query_one(Menu)
        own = [each for pair in reviewed.done for each in puzzles.from_a_game(*pair)]
        self._rows = practice.rows(
            [*own, *self._shipped[self._game]], self._practice, puzzles.now()
        )
        text = practice.summary(self._rows)
        if left := len(reviewed.waiting):
            text += f"\nThe coach has {number(left, ('game', 'games'))} to go through…"
        self.query_one("#standing", Static).update(text)
        to_the_top |= not menu.highlighted
        menu.offer([(_label(row, self.narrow), row.puzzle.id) for row in self._rows])
        if to_the_top:
            menu.highlighted = 0

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is self:
            puzzle = next(row.puzzle for row in self._rows if row.puzzle.id == event.option_id)
            self.post_message(navigation.OpenPuzzle(puzzle))


def _draw_games(canvas: Canvas, shown: str) -> None:
    titles = {game: catalog.game_info(game).short_title for game in catalog.GAMES}
    draw_tabs(canvas, 0, [Tab(titles[g], "", f"page({g!r})", g == shown) for g in catalog.GAMES])


def _label(row: Row, narrow: bool) -> Content:
    return Content.assemble(
        row.puzzle.title.ljust(_TITLE),
        (row.standing.ljust(_STANDING), "bold" if row.due else "dim"),
        ("\n " if narrow else "") + row.puzzle.graded.theme,
    )
