"""Plays a move on a copy, and on by the policy to a point that can be judged."""

from ai.undermined import policy
from ai.undermined.deals import promises
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core.undermined.model.moves import PASS, Verb, decode
from core.undermined.model.state import State, Step
from core.undermined.model.terms import Deal
from core.undermined.rules import deals, flow


def quiet_copy(state: State) -> State:
    """A copy in which nobody reacts. Who could is a secret, and a guess would only add noise."""
    copied = state.copy(keep_log=False)
    copied.at_table = False
    for player in copied.players:
        player.muted = True
    return copied


def chances_after(state: State, view: Viewpoint, seat: int, move: int) -> list[float]:
    copied = quiet_copy(state)
    flow.play(copied, seat, move, flow.BEFORE_LUCK)
    return finished(copied, view).chances()


def chances_after_deal(state: State, view: Viewpoint, deal: Deal | None) -> list[float]:
    """If the bargaining ends with this deal, or with none."""
    copied = quiet_copy(state)
    copied.stack = [frame for frame in state.stack if frame.step not in (Step.DEAL, Step.DRAFT)]
    if deal is not None:
        deals.conclude(copied, state.active, deal)
    flow.settle(copied, flow.BEFORE_LUCK)
    return finished(copied, view).chances()


def finished(state: State, view: Viewpoint, stops: tuple[Step, ...] = flow.BEFORE_LUCK) -> Outlook:
    """Answer every question, up to the miner's menu or one of the stops."""
    while (seats := flow.waiting(state)) and state.stack[-1].step is not Step.MENU:
        flow.play(state, seats[0], usual_move(state, view, seats[0]), stops)
    return Outlook(state, view)


def usual_move(state: State, view: Viewpoint, seat: int) -> int:
    """Promises are kept, drafts sent, and whatever can be is let go by, but for a call for help."""
    step, passing = state.stack[-1].step, flow.passing_move(state, seat)
    if passing is not None and (step is not Step.HELP or passing != PASS):
        return passing
    moves, least = flow.choices(state, seat), promises.least_price_of_help(state)
    if step in (Step.DRAFT, Step.OWED_SHARE, Step.OWED_EVENT):
        return moves[0]
    if step is Step.HELP:
        moves = [
            PASS,
            *[m for m in moves if decode(m).verb is Verb.DOLLARS and decode(m).dollars >= least],
        ]
    scores = policy.scores(state, view, seat, moves)
    return moves[scores.index(max(scores))]
