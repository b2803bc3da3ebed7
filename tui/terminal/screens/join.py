"""Lists the hosts on the LAN, and asks for an address, the code and a name."""

import asyncio
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, OptionList, Static

from net.client.errors import CodeRefused, JoinError, KeyChanged
from net.input_limits import check_name
from net.protocol import Join
from net.transport import discovery
from net.transport.address import Address
from tui.storage import app_state
from tui.terminal.base import navigation
from tui.terminal.base.menu import Menu
from tui.terminal.base.screen import BaseScreen
from tui.terminal.widgets.forms.key_line import KeyLine

_HOSTS_SHOWN: Final = 5  # any more are scrolled, so that the form fits 24 lines


class JoinForm(BaseScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    def __init__(self, invitation: navigation.OpenJoinForm) -> None:
        super().__init__()
        self._given, self._last = invitation, app_state.load().last_host
        self._warned_of: Address | None = None

    def compose(self) -> ComposeResult:
        given, last = self._given, self._last
        address = str(given.address or (last.address if last else ""))
        name = given.name or (last.name if last else self.base_app.settings.name)
        with Vertical(classes="box") as box:
            box.border_title = "Join a game"
            yield Static(id="search")
            yield Menu(id="hosts")
            yield Static("Address")
            yield Input(address, "ADDR or ADDR:PORT", id="address", compact=True)
            yield Static("Code")
            yield Input(
                given.code or self._code_for(address),
                "as the host shows it",
                id="code",
                compact=True,
            )
            yield Static("Your name")
            yield Input(name, id="name", compact=True)
            yield Static(id="problem", markup=False)
            yield Horizontal(Button("Join", compact=True), classes="buttons")
        yield KeyLine(("↑↓", "move"), ("enter", "choose, join"), ("esc", "back"))

    def _code_for(self, address: str) -> str:
        return self._last.code if self._last and self._last.address == address else ""

    def on_mount(self) -> None:
        hosts = self.query_one("#hosts")
        hosts.display, hosts.styles.max_height = False, _HOSTS_SHOWN
        self.query_one("#code" if self._given.address else "#address").focus()
        if self._given.at_once:
            self.call_after_refresh(self.on_button_pressed)
        elif self._given.address is None and discovery.allowed():
            self.run_worker(self._search())

    async def _search(self) -> None:
        status, hosts = self.query_one("#search", Static), self.query_one(Menu)
        status.update("Looking for hosts on the LAN…")
        # By address. A host is never dropped from the list: its answer may just have been lost.
        names: dict[str, str] = {}
        while True:
            found = await asyncio.to_thread(discovery.find)
            names |= {str(host.address): host.name for host in found}
            hosts.offer([(f"{name}  {at}", at) for at, name in names.items()])
            if not names:
                status.update("No host found yet. Still looking; an address always works.")
            elif not hosts.display:
                status.update("Hosts on the LAN")
                hosts.display = True
                if not self.query_one("#address", Input).value:
                    hosts.focus()
            await asyncio.sleep(1)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        address, code = self.query_one("#address", Input), self.query_one("#code", Input)
        if code.value == self._code_for(address.value):  # one host's code is not for another
            code.value = self._code_for(str(event.option_id))
        address.value = str(event.option_id)
        if name := app_state.load().club_names.get(address.value):
            self.query_one("#name", Input).value = name
        self.query_one("#code").focus()

    def on_input_submitted(self) -> None:
        self.on_button_pressed()

    def on_button_pressed(self) -> None:
        place, code, name = (entry.value for entry in self.query(Input))
        try:
            address = Address.parse(place)
            join = Join(name=check_name(name), code=code.strip() or None, watch=self._given.watch)
        except ValueError as error:
            self.query_one("#problem", Static).update(str(error))
        else:
            if join.name != (self._given.name or self.base_app.settings.name):
                self.base_app.change_settings(name=join.name)
            trust = address == self._warned_of
            self.post_message(navigation.Connect(address, join, trust, self._given.also))

    def refuse(self, error: JoinError) -> None:
        text = str(error).removesuffix(" (--code)")
        if isinstance(error, KeyChanged):
            self._warned_of = Address.parse(self.query_one("#address", Input).value)
            text += ". Join again to trust the new key."
        elif isinstance(error, CodeRefused):
            self.query_one("#code").focus()
        self.query_one("#problem", Static).update(text)
