"""For each kind of decision, the moves that are worth a thought, the likeliest first."""

from collections.abc import Callable
from typing import Final

from ai.undermined import haggling, worth
from ai.undermined.outlook import Outlook
from core.cards import without
from core.undermined import deals, flow, gear, promises
from core.undermined.moves import PASS, Verb, decode, encode
from core.undermined.state import Frame, State, Step
from core.undermined.terms import NO_CARD, Deal, Pledge, Stage

_USUAL_HELP_PRICE: Final = 2


def candidates(state: State, seat: int, thorough: bool) -> list[int]:
    """Unless `thorough`, only the first one is wanted."""
    frame, moves = state.stack[-1], flow.choices(state, seat)
    if frame.step is Step.MENU:
        return _menu(Outlook(state, seat), moves, thorough)
    if frame.step is Step.REACT:
        return [move for move in moves if decode(move).verb in (Verb.PASS, Verb.PLAY)]
    rule = _RULES.get(frame.step)
    return rule(Outlook(state, seat), frame, seat, moves) if rule else moves


def _with(moves: list[int], *verbs: Verb) -> list[int]:
    return [move for move in moves if decode(move).verb in verbs]


def _menu(outlook: Outlook, moves: list[int], thorough: bool) -> list[int]:
    state = outlook.state
    if state.stage < Stage.BOUGHT and (move := _towards_buying_the_win(state)) is not None:
        return [move]
    if state.stage < Stage.PICKED:
        picks = _with(moves, Verb.PICK)
        if len(picks) > 1:
            picks.sort(key=lambda move: -_promise_of(outlook, decode(move).a))
        found = picks + _with(moves, Verb.BUY, Verb.SELL, Verb.SKIP, Verb.SWAP)
    else:
        found = [*_hires(outlook, moves), encode(Verb.ROLL)]
        if encode(Verb.ASK) in moves and _wants_help(outlook):
            found.insert(0, encode(Verb.ASK))
    if thorough and haggling.in_the_mood(state):
        found += [m for m in _with(moves, Verb.PROPOSE) if haggling.offer(outlook, decode(m).a)]
    return found + _with(moves, Verb.PLAY)


def _towards_buying_the_win(state: State) -> int | None:
    """The next sale or purchase that wins this turn, selling the best value per point first."""
    seat, player, box = state.active, state.miner(), state.box
    prizes = [card for card in state.shop if card != NO_CARD and box.items[card].points]
    if not prizes or state.points(seat) + max(box.items[c].points for c in prizes) < state.target:
        return None
    full = len(player.items) >= gear.limit(state, seat)
    dropped = min([box.items[c].points for c in gear.movable(state, seat)], default=0) * full
    order = sorted(player.treasures, key=lambda c: box.treasures[c].points / box.treasures[c].value)
    for count in range(len(order) + 1):
        sold = [box.treasures[card] for card in order[:count]]
        dollars = player.dollars + sum([find.value for find in sold])
        short = state.target - state.points(seat) + sum([find.points for find in sold]) + dropped
        for card in prizes:
            if box.items[card].points >= short and gear.price(state, seat, card) <= dollars:
                return encode(Verb.SELL, order[0]) if count else encode(Verb.BUY, card)
    return None


def _promise_of(outlook: Outlook, tool: int) -> float:
    """The miner's value with a tool, alone or with one helper at the usual price."""
    state = outlook.state
    value = outlook.values(tool)[state.active]
    if state.box.items[tool].uses == 1:
        return value
    helped = Deal(state.seats()[1], _USUAL_HELP_PRICE, help=True)
    return max(value, outlook.values(tool, helped)[state.active])


def _wants_help(outlook: Outlook) -> bool:
    state = outlook.state
    owed = any(
        promise.what is Pledge.HELP and promise.to == state.active for promise in state.promises
    )
    trailing = min(state.seats()[1:], key=state.points)
    return haggling.limits(outlook, Deal(trailing, help=True))[1] >= (0.2 if owed else 1.2)


def _hires(outlook: Outlook, moves: list[int]) -> list[int]:
    """The offers of help that are worth their price, the best first."""
    state = outlook.state
    offers = [offer for offer in state.offers if encode(Verb.HIRE, offer.other) in moves]
    alone = outlook.values()[state.active] if offers else 0.0
    rated = sorted([(outlook.values(deal=o)[state.active], o.other) for o in offers], reverse=True)
    return [encode(Verb.HIRE, other) for value, other in rated if value > alone]


def _price(outlook: Outlook, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    state = outlook.state
    if promises.find(state, Pledge.HELP, seat, state.active):
        return [PASS if haggling.hands_over_the_win(outlook) else encode(Verb.HELP)]
    offers = haggling.help_offers(outlook, seat)
    return [deals.terms_of(state, offer)[0] for offer in offers] or [PASS]


def _verdict(outlook: Outlook, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    assert frame.deal is not None
    if haggling.acceptable(outlook, frame.deal, seat):
        return [encode(Verb.ACCEPT)]
    countering = _with(moves, Verb.PROPOSE)
    return countering if countering and haggling.counter(outlook, frame.deal, seat) else [PASS]


def _draft(outlook: Outlook, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    """The next term of the deal that the bot set out to offer."""
    assert frame.deal is not None
    if frame.answering is not None:
        plan = haggling.counter(outlook, frame.answering, seat)
    else:
        plan = haggling.offer(outlook, frame.deal.other) if seat == outlook.state.active else None
    if plan is None:  # it has taken over someone else's draft: ask for something, or just send it
        asking = [m for m in _with(moves, Verb.DOLLARS, Verb.SHARE) if decode(m).a != seat]
        return _with(moves, Verb.SEND) or asking[:1] or moves[:1]
    terms = deals.terms_of(outlook.state, plan)
    return [next((move for move in moves if move in terms), moves[0])]


def _protect(outlook: Outlook, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    mild = worth.loss(outlook.state.box.perils[frame.card].effects) < worth.PROTECTION
    return moves[::-1] if mild else moves


def _give_up_item(outlook: Outlook, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    items = outlook.state.players[seat].items
    return sorted(moves, key=lambda move: -outlook.gear(without(items, decode(move).a)).total())


def _give_up_treasure(outlook: Outlook, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    def cost(move: int) -> float:
        treasure = outlook.state.box.treasures[decode(move).a]
        return treasure.points + (treasure.value < frame.a - frame.b) + 0.01 * treasure.value

    return sorted(moves, key=cost)


def _discard(outlook: Outlook, frame: Frame, seat: int, moves: list[int]) -> list[int]:
    events = outlook.state.box.events
    return [min(moves, key=lambda move: worth.in_hand(events[decode(move).a], outlook.turns))]


_RULES: Final[dict[Step, Callable[[Outlook, Frame, int, list[int]], list[int]]]] = {
    Step.HELP: _price,
    Step.DEAL: _verdict,
    Step.DRAFT: _draft,
    Step.KNOCK: lambda outlook, frame, seat, moves: [PASS],
    Step.OWED_SHARE: lambda outlook, frame, seat, moves: moves[:1],  # it keeps its word
    Step.PROTECT: _protect,
    Step.LIMIT: _give_up_item,
    Step.LOSE_ITEM: _give_up_item,
    Step.DEBT: _give_up_treasure,
    Step.LOSE_TREASURE: _give_up_treasure,
    Step.DISCARD: _discard,
}
