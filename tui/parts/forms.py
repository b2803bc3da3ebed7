"""A form: rows, each of which has one of a few values."""

from dataclasses import dataclass

from tui.parts.acts import Act
from tui.parts.things import Spot


@dataclass(frozen=True)
class Field:
    id: str
    label: str
    help: str
    values: tuple[str, ...]  # none while the row is not on offer
    value: str
    takes_numbers: bool = False  # its act also goes with an amount, as it was typed
    brief: tuple[str, ...] = ()  # the values in fewer words, for where all are shown at once
    side: str = ""  # of a deal: the title of the half that it belongs to. Its first value is blank
    motif: str = ""

    @property
    def act(self) -> Act:
        """It goes with the new value."""
        return Act("set", Spot("field", self.id))


@dataclass(frozen=True)
class Form:
    title: str
    fields: tuple[Field, ...]
    intro: str = ""
    summary: str = ""  # what the values come to
    problem: str = ""  # why it was not sent
    acts: tuple[Act, ...] = ()

    def offers(self, act: Act) -> bool:
        return act in self.acts or any(act == field.act for field in self.fields)
