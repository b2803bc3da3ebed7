"""Says why a card is not on offer."""

from core.cards import NO_CARD
from core.text import marks
from core.undermined.model.state import State, Step
from core.undermined.model.terms import Moment, Stage
from core.undermined.rules import gear
from core.undermined.text import card_text


def closed(state: State, seat: int, offered: set[int | None]) -> dict[int, str]:
    """Why each of the shop's cards and the seat's own is not on offer."""
    player, why = state.players[seat], _why if state.stack[-1].step is Step.MENU else _elsewhere
    cards = (*state.shop, *player.items, *player.treasures, *player.hand)
    return {card: why(state, card) for card in cards if card != NO_CARD and card not in offered}


def _elsewhere(state: State, card: int) -> str:
    """Why a card is not on offer in a question other than the turn's menu."""
    frame, event = state.stack[-1], state.components.events.get(card)
    if event and frame.step is Step.REACT:
        if event.moment is frame.moment and not event.only:
            return "there is nothing to play it on"
        return f"it is played {card_text.moment_text(event)}"
    if event and frame.step is Step.OWED_EVENT:
        return "it doesn't boost a roll"
    item = state.components.items.get(card)
    if item and item.fixed and frame.step in (Step.LIMIT, Step.LOSE_ITEM):
        return "it never leaves you"
    if card in state.shop:
        return "shopping is at the start of your turn"
    return "the open question is not about it"


def _why(state: State, card: int) -> str:
    components, dollars = state.components, state.miner().dollars
    if event := components.events.get(card):
        if event.moment is Moment.BEFORE_ROLL and not event.only and state.stage < Stage.PICKED:
            return "pick a tool first"
        if event.moment is Moment.TURN:
            return "there is nothing to play it on"
        return f"it is played {card_text.moment_text(event)}, and lights up then"
    if card in state.shop or card in components.treasures:
        if state.stage >= Stage.BOUGHT:
            return "shopping is over for this turn"
        return f"needs {marks.dollars(gear.price(state, state.active, card) - dollars)} more"
    item = components.items[card]
    if not item.mines:
        return "only a tool or an explosive is picked; this is neither"
    if state.stage >= Stage.PICKED:
        return "it is picked: now roll" if card == state.tool else "you have picked another"
    return f"needs {marks.dollars(item.fee - dollars)} more to use"
