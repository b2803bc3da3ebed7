"""The files that a page loads: its style, its scripts and its drawings."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

from markupsafe import Markup

from core import catalog
from tui.html import games
from tui.parts.colours import Colours, in_palette
from tui.storage.settings import PALETTES

_STATIC: Final = Path(__file__).with_name("static")
_STYLES: Final = ("base", "things", "table", "screens", "sheets", "room")  # later ones win
_TYPES: Final = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Asset(NamedTuple):
    text: str
    content_type: str


def _declarations(colours: Colours) -> str:
    return ";".join(f"--{name}:{colour}" for name, colour in colours.items())


def _colour_rules() -> Iterator[str]:
    """In the light palette too, fills stay bright, and what is in the class `night` stays dark."""
    by_game = {game: games.for_game(game).colours for game in catalog.GAMES}
    everyone = {name: each for colours in by_game.values() for name, each in colours.items()}
    for game, own in by_game.items():
        for palette in PALETTES:
            selectors = [f".{palette}.{game}", f".{palette} .{game}"]
            if palette == "dark":
                selectors += [f".light.{game} .night", f".light .{game} .night"]
            colours = in_palette({**everyone, **own}, palette)
            yield f"{','.join(selectors)}{{{_declarations(colours)}}}"
    bright = in_palette(everyone, "dark")
    yield f".light{{{_declarations({f'bright-{name}': each for name, each in bright.items()})}}}"
    for name in bright:
        yield f".tint-{name}{{--tint:var(--{name});--fill:var(--bright-{name},var(--{name}))}}"


@cache
def files() -> dict[str, Asset]:
    """By name."""
    styles = [_STATIC / f"{name}.css" for name in _STYLES]
    styles += [games.folder_of(game) / "style.css" for game in catalog.GAMES]
    texts = {"style.css": "\n".join([*(p.read_text("utf-8") for p in styles), *_colour_rules()])}
    for path in (*sorted(_STATIC.glob("*.js")), _STATIC / "favicon.svg"):
        texts[path.name] = path.read_text("utf-8")
    return {name: Asset(text, _TYPES[Path(name).suffix]) for name, text in texts.items()}


@cache
def icons() -> Markup:
    """They are put into the page, since browsers drop the gradients of another file's drawings."""
    folders = (_STATIC, *map(games.folder_of, catalog.GAMES))
    return Markup("".join((folder / "icons.svg").read_text("utf-8") for folder in folders))


@cache
def version() -> str:
    """A page that was loaded with another one must load again."""
    texts = [icons(), *(asset.text for asset in files().values())]
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:12]
