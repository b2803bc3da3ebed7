"""For each kind of decision, the moves that are worth weighing, the plainest first."""

from collections.abc import Callable
from typing import Final

from ai.undermined import lookahead
from ai.undermined.deals import help_market, promises, proposals, trading
from ai.undermined.viewpoint import Viewpoint
from core.cards import NO_CARD
from core.undermined.model.moves import PASS, Verb, decode, encode
from core.undermined.model.state import State, Step
from core.undermined.model.terms import Moment, Stage
from core.undermined.rules import flow, gear


def candidates(state: State, view: Viewpoint) -> list[int]:
    moves = [move for move in flow.choices(state, view.seat) if view.thinks_of(move)]
    return _BY_STEP[state.stack[-1].step](state, view, moves or flow.choices(state, view.seat))


def with_verb(moves: list[int], *verbs: Verb) -> list[int]:
    return [move for move in moves if decode(move).verb in verbs]


def _menu(state: State, view: Viewpoint, moves: list[int]) -> list[int]:
    if state.stage < Stage.BOUGHT and (move := _towards_buying_the_win(state)) is not None:
        return [move]
    if (partner := proposals.next_partner(state, view)) is not None:
        return [encode(Verb.PROPOSE, partner)]
    plays = with_verb(moves, Verb.PLAY)
    if state.stage < Stage.PICKED:
        return (
            with_verb(moves, Verb.PICK)
            + with_verb(moves, Verb.BUY, Verb.SELL, Verb.SKIP, Verb.SWAP)
            + plays
        )
    if not view.has_picked:  # the others are weighed before the pick, when they can pay for items
        events = state.components.events
        plays = [move for move in plays if events[decode(move).card].moment is not Moment.TURN]
    if encode(Verb.ASK) in moves and help_market.wants_help(state, view):
        # Asking costs nothing, and Events can wait for the answers, if the search goes on to them.
        return [encode(Verb.ASK)] if view.has_picked else [encode(Verb.ASK), *plays]
    return [*with_verb(moves, Verb.HIRE), encode(Verb.ROLL), *plays]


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


def _all(state: State, view: Viewpoint, moves: list[int]) -> list[int]:
    usual = lookahead.usual_move(state, view.seat)
    return [usual, *[move for move in moves if move != usual]]


def _promise_due(state: State, view: Viewpoint, moves: list[int]) -> list[int]:
    moves = flow.choices(state, view.seat)
    return moves[:1] if promises.keeps_its_word(state, view) else moves[-1:]


_BY_STEP: Final[dict[Step, Callable[[State, Viewpoint, list[int]], list[int]]]] = {
    Step.MENU: _menu,
    Step.REACT: lambda state, view, moves: with_verb(moves, Verb.PASS, Verb.PLAY),
    Step.HELP: lambda state, view, moves: [help_market.answer(state, view, view.seat)],
    Step.DEAL: lambda state, view, moves: [trading.verdict(state, view)],
    Step.DRAFT: lambda state, view, moves: [trading.next_term(state, view)],
    Step.KNOCK: lambda state, view, moves: [PASS],
    Step.OWED_SHARE: _promise_due,
    Step.OWED_EVENT: _promise_due,
    Step.PROTECT: _all,
    Step.LIMIT: _all,
    Step.LOSE_ITEM: _all,
    Step.DEBT: _all,
    Step.LOSE_TREASURE: _all,
    Step.DISCARD: _all,
}
