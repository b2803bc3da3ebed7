"""The form that composes a deal: dollars and items now, promises later."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from core.text.english import listed, number
from core.undermined.view.schema import Choice, FormField, Term, UnderminedView
from tui.parts.acts import Act
from tui.parts.forms import Field, Form

SEND: Final = Act("send", label="send", key="enter")
CANCEL: Final = Act("cancel", label="cancel", key="esc")


class _Row(NamedTuple):
    field: int  # its index. The dollars have a row for each side, so that no amount has a sign
    label: str
    terms: dict[str, Term]  # by their text, the blank one first

    @property
    def amounts(self) -> dict[int, Term]:
        return {term.dollars: term for term in self.terms.values() if term.dollars}

    @property
    def blank(self) -> Term:
        return next(iter(self.terms.values()))


def _rows(index: int, field: FormField) -> Iterator[_Row]:
    if field.row > 0:
        yield _Row(index, field.label, {term.text: term for term in field.terms})
        return
    blank = next(term for term in field.terms if term.move is None)
    for label, own in (("You pay, now", True), ("They pay, now", False)):
        terms = [term for term in field.terms if (term.gives if own else term.gets)]
        terms.sort(key=lambda term: term.dollars or 0)
        if terms:
            yield _Row(index, label, {blank.text: blank} | {f"${t.dollars}": t for t in terms})


class DealDraft:
    def __init__(self, choice: Choice, view: UnderminedView, names: tuple[str, ...]) -> None:
        assert choice.form is not None and view.seat is not None
        self.opening, self._form = choice.move, choice.form
        self._picked = [field.terms[field.start] for field in choice.form.fields]
        fields = sorted(enumerate(choice.form.fields), key=lambda pair: pair[1].row)
        rows = [row for each in fields for row in _rows(*each)]
        self._rows = {f"term-{place}": row for place, row in enumerate(rows)}
        self._too_much: dict[str, int] = {}  # by row, the amounts that were typed and can't be
        self._empty = False  # it was sent without a term
        own, theirs = (view.players[seat].dollars for seat in (view.seat, choice.form.partner))
        left = number(choice.form.proposals_left, ("proposal", "proposals"))
        self._title = f"A deal with {names[choice.form.partner]}"
        self._intro = f"You have ${own}, they have ${theirs}. {left} left between you."

    def describe(self) -> Form:
        fields = tuple(self._field(name, row) for name, row in self._rows.items())
        gives = listed([term.gives for term in self._picked if term.gives]) or "nothing"
        gets = listed([term.gets for term in self._picked if term.gets]) or "nothing"
        summary = f"You give {gives}.\nYou get {gets}."
        return Form(self._title, fields, self._intro, summary, self._problem(), (SEND, CANCEL))

    def _field(self, name: str, row: _Row) -> Field:
        values, picked = list(row.terms), self._picked[row.field]
        value = next((text for text, term in row.terms.items() if term is picked), values[0])
        if name in self._too_much:
            values.append(value := f"${self._too_much[name]}")
        field = self._form.fields[row.field]
        side = "You give" if any(term.gives for term in row.terms.values()) else "You get"
        amounts = {text: f"${term.dollars}" for text, term in row.terms.items() if term.dollars}
        brief = tuple(amounts.get(text, text) for text in values)
        return Field(
            name,
            row.label,
            field.help,
            tuple(values),
            value,
            bool(amounts),
            brief,
            side,
            field.motif,
        )

    def _problem(self) -> str:
        for name, dollars in self._too_much.items():
            return f"${dollars} is too much: the most is ${max(self._rows[name].amounts)}."
        return "A deal needs at least one term." if self._empty else ""

    def set(self, field: str, value: str) -> None:
        """`value` is one of the row's, or an amount."""
        row, self._empty = self._rows[field], False
        term = row.terms.get(value)
        if term is None and row.amounts and value.isdecimal() and len(value) < 10:
            term = row.amounts.get(int(value)) if int(value) else row.blank
            self._too_much[field] = int(value)
        if term is None:
            return
        self._too_much.pop(field, None)
        if term is not row.blank or self._picked[row.field] in row.terms.values():
            self._picked[row.field] = term

    def terms(self) -> list[int]:
        """The moves that draft the deal and send it. With none, the form says why."""
        terms = [term.move for term in self._picked if term.move is not None]
        self._empty = not terms
        return [] if self._problem() else [*terms, self._form.send]
