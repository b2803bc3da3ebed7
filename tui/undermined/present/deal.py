"""The form that composes a deal: dollars and items now, promises later."""

from typing import Final

from core.text.english import listed, number
from core.undermined.view.schema import Choice, Term, UnderminedView
from tui.parts.acts import Act
from tui.parts.forms import Field, Form

SEND: Final = Act("send", label="send", key="enter")
CANCEL: Final = Act("cancel", label="cancel", key="esc")


class DealDraft:
    def __init__(self, choice: Choice, view: UnderminedView, names: tuple[str, ...]) -> None:
        assert choice.form is not None and view.seat is not None
        self._opening, self._form = choice.move, choice.form
        self._picked = [field.terms[field.start] for field in choice.form.fields]
        self._problem = ""
        own, theirs = (view.players[seat].dollars for seat in (view.seat, choice.form.partner))
        left = number(choice.form.proposals_left, ("proposal", "proposals"))
        self._title = f"A deal with {names[choice.form.partner]}"
        self._intro = f"You have ${own}, they have ${theirs}. {left} left between you."

    def describe(self) -> Form:
        rows = sorted(enumerate(self._form.fields), key=lambda pair: pair[1].row)
        fields = tuple(
            Field(
                f"term-{index}",
                row.label,
                row.help,
                tuple(term.text for term in row.terms),
                self._picked[index].text,
            )
            for index, row in rows
        )
        gives = listed([term.gives for term in self._picked if term.gives]) or "nothing"
        gets = listed([term.gets for term in self._picked if term.gets]) or "nothing"
        summary = f"You give {gives}.\nYou get {gets}."
        return Form(self._title, fields, self._intro, summary, self._problem, (SEND, CANCEL))

    def set(self, field: str, value: str) -> None:
        index = int(field.removeprefix("term-"))
        terms: dict[str, Term] = {term.text: term for term in self._form.fields[index].terms}
        self._picked[index], self._problem = terms.get(value, self._picked[index]), ""

    def moves(self) -> list[int]:
        """Those that draft the deal and send it. With none, the form says why."""
        terms = [term.move for term in self._picked if term.move is not None]
        self._problem = "" if terms else "A deal needs at least one term."
        return [self._opening, *terms, self._form.send] if terms else []
