"""The bots: two baselines, and the one that searches."""

from __future__ import annotations

import copy
import math
import secrets
import threading
import time
from collections.abc import Sequence
from itertools import compress
from typing import Final, Protocol

from ai.deliberation import Budget, deliberate
from ai.evaluator import Aim, Mindset, evaluator_for
from ai.levels import LEVELS, SEARCH_LEVELS, Level, handicaps, takes_its_time
from ai.rivals import cast
from ai.search import Search
from core import Game, Move
from core.chance import Chance
from core.game import check_seed, plain_int

# How far each move is behind the best, in units of the evaluator's `value_noise`.
Regrets = dict[Move, float]


class Bot(Protocol):
    def choose(self, game: Game, seat: int) -> Move:
        """One of the seat's legal moves. The game is left as it was."""


def _choices(game: Game, seat: int) -> Sequence[Move]:
    if moves := game.choices(seat):
        return moves
    raise ValueError(f"seat {seat} has no decision to make")


class RandomBot:
    def __init__(self, seed: int) -> None:
        self._chance = Chance(seed)

    def choose(self, game: Game, seat: int) -> Move:
        moves = _choices(game, seat)
        return moves[self._chance.below(len(moves))]


class GreedyBot:
    """Takes the move that the evaluator likes best, one step ahead."""

    def __init__(self, seed: int) -> None:
        self._chance = Chance(seed)

    def choose(self, game: Game, seat: int) -> Move:
        values = self.values(game, seat)
        return max(values, key=values.__getitem__)

    def values(self, game: Game, seat: int) -> dict[Move, float]:
        seat = plain_int(seat)
        moves, values = _choices(game, seat), {}
        world = evaluator_for(game).position(game, seat).sample(seat, self._chance.bits())
        for move in compress(moves, world.priors(seat)):
            after = world.copy()
            after.apply(seat, move)
            values[move] = after.values()[seat]
        return values


class _KeptTree(threading.local):
    """A bot travels between processes without its tree, so each process keeps its latest one."""

    owner: object = None
    search: Search | None = None


_kept: Final = _KeptTree()


