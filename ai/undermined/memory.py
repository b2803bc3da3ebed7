"""What a bot remembers of the others. It all comes from the log, so it survives a restart."""

from typing import Final

from ai.undermined.styles import Style
from core.log import all_entries
from core.seats import NOBODY
from core.undermined.model.log import LogEntry, LogKind
from core.undermined.model.state import State
from core.undermined.model.terms import Aim, Moment, Only, Op

_STRONGEST: Final = 4.0
_FADING: Final = 0.9  # in each round
_GRUDGE: Final = -1.0  # goodwill
_BETRAYAL: Final = 3.0  # the goodwill that a promise costs, if it is broken to this seat
_AT_A_SEAT: Final = (Aim.OTHER, Aim.LEADER, Aim.UNHIT, Aim.MINER)


class Memory:
    def __init__(self, players: int) -> None:
        self.goodwill = [0.0] * players  # above 0 for favours, and below for grudges
        self.may_propose = False
        self.proposals = [0] * players  # how many each has had from anyone, without counters
        self.last_proposal = [0] * players  # the turn of that
        self.offered: list[tuple[int, ...]] = []  # the goods of this seat's own proposals

    def has_grudge(self, other: int) -> bool:
        return self.goodwill[other] <= _GRUDGE


def recall(state: State, seat: int, style: Style) -> Memory:
    memory, turn, miner = Memory(len(state.players)), 0, NOBODY
    memory.may_propose = state.log is not None
    for entry in all_entries(state.log):
        if entry.what is LogKind.TURN:
            turn, miner = turn + 1, entry.details[0]
            if miner == seat:
                memory.goodwill = [_FADING * each for each in memory.goodwill]
        elif entry.what is LogKind.PROPOSE and entry.seat == miner:
            assert entry.deal is not None
            if memory.last_proposal[entry.deal.other] != turn:
                memory.proposals[entry.deal.other] += 1
                memory.last_proposal[entry.deal.other] = turn
            if miner == seat:
                memory.offered.append(entry.deal.items)
        elif entry.seat not in (seat, NOBODY):
            kindness = kindness_to(state, entry, seat, miner)
            memory.goodwill[entry.seat] += kindness * (
                style.gratitude if kindness > 0 else style.spite
            )
            if entry.what is LogKind.BROKE and entry.details[2] == seat:
                memory.goodwill[entry.seat] -= _BETRAYAL
    memory.goodwill = [
        max(-_STRONGEST, min(_STRONGEST, each + style.warmth)) for each in memory.goodwill
    ]
    return memory


def kindness_to(state: State, entry: LogEntry, seat: int, miner: int) -> int:
    """1 if another player's deed was a favour to the seat, -1 if it was an attack, and else 0."""
    if entry.what is LogKind.KEPT:
        return int(entry.details[2] == seat)
    if entry.what is LogKind.OFFER:
        deal = entry.deal
        assert deal is not None
        return int(miner == seat and deal.dollars <= 1 and not deal.items and not deal.promises)
    if entry.what is not LogKind.PLAY:
        return 0
    event = state.components.events[entry.details[0]]
    if event.aim not in _AT_A_SEAT or entry.details[1] != seat:
        return 0
    gift = any(effect.op is Op.GAIN and not effect.on_you for effect in event.effects)
    late_boost = event.moment is Moment.AFTER_ROLL and Only.FAILING in event.only
    return 1 if gift or event.helps_a_roll or late_boost else -1
