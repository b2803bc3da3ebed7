"""What a guest's page has whichever screen it shows: its place, its notices and its question."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from tui.parts.acts import Act
from tui.parts.effects import Ask, Tell
from tui.session.live import LiveSession
from tui.storage.profile import Profile

Work = Coroutine[Any, Any, None]
Start = Callable[[Work], asyncio.Task[None]]


class Place(NamedTuple):
    """The part of a page's address after the `#`, so that Back and a reload keep to it."""

    screen: str = ""  # empty for wherever the host has put the guest
    sheet: str = ""  # that lies over it

    @classmethod
    def parse(cls, text: str) -> "Place":
        screen, _, sheet = text[:600].partition("!")
        return cls(screen, sheet)

    def __str__(self) -> str:
        return f"{self.screen}!{self.sheet}" if self.sheet else self.screen


class Question(NamedTuple):
    text: str
    no: str
    yes: str
    on_yes: Callable[[], object]


class Shell:
    def __init__(
        self, session: LiveSession, profile: Profile, start: Start, wake: Callable[[], None]
    ) -> None:
        """`start` runs slow work beside the page, and `wake` has the page followed at once."""
        self.session, self.profile, self.start, self._wake = session, profile, start, wake
        self.place = Place()
        self.question: Question | None = None
        self.asking: tuple[Ask, Callable[[Act, str], object]] | None = None  # with who is answered
        self.club_page = ""  # the place of the last one that was shown
        self.review_topics: dict[tuple[str, int], str] = {}  # the open one, by table and seat
        self.changed = True  # the page must be drawn again
        self.ringing = False
        self.spoken: list[str] = []  # since it was last drawn
        self._notices: dict[Tell, float] = {}  # each with when it ends

    def redraw(self) -> None:
        self.changed = True
        self._wake()

    def open(self, sheet: str) -> None:
        self.place = self.place._replace(sheet=sheet)

    def close(self) -> None:
        self.open("")

    def go(self, screen: str) -> None:
        self.place = Place(screen)

    def ring(self) -> None:
        self.ringing = self.profile.settings.bell

    @property
    def notices(self) -> list[Tell]:
        return list(self._notices)[-3:]

    def tell(self, notice: Tell) -> None:
        if notice.alone:
            self._notices.clear()
        self._notices[notice] = self.session.clock() + notice.seconds
        self.spoken.append(notice.text)

    def warn(self, text: str) -> None:
        self.tell(Tell(text, 8, "warning"))

    def drop_notices(self, which: Callable[[Tell], bool]) -> None:
        kept = {notice: end for notice, end in self._notices.items() if not which(notice)}
        self.changed |= len(kept) != len(self._notices)
        self._notices = kept

    def drop_old_notices(self) -> None:
        self.drop_notices(lambda notice: self._notices[notice] <= self.session.clock())
