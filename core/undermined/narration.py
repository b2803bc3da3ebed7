"""Puts the log into words. A line is in the past tense, to follow a name or "You"."""

from collections.abc import Callable
from typing import Final

from core.undermined import wording
from core.undermined.components import Components
from core.undermined.entries import Entry, Happened
from core.undermined.state import State
from core.undermined.terms import NO_CARD, NOBODY, Op, Pledge, Promise
from core.undermined.wording import EVENT, POINT, USE
from core.views import LogLine
from core.words import capital, listed, number, player

_THEY: Final = "the card's player"
_TOLD: Final = {Op.GAIN, Op.PAY, Op.PAY_YOU, Op.PAY_HALF, Op.DRAW, Op.DISCARD, Op.LOSE_ITEM}


def lines(state: State, seat: int | None, start: int) -> list[LogLine]:
    entries = state.log.entries() if state.log is not None else []
    return [line(state, entry) for entry in [e for e in entries if e.seen_by(seat)][start:]]


def line(state: State, entry: Entry) -> LogLine:
    return LogLine(
        seat=None if entry.seat == NOBODY else entry.seat,
        text=_TEXTS[entry.what](state.box, entry, *entry.details[:2]),
        cause="" if entry.cause == NO_CARD else state.box.names[entry.cause],
        brief=_BRIEFS[entry.what](state.box, entry, *entry.details[:2])
        if entry.what in _BRIEFS
        else "",
        opens=entry.details[0] if entry.what is Happened.TURN else None,
    )


def _deal(box: Components, entry: Entry, active: int, *_: int) -> str:
    deal, gives = entry.deal, entry.details[1:]
    assert deal is not None
    partner = deal.other if entry.seat == active else active
    own, theirs = (wording.side_text(box, deal, seat, gives) for seat in (entry.seat, partner))
    if entry.what is Happened.OFFER:
        return f"offered help for {'free' if theirs == 'nothing' else theirs}"
    if entry.what is Happened.PROPOSE:
        return f"offered {player(partner)} {own} for {theirs}"
    if own == "nothing":
        return f"accepted {theirs} from {player(partner)}"
    return f"gave {player(partner)} {own} for {theirs}"


def _word(box: Components, entry: Entry, *_: int) -> str:
    what, by, to, dollars = entry.details
    promise = wording.promise_text(Promise(Pledge(what), by, to, dollars))
    verb = "kept" if entry.what is Happened.KEPT else "BROKE"
    return f"{verb} a promise to {player(to)}: {promise}"


def _play(box: Components, entry: Entry, card: int, aim: int) -> str:
    event = box.events[card]
    target = wording.aim_text(box, event, entry.seat, aim)
    # What a card does to a player has lines of its own.
    told = not event.traits and all(effect.op in _TOLD for effect in event.effects)
    return f"played {event.name}{target}" + f": {wording.event_text(event, _THEY)}" * (not told)


def _roll(box: Components, entry: Entry, total: int, hardness: int) -> str:
    dice, added = "+".join(map(str, entry.details[2:])), total - sum(entry.details[2:])
    return f"rolled {dice}{f' {added:+}' * bool(added)} = {total} against {hardness}"


def _found(box: Components, entry: Entry, card: int) -> str:
    verb = "found" if entry.what is Happened.TREASURE else "ran into"
    return f"{verb} {box.names[card]}: {wording.card_text(box, card)}"


def _mine(box: Components, entry: Entry, card: int) -> str:
    return f"mined a rock of {box.rocks[card].hardness}: {wording.reward_text(box.rocks[card])}"


