"""Words what happens to a reader of the log, from their side and in whole sentences.

What a card takes from them is not here: each such line has its `cost`.
"""

from collections.abc import Callable
from typing import Final, NamedTuple

from core.cards import NO_CARD
from core.text import marks
from core.text.english import capital
from core.undermined.model.components import Components
from core.undermined.model.log import LogEntry, LogKind
from core.undermined.model.terms import Aim, Op, Pledge, Promise
from core.undermined.text import card_text
from core.undermined.text.card_text import card_name


class _Reading(NamedTuple):
    components: Components
    entries: list[LogEntry]
    at: int
    reader: int

    @property
    def entry(self) -> LogEntry:
        return self.entries[self.at]

    @property
    def own(self) -> bool:
        return self.entry.seat == self.reader

    @property
    def actor(self) -> str:
        return capital(marks.seat(self.entry.seat))

    def card(self) -> str:
        """The name of the card that the entry is about."""
        return card_name(self.components, self.entry.details[0])

    def latest(self, what: LogKind, card: int | None = None) -> LogEntry | None:
        """The last entry of a kind before this one."""
        earlier = (self.entries[at] for at in reversed(range(self.at)))
        return next((e for e in earlier if e.what is what and card in (None, *e.details[:1])), None)


def told(components: Components, entries: list[LogEntry], at: int, reader: int) -> str:
    """It is empty unless the entry concerns the reader, and isn't simply what they chose."""
    word = _NEWS.get(entries[at].what)
    return word(_Reading(components, entries, at, reader)) if word else ""


def _partner(entry: LogEntry) -> int:
    """Of an entry with a deal."""
    assert entry.deal is not None
    return entry.deal.other if entry.seat == entry.details[0] else entry.details[0]


def _sides(reading: _Reading, entry: LogEntry) -> tuple[str, str]:
    """What the reader gives in an entry's deal, and what they get."""
    assert entry.deal is not None
    other = _partner(entry) if entry.seat == reading.reader else entry.seat
    gives, gets = (
        card_text.side_text(reading.components, entry.deal, seat, entry.details[1:])
        for seat in (reading.reader, other)
    )
    return gives, gets


def _accepted(reading: _Reading) -> str:
    entry, components = reading.entry, reading.components
    if _partner(entry) != reading.reader:
        return ""
    assert entry.deal is not None
    deal, helping = entry.deal, entry.deal.help and reading.reader == entry.deal.other
    held, besides_help = entry.details[1:], deal._replace(help=False)
    if helping and not card_text.side_text(components, besides_help, reading.reader, held, ""):
        price = card_text.side_text(components, deal, entry.seat, held, empty="free")
        return f"{reading.actor} took your help, for {price}."
    gives, gets = _sides(reading, entry)
    return f"{reading.actor} accepted your offer: you give {gives}, and get {gets}."


def _declined(reading: _Reading) -> str:
    offer = reading.latest(LogKind.PROPOSE)
    if offer is None or offer.seat != reading.reader:
        return ""
    gives, gets = _sides(reading, offer)
    return f"{reading.actor} declined your offer of {gives} for {gets}."


def _countered(reading: _Reading) -> str:
    before = reading.entries[reading.at - 1] if reading.at else reading.entry
    answers = before.what is LogKind.PROPOSE and before.seat == reading.reader
    return f"{reading.actor} countered your offer." if answers and not reading.own else ""


def _withdrawn(reading: _Reading) -> str:
    offer = reading.latest(LogKind.PROPOSE)
    concerned = offer is not None and _partner(offer) == reading.reader
    return f"{reading.actor} withdrew the offer." if concerned else ""


def _left_for_later(reading: _Reading) -> str:
    offer = reading.latest(LogKind.PROPOSE)
    if offer is None or not (reading.own or offer.seat == reading.reader):
        return ""
    if not reading.own:
        return f"{reading.actor} will answer your offer on their turn."
    gives, gets = _sides(reading, offer)
    return f"{capital(marks.seat(offer.seat))} left an offer for your turn: {gets} for {gives}."


