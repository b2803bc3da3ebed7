"""A moment for Events: what it is about, and which of a seat's Events would plainly serve it."""

from typing import Final

from core.text import marks
from core.text.english import capital, listed, percent
from core.undermined.model.components import Effect, Event
from core.undermined.model.moves import Verb, decode
from core.undermined.model.state import Frame, State
from core.undermined.model.terms import Aim, Moment, Op, Trait
from core.undermined.rules import apply_effects, harm, odds, reactions
from core.undermined.text import card_text
from core.undermined.text.card_text import card_name
from core.undermined.view.schema import MomentView

NEAR_THE_TARGET: Final = 4  # points
_MAY_HINDER: Final = (Op.REROLL, Op.SPREAD, Op.BURY)
_BURDENS: Final = (Trait.UPKEEP, Trait.SHUNNED)


def view(state: State, reader: int | None) -> MomentView:
    moment, components = state.stack[-1].moment, state.components
    miner, about = capital(marks.seat(state.active)), []
    if moment is Moment.ANSWER:
        played = _answered(state)
        event, name = components.events[played.card], card_name(components, played.card)
        aim = card_text.aim_text(components, event, played.seat, played.aim)
        text = f"{capital(marks.seat(played.seat))} played “{name}”{aim}."
        about = [f"{name}: {card_text.played_text(event, played.seat, played.aim, reader)}."]
    elif moment is Moment.PERIL:
        victims = listed([marks.seat(victim) for victim in state.hit])
        text = f"A peril threatens {victims}." if victims else "Everyone has escaped the peril."
        name, peril = card_name(components, state.peril), components.perils[state.peril]
        about = [f"{name}: {card_text.peril_text(peril)}."]
    elif moment is Moment.BEFORE_ROLL:
        chance = percent(odds.chance(state, state.tool, len(state.helpers)))
        text = f"{miner} will roll at {chance}."
    else:
        assert state.roll is not None
        text = f"{miner} rolled {state.roll.total()} against {state.roll.hardness}."
    return MomentView(kind=moment.value, text=text, about=about)


def serving(state: State, seat: int, moves: list[int]) -> list[int]:
    """The cards of those of the moves that a sensible player would think about."""
    plays = [move for move in map(decode, moves) if move.verb is Verb.PLAY]
    events = state.components.events
    return sorted({play.card for play in plays if serves(state, seat, events[play.card], play.aim)})


def goes_against(state: State, seat: int) -> bool:
    """Whether its roll fails, or a peril or an Event would harm it. All of that is public."""
    moment, roll = state.stack[-1].moment, state.roll
    if moment is Moment.AFTER_ROLL:
        return seat == state.active and roll is not None and roll.total() < roll.hardness
    if moment is Moment.PERIL:
        return seat in state.hit and harm.peril_would_cost(state, seat)
    return moment is Moment.ANSWER and _harms(state, _answered(state), seat)


def is_hostile(event: Event) -> bool:
    """Whether it can harm whom it is aimed at."""
    if event.traits:
        return _is_burden(event)
    effects = [effect for effect in event.effects if not effect.on_you]
    return any(harm.takes(e.op) or e.op in _MAY_HINDER or _lowers_a_roll(e) for e in effects)


def _lowers_a_roll(effect: Effect) -> bool:
    return effect.op is Op.MODIFY and effect.amount < 0


def victim(state: State, seat: int, event: Event, aim: int) -> int | None:
    """The one rival whom the seat would harm with an Event, if there is one."""
    if event.aim in (*reactions.CARD_AIMS, Aim.OTHERS) or aim == seat:
        return None
    if event.traits:
        return aim if _is_burden(event) else None
    harmful = any(_hurts(state, aim, effect) for effect in event.effects if not effect.on_you)
    return aim if harmful else None


def _answered(state: State) -> Frame:
    played = apply_effects.pending_event(state)
    assert played is not None
    return played


def serves(state: State, seat: int, event: Event, aim: int) -> bool:
    if event.traits:
        return _is_burden(event) != (aim == seat) and (aim == seat or _threatens(state, aim, seat))
    targets = reactions.targets(state, event, seat, aim)
    return any(
        _effect_serves(state, seat, effect, target)
        for effect in event.effects
        for target in ([seat] if effect.on_you else targets)
    )


def _effect_serves(state: State, seat: int, effect: Effect, target: int) -> bool:
    if effect.op is Op.PAY_YOU:
        return target != seat and harm.would_cost(state, target, effect)
    if harm.takes(effect.op):
        return _threatens(state, target, seat) and harm.would_cost(state, target, effect)
    if effect.op in (Op.MODIFY, Op.EXTRA_DIE, Op.REROLL, Op.BURY):
        return _changes_a_roll_for_the_better(state, seat, effect)
    if effect.op is Op.SHIELD:
        return target == seat and harm.peril_would_cost(state, seat)
    if effect.op is Op.SPREAD:
        return _threatens(state, target, seat) and harm.peril_would_cost(state, target)
    if effect.op is Op.CANCEL:
        return _harms(state, _answered(state), seat)
    return target == seat


def _changes_a_roll_for_the_better(state: State, seat: int, effect: Effect) -> bool:
    """A rival's roll is worth spoiling if that is sure to work, or if the rival is a threat."""
    own, roll = seat == state.active, state.roll
    if state.stack[-1].moment is not Moment.AFTER_ROLL or roll is None:
        boosts = effect.amount > 0
        return boosts if own else not boosts and _threatens(state, state.active, seat)
    succeeds = roll.total() >= roll.hardness
    if succeeds == own:
        return False
    if effect.op is Op.MODIFY:
        return (roll.total() + effect.amount >= roll.hardness) != succeeds
    return own or _threatens(state, state.active, seat)


def _threatens(state: State, rival: int, seat: int) -> bool:
    """Whether a rival is near the target, or alone in the lead."""
    points = state.points(rival)
    leads = all(state.points(other) < points for other in state.seats() if other != rival)
    return rival != seat and (leads or is_near_the_target(state, rival))


def is_near_the_target(state: State, seat: int) -> bool:
    return state.points(seat) >= state.target - NEAR_THE_TARGET


def _is_burden(event: Event) -> bool:
    return any((amount > 0) == (trait in _BURDENS) for trait, amount in event.traits.items())


def _harms(state: State, played: Frame, seat: int) -> bool:
    event = state.components.events[played.card]
    if event.aim is Aim.ONGOING:
        mine = played.aim in state.players[seat].ongoing
        return mine and not _is_burden(state.components.events[played.aim])
    if seat not in reactions.targets(state, event, played.seat, played.aim):
        return False
    if event.traits:
        return _is_burden(event)
    return any(_hurts(state, seat, effect) for effect in event.effects if not effect.on_you)


def _hurts(state: State, seat: int, effect: Effect) -> bool:
    """Of an effect that a rival has aimed at the seat."""
    if effect.op is Op.REROLL:
        return state.roll is not None and state.roll.total() >= state.roll.hardness
    if effect.op is Op.SPREAD:
        return harm.peril_would_cost(state, seat)
    hinders = effect.op in (Op.CANCEL, Op.BURY) or _lowers_a_roll(effect)
    return hinders or harm.would_cost(state, seat, effect)
