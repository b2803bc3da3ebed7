"""Which effects can stand where: in a turn, in production, or in the final scoring."""

from core.cities.model.terms import Count
from core.cities.pack import effects
from core.cities.pack.amounts import Reward
from core.cities.pack.effects import EffectSpec
from core.packs.schema import Problems

_ONLY_GOODS = "production and scoring can only gain resources and points"


def turn_errors(field: str, spec: EffectSpec | None) -> Problems:
    if spec and any(isinstance(node, effects.ReplaceSpec) for node in spec.nodes()):
        yield field, "only production can 'replace' a yield"


def production_errors(field: str, spec: EffectSpec | None) -> Problems:
    """Production gives only goods. A choice in it holds no further choice."""
    if spec is None:
        return
    if isinstance(spec, effects.TradeSpec | effects.ReplaceSpec):
        reward = spec.get if isinstance(spec, effects.TradeSpec) else spec.by
        if not isinstance(reward, Reward) or not _is_goods(reward):
            yield field, "production can only convert into resources and points"
    elif isinstance(spec, effects.AllSpec | effects.IfSpec):
        yield from _track_errors(field, spec)
        for part in spec.inside():
            yield from production_errors(field, part)
    elif isinstance(spec, effects.EitherSpec):
        for side in spec.either:
            yield from _payout_errors(
                field, side, "a side of 'either' can only gain resources and points here"
            )
    elif not isinstance(spec, effects.PickSpec):
        yield from _payout_errors(field, spec, _ONLY_GOODS)


def scoring_errors(field: str, spec: EffectSpec | None) -> Problems:
    """Scoring needs no decision: of `either`, the side with the most points counts."""
    if isinstance(spec, effects.EitherSpec | effects.AllSpec | effects.IfSpec):
        yield from _track_errors(field, spec)
        for part in spec.inside():
            yield from scoring_errors(field, part)
    elif spec:
        yield from _payout_errors(field, spec, _ONLY_GOODS)


def _is_goods(reward: Reward) -> bool:
    return not reward.cards and not reward.steps


def _payout_errors(field: str, spec: EffectSpec, problem: str) -> Problems:
    if isinstance(spec, effects.AllSpec | effects.IfSpec):
        yield from _track_errors(field, spec)
        for part in spec.inside():
            yield from _payout_errors(field, part, problem)
    elif not isinstance(spec, effects.ThresholdsSpec) and not (
        isinstance(spec, effects.GainSpec) and _is_goods(spec.gain)
    ):
        yield field, problem


def _track_errors(field: str, spec: EffectSpec) -> Problems:
    if isinstance(spec, effects.IfSpec) and Count.TRACK in spec.have:
        yield field, "every marker is below the track in production and scoring"
