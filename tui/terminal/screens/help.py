"""Help on the thing in focus, the keys, a searchable rule book, the cards, and a guide."""

import re
from functools import cached_property
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.geometry import Region
from textual.widgets import Input, OptionList

from core import catalog
from core.views import CardGroup
from tui.parts.table import Subject
from tui.parts.text import text_of
from tui.present.coaching import rulebook
from tui.terminal.base.menu import Menu
from tui.terminal.base.screen import BaseScreen
from tui.terminal.screens import game_ui
from tui.terminal.widgets.bars import SCROLL, KeyLabel, PromptLine, Tab, draw_prompt, draw_tabs
from tui.terminal.widgets.canvas import ACTION, Canvas
from tui.terminal.widgets.forms.key_line import KeyLine
from tui.terminal.widgets.lines import wrap
from tui.terminal.widgets.prose import draw_markdown
from tui.terminal.widgets.surface import Surface
from tui.terminal.widgets.symbols import styled
from tui.terminal.widgets.tiles import draw_tile_grid


class GamePicker(BaseScreen):
    """Asks which game's rules and cards to show."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "close")]

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Rules and cards"
            games = map(catalog.game_info, catalog.GAMES)
            yield Menu(*[(f"{each.title}\n  {each.blurb}", each.name) for each in games])
        yield KeyLine(("↑↓", "move"), ("enter", "choose"), ("esc", "back"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is self:
            self.base_app.apply_theme(game_ui.for_game(str(event.option_id)).theme)
            self.app.switch_screen(Help(str(event.option_id)))


class Help(BaseScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,question_mark,f1", "close"),
        Binding("tab", "step(1)", priority=True),
        Binding("shift+tab,left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("slash", "open('Rules')"),
        *[Binding(key, f"scroll({rows})") for key, rows in (("up", -2), ("down", 2))],
        *[Binding(key, f"turn_page({by})") for key, by in (("pageup", -1), ("pagedown", 1))],
    ]

    def __init__(
        self,
        game: str,
        pack: str | None = None,
        subject: Subject | None = None,
        page: str = "Rules",
    ) -> None:
        super().__init__()
        self._game, self._pack, self._subject, self._page = game, pack, subject, page
        self._pages = ["Keys", "Rules", "Cards", "Strategy"]
        if subject:
            self._pages.insert(0, "Here")
        self._book, self._query = rulebook.rules(game), ""

    def compose(self) -> ComposeResult:
        yield Surface(self._draw_tabs, id="header")
        yield Input(placeholder="Type to search", compact=True)
        with VerticalScroll(can_focus=False):
            yield Surface(self._draw_page, id="page", grows=True)
        yield Surface(self._draw_keys, id="prompt")

    def on_mount(self) -> None:
        self.action_open(self._page)

    def action_step(self, by: int) -> None:
        self.action_open(self._pages[(self._pages.index(self._page) + by) % len(self._pages)])

    def action_open(self, page: str) -> None:
        self._page, search = page, self.query_one(Input)
        search.display = page in ("Rules", "Cards")
        self.set_focus(search if search.display else None)
        self._show()

    def on_input_changed(self, event: Input.Changed) -> None:
        if (query := event.value.lstrip("/").strip()) != self._query:
            self._query = query
            self._show()

    def _show(self) -> None:
        for surface in self.query(Surface):
            surface.present(self._page)
        self.query_one("#page").refresh(layout=True)
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def _markdown(self) -> str:
        if self._page == "Here" and self._subject:
            return rulebook.section(self._book, self._subject.heading)
        if self._page == "Keys":
            return game_ui.keys(self._game)
        if self._page == "Strategy":
            return rulebook.strategy(self._game)
        return self._book if self._page == "Rules" and not self._query else ""

    def action_scroll(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)

    def action_turn_page(self, by: int) -> None:
        self.action_scroll(by * (self.size.height - 5))

    async def on_surface_clicked(self, message: Surface.Clicked) -> None:
        if message.spot is not None and message.spot.kind == ACTION:
            await self.run_action(str(message.spot.name))

    def _draw_tabs(self, canvas: Canvas, shown: str) -> None:
        tabs = [Tab(page, "", f"open('{page}')", page == shown) for page in self._pages]
        row = Canvas(canvas.width if self.narrow else 10 * len(tabs), canvas.height)
        draw_tabs(row, 0, tabs)
        canvas.right(0, f"{catalog.game_info(self._game).title} ", "$accent")
        canvas.paste(row, 0, 0)

    def _draw_keys(self, canvas: Canvas, shown: str) -> None:
        following = self._pages[(self._pages.index(shown) + 1) % len(self._pages)]
        keys: list[KeyLabel] = [("tab", following.lower(), "step(1)"), ("esc", "back", "close")]
        draw_prompt(canvas, PromptLine("", False, [*SCROLL, *keys]))

    def _draw_page(self, canvas: Canvas, page: str) -> None:
        if page == "Here" and self._subject:
            for paragraph in self._subject.about:
                canvas.paragraph(0, max(1, canvas.height), *styled(paragraph))
        elif page == "Cards":
            self._draw_cards(canvas)
        elif page == "Rules" and self._query:
            self._draw_passages(canvas)
        if text := self._markdown():
            draw_markdown(canvas, canvas.height + 1, text)
        if page == "Cards" or (page == "Rules" and self._query):
            nothing = "" if canvas.height else "Nothing has all of those words."
            canvas.paragraph(0, 1, text_of(nothing), "$muted")

    def _draw_passages(self, canvas: Canvas) -> None:
        words, place = re.compile("|".join(map(re.escape, rulebook.stems(self._query))), re.I), ""
        for passage in rulebook.passages(self._book):
            if not rulebook.matches(self._query, *passage):
                continue
            y = (
                canvas.height
                if passage.place == place
                else canvas.heading(canvas.height, passage.place)
            )
            place = passage.place
            canvas.write(0, y, "•", "$faint")
            for row, line in enumerate(wrap(passage.text, canvas.width - 2), start=y):
                canvas.write(2, row, line)
                for word in words.finditer(line):
                    canvas.restyle(Region(2 + word.start(), row, len(word[0]), 1), "bold $cursor")

    @cached_property
    def _card_groups(self) -> list[CardGroup]:
        try:
            return catalog.game_info(self._game).card_groups(self._pack)
        except ValueError:
            self.base_app.warn("This version can't read the host's cards.")
            return []

    def _draw_cards(self, canvas: Canvas) -> None:
        sections = rulebook.card_sections(self._game, self._card_groups, self._query)
        if key := rulebook.key_to_the_figures(self._game, sections):
            canvas.paragraph(0, 0, text_of(key), "$muted")
        for section in sections:
            draw_tile_grid(canvas, canvas.heading(canvas.height, section.title), section.things)
