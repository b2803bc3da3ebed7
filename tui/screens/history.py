"""The games that the user has finished: how they went, and a way back into each."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from core import catalog
from tui.base import navigation
from tui.base.screen import BaseScreen, key_line
from tui.base.themes import DEEP_WATER
from tui.storage.history import History, Played
from tui.storage.json_file import JsonFileError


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
                yield Static(Content("\n").join(_summary(history)))
                yield OptionList(*[Option(_line(played)) for played in self._games])
            else:
                yield Static(
                    problem or "The games that you finish will be listed here.", markup=False
                )
        keys = [("↑↓", "move"), ("enter", "replay"), ("v", "review")] if self._games else []
        yield key_line(*keys, ("esc", "back"))

    def on_screen_resume(self) -> None:
        self.base_app.apply_theme(DEEP_WATER)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.post_message(navigation.OpenReplay(self._games[event.option_index].path))

    def action_review(self) -> None:
        if self._games:
            played = self._games[self.query_one(OptionList).highlighted or 0]
            self.post_message(navigation.OpenReview(played.path, played.own[0]))


def _summary(history: History) -> Iterator[Content]:
    for game in catalog.GAMES:
        if totals := history.totals(game):
            title = f"{catalog.game_info(game).title:30}"
            yield Content.assemble((title, "bold $accent"), ("games   won  mean points", "$muted"))
        for rivals, games, wins, mean in totals:
            best = ", ".join(map(str, history.best_solo(game, 3))) if rivals == "solo" else ""
            label = f"solo, best {best}" if best else f"against {rivals}"
            yield Content(f"  {label:28}{games:5}{wins:6}{mean:13.1f}")
    yield Content("")


def _line(played: Played) -> Content:
    verdict = ("won ", "bold") if played.won else "lost"
    return Content.assemble(
        f"{played.date:%d %b %Y}  {catalog.game_info(played.game).title.partition('!')[0]:18}",
        verdict,
        f"{played.score:4}  {played.rivals}" + ("" if played.counts else ", from a replay"),
    )
