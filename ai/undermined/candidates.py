"""For each kind of decision, the moves that a bot's search may choose from."""

from ai.undermined.deals import manners, offers, promises
from ai.undermined.viewpoint import Viewpoint
from core.cards import NO_CARD
from core.undermined.model.moves import PASS, Verb, decode, encode
from core.undermined.model.state import State, Step
from core.undermined.model.terms import Deal, Moment, Stage
from core.undermined.rules import deals, flow, gear


def candidates(state: State, view: Viewpoint) -> list[int]:
    frame, moves = state.stack[-1], flow.choices(state, view.seat)
    if frame.step is Step.OWED_SHARE or frame.step is Step.OWED_EVENT:
        return moves[:1] if promises.keeps_its_word(state, view) else moves[-1:]
    if frame.step is Step.HELP:
        return manners.prices_of_help(state, view, moves)
    if frame.deal is not None:
        return (
            _terms(state, view, moves)
            if frame.step is Step.DRAFT
            else _verdicts(state, view, frame.deal)
        )
    if frame.step is Step.MENU and (opening := _buying_the_win(state) or _proposals(state, view)):
        return opening
    weighed = [move for move in moves if _is_weighed(state, view, move, moves)]
    if encode(Verb.ASK) in moves and view.has_picked and manners.troubles_for_help(state, view):
        # It costs nothing, and Events can wait for the answers. A person's line shows those too.
        return [encode(Verb.ASK)] + ([] if view.has_manners else weighed)
    return weighed


def _is_weighed(state: State, view: Viewpoint, number: int, moves: list[int]) -> bool:
    move = decode(number)
    if move.verb is not Verb.PLAY:
        noticed = move.verb is not Verb.BUY or move.card in view.shop
        return noticed and move.verb not in (Verb.PROPOSE, Verb.MUTE, Verb.ASK)
    # Those of any moment in a turn are weighed before the pick, when they can pay for items.
    # A person may as well play them after it.
    put_off = state.stage >= Stage.PICKED and not view.has_picked and view.has_manners
    if put_off and state.components.events[move.card].moment is Moment.TURN:
        return False
    return move.card in view.hands[view.seat] and not manners.spares_a_liar(
        state, view, number, moves
    )


def _buying_the_win(state: State) -> list[int]:
    """The next sale or purchase that wins this turn, selling the best value per point first."""
    seat, player, items = state.active, state.miner(), state.components.items
    prizes = [card for card in state.shop if card != NO_CARD and items[card].points]
    finds, dollars, short = (
        state.components.treasures,
        player.dollars,
        state.target - state.points(seat),
    )
    if state.stage >= Stage.BOUGHT or all(items[card].points < short for card in prizes):
        return []
    if len(player.items) >= gear.limit(state, seat):
        short += min([items[card].points for card in gear.movable(state, seat)] or [0])
    order = sorted(
        player.treasures, key=lambda card: finds[card].points / max(1, finds[card].value)
    )
    for sold in [NO_CARD, *order]:
        if sold != NO_CARD:
            dollars, short = dollars + finds[sold].value, short + finds[sold].points
        for card in prizes:
            if items[card].points >= short and gear.price(state, seat, card) <= dollars:
                return [encode(Verb.BUY, card) if sold == NO_CARD else encode(Verb.SELL, order[0])]
    return []


def _proposals(state: State, view: Viewpoint) -> list[int]:
    """To those for whom it has an offer. Whoever has been left out comes first."""
    if not view.has_manners:
        return []
    others = [other for other in state.seats()[1:] if manners.may_trouble(state, view, other)]
    others = [other for other in others if offers.worth_making(state, view, other, None)]
    left_out = [other for other in others if manners.is_left_out(state, view, other)]
    return [encode(Verb.PROPOSE, other) for other in left_out or others]


def _verdicts(state: State, view: Viewpoint, deal: Deal) -> list[int]:
    """It stands by a price that it has named for its help, and names a price once in a turn."""
    named = [offer for offer in state.offers if offer.other == view.seat]
    if any(deal._replace(dollars=min(deal.dollars, each.dollars)) == each for each in named):
        return [encode(Verb.ACCEPT)]
    partner, own_idea = deals.partner_of(state, deal, view.seat), deal.items in view.memory.offered
    moves = [PASS, encode(Verb.ACCEPT)] if offers.is_fair(state, view, deal, own_idea) else [PASS]
    may_counter = partner not in view.memory.haggled_with and deals.may_propose(state, deal.other)
    if may_counter and offers.worth_making(state, view, deal.other, deal):
        moves.append(encode(Verb.PROPOSE, partner))
    return moves


def _terms(state: State, view: Viewpoint, moves: list[int]) -> list[int]:
    """The next term of each offer.

    A draft can't be dropped, so in one that it has taken over it asks for all that it can.
    """
    wanted, send = (
        [deals.terms_of(state, d) for d in offers.in_draft(state, view)],
        encode(Verb.SEND),
    )
    if wanted:
        return [next((move for move in moves if move in terms), send) for terms in wanted]
    own, terms = state.players[view.seat].items, [decode(move) for move in moves]
    items = [t.number for t in terms if t.verb is Verb.ITEM and t.card not in own]
    sums = [t for t in terms if t.verb in (Verb.DOLLARS, Verb.SHARE) and t.seat != view.seat]
    cash, promised = [
        [t.number for t in sums if t.verb is verb][-1:] for verb in (Verb.DOLLARS, Verb.SHARE)
    ]
    return (cash or items or promised or moves)[:1]
