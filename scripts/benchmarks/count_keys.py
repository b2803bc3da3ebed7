"""Counts key presses per turn, by making the `greedy` bot's moves on the real screens at 80×24.

Answers to the other players' turns are counted apart. Looking around and drafting deals are not.
"""

import asyncio
import os
import statistics
import tempfile
from collections import deque
from typing import Any

from textual.pilot import Pilot

import core
from ai.bots import GreedyBot
from ai.coach.game_coach import coach_for
from net.child_host import ChildHost
from net.cli.arguments import Parser
from net.client.client import Client
from net.protocol import Join
from net.storage.seating.setup import TableSetup
from net.transport.host_config import HostConfig
from tui.app import Undercities
from tui.parts.things import Spot
from tui.session import repeats
from tui.session.live import LiveSession
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.table.screen import TableScreen

GAMES = {"cities": 2, "undermined": 6}
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


async def press(pilot: Pilot[None], *keys: str) -> None:
    for key in keys:
        pilot.app.simulate_key(key)
        await pilot.pause(0.005)
        await pilot.pause(0.005)


def by_arrows(screen: Any, spot: Spot) -> list[str]:
    start = screen.pointer.cursor
    ways, pending = {start: list[str]()}, deque([start])
    while spot not in ways:
        here = pending.popleft()
        for key, direction in ARROWS.items():
            screen.pointer.cursor = here
            screen.action_move(*direction)
            if screen.pointer.cursor not in ways:
                ways[screen.pointer.cursor] = [*ways[here], key]
                pending.append(screen.pointer.cursor)
    screen.point(start)
    return [*ways[spot], "enter"]


def by_short_cuts(screen: Any, spot: Spot) -> list[list[str]]:
    if key := screen.table.keys.get(spot):
        return [[key]]
    name = str(spot.name)
    keys = [name[0], name[-1]] if name[-1].isdigit() else ["0"]
    return [keys] if spot.kind == "slot" else []


async def make(pilot: Pilot[None], session: LiveSession, move: core.Move) -> tuple[int, int]:
    """The presses that it took, and that it would have taken with arrows and Enter alone."""
    screen: Any = pilot.app.screen
    decision, pressed, plain = session.update.decision, 0, 0
    while session.update.decision == decision:
        picker = screen.presenter.picker
        spots = [s for s in picker.targets() if move in [c.move for c in picker.leading_from(s)]]
        arrows = by_arrows(screen, spots[0])
        keys = min([arrows, *by_short_cuts(screen, spots[0])], key=len)
        await press(pilot, *keys)
        pressed, plain = pressed + len(keys), plain + len(arrows)
        while session.busy:
            await pilot.pause(0.01)
    return pressed, plain


def _is_asked(session: LiveSession) -> bool:
    return bool(session.needed()) and not session.busy


async def turns(game: str, seed: int) -> list[list[int]]:
    setup = TableSetup(game=game, seats=4, bots=["greedy"] * 3, seed=seed, pace=0)
    host, bot = ChildHost(HostConfig(setup=setup)), GreedyBot(seed)
    join = Join(name="Ada", code=host.code, table=host.table, samples=True)
    session = LiveSession(Client(host.address, join, wait=30, trust=True), host, offline=True)
    counts: dict[int, list[int]] = {0: [0, 0, 0]}  # by the game's number for the turn
    async with Undercities(session, reduced_motion=True).run_test(size=(80, 24)) as pilot:
        while not session.update.table.over:
            await pilot.pause(0.03)
            screen, update = pilot.app.screen, session.update
            if isinstance(screen, ScoreScreen) or (
                isinstance(screen, TableScreen) and screen.pointer.page
            ):
                await press(pilot, "enter")
                counts[max(counts)][2] += 1
            elif isinstance(screen, TableScreen) and update.sample and _is_asked(session):
                known = core.load_game(update.sample)
                values, moves = bot.values(known, 0), coach_for(known).hint_moves(known, 0)
                own = (update.view or {}).get("active", 0) == 0
                quick, plain = await make(
                    pilot, session, max(moves, key=lambda m: values.get(m, -1e9))
                )
                count = counts.setdefault(known.turn if own else max(counts), [0, 0, 0])
                for place, more in enumerate((quick, plain, 0) if own else (0, 0, quick)):
                    count[place] += more
    return [count for turn, count in counts.items() if turn]


def main() -> None:
    Parser("count_keys.py", str(__doc__)).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UC_DATA_DIR"] = folder
        repeats.SECONDS = 0  # these keys come faster than anyone types
        for game in GAMES:
            counts = [
                count for seed in range(GAMES[game]) for count in asyncio.run(turns(game, seed))
            ]
            quick, plain, between = map(statistics.median, zip(*counts, strict=True))
            print(f"{game}, medians of {len(counts)} turns: {quick:g} presses", end="; ")
            print(f"{plain:g} with arrows alone; {between:g} until the next turn", flush=True)


if __name__ == "__main__":
    main()
