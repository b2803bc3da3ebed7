"""How the user has done at each puzzle, and when it comes back: `practice.json`."""

import datetime
from typing import ClassVar, Final

import fsrs
from pydantic import AwareDatetime, BaseModel, Field

from tui.storage.json_file import JsonFile

_AFTER_A_MISS: Final = (datetime.timedelta(minutes=10),)
_SCHEDULER: Final = fsrs.Scheduler(
    learning_steps=_AFTER_A_MISS, relearning_steps=_AFTER_A_MISS, enable_fuzzing=False
)
_LEARNT_FROM: Final = datetime.timedelta(days=30)  # a puzzle that could wait so long is done with


class Try(BaseModel):
    when: AwareDatetime
    right: bool


class Practice(JsonFile):
    """It holds just what happened, so that a later scheduler can work from the same facts."""

    FILE: ClassVar = "practice.json"

    tries: dict[str, list[Try]] = Field(default_factory=dict)  # by puzzle; only those that count

    def comes_back(self, puzzle: str, own: bool) -> datetime.datetime | None:
        """When one that has been tried is due, unless it is done with.

        A shipped one that was solved at the first try is. One's own was a mistake to begin with.
        """
        tries, card = self.tries.get(puzzle, []), fsrs.Card(card_id=0)
        if not tries or (tries[0].right and not own):
            return None
        for each in tries:
            rating = fsrs.Rating.Good if each.right else fsrs.Rating.Again
            card, _ = _SCHEDULER.review_card(card, rating, each.when.astimezone(datetime.UTC))
        return card.due if card.due - tries[-1].when < _LEARNT_FROM else None

    def is_due(self, puzzle: str, own: bool, now: datetime.datetime) -> bool:
        """Whether it is new, or has come back."""
        due = self.comes_back(puzzle, own)
        return not self.tries.get(puzzle) or (due is not None and due <= now)

    def note(self, puzzle: str, own: bool, right: bool, now: datetime.datetime) -> None:
        """An answer counts only if the puzzle is due."""
        if self.is_due(puzzle, own, now):
            self.tries.setdefault(puzzle, []).append(Try(when=now, right=right))
