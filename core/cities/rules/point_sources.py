"""Which row of the score sheet the points of a log entry belong to."""

from typing import Final

from core.cities.model.log import LogEntry, LogKind
from core.cities.model.terms import Source

PRODUCTION: Final = "Production"
HUNGER: Final = "Hunger"
OTHER: Final = "Other"
IN_PLAY: Final = {
    Source.CARD: "Cards",
    Source.TRACK: "Federation track",
    Source.CONTRACT: "Contracts",
    Source.METROPOLIS: "Blue metropolises",
}
AT_THE_END: Final = {
    Source.METROPOLIS: "Brown metropolis",
    Source.CARD: "End-scoring cards",
    Source.CITIES: "Connected cities",
    Source.LEFTOVERS: "Resources left",
}
ROWS: Final = (PRODUCTION, *IN_PLAY.values(), OTHER, HUNGER, *AT_THE_END.values())


def row_of(entry: LogEntry, in_final_scoring: bool) -> str:
    source = entry.cause.source
    if entry.what is not LogKind.TALLY:
        return IN_PLAY.get(source, OTHER)
    if in_final_scoring:
        return AT_THE_END[source]
    return HUNGER if source is Source.HUNGER else PRODUCTION
