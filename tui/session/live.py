"""A session at a host: a client for each person at this terminal, and the app's own host."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Final

from core import catalog
from core.views import LogLine
from net.child_host import NOT_STARTED, ChildHost
from net.client.client import Client, News, Status
from net.client.errors import JoinError, WhichPlayer
from net.protocol import (
    Admit,
    AskHint,
    ChatLine,
    Collect,
    DeviceCode,
    Hints,
    Join,
    Leave,
    Message,
    Page,
    Present,
    Record,
    SeatInfo,
    SeatRequest,
    Update,
    Writing,
)
from net.storage.saves.save_file import SaveError
from net.storage.saves.save_list import summary
from net.storage.seating.setup import TableSetup
from net.transport import keys
from net.transport.address import Address
from net.transport.host_config import HostConfig
from net.transport.keys import Identity
from tui.session.source import GameSource
from tui.session.unasked import Orders, Unasked

STOP_HOSTING: Final = "Leave, and stop hosting for everyone? Games are saved until you host again."
_SILENT_AFTER: Final = 4.0
# Seconds; the host must load the rules, which a busy machine does slowly.
_FIRST_ANSWER: Final = 30.0
_WRITING_EVERY: Final = 5.0  # seconds
# Fields of `Join`.
_ON_THE_LAN: Final = {"marks_ready": True, "watch_if_late": True, "keeps_seat": True}

Players = Mapping[str, str]  # by name, the answers to a `WhichPlayer`


class LiveSession(GameSource):
    def __init__(
        self, leader: Client, host: ChildHost | None = None, offline: bool = False
    ) -> None:
        super().__init__()
        self.clients = [leader]  # the others follow the first one from table to table
        self.client = leader  # the client of the person at the keyboard
        self.host, self.offline = host, offline
        self.covered = False  # the screen hides the table until that person is ready
        self._watched = False  # everyone here may be looking, since a beat has been shown
        self.clock: Callable[[], float] = time.monotonic
        self.unasked = Unasked(self._cover)
        self._wrote: tuple[int | None, float] = (None, 0.0)  # for which decision, and when
        self._hints: dict[tuple[Client, str], Hints] = {}  # the latest, by client and table
        # The latest of each kind that a club's host has sent.
        self.page: Page | None = None
        self.device_code: DeviceCode | None = None
        self.record: Record | None = None
        self._called: dict[Client, str] = {}  # the table that each was last sent to

    @classmethod
    def play_offline(cls, setup: TableSetup, names: Sequence[str]) -> LiveSession:
        return cls._with_host(HostConfig(setup=setup), names, [Identity.new() for _ in names])

    @classmethod
    def resume(cls, save: Path) -> LiveSession:
        most = max(catalog.game_info(game).players[-1] for game in catalog.GAMES)
        identities = [Identity.new() for _ in range(most)]
        return cls._with_host(
            HostConfig(resume=save, keys=[i.public for i in identities]), [], identities
        )

    @classmethod
    def host_on(
        cls,
        address: Address,
        setup: TableSetup,
        names: Sequence[str],
        web_port: int | None = None,
        players: Players | None = None,
    ) -> LiveSession:
        config = HostConfig(setup=setup, lan=address, web_port=web_port)
        return cls._with_host(config, names, [None] * len(names), players)

    @classmethod
    def host_again(
        cls,
        address: Address,
        save: Path,
        usual: Sequence[str],
        web_port: int | None,
        players: Players | None = None,
    ) -> LiveSession:
        """Host a saved game. `usual` are the user's name, and those of their last company."""
        try:
            seats = summary(save).seating.seats
            known = [*usual, *(seat.name for seat in seats if seat.name)]
            held = [n for n in known if any(s.key and keys.holds(n, s.key) for s in seats)]
        except (SaveError, ValueError) as error:
            raise JoinError(str(error)) from None
        names = [name for name in dict.fromkeys(usual) if name in held] or held[:1] or usual[:1]
        config = HostConfig(resume=save, lan=address, web_port=web_port)
        return cls._with_host(config, names, [None] * len(names), players)

    @classmethod
    def _with_host(
        cls,
        config: HostConfig,
        names: Sequence[str],
        identities: Sequence[Identity | None],
        players: Players | None = None,
    ) -> LiveSession:
        with ExitStack() as on_failure:
            host = ChildHost(config)
            on_failure.callback(host.close)
            clients: list[Client] = []
            # In a resumed game the keys find the seats, which have their names already.
            names = ["Player"] * len(host.people) or names
            for name, identity in zip(names, identities, strict=False):
                table = (
                    clients[0].update.table.id if clients and not clients[0].hall else host.table
                )
                join = Join(name=name, code=host.code, table=table, collects_results=True)
                join = join.model_copy(update=_ON_THE_LAN if config.lan else {})
                try:
                    player = (players or {}).get(name)
                    clients.append(
                        Client(host.address, join, _FIRST_ANSWER, identity, True, host.key, player)
                    )
                except WhichPlayer:
                    raise
                except JoinError as error:  # the user has never heard of this host's address
                    raise JoinError(f"{NOT_STARTED}: {error.reason or error}") from None
                on_failure.callback(clients[-1].close)
            if not clients:
                raise JoinError("nobody has a seat in that game any more: it can only be replayed")
            on_failure.pop_all()
        return cls(clients[0], host, offline=config.lan is None)._with(clients[1:])

    @classmethod
    def join(
        cls,
        address: Address,
        join: Join,
        trust: bool = False,
        also: Sequence[str] = (),
        players: Players | None = None,
    ) -> LiveSession:
        with ExitStack() as on_failure:
            clients: list[Client] = []
            for name in (join.name, *also):
                table = (
                    clients[0].update.table.id if clients and not clients[0].hall else join.table
                )
                own = {"name": name, "table": table, "collects_results": True, **_ON_THE_LAN}
                player = (players or {}).get(name)
                clients.append(
                    Client(address, join.model_copy(update=own), trust=trust, player=player)
                )
                on_failure.callback(clients[-1].close)
            on_failure.pop_all()
        return cls(clients[0])._with(clients[1:])

    @classmethod
    def join_from_browser(
        cls, address: Address, host_key: str, join: Join, identity: Identity
    ) -> LiveSession:
        """A page connects again by itself, so that doesn't show that its person is back."""
        join = join.model_copy(update=_ON_THE_LAN | {"collects_results": True, "automatic": True})
        session = cls(Client(address, join, _FIRST_ANSWER, identity, host_key=host_key))
        session.in_browser = True
        return session

    def _with(self, company: list[Client]) -> LiveSession:
        self.clients += company
        self.covered = bool(company)
        return self

    @property
    def update(self) -> Update:
        return self.client.update

    @property
    def log(self) -> list[LogLine]:
        return self.client.log

    @property
    def pack(self) -> str | None:
        return self.client.pack

    @property
    def chat(self) -> list[ChatLine]:
        return self.client.chat

    @property
    def seconds_left(self) -> int | None:
        in_passing = self.update.beat and not (self.unasked.overdue or self.needed())
        left = None if self.trouble or in_passing else self.client.seconds_left
        return None if left is None else math.ceil(left)

    @property
    def hints(self) -> Hints | None:
        """The latest that the person at the keyboard has had at this table."""
        return self._hints.get((self.client, self.update.table.id))

    def ask_for_hints(self) -> None:
        self._hints.pop((self.client, self.update.table.id), None)
        self.client.send(AskHint(early=True))

    @property
    def shared(self) -> bool:
        return len(self.clients) > 1

    @property
    def you(self) -> int | None:
        return None if self.shared else self.update.seat

    @property
    def busy(self) -> bool:
        return self.client.pending is not None

    @property
    def hosting(self) -> bool:
        """Whether other people depend on this app."""
        return self.host is not None and not self.offline

    @property
    def broken(self) -> bool:
        """Whether the app's own host has died, or has had to close the offline game."""
        lost = self.offline and self.client.hall is not None
        return self.host is not None and (self.host.ended or lost)

    @property
    def trouble(self) -> str:
        if self.client.status is Status.CLOSED:
            return self.client.why_closed
        if self.client.status is Status.KEY_CHANGED:
            return "Warning: the host's key has changed. Leave, and join again."
        if self.client.status is Status.STOPPED:
            return "The host has stopped. A game goes on when it is back."
        return (
            "The host is not answering. Still trying…"
            if self.client.silence > _SILENT_AFTER
            else ""
        )

    def poll(self) -> list[News]:
        heard = {client: client.poll() for client in self.clients}
        news = [item for items in heard.values() for item in items]
        for client, items in heard.items():
            for answer in (each for each in items if isinstance(each, Hints)):
                self._hints[client, client.update.table.id] = answer
        self._keep_answers(heard[self.clients[0]])
        leader, *company = self.clients
        if leader.hall is not None or self.client not in self.seated():
            self.client = leader
        overdue = self.unasked.overdue
        self._answer_unasked()
        if self.unasked.overdue != overdue and not news:
            news.append(self.update)
        self._watched = self.shared and not self.covered and (self._watched or self._in_a_beat())
        self.covered |= self._watched and self.client in self.needed()
        begun = self.client in self.seated() and self.update.table.started
        if self.covered and begun and self.client not in (needed := self.needed()):
            self.client = next(iter(needed), self.client)
        for client in company if leader.hall is None else ():
            table = leader.update.table.id
            if client not in self.seated() and self._called.get(client) != table:
                self._called[client] = table
                client.go_to(table, watch=leader.update.seat is None)
        return news

    def _keep_answers(self, news: list[News]) -> None:
        for item in news if self.in_club else ():
            if isinstance(item, Page):
                self.page = item
            elif isinstance(item, DeviceCode):
                self.device_code = item
            elif isinstance(item, Record):
                self.record = item

    @property
    def in_club(self) -> bool:
        """As a member."""
        return self.clients[0].is_member

    @property
    def may_go_to_the_club(self) -> bool:
        return self.in_club and self.client.hall is None and not self.trouble

    def seated(self) -> list[Client]:
        """The clients that have a seat at the first client's table."""
        there = [c for c in self.clients if c.hall is None and c.update.seat is not None]
        if self.clients[0] not in there:
            return []
        return [c for c in there if c.update.table.id == self.clients[0].update.table.id]

    def own_seats(self) -> list[int]:
        return [seat for client in self.seated() if (seat := client.update.seat) is not None]

    def needed(self) -> list[Client]:
        """The clients whose people are to decide something."""
        return [client for client in self._deciding() if not self.unasked.answers_for(client)]

    def _deciding(self) -> list[Client]:
        return [
            client
            for client in self.seated()
            if client.update.decision is not None
            and not (client.update.table.paused or _seat_of(client).bot)
        ]

    def give_orders(self, orders: Orders) -> None:
        """Call it again when they have changed."""
        self.unasked.orders = orders
        self.unasked.plan_again()
        self._answer_unasked()

    def _answer_unasked(self) -> None:
        if self.client.hall is None:
            self.unasked.follow(self.update, self._deciding(), self.shared, self.clock())

    def _in_a_beat(self) -> bool:
        return self.client.hall is None and self.update.beat is not None and not self.needed()

    def _cover(self) -> None:
        self.covered = self.shared and bool(self._deciding())

    def note_writing(self) -> None:
        """The person at the keyboard is composing their answer, which the host allows time for."""
        decision, last = self._wrote
        due = decision != self.update.decision or self.clock() - last >= _WRITING_EVERY
        if due and self.update.seconds_left is not None:
            self._wrote = self.update.decision, self.clock()
            self.client.send(Writing())

    @property
    def stood_in(self) -> bool:
        """Whether a bot plays for the person at the keyboard."""
        playing = self.client in self.seated() and not self.update.table.over
        return playing and _seat_of(self.client).bot is not None

    @property
    def any_key_takes_over(self) -> bool:
        """Over days one must be able to look in, and to go, while the bot plays on."""
        return self.stood_in and not self.update.table.days

    def note_key(self) -> None:
        """Tell the host that somebody is at the keyboard, if it has reason to doubt that."""
        for client in self.seated():
            seat = _seat_of(client)
            doubted = seat.bot or seat.idle or seat.back_soon or seat.timeouts
            if doubted and not (
                client.update.table.over or (seat.bot and client.update.table.days)
            ):
                client.send(Present())
        if self.in_browser:  # a result has reached its person once they are at its scores
            shown = None if self.client.hall else self.update.table.id
            for result in self.client.uncollected:
                if result.gave_up or result.table == shown:
                    self.client.send(Collect(table=result.table))

    def owner(self) -> Client | None:
        """Whoever at this terminal owns the table."""
        return next((c for c in self.seated() if c.update.seat == c.update.table.owner), None)

    def as_owner(self, message: Message) -> None:
        (self.owner() or self.client).send(message)

    def seat_requests(self) -> list[SeatRequest]:
        """Those that the person at the keyboard is to answer."""
        table, owning = self.update.table, self.owner() is not None

        def mine_to_answer(request: SeatRequest) -> bool:
            judge = table.answers_for(request.seat)
            return judge == self.update.seat if judge == request.seat else owning

        return list(filter(mine_to_answer, table.requests))

    def answer(self, request: SeatRequest, allow: bool) -> None:
        answer = Admit(request=request.number, allow=allow)
        self.client.send(answer) if request.seat == self.update.seat else self.as_owner(answer)

    def to_hall(self) -> None:
        for client in self.clients:
            client.send(Leave(to_hall=True))
        self._called.clear()

    def name_of(self, client: Client) -> str:
        return _seat_of(client).name or ""

    def next_at_the_keyboard(self) -> Client | None:
        """Whom the keyboard should be passed to, if anyone."""
        needed = self.needed()
        return needed[0] if needed and self.client not in needed else None

    def pass_the_keyboard(self) -> None:
        if following := self.next_at_the_keyboard():
            self.client, self.covered = following, True

    def before_leaving(self) -> str | None:
        if self.hosting:
            return STOP_HOSTING
        if not self.seated() or self.client.status is Status.CLOSED:
            return None
        table = self.update.table
        if not table.started or table.over or table.days or table.contest:
            return None
        if self.offline:
            return "Leave this game? It is saved: Continue takes it up again."
        if self.in_club:
            return "Leave the table? The others wait for you, unless the game goes on over days."
        return "Leave the table? Your seat waits for you: just join again."

    def give_up(self) -> str | None:
        """Everyone at this terminal leaves for good. Returns why not, if that failed."""
        return next(filter(None, [client.give_up() for client in self.clients]), None)

    def close(self) -> None:
        for client in self.clients:
            client.close()
        if self.host is not None:
            self.host.close()


def _seat_of(client: Client) -> SeatInfo:
    return client.update.table.seats[client.update.seat or 0]
