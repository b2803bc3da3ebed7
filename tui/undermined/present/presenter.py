"""The presenter of Undermined: follows the game, and turns picks and forms into moves."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Final

from core import Move
from core.text import marks
from core.text.english import capital, number
from core.undermined.view.schema import Choice, UnderminedView
from net.protocol import Interrupt, Signal
from net.protocol.club import SetOrder
from net.storage.seating.setup import TableSetup
from tui.parts.acts import RETURN, Act
from tui.parts.effects import LookAround, Open, Point, Tell
from tui.parts.forms import Form
from tui.parts.table import Detail, Subject
from tui.parts.text import text_of
from tui.parts.things import Section, Spot
from tui.present.commands import Handlers
from tui.present.games import Presentation
from tui.present.presenter import Presenter
from tui.present.recap import Step
from tui.session.source import GameSource
from tui.storage.profile import Profile
from tui.undermined.present import cards, chances, detail, lessons, mine, pages, prompt, rolls
from tui.undermined.present.deal import CANCEL, DealDraft
from tui.undermined.present.keys import DECLINE, Keys
from tui.undermined.present.orders import HelpForm, OrdersForm, StandingOrders
from tui.undermined.present.picker import Picker
from tui.undermined.present.situation import Situation
from tui.undermined.present.table import UnderminedReport, UnderminedTable

_PAGES: Final = tuple(Act("page", Spot("page", n), n, n[0]) for n in ("players", "cards", "log"))
_COMMANDS: Final = (
    Act("stop", None, "Pass, decline or withdraw", DECLINE),
    replace(prompt.KNOCK, label="Ask to deal with the miner"),
    replace(prompt.HOLD, label="Hold the table for an Event", key="x"),
    replace(prompt.STANDING_ANSWER, label="Your answer to calls for help"),
    replace(prompt.RESULTS, label="The results"),
)
_OVER_DAYS: Final = tuple(
    replace(act, label="Your standing orders") if act == prompt.STANDING_ANSWER else act
    for act in _COMMANDS
    if act != prompt.KNOCK
)
# The topics of the questions that settle a bill, which is then told with all that it took.
_BILLS: Final = ("debt", "discard", "lose-item", "lose-treasure")
# The kinds of line that name a card which has come to a player.
_ACQUISITIONS: Final = ("buy", "treasure", "accept", "play", "wear", "pick")


@dataclass
class _Memo:
    keys: Keys = field(default_factory=Keys)
    knockers: set[int] = field(default_factory=set)  # those of whom the player has been told
    drafting: list[int] = field(default_factory=list)  # the rest of a deal from the form


class UnderminedPresenter(Presenter[UnderminedTable]):
    LESSONS: ClassVar = lessons.LESSONS
    picker: Picker

    def __init__(self, source: GameSource, profile: Profile) -> None:
        super().__init__(source, profile)
        self._memo = source.memo(_Memo())
        given = self.session.unasked.orders if self.session else None
        self._orders = given if isinstance(given, StandingOrders) else StandingOrders(profile)
        if self.session is not None and given is not self._orders:
            self.session.give_orders(self._orders)
        self._take_view()
        self._decision = self._open_decision()
        self._form: DealDraft | HelpForm | OrdersForm | None = None
        self._early: int | None = None  # a move that waits until the call for help is closed
        self._played_event = False  # with the last move
        self._before_roll = self.view, len(self.lines)  # with the length of the log then
        self._lines_seen = len(self.lines)
        self._results_shown = self.session is None

    def _take_view(self) -> None:
        """While a beat runs at a shared keyboard, everyone must be able to look."""
        session, view = self.session, UnderminedView.model_validate(self.source.update.view)
        asked = session is None or not session.unasked.answers_for(session.client)
        self._public = bool(session and session.shared and not (asked and view.decision))
        self.view = view.model_copy(update={"hand": [], "decision": None}) if self._public else view
        self.picker = Picker(self.view, asked)

    def _open_decision(self) -> int | None:
        return self.source.update.decision if self.picker.decision else None

    def follow_game(self) -> None:
        before, held = self.view, self.picker.held
        self._take_view()
        decision = self._open_decision()
        if decision != self._decision and isinstance(self._form, DealDraft):
            self._form = None
            self.news.add("The moment for your deal has passed, and it was not sent.")
        wait_is_over = before.interruption is not None and self.view.interruption is None
        if decision == self._decision and not wait_is_over:
            self.picker.held = held if held and self.picker.leading_from(held) else None
        else:
            self._decision = decision
            if decision is not None:
                self.outbox.add(LookAround(False))
            self.outbox.add(Point(self.picker.first(), anew=True))
        if not self.source.busy and (self.picker.decision or not self.view.reacting):
            self._played_event = False
        self._add_animations(before)
        self._tell_knocks()
        self.passing = self._play_early() or self._draft_on()

    def _add_animations(self, before: UnderminedView) -> None:
        if rolls.throw(before) != rolls.throw(self.view):
            self._before_roll = before, self._lines_seen
        self._lines_seen = len(self.lines)
        if self.session is not None:
            beat = None if self.picker.decision else self.session.update.beat
            self.outbox.add(*rolls.animations(before, self.view, beat))

    def _tell_knocks(self) -> None:
        players = enumerate(self.view.players) if self.view.seat is not None else ()
        knockers = {seat for seat, player in players if player.knock == self.view.seat}
        for seat in sorted(knockers - self._memo.knockers):
            self.news.add(f"{capital(marks.seat(seat))} asks to deal with you, on your turn.")
        self._memo.knockers = knockers

    def _play_early(self) -> bool:
        """Make the move that the player chose while waiting for offers, if it is still possible."""
        if self._early is None or self.view.interruption or self.source.busy:
            return False
        move, self._early = self._early, None
        if self.picker.decision is None or self.picker.choice(move) is None:
            return False
        self.take(move) if self.source.in_browser else self.play(move)  # a page confirms a roll
        return self.source.busy

    def _draft_on(self) -> bool:
        """Send the next term of a deal from the form. True while there is one on its way."""
        drafting = self._memo.drafting
        if self.source.busy or self.view.reacting:  # a proposal in a beat waits for its end
            return bool(drafting) and not self.view.reacting
        if drafting and self.picker.topic == "draft" and self.picker.choice(drafting[0]):
            self.play(drafting.pop(0))
            return self.source.busy
        drafting.clear()
        return False

    def seen(self) -> None:
        if not self._public:
            super().seen()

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
            "hold": self._hold,
            "standing_answer": self._open_standing_answer,
            "knock": self._knock,
            "results": self._open_results,
        }

    def _choose(self, act: Act) -> None:
        if (spot := act.on) is None or self.source.busy:
            return
        if self.picker.in_passing and len(self.picker.leading_from(spot)) > 1:
            self.hold_the_table()
        if picked := self.picker.pick(spot):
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
            self._form = DealDraft(choice, self.view, self.people.names)
            self._note_writing()
        else:
            last = f"{choice.marked('title')}. {choice.marked('detail')}"
            self._played_event = choice.verb == "play"
            # Hiring has shown the chance already, so a page's button for the roll is enough.
            foreseen = self.source.in_browser and choice.verb == "roll" and self.table().helping
            self.play(
                move, last if choice.ends_turn and not foreseen else "", self.picker.topic in _BILLS
            )

    def explains_itself(self, spot: Spot) -> bool:
        """As a turn begins, a small screen has room only for the names of its buttons."""
        return super().explains_itself(spot) and not self.table().names_suffice

    def consequences(self, choice: Choice) -> list[str]:
        card = self.picker.cards.get(-1 if choice.card is None else choice.card)
        bought = card is not None and choice.verb == "buy"
        what = cards.card_text(card, in_full=True) if card and bought else choice.marked("detail")
        return [what, capital(choice.marked("preview"))]

    def _stop_waiting(self, then: int | None) -> None:
        if self.session is not None and (stop := self.picker.stop()) and not self.is_slip():
            self._early = then
            self.session.client.send(Interrupt(move=stop.name))

    def _signals(self) -> dict[Spot, Choice]:
        signals = self.view.signals if self.session else []
        return {Spot("player", signal.seat or 0): signal for signal in reversed(signals)}

    def _signal(self, spot: Spot) -> None:
        if self.session is not None and (signal := self._signals().get(spot)):
            self.session.client.send(Signal(signal=signal.move))

    def form(self) -> Form | None:
        return self._form.describe() if self._form else None

    def act_on_form(self, act: Act, value: str) -> None:
        form = self._form
        assert form is not None
        if act.on is not None:
            form.set(str(act.on.name), value)
            self._note_writing()
        elif act == CANCEL:
            self._form = None
            if self.source.in_browser:  # where a cross closes all that led to the form
                self.picker.held = None
        elif isinstance(form, HelpForm):
            self._keep_standing_answer(form)
        elif isinstance(form, OrdersForm):
            self._send_orders(form)
        elif (terms := form.terms()) and not self.is_slip():
            self._form, self._memo.drafting = None, terms
            self.play(form.opening)

    def _note_writing(self) -> None:
        if self.session is not None and isinstance(self._form, DealDraft):
            self.session.note_writing()

    def _open_standing_answer(self, _: Act) -> None:
        if (club := self.source.update.club) is not None and club.orders:
            self._form = OrdersForm(club.orders, self.people.names)
        elif self.session is not None:
            self._form = HelpForm(self._orders.help_answer(self.session.update))

    def _send_orders(self, form: OrdersForm) -> None:
        assert self.session is not None
        self._form = None
        for id, value in form.changed.items():
            self.session.client.send(SetOrder(id=id, value=value))

    def _keep_standing_answer(self, form: HelpForm) -> None:
        if (session := self.session) is None or form.problem:
            return
        self._form = None
        if warning := self._orders.set_help_answer(session.update, form.answer, session.shared):
            self.outbox.add(Tell(warning, 12, "warning"))
        session.give_orders(self._orders)
        self.follow_game()

    def _step_back(self, _: Act) -> None:
        held, self.picker.held = self.picker.held, None
        self.outbox.add(Point(held or self.picker.first()))

    def _decline(self, act: Act) -> None:
        if stop := self.picker.stop():
            self.picker.held = None
            self._choose(replace(act, on=stop))

    def _hold(self, _: Act) -> None:
        """Now if there is a beat, or else at the next."""
        if self.situation().may_hold:
            self.hold_the_table()
        elif self.session and self.view.seat is not None and self.picker.topic != "react":
            self.session.unasked.holds_next = wanted = not self.session.unasked.holds_next
            text = "You will hold the table at" if wanted else "You no longer wait for"
            self.outbox.add(Tell(f"{text} the next moment for one of your Events.", alone=True))

    def _knock(self, _: Act) -> None:
        """Ask to deal with whoever's turn it is. Choosing another player asks them."""
        if self.view.active != self.view.seat:
            self._signal(Spot("player", self.view.active))

    def _open_results(self, _: Act) -> None:
        if self.view.over:
            self.outbox.add(Open("report", 0))

    def changed_in(self, step: Step) -> list[Spot]:
        held = [Spot("held", card) for card in step.named("card", _ACQUISITIONS)]
        return [*([] if step.seat is None else [Spot("player", step.seat)]), *held]

    def situation(self) -> Situation:
        if (session := self.session) is None:
            return Situation(self.view, self.picker, self.people, False, False, False)
        unasked = session.unasked
        may_hold = self.view.reacting and any(map(unasked.answers_for, session.seated()))
        elsewhere = unasked.overdue and not session.needed()
        return Situation(
            self.view, self.picker, self.people, may_hold, unasked.holds_next, elsewhere
        )

    def describe(self, common: dict[str, Any]) -> UnderminedTable:
        view, picker, situation = self.view, self.picker, self.situation()
        playing = self.session is not None and not (view.over or self._public)
        keys = self._memo.keys.of_choices(picker) if playing or picker.choices else {}
        stops = picker.targets()
        offered = {spot: key for spot, key in keys.items() if spot in stops}
        if picker.decision is not None and not picker.answering:  # to say why they can't be had
            stops += [Spot("card", card) for card in picker.decision.closed]
        if self.session is not None:  # even outside a beat, or else a late one would choose
            common["shortcuts"] = {**common["shortcuts"], prompt.HOLD.key: prompt.HOLD}
        common["on_preview"] = prompt.HOLD if situation.may_hold else None
        waiting = view.reacting and picker.decision is None and not situation.held_elsewhere
        common["resuming"] = self._played_event and waiting and not self._public
        if self._public:
            common["log"] = self.log_up_to(len(self.lines), secrets=False)
            common["news"] = ()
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
            choosable=frozenset([*picker.pickable(), *self._signals()]),
            stops=tuple(stops),
            keys=keys,
            spellings={},
            pages=_PAGES,
            game_commands=_OVER_DAYS if self.source.update.table.days else _COMMANDS,
            other_acts=(),
            status=mine.status(view),
            over=view.over,
            target=view.target,
            active=view.active,
            helping=chances.helpers(view),
            miners=mine.miners(situation),
            hardness=view.hardness,
            roll=mine.roll(view.roll) if view.roll else None,
            shaken=mine.shaken(situation),
            preparing=bool(view.odds) and (picker.topic == "menu" or view.tool is not None),
            chances=mine.chances(situation),
            shop=cards.shop(situation, offered),
            items=cards.own(situation, items, offered),
            treasures=cards.own(situation, treasures, offered),
            events=cards.own(situation, view.hand, offered),
            holdings=f"{len(own.items)} of {own.item_limit} items, {events}",
            names_suffice=situation.fresh and picker.held is None,
            answering=picker.answering,
            answers=cards.answers(situation, offered),
        )

    def veiled_table(self) -> UnderminedTable:
        """While the dice tumble, the scores and the log would give the result away."""
        table, (before, length) = self.table(), self._before_roll
        miners = tuple(replace(each, score=before.scores[each.seat]) for each in table.miners)
        log, falling = self.log_up_to(length, not self._public), text_of("The dice fall…")
        asked = replace(table.prompt, text=falling) if self.view.reacting else table.prompt
        return replace(table, miners=miners, log=log, news=(), prompt=asked)

    def game_page(self, name: str) -> list[Section]:
        if name == "cards":
            return list(pages.all_cards(self.situation(), self.source.open_hands()))
        return list({"players": pages.players, "aid": pages.aid}[name](self.situation()))

    def detail(self, spot: Spot | None, refused: bool = False, brief: bool = False) -> Detail:
        return detail.detail(detail.Pointing(self.situation(), refused, brief), spot)

    def subject(self, spot: Spot | None, refused: bool = False) -> Subject:
        return detail.subject(detail.Pointing(self.situation(), refused, brief=False), spot)

    def report(self, number: int) -> UnderminedReport:
        return pages.report(self.situation(), self.source)


_TUTORIAL_SETUP: Final = TableSetup(
    game="undermined", seats=3, bots=["easy"] * 2, options={"first": 1}, seed=lessons.TUTORIAL_SEED
)
GAME: Final = Presentation(UnderminedPresenter, _TUTORIAL_SETUP, cards.KIND_MARKS)
