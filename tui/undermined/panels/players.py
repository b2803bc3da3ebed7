"""Draws the players: progress, money, treasures, hand, their word, and their items."""

from typing import Final

from rich.cells import cell_len
from textual.geometry import Region

from core.undermined.view.schema import PlayerView
from tui.undermined.faces import card_style, short_name
from tui.undermined.scene import Scene
from tui.widgets.canvas import Canvas, Run, Spot

_NAME: Final = 8
_BAR: Final = 5
_THINGS: Final = 35  # the column where a narrow table's items begin


def draw_players(canvas: Canvas, scene: Scene) -> None:
    count = len(scene.view.players)
    rows = max(1, min(4, (canvas.height - 1) // count))
    if rows == 1:
        canvas.write(0, 0, "─" * canvas.width, "$frame")
    canvas.write(_NAME + 2, 0, "points    $  ♦ Ev word ", "$muted")
    canvas.write(_THINGS, 0, " items " if rows == 1 else "", "$muted")
    for seat, player in enumerate(scene.view.players):
        y = 1 + seat * rows
        _draw_standing(canvas, y, seat, player, scene)
        bargain = _bargain(seat, player, scene)
        if rows == 1:
            x = canvas.runs(_THINGS, y, [*bargain, ("│ ", "$faint")] if bargain else [])
            _draw_things(canvas, Region(x, y, 0, 1), player, scene)
        else:
            canvas.runs(_THINGS, y, bargain or [(scene.role(seat), "$muted")])
            _draw_things(canvas, Region(2, y + 1, 0, rows - 1), player, scene)


def _draw_standing(canvas: Canvas, y: int, seat: int, player: PlayerView, scene: Scene) -> None:
    view, spot = scene.view, Spot("player", seat)
    name, style = scene.name(seat, _NAME)
    canvas.write(0, y, "▸" if seat == view.active else " ", "bold $cursor")
    canvas.write(1, y, name, f"bold {style}" if seat == view.active else style)
    filled = min(_BAR * 2, view.scores[seat] * _BAR * 2 // view.target)
    bar = "■" * (filled // 2) + "▪" * (filled % 2)
    canvas.runs(_NAME + 2, y, [(bar, style), ("·" * (_BAR - len(bar)), "$faint")])
    x = canvas.write(_NAME + 2 + _BAR, y, f"{view.scores[seat]:3}", "bold")
    x = canvas.write(x, y, f"{player.dollars:3}", "$money")
    x = canvas.write(x, y, f"{len(player.treasures):3}", "$treasure")
    x = canvas.write(x, y, f"{player.hand_size:3} ", "$event")
    x = canvas.write(x, y, f"✓{player.kept}" if player.kept else "", "$success")
    canvas.write(x, y, f"✗{player.broken}" if player.broken else "", "bold $error")
    canvas.mark(spot, Region(0, y, _THINGS, 1))
    if spot == scene.cursor:
        canvas.restyle(Region(1, y, _NAME, 1), "bold $background on $cursor")


def _bargain(seat: int, player: PlayerView, scene: Scene) -> list[Run]:
    if player.helping:
        return [("HELPING ", "bold $success")]
    if player.offer is not None and scene.view.odds:
        price = player.offer.removeprefix("a promise of ").replace("nothing", "free")
        return [(f"helps for {price} ", "bold $target")]
    if scene.seats[seat].away:
        return [("away ", "bold $error")]
    owing = any(promise.by == seat for promise in scene.view.promises)
    runs = [("owes ", "$warning")] if owing else []
    if player.knock is not None:
        runs.append(("knocks ", "$accent"))
    return runs


def _draw_things(canvas: Canvas, area: Region, player: PlayerView, scene: Scene) -> None:
    """Draw a player's cards, without the pick-axe. The players' page shows what doesn't fit."""
    cards = [*player.items[1:], *player.ongoing, *(player.treasures if area.height > 1 else ())]
    labels = [short_name(card) for card in cards]
    if sum(cell_len(label) + 2 for label in labels) > (canvas.width - area.x) * area.height:
        labels = [_last_word(label) for label in labels]
    x, y = area.offset
    for card, label in zip(cards, labels, strict=True):
        if x + cell_len(label) > canvas.width and y + 1 < area.bottom:
            x, y = area.x, y + 1
        spot = Spot("held", card.number)
        style = "bold $background on $cursor" if spot == scene.cursor else card_style(card)
        end = canvas.runs(x, y, [(label, style)])
        canvas.mark(spot, Region(x, y, end - x, 1))
        x = end + 2


def _last_word(label: str) -> str:
    """`Star Drill ×2` as `Drill×2`."""
    *words, last = label.split()
    return words[-1] + last if words and last[0] in "×★" else last
