"""Tells a player what a peril, a bill or another's Event has cost them, and why."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from core.text.english import listed, with_count
from core.undermined.view.schema import UnderminedView
from core.views import LogLine


def notices(lines: Sequence[LogLine], view: UnderminedView) -> list[str]:
    costs: dict[str, Counter[str]] = defaultdict(Counter)  # by the name of their cause
    for line in lines:
        if line.cost and line.seat == view.seat:
            costs[line.cause][line.cost] += 1
    found = [card for rock in view.roll.rocks for card in rock.finds] if view.roll else []
    in_force = [card for player in view.players for card in player.ongoing]
    texts = {card.name: card.text for card in (*view.piles.discards, *found, *in_force)}
    return [
        f"{cause} cost you {listed([with_count(*each) for each in lost.items()])}."
        + (f" It says: {texts[cause]}." if cause in texts else "")
        for cause, lost in costs.items()
    ]
