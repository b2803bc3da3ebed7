"""The pages of the deal of the day, the challenges and the tournaments, with their leaderboards."""

from collections.abc import Iterator
from typing import Final

from core import catalog
from core.text.english import number
from net.protocol.club_pages import Board, Deal, Deals, Tournament, TournamentRow, Tournaments
from tui.parts.acts import Act
from tui.parts.club import Block, Grid, Offer, Row
from tui.parts.things import Spot
from tui.present.club import record, wording
from tui.present.club.places import Place

_SIZES: Final = ((1, 3), (3, 7), (5, 14))  # of a tournament: its deals, and its days
_STATES: Final = {
    "new": "",
    "begun": "; your try is running",
    "played": "; you have had your try",
}
_ABOUT_TOURNAMENTS: Final = (
    "Everyone plays the same deals against the same bots. On each you get a point for finishing "
    "it, and one for everyone who did worse against the bots."
)


def menu() -> Iterator[Block]:
    acts = [
        Place("deals", game).act(f"{wording.title_of(game)}: deal of the day and challenges")
        for game in catalog.GAMES
    ]
    yield Block(offers=tuple(map(Offer, (*acts, Place("tournaments").act("Tournaments")))))


def _deals(game: str, deals: list[Deal]) -> tuple[Offer, ...]:
    return tuple(
        Offer(
            Place("board", game, deal.id).act(deal.title),
            f"{deal.players or 'Nobody'} on the leaderboard{_STATES[deal.state]}",
        )
        for deal in deals
    )


def deals(place: Place, contents: Deals) -> Iterator[Block]:
    days = [deal for deal in contents.deals if deal.id.startswith("day/")]
    yield Block("The deal of the day", offers=_deals(place.game, days))
    yield Block("Challenges", offers=_deals(place.game, contents.deals[len(days) :]))


def board(contents: Board, name: str, played_elsewhere: bool) -> Iterator[Block]:
    deal, lines = contents.deal, [contents.deal.about]
    labels = {"new": "Play it", "begun": "Go on with it", "played": "Play it again, for practice"}
    if deal.state == "new" and played_elsewhere:
        lines.append("You have played it on this machine already, so a try here won't count.")
    elif deal.state == "new":
        lines.append("Only your first try counts, and it has no hints. Giving it up uses it up.")
    play = Offer(
        Act("play", Spot("deal", deal.id), labels[deal.state]), urgent=deal.state != "played"
    )
    offered = deal.is_open or deal.state == "begun"
    yield Block(deal.title, tuple(lines), offers=(play,) if offered else ())
    if not contents.rows:
        yield Block("Leaderboard", ("Nobody has finished it yet.",))
        return
    columns = {"Lead": any(row.lead is not None for row in contents.rows)}
    columns["Medal"] = any(row.medal for row in contents.rows)
    rows = []
    for row in contents.rows:
        more = {"Lead": f"{row.lead or 0:+}", "Medal": row.medal}
        cells = (str(row.place), row.name, str(row.score), *(more[c] for c in more if columns[c]))
        act = record.replay(row.table, row.name) if contents.may_replay else None
        rows.append(Row(cells, act, row.name == name))
    grid = Grid(("#", "Member", "Score", *(c for c in columns if columns[c])), tuple(rows))
    hidden = "Their moves are hidden until you have played it."
    about = "Choose a name to replay their game." if contents.may_replay else hidden
    yield Block("Leaderboard", (about,), grid=grid)


def _about(row: TournamentRow) -> str:
    state = f"{wording.time_left(row.hours_left)} left" if row.hours_left else "over"
    return f"{number(row.deals, ('deal', 'deals'))}, opened by {row.opener}, {state}"


def _title(row: TournamentRow) -> str:
    return f"Tournament {row.number}: {wording.title_of(row.game)}"


def tournaments(contents: Tournaments) -> Iterator[Block]:
    offers = [
        Offer(
            Place("tournament", row.game, str(row.number)).act(_title(row)), _about(row), row.game
        )
        for row in contents.rows
        if row.game in catalog.GAMES
    ]
    new = Offer(Place("new-tournament").act("Open a tournament"))
    yield Block(lines=(_ABOUT_TOURNAMENTS,), offers=(*offers, new))


def new_tournament() -> Iterator[Block]:
    for game in catalog.GAMES:
        acts = (
            Act(
                "tournament",
                Spot(game, f"{count}/{days}"),
                f"{number(count, ('deal', 'deals'))} in {wording.days(days)}",
            )
            for count, days in _SIZES
        )
        yield Block(wording.title_of(game), offers=tuple(map(Offer, acts)))


def tournament(contents: Tournament, name: str) -> Iterator[Block]:
    about = contents.about
    yield Block(_title(about), (f"{_about(about)}.",), offers=_deals(about.game, contents.deals))
    title = "Standings" if about.hours_left else "Final standings"
    if contents.rows:
        yield Block(title, grid=record.points_grid(contents.rows, name, "Deals", "Best"))
