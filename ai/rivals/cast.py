"""Each game's named rivals: their styles of play, and their lines. They are in `cast.toml`."""

from dataclasses import dataclass
from functools import cache
from importlib import resources

import tomli

from core import catalog


@dataclass(frozen=True)
class Rival:
    name: str
    style: str
    blurb: str
    lines: dict[str, list[str]]  # by occasion; `{name}` stands for the other player


@cache
def of(game: str) -> tuple[Rival, ...]:
    data = tomli.loads((resources.files("ai") / game / "cast.toml").read_text("utf-8"))
    return tuple(
        Rival(each["name"], each["style"], each["blurb"], data["anyone"] | each["lines"])
        for each in data["rival"]
    )


def names(game: str) -> list[str]:
    return [rival.name for rival in of(game)]


def find(game: str, name: str) -> Rival:
    for rival in of(game):
        if rival.name.lower() == name.lower():
            return rival
    raise ValueError(f"{game} has no rival {name!r}: try {', '.join(names(game))}")


def check_name(name: str) -> None:
    """Refuse a name that is in no game's cast."""
    known = [each for game in catalog.GAMES for each in names(game)]
    if not isinstance(name, str) or name.lower() not in map(str.lower, known):
        raise ValueError(f"there is no rival {name!r}: try {', '.join(known)}")
