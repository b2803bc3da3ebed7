"""Reads the leaderboards of the deals, and the standings of the tournaments."""

import datetime
import json
from collections import defaultdict
from typing import Final

from net.protocol import Problem, Refusal
from net.protocol.club_pages import (
    Board,
    BoardRow,
    Deal,
    Deals,
    PointsRow,
    Tournament,
    TournamentRow,
    Tournaments,
)
from net.storage.club import clocks, contests
from net.storage.club.database import PAGE, Database, Row, page_of
from net.storage.club.record import points_among

_DAYS_LISTED: Final = 7
_COUNTING: Final = (
    "FROM tries JOIN members ON key = member"
    " WHERE contest = ? AND merit IS NOT NULL AND NOT removed"
)
_TOURNAMENTS: Final = (
    "SELECT number, game, name, seeds, ends FROM tournaments JOIN members ON key = opener"
)


def _deal(db: Database, reader: str, id: str, now: float) -> Deal:
    contest, own = contests.find(db, id, now), contests.first_try(db, reader, id)
    return Deal(
        id=id,
        title=contest.title,
        about=contest.about,
        is_open=contest.is_open,
        state="new" if own is None else "begun" if own.is_running else "played",
        players=db.value(f"SELECT count(*) {_COUNTING}", id),
        public_seed=contest.public_seed,
    )


def deals(db: Database, reader: str, game: str, now: float) -> Deals:
    """Today's, those of the last days that were played, and the challenges."""
    days = [db.today() - datetime.timedelta(days) for days in range(_DAYS_LISTED)]
    today, *earlier = (_deal(db, reader, contests.day_id(game, day), now) for day in days)
    earlier = [deal for deal in earlier if deal.players or deal.state == "begun"]
    challenges = [_deal(db, reader, id, now) for id in contests.challenge_ids(game)]
    return Deals(deals=[today, *earlier, *challenges])


def board(db: Database, reader: str, id: str, page: int, now: float) -> tuple[Board, bool]:
    rows = db.rows(
        f"SELECT rank() OVER (ORDER BY merit DESC), name, score, lead, medal, table_id {_COUNTING}"
        " ORDER BY merit DESC, name LIMIT ? OFFSET ?",
        *(id, PAGE + 1, page * PAGE),
    )
    rows, more = page_of(rows)
    listed = [BoardRow(**dict(zip(BoardRow.model_fields, row, strict=True))) for row in rows]
    deal, may_replay = _deal(db, reader, id, now), contests.may_see(db, reader, id, now)
    return Board(deal=deal, rows=listed, may_replay=may_replay), more


def _tournament_row(row: Row, now: float) -> TournamentRow:
    number, game, opener, seeds, ends = row
    hours = max(1, clocks.hours(ends - now)) if now < ends else 0
    deals = len(json.loads(seeds))
    return TournamentRow(number=number, game=game, opener=opener, deals=deals, hours_left=hours)


def tournaments(db: Database, page: int, now: float) -> tuple[Tournaments, bool]:
    query = f"{_TOURNAMENTS} ORDER BY ends > ? DESC, number DESC LIMIT ? OFFSET ?"
    rows, more = page_of(db.rows(query, now, PAGE + 1, page * PAGE))
    return Tournaments(rows=[_tournament_row(row, now) for row in rows]), more


def tournament(
    db: Database, reader: str, number: str, page: int, now: float
) -> tuple[Tournament, bool]:
    """A deal gives a point for finishing it, and one for everyone who did worse with it."""
    row = db.row(f"{_TOURNAMENTS} WHERE number = ?", number)
    if row is None:
        raise Refusal(Problem.NOT_ALLOWED, "there is no such tournament")
    about = _tournament_row(row, now)
    ids = [contests.tournament_id(about.number, deal + 1) for deal in range(about.deals)]
    earned: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for id in ids:
        merits: dict[str, float] = dict(db.rows(f"SELECT name, merit {_COUNTING}", id))
        all_merits = list(merits.values())
        for name, merit in merits.items():
            earned[name].append((1 + points_among(merit, all_merits), merit == max(all_merits)))
    totals = {name: sum(points for points, _ in each) for name, each in earned.items()}
    names = sorted(totals, key=lambda name: (-totals[name], name))
    rows = [
        PointsRow(
            place=1 + sum(other > totals[name] for other in totals.values()),
            name=name,
            points=totals[name],
            games=len(earned[name]),
            wins=sum(best for _, best in earned[name]),
        )
        for name in names[page * PAGE : (page + 1) * PAGE]
    ]
    deals = [_deal(db, reader, id, now) for id in ids]
    return Tournament(about=about, deals=deals, rows=rows), len(names) > (page + 1) * PAGE
