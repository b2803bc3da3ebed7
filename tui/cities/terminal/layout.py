"""Where the table's panels go, at each size of terminal."""

from functools import partial
from typing import Final

from textual.geometry import Region

from tui.cities.present.prompt import NEXT_BOARD
from tui.cities.terminal import bars, side_columns
from tui.cities.terminal.figures import draw_figure
from tui.cities.terminal.panels import cards, slots, stock
from tui.cities.terminal.panels.detail import draw_detail
from tui.cities.terminal.panels.floor_plan import LEAST_ROWS
from tui.cities.terminal.panels.sea_floor import draw_sea_floor
from tui.cities.terminal.report import ReportScreen
from tui.cities.terminal.scene import Scene
from tui.parts.effects import Animation
from tui.terminal.table.animations import USUAL_FRAMES
from tui.terminal.table.layout import Layout
from tui.terminal.table.notices import note_rows, notes_panel
from tui.terminal.table.scene import ROOMY
from tui.terminal.widgets.bars import button_for
from tui.terminal.widgets.chips import lines_needed
from tui.terminal.widgets.panels import Frame, Panel, bottom, right, share, top

Panels = list[Panel[Scene]]

_STOCK_ROWS: Final = 2
_FLOOR_ROWS: Final = 1 + LEAST_ROWS + _STOCK_ROWS  # the least, with its title and the stock
_HAND_ROWS: Final = 3  # the least, with a card to a row
_HAND_COLUMNS: Final = 37  # beside the choices
# The least and the most columns that each column of the table takes.
_WIDTHS: Final = {"slots": (38, 44), "floor": (46, 999), "boards": (38, 48), "side": (34, 40)}
_COMPACT_WIDTHS: Final = {"slots": (31, 42), "floor": (48, 999)}


def area_shown(scene: Scene) -> str:
    """Unless the player has picked an area, it is the one in which they are to choose."""
    kinds = {spot.kind for spot in scene.highlighted}
    if scene.floor_seat != scene.table.shown or scene.during("production"):
        return "floor"
    if scene.table.marked:
        return "floor" if "site" in kinds else "slots"
    if scene.pointer.area is not None:
        return scene.pointer.area
    if "slot" in kinds or (
        scene.table.opening_turn and scene.own_board_shown and kinds <= {"card"}
    ):
        return "slots"
    return "floor"


def _play_area(scene: Scene, body: Region) -> Panels:
    return _narrow(scene, body) if scene.narrow else _wide(scene, body)


def _stock(scene: Scene, area: Region) -> Panel[Scene]:
    return Panel("stock", bottom(area, _STOCK_ROWS)[0], stock.draw_stock, ground="on $panel")


def _floor(scene: Scene, area: Region, frame: Frame) -> Panel[Scene]:
    seat = scene.table.shown if scene.all_boards_shown else scene.floor_seat
    draw = partial(draw_sea_floor, seat=seat)
    production = scene.frame if scene.during("production") else None
    version = (scene.version_for("site", "metropolis"), scene.detail.route, production)
    return Panel(f"floor {seat}", area, draw, frame, stock.draw_floor_tabs, "on $surface", version)


def _slots(scene: Scene, area: Region, frame: Frame) -> Panel[Scene]:
    card = cursor if (cursor := scene.pointer.cursor) and cursor.kind == "card" else None
    version = (scene.version_for("slot"), scene.table.held, card, scene.narrow)
    return Panel("slots", area, slots.draw_slots, frame, "Action slots", version=version)


def _notes(area: Region, with_log: bool) -> Panel[Scene]:
    return notes_panel(area, partial(draw_detail, with_log=with_log))


def _narrow(scene: Scene, body: Region) -> Panels:
    choices, hand = cards.choices(scene), len(scene.table.hand)
    if not choices:
        tray_least, tray_wanted = hand, 2 * max(3, hand)
    elif _has_cards(scene):
        tray_least, tray_wanted = _HAND_ROWS + min(8, len(choices)), _HAND_ROWS + 2 * len(choices)
    else:
        lines = lines_needed(cards.choice_chips(scene), body.width)
        tray_least, tray_wanted = _HAND_ROWS + 2 * min(2, lines), _HAND_ROWS + 2 * lines
    room = body.height - _STOCK_ROWS
    area_least = 1 + LEAST_ROWS
    if area_shown(scene) == "slots":
        area_least = min(slots.rows_needed(scene.table) + 1, room - 3 - tray_least)
    rows = share(room - area_least, [3, tray_least], [note_rows(scene, body.width), tray_wanted])
    notes_rows, tray_rows = share(room - area_least, rows, [4, 0])
    tray, body = bottom(body, tray_rows)
    notes, body = bottom(body, notes_rows)
    stock_panel, area = _stock(scene, body), bottom(body, _STOCK_ROWS)[1]
    main = (
        _slots(scene, area, "none") if area_shown(scene) == "slots" else _floor(scene, area, "rule")
    )
    return [main, stock_panel, _notes(notes, with_log=True), *_tray(scene, tray)]


def _has_cards(scene: Scene) -> bool:
    return any(tile.spot.kind == "card" for tile in cards.choices(scene))


