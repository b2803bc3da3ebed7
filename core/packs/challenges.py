"""A challenge: a story, a fixed deal with a twist, and three goals."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Final, NamedTuple

from pydantic import AfterValidator, Field

from core import catalog
from core.game import Game
from core.packs.schema import Name, Problems, Spec, Times, TomlTable, check_text
from core.text import lenient_toml, marks
from core.text.english import listed, number

MEDALS: Final = ("bronze", "silver", "gold")
MAX_CHALLENGES: Final = 50

Story = Annotated[str, Field(min_length=1, max_length=400), AfterValidator(check_text)]
Points = Annotated[int, Field(ge=1, le=999, strict=True)]


def _with_hyphens(counts: dict[str, int]) -> dict[str, int]:
    return {lenient_toml.keyword(word).replace("_", "-"): n for word, n in counts.items()}


class Condition(NamedTuple):
    text: str  # marked
    met: bool


class Goal(Spec):
    """All that it names must hold at the end of the game."""

    points: Points | None = None
    win: bool = False
    lead: Points | None = None  # over the best rival
    rounds: Times | None = None  # at most
    have: Annotated[dict[str, Times], AfterValidator(_with_hyphens)] = Field(default_factory=dict)

    def entry_lint(self) -> Problems:
        if self == Goal():
            yield "", f"asks for nothing: try {listed(list(Goal.model_fields), 'or')}"

    def conditions(self, name: str, game: Game | None = None, seat: int = 0) -> list[Condition]:
        """For the game of this name. Without a game, none is met."""
        return list(self._conditions(name, game, seat))

    def _conditions(self, name: str, game: Game | None, seat: int) -> Iterator[Condition]:
        scores = game.final_scores() if game else [0]
        points, best_rival = scores.pop(seat), max(scores, default=0)
        if self.win:
            yield Condition("a win", game is not None and seat in game.winners())
        if self.rounds:
            in_time = game is not None and game.round <= self.rounds
            yield Condition(f"an end by round {self.rounds}", in_time)
        if self.points:
            yield Condition(marks.points(self.points), points >= self.points)
        if self.lead:
            yield Condition(f"a lead of {self.lead}", points - best_rival >= self.lead)
        nouns = catalog.game_info(name).counts() if self.have else {}
        for word, least in self.have.items():
            met = game is not None and game.count(seat, word) >= least
            yield Condition(number(least, nouns[word]), met)

    def text(self, name: str) -> str:
        return listed([condition.text for condition in self.conditions(name)])


class Challenge(Spec):
    """In a file it may also have a `twist`, which the reader turns into a pack of its own."""

    name: Name
    story: Story
    seed: Annotated[int, Field(ge=0, lt=1 << 63, strict=True)] = 0
    bots: Annotated[list[str], Field(max_length=8)] = Field(default_factory=list)  # their levels
    options: dict[str, str] = Field(default_factory=dict)  # as they are typed
    bronze: Goal
    silver: Goal
    gold: Goal

    @property
    def goals(self) -> dict[str, Goal]:
        return {medal: getattr(self, medal) for medal in MEDALS}

    def medal(self, game: Game, seat: int) -> str:
        """The best whose goal the seat has met in a finished game, if any."""
        won = [
            medal
            for medal, goal in self.goals.items()
            if all(condition.met for condition in goal.conditions(game.name, game, seat))
        ]
        return won[-1] if won and not game.waiting() else ""

    def option_values(self, game: str) -> dict[str, catalog.OptionValue]:
        known = {o.name: o for o in catalog.game_info(game).options(1 + len(self.bots))}
        return {k: known[k].parse(text) if k in known else text for k, text in self.options.items()}

    def problems_in(self, game: str, pack: str | None) -> Problems:
        """What doesn't suit this game and these cards."""
        info = catalog.game_info(game)
        try:
            info.option_values(1 + len(self.bots), self.option_values(game), pack)
        except ValueError as error:
            yield "options" if 1 + len(self.bots) in info.players else "bots", str(error)
        for medal, goal in self.goals.items():
            for word in (word for word in goal.have if word not in info.counts()):
                advice = lenient_toml.nearest(word, info.counts())
                yield f"{medal}.have", f"{word!r:.40} is unknown: {advice}"


def as_typed(table: TomlTable) -> TomlTable:
    """A challenge's table, with its levels and options in their standard spelling."""

    def word(value: object) -> object:
        return (
            lenient_toml.bare(catalog.spell(value)).lower()
            if isinstance(value, int | str)
            else value
        )

    spelled = dict(table)
    if isinstance(options := table.get("options"), dict):
        spelled["options"] = {word(name): word(value) for name, value in options.items()}
    if "bots" in table:
        bots = table["bots"]
        spelled["bots"] = [word(level) for level in (bots if isinstance(bots, list) else [bots])]
    return spelled
