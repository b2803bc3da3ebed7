"""Where the table's panels go, at each size of terminal."""

from collections.abc import Hashable
from functools import partial
from typing import Final

from textual.geometry import Region

from tui.parts.things import Spot
from tui.terminal.table.layout import Layout
from tui.terminal.table.notices import note_rows, notes_panel
from tui.terminal.widgets.bars import PromptLine
from tui.terminal.widgets.chips import lines_needed
from tui.terminal.widgets.panels import Frame, Panel, bottom, left, right, share, top
from tui.terminal.widgets.symbols import Run
from tui.undermined.terminal.panels import dice, mine, players, things
from tui.undermined.terminal.panels.detail import draw_detail, draw_log
from tui.undermined.terminal.results import Results
from tui.undermined.terminal.scene import TUMBLE, Scene, frames

Panels = list[Panel[Scene]]

_GALLERY_ROWS: Final = 5  # the least for a picture of the mine
_DICE_COLUMNS: Final = 42


def area_shown(scene: Scene) -> str:
    """Unless the player has picked an area, it is the shop while the cursor is in it."""
    if scene.pointer.area is not None and not scene.rolling:
        return scene.pointer.area
    shop = {thing.spot for thing in scene.table.shop}
    return "shop" if shop & scene.highlighted else "mine"


def _play_area(scene: Scene, body: Region) -> Panels:
    return (_narrow if scene.narrow else _roomy if scene.roomy else _compact)(scene, body)


def _stock(scene: Scene, area: Region) -> Panel[Scene]:
    return Panel("stock", bottom(area, 1)[0], things.draw_stock, ground="on $panel")


def _notes(area: Region, with_log: bool = True) -> Panel[Scene]:
    return notes_panel(area, partial(draw_detail, with_log=with_log))


def _mine(scene: Scene, area: Region) -> Panels:
    """The picture, with the chances or the dice below it or, if it is wide, beside it."""
    if area.height >= _GALLERY_ROWS + dice.ROWS - 1:  # the last row only repeats the picture
        numbers, picture = bottom(area, min(dice.ROWS, area.height - _GALLERY_ROWS))
    elif area.width >= 2 * _DICE_COLUMNS - 4:
        numbers, picture = right(area, _DICE_COLUMNS - 2)
    else:
        return [Panel("dice", area, dice.draw_rock_and_dice)]
    version = (
        scene.version,
        scene.rolling and (scene.frame, scene.roll_frame),
        scene.rolling,
        scene.shown_roll is None,
        Spot("rock", 0) in scene.highlighted,
    )
    return [
        Panel("mine", picture, mine.draw_mine, version=version),
        Panel("dice", numbers, dice.draw_chances_or_roll),
    ]


def _players_version(scene: Scene) -> Hashable:
    pointed = {*scene.highlighted, *filter(None, [scene.pointer.cursor])}
    here = frozenset(spot for spot in pointed if spot.kind in ("player", "held"))
    return scene.version, scene.tumbling, scene.roomy, here


def _player_rows(scene: Scene, area: Region) -> Panel[Scene]:
    return Panel("players", area, players.draw_rows, version=_players_version(scene))


def _button_rows(scene: Scene, width: int, most: int) -> int:
    return min(most, max(1, lines_needed(things.buttons(scene), width)))


def _narrow(scene: Scene, body: Region) -> Panels:
    cards = [*scene.table.items, *scene.table.events, *scene.table.treasures]
    lines = lines_needed(things.own_chips(scene, cards), body.width)
    buttons, body = bottom(body, 2 * _button_rows(scene, body.width, 3))
    area_rows = len(scene.table.names) + 1 + dice.ROWS
    notes_wanted = max(4, note_rows(scene, body.width))
    notes_rows, own_rows = share(
        body.height - area_rows - 1, [3, min(3, lines)], [notes_wanted, 2 * lines]
    )
    height = 2 if own_rows >= 2 * lines else 1
    own, body = bottom(body, min(own_rows, height * lines))
    notes, body = bottom(body, notes_rows + own_rows - own.height)
    area = bottom(body, 1)[1]
    rows, below = top(area, len(scene.table.names) + 1)
    if area_shown(scene) == "shop":
        main = [Panel("shop", area, things.draw_shop)]
    else:
        main = [_player_rows(scene, rows), *_mine(scene, below)]
    return [
        *main,
        _stock(scene, body),
        _notes(notes),
        Panel("own", own, partial(things.draw_own_chips, cards=cards, height=height)),
        Panel("buttons", buttons, things.draw_buttons),
    ]


