"""Who sits where at a table, and what it was opened with: the part of a save besides the game."""

from __future__ import annotations

import datetime
import secrets
from pathlib import Path
from typing import Final

from pydantic import BaseModel, Field

import ai
import core
from ai.rivals import cast
from core import catalog
from core.catalog import OptionValue
from core.english import visible
from core.packs.challenges import Challenge
from net.input_limits import DEFAULT_PACE, LONGEST_NAME, SLOWEST_PACE
from net.protocol import ChatLine, ClockSeconds, Printable, TallyRow
from net.storage.paths import is_offline_folder
from net.storage.save_file import SaveError
from net.storage.stand_ins import StandInSpan, for_reader

STAND_IN: Final = "normal"  # the level of a bot that takes a person's seat


class SetupError(ValueError):
    """A table can't be set up as it was asked for."""


def check_level(level: str) -> None:
    try:
        ai.make_bot(level)
    except ValueError as error:
        raise SetupError(str(error)) from None


class TableSetup(BaseModel):
    game: str
    seats: int  # including the bots' seats
    bots: list[str] = Field(default_factory=list)
    options: dict[str, OptionValue] = Field(default_factory=dict)
    seed: int | None = None
    # The least time, in seconds, before a bot's next visible move.
    pace: float = Field(default=DEFAULT_PACE, ge=0, le=SLOWEST_PACE)
    pack_name: str = ""  # empty for the built-in pack
    pack: str | None = Field(default=None, exclude=True)  # the pack's JSON, which the game stores
    hints: bool | None = None  # by default, only for a person who plays against bots alone
    clock: ClockSeconds = None
    rivals: list[str] = Field(default_factory=list)  # of the cast: those who take bots' seats first
    talk: bool = True  # whether the rivals make remarks
    first_seat: int = Field(default=0, ge=0, le=15)  # of the people; the bots follow them
    challenge: Challenge | None = None
    day: datetime.date | None = None  # if it is that day's deal
    to_beat: int | None = None  # the score of whoever gave the code of this deal

    def for_another_game(self, bots: list[str]) -> TableSetup:
        """Without all that belongs to this deal."""
        unset = dict.fromkeys(("seed", "challenge", "day", "to_beat"))
        return self.model_copy(update={"bots": bots, "first_seat": 0, **unset})

    def rival_names(self) -> list[str]:
        return [cast.find(self.game, name).name for name in self.rivals]

    def option_values(self) -> dict[str, OptionValue]:
        """Every option's value. A set-up that can't be played raises `SetupError`."""
        try:
            values = catalog.game_info(self.game).option_values(self.seats, self.options, self.pack)
            self.rival_names()
        except ValueError as error:
            raise SetupError(str(error)) from None
        for level in self.bots:
            check_level(level)
        if len(self.bots) > self.seats:
            raise SetupError(f"{len(self.bots)} bots don't fit {self.seats} seats")
        return values

    def with_pack(self, name: str, source: str | None) -> TableSetup:
        return self.model_copy(update={"pack_name": name, "pack": source})


class Reservation(BaseModel):
    """In a lobby, the person who had a seat and has yet to come back, or to join the rematch."""

    key: str
    name: str


class Seat(BaseModel):
    name: str | None = None
    key: str | None = None  # the public key of the person whose seat it is
    level: str | None = None  # of the bot that plays it, perhaps only while that person is away
    ready: bool = False
    decision: int = 0  # the number of its next decision
    last_move: core.Move | None = None  # `None` if its last decision was an undo
    seconds: float = Field(default=0.0, ge=0, le=1e12)
    marks_ready: bool = False  # or else its person always counts as ready
    timeouts: int = 0  # in a row
    given_up: bool = False  # its person has left for good, and a bot plays under their name
    kept_for: Reservation | None = None
    hinted: bool = False  # it has asked for a hint in this game

    @property
    def stood_in(self) -> bool:
        return self.level is not None and (self.key is not None or self.given_up)


class StoredChatLine(ChatLine):
    places: list[int] = Field(default_factory=list)  # its `place` for each reader

    def read_by(self, reader: int | None) -> ChatLine:
        fields = self.model_dump(exclude={"place", "places"})
        return ChatLine(**fields, place=for_reader(self.places, reader))


