"""Lays out the columns that a wide screen adds: the rivals, their boards and the main board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from tui.cities.terminal.panels import main_board, rivals
from tui.cities.terminal.scene import Scene
from tui.terminal.widgets import strips
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.log import draw_latest
from tui.terminal.widgets.panels import Frame, Panel, share, top


class _Section(NamedTuple):
    name: str
    title: str
    draw: Callable[[Canvas, Scene], None]
    least: int  # rows, without its title
    wanted: int
    kinds: tuple[str, ...] = ()  # of the spots in it


def _sections(scene: Scene, width: int) -> list[_Section]:
    contracts = [strips.rows_wanted(tile, width) for tile in scene.table.contracts]
    specials = [strips.rows_wanted(tile, width) for tile in scene.table.specials]
    others = [] if scene.all_boards_shown else rivals.rows_wanted(scene, width)
    track = 2 if len(scene.table.boards) < 3 else 3
    sections = [
        _Section(
            "rivals",
            "Rivals",
            rivals.draw_rivals,
            3 * len(others),
            max(3 * len(others), sum(others)),
        ),
        _Section("track", "Federation track", main_board.draw_track, track, track),
        _Section(
            "contracts",
            "Contracts",
            main_board.draw_contracts,
            sum(min(2, n) for n in contracts),
            sum(contracts),
            ("contract",),
        ),
        _Section(
            "specials",
            "Specials",
            main_board.draw_specials,
            len(specials),
            sum(specials),
            ("card",),
        ),
    ]
    return [section for section in sections if section.least]


def side(scene: Scene, area: Region, frame: Frame) -> list[Panel[Scene]]:
    """The log gets what the other sections leave, if that is enough for a few lines."""
    boxed = frame == "box"
    sections = _sections(scene, area.width - (2 if boxed else 0))
    room = area.height - (1 if boxed else 0)
    while not scene.roomy and sum(section.least + 1 for section in sections) > room:
        sections.pop()
    if room - sum(section.wanted + 1 for section in sections) >= 8:
        sections = [s._replace(least=5, wanted=5) if s.name == "track" else s for s in sections]
    if room - sum(section.wanted + 1 for section in sections) >= 4:
        sections = [section._replace(least=section.wanted) for section in sections]
        sections.append(_Section("log", "Log", _draw_latest, 3, room))
    least = [section.least + 1 for section in sections]
    while sum(least) > room:
        least[least.index(max(least))] -= 1
    panels, heights = [], share(room, least, [section.wanted + 1 for section in sections])
    for index, (section, height) in enumerate(zip(sections, heights, strict=True)):
        last = index == len(sections) - 1
        place, area = top(area, area.height if last else height)
        edge: Frame = "first" if index == 0 else "last" if last else "middle"
        version = (
            scene.version_for(*section.kinds),
            scene.table.shown if section.name != "log" else None,
        )
        panels.append(
            Panel(
                section.name,
                place,
                section.draw,
                edge if boxed else frame,
                section.title,
                version=version,
            )
        )
    return panels


def _draw_latest(canvas: Canvas, scene: Scene) -> None:
    draw_latest(canvas, scene.table.log, scene.table.names)


def boards(scene: Scene, area: Region, frame: Frame) -> list[Panel[Scene]]:
    panels, seats = [], [board.seat for board in rivals.rivals(scene)]
    for left, seat in zip(range(len(seats), 0, -1), seats, strict=True):
        place, area = top(area, area.height // left)
        panel: Panel[Scene] = Panel(
            f"board {seat}", place, partial(rivals.draw_rival_board, seat=seat), frame
        )
        version = (scene.version, scene.during("production") and scene.frame)
        panels.append(
            replace(panel, title=partial(rivals.draw_standing, seat=seat), version=version)
        )
    return panels
