"""For each kind of decision, the moves that are worth searching, the likeliest first."""

from collections.abc import Callable
from typing import Final

from ai.undermined import card_values, trading
from ai.undermined.value import WinEstimator
from core.cards import NO_CARD, without
from core.undermined.model.moves import PASS, Verb, decode, encode
from core.undermined.model.state import Frame, State, Step
from core.undermined.model.terms import Deal, Pledge, Stage
from core.undermined.rules import deals, flow, gear, promises

_USUAL_HELP_PRICE: Final = 2


def candidates(state: State, seat: int, thorough: bool) -> list[int]:
    """The moves worth searching. Without `thorough`, only the first one is needed."""
    frame, moves = state.stack[-1], flow.choices(state, seat)
    if frame.step is Step.MENU:
        return _menu(WinEstimator(state, seat), moves, thorough)
    if frame.step is Step.REACT:
        return [move for move in moves if decode(move).verb in (Verb.PASS, Verb.PLAY)]
    rule = _RULES.get(frame.step)
    return rule(WinEstimator(state, seat), frame, seat, moves) if rule else moves


def _with(moves: list[int], *verbs: Verb) -> list[int]:
    return [move for move in moves if decode(move).verb in verbs]


def _menu(estimator: WinEstimator, moves: list[int], thorough: bool) -> list[int]:
    state = estimator.state
    if state.stage < Stage.BOUGHT and (move := _towards_buying_the_win(state)) is not None:
        return [move]
    if state.stage < Stage.PICKED:
        picks = _with(moves, Verb.PICK)
        if len(picks) > 1:
            picks.sort(key=lambda move: -_value_with_tool(estimator, decode(move).card))
        found = picks + _with(moves, Verb.BUY, Verb.SELL, Verb.SKIP, Verb.SWAP)
    else:
        found = [*_hires(estimator, moves), encode(Verb.ROLL)]
        if encode(Verb.ASK) in moves and _wants_help(estimator):
            found.insert(0, encode(Verb.ASK))
    if thorough and trading.may_offer_now(state):
        found += [m for m in _with(moves, Verb.PROPOSE) if trading.offer(estimator, decode(m).seat)]
    return found + _with(moves, Verb.PLAY)


def _towards_buying_the_win(state: State) -> int | None:
    """The next sale or purchase that wins this turn, selling the best value per point first."""
    seat, player, components = state.active, state.miner(), state.components
    prizes = [card for card in state.shop if card != NO_CARD and components.items[card].points]
    if (
        not prizes
        or state.points(seat) + max(components.items[c].points for c in prizes) < state.target
    ):
        return None
    full = len(player.items) >= gear.limit(state, seat)
    held = [components.items[card].points for card in gear.movable(state, seat)]
    dropped = min(held, default=0) if full else 0
    order = sorted(
        player.treasures,
        key=lambda c: components.treasures[c].points / components.treasures[c].value,
    )
    for count in range(len(order) + 1):
        sold = [components.treasures[card] for card in order[:count]]
        dollars = player.dollars + sum([find.value for find in sold])
        short = state.target - state.points(seat) + sum([find.points for find in sold]) + dropped
        for card in prizes:
            if components.items[card].points >= short and gear.price(state, seat, card) <= dollars:
                return encode(Verb.SELL, order[0]) if count else encode(Verb.BUY, card)
    return None


def _value_with_tool(estimator: WinEstimator, tool: int) -> float:
    """The miner's value with a tool, alone or with one helper at the usual price."""
    state = estimator.state
    value = estimator.values(tool)[state.active]
    if state.components.items[tool].uses == 1:
        return value
    helped = Deal(state.seats()[1], _USUAL_HELP_PRICE, help=True)
    return max(value, estimator.values(tool, helped)[state.active])


def _wants_help(estimator: WinEstimator) -> bool:
    state = estimator.state
    owed = any(
        promise.what is Pledge.HELP and promise.to == state.active for promise in state.promises
    )
    trailing = min(state.seats()[1:], key=state.points)
    return trading.limits(estimator, Deal(trailing, help=True))[1] >= (0.2 if owed else 1.2)


def _hires(estimator: WinEstimator, moves: list[int]) -> list[int]:
    """The offers of help that are worth their price, the best first."""
    state = estimator.state
    offers = [offer for offer in state.offers if encode(Verb.HIRE, offer.other) in moves]
    alone = estimator.values()[state.active] if offers else 0.0
    rated = sorted(
        [(estimator.values(deal=o)[state.active], o.other) for o in offers], reverse=True
    )
    return [encode(Verb.HIRE, other) for value, other in rated if value > alone]


def _price(estimator: WinEstimator, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    state = estimator.state
    if promises.find(state, Pledge.HELP, seat, state.active):
        return [PASS if trading.hands_over_the_win(estimator) else encode(Verb.HELP)]
    offers = trading.help_offers(estimator, seat)
    return [deals.terms_of(state, offer)[0] for offer in offers] or [PASS]


def _verdict(estimator: WinEstimator, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    assert frame.deal is not None
    if trading.acceptable(estimator, frame.deal, seat):
        return [encode(Verb.ACCEPT)]
    countering = _with(moves, Verb.PROPOSE)
    return countering if countering and trading.counter(estimator, frame.deal, seat) else [PASS]


def _draft(estimator: WinEstimator, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    """The next term of the deal that the bot set out to offer."""
    assert frame.deal is not None
    if frame.answering is not None:
        plan = trading.counter(estimator, frame.answering, seat)
    else:
        plan = (
            trading.offer(estimator, frame.deal.other) if seat == estimator.state.active else None
        )
    if plan is None:  # it has taken over someone else's draft: ask for something, or just send it
        asking = [m for m in _with(moves, Verb.DOLLARS, Verb.SHARE) if decode(m).seat != seat]
        return _with(moves, Verb.SEND) or asking[:1] or moves[:1]
    terms = deals.terms_of(estimator.state, plan)
    return [next((move for move in moves if move in terms), moves[0])]


def _protect(estimator: WinEstimator, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    mild = (
        card_values.loss(estimator.state.components.perils[frame.card].effects)
        < card_values.PROTECTION
    )
    return moves[::-1] if mild else moves


def _give_up_item(estimator: WinEstimator, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    items = estimator.state.players[seat].items
    return sorted(
        moves, key=lambda move: -estimator.gear(without(items, decode(move).card)).total()
    )


def _give_up_treasure(
    estimator: WinEstimator, frame: Frame, seat: int, moves: list[int]
) -> list[int]:
    def cost(move: int) -> float:
        treasure = estimator.state.components.treasures[decode(move).card]
        return (
            treasure.points
            + (treasure.value < frame.amount - frame.covered)
            + 0.01 * treasure.value
        )

    return sorted(moves, key=cost)


def _discard(estimator: WinEstimator, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    events = estimator.state.components.events
    return [
        min(moves, key=lambda move: card_values.in_hand(events[decode(move).card], estimator.turns))
    ]


_RULES: Final[dict[Step, Callable[[WinEstimator, Frame, int, list[int]], list[int]]]] = {
    Step.HELP: _price,
    Step.DEAL: _verdict,
    Step.DRAFT: _draft,
    Step.KNOCK: lambda estimator, frame, seat, moves: [PASS],
    Step.OWED_SHARE: lambda estimator, frame, seat, moves: moves[:1],  # it keeps its word
    Step.PROTECT: _protect,
    Step.LIMIT: _give_up_item,
    Step.LOSE_ITEM: _give_up_item,
    Step.DEBT: _give_up_treasure,
    Step.LOSE_TREASURE: _give_up_treasure,
    Step.DISCARD: _discard,
}
