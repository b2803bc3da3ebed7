"""Draws the table's small panels: header, stock, players, forecast, claimed cards and hand."""

from dataclasses import replace
from typing import Final

from textual.geometry import Region

from core.cities.model.terms import Kind
from core.cities.view.schema import Item
from tui.cities.picker import card_tile
from tui.cities.scene import Scene
from tui.cities.theme import (
    SHORT_NAMES,
    SHORTEST_NAMES,
    change_runs,
    colour_style,
    good_name,
    total,
)
from tui.widgets.bars import draw_tabs
from tui.widgets.canvas import ACTION, Canvas, Run, Spot, fit
from tui.widgets.tiles import Tile, draw_tile, draw_tray

PAGE_NAMES: Final = ("players", "cards", "specials", "log")
# From the plainest to the tightest: the goods' names, and the gap between them.
_STOCK_FORMS: Final = (
    (dict[str, str](), "  "),
    (SHORT_NAMES, "  "),
    (SHORT_NAMES, " "),
    (SHORT_NAMES | {"credits": "cr"}, " "),
    (SHORTEST_NAMES, " "),
)
_KIND_TAGS: Final = {
    Kind.INSTANT: "paid ",
    Kind.PERMANENT: "perm ",
    Kind.ACTION: "act  ",
    Kind.PRODUCTION: "prod ",
    Kind.SCORING: "end  ",
}


