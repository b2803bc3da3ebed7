"""The solo game: the neutral tiles that block slots, and the goal."""

from core.cards import NO_CARD
from core.cities.model.log import LogKind
from core.cities.model.state import NEUTRAL, Player, State
from core.cities.model.terms import POINTS, SOLO_CITIES, SOLO_POINTS, Colour
from core.cities.rules import piles
from core.seats import NOBODY


def blocked_in(state: State, round_: int) -> list[int]:
    """The slots of the three tiles, which start on each colour's first and move one a round."""
    blocked = []
    for colour in Colour:
        slots = [
            slot
            for slot in state.components.side(1)
            if state.components.slots[slot].colour is colour
        ]
        if slots:
            blocked.append(slots[(round_ - 1) % len(slots)])
    return blocked


def block_slots(state: State, round_: int) -> None:
    for slot in blocked_in(state, round_):
        state.holders[slot] = NEUTRAL


def block_one_more(state: State) -> None:
    """Place the fourth tile, by the digits of a drawn card's number."""
    card = piles.take_top(state)
    if card == NO_CARD:
        return
    piles.discard(state, card)
    slots = state.components.side(1)
    first = (sum(map(int, str(state.components.cards[card].number))) - 1) % len(slots)
    for slot in slots[first:] + slots[:first]:
        if state.holders[slot] == NOBODY:
            state.holders[slot] = NEUTRAL
            state.add_log(LogKind.BLOCK, card, slot, seat=NOBODY)
            return


def has_won(player: Player) -> bool:
    return player.connected().bit_count() >= SOLO_CITIES and player.stock[POINTS] >= SOLO_POINTS
