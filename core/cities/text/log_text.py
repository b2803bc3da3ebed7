"""Puts the log into words. A line is in the past tense, to follow a name or "You"."""

from collections.abc import Callable
from typing import Final

from core.cards import NO_CARD
from core.cities.model.board import CITY_NAMES
from core.cities.model.components import Components
from core.cities.model.log import LogEntry, LogKind
from core.cities.model.state import State
from core.cities.model.terms import HUNGER_POINTS, PIECES, TRACK_END, Cause, Source
from core.cities.rules.scoring import LEFTOVERS_PER_POINT
from core.cities.rules.turn import matches
from core.cities.text import phrases
from core.cities.text.phrases import PIECE_NAMES, goods_text, place_name
from core.english import listed, number, one
from core.log import entries_seen_by
from core.seats import NOBODY
from core.views import LogLine

ERAS: Final = ("I", "II", "III")


def lines(state: State, seat: int | None, start: int) -> list[LogLine]:
    return [
        LogLine(
            seat=None if entry.seat == NOBODY else entry.seat,
            text=text(state, entry),
            cause=cause_name(state.components, entry.cause, *entry.details[:1]),
            brief=_BRIEFS[entry.what](state, entry) if entry.what in _BRIEFS else "",
            opens=entry.seat if entry.what in (LogKind.PLAY, LogKind.CLONE) else None,
        )
        for entry in entries_seen_by(state.log, seat)[start:]
    ]


def text(state: State, entry: LogEntry) -> str:
    return _TEXTS[entry.what](state, entry)


def cause_name(components: Components, cause: Cause, things: int = 0) -> str:
    """A cause in words. Those of production and scoring say how many things they count."""
    return _CAUSES[cause.source](components, cause.which, things)


def _pairs(components: Components, piece: int, things: int) -> str:
    return f"{number(things, ('pair', 'pairs'))} of upgraded {PIECE_NAMES[PIECES[piece]][1]}"


def _cities(components: Components, kinds: int, things: int) -> str:
    variety = f"{number(kinds, ('kind', 'kinds'))} of building" if kinds else "no building"
    return f"{number(things, phrases.ANY_CITY)} with {variety}"


_CAUSES: Final[dict[Source, Callable[[Components, int, int], str]]] = {
    Source.RULES: lambda components, i, n: "",
    Source.CARD: lambda components, i, n: components.cards[i].name,
    Source.SLOT: lambda components, i, n: components.slots[i].name,
    Source.SITE: lambda components, i, n: "site bonus",
    Source.TRACK: lambda components, i, n: "Federation track",
    Source.METROPOLIS: lambda components, i, n: components.metropolises[i].name,
    Source.CONTRACT: lambda components, i, n: components.contracts[i].name,
    Source.PIECES: lambda components, i, n: number(n, PIECE_NAMES[PIECES[i]]),
    Source.PAIRS: _pairs,
    Source.FEEDING: lambda components, i, n: f"feeding {number(n, phrases.ANY_CITY)}",
    Source.HUNGER: lambda components, i, n: (
        f"{number(n, phrases.ANY_CITY)} unfed, -{HUNGER_POINTS} each"
    ),
    Source.CITIES: _cities,
    Source.LEFTOVERS: lambda components, i, n: (
        f"{n} resources left, 1 point per {LEFTOVERS_PER_POINT}"
    ),
}


def track_name(position: int) -> str:
    return f"space {TRACK_END + 1 - position}" if position else "below the track"


def _card(state: State, entry: LogEntry) -> str:
    return state.components.cards[entry.details[0]].name


def _play(state: State, entry: LogEntry) -> str:
    card, slot = entry.details
    verb = "took" if entry.what is LogKind.PLAY else f"paid {goods_text(entry.goods)} to clone"
    taking = f"{verb} {state.components.slots[slot].name}"
    if card == NO_CARD:
        return taking
    how = "playing" if matches(state.components, card, slot) else "discarding"
    return f"{taking}, {how} {_card(state, entry)}"


def _construction(state: State, entry: LogEntry) -> str:
    piece, site = entry.details
    verb = "built" if entry.what is LogKind.BUILD else "upgraded"
    place = place_name(state.players[entry.seat], piece, site)
    price = f" for {goods_text(entry.goods)}" if any(entry.goods) else ""
    return f"{verb} {one(PIECE_NAMES[PIECES[piece]][0])} {place}{price}"


