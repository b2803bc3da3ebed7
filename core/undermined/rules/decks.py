"""Draws from the decks, and rebuilds them from their discards."""

from core.cards import NO_CARD, without
from core.log import Audience
from core.undermined.model.log import LogKind
from core.undermined.model.state import State


def draw_events(
    state: State, seat: int, count: int, cause: int = NO_CARD, routine: bool = False
) -> None:
    """Draw into a hand. The others are not told of the routine draw that opens every turn."""
    drawn, state.events = state.events[:count], state.events[count:]
    if len(drawn) < count:
        pile = list(state.event_discards)
        for player in state.players:
            pile += player.shed
            player.shed = ()
        deck, missing = tuple(state.chance.shuffled(pile)), count - len(drawn)
        drawn, state.events, state.event_discards = drawn + deck[:missing], deck[missing:], ()
    if not drawn:
        return
    state.barriers += 1
    state.players[seat].hand += drawn
    state.add_log(LogKind.DRAW, seat, *drawn, cause=cause, audience=Audience.OWNER)
    if not routine:
        state.add_log(LogKind.DRAW_UNSEEN, seat, len(drawn), cause=cause, audience=Audience.OTHERS)


def shed_event(state: State, seat: int, card: int, cause: int) -> None:
    player = state.players[seat]
    player.hand = without(player.hand, card)
    player.shed += (card,)
    state.add_log(LogKind.DISCARD, seat, card, cause=cause, audience=Audience.OWNER)
    state.add_log(LogKind.DISCARD_UNSEEN, seat, cause=cause, audience=Audience.OTHERS)


def fill_shop(state: State) -> None:
    while NO_CARD in state.shop and (state.stock or state.shop_discards):
        if not state.stock:
            state.stock, state.shop_discards = tuple(state.chance.shuffled(state.shop_discards)), ()
        place = state.shop.index(NO_CARD)
        state.shop = (*state.shop[:place], state.stock[0], *state.shop[place + 1 :])
        state.stock = state.stock[1:]
        state.barriers += 1


def restock(state: State) -> None:
    state.shop_discards += without(state.shop, NO_CARD)
    state.shop = (NO_CARD,) * len(state.shop)
    fill_shop(state)


def take_rock(state: State) -> int:
    rock, state.rocks = state.rocks[0], state.rocks[1:]
    state.buried = min(state.buried, len(state.rocks))
    state.barriers += 1
    return rock


def fill_rocks(state: State) -> None:
    if not state.rocks:
        state.rocks, state.rock_discards = tuple(state.chance.shuffled(state.rock_discards)), ()


def bury_rock(state: State, seat: int, cause: int = NO_CARD) -> None:
    hardness = state.hardness()
    state.rocks = state.rocks[1:] + state.rocks[:1]
    state.buried = min(state.buried + 1, len(state.rocks))
    state.barriers += 1
    state.add_log(LogKind.BURY, seat, hardness, state.hardness(), cause=cause)
