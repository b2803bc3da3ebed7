"""The form for the user's settings. Each change takes effect at once."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from tui.storage.settings import SETTINGS, Setting
from tui.terminal.base.screen import BaseScreen
from tui.terminal.widgets.forms.chooser import Chooser
from tui.terminal.widgets.forms.key_line import KeyLine


class SettingsScreen(BaseScreen):
    AUTO_FOCUS = "Chooser"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter", "close"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    def compose(self) -> ComposeResult:
        current = self.base_app.settings._asdict()
        self._offered = {key: _offered(SETTINGS[key], current[key]) for key in SETTINGS}
        with Vertical(classes="box") as form:
            form.border_title = "Settings"
            for key, setting in SETTINGS.items():
                if setting.offered:
                    row = Chooser(setting.label, key, setting.explanation)
                    row.offer(list(self._offered[key]), setting.show(current[key]))
                    yield row
                else:
                    with Horizontal(classes="row"):
                        yield Static(setting.label)
                        yield Input(current[key], id=key, compact=True)
            yield Static(id="explanation", markup=False)
        yield KeyLine(("↑↓", "move"), ("←→", "change"), ("esc", "done"))

    def on_descendant_focus(self) -> None:
        if self.focused is not None and self.focused.id in SETTINGS:
            self._explain(SETTINGS[str(self.focused.id)].explanation)

    def _explain(self, text: str) -> None:
        self.query_one("#explanation", Static).update(text)

    def on_chooser_changed(self, event: Chooser.Changed) -> None:
        setting = str(event.chooser.id)
        self.base_app.change_settings(**{setting: self._offered[setting][event.value]})

    def on_input_changed(self, event: Input.Changed) -> None:
        key = str(event.input.id)
        current = getattr(self.base_app.settings, key)
        try:
            if (value := SETTINGS[key].read(event.value)) != current:
                self.base_app.change_settings(**{key: value})
            self.on_descendant_focus()
        except ValueError as error:
            self._explain(f"{SETTINGS[key].label} is still {current}: {error}.")

    def on_input_submitted(self) -> None:
        self.focus_next()


def _offered(setting: Setting, current: Any) -> dict[str, object]:
    """The values by how they are shown. One that was typed into the file is among them."""
    values = setting.offered if current in setting.offered else sorted([*setting.offered, current])
    return {setting.show(value): value for value in values}