class SearchBot:
    """Spreads a turn's time over its decisions, or runs a fixed number of simulations for each."""

    def __init__(
        self, level: Level, seed: int, think: float | None, simulations: int | None, rival: str
    ) -> None:
        self.level = level
        self.handicap: dict[str, float] = {}  # in place of its level's, while that is being tuned
        self.aim: Aim | None = None
        self._rival = rival
        self._chance = Chance(seed)
        self._whim = Chance(seed).bits()  # picks its favourite plan
        self._identity = secrets.token_hex(8)
        self._think = math.inf if simulations and think is None else think
        self._simulations = simulations or level.most_simulations
        self._turn: tuple[int, int] | None = None  # the seat and turn that `_spent` is about
        self._spent = 0.0

    def choose(self, game: Game, seat: int) -> Move:
        return combine([self.analyse(game, plain_int(seat))])

    def fork(self) -> SearchBot:
        """A copy that draws other samples, to analyse the same decision on another core."""
        fork = copy.copy(self)
        fork._chance = Chance(self._chance.bits())
        return fork

    def analyse(self, game: Game, seat: int, among: Sequence[Move] = ()) -> Regrets:
        """The regret of each move in `among`, or else of each move that the search tries."""
        moves = among or _choices(game, seat)
        if len(moves) == 1:
            return {moves[0]: 0.0}
        search, regrets = self.examine(game, seat, among)
        noise = self._handicap_in(game).get("noise")
        if noise is None or evaluator_for(game).is_bargaining(game):
            return regrets
        priors = {edge.move: edge.prior for edge in search.root.edges}
        return {move: each + self._error(noise, priors[move]) for move, each in regrets.items()}

    def examine(self, game: Game, seat: int, among: Sequence[Move]) -> tuple[Search, Regrets]:
        """The search of a decision and what it found, before a weaker level misjudges that."""
        evaluator, started = evaluator_for(game), time.perf_counter()
        if self._turn != (seat, game.turn):
            self._turn, self._spent = (seat, game.turn), 0.0
        think = self._think or self.level.think * evaluator.patience
        seconds = (think - self._spent) * evaluator.time_share(game, seat)
        search = self._search(game, seat, among)
        left = seconds - (time.perf_counter() - started)
        with_rollouts = self.level.uses_rollouts and not evaluator.is_bargaining(game)
        simulations = self._simulations
        if self._think is None:  # it was given neither a time nor a number
            simulations = self._handicap_in(game).get("simulations", simulations)
        budget = Budget(simulations, left, with_rollouts)
        regrets = deliberate(search, evaluator, budget, self._chance)
        self._spent += time.perf_counter() - started
        return search, {move: regret / evaluator.value_noise for move, regret in regrets.items()}

    def _handicap_in(self, game: Game) -> dict[str, float]:
        return self.handicap or handicaps(game.name).get(self.level.name, {})

    def _style(self, game: Game) -> str:
        if self._rival:
            return cast.find(game.name, self._rival).style
        plans = evaluator_for(game).plans
        return plans[self._whim % len(plans)] if self.level.fondness > 1 else ""

    def _search(self, game: Game, seat: int, among: Sequence[Move]) -> Search:
        """A new search, or the last one if it has already reached this decision."""
        evaluator, level = evaluator_for(game), self.level
        style = self._style(game)
        mindset = Mindset(
            level.foresight, level.attention, style, level.fondness, not among, self.aim
        )
        position = evaluator.position(game, seat, mindset)
        # A weaker level must play the same whichever process it thinks in.
        keeps, owner = level.uses_rollouts and not among, (self._identity, seat, game.turn)
        if keeps and _kept.owner == owner and _kept.search and _kept.search.move_on(position):
            return _kept.search
        search = Search(position, seat, evaluator.value_noise, self._chance, among)
        if keeps and len(search.root.edges) > 1:
            _kept.owner, _kept.search = owner, search
        return search

    def _error(self, noise: float, prior: float) -> float:
        """What a weaker level adds to a move's regret: noise, and a bias to obvious moves."""
        # Roughly normal, with a standard deviation of 1 and a limit of 3.
        deviation = sum([self._chance.below(1000) for _ in range(3)]) / 500 - 3
        return noise * deviation - self.level.prior_weight * math.log(prior)


def uses_every_core(bot: Bot, game: str) -> bool:
    return isinstance(bot, SearchBot) and takes_its_time(game, bot.level.name)


def combine(analyses: Sequence[Regrets]) -> Move:
    """The move with the least total regret in the analyses of a bot and its forks."""
    worst = [max(regrets.values()) for regrets in analyses]
    return min(
        analyses[0],
        key=lambda move: sum([o.get(move, w) for o, w in zip(analyses, worst, strict=True)]),
    )


def make_bot(
    level: str,
    seed: int | None = None,
    think: float | None = None,
    simulations: int | None = None,
    rival: str | None = None,
) -> Bot:
    """A bot of one of the `LEVELS`.

    `think` is seconds per turn. `simulations` is a number per decision, which with a seed makes the
    bot repeatable. Given both, it stops at whichever comes first. `rival` names a character
    of the game's cast, whose style it then has. `random` and `greedy` use none of the three.
    """
    if level not in LEVELS:
        raise ValueError(f"there is no bot level {level!r}: try {', '.join(LEVELS)}")
    think, simulations = plain_int(think), plain_int(simulations)
    is_number = isinstance(think, int | float) and not isinstance(think, bool)
    if think is not None and not (is_number and 0 < think < math.inf):
        raise ValueError(f"think must be a number of seconds above 0, not {think!r}")
    if simulations is not None and not (type(simulations) is int and simulations > 0):
        raise ValueError(f"simulations must be a whole number above 0, not {simulations!r}")
    seed = secrets.randbits(64) if seed is None else check_seed(seed)
    if rival is not None:
        cast.check_name(rival)
    if level in SEARCH_LEVELS:
        return SearchBot(SEARCH_LEVELS[level], seed, think, simulations, rival or "")
    return RandomBot(seed) if level == "random" else GreedyBot(seed)
