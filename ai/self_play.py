"""What the games' self-play shares: exploration, and learning from a full search."""

import math
from typing import Final

from ai.deliberation import Budget, deliberate
from ai.evaluator import Evaluator, Position
from ai.record import Example, Record
from ai.search import Search
from core.chance import Chance
from core.game import Move

_STEPS: Final = 1 << 20


def uniform(chance: Chance) -> float:
    """A number between 0 and 1."""
    return (chance.below(_STEPS) + 0.5) / _STEPS


def softmax_pick(values: list[float], temperature: float, chance: Chance) -> int:
    """The place of a value, drawn by the softmax of them all."""
    noisy = [value - temperature * math.log(-math.log(uniform(chance))) for value in values]
    return noisy.index(max(noisy))


def searched_move(
    position: Position,
    evaluator: Evaluator,
    seat: int,
    budget: Budget,
    chance: Chance,
    record: Record,
) -> Move:
    """The best move. Each decision in which the search has compared moves becomes an example."""
    search = Search(position, seat, evaluator.value_noise, chance)
    regrets = deliberate(search, evaluator, budget, chance)
    for node in search.decisions():
        tried = [edge for edge in node.edges if edge.visits]
        if len(tried) > 1 and node.world is not None:
            features = [node.world.move_features(edge.move) for edge in tried]
            values = [-regrets[edge.move] if node is search.root else edge.value for edge in tried]
            record.examples.append(Example(position.policy_row(), features, values))
    return next(iter(regrets))
