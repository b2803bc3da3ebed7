"""The description of a table. Each game adds what lies on it."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tui.parts.acts import BACK, RETURN, SAY, Act, Prompt, choosing
from tui.parts.forms import Form
from tui.parts.log import Entry, Log
from tui.parts.text import Paragraph, Text
from tui.parts.things import Section, Spot


class Advice(NamedTuple):
    """One of the moves in a hint."""

    act: Act  # that turns to it
    move: Text
    why: Text
    plan: Text
    chosen: bool


@dataclass(frozen=True)
class Note:
    """A lesson, a hint, a recap or a question. Any act but its own closes it."""

    kind: Literal["reading", "lesson", "question", "hint", "recap"]
    title: str
    paragraphs: tuple[Paragraph, ...]
    acts: tuple[Act, ...]
    advice: tuple[Advice, ...] = ()
    terse: bool = False  # its amounts are best shown by their symbols
    deed: Text = ()  # of a question about a move: its name, for the button that makes it
    number: int = 0  # each note that opens gets a new one


class Notice(NamedTuple):
    """It stays on show for as long as it holds."""

    text: Text
    bad: bool = False
    acts: tuple[Act, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Detail:
    """What a thing is, and what choosing it does or why it can't be chosen."""

    paragraphs: tuple[Paragraph, ...]
    flavour: str
    question: tuple[Paragraph, ...] = ()  # what the decision is about, which nothing may cover


class Subject(NamedTuple):
    """What the help page "Here" is about."""

    about: tuple[Paragraph, ...]
    heading: str  # the heading of the part of the rules that covers it


@dataclass(frozen=True, kw_only=True)
class Report:
    """Scores that are shown over the table. Each game adds what they came from."""

    title: str
    final: bool
    prompt: Prompt
    result: Text  # this and the rest are empty unless it is final
    remarks: tuple[Paragraph, ...]  # what the result means for the player
    honours: tuple[Section, ...]


class Award(NamedTuple):
    title: str
    seat: int
    text: Text


@dataclass(frozen=True, kw_only=True)
class Table:
    stamp: int  # rises whenever an act could change its meaning
    updates: int  # rises with any news
    seat: int | None
    names: tuple[str, ...]
    day: datetime.date | None  # if it is that day's deal
    to_beat: int | None  # the score of the friend who gave this deal
    trouble: str  # what is wrong with the connection, if anything
    prompt: Prompt
    looking_prompt: Prompt  # in its place, while the player looks around
    note: Note | None
    form: Form | None
    news: tuple[Notice, ...]  # what has happened to the seat since its player last moved
    notices: tuple[Notice, ...]
    log: Log
    fresh: bool  # the seat's turn has only just begun
    chat: tuple[Entry, ...] | None  # none if there is nobody to talk to
    all_said: tuple[Entry, ...]  # with the bots' remarks
    may_say: bool

    targets: tuple[Spot, ...]  # what can be picked next
    choosable: frozenset[Spot]  # with what can be picked in place of the held thing
    stops: tuple[Spot, ...]  # the targets, and what is worth a word on why it is none
    held: Spot | None
    first: Spot | None  # the sensible choice
    advised: tuple[Spot, ...] | None  # what a hint would pick
    marked: tuple[Spot, ...]  # what the turn that is being recapped has changed
    on_preview: Act | None  # to pass when a first tap shows what a target does
    resuming: bool  # the player will go on in a moment, so their keys should wait for that
    keys: Mapping[Spot, str]  # the key that chooses each thing that has one
    spellings: Mapping[str, Spot]  # the names that can be typed

    pages: tuple[Act, ...]
    game_commands: tuple[Act, ...]
    commands: tuple[Act, ...]  # those of every game
    shortcuts: Mapping[str, Act]  # by key; they come before a cursor's keys
    other_acts: tuple[Act, ...]  # those that belong to things, such as a look at a board

    def act_on(self, spot: Spot) -> Act | None:
        return choosing(spot) if spot in self.choosable else None

    def offers(self, act: Act) -> bool:
        if act.verb == "choose":
            return act.on in self.choosable
        offered = [BACK, RETURN, *([SAY] if self.may_say else []), *self.shortcuts.values()]
        offered += [*self.prompt.acts, *self.looking_prompt.acts, *self.pages, *self.other_acts]
        offered += [*self.game_commands, *self.commands]
        offered += [act for notice in self.notices for act in notice.acts]
        if self.note is not None:
            offered += [*self.note.acts, *(each.act for each in self.note.advice)]
        if self.form is not None and self.form.offers(act):
            return True
        # A command, such as judging a move, may be about whatever is pointed at.
        return act in offered or Act(act.verb) in (*self.game_commands, *self.commands)
