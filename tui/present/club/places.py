"""The places of a club's pages. Each is spelled as a path, which a browser has in its address."""

import typing
from typing import Final, NamedTuple
from urllib.parse import quote, unquote

from core import catalog
from net.protocol.club import AskPage, Topic
from tui.parts.acts import Act
from tui.parts.things import Spot

PREFIX: Final = "club/"
_LONGEST_SUBJECT: Final = 120
# The pages that need nothing from the host but the hall.
_OWN_TOPICS: Final = ("", "table", "record", "contests", "holiday", "device", "new-tournament")
_PARENTS: Final = {
    **dict.fromkeys(("ladder", "past", "season"), "record"),
    **dict.fromkeys(("deals", "tournaments"), "contests"),
    **dict.fromkeys(("holiday", "device"), "account"),
    **dict.fromkeys(("tournament", "new-tournament"), "tournaments"),
    "rivals": "ladder",
    "board": "deals",
}


class Place(NamedTuple):
    topic: str = ""  # empty for the member's games
    game: str = ""
    subject: str = ""
    page: int = 0

    @classmethod
    def parse(cls, path: str) -> "Place":
        """One that makes no sense leads to the member's games."""
        topic, game, subject, page = (*path.removeprefix(PREFIX).split("/"), "", "", "")[:4]
        known = topic in (*_OWN_TOPICS, *typing.get_args(Topic)) and topic != "results"
        if not known or game not in ("", *catalog.GAMES):
            return cls()
        number = int(page) if page.isdecimal() and len(page) < 6 else 0
        return cls(topic, game, unquote(subject)[:_LONGEST_SUBJECT], number)

    def __str__(self) -> str:
        parts = (self.topic, self.game, quote(self.subject, safe=""), str(self.page or ""))
        return PREFIX + "/".join(parts).rstrip("/") if self.topic else ""

    def question(self) -> AskPage | None:
        return None if self.topic in _OWN_TOPICS else AskPage.model_validate(self._asdict())

    def parent(self) -> "Place":
        if self.topic == "board" and self.subject.startswith("tournament/"):
            return Place("tournament", self.game, self.subject.split("/")[1])
        topic = _PARENTS.get(self.topic, "")
        return Place(topic, self.game if topic in ("ladder", "deals") else "")

    def act(self, label: str, key: str = "") -> Act:
        """It goes here."""
        return Act("visit", Spot("place", str(self)), label, key)
