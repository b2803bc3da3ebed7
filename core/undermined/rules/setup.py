"""Lays out a new game."""

from core.cards import NO_CARD
from core.chance import Chance
from core.log import Log
from core.undermined.model.components import Components
from core.undermined.model.state import Player, State
from core.undermined.model.terms import SHOP_PLACES, STARTING_DOLLARS, STARTING_EVENTS
from core.undermined.rules import decks, flow, turn


def set_up(
    components: Components, players: int, seed: int, *, target: int, gold: bool, first: int | None
) -> State:
    chance = Chance(seed)
    kits = components.kits[:players]
    seats = [Player(STARTING_DOLLARS, kit) for kit in kits]
    limited = {card: uses for kit in kits for card in kit if (uses := components.items[card].uses)}
    state = State(components, chance, target, seats, limited, [], Log([]))
    rocks = [card for card, rock in components.rocks.items() if gold or not rock.gold]
    state.rocks = tuple(chance.shuffled(rocks))
    state.stock = tuple(chance.shuffled(components.stock))
    state.shop = (NO_CARD,) * SHOP_PLACES
    state.finds = tuple(chance.shuffled([*components.treasures, *components.perils]))
    state.events = tuple(chance.shuffled(list(components.events)))
    state.active = chance.below(players) if first is None else first
    decks.fill_shop(state)
    for seat in state.seats():
        decks.draw_events(state, seat, STARTING_EVENTS)
    turn.begin(state)
    flow.settle(state)
    return state