def _tally(state: State, entry: LogEntry) -> str:
    gained = tuple(max(0, amount) for amount in entry.goods)
    spent = tuple(max(0, -amount) for amount in entry.goods)
    if not any(spent):
        return f"gained {goods_text(gained)}"
    if any(gained):
        return f"turned {goods_text(spent)} into {goods_text(gained)}"
    return f"{'lost' if entry.cause.source is Source.HUNGER else 'used'} {goods_text(spent)}"


def _block(state: State, entry: LogEntry) -> str:
    card, slot = state.components.cards[entry.details[0]], state.components.slots[entry.details[1]]
    return f"No advance this round: card {card.number} blocks {slot.name} for the next"


_TEXTS: Final[dict[LogKind, Callable[[State, LogEntry], str]]] = {
    LogKind.ROUND: lambda s, e: f"Round {e.details[0]}",
    LogKind.PRODUCTION: lambda s, e: f"Era {ERAS[e.details[0] - 1]} production",
    LogKind.FINAL_SCORING: lambda s, e: "Final scoring",
    LogKind.RESHUFFLE: lambda s, e: "The discards become the new deck",
    LogKind.BLOCK: _block,
    LogKind.DRAW: lambda s, e: f"drew {listed([s.components.cards[c].name for c in e.details])}",
    LogKind.DRAW_UNSEEN: lambda s, e: f"drew {number(e.details[0], phrases.CARD)}",
    LogKind.DISCARD: lambda s, e: f"discarded {_card(s, e)}",
    LogKind.DISCARD_UNSEEN: lambda s, e: "discarded a card",
    LogKind.PLAY: _play,
    LogKind.CLONE: _play,
    LogKind.LAPSE: lambda s, e: f"got nothing from {_card(s, e)}",
    LogKind.CLAIM: lambda s, e: f"claimed {_card(s, e)}",
    LogKind.USE: lambda s, e: f"used {_card(s, e)}",
    LogKind.READY: lambda s, e: f"made {_card(s, e)} usable again",
    LogKind.SPECIAL: lambda s, e: f"took the Special {_card(s, e)}",
    LogKind.DIG: lambda s, e: "searched the Special deck",
    LogKind.BORROW: lambda s, e: f"borrowed the action of {s.components.slots[e.details[0]].name}",
    LogKind.GAIN: lambda s, e: f"gained {goods_text(e.goods)}",
    LogKind.PAY: lambda s, e: f"paid {goods_text(e.goods)}",
    LogKind.ADVANCE: lambda s, e: f"advanced {e.details[0]}, to {track_name(e.details[1])}",
    LogKind.BUILD: _construction,
    LogKind.UPGRADE: _construction,
    LogKind.CONNECT_CITY: lambda s, e: f"connected the city at {CITY_NAMES[e.details[0]]}",
    LogKind.CONNECT_METROPOLIS: lambda s, e: (
        f"connected {s.components.metropolises[e.details[0]].name}"
    ),
    LogKind.CONTRACT: lambda s, e: f"won the contract {s.components.contracts[e.details[0]].name}",
    LogKind.BIODOME: lambda s, e: "took the biodome" if e.details[0] else "declined the biodome",
    LogKind.TALLY: _tally,
}
_BRIEFS: Final[dict[LogKind, Callable[[State, LogEntry], str]]] = {
    LogKind.PLAY: lambda s, e: s.components.slots[e.details[1]].name,
    LogKind.CLONE: lambda s, e: f"cloned {s.components.slots[e.details[1]].name}",
    LogKind.GAIN: lambda s, e: phrases.change_text(e.goods, short=True),
    LogKind.ADVANCE: lambda s, e: f"advanced {e.details[0]}",
    LogKind.BUILD: lambda s, e: PIECE_NAMES[PIECES[e.details[0]]][0].removeprefix("ordinary "),
    LogKind.UPGRADE: lambda s, e: "upgrade",
    LogKind.CLAIM: _card,
    LogKind.SPECIAL: lambda s, e: f"took {_card(s, e)}",
    LogKind.CONNECT_METROPOLIS: _TEXTS[LogKind.CONNECT_METROPOLIS],
    LogKind.CONTRACT: _TEXTS[LogKind.CONTRACT],
    LogKind.BIODOME: _TEXTS[LogKind.BIODOME],
}
