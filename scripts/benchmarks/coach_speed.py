"""Times hints and the review as the app gets them, in an offline game against one `normal` bot.

The player thinks for a while over each decision and then moves at random, which gives the coach
the most to do. The data folder is a temporary one.
"""

import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from random import Random

from ai.coach.review import Review
from core import catalog
from net.cli.arguments import Parser
from net.storage.seating.setup import TableSetup
from tui.session import reviews
from tui.session.live import LiveSession
from tui.session.recorder import ResultRecorder

HINT_EVERY = 8  # decisions


class Sitting:
    def __init__(self, game: str) -> None:
        setup = TableSetup(game=game, seats=2, bots=["normal"], pace=0.2)
        self.session = LiveSession.play_offline(setup, ["Player"])
        self._recorder = ResultRecorder(self.session)

    def until(self, condition: Callable[[], object]) -> float:
        """Returns the seconds that it took."""
        started = time.perf_counter()
        while not condition():
            self._recorder.tick(self.session.poll())
            time.sleep(0.005)
        return time.perf_counter() - started

    def think(self, seconds: float) -> None:
        due = time.perf_counter() + seconds
        self.until(lambda: time.perf_counter() > due)

    def play(self, seconds: float) -> list[float]:
        """Returns how long the first answer of each hint took."""
        session, random, waits, decisions = self.session, Random(0), list[float](), 0
        while True:
            self.until(lambda: session.update.table.over or (session.needed() and not session.busy))
            if session.update.table.over:
                return waits
            decision = session.update.decision
            self.think(seconds)
            if decisions % HINT_EVERY == 0 and session.update.decision == decision:
                session.ask_for_hints()
                waits.append(self.until(lambda: session.hints))
            if session.update.decision == decision and session.update.view:
                choices = session.update.view["decision"]["choices"]
                moves = [each["move"] for each in choices if each["verb"] != "propose"]
                session.client.play(random.choice(moves))
            decisions += 1

    def review(self) -> float:
        """The seconds from the end of the game to the whole review."""
        session, started = self.session, time.perf_counter()
        self.until(lambda: session.save)
        assert session.save is not None
        shown: list[Review] = []
        seat = session.update.seat or 0
        asyncio.run(reviews.fetch(session.save, session.update.table.id, seat, shown.append))
        assert shown[-1].is_whole()
        return time.perf_counter() - started


def main() -> None:
    parser = Parser("coach_speed.py", str(__doc__))
    parser.add_argument("game", choices=catalog.GAMES)
    parser.add_argument("--seconds", type=float, default=1.5, help="of thought for each decision")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UC_DATA_DIR"] = folder
        sitting = Sitting(args.game)
        try:
            waits, review = sitting.play(args.seconds), sitting.review()
        finally:
            sitting.session.close()
    first, median, most = waits[0], statistics.median(waits), max(waits)
    print(f"{len(waits)} hints: the first {first:.2f} s, median {median:.2f} s, most {most:.2f} s")
    print(f"the whole review: {review:.1f} s after the end")


if __name__ == "__main__":
    main()
