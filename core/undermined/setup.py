"""Lays out a new game."""

from core.chance import Chance
from core.journal import Journal
from core.undermined import decks, flow, turn
from core.undermined.components import Components
from core.undermined.state import Player, State
from core.undermined.terms import NO_CARD, SHOP_PLACES, STARTING_DOLLARS, STARTING_EVENTS


def set_up(
    box: Components, players: int, seed: int, *, target: int, gold: bool, first: int | None
) -> State:
    chance = Chance(seed)
    kits = box.kits[:players]
    seats = [Player(STARTING_DOLLARS, kit) for kit in kits]
    limited = {card: uses for kit in kits for card in kit if (uses := box.items[card].uses)}
    state = State(box, chance, target, seats, limited, [], Journal([]))
    rocks = [card for card, rock in box.rocks.items() if gold or not rock.gold]
    state.rocks = tuple(chance.shuffled(rocks))
    state.stock = tuple(chance.shuffled(box.stock))
    state.shop = (NO_CARD,) * SHOP_PLACES
    state.finds = tuple(chance.shuffled([*box.treasures, *box.perils]))
    state.events = tuple(chance.shuffled(list(box.events)))
    state.active = chance.below(players) if first is None else first
    decks.fill_shop(state)
    for seat in state.seats():
        decks.draw_events(state, seat, STARTING_EVENTS)
    turn.begin(state)
    flow.settle(state)
    return state
