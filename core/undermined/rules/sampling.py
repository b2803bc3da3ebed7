"""Redraws all that a seat can't know.

The discard piles, the top rock's hardness and that of each rock put at the bottom stay as they
are. Which Events went into a rebuilt deck is forgotten.
"""

from typing import Final

from core.chance import Chance
from core.log import Log, entries_seen_by
from core.seats import NOBODY
from core.undermined.model.state import Frame, State, Step
from core.undermined.model.terms import Deal
from core.undermined.rules import flow, reactions

_MAX_DEALS: Final = 200


def sample(real: State, seat: int, seed: int) -> State:
    state = real.copy(keep_log=False)
    state.over_days = False  # in a bot's search, everyone answers at once
    if real.log is not None:
        state.log = Log(entries_seen_by(real.log, None if seat == NOBODY else seat))
    _shuffle_decks(state, seed)
    state.stack = [
        _as_seen(frame, seat)
        for frame in state.stack
        if frame.step is not Step.REPLY or frame.seat == seat
    ]
    _deal_events(state, seat)
    if state.stack and state.stack[-1].step is Step.REACT:
        _ask_again(state, seat)
    return state


def reshuffled(real: State, seed: int) -> State:
    """A copy with other dice to come, and all that nobody has seen in a new order."""
    state = real.copy(keep_log=False)
    _shuffle_decks(state, seed)
    state.events = tuple(state.chance.shuffled(sorted(state.events)))
    return state


def _shuffle_decks(state: State, seed: int) -> None:
    state.chance = chance = Chance(seed)
    state.stock = tuple(chance.shuffled(sorted(state.stock)))
    state.finds = tuple(chance.shuffled(sorted(state.finds)))
    shuffle_rocks(state)


def shuffle_rocks(state: State) -> None:
    rocks, count = state.components.rocks, len(state.rocks)
    pool = state.chance.shuffled(sorted(state.rocks))
    placed = {}
    for place in sorted({*range(min(1, count)), *range(count - state.buried, count)}):
        hardness = rocks[state.rocks[place]].hardness
        placed[place] = next(card for card in pool if rocks[card].hardness == hardness)
        pool.remove(placed[place])
    # Shuffle again: taking the first match leaves rocks of that hardness further down.
    pool = state.chance.shuffled(pool)
    state.rocks = tuple(
        [placed[place] if place in placed else pool.pop() for place in range(count)]
    )


def _as_seen(frame: Frame, seat: int) -> Frame:
    """The frame without another player's unsent draft or unrevealed reply."""
    if frame.step is Step.DRAFT and frame.seat != seat:
        assert frame.deal is not None
        return frame.drafting(0, Deal(frame.deal.other))
    if frame.step is Step.REACT:
        own = tuple([reply for reply in frame.replies if reply[0] == seat])
        return frame.asking((seat,) if seat in frame.seats else (), own)
    return frame


def _deal_events(state: State, seat: int) -> None:
    others = [player for other, player in enumerate(state.players) if other != seat]
    unseen = [*state.events, *[card for player in others for card in player.hand + player.shed]]
    pool = tuple(state.chance.shuffled(sorted(unseen)))
    for player in others:
        hand, shed = len(player.hand), len(player.hand) + len(player.shed)
        player.hand, player.shed, pool = pool[:hand], pool[hand:shed], pool[shed:]
        player.muted = False
    state.events = pool


def _ask_again(state: State, seat: int) -> None:
    """Work out who else is asked. If the seat itself is not, the pause shows that someone is."""
    frame = state.stack.pop()
    for _ in range(_MAX_DEALS):
        able = reactions.able(state, frame)
        asked = [s for s in state.seats() if (s in frame.seats if s == seat else s in able)]
        if seats := tuple(asked):
            state.stack.append(frame.asking(seats, frame.replies))
            return
        _deal_events(state, seat)
    reactions.close_moment(state, frame)
    flow.settle(state)
