"""The base of every game's presenter: it follows a source, takes acts, and describes the table."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from core import Move
from net.protocol import REMARK, ChatLine, Error, Present, Problem
from tui.parts.acts import BACK, LEAVE, RETURN, SAY, Act, Prompt
from tui.parts.effects import Animation, Effect, Open, Tell
from tui.parts.forms import Form
from tui.parts.log import Log
from tui.parts.table import Detail, Notice, Report, Subject, Table
from tui.parts.text import text_of
from tui.parts.things import Section, Spot
from tui.present import banners, commands, recap, results
from tui.present.club import at_table
from tui.present.club.at_table import KEEP_NOTES, MemberAtTable
from tui.present.coaching import hints, retries, tutorial
from tui.present.coaching.tutorial import Lesson, Tutorial
from tui.present.commands import Commands, Handlers
from tui.present.company import Company
from tui.present.log import LogReader, chat_entries, say, without_secret
from tui.present.moves import ENDS_TURN, FINAL, Moves, refusal_text
from tui.present.news import News
from tui.present.notes import ACCEPT, DISMISS, Outbox
from tui.present.people import People
from tui.present.picks import BasePicker
from tui.session.lines import Lines
from tui.session.live import LiveSession
from tui.session.puzzles import PuzzleTry
from tui.session.repeats import REFUSAL, Press
from tui.session.replay import Replay
from tui.session.retry import Retry
from tui.session.source import GameSource
from tui.storage.profile import Profile

T = TypeVar("T", bound=Table)


@dataclass
class _Welcome:
    """What a seat is shown until its first move."""

    due: bool = True


class Presenter(ABC, Generic[T]):
    """One seat's side of one table. A screen calls the methods down to `report`, and no others."""

    LESSONS: ClassVar[Sequence[Lesson[Any]]]
    picker: BasePicker[Any]

    def __init__(self, source: GameSource, profile: Profile) -> None:
        self.source, self.profile, self.outbox = source, profile, Outbox()
        self.session = session = source if isinstance(source, LiveSession) else None
        self.news = source.memo(News(source.log, source.update.seat))
        self.moves = Moves(session, profile, self.outbox, self.news) if session else None
        self.passing = False  # it is answering by itself, so the table is not worth drawing yet
        self._company = Company(session, profile, self.outbox) if session else None
        is_member = session is not None and source.update.club is not None
        self._member = MemberAtTable(session, self.outbox) if session and is_member else None
        lessons, table = self.LESSONS if session else (), source.update.table
        self._tutorial = Tutorial(table.id, lessons, profile.folder, source.in_browser)
        self._welcome = source.memo(_Welcome())
        self._newcomer = session is not None and tutorial.is_newcomer(
            table.game, profile.folder, not source.in_browser
        )
        self._log_reader = LogReader()
        self._stamp = self._updates = 0
        self._repeated = False  # the last act came from a quick second press
        self._meaning: object = None  # all that the stamp stands for
        self._table: T | None = None
        self._take_news()
        if isinstance(source, Retry):
            self.outbox.open(retries.opening(source))
        elif table.challenge and not table.over:
            self.outbox.open(results.goals_note(table.challenge, True, source.in_browser))

    def follow(self) -> list[Effect]:
        """Call this when the source has news. The presenter may answer a decision unasked."""
        self._follow()
        return self._finish()

    def act(
        self, stamp: int, act: Act, value: str = "", press: Press | None = None
    ) -> list[Effect]:
        """An act is taken only if the description with that stamp is the latest, and offers it.

        `press` is the key or click that it came from. A repeat does nothing that can't be undone.
        """
        table = self.table()
        if act == KEEP_NOTES and self._member is not None:  # they fit any position
            self._member.keep_notes(value)
            return self._finish()
        if stamp != table.stamp or not table.offers(act):
            return []
        note, handler, self.passing = self.outbox.note, self._handlers().get(act.verb), False
        self._repeated = repeated = self.source.repeats.is_repeat(press)
        if self.moves is not None:
            unexplained = act.verb == "choose" and act.on and not self.explains_itself(act.on)
            self.moves.repeated = repeated
            self.moves.tentative = self.source.in_browser and bool(unexplained)
        if act == ACCEPT and table.note and table.note.kind == "question" and self.is_slip():
            return self._finish()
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

    def refused(self, error: Error) -> list[Effect]:
        """In a browser, call this with each refusal by the host.

        Only the host knows what can be undone. So a tap on a thing sends its move as `careful`, and
        the player is asked to confirm one that comes back.
        """
        sent = self.moves.tentative_move if self.moves and error.problem == Problem.FINAL else None
        if self.moves and sent and (choice := self.picker.choice(sent.move)):
            self.moves.ask_first(FINAL, choice, self.consequences(choice), sent.keeps_news)
        else:
            self.outbox.add(Tell(refusal_text(error), 6, "warning", until_a_move=True))
        return self._finish()

    def seen(self) -> None:
        """Call this when the table's news are in sight. The player's next move then clears them."""
        self.news.note_shown(self.lines)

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

    def page(self, name: str) -> list[Section]:
        """ "aid", a club's "since", or one of the table's `pages` other than the log."""
        if name == at_table.PAGE and self._member is not None:
            return self._member.page(self.lines, self.people)
        return self.game_page(name)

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
    def game_page(self, name: str) -> list[Section]: ...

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

    @abstractmethod
    def changed_in(self, step: recap.Step) -> list[Spot]:
        """What to mark while a turn is recapped."""

    @property
    def recapped(self) -> recap.Step | None:
        note = self.outbox.note
        return note.step if isinstance(note, recap.Recap) else None

    def explains_itself(self, spot: Spot) -> bool:
        """Whether its button names its move and says what comes of it, and so confirms it too."""
        return spot.kind == "option"

    def consequences(self, choice: Any) -> list[str]:
        """Marked paragraphs, for the question whether to make its move."""
        return [choice.marked("detail")]

    def is_slip(self) -> bool:
        return self.moves is not None and self.moves.is_slip()

    def hold_the_table(self) -> None:
        """If there is a beat, the player is asked in place of passing at its end."""
        if self.session is not None and self.session.update.beat is not None:
            self.session.unasked.hold(self.session.update)
            self._follow()

    def form(self) -> Form | None:
        return None

    def act_on_form(self, act: Act, value: str) -> None:
        raise NotImplementedError(act)

    def play(self, move: Move, last: str = "", keeps_news: bool = False) -> None:
        """`last` describes the move, if it ends the turn."""
        if isinstance(self.source, Retry) and self.source.answer_counts and self._repeated:
            self.outbox.add(Tell(REFUSAL, kind="warning", until_a_move=True))
        elif isinstance(self.source, Retry):
            self._let_go()
            self.outbox.open(retries.verdict(self.source, move))
        elif self.moves is not None:
            self._welcome.due = False
            if last and self.source.in_browser and (choice := self.picker.choice(move)):
                self.moves.ask_first(ENDS_TURN, choice, self.consequences(choice), keeps_news)
            else:
                self.moves.play(move, last, keeps_news)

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
        solution = (retries.SOLUTION,) if isinstance(self.source, PuzzleTry) else ()
        return *solution, *(commands.command(verb, verb) for verb in offered if offered[verb])

    def acts_at_the_end(self) -> tuple[Act, ...]:
        return commands.command("review", "review"), LEAVE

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

    def log_up_to(self, length: int, secrets: bool = True) -> Log:
        """As it was when it had so many lines. What people have said since is in it too."""
        lines = self.lines[:length] if secrets else list(map(without_secret, self.lines[:length]))
        said = [line for line in self.lines_said() if line.place <= length or not line.kind]
        return LogReader().read(lines, said, self.people.names, self._seat)

    def _take_news(self) -> None:
        """At a shared keyboard the source may pass on to another seat, whose log must not show."""
        source = self.source
        self.people, self._seat = People.at(source), source.update.seat
        self.lines, self._chat = list(source.log), source.chat
        self.news.follow(self.lines)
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
        # A page begins anew with each reload, and would ask again.
        declined = self.source.in_browser and not self._welcome.due
        if self._newcomer and (declined or self._tutorial.running or self.source.update.table.over):
            self._newcomer = False
            tutorial.note_known(self.source.update.table.game, self.profile.folder)

    def _finish(self) -> list[Effect]:
        self._table = None
        return self.outbox.take_effects()

    def _common_fields(self) -> dict[str, Any]:
        source, picker, company = self.source, self.picker, self._company
        note, form = self.outbox.described_note(), self.form()
        advised = picker.choice(self.outbox.note.advised) if self.outbox.note else None
        moves = [choice.move for choice in picker.choices]
        on_show = (note and note.number, advised and advised.move, form is None)
        meaning = (source.update.decision, moves, picker.held, on_show)
        if meaning != self._meaning:
            self._stamp, self._meaning = self._stamp + 1, meaning
        chat = company.chat() if company else None
        notices = company.notices() if company else banners.notices(source)
        notices += self._member.notices() if self._member else []
        return {
            "stamp": self._stamp,
            "updates": self._updates,
            "seat": self._seat,
            "names": self.people.names,
            "day": source.update.table.day,
            "to_beat": source.update.table.to_beat,
            "trouble": source.trouble,
            "note": note,
            "form": form,
            "news": self.news.notices(self.lines, self.people) if self.session else (),
            "notices": (*notices, *self._welcome_notices()),
            "log": self._log,
            "chat": None if chat is None else chat_entries(chat),
            "all_said": chat_entries(self.lines_said()),
            "may_say": self.session is not None and not self.session.offline,
            "targets": tuple(picker.targets()),
            "held": picker.held,
            "first": picker.first(),
            "advised": tuple(picker.spots(advised)) if advised else None,
            "marked": tuple(self.changed_in(step)) if (step := self.recapped) else (),
            "on_preview": None,
            "resuming": False,
            "commands": commands.on_offer(source),
            "shortcuts": banners.banner(source).shortcuts,
        }

    def _welcome_notices(self) -> list[Notice]:
        table, found = self.source.update.table, list[Notice]()
        if self.session is None or self._seat is None or table.over or not self._welcome.due:
            return found
        if table.to_beat is not None:
            found.append(Notice(text_of(f"Your friend scored {table.to_beat} with this deal.")))
        if self._newcomer and not self._tutorial.running:
            acts = (commands.command("lessons", "lessons"), commands.command("aid", "player aid"))
            found.append(Notice(text_of("New to this game?"), acts=acts))
        return found

    def _handlers(self) -> Handlers:
        found = Commands(self.source, self.profile, self.outbox).handlers()
        found["page"] = lambda act: self.outbox.add(Open("page", act.on.name if act.on else ""))
        found |= {"recap": self._open_recap, "lessons": self._start_lessons}
        if isinstance(self.source, Replay | Lines):
            found |= {"step": self._step_through, "viewpoint": self._step_through}
        if isinstance(puzzle := self.source, PuzzleTry):
            found["solution"] = lambda _: self._show_solution(puzzle)
        if (session := self.session) and self.moves:
            found |= {"undo": self.moves.undo, "take_back": self.moves.take_back}
            found |= {"hint": self._hint, "judge": self._hint}
            found["take_over"] = lambda _: session.client.send(Present())
            found["hand_over"] = lambda _: session.pass_the_keyboard()
        found |= self._member.handlers() if self._member else {}
        return found | self.game_handlers()

    def _open_recap(self, act: Act) -> None:
        """It begins at the last turn of the player whom the act is on, if any."""
        steps = recap.steps_of(self.lines, self._seat, len(self.people.names))
        if not steps:
            self.outbox.add(Tell("Nobody has moved since your last turn."))
            return
        theirs = [at for at, step in enumerate(steps) if act.on == Spot("recap", step.seat or 0)]
        self._let_go()
        self.outbox.add(Open("area"))
        self.outbox.open(recap.Recap(steps, self.people, max(theirs, default=0)))

    def _show_solution(self, puzzle: PuzzleTry) -> None:
        self._let_go()
        self.outbox.open(retries.solution(puzzle))

    def _start_lessons(self, _: Act) -> None:
        if not self._tutorial.running:
            self._tutorial.start()
            self._follow()
        self.outbox.add(Tell("Lessons are on. Each comes up when you first need it."))

    def _let_go(self) -> None:
        handlers = self.game_handlers()
        handlers["return"](RETURN)
        handlers["back"](BACK)

    def _step_through(self, act: Act) -> None:
        assert isinstance(self.source, Replay | Lines)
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
            way = f"{commands.menu_way(session)} to" if session.owner() else "Its owner can"
            self.outbox.add(Tell(f"Hints are off at this table. {way} turn them on.", kind="table"))
        elif session.update.decision is None:
            self.outbox.add(Tell("You have nothing to decide now."))
        elif act.verb == "hint":
            self.hold_the_table()
            self._let_go()
            self.outbox.add(Open("area"))
            self.outbox.open(hints.HintNote(session, self.take))
        elif act.on is not None and (choices := self.picker.leading_from(act.on)):
            self.hold_the_table()
            self.outbox.open(hints.HintNote(session, self.take, [each.move for each in choices]))
        else:
            self.outbox.add(Tell("First point at a move that you can make."))
