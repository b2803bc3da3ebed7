"""Who sits where at a table: the part of a save besides the game."""

from __future__ import annotations

import itertools
import secrets
import unicodedata
from typing import Final

from pydantic import BaseModel, Field

import core
from ai.rivals import cast
from core.text.english import visible
from net.input_limits import LONGEST_NAME
from net.protocol import SEAT_CHANGE, ChatLine, Printable, Result, TableId, TallyRow
from net.storage.seating.setup import SetupError, TableSetup
from net.storage.seating.stand_ins import StandInSpan, for_reader, log_lengths

STAND_IN: Final = "normal"  # the level of a bot that takes a person's seat
_CHAT_KEPT: Final = 30  # lines, besides those on changes of seat


class Reservation(BaseModel):
    """In a lobby, the person who had a seat and has yet to come back, or to join the rematch."""

    key: str
    name: str
    ready: bool = False


class FormerPlayer(BaseModel):
    """A person who had a seat of the running game, and has left it or lost it."""

    key: str
    name: str
    seat: int
    decision: int  # the seat's next, by then
    gets_result: bool


class Wait(BaseModel):
    """At a club, the time for which a game waits for a person, such as one of their turns.

    Its times are by that person's own clock, which stops for holidays and while the host is down.
    """

    number: int  # tells it from the seat's other waits
    turn: int
    since: float
    due: float | None  # none in live play
    in_sight: bool  # the person was at the table when it began
    missed: bool = False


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
    played_by_others: bool = False  # a stand-in or an earlier holder has moved for its person
    arrived: bool = True  # or else the game began without its person, who has yet to come
    is_program: bool = False  # its key is that of a bot that has joined as a client
    # The rest is for a club.
    wait: Wait | None = None
    waits: int = 0  # how many it has had
    orders: dict[str, str] = Field(default_factory=dict)  # as `Game.orders` names them
    lines_seen: int = 0  # of its log, by its person's last move or visit
    chat_seen: int = -1  # the number of the last line by then

    @property
    def gets_result(self) -> bool:
        return self.key is not None and self.arrived and not self.is_program

    @property
    def stood_in(self) -> bool:
        return self.level is not None and (self.key is not None or self.given_up)


class StoredChatLine(ChatLine):
    places: list[int] = Field(default_factory=list)  # its `place` for each reader

    def read_by(self, reader: int | None) -> ChatLine:
        fields = self.model_dump(exclude={"place", "places"})
        return ChatLine(**fields, place=for_reader(self.places, reader))