def _compact(scene: Scene, body: Region) -> Panels:
    """The answers to a question take the place of the shop, which is closed then."""
    rows, body = top(body, len(scene.table.names) + 1)
    groups = {
        "Items": scene.table.items,
        "Loot": scene.table.treasures,
        "Events": scene.table.events,
    }
    groups = {label: cards for label, cards in groups.items() if cards}
    wanted = [
        lines_needed(things.own_chips(scene, c), body.width - things.LABEL) for c in groups.values()
    ]
    shop_rows = 5 if body.height >= 24 else 4
    button_rows = 1 if scene.table.answering else _button_rows(scene, body.width, 2)
    heights = share(
        body.height - shop_rows - button_rows - dice.ROWS - 1, [1] * len(groups), wanted
    )
    lower, upper = bottom(body, shop_rows + button_rows + sum(heights))
    if scene.table.answering:
        answers, lower = bottom(lower, shop_rows + button_rows)
        panels = [Panel("answers", answers, things.draw_answers)]
    else:
        (shop, lower), buttons = top(lower, shop_rows), bottom(lower, button_rows)[0]
        panels = [
            Panel("shop", shop, things.draw_shop),
            Panel("buttons", buttons, things.draw_buttons),
        ]
    own: Panels = []
    for (label, cards), height in zip(groups.items(), heights, strict=True):
        area, lower = top(lower, height)
        own.append(Panel(label, area, partial(things.draw_own_chips, cards=cards, label=label)))
    shaft, notes = left(upper, max(_DICE_COLUMNS, upper.width // 2))
    return [
        _player_rows(scene, rows),
        *_mine(scene, shaft),
        _notes(notes),
        *own,
        *panels,
    ]


def _roomy(scene: Scene, body: Region) -> Panels:
    boxed = body.width >= 140 and body.height >= 38
    frame: Frame = "box" if boxed else "rule"
    gap = (0, 0, 0, 0 if boxed else 1)
    side, body = left(body, min(46, max(33, body.width // 4)))
    body = body.shrink(gap)
    rows = players.BLOCK_ROWS + (1 if side.height > 8 * len(scene.table.names) else 0)
    miners, log = top(side, min(side.height - 6, rows * len(scene.table.names) + 1))
    own_rows = (
        0 if scene.table.seat is None else 5 if body.height < 36 else 6 if body.height < 48 else 7
    )
    own_frame: Frame = "rule" if own_rows > 5 else "none"  # the pictures come before the titles
    events, body = bottom(body, own_rows)
    items, body = bottom(body, own_rows)
    loot, body = bottom(body, 1 if own_rows and scene.table.treasures else 0)
    shop, middle = right(body, min(40, max(30, body.width // 3)))
    buttons, middle = bottom(middle, max(2, _button_rows(scene, middle.width, 4)))
    notes_rows = max(
        4 if body.height < 28 else 5,
        min(note_rows(scene, middle.width), middle.height - dice.ROWS - 2),
    )
    notes, middle = bottom(middle, notes_rows)
    outline: Panel[Scene] = Panel("outline", middle, lambda canvas, scene: None, frame, "The mine")
    return [
        Panel(
            "players",
            miners,
            players.draw_blocks,
            "first" if boxed else frame,
            "Miners",
            version=_players_version(scene),
        ),
        Panel(
            "log",
            log,
            draw_log,
            "last" if boxed else frame,
            "Log",
            version=(scene.version, scene.animation is None, scene.tumbling),
        ),
        outline,
        *_mine(scene, outline.inside),
        Panel("shop", shop.shrink(gap), things.draw_shop, frame, "Shop"),
        _notes(notes, with_log=False),
        Panel(
            "loot",
            loot,
            partial(things.draw_own_chips, cards=scene.table.treasures, label="Loot"),
        ),
        Panel(
            "items",
            items,
            partial(things.draw_own_tiles, cards=scene.table.items),
            own_frame,
            "Your items",
        ),
        Panel(
            "events",
            events,
            partial(things.draw_own_tiles, cards=scene.table.events),
            own_frame,
            "Your Events",
        ),
        Panel("buttons", buttons, things.draw_buttons),
    ]


def _status(scene: Scene) -> list[list[Run]]:
    facts, fewest = (", ".join(each) for each in scene.table.status)
    forms = (("Undermined! Pairadice City", facts), ("Undermined!", facts), ("Undermined!", fewest))
    titled = [[(f" {title} ", "bold $accent"), (text, "")] for title, text in forms]
    return [*titled, [(f" {fewest}", "")]]


def _prompt(scene: Scene, line: PromptLine) -> PromptLine:
    """The winner is not named until the last roll has been shown."""
    return PromptLine("The dice fall…", False, []) if scene.table.over and scene.rolling else line


LAYOUT: Final = Layout(
    scene=Scene,
    status=_status,
    areas=("mine", "shop"),
    area_shown=area_shown,
    play_area=_play_area,
    stock=_stock,
    figure=things.draw_discards,
    prompt=_prompt,
    frames=frames,
    report=Results,
    veiled_frames=TUMBLE,
)
