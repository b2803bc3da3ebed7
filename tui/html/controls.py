"""Ties a page's buttons to acts. A button carries its act, and the page sends that back."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from markupsafe import Markup

from tui.parts.acts import Act
from tui.parts.table import Table
from tui.parts.things import Spot

TAP: Final = "tap"  # it chooses a thing if that can be chosen, and else says what it is


def act_on(verb: str, kind: str = "", name: str | int = "") -> Act:
    return Act(verb, Spot(kind, name) if kind else None)


@lru_cache(maxsize=4096)
def control(act: Act) -> Markup:
    """The attribute that makes an element send an act. No escaped text can hold one."""
    return Markup('data-do="{}"').format(json.dumps([act.verb, *(act.on or ("", ""))]))


@dataclass(frozen=True)
class Spots:
    """How the things on a table are to be marked."""

    table: Table

    def is_target(self, spot: Spot) -> bool:
        return spot in self.table.choosable and spot in self.table.targets

    def classes(self, spot: Spot) -> str:
        table = self.table
        states = {
            "target": self.is_target(spot),
            "held": spot == table.held,
            "advised": spot in (table.advised or ()),
            "marked": spot in table.marked,
        }
        return " ".join([state for state, holds in states.items() if holds])

    def attributes(self, spot: Spot) -> Markup:
        found = [control(Act(TAP, spot)), Markup("data-point")]
        if spot not in self.table.choosable:
            found.append(Markup('aria-haspopup="dialog"'))
        elif spot == self.table.held:
            found.append(Markup('aria-pressed="true"'))
        elif spot == self.table.first:
            found.append(Markup("data-first"))
        return Markup(" ").join(found)
