"""The table of Undermined: lays out the surfaces, rolls the dice, and turns picks into moves."""

from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll

from core import Move
from core.undermined.view.schema import Choice, UnderminedView
from net.protocol import Signal
from tui.base.screen import STYLES
from tui.screens.rulebook import Subject
from tui.session.source import GameSource
from tui.table.scene import draw_log, draw_recent
from tui.table.screen import TableScreen
from tui.undermined import detail, lessons, pages, panels
from tui.undermined.deal_form import DealScreen
from tui.undermined.picker import DEAL, Picker
from tui.undermined.players import draw_players
from tui.undermined.prompt import draw_prompt_line
from tui.undermined.results import Results
from tui.undermined.scene import Scene
from tui.undermined.shaft import draw_shaft
from tui.widgets.canvas import Spot
from tui.widgets.surface import Surface

_FRAME: Final = 0.08  # seconds
_TUMBLE: Final = 6  # frames
_PER_ROCK: Final = 4


class UnderminedTable(TableScreen[Scene]):
    CSS_PATH: ClassVar = [STYLES, "table.tcss"]
    LESSONS: ClassVar = lessons.LESSONS
    PLAY_AREA = ("upper", "shop", "own")
    PAGES: ClassVar = {
        "players": pages.draw_players,
        "cards": pages.draw_cards,
        "log": draw_log,
    }
    BINDINGS: ClassVar[list[BindingType]] = [
        *[Binding(page[0], f"page('{page}')", f"Show the {page}") for page in PAGES],
        Binding("d", "decline", "Pass, or decline"),
        Binding("o", "deal", "Offer a deal"),
        Binding("k", "knock", "Ask to deal with the miner"),
        Binding("e", "results", "The results"),
    ]

    def __init__(self, source: GameSource) -> None:
        super().__init__(source)
        self.view = UnderminedView.model_validate(source.update.view)
        self.picker = Picker(self.view, source.names())
        self.cursor = self.picker.first()
        self._decision = source.update.decision
        self._drafting: list[int] = []  # the rest of a deal from the form
        self._frame = self._last_frame()  # the frame of the latest roll's animation
        self._lines_before_roll = 0
        self._scores_before_roll = self.view.scores
        self._lines_seen = len(source.log)
        self._results_shown = self.session is None

    def compose(self) -> ComposeResult:
        yield Surface(panels.draw_header, id="header")
        with Container(id="upper"):
            yield Surface(draw_players, id="players", title="Miners")
            yield Surface(draw_shaft, id="shaft", title="The shaft")
            yield Surface(draw_recent, id="recent", title="Log")
            yield Surface(detail.draw_detail, id="detail")
        with VerticalScroll(id="pages", can_focus=False):
            yield Surface(draw_log, id="page", grows=True)
        yield Surface(panels.draw_shop, id="shop", title="Shop")
        yield Surface(panels.draw_own, id="own", title="Yours")
        yield Surface(draw_prompt_line, id="prompt")

    def on_mount(self) -> None:
        self.add_class(f"-seats-{len(self.view.players)}")
        self.set_interval(_FRAME, self._animate_roll)
        self.redraw()

    def on_screen_resume(self) -> None:
        self._show_results_once()

    def show(self) -> None:
        update = self.source.update
        before, self.view = self.view, UnderminedView.model_validate(update.view)
        held, self.picker = self.picker.held, Picker(self.view, self.source.names())
        if update.decision == self._decision:
            self.picker.held = held if held and self.picker.leading_from(held) else None
        else:
            self._decision, self.hovered, self.refused = update.decision, None, None
            self.inspecting = self.inspecting and self.view.decision is None
            self.cursor = self.cursor if self.inspecting else self.picker.first()
        if _throw(before) != _throw(self.view):
            self._frame, self._lines_before_roll = 0, self._lines_seen
            self._scores_before_roll = before.scores
        if self.app.animation_level == "none" or self.session is None or not self.view.roll:
            self._frame = self._last_frame()
        self._lines_seen = len(self.source.log)
        if not self._draft_on():
            self.redraw()
            self._show_results_once()
            self.take_typed_keys()

    def _draft_on(self) -> bool:
        """Send the next term of a deal from the form. True while there is one on its way."""
        if self.source.busy:
            return bool(self._drafting)
        offered = (
            [choice.move for choice in self.view.decision.choices] if self.view.decision else []
        )
        if not self._drafting or self._drafting[0] not in offered:
            self._drafting = []
            return False
        self.play(self._drafting.pop(0))
        return True

    def _last_frame(self) -> int:
        return _TUMBLE + _PER_ROCK * (len(self.view.roll.rocks) + 1 if self.view.roll else 0)

    @property
    def rolling(self) -> bool:
        return self._frame < self._last_frame()

    def _animate_roll(self) -> None:
        if self.rolling:
            self._frame += 1
            self.redraw()
            self._show_results_once()

    def scene(self) -> Scene:
        view = self.view
        fresh = (self.picker.topic == "menu" and view.tool is None) or self.session is None
        fields = self.scene_fields(self.picker.targets(), fresh and not self.rolling)
        tumble = self._frame if self._frame < _TUMBLE else None
        if tumble is not None:  # the log and scores would give the result away
            fields["log"] = fields["log"][: self._lines_before_roll]
            view = view.model_copy(update={"scores": self._scores_before_roll})
        rocks = max(0, self._frame - _TUMBLE) // _PER_ROCK
        return Scene(view, self.picker, tumble, self.rolling, rocks, **fields)

    def subject(self) -> Subject:
        return detail.subject(self.scene())

    def stops(self) -> list[Spot]:
        """In the menu, the cursor also rests on a card that can't be had, to say why."""
        decision, stops = self.view.decision, self.picker.targets()
        if decision is not None and not self.picker.in_tray:
            stops += [Spot("card", card) for card in decision.closed]
        return stops

    def numbered(self) -> list[Spot]:
        return self.picker.numbered()

    def choose(self, spot: Spot) -> bool:
        picked = self.picker.pick(spot)
        if not picked:
            return self._signal(spot)
        self.inspecting = False
        if isinstance(picked, Choice):
            self.take(picked.move)
        else:
            self.cursor = self.picker.first()
        return True

    def take(self, move: Move) -> None:
        for choice in self.view.decision.choices if self.view.decision else ():
            if choice.move == move and choice.form is not None:
                self._open_form(choice)
            elif choice.move == move:
                self.play(move, f"{choice.title}. {choice.detail}" if choice.ends_turn else "")

    def _signal(self, spot: Spot) -> bool:
        for signal in self.view.signals:
            if spot == Spot("player", signal.seat or 0) and self.session is not None:
                self.session.client.send(Signal(signal=signal.move))
                return True
        return False

    def _open_form(self, choice: Choice) -> None:
        assert choice.form is not None and self.view.seat is not None
        partner = choice.form.partner
        own, theirs = (self.view.players[seat].dollars for seat in (self.view.seat, partner))

        def send(moves: list[int] | None) -> None:
            if moves:
                self._drafting = [choice.move, *moves]
                self._draft_on()

        purses = f"You have ${own}, they have ${theirs}."
        self.open(DealScreen(choice.form, self.source.names()[partner], purses), send)

    def step_back(self) -> None:
        held = None if self.inspecting else self.picker.held
        self.picker.held = self.picker.held if self.inspecting else None
        self.inspecting, self.cursor = False, held or self.picker.first()

    def action_decline(self) -> None:
        if (
            self.page is None
            and not self.defer(self.action_decline)
            and (stop := self.picker.stop())
        ):
            self.picker.held = None
            self.press(stop)

    def action_deal(self) -> None:
        if self.page is None and DEAL in self.picker.targets():
            self.press(DEAL)

    def action_knock(self) -> None:
        """Ask to deal with whoever's turn it is. Enter on another's row asks them."""
        if self.view.active != self.view.seat:
            self._signal(Spot("player", self.view.active))

    def action_results(self) -> None:
        if self.view.over:
            self.open(Results(self.source, self.scene()))

    def _show_results_once(self) -> None:
        if (
            self.view.over
            and not self._results_shown
            and not self.rolling
            and self.app.screen is self
        ):
            self._results_shown = True
            self.action_results()


def _throw(view: UnderminedView) -> object:
    return view.roll and (view.roll.turn, view.roll.dice)
