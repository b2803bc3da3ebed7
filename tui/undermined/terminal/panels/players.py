"""Draws the players: progress, money, treasures, hand, their word, and their items."""

from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from core.text.english import number
from core.undermined.view.schema import CardView, PlayerView
from tui.terminal.widgets.canvas import CURSOR, Canvas, Run, Spot, width_of
from tui.undermined.present.faces import card_style, short_name
from tui.undermined.terminal.scene import Scene

_NAME: Final = 9
_HEADS: Final = ("points", "cash", "treasures", "Events")
_BAR: Final = 6
BLOCK_ROWS: Final = 4


def draw_rows(canvas: Canvas, scene: Scene) -> None:
    """A row for each player, under column heads."""
    wide = canvas.width >= 60
    start = 1 + _NAME + (_BAR if wide else 0)
    end = canvas.write(start, 0, "".join(f" {head}" for head in _HEADS), "$muted")
    canvas.write(end + 2, 0, "items" if wide else "", "$muted")
    for y, (seat, player) in enumerate(enumerate(scene.view.players), start=1):
        _draw_name(canvas, Region(0, y, end, 1), seat, scene, _NAME)
        if wide:
            canvas.runs(1 + _NAME + 1, y, _bar(seat, _BAR + 3, scene))
        cells = (
            f"{scene.view.scores[seat]}★",
            f"${player.dollars}",
            len(player.treasures),
            player.hand_size,
        )
        x = start
        for head, cell, style in zip(
            _HEADS, cells, ("bold", "$money", "$treasure", "$event"), strict=True
        ):
            x += len(head) + 1
            canvas.write(x - len(str(cell)), y, str(cell), style)
        remarks = _remarks(seat, player, scene)
        if wide:
            x = canvas.runs(end + 2, y, remarks)
            _draw_things(canvas, Region(x, y, 0, 1), [*player.items[1:], *player.ongoing], scene)


def draw_blocks(canvas: Canvas, scene: Scene) -> None:
    """A few rows for each player."""
    rows = max(2, min(BLOCK_ROWS + 1, canvas.height // len(scene.view.players)))
    for seat, player in enumerate(scene.view.players):
        y = seat * rows
        _draw_name(canvas, Region(0, y, canvas.width, 2), seat, scene, 12)
        points = f" {scene.view.scores[seat]:2}★"
        end = canvas.runs(14, y, _bar(seat, min(scene.view.target, canvas.width - 19), scene))
        end = canvas.write(end, y, points, "bold")
        if end + len(scene.role(seat)) < canvas.width:
            canvas.right(y, scene.role(seat), "$faint")
        facts = [
            (f"${player.dollars}  ", "$money"),
            (number(len(player.treasures), ("treasure", "treasures")) + "  ", "$treasure"),
            (number(player.hand_size, ("Event", "Events")), "$event"),
        ]
        canvas.runs(2, y + 1, facts)
        remarks = _remarks(seat, player, scene)
        x, top = canvas.runs(2, y + 2, remarks), y + 2
        if width_of(remarks) > canvas.width // 2 and rows > 3:
            x, top = 2, top + 1
        cards = [*player.items[1:], *player.ongoing]
        _draw_things(canvas, Region(x, top, 0, y + rows - top), cards, scene)


def _draw_name(canvas: Canvas, area: Region, seat: int, scene: Scene, width: int) -> None:
    spot, active = Spot("player", seat), seat == scene.view.active
    name, style = scene.name(seat, width)
    canvas.write(0, area.y, "▸" if active else " ", "bold $cursor")
    style = CURSOR if spot in scene.highlighted else f"bold {style}" if active else style
    canvas.write(1, area.y, name, style)
    canvas.mark(spot, area)


def _bar(seat: int, length: int, scene: Scene) -> list[Run]:
    halves = max(0, min(length * 2, scene.view.scores[seat] * length * 2 // scene.view.target))
    bar = "■" * (halves // 2) + "▪" * (halves % 2)
    return [(bar, scene.name(seat)[1]), ("·" * (length - len(bar)), "$faint")]


def _remarks(seat: int, player: PlayerView, scene: Scene) -> list[Run]:
    if player.helping:
        return [("HELPING  ", "bold $success")]
    if player.offer is not None and scene.view.odds:
        price = player.offer.removeprefix("a promise of ").replace("nothing", "free")
        return [(f"helps for {price}  ", "bold $target")]
    remarks = (
        ("away", "bold $error", scene.seats[seat].away),
        ("owes", "$warning", any(promise.by == seat for promise in scene.view.promises)),
        ("knocks", "$accent", player.knock is not None),
        (f"kept {player.kept}", "$success", player.kept),
        (f"broke {player.broken}", "bold $error", player.broken),
    )
    return [(f"{text}  ", style) for text, style, holds in remarks if holds]


def _draw_things(canvas: Canvas, area: Region, cards: list[CardView], scene: Scene) -> None:
    """The players' page shows what doesn't fit."""
    labels = [short_name(card) for card in cards]
    if sum(cell_len(label) + 2 for label in labels) > (canvas.width - area.x - 4) * area.height + 6:
        labels = [_last_word(label) for label in labels]
    x, y = area.offset
    for card, label in zip(cards, labels, strict=True) if area.height > 0 else ():
        if x + cell_len(label) > canvas.width and y + 1 < area.bottom:
            x, y = 2, y + 1
        spot = Spot("held", card.number)
        end = canvas.runs(x, y, [(label, CURSOR if spot == scene.cursor else card_style(card))])
        if end > x:
            canvas.mark(spot, Region(x, y, end - x, 1))
        x = end + 2


def _last_word(label: str) -> str:
    """`Star Drill ×2` as `Drill×2`."""
    *words, last = label.split()
    return words[-1] + last if words and last[0] in "×★" else last
