"""The people at a table, as one of them speaks of the rest."""

from dataclasses import dataclass

from net.protocol import SeatInfo
from tui.parts.text import YOU, Paragraph, Text, text_of
from tui.parts.times import duration
from tui.session.source import GameSource


@dataclass(frozen=True)
class People:
    names: tuple[str, ...]
    seats: list[SeatInfo]
    over_days: bool = False

    @classmethod
    def at(cls, source: GameSource) -> "People":
        """Over days, being away is not worth a word."""
        table = source.update.table
        seats = [s.model_copy(update={"away": False}) if table.days else s for s in table.seats]
        return cls(tuple(source.names()), seats, bool(table.days))

    def say(self, marked: str) -> Text:
        return text_of(marked, self.names)

    def paragraph(self, marked: str, tint: str = "", strong: bool = False) -> Paragraph:
        return Paragraph(self.say(marked), tint, strong)

    def whose(self, seat: int) -> str:
        return "Your" if self.names[seat] == YOU else f"{self.names[seat]}'s"

    def role(self, seat: int) -> str:
        info = self.seats[seat]
        if info.away:
            return "away, bot" if info.bot else "away"
        return f"{info.bot} bot" if info.bot and not info.person else self._absence(seat)

    def _absence(self, seat: int) -> str:
        info = self.seats[seat]
        if info.person and info.bot:
            return "stand-in"
        return (
            "away" if info.away else "back soon" if info.back_soon else "idle" if info.idle else ""
        )

    def waiting_for(self, seats: list[int]) -> str:
        notes = {seat: self._absence(seat) for seat in seats}
        names = [self.names[seat] + (f" ({note})" if note else "") for seat, note in notes.items()]
        return f"Waiting for {', '.join(names)}…"

    def times(self) -> str:
        """Empty over days, where it isn't measured."""
        if self.over_days:
            return ""
        used = zip(self.names, self.seats, strict=True)
        return "Time used: " + ", ".join(f"{name} {duration(seat.seconds)}" for name, seat in used)
