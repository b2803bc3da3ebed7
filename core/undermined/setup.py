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
    state = State(
        box=box,
        chance=chance,
        target=target,
        players=[Player(STARTING_DOLLARS, kit) for kit in kits],
        uses={card: uses for kit in kits for card in kit if (uses := box.items[card].uses)},
        rocks=tuple(chance.shuffled([n for n, rock in box.rocks.items() if gold or not rock.gold])),
        stock=tuple(chance.shuffled(box.stock)),
        shop=(NO_CARD,) * SHOP_PLACES,
        finds=tuple(chance.shuffled([*box.treasures, *box.perils])),
        events=tuple(chance.shuffled(list(box.events))),
        active=chance.below(players) if first is None else first,
        log=Journal([]),
    )
    decks.fill_shop(state)
    for seat in state.seats():
        decks.draw_events(state, seat, STARTING_EVENTS)
    turn.begin(state)
    flow.settle(state)
    return state
