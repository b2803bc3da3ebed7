"""Puts the log into words. A line is in the past tense, to follow a name or "You"."""

from collections.abc import Callable
from typing import Any, Final

from core.cards import NO_CARD
from core.log import Audience, all_entries, entries_seen_by
from core.seats import NOBODY
from core.text import marks
from core.text.english import capital, listed, number
from core.undermined.model.components import Components
from core.undermined.model.log import LogEntry, LogKind
from core.undermined.model.state import State
from core.undermined.model.terms import Op, Pledge, Promise
from core.undermined.text import card_text, news_text
from core.undermined.text.card_text import EVENT, USE, card_name, with_points
from core.views import LogLine

_TOLD: Final = {Op.GAIN, Op.PAY, Op.PAY_YOU, Op.PAY_HALF, Op.DRAW, Op.DISCARD, Op.LOSE_ITEM}


def lines(state: State, seat: int | None, start: int) -> list[LogLine]:
    entries = entries_seen_by(state.log, seat)
    fields = (_line(state.components, entries, at, seat) for at in range(start, len(entries)))
    return [LogLine(**each) for each in fields]


def check(state: State) -> None:
    """Raise an error unless every entry, whoever may read it, can be put into words."""
    entries = all_entries(state.log)
    for at in range(len(entries)):
        _line(state.components, entries, at, None)


def _line(
    components: Components, entries: list[LogEntry], at: int, reader: int | None
) -> dict[str, Any]:
    """The fields of a `LogLine`."""
    entry = entries[at]
    details = entry.details[:2]
    cause = "" if entry.cause == NO_CARD else card_name(components, entry.cause)
    cost = _COSTS[entry.what](components, entry, *details) if entry.what in _COSTS else ""
    brief = _BRIEFS[entry.what](components, entry, *details) if entry.what in _BRIEFS else ""
    text = _TEXTS[entry.what](components, entry, *details)
    if entry.what is LogKind.PLAY:
        text += _outcome(components, entry, reader)
    return {
        "seat": None if entry.seat == NOBODY else entry.seat,
        "text": text,
        "cause": cause,
        "brief": f"lost {cost} to {cause}" if cost and cause else brief,
        "opens": entry.details[0] if entry.what is LogKind.TURN else None,
        "kind": entry.what.value,
        "cost": cost if cause else "",
        "secret": entry.audience is Audience.OWNER,
        "told": "" if reader is None else news_text.told(components, entries, at, reader),
    }


def _pay(components: Components, entry: LogEntry, amount: int, to: int) -> str:
    if entry.cause == NO_CARD:
        why = "to skip the rock" if to == NOBODY else f"to {marks.seat(to)}, as promised"
        return f"paid {marks.dollars(amount)} {why}"
    return f"paid {marks.dollars(amount)}" + (f" to {marks.seat(to)}" if to != NOBODY else "")


def _deal(components: Components, entry: LogEntry, active: int, *_: int) -> str:
    deal, gives = entry.deal, entry.details[1:]
    assert deal is not None
    partner = deal.other if entry.seat == active else active
    if entry.what is LogKind.OFFER:
        return f"offered help for {card_text.side_text(components, deal, partner, gives, 'free')}"
    own = card_text.side_text(components, deal, entry.seat, gives, empty="")
    theirs = card_text.side_text(components, deal, partner, gives)
    if entry.what is LogKind.PROPOSE:
        return f"offered {marks.seat(partner)} {own or 'nothing'} for {theirs}"
    if not own:
        return f"accepted {theirs} from {marks.seat(partner)}"
    return f"gave {marks.seat(partner)} {own} for {theirs}"


def _word(components: Components, entry: LogEntry, *_: int) -> str:
    what, by, to, dollars = entry.details
    promise = card_text.promise_text(Promise(Pledge(what), by, to, dollars))
    verb = "kept" if entry.what is LogKind.KEPT else "BROKE"
    return f"{verb} a promise to {marks.seat(to)}: {promise}"


def _play(components: Components, entry: LogEntry, card: int, aim: int) -> str:
    target = card_text.aim_text(components, components.events[card], entry.seat, aim)
    return f"played {card_name(components, card)}{target}"


def _outcome(components: Components, entry: LogEntry, reader: int | None) -> str:
    """What a card does to a player has lines of its own, and needs no words here."""
    event, aim = components.events[entry.details[0]], entry.details[1]
    if not event.traits and all(effect.op in _TOLD for effect in event.effects):
        return ""
    return f": {card_text.played_text(event, entry.seat, aim, reader)}"


def _roll(components: Components, entry: LogEntry, total: int, hardness: int) -> str:
    dice, added = "+".join(map(str, entry.details[2:])), total - sum(entry.details[2:])
    bonus = f" {added:+}" if added else ""
    return f"rolled {dice}{bonus} = {total} against {hardness}"


def _wear(components: Components, entry: LogEntry, card: int, uses: int) -> str:
    verb = "gained" if uses > 0 else "lost"
    return f"{verb} {number(abs(uses), USE)} on {card_name(components, card)}"


def _found(components: Components, entry: LogEntry, card: int) -> str:
    verb = "found" if entry.what is LogKind.TREASURE else "ran into"
    return f"{verb} {card_name(components, card)}: {card_text.card_text(components, card)}"


def _mine(components: Components, entry: LogEntry, card: int) -> str:
    rock = components.rocks[card]
    return f"mined a rock of {rock.hardness}: {card_text.reward_text(rock)}"


