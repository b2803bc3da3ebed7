"""Puts the log into words. A line is in the past tense, to follow a name or "You"."""

from collections.abc import Callable
from typing import Final

from core.cities import wording
from core.cities.board import CITY_NAMES, NODE_NAMES, SITES_PER_CITY
from core.cities.components import Components
from core.cities.events import Event, Happened
from core.cities.scoring import LEFTOVERS_PER_POINT
from core.cities.state import Player, State
from core.cities.terms import (
    HUNGER_POINTS,
    NO_CARD,
    NOBODY,
    PIECES,
    TRACK_END,
    TUNNEL,
    Cause,
    Source,
)
from core.cities.turn import matches
from core.cities.wording import PIECE_NAMES, goods_text
from core.views import LogLine
from core.words import listed, number, one

ERAS: Final = ("I", "II", "III")


def lines(state: State, seat: int | None, start: int) -> list[LogLine]:
    events = state.log.entries() if state.log is not None else []
    seen = [event for event in events if event.seen_by(seat)]
    return [
        LogLine(
            seat=None if event.seat == NOBODY else event.seat,
            text=text(state, event),
            cause=cause_name(state.box, event.cause, *event.details[:1]),
            brief=_BRIEFS[event.what](state, event) if event.what in _BRIEFS else "",
            opens=event.seat if event.what in (Happened.PLAY, Happened.CLONE) else None,
        )
        for event in seen[start:]
    ]


def text(state: State, event: Event) -> str:
    return _TEXTS[event.what](state, event)


def cause_name(box: Components, cause: Cause, things: int = 0) -> str:
    """A cause in words. Those of production and scoring say how many things they count."""
    return _CAUSES[cause.source](box, cause.which, things)


def _pairs(box: Components, piece: int, things: int) -> str:
    return f"{number(things, ('pair', 'pairs'))} of upgraded {PIECE_NAMES[PIECES[piece]][1]}"


def _cities(box: Components, kinds: int, things: int) -> str:
    variety = f"{number(kinds, ('kind', 'kinds'))} of building" if kinds else "no building"
    return f"{number(things, wording.CITY)} with {variety}"


_CAUSES: Final[dict[Source, Callable[[Components, int, int], str]]] = {
    Source.RULES: lambda box, i, n: "",
    Source.CARD: lambda box, i, n: box.cards[i].name,
    Source.SLOT: lambda box, i, n: box.slots[i].name,
    Source.SITE: lambda box, i, n: "site bonus",
    Source.TRACK: lambda box, i, n: "Federation track",
    Source.METROPOLIS: lambda box, i, n: box.metropolises[i].name,
    Source.CONTRACT: lambda box, i, n: box.contracts[i].name,
    Source.PIECES: lambda box, i, n: number(n, PIECE_NAMES[PIECES[i]]),
    Source.PAIRS: _pairs,
    Source.FEEDING: lambda box, i, n: f"feeding {number(n, wording.CITY)}",
    Source.HUNGER: lambda box, i, n: f"{number(n, wording.CITY)} unfed, -{HUNGER_POINTS} each",
    Source.CITIES: _cities,
    Source.LEFTOVERS: lambda box, i, n: f"{n} resources left, 1 point per {LEFTOVERS_PER_POINT}",
}


def place_name(player: Player, piece: int, site: int) -> str:
    """Where a piece stands: `at B2`, or `from B2 to C3`."""
    if piece != TUNNEL:
        return f"at {CITY_NAMES[site // SITES_PER_CITY if piece > TUNNEL else site]}"
    a, b = player.board.layout.links[site]
    end = NODE_NAMES[b] if b < len(CITY_NAMES) else f"the {NODE_NAMES[b]} metropolis"
    return f"from {NODE_NAMES[a]} to {end}"


def track_name(position: int) -> str:
    return f"space {TRACK_END + 1 - position}" if position else "below the track"


def _card(state: State, event: Event) -> str:
    return state.box.cards[event.details[0]].name


def _play(state: State, event: Event) -> str:
    card, slot = event.details
    verb = "took" if event.what is Happened.PLAY else f"paid {goods_text(event.goods)} to clone"
    taking = f"{verb} {state.box.slots[slot].name}"
    if card == NO_CARD:
        return taking
    how = "playing" if matches(state.box, card, slot) else "discarding"
    return f"{taking}, {how} {_card(state, event)}"


