"""Bots. Only the names in `__all__` are public."""

from ai.bots import Bot, make_bot
from ai.levels import LEVELS

__all__ = ["LEVELS", "Bot", "make_bot"]
