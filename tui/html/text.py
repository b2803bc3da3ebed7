"""Turns texts into HTML. Whatever is not made here is escaped."""

from functools import lru_cache
from typing import Final

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from core.text.marks import Fragment
from tui.parts.text import STRESS, Text

_STAR: Final = "★"
# Its links lead to other pages of the manual, which are not served.
_MARKDOWN: Final = MarkdownIt("js-default")
_MARKDOWN.add_render_rule("link_open", lambda *_: "")
_MARKDOWN.add_render_rule("link_close", lambda *_: "")


@lru_cache(maxsize=128)
def icon(name: str) -> Markup:
    """One of the drawings in `icons.svg`, or in a game's own."""
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>').format(name)


@lru_cache(maxsize=8192)
def html_of(text: Text) -> Markup:
    return Markup("").join(map(_fragment, text))


def _fragment(fragment: Fragment) -> Markup:
    words, kind, ref = fragment
    if kind == "amount":
        return _amount(words, str(ref))
    if kind == "seat":
        return Markup('<b class="tinted tint-seat{}"><bdi>{}</bdi></b>').format(ref, words)
    if kind == STRESS:
        return Markup("<strong>{}</strong>").format(words)
    return Markup("<b>{}</b>").format(words) if kind else escape(words)


def _amount(words: str, good: str) -> Markup:
    """Where room is short, the style hides the noun from the eye."""
    if good == "dollars" or _STAR in words:  # it has its sign already
        return Markup('<b class="amount">{}</b>').format(words)
    figure, space, noun = words.partition(" ")
    html = Markup('<b class="amount">{}{}</b><span class="noun">{}</span>')
    return html.format(figure, icon(good), space + noun)


@lru_cache(maxsize=64)
def from_markdown(text: str) -> Markup:
    """Its headings go below that of the sheet which shows it."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = "h3"
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
