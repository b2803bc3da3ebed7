"""Puts the log into words. A line is in the past tense, to follow a name or "You"."""

from collections.abc import Callable
from typing import Final

from core.cards import NO_CARD
from core.cities.model.components import Components
from core.cities.model.log import LogEntry, LogKind
from core.cities.model.state import State
from core.cities.model.terms import (
    HUNGER_POINTS,
    LEFTOVERS_PER_POINT,
    PIECES,
    TUNNEL,
    Cause,
    Source,
    space_at,
)
from core.cities.rules.turn import matches
from core.cities.text import phrases
from core.cities.text.phrases import (
    PIECE_NAMES,
    card_name,
    city_name,
    goods_text,
    place_name,
    slot_name,
)
from core.log import Audience, entries_seen_by
from core.seats import NOBODY
from core.text import marks
from core.text.english import listed, number, one
from core.views import LogLine

ERAS: Final = ("I", "II", "III")


def lines(state: State, seat: int | None, start: int) -> list[LogLine]:
    return [
        LogLine(
            seat=None if entry.seat == NOBODY else entry.seat,
            text=text(state, entry),
            cause=cause_name(state.components, entry.cause, *entry.details[:1]),
            brief=brief(state, entry),
            opens=entry.seat if entry.what in (LogKind.PLAY, LogKind.CLONE) else None,
            kind=entry.what.value,
            secret=entry.audience is Audience.OWNER,
        )
        for entry in entries_seen_by(state.log, seat)[start:]
    ]


def text(state: State, entry: LogEntry) -> str:
    return _TEXTS[entry.what](state, entry)


def brief(state: State, entry: LogEntry) -> str:
    return _BRIEFS[entry.what](state, entry) if entry.what in _BRIEFS else ""


def cause_name(components: Components, cause: Cause, things: int = 0) -> str:
    """A cause in words. Those of production and scoring say how many things they count."""
    return _CAUSES[cause.source](components, cause.which, things)


def _pairs(components: Components, piece: int, things: int) -> str:
    return f"{number(things, ('pair', 'pairs'))} of upgraded {PIECE_NAMES[PIECES[piece]][1]}"


def _cities(components: Components, kinds: int, things: int) -> str:
    variety = f"{number(kinds, ('kind', 'kinds'))} of building" if kinds else "no building"
    return f"{number(things, phrases.ANY_CITY)} with {variety}"


_CAUSES: Final[dict[Source, Callable[[Components, int, int], str]]] = {
    Source.RULES: lambda components, index, things: "",
    Source.CARD: lambda components, index, things: card_name(components.cards[index]),
    Source.SLOT: lambda components, index, things: slot_name(components.slots[index]),
    Source.SITE: lambda components, index, things: "site bonus",
    Source.TRACK: lambda components, index, things: "Federation track",
    Source.METROPOLIS: lambda components, index, things: components.metropolises[index].name,
    Source.CONTRACT: lambda components, index, things: components.contracts[index].name,
    Source.PIECES: lambda components, index, things: number(things, PIECE_NAMES[PIECES[index]]),
    Source.PAIRS: _pairs,
    Source.SITE_YIELDS: lambda components, index, things: number(
        things, ("producing site", "producing sites")
    ),
    Source.FEEDING: lambda components, index, things: f"feeding {number(things, phrases.ANY_CITY)}",
    Source.HUNGER: lambda components, index, things: (
        f"{number(things, phrases.ANY_CITY)} unfed, -{HUNGER_POINTS} each"
    ),
    Source.CITIES: _cities,
    Source.LEFTOVERS: lambda components, index, things: (
        f"{things} resources left, {marks.points(1)} per {LEFTOVERS_PER_POINT}"
    ),
}


def track_name(position: int) -> str:
    return f"space {space_at(position)}" if position else "below the track"


def _card(state: State, entry: LogEntry) -> str:
    return card_name(state.components.cards[entry.details[0]])


def _cards(state: State, entry: LogEntry) -> str:
    return listed([card_name(state.components.cards[card]) for card in entry.details])


def _price(entry: LogEntry) -> str:
    return f" for {goods_text(entry.goods)}" if any(entry.goods) else ""


def _play(state: State, entry: LogEntry) -> str:
    card, slot = entry.details
    verb = "took" if entry.what is LogKind.PLAY else f"paid {goods_text(entry.goods)} to clone"
    taking = f"{verb} {slot_name(state.components.slots[slot])}"
    if card == NO_CARD:
        return taking
    how = "playing" if matches(state.components, card, slot) else "discarding"
    return f"{taking}, {how} {_card(state, entry)}"


def _construction(state: State, entry: LogEntry) -> str:
    piece, site = entry.details
    verb = "built" if entry.what is LogKind.BUILD else "upgraded"
    place = place_name(state.players[entry.seat], piece, site)
    return f"{verb} {one(PIECE_NAMES[PIECES[piece]][0])} {place}{_price(entry)}"


