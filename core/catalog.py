"""The games on offer: what each is called, how it can be set up, and how to start or load it."""

from __future__ import annotations

import importlib
import json
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final

from core.game import Game, check_seed, plain_int

if TYPE_CHECKING:
    from core.awards import AwardRule
    from core.packs.schema import PackSpec
    from core.text.english import Noun
    from core.views import CardGroup

# The registry of games, in the order that menus list them. Each has a package of that name in
# `core`, `ai` and `tui`.
GAMES: Final = ("cities", "undermined")

OptionValue = bool | int | str


@dataclass(frozen=True)
class Option:
    """A choice made before the game. The first of its values is the default."""

    name: str
    title: str
    help: str
    values: tuple[OptionValue, ...]
    # Why a pack, given as JSON, can't be played with any value but the default. Empty if it can.
    pack_problem: Callable[[str], str] | None = None

    def problem_with(self, pack: str | None) -> str:
        return self.pack_problem(pack) if self.pack_problem and pack else ""

    def parse(self, text: str) -> OptionValue:
        """The value that a person typed, or the text itself if it is none of the values."""
        word = text.strip().lower()
        word = {"true": "yes", "on": "yes", "false": "no", "off": "no"}.get(word, word)
        return next((value for value in self.values if spell(value) == word), text)


def spell(value: OptionValue) -> str:
    """An option's value as people read and type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


@dataclass(frozen=True)
class GameInfo:
    """A game's entry in the catalog: `GAME` in the package `core.<name>`."""

    name: str
    title: str
    blurb: str
    players: range
    default_players: int
    awards: tuple[AwardRule, ...]
    options: Callable[[int], tuple[Option, ...]]
    # A `str | None` below is a pack's JSON. `None` stands for the built-in pack.
    start: Callable[[int, int, Mapping[str, OptionValue], str | None], Game]
    load: Callable[[dict[str, Any]], Game]
    # From a dump's state, of any format, and its pack: the round, the scores, and whether it's over
    progress: Callable[[dict[str, Any], str], tuple[int, list[int], bool]]
    card_groups: Callable[[str | None], list[CardGroup]]
    schema: Callable[[], type[PackSpec]]
    counts: Callable[[], Mapping[str, Noun]]  # what a challenge's goal can ask a player to have

    @property
    def short_title(self) -> str:
        return self.title.partition("!")[0]

    def option_values(
        self, players: int, given: Mapping[str, object], pack: str | None = None
    ) -> dict[str, OptionValue]:
        """Every option's value for this many players; a `ValueError` names what is wrong."""
        players = plain_int(players)
        if type(players) is not int or players not in self.players:
            span = f"{self.players[0]} to {self.players[-1]}"
            raise ValueError(f"{self.title} is for {span} players, not {players!r}")
        options = {option.name: option for option in self.options(players)}
        values = {name: option.values[0] for name, option in options.items()}
        for name, value in given.items():
            if name not in options:
                raise ValueError(f"{self.title} has no option {name!r}: try {', '.join(options)}")
            allowed, value = options[name].values, plain_int(value)
            if not any(value == each and type(value) is type(each) for each in allowed):
                words = " or ".join(map(spell, allowed))
                where = "in a solo game" if players == 1 else f"with {players} players"
                shown = spell(value) if isinstance(value, bool) else repr(value)
                raise ValueError(f"option {name} must be {words} {where}, not {shown}")
            values[name] = next(each for each in allowed if each == value)
            if value != allowed[0] and (problem := options[name].problem_with(pack)):
                raise ValueError(f"option {name} {problem}")
        return values

    def deal(
        self, players: int, seed: int | None, given: Mapping[str, object], pack: str | None = None
    ) -> Game:
        players = plain_int(players)
        values = self.option_values(players, given, pack)
        return self.start(
            players, secrets.randbits(64) if seed is None else check_seed(seed), values, pack
        )


def game_info(name: str) -> GameInfo:
    """The catalog entry of the game with this name."""
    if name not in GAMES:
        raise ValueError(f"there is no game {name!r}: try {', '.join(GAMES)}")
    info: GameInfo = importlib.import_module(f"core.{name}").GAME
    return info


def new_game(name: str, players: int = 2, seed: int | None = None, **options: OptionValue) -> Game:
    """Set up a game. Without a seed it gets 64 secret bits. Bad arguments raise `ValueError`."""
    return game_info(name).deal(players, seed, options)


def load_game(text: str | bytes) -> Game:
    """The game that `Game.dump` wrote. Anything else raises a `ValueError` that says why."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"not a saved game: {error}") from None
    if not isinstance(data, dict) or not isinstance(data.get("game"), str):
        raise ValueError("not a saved game: it names no game")
    return game_info(data["game"]).load(data)
