"""The part of the app that deals with the terminal: settings, colours, bell and title."""

from __future__ import annotations

import locale
import os
import time
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from textual import constants, events
from textual.app import App
from textual.filter import LineFilter
from textual.geometry import Size
from textual.message import Message
from textual.theme import Theme

from tui.session.repeats import Press
from tui.storage.profile import Profile
from tui.storage.settings import Settings
from tui.terminal.base import themes
from tui.terminal.base.filters import AsciiOnly, Colourless
from tui.terminal.base.input_queue import InputQueue, caught_up

_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"
_AT_THE_KEYS: Final = 1.0  # the bell doesn't ring within this many seconds of a key
# Textual fails to wrap a text for which borders and padding leave no room. So a terminal with fewer
# columns than this shows the left edge of a screen that has them.
_LEAST_COLUMNS: Final = 20


class Notice(NamedTuple):
    text: str
    error: bool


class NoticesChanged(Message, bubble=False):
    """A table draws the notices itself, where they cover nothing. Other screens show toasts."""


class BaseApp(App[None]):
    TITLE = "Undercities"
    ALLOW_SELECT = False  # Textual's text selection crashes on a widget that is being removed

    def __init__(self, overrides: dict[str, Any]) -> None:
        """`overrides` are settings for this run alone."""
        self.profile = Profile(**overrides)
        self._colourless = [Colourless()] if os.environ.get("NO_COLOR") else []
        self._ascii_only = [AsciiOnly()]
        self._unicode = _terminal_has_unicode()
        super().__init__()
        self.input_queue = InputQueue(self, self._deliver)
        self.notices: list[Notice] = []
        self.press: Press | None = None  # the key or click that is being handled
        self._last_key = -_AT_THE_KEYS
        self._needed, self._window_title = False, ""
        self.apply_theme(themes.DEEP_WATER)

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    @property
    def ascii_only(self) -> bool:
        return self.settings.ascii or not self._unicode

    @property
    def size(self) -> Size:
        return _widened(super().size)

    def get_line_filters(self) -> Sequence[LineFilter]:
        inherited = [] if self.no_color else super().get_line_filters()
        ascii_only = self._ascii_only if self.ascii_only else []
        return [*inherited, *self._colourless, *ascii_only]

    def apply_theme(self, game_theme: Theme) -> None:
        """Take on a game's colours, in the form that the settings ask for."""
        self._game_theme = game_theme
        palette = "dark" if self._colourless else self.settings.theme
        few = self.console.color_system != "truecolor" and not self._colourless
        theme = themes.variant(game_theme, palette, few)
        self.animation_level = (
            "none" if self.settings.reduced_motion else constants.TEXTUAL_ANIMATIONS
        )
        if theme.name != self.theme:
            self.register_theme(theme)
            self.theme = theme.name
            if self.screen_stack:  # a screen that is pushed next needs its variables at once
                self.stylesheet.set_variables(self.get_css_variables())

    def change_settings(self, **changes: Any) -> None:
        if warning := self.profile.change_settings(**changes):
            self.warn(warning)
        self.apply_theme(self._game_theme)
        for screen in self.screen_stack if "ascii" in changes else ():
            for widget in screen.walk_children(with_self=True):
                widget.refresh()

    def tell(self, text: str, timeout: float = 4) -> None:
        self._add_notice(Notice(text, error=False), timeout)

    def warn(self, text: str, timeout: float = 12) -> None:
        self._add_notice(Notice(text, error=True), timeout)

    def tell_chat(self, text: str, timeout: float) -> None:
        """Unlike other notices, a line that is said twice shows twice."""
        self._add_notice(Notice(text, error=False), timeout, again=True)

    def tell_at_table(self, text: str, timeout: float = 4) -> None:
        """For a notice that names one of a table's keys, which other screens don't have."""
        self._add_notice(Notice(text, error=False), timeout, toast=False)

    def _add_notice(
        self, notice: Notice, timeout: float, toast: bool = True, again: bool = False
    ) -> None:
        if again or notice not in self.notices:
            if toast:
                self.call_later(self._toast, notice, timeout)
            self._set_notices([*self.notices, notice])
            self.set_timer(timeout, partial(self._drop_notice, notice))

    def _toast(self, notice: Notice, timeout: float) -> None:
        """A toast that is on its way can't be cleared, so it waits for whoever told it to end."""
        if notice in self.notices:
            severity: Final = "error" if notice.error else "information"
            self.notify(notice.text, severity=severity, timeout=timeout, markup=False)

    def _drop_notice(self, notice: Notice) -> None:
        self._set_notices([other for other in self.notices if other is not notice])

    def drop_notices(self, texts: Collection[str]) -> None:
        if any(notice.text in texts for notice in self.notices):
            self._set_notices([notice for notice in self.notices if notice.text not in texts])

    def clear_notifications(self) -> None:
        super().clear_notifications()
        self._set_notices([])

    def _set_notices(self, notices: list[Notice]) -> None:
        self.notices = notices
        for screen in self.screen_stack:
            screen.post_message(NoticesChanged())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            event.size = event.virtual_size = event.container_size = _widened(event.size)
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
        elif event.is_forwarded:  # it has come back unhandled, to be looked up in the bindings
            await self._deliver(event)
        elif isinstance(event, events.Key):
            self._last_key = time.monotonic()
            if not self.note_presence(event):
                self.input_queue.put(_normalised(event))
        elif not (isinstance(event, events.MouseDown) and self.note_presence(event)):
            self.input_queue.put(event)

    def note_presence(self, event: events.Key | events.MouseDown) -> bool:
        """Called for each key and click as it arrives. True if that uses it up."""
        return False

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.press = Press(event.key, event.time)
        elif isinstance(event, events.MouseDown):
            self.press = Press("click", event.time, event.screen_x, event.screen_y)
        if self.screen_stack and not self.screen.is_mounted:
            await caught_up(self.screen)
        if self.screen_stack and not self._pages_palette_without_room(event):
            await super().on_event(event)

    def _pages_palette_without_room(self, event: events.Event) -> bool:
        """Textual fails at that, as it would in a `Menu`."""
        return (
            isinstance(event, events.Key)
            and event.key in ("pageup", "pagedown")
            and any(not each.scrollable_content_region for each in self.screen.query("CommandList"))
        )

    def ring(self) -> None:
        if self.settings.bell:
            self.bell()

    def signal_turn(self, needed: bool) -> None:
        """Say in the window's title whether the user is needed, and ring when that begins."""
        away = time.monotonic() - self._last_key > _AT_THE_KEYS
        if needed and not self._needed and away:
            self.ring()
        self._needed = needed
        self.title = f"Your move - {self.TITLE}" if needed else self.TITLE
        if self.title != self._window_title:
            if not self._window_title:
                self.write_codes(_SAVE_TITLE)
            self.write_codes(f"\x1b]2;{self.title}\x07")
            self._window_title = self.title

    def on_unmount(self) -> None:
        if self._window_title:
            self.write_codes(f"\x1b]2;\x07{_RESTORE_TITLE}")

    def write_codes(self, codes: str) -> None:
        if self._driver is not None and not self.is_headless:
            self._driver.write(codes)


def _widened(size: Size) -> Size:
    return size.with_width(max(size.width, _LEAST_COLUMNS))


def _normalised(key: events.Key) -> events.Key:
    if key.key == "ctrl+j":  # an Enter typed during start-up, while the terminal still edits lines
        return events.Key("enter", "\r")
    if key.key.isupper() and len(key.key) == 1:  # Caps Lock; a text field still gets the capital
        return events.Key(key.key.lower(), key.character)
    return key


def _terminal_has_unicode() -> bool:
    # Python writes UTF-8 even in the C locale, so its streams don't tell.
    return os.name == "nt" or "utf" in locale.getencoding().lower()