def _construction(state: State, event: Event) -> str:
    piece, site = event.details
    verb = "built" if event.what is Happened.BUILD else "upgraded"
    place = place_name(state.players[event.seat], piece, site)
    price = f" for {goods_text(event.goods)}" if any(event.goods) else ""
    return f"{verb} {one(PIECE_NAMES[PIECES[piece]][0])} {place}{price}"


def _tally(state: State, event: Event) -> str:
    gained = tuple(max(0, amount) for amount in event.goods)
    spent = tuple(max(0, -amount) for amount in event.goods)
    if not any(spent):
        return f"gained {goods_text(gained)}"
    if any(gained):
        return f"turned {goods_text(spent)} into {goods_text(gained)}"
    return f"{'lost' if event.cause.source is Source.HUNGER else 'used'} {goods_text(spent)}"


def _block(state: State, event: Event) -> str:
    card, slot = state.box.cards[event.details[0]], state.box.slots[event.details[1]]
    return f"No advance this round: card {card.number} blocks {slot.name} for the next"


_TEXTS: Final[dict[Happened, Callable[[State, Event], str]]] = {
    Happened.ROUND: lambda s, e: f"Round {e.details[0]}",
    Happened.PRODUCTION: lambda s, e: f"Era {ERAS[e.details[0] - 1]} production",
    Happened.FINAL_SCORING: lambda s, e: "Final scoring",
    Happened.RESHUFFLE: lambda s, e: "The discards become the new deck",
    Happened.BLOCK: _block,
    Happened.DRAW: lambda s, e: f"drew {listed([s.box.cards[c].name for c in e.details])}",
    Happened.DRAW_UNSEEN: lambda s, e: f"drew {number(e.details[0], wording.CARD)}",
    Happened.DISCARD: lambda s, e: f"discarded {_card(s, e)}",
    Happened.DISCARD_UNSEEN: lambda s, e: "discarded a card",
    Happened.PLAY: _play,
    Happened.CLONE: _play,
    Happened.LAPSE: lambda s, e: f"got nothing from {_card(s, e)}",
    Happened.CLAIM: lambda s, e: f"claimed {_card(s, e)}",
    Happened.USE: lambda s, e: f"used {_card(s, e)}",
    Happened.READY: lambda s, e: f"made {_card(s, e)} usable again",
    Happened.SPECIAL: lambda s, e: f"took the Special {_card(s, e)}",
    Happened.DIG: lambda s, e: "searched the Special deck",
    Happened.BORROW: lambda s, e: f"borrowed the action of {s.box.slots[e.details[0]].name}",
    Happened.GAIN: lambda s, e: f"gained {goods_text(e.goods)}",
    Happened.PAY: lambda s, e: f"paid {goods_text(e.goods)}",
    Happened.ADVANCE: lambda s, e: f"advanced {e.details[0]}, to {track_name(e.details[1])}",
    Happened.BUILD: _construction,
    Happened.UPGRADE: _construction,
    Happened.CONNECT_CITY: lambda s, e: f"connected the city at {CITY_NAMES[e.details[0]]}",
    Happened.CONNECT_METROPOLIS: lambda s, e: f"connected {s.box.metropolises[e.details[0]].name}",
    Happened.CONTRACT: lambda s, e: f"won the contract {s.box.contracts[e.details[0]].name}",
    Happened.BIODOME: lambda s, e: "took the biodome" if e.details[0] else "declined the biodome",
    Happened.TALLY: _tally,
}
_BRIEFS: Final[dict[Happened, Callable[[State, Event], str]]] = {
    Happened.PLAY: lambda s, e: s.box.slots[e.details[1]].name,
    Happened.CLONE: lambda s, e: f"cloned {s.box.slots[e.details[1]].name}",
    Happened.GAIN: lambda s, e: wording.change_text(e.goods, short=True),
    Happened.ADVANCE: lambda s, e: f"advanced {e.details[0]}",
    Happened.BUILD: lambda s, e: PIECE_NAMES[PIECES[e.details[0]]][0].removeprefix("ordinary "),
    Happened.UPGRADE: lambda s, e: "upgrade",
    Happened.CLAIM: _card,
    Happened.SPECIAL: lambda s, e: f"took {_card(s, e)}",
    Happened.CONNECT_METROPOLIS: _TEXTS[Happened.CONNECT_METROPOLIS],
    Happened.CONTRACT: _TEXTS[Happened.CONTRACT],
    Happened.BIODOME: _TEXTS[Happened.BIODOME],
}
