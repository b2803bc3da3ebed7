"""Says why a slot, a site or a card is not on offer to the active player."""

from typing import Final

from core.cities.model import effects
from core.cities.model.board import CITY_NAMES, ONE_CITY, SITES_PER_CITY, WITH_NEIGHBOURS, members
from core.cities.model.effects import Build, Effect, Upgrade
from core.cities.model.moves import decode
from core.cities.model.state import NEUTRAL, Player, State, Step
from core.cities.model.terms import CLONING_PLAYERS, TUNNEL, Piece
from core.cities.rules import construction, dead_ends, gains
from core.cities.rules.effect_rules import can_invoke, fits_borrowing, offer
from core.cities.rules.turn import may_clone
from core.cities.text import phrases
from core.cities.text.effect_text import obstacles_text
from core.cities.text.phrases import shortage_text
from core.english import one
from core.seats import NOBODY

DEFAULT_REASONS: Final = {
    Step.DISCARD: "trim your hand first",
    Step.PLAY: "a turn begins with a card from your hand and a slot",
    Step.ORDER: "first say whether the card or the slot comes first",
    Step.BUY: "first say whether you pay for the Special",
    Step.REPLACE: "first make room for the new action card",
    Step.DO: "the action under way doesn't concern it",
    Step.PAY: "first say how you pay",
    Step.DIG: "first keep one of the Specials",
    Step.BIODOME: "first take or decline the biodome",
    Step.CONVERT: "only end-scoring cards are left to use",
}


def closed_slots(state: State) -> dict[str, str]:
    reasons = {}
    for index in state.components.side(len(state.players)):
        if reason := _closed_slot(state, index):
            reasons[state.components.slots[index].name] = reason
    return reasons


def _closed_slot(state: State, index: int) -> str:
    slot, holder = state.components.slots[index], state.holders[index]
    if holder == NEUTRAL:
        return "blocked this round"
    if holder != NOBODY:
        if holder == state.active or len(state.players) != CLONING_PLAYERS:
            return "taken this round"
        if not may_clone(state):
            cloning = "needs 1 credit" if state.cloner == NOBODY else "is used up"
            return f"taken this round, and cloning {cloning}"
        state = dead_ends.after_fee(state)
    if can_invoke(state, slot.effect, slot.cause, ()):
        return ""
    return obstacles_text(state, slot.effect)


def _within(parts: list[Effect]) -> list[Effect]:
    return [part.find(node) for part in parts for node in range(part.node, part.end)]


def closed_cards(state: State, parts: list[Effect]) -> dict[int, str]:
    """If these parts use an action card: by number, why each of the others can't be used."""
    player, reasons = state.player(), {}
    using = any(isinstance(effect, effects.UseAction) for effect in _within(parts))
    for index in player.actions if using else ():
        card = state.components.cards[index]
        if index in player.used:
            reasons[card.number] = "already used in this era"
        elif not can_invoke(state, card.effect, card.cause, state.resolving()):
            reasons[card.number] = _why_not(state, card.effect)
    return reasons


def closed_to_borrowing(state: State, parts: list[Effect]) -> dict[str, str]:
    borrow = next((each for each in _within(parts) if isinstance(each, effects.Borrow)), None)
    reasons: dict[str, str] = {}
    if borrow is None:
        return reasons
    moves: list[int] = []
    offer(state, borrow, state.resolving(), moves)
    offered = {decode(move).borrowed_slot for move in moves}
    for index in state.components.side(len(state.players)):
        slot = state.components.slots[index]
        if borrow.colour not in (None, slot.colour):
            reasons[slot.name] = f"only a {borrow.colour} slot can be borrowed"
        elif not fits_borrowing(state, borrow, index):
            wanted = "slot taken by a rival" if borrow.taken else "free slot"
            reasons[slot.name] = f"only a {wanted} can be borrowed"
        elif index not in offered:
            reasons[slot.name] = _why_not(state, slot.effect)
    return reasons


def _why_not(state: State, effect: Effect) -> str:
    if offer(state, effect, ()):
        return "it is being carried out already"
    return obstacles_text(state, effect)


def closed_sites(state: State, parts: list[Effect], offered: set[str]) -> dict[str, str]:
    """For each city and tunnel site that these parts concern but don't offer, why."""
    player = state.player()
    found: dict[str, list[str]] = {}
    for effect in _within(parts):
        if not isinstance(effect, Build | Upgrade):
            continue
        for piece in effect.pieces:
            sites = player.board.sites[piece].each
            names = [site.name for site in sites] if piece is TUNNEL else CITY_NAMES
            for place, name in enumerate(names):
                if name not in offered:
                    found.setdefault(name, []).append(_closed_site(state, effect, piece, place))
    return {name: "; ".join(list(dict.fromkeys(why))[:2]) for name, why in found.items()}


def _closed_site(state: State, effect: Build | Upgrade, piece: Piece, place: int) -> str:
    player = state.player()
    here = ONE_CITY << place * SITES_PER_CITY if piece > TUNNEL else 1 << place
    if isinstance(effect, Upgrade):
        if not construction.upgradable(player, piece) & here:
            return "nothing here to upgrade"
        if not gains.affordable(player, effect.price):
            return f"an upgrade {shortage_text(player, effect.price)}"
        return "the slot could then not be used"
    name = phrases.PIECE_NAMES[piece][0]
    sites = members(construction.open_sites(player, piece, effect.expansion) & here)
    if not sites:
        return _no_room(player, piece, place)
    if not construction.in_supply(state, piece):
        return f"no {name} is left in the supply"
    cost = min((construction.cost_at(state, player, effect, piece, s) for s in sites), key=sum)
    if construction.can_pay(player, cost):
        return "the slot could then not be used"
    return f"{one(name)} {shortage_text(player, cost, building=True)}"


def _no_room(player: Player, piece: Piece, place: int) -> str:
    if piece is TUNNEL:
        built = player.built[TUNNEL] >> place & 1
        return "already built" if built else "your tunnels don't reach here yet"
    if not WITH_NEIGHBOURS[player.cities()] >> place & 1:
        return "not next to one of your cities"
    return "no free building site" if piece > TUNNEL else "a city is already here"
