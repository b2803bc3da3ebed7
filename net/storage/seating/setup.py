"""What a table is opened with."""

from __future__ import annotations

import datetime

from pydantic import BaseModel, Field

import ai
from ai.rivals import cast
from core import catalog
from core.catalog import OptionValue
from core.packs.challenges import Challenge
from net.input_limits import DEFAULT_PACE, SLOWEST_PACE
from net.protocol import ClockSeconds, Days


class SetupError(ValueError):
    """A table can't be set up as it was asked for."""


def check_level(level: str) -> None:
    try:
        ai.make_bot(level)
    except ValueError as error:
        raise SetupError(str(error)) from None


class TableSetup(BaseModel):
    game: str
    seats: int  # including the bots' seats
    bots: list[str] = Field(default_factory=list)
    options: dict[str, OptionValue] = Field(default_factory=dict)
    seed: int | None = None
    # The least time, in seconds, before a bot's next visible move.
    pace: float = Field(default=DEFAULT_PACE, ge=0, le=SLOWEST_PACE)
    pack_name: str = ""  # empty for the built-in pack
    pack: str | None = Field(default=None, exclude=True)  # the pack's JSON, which the game stores
    hints: bool | None = None  # by default, only for a person who plays against bots alone
    clock: ClockSeconds = None
    rivals: list[str] = Field(default_factory=list)  # of the cast: those who take bots' seats first
    talk: bool = True  # whether the rivals make remarks
    first_seat: int = Field(default=0, ge=0, le=15)  # of the people; the bots follow them
    challenge: Challenge | None = None
    day: datetime.date | None = None  # if it is that day's deal
    to_beat: int | None = None  # the score of whoever gave the code of this deal
    days: Days = None
    contest: str = ""  # at a club, the id of the deal on whose leaderboard it may count
    first_try: bool = False  # at that deal

    def for_another_game(self, bots: list[str]) -> TableSetup:
        """Without all that belongs to this deal."""
        unset: dict[str, object] = {"contest": "", "first_try": False}
        unset |= dict.fromkeys(("seed", "challenge", "day", "to_beat"))
        return self.model_copy(update={"bots": bots, "first_seat": 0, **unset})

    def rival_names(self) -> list[str]:
        return [cast.find(self.game, name).name for name in self.rivals]

    def option_values(self) -> dict[str, OptionValue]:
        """Every option's value. A set-up that can't be played raises `SetupError`."""
        try:
            values = catalog.game_info(self.game).option_values(self.seats, self.options, self.pack)
            self.rival_names()
        except ValueError as error:
            raise SetupError(str(error)) from None
        for level in self.bots:
            check_level(level)
        if len(self.bots) > self.seats:
            raise SetupError(f"{len(self.bots)} bots don't fit {self.seats} seats")
        return values

    def with_pack(self, name: str, source: str | None) -> TableSetup:
        return self.model_copy(update={"pack_name": name, "pack": source})
