"""A game as it looks afterwards, with every hand known, and what else might have turned up."""

from ai.estimator import Estimator
from ai.undermined import lookahead
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core.chance import Chance
from core.seats import NOBODY
from core.undermined.model.state import State
from core.undermined.rules import sampling


def reshuffled(real: State, seed: int) -> State:
    """With other dice to come, and all that nobody has seen in a new order."""
    state, chance = real.copy(keep_log=False), Chance(seed)
    state.chance = chance
    state.finds = tuple(chance.shuffled(sorted(state.finds)))
    state.events = tuple(chance.shuffled(sorted(state.events)))
    state.stock = tuple(chance.shuffled(sorted(state.stock)))
    sampling.shuffle_rocks(state)
    return state


def chances(real: State, network: Estimator) -> list[float]:
    state = lookahead.quiet_copy(real)
    view = Viewpoint(state, NOBODY, network)
    view.hands = [player.hand for player in state.players]
    lookahead.finish(state, lookahead.STOPS)
    return Outlook(state, view).chances()
