"""At a club a table has an address of its own, so that Back leaves it and a reload finds it."""

from typing import Final

from tui.present.club.places import PREFIX
from tui.web.shell import Shell

_TABLE: Final = "table/"


def is_live(screen: str) -> bool:
    """Whether it stands for wherever the host has put the guest, and not for a replay or review."""
    return not screen or screen.startswith((PREFIX, _TABLE))


class ClubAddress:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._session = shell, shell.session
        self.is_moving = False  # the host has yet to take the guest to where the address is

    def _here(self) -> str | None:
        return None if self._session.client.hall else self._session.update.table.id

    def go_there(self) -> None:
        """The browser has set the address. Going to a table in this way never takes a new seat."""
        screen = self._shell.place.screen
        wanted = screen.removeprefix(_TABLE) if screen.startswith(_TABLE) else None
        if self._session.in_club and is_live(screen) and wanted != self._here():
            self.is_moving = True
            self._session.client.go_to(wanted, watch=True) if wanted else self._session.to_hall()

    def follow(self) -> None:
        """Set the address to where the guest is."""
        shell, here = self._shell, self._here()
        screen = shell.place.screen
        if not self._session.in_club or self.is_moving or not is_live(screen):
            return
        if here is not None or screen.startswith(_TABLE):
            shell.place = shell.place._replace(screen=f"{_TABLE}{here}" if here else "")
