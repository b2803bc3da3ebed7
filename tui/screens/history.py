"""The games that the user has finished: how they went, and a way back into each."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from core import catalog
from tui.base import navigation
from tui.base.menu import Menu
from tui.base.screen import BaseScreen
from tui.base.themes import DEEP_WATER
from tui.storage.history import History, Played
from tui.storage.json_file import JsonFileError
from tui.widgets.forms.key_line import KeyLine


class HistoryScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "close"),
        Binding("v", "review", "Review this game"),
    ]

    def compose(self) -> ComposeResult:
        try:
            history, problem = History.read(), ""
        except JsonFileError as error:
            history, problem = History(), str(error)
        self._games = [played for played in history.games[::-1] if played.game in catalog.GAMES]
        with Vertical(classes="box") as box:
            box.border_title = "Your games"
            if self._games:
                yield Static(Content("\n").join(_summary(history, self.narrow)))
                yield Menu(
                    *[(_line(played, self.narrow), str(n)) for n, played in enumerate(self._games)]
                )
            else:
                yield Static(
                    problem or "The games that you finish will be listed here.", markup=False
                )
        keys = [("↓", "next"), ("enter", "replay"), ("v", "review")] if self._games else []
        yield KeyLine(*keys, ("esc", "back"))

    def on_screen_resume(self) -> None:
        self.base_app.apply_theme(DEEP_WATER)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.post_message(navigation.OpenReplay(self._games[event.option_index].path))

    def action_review(self) -> None:
        if self._games:
            played = self._games[self.query_one(Menu).highlighted or 0]
            self.post_message(navigation.OpenReview(played.path, played.own[0]))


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
            yield Content(f" {label:{width - 1}}{games:5}{wins:5}{mean:{len(mean_head) + 2}.1f}")
    yield Content("")


def _title(game: str) -> str:
    return catalog.game_info(game).title.partition("!")[0]


def _line(played: Played, narrow: bool) -> Content:
    marks = (("from a replay", not played.counts), ("turn taken back", played.taken_back))
    facts = ", ".join([played.rivals, *(mark for mark, holds in marks if holds)])
    return Content.assemble(
        f"{played.date:%d %b %Y}  {_title(played.game):18}",
        ("won ", "bold") if played.won else "lost",
        ("\n" if narrow else "") + f"{played.score:4}  {facts}",
    )
