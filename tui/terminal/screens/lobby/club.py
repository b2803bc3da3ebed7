"""Draws a club's pages, as one list in which only what can be chosen takes the cursor."""

from collections.abc import Iterator
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tui.parts.acts import Act
from tui.parts.club import Block, ClubPage, Grid, Offer
from tui.parts.effects import Effect, Open, ShowReplay, Visit
from tui.present.club.places import Place
from tui.present.club.presenter import ClubPresenter
from tui.session.live import LiveSession
from tui.terminal.base import navigation
from tui.terminal.base.themes import DEEP_WATER
from tui.terminal.screens.new_game import NewGame
from tui.terminal.screens.source_screen import SourceScreen
from tui.terminal.widgets.forms.key_line import KeyLine

_Line = tuple[Content, Act | None, bool]  # with its act, and whether it takes the cursor


class ClubScreen(SourceScreen):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "leave"),
        Binding("escape,backspace", "back"),
    ]

    def __init__(self, session: LiveSession) -> None:
        super().__init__(session)
        self._presenter = ClubPresenter(session)
        self._lines: list[_Line] = []
        self._place: Place | None = None  # that those are of
        self._cursors: dict[Place, Act] = {}  # what was last chosen on each page

    def compose(self) -> ComposeResult:
        with Vertical(classes="box"):
            yield OptionList()
            yield Static(id="problem", markup=False)
        yield KeyLine(("↑↓", "move"), ("enter", "choose"), ("esc", "back"), ("q", "leave"))

    def on_resize(self) -> None:
        self.show()

    def on_screen_resume(self) -> None:
        self.base_app.apply_theme(DEEP_WATER)  # a replay has its game's

    def show(self) -> None:
        self.carry_out(self._presenter.follow())
        page, box = self._presenter.page(), self.query_one(".box")
        self.query_one("#problem", Static).update(page.trouble)
        if page.loading:  # the last page stays for that moment
            return
        box.border_title, margin = Content(page.title), 3 if self.narrow else 5  # with a scrollbar
        lines = list(_lines(page, max(20, (box.outer_size.width or self.app.size.width) - margin)))
        if lines != self._lines:
            self._fill(lines)

    def _fill(self, lines: list[_Line]) -> None:
        """On the same page, the cursor stays on its line, whatever comes or goes around it."""
        menu, is_new = self.query_one(OptionList), self._place != self._presenter.place
        highlighted = None if menu.highlighted is None else self._lines[menu.highlighted][1]
        self._lines, self._place = lines, self._presenter.place
        wanted = self._cursors.get(self._presenter.place) if is_new else highlighted
        menu.set_options(Option(text, disabled=not stops) for text, _, stops in lines)
        stops = [at for at, (_, _, stops) in enumerate(lines) if stops]
        kept = [at for at in stops if wanted is not None and lines[at][1] == wanted]
        menu.highlighted = next(iter(kept + stops), None)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        """The lines before the first stop and after the last would otherwise never be seen."""
        stops = [at for at, (_, _, stops) in enumerate(self._lines) if stops]
        if event.option_index in stops[:1]:
            event.option_list.scroll_home(animate=False)
        elif event.option_index in stops[-1:]:
            event.option_list.scroll_end(animate=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if (act := self._lines[event.option_index][1]) is not None:
            self._cursors[self._presenter.place] = act
            self.perform(act)

    def on_key(self, event: events.Key) -> None:
        acts = self._presenter.page().acts()
        if act := next((act for act in acts if act.key and act.key == event.character), None):
            event.stop()
            self.perform(act)

    def action_back(self) -> None:
        if back := self._presenter.page().back:
            self.carry_out(self._presenter.act(back))
            self.show()

    def perform(self, act: Act, value: str = "") -> None:
        self.carry_out(self._presenter.act(act, value))
        self.show()

    def carry_out_own(self, effect: Effect) -> None:
        match effect:
            case Visit(place):
                self.base_app.clear_notifications()
                self._presenter.visit(Place.parse(place))
            case ShowReplay(save):
                self.post_message(navigation.OpenReplay(save, 0))
            case Open("setup"):
                usual = self._presenter.usual_setup()
                self.app.push_screen(
                    NewGame(usual, lan_seats=True, local_seats=False, club=True), self._open
                )
            case _:
                super().carry_out_own(effect)

    def _open(self, plan: navigation.Play | None) -> None:
        if plan is not None:
            self._presenter.open_table(plan.setup)


def _lines(page: ClubPage, width: int) -> Iterator[_Line]:
    for number, block in enumerate(page.blocks):
        if text := _heading(block, first=number == 0):
            yield text, None, False
        if text and block.lines and (block.grid or block.offers):
            yield Content(), None, False
        yield from _grid(block.grid, width) if block.grid else ()
        yield from ((_offer(offer, width), offer.act, True) for offer in block.offers)


def _heading(block: Block, first: bool) -> Content | None:
    rows = [Content.styled(block.title, "bold $accent")] if block.title else []
    rows += [Content.styled(line, "$muted") for line in block.lines]
    rows += [Content.styled(f"\n    {block.large}", "bold $cursor")] if block.large else []
    return Content("\n").join(rows if first else [Content(), *rows]) if rows else None


def _offer(offer: Offer, width: int) -> Content:
    """It has no colours of its own, which the cursor's bar would swallow."""
    act = offer.act
    mark = f"{act.key} " if act.key else "▸ " if offer.urgent else "  "
    label = "\n  ".join(_wrapped(act.label, width - 2))
    detail = "".join(f"\n    {line}" for line in _wrapped(offer.detail, width - 4))
    return Content.assemble(
        (mark, "bold"), (label, "bold" if offer.urgent else ""), (detail, "dim")
    )


def _wrapped(text: str, width: int) -> list[str]:
    return [line.plain.rstrip() for line in Content(text).wrap(width)] if text else []


def _grid(grid: Grid, width: int) -> Iterator[_Line]:
    """The names give way where it is narrow."""
    all_rows = [grid.columns, *(row.cells for row in grid.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*all_rows, strict=True)]
    gap = " " if width < 50 else "  "
    over = sum(widths) + len(gap) * (len(widths) - 1) - width
    widths[grid.names] = max(4, widths[grid.names] - max(0, over))

    def line(cells: tuple[str, ...]) -> str:
        return gap.join(
            _fitted(cell, size) if column == grid.names else cell.rjust(size)
            for column, (cell, size) in enumerate(zip(cells, widths, strict=True))
        )

    yield Content.styled(line(grid.columns), "bold $muted"), None, False
    for row in grid.rows:
        yield Content.styled(line(row.cells), "bold" if row.own else ""), row.act, True


def _fitted(name: str, size: int) -> str:
    return (
        set_cell_size(name, size) if cell_len(name) <= size else f"{set_cell_size(name, size - 1)}…"
    )
