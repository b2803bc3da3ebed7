"""Which animations a roll gets. The dice are shaken during the beat before it, and the rocks break
once the beat after it is over.
"""

from core.undermined.view.schema import UnderminedView
from net.protocol import Beat
from tui.parts.effects import Animation, Effect, EndAnimations


def throw(view: UnderminedView) -> object:
    """It changes whenever dice fall."""
    return view.roll and (view.roll.turn, view.roll.dice)


def _shaking(view: UnderminedView) -> bool:
    return view.moment is not None and view.moment.kind == "before-roll"


def animations(before: UnderminedView, view: UnderminedView, beat: Beat | None) -> list[Effect]:
    """`beat` is the one that is running, unless the player holds it.

    The first part of a roll is its dice, and each rock is another.
    """
    found: list[Effect] = []
    if not (_shaking(view) and beat):
        found.append(EndAnimations("shake"))
    elif not _shaking(before) and beat.seconds:
        found += [EndAnimations("roll"), Animation("shake", seconds=beat.seconds)]
    roll, thrown = view.roll, throw(before) != throw(view)
    if thrown:
        found.append(EndAnimations("roll"))
    if roll is None or view.turn < before.turn:  # after a take-back
        return found
    if thrown:
        first = int(_shaking(before) and bool(beat and beat.seconds))
    else:
        first = 1 + len(before.roll.rocks if before.roll else ())
    parts, ends = 1 + len(roll.rocks), view.over and not before.over and roll.turn == view.turn
    if first < parts or (ends and roll.rocks):
        found.append(Animation("roll", parts=parts, first=first, veils=not first, holds=view.over))
    return found
