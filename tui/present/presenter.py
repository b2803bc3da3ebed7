"""The base of every game's presenter: it follows a source, takes acts, and describes the table."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from core import Move
from net.protocol import REMARK, ChatLine
from tui.parts.acts import BACK, LEAVE, RETURN, SAY, Act, Prompt
from tui.parts.effects import Animation, Effect, Open, Tell
from tui.parts.forms import Form
from tui.parts.log import Log
from tui.parts.table import Detail, Report, Subject, Table
from tui.parts.text import text_of
from tui.parts.things import Section, Spot
from tui.present import banners, commands, results
from tui.present.coaching import hints
from tui.present.coaching.tutorial import Lesson, Tutorial
from tui.present.commands import Commands, Handlers
from tui.present.company import Company
from tui.present.log import LogReader, chat_entries, say
from tui.present.moves import Moves
from tui.present.notes import DISMISS, Outbox
from tui.present.people import People
from tui.present.picks import BasePicker
from tui.session.live import LiveSession
from tui.session.replay import Replay
from tui.session.retry import Retry
from tui.session.source import GameSource
from tui.storage.profile import Profile

T = TypeVar("T", bound=Table)


class Presenter(ABC, Generic[T]):
    """One seat's side of one table. A screen calls the methods down to `report`, and no others."""

    LESSONS: ClassVar[Sequence[Lesson[Any]]]
    picker: BasePicker[Any]

    def __init__(self, source: GameSource, profile: Profile) -> None:
        self.source, self.profile, self.outbox = source, profile, Outbox()
        self.session = session = source if isinstance(source, LiveSession) else None
        self.moves = Moves(session, profile, self.outbox) if session else None
        self.passing = False  # it is answering by itself, so the table is not worth drawing yet
        self._company = Company(session, profile, self.outbox) if session else None
        lessons, table = self.LESSONS if session else (), source.update.table
        self._tutorial = Tutorial(table.id, lessons, profile.folder)
        self._log_reader = LogReader()
        self._stamp = self._updates = 0
        self._meaning: object = None  # all that the stamp stands for
        self._table: T | None = None
        self._take_news()
        if isinstance(source, Retry):
            self.outbox.open(hints.retry_opening(source))
        elif table.challenge and not table.over:
            self.outbox.open(results.goals_note(table.challenge, with_story=True))

    def follow(self) -> list[Effect]:
        """Call this when the source has news. The presenter may answer a decision unasked."""
        self._follow()
        return self._finish()

    def act(self, stamp: int, act: Act, value: str = "") -> list[Effect]:
        """An act is taken only if the description with that stamp is the latest, and offers it."""
        table = self.table()
        if stamp != table.stamp or not table.offers(act):
            return []
        note, handler, self.passing = self.outbox.note, self._handlers().get(act.verb), False
        if act == SAY and self.session is not None:
            say(self.session, value, self.outbox)
        elif table.form is not None and table.form.offers(act):
            self.act_on_form(act, value)
        elif handler is not None:
            if note is not None:
                note.act(DISMISS)
            handler(act)
        elif note is not None:
            note.act(act)
        return self._finish()

    def seen(self) -> list[Effect]:
        """Call this when the player has been shown every animation so far."""
        return self.outbox.take_effects()

    def teach(self) -> None:
        """Call this when the screen has room for a lesson. One opens if it is due."""
        free = self._tutorial.running and not (self.outbox.note or self.source.busy)
        if free and (lesson := self._tutorial.next_note(self.situation())):
            self.outbox.open(lesson)
            self._table = None

    @abstractmethod
    def next_report(self) -> int | None:
        """Call this when the screen could show a report. It gives each that is due once."""

    def table(self) -> T:
        if self._table is None or self._settings is not self.profile.settings:
            if self._settings is not self.profile.settings:
                self._read_log()
            self._table = self.describe(self._common_fields())
        return self._table

    def veiled_table(self) -> T:
        """The table without what the animation that is playing has yet to reveal."""
        return self.table()

    @abstractmethod
    def page(self, name: str) -> list[Section]:
        """One of the table's `pages` other than the log."""

    @abstractmethod
    def detail(self, spot: Spot | None, refused: bool = False, brief: bool = False) -> Detail:
        """`refused` is for a spot that the player has just tried to choose.

        It is `brief` for a screen that can't show the whole table.
        """

    @abstractmethod
    def subject(self, spot: Spot | None, refused: bool = False) -> Subject: ...

    @abstractmethod
    def report(self, number: int) -> Report: ...

    @abstractmethod
    def follow_game(self) -> None:
        """Take in the source's view."""

    @abstractmethod
    def situation(self) -> object:
        """What the game's lessons look at."""

    @abstractmethod
    def describe(self, common: dict[str, Any]) -> T:
        """`common` has the fields of a `Table` that are the same in every game."""

    @abstractmethod
    def game_handlers(self) -> Handlers:
        """They include "choose", "back" and "return"."""

    @abstractmethod
    def take(self, move: Move) -> None:
        """Act as if the player had picked a move."""

    def form(self) -> Form | None:
        return None

    def act_on_form(self, act: Act, value: str) -> None:
        raise NotImplementedError(act)

    def play(self, move: Move, last: str = "", automatic: bool = False) -> None:
        """`last` describes the move, if it ends the turn."""
        if isinstance(self.source, Retry):
            self._let_go()
            self.outbox.open(hints.retry_verdict(self.source, move))
        elif self.moves is not None:
            self.moves.play(move, last, automatic)

    def add_animation(self, animation: Animation) -> None:
        if self.session is not None:
            self.outbox.add(animation)

    def aids(self) -> tuple[Act, ...]:
        """The commands that are worth naming beside a decision."""
        update = self.source.update
        offered = {
            "undo": update.can_undo,
            "hint": update.table.hints,
            "goals": update.table.challenge is not None,
            "leave": isinstance(self.source, Retry),
        }
        return tuple(commands.command(verb, verb) for verb in offered if offered[verb])

    def acts_at_the_end(self) -> tuple[Act, ...]:
        review = [commands.command("review", "review")] if self.source.keeps_records else []
        return (*review, LEAVE)

    def prompts(self, prompt: Prompt, looking: Prompt) -> dict[str, Any]:
        """The game's prompts as fields of a `Table`, unless something takes their place."""
        if self.source.trouble and not self.source.update.table.over:
            prompt = looking = Prompt(text_of(self.source.trouble), True, (LEAVE,))
        else:
            prompt = banners.banner(self.source).prompt or prompt
        return {"prompt": prompt, "looking_prompt": looking}

    def lines_said(self) -> list[ChatLine]:
        """The chat, with the bots' remarks if they are wanted."""
        wanted = self.profile.settings.bots_talk
        return [line for line in self._chat if wanted or line.kind != REMARK]

    def log_up_to(self, length: int) -> Log:
        """As it was when it had so many lines. What people have said since is in it too."""
        said = [line for line in self.lines_said() if line.place <= length or not line.kind]
        return LogReader().read(self.lines[:length], said, self.people.names, self._seat)

    def _take_news(self) -> None:
        """At a shared keyboard the source may pass on to another seat, whose log must not show."""
        source = self.source
        self.people, self._seat = People.at(source), source.update.seat
        self.lines, self._chat = list(source.log), source.chat
        self._read_log()

    def _read_log(self) -> None:
        self._settings = self.profile.settings
        self._updates += 1
        names = self.people.names
        self._log = self._log_reader.read(self.lines, self.lines_said(), names, self._seat)

    def _follow(self) -> None:
        self._take_news()
        self.passing = False
        if self.outbox.note:
            self.outbox.note.follow()
        self.follow_game()
        if self._company:
            self._company.follow()

    def _finish(self) -> list[Effect]:
        self._table = None
        return self.outbox.take_effects()

    def _common_fields(self) -> dict[str, Any]:
        source, picker, company = self.source, self.picker, self._company
        note, form = self.outbox.described_note(), self.form()
        advised = picker.choice(self.outbox.note.advised) if self.outbox.note else None
        moves = [choice.move for choice in picker.choices]
        meaning = (source.update.decision, moves, picker.held, note and note.number, form is None)
        if meaning != self._meaning:
            self._stamp, self._meaning = self._stamp + 1, meaning
        chat = company.chat() if company else None
        return {
            "stamp": self._stamp,
            "updates": self._updates,
            "seat": self._seat,
            "names": self.people.names,
            "day": source.update.table.day,
            "trouble": source.trouble,
            "note": note,
            "form": form,
            "notice": company.standing_news() if company else "",
            "log": self._log,
            "chat": None if chat is None else chat_entries(chat),
            "all_said": chat_entries(self.lines_said()),
            "may_say": self.session is not None and not self.session.offline,
            "targets": tuple(picker.targets()),
            "held": picker.held,
            "first": picker.first(),
            "advised": tuple(picker.spots(advised)) if advised else None,
            "commands": commands.on_offer(source),
            "shortcuts": banners.banner(source).shortcuts,
        }

    def _handlers(self) -> Handlers:
        found = Commands(self.source, self.profile, self.outbox).handlers()
        found["page"] = lambda act: self.outbox.add(Open("page", act.on.name if act.on else ""))
        if isinstance(self.source, Replay):
            found |= {"step": self._step_through, "viewpoint": self._step_through}
        if (session := self.session) and self.moves:
            found |= {"undo": self.moves.undo, "take_back": self.moves.take_back}
            found |= {"hint": self._hint, "judge": self._hint}
            found["hand_over"] = lambda _: session.pass_the_keyboard()
        return found | self.game_handlers()

    def _let_go(self) -> None:
        handlers = self.game_handlers()
        handlers["return"](RETURN)
        handlers["back"](BACK)

    def _step_through(self, act: Act) -> None:
        assert isinstance(self.source, Replay)
        if act.on is None:
            self.source.change_viewpoint()
        else:
            self.source.go(int(act.on.name))
        self._follow()

    def _hint(self, act: Act) -> None:
        session = self.session
        if session is None or session.busy:
            return
        if not session.update.table.hints:
            owning = session.owner() is not None
            way = "Press * to turn them on" if owning else "Its owner can turn them on"
            self.outbox.add(Tell(f"Hints are off at this table. {way}.", kind="table"))
        elif session.update.decision is None:
            self.outbox.add(Tell("You have nothing to decide now."))
        elif act.verb == "hint":
            self._let_go()
            self.outbox.add(Open("area"))
            self.outbox.open(hints.HintNote(session, self.take))
        elif act.on is not None and (choices := self.picker.leading_from(act.on)):
            self.outbox.open(hints.HintNote(session, self.take, [each.move for each in choices]))
        else:
            self.outbox.add(Tell("First point at a move that you can make."))
