"""The table of Underwater Cities: follows the game, and turns picks into moves."""

from dataclasses import dataclass, field
from typing import ClassVar, Final

from textual.binding import Binding, BindingType

from core import Move
from core.cities.view.schema import Choice, CitiesView
from tui.cities.present import detail, lessons
from tui.cities.present.keys import DONE, Keys, names_to_type
from tui.cities.present.picker import Picker
from tui.cities.terminal.layout import LAYOUT
from tui.cities.terminal.report import ReportScreen
from tui.cities.terminal.scene import Scene
from tui.present.rulebook import Subject
from tui.session.source import GameSource
from tui.terminal.table.moments import Moment
from tui.terminal.table.screen import TableScreen
from tui.terminal.widgets.canvas import Spot
from tui.terminal.widgets.log import named
from tui.terminal.widgets.symbols import with_symbols

_BANNERS: Final = ("contract", "connect-metropolis")  # kinds of log line
_PIECES: Final = ("build", "upgrade")


@dataclass
class _Memo:
    reports_seen: int
    marked: list[int] = field(default_factory=list)
    keys: Keys = field(default_factory=Keys)


class CitiesTable(TableScreen[Scene]):
    LESSONS: ClassVar = lessons.LESSONS
    LAYOUT: ClassVar = LAYOUT
    BINDINGS: ClassVar[list[BindingType]] = [
        *[
            Binding(page.key, f"page('{name}')", f"Show the {name}")
            for name, page in LAYOUT.pages.items()
            if name != "scores"
        ],
        Binding("e", "scores", "Show the scores"),
        Binding("o", "next_floor", "Look at the next sea floor"),
        Binding(DONE, "done", "Done: skip the rest of this"),
    ]

    def __init__(self, source: GameSource) -> None:
        super().__init__(source)
        self.view = CitiesView.model_validate(source.update.view)
        self.picker = Picker(self.view)
        self.cursor = self.picker.first()
        self._looking_at: int | None = None  # the board that the player has asked for
        self._spelled = ""  # the start of the name of a slot or a site
        self._decision = source.update.decision
        self._answered: int | None = None
        self._lines_seen = len(source.log)
        # A player who joins late is not shown the productions that they missed.
        self._memo = source.memo(_Memo(sum(not report.final for report in self.view.reports)))

    @property
    def shown(self) -> int:
        """A player sees their own board. An onlooker or a replay sees the one that changed last."""
        if self._looking_at is not None:
            return self._looking_at
        if self.view.last_mover is not None and (self.source.replaying or self.view.seat is None):
            return self.view.last_mover
        return self.view.seat or 0

    def on_screen_resume(self) -> None:
        self.after_moments()

    def show(self) -> None:
        update = self.source.update
        before, self.view = self.view, CitiesView.model_validate(update.view)
        held, self.picker = self.picker.held, Picker(self.view)
        if (update.decision, self.view.decision) == (self._decision, before.decision):
            self.picker.held = held
        else:
            self._decision, self._spelled, self.area = update.decision, "", None
            self.forget_pointer()
            if not self.inspecting:
                self.cursor = self.picker.first()
        if self.source.replaying and self.view.turn != before.turn:
            self._looking_at = None
        self._add_moments(before)
        self._answer_unasked()
        self.redraw()
        self.after_moments()

    def _add_moments(self, before: CitiesView) -> None:
        lines, self._lines_seen = self.source.log[self._lines_seen :], len(self.source.log)
        names = self.source.names()
        for line in lines:
            if line.seat is not None and line.kind in _BANNERS:
                text = with_symbols(f"{names[line.seat]} {named(line.text, names)}")
                self.add_moment(Moment("banner", seat=line.seat, banner=text))
            elif line.kind in _PIECES and line.seat != self.shown and self._can_glance():
                self.moments.drop("built")
                self.add_moment(Moment("built", seat=line.seat))
        for report in self.view.reports[len(before.reports) :]:
            if not report.final:
                self.moments.drop("built")
                self.add_moment(Moment("production", banner=report.title, holds=True))
        # After a turn is taken back, a production may come again.
        self._memo.reports_seen = min(self._memo.reports_seen, len(self.view.reports))

    def _can_glance(self) -> bool:
        """Whether a rival's board may take the place of one's own for a moment."""
        return not (self.inspecting or self.page or self.scene().all_boards_shown)

    def _answer_unasked(self) -> None:
        """Answer a routine decision, or a marked discard, without asking.

        It is tried once for each decision. If the host refuses the answer, the player is asked.
        """
        decision, marked = self.view.decision, self._memo.marked
        if decision is None or self._answered == self._decision or not self.may_answer:
            return
        self._answered = self._decision
        if decision.routine and not self.undone:
            self.play(decision.usual, automatic=True)
        elif decision.routine and self.source.update.can_undo:
            self.action_undo()
        elif decision.topic != "discard":
            marked.clear()
        elif choice := next((each for each in decision.choices if each.card in marked), None):
            marked.remove(choice.card or 0)
            self.play(choice.move, automatic=True)

    @property
    def _marking(self) -> bool:
        return self.session is not None and self.view.decision is None and self.picker.excess() > 0

    def scene(self) -> Scene:
        fresh = self.picker.topic in ("play", "discard") or self.source.replaying
        return Scene(
            view=self.view,
            picker=self.picker,
            shown=self.shown,
            hand_keys=self._memo.keys.of_hand(self.view),
            marked=self._memo.marked,
            marking=self._marking,
            typed=self._spelled,
            area=self.area,
            replaying=self.source.replaying,
            **self.scene_fields(self.picker.targets(), fresh),
        )

    def subject(self) -> Subject:
        return detail.subject(self.scene())

    def stops(self) -> list[Spot]:
        """The cursor also rests on a free slot or an action card that can't be used, to say why."""
        if self._marking:
            return [Spot("card", card.number) for card in self.view.hand]
        stops = self.picker.targets() + [tile.spot for tile in self.picker.closed_tiles()]
        if self.picker.topic == "play" and (self.picker.held or Spot("card", 0)).kind == "card":
            slots = [
                Spot("slot", s.name) for s in self.view.slots if s.holder is None and not s.blocked
            ]
            stops += [slot for slot in slots if slot not in stops]
        return stops

    def keys(self) -> dict[Spot, str]:
        return self._memo.keys.of_choices(self.picker)

    def spots_of(self, move: Move) -> list[Spot]:
        choice = self.picker.choice(move)
        return self.picker.spots(choice) if choice else []

    def moves_at(self, spot: Spot) -> list[Move]:
        return [choice.move for choice in self.picker.leading_from(spot)]

    def take_game_key(self, key: str) -> bool:
        """Take a key as part of the name of a slot or a site, such as `g2` or `b2c3`."""
        typed, names = self._spelled, names_to_type(self.picker)
        if typed and key == "minus":
            return True
        self._spelled = ""
        # A second `c` or `b` in a row does what that key does at other times.
        for start in (typed + key, key) if len(key) == 1 and key != typed and not self.page else ():
            if any(name.startswith(start) for name in names):
                self._follow_name(start, names)
                return True
        if typed:
            self.redraw()
        return bool(typed) and (key in ("escape", "backspace") or key.isdigit())

    def _follow_name(self, typed: str, names: dict[str, Spot]) -> None:
        """Choose what is named. While a tunnel is wanted, a city site's name may be half of one."""
        usable = {name: spot for name, spot in names.items() if self.picker.leading_from(spot)}
        longer = [name for name in names if name.startswith(typed) and name != typed]
        if typed in names and not (longer and any(len(name) > 2 for name in usable)):
            self.press(names[typed])
        else:
            self._spelled = typed
            matching = [usable[name] for name in sorted(usable) if name.startswith(typed)]
            self.point(next(iter(matching), names.get(typed, self.cursor)))

    def choose(self, spot: Spot) -> bool:
        self._spelled = ""
        if self.shown != self.view.seat and spot.kind in ("site", "card"):
            in_hand = any(spot == Spot("card", card.number) for card in self.view.hand)
            if not in_hand:
                return False
        if self._marking and spot in self.stops():
            self._mark(int(spot.name))
            return True
        before = self.picker.held
        picked = self.picker.pick(spot)
        if picked:
            self._show_own_board()
        if isinstance(picked, Choice):
            self.take(picked.move)
        elif picked:
            self.cursor = before if spot == before else self.picker.first()
        return bool(picked)

    def _mark(self, card: int) -> None:
        marked = self._memo.marked
        if card in marked:
            marked.remove(card)
        else:
            marked[:] = [*marked, card][-self.picker.excess() :]

    def take(self, move: Move) -> None:
        self._show_own_board()
        if choice := self.picker.choice(move):
            self.play(move, choice.title if choice.preview and choice.preview.ends_turn else "")

    def step_back(self) -> None:
        self._spelled = ""
        if self.inspecting or self._looking_at is not None:
            self._show_own_board()
            self.cursor = self.picker.first()
        else:
            self.cursor, self.picker.held = self.picker.held or self.picker.first(), None

    def _show_own_board(self) -> None:
        self.inspecting, self._looking_at = False, None

    def action_done(self) -> None:
        if self.page is not None:
            return
        if stop := self.picker.stop():
            self.press(stop)
        elif self.picker.topic == "do":
            self.base_app.tell("You must do at least one part of the slot.")

    def action_show_floor(self, seat: int) -> None:
        playing = not self.source.replaying and self.view.seat is not None
        self.page, self.inspecting = None, playing and seat != self.view.seat
        self._looking_at = None if playing and seat == self.view.seat else seat
        self.point(None if self.inspecting else self.picker.first())
        self.action_show_area("floor")

    def action_next_floor(self) -> None:
        order = self.view.order
        self.action_show_floor(order[(order.index(self.shown) + 1) % len(order)])

    def action_scores(self) -> None:
        if self.view.over:
            self.open(ReportScreen(self.source, self.scene(), self.view.reports[-1]))
        else:
            self.action_page("scores")

    def after_moments(self) -> None:
        unseen = self.view.reports[self._memo.reports_seen :] if self.session else []
        free = self.app.screen is self and self.moments.current is None and not self.chatting
        if unseen and free and (self.view.over or not unseen[0].final):
            self._memo.reports_seen += 1
            self.open(ReportScreen(self.source, self.scene(), unseen[0]))
