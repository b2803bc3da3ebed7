"""The presenter of a host's hall, for someone who sits at no table."""

import datetime
from collections.abc import Iterator
from typing import Final, NamedTuple

from core import catalog
from net.protocol import Open as OpenTable
from net.protocol import TableInfo, Tables
from net.storage.seating.setup import TableSetup
from tui.parts.acts import Act
from tui.parts.effects import Effect, Open
from tui.parts.things import Spot
from tui.session.live import LiveSession

NEW_TABLE: Final = Act("new", label="Open a new table")


class Offer(NamedTuple):
    act: Act
    players: str = ""  # at its table
    game: str = ""


class Hall(NamedTuple):
    title: str
    offers: tuple[Offer, ...]
    trouble: str


class HallPresenter:
    def __init__(self, session: LiveSession) -> None:
        self._session = session

    def hall(self) -> Hall:
        tables = self._session.client.hall
        offers = (*_offers(tables), Offer(NEW_TABLE)) if tables else ()
        return Hall("Tables at this host", offers, self._session.trouble)

    def act(self, act: Act) -> list[Effect]:
        if all(act != offer.act for offer in self.hall().offers):
            return []
        if act.on is None:
            return [Open("setup")]
        self._session.client.go_to(str(act.on.name), watch=act.verb == "watch")
        return []

    def open_table(self, setup: TableSetup) -> None:
        self._session.client.send(OpenTable.model_validate(setup.model_dump()))


def _offers(hall: Tables) -> Iterator[Offer]:
    known = [each for each in reversed(hall.tables) if each.game in catalog.GAMES and not each.over]
    for table in sorted(known, key=lambda table: table.owner is None):  # people first
        if table.id in hall.yours:
            yield _offer("sit", "Return to", table)
        elif table.id in hall.removed:
            yield _offer("watch", "Watch", table, " (you were removed)")
        else:
            if any(seat.name is None and not seat.kept_for for seat in table.seats):
                yield _offer("sit", "Sit at", table)
            yield _offer("watch", "Watch", table)


def _offer(verb: str, words: str, table: TableInfo, note: str = "") -> Offer:
    names = [seat.name or seat.kept_for or "empty" for seat in table.seats]
    if table.scores:
        names = [f"{name} {score}" for name, score in zip(names, table.scores, strict=False)]
    names = [n + (" (away)" if s.away else "") for n, s in zip(names, table.seats, strict=False)]
    facts = [table.title or catalog.game_info(table.game).title]
    facts += [f"round {table.round}"] if table.round else []
    if table.started and table.played not in (None, datetime.date.today()):
        facts.append(f"{table.played:%d %b %Y}")
    label = f"{words} {', '.join(facts)}{note}"
    return Offer(Act(verb, Spot("table", table.id), label), ", ".join(names), table.game)