class Seating(BaseModel):
    id: TableId = Field(default_factory=lambda: secrets.token_hex(6))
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
    seniority: list[str] = Field(default_factory=list)  # in a lobby, the order to put `people` in
    tally: list[TallyRow] = Field(default_factory=list)  # of the games before this one
    deal: int | None = None  # the seed that the game was dealt with; a secret until it is over
    former_players: list[FormerPlayer] = Field(default_factory=list)
    removed: dict[str, str] = Field(default_factory=dict)  # by key, whom the owner has removed
    results: dict[str, Result] = Field(default_factory=dict)  # by key, once the game ends for them
    uncollected: list[str] = Field(default_factory=list)  # the keys that have yet to store theirs
    went_home: list[str] = Field(default_factory=list)  # the keys that left after the end
    rematches: list[TableId] = Field(default_factory=list)  # the lobbies opened to follow it

    @property
    def rematch(self) -> str | None:
        return self.rematches[-1] if self.rematches else None

    @property
    def abandoned(self) -> bool:
        """Whether people played here, and have all left for good."""
        return len(self.setup.bots) < len(self.seats) and not self.people

    def mark_seen(self, index: int, game: core.Game) -> None:
        seat = self.seats[index]
        seat.lines_seen = game.log_length(index)
        seat.chat_seen = self.chat[-1].number if self.chat else -1

    def seat_of(self, key: str) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat.key == key), None)

    def say(
        self, game: core.Game | None, name: str, text: str, seat: int | None, kind: str = ""
    ) -> None:
        """Add a line to the chat. Older lines make room, except those on changes of seat."""
        number = self.chat[-1].number + 1 if self.chat else 0
        places = log_lengths(game) if game else []
        line = StoredChatLine(
            number=number, name=name, text=text, kind=kind, seat=seat, places=places
        )
        self.chat = [
            each
            for each in (*self.chat, line)
            if each.number > number - _CHAT_KEPT or each.kind == SEAT_CHANGE
        ]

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
        # A lone person keeps nobody waiting, and over days nobody needs to be there.
        if len(self.people) + len(self.free()) <= 1 or self.setup.days:
            return []
        return [i for i, seat in enumerate(self.seats) if seat.marks_ready and not seat.ready]

    def seat_person(self, index: int, key: str, name: str, marks_ready: bool) -> None:
        """A seat that was kept for them gives them their name and their ready mark back."""
        kept_for, self.seats[index] = self.seats[index].kept_for, Seat()
        self.seats[index] = Seat(
            name=self.unique(kept_for.name if kept_for else name),
            key=key,
            marks_ready=marks_ready,
            ready=bool(kept_for and kept_for.ready),
        )
        self.people.append(key)
        rank = {key: place for place, key in enumerate(self.seniority)}
        self.people.sort(key=lambda key: rank.get(key, len(rank)))

    def vacate(self, index: int) -> None:
        """Take a seat from its person. A bot plays on, unless the caller fills it otherwise."""
        seat = self.seats[index]
        if seat.key is not None:
            self.people.remove(seat.key)
            self.former.append(seat.key)
            self.former_players.append(
                FormerPlayer(
                    key=seat.key,
                    name=str(seat.name),
                    seat=index,
                    decision=seat.decision,
                    gets_result=seat.gets_result,
                )
            )
        seat.key, seat.level, seat.given_up, seat.timeouts = None, seat.level or STAND_IN, True, 0

    def pass_seat(self, index: int, key: str, name: str) -> None:
        """Give a seat of a running game to another key.

        Under the seat's own name, that is taken to be its person on another device, who keeps their
        seniority. A name proves nothing, so the earlier key is still owed a result.
        """
        seat = self.seats[index]
        holder = seat.key if seat.name == name else None
        place = len(self.people) if holder is None else self.people.index(holder)
        left_at = [e.decision for e in self.former_players if (e.key, e.seat) == (key, index)]
        seat.played_by_others |= left_at != [seat.decision] if left_at else holder is None
        self.vacate(index)
        seat.name = None
        seat.name, seat.key, seat.level, seat.given_up = self.unique(name), key, None, False
        seat.arrived, seat.is_program = True, False
        self.people.insert(place, key)
        self.former = [other for other in self.former if other != key]
        self.former_players = [each for each in self.former_players if each.key != key]

    def seat_bot(self, index: int, level: str) -> None:
        names = [*self.setup.rival_names(), *cast.names(self.setup.game)]
        name = next((name for name in names if self.unique(name) == name), names[0])
        self.seats[index] = Seat(name=self.unique(name), level=level)

    def names(self) -> list[str]:
        """Of those who have a seat, or for whom one is kept."""
        names = (seat.kept_for.name if seat.kept_for else seat.name for seat in self.seats)
        return [name for name in names if name]

    def unique(self, name: str) -> str:
        """The name, with a number if it could be taken for that of a seat."""
        taken = set(map(as_read, self.names()))
        numbered = (f"{name[: LONGEST_NAME - 2]} {n}" for n in itertools.count(2))
        return next(n for n in itertools.chain([name], numbered) if as_read(n) not in taken)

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


def as_read(name: str) -> str:
    """Names that a reader could take for each other come out the same."""
    return " ".join(unicodedata.normalize("NFKC", visible(name)).casefold().split())
