"""The moments of Undermined that a rival may remark on, and the reasons for its refusals."""

from typing import Final

from ai.undermined.deals import memory, promises
from ai.undermined.deals.manners import NEAR_THE_WIN
from ai.undermined.deals.offers import balance
from ai.undermined.styles import STYLES
from core.log import all_entries
from core.seats import NOBODY
from core.undermined.model.log import LogEntry, LogKind
from core.undermined.model.state import State
from core.undermined.model.terms import Deal

REPLIES: Final = (
    "too near the win", "liar", "grudge", "no money", "no profit",
    "unsafe promise", "unwanted gift", "junk", "keeping it", "poor price",
)  # fmt: skip
NEVER_SKIPPED: Final = ("betrayed", "excuse")
BIG_MOMENTS: Final = ("treasure", "envy", "alarm")
_BIG: Final = 3  # points of a treasure or an item


def of(state: State, entry: LogEntry, styles: dict[int, str]) -> list[tuple[int, str, int]]:
    """For a public entry: each speaker, the occasion, and whom it is about."""
    seat, what = entry.seat, entry.what
    if what is LogKind.BROKE and entry.details[2] in styles:
        return [(entry.details[2], "betrayed", seat)]
    if what is LogKind.PLAY or what is LogKind.KEPT:
        deeds = [(each, memory.kindness_to(state, entry, each, state.active)) for each in styles]
        return [
            (each, "thanks" if kind > 0 else "attacked", seat)
            for each, kind in deeds
            if kind and each != seat
        ]
    if what is LogKind.TREASURE:
        return _on_points(state, seat, state.components.treasures[entry.details[0]].points, styles)
    if what is LogKind.BUY:
        return _on_points(state, seat, state.components.items[entry.details[0]].points, styles)
    if seat not in styles:
        return []
    if what is LogKind.ACCEPT:
        giver = memory.giver_of_a_present(entry, seat)
        return [] if giver == NOBODY else [(seat, "thanks", giver)]
    if what is LogKind.REFUSE:
        return [(seat, _why_no_help(state, seat, styles[seat]), state.active)]
    if what is LogKind.DECLINE:
        proposal = [each for each in all_entries(state.log) if each.what is LogKind.PROPOSE][-1]
        return [(seat, _why_no_deal(state, seat, styles[seat], proposal), proposal.seat)]
    if what is LogKind.BROKE:
        return [(seat, "excuse", entry.details[2])]
    return [(seat, "loss", seat)] if what is LogKind.COVER else []


def _on_points(
    state: State, seat: int, points: int, styles: dict[int, str]
) -> list[tuple[int, str, int]]:
    """A rival is proud of its own. Otherwise the one who has the most points speaks."""
    if points >= _BIG and seat in styles:
        return [(seat, "treasure", seat)]
    speaker = max([each for each in styles if each != seat], key=state.points, default=None)
    if speaker is None or not points:
        return []
    if _is_near_the_win(state, seat, speaker):
        return [(speaker, "alarm", seat)]
    return [(speaker, "envy", seat)] if points >= _BIG else []


def _is_near_the_win(state: State, other: int, seat: int) -> bool:
    return state.target - state.points(other) <= NEAR_THE_WIN and state.points(
        other
    ) > state.points(seat)


def _has_grudge(state: State, seat: int, style: str, other: int) -> bool:
    return memory.recall(state, seat, STYLES[style]).has_grudge(other)


def _why_no_help(state: State, seat: int, style: str) -> str:
    if _is_near_the_win(state, state.active, seat):
        return "too near the win"
    if state.miner().broken:
        return "liar"
    if _has_grudge(state, seat, style, state.active):
        return "grudge"
    return "no money" if state.miner().dollars < promises.USUAL_HELP_PRICE else "no profit"


def _rests_on_a_promise(state: State, deal: Deal, seat: int) -> bool:
    """Whether the seat gets the usual price only if the promises to it are kept."""
    at_once = balance(state, deal, seat)
    later = sum([promises.face_value(each) for each in deal.promises if each.to == seat])
    return at_once < 0 <= at_once + later


def _why_no_deal(state: State, seat: int, style: str, proposal: LogEntry) -> str:
    deal, other = proposal.deal, proposal.seat
    assert deal is not None
    if (STYLES[style].shuns or state.players[other].broken) and _has_grudge(
        state, seat, style, other
    ):
        return "grudge"
    if memory.giver_of_a_present(proposal, seat) != NOBODY:
        return "unwanted gift"
    if _is_near_the_win(state, other, seat):
        return "too near the win"
    if _rests_on_a_promise(state, deal, seat):
        return "liar" if state.players[other].broken else "unsafe promise"
    if any(card in state.players[seat].items for card in deal.items):
        return "keeping it"
    return "junk" if deal.items else "poor price"
