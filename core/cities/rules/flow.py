"""Who must decide what: takes a move, and runs the game on to the next real decision."""

from core.cities.model.moves import decode
from core.cities.model.state import State, Step
from core.cities.model.terms import HAND_LIMIT, Phase
from core.cities.rules import dead_ends, piles, rounds, steps, turn


def waiting(state: State) -> list[int]:
    if state.phase is Phase.SETUP:
        return [seat for seat, player in enumerate(state.players) if len(player.hand) > HAND_LIMIT]
    return [state.active] if state.stack else []


def choices(state: State, seat: int) -> tuple[int, ...]:
    if state.phase is Phase.SETUP:
        return tuple(turn.discards(state.components, state.players[seat]))
    if seat != state.active:
        return ()
    if not state.options and state.at(Step.PLAY):
        # A turn's opening moves are costly to list, and a search often stops short of them.
        state.options = tuple(dead_ends.plays(state))
    return state.options


def play(state: State, seat: int, move: int, stop: Step = Step.PLAY) -> None:
    """Take one of the seat's choices."""
    if seat != state.decider:
        state.decider = seat
        state.barriers += 1
    if state.phase is not Phase.SETUP:
        steps.answer(state, move)
    else:
        piles.shed(state, seat, decode(move).card)
        if waiting(state):
            return
        rounds.begin(state)
    settle(state, stop)


def play_short(state: State, seat: int, move: int) -> None:
    """The same, but short of the turn's last draw, or of the feeding in a production."""
    play(state, seat, move, Step.FEED if state.producing() else Step.END_TURN)


def settle(state: State, stop: Step = Step.PLAY) -> None:
    """Run on to the next decision or to `stop`, taking single choices, and store the moves."""
    while moves := steps.run(state, stop):
        moves = dead_ends.finishable(state, moves)
        # How many cards a search of the Special deck turned up is a secret.
        if len(moves) > 1 or state.digging():
            break
        steps.answer(state, moves[0])
    state.options = tuple(moves)