class Seating(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(6), pattern=r"^[0-9a-f]+$")
    setup: TableSetup
    seats: list[Seat]
    people: list[str] = Field(default_factory=list)  # their keys, in order of arrival
    bot_after: float | None = None  # seconds away before a bot takes a seat over
    chat: list[StoredChatLine] = Field(default_factory=list)
    branched: bool = False  # the game began in the middle of another
    taken_back: bool = False  # a turn was taken back after it had revealed something
    offline: bool | None = None  # whether it is played at one terminal; older saves don't say
    title: Printable = ""
    paused: bool = False
    former: list[str] = Field(default_factory=list)  # the keys that have lost a seat in this game
    stand_ins: list[StandInSpan] = Field(default_factory=list)
    seniority: list[str] = Field(default_factory=list)  # in a rematch, the last game's `people`
    tally: list[TallyRow] = Field(default_factory=list)  # of the games before this one
    deal: int | None = None  # the seed that the game was dealt with; a secret until it is over

    @classmethod
    def read(cls, path: Path, text: str, game: core.Game) -> Seating:
        """The seating in a save of this game."""
        try:
            seating = cls.model_validate_json(text)
            if (seating.setup.game, len(seating.seats)) != (game.name, game.players):
                raise ValueError("the seats don't match the game")
            seating.setup.option_values()
            if (challenge := seating.setup.challenge) and any(
                challenge.problems_in(game.name, None)
            ):
                raise ValueError("the challenge doesn't match the game")
            lengths = [line.places for line in seating.chat if line.places]
            lengths += [each for span in seating.stand_ins for each in (span.starts, span.ends)]
            if any(len(each) != game.players + 1 for each in lengths):
                raise ValueError("the places in the log don't match the game")
            if seating.offline is None:
                seating.offline = is_offline_folder(path.parent)
            seating.setup.pack = game.pack if seating.setup.pack_name else None
        except ValueError:
            raise SaveError(path, "can't be opened: its seating is damaged") from None
        return seating

    def seat_of(self, key: str) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.key == key), None)

    def rivals(self) -> dict[int, cast.Rival]:
        """By seat. A bot that stands in for a person is none, whatever their name."""
        known = {rival.name: rival for rival in cast.of(self.setup.game)}
        return {
            index: known[seat.name]
            for index, seat in enumerate(self.seats)
            if seat.level and not seat.stood_in and seat.name in known
        }

    def free(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.name is None]

    def keeps_seat_for(self, key: str) -> bool:
        return any(seat.kept_for and seat.kept_for.key == key for seat in self.seats)

    def place_for(self, key: str) -> int | None:
        """The empty seat that is kept for this key, or else the first that is kept for nobody."""
        kept = {index: self.seats[index].kept_for for index in self.free()}
        own = [index for index, person in kept.items() if person and person.key == key]
        return next(iter(own + [index for index, person in kept.items() if not person]), None)

    def awaited(self) -> list[int]:
        """In a lobby, the seats whose people have yet to say that they are ready."""
        if len(self.people) + len(self.free()) <= 1:  # a lone person keeps nobody waiting
            return []
        return [i for i, seat in enumerate(self.seats) if seat.marks_ready and not seat.ready]

    def seat_person(self, index: int, key: str, name: str, marks_ready: bool) -> None:
        self.seats[index] = Seat(name=self.unique(name), key=key, marks_ready=marks_ready)
        self.people.append(key)
        rank = {key: place for place, key in enumerate(self.seniority)}
        self.people.sort(key=lambda key: rank.get(key, len(rank)))

    def vacate(self, index: int) -> None:
        """Take a seat from its person. A bot plays on, unless the caller fills it otherwise."""
        seat = self.seats[index]
        if seat.key is not None:
            self.people.remove(seat.key)
            self.former.append(seat.key)
        seat.key, seat.level, seat.given_up, seat.timeouts = None, seat.level or STAND_IN, True, 0

    def pass_seat(self, index: int, key: str, name: str) -> None:
        """Give a seat of a running game to another key. Its own person keeps their seniority."""
        seat = self.seats[index]
        same = seat.key is not None and seat.name == name
        place = self.people.index(str(seat.key)) if same else len(self.people)
        self.vacate(index)
        seat.name = None
        seat.name, seat.key, seat.level, seat.given_up = self.unique(name), key, None, False
        self.people.insert(place, key)
        self.former = [other for other in self.former if other != key]

    def seat_bot(self, index: int, level: str) -> None:
        taken = {seat.name for seat in self.seats}
        names = [*self.setup.rival_names(), *cast.names(self.setup.game)]
        name = next((name for name in names if name not in taken), names[0])
        self.seats[index] = Seat(name=self.unique(name), level=level)

    def unique(self, name: str) -> str:
        taken = {visible(seat.name or "") for seat in self.seats}
        numbered = (f"{name[: LONGEST_NAME - 2]} {n}" for n in range(2, len(self.seats) + 2))
        return next(each for each in (name, *numbered) if visible(each) not in taken)

    def lay_out(self, setup: TableSetup) -> None:
        """Set the seats out anew: the people first, then empty seats, then the bots."""
        setup.option_values()
        people = [seat for seat in self.seats if seat.key or seat.kept_for]
        if len(people) + len(setup.bots) > setup.seats:
            raise SetupError(f"{len(people)} people and {len(setup.bots)} bots need more seats")
        self.setup = setup
        self.seats = people + [Seat() for _ in range(setup.seats - len(people))]
        for index, level in enumerate(setup.bots, start=setup.seats - len(setup.bots)):
            self.seat_bot(index, level)
        self.seats = self.seats[-setup.first_seat :] + self.seats[: -setup.first_seat]
