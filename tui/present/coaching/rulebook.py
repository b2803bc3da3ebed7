"""Finds a game's rule book and guide, which are Markdown, and things in it and among the cards."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ai.coach import card_use
from core import catalog
from core.text.english import with_count
from core.views import CardGroup, CardInfo
from tui.parts.text import text_of
from tui.parts.things import Section, Spot, Thing
from tui.present.games import for_game


class Passage(NamedTuple):
    place: str  # the headings above it
    text: str


def _page(name: str, copy: str) -> str:
    """A page of the manual. A wheel holds a copy, and a checkout reads it from `docs`."""
    here = Path(__file__).parents[2]
    places = (here / copy, here.parent / "docs" / name)
    return next(place for place in places if place.exists()).read_text("utf-8")


def rules(game: str) -> str:
    return _page(f"{game}.md", f"{game}/rules.md")


def strategy(game: str) -> str:
    """The game's part of the guide, after what holds for both."""
    opening, *parts = re.split(r"(?m)^(?=## )", _page("strategy.md", "strategy.md"))
    title = catalog.game_info(game).title
    return opening + next(part for part in parts if part.startswith(f"## {title}"))


def card_sections(game: str, groups: list[CardGroup], query: str) -> list[Section]:
    """The cards that match a query, by group."""
    kind_marks, sections = for_game(game).kind_marks, []
    for group in groups:
        found = [c for c in group.cards if matches(query, group.title, c.name, c.kind, c.text)]
        things = tuple(_thing(game, card, kind_marks.get(card.card_kind, "")) for card in found)
        sections += [Section(group.title, things=things)] if things else []
    return sections


def key_to_the_figures(game: str, sections: list[Section]) -> str:
    if not any(thing.figures for section in sections for thing in section.things):
        return ""
    gain = "chance of winning" if card_use.shipped(game).unit else "points"
    return f"By era: in how many of its chances strong play takes a card, and the {gain} it adds."


@cache
def _built_in(game: str) -> set[tuple[str, str, str]]:
    groups = catalog.game_info(game).card_groups(None)
    return {(card.name, card.kind, card.text) for group in groups for card in group.cards}


def _use(game: str, card: CardInfo) -> tuple[str, ...]:
    """By era, what strong play makes of it. A pack's own cards have not been measured."""
    if (card.name, card.kind, card.text) not in _built_in(game):
        return ()
    uses = card_use.shipped(game)
    return tuple(
        f"{era}: taken {use.taken:.0%}"
        + ("" if use.worth is None else f", {use.worth:+.1f}{uses.unit}")
        for era, use in uses.cards.get(card.name, {}).items()
    )


def _thing(game: str, card: CardInfo, mark: str) -> Thing:
    return Thing(
        Spot("card", card.name),
        text_of(card.name),
        text_of(card.marked("text")),
        foot=text_of(with_count(card.marked("kind"), card.copies).strip()),
        flavour=card.flavour,
        tint=card.tint,
        mark=mark,
        motif=card.motif,
        figures=_use(game, card),
    )


def section(book: str, heading: str) -> str:
    """The first part with this heading, down to the next heading of any level."""
    found = re.search(rf"^#+ {re.escape(heading)}\n.*?(?=^#|\Z)", book, re.MULTILINE | re.DOTALL)
    return found[0] if found else ""


def passages(book: str) -> list[Passage]:
    """Each paragraph, point of a list and row of a table, as plain text."""
    found, headings = [], list[str]()
    for block in re.sub(r"```.*?```|[*`]", "", book, flags=re.DOTALL).split("\n\n"):
        if heading := re.match(r"(#+) (.*)", block.strip()):
            headings[max(0, len(heading[1]) - 2) :] = [heading[2]]
            continue
        texts = _rows(block) if block.startswith("|") else re.split(r"(?m)^(?:-|\d\.) ", block)
        found += [
            Passage(": ".join(headings), " ".join(text.split())) for text in texts if text.strip()
        ]
    return found


def _rows(table: str) -> list[str]:
    names, _, *rows = [
        [cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()
    ]
    return [
        "; ".join(f"{n}: {cell}" for n, cell in zip(names, row, strict=True) if cell)
        for row in rows
    ]


def matches(query: str, *texts: str) -> bool:
    """Whether every word of the query is there. A plural finds its singular too."""
    whole = " ".join(texts).casefold()
    return all(stem in whole for stem in stems(query))


def stems(query: str) -> list[str]:
    return [re.sub(r"(?<=\w{3})(ies|s|y)$", "", word) for word in query.casefold().split()]
