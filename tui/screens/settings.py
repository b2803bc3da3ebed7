"""The form for the user's settings. Each change holds at once."""

from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from core.catalog import spell
from net.input_limits import PACES, check_name
from tui.base.screen import BaseScreen, key_line
from tui.storage import settings
from tui.widgets.chooser import Chooser

_ROWS: Final = {
    "theme": ("Colours", "Dark, light, or colour-blind, which sets no red against green."),
    "ascii": ("ASCII only", "For a terminal or a font that lacks the drawing characters."),
    "reduced_motion": ("Reduced motion", "Dice don't tumble, and nothing slides."),
    "bell": ("Bell", "Ring when the table starts to wait for you."),
    "confirm_turn": ("Confirm turns", "Ask before the move that ends your turn."),
    "pace": (
        "Bots' pace",
        "The pause before a bot's move in a new game. At a table, press + or -.",
    ),
}


class SettingsScreen(BaseScreen):
    AUTO_FOCUS = "Chooser"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter", "close"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    def _values(self, setting: str) -> dict[str, object]:
        """By how they are shown."""
        if setting == "pace":
            return {f"{pace:g} s": pace for pace in sorted({*PACES, self.base_app.settings.pace})}
        return {spell(v): v for v in (settings.PALETTES if setting == "theme" else (False, True))}

    def compose(self) -> ComposeResult:
        now = self.base_app.settings
        self._offered = {setting: self._values(setting) for setting in _ROWS}
        with Vertical(classes="box") as form:
            form.border_title = "Settings"
            with Horizontal(classes="row"):
                yield Static("Your name")
                yield Input(now.name, compact=True)
            for setting, (label, help) in _ROWS.items():
                row, values = Chooser(label, setting, help), self._offered[setting]
                row.offer(
                    list(values), next(t for t in values if values[t] == getattr(now, setting))
                )
                yield row
            yield Static(id="explanation", markup=False)
        yield key_line(("↑↓", "move"), ("←→", "change"), ("esc", "done"))

    def on_descendant_focus(self) -> None:
        usual = "What you are called at a new table."
        self._explain(self.focused.help if isinstance(self.focused, Chooser) else usual)

    def _explain(self, text: str) -> None:
        self.query_one("#explanation", Static).update(text)

    def on_chooser_changed(self, event: Chooser.Changed) -> None:
        setting = str(event.chooser.id)
        self.base_app.change_settings(**{setting: self._offered[setting][event.value]})

    def on_input_changed(self, event: Input.Changed) -> None:
        try:
            if (name := check_name(event.value)) != self.base_app.settings.name:
                self.base_app.change_settings(name=name)
            self.on_descendant_focus()
        except ValueError as error:
            self._explain(f"You are still {self.base_app.settings.name}: {error}.")

    def on_input_submitted(self) -> None:
        self.focus_next()
