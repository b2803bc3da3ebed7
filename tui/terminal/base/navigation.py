"""The messages with which a screen asks the router to go somewhere."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.message import Message

if TYPE_CHECKING:
    from ai.coach.judgement import Graded
    from net.protocol import Join
    from net.storage.seating.setup import TableSetup
    from net.transport.address import Address
    from tui.session.puzzles import Puzzle


class Navigate(Message):
    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.handler_name = "on_navigate"


@dataclass
class OpenNewGameForm(Navigate):
    """Open the form for a new game."""

    hosting: bool = False
    asked: bool = False  # the user has seen the unfinished hosted games, and wants a new one


@dataclass
class Play(Navigate):
    setup: TableSetup
    also: tuple[str, ...] = ()  # the other people at this terminal
    hosting: bool = False
    browsers: bool = False  # when hosting: let them join too


@dataclass
class StartTutorial(Navigate):
    game: str


@dataclass
class Resume(Navigate):
    save: Path
    hosting: bool = False


@dataclass
class OpenSavedGames(Navigate):
    """List the unfinished games."""


@dataclass
class Rejoin(Navigate):
    """Join the last host again."""


@dataclass
class OpenJoinForm(Navigate):
    """Open the form for joining, with what is known."""

    address: Address | None = None
    name: str | None = None
    code: str = ""
    watch: bool = False
    also: tuple[str, ...] = ()
    at_once: bool = False  # the form is needed only if joining fails


@dataclass
class Connect(Navigate):
    address: Address
    join: Join
    trust: bool
    also: tuple[str, ...]


@dataclass
class OpenHistory(Navigate):
    """Open the history."""


@dataclass
class OpenReplay(Navigate):
    """Replay a save."""

    save: Path
    step: int = 0


@dataclass
class OpenReview(Navigate):
    """Review a seat's play in a finished game."""

    save: Path
    seat: int
    topic: str = ""  # the id of the one to begin at


@dataclass
class OpenPractice(Navigate):
    """List the puzzles."""


@dataclass
class OpenPuzzle(Navigate):
    puzzle: Puzzle


@dataclass
class TryAgain(Navigate):
    """Go back to a mistake in a finished game."""

    save: Path
    mistake: Graded


@dataclass
class OpenLines(Navigate):
    """Step through the two lines of a graded decision in a finished game."""

    save: Path
    graded: Graded


@dataclass
class OpenChallenges(Navigate):
    """List the challenges and deals, with the cursor on the challenge of this name."""

    at: str = ""


@dataclass
class PlayDaily(Navigate):
    game: str


@dataclass
class PlayMatch(Navigate):
    """Play against the bots that give an even game."""

    game: str


@dataclass
class Branch(Navigate):
    """Leave whatever is open, and start a game that was branched from a replay."""

    save: Path


@dataclass
class Leave(Navigate):
    again: bool = False  # straight on to a new game, or a rematch
    for_good: bool = False
    asked: bool = False  # the user has already confirmed that hosting stops
