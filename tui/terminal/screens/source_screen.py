"""The base of the screens that draw a presenter: it follows the source, and carries effects out."""

from collections.abc import Callable, Iterable
from functools import partial

from tui.parts import effects
from tui.parts.acts import Act
from tui.parts.effects import Effect, Tell
from tui.session import repeats
from tui.session.live import LiveSession
from tui.session.source import GameSource
from tui.terminal.base import navigation
from tui.terminal.base.ask import AskScreen
from tui.terminal.base.screen import BaseScreen, Confirm


class SourceScreen(BaseScreen):
    def __init__(self, source: GameSource) -> None:
        super().__init__()
        self.source = source
        self._answers = {repeats.REFUSAL}  # the notices that last until the next move
        self.trouble = ""  # what is wrong with the connection, if anything

    def follow(self, changed: bool) -> None:
        """Called after each poll of the connection."""
        if changed or self.source.trouble != self.trouble:
            self.trouble = self.source.trouble
            self.show()

    def show(self) -> None:
        """Draw the latest update."""
        raise NotImplementedError

    def perform(self, act: Act, value: str = "") -> None:
        """Pass an act to the presenter."""
        raise NotImplementedError

    def carry_out_own(self, effect: Effect) -> None:
        """One of the effects that only some screens have."""
        raise NotImplementedError(effect)

    def carry_out(self, wanted: Iterable[Effect]) -> None:
        for effect in wanted:
            match effect:
                case effects.Ring():
                    self.base_app.ring()
                case Tell():
                    self.tell(effect)
                case effects.ClearNotices(answers_only=True):
                    self.base_app.drop_notices(self._answers)
                case effects.ClearNotices():
                    self.base_app.clear_notifications()
                case effects.Confirm(question, no, yes, act):
                    Confirm(question, no, yes).ask(self.app, partial(self.perform, act))
                case effects.Ask():
                    self.app.push_screen(AskScreen(effect), partial(self._answered, effect.act))
                case effects.Leave(again=False, for_good=False):
                    self.action_leave()
                case effects.Leave(again, for_good):
                    self.post_message(navigation.Leave(again, for_good))
                case effects.Branch(save):
                    self.post_message(navigation.Branch(save))
                case _:
                    self.carry_out_own(effect)

    def _answered(self, act: Act, text: str | None) -> None:
        if text is not None:
            self.perform(act, text)

    def tell(self, notice: Tell) -> None:
        app = self.base_app
        if notice.alone:
            app.clear_notifications()
        if notice.until_a_move:
            self._answers.add(notice.text)
        ways = {"warning": app.warn, "table": app.tell_at_table, "chat": app.tell_chat}
        ways.get(notice.kind, app.tell)(notice.text, notice.seconds)

    def continue_chat(self, draft: str) -> bool:
        """Take over a line of chat that was begun on another screen. False if there is no chat."""
        return False

    def action_leave(self) -> None:
        """From a club's table, that leads to the member's games."""
        source = self.source
        if isinstance(source, LiveSession) and source.may_go_to_the_club:
            self.confirm_leaving(source.to_hall)
        else:
            self.confirm_leaving(lambda: self.post_message(navigation.Leave(asked=True)))

    def confirm_leaving(self, leave: Callable[[], object]) -> None:
        if question := self.source.before_leaving():
            Confirm(question).ask(self.app, leave)
        else:
            leave()
