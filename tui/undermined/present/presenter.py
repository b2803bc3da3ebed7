"""The table of Undermined: follows the game, rolls the dice, and turns picks into moves."""

from dataclasses import dataclass, field
from typing import ClassVar

from textual.binding import Binding, BindingType

from core import Move
from core.undermined.view.schema import Choice, UnderminedView
from net.protocol import Interrupt, Signal
from tui.present.rulebook import Subject
from tui.session.source import GameSource
from tui.terminal.table.form import DealScreen
from tui.terminal.table.moments import Moment
from tui.terminal.table.screen import TableScreen
from tui.terminal.widgets.canvas import Spot
from tui.terminal.widgets.log import with_chat
from tui.undermined.present import detail, lessons, losses
from tui.undermined.present.keys import DECLINE, Keys
from tui.undermined.present.picker import Picker
from tui.undermined.present.quiet_cards import QuietCards
from tui.undermined.terminal.layout import LAYOUT
from tui.undermined.terminal.results import Results
from tui.undermined.terminal.scene import PER_ROCK, TUMBLE, Scene


@dataclass
class _Memo:
    keys: Keys = field(default_factory=Keys)
    quiet: QuietCards = field(default_factory=QuietCards)


class UnderminedTable(TableScreen[Scene]):
    LESSONS: ClassVar = lessons.LESSONS
    LAYOUT: ClassVar = LAYOUT
    BINDINGS: ClassVar[list[BindingType]] = [
        *[
            Binding(page.key, f"page('{name}')", f"Show the {name}")
            for name, page in LAYOUT.pages.items()
        ],
        Binding(DECLINE, "decline", "Pass, decline or withdraw"),
        Binding("k", "knock", "Ask to deal with the miner"),
        Binding("x", "quiet", "When to ask about this Event"),
        Binding("e", "results", "The results"),
    ]

    def __init__(self, source: GameSource) -> None:
        super().__init__(source)
        self.view = UnderminedView.model_validate(source.update.view)
        self.picker = Picker(self.view, source.names())
        self.cursor = self.picker.first()
        self._decision = source.update.decision
        self._passed: int | None = None  # the last decision that was passed without asking
        self._drafting: list[int] = []  # the rest of a deal from the form
        self._early: int | None = None  # a move that waits until the call for help is closed
        self._before_roll = self.view, len(source.log)  # with the length of the log then
        self._lines_seen = self._lines_told = len(source.log)
        self._results_shown = self.session is None
        self._memo = source.memo(_Memo())

    def on_screen_resume(self) -> None:
        self.after_moments()

    def show(self) -> None:
        update = self.source.update
        before, self.view = self.view, UnderminedView.model_validate(update.view)
        held, self.picker = self.picker.held, Picker(self.view, self.source.names())
        wait_is_over = before.interruption is not None and self.view.interruption is None
        if update.decision == self._decision and not wait_is_over:
            self.picker.held = held if held and self.picker.leading_from(held) else None
        else:
            self._decision, self.area = update.decision, None
            self.forget_pointer()
            self.inspecting = self.inspecting and self.view.decision is None
            self.cursor = self.cursor if self.inspecting else self.picker.first()
        self._add_moments(before)
        self._memo.quiet.follow(self.view)
        self._close_stale_form()
        if not self._play_early() and not self._draft_on() and not self._pass_unasked():
            self.redraw()
            self.after_moments()

    def _add_moments(self, before: UnderminedView) -> None:
        roll, over = self.view.roll, self.view.over
        if _throw(before) != _throw(self.view):
            self.moments.drop("roll")
            if roll is not None and self.view.turn >= before.turn:  # not after a take-back
                self._before_roll = before, self._lines_seen
                frames = TUMBLE + PER_ROCK * (len(roll.rocks) + (3 if over else 1))
                self.add_moment(Moment("roll", frames, holds=over))
        self._lines_seen = len(self.source.log)

    def _pass_unasked(self) -> bool:
        """Let a moment go by, if the player has quieted all the Events that fit it.

        It is tried once for each decision. If the host refuses, the player is asked.
        """
        stop = self.picker.stop()
        if stop is None or not self._memo.quiet.all_quiet(self.view):
            return False
        if self._passed != self._decision and self.may_answer:
            self._passed = self._decision
            self.play(int(stop.name), automatic=True)
        return self.source.busy

    def _play_early(self) -> bool:
        """Make the move that the player chose while waiting for offers, if it is still possible."""
        if self._early is None or self.view.interruption or self.source.busy:
            return False
        move, self._early = self._early, None
        if self.view.decision is None or self.picker.choice(move) is None:
            return False
        self.play(move)
        return True

    def _close_stale_form(self) -> None:
        form = self.app.screen
        if isinstance(form, DealScreen) and form.decision != self._decision:
            form.close()
            self.base_app.input_queue.ignore(1.0, while_typing=True)
            self.base_app.tell("The moment for that deal has passed.")

    def show_countdown(self, redraw: bool) -> None:
        super().show_countdown(redraw)
        if isinstance(form := self.app.screen, DealScreen) and form.is_mounted:
            form.show_countdown(self.source.seconds_left)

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

    def scene(self) -> Scene:
        view, moment = self.view, self.moments.current
        fresh = (self.picker.topic == "menu" and view.tool is None) or self.source.replaying
        fields = self.scene_fields(self.picker.targets(), fresh and moment is None)
        if moment is not None and self.moments.frame < TUMBLE:  # these would give the result away
            before, lines = self._before_roll
            said = [line for line in self.lines_said() if line.place <= lines or not line.kind]
            fields["log"] = with_chat(self.source.log[:lines], said)
            view = view.model_copy(update={"scores": before.scores})
        return Scene(
            view=view, picker=self.picker, quiet=self._memo.quiet, area=self.area, **fields
        )

    def subject(self) -> Subject:
        return detail.subject(self.scene())

    def _quiet_buttons(self) -> list[Spot]:
        return [] if self.picker.held else list(self._memo.quiet.buttons(self.view))

    def stops(self) -> list[Spot]:
        """In the menu, the cursor also rests on a card that can't be had, to say why."""
        decision, stops = self.view.decision, self.picker.targets() + self._quiet_buttons()
        if decision is not None and not self.picker.answering:
            stops += [Spot("card", card) for card in decision.closed]
        return stops

    def keys(self) -> dict[Spot, str]:
        return self._memo.keys.of_choices(self.picker, self._quiet_buttons())

    def spots_of(self, move: Move) -> list[Spot]:
        choice = self.picker.choice(move)
        return self.picker.spots(choice) if choice else []

    def moves_at(self, spot: Spot) -> list[Move]:
        return [choice.move for choice in self.picker.leading_from(spot)]

    def choose(self, spot: Spot) -> bool:
        if button := self._memo.quiet.buttons(self.view).get(spot):
            self._memo.quiet.set(button[0].number, button[1], self.view)
            self.cursor = self.picker.first()
            self._pass_unasked()
            return True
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
        choice = self.picker.choice(move)
        if choice is not None and self.view.decision is None:
            self._stop_waiting(then=None if choice.stop else move)
        elif choice is not None and choice.form is not None:
            self._open_form(choice)
        elif choice is not None:
            self.play(move, f"{choice.title}. {choice.detail}" if choice.ends_turn else "")

    def _stop_waiting(self, then: Move | None) -> None:
        if self.session is not None and (stop := self.picker.stop()):
            self._early = None if then is None else int(then)
            self.session.client.send(Interrupt(move=stop.name))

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
        name = self.source.names()[partner]
        self.open(DealScreen(choice.form, name, purses, self._decision), send)

    def step_back(self) -> None:
        held = None if self.inspecting else self.picker.held
        self.picker.held = self.picker.held if self.inspecting else None
        self.inspecting, self.cursor = False, held or self.picker.first()

    def action_decline(self) -> None:
        if self.page is None and (stop := self.picker.stop()):
            self.picker.held = None
            self.press(stop)

    def action_quiet(self) -> None:
        """Change when the player is asked about the Event that is pointed at."""
        spot = self.hovered or self.cursor
        card = next((c for c in self.view.hand if spot == Spot("card", c.number)), None)
        if card is None:
            self.base_app.tell("First point at one of your Events.")
        else:
            self._memo.quiet.cycle(card.number, self.view)
            self._pass_unasked()
            self.redraw()

    def action_knock(self) -> None:
        """Ask to deal with whoever's turn it is. Enter on another's row asks them."""
        if self.view.active != self.view.seat:
            self._signal(Spot("player", self.view.active))

    def action_results(self) -> None:
        if self.view.over:
            self.open(Results(self.source, self.scene()))

    def after_moments(self) -> None:
        if self.moments.current is not None or self.session is None:
            return
        lines, self._lines_told = self.source.log[self._lines_told :], len(self.source.log)
        for text in losses.notices(lines, self.view):
            self.base_app.warn(text, timeout=8)
        if (
            self.view.over
            and not self._results_shown
            and self.app.screen is self
            and not self.chatting
        ):
            self._results_shown = True
            self.action_results()


def _throw(view: UnderminedView) -> object:
    return view.roll and (view.roll.turn, view.roll.dice)
