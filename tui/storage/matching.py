"""Picks the bots that give the user an even game."""

from core import catalog
from net.storage.seating.setup import TableSetup
from tui.storage import app_state
from tui.storage.catch_up import catch_up


def even_bots(game: str, count: int) -> list[str]:
    from tui.storage import rating  # numpy is slow to import

    history = catch_up().history
    return rating.even_match(game, rating.ratings(history, game)[-1].value, count)


def even_game(game: str) -> TableSetup:
    """With as many players as in the last game that was set up, if that suits."""
    info, last = catalog.game_info(game), app_state.load().last_setup
    suits = last and last.game == game and last.seats in info.players and last.seats > 1
    seats = last.seats if last and suits else info.default_players
    return TableSetup(game=game, seats=seats, bots=even_bots(game, seats - 1))