# Each function gets the components, the entry, and the entry's first two details.
_TEXTS: Final[dict[LogKind, Callable[..., str]]] = {
    LogKind.TURN: lambda components, entry, seat: capital(f"{marks.possessive(seat)} turn"),
    LogKind.WAGE: lambda components, entry, amount: f"took {marks.dollars(amount)} in wages",
    LogKind.GAIN: lambda components, entry, amount: f"gained {marks.dollars(amount)}",
    LogKind.PAY: _pay,
    LogKind.COVER: lambda components, entry, card: (
        f"had too few dollars, and paid with {with_points(components, card)}"
    ),
    LogKind.DRAW: lambda components, entry, *_: (
        f"drew {listed([card_name(components, card) for card in entry.details])}"
    ),
    LogKind.DRAW_UNSEEN: lambda components, entry, amount: f"drew {number(amount, EVENT)}",
    LogKind.DISCARD: lambda components, entry, card: f"discarded {card_name(components, card)}",
    LogKind.DISCARD_UNSEEN: lambda components, entry: (
        "had to discard" if entry.cause != NO_CARD else "discarded an Event"
    ),
    LogKind.SELL: lambda components, entry, card, amount: (
        f"sold {card_name(components, card)} for {marks.dollars(amount)}"
    ),
    LogKind.BUY: lambda components, entry, card, amount: (
        f"bought {card_name(components, card)} for {marks.dollars(amount)}"
    ),
    LogKind.BURY: lambda components, entry, old, new: (
        f"passed over a rock of {old}; the next is {new}"
    ),
    LogKind.RESTOCK: lambda components, entry: "had the shop restocked",
    LogKind.PICK: lambda components, entry, card: f"picked up {card_name(components, card)}",
    LogKind.WORN_OUT: lambda components, entry, card: f"used up {card_name(components, card)}",
    LogKind.WEAR: _wear,
    LogKind.ASK: lambda components, entry: "asked for help",
    LogKind.REFUSE: lambda components, entry: "refused to help",
    LogKind.OFFER: _deal,
    LogKind.PROPOSE: _deal,
    LogKind.ACCEPT: _deal,
    LogKind.DECLINE: lambda components, entry: "declined",
    LogKind.STOP_WAITING: lambda components, entry: "stopped waiting for offers",
    LogKind.RETRACT: lambda components, entry: "withdrew the offer",
    LogKind.LATER: lambda components, entry: "got the offer, to answer later",
    LogKind.LAPSED: lambda components, entry, to: (
        f"could no longer close the deal with {marks.seat(to)}, so the offer lapsed"
    ),
    LogKind.KEPT: _word,
    LogKind.BROKE: _word,
    LogKind.PUT_OFF: lambda components, entry, to: f"could not pay {marks.seat(to)} yet",
    LogKind.PLAY: _play,
    LogKind.CANCELLED: lambda components, entry, card: f"cancelled {card_name(components, card)}",
    LogKind.ENDED: lambda components, entry, card: (
        f"no longer had {card_name(components, card)} in force"
    ),
    LogKind.ROLL: _roll,
    LogKind.HELPER_ROLL: lambda components, entry, die: f"helped with a {die}",
    LogKind.TOTAL: lambda components, entry, total, hardness: f"now had {total} against {hardness}",
    LogKind.FAIL: lambda components, entry, hardness: f"failed to mine the rock of {hardness}",
    LogKind.MINE: _mine,
    LogKind.TREASURE: _found,
    LogKind.PERIL: _found,
    LogKind.HIT: lambda components, entry, card: f"suffered {card_name(components, card)}",
    LogKind.SAFE: lambda components, entry, card: f"escaped {card_name(components, card)}",
    LogKind.EXHAUSTED: lambda components, entry: "The mine is exhausted",
    LogKind.WIN: lambda components, entry, points: f"won with {marks.points(points)}",
}
# What an entry took from its seat. A tool's fee is no loss: it was chosen.
_COSTS: Final[dict[LogKind, Callable[..., str]]] = {
    LogKind.PAY: lambda components, entry, amount, to: (
        ""
        if entry.cause in components.items and components.items[entry.cause].mines
        else marks.dollars(amount)
    ),
    LogKind.COVER: lambda components, entry, card: (
        f"{with_points(components, card)} in place of dollars"
    ),
    LogKind.DISCARD: lambda components, entry, card: with_points(components, card),
    LogKind.DISCARD_UNSEEN: lambda components, entry: "an Event",
    LogKind.WEAR: lambda components, entry, card, uses: (
        f"{number(-uses, USE)} of {card_name(components, card)}" if uses < 0 else ""
    ),
}
_BRIEFS: Final[dict[LogKind, Callable[..., str]]] = {
    LogKind.BUY: lambda components, entry, card, amount: f"bought {card_name(components, card)}",
    LogKind.SELL: lambda components, entry, card, amount: f"sold {card_name(components, card)}",
    LogKind.COVER: lambda components, entry, card: f"lost {card_name(components, card)}",
    LogKind.PLAY: lambda components, entry, card, aim: f"played {card_name(components, card)}",
    LogKind.ACCEPT: lambda components, entry, *_: (
        "traded" if entry.deal and entry.deal.items else ""
    ),
    LogKind.BROKE: lambda components, entry, *_: (
        f"broke a promise to {marks.seat(entry.details[2])}"
    ),
    LogKind.FAIL: lambda components, entry, hardness: "failed",
    LogKind.MINE: lambda components, entry, card: (
        f"mined {marks.dollars(components.rocks[card].dollars)}"
        if components.rocks[card].dollars
        else ""
    ),
    LogKind.TREASURE: lambda components, entry, card: (
        f"found {marks.amount('★', 'points')}{components.treasures[card].points}"
    ),
    LogKind.PERIL: lambda components, entry, card: "found a peril",
    LogKind.SAFE: _TEXTS[LogKind.SAFE],
}
