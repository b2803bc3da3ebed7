"""Text that knows what its words stand for, with people's names in place of seats."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from core.text.marks import Fragment, fragments

YOU: Final = "You"  # what the screens call their own seat
STRESS: Final = "stress"  # the kind of a fragment that a lesson stresses

Text = tuple[Fragment, ...]


@dataclass(frozen=True)
class Paragraph:
    text: Text
    tint: str = ""  # the name of a colour of the theme
    strong: bool = False
    minor: bool = False  # it may be left out where room is short


@lru_cache(maxsize=4096)
def text_of(marked: str, names: tuple[str, ...] = ()) -> Text:
    """`names` are by seat. A seat without one keeps the words that the game has for it."""
    return tuple(_named(fragment, names) for fragment in fragments(marked))


def _named(fragment: Fragment, names: tuple[str, ...]) -> Fragment:
    text, kind, seat = fragment
    if kind != "seat" or not isinstance(seat, int) or seat >= len(names):
        return fragment
    owning = text.endswith("'s")
    if names[seat] != YOU:
        return fragment._replace(text=names[seat] + ("'s" if owning else ""))
    pronoun = "your" if owning else "you"
    return fragment._replace(text=pronoun.capitalize() if text[0].isupper() else pronoun)


def words(text: Text) -> str:
    return "".join([fragment.text for fragment in text])


def paragraph(marked: str, tint: str = "", strong: bool = False) -> Paragraph:
    """For a text that names no seat."""
    return Paragraph(text_of(marked), tint, strong)


def seat_tint(seat: int) -> str:
    return f"seat{seat}"