def _tray(scene: Scene, area: Region, with_choices: bool = True) -> Panels:
    """The hand, and beside or above it the choices."""
    if not (with_choices and cards.choices(scene)):
        return [Panel("hand", area, cards.draw_hand)]
    if area.width >= 2 * _HAND_COLUMNS and not scene.narrow:
        hand, choices = right(area, max(_HAND_COLUMNS, area.width // 3))
        hand, draw = hand.shrink((0, 0, 0, 1)), cards.draw_choices
    else:
        hand, choices = bottom(area, _HAND_ROWS)
        draw = cards.draw_choices if _has_cards(scene) else cards.draw_choice_chips
    frame: Frame = "rule" if hand.height > len(scene.table.hand) else "none"
    return [
        Panel("hand", hand, cards.draw_hand, frame, "Your hand"),
        Panel("choices", choices, draw),
    ]


def _columns(scene: Scene, body: Region) -> tuple[dict[str, Region], Frame]:
    """Panels get boxes where there are columns to spare, and otherwise a gap between them."""
    widths = dict(_WIDTHS if body.width >= ROOMY.width else _COMPACT_WIDTHS)
    if not scene.all_boards_shown:
        widths.pop("boards", None)
    elif len(scene.table.boards) == 2:
        widths["boards"] = (widths["boards"][0], widths["floor"][1])
    least, most = [w[0] for w in widths.values()], [w[1] for w in widths.values()]
    boxed = scene.roomy and body.width >= sum(least) + 3 * len(widths)
    gap, columns, x = 0 if boxed else 1, {}, 0
    room = body.width - gap * (len(widths) - 1)
    least[0] -= max(0, sum(least) - room)
    for name, width in zip(widths, share(room, least, most), strict=True):
        columns[name] = Region(x, body.y, width, body.height)
        x += width + gap
    return columns, "box" if boxed else "rule"


def _wide(scene: Scene, body: Region) -> Panels:
    columns, frame = _columns(scene, body)
    slot_rows = slots.rows_needed(scene.table) + (2 if frame == "box" else 1)
    tray_rows = 5 if body.height < 38 else 6 if body.height < 46 else 7
    if scene.roomy and scene.table.setting_up:
        tray_rows *= 2  # for the opening hand
    # The tray lies under the slots too, unless the cards in play need that room.
    crowded = scene.roomy and slot_rows + 1 + len(scene.table.in_play) > body.height - tray_rows
    spanned = ["floor", "slots" if not crowded else "floor" if "boards" in columns else "side"]
    span = Region.from_union([columns[name] for name in spanned])

    # Notes too are wider if the slots leave room. A long note takes rows from the tray.
    for notes_span in (columns["floor"],) if scene.roomy else (span, columns["floor"]):
        usual = 3 if body.height < 28 else 4 if body.height < 38 else 5
        wanted = min(note_rows(scene, notes_span.width), body.height - _FLOOR_ROWS - _HAND_ROWS)
        notes_rows = max(usual, wanted)
        rows = min(tray_rows, body.height - _FLOOR_ROWS - notes_rows)
        if body.height - rows - notes_rows >= slot_rows:
            break
    tray = bottom(span, rows)[0]
    notes = bottom(bottom(notes_span, rows)[1], notes_rows)[0]
    for name, column in columns.items():
        end = min([area.y for area in (tray, notes) if area.overlaps(column)], default=body.bottom)
        columns[name] = top(column, end - column.y)[0]

    many = _has_cards(scene) or len(cards.choices(scene)) > tray.height
    listed = (
        many and not scene.roomy and not scene.table.asks_for_slot and not scene.pointer.inspecting
    )
    side = side_columns.side(scene, columns["side"], frame) if "side" in columns else []
    return [
        *side,
        *(side_columns.boards(scene, columns["boards"], frame) if "boards" in columns else []),
        *_left(scene, columns["slots"], frame, slot_rows, listed),
        _floor(scene, bottom(columns["floor"], _STOCK_ROWS)[1], frame),
        _stock(scene, columns["floor"]),
        _notes(notes, with_log=all(panel.name != "log" for panel in side)),
        *_tray(scene, tray, with_choices=not listed),
    ]


def _left(scene: Scene, area: Region, frame: Frame, slot_rows: int, listed: bool) -> Panels:
    if listed:
        return [Panel("choices", area, cards.draw_choices, frame, "Choose")]
    if area.height - slot_rows < 4:
        return [_slots(scene, area, frame)]
    gaps = 3 if area.height - slot_rows > 2 * len(scene.table.in_play) + 8 else 0
    boxed = frame == "box"
    upper, lower = top(area, slot_rows + gaps - (1 if boxed else 0))
    return [
        _slots(scene, upper, "first" if boxed else frame),
        Panel(
            f"cards {scene.table.shown}",
            lower,
            cards.draw_in_play,
            "last" if boxed else frame,
            scene.table.in_play_title,
            version=scene.version_for("card"),
        ),
    ]


def _frames(scene: Scene, animation: Animation) -> int:
    """A rival's board takes the place of one's own for a moment, unless one is looking around."""
    busy = scene.pointer.inspecting or scene.pointer.page or scene.all_boards_shown
    return 0 if animation.kind == "built" and busy else USUAL_FRAMES


LAYOUT: Final = Layout(
    scene=Scene,
    status=bars.status,
    areas=("slots", "floor"),
    area_shown=area_shown,
    play_area=_play_area,
    stock=_stock,
    figure=draw_figure,
    prompt=bars.prompt,
    frames=_frames,
    report=ReportScreen,
    browsing=(button_for(NEXT_BOARD),),
    menu_pages=("scores",),
)
