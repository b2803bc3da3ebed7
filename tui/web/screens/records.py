"""A guest's finished games at this host, with their reviews and replays."""

import asyncio
from collections.abc import Callable
from typing import Final, NamedTuple

from ai.coach.judgement import Graded
from ai.coach.review import Review
from core.packs.challenges import MEDALS
from net.storage.saves.save_file import SaveError
from net.storage.saves.save_list import SaveSummary
from net.storage.saves.saved_game import SavedGame
from tui.html.chart import chart_of
from tui.html.render import View
from tui.parts.acts import Act
from tui.present.coaching import review as review_text
from tui.present.people import People
from tui.session import reviews
from tui.session.lines import Lines
from tui.session.replay import Replay
from tui.session.retry import retry_in
from tui.session.source import GameSource
from tui.web import club_data, hosted_games
from tui.web.screens.base import Screen
from tui.web.screens.table import TableScreen
from tui.web.shell import Shell

GAMES: Final = "games"  # the place of the list
_AT_A_MOVE: Final[dict[str, Callable[[SavedGame, Graded], GameSource]]] = {
    "retry": retry_in,
    "lines": Lines,
}
_REVIEWERS: Final = asyncio.Semaphore(2)  # each is a process, beside the host's own bots


class NotFound(Exception):
    """It says why a place can't be shown."""


class GameRow(NamedTuple):
    summary: SaveSummary
    seat: int
    won: bool


class MessageScreen(Screen):
    def __init__(self, shell: Shell, text: str) -> None:
        super().__init__(shell)
        self._text = text

    def view(self) -> View:
        return View("message.html", {"text": self._text})


class GamesScreen(Screen):
    def __init__(self, shell: Shell, rows: list[GameRow]) -> None:
        super().__init__(shell)
        self._rows = rows

    def view(self) -> View:
        return View("games.html", {"rows": self._rows})


class ReviewScreen(Screen):
    def __init__(self, shell: Shell, replay: Replay, seat: int, way_out: str) -> None:
        super().__init__(shell)
        self.game, self._replay = replay.update.table.game, replay
        self._seat, self._way_out = seat, way_out
        self._review, self._subject = Review(), (replay.update.table.id, seat)
        self._fetching = shell.start(self._fetch())

    async def _fetch(self) -> None:
        saved = self._replay.saved_game
        async with _REVIEWERS:
            await reviews.fetch(saved.path, saved.seating.id, self._seat, self._show)

    def _show(self, review: Review) -> None:
        self._review = review
        self.shell.redraw()

    def view(self) -> View:
        people = People.at(self._replay)
        topics = review_text.topics(self.game, self._review, people)
        chosen = self.shell.review_topics.get(self._subject)
        topic = next((each for each in topics if each.id == chosen), topics[0])
        context = {
            "names": people.names,
            "seat": self._seat,
            "table_id": self._replay.update.table.id,
            "topics": topics,
            "chosen": topic,
            "chart": chart_of(self._review.course, topic.step),
            "aim": review_text.aim(self._review.course, len(people.names)),
            "medals": MEDALS if self._review.course.medals else (),
            "way_out": self._way_out,
        }
        return View("review.html", context)

    def act(self, act: Act, value: str = "") -> None:
        if act.verb == "topic" and act.on is not None:
            self.shell.review_topics[self._subject] = str(act.on.name)

    def close(self) -> None:
        self._fetching.cancel()


async def screen_at(shell: Shell, place: str, key: str) -> Screen:
    """`games`, `review/TABLE/SEAT`, `replay/TABLE/SEAT/STEP`, or `retry` or `lines` with a move."""
    if place == GAMES and not shell.session.in_club:
        found = await asyncio.to_thread(hosted_games.finished_by, key)
        return GamesScreen(shell, [_row(each, key) for each in found])
    try:
        return await _screen_of_a_game(shell, place, key)
    except NotFound as problem:
        return MessageScreen(shell, str(problem))
    except SaveError as error:
        return MessageScreen(shell, f"The save of that game {error.cause}.")


def _row(summary: SaveSummary, key: str) -> GameRow:
    seat, result = (
        hosted_games.own_seat(summary.seating, key) or 0,
        summary.seating.results.get(key),
    )
    return GameRow(summary, seat, bool(result and seat in result.winners and not result.gave_up))


async def _screen_of_a_game(shell: Shell, place: str, key: str) -> Screen:
    kind, table, *numbers = (*place.split("/"), "0", "0", "0")[:4]
    if kind not in ("review", "replay", *_AT_A_MOVE) or not all(n.isdecimal() for n in numbers):
        raise NotFound("There is no such page.")
    seat, number = map(int, numbers)
    session = shell.session
    here = session.client.hall is None and session.update.table.id == table
    if session.in_club:
        saved = await asyncio.to_thread(club_data.open_finished, table, key)
    else:
        saved = await asyncio.to_thread(hosted_games.open_finished, table, None if here else key)
    if saved is None or seat >= len(saved.seating.seats):
        raise NotFound("You have no such finished game at this host.")
    source: GameSource
    if kind in _AT_A_MOVE:
        source = _AT_A_MOVE[kind](saved, await _graded(saved, seat, number))
    else:
        source = Replay(saved, min(number, saved.steps - 1))
    source.in_browser = True
    way_out = shell.club_page if session.in_club else GAMES
    if kind == "review" and isinstance(source, Replay):
        return ReviewScreen(shell, source, seat, "" if here else way_out)
    from_a_list = session.in_club and not here and (kind, number) == ("replay", 0)
    return TableScreen(shell, source, way_out if from_a_list else f"review/{table}/{seat}")


async def _graded(saved: SavedGame, seat: int, move: int) -> Graded:
    found = await asyncio.to_thread(reviews.stored, saved.path, saved.seating.id, seat)
    for graded in (*found.mistakes, *found.good_moves) if found else ():
        if graded.number == move:
            return graded
    raise NotFound("The review has no such mistake.")
