"""Reads a club's record: ladders, head-to-head results, seasons and past games."""

import datetime
from typing import Final, Literal

from net.protocol.club_pages import (
    Feat,
    HeadToHead,
    Ladder,
    LadderRow,
    Past,
    PastGame,
    PointsRow,
    Rivals,
    Season,
)
from net.storage.club import contests
from net.storage.club.database import PAGE, Database, page_of
from net.storage.club.record import season_of

_FEATS: Final[dict[Literal["score", "lead", "wins"], str]] = {
    "score": "best_score",
    "lead": "best_lead",
    "wins": "wins",
}
# The most points lead a season. Of two with as many, whoever needed fewer games is ahead.
_SEASONS: Final = """
    SELECT season, name, points, games, wins,
        rank() OVER (PARTITION BY season ORDER BY points DESC, games) AS place
    FROM seasons JOIN members ON key = member"""


def ladder(db: Database, game: str, page: int) -> tuple[Ladder, bool]:
    of_members = "FROM ladder JOIN members ON key = member WHERE game = ? AND NOT removed"
    rows = db.rows(
        "SELECT rank() OVER (ORDER BY rating DESC), name, rating, provisional, games, wins"
        f" {of_members} ORDER BY rating DESC, name LIMIT ? OFFSET ?",
        *(game, PAGE + 1, page * PAGE),
    )
    rows, more = page_of(rows)
    records = [
        Feat(kind=kind, name=name, value=value)
        for kind, column in _FEATS.items()
        for name, value in db.rows(
            f"SELECT name, {column} {of_members} AND {column} > 0 ORDER BY 2 DESC, 1 LIMIT 1", game
        )
    ]
    listed = [LadderRow(**dict(zip(LadderRow.model_fields, row, strict=True))) for row in rows]
    return Ladder(rows=listed, records=records), more


def rivals(db: Database, game: str, member: str, page: int) -> tuple[Rivals, bool]:
    rows = db.rows(
        """SELECT members.name, sum(own.standing > other.standing),
               sum(own.standing = other.standing), sum(own.standing < other.standing)
           FROM results own CROSS JOIN finished USING (number)
               JOIN results other USING (number) JOIN members ON key = other.member
           WHERE own.member = ?1 AND other.member != ?1 AND game = ?2 AND rated
           GROUP BY key ORDER BY count(*) DESC, members.name LIMIT ?3 OFFSET ?4""",
        *(member, game, PAGE + 1, page * PAGE),
    )
    rows, more = page_of(rows)
    listed = [HeadToHead(**dict(zip(HeadToHead.model_fields, row, strict=True))) for row in rows]
    return Rivals(rows=listed), more


def past(
    db: Database, reader: str, game: str, member: str | None, page: int, now: float
) -> tuple[Past, bool]:
    """Of one game or of any, and of one member or of all. The latest come first."""
    own = "AND number IN (SELECT number FROM results WHERE member = ?4)" if member else ""
    rows = db.rows(
        "SELECT number, table_id, game, title, contest, ended FROM finished"
        f" WHERE ?1 IN ('', game) {own} ORDER BY number DESC LIMIT ?2 OFFSET ?3",
        *(game, PAGE + 1, page * PAGE, *([member] if member else [])),
    )
    rows, more = page_of(rows)
    games = []
    for number, table, name_of_game, title, contest, ended in rows:
        seats = db.rows(
            "SELECT coalesce(members.name, results.name), score, won FROM results"
            " LEFT JOIN members ON key = member WHERE number = ? ORDER BY seat",
            number,
        )
        games.append(
            PastGame(
                table=table,
                game=name_of_game,
                title=title,
                ended=datetime.datetime.fromisoformat(ended).astimezone().date(),
                names=[name for name, _, _ in seats],
                scores=[score for _, score, _ in seats],
                winners=[seat for seat, (_, _, won) in enumerate(seats) if won],
                may_replay=contests.may_see(db, reader, contest, now),
            )
        )
    return Past(games=games), more


def season(db: Database, name: str, page: int) -> tuple[Season, bool]:
    """Without a name, the one that is running."""
    running = season_of(db.today())
    rows = db.rows(
        f"SELECT place, name, points, games, wins FROM ({_SEASONS} WHERE season = ?)"
        " ORDER BY place, name LIMIT ? OFFSET ?",
        *(name or running, PAGE + 1, page * PAGE),
    )
    rows, more = page_of(rows)
    champions: dict[str, list[str]] = {}
    for earlier, champion in db.rows(
        f"SELECT season, name FROM ({_SEASONS} WHERE season < ?) WHERE place = 1"
        " ORDER BY season DESC, name",
        running,
    ):
        champions.setdefault(earlier, []).append(champion)
    listed = [PointsRow(**dict(zip(PointsRow.model_fields, row, strict=True))) for row in rows]
    name = name or running
    return Season(name=name, is_over=name < running, rows=listed, champions=champions), more
