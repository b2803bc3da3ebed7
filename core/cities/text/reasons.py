"""Says why a slot, a site or a card is not on offer to the active player."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from core.cities.model import effects
from core.cities.model.board import CITY_NAMES, ONE_CITY, SITES_PER_CITY, WITH_NEIGHBOURS, members
from core.cities.model.effects import Build, Effect, Upgrade
from core.cities.model.state import NEUTRAL, Player, State, Step
from core.cities.model.terms import CLONING_FEE, CLONING_PLAYERS, TUNNEL, Piece
from core.cities.rules import construction, counts, gains
from core.cities.rules.resolving.effect_rules import can_invoke, fits_borrowing, offer
from core.cities.rules.turn import may_clone
from core.cities.text import phrases
from core.cities.text.effect_text import obstacles_text
from core.cities.text.phrases import shortage_text
from core.seats import NOBODY
from core.text.english import one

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
    Step.YIELD: "first finish your production",
    Step.DRAFT: "first pick an assistant",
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
            cloning = (
                f"needs {phrases.goods_text(CLONING_FEE)}"
                if state.cloner == NOBODY
                else "is used up"
            )
            return f"taken this round, and cloning {cloning}"
        state = gains.after_paying(state, CLONING_FEE)
    if can_invoke(state, slot.effect, slot.cause, ()):
        return ""
    return obstacles_text(state, slot.effect)


class _Part(NamedTuple):
    """An effect inside the one under way."""

    effect: Effect
    state: State  # once the prices on the way to it are paid
    barred: str  # why a price or a condition on the way to it can't be met


def _within(state: State, parts: Sequence[Effect], barred: str = "") -> Iterator[_Part]:
    for part in parts:
        yield _Part(part, state, barred)
        inner, why = state, barred
        if isinstance(part, effects.Priced) and gains.affordable(state.player(), part.price):
            inner = gains.after_paying(state, part.price)
        elif isinstance(part, effects.Priced) or (
            isinstance(part, effects.If)
            and not counts.meets(state.components, state.player(), part.needs)
        ):
            why = barred or obstacles_text(state, part)
        yield from _within(inner, part.inside(), why)


def _first(state: State, parts: list[Effect], kind: type[Effect]) -> _Part | None:
    """Of the effects of this kind, one that isn't barred if there is any."""
    found = [part for part in _within(state, parts) if isinstance(part.effect, kind)]
    return min(found, key=lambda part: bool(part.barred), default=None)


def closed_cards(state: State, parts: list[Effect]) -> dict[int, str]:
    """If these parts use an action card: by number, why each of the others can't be used."""
    player, reasons = state.player(), {}
    using = _first(state, parts, effects.UseAction)
    if using is None:
        return {}
    for index in player.actions:
        card = state.components.cards[index]
        if index in player.used:
            reasons[card.number] = "already used in this era"
        elif using.barred or not can_invoke(
            using.state, card.effect, card.cause, state.resolving()
        ):
            reasons[card.number] = using.barred or _why_not(using.state, card.effect)
    return reasons


def closed_to_borrowing(state: State, parts: list[Effect], offered: set[str]) -> dict[str, str]:
    part = _first(state, parts, effects.Borrow)
    if part is None:
        return {}
    borrow, components, reasons = part.effect, state.components, {}
    assert isinstance(borrow, effects.Borrow)
    for index in components.side(len(state.players)):
        slot = components.slots[index]
        if borrow.colour not in (None, slot.colour):
            reasons[slot.name] = f"only a {borrow.colour} slot can be borrowed"
        elif not fits_borrowing(state, borrow, index):
            wanted = "slot taken by a rival" if borrow.taken else "free slot"
            reasons[slot.name] = f"only a {wanted} can be borrowed"
        else:
            reasons[slot.name] = part.barred or _why_not(part.state, slot.effect)
    if borrow.with_open_slot:
        slot = components.slots[components.open_slot]
        reasons[slot.name] = part.barred or _why_not(part.state, slot.effect)
    return {name: reason for name, reason in reasons.items() if name not in offered}


def _why_not(state: State, effect: Effect) -> str:
    if offer(state, effect, ()):
        return "it is being carried out already"
    return obstacles_text(state, effect)


def closed_sites(state: State, parts: list[Effect], offered: set[str]) -> dict[str, str]:
    """For each city and tunnel site that these parts concern but don't offer, why."""
    player = state.player()
    found: dict[str, list[str]] = {}
    for effect, paid, barred in _within(state, parts):
        if isinstance(effect, effects.MakeSymbiotic):
            for place, name in enumerate(CITY_NAMES):
                found.setdefault(name, []).append(barred or _closed_dome(paid, effect, place))
        if not isinstance(effect, Build | Upgrade):
            continue
        for piece in effect.pieces:
            sites = player.board.sites[piece].each
            names = [site.name for site in sites] if piece == TUNNEL else CITY_NAMES
            for place, name in enumerate(names):
                if name not in offered:
                    why = barred or _closed_site(paid, effect, piece, place)
                    found.setdefault(name, []).append(why)
    return {
        name: "; ".join(list(dict.fromkeys(why))[:2])
        for name, why in found.items()
        if name not in offered
    }


def closed_parts(state: State, parts: list[Effect]) -> str:
    """Why those of them that build can't be done anywhere."""
    stuck = [part for part in parts if isinstance(part, Build) and not offer(state, part, ())]
    return "; ".join(obstacles_text(state, part) for part in stuck)


def _closed_dome(state: State, effect: effects.MakeSymbiotic, place: int) -> str:
    if not construction.ordinary_domes(state.player()) >> place & 1:
        return "no ordinary city is here"
    if offer(state, effect, ()):
        return "the slot could then not be used"
    return obstacles_text(state, effect)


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
    if piece == TUNNEL:
        built = player.built[TUNNEL] >> place & 1
        return "already built" if built else "your tunnels don't reach here yet"
    if not WITH_NEIGHBOURS[player.cities()] >> place & 1:
        return "not next to one of your cities"
    if not player.board.within_reach[player.cities()] >> place & 1:
        return "no tunnel site joins it to one of your cities"
    return "no free building site" if piece > TUNNEL else "a city is already here"
