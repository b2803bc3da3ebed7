"""The club's first page, with a member's games, and the other lists of tables."""

from collections.abc import Iterator
from typing import Final

from core import catalog
from core.text.english import listed, number
from net.protocol.club import ClubGame, ClubHall, Role
from net.protocol.club_pages import Running
from tui.parts.acts import Act
from tui.parts.club import Block, Offer
from tui.parts.things import Spot
from tui.present.club import wording
from tui.present.club.places import Place
from tui.present.lobby.presenter import options_in_words

NEW_TABLE: Final = Act("new", label="Open a table", key="n")
_FEW: Final = 3
_HEADINGS: Final[dict[Role, str]] = {
    "turn": "Your turn",
    "stood-in": "A bot plays for you",
    "invited": "Invitations",
    "ended": "Just ended",
}
_MENU: Final = (
    NEW_TABLE,
    Place("contests").act("Deals, challenges and tournaments", "d"),
    Place("record").act("Ladders and the record", "r"),
    Place("running").act("Watch a game", "w"),
    Place("account").act("Your devices, notices and holiday", "y"),
)


def _players(table: ClubGame) -> str:
    names = [name or "open seat" for name in table.names]
    scored = (f"{name} {score}" for name, score in zip(names, table.scores, strict=False))
    return ", ".join(scored if table.scores else names)


def _label(table: ClubGame, reader: str) -> str:
    facts = [", ".join(filter(None, (wording.title_of(table.game), table.title)))]
    if table.role == "invited" or (table.role is None and not table.scores):
        return f"{facts[0]} with {table.opener}, {wording.pace(table.days)}"
    if table.role != "ended":
        facts.append(f"round {max(1, table.round)}" if table.scores else "not started")
    others, state = [name for name in table.waits_for if name != reader], ""
    if table.hours_left is not None:
        state = f": {wording.time_left(table.hours_left)} left"
    elif others and table.role != "turn":
        state = f": waits for {listed(others)}"
    return ", ".join(facts) + state


def _offer(table: ClubGame, reader: str, verb: str = "sit") -> Offer:
    """Taking a seat may start a game, so a page about the table comes first."""
    label, is_new = _label(table, reader), verb == "sit" and table.role in (None, "invited")
    act = Act(verb, Spot("table", table.id), label)
    act = Place("table", subject=table.id).act(label) if is_new else act
    return Offer(act, _players(table), table.game, urgent=table.role == "turn")


def _known(tables: list[ClubGame]) -> list[ClubGame]:
    return [table for table in tables if table.game in catalog.GAMES]


def home(hall: ClubHall) -> Iterator[Block]:
    def offers(tables: list[ClubGame], role: Role | None) -> tuple[Offer, ...]:
        return tuple(_offer(each, hall.name) for each in _known(tables) if each.role == role)

    for role, heading in _HEADINGS.items():
        if found := offers(hall.games, role):
            yield Block(heading, offers=found)
    if not any(table.role in _HEADINGS for table in hall.games):
        yield Block(lines=("Nothing waits for you." if hall.games else "You have no game yet.",))
    if found := offers(hall.open_tables[:_FEW], None):
        yield Block("Open tables", offers=found)
    # A long list of games must not hide the menu.
    waiting = Block("Waiting for the others", offers=offers(hall.games, "waiting"))
    yield from [waiting] if 0 < len(waiting.offers) <= _FEW else []
    yield Block("The club", tuple(_reminders(hall)), offers=tuple(_menu(hall)))
    yield from [waiting] if len(waiting.offers) > _FEW else []
    if found := offers(hall.open_tables[_FEW:], None):
        yield Block("More open tables", offers=found)


def _menu(hall: ClubHall) -> Iterator[Offer]:
    yield from map(Offer, _MENU)
    if hall.tournaments:
        count = number(hall.tournaments, ("tournament is", "tournaments are"))
        yield Offer(Place("tournaments").act(f"{count} running", "t"))


def _reminders(hall: ClubHall) -> Iterator[str]:
    if hall.holiday_hours is not None:
        yield f"You are on holiday for {wording.time_left(hall.holiday_hours)} more."
        yield "Your deadlines stand still until then."
    if hall.lacks_handle:
        yield "You get no notice of your turns yet. Turn notices on below."


def table(hall: ClubHall, id: str) -> Iterator[Block]:
    """An invitation, or a table with an open seat."""
    invited = [each for each in hall.games if each.role == "invited"]
    found = next((each for each in _known(invited + hall.open_tables) if each.id == id), None)
    if found is None:
        yield Block(lines=("That table no longer has a seat for you.",))
        yield from home(hall)
        return
    spot = Spot("table", id)
    offers = [Offer(Act("sit", spot, "Take the seat"), urgent=True)]
    offers += [Offer(Act("decline", spot, "Decline"))] if found.role else []
    options = list(options_in_words(found.game, len(found.names), found.options))
    lines = (f"Seats: {_players(found)}.", *([f"{', '.join(options)}."] if options else []))
    yield Block(_label(found, hall.name), lines, offers=tuple(offers))


def running(contents: Running) -> Iterator[Block]:
    offers = tuple(_offer(each, "", "watch") for each in _known(contents.games))
    yield Block(lines=() if offers else ("No game is running.",), offers=offers)
