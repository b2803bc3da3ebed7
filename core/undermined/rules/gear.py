"""Items and ongoing Events: what they give, how they wear out, and how many one may hold."""

from core.cards import NO_CARD, without
from core.undermined.model.log import LogKind
from core.undermined.model.moves import DecodedMove, Verb, encode
from core.undermined.model.state import Frame, State, Step
from core.undermined.model.terms import ITEM_LIMIT, ItemKind, Trait
from core.undermined.rules import decks


def sources(state: State, seat: int, trait: Trait) -> list[tuple[int, int]]:
    """Each of the seat's cards that has this trait, with its amount."""
    components, player = state.components, state.players[seat]
    found = []
    for card in player.items:
        if amount := components.items[card].traits.get(trait, 0):
            found.append((card, amount))
    for card in player.ongoing:
        if amount := components.events[card].traits.get(trait, 0):
            found.append((card, amount))
    return found


def total(state: State, seat: int, trait: Trait) -> int:
    components, player = state.components, state.players[seat]
    held = sum(components.items[card].traits.get(trait, 0) for card in player.items)
    return held + sum(components.events[card].traits.get(trait, 0) for card in player.ongoing)


def use(state: State, seat: int, trait: Trait) -> list[tuple[int, int]]:
    """As `sources`, but each item with limited uses loses one."""
    found = sources(state, seat, trait)
    for card, _ in found:
        wear(state, seat, card)
    return found


def wear(state: State, seat: int, card: int, amount: int = 1) -> None:
    if card in state.uses:
        state.uses[card] -= amount
        if state.uses[card] <= 0:
            state.add_log(LogKind.WORN_OUT, seat, card)
            discard(state, seat, card)


def movable(state: State, seat: int) -> list[int]:
    """The seat's items that can be traded, lost or discarded."""
    return [card for card in state.players[seat].items if not state.components.items[card].fixed]


def worn_tools(state: State, seat: int) -> list[int]:
    """The seat's tools that have limited uses."""
    items = state.players[seat].items
    return [c for c in items if c in state.uses and state.components.items[c].kind is ItemKind.TOOL]


def take(state: State, seat: int, card: int) -> None:
    """Take an item from its holder. If they had picked it, they fall back on the pick-axe."""
    player = state.players[seat]
    player.items = without(player.items, card)
    if card == state.tool:
        state.tool = state.components.kits[seat][0]
    if Trait.SLOTS in state.components.items[card].traits:
        state.stack.append(Frame(Step.LIMIT, seat))


def discard(state: State, seat: int, card: int) -> None:
    take(state, seat, card)
    state.uses.pop(card, None)
    state.shop_discards += (card,)
    decks.fill_shop(state)


def price(state: State, seat: int, card: int) -> int:
    return discounted(state.components.items[card].price, total(state, seat, Trait.DISCOUNT))


def discounted(full_price: int, discount: int) -> int:
    return max(min(1, full_price), full_price - discount)


def limit(state: State, seat: int) -> int:
    return max(1, ITEM_LIMIT + total(state, seat, Trait.SLOTS))


def check_holdings(state: State) -> None:
    """After items have changed hands: everyone discards down, and only then can someone win."""
    state.stack.append(Frame(Step.WIN))
    state.stack += [Frame(Step.LIMIT, seat) for seat in reversed(state.seats())]


def ask_loss(state: State, frame: Frame, seat: int) -> list[int]:
    return [encode(Verb.DISCARD, card) for card in movable(state, seat)]


def ask_limit(state: State, frame: Frame, seat: int) -> list[int]:
    over = len(state.players[seat].items) > limit(state, seat)
    return ask_loss(state, frame, seat) if over else []


def give_up(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    if frame.step is Step.LIMIT:
        state.stack.append(frame)
    state.add_log(LogKind.DISCARD, seat, move.card, cause=frame.card)
    discard(state, seat, move.card)


def end_ongoing(state: State, card: int, cause: int = NO_CARD) -> None:
    seat = next(seat for seat, player in enumerate(state.players) if card in player.ongoing)
    state.players[seat].ongoing = without(state.players[seat].ongoing, card)
    state.played += (card,)
    state.add_log(LogKind.ENDED, seat, card, cause=cause)
    state.stack.append(Frame(Step.LIMIT, seat))
