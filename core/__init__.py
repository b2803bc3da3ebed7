"""The rules of the games. Only the names in `__all__` are public."""

from core.catalog import load_game, new_game
from core.game import Game, IllegalMove, Move

__all__ = ["Game", "IllegalMove", "Move", "load_game", "new_game"]
