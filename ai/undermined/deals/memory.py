"""What a bot remembers of the others. It all comes from the log, so it survives a restart."""

from typing import Final

from ai.undermined import card_values
from ai.undermined.styles import Style
from core.log import all_entries
from core.seats import NOBODY
from core.undermined.model.log import LogEntry, LogKind
from core.undermined.model.state import State
from core.undermined.model.terms import Aim, Moment, Only, Op

_MOST: Final = 4.0  # goodwill, either way
_FADING: Final = 0.9  # in each round
_GRUDGE: Final = -1.0  # goodwill
_FONDNESS: Final = 1.0
_BETRAYAL: Final = 4.0  # the goodwill that a broken promise costs with the one who was promised
_SCANDAL: Final = 1.5  # and with everyone else
_AT_A_SEAT: Final = (Aim.OTHER, Aim.ANYONE, Aim.LEADER, Aim.MINER, Aim.HIT, Aim.UNHIT, Aim.AUTHOR)
_KIND_EFFECTS: Final = (Op.GAIN, Op.DRAW, Op.SHIELD)


class Memory:
    def __init__(self, players: int) -> None:
        self.goodwill = [0.0] * players  # above 0 for favours, and below for grudges
        self.betrayed_by: list[int] = []
        self.may_propose = False
        self.proposals = [0] * players  # how many each has had from anyone, without counters
        self.last_proposal = [0] * players  # the turn of that
        self.offered: list[tuple[int, ...]] = []  # the goods of this seat's own proposals
        self.haggled_with: list[int] = []  # those whom it has named a price in this turn

    def has_grudge(self, other: int) -> bool:
        return self.goodwill[other] <= _GRUDGE

    def is_fond_of(self, other: int) -> bool:
        return self.goodwill[other] >= _FONDNESS


def recall(state: State, seat: int, style: Style) -> Memory:
    memory, turn, miner = Memory(len(state.players)), 0, NOBODY
    memory.may_propose = state.log is not None
    for entry in all_entries(state.log):
        if entry.what is LogKind.TURN:
            turn, miner = turn + 1, entry.details[0]
            memory.haggled_with = []
            if miner == seat:
                memory.goodwill = [_FADING * each for each in memory.goodwill]
        elif entry.what is LogKind.PROPOSE:
            deal = entry.deal
            assert deal is not None
            if entry.seat == miner and memory.last_proposal[deal.other] != turn:
                memory.proposals[deal.other] += 1
                memory.last_proposal[deal.other] = turn
            if entry.seat == seat:
                memory.haggled_with.append(deal.other if seat == miner else miner)
            if entry.seat == seat == miner:
                memory.offered.append(deal.items)
        elif entry.what is LogKind.ACCEPT:
            if (giver := giver_of_a_present(entry, seat)) != NOBODY:
                memory.goodwill[giver] += style.gratitude
        elif entry.seat not in (seat, NOBODY):
            kindness = kindness_to(state, entry, seat, miner)
            weight = style.gratitude if kindness > 0 else style.spite
            memory.goodwill[entry.seat] += kindness * weight
            if entry.what is LogKind.BROKE:
                betrayed = entry.details[2] == seat
                memory.goodwill[entry.seat] -= _BETRAYAL if betrayed else _SCANDAL
                memory.betrayed_by += [entry.seat] if betrayed else []
    memory.goodwill = [max(-_MOST, min(_MOST, each + style.warmth)) for each in memory.goodwill]
    return memory


def giver_of_a_present(entry: LogEntry, seat: int) -> int:
    """Who gives the seat dollars or items for nothing in this entry's deal, or else `NOBODY`."""
    deal, miner, from_the_miner = entry.deal, entry.details[0], len(entry.details) - 1
    assert deal is not None
    if deal.promises or deal.help:
        return NOBODY
    if seat == deal.other and deal.dollars >= 0 and from_the_miner == len(deal.items):
        return miner
    return deal.other if seat == miner and deal.dollars <= 0 and not from_the_miner else NOBODY


def kindness_to(state: State, entry: LogEntry, seat: int, miner: int) -> int:
    """1 if another player's deed was a favour to the seat, -1 if it was an attack, and else 0."""
    if entry.what is LogKind.KEPT:
        return int(entry.details[2] == seat)
    if entry.what is LogKind.OFFER:
        deal = entry.deal
        assert deal is not None
        return int(miner == seat and not (deal.dollars or deal.items or deal.promises))
    if entry.what is not LogKind.PLAY:
        return 0
    event = state.components.events[entry.details[0]]
    if event.aim not in _AT_A_SEAT or entry.details[1] != seat:
        return 0
    gift = card_values.ongoing(event, 1) > 0 or any(
        effect.op in _KIND_EFFECTS and not effect.on_you for effect in event.effects
    )
    late_boost = event.moment is Moment.AFTER_ROLL and Only.FAILING in event.only
    return 1 if gift or event.helps_a_roll or late_boost else -1
