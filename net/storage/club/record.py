"""Enters a finished game in the club's record: its results, the ladder and the season."""

import datetime
from typing import Final, NamedTuple

import core
from ai.levels import ladder
from ai.rating import Rater, outcome_against, standings
from net.storage.club import members
from net.storage.club.database import Database
from net.storage.seating.seats import Seating

_GAVE_UP: Final = -1e9  # the standing of whoever left first. All who left are behind the rest


class Entry(NamedTuple):
    """A row of `results`."""

    seat: int
    member: str | None
    name: str
    bot: str | None  # the level, unless the seat was ever a person's
    score: int
    standing: float
    won: bool
    gave_up: bool


def season_of(day: datetime.date) -> str:
    """Seasons are the quarters of the year, and their names sort by time."""
    return f"{day.year} Q{(day.month + 2) // 3}"


def entries(seating: Seating, game: core.Game) -> list[Entry]:
    """A stand-in's play counts as its person's, so that nobody escapes a loss by staying away."""
    scores, winners = game.scores(), game.winners()
    left = {former.seat: former.key for former in seating.former_players}
    found = []
    for index, (seat, standing) in enumerate(
        zip(seating.seats, standings(scores, winners), strict=True)
    ):
        key, gave_up = seat.key or left.get(index), seat.given_up
        found.append(
            Entry(
                seat=index,
                member=key if members.is_member_key(key) else None,
                name=str(seat.name),
                bot=None if key else seat.level,
                score=scores[index],
                standing=_GAVE_UP + list(left).index(index) if gave_up else standing,
                won=index in winners and not gave_up,
                gave_up=gave_up,
            )
        )
    return found


def enter(db: Database, seating: Seating, game: core.Game) -> None:
    """A game is rated if two members played it, and hints were not turned on."""
    rows, setup = entries(seating, game), seating.setup
    rated = sum(row.member is not None for row in rows) > 1 and not setup.hints
    number = db.value(
        "INSERT INTO finished VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING number",
        *(seating.id, game.name, seating.title, setup.contest),
        *(db.calendar().isoformat(timespec="seconds"), rated),
    )
    for row in rows:
        db.run("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", number, *row)
    if rated:
        _rate(db, game.name, rows)
        _add_to_the_season(db, [row for row in rows if row.member])


def _rater(db: Database, game: str, member: str) -> Rater:
    rater = Rater(game)
    query = "SELECT rating, strength FROM ladder WHERE game = ? AND member = ?"
    if stored := db.row(query, game, member):
        rater.go_on_from(*stored)
    return rater


def _rate(db: Database, game: str, rows: list[Entry]) -> None:
    """Each member is rated against the others as they stood before, and against the rated bots."""
    raters = {row: _rater(db, game, row.member) for row in rows if row.member}
    ratings = {row: ladder(game)[row.bot] for row in rows if row.bot in ladder(game)}
    ratings |= {row: rater.rating.value for row, rater in raters.items()}
    for own, rater in raters.items():
        rivals = [(rating, row.standing) for row, rating in ratings.items() if row != own]
        rater.add(outcome_against(own.standing, rivals))
        lead = own.score - max(row.score for row in rows if row != own)
        db.run(
            """INSERT INTO ladder VALUES (?1, ?2, ?3, ?4, 1, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
               SET rating = ?3, provisional = ?4, games = games + 1, wins = wins + ?5,
                   best_score = max(best_score, ?6), best_lead = max(best_lead, ?7),
                   strength = ?8""",
            *(game, own.member, rater.rating.value, rater.rating.provisional, own.won),
            *(0 if own.gave_up else own.score, lead if own.won else 0, rater.packed()),
        )


def points_among(own: float, standings_of_all: list[float]) -> float:
    """One for each of the others who is behind, and a half for each who is level."""
    return sum(own > other for other in standings_of_all) + (standings_of_all.count(own) - 1) / 2


def _add_to_the_season(db: Database, rows: list[Entry]) -> None:
    for row in rows:
        points = points_among(row.standing, [each.standing for each in rows])
        db.run(
            "INSERT INTO seasons VALUES (?1, ?2, ?3, 1, ?4) ON CONFLICT DO UPDATE"
            " SET points = points + ?3, games = games + 1, wins = wins + ?4",
            *(season_of(db.today()), row.member, points, row.won),
        )
