"""Words the notices, and says when each is due. They hold only what an onlooker could see."""

import re
from typing import Final

from core import catalog
from core.text.english import listed, number
from net.protocol.club import ClubGame, Role
from net.storage.club.clocks import hours
from net.storage.club.database import DAY
from net.storage.club.notices import Notice
from net.storage.seating.seats import Wait

# Seconds. Whoever is at the table has seen their turn come, unless they have only left a tab open.
GRACE: Final = 600.0


def _as_text(name: str) -> str:
    """Chat services would read a name such as `@everyone` as a mention, or as a link."""
    return re.sub(r"[@<\[:]", "\\g<0>\u200b", name)


def _game(table: ClubGame, reader: str) -> str:
    title = catalog.game_info(table.game).short_title
    others = [_as_text(name) for name in table.names if name and name != reader]
    return f"{title} with {listed(others)}" if others else title


def _time(seconds: float) -> str:
    days, rest = divmod(hours(seconds), 24)
    return number(days, ("day", "days")) if not rest else number(hours(seconds), ("hour", "hours"))


def for_role(
    role: Role, table: ClubGame, reader: str, wait: Wait | None, now: float
) -> list[Notice]:
    """For a member who has just come to have this part in a table. `now` is by their clock."""
    game = _game(table, reader)
    if role == "invited":
        title = catalog.game_info(table.game).short_title
        return [Notice("An invitation", f"{_as_text(table.opener)} invites you to {title}.", now)]
    if role == "stood-in":
        text = f"It plays {game} until you take over."
        return [Notice("A bot has your seat", text, now if table.days else now + GRACE)]
    if role != "turn" or wait is None:
        return []
    text = f"It is your turn in {game}, round {max(1, table.round)}."
    if wait.due is None:
        return [Notice("Your turn", text, now + GRACE)]
    delay, left = GRACE if wait.in_sight else 0, min(DAY, (wait.due - wait.since) / 4)
    found = [Notice("Your turn", f"{text} You have {_time(wait.due - now)}.", now + delay)]
    if wait.due - left > now + delay:
        reminder = f"Your turn in {game} ends in {_time(left)}. A bot then plays it for you."
        found.append(Notice("Your time is running out", reminder, wait.due - left))
    return found


def for_result(table: ClubGame, seat: int, winners: list[int], now: float) -> Notice:
    scores = (
        f"{_as_text(name)} {score}" for name, score in zip(table.names, table.scores, strict=True)
    )
    title = catalog.game_info(table.game).short_title
    body = f"Your game of {title} has ended: {', '.join(scores)}."
    return Notice("You won" if seat in winners else "A game is over", body, now, lapses=False)


def first(name: str, now: float) -> Notice:
    return Notice("Notices are on", f"The club's notices for {_as_text(name)} will come here.", now)
