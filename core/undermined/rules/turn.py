"""One turn: respite, shopping and preparation are one menu, which ends with the roll."""

from collections.abc import Callable
from typing import Final

from core.cards import NO_CARD
from core.seats import NOBODY
from core.undermined.model.log import LogKind
from core.undermined.model.moves import DecodedMove, Verb, encode
from core.undermined.model.state import Frame, State, Step
from core.undermined.model.terms import (
    LAST_TURN,
    SKIP_FEE,
    SWAP_DISCARDS,
    WAGE,
    Deal,
    Moment,
    Stage,
    Trait,
)
from core.undermined.rules import deals, decks, ending, gear, money, reactions


def begin(state: State) -> None:
    seat, player = state.active, state.miner()
    state.turn += 1
    player.muted = False
    state.stack += (Frame(Step.END_TURN), Frame(Step.MENU, seat), Frame(Step.DOOR))
    state.add_log(LogKind.TURN, NOBODY, seat)
    player.dollars += WAGE
    state.add_log(LogKind.WAGE, seat, WAGE)
    for source, dollars in gear.use(state, seat, Trait.INCOME):
        money.gain(state, seat, dollars, source)
    decks.draw_events(state, seat, 1, routine=True)


def ask_menu(state: State, frame: Frame, seat: int) -> list[int]:
    moves = _before_picking(state) if state.stage < Stage.PICKED else _after_picking(state)
    moments = (Moment.TURN,) if state.stage < Stage.PICKED else (Moment.TURN, Moment.BEFORE_ROLL)
    moves += reactions.plays(state, seat, *moments)
    others = state.seats()[1:]
    return moves + [encode(Verb.PROPOSE, o) for o in others if deals.may_propose(state, o)]


def _before_picking(state: State) -> list[int]:
    player, items, stage = state.miner(), state.components.items, state.stage
    moves = [
        encode(Verb.PICK, card)
        for card in player.items
        if items[card].mines and items[card].fee <= player.dollars
    ]
    if stage < Stage.SKIPPED and player.dollars >= SKIP_FEE:
        moves.append(encode(Verb.SKIP))
    if stage < Stage.BOUGHT:
        discount = gear.total(state, state.active, Trait.DISCOUNT)
        for card in state.shop:
            if card != NO_CARD and gear.discounted(items[card].price, discount) <= player.dollars:
                moves.append(encode(Verb.BUY, card))
        moves += [encode(Verb.SELL, card) for card in player.treasures]
    if stage is Stage.RESPITE and len(player.hand) >= SWAP_DISCARDS:
        moves.append(encode(Verb.SWAP))
    return moves


def _after_picking(state: State) -> list[int]:
    moves = [encode(Verb.ROLL)]
    if state.stage is Stage.PICKED and deals.may_be_helped(state):
        moves.append(encode(Verb.ASK))
    return moves + [encode(Verb.HIRE, o.other) for o in state.offers if deals.stands(state, o)]


def choose(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    if move.verb is Verb.ROLL:
        # The miner has had their chance to play an Event, so at first only the others are asked.
        state.stack += (Frame(Step.DICE), Frame(Step.OPEN, seat, moment=Moment.BEFORE_ROLL))
    else:
        state.stack.append(frame)
    state.stack.append(Frame(Step.DOOR))
    _HANDLERS[move.verb](state, move)


def _swap(state: State, move: DecodedMove) -> None:
    state.stage = Stage.SHOPPING
    state.stack.append(Frame(Step.DRAW, state.active, first=1))
    state.stack.append(Frame(Step.DISCARD, state.active, first=SWAP_DISCARDS))


def _sell(state: State, move: DecodedMove) -> None:
    state.stage = Stage.SHOPPING
    value = state.components.treasures[move.card].value
    money.discard_treasure(state, state.active, move.card)
    state.miner().dollars += value
    state.add_log(LogKind.SELL, state.active, move.card, value)


def _buy(state: State, move: DecodedMove) -> None:
    state.stage = Stage.BOUGHT
    player, card, price = state.miner(), move.card, gear.price(state, state.active, move.card)
    player.dollars -= price
    state.add_log(LogKind.BUY, state.active, card, price)
    gear.check_holdings(state)
    if price != state.components.items[card].price:
        gear.use(state, state.active, Trait.DISCOUNT)
    player.items += (card,)
    if uses := state.components.items[card].uses:
        state.uses[card] = uses
    state.shop = tuple([NO_CARD if other == card else other for other in state.shop])
    decks.fill_shop(state)


def _skip(state: State, move: DecodedMove) -> None:
    state.stage = Stage.SKIPPED
    money.pay(state, state.active, SKIP_FEE)
    decks.bury_rock(state, state.active)


def _pick(state: State, move: DecodedMove) -> None:
    state.stage, state.tool = Stage.PICKED, move.card
    state.add_log(LogKind.PICK, state.active, move.card)
    money.pay(state, state.active, state.components.items[move.card].fee, move.card)


def offer_from(state: State, seat: int) -> Deal | None:
    return next((offer for offer in state.offers if offer.other == seat), None)


def _propose(state: State, move: DecodedMove) -> None:
    deals.begin_draft(state, state.active, move.seat, offer_from(state, move.seat))


def _hire(state: State, move: DecodedMove) -> None:
    offer = offer_from(state, move.seat)
    assert offer is not None
    deals.conclude(state, state.active, offer)


_HANDLERS: Final[dict[Verb, Callable[[State, DecodedMove], None]]] = {
    Verb.SWAP: _swap,
    Verb.SELL: _sell,
    Verb.BUY: _buy,
    Verb.SKIP: _skip,
    Verb.PICK: _pick,
    Verb.ASK: lambda state, move: deals.ask_for_help(state),
    Verb.HIRE: _hire,
    Verb.ROLL: lambda state, move: None,
    Verb.PLAY: lambda state, move: reactions.play(state, state.active, move.card, move.aim),
    Verb.PROPOSE: _propose,
}


def end(state: State, frame: Frame) -> None:
    state.stack.append(Frame(Step.NEXT_TURN))
    for source, dollars in gear.use(state, state.active, Trait.UPKEEP):
        money.gain(state, state.active, -dollars, source)


def pass_on(state: State, frame: Frame) -> None:
    state.event_discards += state.played
    state.stage, state.tool, state.modifier, state.extra_dice = Stage.RESPITE, NO_CARD, 0, 0
    state.offers = state.helpers = state.proposals = state.played = ()
    if state.turn >= LAST_TURN:
        state.add_log(LogKind.EXHAUSTED, NOBODY)
        ending.finish(state)
        return
    state.active = state.seats()[1]
    begin(state)
