"""Redraws all that a seat can't know.

Only what the seat can see goes into the draw: its own cards, the face-up ones, and the sizes of the
hands and the era deck. A rival is assumed to keep their Specials, and to prefer the newest era's
cards. The sample forgets which cards lie at the bottom of the Special deck, or went into a rebuilt
deck.
"""

from typing import Final

from core.chance import Chance
from core.cities.model.state import Player, State, Step
from core.cities.model.terms import DIG_DEPTH
from core.cities.rules import flow
from core.log import Log, entries_seen_by
from core.seats import NOBODY

_ASKING_ABOUT_SECRETS: Final = (Step.DISCARD, Step.PLAY, Step.DIG)


def sample(real: State, seat: int, seed: int) -> State:
    state = real.copy(keep_log=False)
    if real.log is not None:
        state.log = Log(entries_seen_by(real.log, None if seat == NOBODY else seat))
    state.chance = Chance(seed)
    components, era = state.components, state.era()
    others = [player for other, player in enumerate(state.players) if other != seat]
    top = state.specials[: _specials_in_sight(state, seat)]
    placed = {state.card, *top, *state.face_up, *state.discards, *state.removed}
    if seat != NOBODY:
        placed.update(state.players[seat].hand, state.players[seat].shed)
    for player in state.players:
        placed.update(player.claimed(), player.kept)
    hands = [[c for c in reversed(p.shown) if c not in placed][: len(p.hand)] for p in others]
    placed.update(*hands)

    def unplaced(cards: tuple[int, ...]) -> list[int]:
        return state.chance.shuffled([card for card in cards if card not in placed])

    specials, current = unplaced(components.deck_specials), unplaced(components.eras[era - 1])
    state.deck = current[: len(state.deck)]
    spare = [card for older in components.eras[: era - 1] for card in unplaced(older)]
    spare += current[len(state.deck) :]
    # An opponent who is searching the Special deck has at least one card to look at.
    _deal(others, hands, specials, spare, reserved=int(state.digging() and not top))

    # An empty Special deck is there for all to see, so what found no room in a hand stays out.
    stranded = () if real.specials else tuple(specials)
    state.specials = (*top, *specials) if real.specials else ()
    if others:
        others[0].shed = tuple([card for card in spare if components.cards[card].era == era])
    old = [card for card in spare if components.cards[card].era != era]
    state.boxed = (
        *old,
        *stranded,
        *[card for card in components.top_specials if card not in placed],
    )
    if seat != state.active and state.stack and state.stack[-1].step in _ASKING_ABOUT_SECRETS:
        flow.settle(state)
    return state


def _deal(
    others: list[Player],
    hands: list[list[int]],
    specials: list[int],
    spare: list[int],
    reserved: int,
) -> None:
    """Fill up the opponents' hands from the ends of the two piles."""
    for player, hand in zip(others, hands, strict=True):
        for _ in range(min(player.dug, len(player.hand) - len(hand), len(specials) - reserved)):
            hand.append(specials.pop())
    for size in range(max((len(player.hand) for player in others), default=0)):
        for player, hand in zip(others, hands, strict=True):
            if len(hand) <= size < len(player.hand):
                hand.append(spare.pop() if spare else specials.pop())
    for player, hand in zip(others, hands, strict=True):
        player.hand, player.shed = tuple(hand), ()


def _specials_in_sight(state: State, seat: int) -> int:
    if not state.digging():
        return 1
    return DIG_DEPTH if seat == state.active else 0
