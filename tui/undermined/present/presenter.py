"""The presenter of Undermined: follows the game, and turns picks and forms into moves."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Final

from core import Move
from core.text.english import number
from core.undermined.view.schema import Choice, UnderminedView
from net.protocol import Interrupt, Signal
from net.storage.seating.setup import TableSetup
from tui.parts.acts import RETURN, Act
from tui.parts.effects import Animation, Effect, EndAnimations, LookAround, Open, Point, Tell
from tui.parts.forms import Form
from tui.parts.table import Subject
from tui.parts.things import Section, Spot
from tui.present.commands import Handlers
from tui.present.games import Presentation
from tui.present.presenter import Presenter
from tui.session.source import GameSource
from tui.storage.profile import Profile
from tui.undermined.present import cards, chances, detail, lessons, losses, mine, pages, prompt
from tui.undermined.present.deal import SEND, DealDraft
from tui.undermined.present.keys import DECLINE, Keys
from tui.undermined.present.picker import Picker
from tui.undermined.present.quiet_cards import QuietCards
from tui.undermined.present.situation import Situation
from tui.undermined.present.table import UnderminedDetail, UnderminedReport, UnderminedTable

_PAGES: Final = tuple(Act("page", Spot("page", n), n, n[0]) for n in ("players", "cards", "log"))
_COMMANDS: Final = (
    Act("stop", None, "Pass, decline or withdraw", DECLINE),
    replace(prompt.KNOCK, label="Ask to deal with the miner"),
    Act("quiet", None, "When to ask about this Event", "x"),
    replace(prompt.RESULTS, label="The results"),
)


@dataclass
class _Memo:
    keys: Keys = field(default_factory=Keys)
    quiet: QuietCards = field(default_factory=QuietCards)


class UnderminedPresenter(Presenter[UnderminedTable]):
    LESSONS: ClassVar = lessons.LESSONS
    picker: Picker

    def __init__(self, source: GameSource, profile: Profile) -> None:
        super().__init__(source, profile)
        self.view = UnderminedView.model_validate(source.update.view)
        self.picker = Picker(self.view)
        self._decision = source.update.decision
        self._passed: int | None = None  # the last decision that was passed without asking
        self._deal: DealDraft | None = None  # while its form is open
        self._drafting: list[int] = []  # the rest of a deal from the form
        self._early: int | None = None  # a move that waits until the call for help is closed
        self._before_roll = self.view, len(self.lines)  # with the length of the log then
        self._lines_seen = self._lines_told = len(self.lines)
        self._results_shown = self.session is None
        self._memo = source.memo(_Memo())

    def follow_game(self) -> None:
        update = self.source.update
        before, self.view = self.view, UnderminedView.model_validate(update.view)
        held, self.picker = self.picker.held, Picker(self.view)
        if update.decision != self._decision and self._deal is not None:
            self._deal = None
            self.outbox.add(Tell("The moment for that deal has passed."))
        wait_is_over = before.interruption is not None and self.view.interruption is None
        if update.decision == self._decision and not wait_is_over:
            self.picker.held = held if held and self.picker.leading_from(held) else None
        else:
            self._decision = update.decision
            if self.view.decision is not None:
                self.outbox.add(LookAround(False))
            self.outbox.add(Point(self.picker.first(), anew=True))
        self._add_animations(before)
        self._memo.quiet.follow(self.view)
        self.passing = self._play_early() or self._draft_on() or self._pass_unasked()

    def _add_animations(self, before: UnderminedView) -> None:
        roll, over = self.view.roll, self.view.over
        if _throw(before) != _throw(self.view):
            self.outbox.add(EndAnimations("roll"))
            if roll is not None and self.view.turn >= before.turn:  # not after a take-back
                self._before_roll = before, self._lines_seen
                self.add_animation(Animation("roll", parts=len(roll.rocks), holds=over))
        self._lines_seen = len(self.lines)

    def _pass_unasked(self) -> bool:
        """Let a moment go by, if the player has quieted all the Events that fit it.

        It is tried once for each decision. If the host refuses, the player is asked.
        """
        stop = self.picker.stop()
        if stop is None or not self._memo.quiet.all_quiet(self.view):
            return False
        if self._passed != self._decision and self.moves and self.moves.may_answer:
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
        return self.source.busy

    def _draft_on(self) -> bool:
        """Send the next term of a deal from the form. True while there is one on its way."""
        if self.source.busy:
            return bool(self._drafting)
        if not (self._drafting and self.view.decision and self.picker.choice(self._drafting[0])):
            self._drafting = []
            return False
        self.play(self._drafting.pop(0))
        return self.source.busy

    def seen(self) -> list[Effect]:
        lines, self._lines_told = self.lines[self._lines_told :], len(self.lines)
        for text in losses.notices(lines, self.view) if self.session else ():
            self.outbox.add(Tell(text, 8, "warning"))
        return super().seen()

    def next_report(self) -> int | None:
        if not self.view.over or self._results_shown:
            return None
        self._results_shown = True
        return 0

    def game_handlers(self) -> Handlers:
        return {
            "choose": self._choose,
            "back": self._step_back,
            RETURN.verb: lambda _: self.outbox.add(LookAround(False), Point(self.picker.first())),
            "stop": self._decline,
            "quiet": self._quiet,
            "knock": self._knock,
            "results": self._open_results,
        }

    def _choose(self, act: Act) -> None:
        if (spot := act.on) is None or self.source.busy:
            return
        if button := self._memo.quiet.buttons(self.view).get(spot):
            self._memo.quiet.set(button[0].number, button[1], self.view)
            self.outbox.add(Point(self.picker.first()))
            self._pass_unasked()
        elif picked := self.picker.pick(spot):
            self.outbox.add(LookAround(False))
            if isinstance(picked, Choice):
                self.take(picked.move)
            else:
                self.outbox.add(Point(self.picker.first()))
        else:
            self._signal(spot)

    def take(self, move: Move) -> None:
        if (choice := self.picker.choice(move)) is None:
            return
        if self.view.decision is None:
            self._stop_waiting(then=None if choice.stop else choice.move)
        elif choice.form is not None:
            self._deal = DealDraft(choice, self.view, self.people.names)
        else:
            last = f"{choice.marked('title')}. {choice.marked('detail')}"
            self.play(move, last if choice.ends_turn else "")

    def _stop_waiting(self, then: int | None) -> None:
        if self.session is not None and (stop := self.picker.stop()):
            self._early = then
            self.session.client.send(Interrupt(move=stop.name))

    def _signals(self) -> dict[Spot, Choice]:
        signals = self.view.signals if self.session else []
        return {Spot("player", signal.seat or 0): signal for signal in reversed(signals)}

    def _signal(self, spot: Spot) -> None:
        if self.session is not None and (signal := self._signals().get(spot)):
            self.session.client.send(Signal(signal=signal.move))

    def form(self) -> Form | None:
        return self._deal.describe() if self._deal else None

    def act_on_form(self, act: Act, value: str) -> None:
        assert self._deal is not None
        if act.on is not None:
            self._deal.set(str(act.on.name), value)
        elif act != SEND:
            self._deal = None
        elif moves := self._deal.moves():
            self._deal, self._drafting = None, moves
            self._draft_on()

    def _step_back(self, _: Act) -> None:
        held, self.picker.held = self.picker.held, None
        self.outbox.add(Point(held or self.picker.first()))

    def _decline(self, act: Act) -> None:
        if stop := self.picker.stop():
            self.picker.held = None
            self._choose(replace(act, on=stop))

    def _quiet(self, act: Act) -> None:
        """Change when the player is asked about the Event that is pointed at."""
        card = next((c for c in self.view.hand if act.on == Spot("card", c.number)), None)
        if card is None:
            self.outbox.add(Tell("First point at one of your Events."))
        else:
            self._memo.quiet.cycle(card.number, self.view)
            self._pass_unasked()

    def _knock(self, _: Act) -> None:
        """Ask to deal with whoever's turn it is. Choosing another player asks them."""
        if self.view.active != self.view.seat:
            self._signal(Spot("player", self.view.active))

    def _open_results(self, _: Act) -> None:
        if self.view.over:
            self.outbox.add(Open("report", 0))

    def situation(self) -> Situation:
        return Situation(self.view, self.picker, self.people, self._memo.quiet)

    def describe(self, common: dict[str, Any]) -> UnderminedTable:
        view, picker, situation = self.view, self.picker, self.situation()
        quiet = [] if picker.held else list(self._memo.quiet.buttons(view))
        keys, stops = self._memo.keys.of_choices(picker, quiet), picker.targets() + quiet
        offered = {spot: key for spot, key in keys.items() if spot in stops}
        if view.decision is not None and not picker.answering:  # to say why they can't be had
            stops += [Spot("card", card) for card in view.decision.closed]
        own = view.players[view.seat or 0]
        items, treasures = (
            ([], []) if view.seat is None else (own.items + own.ongoing, own.treasures)
        )
        events = number(own.hand_size, ("Event", "Events"))
        asked = prompt.prompt(situation, self.aids(), self.acts_at_the_end())
        return UnderminedTable(
            **common,
            **self.prompts(asked, prompt.looking_prompt(situation)),
            fresh=situation.fresh or self.source.replaying,
            choosable=frozenset([*picker.pickable(), *quiet, *self._signals()]),
            stops=tuple(stops),
            keys=keys,
            spellings={},
            pages=_PAGES,
            game_commands=_COMMANDS,
            other_acts=(),
            status=mine.status(view),
            over=view.over,
            target=view.target,
            active=view.active,
            helping=chances.helpers(view),
            miners=mine.miners(situation),
            hardness=view.hardness,
            roll=mine.roll(view.roll) if view.roll else None,
            preparing=bool(view.odds) and (picker.topic == "menu" or view.tool is not None),
            chances=mine.chances(situation),
            shop=cards.shop(situation, offered),
            items=cards.own(situation, items, offered),
            treasures=cards.own(situation, treasures, offered),
            events=cards.own(situation, view.hand, offered),
            holdings=f"{len(own.items)} of {own.item_limit} items, {events}",
            answering=picker.answering,
            answers=cards.answers(situation, offered),
        )

    def veiled_table(self) -> UnderminedTable:
        """While the dice tumble, the scores and the log would give the result away."""
        table, (before, length) = self.table(), self._before_roll
        miners = tuple(replace(each, score=before.scores[each.seat]) for each in table.miners)
        return replace(table, miners=miners, log=self.log_up_to(length))

    def page(self, name: str) -> list[Section]:
        if name == "cards":
            return list(pages.all_cards(self.situation(), self.source.open_hands()))
        return list({"players": pages.players}[name](self.situation()))

    def detail(
        self, spot: Spot | None, refused: bool = False, brief: bool = False
    ) -> UnderminedDetail:
        return detail.detail(detail.Pointing(self.situation(), refused, brief), spot)

    def subject(self, spot: Spot | None, refused: bool = False) -> Subject:
        return detail.subject(detail.Pointing(self.situation(), refused, brief=False), spot)

    def report(self, number: int) -> UnderminedReport:
        return pages.report(self.situation(), self.source)


def _throw(view: UnderminedView) -> object:
    return view.roll and (view.roll.turn, view.roll.dice)


_TUTORIAL_SETUP: Final = TableSetup(
    game="undermined", seats=3, bots=["easy"] * 2, options={"first": 1}, seed=lessons.TUTORIAL_SEED
)
GAME: Final = Presentation(UnderminedPresenter, _TUTORIAL_SETUP, cards.KIND_MARKS)
