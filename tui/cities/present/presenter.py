"""The presenter of Underwater Cities: follows the game, and turns picks into moves."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Final

from core import Move
from core.cities.view.schema import Choice, CitiesView
from net.storage.seating.setup import TableSetup
from tui.cities.present import aid, boards, cards, detail, lessons, pages, prompt, slots
from tui.cities.present.keys import DONE, Keys, names_to_type
from tui.cities.present.picker import Picker
from tui.cities.present.situation import Situation
from tui.cities.present.table import Board, Calendar, CitiesDetail, CitiesReport, CitiesTable
from tui.parts.acts import RETURN, Act
from tui.parts.effects import Animation, EndAnimations, LookAround, Open, Point, Tell
from tui.parts.table import Subject
from tui.parts.text import text_of
from tui.parts.things import Section, Spot
from tui.present.commands import Handlers
from tui.present.games import Presentation
from tui.present.presenter import Presenter
from tui.present.recap import Step
from tui.session.source import GameSource
from tui.storage.profile import Profile

_BANNERS: Final = ("contract", "connect-metropolis")  # kinds of log line
_PIECES: Final = ("build", "upgrade")
_ON_THE_FLOOR: Final = (*_PIECES, "symbiotic")
_PAGE_KEYS: Final = {"players": "p", "cards": "c", "specials": "s", "scores": "e", "log": "l"}
_PAGES: Final = tuple(Act("page", Spot("page", n), n, key) for n, key in _PAGE_KEYS.items())
_COMMANDS: Final = (
    Act("scores", None, "Show the scores", "e"),
    replace(prompt.NEXT_BOARD, label="Look at the next sea floor"),
    Act("stop", None, "Done: skip the rest of this", DONE),
)


@dataclass
class _Memo:
    reports_seen: int
    marked: list[int] = field(default_factory=list)
    keys: Keys = field(default_factory=Keys)


class CitiesPresenter(Presenter[CitiesTable]):
    LESSONS: ClassVar = lessons.LESSONS
    picker: Picker

    def __init__(self, source: GameSource, profile: Profile) -> None:
        super().__init__(source, profile)
        self._take_view()
        self._looking_at: int | None = None  # the board that the player has asked for
        self._decision = source.update.decision
        self._answered: int | None = None
        self._lines_seen = len(self.lines)
        # A player who joins late is not shown the productions that they missed.
        self._memo = source.memo(_Memo(sum(not report.final for report in self.view.reports)))

    def _take_view(self) -> None:
        self.view = CitiesView.model_validate(self.source.update.view)
        self.picker = Picker(self.view)
        self._boards: tuple[Board, ...] = ()  # they are described when first needed

    @property
    def shown(self) -> int:
        """A player sees their own board. An onlooker or a replay sees the one that changed last."""
        if (step := self.recapped) is not None and step.seat is not None:
            return step.seat
        if self._looking_at is not None:
            return self._looking_at
        looks_on = self.view.seat is None or (self.source.replaying and self.source.you is None)
        if self.view.last_mover is not None and looks_on:
            return self.view.last_mover
        return self.view.seat or 0

    @property
    def _marking(self) -> bool:
        return self.session is not None and self.view.decision is None and self.picker.excess() > 0

    def follow_game(self) -> None:
        before, held, decision = self.view, self.picker.held, self.source.update.decision
        self._take_view()
        if (decision, self.view.decision) == (self._decision, before.decision):
            self.picker.held = held
        else:
            self._decision = decision
            self.outbox.add(Point(self.picker.first(), anew=True))
        if self.source.replaying and self.view.turn != before.turn:
            self._looking_at = None
        self._add_animations(before)
        self._answer_unasked()

    def _add_animations(self, before: CitiesView) -> None:
        lines, self._lines_seen = self.lines[self._lines_seen :], len(self.lines)
        for line in lines:
            if line.seat is not None and line.kind in _BANNERS:
                text = self.people.say(f"{self.people.names[line.seat]} {line.marked('text')}")
                self.add_animation(Animation("banner", line.seat, text))
            elif line.kind in _PIECES and line.seat != self.shown:
                self.outbox.add(EndAnimations("built"))
                self.add_animation(Animation("built", line.seat))
        for report in self.view.reports[len(before.reports) :]:
            if not report.final:
                self.outbox.add(EndAnimations("built"))
                title = self.people.say(report.title)
                self.add_animation(Animation("production", banner=title, holds=True))
        # After a turn is taken back, a production may come again.
        self._memo.reports_seen = min(self._memo.reports_seen, len(self.view.reports))

    def _answer_unasked(self) -> None:
        """Answer a routine decision, or a marked discard, without asking.

        It is tried once for each decision. If the host refuses the answer, the player is asked.
        """
        decision, marked, moves = self.view.decision, self._memo.marked, self.moves
        if not (decision and moves and moves.may_answer) or self._answered == self._decision:
            return
        self._answered = self._decision
        if decision.routine and not moves.undone:
            moves.play_unasked(decision.usual, follows_up=True)
        elif decision.routine and self.source.update.can_undo:
            moves.undo()
        elif decision.topic != "discard":
            marked.clear()
        elif choice := next((each for each in decision.choices if each.card in marked), None):
            marked.remove(choice.card or 0)
            moves.play_unasked(choice.move)

    def next_report(self) -> int | None:
        number = self._memo.reports_seen
        unseen = self.view.reports[number:] if self.session else []
        if not unseen or (unseen[0].final and not self.view.over):
            return None
        self._memo.reports_seen += 1
        return number

    def game_handlers(self) -> Handlers:
        return {
            "choose": self._choose,
            "back": self._step_back,
            RETURN.verb: self._return,
            "stop": self._stop,
            "look": lambda act: self._look_at(int(act.on.name) if act.on else 0),
            "next_board": self._look_at_the_next,
            "scores": lambda _: self.outbox.add(
                Open("report", len(self.view.reports) - 1)
                if self.view.over
                else Open("page", "scores")
            ),
        }

    def _choose(self, act: Act) -> None:
        if (spot := act.on) is None or self.source.busy:
            return
        if self._marking:
            self._mark(int(spot.name))
            return
        before, picked = self.picker.held, self.picker.pick(spot)
        self._show_own_board()
        if isinstance(picked, Choice):
            self.take(picked.move)
        else:
            self.outbox.add(Point(before if spot == before else self.picker.first()))

    def _mark(self, card: int) -> None:
        marked = self._memo.marked
        if card in marked:
            marked.remove(card)
        else:
            marked[:] = [*marked, card][-self.picker.excess() :]

    def take(self, move: Move) -> None:
        self._show_own_board()
        if choice := self.picker.choice(move):
            ends_turn = choice.preview is not None and choice.preview.ends_turn
            self.play(move, choice.marked("title") if ends_turn else "")

    def _step_back(self, act: Act) -> None:
        if self._looking_at is not None:
            self._return(act)
        else:
            held, self.picker.held = self.picker.held, None
            self.outbox.add(Point(held or self.picker.first()))

    def _return(self, _: Act) -> None:
        self._show_own_board()
        self.outbox.add(Point(self.picker.first()))

    def _show_own_board(self) -> None:
        self._looking_at = None
        self.outbox.add(LookAround(False))

    def _stop(self, act: Act) -> None:
        if stop := self.picker.stop():
            self._choose(replace(act, on=stop))
        elif self.picker.topic == "do":
            self.outbox.add(Tell("You must do at least one part of the slot.", until_a_move=True))

    def _look_at(self, seat: int) -> None:
        playing = not self.source.replaying and self.view.seat is not None
        away = playing and seat != self.view.seat
        self._looking_at = None if playing and not away else seat
        self.outbox.add(LookAround(False), Point(None if away else self.picker.first(), anew=True))
        self.outbox.add(LookAround(away), Open("area", "floor"))

    def _look_at_the_next(self, _: Act) -> None:
        order = self.view.order
        self._look_at(order[(order.index(self.shown) + 1) % len(order)])

    def changed_in(self, step: Step) -> list[Spot]:
        sites = [str(name).partition("/")[0] for name in step.named("site", _ON_THE_FLOOR)]
        return [
            *(Spot("site", name) for name in sites),
            *(Spot("slot", name) for name in step.named("slot", ("play", "clone"))),
            *(Spot("card", number) for number in step.named("card", ("claim", "use", "ready"))),
        ]

    def _described_boards(self) -> tuple[Board, ...]:
        """While a turn is recapped, its pieces are the new ones."""
        if not self._boards:
            seats = range(len(self.view.players))
            self._boards = tuple(boards.board(self.view, seat, self.people) for seat in seats)
        if (step := self.recapped) is None:
            return self._boards
        latest = frozenset(map(str, step.named("site", _ON_THE_FLOOR)))
        return tuple(
            replace(each, floor=replace(each.floor, latest=latest))
            if each.seat == step.seat
            else each
            for each in self._boards
        )

    def situation(self) -> Situation:
        in_challenge = self.source.update.table.challenge is not None
        marks = self._memo.marked, self._marking
        return Situation(self.view, self.picker, self.people, self.shown, *marks, in_challenge)

    def describe(self, common: dict[str, Any]) -> CitiesTable:
        view, picker, situation = self.view, self.picker, self.situation()
        keys = self._memo.keys.of_choices(picker)
        offered = {spot: key for spot, key in keys.items() if spot in common["targets"]}
        described = self._described_boards()
        left = 0 if view.seat is None else view.turns_left[view.seat]
        asked = prompt.prompt(situation, self.aids(), self.acts_at_the_end())
        return CitiesTable(
            **common,
            **self.prompts(asked, prompt.looking_prompt(situation)),
            fresh=picker.topic in ("play", "discard") or self.source.replaying,
            choosable=self._choosable(),
            stops=self._stops(),
            keys=keys,
            spellings=names_to_type(picker),
            pages=_PAGES,
            game_commands=_COMMANDS,
            other_acts=(
                prompt.NEXT_BOARD,
                *(a for board in described for a in (board.look, board.recap)),
            ),
            calendar=Calendar(
                view.era, view.round, view.era_ends, 4 - left if left else None, view.over
            ),
            setting_up=view.phase == "setup",
            forecasting=view.phase in ("setup", "turns"),
            solo=view.goal is not None,
            goal=self._goal(situation),
            shown=self.shown,
            marks_own_pieces=self.source.replaying,
            order=view.order,
            boards=described,
            last_mover=view.last_mover,
            track=boards.track(view),
            slots=slots.slots(picker),
            next_blocks=slots.next_blocks(view),
            hand=cards.hand(situation, self._memo.keys.of_hand(view)),
            in_play_title=f"{self.people.whose(self.shown)} cards in play",
            in_play=cards.listed_with_keys(
                cards.in_play(situation.player), offered if situation.own_board_shown else {}
            ),
            contracts=cards.contracts(situation),
            specials=cards.listed_with_keys(cards.specials(situation), offered),
            choices=cards.choices(situation, keys),
            out_of_reach=text_of(view.decision.marked("closed_parts") if view.decision else ""),
            opening_turn=picker.topic == "play",
            from_hand=picker.from_hand,
            asks_for_slot=picker.asks_for("slot"),
        )

    def _goal(self, situation: Situation) -> str:
        if (goal := self.view.goal) is None or situation.in_challenge:
            return ""
        return f"goal: {goal.points}★, {situation.player.connected_cities}/{goal.cities} cities"

    def _hand(self) -> list[Spot]:
        return [Spot("card", card.number) for card in self.view.hand]

    def _choosable(self) -> frozenset[Spot]:
        """On another player's board, no site or card in play is one's own."""
        if self._marking:
            return frozenset(self._hand())
        spots = self.picker.pickable()
        if self.shown != self.view.seat:
            spots = [s for s in spots if s.kind not in ("site", "card") or s in self._hand()]
        return frozenset(spots)

    def _stops(self) -> tuple[Spot, ...]:
        """A cursor also rests on a free slot or an action card that can't be used, to say why."""
        if self._marking:
            return tuple(self._hand())
        picker = self.picker
        stops = picker.targets() + picker.closed_cards()
        if picker.topic == "play" and (picker.held is None or picker.held.kind == "card"):
            free = [s for s in self.view.slots if s.holder is None and not s.blocked]
            stops += [spot for slot in free if (spot := Spot("slot", slot.name)) not in stops]
        return tuple(stops)

    def game_page(self, name: str) -> list[Section]:
        if name == "cards":
            return list(pages.all_cards(self.situation(), self.source.open_hands()))
        describe = {
            "players": pages.players,
            "specials": pages.specials,
            "scores": pages.scores,
            "aid": aid.sections,
        }
        return list(describe[name](self.situation()))

    def detail(self, spot: Spot | None, refused: bool = False, brief: bool = False) -> CitiesDetail:
        advised = self.picker.choice(self.outbox.note.advised) if self.outbox.note else None
        return detail.detail(detail.Pointing(self.situation(), refused, brief), spot, advised)

    def subject(self, spot: Spot | None, refused: bool = False) -> Subject:
        return detail.subject(detail.Pointing(self.situation(), refused, brief=False), spot)

    def report(self, number: int) -> CitiesReport:
        return pages.report(self.situation(), self.source, number)


GAME: Final = Presentation(
    CitiesPresenter,
    TableSetup(game="cities", seats=2, bots=["easy"], seed=lessons.TUTORIAL_SEED),
    cards.KIND_MARKS,
)
