"""Words the user's costliest habits."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from ai.coach import habits
from ai.coach.game_coach import coach_of
from ai.coach.review import Review
from core.text.english import number
from tui.present.coaching.review import topic_id
from tui.storage.history import Played

_RECENT: Final = 10  # games
NONE_YET: Final = "No habit yet: one shows here once you have made the same kind of mistake twice."

Reviews = Sequence[tuple[Played, Review]]  # the latest game first


class Row(NamedTuple):
    title: str
    advice: str
    played: Played  # the game with the example
    topic: str  # of its review


def _recent(reviews: Reviews) -> Reviews:
    """A review of format 1 knows of no habits."""
    return [(played, review) for played, review in reviews if review.format > 1][:_RECENT]


def heading(reviews: Reviews) -> str:
    return f"Costliest habits, last {number(len(_recent(reviews)), ('game', 'games'))}"


def costliest(game: str, reviews: Reviews) -> list[Row]:
    recent, unit = _recent(reviews), coach_of(game).unit
    measure = f"{unit} in winning chances" if unit else " points"
    return [
        Row(
            f"{habit.name}: {habit.cost:.1f}{measure} a game",
            habit.advice,
            recent[habit.review][0],
            topic_id(habit.example),
        )
        for habit in habits.costliest(game, [review for _, review in recent])
    ]