# Each gets the box, the entry, and its first two details.
_TEXTS: Final[dict[Happened, Callable[..., str]]] = {
    Happened.TURN: lambda b, e, seat: capital(f"{player(seat)}'s turn"),
    Happened.WAGE: lambda b, e, n: f"took ${n} in wages",
    Happened.GAIN: lambda b, e, n: f"gained ${n}",
    Happened.PAY: lambda b, e, n, to: f"paid ${n}" + (f" to {player(to)}" if to != NOBODY else ""),
    Happened.COVER: lambda b, e, card: f"paid with {b.names[card]}",
    Happened.DRAW: lambda b, e, *_: f"drew {listed([b.names[card] for card in e.details])}",
    Happened.DRAW_UNSEEN: lambda b, e, n: f"drew {number(n, EVENT)}",
    Happened.DISCARD: lambda b, e, card: f"discarded {b.names[card]}",
    Happened.DISCARD_UNSEEN: lambda b, e: (
        "had to discard" if e.cause != NO_CARD else "discarded an Event"
    ),
    Happened.SELL: lambda b, e, card, n: f"sold {b.names[card]} for ${n}",
    Happened.BUY: lambda b, e, card, n: f"bought {b.names[card]} for ${n}",
    Happened.BURY: lambda b, e, old, new: f"passed over a rock of {old}; the next is {new}",
    Happened.RESTOCK: lambda b, e: "had the shop restocked",
    Happened.PICK: lambda b, e, card: f"picked up {b.names[card]}",
    Happened.WORN_OUT: lambda b, e, card: f"used up {b.names[card]}",
    Happened.WEAR: lambda b, e, card, n: (
        f"{'gained' if n > 0 else 'lost'} {number(abs(n), USE)} on {b.names[card]}"
    ),
    Happened.ASK: lambda b, e: "asked for help",
    Happened.REFUSE: lambda b, e: "refused to help",
    Happened.OFFER: _deal,
    Happened.PROPOSE: _deal,
    Happened.ACCEPT: _deal,
    Happened.DECLINE: lambda b, e: "declined",
    Happened.KEPT: _word,
    Happened.BROKE: _word,
    Happened.PUT_OFF: lambda b, e, to: f"could not pay {player(to)} yet",
    Happened.PLAY: _play,
    Happened.CANCELLED: lambda b, e, card: f"cancelled {b.names[card]}",
    Happened.ENDED: lambda b, e, card: f"no longer had {b.names[card]} in force",
    Happened.ROLL: _roll,
    Happened.HELPER_ROLL: lambda b, e, die: f"helped with a {die}",
    Happened.TOTAL: lambda b, e, total, hardness: f"now had {total} against {hardness}",
    Happened.FAIL: lambda b, e, hardness: f"failed to mine the rock of {hardness}",
    Happened.MINE: _mine,
    Happened.TREASURE: _found,
    Happened.PERIL: _found,
    Happened.HIT: lambda b, e, card: f"suffered {b.names[card]}",
    Happened.SAFE: lambda b, e, card: f"escaped {b.names[card]}",
    Happened.EXHAUSTED: lambda b, e: "The mine is exhausted",
    Happened.WIN: lambda b, e, points: f"won with {number(points, POINT)}",
}
_BRIEFS: Final[dict[Happened, Callable[..., str]]] = {
    Happened.BUY: lambda b, e, card, n: f"bought {b.names[card]}",
    Happened.SELL: lambda b, e, card, n: f"sold {b.names[card]}",
    Happened.COVER: lambda b, e, card: f"lost {b.names[card]}",
    Happened.PAY: lambda b, e, n, to: f"-${n}" * (e.cause in b.events),
    Happened.PLAY: lambda b, e, card, aim: f"played {b.names[card]}",
    Happened.ACCEPT: lambda b, e, *_: "traded" * bool(e.deal and e.deal.items),
    Happened.BROKE: lambda b, e, *_: "broke a promise",
    Happened.FAIL: lambda b, e, hardness: "failed",
    Happened.MINE: lambda b, e, card: (
        f"mined ${b.rocks[card].dollars}" * bool(b.rocks[card].dollars)
    ),
    Happened.TREASURE: lambda b, e, card: f"found ★{b.treasures[card].points}",
    Happened.HIT: _TEXTS[Happened.HIT],
    Happened.SAFE: _TEXTS[Happened.SAFE],
}
