"""Renders a template into parts, by id, so that only those that have changed need be sent."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Final, NamedTuple

import jinja2
import segno
from markupsafe import Markup

from core import catalog
from core.text.english import capital
from tui.html import games
from tui.html.controls import act_on, control
from tui.html.text import from_markdown, html_of, icon
from tui.parts.text import YOU, words
from tui.parts.things import Spot
from tui.parts.times import long_date

ROOT: Final = "page"  # the id of the part that holds all the others

Parts = dict[str, str]


class View(NamedTuple):
    """A template, and what it draws."""

    template: str
    context: Mapping[str, Any]


@lru_cache(maxsize=8)
def _qr_code(link: str) -> Markup:
    code = segno.make_qr(link, error="L")
    return Markup(code.svg_inline(omitsize=True, border=2, light="#fff", lineclass=None))


@cache
def _environment() -> jinja2.Environment:
    of_games = {g: jinja2.FileSystemLoader(games.folder_of(g) / "templates") for g in catalog.GAMES}
    shared = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([shared, jinja2.PrefixLoader(of_games)]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "html": html_of,
        "words": words,
        "capital": capital,
        "markdown": from_markdown,
        "date": long_date,
        "type_name": lambda value: type(value).__name__,
    }
    environment.globals |= {
        "icon": icon,
        "control": control,
        "does": lambda *act: control(act_on(*act)),
        "Spot": Spot,
        "YOU": YOU,
        "qr_code": _qr_code,
        "game_html": games.for_game,
    }
    for game in catalog.GAMES:
        environment.globals[game] = games.for_game(game).helpers
    return environment


def load_templates() -> None:
    """So that no guest waits for one to be compiled."""
    for name in _environment().list_templates():
        _environment().get_template(name)


def whole(template: str, context: Mapping[str, Any]) -> str:
    return _environment().get_template(template).render(context)


def in_parts(template: str, context: Mapping[str, Any]) -> Parts:
    """`{% call part(id) %}` leaves an empty element, and lists its contents apart.

    `{{ draw(view) }}` renders another template, with its own context on top of this one.
    """
    parts: Parts = {}

    def part(id: str, classes: str = "", *, label: str = "", caller: Callable[[], str]) -> Markup:
        """One with a label is a region that can be scrolled by keyboard."""
        parts[id] = str(caller())
        if not label:
            return Markup('<div id="{}" class="{}" data-part></div>').format(id, classes)
        region = '<section id="{}" class="{}" aria-label="{}" tabindex="0" data-part></section>'
        return Markup(region).format(id, classes, label)

    def draw(view: View) -> Markup:
        return Markup(whole(view.template, {**context, **view.context, "part": part, "draw": draw}))

    parts[ROOT] = str(draw(View(template, {})))
    return parts