def draw_header(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    runs: list[Run] = [(" Underwater Cities  ", "bold $accent")] if canvas.width >= 110 else []
    runs += [(f" Era {'I' * view.era} ", "bold")]
    for round_ in range(1, view.era_ends[-1] + 1):
        past = round_ < view.round or view.over
        now = round_ == view.round and not past
        runs.append(("◉", "bold $cursor") if now else ("●", "$accent") if past else ("○", "$muted"))
        if round_ in view.era_ends[:-1]:
            runs.append(("│", "$faint"))
    if not view.over:
        left = view.turns_left[view.seat or 0]
        runs.append((f" round {view.round}", ""))
        if view.seat is not None and left:
            runs.append((f" turn {4 - left}/3", "$muted"))
        if canvas.width >= 110:
            runs.append((f"   production after round {view.era_ends[view.era - 1]}", "$muted"))
    canvas.runs(0, 0, runs)
    draw_tabs(canvas, PAGE_NAMES, scene.page)


def draw_floor_tabs(canvas: Canvas, scene: Scene) -> None:
    """Each player's points, in play order. The tab that is lit is the sea floor on show."""
    view = scene.view
    canvas.write(0, 0, "─" * canvas.width, "$frame")
    room = canvas.width // len(view.order)
    x = 0
    for seat in view.order:
        points = view.scores[seat]
        score = (
            f" {points} {good_name('points', points, SHORT_NAMES)} " if room > 14 else f" {points} "
        )
        name, style = scene.name(seat, room - len(score) - 1)
        style = f"bold $background on {style}" if seat == scene.shown else style
        turn = "▸" if seat in view.waiting else " "
        x = canvas.button(x, 0, [(turn + name + score, style)], f"show_floor({seat})")
    if view.goal:
        cities = f"{scene.player.connected_cities}/{view.goal.cities} cities"
        canvas.right(0, f" goal: {view.goal.points} pts, {cities} ", "$muted")


def draw_stock(canvas: Canvas, scene: Scene) -> None:
    """Resources, final score and production: as they are, or as the pointed choice leaves them."""
    player, preview = scene.player, scene.preview
    after, edge = preview.stock if preview else player.stock, canvas.width
    label, foreseen = "", scene.view.phase in ("setup", "turns")
    if foreseen:
        final = _shift(player.final_score, preview.final_score if preview else player.final_score)
        label = "if it ended now: " if canvas.width >= 72 else "│end "
        edge = canvas.right(0, f"{final} ", "bold $cursor" if "→" in final else "bold") - len(label)
    for names, gap in _STOCK_FORMS:
        runs: list[Run] = []
        for good, amount in list(player.stock)[:-1]:
            shown = _shift(amount, then := getattr(after, good))
            runs.append((shown, f"bold ${good}" + " underline" * (then != amount)))
            runs.append((f" {good_name(good, then, names)}{gap}", f"${good}"))
        if sum(len(text) for text, _ in runs) <= edge:
            break
    canvas.runs(1, 0, [*runs[:-1], (runs[-1][0].rstrip(), runs[-1][1])])
    canvas.write(edge, 0, label, "$muted")
    if foreseen and canvas.height > 1:
        now = total(player.forecast)
        made = preview.production if preview else now
        hungry = preview.hunger if preview else any(item.hunger for item in player.forecast)
        edge = canvas.right(1, " hunger! " if hungry else "", "bold $background on $error")
        heading = ("Yield: ", "$muted") if made == now else ("Yield→ ", "bold $cursor")
        canvas.runs(1, 1, [heading, *change_runs(made, edge - 8)])


def _shift(now: int, then: int) -> str:
    return str(now) if now == then else f"{now}→{then}"


def draw_players(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    for y, seat in enumerate(view.order):
        canvas.runs(0, y, [("▸" if seat in view.waiting else " ", "$cursor"), scene.name(seat, 11)])
        canvas.write(13, y, f"{view.scores[seat]:3} pts", "bold")
        canvas.right(y, scene.role(seat), "$error" if scene.seats[seat].away else "$muted")
        canvas.mark(Spot(ACTION, f"show_floor({seat})"), Region(0, y, canvas.width, 1))


def draw_items(canvas: Canvas, items: list[Item], y: int, indent: int = 1) -> int:
    """An itemised list, with the changes in a column. Returns the row after it."""
    column = indent + min(max((len(item.label) for item in items), default=0), canvas.width // 2)
    for item in items:
        style = "$error" if item.hunger else ""
        canvas.write(indent, y, fit(item.label, column - indent), style)
        canvas.runs(column + 2, y, change_runs(item.change, canvas.width - column - 2))
        y += 1
    return y


def draw_forecast(canvas: Canvas, scene: Scene) -> None:
    items = scene.player.forecast
    if len(items) > canvas.height:
        kept = items[-canvas.height + 1 :]
        items = [Item(label="The rest", change=total(items[: -len(kept)])), *kept]
    draw_items(canvas, items, 0, indent=0)


def draw_claimed(canvas: Canvas, scene: Scene) -> None:
    """The shown player's cards by name, in two columns."""
    cards, width = scene.player.cards, canvas.width // 2
    room = canvas.height * 2
    for index, card in enumerate(cards[: room - (len(cards) > room)]):
        column, y = divmod(index, canvas.height)
        area, spot = Region(column * width, y, width, 1), Spot("claimed", card.number)
        kind = (_KIND_TAGS[card.kind], "$muted")
        name = (
            fit(card.name, width - 6),
            "$faint strike" if card.used else colour_style(card.colour),
        )
        canvas.runs(area.x, y, [kind, name])
        canvas.mark(spot, area)
        if spot == scene.cursor:
            canvas.restyle(area, "bold $background on $cursor")
    if len(cards) > room:
        more = (f"… {len(cards) - room + 1} more (c)", "$key")
        canvas.button(width, canvas.height - 1, [more], "page('cards')")


def draw_hand(canvas: Canvas, scene: Scene) -> None:
    """The open options, or else the hand."""
    picker = scene.picker
    tiles = picker.tiles() or [replace(card_tile(card), dim=True) for card in scene.view.hand]
    pointed = scene.pointed
    if (
        picker.held
        and picker.held.kind == "card"
        and pointed
        and pointed.kind == "slot"
        and not scene.roomy
    ):
        _draw_card_and_slot(canvas, scene, picker.held, pointed)
        return
    if picker.topic == "discard":
        tiles = [replace(t, foot="discard this?") if t.spot == scene.cursor else t for t in tiles]
    if picker.topic is None:
        tiles = [
            replace(t, dim=True, foot="✗ to discard") if t.spot.name in scene.marked else t
            for t in tiles
        ]
    choosing = any(tile.spot in scene.targets for tile in tiles)
    tiles = [
        replace(tile, raised=True)
        if tile.spot == picker.held
        else replace(tile, dim=tile.dim or (bool(picker.held) and tile.spot not in scene.targets))
        for tile in tiles
    ]
    keyed = choosing or picker.topic == "play" or (picker.topic is None and scene.marking)
    draw_tray(
        canvas,
        tiles + picker.closed_tiles() if picker.tiles() else tiles,
        scene.cursor,
        scene.keys if keyed else {},
    )


def _draw_card_and_slot(canvas: Canvas, scene: Scene, card: Spot, spot: Spot) -> None:
    """Draw the held card beside the slot's prices, which a small screen has no other room for."""
    held = replace(card_tile(scene.picker.cards[int(card.name)]), raised=True)
    slot = next(slot for slot in scene.view.slots if slot.name == spot.name)
    about = Tile(
        Spot(ACTION, "choose"),
        slot.name.capitalize(),
        slot.note or slot.text,
        colour=colour_style(slot.colour),
    )
    draw_tile(canvas, Region(0, 0, 26, canvas.height), held)
    draw_tile(canvas, Region(26, 0, canvas.width - 26, canvas.height), about)
