"""A game for training. Most decisions look one move ahead, and a share get the full search."""

from typing import Final, cast

from ai.deliberation import Budget
from ai.estimator import Estimator, Row
from ai.evaluator import Evaluator
from ai.record import Example, Record, Snapshot
from ai.self_play import searched_move, softmax_pick, uniform
from ai.undermined import policy
from ai.undermined.playout import Playout
from ai.undermined.position import UnderminedPosition
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core.seats import NOBODY
from core.undermined.model.state import State, Step
from core.undermined.rules import point_sources

_TEMPERATURE: Final = 0.0015  # in chances of winning
_BUDGET: Final = Budget(200)
_PRICES_WEIGHED: Final = 0.3  # the policy names the others by itself


class SelfPlay(Playout):
    def __init__(
        self, state: State, judge: Evaluator, networks: list[Estimator], seed: int, searched: float
    ):
        super().__init__(state, networks, seed, Record(len(networks)))
        self._evaluator, self._searched = judge, searched
        self._earlier = Viewpoint(state, NOBODY, networks[0])  # that of the last snapshot

    def move(self, view: Viewpoint, weighs_prices: bool = False) -> int:
        if uniform(self._chance) >= self._searched:
            return super().move(view, uniform(self._chance) < _PRICES_WEIGHED)
        position = UnderminedPosition(self.state.copy(keep_log=False), view)
        return cast(
            "int",
            searched_move(position, self._evaluator, view.seat, _BUDGET, self._chance, self.record),
        )

    def pick(self, view: Viewpoint, moves: list[int], options: list[list[float]]) -> int:
        state, seat, values = self.state, view.seat, [chances[view.seat] for chances in options]
        features = [policy.features(state, view, seat, move) for move in moves]
        self.record.examples.append(Example(policy.asked(state, view, seat)[0], features, values))
        place = softmax_pick(values, _TEMPERATURE, self._chance)
        self.record.add_regret(options[values.index(max(values))], options[place])
        return moves[place]

    def note_snapshot(self) -> None:
        """Some rolls are noted with the shop's new cards unseen, as they are when one buys."""
        earlier, view = self._earlier, Viewpoint(self.state, NOBODY, self._networks[0])
        self._earlier = Viewpoint(self.state, NOBODY, self._networks[0])
        if self.state.stack[-1].step is Step.MINE and self._chance.below(2):
            view.shop, view.prizes_in_stock = earlier.shop, earlier.prizes_in_stock
        hidden = self._rows(view)
        view.hands = [player.hand for player in self.state.players]
        self.record.snapshots.append(Snapshot(self._rows(view), hidden, self.sources()))

    def sources(self) -> list[list[float]]:
        return [[float(points) for points in each] for each in point_sources.by_seat(self.state)]

    def _rows(self, view: Viewpoint) -> list[Row]:
        attempt = Outlook(self.state, view).after_the_dice()
        return attempt.mined or attempt.missed
