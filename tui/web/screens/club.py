"""A club's pages. Which one is shown is a part of the page's address."""

from tui.html.render import View
from tui.parts.acts import Act
from tui.parts.effects import Effect, Visit
from tui.present.club.places import PREFIX, Place
from tui.present.club.presenter import ClubPresenter
from tui.web.screens.base import Sheet
from tui.web.screens.lobby import WithSetup
from tui.web.shell import Shell


class ClubScreen(WithSetup):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._presenter = ClubPresenter(shell.session)

    def _follow_place(self) -> None:
        """A replay lies over the page that led to it."""
        screen = self.shell.place.screen
        if not screen or screen.startswith(PREFIX):
            self.shell.club_page = screen
            self._presenter.visit(Place.parse(screen))

    @property
    def ready(self) -> bool:
        self._follow_place()
        return not self._presenter.page().loading

    def follow(self, news: bool) -> None:
        self._follow_place()
        if news:
            self.carry_out(self._presenter.follow(), self.act)

    def view(self) -> View:
        self._follow_place()
        return View("club.html", {"page": self._presenter.page()})

    def sheet(self, name: str) -> Sheet | None:
        return self.setup_sheet(name, self._presenter.usual_setup(), "Open the table")

    def act(self, act: Act, value: str = "") -> None:
        if setup := self.filled_in(act, value):
            self._presenter.open_table(setup)
        self.carry_out(self._presenter.act(act, value), self.act)

    def carry_out_own(self, effect: Effect) -> None:
        if isinstance(effect, Visit):
            self.shell.go(effect.place)
            self._follow_place()
        else:
            super().carry_out_own(effect)
