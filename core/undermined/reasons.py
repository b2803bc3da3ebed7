"""Says why a card is not on offer in the active player's menu."""

from core.undermined import gear, wording
from core.undermined.state import State
from core.undermined.terms import NO_CARD, Moment, Stage


def closed(state: State, offered: set[int | None]) -> dict[int, str]:
    player = state.miner()
    cards = (*state.shop, *player.items, *player.treasures, *player.hand)
    return {card: _why(state, card) for card in cards if card != NO_CARD and card not in offered}


def _why(state: State, card: int) -> str:
    box, dollars = state.box, state.miner().dollars
    if event := box.events.get(card):
        if event.moment is Moment.BEFORE_ROLL and not event.only and state.stage < Stage.PICKED:
            return "pick a tool first"
        if event.moment is Moment.TURN:
            return "there is nothing to play it on"
        return f"it is played {wording.moment_text(event)}, and you will be asked then"
    if card in state.shop or card in box.treasures:
        if state.stage >= Stage.BOUGHT:
            return "shopping is over for this turn"
        return f"needs ${gear.price(state, state.active, card) - dollars} more"
    item = box.items[card]
    if not item.mines:
        return "only a tool or an explosive is picked; this works by itself"
    if state.stage >= Stage.PICKED:
        return "it is picked: now roll" if card == state.tool else "you have picked another"
    return f"needs ${item.fee - dollars} more to use"
