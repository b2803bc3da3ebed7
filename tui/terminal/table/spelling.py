"""Takes keys as the name of a slot or a site, such as `g2` or `b2c3`."""

from typing import NamedTuple

from tui.parts.table import Table
from tui.parts.things import Spot


class Spelled(NamedTuple):
    typed: str  # so far; empty once the name is whole
    spot: Spot | None  # that is named, or the first that could be meant


def spell(table: Table, typed: str, key: str) -> Spelled | None:
    """None if the key is no part of a name. A second `c` or `b` in a row is not."""
    for start in (typed + key, key) if len(key) == 1 and key != typed else ():
        if any(name.startswith(start) for name in table.spellings):
            return _follow(table, start)
    return None


def _follow(table: Table, typed: str) -> Spelled:
    """While a tunnel is wanted, a city site's name may be half of one."""
    names = table.spellings
    usable = {name: spot for name, spot in names.items() if spot in table.choosable}
    longer = any(name.startswith(typed) and name != typed for name in names)
    if typed in names and not (longer and any(len(name) > 2 for name in usable)):
        return Spelled("", names[typed])
    matching = [usable[name] for name in sorted(usable) if name.startswith(typed)]
    return Spelled(typed, next(iter(matching), names.get(typed)))
