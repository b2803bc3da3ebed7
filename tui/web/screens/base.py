"""The base of every screen."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from core.text.english import capital
from net import protocol
from tui.html.render import View
from tui.parts import effects
from tui.parts.acts import Act
from tui.parts.effects import Effect, Open
from tui.parts.log import Entry
from tui.web.shell import Question, Shell


class Sheet(NamedTuple):
    """It rises over a screen."""

    title: str
    view: View
    closing: Act | None = Act("close")  # what its cross, Escape and a tap beside it do


class Screen:
    game = ""  # whose colours and rules it has, if it is about one

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @property
    def stamp(self) -> object:
        """It changes whenever one of its buttons could change its meaning."""
        return None

    @property
    def chat(self) -> Sequence[Entry] | None:
        return None

    @property
    def pack(self) -> str | None:
        return None

    @property
    def ready(self) -> bool:
        """If not, it will have more to draw in a moment."""
        return True

    def follow(self, news: bool) -> None:
        """Called after each poll of the host."""

    def refused(self, error: protocol.Error) -> None:
        self.shell.warn(f"{capital(error.reason)}.")

    def view(self) -> View:
        raise NotImplementedError

    def sheet(self, name: str) -> Sheet | None:
        """One of its own. The name may be empty, for one that opens by itself."""
        return None

    def act(self, act: Act, value: str = "") -> None:
        """One that the page has offered."""

    def point(self, act: Act | None) -> None:
        """The mouse is on the button for this act."""

    def close(self) -> None:
        """Another screen takes its place."""

    def carry_out(self, wanted: Iterable[Effect], answer: Callable[..., object]) -> None:
        """`answer` gets the act of a question that is answered with yes, or with a text."""
        shell = self.shell
        for effect in wanted:
            match effect:
                case effects.Ring():
                    shell.ring()
                case effects.Tell():
                    shell.tell(effect)
                case effects.ClearNotices(answers_only=True):
                    shell.drop_notices(lambda notice: notice.until_a_move)
                case effects.ClearNotices():
                    shell.drop_notices(lambda _: True)
                case effects.Confirm(question, no, yes, act):
                    shell.question = Question(question, no, yes, partial(answer, act))
                case effects.Ask():
                    shell.asking = effect, answer
                    shell.open("ask")
                case effects.Leave():
                    self.leave(effect)
                case Open("table"):
                    shell.close()
                case Open("qr" | "setup" | "chat" as sheet):
                    shell.open(sheet)
                case _:
                    self.carry_out_own(effect)

    def carry_out_own(self, effect: Effect) -> None:
        raise NotImplementedError(effect)

    def leave(self, how: effects.Leave) -> None:
        shell, session = self.shell, self.shell.session
        shell.close()
        if how.again:
            session.client.send(protocol.Rematch())
        elif how.for_good:
            session.client.send(protocol.Leave(for_good=True, to_hall=True))
        elif question := session.before_leaving():
            shell.question = Question(question, "Stay", "Leave", session.to_hall)
        else:
            session.to_hall()
