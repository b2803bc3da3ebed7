"""Information-set Monte Carlo tree search, for any game and any number of players.

See Cowling, Powley and Whitehouse, "Information Set Monte Carlo Tree Search" (2012). A simulation
plays in a world: a sample of what the searching seat can't know. All share one tree, whose nodes
are what the deciding seat sees, so two orders of the same moves meet in one node.

A node's value is that of the deciding seat's best move. A chance move's value is the mean of its
outcomes. Leaves are valued by the game's evaluator, because random play says little about an
engine-building game.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from typing import Final

from ai.evaluator import Position
from core.chance import Chance
from core.game import Move
from core.seats import NOBODY

# These three are in units of the evaluator's `value_noise`.
_EXPLORATION: Final = 1.0
_FIRST_PLAY_URGENCY: Final = 0.7  # how far behind the best an untried move is taken to be
_OUTCOME_SPREAD: Final = 3.0  # how far one outcome of a chance move may lie from the mean

_MIN_PRIOR: Final = 0.001
_VISITS_PER_OUTCOME: Final = 6  # after so many visits, the odds of a chance move count as known


class Node:
    def __init__(self, seat: int, values: list[float]) -> None:
        self.seat = seat
        self.values = values
        self.edges: list[Edge] = []  # by falling prior, from the second visit on
        self.best: Edge | None = None
        self.visits = 0
        self.solved = seat == NOBODY  # more simulations would change nothing
        self.world: Position | None = None  # a position here, for simulations to start from
        # A secret of that world has been revealed.
        self.needs_resample = False

    def update(self) -> None:
        self.visits += 1
        self.solved, best = True, None
        for edge in self.edges:
            self.solved = self.solved and edge.solved
            if edge.visits and (best is None or edge.value > best.value):
                best = edge
        if best is not None:
            self.best, self.values = best, best.values


class Edge:
    """A move, with the nodes that it has led to and how often."""

    def __init__(self, move: Move, prior: float) -> None:
        self.move = move
        self.prior = prior
        self.sqrt_prior = math.sqrt(prior)
        self.outcomes: dict[Node, int] = {}
        self.certain: Node | None = None  # its one outcome, if it reveals nothing
        self.visits = 0
        self.values: list[float] = []
        # To the mover, less half of `error`, so that one lucky outcome doesn't win.
        self.value = 0.0
        self.error = 0.0
        self.solved = False

    def leads_to(self, outcome: Node, revealing: bool) -> None:
        if not self.visits and not revealing:
            self.certain = outcome
        elif self.certain is not None and self.certain is not outcome:
            self.outcomes, self.certain = {self.certain: self.visits}, None

    def sure_outcome(self) -> Node | None:
        known = self.certain is None and self.visits >= _VISITS_PER_OUTCOME
        return _only(self.outcomes) if known else self.certain

    def record(self, outcome: Node, seat: int, value_noise: float) -> None:
        self.visits += 1
        if self.certain is not None:
            self.values, self.value = outcome.values, outcome.values[seat]
            self.solved = outcome.solved
            return
        self.outcomes[outcome] = self.outcomes.get(outcome, 0) + 1
        self.solved = self.visits >= _VISITS_PER_OUTCOME * len(self.outcomes) ** 2
        self.values, square = [0.0] * len(outcome.values), 0.0
        for node, count in self.outcomes.items():
            self.solved = self.solved and node.solved
            square += node.values[seat] * node.values[seat] * count / self.visits
            for each, value in enumerate(node.values):
                self.values[each] += value * count / self.visits
        mean = self.values[seat]
        unknown = _OUTCOME_SPREAD * value_noise / self.visits / self.visits
        self.error = math.sqrt((max(0.0, square - mean * mean) + unknown * unknown) / self.visits)
        self.value = mean - 0.5 * self.error


class Search:
    """The search for the decisions of one turn. It goes no further than the position does."""

    def __init__(
        self,
        position: Position,
        seat: int,
        value_noise: float,
        chance: Chance,
        moves: Sequence[Move] = (),
    ) -> None:
        """If `moves` are given, the root has just those, whatever their priors."""
        self.seat = seat
        self.root = Node(seat, [])
        self._position = position
        self._finishes_by_priors = position.finishes_by_priors
        # Unless a leaf's value includes the rest of the turn, a move that was tried just once looks
        # worse than it is. A bot can ignore that, but given moves must all be judged fairly.
        self._spreads = len(moves) > 0 and not position.finishes_by_priors
        self.value_noise = value_noise
        self._chance = chance
        self._nodes: dict[Hashable, Node] = {}
        self._sources: list[Node] = []  # the nodes whose worlds this simulation has used
        self._revealed = False
        self._expand(self.root, self._position.sample(seat, chance.bits()))
        if moves:
            likely = [edge for edge in self.root.edges if edge.move in moves]
            known = [edge.move for edge in likely]
            self.root.edges = likely + [Edge(m, _MIN_PRIOR) for m in moves if m not in known]

    def move_on(self, position: Position) -> bool:
        """Make this the root, if one of the root's moves leads here and reveals nothing."""
        node = self._nodes.get(position.key())
        if node is None or node.seat != self.seat or node.world is None:
            return False
        if all(edge.certain is not node for edge in self.root.edges):
            return False
        self.root, self._position = node, position
        return True

    def simulate(self) -> None:
        self._sources, self._revealed = [], False
        self._descend(self.root, None, [])
        for node in self._sources:
            node.needs_resample = self._revealed

    def _descend(self, node: Node, world: Position | None, path: list[Node]) -> None:
        """One simulation from a node down.

        A move with a known, certain outcome is not played again, so `world` is `None` until one is
        needed.
        """
        if not node.edges:
            assert world is not None
            self._expand(node, world)
        edge, is_new = self._select(node), False
        outcome = edge.sure_outcome()
        if world is not None or outcome is None or outcome.world is None:
            world = self._world_at(node) if world is None else world
            outcome, is_new = self._play(node, edge, world)
        path.append(node)
        if not is_new and not outcome.solved and outcome not in path:
            self._descend(outcome, world, path)
        edge.record(outcome, node.seat, self.value_noise)
        node.update()

    def _world_at(self, node: Node) -> Position:
        assert node.world is not None
        if node.needs_resample:
            node.world = node.world.sample(self.seat, self._chance.bits())
        self._sources.append(node)
        return node.world.copy()

    def _play(self, node: Node, edge: Edge, world: Position) -> tuple[Node, bool]:
        """Play a move. Returns the node that it leads to, and whether that node is new."""
        barriers = world.barriers
        world.apply(node.seat, edge.move)
        revealing = world.barriers != barriers
        self._revealed = self._revealed or revealing
        # Once something has been revealed, even a plain move may lead somewhere new.
        if edge.certain is not None and not self._revealed:
            return edge.certain, False
        key = world.key()
        outcome = self._nodes.get(key)
        foreseen = self._finishes_by_priors and not revealing and self._is_first_try(node, edge)
        is_new = outcome is None and not foreseen
        if outcome is None:
            seats = world.waiting()
            seat = self.seat if self.seat in seats else seats[0] if seats else NOBODY
            outcome = self._nodes[key] = Node(seat, node.values if foreseen else world.values())
        edge.leads_to(outcome, revealing)
        return outcome, is_new

    def _is_first_try(self, node: Node, edge: Edge) -> bool:
        """Whether the node still has the values that it got as a leaf, and this move gave them."""
        return edge is node.edges[0] and not node.visits and len(node.values) > 0

    def _expand(self, node: Node, world: Position) -> None:
        if node.seat == self.seat:  # a new sample would change a rival's choices
            node.world = world.copy()
            self._sources.append(node)
        moves = world.choices(node.seat)
        priors = world.priors(node.seat)
        total = math.fsum(priors)
        for _, place in sorted([(-prior, place) for place, prior in enumerate(priors) if prior]):
            node.edges.append(Edge(moves[place], priors[place] / total))

    def _select(self, node: Node) -> Edge:
        """The move with the highest upper confidence bound.

        Untried moves join in order of prior.
        """
        if self._spreads and node is self.root and node.visits % 2:
            return self._least_tried()
        exploration = _EXPLORATION * self.value_noise * math.sqrt(node.visits)
        chosen, best_ucb = node.edges[0], -math.inf
        for edge in node.edges:
            if not edge.visits:
                if node is self.root or node.best is None:
                    return edge
                guess = (
                    node.best.value
                    - _FIRST_PLAY_URGENCY * self.value_noise
                    + exploration * edge.sqrt_prior
                )
                return edge if guess > best_ucb else chosen
            ucb = edge.value + 2.5 * edge.error + exploration * edge.sqrt_prior / (1 + edge.visits)
            if ucb > best_ucb and not edge.solved:
                chosen, best_ucb = edge, ucb
        return chosen

    def _least_tried(self) -> Edge:
        return min(self.root.edges, key=lambda edge: (edge.solved, edge.visits))

    def decisions(self) -> list[Node]:
        """The root, and the seat's other nodes that have been expanded."""
        others = [node for node in self._nodes.values() if node.world and node is not self.root]
        return [self.root, *others]

    def tried(self) -> list[Edge]:
        """The moves that have a value, the best first."""
        return sorted([edge for edge in self.root.edges if edge.visits], key=lambda e: -e.value)

    def goal(self, edge: Edge) -> object:
        """Where a move and its best follow-ups lead. Moves with the same goal are one plan."""
        passed: list[Node] = []
        while (node := edge.certain or _only(edge.outcomes)) is not None:
            if node.best is None or node in passed:
                return node
            passed.append(node)
            edge = node.best
        return edge

    def plan(self, first: Edge, wishes: Sequence[Move] = ()) -> list[Move]:
        """A move and the seat's best follow-ups. Beyond the tree, those are the likeliest.

        Each of the `wishes` comes before any of them, as soon as it is legal.
        """
        world, moves = self._position.sample(self.seat, 0), [first.move]
        world.apply(self.seat, first.move)
        left = list(wishes)
        if first.move in left:
            left.remove(first.move)
        while self.seat in world.waiting():
            node, choices = self._nodes.get(world.key()), world.choices(self.seat)
            if legal := [move for move in left if move in choices]:
                moves.append(left.pop(left.index(legal[0])))
            elif node is not None and node.best is not None and node.best.move in choices:
                moves.append(node.best.move)
            else:
                priors = world.priors(self.seat)
                moves.append(choices[priors.index(max(priors))])
            world.apply(self.seat, moves[-1])
        return moves

    def rollout(self, first: Edge, seed: int, horizon: float) -> float:
        """Play a move and its best follow-ups in a sample, and let the evaluator play on."""
        world, seat = self._position.sample(self.seat, seed), self.seat
        edge: Edge | None = first
        while edge is not None:
            world.apply(seat, edge.move)
            node = self._nodes.get(world.key())
            edge, seat = (None, NOBODY) if node is None else (node.best, node.seat)
        return world.rollout(horizon)


def _only(outcomes: dict[Node, int]) -> Node | None:
    return next(iter(outcomes)) if len(outcomes) == 1 else None
