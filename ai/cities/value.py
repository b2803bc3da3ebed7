"""Estimates final scores with the value network, and plays whole turns by those estimates."""

from typing import Final

from ai.cities import playout
from ai.cities.features.seat import SeatFeatures, goal_bonus
from ai.network import Network
from core.cities.model.state import State
from core.cities.model.terms import POINTS, Phase

_CACHE_SIZE: Final = 20_000


def final_scores(state: State) -> list[float]:
    players = len(state.players)
    return [
        float(player.stock[POINTS] + goal_bonus(players, player.connected().bit_count()))
        for player in state.players
    ]


class ScoreEstimator:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._seen: dict[bytes, float] = {b"": 0.0}  # the network's output, by feature vector

    def estimates(self, seat_features: list[SeatFeatures]) -> list[float]:
        if len(self._seen) > _CACHE_SIZE:
            self._seen = {b"": 0.0}
        seen = self._seen
        if vectors := [
            features.vector for features in seat_features if features.vector not in seen
        ]:
            for place, value in enumerate(self._network(vectors)):
                seen[vectors[place]] = value
        return [features.base + seen[features.vector] for features in seat_features]

    def best_turn(self, state: State) -> tuple[State, float]:
        """Try each card and slot.

        Returns the best end of the turn, and the player's estimated score.
        """
        known = state.player().hand
        ends = playout.outcomes(state, playout.distinct_plays(state))
        scores = self.estimates([SeatFeatures(end, state.active, known) for end in ends])
        best = max(scores)
        return ends[scores.index(best)], best

    def play_on(self, state: State, seat: int, turns: int) -> float:
        """Play until the seat has had this many more turns. Returns its mean lead after them."""
        players = len(state.players)
        scores, total, taken = [0.0] * players, 0.0, 0
        estimated = 0  # a mask of the seats that have an estimate
        while taken < turns:
            playout.to_next_turn(state)
            if state.phase is Phase.OVER:
                return (total + (turns - taken) * lead(final_scores(state), seat)) / turns
            state, score = self.best_turn(state)
            scores[state.active] = score
            estimated |= 1 << state.active
            if state.active == seat:
                for other in range(players):
                    if not estimated >> other & 1:
                        scores[other] = self.estimates([rival(state, other)])[0]
                total, taken = total + lead(scores, seat), taken + 1
        return total / turns


def rival(state: State, seat: int) -> SeatFeatures:
    """A seat's features, from only what the other players know."""
    return SeatFeatures(state, seat, state.players[seat].shown)


def lead(scores: list[float], seat: int) -> float:
    """The seat's score, less the mean of the others'."""
    others = 0.0
    for other, score in enumerate(scores):
        if other != seat:
            others += score
    return scores[seat] - others / max(1, len(scores) - 1)
