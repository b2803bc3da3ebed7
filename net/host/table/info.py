"""What everyone may know about a table."""

from core import Game
from core.packs.challenges import Condition
from core.text.marks import Span, without_marks
from net.host.table import waits
from net.host.table.table import Table
from net.protocol import ChallengeInfo, GoalInfo, SeatInfo, TableInfo
from net.storage import results
from net.storage.club.clocks import hours
from net.storage.content import deals
from net.storage.seating.seats import Seating


def table_info(table: Table) -> TableInfo:
    seating, game, attendance = table.seating, table.game, table.attendance
    awaited = [] if game else seating.awaited()
    seats = [
        SeatInfo(
            name=seat.name,
            bot=seat.level,
            away=seat.key in attendance.away,
            ready=seat.kept_for.ready if seat.kept_for else seat.ready,
            seconds=int(seat.seconds),
            person=seat.key is not None,
            awaited=index in awaited,
            kept_for=seat.kept_for.name if seat.kept_for else None,
            idle=seat.key in attendance.idle,
            back_soon=seat.key in attendance.back_soon,
            timeouts=seat.timeouts,
            hours_left=_hours_left(table, index),
            on_holiday=bool(seating.setup.days and seat.key)
            and table.store.is_on_holiday(str(seat.key)),
        )
        for index, seat in enumerate(seating.seats)
    ]
    if game is not None and table.over:
        for index, info in enumerate(seats):
            # Before the end, a hint could show that a seat was asked a secret question.
            info.hinted = seating.seats[index].hinted
            info.deal = deals.code(seating, game, index)
            info.medal = results.medal(seating, game, index)
    return TableInfo(
        id=seating.id,
        game=seating.setup.game,
        options=seating.setup.option_values(),
        seats=seats,
        owner=table.owner,
        started=game is not None,
        over=table.over,
        onlookers=[seating.unique(name) for name in attendance.onlookers.values()],
        bot_after=seating.bot_after,
        rematch=table.rematch is not None,
        pace=seating.setup.pace,
        hints=table.hints,
        pack=seating.setup.pack_name,
        branched=seating.branched,
        taken_back=seating.taken_back,
        clock=seating.setup.clock,
        paused=seating.paused,
        requests=list(attendance.requests.values()),
        title=seating.title,
        round=game.round if game else 0,
        scores=game.scores() if game else [],
        played=table.played.date(),
        challenge=_challenge(seating, game),
        day=seating.setup.day,
        to_beat=seating.setup.to_beat,
        removed=list(seating.removed.values()),
        in_club=table.store.in_club,
        days=seating.setup.days,
        contest=bool(seating.setup.contest),
    )


def _hours_left(table: Table, index: int) -> int | None:
    seconds = waits.seconds_left(table.seating, index, table.store.time_of)
    return None if seconds is None else hours(seconds)


def _challenge(seating: Seating, game: Game | None) -> ChallengeInfo | None:
    setup = seating.setup
    if setup.challenge is None:
        return None
    goals = [
        _goal(medal, goal.conditions(setup.game, game))
        for medal, goal in setup.challenge.goals.items()
    ]
    return ChallengeInfo(name=setup.challenge.name, story=setup.challenge.story, goals=goals)


def _goal(medal: str, conditions: list[Condition]) -> GoalInfo:
    parts, spans = [], list[Span]()
    for index, condition in enumerate(conditions):
        text, found = without_marks(condition.text, "parts", index)
        parts.append((text, condition.met))
        spans += found
    return GoalInfo(medal=medal, parts=parts, spans=tuple(spans))
