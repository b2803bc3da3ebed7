"""The bot's best moves for the open decision."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Final

from ai.coach.hints import Hint
from core import Move
from core.text.english import capital
from net.protocol import Hints
from tui.parts.acts import Act
from tui.parts.table import Advice, Note
from tui.parts.text import paragraph
from tui.parts.things import Spot
from tui.present.notes import ACCEPT, DISMISS, OpenNote
from tui.present.people import People
from tui.session.live import LiveSession

_CLOSE: Final = replace(DISMISS, label="close")
_THINKING: Final = Note(
    "hint", "Hint", (paragraph("Thinking… A game with hints is not rated."),), (_CLOSE,)
)
_NO_ADVICE: Final = replace(_THINKING, paragraphs=(paragraph("The bot has no advice on this."),))


class HintNote(OpenNote):
    def __init__(
        self, session: LiveSession, take: Callable[[Move], None], pointed: Collection[Move] = ()
    ) -> None:
        """It opens on the best of the `pointed` moves, if there are any."""
        super().__init__(_THINKING)
        self._session, self._decision, self._take = session, session.update.decision, take
        self._pointed, self._people = pointed, People.at(session)
        self._answer: Hints | None = None
        self._hints: list[Hint] = []
        self._own: Hint | None = None
        self._place, self._has_turned = 0, False
        if session.hints is None or not session.hints.final:
            session.ask_for_hints()
        self.follow()

    def follow(self) -> None:
        answer = self._session.hints
        if self._session.update.decision != self._decision:
            self.closed = True
        elif answer is not None and answer.decision != self._decision:
            self._session.ask_for_hints()  # the answer was for an earlier decision
        elif answer is not None and answer is not self._answer:
            # As the answer firms up, a move that the player has turned to stays on show.
            kept = [self.advised] if self._has_turned else self._pointed
            ranked, self._answer = [*answer.hints, *answer.others], answer
            self._own = next((hint for hint in ranked if hint.move in self._pointed), None)
            shown = next((hint for hint in ranked if hint.move in kept), None)
            self._hints = [h for h in ranked if h in answer.hints or h in (self._own, shown)]
            self._turn_to(self._hints.index(shown) if shown else 0)

    def _turn_to(self, place: int) -> None:
        if self._hints:
            self._place, self.advised = place, self._hints[place].move

    def describe(self) -> Note:
        if self._answer is None or not self._hints:
            return _THINKING if self._answer is None else _NO_ADVICE
        advice = tuple(self._advice(place, hint) for place, hint in enumerate(self._hints))
        following = replace(advice[(self._place + 1) % len(advice)].act, label="next", key="↓")
        own = self._hints[self._place] is self._own
        which = "Your move" if own else f"Hint {self._place + 1} of {len(advice)}"
        acts = (replace(ACCEPT, label="play it"), following, _CLOSE)
        basis = "from what you know" if self._answer.final else "still thinking…"
        return Note("hint", f"{which}, {basis}", (), acts, advice)

    def _advice(self, place: int, hint: Hint) -> Advice:
        return Advice(
            Act("advice", Spot("hint", place)),
            self._people.say(f"{capital(hint.marked('verdict'))}: {hint.marked('text')}"),
            self._people.say(f"Why: {hint.marked('why')}." if hint.why else ""),
            self._people.say(f"Plan: {hint.marked('plan')}" if hint.plan else ""),
            chosen=place == self._place,
        )

    def act(self, act: Act) -> None:
        if act.on is not None:
            self._turn_to(int(act.on.name))
            self._has_turned = True
            return
        self.closed = True
        if act == ACCEPT and self.advised is not None:
            self._take(self.advised)
