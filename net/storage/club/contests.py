"""The deals that members play for a leaderboard: the day's, the challenges and the tournaments'.

A contest's id is `day/GAME/DATE`, `challenge/GAME/NAME` or `tournament/NUMBER/DEAL`.
"""

import datetime
import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Final, NamedTuple

import core
from core import catalog
from core.packs.challenges import MEDALS
from core.packs.reader import Twisted
from net.protocol import Problem, Refusal
from net.storage import results
from net.storage.club.database import DAY, Database
from net.storage.content import challenges, deals
from net.storage.seating.seats import Seating
from net.storage.seating.setup import TableSetup

MOST_TOURNAMENTS: Final = 3  # that one member has opened, and that are running
_PER_MEDAL: Final = 1e6  # in a try's merit, so that a better medal beats any score


class Contest(NamedTuple):
    id: str
    game: str
    title: str
    about: str
    is_open: bool  # tries can be begun
    public_seed: int | None
    setup: Callable[[], TableSetup]  # a challenge's cards take a while to read


def day_id(game: str, day: datetime.date) -> str:
    return f"day/{game}/{day.isoformat()}"


def tournament_id(number: int, deal: int) -> str:
    return f"tournament/{number}/{deal}"


@cache
def _challenges() -> dict[str, Twisted]:
    return {f"challenge/{each.game}/{each.challenge.name}": each for each in challenges.on_offer()}


def challenge_ids(game: str) -> list[str]:
    return [id for id, each in _challenges().items() if each.game == game]


def find(db: Database, id: str, now: float) -> Contest:
    """Raises `Refusal`."""
    kind, first, second = (*id.split("/", 2), "", "")[:3]
    if twisted := _challenges().get(id):
        challenge, setup = twisted.challenge, partial(challenges.setup_for, twisted)
        return Contest(
            id, twisted.game, challenge.name, challenge.story, True, challenge.seed, setup
        )
    with suppress(ValueError, OverflowError):
        if kind == "day" and first in catalog.GAMES:
            day = datetime.date.fromisoformat(second)
            if day <= db.today() and id == day_id(first, day):
                return _of_the_day(db, first, day)
        elif kind == "tournament" and id == tournament_id(int(first), int(second)):
            return _of_a_tournament(db, int(first), int(second), now)
    raise Refusal(Problem.NOT_ALLOWED, "there is no such deal")


def _against(setup: TableSetup) -> str:
    return f"Against {len(setup.bots)} {setup.bots[0]} bots." if setup.bots else "Solo."


def _of_the_day(db: Database, game: str, day: datetime.date) -> Contest:
    setup, title = deals.of_the_day(game, day), f"The deal of {day.day} {day:%b %Y}"
    is_open = day == db.today()
    return Contest(
        day_id(game, day), game, title, _against(setup), is_open, setup.seed, lambda: setup
    )


def _of_a_tournament(db: Database, number: int, deal: int, now: float) -> Contest:
    row = db.row("SELECT game, seeds, ends FROM tournaments WHERE number = ?", min(number, 1 << 62))
    if row is None or not 1 <= deal <= len(seeds := json.loads(row[1])):
        raise ValueError(deal)
    game, seats = row[0], catalog.game_info(row[0]).default_players
    setup = TableSetup(game=game, seats=seats, bots=["normal"] * (seats - 1), seed=seeds[deal - 1])
    id, title = tournament_id(number, deal), f"Tournament {number}, deal {deal}"
    return Contest(id, game, title, _against(setup), now < row[2], None, lambda: setup)


def tournaments_running(db: Database, now: float) -> int:
    return int(db.value("SELECT count(*) FROM tournaments WHERE ends > ?", now))


def open_tournament(
    db: Database, opener: str, game: str, count: int, days: int, now: float
) -> None:
    running = db.value(
        "SELECT count(*) FROM tournaments WHERE opener = ? AND ends > ?", opener, now
    )
    if running >= MOST_TOURNAMENTS:
        raise Refusal(Problem.FULL, f"you have {MOST_TOURNAMENTS} tournaments running")
    seeds = json.dumps([secrets.randbits(64) for _ in range(count)])
    db.run(
        "INSERT INTO tournaments VALUES (NULL, ?, ?, ?, ?)", game, opener, seeds, now + days * DAY
    )


class Try(NamedTuple):
    table: str
    is_running: bool


def first_try(db: Database, member: str, contest: str) -> Try | None:
    row = db.row(
        "SELECT table_id, stage = 'playing' FROM tries LEFT JOIN tables ON id = table_id"
        " WHERE tries.contest = ? AND member = ?",
        *(contest, member),
    )
    return Try(row[0], bool(row[1])) if row else None


def may_see(db: Database, member: str, contest: str, now: float) -> bool:
    """Whether someone may see the moves of a game. They may, once they can't gain by it."""
    if not contest:
        return True
    if (own := first_try(db, member, contest)) is not None:
        return not own.is_running
    try:
        return not find(db, contest, now).is_open
    except Refusal:  # a challenge whose pack has gone, and may come back
        return False


def note_try(db: Database, seating: Seating) -> None:
    db.run(
        "INSERT OR IGNORE INTO tries (contest, member, table_id) VALUES (?, ?, ?)",
        *(seating.setup.contest, seating.people[0], seating.id),
    )


def enter(db: Database, seating: Seating, game: core.Game, now: float) -> None:
    """A first try counts. In a tournament it must be finished in time."""
    contest = seating.setup.contest
    if not (seating.setup.first_try and seating.people):
        return
    if contest.startswith("tournament/") and not find(db, contest, now).is_open:
        return
    seat, scores = seating.seat_of(seating.people[0]) or 0, game.scores()
    bots = [score for other, score in enumerate(scores) if other != seat]
    lead, medal = scores[seat] - max(bots) if bots else None, results.medal(seating, game, seat)
    medals = MEDALS.index(medal) + 1 if medal else 0
    merit = medals * _PER_MEDAL + (scores[seat] if lead is None else lead)
    db.run(
        "UPDATE tries SET score = ?, lead = ?, medal = ?, merit = ?"
        " WHERE contest = ? AND member = ? AND table_id = ?",
        *(scores[seat], lead, medal, merit, contest, seating.people[0], seating.id),
    )
