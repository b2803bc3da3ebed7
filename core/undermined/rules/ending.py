"""The end of the game, and who has won."""

from core.undermined.model.log import LogKind
from core.undermined.model.state import Frame, State


def check_win(state: State, frame: Frame) -> None:
    if any(state.points(seat) >= state.target for seat in state.seats()):
        finish(state)


def finish(state: State) -> None:
    state.over = True
    state.stack.clear()
    for seat in winners(state):
        state.add_log(LogKind.WIN, seat, state.points(seat))


def scores(state: State) -> list[int]:
    return [state.points(seat) for seat in range(len(state.players))]


def winners(state: State) -> list[int]:
    if not state.over:
        return []
    standings = [
        (state.points(seat), player.dollars + state.treasure_value(seat))
        for seat, player in enumerate(state.players)
    ]
    return [seat for seat, standing in enumerate(standings) if standing == max(standings)]
