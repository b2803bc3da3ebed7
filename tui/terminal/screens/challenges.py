"""Set games to play: the deals of the day, a friend's deal, and the challenges."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from core import catalog
from core.packs.reader import Twisted
from core.text.english import capital, listed, number
from core.text.marks import plain
from net.storage.content import challenges, deal_day, deals
from net.storage.seating.setup import TableSetup
from tui.parts.times import long_date, short_date
from tui.storage.catch_up import catch_up
from tui.terminal.base import navigation
from tui.terminal.base.menu import Menu
from tui.terminal.base.screen import BaseScreen
from tui.terminal.widgets.forms.key_line import KeyLine


class _Offer(NamedTuple):
    id: str
    label: Content
    about: Content
    setup: Callable[[], TableSetup] | None = None  # a friend's deal needs its code first


class ChallengesScreen(BaseScreen):
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "close"),
        Binding("enter", "play", priority=True),  # so that a click only shows the story
    ]

    def __init__(self, at: str = "") -> None:
        """The cursor starts on the challenge of that name."""
        super().__init__()
        self._offers: list[_Offer] = []
        self._at = at

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Challenges and deals"
            yield Menu()
            yield Static("Reading…", id="about")
        yield KeyLine(("↑↓", "move"), ("enter", "play"), ("esc", "back"))

    def on_mount(self) -> None:
        self.in_thread(lambda: list(_offers()), self._show)

    def _show(self, offers: list[_Offer]) -> None:
        self._offers = offers
        menu = self.query_one(Menu).offer([(offer.label, offer.id) for offer in offers])
        places = [n for n, offer in enumerate(offers) if offer.id.endswith(f":{self._at}")]
        menu.highlighted = (places or [0])[0]
        self.call_after_refresh(menu.scroll_to_highlight)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#about", Static).update(self._offers[event.option_index].about)

    def action_play(self) -> None:
        if (place := self.query_one(Menu).highlighted) is None:
            return
        if (setup := self._offers[place].setup) is not None:
            self.in_thread(partial(_attempt, setup), self._play)
        elif self.app.screen is self:
            self.app.push_screen(CodeForm(), self._play)

    def _play(self, setup: TableSetup | ValueError | None) -> None:
        if isinstance(setup, ValueError):
            self.base_app.warn(str(setup))
        elif setup is not None:
            self.post_message(navigation.Play(setup))


class CodeForm(BaseScreen):
    """A form whose result is the set-up of a friend's game."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as form:
            form.border_title = "A friend's deal"
            yield Static("Type the code from the end of their game.")
            yield Input(compact=True, max_length=100)
            yield Static(id="problem", markup=False)
        yield KeyLine(("enter", "play"), ("esc", "back"))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.in_thread(partial(_attempt, partial(deals.setup_for, event.value)), self._answer)

    def _answer(self, setup: TableSetup | ValueError) -> None:
        if isinstance(setup, ValueError):
            self.query_one("#problem", Static).update(f"{capital(str(setup))}.")
        else:
            self.close(setup)


def _attempt(setup: Callable[[], TableSetup]) -> TableSetup | ValueError:
    try:
        return setup()
    except ValueError as error:
        return error


def _offers() -> Iterator[_Offer]:
    history = catch_up().history
    today, on_offer = deal_day.today(), challenges.on_offer()
    for game in catalog.GAMES:
        scores = [played.score for played in history.finished(game) if played.day == today]
        done = f"  {number(scores[0], ('point', 'points'))}" if scores else ""
        title = catalog.game_info(game).short_title
        label = Content.assemble(f"Deal of the day, {short_date(today)}: {title}", (done, "bold"))
        about = (
            f"Everyone gets the same deal on {long_date(today)}, on any machine. Compare your "
            "scores. The day changes at midnight UTC."
        )
        yield _Offer(f"daily {game}", label, Content(about), partial(deals.of_the_day, game, today))
    about = "Every game ends with a code. It gives you the same seat and deal, and a score to beat."
    yield _Offer("code", Content("A friend's deal, by its code…"), Content(about))
    for game in catalog.GAMES:
        for place, twisted in enumerate([each for each in on_offer if each.game == game], 1):
            yield _challenge(twisted, place, history.medal(game, twisted.challenge.name))


def _challenge(twisted: Twisted, place: int, medal: str) -> _Offer:
    challenge, game = twisted.challenge, twisted.game
    label = Content.assemble(
        (f"{capital(game)} {place}".ljust(14), "dim"),
        challenge.name,
        (f"  ★ {medal}" if medal else "", "bold"),
    )
    rivals = [f"Against bots: {listed(challenge.bots)}."] if challenge.bots else []
    goals = [f"{capital(name)}: {plain(goal.text(game))}" for name, goal in challenge.goals.items()]
    about = Content.assemble(
        " ".join([challenge.story, *rivals]), "\n", ("\n".join(goals), "$accent")
    )
    return _Offer(f"{game}:{challenge.name}", label, about, partial(challenges.setup_for, twisted))
