"""The screen of any game's table, live or replayed."""

from collections.abc import Sequence
from typing import Any, Final

from net.protocol import Error
from tui.html import games as game_html
from tui.html.controls import TAP, Spots
from tui.html.render import View
from tui.parts import effects
from tui.parts.acts import Act, choosing
from tui.parts.effects import Animation, Effect, Open
from tui.parts.log import Entry
from tui.parts.table import Table
from tui.parts.things import Spot
from tui.present import games
from tui.present.club import at_table
from tui.present.coaching import rulebook
from tui.present.lobby.presenter import LobbyPresenter
from tui.session.source import GameSource
from tui.web.screens.base import Screen, Sheet
from tui.web.screens.lobby import MENU, entry_of, menu_of
from tui.web.screens.narration import Narrator
from tui.web.shell import Shell

# In seconds. The style has the same.
_TUMBLE: Final = 0.6
_BANNER: Final = 1.2
_HELP_SHEETS: Final = {"Here": "help", "Rules": "rules", "Cards": "cards", "Strategy": "strategy"}


class TableScreen(Screen):
    def __init__(self, shell: Shell, source: GameSource, way_out: str = "") -> None:
        """`way_out` is the screen that a replay leads back to."""
        super().__init__(shell)
        self.source, self.game, self._way_out = source, source.update.table.game, way_out
        self.presenter = games.presenter_for(source, shell.profile)
        self._html = game_html.for_game(self.game)
        self._lobby = LobbyPresenter(shell.session) if source is shell.session else None
        self._area, self._area_picked = self._html.areas[0].name, False
        self._area_moment: object = None  # for which the area last came forward
        self._pointed: Spot | None = None  # by the mouse, or the keyboard's focus
        self._tapped: Spot | None = None
        self._report: int | None = None
        self._banner: Animation | None = None
        self._ends: dict[str, float] = {}  # of the "veil", the "banner" and the "hold" on reports
        self._narrator = Narrator(self.table)
        self.carry_out(self.presenter.follow(), self.act)

    @property
    def table(self) -> Table:
        table: Table = self.presenter.table()
        return table

    @property
    def shown(self) -> Table:
        table: Table = self.presenter.veiled_table() if "veil" in self._ends else self.table
        return table

    @property
    def stamp(self) -> object:
        return self.table.stamp

    @property
    def chat(self) -> Sequence[Entry] | None:
        return self.table.all_said if self.table.may_say else None

    @property
    def pack(self) -> str | None:
        return self.source.pack

    @property
    def ready(self) -> bool:
        return not (self.source.busy or self.presenter.passing)

    def follow(self, news: bool) -> None:
        if news and self._lobby is not None:
            self.carry_out(self.presenter.follow(), self.act)
        now = self.shell.session.clock()
        running = {name: end for name, end in self._ends.items() if end > now}
        self.shell.changed |= len(running) != len(self._ends)
        self._ends = running

    def refused(self, error: Error) -> None:
        self.carry_out(self.presenter.refused(error), self.act)

    # Drawing

    def view(self) -> View:
        if not (self.shell.place.sheet or self._ends):
            self.presenter.teach()
            self.presenter.seen()
        table = self.shown
        self._bring_area_forward(table)
        pointed = self._pointed if self._pointed != table.held else None
        detail = self.presenter.detail(pointed)
        self.shell.spoken += self._narrator.news(table, detail)
        return View(
            f"{self.game}/table.html",
            {
                "table": table,
                "spots": Spots(table),
                "areas": self._html.areas,
                "area": self._area,
                "detail": detail,
                "held": self.presenter.detail(table.held) if table.held else None,
                "banner": self._banner if "banner" in self._ends else None,
                "veiled": "veil" in self._ends,
                "stood_in": self._lobby is not None and self.shell.session.stood_in,
                "beat": self.source.update.beat,
                "judged": self._tapped if self.source.update.table.hints else None,
                "log": table.log,
            },
        )

    def _bring_area_forward(self, table: Table) -> None:
        """One that the player has picked stays until they are asked something."""
        wanted = self._html.area_for(table)
        if (table.stamp, wanted) != self._area_moment:
            self._area_moment = table.stamp, wanted
            asked = table.prompt.step in ("choosing", "holding") or table.note is not None
            if wanted is not None and (asked or not self._area_picked):
                self._area, self._area_picked = wanted, False

    def sheet(self, name: str) -> Sheet | None:
        if name != "report":
            self._report = None
        if (form := self.table.form) is not None:
            return Sheet(form.title, View("sheets/form.html", {"form": form}), form.acts[-1])
        if not name and "hold" not in self._ends:
            self._report = self.presenter.next_report()
            self.shell.open("" if self._report is None else "report")
        if self._report is not None:
            return self.report_sheet(self._report)
        kind, _, page = name.partition("/")
        pages = ["aid", *(act.on.name for act in self.table.pages if act.on)]
        pages += [at_table.PAGE] if Act("since") in self.table.commands else []
        if kind == "page" and page in pages:
            return self._page_sheet(page)
        if name == "news":
            return self._sheet("Since your last move", "sheets/news.html")
        own = {"menu": self._menu_sheet, "about": self._about_sheet, "help": self._help_sheet}
        return own[name]() if name in own else None

    def _sheet(self, title: str, template: str, **context: Any) -> Sheet:
        return Sheet(title, View(template, {"table": self.shown, **context}))

    def report_sheet(self, number: int) -> Sheet:
        report = self.presenter.report(number)
        return self._sheet(report.title, f"{self.game}/report.html", report=report)

    def _page_sheet(self, page: str) -> Sheet:
        if page == "log":
            return self._sheet("Log", "sheets/log.html")
        title = {"aid": "Player aid", at_table.PAGE: "Welcome back"}.get(page, page.capitalize())
        return self._sheet(title, "sheets/page.html", sections=self.presenter.page(page))

    def _menu_sheet(self) -> Sheet:
        table, update = self.table, self.source.update
        commands = {act.verb: act for act in (*table.game_commands, *table.commands)}
        playing = self._lobby is not None and update.seat is not None and not update.table.over
        owning = playing and update.seat == update.table.owner
        pointless = {
            "undo": not update.can_undo,
            "take_back": update.take_back is None,
            "hint": not (playing and update.table.hints),
            **dict.fromkeys(("hold", "standing_answer"), not playing),
            **dict.fromkeys(("faster", "slower"), not owning),
            **dict.fromkeys(("results", "scores"), not update.table.over),
        }
        commands = {verb: act for verb, act in commands.items() if not pointless.get(verb)}
        menu = menu_of(self._lobby) if self._lobby else []
        return self._sheet("Menu", "sheets/menu.html", commands=commands, menu=menu)

    def _about_sheet(self) -> Sheet | None:
        table, spot = self.table, self._tapped
        if spot is None:
            return None
        refused = table.prompt.step in ("choosing", "holding") and spot not in table.choosable
        cards = self._html.cards_at(table, spot)
        detail = self.presenter.detail(spot, refused)
        name = table.names[int(spot.name)] if spot.kind == "player" else ""
        deal = Act(TAP, spot, f"Deal with {name}") if name and spot in table.choosable else None
        template = "sheets/about.html"
        return self._sheet(name or "Details", template, cards=cards, about=detail, deal=deal)

    def _help_sheet(self) -> Sheet:
        subject = self.presenter.subject(self._tapped)
        passage = rulebook.section(rulebook.rules(self.game), subject.heading)
        return self._sheet("Help", "sheets/help.html", subject=subject, passage=passage)

    # Input

    def point(self, act: Act | None) -> None:
        self._pointed = act.on if act is not None and act.verb == TAP else None

    def act(self, act: Act, value: str = "") -> None:
        table, shell = self.table, self.shell
        if act.verb in (MENU, "confirm") and self._lobby is not None:
            self.carry_out(self._lobby.act(entry_of(act)), self.act)
        elif act.verb == "area" and act.on is not None:
            self._area, self._area_picked = str(act.on.name), True
        elif act.verb == TAP and act.on is not None and act.on in table.choosable:
            self._tapped, self._pointed = act.on, None
            shell.open("chat" if shell.place.sheet == "chat" else "")
            if table.on_preview is not None and act.on in table.targets:
                self._pass_on(table.on_preview)
            self._pass_on(choosing(act.on))
        elif act.verb in (TAP, "about"):
            self._tapped = act.on
            shell.open("about")
        elif act.verb == "leave":  # a replay's report has it too
            self.leave(effects.Leave())
        else:
            if shell.place.sheet in ("menu", "report") and act.verb not in ("say", "again"):
                self._tapped = None
                shell.close()
            self._pass_on(act, value)

    def _pass_on(self, act: Act, value: str = "") -> None:
        self.carry_out(self.presenter.act(self.table.stamp, act, value), self.act)

    def leave(self, how: effects.Leave) -> None:
        if self._lobby is None:
            self.shell.go(self._way_out)
        else:
            super().leave(how)

    def carry_out_own(self, effect: Effect) -> None:
        shell, update = self.shell, self.source.update
        match effect:
            case Animation():
                self._animate(effect)
            case effects.Point(anew=True):
                self._pointed = None
            case effects.Point() | effects.LookAround() | effects.EndAnimations():
                pass  # a page has no cursor, and its style ends what moves
            case Open("area", area):
                shell.close()
                self._area, self._area_picked = str(area) or self._area, bool(area)
            case Open("page", page):
                shell.open(f"page/{page}")
            case Open("table_menu"):
                shell.open("menu")
            case Open("help", page):
                shell.open(_HELP_SHEETS[str(page)])
            case Open("review"):
                shell.go(f"review/{update.table.id}/{update.seat or 0}")
            case Open("report", number):
                self._report = int(number)
                shell.open("report")
            case _:
                super().carry_out_own(effect)

    def _animate(self, animation: Animation) -> None:
        """The style moves what is new in the page. This holds back what would spoil that."""
        if self.shell.profile.settings.reduced_motion:
            return
        now = self.shell.session.clock()
        if animation.veils:
            self._ends["veil"] = now + _TUMBLE
        if animation.banner:
            self._banner, self._ends["banner"] = animation, now + _BANNER
        if animation.holds and self.source.update.table.over:  # or else a report would cut in late
            self._ends["hold"] = now + _BANNER
