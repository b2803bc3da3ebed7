"""Moves cards between decks, hands and discard piles."""

from core.cards import NO_CARD, without
from core.cities.model.log import LogEntry, LogKind
from core.cities.model.state import State
from core.cities.model.terms import DIG_DEPTH, NOTHING, RULES, TOP_SPECIAL_COST, Cause
from core.log import Audience
from core.seats import NOBODY


def take_top(state: State) -> int:
    """The era deck's top card, or `NO_CARD` if the discards have run out too."""
    if not state.deck:
        _rebuild(state)
    state.barriers += 1
    return state.deck.pop() if state.deck else NO_CARD


def _rebuild(state: State) -> None:
    pile = list(state.discards)
    state.discards = ()
    cards, era = state.components.cards, state.era()
    for seat in range(len(state.players)):
        player = state.player_to_change(seat)
        pile += [card for card in player.shed if cards[card].era == era]
        player.shed = tuple([card for card in player.shed if cards[card].era != era])
    state.deck = state.chance.shuffled(pile)
    if pile:
        state.add_log(LogKind.RESHUFFLE, seat=NOBODY)


def draw(state: State, seat: int, count: int, cause: Cause, routine: bool = False) -> None:
    """Draw into a hand. The others are not told of the routine draw that ends every turn."""
    drawn = tuple([card for _ in range(count) if (card := take_top(state)) != NO_CARD])
    if not drawn:
        return
    state.players[seat].hand += drawn
    if state.log is not None:
        state.log.append(LogEntry(LogKind.DRAW, seat, Audience.OWNER, cause, drawn, NOTHING))
    if not routine:
        state.add_log(
            LogKind.DRAW_UNSEEN, len(drawn), cause=cause, seat=seat, audience=Audience.OTHERS
        )


def shed(state: State, seat: int, card: int) -> None:
    """Discard a card from a hand, unseen."""
    player = state.players[seat]
    player.hand = without(player.hand, card)
    if 0 < state.components.cards[card].cost < TOP_SPECIAL_COST:
        _set_specials(state, state.specials + (card,))
    else:
        player.shed += (card,)
    state.add_log(LogKind.DISCARD, card, seat=seat, audience=Audience.OWNER)
    state.add_log(LogKind.DISCARD_UNSEEN, seat=seat, audience=Audience.OTHERS)


def play_from_hand(state: State, card: int) -> None:
    player = state.player()
    player.hand = without(player.hand, card)
    if state.components.cards[card].cost:
        if card not in player.shown:
            player.dug -= 1
        _seen(state, card)


def discard(state: State, card: int) -> None:
    """Discard a card that lies face up."""
    facts = state.components.cards[card]
    if 0 < facts.cost < TOP_SPECIAL_COST:
        _set_specials(state, state.specials + (card,))
    elif facts.era == state.era():
        state.discards += (card,)
    elif facts.colour is not None:  # an assistant has none
        state.removed += (card,)


def take_special(state: State, card: int, cause: Cause) -> None:
    """Take a face-up Special: one of the row, or the top of the deck."""
    if card in state.face_up:
        state.face_up = without(state.face_up, card)
    else:
        _set_specials(state, state.specials[1:])
        state.barriers += 1
    player = state.player()
    player.hand += (card,)
    player.shown += (card,)
    state.add_log(LogKind.SPECIAL, card, cause=cause)


def begin_dig(state: State, cause: Cause) -> None:
    """Put the top Special at the bottom, to look at the next ones."""
    state.specials = state.specials[1:] + state.specials[:1]
    state.barriers += 1
    state.add_log(LogKind.DIG, cause=cause)


def end_dig(state: State, card: int) -> None:
    others = without(state.specials[:DIG_DEPTH], card)
    _set_specials(state, state.specials[DIG_DEPTH:] + others)
    state.barriers += 1
    player = state.player()
    player.hand += (card,)
    player.dug += 1
    state.add_log(LogKind.DRAW, card, cause=RULES, audience=Audience.OWNER)


def _set_specials(state: State, specials: tuple[int, ...]) -> None:
    state.specials = specials
    if specials:
        _seen(state, specials[0])


def _seen(state: State, special: int) -> None:
    for seat, player in enumerate(state.players):
        if special in player.shown:
            state.player_to_change(seat).shown = without(player.shown, special)


def change_deck(state: State) -> None:
    """Replace the deck and its discards with the deck of the era that has just begun."""
    state.removed += state.discards
    state.boxed += tuple(state.deck)
    state.discards = ()
    state.deck = state.chance.shuffled(state.components.eras[state.era() - 1])