def _brief_play(state: State, entry: LogEntry) -> str:
    card, slot = entry.details
    in_full = state.components.slots[slot].name
    name = marks.slot(in_full, in_full.removeprefix("the "))
    if card == NO_CARD:
        return name
    how = "with" if matches(state.components, card, slot) else "discarding"
    return f"{name} {how} {_card(state, entry)}"


def _brief_piece(state: State, entry: LogEntry) -> str:
    piece, site = entry.details
    name = PIECE_NAMES[PIECES[piece]][0].removeprefix("ordinary ")
    place = marks.site(state.players[entry.seat].board.sites[piece].each[site].name)
    return f"tunnel {place}" if piece == TUNNEL else f"{name} at {place}"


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
    return f"No advance this round: card {card.number} blocks {slot_name(slot)} for the next"


_TEXTS: Final[dict[LogKind, Callable[[State, LogEntry], str]]] = {
    LogKind.ROUND: lambda state, entry: f"Round {entry.details[0]}",
    LogKind.PRODUCTION: lambda state, entry: f"Era {ERAS[entry.details[0] - 1]} production",
    LogKind.FINAL_SCORING: lambda state, entry: "Final scoring",
    LogKind.RESHUFFLE: lambda state, entry: "The discards become the new deck",
    LogKind.BLOCK: _block,
    LogKind.DRAW: lambda state, entry: f"drew {_cards(state, entry)}",
    LogKind.DRAW_UNSEEN: lambda state, entry: f"drew {number(entry.details[0], phrases.CARD)}",
    LogKind.DISCARD: lambda state, entry: f"discarded {_card(state, entry)}",
    LogKind.DISCARD_UNSEEN: lambda state, entry: "discarded a card",
    LogKind.PLAY: _play,
    LogKind.CLONE: _play,
    LogKind.LAPSE: lambda state, entry: f"got nothing from {_card(state, entry)}",
    LogKind.CLAIM: lambda state, entry: f"claimed {_card(state, entry)}",
    LogKind.USE: lambda state, entry: f"used {_card(state, entry)}",
    LogKind.READY: lambda state, entry: f"made {_card(state, entry)} usable again",
    LogKind.SPECIAL: lambda state, entry: f"took the Special {_card(state, entry)}",
    LogKind.DIG: lambda state, entry: "searched the Special deck",
    LogKind.BORROW: lambda state, entry: (
        f"borrowed the action of {slot_name(state.components.slots[entry.details[0]])}"
    ),
    LogKind.GAIN: lambda state, entry: f"gained {goods_text(entry.goods)}",
    LogKind.PAY: lambda state, entry: f"paid {goods_text(entry.goods)}",
    LogKind.ADVANCE: lambda state, entry: (
        f"advanced {entry.details[0]}, to {track_name(entry.details[1])}"
    ),
    LogKind.BUILD: _construction,
    LogKind.UPGRADE: _construction,
    LogKind.CONNECT_CITY: lambda state, entry: (
        f"connected the city at {city_name(entry.details[0])}"
    ),
    LogKind.CONNECT_METROPOLIS: lambda state, entry: (
        f"connected {state.components.metropolises[entry.details[0]].name}"
    ),
    LogKind.CONTRACT: lambda state, entry: (
        f"won the contract {state.components.contracts[entry.details[0]].name}"
    ),
    LogKind.BIODOME: lambda state, entry: (
        "took the biodome" if entry.details[0] else "declined the biodome"
    ),
    LogKind.TALLY: _tally,
    LogKind.SYMBIOTIC: lambda state, entry: (
        f"made the city at {city_name(entry.details[0])} symbiotic{_price(entry)}"
    ),
    LogKind.ANNEX: lambda state, entry: (
        f"took the metropolis {state.components.metropolises[entry.details[0]].name}"
    ),
    LogKind.DRAFT: lambda state, entry: f"Assistants to draft: {_cards(state, entry)}",
}
_BRIEFS: Final[dict[LogKind, Callable[[State, LogEntry], str]]] = {
    LogKind.PLAY: _brief_play,
    LogKind.CLONE: lambda state, entry: f"cloned {_brief_play(state, entry)}",
    LogKind.GAIN: lambda state, entry: phrases.change_text(entry.goods, short=True),
    LogKind.ADVANCE: lambda state, entry: f"advanced {entry.details[0]}",
    LogKind.BUILD: _brief_piece,
    LogKind.UPGRADE: lambda state, entry: f"upgraded {_brief_piece(state, entry)}",
    LogKind.SPECIAL: lambda state, entry: f"took {_card(state, entry)}",
    LogKind.CONNECT_METROPOLIS: _TEXTS[LogKind.CONNECT_METROPOLIS],
    LogKind.CONTRACT: _TEXTS[LogKind.CONTRACT],
    LogKind.BIODOME: _TEXTS[LogKind.BIODOME],
    LogKind.SYMBIOTIC: lambda state, entry: f"{city_name(entry.details[0])} made symbiotic",
    LogKind.ANNEX: _TEXTS[LogKind.ANNEX],
}
