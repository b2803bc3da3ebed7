"""Works through the stack of pending steps.

A step's work function gets its frame, already taken off the stack. It either does the work, or
changes nothing and returns the moves to choose from. The step's answer function takes the move.
"""

from collections.abc import Callable
from typing import Final

from core.cities.model.moves import DecodedMove, decode
from core.cities.model.state import Frame, State, Step
from core.cities.rules import rounds, turn
from core.cities.rules.era_end import production, scoring
from core.cities.rules.resolving import resolution

_WORK: Final[dict[Step, Callable[[State, Frame], list[int] | None]]] = {
    Step.DISCARD: turn.ask_discard,
    Step.ORDER: turn.ask_order,
    Step.BUY: turn.ask_buy,
    Step.CARD: turn.begin_card,
    Step.REPLACE: turn.ask_replace,
    Step.DISPOSE: turn.dispose,
    Step.OPEN_SLOT: turn.open_slot,
    Step.SLOT: turn.begin_slot,
    Step.END_TURN: rounds.end_turn,
    Step.DO: resolution.do,
    Step.PAY: resolution.ask_payment,
    Step.OWED_UPGRADE: resolution.pay_owed_upgrade,
    Step.OWED_SLOT: resolution.check_owed_slot,
    Step.DIG: resolution.ask_dig,
    Step.TRIGGER: resolution.trigger,
    Step.FINISHED: resolution.finished,
    Step.BIODOME: resolution.ask_biodome,
    Step.DRAFT: turn.ask_draft,
    Step.PRODUCE: production.produce,
    Step.YIELD: production.ask_yield,
    Step.FEED: production.feed,
    Step.END_ERA: rounds.end_era,
    Step.SCORE: scoring.score,
    Step.CONVERT: scoring.ask_convert,
    Step.COUNT_UP: scoring.count_up,
    Step.GAME_OVER: scoring.game_over,
}
_ANSWERS: Final[dict[Step, Callable[[State, Frame, DecodedMove], None]]] = {
    Step.DISCARD: turn.discard,
    Step.PLAY: turn.play,
    Step.ORDER: turn.set_order,
    Step.BUY: turn.buy,
    Step.REPLACE: turn.replace,
    Step.DO: resolution.choose,
    Step.PAY: resolution.pay,
    Step.OWED_UPGRADE: resolution.drop_obligation,
    Step.OWED_SLOT: resolution.drop_obligation,
    Step.DIG: resolution.keep,
    Step.BIODOME: resolution.settle_biodome,
    Step.DRAFT: turn.draft,
    Step.YIELD: production.convert,
    Step.CONVERT: scoring.convert,
}


def run(state: State, stop: Step = Step.PLAY) -> list[int]:
    """Go on to the next decision and return its moves: none at the end, at PLAY or at `stop`."""
    stack = state.stack
    while stack and stack[-1].step is not stop and stack[-1].step is not Step.PLAY:
        frame = stack.pop()
        if moves := _WORK[frame.step](state, frame):
            stack.append(frame)
            return moves
    return []


def answer(state: State, move: int) -> None:
    frame = state.stack.pop()
    _ANSWERS[frame.step](state, frame, decode(move))
