"""The learned policy: each move is described by what it does, and a network weighs that.

The network is asked once for a seat, and answers with a weight for each feature. Each verb has its
own few features, and Events have their profile besides.
"""

import math
from collections.abc import Callable
from typing import Final

from ai.estimator import Row
from ai.undermined import card_values
from ai.undermined.features import cards
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core.cards import NO_CARD, without
from core.undermined.model.moves import DecodedMove, Verb, decode
from core.undermined.model.state import State
from core.undermined.rules import gear, mining

_OF_A_VERB: Final = 8
_EVENTS: Final = _OF_A_VERB * len(Verb)  # played, and then discarded
MOVE_FEATURES: Final = _EVENTS + 2 * cards.PROFILE
_LARGEST_AMOUNT: Final = 12.0


def asked(state: State, view: Viewpoint, seat: int) -> tuple[Row, list[float]]:
    """The seat's row, and the weights for it."""
    if seat not in view.policies:
        dollars, rock = state.players[seat].dollars, view.top_rock(state)
        row = Outlook(state, view).row(seat, NO_CARD, dollars, 0.0, (0.0, 0.0), 0.0, rock)
        view.policies[seat] = row, view.network.move_weights(row)
    return view.policies[seat]


def scores(state: State, view: Viewpoint, seat: int, moves: list[int]) -> list[float]:
    weights = asked(state, view, seat)[1]
    return [math.fsum([weights[at] * n for at, n in features(state, view, seat, m)]) for m in moves]


def features(state: State, view: Viewpoint, seat: int, number: int) -> list[tuple[int, float]]:
    move, events = decode(number), state.components.events
    amounts = [1.0, *_AMOUNTS.get(move.verb, _nothing)(state, view, seat, move)]
    found = [(_OF_A_VERB * move.verb + place, amount) for place, amount in enumerate(amounts)]
    if move.verb in (Verb.PLAY, Verb.DISCARD) and move.card in events:
        start = _EVENTS if move.verb is Verb.PLAY else _EVENTS + cards.PROFILE
        found += [(start + place, float(n)) for place, n in cards.profile(events[move.card])]
    return [(at, max(-_LARGEST_AMOUNT, min(n, _LARGEST_AMOUNT))) for at, n in found if n]


def _haul(state: State, view: Viewpoint, tool: int, helpers: int = 0) -> float:
    """The points to expect from the top rock."""
    rock, dice = view.possible_rocks(state)[0], mining.dice(state, tool) + helpers
    odds = card_values.chance(dice, rock.hardness - mining.bonus(state, tool))
    return odds * view.finds.reward(rock.haul)


def _gear(state: State, view: Viewpoint, items: tuple[int, ...]) -> card_values.Gear:
    return card_values.gear(state.components, card_values.held(state, items), view.turns)


def _nothing(state: State, view: Viewpoint, seat: int, move: DecodedMove) -> list[float]:
    return []


def _pick(state: State, view: Viewpoint, seat: int, move: DecodedMove) -> list[float]:
    item, blasts = state.components.items[move.card], mining.explosive(state, move.card)
    spent = card_values.per_use(state.components, item) if item.uses else 0.0
    return [4 * _haul(state, view, move.card), 4 * spent, float(item.fee), float(blasts)]


def _buy(state: State, view: Viewpoint, seat: int, move: DecodedMove) -> list[float]:
    item, held = state.components.items[move.card], _gear(state, view, state.miner().items)
    price, gain = gear.price(state, seat, move.card), held.gain_from(view.alone(state, move.card))
    now = 4 * _haul(state, view, move.card) if item.mines else 0.0
    return [price / 2, 4 * gain, float(item.points), float(held.room <= 0), float(item.mines), now]


def _lose(state: State, view: Viewpoint, seat: int, move: DecodedMove) -> list[float]:
    """A treasure or an item."""
    items, frame = state.players[seat].items, state.stack[-1]
    if (treasure := state.components.treasures.get(move.card)) is not None:
        return [
            float(treasure.points),
            treasure.value / 2,
            float(treasure.value < frame.amount - frame.covered),
        ]
    loss = _gear(state, view, items).worth - _gear(state, view, without(items, move.card)).worth
    return [0.0, 0.0, 0.0, 4 * loss]


def _skip(state: State, view: Viewpoint, seat: int, move: DecodedMove) -> list[float]:
    best = max([_haul(state, view, card) for card in Outlook(state, view).tools()] or [0.0])
    return [4 * best, 4 * view.finds.reward(view.possible_rocks(state)[0].haul)]


def _protect(state: State, view: Viewpoint, seat: int, move: DecodedMove) -> list[float]:
    peril, player = state.stack[-1].card, state.players[seat]
    bill = sum([effect.amount for effect in state.components.perils[peril].effects])
    costs_a_treasure = bill > player.dollars and len(player.treasures) > 0
    return [4 * card_values.losses(state.components)[peril], float(costs_a_treasure)]


def _aim(state: State, view: Viewpoint, seat: int, move: DecodedMove) -> list[float]:
    if not cards.is_hostile(state.components.events[move.card]) or move.aim not in state.seats():
        return [float(move.aim == seat)]
    return [
        0.0,
        float(state.points(move.aim) - state.points(seat)),
        state.players[move.aim].dollars / 4,
    ]


def _price(state: State, view: Viewpoint, seat: int, move: DecodedMove) -> list[float]:
    """For help. The terms of a draft are not the policy's to judge."""
    if state.tool == NO_CARD:
        return []
    worth = (
        _haul(state, view, state.tool, 1) - _haul(state, view, state.tool)
    ) / card_values.DOLLAR
    price, cheaper = move.dollars, len([o for o in state.offers if o.dollars <= move.dollars])
    return [float(price), float(price == 1), worth, max(0.0, price - worth), float(cheaper)]


_AMOUNTS: Final[dict[Verb, Callable[[State, Viewpoint, int, DecodedMove], list[float]]]] = {
    Verb.PICK: _pick,
    Verb.BUY: _buy,
    Verb.SKIP: _skip,
    Verb.PROTECT: _protect,
    Verb.PLAY: _aim,
    **dict.fromkeys((Verb.SELL, Verb.DISCARD), _lose),
    **dict.fromkeys((Verb.DOLLARS, Verb.SHARE, Verb.OWE_HELP), _price),
}