def _lapsed(reading: _Reading) -> str:
    to, why = reading.entry.details[0], "has lapsed: its terms can no longer be met"
    if reading.own:
        return f"Your offer to {marks.seat(to)} {why}."
    return f"The offer from {marks.seat(reading.entry.seat)} {why}." if to == reading.reader else ""


def _refused(reading: _Reading) -> str:
    call = reading.latest(LogKind.ASK)
    return f"{reading.actor} refused to help you." if call and call.seat == reading.reader else ""


def _word(reading: _Reading) -> str:
    what, by, to, dollars = reading.entry.details
    if to != reading.reader:
        return ""
    verb = "kept" if reading.entry.what is LogKind.KEPT else "broke"
    promise = card_text.promise_text(Promise(Pledge(what), by, to, dollars))
    return f"{reading.actor} {verb} a promise to you: {promise}."


def _put_off(reading: _Reading) -> str:
    owed = reading.entry.details[0] == reading.reader
    return f"{reading.actor} can't pay you yet, and still owes it." if owed else ""


def _played(reading: _Reading) -> str:
    (card, aim), reader = reading.entry.details, reading.reader
    event = reading.components.events[card]
    if reading.own or event.aim in (Aim.ITEM, Aim.ONGOING):
        return ""
    if event.aim is not Aim.OTHERS and aim != reader:
        return ""
    if all(effect.op is Op.CANCEL or effect.on_you for effect in event.effects) and event.effects:
        return ""  # a cancelling has a line of its own
    target = "" if event.aim is Aim.OTHERS else " on you"
    text = card_text.played_text(event, reading.entry.seat, aim, reader)
    return f"{reading.actor} played {reading.card()}{target}: {text}."


def _cancelled(reading: _Reading) -> str:
    play = reading.latest(LogKind.PLAY, reading.entry.details[0])
    if play is None or reading.own:
        return ""
    means = card_name(reading.components, reading.entry.cause)
    if play.seat == reading.reader:
        return f"{reading.actor} cancelled your {reading.card()}, with {means}."
    was_told = _played(reading._replace(entries=[play], at=0))
    return f"{reading.actor} cancelled {reading.card()}, with {means}." if was_told else ""


def _own(sentence: Callable[[_Reading], str]) -> Callable[[_Reading], str]:
    return lambda reading: sentence(reading) if reading.own else ""


def _hit(reading: _Reading) -> str:
    peril = reading.components.perils[reading.entry.details[0]]
    return f"A peril hit you, {reading.card()}: {card_text.peril_text(peril)}."


def _found(reading: _Reading) -> str:
    return f"You found {card_text.with_points(reading.components, reading.entry.details[0])}."


def _paid_with(reading: _Reading) -> str:
    """A promise that is kept has no card for its cause."""
    if reading.entry.cause != NO_CARD:
        return ""
    treasure = card_text.with_points(reading.components, reading.entry.details[0])
    return f"Keeping your word cost you {treasure}."


_NEWS: Final[dict[LogKind, Callable[[_Reading], str]]] = {
    LogKind.ACCEPT: _accepted,
    LogKind.DECLINE: _declined,
    LogKind.PROPOSE: _countered,
    LogKind.RETRACT: _withdrawn,
    LogKind.LATER: _left_for_later,
    LogKind.LAPSED: _lapsed,
    LogKind.REFUSE: _refused,
    LogKind.KEPT: _word,
    LogKind.BROKE: _word,
    LogKind.PUT_OFF: _put_off,
    LogKind.PLAY: _played,
    LogKind.CANCELLED: _cancelled,
    LogKind.HIT: _own(_hit),
    LogKind.SAFE: _own(lambda reading: f"You escaped {reading.card()}."),
    LogKind.TREASURE: _own(_found),
    LogKind.COVER: _own(_paid_with),
    LogKind.ENDED: _own(lambda reading: f"{reading.card()} is no longer in force on you."),
}
