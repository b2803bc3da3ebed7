"""What lies on a table or a page."""

from dataclasses import dataclass
from typing import NamedTuple

from tui.parts.text import Paragraph, Text


class Spot(NamedTuple):
    """Something on the table that can be pointed at."""

    kind: str
    name: str | int


@dataclass(frozen=True)
class Thing:
    """A card, a tile, a slot or an answer."""

    spot: Spot
    title: Text
    text: Text = ()
    short: Text = ()  # for where the text doesn't fit
    badge: Text = ()  # a word or two that are shown even on a single line
    foot: Text = ()  # what sort of thing it is
    flavour: str = ""  # shown where there is room left
    tint: str = ""  # the name of its colour in the game's theme
    mark: str = ""  # the sign of its kind
    kind: str = ""  # if a page has a drawing for that sign
    motif: str = ""  # of its picture
    key: str = ""  # that chooses it
    dim: bool = False  # it is used up, or out of the question
    held: bool = False  # picked up, waiting for the rest of the choice
    figures: tuple[str, ...] = ()  # short lines under its text, in the card browser


@dataclass(frozen=True)
class Section:
    """A part of a page. One without a title goes on from the one before."""

    title: str = ""
    figure: object = None  # one of the game's own, such as a track or a score sheet
    paragraphs: tuple[Paragraph, ...] = ()
    things: tuple[Thing, ...] = ()
